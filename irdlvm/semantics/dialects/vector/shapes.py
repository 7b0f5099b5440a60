"""The operations of the vector dialect that make vectors, or move their elements."""

from __future__ import annotations

import math
from collections.abc import Sequence

from irdlvm.ir import Attribute
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.semantics.dialects.tensor import from_elements
from irdlvm.semantics.shaped import shape_of, stated_shape
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import Index, Tensor, every_index, in_bounds
from irdlvm.semantics.values import Datum, Scalar, all_poison, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import divide
from irdlvm.terms.language import FALSE, Term, any_of, equal, from_bits, resize, to_bits

meaning("vector.from_elements")(from_elements)
meaning("vector.shape_cast")(lambda op: [op.tensor(0).reshaped(op.result_shape())])
meaning("vector.to_elements")(lambda op: [*map(op.tensor(0).at, every_index(op.shape(0)))])
meaning("vector.vscale")(lambda op: [op.layout.vscale])
meaning("vector.step")(lambda op: [Tensor(op.result_shape(), lambda i: (Scalar(i[0]),))])


@meaning("vector.broadcast")
def broadcast(op: Visit) -> list[Result]:
    source, shape = op.tensor(0), op.result_shape()

    def element(index: Index) -> Datum:
        own = zip(index[len(shape) - len(source.shape) :], source.shape, strict=True)
        return source.at([op.number(0) if size.value == 1 else i for i, size in own])

    return [Tensor(shape, element)]


@meaning("vector.transpose", "permutation")
def transpose(op: Visit) -> list[Result]:
    source = op.tensor(0)
    return [Slice.whole(source.shape).keeping(op.numbers("permutation")).extract(source)]


def _position(op: Visit, shape: Index) -> tuple[Index, Term]:
    """That of `extract` or `insert`, and whether it is poison or out of bounds."""
    dynamic = (datum[0] for datum in op.data("dynamic_position"))
    scalars = [
        next(dynamic) if number == DYNAMIC_STRIDE else Scalar(op.number(number))
        for number in op.numbers("static_position")
    ]
    position = tuple(scalar.value for scalar in scalars)
    is_outside = ~in_bounds(position, shape[: len(position)])
    return position, any_of(scalar.poison for scalar in scalars) | is_outside


def _part(op: Visit, corner: Sequence[Term], shape: Index, rank: int) -> Slice:
    """Along the last dimensions of that rank. A short corner goes on with zeros."""
    offsets = [*corner, *[op.number(0)] * (rank - len(corner))]
    sizes = [*[op.number(1)] * (rank - len(shape)), *shape]
    return Slice.of(offsets, sizes, [op.number(1)] * rank).keeping(range(rank - len(shape), rank))


@meaning("vector.extract", "static_position")
def extract(op: Visit) -> list[Result]:
    source = op.tensor("source")
    position, is_bad = _position(op, source.shape)
    part = Tensor(source.shape[len(position) :], lambda index: source.at((*position, *index)))
    return [part.spoiled(is_bad)]


@meaning("vector.insert", "static_position")
def insert(op: Visit) -> list[Result]:
    part, whole = op.tensor("valueToStore"), op.tensor("dest")
    position, is_bad = _position(op, whole.shape)
    return [_part(op, position, part.shape, len(whole.shape)).insert(part, whole).spoiled(is_bad)]


def _offsets(op: Visit) -> Index:
    if any(stride != 1 for stride in op.numbers("strides")):
        raise op.unsupported("for strides other than 1")
    return tuple(map(op.number, op.numbers("offsets")))


@meaning("vector.extract_strided_slice", "offsets", "sizes", "strides")
def extract_strided_slice(op: Visit) -> list[Result]:
    source = op.tensor("source")
    return [_part(op, _offsets(op), op.result_shape(), len(source.shape)).extract(source)]


@meaning("vector.insert_strided_slice", "offsets", "strides")
def insert_strided_slice(op: Visit) -> list[Result]:
    part, whole = op.tensor("valueToStore"), op.tensor("dest")
    return [_part(op, _offsets(op), part.shape, len(whole.shape)).insert(part, whole)]


def _scalable_part(op: Visit, type_: Attribute) -> Slice:
    """As in LLVM, the position of a scalable part is scaled too."""
    position = op.number(op.numbers("pos")[0])
    start = position * op.layout.vscale if stated_shape(type_)[0] < 0 else position
    return _part(op, [start], shape_of(op.layout, type_), 1)


@meaning("vector.scalable.extract", "pos")
def scalable_extract(op: Visit) -> list[Result]:
    whole = op.tensor("source")
    part = _scalable_part(op, op.result_type)
    return [part.extract(whole).spoiled(~part.fits(whole.shape))]


@meaning("vector.scalable.insert", "pos")
def scalable_insert(op: Visit) -> list[Result]:
    whole, part = op.tensor("dest"), _scalable_part(op, op.type("valueToStore"))
    return [part.insert(op.tensor("valueToStore"), whole).spoiled(~part.fits(whole.shape))]


@meaning("vector.shuffle", "mask")
def shuffle(op: Visit) -> list[Result]:
    first, second = (v if v.shape else v.reshaped([op.number(1)]) for v in map(op.tensor, (0, 1)))
    shape, rows, length = op.result_shape(), op.numbers("mask"), first.shape[0].value or 0

    def from_row(row: int, rest: Index) -> Datum:
        if row < 0:
            return all_poison(op.result_sorts)
        return (first if row < length else second).at(
            (op.number(row if row < length else row - length), *rest)
        )

    def element(index: Index) -> Datum:
        if index[0].value is not None:
            return from_row(rows[index[0].value % len(rows)], index[1:])
        return Tensor.listed(shape[:1], [from_row(row, index[1:]) for row in rows]).at(index[:1])

    return [Tensor(shape, element)]


@meaning("vector.interleave")
def interleave(op: Visit) -> list[Result]:
    even, odd = op.tensor("lhs"), op.tensor("rhs")

    def element(index: Index) -> Datum:
        half, parity = divide(index[-1], op.number(2))
        own = (*index[:-1], half) if even.shape else ()
        return merge(equal(parity, 0), even.at(own), odd.at(own))

    return [Tensor(op.result_shape(), element)]


@meaning("vector.deinterleave")
def deinterleave(op: Visit) -> list[Result]:
    source = op.tensor(0)

    def half(parity: int) -> Tensor:
        return Tensor(op.result_shape(), lambda i: source.at((*i[:-1], i[-1] * 2 + parity)))

    return [half(0), half(1)]


@meaning("vector.bitcast")
def bitcast(op: Visit) -> list[Result]:
    """Along the last dimension. Earlier elements hold lower bits, as on a little-endian target."""
    source, sorts = op.tensor(0), (*op.sorts(0), *op.result_sorts)
    old, new = (sort.width for sort in (sorts[0], sorts[-1]))
    lengths = [(stated_shape(type_) or (1,))[-1] for type_ in (op.type(0), op.result_type)]
    if len(sorts) != 2 or old * lengths[0] != new * lengths[1]:
        raise op.unsupported(f"for these elements, with an index of {op.layout.index_width} bits")
    unit = math.gcd(old, new)

    def element(index: Index) -> Datum:
        if old == new:
            ((value, poison),) = source.at(index)
            return (Scalar(from_bits(sorts[-1], to_bits(value)), poison),)
        bits, is_poison = None, FALSE
        for piece in range(new // unit):
            place, within = divide(index[-1] * (new // unit) + piece, op.number(old // unit))
            ((value, poison),) = source.at((*index[:-1], place))
            own = resize(resize(to_bits(value) >> resize(within * unit, old), unit), new)
            bits, is_poison = (
                own if bits is None else bits | own << piece * unit,
                is_poison | poison,
            )
        assert bits is not None
        return (Scalar(from_bits(sorts[-1], bits), is_poison),)

    return [Tensor(op.result_shape(), element)]
