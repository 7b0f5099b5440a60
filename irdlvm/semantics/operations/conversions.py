"""The casts of arith to, from and between floats."""

from __future__ import annotations

from fractions import Fraction

from irdlvm.semantics.operations.fast_math import any_encoding, fast, rounding_mode
from irdlvm.semantics.operations.site import Site, elementwise
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    FALSE,
    Term,
    constant,
    convert,
    from_bits,
    holds,
    is_infinite,
    is_nan,
    is_zero,
    make,
    negative,
    to_bits,
)
from irdlvm.terms.primitives import Sort


def cast(site: Site, a: Term, sort: Sort, mode: Rounding = Rounding.RNE) -> Term:
    """Round a float to a format. It is poison if the format has nothing like it."""
    if not sort.format.has_sign:
        site.poison_if(negative(a) & ~is_zero(a))
    elif not sort.format.has_nan:
        site.poison_if(is_nan(a) | is_infinite(a))
    return convert(a, sort, mode)


def _cast(site: Site, a: Term) -> Term:
    return cast(site, a, site.sort, rounding_mode(site))


def _scale(site: Site, scale: Term, sort: Sort) -> Term:
    """The power of two that a scale stands for, in the format in which it is applied."""
    return cast(site, cast(site, scale, FLOAT_SORTS["f8E8M0FNU"]), sort)


def _scale_up(site: Site, a: Term, scale: Term) -> Term:
    return cast(site, a, site.sort) * _scale(site, scale, site.sort)


def _scale_down(site: Site, a: Term, scale: Term) -> Term:
    divisor = _scale(site, scale, a.sort)
    site.poison_if(FALSE if a.sort.format.has_nan else is_zero(divisor))
    return _cast(site, a / divisor)


for _name, _function, _attributes in (
    ("arith.extf", _cast, ()),
    ("arith.truncf", _cast, ("roundingmode",)),
    ("arith.convertf", _cast, ("roundingmode",)),
    ("arith.scaling_extf", _scale_up, ()),
    ("arith.scaling_truncf", _scale_down, ("roundingmode",)),
):
    elementwise(_name, "fastmath", *_attributes)(fast(_function, _name))


@elementwise("arith.sitofp arith.uitofp", "nonNeg")
def from_integer(site: Site, a: Term) -> Term:
    signed, form = site.name == "arith.sitofp", site.sort.format
    if (signed and not form.has_sign) or "nonNeg" in site.attributes:
        site.poison_if(negative(a))
    result = make(Kind.FROM_SIGNED if signed else Kind.FROM_UNSIGNED, site.sort, a)
    return result if form.has_infinity else any_encoding(site, result)


@elementwise("arith.fptosi arith.fptoui")
def to_integer(site: Site, a: Term) -> Term:
    signed, form = site.name == "arith.fptosi", a.sort.format
    limit, little = 1 << (site.sort.width - signed), Fraction(1, 4 << form.precision)
    # The last floats that are in range.
    low = constant(a.sort, form.encode(little - 1 - limit * signed, Rounding.RTZ))
    high = constant(a.sort, form.encode(limit - little, Rounding.RTZ))
    is_too_low = holds(Kind.FLT, a, low) if form.has_sign else FALSE
    site.poison_if(is_nan(a) | is_too_low | holds(Kind.FLT, high, a))
    return make(Kind.TO_SIGNED if signed else Kind.TO_UNSIGNED, site.sort, a)


elementwise("arith.bitcast")(lambda site, a: from_bits(site.sort, to_bits(a)))
