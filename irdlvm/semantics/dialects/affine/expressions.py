"""Affine expressions, which are over the mathematical integers.

MLIR relies on two things that exclude each other. Its lowering computes in `index`, and so assumes
that no step overflows. Its simplifier regroups sums and hoists quotients, and so assumes that every
step is harmless. Here a source is undefined where the first fails, and a target is exact.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from irdlvm.ir import AffineBinary, AffineConstant, AffineDim, AffineExpr, AffineSymbol
from irdlvm.semantics.dialects.affine.integers import Integer
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.semantics.visits import Visit
from irdlvm.terms.language import FALSE, TRUE, Term, any_of

OVERFLOW = "an affine computation overflows"


class _Computed(Scalar):
    """The result of an affine operation. Another goes on from its integer, as if composed."""

    integer: Integer | None = None


class Arithmetic:
    """The computations of one operation. It gathers what goes wrong in them, for `settle`."""

    def __init__(self, op: Visit) -> None:
        self._op = op
        self._poison = self._overflows = FALSE
        self._faults: dict[str, Term] = {}

    def constant(self, value: int) -> Integer:
        return self.checked(Integer(self._op.layout.index, {(): value}))

    def operand(self, datum: Datum) -> Integer:
        (scalar,) = datum
        self._poison |= scalar.poison
        return (isinstance(scalar, _Computed) and scalar.integer) or Integer.of(scalar.value)

    def checked(self, integer: Integer) -> Integer:
        """It is a step that the lowering takes."""
        self._overflows |= integer.overflows()
        return integer

    def evaluate(self, expression: AffineExpr, inputs: Sequence[Datum], dimensions: int) -> Integer:
        """The inputs are the dimensions, and then the symbols."""
        if isinstance(expression, AffineDim):
            return self.operand(inputs[expression.position])
        if isinstance(expression, AffineSymbol):
            return self.operand(inputs[dimensions + expression.position])
        if isinstance(expression, AffineConstant):
            return self.constant(expression.value)
        assert isinstance(expression, AffineBinary)
        name, left = expression.operator, self.evaluate(expression.left, inputs, dimensions)
        before, self._poison = self._poison, FALSE
        right = self.evaluate(expression.right, inputs, dimensions)
        is_poison, self._poison = self._poison, self._poison | before
        if name in ("add", "mul"):
            return self.checked(left + right if name == "add" else left * right)
        self.require(~is_poison, "a divisor is poison")
        self.require(~right.less(1), "a divisor is not positive")
        if name == "ceildiv":  # Its lowering negates the dividend.
            self.checked(left * -1)
        return left.divided(name, right)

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

    def results(self, integers: Iterable[Integer]) -> list[Datum]:
        poison, results = self.settle(), list[Datum]()
        for integer in integers:
            scalar = _Computed(integer.wrapped, poison)
            scalar.integer = integer
            results.append((scalar,))
        return results

    def settle_for_use(self) -> None:
        """The same for a bound, a condition or a subscript, which must not be poison."""
        self._op.undefined_if(self.settle(), "an index, a size or a condition is poison")
