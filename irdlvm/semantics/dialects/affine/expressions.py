"""Affine expressions, which are over the mathematical integers.

MLIR relies on two things that exclude each other. Its lowering computes in `index`, and so assumes
that no step overflows. Its simplifier regroups sums and hoists quotients, and so assumes that every
step is harmless. Here a source is undefined where the first fails, and a target is exact.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import reduce
from typing import Any, NamedTuple

from irdlvm.ir import AffineBinary, AffineConstant, AffineDim, AffineExpr, AffineSymbol
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.values import MAX_INTEGER_WIDTH, Datum, Scalar
from irdlvm.semantics.visits import Visit
from irdlvm.terms.indices import divide, greatest, is_natural, less, normal, same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    any_of,
    constant,
    ite,
    negative,
    resize,
    same_sort,
)
from irdlvm.terms.primitives import Sort

OVERFLOW = "an affine computation overflows"
_ON_INTEGERS: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "mul": operator.mul,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
}


class Ranged(NamedTuple):
    """An integer that is not known, from `low` to `high`."""

    wrapped: Term  # As an `index`.
    exact: Term  # Signed, and as wide as it needs to be.
    low: int
    high: int


Number = int | Ranged


def _signed_width(low: int, high: int) -> int:
    return max(~low if low < 0 else 0, high, 0).bit_length() + 1


def _quotient(name: str, a: Term, b: Term) -> Term:
    """The divisor is positive. Each rounding needs just one division."""
    if name != "ceildiv" and is_natural(a):
        return divide(a, b)[name == "mod"]
    if b.value and b.value.bit_count() == 1:
        rest, whole = a & (b.value - 1), same_sort(Kind.ASHR, a, a.like(b.value.bit_length() - 1))
        rounded_up = ite(same_index(rest, a.like(0)), whole, whole + 1)
        return rest if name == "mod" else whole if name == "floordiv" else rounded_up
    if name == "mod":
        rest = same_sort(Kind.SREM, a, b)
        return ite(negative(rest), rest + b, rest)
    if name == "floordiv":
        whole = same_sort(Kind.SDIV, ite(negative(a), a.like(-1) - a, a), b)
        return ite(negative(a), a.like(-1) - whole, whole)
    is_positive = less(a.like(0), a)
    whole = same_sort(Kind.SDIV, ite(is_positive, a - 1, a), b)
    return ite(is_positive, whole + 1, whole)


class Arithmetic:
    """The computations of one operation. It gathers what goes wrong in them, for `settle`."""

    def __init__(self, op: Visit) -> None:
        self._op, self._index = op, op.layout.index
        self._most = self._index.mask >> 1
        self._poison = self._overflows = FALSE
        self._faults: dict[str, Term] = {}

    def of(self, term: Term) -> Number:
        if term.value is not None:
            return term.sort.signed(term.value)
        term = normal(term)
        low, high = (0, greatest(term)) if is_natural(term) else (~self._most, self._most)
        return Ranged(term, term, low, high)

    def operand(self, datum: Datum) -> Number:
        ((value, poison),) = datum
        self._poison |= poison
        return self.of(value)

    def term(self, number: Number) -> Term:
        return constant(self._index, number) if isinstance(number, int) else normal(number.wrapped)

    def evaluate(self, expression: AffineExpr, inputs: Sequence[Datum], dimensions: int) -> Number:
        """The inputs are the dimensions, and then the symbols."""
        if isinstance(expression, AffineDim):
            return self.operand(inputs[expression.position])
        if isinstance(expression, AffineSymbol):
            return self.operand(inputs[dimensions + expression.position])
        if isinstance(expression, AffineConstant):
            return self._checked(expression.value)
        assert isinstance(expression, AffineBinary)
        name, left = expression.operator, self.evaluate(expression.left, inputs, dimensions)
        before, self._poison = self._poison, FALSE
        right = self.evaluate(expression.right, inputs, dimensions)
        if name not in ("add", "mul"):
            self.require(~self._poison, "a divisor is poison")
        self._poison |= before
        return self.apply(name, left, right)

    def apply(self, name: str, a: Number, b: Number) -> Number:
        """`name` is an operator of affine expressions."""
        if name not in ("add", "mul"):
            is_positive = self.less(0, b)
            self.require(is_positive, "a divisor is not positive")
            if is_positive is FALSE:
                return 0
            if name == "ceildiv":  # Its lowering negates the dividend.
                self._overflows |= self.less(a, -self._most)
        if isinstance(a, int) and isinstance(b, int):
            return self._checked(_ON_INTEGERS[name](a, b))
        x, y = self._ranged(a), self._ranged(b)
        if name not in ("add", "mul"):
            return self._divided(name, x, y)
        combine = _ON_INTEGERS[name]
        ends = [combine(p, q) for p in (x.low, x.high) for q in (y.low, y.high)]
        low, high, wrapped = min(ends), max(ends), combine(x.wrapped, y.wrapped)
        width = _signed_width(low, high)
        if width <= self._index.width:
            return Ranged(wrapped, wrapped, low, high)
        if width > MAX_INTEGER_WIDTH:
            raise self._op.unsupported(f"where a product needs over {MAX_INTEGER_WIDTH} bits")
        exact = combine(resize(x.exact, width, True), resize(y.exact, width, True))
        return self._checked(Ranged(wrapped, exact, low, high))

    def _divided(self, name: str, a: Ranged, b: Ranged) -> Number:
        divisors = (max(b.low, 1), b.high)
        ends = [_ON_INTEGERS[name](p, q) for p in (a.low, a.high) for q in divisors]
        low, high = (0, b.high - 1) if name == "mod" else (min(ends), max(ends))
        return self._from_exact(_quotient(name, *self._alike(a, b)), low, high)

    def _from_exact(self, exact: Term, low: int, high: int) -> Ranged:
        wrapped = resize(exact, self._index.width)
        fits = _signed_width(low, high) <= self._index.width
        return Ranged(wrapped, wrapped if fits else exact, low, high)

    def _ranged(self, number: Number) -> Ranged:
        if isinstance(number, Ranged):
            return number
        sort = Sort(max(self._index.width, _signed_width(number, number)))
        return Ranged(constant(self._index, number), constant(sort, number), number, number)

    def _alike(self, a: Ranged, b: Ranged) -> tuple[Term, Term]:
        width = max(a.exact.sort.width, b.exact.sort.width)
        return normal(resize(a.exact, width, True)), normal(resize(b.exact, width, True))

    def _checked(self, number: Number) -> Number:
        self._overflows |= self.less(number, ~self._most) | self.less(self._most, number)
        return number

    def less(self, a: Number, b: Number) -> Term:
        if isinstance(a, int) and isinstance(b, int):
            return TRUE if a < b else FALSE
        x, y = self._ranged(a), self._ranged(b)
        return TRUE if x.high < y.low else FALSE if x.low >= y.high else less(*self._alike(x, y))

    def is_zero(self, number: Number) -> Term:
        return same_index(*self._alike(self._ranged(number), self._ranged(0)))

    def is_within(self, number: Number, size: Number) -> Term:
        return ~self.less(number, 0) & self.less(number, size)

    def extreme(self, numbers: Iterable[Number], largest: bool) -> Number:
        def pick(a: Number, b: Number) -> Number:
            is_second = self.less(a, b) if largest else self.less(b, a)
            if is_second.value is not None:
                return b if is_second is TRUE else a
            x, y, end = self._ranged(a), self._ranged(b), max if largest else min
            found = self._from_exact(
                ite(is_second, *self._alike(y, x)), end(x.low, y.low), end(x.high, y.high)
            )
            wrapped = ite(is_second, self.term(b), self.term(a))
            is_narrow = found.exact is found.wrapped
            return found._replace(wrapped=wrapped, exact=wrapped if is_narrow else found.exact)

        return reduce(pick, numbers)

    def require(self, holds: Term, fault: str) -> None:
        """Where it does not hold, a source is undefined, and a target gives poison."""
        if holds is not TRUE:
            self._faults[fault] = self._faults.get(fault, FALSE) | ~holds

    @property
    def is_faulty(self) -> Term:
        return any_of(self._faults.values())

    def settle(self) -> Term:
        """End the computations. The answer is whether their results are poison."""
        op, poison = self._op, self._poison
        overflows = self._overflows & ~poison
        doubt_if(op.layout, overflows, OVERFLOW)
        if op.machine.side == "target":
            return poison | self.is_faulty
        for fault, happens in (*self._faults.items(), (OVERFLOW, overflows)):
            op.undefined_if(happens, fault)
        return poison

    def results(self, numbers: Iterable[Number]) -> list[Datum]:
        terms = [*map(self.term, numbers)]
        poison = self.settle()
        return [(Scalar(term, poison),) for term in terms]

    def settle_for_use(self) -> None:
        """The same for a bound, a condition or a subscript, which must not be poison."""
        self._op.undefined_if(self.settle(), "an index, a size or a condition is poison")
