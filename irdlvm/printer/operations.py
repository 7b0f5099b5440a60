"""Lays out operations, regions and blocks.

The walk keeps its own stack, so any depth prints. It gathers pieces, and attributes become text
only at the end, when all their uses are known and aliases can be chosen.
"""

from __future__ import annotations

import struct
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from irdlvm.ir import Attribute, Block, Operation, StringAttr, Value
from irdlvm.ir.attributes import UNKNOWN_LOCATION
from irdlvm.ir.spelling import Piece
from irdlvm.ir.views import OperationView
from irdlvm.printer.aliases import AliasSpeller
from irdlvm.printer.custom import CustomWriter
from irdlvm.printer.layout import Layout, Layouts
from irdlvm.printer.names import Names
from irdlvm.printer.pieces import RegionMark, dictionary, joined_lists, signature
from irdlvm.syntax.writing import UnprintableError

if TYPE_CHECKING:
    from irdlvm.context import Context

INDENT = "  "
# Custom syntax has no place for the alias of an attribute that it takes apart. So that the text
# stays in proportion, it may repeat only so many bytes and parts of a long one.
LONG_ATTRIBUTE = 256
MAX_REPEATED = 1 << 20

_Walk: TypeAlias = Iterator["_Walk"]


class Options(NamedTuple):
    debug_info: bool
    local_scope: bool
    aliases: Mapping[str, Attribute]


class OperationPrinter:
    """Prints once. `allows_custom` says which operations may use their syntax; None is generic."""

    names: Names

    def __init__(
        self, context: Context, options: Options, allows_custom: Callable[[Operation], bool] | None
    ) -> None:
        self.debug_info = options.debug_info
        self.speller = AliasSpeller(context, options.local_scope)
        self._written_aliases = options.aliases
        self.layouts = Layouts(context)
        self.parsed_type = cache(context.parse_attribute)
        self.custom: set[Operation] = set()  # Those that were printed in custom syntax.
        self._allows_custom = allows_custom
        self._pieces: list[Piece] = []
        self._texts: list[str] = []
        self._header = ""
        self._owners: list[tuple[int, Operation]] = []  # Whose text starts at which piece.
        self._uses: list[Attribute] = []  # In the order in which mlir-opt numbers aliases.
        self._trailing: list[Attribute] = []  # The uses that may precede their alias.
        self._taken_apart: set[Attribute] = set()
        self._repeated = 0

    def text(self, root: Operation) -> str:
        self.names = Names(root, generic=self._allows_custom is None)
        stack = [self._operations((root,), "", "builtin")]
        while stack:
            inner = next(stack[-1], None)
            if inner is None:
                stack.pop()
            else:
                stack.append(inner)
        speller = self.speller
        uses = Counter(self._uses)
        kept = speller.keep_aliases(uses, self._written_aliases)
        speller.choose_aliases(uses)
        early, late = speller.split_aliases(uses - Counter(self._trailing))
        self._header = kept + speller.definitions(early)
        spell = cache(speller.text)
        self._texts = [
            piece
            if type(piece) is str
            else spell(piece)
            if isinstance(piece, Attribute)
            else speller.text(piece)
            for piece in self._pieces
        ]
        return "".join((self._header, *self._texts, speller.definitions(late)))

    def operations_near(self, line: int) -> list[Operation]:
        """The operation that this line of the text belongs to, and the one before it."""
        lines, start = self._header.count("\n") + 1, 0
        passed: list[Operation] = []
        for piece, operation in self._owners:
            lines += sum(text.count("\n") for text in self._texts[start:piece])
            if lines > line:
                break
            passed.append(operation)
            start = piece
        return passed[-2:]

    def note_hidden_use(self, attribute: Attribute) -> None:
        """The attribute is written, though it is not itself one of the pieces."""
        self._uses.append(attribute)

    def note_unaliased_use(self, attribute: Attribute) -> None:
        """Custom syntax is about to take the attribute apart."""
        size = len(attribute.data) + sum(
            1 + len(part.data) + len(part.parameters) for part in attribute.parameters
        )
        if size > LONG_ATTRIBUTE:
            if attribute in self._taken_apart:
                self._repeated += size
                if self._repeated > MAX_REPEATED:
                    raise UnprintableError
            self._taken_apart.add(attribute)

    def argument(self, argument: Value, attributes: Sequence[Piece] = ()) -> list[Piece]:
        pieces = [self.names.values[argument] + ": ", argument.type, *attributes]
        if self.debug_info:
            location = _location(argument)
            self._uses.append(location)
            pieces += " ", self._unaliased(location)
        return pieces

    def _unaliased(self, attribute: Attribute) -> Iterator[Piece]:
        yield self.speller.written_out(attribute)

    def _note_uses(self, pieces: Iterable[Piece]) -> None:
        self._uses += [piece for piece in pieces if isinstance(piece, Attribute)]

    def _operations(self, operations: Iterable[Operation], indent: str, dialect: str) -> _Walk:
        out = self._pieces
        for operation in operations:
            self._owners.append((len(out), operation))
            if self.debug_info:
                location = _location(operation)
                self._uses.append(location)
                self._trailing.append(location)
            results = operation.results
            out.append(f"{indent}{self.names.results(results)} = " if results else indent)
            layout = self.layouts[operation.name]
            pieces = self._custom(operation, layout, indent, dialect)
            if pieces is None:
                yield from self._generic(operation, layout, indent)
            else:
                for piece in pieces:
                    if isinstance(piece, RegionMark):
                        yield self._region(piece, operation, indent)
                        continue
                    out.append(piece)
                    if isinstance(piece, Attribute):
                        self._uses.append(piece)
            if self.debug_info:
                out += " loc(", self.speller.inner_location(location), ")"
            out.append("\n")

    def _custom(
        self, operation: Operation, layout: Layout, indent: str, dialect: str
    ) -> list[Piece] | None:
        if layout.syntax is None or not (self._allows_custom and self._allows_custom(operation)):
            return None
        writer = CustomWriter(self, operation, layout, indent)
        prefix, _, short = operation.name.partition(".")
        is_short = prefix == dialect and "." not in short and short.isidentifier()
        writer.pieces.append(short if is_short else operation.name)
        known_uses = len(self._uses)
        try:
            writer.write(layout.syntax)
        except UnprintableError:
            del self._uses[known_uses:]
            return None
        self.custom.add(operation)
        return writer.pieces

    def _generic(self, operation: Operation, layout: Layout, indent: str) -> _Walk:
        out, names, operands = self._pieces, self.names, operation.operands
        out.append(f"{layout.quoted_name}({', '.join([names.values[each] for each in operands])})")
        if operation.successors:
            out.append(f"[{', '.join(map(names.block, operation.successors))}]")
        attributes = operation.attributes
        properties: list[Piece] = []
        if layout.properties:
            attributes = {**layout.defaults, **attributes}
            own = {k: attributes.pop(k) for k in layout.properties if k in attributes}
            properties = dictionary(own) if own else []
        elif layout.defaults:
            attributes = layout.explicit_attributes(operation)
        if operation.properties is not None and not properties:
            properties = [operation.properties]
        if properties:
            out += " <", *properties, ">"
        for position, region in enumerate(operation.regions):
            out.append(", " if position else " (")
            entry = region.blocks[0] if region.blocks else None
            labels_entry = entry is not None and bool(entry.arguments or not entry.operations)
            yield self._region(RegionMark(region, labels_entry), operation, indent)
        if operation.regions:
            out.append(")")
        inputs = [operand.type for operand in operands]
        results = [result.type for result in operation.results]
        self._uses += inputs
        self._uses += results
        if properties:
            self._note_uses(properties)
        if attributes:
            entries = dictionary(attributes)
            self._note_uses(entries)
            out += " ", *entries
        out.append(" : ")
        out += signature(inputs, results)

    def _region(self, mark: RegionMark, owner: Operation, indent: str) -> _Walk:
        self._pieces.append("{\n")
        for position, block in enumerate(mark.region.blocks):
            if position or mark.labels_entry:
                self._label(block, indent, is_entry=not position)
            operations = (
                tuple(block.operations)[:-1] if mark.elides_terminator else block.operations
            )
            yield self._operations(operations, indent + INDENT, mark.default_dialect)
        self._owners.append((len(self._pieces), owner))
        self._pieces.append(indent + "}")

    def _label(self, block: Block, indent: str, is_entry: bool) -> None:
        pieces: list[Piece] = [indent + self.names.block(block)]
        if block.arguments:
            pieces += "(", *joined_lists(list(map(self.argument, block.arguments))), ")"
        self._note_uses(pieces)
        numbers = self.names.predecessors.get(block, ())
        labels = ", ".join(f"^bb{number}" for number in numbers)
        if len(numbers) > 1:
            comment = f"  // {len(numbers)} preds: {labels}"
        elif numbers:
            comment = f"  // pred: {labels}"
        else:
            comment = "" if is_entry else "  // no predecessors"
        self._pieces += *pieces, f":{comment}\n"


def is_implicit_module(item: Operation | Value) -> bool:
    return isinstance(item, OperationView) and item.id == 0


def _location(item: Operation | Value) -> Attribute:
    """Its `loc(...)` or, without one, its place in the text."""
    if item.loc is not None:
        return item.loc
    if item.origin is None:
        return UNKNOWN_LOCATION
    file, line, column, *_ = item.origin.location
    place = (
        bytes(16) if is_implicit_module(item) else struct.pack("<4I", line, column, line, column)
    )
    return Attribute("#builtin.file_line_range", (StringAttr.get(file),), place)
