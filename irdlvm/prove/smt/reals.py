"""Floats as real numbers, without rounding, overflow or signed zeros.

Inputs are finite. A quotient by zero and the root of a negative number have no value, which
behaves as NaN does. So a term is a real and a flag that says it has none.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction

from irdlvm.prove.smt.exact import Encoding, Inexpressible, sort_text
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import Rewriter, Term, rebuild

_VALUES = {
    Kind.FADD: "(+ {0} {1})",
    Kind.FMUL: "(* {0} {1})",
    Kind.FMA: "(+ (* {0} {1}) {2})",
    Kind.FNEG: "(- {0})",
    Kind.FABS: "(ite (< {0} 0.0) (- {0}) {0})",
    Kind.FCONVERT: "{0}",
}
_TESTS = {
    Kind.FLT: "(< {0} {1})",
    Kind.FEQ: "(= {0} {1})",
    Kind.IS_ZERO: "(= {0} 0.0)",
    Kind.IS_NEGATIVE: "(< {0} 0.0)",
    Kind.IS_INFINITE: "false",
}
_FLOOR = "(to_real (to_int {0}))"
_CEILING = "(- (to_real (to_int (- {0}))))"
_ROUNDINGS = {
    Rounding.RTN: _FLOOR,
    Rounding.RTP: _CEILING,
    Rounding.RTZ: f"(ite (< {{0}} 0.0) {_CEILING} {_FLOOR})",
}


class RealEncoding(Encoding):
    def __init__(self) -> None:
        super().__init__()
        self._missing: dict[Term, str] = {}

    def script(self, formula: Term) -> str:
        ideal = Rewriter(
            build=lambda t, parts: parts[1] if t.kind is Kind.IDEAL else rebuild(t, parts)
        )
        return super().script(ideal(formula))

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        flags = [self._missing[o] for o in term.operands if o.sort.is_float]
        missing = f"(or false false {' '.join(flags)})"
        if term.sort.is_float:
            text, missing = self._real(term, operands, missing)
            self._missing[term] = self.bind(missing)
            return text
        if not flags:
            return super().encode(term, operands)
        if term.kind is Kind.IS_NAN:
            return missing
        if term.kind is Kind.EQ:
            return f"(ite {missing} (and {' '.join(flags)}) (= {' '.join(operands)}))"
        if term.kind not in _TESTS:
            raise Inexpressible
        return f"(and (not {missing}) {_TESTS[term.kind].format(*operands)})"

    def _real(self, term: Term, operands: Sequence[str], missing: str) -> tuple[str, str]:
        kind = term.kind
        if kind is Kind.VARIABLE:
            return self.declare("Real", term.name), "false"
        if term.value is not None:
            return _literal(term, term.value)
        if kind in _VALUES:
            return _VALUES[kind].format(*operands), missing
        if kind is Kind.FROUND and term.mode in _ROUNDINGS:
            return _ROUNDINGS[term.mode].format(*operands), missing
        if kind is Kind.ITE:
            yes, no = (self._missing[operand] for operand in term.operands[1:])
            return f"(ite {' '.join(operands)})", f"(ite {operands[0]} {yes} {no})"
        if kind in (Kind.FDIV, Kind.FSQRT):
            result, a, b = self.declare("Real"), operands[0], operands[-1]
            if kind is Kind.FDIV:
                outside, inside = f"(= {b} 0.0)", f"(= (* {result} {b}) {a})"
            else:
                outside = f"(< {a} 0.0)"
                inside = f"(and (>= {result} 0.0) (= (* {result} {result}) {a}))"
            self.facts.append(f"(or {outside} {inside})")
            return result, f"(or {missing} {outside})"
        if kind is Kind.FROM_BITS:
            raise Inexpressible
        # What is left is some function of its operands.
        typed = []
        for operand, text in zip(term.operands, operands, strict=True):
            if operand.sort.is_float:
                flag = self._missing[operand]
                typed += [(f"(ite {flag} 0.0 {text})", "Real"), (flag, "Bool")]
            else:
                typed.append((text, sort_text(operand.sort)))
        label = f"{term.function or kind} {term.mode}"
        has_none = (
            "false"
            if kind in (Kind.FROM_SIGNED, Kind.FROM_UNSIGNED)
            else self.call(label, "Bool", typed)
        )
        return self.call(label, "Real", typed), has_none


def _literal(term: Term, bits: int) -> tuple[str, str]:
    form = term.sort.format
    if form.is_nan(bits):
        return "0.0", "true"
    if not form.is_finite(bits):
        raise Inexpressible
    value = Fraction(form.decode(bits))
    size = f"(/ {abs(value.numerator)}.0 {value.denominator}.0)"
    return (f"(- {size})" if value < 0 else size), "false"
