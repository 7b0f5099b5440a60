"""Structs and arrays. A value of either is the leaves of its members, in order."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import Attribute, IntegerAttr, StringAttr
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.operations.site import AGGREGATES
from irdlvm.semantics.representations import MAX_PARTS
from irdlvm.semantics.visits import Result, Visit, meaning

_WITH_MEMBERS = (StringAttr.get("plain"), StringAttr.get("packed"))


def _members(struct: Attribute) -> Sequence[Attribute] | None:
    _, body, form = struct.parameters
    return body.parameters if form in _WITH_MEMBERS else None


def _elements(array: Attribute) -> Sequence[Attribute]:
    element, count = array.parameters
    assert isinstance(count, IntegerAttr)
    if count.value > MAX_PARTS:
        raise Undecided.because(f"type '{array}' has more than {MAX_PARTS} parts")
    return [element] * count.value


AGGREGATES["!llvm.struct"] = _members
AGGREGATES["!llvm.array"] = _elements


def leaves_at(layout: Layout, type_: Attribute, position: Sequence[int]) -> slice:
    """Where the leaves of a member are among those of the whole."""
    start = 0
    for place in position:
        members = layout.parts(type_)
        if members is None or layout.semantics.representations.parts(type_) is not None:
            raise Undecided.because(f"the members of '{type_}' have no semantics")
        start += sum(map(layout.leaf_count, members[:place]))
        type_ = members[place]
    return slice(start, start + layout.leaf_count(type_))


@meaning("llvm.extractvalue", "position")
def extract(op: Visit) -> list[Result]:
    member = leaves_at(op.layout, op.type("container"), op.numbers("position"))
    return [op.datum("container")[member]]


@meaning("llvm.insertvalue", "position")
def insert(op: Visit) -> list[Result]:
    leaves = list(op.datum("container"))
    leaves[leaves_at(op.layout, op.type("container"), op.numbers("position"))] = op.datum("value")
    return [tuple(leaves)]
