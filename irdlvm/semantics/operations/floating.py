"""The float operations of arith and math, and the fast-math flags."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.semantics.operations.site import ScalarMeaning, Site, elementwise
from irdlvm.terms.floats import ROUNDING_MODES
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
LOOSE = "fast-math"  # The purpose of the choice to use them, and the start of its function's name.
# The ways to compute a result are numbered. There are enough for each step to have its own.
_IEEE_WAY = constant(Sort(32), 0)


def _any_zero(site: Site, a: Term) -> Term:
    sign = site.world.choose("sign of zero", negative(a), [a])
    return ite(holds("is_zero", a), with_sign(a.like(0), sign), a)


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
        loose = ",".join(flag for flag in flags if flag in LOOSE_FLAGS)
        if loose and rounds:
            name = f"{LOOSE} {loose} {rounds}"
            results = tuple(_loosen(site, f"{name} {i}", r, used) for i, r in enumerate(results))
        floats = [a for a in (*operands, *results) if a.sort.is_float]
        for flag, test in (("nnan", "is_nan"), ("ninf", "is_infinite")):
            if flag in flags:
                site.poison_if(any_of(holds(test, a) for a in floats))
        if "nsz" in flags:
            results = tuple(_any_zero(site, r) if r.sort.is_float else r for r in results)
        return results

    return flagged


def _loosen(site: Site, name: str, exact: Term, operands: Sequence[Term]) -> Term:
    way = site.world.choose(LOOSE, _IEEE_WAY, [exact])
    if way is _IEEE_WAY:
        return exact
    other = site.world.apply(name, exact.sort, [*operands, way])
    return same_sort("ideal", ite(equal(way, _IEEE_WAY), exact, other), exact)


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
define("arith.remf", lambda _, a, b: same_sort("fmod", a, b), rounds=True)
define("math.sqrt", lambda _, a: same_sort("fsqrt", a), rounds=True)
define("math.fma", lambda _, a, b, c: same_sort("fma", a, b, c), rounds=True)
define("math.absf", lambda _, a: abs(a))
define("math.floor", lambda _, a: same_sort("fround", a, detail="RTN"))
define("math.ceil", lambda _, a: same_sort("fround", a, detail="RTP"))
define("math.trunc", lambda _, a: same_sort("fround", a, detail="RTZ"))
define("math.round", lambda _, a: same_sort("fround", a, detail="RNA"))
define("math.roundeven", lambda _, a: same_sort("fround", a, detail="RNE"))
define("math.isnan", lambda _, a: to_bit(is_nan(a)))
define("math.isinf", lambda _, a: to_bit(holds("is_infinite", a)))
define("math.isnormal", lambda _, a: to_bit(holds("is_normal", a)))
define("math.isfinite", lambda _, a: to_bit(~(is_nan(a) | holds("is_infinite", a))))


def _copy_sign(site: Site, a: Term, b: Term) -> Term:
    stored = FALSE if b.value is None else negative(make("to_bits", Sort(b.sort.width), b))
    return with_sign(a, ite(is_nan(b), site.world.choose("sign of NaN", stored, [b]), negative(b)))


define("math.copysign", _copy_sign, signed_operands=True)


def _extreme(a: Term, b: Term, largest: bool) -> Term:
    """NaN if either is, with -0 below +0."""
    below = holds("flt", a, b) | (negative(a) & ~negative(b))
    ordered = ite(below, b, a) if largest else ite(below, a, b)
    return ite(is_nan(a), a, ite(is_nan(b), b, ordered))


def _extreme_number(site: Site, a: Term, b: Term, largest: bool) -> Term:
    """The other if one is NaN, and either of two zeros."""
    tie = holds("is_zero", a) & holds("is_zero", b) & (negative(a) ^ negative(b))
    sign = site.world.choose("tie of zeros", FALSE if largest else TRUE, [a, b])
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
    less, same, more = holds("flt", a, b), holds("feq", a, b), holds("flt", b, a)
    unordered = is_nan(a) | is_nan(b)
    relations = (same, more, more | same, less, less | same, less | more)
    table = (FALSE, *relations, ~unordered, *(r | unordered for r in relations), unordered, TRUE)
    return to_bit(table[predicate])


elementwise("arith.cmpf", "predicate", "fastmath")(fast(_compare))


def _convert(site: Site, a: Term) -> Term:
    mode = ROUNDING_MODES[site.number("roundingmode", len(ROUNDING_MODES))]
    return make("fconvert", site.sort, a, detail=mode)


def _narrow(site: Site, a: Term) -> Term | tuple[Term, ...]:
    mode = site.number("roundingmode", len(ROUNDING_MODES))
    return fast(_convert, f"arith.truncf {mode}")(site, a)


define("arith.extf", _convert, rounds=True)
elementwise("arith.truncf", "fastmath", "roundingmode")(_narrow)
elementwise("arith.sitofp")(lambda site, a: make("from_signed", site.sort, a))
elementwise("arith.uitofp")(lambda site, a: make("from_unsigned", site.sort, a))


@elementwise("arith.fptosi arith.fptoui")
def to_integer(site: Site, a: Term) -> Term:
    signed, form = site.name == "arith.fptosi", a.sort.format
    limit = 1 << (site.sort.width - signed)
    # The nearest floats that are out of range. They are infinite if no finite float is.
    below = constant(a.sort, form.round(-limit - 1 if signed else -1, "RTN"))
    above = constant(a.sort, form.round(limit, "RTP"))
    site.poison_if(~(holds("flt", below, a) & holds("flt", a, above)))
    return make("to_signed" if signed else "to_unsigned", site.sort, a)


def bits_of(site: Site, a: Term) -> Term:
    if not a.sort.is_float:
        return a
    form, bits = a.sort.format, make("to_bits", Sort(a.sort.width), a)
    chosen = site.world.choose("bits of NaN", bits, [a])
    payload = holds("ult", chosen.like(form.infinity), chosen & (form.sign - 1))
    return ite(is_nan(a), ite(payload, chosen, chosen.like(form.nan)), bits)


def from_bits(sort: Sort, bits: Term) -> Term:
    return make("from_bits", sort, bits) if sort.is_float else bits


elementwise("arith.bitcast")(
    lambda site, a: a if a.sort == site.sort else from_bits(site.sort, bits_of(site, a))
)


def _uninterpreted(site: Site, *operands: Term) -> Term:
    return site.world.apply(site.name, site.sort, operands)


def _reciprocal_root(site: Site, a: Term) -> Term:
    return same_sort("ideal", _uninterpreted(site, a), number(a.sort, 1) / same_sort("fsqrt", a))


def _sine_and_cosine(site: Site, a: Term) -> tuple[Term, ...]:
    return tuple(site.world.apply(name, a.sort, [a]) for name in ("math.sin", "math.cos"))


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
    return same_sort("ideal", result, product if count > 0 else number(a.sort, 1) / product)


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
