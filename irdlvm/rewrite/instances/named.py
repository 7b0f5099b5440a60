"""The types and values that a pattern or its semantics single out.

Between them the semantics cannot tell one width, shape or value from the next, since a definition
is chosen by equality with what it names. So they are where a family of instances must be cut.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field

from irdlvm.ir import (
    INDEX,
    UNIT,
    Attribute,
    DenseElementsAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
)
from irdlvm.irdl import parts
from irdlvm.rewrite.instances import flags
from irdlvm.rewrite.matching import constant_of
from irdlvm.rewrite.reading import Node, Pattern
from irdlvm.semantics import Semantics
from irdlvm.semantics.definitions import Definition, Representation
from irdlvm.semantics.values import scalar_type

_INDEX_WIDTHS = (32, 64)


@dataclass
class Named:
    # Without definitions, the type of an attribute matters only where a value has it too.
    reads_attributes: bool = True
    widths: set[int] = field(default_factory=set)
    sizes: dict[Attribute, None] = field(default_factory=dict)  # Of shaped types.
    encodings: dict[Attribute, None] = field(default_factory=dict)  # An absent one is `unit`.
    numbers: set[int] = field(default_factory=set)
    values: dict[Attribute, None] = field(default_factory=dict)  # Types and other attributes.

    def add(self, values: Iterable[Attribute], stand_ins: Container[Attribute] = ()) -> Named:
        for value in values:
            for part in (
                _parts(value, stand_ins) if self.reads_attributes or value.is_type else [value]
            ):
                self.values[part] = None
                if isinstance(part, IntegerType):
                    self.widths.add(part.width)
                elif part is INDEX:
                    self.widths.update(_INDEX_WIDTHS)
                elif isinstance(part, IntegerAttr) and self.reads_attributes:
                    self.numbers.add(part.value)
                    self.widths.add(_too_narrow(part.value))  # It may be read at another type.
                elif isinstance(part, ShapedType) and (sizes := parts.project("sizes", part)):
                    self.sizes[sizes] = None
                    self.encodings[parts.project("encoding", part) or UNIT] = None
        return self

    def including(self, values: Iterable[Attribute]) -> Named:
        return Named(**{name: copy(own) for name, own in vars(self).items()}).add(values)


def _parts(value: Attribute, stand_ins: Container[Attribute]) -> Iterator[Attribute]:
    seen, order = {value}, [value]
    for part in order:
        if part not in stand_ins:
            yield part
            order += [inner for inner in part.parameters if inner not in seen]
            seen.update(part.parameters)


class Reach:
    """What the operations and natives of a pattern need of the semantics, directly or not."""

    def __init__(self, semantics: Semantics, pattern: Pattern) -> None:
        self.semantics = semantics
        self.named = Named()
        self.is_negated = any(call.is_negated for call in pattern.natives)
        self.definitions: list[Definition] = []
        self.operations: set[str] = set()
        for node in (*pattern.matched, *pattern.created):
            self._add_operation(node.name or "")
        for call in pattern.natives:
            self.definitions += semantics.natives.get(call.name, ())
        for entry in (each for kind in semantics.representations.values() for each in kind):
            self.named.add([entry.type, *entry.parts], entry.stand_ins)
        self.definitions += (each for kind in semantics.invariants.values() for each in kind)
        for definition in self.definitions:  # It grows.
            self._add_definition(definition)
        # The semantics have something of their own to say about these shapes.
        shaped = (value for value in self.named.values if isinstance(value, ShapedType))
        self.special_shapes = {type_.shape for type_ in shaped}
        self.named.reads_attributes = bool(self.definitions)
        # Whether only the built-in meanings look at fast-math flags.
        self.merges_flags = not any(
            each.attribute_types or each.subject == "native" or each.where
            for each in self.definitions
        )
        # Whether a choice among definitions may look into a parameter, or compare two.
        rivals: list[Sequence[Definition | Representation]] = [
            *(semantics.definitions.get(name, ()) for name in self.operations),
            *(semantics.natives.get(call.name, ()) for call in pattern.natives),
            *semantics.representations.values(),
            *semantics.invariants.values(),
        ]
        self.has_generic_cases = any(
            len(cases) > 1 and any(case.stand_ins for case in cases) for cases in rivals
        )
        nodes = (node for node in (*pattern.matcher, *pattern.rewriter) if isinstance(node, Node))
        self.named.add(value for node in nodes for value in constant_of(node) or ())

    def _add_operation(self, name: str) -> None:
        is_new = name not in self.operations
        self.operations.add(name)
        if is_new and self.semantics.defines(name):
            self.definitions += self.semantics.definitions[name]
            slots = self.semantics.attribute_slots(name).values()
            self.named.add(slot.default for slot in slots if slot.default)

    def _add_definition(self, definition: Definition) -> None:
        named, stand_ins = self.named, definition.stand_ins
        named.add([*definition.signature.inputs, *definition.signature.results], stand_ins)
        named.add(definition.where.values())
        functions = [definition.function]
        for operation in (each for function in functions for each in function.walk()):
            self._add_operation(operation.name)
            named.add((result.type for result in operation.results), stand_ins)
            blocks = (block for region in operation.regions for block in region.blocks)
            named.add((value.type for block in blocks for value in block.arguments), stand_ins)
            named.widths.update(_least_widths(operation, stand_ins))
            named.values |= {v: None for v in operation.attributes.values() if v.kind == flags.KIND}
            if self.semantics.is_direct_call(operation):
                callee = self.semantics.callee(operation)
                functions += [] if callee in functions else [callee]


def _least_widths(operation: Operation, stand_ins: Container[Attribute]) -> Iterator[int]:
    """Where each generic constant starts to mean the same number at every wider type."""
    for value in (part for attribute in operation.attributes.values() for part in attribute.walk()):
        if isinstance(value, IntegerAttr | DenseElementsAttr):
            is_generic = any(part in stand_ins for part in value.type.walk())
            numbers = [value.value] if isinstance(value, IntegerAttr) else value.stored_values
            if is_generic and not isinstance(scalar_type(value.type), FloatType):
                yield from map(_too_narrow, numbers)


def _too_narrow(number: int) -> int:
    """The greatest width that does not hold it as a signed number."""
    return max(number, ~number).bit_length()
