"""The float operations of arith and math that have exact results."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.semantics.operations.conversions import cast
from irdlvm.semantics.operations.fast_math import fast, rounding_mode
from irdlvm.semantics.operations.site import Purpose, ScalarMeaning, Site, elementwise
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.floats import standard_format
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    convert,
    holds,
    is_infinite,
    is_nan,
    is_zero,
    ite,
    negative,
    same_sort,
    to_bit,
    with_sign,
)
from irdlvm.terms.primitives import Sort


def define(
    name: str,
    function: ScalarMeaning,
    rounds: bool = False,
    signed_operands: bool = False,
    keeps_bits: bool = False,
    attributes: Sequence[str] = (),
) -> ScalarMeaning:
    meaning = fast(function, name if rounds else None, signed_operands, keeps_bits)
    return elementwise(name, "fastmath", *attributes)(meaning)


def _not_finite_if(site: Site, condition: Term) -> None:
    """A format with neither NaN nor infinity has no such result, which makes it poison."""
    if not site.sort.format.has_nan:
        site.poison_if(condition)


def _subtract(site: Site, a: Term, b: Term) -> Term:
    if a.sort.format.has_sign:
        return a - b
    signed = FLOAT_SORTS["f32"]
    return cast(site, convert(a, signed) - convert(b, signed), a.sort)


def _negate(site: Site, a: Term) -> Term:
    if not a.sort.format.has_sign:
        site.poison_if(~is_nan(a) & ~is_zero(a))
    return -a


def _divide(site: Site, a: Term, b: Term) -> Term:
    _not_finite_if(site, is_zero(b))
    return a / b


def _remainder(site: Site, a: Term, b: Term) -> Term:
    _not_finite_if(site, is_zero(b))
    return same_sort(Kind.FMOD, a, b)


def _root(site: Site, a: Term) -> Term:
    _not_finite_if(site, negative(a) & ~is_zero(a))
    return same_sort(Kind.FSQRT, a)


def _copy_sign(_: Site, a: Term, b: Term) -> Term:
    return with_sign(a, holds(Kind.HAS_SIGN, b))


def _define_rounded(
    name: str, function: ScalarMeaning, signed_operands: bool = False
) -> ScalarMeaning:
    """An operation that may name its rounding mode."""
    is_sum = name not in ("arith.mulf", "arith.divf")

    def rounded(site: Site, *operands: Term) -> Term | tuple[Term, ...]:
        mode, form = rounding_mode(site), operands[0].sort.format
        if mode is Rounding.RNE:
            return function(site, *operands)
        # Here a sum or a product is exact, and a quotient is on the right side of each tie.
        span = (len(operands) - 1) << form.exponent_width if is_sum else 0
        exponent_width = max(form.exponent_width + 2, (2 * form.precision).bit_length() + 1)
        wide = Sort.of(standard_format(exponent_width, span + 3 * form.precision + exponent_width))
        first, *others = (convert(operand, wide) for operand in operands)
        if is_sum and mode is Rounding.RTN:  # A sum that cancels is then -0.
            exact = function(site, -first, *others[:-1], -others[-1])
            assert isinstance(exact, Term)
            return cast(site, -exact, operands[0].sort, mode)
        exact = function(site, first, *others)
        assert isinstance(exact, Term)
        return cast(site, exact, operands[0].sort, mode)

    return define(name, rounded, True, signed_operands, attributes=["roundingmode"])


def _flush(_: Site, a: Term) -> Term:
    is_subnormal = ~(holds(Kind.IS_NORMAL, a) | is_nan(a) | is_infinite(a))
    return ite(is_subnormal, with_sign(a.like(0), negative(a)), a)


add = _define_rounded("arith.addf", lambda _, a, b: a + b)
subtract = _define_rounded("arith.subf", _subtract)
multiply = _define_rounded("arith.mulf", lambda _, a, b: a * b)
_define_rounded("arith.divf", _divide, signed_operands=True)
_define_rounded("math.fma", lambda _, a, b, c: same_sort(Kind.FMA, a, b, c))
define("arith.remf", _remainder, rounds=True)
define("math.sqrt", _root, rounds=True)
define("arith.flush_denormals", _flush)
negate = define("arith.negf", _negate, keeps_bits=True)
define("math.absf", lambda _, a: abs(a), keeps_bits=True)
define("math.copysign", _copy_sign, signed_operands=True, keeps_bits=True)
define("math.floor", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTN))
define("math.ceil", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTP))
define("math.trunc", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTZ))
define("math.round", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RNA))
define("math.roundeven", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RNE))
define("math.isnan", lambda _, a: to_bit(is_nan(a)))
define("math.isinf", lambda _, a: to_bit(is_infinite(a)))
define("math.isnormal", lambda _, a: to_bit(holds(Kind.IS_NORMAL, a)))
define("math.isfinite", lambda _, a: to_bit(~(is_nan(a) | is_infinite(a))))


def _extreme(a: Term, b: Term, largest: bool) -> Term:
    """NaN if either is, with -0 below +0."""
    below = holds(Kind.FLT, a, b) | (negative(a) & ~negative(b))
    ordered = ite(below, b, a) if largest else ite(below, a, b)
    return ite(is_nan(a), a, ite(is_nan(b), b, ordered))


def _extreme_number(site: Site, a: Term, b: Term, largest: bool) -> Term:
    """The other if one is NaN, and either of two zeros."""
    tie = is_zero(a) & is_zero(b) & (negative(a) ^ negative(b))
    sign = site.world.choose(Purpose.ZERO_TIE, FALSE if largest else TRUE, [a.number, b.number])
    ordered = ite(tie, with_sign(a.like(0), sign), _extreme(a, b, largest))
    return ite(is_nan(a), b, ite(is_nan(b), a, ordered))


def _extreme_of_numbers(a: Term, b: Term, largest: bool) -> Term:
    """The other if one is NaN, with -0 below +0."""
    return ite(is_nan(a), b, ite(is_nan(b), a, _extreme(a, b, largest)))


def _clamp(site: Site, a: Term, low: Term, high: Term) -> Term:
    site.poison_if(holds(Kind.FLT, high, low))
    return _extreme(_extreme(a, high, largest=False), low, largest=True)


define("arith.maximumf", lambda _, a, b: _extreme(a, b, largest=True))
define("arith.minimumf", lambda _, a, b: _extreme(a, b, largest=False))
define("arith.maxnumf", lambda site, a, b: _extreme_number(site, a, b, largest=True))
define("arith.minnumf", lambda site, a, b: _extreme_number(site, a, b, largest=False))
define("arith.maximumnumf", lambda _, a, b: _extreme_of_numbers(a, b, largest=True))
define("arith.minimumnumf", lambda _, a, b: _extreme_of_numbers(a, b, largest=False))
define("math.clampf", _clamp)


def _compare(site: Site, a: Term, b: Term) -> Term:
    """The predicates are false, eq, gt, ge, lt, le, ne and ord; the same or unordered; true."""
    predicate = site.number("predicate", 16)
    less, same, more = holds(Kind.FLT, a, b), holds(Kind.FEQ, a, b), holds(Kind.FLT, b, a)
    unordered = is_nan(a) | is_nan(b)
    relations = (same, more, more | same, less, less | same, less | more)
    table = (FALSE, *relations, ~unordered, *(r | unordered for r in relations), unordered, TRUE)
    return to_bit(table[predicate])


elementwise("arith.cmpf", "predicate", "fastmath")(fast(_compare))
