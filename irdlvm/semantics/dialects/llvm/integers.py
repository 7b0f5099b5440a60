"""The integer instructions and intrinsics."""

from __future__ import annotations

from typing import cast

from irdlvm.ir import IntegerAttr
from irdlvm.semantics.dialects.llvm.sharing import (
    as_in_arith,
    define_pair,
    each_element,
    same_as,
    scalar_meaning,
    type_without_numbers,
    unsupported,
    value_of,
)
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.operations.integers import NSW, NUW, count_zeros
from irdlvm.semantics.operations.site import Site, elementwise, whole
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    Term,
    constant,
    equal,
    holds,
    ite,
    negative,
    same_sort,
    sign_bit,
    to_bit,
    width_of,
)

same_as({name: f"arith.{name}i" for name in ("add", "sub", "mul", "shl", "trunc")}, "overflowFlags")
same_as(
    {"sdiv": "arith.divsi", "udiv": "arith.divui", "ashr": "arith.shrsi", "lshr": "arith.shrui"},
    "isExact",
)
same_as({"zext": "arith.extui"}, "nonNeg")
same_as({
    "srem": "arith.remsi", "urem": "arith.remui", "and": "arith.andi", "xor": "arith.xori",
    "sext": "arith.extsi", "intr.ctpop": "math.ctpop",
    "intr.smin": "arith.minsi", "intr.smax": "arith.maxsi",
    "intr.umin": "arith.minui", "intr.umax": "arith.maxui",
})  # fmt: skip


def _is_signed(site: Site) -> bool:
    return site.name.startswith("llvm.intr.s")


@whole("llvm.icmp", "predicate", is_elementwise=True)
def compare(site: Site, a: Datum, b: Datum) -> list[Datum]:
    """Pointers with one address may still differ, in what they give access to."""
    if type_without_numbers(site):
        layout = cast(Executor, site.world).layout
        a, b = (
            tuple(s._replace(value=layout.unknown("address", s.value.sort, [s.value])) for s in own)
            for own in (a, b)
        )
    return [sum(each_element(site, scalar_meaning("arith.cmpi"), [a, b]), ())]


@elementwise("llvm.or", "isDisjoint")
def either(site: Site, a: Term, b: Term) -> Term:
    if "isDisjoint" in site.attributes:
        site.poison_if(~equal(a & b, 0))
    return a | b


@elementwise("llvm.intr.abs", "is_int_min_poison")
def magnitude(site: Site, a: Term) -> Term:
    if site.number("is_int_min_poison", 2):
        site.poison_if(equal(a, sign_bit(a.sort)))
    return value_of("math.absi", site, a)


@elementwise("llvm.intr.ctlz llvm.intr.cttz", "is_zero_poison")
def zeros(site: Site, a: Term) -> Term | tuple[Term, ...]:
    if site.number("is_zero_poison", 2):
        site.poison_if(equal(a, 0))
    return count_zeros(as_in_arith(site, site.name.replace("llvm.intr", "math")), a)


def _reversed(a: Term, unit: int) -> Term:
    """With its groups of so many bits in the opposite order."""
    width, result = a.sort.width, a.like(0)
    for start in range(0, width, unit):
        result |= ((a >> start) & ((1 << unit) - 1)) << (width - unit - start)
    return result


elementwise("llvm.intr.bitreverse")(lambda _, a: _reversed(a, 1))


@elementwise("llvm.intr.bswap")
def swap_bytes(site: Site, a: Term) -> Term:
    if a.sort.width % 16:
        raise unsupported(site, "unless it has an even number of bytes")
    return _reversed(a, 8)


@elementwise("llvm.intr.fshl llvm.intr.fshr")
def funnel_shift(site: Site, high: Term, low: Term, amount: Term) -> Term:
    """A term that is shifted by its width is zero."""
    width = width_of(high.sort)
    amount = same_sort(Kind.UREM, amount, width)
    left, right = (amount, width - amount) if site.name[-1] == "l" else (width - amount, amount)
    return (high << left) | (low >> right)


@elementwise("llvm.intr.scmp llvm.intr.ucmp")
def three_way(site: Site, a: Term, b: Term) -> Term:
    less, one = Kind.SLT if _is_signed(site) else Kind.ULT, constant(site.sort, 1)
    return ite(holds(less, a, b), -one, ite(equal(a, b), one.like(0), one))


def _checked(site: Site, a: Term, b: Term) -> tuple[Term, Term]:
    """The wrapped result, and whether it overflows: whether `nsw` or `nuw` would make it poison."""
    name = f"arith.{site.name.split('.')[2][1:]}i"
    flag = IntegerAttr.get(NSW if _is_signed(site) else NUW)
    flagged = as_in_arith(site, name, overflowFlags=flag)
    ((_, wraps),) = flagged.lift(scalar_meaning(name), Scalar(a), Scalar(b))
    return value_of(name, site, a, b), wraps


def _with_overflow(site: Site, a: Term, b: Term) -> tuple[Term, Term]:
    result, wraps = _checked(site, a, b)
    return result, to_bit(wraps)


def _saturating(site: Site, a: Term, b: Term) -> Term:
    result, wraps = _checked(site, a, b)
    if _is_signed(site):  # Only a result with the sign of `a` can be too far from zero.
        return ite(wraps, ite(negative(a), sign_bit(a.sort), ~sign_bit(a.sort)), result)
    return ite(wraps, a.like(0 if "sub" in site.name else -1), result)


for _sign in "su":
    for _name in ("add", "sub", "mul"):
        define_pair(f"llvm.intr.{_sign}{_name}.with.overflow", _with_overflow)
    for _name in ("add", "sub", "shl"):
        elementwise(f"llvm.intr.{_sign}{_name}.sat")(_saturating)
