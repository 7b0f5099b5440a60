"""The tensor dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial

from irdlvm.semantics.control import control, leave
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.elements import undefined_if_any
from irdlvm.semantics.reshaping import collapsed_shape, dimension_of, expanded_shape, listed_shape
from irdlvm.semantics.shaped import stated_shape
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import (
    Index,
    Tensor,
    count,
    delinearise,
    either,
    every_index,
    in_bounds,
    linearise,
    same_indices,
)
from irdlvm.semantics.values import Datum, all_poison, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, less
from irdlvm.terms.language import Term, any_of, resize

SLICE = ("static_offsets", "static_sizes", "static_strides")

control("tensor.yield")(leave)
meaning("tensor.dim")(dimension_of)
meaning("tensor.rank")(lambda op: [op.number(len(op.shape(0)))])
meaning("tensor.cast")(lambda op: [op.tensor(0)])


@meaning("tensor.empty")
def empty(op: Visit) -> list[Result]:
    return [Tensor.splat(op.result_shape(op.integers("dynamicSizes")), all_poison(op.result_sorts))]


@meaning("tensor.splat")
def splat(op: Visit) -> list[Result]:
    return [Tensor.splat(op.result_shape(op.integers("dynamicSizes")), op.datum("input"))]


@meaning("tensor.from_elements")
def from_elements(op: Visit) -> list[Result]:
    return [Tensor.listed(op.result_shape(), op.operands)] if op.operands else empty_result(op)


def empty_result(op: Visit) -> list[Result]:
    return [Tensor.splat(op.result_shape(), all_poison(op.result_sorts))]


@meaning("tensor.generate")
def generate(op: Visit) -> list[Result]:
    body = op.closure(0)
    return [op.tabulate(op.result_shape(op.integers("dynamicExtents")), lambda i: body(i)[0])]


@meaning("tensor.bitcast")
def bitcast(op: Visit) -> list[Result]:
    return [op.tensor(0).map(partial(op.compute, "arith.bitcast", op.result_type.element))]


def _checked_index(op: Visit, tensor: Tensor) -> Index:
    index = op.integers("indices")
    op.undefined_if(~in_bounds(index, tensor.shape), "the index is out of bounds")
    return index


@meaning("tensor.extract")
def extract(op: Visit) -> list[Result]:
    tensor = op.tensor("tensor")
    return [tensor.at(_checked_index(op, tensor))]


@meaning("tensor.insert")
def insert(op: Visit) -> list[Result]:
    tensor = op.tensor("dest")
    return [tensor.with_element(_checked_index(op, tensor), op.datum("scalar"))]


@meaning("tensor.extract_slice", *SLICE)
def extract_slice(op: Visit) -> list[Result]:
    whole = op.tensor("source")
    return [op.slice(whole.shape, op.result_type).extract(whole)]


@meaning("tensor.insert_slice", *SLICE)
def insert_slice(op: Visit) -> list[Result]:
    source, whole = op.tensor("source"), op.tensor("dest")
    part = op.slice(whole.shape, op.type("source"))
    op.undefined_if(~same_indices(source.shape, part.shape), "the sizes are not the source's")
    return [part.insert(source, whole)]


@meaning("tensor.parallel_insert_slice", *SLICE)
def parallel_insert_slice(op: Visit) -> list[Result]:
    raise op.unsupported("outside 'scf.forall'")


@meaning("tensor.pad", "static_low", "static_high", "nofold")
def pad(op: Visit) -> list[Result]:
    """A negative amount cuts elements off."""
    source, body = op.tensor("source"), op.closure(0)
    low, high = op.mixed("low", "static_low"), op.mixed("high", "static_high")
    is_cut = any_of(less(amount, op.number(0)) for amount in (*low, *high))
    doubt_if(op.layout, is_cut, "MLIR does not say what a negative amount of padding does")
    shape = op.sizes(
        tuple(a + size + b for a, size, b in zip(low, source.shape, high, strict=True))
    )
    op.check_shape(shape, op.result_type)
    inside = Slice.of(low, source.shape, [op.number(1)] * len(low))

    def element(index: Index) -> Datum:
        is_inside, own = inside.inner(index)
        padding = op.where(~is_inside, lambda: body(index)[0], all_poison(op.result_sorts))
        return either(is_inside, lambda: source.at(own), Tensor.splat(shape, padding), index)

    return [op.tabulate(shape, element)]


@meaning("tensor.concat", "dim")
def concat(op: Visit) -> list[Result]:
    (axis,) = op.numbers("dim")
    return [concatenate(op, [*map(op.tensor, op.positions("inputs"))], axis)]


def concatenate(op: Visit, tensors: Sequence[Tensor], axis: int) -> Tensor:
    first, starts = tensors[0], [op.number(0)]
    for tensor in tensors:
        starts.append(starts[-1] + tensor.shape[axis])
        fits = same_indices(_replaced(tensor.shape, axis, first.shape[axis]), first.shape)
        op.undefined_if(~fits, "the shapes of its operands differ")

    def element(index: Index) -> Datum:
        found = tensors[-1].at(_replaced(index, axis, index[axis] - starts[-2]))
        for number in reversed(range(len(tensors) - 1)):
            own = _replaced(index, axis, index[axis] - starts[number])
            is_before = below(index[axis], starts[number + 1])
            found = either(is_before, partial(tensors[number].at, own), Tensor.splat((), found), ())
        return found

    return Tensor(_replaced(first.shape, axis, starts[-1]), element)


def _replaced(index: Index, axis: int, value: Term) -> Index:
    return (*index[:axis], value, *index[axis + 1 :])


@meaning("tensor.collapse_shape", "reassociation")
def collapse_shape(op: Visit) -> list[Result]:
    source, groups = op.tensor("src"), op.lists("reassociation")

    def element(index: Index) -> Datum:
        sizes = ([source.shape[d] for d in group] for group in groups)
        own = [i for pair in zip(index, sizes, strict=True) for i in delinearise(*pair)]
        return source.at(own or [op.number(0)] * len(source.shape))

    return [Tensor(collapsed_shape(op, source.shape), element)]


@meaning("tensor.expand_shape", "reassociation", "static_output_shape")
def expand_shape(op: Visit) -> list[Result]:
    source, groups = op.tensor("src"), op.lists("reassociation")
    shape = expanded_shape(op, source.shape)

    def element(index: Index) -> Datum:
        return source.at([linearise([index[d] for d in g], [shape[d] for d in g]) for g in groups])

    return [Tensor(shape, element)]


@meaning("tensor.reshape")
def reshape(op: Visit) -> list[Result]:
    source = op.tensor("source")
    return [source.reshaped(listed_shape(op, source.shape))]


class _Coordinates:
    """What `gather` and `scatter` share: a batch of coordinates in some dimensions of a tensor."""

    def __init__(self, op: Visit, whole: Tensor, attribute: str, batched_rank: int) -> None:
        self.op, self.whole, self.dimensions = op, whole, op.numbers(attribute)
        self.table = op.tensor("indices")
        self.batch = self.table.shape[:-1]
        # The other tensor may leave out the dimensions that the coordinates fix.
        is_reduced = batched_rank < len(self.batch) + len(whole.shape)
        self.kept = [
            d for d in range(len(whole.shape)) if not (is_reduced and d in self.dimensions)
        ]
        sizes = (op.number(1) if d in self.dimensions else whole.shape[d] for d in self.kept)
        self.shape = (*self.batch, *sizes)
        undefined_if_any(op.machine, self.batch, self._is_bad, "a coordinate is out of bounds")

    def _scalars(self, row: Index) -> Datum:
        columns = map(self.op.number, range(len(self.dimensions)))
        return tuple(self.table.at((*row, column))[0] for column in columns)

    def at(self, row: Index) -> Index:
        return tuple(resize(s.value, self.op.layout.index_width, True) for s in self._scalars(row))

    def _is_bad(self, row: Index) -> Term:
        is_inside = in_bounds(self.at(row), [self.whole.shape[d] for d in self.dimensions])
        return ~is_inside | any_of(scalar.poison for scalar in self._scalars(row))

    def check_unique(self) -> None:
        rank = len(self.batch)

        def repeats(rows: Index) -> Term:
            a, b = rows[:rank], rows[rank:]
            return ~same_indices(a, b) & same_indices(self.at(a), self.at(b))

        undefined_if_any(self.op.machine, self.batch * 2, repeats, "the coordinates repeat")


@meaning("tensor.gather", "gather_dims", "unique")
def gather(op: Visit) -> list[Result]:
    source = op.tensor("source")
    places = _Coordinates(op, source, "gather_dims", len(stated_shape(op.result_type)))
    if "unique" in op.attributes:
        places.check_unique()

    def element(index: Index) -> Datum:
        row, rest = index[: len(places.batch)], index[len(places.batch) :]
        own = dict(zip(places.kept, rest, strict=True))
        own.update(zip(places.dimensions, places.at(row), strict=True))
        return source.at([own[d] for d in range(len(source.shape))])

    return [Tensor(places.shape, element)]


@meaning("tensor.scatter", "scatter_dims", "unique")
def scatter(op: Visit) -> list[Result]:
    source, whole = op.tensor("source"), op.tensor("dest")
    places = _Coordinates(op, whole, "scatter_dims", len(source.shape))
    op.undefined_if(~same_indices(source.shape, places.shape), "the sizes are not the source's")
    places.check_unique()
    if count(places.batch) is None:
        raise op.unsupported("for a dynamic number of coordinates")

    def element(index: Index) -> Datum:
        found = whole.at(index)
        rest = [op.number(0) if d in places.dimensions else index[d] for d in places.kept]
        for row in every_index(places.batch):
            op.machine.check_time()
            is_hit = same_indices(places.at(row), [index[d] for d in places.dimensions])
            found = merge(is_hit, source.at((*row, *rest)), found)
        return found

    return [Tensor(whole.shape, element)]
