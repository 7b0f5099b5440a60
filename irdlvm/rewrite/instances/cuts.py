"""Cuts a family until the semantics can tell none of its members from another."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations

from irdlvm.ir import UNIT, Attribute, IntegerAttr
from irdlvm.rewrite.instances.holes import NUMBERS, Hole, Holes, kinds_of
from irdlvm.rewrite.instances.named import Named
from irdlvm.solve import Family, Number
from irdlvm.solve.domains import holds
from irdlvm.solve.unknowns import number_attribute

FEW = 64  # An attribute or a parameter with no more values than this is not left an unknown.


def cut(family: Family, holes: Holes, named: Named) -> list[Family] | None:
    """Smaller families that cover this one, or None if it need not be cut."""
    for hole in holes.of("choice"):
        return family.split(hole.unknown)
    for hole in holes.of("width"):
        # i0 is left out, and i1 is read as a truth value.
        if parts := _at_numbers(family, hole, {0, 1, *named.widths}):
            return parts
    for hole in holes.of("sizes"):
        if parts := _at_values(family, hole, named.sizes):
            return parts
    for hole in holes.of("value", "parameter"):
        if (numbers := numbers_of(hole, FEW)) is not None:
            return at_each(family, hole, numbers)
        if parts := _at_numbers(family, hole, named.numbers):
            return parts
    for hole in holes.of("encoding", "data"):
        if parts := _at_values(
            family, hole, named.values if hole.role == "data" else named.encodings
        ):
            return parts
    for hole in holes.of("data") if named.reads_attributes else ():
        # A definition that reads an attribute takes these, and leaves the rest to another.
        readable = kinds_of(hole.form) & {*NUMBERS, UNIT.kind}
        if readable and len(kinds_of(hole.form)) > 1:
            return [part for part, _ in family.partition_on(hole.unknown, [min(readable)])]
    # A definition may be for two types that are equal.
    for role in ("width", "parameter"):
        for first, second in combinations(holes.of(role), 2):
            if len(parts := family.compare(first.unknown, second.unknown)) != 1:
                return parts
    return None


def numbers_of(hole: Hole, most: int) -> range | None:
    """All its values, if there are no more than `most`."""
    form = hole.form
    if isinstance(form, Number) and form.low is not None and form.high is not None:
        return range(form.low, form.high + 1) if form.high - form.low < most else None
    return None


def at_each(family: Family, hole: Hole, numbers: Iterable[int]) -> list[Family]:
    return [part for n in numbers for part in family.narrow({hole.unknown: whole_number(n)})]


def whole_number(value: int) -> IntegerAttr:
    number = number_attribute(value)
    assert isinstance(number, IntegerAttr)
    return number


def contains(form: Number, value: int) -> bool:
    return (form.low is None or form.low <= value) and (form.high is None or value <= form.high)


def _at_numbers(family: Family, hole: Hole, marks: Iterable[int]) -> list[Family] | None:
    form = hole.form
    assert isinstance(form, Number)
    excluded = (atom.value for atom in form.excluded if isinstance(atom, IntegerAttr))
    for mark in sorted({*marks, *excluded}):
        if contains(form, mark):
            return family.compare(hole.unknown, whole_number(mark))[::-1]
    return None


def _at_values(family: Family, hole: Hole, values: Iterable[Attribute]) -> list[Family] | None:
    form = hole.form
    domain = getattr(form, "domain", None) or frozenset([getattr(form, "kind", "")])
    wanted = [value for value in values if holds(domain, value) and value not in form.excluded]
    parts = family.partition_on(hole.unknown, wanted) if wanted else []
    return [part for part, _ in parts] if any(is_named for _, is_named in parts) else None
