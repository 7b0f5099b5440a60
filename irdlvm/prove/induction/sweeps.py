"""What a loop leaves in a buffer if each cell belongs to one trip, which alone reads or writes it.

Such trips have no effect on each other. So a cell ends as its own trip would leave it if that were
the first. This needs no partner, and holds however a pass has tiled, fused or reordered the loops.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from irdlvm.semantics.accesses import read_place
from irdlvm.semantics.buffers import Allocation, Place, View
from irdlvm.semantics.executor import Access
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.tensors import Index, in_bounds
from irdlvm.semantics.values import Datum, Scalar, merge
from irdlvm.terms.indices import below, divide, from_polynomial, normal, polynomial, same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Rewriter,
    Term,
    any_of,
    in_order,
    read,
    rebuild,
    variables_of,
)


class Owner(NamedTuple):
    """A guess at the trip that a cell belongs to, from one of its indices."""

    dimension: int
    offset: Term
    stride: int
    period: int  # Where an inner loop moves that index further, after how many trips it repeats.

    def of(self, index: Index) -> Term:
        distance = index[self.dimension] - self.offset
        trip = divide(distance, distance.like(self.stride))[0]
        return divide(trip, trip.like(self.period))[1] if self.period else trip


def _places(layout: Layout, access: Access) -> Iterator[tuple[Place, Term]]:
    """Each cell, with the condition that it is accessed."""
    view, index, is_real = access.view, access.indices, TRUE
    if index is None:
        index = layout.witness(0, len(view.shape))
        is_real = in_bounds(index, view.shape)
    for part in range(view.grid.unit):
        yield view.place(index, layout.number(part)), access.condition & is_real


def guess_owner(
    layout: Layout, allocation: Allocation, accesses: Sequence[Access], trip: Term, inner: set[str]
) -> Owner | None:
    """`inner` names all that differs from trip to trip."""
    writes = [a for a in accesses if a.is_write and a.view.allocation == allocation]
    if not writes or trip.sort != layout.index or not all(a.view.grid.is_inside for a in writes):
        return None
    first = writes[0]
    place = first.view.place(first.indices or [layout.number(0)] * len(first.view.shape))
    for dimension, index in enumerate(View.of(allocation).locate(place)[1]):
        parts = polynomial(index)
        stride = trip.sort.signed(parts.get((trip,), 0))
        if stride > 0:
            moving = {f for f in parts if any(term.name in inner for term in in_order(f))}
            offset = from_polynomial(index, {f: c for f, c in parts.items() if f not in moving})
            larger = [parts[f] for f in moving if trip.sort.signed(parts[f]) > stride]
            return Owner(dimension, offset, stride, min(larger, default=0) // stride)
    return None


def trespasses(
    layout: Layout, allocation: Allocation, owner: Owner, accesses: Sequence[Access], trip: Term
) -> Term:
    """When the trip touches a cell of the allocation that is not its own."""

    def is_foreign(place: Place) -> Term:
        is_hit, index, _ = View.of(allocation).locate(place)
        return FALSE if is_hit is FALSE else is_hit & ~same_index(owner.of(index), trip)

    places = (entry for access in dict.fromkeys(accesses) for entry in _places(layout, access))
    return any_of(happens & is_foreign(place) for place, happens in places)


class InTrip(Rewriter):
    """Turns a term of the trip in hand into that of another, which has unknowns of its own."""

    def __init__(self, trip: Term, other: Term, renew: Callable[[Term, InTrip], Term | None]):
        """`renew` gives the other trip's variable or cell for one that is not the same in all."""
        super().__init__({trip: other}, self._rebuild)
        self.trip, self._renew = other, renew

    def _rebuild(self, term: Term, operands: Sequence[Term]) -> Term:
        if term in self.done:  # Renewing a choice has got there first.
            return self.done[term]
        if term.kind in (Kind.READ, Kind.VARIABLE):
            term = read(term.name, term.sort, [*map(normal, operands)])
            renewed = self._renew(term, self)
            return term if renewed is None else renewed
        if term.kind is Kind.ULT:
            return below(*operands)
        if term.kind is Kind.EQ and operands[0].sort.width and not operands[0].sort.is_float:
            return same_index(*operands)
        return rebuild(term, operands)


class Sweep(NamedTuple):
    before: Memory
    after: Memory  # One trip, with nothing written by the others.
    is_trip: Callable[[Term], Term]
    in_trip: Callable[[Term], InTrip]

    def onto(self, layout: Layout, memory: Memory, allocation: Allocation, owner: Owner) -> Memory:
        view = View.of(allocation)

        def cell(index: Index, part: Term) -> Datum:
            place, trip = view.place(index, part), normal(owner.of(index))
            change = self.in_trip(trip)
            change.done.update((own, own) for own in variables_of(index))
            left = tuple(Scalar(*map(change, s)) for s in read_place(layout, self.after, place))
            return merge(self.is_trip(trip), left, read_place(layout, self.before, place))

        return memory.filled(view, cell)
