"""Arithmetic on indices and addresses, which decides most comparisons without a solver.

Sums and products are kept as polynomials. Equal polynomials are equal modulo every power of two,
so nothing here assumes that the arithmetic does not wrap.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from operator import attrgetter

from irdlvm.ir.walks import post_order
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Polynomial, Term, equal, holds, same_sort

MAX_MONOMIALS = 32  # A larger polynomial is left as it was written.
MAX_DEGREE = 6
_RANGE_DEPTH = 6
_SERIAL = attrgetter("serial")


def _is_open(term: Term) -> bool:
    if term.kind is Kind.SHL:
        return term.operands[1].value is not None
    return term.kind in (Kind.ADD, Kind.SUB, Kind.MUL)


def _known(term: Term) -> Polynomial:
    if term.value is not None:
        return {(): term.value} if term.value else {}
    # An empty tuple marks a term that is too large to open.
    return term.polynomial if isinstance(term.polynomial, dict) else {(term,): 1}


def _combine(term: Term) -> Polynomial | tuple[()]:
    a, b = map(_known, term.operands)
    if term.kind is Kind.SHL:
        b = {(): 1 << min(b.get((), 0), term.sort.width)}
    if term.kind in (Kind.ADD, Kind.SUB):
        sign = 1 if term.kind is Kind.ADD else -1
        products = [*a.items(), *((factors, sign * c) for factors, c in b.items())]
    else:
        products = [(tuple(sorted(x + y, key=_SERIAL)), a[x] * b[y]) for x in a for y in b]
    total: Polynomial = {}
    for factors, coefficient in products:
        total[factors] = (total.get(factors, 0) + coefficient) & term.sort.mask
    total = _rejoined({factors: c for factors, c in total.items() if c}, term.sort.mask)
    is_small = len(total) <= MAX_MONOMIALS and max(map(len, total), default=0) <= MAX_DEGREE
    return total if is_small else ()


def _rejoined(total: Polynomial, mask: int) -> Polynomial:
    """With `a` in the place of `(a / b) * b + a % b`, which is so even where `b` is zero."""
    for factors, coefficient in total.items():
        for place, factor in enumerate(factors):
            if factor.kind is not Kind.UREM:
                continue
            a, b = factor.operands
            quotient, rest = same_sort(Kind.UDIV, a, b), factors[:place] + factors[place + 1 :]
            multiple = {
                tuple(sorted((*rest, quotient, *own), key=_SERIAL)): coefficient * c & mask
                for own, c in polynomial(b).items()
            }
            if multiple.items() <= total.items():
                joined = {f: c for f, c in total.items() if f != factors and f not in multiple}
                for own, c in polynomial(a).items():
                    key = tuple(sorted(rest + own, key=_SERIAL))
                    joined[key] = (joined.get(key, 0) + coefficient * c) & mask
                return _rejoined({f: c for f, c in joined.items() if c}, mask)
    return total


def polynomial(term: Term) -> Polynomial:
    """The coefficient of each product of terms. The constant is that of the empty product."""

    def unopened(terms: Iterable[Term]) -> list[Term]:
        return [t for t in terms if t.polynomial is None and _is_open(t)]

    if term.polynomial is None and _is_open(term):
        for inner in post_order([term], lambda t: unopened(t.operands)):
            inner.polynomial = _combine(inner)
    return _known(term)


def from_polynomial(like: Term, coefficients: Polynomial) -> Term:
    total = None
    for factors in sorted(filter(None, coefficients), key=lambda f: tuple(map(_SERIAL, f))):
        product = factors[0]
        for factor in factors[1:]:
            product *= factor
        coefficient = like.sort.signed(coefficients[factors])
        if total is not None and coefficient < 0:
            total -= product if coefficient == -1 else product * -coefficient
        else:
            product = product if coefficient == 1 else product * coefficient
            total = product if total is None else total + product
    constant = coefficients.get((), 0)
    return like.like(constant) if total is None else total + constant if constant else total


def normal(term: Term) -> Term:
    """The one term for all that are equal as polynomials."""
    return from_polynomial(term, polynomial(term)) if _is_open(term) else term


def split_constant(term: Term) -> tuple[Term | None, int]:
    """The part that is not constant, if there is one, and the constant that is added to it."""
    if term.value is not None:
        return None, term.value
    constant = polynomial(term).get((), 0)
    rest = normal(term - constant) if constant else normal(term)
    return (rest if rest.value is None else None), constant


def same_index(a: Term, b: Term) -> Term:
    if a is b or (a.value is not None and b.value is not None):
        return TRUE if a is b else FALSE
    difference = polynomial(a - b)
    if not any(difference):
        return FALSE if difference else TRUE
    a, b = sorted((normal(a), normal(b)), key=lambda t: (t.value is not None, t.serial))
    return FALSE if b.value is not None and b.value > greatest(a) else equal(a, b)


def greatest(term: Term, depth: int = _RANGE_DEPTH) -> int:
    """A number that the term does not exceed, read as unsigned."""
    if term.value is not None:
        return term.value
    most = term.sort.mask
    if not depth or not term.operands:
        return most
    first, last = term.operands[0], term.operands[-1]
    match term.kind:
        case Kind.ZEXT | Kind.UREM | Kind.LSHR:
            found = greatest(first, depth - 1)
            if last.value and term.kind is not Kind.ZEXT:
                found = (
                    min(found, last.value - 1) if term.kind is Kind.UREM else found >> last.value
                )
        case Kind.UDIV if last.value:
            found = greatest(first, depth - 1) // last.value
        case Kind.ITE:
            found = max(greatest(arm, depth - 1) for arm in term.operands[1:])
        case Kind.BITAND:
            found = min(greatest(first, depth - 1), greatest(last, depth - 1))
        case Kind.ADD:
            found = greatest(first, depth - 1) + greatest(last, depth - 1)
        case Kind.MUL:
            found = greatest(first, depth - 1) * greatest(last, depth - 1)
        case _:
            found = most
    return min(found, most)


def is_natural(term: Term) -> bool:
    """Whether it is known not to be negative."""
    return greatest(term) <= term.sort.mask >> 1


def below(a: Term, b: Term) -> Term:
    """Unsigned. So below a size means within it."""
    if a.value is not None and b.value is not None:
        return TRUE if a.value < b.value else FALSE
    a, b = normal(a), normal(b)
    if a is b or (a.value or 0) >= greatest(b):
        return FALSE
    return TRUE if greatest(a) < (b.value or 0) else holds(Kind.ULT, a, b)


def less(a: Term, b: Term) -> Term:
    """Signed."""
    if a.value is None or b.value is None:
        a, b = normal(a), normal(b)
        if a is b or (is_natural(a) and is_natural(b)):
            return below(a, b)
        if b.value is not None and b.sort.signed(b.value) < 0 and is_natural(a):
            return FALSE
    return holds(Kind.SLT, a, b)


def divide(a: Term, b: Term) -> tuple[Term, Term]:
    """The unsigned quotient and remainder."""
    a, b = normal(a), normal(b)
    if b.value == 1:
        return a, a.like(0)
    if below(a, b) is TRUE:
        return a.like(0), a
    return same_sort(Kind.UDIV, a, b), same_sort(Kind.UREM, a, b)


def divide_as_written(a: Term, b: Term) -> tuple[Term, Term]:
    """Some `q` and `r` with `a = q * b + r`. The quotient takes the products that hold `b`."""
    divisor = polynomial(b)
    if len(divisor) != 1:
        return a.like(0), a
    ((factors, coefficient),) = divisor.items()
    quotient: Polynomial = {}
    for own, c in polynomial(a).items():
        rest, signed = Counter(own) - Counter(factors), a.sort.signed(c)
        holds_factors = rest.total() == len(own) - len(factors)
        if holds_factors and (signed % coefficient == 0 or not own) and signed // coefficient:
            quotient[tuple(rest.elements())] = signed // coefficient & a.sort.mask
    whole = from_polynomial(a, quotient)
    return whole, normal(a - whole * b)
