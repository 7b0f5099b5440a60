"""Bit-vectors as mathematical integers, where a solver can reason about products and quotients.

A term is any integer that is congruent to it, with known bounds. It is brought into the signed or
unsigned range only where an operation looks at it. A float is its bits. A bitwise result,
and all that is computed from floats, is an unknown function of the operands.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.prove.smt.exact import Encoding
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term
from irdlvm.terms.primitives import BOOL


class Integer(NamedTuple):
    text: str
    low: int
    high: int


def _text(value: int) -> str:
    return str(value) if value >= 0 else f"(- {-value})"


class IntegerEncoding(Encoding):
    def __init__(self) -> None:
        super().__init__()
        self._integers: dict[Term, Integer] = {}

    def prepare(self, formula: Term) -> Term:
        return formula

    def encode(self, term: Term, operands: Sequence[str]) -> str:
        if term.sort != BOOL:
            text, low, high = self._integer(term)
            self._integers[term] = Integer(self.bind(text), low, high)
            if max(-low, high).bit_length() > 4 * term.sort.width:
                self._integers[term] = self._read(term, signed=False)
            return self._integers[term].text
        if not term.operands or term.operands[0].sort == BOOL:
            return super().encode(term, operands)
        if term.kind not in (Kind.EQ, Kind.SLT, Kind.ULT):
            return self._function(term, "Bool")
        negatives = any(self._integers[operand].low < 0 for operand in term.operands)
        signed = term.kind is Kind.SLT or (term.kind is Kind.EQ and negatives)
        a, b = (self._read(operand, signed).text for operand in term.operands)
        return f"({'=' if term.kind is Kind.EQ else '<'} {a} {b})"

    def _read(self, term: Term, signed: bool) -> Integer:
        size = 1 << term.sort.width
        if term.value is not None:
            value = term.sort.signed(term.value) if signed else term.value
            return Integer(_text(value), value, value)
        text, low, high = known = self._integers[term]
        least = -size // 2 if signed else 0
        most = least + size - 1
        if least <= low and high <= most:
            return known
        if least - size <= low and high <= most + size:
            result = f"(ite (> {text} {most}) (- {text} {size}) {text})" if high > most else text
            if low < least:
                result = f"(ite (< {text} {_text(least)}) (+ {text} {size}) {result})"
        else:
            result = f"(- (mod (+ {text} {-least}) {size}) {-least})"
        return Integer(self.bind(result), least, most)

    def _function(self, term: Term, sort: str) -> str:
        sorts = " ".join(str(own.sort) for own in (term, *term.operands))
        label = f"{term.function or term.kind} {term.mode} {sorts}"
        operands = [
            (self.names[own], "Bool") if own.sort == BOOL else (self._read(own, False).text, "Int")
            for own in term.operands
        ]
        return self.call(label, sort, operands)

    def _unknown(self, term: Term, name: str = "") -> Integer:
        name = self.declare("Int", name) if name else self.bind(self._function(term, "Int"))
        self.facts.append(f"(<= 0 {name} {term.sort.mask})")
        return Integer(name, 0, term.sort.mask)

    def _integer(self, term: Term) -> Integer:
        kind = term.kind
        if kind is Kind.CONSTANT:
            return self._read(term, signed=False)
        if kind is Kind.VARIABLE:
            return self._unknown(term, term.name)
        first, last = term.operands[0], term.operands[-1]
        if kind in (Kind.ZEXT, Kind.SEXT):
            return self._read(first, kind is Kind.SEXT)
        if kind is Kind.ITE:
            a, b = (self._integers[operand] for operand in term.operands[1:])
            text = f"(ite {self.names[first]} {a.text} {b.text})"
            return Integer(text, min(a.low, b.low), max(a.high, b.high))
        if term.function or any(own.sort.is_float for own in (term, *term.operands)):
            return self._unknown(term)
        if kind in (Kind.UDIV, Kind.UREM, Kind.SDIV, Kind.SREM):
            return self._division(kind, first, last)
        a, b = self._integers[first], self._integers[last]
        if last.value is not None and last.value == term.sort.mask:
            b = self._read(last, signed=True)
        if kind is Kind.TRUNC:
            return a
        if kind is Kind.ADD:
            return Integer(f"(+ {a.text} {b.text})", a.low + b.low, a.high + b.high)
        if kind is Kind.SUB:
            return Integer(f"(- {a.text} {b.text})", a.low - b.high, a.high - b.low)
        if kind is Kind.MUL:
            corners = [x * y for x in a[1:] for y in b[1:]]
            return Integer(f"(* {a.text} {b.text})", min(corners), max(corners))
        return self._unknown(term) if last.value is None else self._by_constant(term, last.value)

    def _by_constant(self, term: Term, value: int) -> Integer:
        kind, first = term.kind, term.operands[0]
        a, amount = self._integers[first], min(value, term.sort.width)
        if kind is Kind.SHL:
            return Integer(f"(* {a.text} {1 << amount})", a.low << amount, a.high << amount)
        if kind in (Kind.LSHR, Kind.ASHR):
            a = self._read(first, kind is Kind.ASHR)
            return Integer(f"(div {a.text} {1 << amount})", a.low >> amount, a.high >> amount)
        if kind is Kind.BITAND and (value + 1).bit_count() == 1:
            return Integer(f"(mod {a.text} {value + 1})", 0, value)
        if kind is Kind.BITXOR and value == term.sort.mask:
            return Integer(f"(- (- 1) {a.text})", -1 - a.high, -1 - a.low)
        return self._unknown(term)

    def _division(self, kind: Kind, dividend: Term, divisor: Term) -> Integer:
        signed = kind in (Kind.SDIV, Kind.SREM)
        a, b = self._read(dividend, signed), self._read(divisor, signed)
        size = max(-a.low, a.high)
        quotient = f"(div {a.text} {b.text})"
        if signed:  # SMT-LIB's quotient leaves a remainder that is never negative.
            quotient = f"(ite (< {a.text} 0) (- (div (- {a.text}) {b.text})) {quotient})"
        if kind in (Kind.UREM, Kind.SREM):
            text = f"(ite (= {b.text} 0) {a.text} (- {a.text} (* {b.text} {quotient})))"
            return Integer(text, min(a.low, 0), max(a.high, 0))
        by_zero = f"(ite (< {a.text} 0) 1 (- 1))" if signed else str(dividend.sort.mask)
        text = f"(ite (= {b.text} 0) {by_zero} {quotient})"
        if signed:
            return Integer(text, -max(size, 1), max(size, 1))
        return Integer(text, 0, a.high // b.low if b.low else dividend.sort.mask)
