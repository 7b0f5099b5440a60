"""What MLIR says of an operation that ODS defines. Its words for an IRDL one differ."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import accumulate

from irdlvm.explain.failures import Spell, reason
from irdlvm.explain.matcher import Failure
from irdlvm.ir import Attribute, DenseArrayAttr
from irdlvm.irdl.groups import Slots
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, needs_segments

_ONE = {"operand": "a single operand", "result": "one result", "region": "one region"}


def constraint_fault(failure: Failure, numbers: Mapping[str, int], spell: Spell) -> str | None:
    """`numbers` gives the first value of each operand and result position."""
    place, source = failure.place, failure.term.source
    summary = source.use.summary if source and source.use else None
    position, found = place.steps[-1], f"but got '{spell(failure.value)}'"
    role = place.root.role if place.root else None
    if role == "attribute":
        part = f"its {' of '.join(place.steps[:-1])}: " * (len(place.steps) > 1)
        why = f"{summary}, {found}" if summary and not part else part + reason(failure, spell)
        return f"{position} failed to satisfy constraint: {why}"
    if position not in numbers or not summary or not place.root:
        return None
    is_list = place.root.take == "list"
    if len(place.steps) != 1 + is_list:
        return None
    number = numbers[position] + place.item
    return f"{role} #{number} must be {'variadic of ' * is_list}{summary}, {found}, in {position}"


def branch_fault(failure: Failure, numbers: Mapping[str, int]) -> str | None:
    """For operands that are not the arguments of the successor that they are passed to."""
    assert failure.binding
    target = failure.binding.place
    if not target.root or target.root.role != "successor" or len(target.steps) > 1:
        return None
    passed, taken = failure.value.parameters, failure.binding.value.parameters
    successor = f"successor #{numbers[target.steps[0]]}"
    if len(passed) != len(taken):
        return (
            f"branch has {len(passed)} operands for {successor}, but target block has {len(taken)}"
        )
    number = next((i for i, type_ in enumerate(passed) if type_ is not taken[i]), 0)
    return f"type mismatch for bb argument #{number} of {successor}"


def count_fault(
    slots: Slots, count: int, attributes: Mapping[str, Attribute], role: str
) -> str | None:
    """For values that do not fit their groups, if MLIR's first complaint is a known one."""
    fixed = sum(slot.variadicity == "single" for slot in slots)
    found = f", but found {count}" if role == "operand" else ""
    if role == "successor":
        least = "at least " * (fixed < len(slots))
        plural = "s" * (fixed != 1 or bool(least))
        return f"requires {least}{fixed} successor{plural} but found {count}"
    if fixed == len(slots):
        if fixed < 2:
            return f"requires {_ONE[role] if fixed else f'zero {role}s'}"
        return f"expected {fixed} {role}s{found}"
    if count < fixed:
        return f"expected {fixed} or more {role}s{found}"
    if needs_segments(slots):
        return _segment_fault(slots, count, attributes, role)
    return _group_fault(
        slots, [1 if x.variadicity == "single" else count - fixed for x in slots], role
    )


def _segment_fault(
    slots: Slots, count: int, attributes: Mapping[str, Attribute], role: str
) -> str | None:
    name = SEGMENT_ATTRIBUTES[role]
    given = attributes.get(name)
    if given is not None and not isinstance(given, DenseArrayAttr):
        return None
    sizes = [0] * len(slots) if given is None else list(map(int, given.values))
    if len(sizes) != len(slots):
        return f"size mismatch in attribute conversion: {len(sizes)} vs {len(slots)}"
    if min(sizes) < 0:
        return f"'{name}' attribute cannot have negative elements"
    if sum(sizes) != count:
        return (
            f"{role} count ({count}) does not match with the total size ({sum(sizes)}) "
            f"specified in attribute '{name}'"
        )
    return _group_fault(slots, sizes, role)


def _group_fault(slots: Slots, sizes: list[int], role: str) -> str | None:
    for slot, size, start in zip(slots, sizes, accumulate(sizes, initial=0), strict=False):
        if slot.variadicity == "optional" and size > 1:
            return f"{role} group starting at #{start} requires 0 or 1 element, but found {size}"
    return None
