"""The operations of the vector dialect that read and write buffers and tensors."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from irdlvm.ir import AffineDim, AffineMap, Attribute, ShapedType
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Grid, View, row_major
from irdlvm.semantics.dialects.vector.masks import maskable
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.elements import undefined_if_any
from irdlvm.semantics.shaped import from_tensor, shape_of, stated_shape, to_tensor
from irdlvm.semantics.slices import Axis, Slice
from irdlvm.semantics.strides import is_row_major
from irdlvm.semantics.tensors import (
    Index,
    Tensor,
    delinearise,
    in_bounds,
    linearise,
    same_indices,
    volume,
)
from irdlvm.semantics.values import Datum, all_poison, element_of, is_buffer, lanes_of, merge
from irdlvm.semantics.views import check_alignment
from irdlvm.semantics.visits import Operand, Result, Visit, meaning
from irdlvm.terms.indices import below, greatest, less, normal
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, equal, ite, resize

MAX_LANES = 4096  # Of an access that is made lane by lane.
_OUTSIDE = "the index is out of bounds"


class Lane(NamedTuple):
    """What one element of a vector accesses."""

    place: Index
    is_active: Term


Lanes = Callable[[Index], Lane]


def _every_lane(op: Visit, shape: Index) -> Iterator[tuple[Index, Term]]:
    """Each index that the shape may have, and whether it does."""
    limits = [*map(greatest, shape)]
    if math.prod(limits) > MAX_LANES:
        raise op.unsupported(f"for a vector that may have more than {MAX_LANES} elements")
    for numbers in product(*map(range, limits)):
        op.machine.check_time()
        index = tuple(map(op.number, numbers))
        yield index, in_bounds(index, shape)


class Base:
    """A buffer or tensor that a vector of some type is read from or written to.

    If its elements are vectors, they are the last dimensions of that one, and each is a lane.
    """

    def __init__(self, op: Visit, operand: Operand, vector: Attribute) -> None:
        self._op, self._operand, self._vector = op, operand, vector
        self._element = element_of(op.type(operand))
        self._buffer = op.buffer(operand) if is_buffer(op.type(operand)) else None
        self.shape = op.shape(operand)
        inner = stated_shape(self._element) if isinstance(self._element, ShapedType) else ()
        rank = len(stated_shape(vector)) - len(inner)
        is_suffix = rank >= 0 and stated_shape(vector)[rank:] == inner
        if not is_suffix or element_of(vector) is not element_of(self._element):
            raise op.unsupported(f"between '{vector}' and elements of type '{self._element}'")
        self.lanes = shape_of(op.layout, vector)[:rank]

    def read(self, lanes: Lanes, inactive: Callable[[Index], Datum]) -> list[Result]:
        op, rank = self._op, len(self.lanes)
        tensor = None if self._buffer else op.tensor(self._operand)

        def element(index: Index) -> Datum:
            place, is_active = lanes(index)
            if is_active is FALSE:
                return inactive(index)
            if tensor:
                op.undefined_if(is_active & ~in_bounds(place, self.shape), _OUTSIDE)
                return merge(is_active, tensor.at(place), inactive(index))
            assert self._buffer
            value = accesses.load(
                op.machine, self._buffer, place, op.sorts(self._operand), is_active
            )
            return merge(is_active, value, inactive(index))

        found = op.tabulate(self.lanes, element)
        if not isinstance(self._element, ShapedType):
            return [found]
        unpack = partial(to_tensor, op.layout, self._element)
        return [Tensor(op.result_shape(), lambda i: unpack(found.at(i[:rank])).at(i[rank:]))]

    def _value(self, vector: Tensor, lane: Index) -> Datum:
        inner = Tensor(vector.shape[len(lane) :], lambda index: vector.at((*lane, *index)))
        return from_tensor(self._op.layout, self._element, inner)

    def write(self, lanes: Lanes, vector: Tensor, window: Slice | None = None) -> list[Result]:
        """With the window that the lanes lie in, a tensor needs no list of them."""
        op = self._op
        if self._buffer:
            for index, exists in _every_lane(op, self.lanes):
                place, is_active = lanes(index)
                if (is_active := is_active & exists) is not FALSE:
                    value = self._value(vector, index)
                    accesses.store(op.machine, self._buffer, place, value, is_active)
            return []

        def is_outside(index: Index) -> Term:
            place, is_active = lanes(index)
            return is_active & ~in_bounds(place, self.shape)

        undefined_if_any(op.machine, self.lanes, is_outside, _OUTSIDE)
        old = op.tensor(self._operand)
        listed = [] if window else [*_every_lane(op, self.lanes)]

        def element(place: Index) -> Datum:
            found = old.at(place)
            for is_there, index in [window.inner(place)] if window else ((e, i) for i, e in listed):
                if is_there is not FALSE:
                    lane = lanes(index)
                    is_there &= lane.is_active & (
                        TRUE if window else same_indices(lane.place, place)
                    )
                    found = merge(is_there, self._value(vector, index), found)
            return found

        return [Tensor(old.shape, element)]


def _is_set(mask: Tensor, index: Sequence[Term]) -> Term:
    return equal(mask.at(index)[0].value, 1)


def _checked_mask(op: Visit, mask: Tensor) -> Tensor:
    reason = "the mask is poison"
    undefined_if_any(op.machine, mask.shape, lambda index: mask.at(index)[0].poison, reason)
    return mask


def _window(op: Visit, base: Base, start: Index, dimensions: Sequence[int] | None = None) -> Slice:
    """The lanes run along these dimensions of the base, or else along its last ones."""
    rank = len(base.shape)
    if dimensions is None:
        dimensions = range(rank - len(base.lanes), rank)
    if min(dimensions, default=0) < 0:
        raise op.unsupported("where the vector has a higher rank than the buffer")
    rows = zip(dimensions, base.lanes, strict=True)
    return Slice(start, tuple(Axis(d, size, op.number(1)) for d, size in rows))


def load_vector(op: Visit, operand: Operand, start: Index) -> list[Result]:
    """Out of bounds, some targets trap and others give anything. A proof covers both."""
    base = Base(op, operand, op.result_type)
    window = _window(op, base, start)

    def lane(index: Index) -> Lane:
        place = window.outer(index)
        is_inside = in_bounds(place, base.shape)
        op.undefined_or_not(~is_inside, "vector_load", "a vector load is out of bounds")
        return Lane(place, is_inside)

    return base.read(lane, lambda _: all_poison(op.sorts(operand)))


def store_vector(op: Visit, operand: Operand, start: Index) -> list[Result]:
    base = Base(op, operand, op.type(0))
    window = _window(op, base, start)
    return base.write(lambda index: Lane(window.outer(index), TRUE), op.tensor(0))


def _indices(op: Visit) -> Index:
    start = op.integers("indices")
    if "alignment" in op.attributes:
        check_alignment(op, op.buffer("base"), start)
    return start


meaning("vector.load", "nontemporal", "alignment")(lambda op: load_vector(op, "base", _indices(op)))
meaning("vector.store", "nontemporal", "alignment")(
    lambda op: store_vector(op, "base", _indices(op))
)


def _masked(op: Visit, base: Base) -> Lanes:
    window, mask = _window(op, base, _indices(op)), _checked_mask(op, op.tensor("mask"))
    return lambda index: Lane(window.outer(index), _is_set(mask, index))


def _compressed(op: Visit, base: Base) -> Lanes:
    """Each active lane takes the place after that of the one before."""
    start, mask = _indices(op), _checked_mask(op, op.tensor("mask"))
    if len(base.lanes) != 1 or not start:
        raise op.unsupported("unless the vector has one dimension, and the buffer has some")
    flags = [(lane[0], _is_set(mask, lane)) for lane, _ in _every_lane(op, base.lanes)]

    def lane(index: Index) -> Lane:
        earlier = (is_set & below(place, index[0]) for place, is_set in flags)
        last = sum((ite(counts, op.number(1), op.number(0)) for counts in earlier), start[-1])
        return Lane((*start[:-1], normal(last)), _is_set(mask, index))

    return lane


def _scattered(op: Visit, base: Base, outer: Tensor | None = None) -> Lanes:
    """An offset may reach into other rows, as those that the vectoriser makes do."""
    start, offsets, type_ = op.integers("offsets"), op.tensor("indices"), op.type("base")
    masks = [_checked_mask(op, mask) for mask in (op.tensor("mask"), outer) if mask]
    assert isinstance(type_, ShapedType)
    if not start:
        raise op.unsupported("on a base of rank zero")
    has_rows = len(start) > 1 and (not is_buffer(type_) or is_row_major(type_))

    def lane(index: Index) -> Lane:
        ((offset, poison),) = offsets.at(index)
        is_active = all_of(_is_set(mask, index) for mask in masks)
        place = (*start[:-1], normal(start[-1] + resize(offset, op.layout.index_width, True)))
        if len(start) > 1:
            is_inside = in_bounds(place, base.shape)
            doubt_if(op.layout, is_active & ~is_inside, "an offset reaches outside its row")
            if has_rows and is_inside is not TRUE:
                linear = linearise(place, base.shape)
                is_inside |= ~below(linear, volume(base.shape, op.number(1)))
                wrapped = zip(place, delinearise(linear, base.shape), strict=True)
                place = tuple(ite(is_inside, *pair) for pair in wrapped)
        # A poison offset is as bad as one out of bounds.
        return Lane((*place[:-1], ite(poison, op.number(-1), place[-1])), is_active)

    return lane


@meaning("vector.maskedload vector.expandload", "alignment")
def masked_load(op: Visit) -> list[Result]:
    base = Base(op, "base", op.result_type)
    lanes = (_masked if op.operation.name == "vector.maskedload" else _compressed)(op, base)
    return base.read(lanes, op.tensor("pass_thru").at)


@meaning("vector.maskedstore vector.compressstore", "alignment")
def masked_store(op: Visit) -> list[Result]:
    base = Base(op, "base", op.type("valueToStore"))
    lanes = (_masked if op.operation.name == "vector.maskedstore" else _compressed)(op, base)
    return base.write(lanes, op.tensor("valueToStore"))


@maskable("vector.gather")
def gather(op: Visit, mask: Tensor | None) -> list[Result]:
    base, others = Base(op, "base", op.result_type), op.tensor("pass_thru")

    def inactive(index: Index) -> Datum:
        is_kept = _is_set(mask, index) if mask else TRUE
        return merge(is_kept, others.at(index), all_poison(op.result_sorts))

    return base.read(_scattered(op, base, mask), inactive)


@meaning("vector.scatter")
def scatter(op: Visit) -> list[Result]:
    base = Base(op, "base", op.type("valueToStore"))
    lanes, rank = cache(_scattered(op, base)), len(base.lanes)

    def repeats(pair: Index) -> Term:
        a, b = lanes(pair[:rank]), lanes(pair[rank:])
        are_two = ~same_indices(pair[:rank], pair[rank:]) & a.is_active & b.is_active
        return are_two & same_indices(a.place, b.place)

    undefined_if_any(op.machine, base.lanes * 2, repeats, "two lanes write one element")
    return base.write(lanes, op.tensor("valueToStore"))


class _Transfer:
    """A dimension of the vector that the map gives no dimension of the base is a broadcast."""

    def __init__(self, op: Visit, vector: Attribute, outer: Tensor | None) -> None:
        self._op, self.base = op, Base(op, "base", vector)
        map_ = op.attributes["permutation_map"]
        assert isinstance(map_, AffineMap)
        own = {i: r.position for i, r in enumerate(map_.results) if isinstance(r, AffineDim)}
        axes = (Axis(d, self.base.lanes[i], op.number(1)) for i, d in own.items())
        self.window, self._moving = Slice(op.integers("indices"), tuple(axes)), [*own]
        is_promised = op.numbers("in_bounds")
        self._clipped = [d for i, d in own.items() if not is_promised[i]]
        self._mask_order = sorted(own, key=own.__getitem__)  # A mask is laid out as the base is.
        masks = [*map(op.tensor, op.positions("mask")), *([outer] if outer else [])]
        self._masks = [_checked_mask(op, mask) for mask in masks]

    def lane(self, index: Index) -> Lane:
        """Only the end of a dimension clips, so a negative index is out of bounds."""
        place = self.window.outer([index[i] for i in self._moving])
        is_active = all_of(less(place[d], self.base.shape[d]) for d in self._clipped)
        for mask in self._masks:
            own = [index[i] for i in self._mask_order] or [self._op.number(0)] * len(mask.shape)
            is_active &= _is_set(mask, own)
        return Lane(place, is_active)


@maskable("vector.transfer_read", "permutation_map", "in_bounds")
def transfer_read(op: Visit, mask: Tensor | None) -> list[Result]:
    transfer = _Transfer(op, op.result_type, mask)
    return transfer.base.read(transfer.lane, lambda _: op.datum("padding"))


@maskable("vector.transfer_write", "permutation_map", "in_bounds")
def transfer_write(op: Visit, mask: Tensor | None) -> list[Result]:
    transfer = _Transfer(op, op.type("valueToStore"), mask)
    return transfer.base.write(transfer.lane, op.tensor("valueToStore"), transfer.window)


@meaning("vector.type_cast")
def type_cast(op: Visit) -> list[Result]:
    """The same lanes, with another split between the buffer's dimensions and the vector's."""
    types = [type_ for type_ in (op.type(0), op.result_type) if isinstance(type_, ShapedType)]
    vectors = [type_.element for type_ in types if isinstance(type_.element, ShapedType)]
    sorts = op.layout.sorts(element_of(element_of(op.result_type)))
    if any(min(stated_shape(vector), default=1) < 0 for vector in vectors):
        raise op.unsupported("for scalable vectors")
    if len(vectors) == 1 and stated_shape(vectors[0]):
        bits = sorts[0].width * stated_shape(vectors[0])[-1]
        if sorts[0].width % 8 or (bits.bit_count() != 1 and stated_shape(types[0])[1:]):
            raise op.unsupported("where a row of the vector may be padded")
    shape, unit = op.result_shape(), lanes_of(op.result_type) or 1

    def regrouped(view: View) -> View:
        if view.allocation.sorts != sorts:
            raise op.unsupported("on a view of bytes")
        start = view.place([op.number(0)] * len(view.shape)).address
        grid = Grid(start, op.number(0), shape, row_major(shape), unit)
        return View.of(view.allocation, grid._replace(is_inside=view.grid.is_inside))

    return [op.buffer(0).map(regrouped)]
