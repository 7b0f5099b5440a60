"""Rewrites that give equal computations the same term. Each keeps the bits for all inputs."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from fractions import Fraction

from irdlvm.semantics.errors import TooLong
from irdlvm.terms.kinds import COMPUTE_FLOATS, Kind, Rounding
from irdlvm.terms.language import (
    Rewriter,
    Term,
    as_seen_by,
    canonical,
    equal,
    make,
    number,
    rebuild,
    to_bit,
)
from irdlvm.terms.primitives import Sort

_COMMUTATIVE = frozenset(
    (
        Kind.AND,
        Kind.OR,
        Kind.EQ,
        Kind.ADD,
        Kind.MUL,
        Kind.BITAND,
        Kind.BITOR,
        Kind.BITXOR,
        Kind.FADD,
        Kind.FMUL,
        Kind.FEQ,
        Kind.SAME,
        Kind.FMA,
    )
)
_ROUNDED_ONCE = (Kind.FADD, Kind.FMUL, Kind.FDIV, Kind.FSQRT)


class Normaliser(Rewriter):
    def __init__(self, deadline: float = math.inf) -> None:
        super().__init__(build=self._simplify)
        self.deadline = deadline
        self._ranks: dict[Term, int] = {}

    def rank(self, term: Term) -> tuple[bool, int]:
        """An order of terms that is the same on every run, with constants last."""
        return term.value is not None, self._ranks.setdefault(term, len(self._ranks))

    def _simplify(self, term: Term, operands: Sequence[Term]) -> Term:
        if len(self.done) % 4096 == 4095 and time.monotonic() > self.deadline:
            raise TooLong.because("time ran out while the function was unrolled")
        operands = as_seen_by(term.kind, operands) if operands else operands
        if term.function and term.function.commutes:
            operands = [*sorted(operands[:2], key=self.rank), *operands[2:]]
        if not operands or term.function or term.kind is Kind.READ:
            return rebuild(term, operands)
        return self._make(term.kind, term.sort, *operands, mode=term.mode)

    def _make(self, kind: Kind, sort: Sort, *operands: Term, mode: Rounding = Rounding.RNE) -> Term:
        operands = as_seen_by(kind, operands)
        if kind in _COMMUTATIVE:
            operands = (*sorted(operands[:2], key=self.rank), *operands[2:])
        elif kind is Kind.ITE:
            condition, yes, no = operands
            operands = condition, _given(condition, True, yes), _given(condition, False, no)
        term = make(kind, sort, *operands, mode=mode)
        if term.kind != kind or term.operands != operands:
            return term
        simpler = self._floats(term) if sort.is_float else self._integers(term)
        if simpler is None:
            return term
        return canonical(simpler) if kind in COMPUTE_FLOATS else simpler

    def _integers(self, term: Term) -> Term | None:
        kind, sort, a, b = term.kind, term.sort, term.operands[0], term.operands[-1]
        if kind in (Kind.BITAND, Kind.BITOR, Kind.BITXOR) and sort.width == 1:
            p, q = equal(a, 1), equal(b, 1)
            return to_bit(p & q if kind is Kind.BITAND else p | q if kind is Kind.BITOR else p ^ q)
        if b.value and b.value.bit_count() == 1:
            amount = b.value.bit_length() - 1
            if kind in (Kind.MUL, Kind.UDIV):
                return self._make(
                    Kind.SHL if kind is Kind.MUL else Kind.LSHR, sort, a, a.like(amount)
                )
            if kind is Kind.UREM:
                return self._make(Kind.BITAND, sort, a, a.like(b.value - 1))
        if b.value == 0 and kind in (
            Kind.ADD,
            Kind.SUB,
            Kind.BITOR,
            Kind.BITXOR,
            Kind.SHL,
            Kind.LSHR,
            Kind.ASHR,
        ):
            return a
        if kind in (Kind.FLT, Kind.FEQ, Kind.IS_NAN) and a.kind is Kind.FCONVERT:
            narrow = a.operands[0].sort
            if _is_widened(a, narrow) and _is_widened(b, narrow):
                return self._make(kind, sort, *(operand.operands[0] for operand in term.operands))
        if kind is Kind.TRUNC and a.kind in (Kind.ZEXT, Kind.SEXT) and a.operands[0].sort == sort:
            return a.operands[0]
        return None

    def _floats(self, term: Term) -> Term | None:
        kind, sort, a, b = term.kind, term.sort, term.operands[0], term.operands[-1]
        if kind is Kind.FABS and a.kind is Kind.FMUL and a.operands[0] is a.operands[1]:
            return a
        if kind is Kind.FADD and b is number(sort, -0.0) and not sort.format.is_exponent_only:
            return a
        if kind is Kind.FADD and a is b:
            return self._make(Kind.FMUL, sort, a, number(sort, 2))
        if kind in (Kind.FMUL, Kind.FDIV):
            return self._product(kind, a, b)
        if kind is Kind.FCONVERT:
            return self._conversion(a, sort, term.mode)
        return None

    def _product(self, kind: Kind, a: Term, b: Term) -> Term | None:
        """Rounding to nearest is symmetric, so signs move out of a product or quotient."""
        sort, form = a.sort, a.sort.format
        # Without a NaN, 0 / 0 is a zero whose sign follows no rule.
        has_signs = kind is Kind.FMUL or form.has_nan
        for i, operand in enumerate((a, b) if has_signs else ()):
            signed = operand.value is not None and form.is_negative(operand.value)
            if operand.kind is Kind.FNEG or signed:
                plain = self._make(Kind.FNEG, sort, operand)
                inner = self._make(kind, sort, *((a, plain) if i else (plain, b)))
                return self._make(Kind.FNEG, sort, inner)
        if a.kind is b.kind is Kind.FABS:
            return self._make(Kind.FABS, sort, self._make(kind, sort, *a.operands, *b.operands))
        if b is number(sort, 1):
            return a
        if kind is Kind.FDIV and b.value is not None and form.is_finite(b.value):
            divisor = Fraction(form.decode(b.value))
            reciprocal = form.encode(1 / divisor) if divisor else b.value
            if divisor and form.decode(reciprocal) == 1 / divisor:
                return self._make(Kind.FMUL, sort, a, a.like(reciprocal))
        return None

    def _conversion(self, wide: Term, sort: Sort, mode: Rounding) -> Term | None:
        if _is_widened(wide, sort):
            return wide.operands[0]
        # Rounding twice is harmless when the first format has over twice the precision, and its
        # normal numbers cover every result that matters to the second (Figueroa, 1995).
        # With thrice the precision, its subnormal numbers are fine enough too.
        outer, inner = wide.sort.format, sort.format
        covers = 1 - outer.bias <= inner.least_exponent - 2
        if (
            mode is Rounding.RNE
            and wide.kind in _ROUNDED_ONCE
            and outer.precision >= 2 * inner.precision + 2
            and outer.has_infinity
            and (covers or (inner.has_infinity and outer.precision >= 3 * inner.precision))
            and all(_is_widened(operand, sort) for operand in wide.operands)
        ):
            return self._make(wide.kind, sort, *(operand.operands[0] for operand in wide.operands))
        return None


def _given(condition: Term, holds: bool, term: Term) -> Term:
    """The term where it is known whether the condition holds."""
    if term.kind is Kind.ITE and term.operands[0] is condition:
        return term.operands[1 if holds else 2]
    return term


def _is_widened(term: Term, sort: Sort) -> bool:
    """Whether the term is a value of `sort`, converted without loss."""
    return (
        term.kind is Kind.FCONVERT
        and term.operands[0].sort == sort
        and term.sort.format.includes(sort.format)
    )
