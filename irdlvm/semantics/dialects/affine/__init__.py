"""The affine dialect."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate, islice

from irdlvm.ir import UNIT, AffineMap, IntegerSet
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.semantics.control import control, leave, run_one_region
from irdlvm.semantics.dialects.affine.expressions import OVERFLOW, Arithmetic
from irdlvm.semantics.dialects.affine.integers import Integer, extreme
from irdlvm.semantics.dialects.memref import ATOMIC_KINDS
from irdlvm.semantics.dialects.vector.memory import load_vector, store_vector
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Work
from irdlvm.semantics.loops import Carried, nest
from irdlvm.semantics.reductions import identity, in_any_order
from irdlvm.semantics.tensors import Index
from irdlvm.semantics.values import Datum
from irdlvm.semantics.views import load_element, store_element
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import less, normal
from irdlvm.terms.language import all_of, any_of

control("affine.yield")(leave)
meaning("affine.prefetch", "map", "isWrite", "localityHint", "isDataCache")(lambda op: [])


def _map(op: Visit, name: str) -> AffineMap:
    found = op.attributes[name]
    assert isinstance(found, AffineMap)
    return found


def _applied(math: Arithmetic, map_: AffineMap, inputs: Sequence[Datum]) -> list[Integer]:
    dimensions = map_.dimension_count
    if len(inputs) != dimensions + map_.symbol_count:  # MLIR does not verify this of a bound.
        raise Undecided.because("an affine map has more or fewer inputs than operands")
    return [math.evaluate(result, inputs, dimensions) for result in map_.results]


@meaning("affine.apply affine.min affine.max", "map")
def apply(op: Visit) -> list[Datum]:
    math = Arithmetic(op)
    numbers = _applied(math, _map(op, "map"), op.operands)
    if not numbers:
        raise op.unsupported("for a map without results")
    return math.results([extreme(numbers, op.operation.name == "affine.max")])


def _subscripts(op: Visit) -> Index:
    math = Arithmetic(op)
    index = tuple(i.wrapped for i in _applied(math, _map(op, "map"), op.data("indices")))
    math.settle_for_use()
    return index


@meaning("affine.load", "map")
def load(op: Visit) -> list[Result]:
    return [load_element(op, op.buffer("memref"), _subscripts(op), op.step.result_types[0])]


@meaning("affine.store", "map")
def store(op: Visit) -> list[Result]:
    store_element(op, op.buffer("memref"), _subscripts(op), op.type("value"), op.datum("value"))
    return []


meaning("affine.vector_load", "map")(lambda op: load_vector(op, "memref", _subscripts(op)))
meaning("affine.vector_store", "map")(lambda op: store_vector(op, "memref", _subscripts(op)))


def _settle_control(op: Visit, math: Arithmetic, inputs: Sequence[Datum]) -> None:
    """MLIR hoists these operations out of loops that may have no trips."""
    poison = any_of(datum[0].poison for datum in inputs)
    doubt_if(op.layout, poison, f"an operand of '{op.operation.name}' is poison")
    math.settle_for_use()


@meaning("affine.if", "condition")
def if_else(op: Visit) -> Work:
    math, points = Arithmetic(op), op.attributes["condition"]
    assert isinstance(points, IntegerSet)
    sides = (math.evaluate(c, op.operands, points.dimension_count) for c in points.constraints)
    holds = all_of(
        side.is_zero() if is_equality else ~side.less(0)
        for side, is_equality in zip(sides, points.equalities, strict=True)
    )
    _settle_control(op, math, op.operands)
    return run_one_region(op.machine, op.step, op.frame, [holds, ~holds])


def _range(op: Visit, lower: Sequence[Integer], upper: Sequence[Integer], step: int) -> Index:
    if not lower or not upper or not 0 < step <= op.layout.index.mask >> 1:
        raise op.unsupported("without a bound, or with a step that is not a positive index")
    start, end = extreme(lower, True).wrapped, extreme(upper, False).wrapped
    if op.machine.side == "target":  # Its one trip is the same, and the counter stays in range.
        step = min(step, normal(end - start).value or step)
    doubt_if(op.layout, less(end + (step - 1), end), OVERFLOW)
    return start, end, op.number(step)


@meaning("affine.for", "lowerBoundMap", "upperBoundMap", "step")
def for_loop(op: Visit) -> Work:
    math, below, above = Arithmetic(op), *map(op.data, ("lowerBoundOperands", "upperBoundOperands"))
    lower = _applied(math, _map(op, "lowerBoundMap"), below)
    upper = _applied(math, _map(op, "upperBoundMap"), above)
    bounds = _range(op, lower, upper, op.numbers("step")[0])
    _settle_control(op, math, below + above)

    def body(index: Index, carried: Carried) -> Work:
        return op.region(0, [*index, *carried])

    return (yield nest(op.machine, op.operation, [bounds], op.data("inits"), body))


@meaning(
    "affine.parallel",
    *("reductions", "steps", "lowerBoundsMap", "lowerBoundsGroups"),
    *("upperBoundsMap", "upperBoundsGroups"),
)
def parallel(op: Visit) -> Work:
    math, inputs, types = Arithmetic(op), iter(op.operands), op.step.result_types

    def groups(side: str) -> list[list[Integer]]:
        map_ = _map(op, f"{side}BoundsMap")
        own = [*islice(inputs, map_.dimension_count + map_.symbol_count)]
        numbers = iter(_applied(math, map_, own))
        return [[*islice(numbers, size)] for size in op.numbers(f"{side}BoundsGroups")]

    rows = zip(groups("lower"), groups("upper"), op.numbers("steps"), strict=True)
    ranges = [_range(op, *row) for row in rows]
    _settle_control(op, math, op.operands)
    names = [f"arith.{ATOMIC_KINDS[kind]}" for kind in op.numbers("reductions")]
    if "arith.assign" in names or not all(map(op.layout.is_flat, types)):
        raise op.unsupported("where it reduces by 'assign', or reduces large values")

    def body(index: Index, totals: Carried) -> Work:
        values = yield op.region(0, index)
        return values and [
            in_any_order(op.machine, name, op.compute(name, type_, *pair), pair)
            for name, type_, *pair in zip(names, types, totals, values, strict=True)
        ]

    start = [identity(name, op.layout.sorts(t)) for name, t in zip(names, types, strict=True)]
    return (yield nest(op.machine, op.operation, ranges, start, body, is_parallel=True))


class _Basis:
    """That of `linearize_index` or `delinearize_index`, for an index of some rank."""

    def __init__(self, op: Visit, math: Arithmetic, rank: int) -> None:
        dynamic = iter(op.data("dynamic_basis"))
        self.sizes: list[Integer] = [
            math.operand(next(dynamic)) if size == DYNAMIC_STRIDE else math.constant(size)
            for size in op.numbers("static_basis")
        ]
        self.bound = self.sizes.pop(0) if len(self.sizes) == rank else None
        inward = [math.constant(1), *reversed(self.sizes)]
        self.strides = [*accumulate(inward, lambda a, b: math.checked(a * b))][::-1]
        self._op, self._math = op, math

    def check_bound(self, first: Integer, is_promised: bool) -> None:
        """The outer bound takes no part in the result, but MLIR may fold by it."""
        if self.bound is not None:
            is_outside = ~first.is_within(self.bound)
            matters = is_outside & ~self._math.is_faulty
            doubt_if(self._op.layout, matters, "an index is outside the outer bound of its basis")
            if is_promised:
                self._math.require(first.less(self.bound), "the index is too large")


@meaning("affine.delinearize_index", "static_basis")
def delinearize(op: Visit) -> list[Datum]:
    math = Arithmetic(op)
    place, basis = math.operand(op.datum(0)), _Basis(op, math, len(op.step.result_types))
    math.require(all_of(~d[0].poison for d in op.data("dynamic_basis")), "a divisor is poison")
    math.require(all_of(~size.less(1) for size in basis.sizes), "a size is not positive")
    rests = [place, *(place.divided("mod", stride) for stride in basis.strides[:-1])]
    index = [
        rest.divided("floordiv", stride) for rest, stride in zip(rests, basis.strides, strict=True)
    ]
    basis.check_bound(index[0], is_promised=True)
    return math.results(index)


@meaning("affine.linearize_index", "static_basis", "disjoint")
def linearize(op: Visit) -> list[Datum]:
    math, is_disjoint = Arithmetic(op), op.attributes.get("disjoint") is UNIT
    index = [*map(math.operand, op.data("multi_index"))]
    if not index:
        return math.results([math.constant(0)])
    basis = _Basis(op, math, len(index))
    basis.check_bound(index[0], is_disjoint)
    if is_disjoint:
        within = all_of(map(Integer.is_within, index[1:], basis.sizes))
        math.require(within, "the indices are not disjoint")
    products = [math.checked(i * stride) for i, stride in zip(index, basis.strides, strict=True)]
    zero = math.constant(0)
    for is_largest in (True, False):  # The lowering adds in any order, and none may overflow.
        math.checked(sum((extreme([product, zero], is_largest) for product in products), zero))
    return math.results([sum(products, zero)])
