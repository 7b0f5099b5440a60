"""Reductions: where they start, how they run, and those whose order is left open."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import reduce

from irdlvm.ir import Attribute, IntegerAttr, Region
from irdlvm.semantics.doubts import doubt_if, expect_doubts
from irdlvm.semantics.frames import Work
from irdlvm.semantics.loops import Carried, nest
from irdlvm.semantics.operations.fast_math import loosened
from irdlvm.semantics.operations.site import Purpose, World
from irdlvm.semantics.tensors import Index
from irdlvm.semantics.values import Datum, Scalar, merge, spoil
from irdlvm.semantics.visits import Visit
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    constant,
    equal,
    ite,
    number,
    same_sort,
    sign_bit,
)
from irdlvm.terms.primitives import Sort

_ORDERLESS = frozenset(
    f"arith.{name}"
    for name in [
        "addi",
        "muli",
        "andi",
        "ori",
        "xori",
        "minsi",
        "minui",
        "maxsi",
        "maxui",
        "minimumf",
        "maximumf",
        "minnumf",
        "maxnumf",
    ]
)
_ORDERLESS_OVER_REALS = ("arith.addf", "arith.mulf")
_FLOAT_IDENTITIES = {
    "addf": 0.0, "mulf": 1.0, "maximumf": -math.inf, "minimumf": math.inf, "maxnumf": math.nan,
    "minnumf": math.nan,
}  # fmt: skip


def combiner_of(region: Region) -> str:
    """The name of the operation, if the region only applies one without flags to its arguments."""
    block = region.blocks[0]
    if len(block.operations) != 2:
        return ""
    operation, terminator = block.operations
    is_plain = not any(
        part.value
        for value in operation.attributes.values()
        for part in value.walk()
        if isinstance(part, IntegerAttr)
    )
    is_all = {*operation.operands} == {*block.arguments} and len(operation.operands) == 2
    is_returned = list(terminator.operands) == list(operation.results)
    return operation.name if is_plain and is_all and is_returned else ""


def in_any_order(world: World, combiner: str, combined: Datum, operands: Sequence[Datum]) -> Datum:
    """One step of a reduction that may be done in any order, given its result in ours.

    Unless the order is known to make no difference, the step may give an unknown other result, as
    under `reassoc`. So an ordered reduction refines this one, and not the other way round.
    """
    if combiner in _ORDERLESS:
        return combined
    inputs = [scalar.value for operand in operands for scalar in operand]
    scalars = []
    for part, (exact, poison) in enumerate(combined):
        function = Function(f"a reduction by '{combiner or 'its region'}'", part, ("reassoc",))
        value = loosened(world, function, exact, inputs)
        if combiner in _ORDERLESS_OVER_REALS and value is not exact:
            value = same_sort(Kind.IDEAL, value, exact)
        scalars.append(Scalar(value, poison))
    return tuple(scalars)


def identity(combiner: str, sorts: Sequence[Sort]) -> Datum:
    """What MLIR starts a reduction by that operation from."""
    name = combiner.removeprefix("arith.")

    def scalar(sort: Sort) -> Term:
        if sort.is_float:
            return number(sort, _FLOAT_IDENTITIES[name])
        if name in ("maxsi", "minsi"):
            return sign_bit(sort) if name == "maxsi" else ~sign_bit(sort)
        return constant(sort, {"muli": 1, "andi": -1, "minui": -1}.get(name, 0))

    return tuple(Scalar(scalar(sort)) for sort in sorts)


def loop_over(
    op: Visit, shape: Sequence[Term], carried: Carried, body: Callable[[Index, Carried], Work]
) -> Work:
    """In row-major order."""
    ranges = [(op.number(0), size, op.number(1)) for size in shape]
    return nest(op.machine, op.operation, ranges, carried, body)


def fold(
    op: Visit, shape: Sequence[Term], start: Datum, step: Callable[[Index, Datum], Datum]
) -> Datum:
    """The total after a step for each index. If no path gets that far, it is anything."""

    def body(index: Index, carried: Carried) -> Work:
        yield from ()
        op.machine.check_time()
        return [step(index, carried[0])]

    results: Carried | None = op.machine.run(loop_over(op, shape, [start], body))
    return results[0] if results else start


class Reduction:
    """One by an operation of arith on scalars of a type, from the first index to the last.

    If MLIR leaves the order open, a run refutes only where no order can round.
    """

    def __init__(
        self, op: Visit, combiner: str, type_: Attribute, is_ordered: bool, **flags: Attribute
    ) -> None:
        self._op, self._combiner, self._type, self._flags = op, combiner, type_, flags
        self._may_round = not is_ordered and combiner in _ORDERLESS_OVER_REALS
        if self._may_round:
            expect_doubts(op.layout)

    def combine(self, total: Datum, value: Datum) -> Datum:
        return self._op.compute(self._combiner, self._type, total, value, **self._flags)

    def identity(self) -> Datum:
        """MLIR lowers a float sum from +0, but folds that of one element to the element."""
        start = identity(self._combiner, self._op.layout.sorts(self._type))
        if self._combiner != "arith.addf":
            return start
        zero = start[0].value
        return (Scalar(ite(self._op.machine.choose(Purpose.ZERO_SIGN, FALSE, []), -zero, zero)),)

    def total(
        self,
        shape: Sequence[Term],
        start: Datum,
        factors: Callable[[Index], Sequence[Datum]],
        mask: Callable[[Index], Datum] | None = None,
    ) -> Datum:
        """Of one value, or of the product of two, at each index where the mask is set."""
        op, met = self._op, [[start]]
        times = "arith.mulf" if start[0].value.sort.is_float else "arith.muli"

        def step(index: Index, total: Datum) -> Datum:
            own = factors(index)
            met.append([*own])
            value = op.compute(times, self._type, *own) if len(own) > 1 else own[0]
            combined = self.combine(total, value)
            return combined if mask is None else select(mask(index)[0], combined, total)

        result = fold(op, shape, start, step)
        if self._may_round and op.layout.is_concrete and not _is_exact(self._combiner, met):
            doubt_if(op.layout, TRUE, f"'{op.operation.name}' rounds in an order that is left open")
        return result


def select(condition: Scalar, a: Datum, b: Datum) -> Datum:
    return spoil(merge(equal(condition.value, 1), a, b), condition.poison)


def _is_exact(combiner: str, products: Sequence[Sequence[Datum]]) -> bool:
    """Whether combining these products of constants gives one result in every order."""
    form = products[0][0][0].value.sort.format
    rows = [[datum[0].value.value for datum in product] for product in products]
    if any(bits is None for row in rows for bits in row):
        return False
    values = [[form.decode(bits or 0) for bits in row] for row in rows]
    if any(value != value for row in values for value in row):
        return True
    if not all(form.is_finite(bits or 0) for row in rows for bits in row):
        return False
    exact = (reduce(operator.mul, map(Fraction, row)) for row in values)
    sizes: list[Fraction] = [abs(value) for value in exact if value]
    if combiner == "arith.mulf":
        whole, parts = (math.prod(s.as_integer_ratio()[i] for s in sizes) for i in range(2))
    else:
        parts = max((size.denominator for size in sizes), default=1)
        whole = int(sum(sizes) * parts)
    ends = (Fraction(1, parts), Fraction(whole))
    return whole < 1 << form.precision and all(form.decode(form.encode(e)) == e for e in ends)
