"""The float operations of arith and math, and the fast-math flags."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.semantics.operations.site import Purpose, ScalarMeaning, Site, elementwise
from irdlvm.terms.kinds import Function, Kind, Rounding
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    any_of,
    constant,
    equal,
    holds,
    is_nan,
    ite,
    make,
    negative,
    number,
    same_sort,
    to_bit,
    with_sign,
)
from irdlvm.terms.primitives import Sort

FAST_MATH = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
# These allow a result other than IEEE's, without saying which.
LOOSE_FLAGS = ("reassoc", "arcp", "contract", "afn")
LOOSE = Purpose.FAST_MATH
# The ways to compute a result are numbered. There are enough for each step to have its own.
_IEEE_WAY = constant(Sort(32), 0)


def _any_zero(site: Site, a: Term) -> Term:
    sign = site.world.choose(Purpose.ZERO_SIGN, negative(a), [a])
    return ite(holds(Kind.IS_ZERO, a), with_sign(a.like(0), sign), a)


def fast(
    function: ScalarMeaning, rounds: str | None = None, signed_operands: bool = False
) -> ScalarMeaning:
    """Add the fast-math flags to a meaning.

    `rounds` names the computation if it is inexact. `signed_operands` says that the sign of a zero
    operand can change more than the sign of a zero result.
    """

    def flagged(site: Site, *operands: Term) -> tuple[Term, ...]:
        bits = site.number("fastmath", 1 << len(FAST_MATH))
        flags = [flag for place, flag in enumerate(FAST_MATH) if bits >> place & 1]
        used: Sequence[Term] = operands
        if "nsz" in flags and signed_operands:
            used = [_any_zero(site, a) if a.sort.is_float else a for a in operands]
        computed = function(site, *used)
        results = computed if isinstance(computed, tuple) else (computed,)
        loose = tuple(flag for flag in flags if flag in LOOSE_FLAGS)
        if loose and rounds:
            results = tuple(
                _loosen(site, Function(rounds, i, loose), r, used) for i, r in enumerate(results)
            )
        floats = [a for a in (*operands, *results) if a.sort.is_float]
        for flag, test in (("nnan", Kind.IS_NAN), ("ninf", Kind.IS_INFINITE)):
            if flag in flags:
                site.poison_if(any_of(holds(test, a) for a in floats))
        if "nsz" in flags:
            results = tuple(_any_zero(site, r) if r.sort.is_float else r for r in results)
        return results

    return flagged


def _loosen(site: Site, function: Function, exact: Term, operands: Sequence[Term]) -> Term:
    way = site.world.choose(LOOSE, _IEEE_WAY, [exact])
    if way is _IEEE_WAY:
        return exact
    other = site.world.apply(function, exact.sort, [*operands, way])
    return same_sort(Kind.IDEAL, ite(equal(way, _IEEE_WAY), exact, other), exact)


def define(
    name: str, function: ScalarMeaning, rounds: bool = False, signed_operands: bool = False
) -> ScalarMeaning:
    meaning = fast(function, name if rounds else None, signed_operands)
    return elementwise(name, "fastmath")(meaning)


add = define("arith.addf", lambda _, a, b: a + b, rounds=True)
subtract = define("arith.subf", lambda _, a, b: a - b, rounds=True)
multiply = define("arith.mulf", lambda _, a, b: a * b, rounds=True)
negate = define("arith.negf", lambda _, a: -a)
define("arith.divf", lambda _, a, b: a / b, rounds=True, signed_operands=True)
define("arith.remf", lambda _, a, b: same_sort(Kind.FMOD, a, b), rounds=True)
define("math.sqrt", lambda _, a: same_sort(Kind.FSQRT, a), rounds=True)
define("math.fma", lambda _, a, b, c: same_sort(Kind.FMA, a, b, c), rounds=True)
define("math.absf", lambda _, a: abs(a))
define("math.floor", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTN))
define("math.ceil", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTP))
define("math.trunc", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RTZ))
define("math.round", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RNA))
define("math.roundeven", lambda _, a: same_sort(Kind.FROUND, a, mode=Rounding.RNE))
define("math.isnan", lambda _, a: to_bit(is_nan(a)))
define("math.isinf", lambda _, a: to_bit(holds(Kind.IS_INFINITE, a)))
define("math.isnormal", lambda _, a: to_bit(holds(Kind.IS_NORMAL, a)))
define("math.isfinite", lambda _, a: to_bit(~(is_nan(a) | holds(Kind.IS_INFINITE, a))))


def _copy_sign(site: Site, a: Term, b: Term) -> Term:
    stored = FALSE if b.value is None else negative(make(Kind.TO_BITS, Sort(b.sort.width), b))
    return with_sign(a, ite(is_nan(b), site.world.choose(Purpose.NAN, stored, [b]), negative(b)))


define("math.copysign", _copy_sign, signed_operands=True)


def _extreme(a: Term, b: Term, largest: bool) -> Term:
    """NaN if either is, with -0 below +0."""
    below = holds(Kind.FLT, a, b) | (negative(a) & ~negative(b))
    ordered = ite(below, b, a) if largest else ite(below, a, b)
    return ite(is_nan(a), a, ite(is_nan(b), b, ordered))


def _extreme_number(site: Site, a: Term, b: Term, largest: bool) -> Term:
    """The other if one is NaN, and either of two zeros."""
    tie = holds(Kind.IS_ZERO, a) & holds(Kind.IS_ZERO, b) & (negative(a) ^ negative(b))
    sign = site.world.choose(Purpose.ZERO_TIE, FALSE if largest else TRUE, [a, b])
    ordered = ite(tie, with_sign(a.like(0), sign), _extreme(a, b, largest))
    return ite(is_nan(a), b, ite(is_nan(b), a, ordered))


define("arith.maximumf", lambda _, a, b: _extreme(a, b, largest=True))
define("arith.minimumf", lambda _, a, b: _extreme(a, b, largest=False))
define("arith.maxnumf", lambda site, a, b: _extreme_number(site, a, b, largest=True))
define("arith.minnumf", lambda site, a, b: _extreme_number(site, a, b, largest=False))
define("math.clampf", lambda _, a, low, high: _extreme(_extreme(a, high, False), low, True))


def _compare(site: Site, a: Term, b: Term) -> Term:
    """The predicates are false, eq, gt, ge, lt, le, ne and ord; the same or unordered; true."""
    predicate = site.number("predicate", 16)
    less, same, more = holds(Kind.FLT, a, b), holds(Kind.FEQ, a, b), holds(Kind.FLT, b, a)
    unordered = is_nan(a) | is_nan(b)
    relations = (same, more, more | same, less, less | same, less | more)
    table = (FALSE, *relations, ~unordered, *(r | unordered for r in relations), unordered, TRUE)
    return to_bit(table[predicate])


elementwise("arith.cmpf", "predicate", "fastmath")(fast(_compare))


def _convert(site: Site, a: Term) -> Term:
    mode = list(Rounding)[site.number("roundingmode", len(Rounding))]
    return make(Kind.FCONVERT, site.sort, a, mode=mode)


def _narrow(site: Site, a: Term) -> Term | tuple[Term, ...]:
    mode = site.number("roundingmode", len(Rounding))
    return fast(_convert, f"arith.truncf {mode}")(site, a)


define("arith.extf", _convert, rounds=True)
elementwise("arith.truncf", "fastmath", "roundingmode")(_narrow)
elementwise("arith.sitofp")(lambda site, a: make(Kind.FROM_SIGNED, site.sort, a))
elementwise("arith.uitofp")(lambda site, a: make(Kind.FROM_UNSIGNED, site.sort, a))


@elementwise("arith.fptosi arith.fptoui")
def to_integer(site: Site, a: Term) -> Term:
    signed, form = site.name == "arith.fptosi", a.sort.format
    limit = 1 << (site.sort.width - signed)
    # The nearest floats that are out of range. They are infinite if no finite float is.
    below = constant(a.sort, form.round(-limit - 1 if signed else -1, Rounding.RTN))
    above = constant(a.sort, form.round(limit, Rounding.RTP))
    site.poison_if(~(holds(Kind.FLT, below, a) & holds(Kind.FLT, a, above)))
    return make(Kind.TO_SIGNED if signed else Kind.TO_UNSIGNED, site.sort, a)


def bits_of(site: Site, a: Term) -> Term:
    if not a.sort.is_float:
        return a
    form, bits = a.sort.format, make(Kind.TO_BITS, Sort(a.sort.width), a)
    chosen = site.world.choose(Purpose.NAN, bits, [a])
    payload = holds(Kind.ULT, chosen.like(form.infinity), chosen & (form.sign - 1))
    return ite(is_nan(a), ite(payload, chosen, chosen.like(form.nan)), bits)


def from_bits(sort: Sort, bits: Term) -> Term:
    return make(Kind.FROM_BITS, sort, bits) if sort.is_float else bits


elementwise("arith.bitcast")(
    lambda site, a: a if a.sort == site.sort else from_bits(site.sort, bits_of(site, a))
)


def _uninterpreted(site: Site, *operands: Term) -> Term:
    return site.world.apply(Function(site.name), site.sort, operands)


def _reciprocal_root(site: Site, a: Term) -> Term:
    return same_sort(
        Kind.IDEAL, _uninterpreted(site, a), number(a.sort, 1) / same_sort(Kind.FSQRT, a)
    )


def _sine_and_cosine(site: Site, a: Term) -> tuple[Term, ...]:
    return tuple(site.world.apply(Function(name), a.sort, [a]) for name in ("math.sin", "math.cos"))


def _power(site: Site, a: Term, b: Term) -> Term:
    """Over the reals, a small whole power is a product."""
    result = _uninterpreted(site, a, b)
    if b.value is None:
        return result
    count = b.sort.format.decode(b.value) if b.sort.is_float else b.sort.signed(b.value)
    if count not in range(-8, 9) or count == 0:
        return result
    product = a
    for _ in range(int(abs(count)) - 1):
        product *= a
    return same_sort(Kind.IDEAL, result, product if count > 0 else number(a.sort, 1) / product)


_TRANSCENDENTAL = (
    "acos acosh asin asinh atan atan2 atanh cbrt cos cosh erf erfc exp exp2 expm1 "
    "log log10 log1p log2 sin sinh tan tanh"
)
_INEXACT: dict[str, ScalarMeaning] = {
    **dict.fromkeys(_TRANSCENDENTAL.split(), _uninterpreted),
    "rsqrt": _reciprocal_root,
    "sincos": _sine_and_cosine,
    "powf": _power,
    "fpowi": _power,
}
for _name, _function in _INEXACT.items():
    define(f"math.{_name}", _function, rounds=True, signed_operands=True)
