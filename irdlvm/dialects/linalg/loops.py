"""The loops of a structured operation, from the same functions that verify it."""

from __future__ import annotations

from typing import NamedTuple, Protocol, cast

from irdlvm.ir import AffineMap, ArrayAttr, Attribute, DictionaryAttr, Operation, StringAttr


class Loops(NamedTuple):
    indexing_maps: tuple[AffineMap, ...]  # One for each operand. That of a scalar has no results.
    iterator_types: tuple[str, ...]  # "parallel" or "reduction", for each loop.


class Functions(Protocol):
    """A `Context`."""

    def call(self, function: str, *arguments: Attribute | str | None) -> Attribute | None: ...


def loops_of(operation: Operation, context: Functions) -> Loops | None:
    """Those of a valid operation, generic or named. None if it is not a structured one."""
    found = context.call(
        "linalg.loops_with_words",
        StringAttr.get(operation.name),
        ArrayAttr.get(operand.type for operand in operation.operands),
        DictionaryAttr.get(operation.attributes),
    )
    if not isinstance(found, ArrayAttr):
        return None
    maps, words = (part.parameters for part in found.elements)
    iterator_types = tuple(cast("StringAttr", word).value for word in words)
    return Loops(cast("tuple[AffineMap, ...]", maps), iterator_types)
