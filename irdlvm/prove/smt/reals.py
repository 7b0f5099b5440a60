"""Floats as real numbers, without rounding, overflow or signed zeros.

Inputs are finite. Where the reals have no result, as for a division by zero, there is IEEE's NaN
or infinity. A zero divisor may have either sign, so that no proof rests on one.
"""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from typing import NamedTuple

from irdlvm.prove.smt.exact import Encoding, Inexpressible, sort_text
from irdlvm.terms.floats import is_finite
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import Rewriter, Term, rebuild

_FLOOR = "(to_real (to_int {0}))"
_CEILING = "(- (to_real (to_int (- {0}))))"
_ROUNDINGS = {
    Rounding.RTN: _FLOOR,
    Rounding.RTP: _CEILING,
    Rounding.RTZ: f"(ite (< {{0}} 0.0) {_CEILING} {_FLOOR})",
}


class Real(NamedTuple):
    """As text. An infinity has a value of its sign, and of a NaN the other fields say nothing."""

    value: str
    is_nan: str = "false"
    is_infinite: str = "false"

    @property
    def is_zero(self) -> str:
        return f"(= {self.value} 0.0)"

    @property
    def is_negative(self) -> str:
        return f"(< {self.value} 0.0)"


# Most flags are plainly false, and these leave them out of the script.
def _any(*conditions: str) -> str:
    rest = [condition for condition in conditions if condition != "false"]
    return f"(or false {' '.join(rest)})" if rest else "false"


def _all(*conditions: str) -> str:
    return "false" if "false" in conditions else f"(and {' '.join(conditions)})"


def _ite(condition: str, yes: str, no: str) -> str:
    return no if condition == "false" or yes == no else f"(ite {condition} {yes} {no})"


def _add(a: Real, b: Real) -> Real:
    cancel = _all(a.is_infinite, b.is_infinite, f"(xor {a.is_negative} {b.is_negative})")
    value = _ite(a.is_infinite, a.value, _ite(b.is_infinite, b.value, f"(+ {a.value} {b.value})"))
    return Real(value, _any(a.is_nan, b.is_nan, cancel), _any(a.is_infinite, b.is_infinite))


def _multiply(a: Real, b: Real) -> Real:
    invalid = _any(_all(a.is_infinite, b.is_zero), _all(b.is_infinite, a.is_zero))
    is_infinite = _any(a.is_infinite, b.is_infinite)
    return Real(f"(* {a.value} {b.value})", _any(a.is_nan, b.is_nan, invalid), is_infinite)


def _side(a: Real) -> str:
    """-1 or 1 for an infinity, and 0 for a finite number."""
    return _ite(a.is_infinite, f"(ite {a.is_negative} (- 1.0) 1.0)", "0.0")


def _compare(relation: str, a: Real, b: Real) -> str:
    by_side, by_value = f"({relation} {_side(a)} {_side(b)})", f"({relation} {a.value} {b.value})"
    return _ite(_any(a.is_infinite, b.is_infinite), by_side, by_value)


class RealEncoding(Encoding):
    def __init__(self) -> None:
        super().__init__()
        self._reals: dict[Term, Real] = {}
        self._signs: dict[Term, str] = {}

    def prepare(self, formula: Term) -> Term:
        def idealise(term: Term, operands: Sequence[Term]) -> Term:
            if term.kind in (Kind.IDEAL, Kind.ENCODED):
                return operands[term.kind is Kind.IDEAL]
            return rebuild(term, operands)

        return Rewriter(build=idealise)(formula)

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        reals = [self._reals[operand] for operand in term.operands if operand.sort.is_float]
        if not term.sort.is_float:
            return self._test(term, reals) if reals else super().encode(term, operands)
        real = self._real(term, operands, reals)
        if not term.sort.format.has_infinity:
            real = Real(real.value, _any(real.is_nan, real.is_infinite))
        self._reals[term] = Real(*map(self.bind, real))
        self._signs[term] = self.bind(self._sign(term, self._reals[term]))
        return self._reals[term].value

    def _sign(self, term: Term, real: Real) -> str:
        """Whether the float has a minus sign. For a zero, only a few operations say."""
        signs = [self._signs[operand] for operand in term.operands if operand.sort.is_float]
        match term.kind:
            case Kind.CONSTANT:
                return "true" if (term.value or 0) & term.sort.format.sign else "false"
            case Kind.FABS:
                return "false"
            case Kind.FNEG:
                return f"(not {signs[0]})"
            case Kind.FSQRT | Kind.FCONVERT:
                return signs[0]
            case Kind.FMUL | Kind.FDIV:
                return f"(xor {signs[0]} {signs[1]})"
        return _ite(_any(real.is_zero, real.is_nan), self.declare("Bool"), real.is_negative)

    def _test(self, term: Term, reals: Sequence[Real]) -> str:
        a, b, unordered = reals[0], reals[-1], _any(*(real.is_nan for real in reals))
        match term.kind:
            case Kind.IS_NAN:
                return unordered
            case Kind.EQ | Kind.SAME:
                return _ite(unordered, _all(a.is_nan, b.is_nan), _compare("=", a, b))
            case Kind.HAS_SIGN:
                return _ite(unordered, self._signs[term.operands[0]], a.is_negative)
            case Kind.FLT | Kind.FEQ:
                answer = _compare("<" if term.kind is Kind.FLT else "=", a, b)
            case Kind.IS_ZERO:
                answer = a.is_zero
            case Kind.IS_NEGATIVE:
                answer = a.is_negative
            case Kind.IS_INFINITE:
                answer = a.is_infinite
            case _:
                raise Inexpressible
        return _ite(unordered, "false", answer)

    def _real(self, term: Term, operands: Sequence[str], reals: Sequence[Real]) -> Real:
        if term.value is not None:
            return _literal(term, term.value)
        if term.kind is Kind.VARIABLE:
            return Real(self.declare("Real", term.name))
        if term.kind is Kind.FROM_BITS:
            raise Inexpressible
        if not reals:
            return self._unknown(term, operands)
        a, b = reals[0], reals[-1]
        match term.kind:
            case Kind.ITE:
                return Real(*(_ite(operands[0], x, y) for x, y in zip(a, b, strict=True)))
            case Kind.FADD:
                return _add(a, b)
            case Kind.FMUL:
                return _multiply(a, b)
            case Kind.FMA:
                return _add(_multiply(*reals[:2]), reals[2])
            case Kind.FDIV:
                return self._divide(a, b, self._signs[term.operands[1]])
            case Kind.FSQRT:
                root = self.declare("Real")
                is_root = f"(and (>= {root} 0.0) (= (* {root} {root}) {a.value}))"
                self.facts.append(_any(a.is_negative, is_root))
                return Real(root, _any(a.is_nan, a.is_negative), a.is_infinite)
            case Kind.FNEG:
                return a._replace(value=f"(- {a.value})")
            case Kind.FABS:
                return a._replace(value=f"(ite {a.is_negative} (- {a.value}) {a.value})")
            case Kind.FCONVERT:
                return a
            case Kind.FROUND if term.mode in _ROUNDINGS:
                whole = _ROUNDINGS[term.mode].format(a.value)
                return a._replace(value=_ite(a.is_infinite, a.value, whole))
        return self._unknown(term, operands)

    def _divide(self, a: Real, b: Real, has_minus: str) -> Real:
        quotient = self.declare("Real")
        self.facts.append(_any(b.is_zero, f"(= (* {quotient} {b.value}) {a.value})"))
        by_zero = _ite(has_minus, f"(- {a.value})", a.value)
        invalid = _any(_all(a.is_zero, b.is_zero), _all(a.is_infinite, b.is_infinite))
        return Real(
            _ite(b.is_infinite, "0.0", _ite(b.is_zero, by_zero, quotient)),
            _any(a.is_nan, b.is_nan, invalid),
            _any(a.is_infinite, b.is_zero),
        )

    def _unknown(self, term: Term, operands: Sequence[str]) -> Real:
        """Some function of the operands."""
        typed = []
        for operand, text in zip(term.operands, operands, strict=True):
            if operand.sort.is_float:
                real = self._reals[operand]
                value = _ite(real.is_nan, "0.0", _ite(real.is_infinite, _side(real), real.value))
                is_infinite = _ite(real.is_nan, "false", real.is_infinite)
                typed += [(value, "Real"), (real.is_nan, "Bool"), (is_infinite, "Bool")]
            else:
                typed.append((text, sort_text(operand.sort)))
        label = f"{term.function or term.kind} {term.mode}"
        value = self.call(label, "Real", typed)
        from_integer = term.kind in (Kind.FROM_SIGNED, Kind.FROM_UNSIGNED)
        if from_integer or (term.function and term.function.is_real):
            return Real(value)
        flags = (self.call(f"{label} {flag}", "Bool", typed) for flag in ("nan", "infinite"))
        return Real(value, *flags)


def _literal(term: Term, bits: int) -> Real:
    if term.sort.format.is_nan(bits):
        return Real("0.0", is_nan="true")
    value = term.sort.format.decode(bits)
    if not is_finite(value):
        return Real("(- 1.0)" if value < 0 else "1.0", is_infinite="true")
    # By way of Decimal, since Python refuses to print an integer of thousands of digits.
    top, bottom = map(Decimal, abs(Fraction(value)).as_integer_ratio())
    size = f"(/ {top}.0 {bottom}.0)"
    return Real(f"(- {size})" if value < 0 else size)
