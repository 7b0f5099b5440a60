"""Mathematical integers, as polynomials in terms whose ranges are known.

Equal polynomials give the same term, so most of what MLIR's simplifier does needs no solver.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from functools import cached_property, reduce
from typing import NamedTuple

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import MAX_INTEGER_WIDTH
from irdlvm.terms import indices
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Term, constant, ite, negative, resize, same_sort
from irdlvm.terms.primitives import Sort

MAX_PRODUCTS = 64  # A longer polynomial becomes one factor.


class Factor(NamedTuple):
    exact: Term  # Signed, and as wide as it needs to be.
    wrapped: Term  # As an `index`.
    low: int
    high: int
    among: tuple[Integer, ...] = ()  # If it is the least or the largest of these.
    is_largest: bool = False


Product = tuple[Factor, ...]


def _signed_width(low: int, high: int) -> int:
    return max(~low, high, 0).bit_length() + 1


class Integer:
    """`index` is the sort that it is wrapped to where it is used."""

    def __init__(self, index: Sort, products: Mapping[Product, int]) -> None:
        self.index = index
        self.products = {product: c for product, c in products.items() if c}
        self.low = self.high = 0
        for product, coefficient in self.products.items():
            ends = [coefficient]
            for factor in product:
                ends = [
                    end * own for end in (min(ends), max(ends)) for own in (factor.low, factor.high)
                ]
            self.low, self.high = self.low + min(ends), self.high + max(ends)

    @classmethod
    def of(cls, term: Term) -> Integer:
        """The signed value of an `index`."""
        term, most = indices.normal(term), term.sort.mask >> 1
        if term.value is not None:
            return cls(term.sort, {(): term.sort.signed(term.value)})
        low, high = (0, indices.greatest(term)) if indices.is_natural(term) else (~most, most)
        return cls(term.sort, {(Factor(term, term, low, high),): 1})

    def like(self, value: Integer | int) -> Integer:
        return Integer(self.index, {(): value}) if isinstance(value, int) else value

    @property
    def value(self) -> int | None:
        return self.low if self.low == self.high else None

    @cached_property
    def width(self) -> int:
        width = max(self.index.width, _signed_width(self.low, self.high))
        if width > MAX_INTEGER_WIDTH:
            raise Undecided.because(f"an affine expression needs over {MAX_INTEGER_WIDTH} bits")
        return width

    @cached_property
    def wrapped(self) -> Term:
        return self.at_width(self.index.width)

    def at_width(self, width: int) -> Term:
        if self.low == self.high:
            return constant(Sort(width), self.low)

        def term(factor: Factor) -> Term:
            return (
                factor.wrapped if width == self.index.width else resize(factor.exact, width, True)
            )

        total = constant(Sort(width), 0)
        for product, coefficient in self.products.items():
            total += math.prod(map(term, product), start=total.like(coefficient))
        return indices.normal(total)

    def _from(self, factor: Factor) -> Integer:
        if _signed_width(factor.low, factor.high) <= self.index.width:
            factor = factor._replace(exact=factor.wrapped)
        return Integer(self.index, {(factor,): 1})

    def __add__(self, other: Integer | int) -> Integer:
        total = dict(self.products)
        for product, coefficient in self.like(other).products.items():
            total[product] = total.get(product, 0) + coefficient
        return Integer(self.index, total)

    def __mul__(self, other: Integer | int) -> Integer:
        total: dict[Product, int] = {}
        for left, a in self.products.items():
            for right, b in self.like(other).products.items():
                product = tuple(sorted(left + right, key=lambda factor: factor.exact.serial))
                total[product] = total.get(product, 0) + a * b
        found = Integer(self.index, total)
        if len(total) <= MAX_PRODUCTS:
            return found
        return self._from(Factor(found.at_width(found.width), found.wrapped, found.low, found.high))

    def __sub__(self, other: Integer | int) -> Integer:
        return self + self.like(other) * -1

    def _beside(self, other: Integer) -> tuple[Term, Term]:
        width = max(self.width, other.width)
        return self.at_width(width), other.at_width(width)

    def less(self, other: Integer | int) -> Term:
        other = self.like(other)
        if self.high < other.low or self.low >= other.high:
            return TRUE if self.high < other.low else FALSE
        difference = self - other
        if difference.high < 0 or difference.low >= 0:
            return TRUE if difference.high < 0 else FALSE
        return indices.less(*self._beside(other))

    def is_zero(self) -> Term:
        return indices.same_index(*self._beside(self.like(0)))

    def is_within(self, size: Integer) -> Term:
        return ~self.less(0) & self.less(size)

    def overflows(self) -> Term:
        most = self.index.mask >> 1
        return FALSE if self.width == self.index.width else self.less(~most) | ~self.less(most + 1)

    def _split(self, divisor: Integer) -> tuple[Integer, Integer]:
        """The quotient of those products that plainly are multiples, and the others."""
        quotient: dict[Product, int] = {}
        if len(divisor.products) == 1:
            ((factors, scale),) = divisor.products.items()
            for product, coefficient in self.products.items():
                rest = list(product)
                for factor in factors:
                    if factor in rest:
                        rest.remove(factor)
                if len(rest) + len(factors) == len(product) and coefficient % scale == 0:
                    quotient[tuple(rest)] = coefficient // scale
        whole = Integer(self.index, quotient)
        return whole, self - whole * divisor

    def divided(self, rounding: str, divisor: Integer) -> Integer:
        """By "floordiv", "ceildiv" or "mod". It is anything unless the divisor is positive."""
        if divisor.high < 1:
            return self.like(0)
        whole, rest = self._split(divisor)
        divisors = (max(divisor.low, 1), divisor.high)
        ends = [_divided(rounding, a, b) for a in (rest.low, rest.high) for b in divisors]
        low, high = min(ends), max(ends)
        if rounding == "mod":
            if rest.low // divisors[0] == rest.high // divisors[0] == 0:
                return rest
            whole = self.like(0)
            if rest.value is None or divisor.value is None:
                low, high = 0, divisor.high - 1
        if low == high:
            return whole + low
        exact = _rounded(rounding, *rest._beside(divisor))
        return whole + self._from(Factor(exact, resize(exact, self.index.width), low, high))

    def _candidates(self, is_largest: bool) -> tuple[Integer, ...]:
        match [*self.products.items()]:
            case [((factor,), 1)] if factor.among and factor.is_largest == is_largest:
                return factor.among
        return (self,)

    def _pick(self, other: Integer, is_largest: bool) -> Integer:
        is_other = self.less(other) if is_largest else other.less(self)
        if is_other.value is not None:
            return other if is_other is TRUE else self
        end = max if is_largest else min
        exact, wrapped = (
            ite(is_other, *two) for two in (other._beside(self), (other.wrapped, self.wrapped))
        )
        among = self._candidates(is_largest) + other._candidates(is_largest)
        ends = end(self.low, other.low), end(self.high, other.high)
        return self._from(Factor(exact, wrapped, *ends, among, is_largest))


def extreme(integers: Iterable[Integer], is_largest: bool) -> Integer:
    """It is the same term for the same candidates, however they are ordered and nested."""
    found = {
        own.at_width(own.width): own
        for integer in integers
        for own in integer._candidates(is_largest)
    }
    ordered = sorted(found, key=lambda term: term.serial)
    return reduce(lambda a, b: a._pick(b, is_largest), map(found.__getitem__, ordered))


def _divided(rounding: str, a: int, b: int) -> int:
    return a % b if rounding == "mod" else a // b if rounding == "floordiv" else -(-a // b)


def _rounded(rounding: str, a: Term, b: Term) -> Term:
    """The same on terms, with one division each."""
    if rounding != "ceildiv" and indices.is_natural(a):
        return indices.divide(a, b)[rounding == "mod"]
    if b.value and b.value.bit_count() == 1:
        rest, whole = a & (b.value - 1), same_sort(Kind.ASHR, a, a.like(b.value.bit_length() - 1))
        rounded_up = ite(indices.same_index(rest, a.like(0)), whole, whole + 1)
        return rest if rounding == "mod" else whole if rounding == "floordiv" else rounded_up
    if rounding == "mod":
        rest = same_sort(Kind.SREM, a, b)
        return ite(negative(rest), rest + b, rest)
    if rounding == "floordiv":
        whole = same_sort(Kind.SDIV, ite(negative(a), a.like(-1) - a, a), b)
        return ite(negative(a), a.like(-1) - whole, whole)
    is_positive = indices.less(a.like(0), a)
    whole = same_sort(Kind.SDIV, ite(is_positive, a - 1, a), b)
    return ite(is_positive, whole + 1, whole)
