"""The functions of the math dialect that are not correctly rounded.

Each has the values that Annex F of C and section 9.2 of IEEE 754 fix. Elsewhere it is
uninterpreted, and there it is never NaN.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial
from math import inf, nan

from irdlvm.semantics.operations.conversions import cast
from irdlvm.semantics.operations.floating import define
from irdlvm.semantics.operations.site import ScalarMeaning, Site
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.floats import Number
from irdlvm.terms.kinds import Function, Kind, Rounding
from irdlvm.terms.language import (
    Term,
    convert,
    equal,
    holds,
    is_infinite,
    is_nan,
    is_zero,
    ite,
    negative,
    number,
    same_sort,
    with_sign,
)

_PI = Fraction(0x3243F6A8885A308D313198A2E03707344A4093822299F31D0, 1 << 192)
_MAX_PRODUCT = 8  # Over the reals, a whole power up to this is a product.

Case = tuple[Term, Term | Number]  # A condition, and the result if it is the first that holds.


def _first(cases: Sequence[Case], otherwise: Term) -> Term:
    for condition, result in reversed(cases):
        value = result if isinstance(result, Term) else number(otherwise.sort, result)
        otherwise = ite(condition, value, otherwise)
    return otherwise


def _is(x: Term, value: Number) -> Term:
    return holds(Kind.FEQ, x, number(x.sort, value))


def _below(x: Term, value: Number) -> Term:
    return holds(Kind.FLT, x, number(x.sort, value))


def _beyond_one(x: Term) -> Term:
    return _below(-abs(x), -1)


def _signed(size: Number, x: Term) -> Term:
    return with_sign(number(x.sort, size), negative(x))


def _exponential(x: Term) -> list[Case]:
    return [(is_zero(x), 1), (_is(x, -inf), 0), (_is(x, inf), inf)]


def _logarithm(x: Term) -> list[Case]:
    return [(is_zero(x), -inf), (_is(x, 1), 0), (_below(x, 0), nan), (_is(x, inf), inf)]


def _unbounded_odd(x: Term) -> list[Case]:
    return [(is_zero(x) | is_infinite(x), x)]


def _periodic_odd(x: Term) -> list[Case]:
    return [(is_zero(x), x), (is_infinite(x), nan)]


def _bounded_odd(bound: Number, x: Term) -> list[Case]:
    return [(is_zero(x), x), (is_infinite(x), _signed(bound, x))]


def _angle(y: Term, x: Term) -> list[Case]:
    along_x = ite(negative(x), _signed(_PI, y), _signed(0, y))
    diagonal = ite(negative(x), _signed(_PI * 3 / 4, y), _signed(_PI / 4, y))
    return [
        (is_infinite(y) & is_infinite(x), diagonal),
        (is_zero(y) | is_infinite(x), along_x),
        (is_zero(x) | is_infinite(y), _signed(_PI / 2, y)),
    ]


# For operands that are not NaN.
_FIXED: dict[str, Callable[..., list[Case]]] = {
    "acos": lambda x: [(_is(x, 1), 0), (_beyond_one(x), nan)],
    "acosh": lambda x: [(_is(x, 1), 0), (_below(x, 1), nan), (_is(x, inf), inf)],
    "asin": lambda x: [(is_zero(x), x), (_beyond_one(x), nan)],
    "asinh": _unbounded_odd,
    "atan": partial(_bounded_odd, _PI / 2),
    "atan2": _angle,
    "atanh": lambda x: [(is_zero(x), x), (_is(abs(x), 1), _signed(inf, x)), (_beyond_one(x), nan)],
    "cbrt": _unbounded_odd,
    "cos": lambda x: [(is_zero(x), 1), (is_infinite(x), nan)],
    "cosh": lambda x: [(is_zero(x), 1), (is_infinite(x), inf)],
    "erf": partial(_bounded_odd, 1),
    "erfc": lambda x: [(_is(x, -inf), 2), (_is(x, inf), 0)],
    "exp": _exponential,
    "exp2": _exponential,
    "expm1": lambda x: [(_is(x, -inf), -1), *_unbounded_odd(x)],
    "log": _logarithm,
    "log10": _logarithm,
    "log1p": lambda x: [(_is(x, -1), -inf), (_below(x, -1), nan), *_unbounded_odd(x)],
    "log2": _logarithm,
    "rsqrt": lambda x: [(is_zero(x), _signed(inf, x)), (_below(x, 0), nan), (_is(x, inf), 0)],
    "sin": _periodic_odd,
    "sinh": _unbounded_odd,
    "tan": _periodic_odd,
    "tanh": partial(_bounded_odd, 1),
}


def _evaluate(name: str, site: Site, *operands: Term) -> Term:
    x = operands[0]
    result = site.world.apply(Function(f"math.{name}"), x.sort, operands)
    return _first([*((is_nan(a), nan) for a in operands), *_FIXED[name](*operands)], result)


def _reciprocal_root(site: Site, x: Term) -> Term:
    formula = number(x.sort, 1) / same_sort(Kind.FSQRT, x)
    return same_sort(Kind.IDEAL, _evaluate("rsqrt", site, x), formula)


def _is_whole(x: Term) -> Term:
    return holds(Kind.FEQ, x, same_sort(Kind.FROUND, x, mode=Rounding.RTZ))


def _power(site: Site, x: Term, y: Term) -> Term:
    cases: list[Case] = [(_is(x, 1) | (is_zero(y) if y.sort.is_float else equal(y, 0)), 1)]
    cases.append((is_nan(x), nan))
    if y.sort.is_float:
        is_odd = _is_whole(y) & ~_is_whole(y * number(y.sort, 0.5))
        cases += [
            (is_nan(y), nan),
            (is_infinite(y) & _is(x, -1), 1),
            (is_infinite(y), _first([(_beyond_one(x) ^ negative(y), inf)], number(x.sort, 0))),
            (_below(x, 0) & ~is_infinite(x) & ~_is_whole(y), nan),
        ]
    else:
        is_odd = equal(y & 1, 1)
    size = _first([(is_infinite(x) ^ negative(y), inf)], number(x.sort, 0))
    cases.append((is_zero(x) | is_infinite(x), with_sign(size, negative(x) & is_odd)))
    return _as_product(_first(cases, site.world.apply(Function(site.name), x.sort, [x, y])), x, y)


def _as_product(power: Term, x: Term, y: Term) -> Term:
    if y.value is None:
        return power
    count = y.sort.format.decode(y.value) if y.sort.is_float else y.sort.signed(y.value)
    if abs(count) not in range(1, _MAX_PRODUCT + 1):
        return power
    product = x
    for _ in range(abs(int(count)) - 1):
        product *= x
    return same_sort(Kind.IDEAL, power, product if count > 0 else number(x.sort, 1) / product)


def in_a_library_format(function: ScalarMeaning) -> ScalarMeaning:
    """No library has the formats of 8 bits or fewer. As in MLIR's lowerings, f32 stands in."""

    def widened(site: Site, *operands: Term) -> Term | tuple[Term, ...]:
        sort = operands[0].sort
        if sort.width > 8:
            return function(site, *operands)
        wide = [convert(a, FLOAT_SORTS["f32"]) if a.sort.is_float else a for a in operands]
        computed = function(site, *wide)
        results = computed if isinstance(computed, tuple) else (computed,)
        return tuple(cast(site, result, sort) for result in results)

    return widened


_MEANINGS: dict[str, ScalarMeaning] = {
    **{name: partial(_evaluate, name) for name in _FIXED},
    "rsqrt": _reciprocal_root,
    "sincos": lambda site, x: (_evaluate("sin", site, x), _evaluate("cos", site, x)),
    "powf": _power,
    "fpowi": _power,
}
for _name, _function in _MEANINGS.items():
    define(f"math.{_name}", in_a_library_format(_function), rounds=True, signed_operands=True)
