"""Equality between unknowns, and order between those that are numbers."""

from __future__ import annotations

from collections.abc import Sequence
from math import inf
from typing import NamedTuple

from irdlvm.solve.unknowns import Bound, Conflict, Unknown, Unknowns

_OPPOSITES = {"eq": "ne", "ne": "eq", "lt": "ge", "ge": "lt", "le": "gt", "gt": "le"}


class Relation(NamedTuple):
    left: Unknown
    relation: str  # "eq" and "ne" are for any attributes; "lt", "le", "gt" and "ge" for numbers.
    right: Unknown

    @property
    def opposite(self) -> Relation:
        return self._replace(relation=_OPPOSITES[self.relation])


class _Gap(NamedTuple):
    """`lower + least <= upper`."""

    lower: Unknown
    least: int
    upper: Unknown


def _gap(unknowns: Unknowns, order: Relation) -> _Gap:
    left, right = unknowns.find(order.left), unknowns.find(order.right)
    least = int(order.relation in ("lt", "gt"))
    return _Gap(left, least, right) if order.relation in ("lt", "le") else _Gap(right, least, left)


def _distance(unknowns: Unknowns, known: Sequence[Relation], start: Unknown, end: Unknown) -> Bound:
    """The least by which `end` is surely above `start`, by bounds or by a chain of relations."""
    gaps = [_gap(unknowns, each) for each in known if each.relation not in ("eq", "ne")]
    above: dict[Unknown, int] = {start: 0}
    for _ in gaps:
        longer = [g for g in gaps if above.get(g.lower, -inf) + g.least > above.get(g.upper, -inf)]
        if not longer:
            break
        for gap in longer:
            above[gap.upper] = max(above[gap.lower] + gap.least, above.get(gap.upper, 0))
    low, high = unknowns[end].low, unknowns[start].high
    return max(above.get(end, -inf), -inf if low == -inf or high == inf else low - high)


def surely(unknowns: Unknowns, known: Sequence[Relation], asked: Relation) -> bool:
    left, right = unknowns.find(asked.left), unknowns.find(asked.right)
    if asked.relation == "eq":
        return unknowns.are_equal(left, right)
    if asked.relation != "ne":
        gap = _gap(unknowns, asked)
        return _distance(unknowns, known, gap.lower, gap.upper) >= gap.least
    one, other = unknowns[left], unknowns[right]
    return (
        not (unknowns.may_be_in(left, other.domain) and unknowns.may_be_in(right, one.domain))
        or any(
            each.relation == "ne"
            and {unknowns.find(each.left), unknowns.find(each.right)} == {left, right}
            for each in known
        )
        or (
            one.is_number
            and other.is_number
            and any(surely(unknowns, known, Relation(left, way, right)) for way in ("lt", "gt"))
        )
    )


def tighten(unknowns: Unknowns, relations: Sequence[Relation]) -> list[Relation]:
    """Draw what follows from the relations, and return those that say more than that."""
    kept = []
    for each in dict.fromkeys(relations):
        if each.relation == "eq":
            unknowns.equate(each.left, each.right)
            continue
        # A circle of strict orders would otherwise move the bounds by one at a time.
        if surely(unknowns, relations if each.relation != "ne" else (), each.opposite):
            raise Conflict
        if each.relation == "ne":
            for one, other in ((each.left, each.right), (each.right, each.left)):
                if value := unknowns.value(one):
                    unknowns.exclude(other, frozenset([value]))
        else:
            gap = _gap(unknowns, each)
            unknowns.bound(gap.upper, low=unknowns[gap.lower].low + gap.least)
            unknowns.bound(gap.lower, high=unknowns[gap.upper].high - gap.least)
        if not surely(unknowns, (), each):
            kept.append(each)
    return kept
