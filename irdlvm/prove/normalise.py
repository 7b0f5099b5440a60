"""Rewrites that give equal computations the same term. Each keeps the value for all inputs."""

from __future__ import annotations

import math
from collections.abc import Sequence

from irdlvm.semantics.operations.floating import LOOSE
from irdlvm.terms.language import Rewriter, Term, equal, make, number, rebuild, to_bit
from irdlvm.terms.primitives import Sort

_COMMUTATIVE = frozenset(
    ("and", "or", "eq", "add", "mul", "bitand", "bitor", "bitxor", "fadd", "fmul", "feq", "fma")
)
_ROUNDED_ONCE = ("fadd", "fmul", "fdiv", "fsqrt")


class Normaliser(Rewriter):
    def __init__(self) -> None:
        super().__init__(build=self._simplify)
        self._ranks: dict[Term, int] = {}

    def rank(self, term: Term) -> tuple[bool, int]:
        """An order of terms that is the same on every run, with constants last."""
        return term.value is not None, self._ranks.setdefault(term, len(self._ranks))

    def _simplify(self, term: Term, operands: Sequence[Term]) -> Term:
        if term.kind == "apply":
            words = term.detail.split()
            if words[0] == LOOSE and words[2] in ("arith.addf", "arith.mulf"):
                operands = [*sorted(operands[:2], key=self.rank), *operands[2:]]
        if not operands or term.kind == "apply":
            return rebuild(term, operands)
        return self._make(term.kind, term.sort, *operands, detail=term.detail)

    def _make(self, kind: str, sort: Sort, *operands: Term, detail: str = "") -> Term:
        if kind in _COMMUTATIVE:
            operands = (*sorted(operands[:2], key=self.rank), *operands[2:])
        term = make(kind, sort, *operands, detail=detail)
        if term.kind != kind or term.operands != operands:
            return term
        simpler = self._floats(term) if sort.is_float else self._integers(term)
        return term if simpler is None else simpler

    def _integers(self, term: Term) -> Term | None:
        kind, sort, a, b = term.kind, term.sort, term.operands[0], term.operands[-1]
        if kind in ("bitand", "bitor", "bitxor") and sort.width == 1:
            p, q = equal(a, 1), equal(b, 1)
            return to_bit(p & q if kind == "bitand" else p | q if kind == "bitor" else p ^ q)
        if b.value and b.value.bit_count() == 1:
            amount = b.value.bit_length() - 1
            if kind in ("mul", "udiv"):
                return self._make("shl" if kind == "mul" else "lshr", sort, a, a.like(amount))
            if kind == "urem":
                return self._make("bitand", sort, a, a.like(b.value - 1))
        if b.value == 0 and kind in ("add", "sub", "bitor", "bitxor", "shl", "lshr", "ashr"):
            return a
        if kind == "trunc" and a.kind in ("zext", "sext") and a.operands[0].sort == sort:
            return a.operands[0]
        return None

    def _floats(self, term: Term) -> Term | None:
        kind, sort, a, b = term.kind, term.sort, term.operands[0], term.operands[-1]
        if kind == "fneg" and a.kind == "fneg":
            return a.operands[0]
        if kind == "fabs" and a.kind in ("fneg", "fabs"):
            return self._make(kind, sort, a.operands[0])
        if kind == "fabs" and a.kind == "fmul" and a.operands[0] is a.operands[1]:
            return a
        if kind == "fadd" and b.value == sort.format.sign:
            return a
        if kind == "fadd" and a is b:
            return self._make("fmul", sort, a, number(sort, 2))
        if kind in ("fmul", "fdiv"):
            return self._product(kind, a, b)
        if kind == "fconvert":
            return self._conversion(a, sort, term.detail)
        return None

    def _product(self, kind: str, a: Term, b: Term) -> Term | None:
        """Rounding to nearest is symmetric, so signs move out of a product or quotient."""
        sort, form = a.sort, a.sort.format
        for i, operand in enumerate((a, b)):
            signed = operand.value is not None and operand.value >= form.sign
            if operand.kind == "fneg" or signed:
                plain = self._make("fneg", sort, operand)
                inner = self._make(kind, sort, *((a, plain) if i else (plain, b)))
                return self._make("fneg", sort, inner)
        if a.kind == b.kind == "fabs":
            return self._make("fabs", sort, self._make(kind, sort, *a.operands, *b.operands))
        if b is number(sort, 1):
            return a
        if kind == "fdiv" and b.value is not None and math.frexp(form.decode(b.value))[0] == 0.5:
            reciprocal = form.encode(1 / form.decode(b.value))
            if form.decode(reciprocal) * form.decode(b.value) == 1:
                return self._make("fmul", sort, a, a.like(reciprocal))
        return None

    def _conversion(self, wide: Term, sort: Sort, mode: str) -> Term | None:
        if _is_widened(wide, sort):
            return wide.operands[0]
        # Rounding twice is harmless when the first format has over twice the precision, and its
        # normal numbers cover every result that matters to the second (Figueroa, 1995).
        # With thrice the precision, its subnormal numbers are fine enough too.
        outer, inner = wide.sort.format, sort.format
        covers = 1 - outer.bias <= inner.least_exponent - 2
        if (
            mode == "RNE"
            and wide.kind in _ROUNDED_ONCE
            and outer.precision >= 2 * inner.precision + 2
            and (covers or outer.precision >= 3 * inner.precision)
            and all(_is_widened(operand, sort) for operand in wide.operands)
        ):
            return self._make(wide.kind, sort, *(operand.operands[0] for operand in wide.operands))
        return None


def _is_widened(term: Term, sort: Sort) -> bool:
    """Whether the term is a value of `sort`, converted without loss."""
    return (
        term.kind == "fconvert"
        and term.operands[0].sort == sort
        and term.sort.precision >= sort.precision
        and term.sort.format.bias >= sort.format.bias
    )
