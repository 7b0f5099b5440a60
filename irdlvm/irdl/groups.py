"""Which of an operation's values fall in which group."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from irdlvm.ir import I32, Attribute, DenseArrayAttr
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, RegionSlot, Slot, needs_segments

Slots = Sequence[Slot | RegionSlot]


class GroupError(ValueError):
    """The values do not fit the groups. The message has mlir-opt's wording."""


def split(slots: Slots, count: int, attributes: Mapping[str, Attribute], role: str) -> list[range]:
    """The positions of each group. `role` is "operand", "result", "region" or the like."""
    open_groups = [slot for slot in slots if slot.variadicity != "single"]
    if needs_segments(slots):
        sizes = _segment_sizes(slots, count, attributes, role)
    else:
        fixed = len(slots) - len(open_groups)
        if not open_groups and count != fixed:
            raise GroupError(f"expects exactly {fixed} {role}s, but got {count}")
        if count < fixed:
            raise GroupError(f"expects at least {fixed} {role}s, but got {count}")
        each, rest = divmod(count - fixed, len(open_groups) or 1)
        if each > 1 and any(slot.variadicity == "optional" for slot in open_groups):
            raise GroupError(f"expects at most {len(slots)} {role}s, but got {count}")
        if rest:
            raise GroupError(f"expects its variadic {role}s to have one size, but got {count}")
        sizes = [1 if slot.variadicity == "single" else each for slot in slots]
    return [range(start, end) for start, end in pairwise(accumulate(sizes, initial=0))]


def _segment_sizes(
    slots: Slots, count: int, attributes: Mapping[str, Attribute], role: str
) -> Sequence[int]:
    name = SEGMENT_ATTRIBUTES[role]
    given = attributes.get(name)
    if given is None:
        groups = ", ".join(slot.name for slot in slots)
        raise GroupError(
            f"'{name}' attribute is expected but not provided; it holds the sizes of: {groups}"
        )
    if not isinstance(given, DenseArrayAttr) or given.element is not I32:
        raise GroupError(f"'{name}' attribute is expected to be a dense i32 array")
    subject = f"'{name}' attribute for specifying {role} segments"
    if len(given.data) // 4 != len(slots):
        raise GroupError(
            f"{subject} must have {len(slots)} elements, but got {len(given.data) // 4}"
        )
    sizes = given.values
    for i, (slot, size) in enumerate(zip(slots, sizes, strict=True)):
        if size < 0:
            raise GroupError(f"{subject} must have non-negative values")
        allowed = {"single": (1,), "optional": (0, 1)}.get(slot.variadicity, (size,))
        if size not in allowed:
            raise GroupError(
                f"element {i} in '{name}' attribute must be equal to "
                f"{' or '.join(map(str, allowed))}, for the {slot.variadicity} {role} '{slot.name}'"
            )
    if sum(sizes) != count:
        raise GroupError(
            f"sum of elements in '{name}' attribute must be equal to the number of {role}s, "
            f"but they are {sum(sizes)} and {count}"
        )
    return sizes
