"""The operations of linalg that have no body: `pack`, `unpack` and `softmax`."""

from __future__ import annotations

from functools import partial

from irdlvm.semantics import accesses
from irdlvm.semantics.reductions import Reduction, identity
from irdlvm.semantics.tensors import Index, Tensor, in_bounds, same_indices
from irdlvm.semantics.values import Datum, element_of, is_buffer, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import divide, less, same_index
from irdlvm.terms.language import FALSE, any_of, ite

_TILING = ("outer_dims_perm", "inner_dims_pos", "static_inner_tiles")


def _delivered(op: Visit, result: Tensor) -> list[Result]:
    """The second operand is where it goes."""
    if not is_buffer(op.type(1)):
        return [result]
    if is_buffer(op.type(0)):
        accesses.undefined_if_overlapping(op.machine, op.buffer(1), op.buffer(0))
    accesses.write_all(op.machine, op.buffer(1), result)
    return []


class _Tiling:
    """How a plain shape and a packed one correspond. Making it checks that they do."""

    def __init__(self, op: Visit, plain: Index, packed: Index, may_pad: bool) -> None:
        sizes = op.mixed("inner_tiles", "static_inner_tiles")
        self._tiles = dict(zip(op.numbers("inner_dims_pos"), sizes, strict=True))
        self._order = op.numbers("outer_dims_perm") or range(len(plain))
        op.undefined_if(any_of(less(n, n.like(1)) for n in sizes), "a tile size is not positive")
        fits = same_indices(packed[len(plain) :], sizes)
        for dimension, count in zip(self._order, packed, strict=False):
            whole, rest = divide(plain[dimension], self._tiles.get(dimension, op.number(1)))
            is_even = same_index(rest, op.number(0))
            op.undefined_if(FALSE if may_pad else ~is_even, "the tiles do not divide the size")
            fits &= same_index(count, ite(is_even, whole, whole + 1))
        op.undefined_if(~fits, "the packed shape is not that of the tiles")

    def plain(self, packed: Index) -> Index:
        place = dict(zip(self._order, packed, strict=False))
        for (dimension, size), i in zip(self._tiles.items(), packed[len(place) :], strict=True):
            place[dimension] = place[dimension] * size + i
        return tuple(place[d] for d in sorted(place))

    def packed(self, plain: Index) -> Index:
        parts = {d: divide(plain[d], size) for d, size in self._tiles.items()}
        tile = (parts[d][0] if d in parts else plain[d] for d in self._order)
        return (*tile, *(rest for _, rest in parts.values()))


@meaning("linalg.pack", *_TILING)
def pack(op: Visit) -> list[Result]:
    source, shape, padding = op.tensor("source"), op.shape("dest"), op.data("padding_value")
    tiling = _Tiling(op, source.shape, shape, may_pad=bool(padding))

    def element(index: Index) -> Datum:
        place = tiling.plain(index)
        value = source.at(place)
        return merge(in_bounds(place, source.shape), value, padding[0]) if padding else value

    return _delivered(op, Tensor(shape, element))


@meaning("linalg.unpack", *_TILING)
def unpack(op: Visit) -> list[Result]:
    source, shape = op.tensor("source"), op.shape("dest")
    tiling = _Tiling(op, shape, source.shape, may_pad=True)
    return _delivered(op, Tensor(shape, lambda index: source.at(tiling.packed(index))))


@meaning("linalg.softmax", "dimension")
def softmax(op: Visit) -> list[Result]:
    """As MLIR decomposes it: `exp(x - max(x))`, divided by its sum."""
    source, (axis,), type_ = op.tensor("input"), op.numbers("dimension"), element_of(op.type(0))
    sorts = op.sorts("input")
    if sorts != op.sorts("output") or len(sorts) != 1 or not sorts[0].is_float:
        raise op.unsupported("unless its operands have one float type")
    op.undefined_if(~same_indices(source.shape, op.shape("output")), "the shapes differ")

    def without_axis(index: Index) -> Index:
        return index[:axis] + index[axis + 1 :]

    def reduced(combiner: str, tensor: Tensor) -> Tensor:
        reducer, start = Reduction(op, combiner, type_, is_ordered=True), identity(combiner, sorts)

        def element(row: Index) -> Datum:
            length = [source.shape[axis]]
            return reducer.total(length, start, lambda i: [tensor.at(row[:axis] + i + row[axis:])])

        return op.tabulate(without_axis(source.shape), element)

    def against(name: str, tensor: Tensor, rows: Tensor, index: Index) -> Datum:
        return op.compute(name, type_, tensor.at(index), rows.at(without_axis(index)))

    shifted = partial(against, "arith.subf", source, reduced("arith.maxnumf", source))
    powers = op.tabulate(source.shape, lambda index: op.compute("math.exp", type_, shifted(index)))
    shares = partial(against, "arith.divf", powers, reduced("arith.addf", powers))
    return _delivered(op, op.tabulate(source.shape, shares))
