"""What the rules of several dialects share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import accumulate, pairwise

from irdlvm.diagnostics import Diagnostic, error
from irdlvm.ir.attributes import SPELLER, Attribute, DenseArrayAttr
from irdlvm.ir.structure import Operation, Value

SPELLING_LIMIT = 200


def numbers(operation: Operation, name: str) -> tuple[int, ...]:
    """The values of a dense array attribute; none if it is missing or something else."""
    attribute = operation.attributes.get(name)
    return attribute.values if isinstance(attribute, DenseArrayAttr) else ()


def cut(values: Sequence[Value], sizes: Iterable[int]) -> list[list[Value]]:
    whole = list(values)
    return [whole[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def operand_groups(operation: Operation) -> list[list[Value]]:
    """The groups of an operation that has valid segment sizes."""
    return cut(operation.operands, numbers(operation, "operandSegmentSizes"))


def types_of(values: Iterable[Value]) -> list[Attribute]:
    return [value.type for value in values]


def mismatch(expected: Sequence[Attribute], found: Sequence[Attribute]) -> str:
    return f"expected ({_listing(expected)}) but got ({_listing(found)})"


def _listing(types: Sequence[Attribute]) -> str:
    return ", ".join(map(quoted, types))


def quoted(attribute: Attribute) -> str:
    return f"'{SPELLER.spell(attribute, limit=SPELLING_LIMIT)}'"


def blame(operation: Operation, message: str, *notes: Diagnostic) -> Diagnostic:
    """An error with notes, or at an operation other than the one being verified."""
    return error(f"'{operation.name}' op {message}", operation.origin, *notes)
