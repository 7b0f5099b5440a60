"""Writes one operation in its custom syntax."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from irdlvm.ir import Attribute, Block, Operation, Region, Value
from irdlvm.ir.spelling import Piece
from irdlvm.irdl.groups import split
from irdlvm.printer.directives import write_directive
from irdlvm.printer.pieces import RegionMark, dictionary, is_one_empty_block, joined, signature
from irdlvm.syntax.elements import (
    ALL,
    AttributeDictionary,
    AttributeVariable,
    Custom,
    Element,
    FunctionalType,
    Group,
    Reference,
    Types,
)
from irdlvm.syntax.writing import FormatWriter, UnprintableError, expect

if TYPE_CHECKING:
    from irdlvm.printer.layout import Layout
    from irdlvm.printer.operations import OperationPrinter

_ONE_BLOCK_TRAITS = frozenset(("single_block", "graph_region", "symbol_table"))
_NEVER_ELIDED = ("scf.reduce",)  # mlir-opt reads it as implicit, but always prints it.


class CustomWriter(FormatWriter):
    def __init__(
        self, printer: OperationPrinter, operation: Operation, layout: Layout, indent: str
    ) -> None:
        super().__init__(printer.speller, operation.attributes, layout.defaults)
        self.printer = printer
        self.operation = operation
        self.layout = layout
        self.new_line = "\n" + indent
        self.named_arguments = 0  # How many arguments of the next region have been written.
        self._groups: dict[str, list[Sequence[Any]]] = {}

    def write_own(self, element: Element) -> None:
        if isinstance(element, Group):
            self.group(element)
        elif isinstance(element, Types):
            self.word(*joined(self.types(element)))
        elif isinstance(element, AttributeDictionary):
            self.dictionary(element.directive)
        elif isinstance(element, FunctionalType):
            self.word(*signature(self.types(element.inputs), self.types(element.results)))
        else:
            write_directive(self, expect(Custom, element))

    def is_present(self, element: Element) -> bool:
        if isinstance(element, Group):
            members = self.members(element)
            return any(r.blocks for r in members) if element.role == "region" else bool(members)
        if isinstance(element, Types):
            return bool(self.members(element))
        if isinstance(element, FunctionalType):
            return bool(self.members(element.inputs) or self.members(element.results))
        return super().is_present(element)

    def styled(self, attribute: Attribute, variable: AttributeVariable) -> Piece:
        if variable.style == "stripped":
            self.printer.note_hidden_use(attribute)
        elif variable.style != "plain":
            self.printer.note_unaliased_use(attribute)
        return super().styled(attribute, variable)

    def members(self, element: Element) -> Sequence[Any]:
        """The values, regions or blocks that a group stands for."""
        if isinstance(element, Reference):
            element = element.target
        group = element.group if isinstance(element, Types) else expect(Group, element)
        every: Sequence[Any] = getattr(self.operation, group.role + "s")
        if group.position == ALL:
            return every
        if group.role not in self._groups:
            self._groups[group.role] = self._split(group.role, tuple(every))
        return self._groups[group.role][group.position]

    def _split(self, role: str, every: tuple[Any, ...]) -> list[Sequence[Any]]:
        slots = getattr(self.layout.definition, role + "s")
        try:
            spans = split(slots, len(every), self.attributes, role)
        except ValueError:
            raise UnprintableError from None
        return [every[span.start : span.stop] for span in spans]

    def types(self, element: Element) -> list[Attribute]:
        return [value.type for value in self.members(element)]

    def names(self, values: Sequence[Value]) -> list[str]:
        return [self.printer.names.values[value] for value in values]

    def group(self, group: Group) -> None:
        members = self.members(group)
        if group.role == "region":
            self.word(*joined([self.region(region) for region in members]))
        elif group.role == "successor":
            self.word(*joined([self.printer.names.block(block) for block in members]))
        else:
            self.word(*joined(self.names(members)))

    def dictionary(self, directive: str) -> None:
        layout = self.layout
        entries = {
            name: value
            for name, value in layout.explicit_attributes(self.operation).items()
            if name not in layout.in_syntax
            and (directive == "prop-dict")
            == (layout.has_property_dictionary and name in layout.declared)
        }
        self.after_punctuation = False
        if not entries:
            return
        self.wants_space = True
        if directive == "prop-dict":
            self.word("<", *dictionary(entries), ">")
        else:
            self.word("" if directive == "attr-dict" else "attributes ", *dictionary(entries))

    def region(self, region: Region, may_elide: bool = True) -> RegionMark:
        definition, blocks = self.layout.definition, region.blocks
        named, self.named_arguments = self.named_arguments, 0
        if not blocks:
            return RegionMark(region)
        entry = blocks[0]
        if named not in (0, len(entry.arguments)):
            raise UnprintableError
        is_implied = len(blocks) == 1 and bool(
            definition.implicit_terminator or definition.traits & _ONE_BLOCK_TRAITS
        )
        needs_label = not named and bool(entry.arguments or not (entry.operations or is_implied))
        elides = may_elide and len(blocks) == 1 and self._ends_implicitly(entry)
        return RegionMark(region, needs_label, elides, definition.default_dialect or "")

    def _ends_implicitly(self, block: Block) -> bool:
        if not block.operations:
            return False
        last = block.operations[-1]
        if last.name != self.layout.definition.implicit_terminator or last.name in _NEVER_ELIDED:
            return False
        return not (
            last.operands
            or last.results
            or last.successors
            or self.printer.layouts[last.name].explicit_attributes(last)
            or (last.regions and self.operation.results)
            or not all(map(is_one_empty_block, last.regions))
            or (self.printer.debug_info and last.loc)
        )

    def until_next_region(self, directive: Custom) -> Iterator[Element]:
        """The elements after the directive, of which the last is a region."""
        elements = iter(self.layout.elements)
        next(element for element in elements if element is directive)
        for element in elements:
            yield element
            if isinstance(element, Group) and element.role == "region":
                return
        raise UnprintableError

    def next_arguments(self, directive: Custom) -> Sequence[Value] | None:
        """The next region's arguments that have no name yet, or None if it has no block."""
        *_, group = self.until_next_region(directive)
        regions = self.members(group)
        if not regions or not regions[0].blocks:
            return None
        return tuple(regions[0].blocks[0].arguments)[self.named_arguments :]

    def take_arguments(self, directive: Custom, count: int) -> Sequence[Value]:
        arguments = self.next_arguments(directive) or ()
        if not 0 <= count <= len(arguments):
            raise UnprintableError
        self.named_arguments += count
        return arguments[:count]
