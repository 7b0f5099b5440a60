"""The integer operations of arith, index and math."""

from __future__ import annotations

from collections.abc import Callable

from irdlvm.semantics.operations.site import Site, elementwise
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import (
    Term,
    call,
    equal,
    holds,
    ite,
    negative,
    resize,
    same_sort,
    sign_bit,
    to_bit,
    width_of,
)

NSW, NUW = 1, 2
_PREDICATES = ("eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge")


def _check_wrap(site: Site, wraps: Callable[[bool], Term]) -> None:
    """`wraps(signed)` says whether the result differs from the true one under that reading."""
    flags = site.number("overflowFlags", 4)
    for flag in (NSW, NUW):
        if flags & flag:
            site.poison_if(wraps(flag == NSW))


def _wrapping(site: Site, kind: Kind, a: Term, b: Term, wide: int) -> Term:
    result = same_sort(kind, a, b)

    def wraps(signed: bool) -> Term:
        true = same_sort(kind, resize(a, wide, signed), resize(b, wide, signed))
        return ~equal(true, resize(resize(true, a.sort.width), wide, signed))

    _check_wrap(site, wraps)
    return result


@elementwise("arith.addi index.add", "overflowFlags")
def add(site: Site, a: Term, b: Term) -> Term:
    return _wrapping(site, Kind.ADD, a, b, a.sort.width + 1)


@elementwise("arith.subi index.sub", "overflowFlags")
def subtract(site: Site, a: Term, b: Term) -> Term:
    return _wrapping(site, Kind.SUB, a, b, a.sort.width + 1)


@elementwise("arith.muli index.mul", "overflowFlags")
def multiply(site: Site, a: Term, b: Term) -> Term:
    return _wrapping(site, Kind.MUL, a, b, 2 * a.sort.width)


@elementwise("arith.addui_extended")
def add_with_carry(site: Site, a: Term, b: Term) -> tuple[Term, Term]:
    return a + b, to_bit(holds(Kind.ULT, a + b, a))


@elementwise("arith.subui_extended")
def subtract_with_borrow(site: Site, a: Term, b: Term) -> tuple[Term, Term]:
    return a - b, to_bit(holds(Kind.ULT, a, b))


@elementwise("arith.mulsi_extended arith.mului_extended")
def multiply_extended(site: Site, a: Term, b: Term) -> tuple[Term, Term]:
    width, signed = a.sort.width, site.name == "arith.mulsi_extended"
    product = resize(a, 2 * width, signed) * resize(b, 2 * width, signed)
    return a * b, resize(product >> resize(width_of(a.sort), 2 * width), width)


def _divide(site: Site, a: Term, b: Term, signed: bool) -> tuple[Term, Term]:
    """The quotient towards zero and its remainder."""
    dividend, divisor = site.operands
    undefined_if = site.world.undefined_if
    undefined_if(divisor.poison, "the divisor is poison")
    undefined_if(equal(b, 0), "division by zero")
    if signed:
        undefined_if(equal(b, -1) & dividend.poison, "poison is divided by -1")
        undefined_if(equal(b, -1) & equal(a, sign_bit(a.sort)), "signed division overflows")
    remainder = same_sort(Kind.SREM if signed else Kind.UREM, a, b)
    if "isExact" in site.attributes:
        site.poison_if(~equal(remainder, 0))
    return same_sort(Kind.SDIV if signed else Kind.UDIV, a, b), remainder


def _is_signed(site: Site) -> bool:
    return site.name.endswith(("si", "s"))


@elementwise("arith.divsi arith.divui index.divs index.divu", "isExact")
def quotient(site: Site, a: Term, b: Term) -> Term:
    return _divide(site, a, b, _is_signed(site))[0]


@elementwise("arith.remsi arith.remui index.rems index.remu")
def remainder(site: Site, a: Term, b: Term) -> Term:
    return _divide(site, a, b, _is_signed(site))[1]


@elementwise("arith.ceildivui index.ceildivu")
def unsigned_ceiling(site: Site, a: Term, b: Term) -> Term:
    whole, rest = _divide(site, a, b, signed=False)
    return ite(equal(rest, 0), whole, whole + 1)


@elementwise("arith.ceildivsi index.ceildivs")
def signed_ceiling(site: Site, a: Term, b: Term) -> Term:
    whole, rest = _divide(site, a, b, signed=True)
    return ite(equal(rest, 0) | (negative(a) ^ negative(b)), whole, whole + 1)


@elementwise("arith.floordivsi index.floordivs")
def signed_floor(site: Site, a: Term, b: Term) -> Term:
    whole, rest = _divide(site, a, b, signed=True)
    return ite(~equal(rest, 0) & (negative(a) ^ negative(b)), whole - 1, whole)


elementwise("arith.andi index.and")(lambda _, a, b: a & b)
elementwise("arith.ori index.or")(lambda _, a, b: a | b)
elementwise("arith.xori index.xor")(lambda _, a, b: a ^ b)
elementwise("arith.minsi index.mins")(lambda _, a, b: ite(holds(Kind.SLT, a, b), a, b))
elementwise("arith.minui index.minu")(lambda _, a, b: ite(holds(Kind.ULT, a, b), a, b))
elementwise("arith.maxsi index.maxs")(lambda _, a, b: ite(holds(Kind.SLT, a, b), b, a))
elementwise("arith.maxui index.maxu")(lambda _, a, b: ite(holds(Kind.ULT, a, b), b, a))
elementwise("math.absi")(lambda _, a: abs(a))


def _check_amount(site: Site, amount: Term) -> None:
    site.poison_if(~holds(Kind.ULT, amount, width_of(amount.sort)))


@elementwise("arith.shli index.shl", "overflowFlags")
def shift_left(site: Site, a: Term, b: Term) -> Term:
    _check_amount(site, b)
    _check_wrap(
        site, lambda signed: ~equal(same_sort(Kind.ASHR if signed else Kind.LSHR, a << b, b), a)
    )
    return a << b


@elementwise("arith.shrsi arith.shrui index.shrs index.shru", "isExact")
def shift_right(site: Site, a: Term, b: Term) -> Term:
    _check_amount(site, b)
    result = same_sort(Kind.ASHR if _is_signed(site) else Kind.LSHR, a, b)
    if "isExact" in site.attributes:
        site.poison_if(~equal(result << b, a))
    return result


elementwise("arith.extsi arith.index_cast index.casts")(
    lambda site, a: resize(a, site.sort.width, signed=True)
)


@elementwise("arith.extui arith.index_castui index.castu", "nonNeg")
def extend_with_zeros(site: Site, a: Term) -> Term:
    if "nonNeg" in site.attributes:
        site.poison_if(negative(a))
    return resize(a, site.sort.width)


@elementwise("arith.trunci", "overflowFlags")
def truncate(site: Site, a: Term) -> Term:
    result = resize(a, site.sort.width)
    _check_wrap(site, lambda signed: ~equal(resize(result, a.sort.width, signed), a))
    return result


def _compare(predicate: int, a: Term, b: Term) -> Term:
    """`predicate` is a place in _PREDICATES."""
    if predicate < 2:
        return to_bit(~equal(a, b) if predicate else equal(a, b))
    less = Kind.SLT if predicate < 6 else Kind.ULT
    relation = (predicate - 2) % 4
    strict = holds(less, a, b) if relation in (0, 3) else holds(less, b, a)
    return to_bit(~strict if relation % 2 else strict)


elementwise("arith.cmpi", "predicate")(lambda s, a, b: _compare(s.number("predicate", 10), a, b))
elementwise("index.cmp", "pred")(lambda s, a, b: _compare(s.keyword("pred", _PREDICATES), a, b))


def _bit(a: Term, place: int) -> Term:
    return ~equal(a & (1 << place), 0)


@elementwise("math.ctpop")
def count_ones(site: Site, a: Term) -> Term:
    if a.sort.is_generic:
        return call(Function(site.name), a.sort, [a])
    return sum(((a >> place) & 1 for place in range(1, a.sort.width)), start=a & 1)


@elementwise("math.ctlz math.cttz")
def count_zeros(site: Site, a: Term) -> Term:
    if a.sort.is_generic:
        return call(Function(site.name), a.sort, [a])
    width = a.sort.width
    count = a.like(width)
    for zeros in reversed(range(width)):
        place = zeros if site.name == "math.cttz" else width - 1 - zeros
        count = ite(_bit(a, place), a.like(zeros), count)
    return count


@elementwise("math.ipowi")
def power(site: Site, a: Term, b: Term) -> Term:
    """A negative power is one divided by the positive power, rounded towards zero."""
    base, exponent = site.operands
    site.world.undefined_if(
        (exponent.poison | negative(b)) & (base.poison | equal(a, 0)),
        "zero is raised to a negative power",
    )
    result = a.like(1)
    for place in reversed(range(a.sort.width)):
        square = result * result
        result = ite(_bit(b, place), square * a, square)
    return ite(negative(b) & ~equal(abs(a), 1), a.like(0), result)
