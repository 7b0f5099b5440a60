"""Verdicts that turn on the bits of NaNs, on a format, or on the values of a function."""

import re

import pytest
from support.functions import check

from irdlvm.semantics.values import FLOAT_SORTS


def verdict(source, target, t="f32", result="T", **options):
    """The bodies have %x and %y of type T, whose bits are of type I, and constants %k(1.0)."""
    signature = f"(%x: T, %y: T) -> {result}"
    names = {"T": t, "I": f"i{FLOAT_SORTS[t].width}"}
    texts = (spell(text, names) for text in (signature, source, target))
    return check(*texts, timeout=4, **options).verdict


def spell(text, names):
    lines = [line if ":" in line else f"{line} : T" for line in text.split(";")]
    constants = dict.fromkeys(re.findall(r"%k\((.*?)\)", text))
    text = ";".join(lines)
    for i, value in enumerate(constants):
        text = f"%k{i} = arith.constant {value} : T;" + text.replace(f"%k({value})", f"%k{i}")
    return re.sub(r"\b[TI]\b", lambda found: names[found[0]], text)


SAME = "return %x"
ODD = "%n = arith.negf %x; %s = math.{} %n; %r = arith.negf %s".format
NAN_BITS = {
    "arithmetic may keep the NaN": ("%r = arith.mulf %x, %k(1.0)", SAME, "proved"),
    "but need not": (SAME, "%r = arith.mulf %x, %k(1.0)", "refuted"),
    "negation is no subtraction": ("%r = arith.negf %x", "%r = arith.subf %k(-0.0), %x", "refuted"),
    "subtraction may negate": ("%r = arith.subf %k(-0.0), %x", "%r = arith.negf %x", "proved"),
    "a round trip may quieten": (
        SAME, "%w = arith.extf %x : T to f64; %r = arith.truncf %w : f64 to T", "refuted",
    ),
    "constants differ": ("return %k(0x7FC00000)", "return %k(0x7FC00001)", "refuted"),
    "copysign reads a NaN's sign": (
        "%r = math.copysign %x, %k(0xFFC00000)", "%a = math.absf %x; %r = arith.negf %a", "proved",
    ),
    "signs move out of a product": (
        "%p = arith.mulf %x, %y; %r = arith.negf %p",
        "%n = arith.negf %x; %r = arith.mulf %n, %y", "proved",
    ),
    "the magnitude of a square has no sign": (
        "%p = arith.mulf %x, %x; %r = math.absf %p", "%r = arith.mulf %x, %x", "refuted",
    ),
    "a chosen NaN may be made the usual one": (
        "%r = arith.addf %x, %y",
        "%s = arith.addf %x, %y; %c = arith.cmpf uno, %s, %s;"
        "%r = arith.select %c, %k(0x7FC00000), %s", "proved",
    ),
    "a sign from a computed NaN": (
        "%p = arith.mulf %x, %k(1.0); %r = math.copysign %y, %p",
        "%r = math.copysign %y, %x", "proved",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", NAN_BITS)
def test_bits_of_nans(name):
    source, target, expected = NAN_BITS[name]
    assert verdict(source, target) == expected


def test_one_execution_gives_one_nan():
    once = "%a = arith.addf %x, %y; return %a, %a : T, T"
    twice = "%a = arith.addf %x, %y; %b = arith.addf %y, %x; return %b, %a : T, T"
    assert verdict(twice, once, result="(T, T)") == "proved"
    assert verdict(once, twice, result="(T, T)") == "refuted"


def formats_where(expected, source, target, **options):
    return {t for t in FLOAT_SORTS if verdict(source, target, t, **options) == expected}


WITHOUT_NEGATIVE_ZERO = {"f8E4M3FNUZ", "f8E4M3B11FNUZ", "f8E5M2FNUZ"}


def test_each_format_is_judged_by_what_it_has():
    everywhere = FLOAT_SORTS.keys()
    assert formats_where("proved", "%r = arith.mulf %x, %y", "%r = arith.mulf %y, %x") == everywhere
    assert formats_where("proved", "%r = arith.divf %x, %k(1.0)", SAME) == everywhere
    plus_zero = formats_where("refuted", "%r = arith.addf %x, %k(0.0)", SAME)
    assert everywhere - plus_zero == WITHOUT_NEGATIVE_ZERO | {"f8E5M3FNU"}
    negated = "%n = arith.negf %y; %r = arith.addf %x, %n"
    assert formats_where("refuted", "%r = arith.subf %x, %y", negated) == {"f8E8M0FNU", "f8E5M3FNU"}
    ordered = "%r = arith.cmpf oeq, %x, %x", "%r = arith.constant 1 : i1"
    assert formats_where("proved", *ordered, result="i1") == {"f4E2M1FN", "f6E2M3FN", "f6E3M2FN"}


def test_a_remainder_that_the_solver_cannot_compute_is_not_guessed():
    remainder = "%r = arith.remf %x, %y"
    assert verdict(remainder, "%r = arith.remf %y, %x", "f128") == "refuted"
    assert verdict(remainder, "%a = math.absf %y; %r = arith.remf %x, %a", "f128") == "undecided"


def test_rounding_twice_is_harmless_only_with_twice_the_precision():
    through = (
        "%a = arith.extf %x : T to {0}; %b = arith.extf %y : T to {0};"
        "%s = arith.addf %a, %b : {0}; %r = arith.truncf %s : {0} to T"
    ).format
    assert verdict("%r = arith.addf %x, %y", through("f32"), "f8E4M3FN") == "proved"
    assert verdict("%r = arith.addf %x, %y", through("f128"), "f64") == "proved"
    assert verdict("%r = arith.addf %x, %y", through("f80"), "f64") == "refuted"


FUNCTIONS = {
    "exp of zero": ("%r = math.exp %k(0.0)", "return %k(1.0)", "proved"),
    "log of one is not -0": ("%r = math.log %k(1.0)", "return %k(-0.0)", "refuted"),
    "any power of one": ("%r = math.powf %k(1.0), %x", "return %k(1.0)", "proved"),
    "the zeroth power": ("%r = math.powf %x, %k(0.0)", "return %k(1.0)", "proved"),
    "a root is no power at -0": ("%r = math.powf %x, %k(0.5)", "%r = math.sqrt %x", "refuted"),
    "sine for cosine": ("%r = math.sin %x", "%r = math.cos %x", "refuted"),
    "log for log2": ("%r = math.log2 %x", "%r = math.log %x", "refuted"),
    "expm1 cancels": (
        "%r = math.expm1 %x", "%e = math.exp %x; %r = arith.subf %e, %k(1.0)", "refuted",
    ),
    "a square as a product": ("%r = math.powf %x, %k(2.0)", "%r = arith.mulf %x, %x", "proved"),
    "but not the other way": ("%r = arith.mulf %x, %x", "%r = math.powf %x, %k(2.0)", "undecided"),
    "sine is odd": ("%r = math.sin %x", ODD("sin"), "undecided"),
    "a right fold": ("%r = math.log2 %k(4.0)", "return %k(2.0)", "proved"),
    "a fold is not undone": ("return %k(2.0)", "%r = math.log2 %k(4.0)", "undecided"),
    "an inner error grows": (
        "%l = math.log %k(1000.0); %r = math.exp %l", "return %k(1000.0)", "undecided",
    ),
    "only a NaN gives a NaN": (
        "%e = math.tanh %x; %c = arith.cmpf uno, %e, %e; %r = arith.select %c, %x, %y",
        "%c = arith.cmpf uno, %x, %x; %r = arith.select %c, %x, %y", "proved",
    ),
}  # fmt: skip


@pytest.mark.parametrize("t", ["f16", "f32", "f128"])
@pytest.mark.parametrize("name", FUNCTIONS)
def test_values_of_functions(name, t):
    source, target, expected = FUNCTIONS[name]
    assert verdict(source, target, t) == expected


@pytest.mark.parametrize(("error", "expected"), [(4, "undecided"), (5, "refuted")])
def test_only_a_difference_beyond_accuracy_refutes(error, expected):
    for bits in (0x3F576AA4 - error, 0x3F576AA4 + error):
        pair = "%r = math.sin %k(1.0)", f"return %k(0x{bits:X})"
        assert (verdict(*pair), verdict(*pair[::-1])) == (expected, expected)


OVER_REALS = {
    "a reciprocal": (
        "%r = arith.divf %x, %y", "%i = arith.divf %k(1.0), %y; %r = arith.mulf %x, %i", True,
    ),
    "a pole has a sign": (
        "%q = arith.divf %k(1.0), %k(0.0); %r = arith.addf %q, %x",
        "%q = arith.divf %k(-1.0), %k(0.0); %r = arith.addf %q, %x", False,
    ),
    "a pole is no NaN": (
        "%z = arith.subf %x, %x; %r = arith.divf %y, %z", "return %k(0x7FC00000)", False,
    ),
    "a divisor cancels": ("%p = arith.mulf %x, %y; %r = arith.divf %p, %y", SAME, False),
    "two poles cancel": (
        "%d = arith.subf %x, %k(1.0); %r = arith.divf %d, %y",
        "%a = arith.divf %x, %y; %b = arith.divf %k(1.0), %y; %r = arith.subf %a, %b", False,
    ),
    "a root of a negative": ("%s = math.sqrt %x; %r = arith.mulf %s, %s", SAME, False),
    "a root of a magnitude": (
        "%a = math.absf %x; %s = math.sqrt %a; %r = arith.mulf %s, %s", "%r = math.absf %x", True,
    ),
    "a logarithm cancels": ("%l = math.log %x; %r = arith.subf %l, %l", "return %k(0.0)", False),
    "an exponential cancels": ("%e = math.exp %x; %r = arith.subf %e, %e", "return %k(0.0)", True),
    "a reciprocal root": (
        "%r = math.rsqrt %x", "%s = math.sqrt %x; %r = arith.divf %k(1.0), %s", True,
    ),
    "a negative power": (
        "%r = math.powf %x, %k(-2.0)",
        "%i = arith.divf %k(1.0), %x; %r = arith.mulf %i, %i", True,
    ),
    "the sign of a zero divisor": (
        "%r = arith.divf %k(1.0), %x",
        "%z = arith.addf %x, %k(0.0); %r = arith.divf %k(1.0), %z", False,
    ),
    "a cube": (
        "%r = math.powf %x, %k(3.0)", "%s = arith.mulf %x, %x; %r = arith.mulf %x, %s", True,
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", OVER_REALS)
def test_the_reals_prove_nothing_outside_a_domain(name):
    source, target, holds = OVER_REALS[name]
    assert verdict(source, target, reals=True) == ("proved" if holds else "refuted")
