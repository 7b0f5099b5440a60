"""The constants and shapes of tosa, and its operations that move elements."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from irdlvm.ir import INDEX, DenseElementsAttr, IntegerAttr
from irdlvm.semantics.dialects.tensor import concatenate
from irdlvm.semantics.dialects.tosa.numbers import moved, only_element
from irdlvm.semantics.elements import undefined_if_any
from irdlvm.semantics.operations.site import AGGREGATES
from irdlvm.semantics.reductions import fold
from irdlvm.semantics.shaped import constant_tensor
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import Index, Tensor, same_indices, volume
from irdlvm.semantics.values import Datum, Scalar, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, divide, normal, same_index
from irdlvm.terms.language import Term, any_of, equal, ite, resize

# A shape is its sizes.
AGGREGATES["!tosa.shape"] = lambda type_: [
    INDEX for rank in type_.parameters if isinstance(rank, IntegerAttr) for _ in range(rank.value)
]

meaning("tosa.identity")(lambda op: [moved(op, 0)])


@meaning("tosa.const", "values")
def constant(op: Visit) -> list[Result]:
    values = op.attributes["values"]
    if isinstance(values, DenseElementsAttr) and values.type.element is not op.result_type.element:
        raise op.unsupported("where its values have another type than its result")
    return [constant_tensor(op.layout, values, op.result_type)]


@meaning("tosa.const_shape", "values")
def constant_shape(op: Visit) -> list[Result]:
    rank = len(op.layout.sorts(op.step.result_types[0]))
    return [tuple(Scalar(op.number(size)) for size in op.numbers("values")[:rank])]


def _sizes(op: Visit, operand: str, length: int | None = None) -> Index:
    datum = op.datum(operand)
    op.undefined_if(any_of(scalar.poison for scalar in datum), "a size is poison")
    if length not in (None, len(datum)):
        raise op.unsupported(f"where '{operand}' does not have {length} entries")
    return tuple(normal(scalar.value) for scalar in datum)


def axis_of(op: Visit, tensor: Tensor) -> int:
    (axis,) = op.numbers("axis")
    if not 0 <= axis < len(tensor.shape):
        raise op.unsupported("for an axis that the tensor does not have")
    return axis


@meaning("tosa.concat", "axis")
def concat(op: Visit) -> list[Result]:
    tensors = [moved(op, position) for position in op.positions("input1")]
    if len({len(tensor.shape) for tensor in tensors}) != 1:
        raise op.unsupported("unless its operands have one rank")
    return [concatenate(op, tensors, axis_of(op, tensors[0]))]


@meaning("tosa.reshape")
def reshape(op: Visit) -> list[Result]:
    """One size may be -1, and is then what the others leave."""
    source, sizes, one = moved(op, "input1"), _sizes(op, "shape"), op.number(1)
    total, known = (
        volume(source.shape, one),
        volume([ite(equal(n, -1), one, n) for n in sizes], one),
    )
    op.undefined_if(any_of(equal(n, -1) for n in sizes) & equal(known, 0), "no size is implied")
    shape = op.sizes(tuple(ite(equal(n, -1), divide(total, known)[0], n) for n in sizes))
    op.undefined_if(~same_index(volume(shape, one), total), "the number of elements changes")
    return [source.reshaped(shape)]


@meaning("tosa.reverse", "axis")
def reverse(op: Visit) -> list[Result]:
    source = moved(op, 0)
    axis = axis_of(op, source)

    def element(index: Index) -> Datum:
        return source.at((*index[:axis], source.shape[axis] - 1 - index[axis], *index[axis + 1 :]))

    return [Tensor(source.shape, element)]


@meaning("tosa.transpose", "perms")
def transpose(op: Visit) -> list[Result]:
    source, order = moved(op, 0), op.numbers("perms")
    if sorted(order) != [*range(len(source.shape))]:
        raise op.unsupported("where 'perms' is not a permutation of the dimensions")
    return [Slice.whole(source.shape).keeping(order).extract(source)]


@meaning("tosa.slice")
def slice_of(op: Visit) -> list[Result]:
    """A size of -1 goes to the end."""
    source = moved(op, "input1")
    start, sizes = (_sizes(op, name, len(source.shape)) for name in ("start", "size"))
    rows = zip(start, sizes, source.shape, strict=True)
    shape = [ite(equal(size, -1), end - offset, size) for offset, size, end in rows]
    part = Slice.of(start, shape, [op.number(1)] * len(shape))
    op.undefined_if(~part.fits(source.shape), "the slice is out of bounds")
    return [part.extract(source)]


@meaning("tosa.tile")
def tile(op: Visit) -> list[Result]:
    source = moved(op, "input1")
    multiples = _sizes(op, "multiples", len(source.shape))
    if any(count.value in (None, op.layout.index.mask) for count in multiples):
        raise op.unsupported("where a multiple is not known")
    shape = op.sizes(tuple(n * m for n, m in zip(source.shape, op.sizes(multiples), strict=True)))

    def element(index: Index) -> Datum:
        rows = zip(index, source.shape, multiples, strict=True)
        return source.at([i if count.value == 1 else divide(i, n)[1] for i, n, count in rows])

    return [Tensor(shape, element)]


@meaning("tosa.pad")
def pad(op: Visit) -> list[Result]:
    source = moved(op, "input1")
    amounts = op.sizes(_sizes(op, "padding", 2 * len(source.shape)))
    rows = zip(amounts[::2], source.shape, amounts[1::2], strict=True)
    blank = Tensor.splat(
        op.sizes(tuple(a + n + b for a, n, b in rows)), only_element(moved(op, "pad_const"))
    )
    inside = Slice.of(amounts[::2], source.shape, [op.number(1)] * len(source.shape))
    return [inside.insert(source, blank)]


def _rows(op: Visit, values: Tensor) -> tuple[Index, Callable[[Index], Term]]:
    """The shape of `indices`, and the row of the values that each names. It must be one."""
    table = op.tensor("indices")
    if (len(values.shape), len(table.shape)) != (3, 2):
        raise op.unsupported("for these ranks")
    op.undefined_if(~same_index(table.shape[0], values.shape[0]), "the batch sizes differ")

    def row(index: Index) -> Term:
        return resize(table.at(index)[0].value, op.layout.index_width, signed=True)

    def is_bad(index: Index) -> Term:
        is_poison: Term = table.at(index)[0].poison
        return is_poison | ~below(row(index), values.shape[1])

    undefined_if_any(op.machine, table.shape, is_bad, "the index is out of bounds")
    return table.shape, row


@meaning("tosa.gather")
def gather(op: Visit) -> list[Result]:
    values = moved(op, "values")
    shape, row = _rows(op, values)
    return [Tensor((*shape, values.shape[2]), lambda i: values.at((i[0], row(i[:2]), i[2])))]


@meaning("tosa.scatter")
def scatter(op: Visit) -> list[Result]:
    values, source = moved(op, "values_in"), moved(op, "input")
    shape, row = _rows(op, values)
    op.undefined_if(~same_indices(source.shape, (*shape, values.shape[2])), "the shapes differ")

    def repeats(index: Index) -> Term:
        batch, a, b = index
        return ~same_index(a, b) & same_index(row((batch, a)), row((batch, b)))

    undefined_if_any(op.machine, (*shape, shape[1]), repeats, "the indices repeat")

    def step(index: Index, which: Index, found: Datum) -> Datum:
        batch, place, channel = index
        is_hit = same_index(row((batch, *which)), place)
        return merge(is_hit, source.at((batch, *which, channel)), found)

    return [
        op.tabulate(values.shape, lambda i: fold(op, shape[1:], values.at(i), partial(step, i)))
    ]
