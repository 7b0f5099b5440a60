"""Merges the terms that are equal as polynomials, and so modulo every power of two."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from irdlvm.prove.widths.facts import substituted
from irdlvm.prove.widths.unknown import signed_number, unsigned_number
from irdlvm.semantics.errors import Undecided
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Rewriter, Term, constant, in_order, rebuild, resize, same_sort
from irdlvm.terms.primitives import Sort

MAX_MONOMIALS = 256  # A longer polynomial is taken as one variable.
MAX_DOUBLINGS = 8  # A product by a constant of more bits is not spelled out in sums.

# The coefficient of each product of variables. A variable is the number of a term.
Polynomial = dict[tuple[int, ...], int]
_BITWISE = (Kind.BITAND, Kind.BITOR, Kind.BITXOR)
_FROM_LOW_BITS = (Kind.ADD, Kind.SUB, Kind.MUL, *_BITWISE)
_QUOTIENTS = {Kind.UREM: Kind.UDIV, Kind.SREM: Kind.SDIV}


def simplified(formula: Term) -> Term:
    """A formula that can hold if this one can."""
    with suppress(Undecided):  # It may meet two widths whose order is not known.
        formula = Rewriter(build=_truncated_first)(formula)
    return Rewriter(build=_as_sums)(Rewriter(build=_Merger().merge)(substituted(formula)))


def shifted_first(formula: Term) -> Term:
    """The same formula, in which a shift is of the operands of a bitwise operation."""

    def build(old: Term, operands: Sequence[Term]) -> Term:
        term = rebuild(old, operands)
        if term.kind not in (Kind.SHL, Kind.LSHR, Kind.ASHR):
            return term
        whole, places = term.operands
        moved: dict[Term, Term] = {}
        for each in (each for each in in_order([whole]) if each.sort == whole.sort):
            if each.kind in _BITWISE:
                moved[each] = same_sort(each.kind, *(moved[x] for x in each.operands))
            else:
                is_fixed = term.kind is Kind.ASHR and signed_number(each) == -1
                moved[each] = each if is_fixed else same_sort(term.kind, each, places)
        return moved[whole]

    with suppress(Undecided):  # It may meet two widths whose order is not known.
        formula = Rewriter(build=build)(formula)
    return formula


def _sum(a: Polynomial, b: Polynomial, sign: int = 1) -> Polynomial:
    total = Counter(a)
    total.update({monomial: sign * coefficient for monomial, coefficient in b.items()})
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _product(a: Polynomial, b: Polynomial) -> Polynomial:
    total: Counter[tuple[int, ...]] = Counter()
    for left, first in a.items():
        total.update({tuple(sorted(left + right)): first * second for right, second in b.items()})
    return {monomial: coefficient for monomial, coefficient in total.items() if coefficient}


def _number(value: int) -> Polynomial:
    return {(): value} if value else {}


class _Merger:
    def __init__(self) -> None:
        self._variables: list[Term] = []
        self._polynomials: dict[Term, Polynomial] = {}
        self._first: dict[tuple[Sort, frozenset[tuple[tuple[int, ...], int]]], Term] = {}

    def merge(self, old: Term, operands: Sequence[Term]) -> Term:
        """The first term that had the same polynomial."""
        term = rebuild(old, operands)
        if not term.sort.width or term.sort.is_float:
            return term
        polynomial = self._polynomial(term)
        if polynomial.keys() <= {()}:
            return constant(term.sort, polynomial.get((), 0))
        return self._first.setdefault((term.sort, frozenset(polynomial.items())), term)

    def _polynomial(self, term: Term) -> Polynomial:
        if term not in self._polynomials:
            found = self._expand(term)
            if found is None or len(found) > MAX_MONOMIALS:
                found = self._variable(term)
            self._polynomials[term] = found
        return self._polynomials[term]

    def _variable(self, term: Term) -> Polynomial:
        if term not in self._variables:
            self._variables.append(term)
        return {(self._variables.index(term),): 1}

    def _expand(self, term: Term) -> Polynomial | None:
        if (number := signed_number(term)) is not None:
            return _number(number)
        if not term.operands:
            return None
        of, a, b = self._polynomial, term.operands[0], term.operands[-1]
        match term.kind:
            case Kind.ADD | Kind.SUB:
                return _sum(of(a), of(b), 1 if term.kind is Kind.ADD else -1)
            case Kind.MUL:
                return _product(of(a), of(b))
            case Kind.BITXOR if -1 in (signed_number(a), signed_number(b)):
                return _sum(_number(-1), of(a if signed_number(b) == -1 else b), -1)
            case Kind.SHL:
                places = unsigned_number(b)
                if places is not None and places <= MAX_MONOMIALS:
                    return _product(of(a), _number(1 << places))
                return _product(of(a), self._variable(a.like(1) << b))
            case Kind.UREM | Kind.SREM:
                quotient = same_sort(_QUOTIENTS[term.kind], a, b)
                return _sum(of(a), _product(of(quotient), of(b)), -1)
        return None


def _truncated_first(old: Term, operands: Sequence[Term]) -> Term:
    """The low bits of sums, products and bitwise operations depend only on low bits."""
    term = rebuild(old, operands)
    if term.kind is not Kind.TRUNC:
        return term
    sort, narrow = term.sort, {}
    for wide in (each for each in in_order(operands) if each.sort == operands[0].sort):
        if (number := signed_number(wide)) is not None:
            narrow[wide] = constant(sort, number)
        elif wide.kind in _FROM_LOW_BITS:
            narrow[wide] = same_sort(wide.kind, *(narrow[each] for each in wide.operands))
        elif wide.kind in (Kind.ZEXT, Kind.SEXT, Kind.TRUNC):
            narrow[wide] = resize(wide.operands[0], sort.width, wide.kind is Kind.SEXT)
        else:
            narrow[wide] = resize(wide, sort.width)
    return narrow[operands[0]]


def _as_sums(old: Term, operands: Sequence[Term]) -> Term:
    """A product by a small constant as sums, which the other arguments understand."""
    term = rebuild(old, operands)
    if term.kind is Kind.SHL:
        places = unsigned_number(term.operands[1])
        if places is not None and places < MAX_DOUBLINGS:
            return _times(term.operands[0], 1 << places)
    if term.kind is Kind.MUL:
        for a, b in (term.operands, term.operands[::-1]):
            factor = signed_number(b)
            if factor is not None and factor.bit_length() <= MAX_DOUBLINGS:
                return _times(a, factor)
    return term


def _times(term: Term, factor: int) -> Term:
    if factor < 0:
        return -_times(term, -factor)
    if factor < 2:
        return term if factor else term.like(0)
    half = _times(term, factor // 2)
    return half + half + term if factor % 2 else half + half
