"""What a float operation may do besides giving IEEE's result: its NaN, and the fast-math flags."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.semantics.operations.site import Purpose, ScalarMeaning, Site, World
from irdlvm.terms.kinds import Function, Kind, Rounding
from irdlvm.terms.language import (
    Term,
    any_of,
    constant,
    equal,
    is_infinite,
    is_nan,
    is_zero,
    ite,
    negative,
    same_sort,
    with_sign,
)
from irdlvm.terms.primitives import Sort

FAST_MATH = ("reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn")
# These allow a result other than IEEE's, without saying which.
LOOSE_FLAGS = ("reassoc", "arcp", "contract", "afn")
_MODES = tuple(Rounding)
_ODD = ("arith.mulf", "arith.divf")
# The ways to compute a result are numbered. There are enough for each step to have its own.
_IEEE_WAY = constant(Sort(32), 0)


def any_encoding(site: Site, a: Term) -> Term:
    """A result of arithmetic. If it is a NaN, then it is any NaN."""
    if not (a.sort.is_float and a.sort.format.has_many_nans):
        return a
    wanted = site.world.choose(Purpose.NAN, a.like(a.sort.format.nan), [a.number])
    return same_sort(Kind.ENCODED, a, wanted)


def rounding_mode(site: Site) -> Rounding:
    return _MODES[site.number("roundingmode", len(_MODES))]


def fast(
    function: ScalarMeaning,
    rounds: str | None = None,
    signed_operands: bool = False,
    keeps_bits: bool = False,
) -> ScalarMeaning:
    """Add the fast-math flags to a meaning, and the choice of a NaN unless it `keeps_bits`.

    `rounds` names the computation if it is inexact. `signed_operands` says that the sign of a zero
    operand can change more than the sign of a zero result.
    """

    def flagged(site: Site, *operands: Term) -> tuple[Term, ...]:
        bits = site.number("fastmath", 1 << len(FAST_MATH))
        flags = [flag for place, flag in enumerate(FAST_MATH) if bits >> place & 1] if bits else []
        used: Sequence[Term] = operands
        if "nsz" in flags and signed_operands:
            used = [_any_zero(site, a) for a in operands]
        computed = function(site, *used)
        results = computed if isinstance(computed, tuple) else (computed,)
        loose = tuple(flag for flag in flags if flag in LOOSE_FLAGS)
        if loose and rounds:
            results = tuple(
                _loosen(site, Function(rounds, part, loose, rounding_mode(site)), result, used)
                for part, result in enumerate(results)
            )
        for flag, test in (("nnan", is_nan), ("ninf", is_infinite)):
            if flag in flags:
                site.poison_if(any_of(test(a) for a in (*operands, *results) if a.sort.is_float))
        if "nsz" in flags:
            results = tuple(_any_zero(site, result) for result in results)
        return results if keeps_bits else tuple(any_encoding(site, result) for result in results)

    return flagged


def _any_zero(site: Site, a: Term) -> Term:
    if not (a.sort.is_float and a.sort.format.has_negative_zero):
        return a
    sign = site.world.choose(Purpose.ZERO_SIGN, negative(a), [a.number])
    return ite(is_zero(a), with_sign(a.like(0), sign), a)


def loosened(world: World, function: Function, exact: Term, operands: Sequence[Term]) -> Term:
    """The exact result, or any of some other, unknown ones."""
    way = world.choose(Purpose.FAST_MATH, _IEEE_WAY, [exact.number])
    if way is _IEEE_WAY:
        return exact
    # No way to compute a result tells a - b from a + -b, or (-a) * b from -(a * b).
    if function.operation == "arith.subf":
        function, operands = function._replace(operation="arith.addf"), (operands[0], -operands[1])
    is_odd = function.operation in _ODD and function.mode is Rounding.RNE
    signs = [is_odd and a.kind is Kind.FNEG for a in operands]
    plain = [-a if is_negated else a for a, is_negated in zip(operands, signs, strict=True)]
    other = world.apply(function, exact.sort, [*plain, way])
    return ite(equal(way, _IEEE_WAY), exact, -other if sum(signs) % 2 else other)


def _loosen(site: Site, function: Function, exact: Term, operands: Sequence[Term]) -> Term:
    result = loosened(site.world, function, exact, operands)
    return exact if result is exact else same_sort(Kind.IDEAL, result, exact)
