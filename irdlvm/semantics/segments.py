"""Whether the types of an operation say which of its groups each operand and result is in."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from irdlvm.ir import I32, Attribute, DenseArrayAttr
from irdlvm.irdl import constraints
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments

if TYPE_CHECKING:
    from irdlvm.context import Context

MAX_SPLITS = 2000


def open_segments(
    context: Context,
    name: str,
    operands: Sequence[Attribute],
    results: Sequence[Attribute],
    attributes: Mapping[str, Attribute],
) -> Iterator[str]:
    """The names of the segment sizes that might be others, at the same types."""
    declared = context.definition(name)
    assert isinstance(declared, OperationDefinition)

    def is_refused(changes: Mapping[str, Attribute]) -> bool:
        report = context.check_operation(name, operands, results, {**attributes, **changes})
        return report.verdict == "invalid"

    for key, slots, types in (
        (SEGMENT_ATTRIBUTES["operand"], declared.operands, operands),
        (SEGMENT_ATTRIBUTES["result"], declared.results, results),
    ):
        if key in attributes and needs_segments(slots):
            splits = (DenseArrayAttr.get(I32, sizes) for sizes in _splits(slots, types))
            others = (split for split in splits if split is not attributes[key])
            # The verifier refuses a symbolic attribute whatever the split.
            if any(
                tried == MAX_SPLITS or not is_refused({key: other}) or is_refused({})
                for tried, other in enumerate(others)
            ):
                yield key


def _splits(slots: Sequence[Slot], types: Sequence[Attribute]) -> Iterator[tuple[int, ...]]:
    if not slots:
        yield from () if types else [()]
        return
    first, *rest = slots
    room = len(types) - sum(slot.variadicity == "single" for slot in rest)
    for size in range(room + 1 if first.variadicity == "variadic" else min(room + 1, 2)):
        if size and not may_meet(first.constraint, types[size - 1]):
            return
        if size or first.variadicity != "single":
            yield from ((size, *others) for others in _splits(rest, types[size:]))


def may_meet(constraint: object, type_: Attribute) -> bool:
    """A quick look that never refuses wrongly."""
    if isinstance(constraint, constraints.Is):
        return constraint.value is type_
    if isinstance(constraint, constraints.Base | constraints.Parametric):
        return constraint.kind == type_.kind
    if isinstance(constraint, constraints.AnyOf):
        return any(bool(part.inputs) or may_meet(part, type_) for part in constraint.inputs)
    return True
