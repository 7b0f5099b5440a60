"""The reductions, products, convolutions and pools of tosa."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import Attribute, FloatType
from irdlvm.semantics.dialects.tosa.elementwise import stretched
from irdlvm.semantics.dialects.tosa.movement import axis_of
from irdlvm.semantics.dialects.tosa.numbers import (
    arithmetic,
    extreme,
    literal,
    moved,
    number_type,
    only_element,
    require_zero,
    widened,
)
from irdlvm.semantics.reductions import Reduction
from irdlvm.semantics.tensors import Index, Tensor, in_bounds
from irdlvm.semantics.values import Datum, merge
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, divide, normal, same_index
from irdlvm.terms.language import Term

_STEMS = {"sum": "add", "product": "mul"}


@meaning(
    " ".join(f"tosa.reduce_{kind}" for kind in ("sum", "product", "min", "max", "all", "any")),
    *("axis", "nan_mode"),
)
def reduce(op: Visit) -> list[Result]:
    source, type_, kind = (
        moved(op, 0),
        number_type(op, op.type(0)),
        op.operation.name.rpartition("_")[2],
    )
    if kind in _STEMS:
        combiner = arithmetic(_STEMS[kind], type_)
    else:
        combiner = {"all": "arith.andi", "any": "arith.ori"}.get(kind) or extreme(op, kind, type_)
        if isinstance(type_, FloatType) != combiner.endswith("f"):
            raise op.unsupported(f"at '{type_}'")
    axis, reducer = axis_of(op, source), Reduction(op, combiner, type_, is_ordered=False)
    start = reducer.identity()

    def along(index: Index, own: Index) -> Index:
        return (*index[:axis], *own, *index[axis + 1 :])

    def element(index: Index) -> Datum:
        return reducer.total([source.shape[axis]], start, lambda i: [source.at(along(index, i))])

    return [op.tabulate(along(source.shape, (op.number(1),)), element)]


def _centred(op: Visit, operand: str, zero_point: str, total: Attribute, rank: int) -> Tensor:
    """In the type of the sum, and less its zero point."""
    source, type_ = op.tensor(operand), number_type(op, op.type(operand))
    is_float = isinstance(total, FloatType)
    if len(source.shape) != rank or isinstance(type_, FloatType) != is_float:
        raise op.unsupported("for these ranks and types")
    if is_float or type_.width != 8:
        require_zero(op, zero_point)
        return op.tabulate(source.shape, lambda i: widened(op, source.at(i), type_, total))
    zero = widened(
        op, only_element(op.tensor(zero_point)), number_type(op, op.type(zero_point)), total
    )
    return source.map(lambda x: op.compute("arith.subi", total, widened(op, x, type_, total), zero))


def _require_equal(op: Visit, a: Term, b: Term) -> None:
    op.undefined_if(~same_index(a, b), "the sizes of its operands differ")


@meaning("tosa.matmul")
def matmul(op: Visit) -> list[Result]:
    type_ = number_type(op, op.result_type)
    a, b = (_centred(op, name, f"{name}_zp", type_, 3) for name in "ab")
    _require_equal(op, a.shape[0], b.shape[0])
    _require_equal(op, a.shape[2], b.shape[1])
    reducer = Reduction(op, arithmetic("add", type_), type_, is_ordered=False)
    start = reducer.identity()

    def element(index: Index) -> Datum:
        n, i, j = index
        return reducer.total(a.shape[2:], start, lambda k: [a.at((n, i, *k)), b.at((n, *k, j))])

    return [op.tabulate((*a.shape[:2], b.shape[2]), element)]


class _Windows:
    """Those that slide over the dimensions between a tensor's batch and its channels."""

    def __init__(self, op: Visit, source: Tensor, kernel: Sequence[Term]) -> None:
        self._source, self._strides, pads = source, op.numbers("stride"), op.numbers("pad")
        self._dilations, self._before = op.numbers("dilation") or [1] * len(kernel), pads[::2]
        if len(source.shape) != len(kernel) + 2:
            raise op.unsupported("for this rank")
        if min(*self._strides, *self._dilations) < 1 or min(pads) < 0:
            raise op.unsupported("where a step is not positive, or padding is negative")
        self.shape = source.shape[:1]
        for d, size in enumerate(op.sizes(tuple(kernel))):
            padded = source.shape[d + 1] + (pads[2 * d] + pads[2 * d + 1])
            last = (size - 1) * self._dilations[d]
            steps, rest = divide(padded - last - 1, op.number(self._strides[d]))
            fits = below(last, padded) & same_index(rest, op.number(0))
            op.undefined_if(~fits, "the windows do not fill the padded input")
            self.shape += (steps + 1,)

    def at(self, index: Index, within: Sequence[Term], channel: Term, padding: Datum) -> Datum:
        """`index` is that of a window."""
        rows = zip(index[1:], within, self._strides, self._dilations, self._before, strict=False)
        place = [i * stride + k * dilation - pad for i, k, stride, dilation, pad in rows]
        is_inside = in_bounds(place, self._source.shape[1:-1])
        return merge(is_inside, self._source.at((index[0], *place, channel)), padding)


@meaning("tosa.max_pool2d", "kernel", "stride", "pad", "nan_mode")
def max_pool(op: Visit) -> list[Result]:
    source, type_, kernel = (
        moved(op, 0),
        number_type(op, op.type(0)),
        [*map(op.number, op.numbers("kernel"))],
    )
    windows = _Windows(op, source, kernel)
    reducer = Reduction(op, extreme(op, "max", type_), type_, is_ordered=False)
    least = reducer.identity()

    def element(index: Index) -> Datum:
        return reducer.total(kernel, least, lambda k: [windows.at(index, k, index[-1], least)])

    return [op.tabulate((*windows.shape, source.shape[-1]), element)]


@meaning(
    "tosa.conv2d tosa.conv3d tosa.depthwise_conv2d",
    *("pad", "stride", "dilation", "acc_type", "local_bound"),
)
def convolution(op: Visit) -> list[Result]:
    """The sum starts from the bias, as in MLIR's lowering."""
    result, type_ = number_type(op, op.result_type), number_type(op, op.attributes["acc_type"])
    if op.layout.sorts(type_) != op.result_sorts or op.sorts("bias") != op.result_sorts:
        raise op.unsupported(f"where it sums in another type than '{result}'")
    rank, is_depthwise = len(op.numbers("stride")) + 2, "depthwise" in op.operation.name
    source, weights = (
        _centred(op, name, f"{name}_zp", type_, rank) for name in ("input", "weight")
    )
    first, *middle, last = weights.shape
    kernel = weights.shape[:2] if is_depthwise else middle
    _require_equal(op, source.shape[-1], middle[-1] if is_depthwise else last)
    windows, bias, zero = _Windows(op, source, kernel), op.tensor("bias"), literal(op, type_, 0)
    channels = normal(middle[-1] * last) if is_depthwise else first
    fits = same_index(bias.shape[0], channels) | same_index(bias.shape[0], op.number(1))
    op.undefined_if(~fits, "the bias has the wrong size")
    reducer = Reduction(op, arithmetic("add", type_), type_, is_ordered=False)

    def element(index: Index) -> Datum:
        def factors(k: Index) -> list[Datum]:
            if is_depthwise:
                channel, copy = divide(index[-1], last)
                return [windows.at(index, k, channel, zero), weights.at((*k, channel, copy))]
            return [windows.at(index, k[:-1], k[-1], zero), weights.at((index[-1], *k))]

        start = stretched(bias, (channels,), index[-1:])
        return reducer.total(kernel if is_depthwise else weights.shape[1:], start, factors)

    return [op.tabulate((*windows.shape, channels), element)]
