"""The arguments for every width, against exhaustion at small widths."""

import random
from itertools import combinations, product

import pytest

from irdlvm.prove import Options
from irdlvm.prove.samples import Evaluator
from irdlvm.prove.smt.running import solve
from irdlvm.prove.widths import induction, linear, polynomials
from irdlvm.prove.widths.arguments import refute_formula
from irdlvm.prove.widths.unknown import Width, WidthRange
from irdlvm.semantics import Undecided
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    all_of,
    constant,
    equal,
    holds,
    ite,
    resize,
    same_sort,
    sign_bit,
    variable,
    variables_of,
    width_of,
)
from irdlvm.terms.primitives import Sort

NARROW, WIDE = Width(WidthRange(8, 1)), Width(WidthRange(16, 2))
COMMON = (Kind.ADD, Kind.SUB, Kind.BITAND, Kind.BITOR, Kind.BITXOR)
RARE = (Kind.MUL, Kind.UDIV, Kind.SDIV, Kind.UREM, Kind.SREM, Kind.SHL, Kind.LSHR, Kind.ASHR)


def random_formula(seed, narrow, wide):
    """The same formula at any two widths, of which the first is less."""
    rng = random.Random(seed)
    widths = {"narrow": narrow, "wide": wide, "next": narrow + 1}

    def value(size, depth):
        sort, roll = Sort(widths[size]), rng.random()
        if depth == 0 or roll < 0.15:
            leaves = [constant(sort, rng.choice([0, 1, -1, 2, 3, -2, 5]))] * 2
            leaves += [rng.choice([sign_bit, width_of])(sort)]
            names = {"narrow": "xxy", "wide": "zzz", "next": ""}[size]
            return rng.choice(leaves + [variable(sort, name) for name in names])
        if roll < 0.35 or size == "next":
            other = rng.choice(["wide", "next"]) if size == "narrow" else "narrow"
            return resize(value(other, depth - 1), widths[size], rng.random() < 0.5)
        if roll < 0.42:
            return ite(comparison(depth - 1), value(size, depth - 1), value(size, depth - 1))
        kind = rng.choice(COMMON if rng.random() < 0.6 else RARE)
        return same_sort(kind, value(size, depth - 1), value(size, depth - 1))

    def comparison(depth):
        size, kind = rng.choice(list(widths)), rng.choice([Kind.EQ, Kind.EQ, Kind.ULT, Kind.SLT])
        test = holds(kind, value(size, depth), value(size, depth))
        return ~test if rng.random() < 0.4 else test

    return all_of(comparison(rng.choice([1, 2])) for _ in range(rng.choice([1, 2, 3])))


def can_hold(formula):
    names, test = variables_of([formula]), Evaluator([formula])
    rows = product(*(range(name.sort.mask + 1) for name in names))
    return any(test(dict(zip(names, row, strict=True)))[0] for row in rows)


ARGUMENTS = {
    "induction": induction.never_holds,
    "linear": lambda formula: solve(linear.script(formula), 5).status == "unsat",
    "products": lambda formula: solve(linear.script(formula, True), 0.1).status == "unsat",
}


@pytest.mark.parametrize(
    ("argument", "count"), [("induction", 1000), ("linear", 250), ("products", 100)]
)
def test_what_an_argument_rules_out_holds_at_no_small_width(argument, count):
    ruled_out = 0
    for seed in range(count):
        try:
            formula = polynomials.simplified(random_formula(seed, NARROW, WIDE))
        except Undecided:  # It compared the wide width with one more than the narrow one.
            continue
        if ARGUMENTS[argument](formula):
            ruled_out += 1
            for narrow, wide in combinations(range(1, 5), 2):
                assert not can_hold(random_formula(seed, narrow, wide)), (seed, narrow, wide)
    assert ruled_out > count // 25


def test_merging_polynomials_keeps_what_can_hold():
    for seed in range(600):
        formula = random_formula(seed, 2, 4)
        assert can_hold(polynomials.simplified(formula)) == can_hold(formula), seed
        assert can_hold(polynomials.shifted_first(formula)) == can_hold(formula), seed


@pytest.mark.parametrize("width", [1, 2, 3])
@pytest.mark.parametrize("kind", RARE)
def test_no_fact_about_an_operation_excludes_one_of_its_results(kind, width):
    """One script has every pair of operands, at an unknown width that can only be this one."""
    known, unknown = Sort(width), Width(WidthRange(width, width, width)).sort
    rows = []
    for a, b in product(range(1 << width), repeat=2):
        x, y = (variable(unknown, f"{name}{a}_{b}") for name in "xy")
        result = same_sort(kind, constant(known, a), constant(known, b)).value
        rows += [equal(x, a), equal(y, b), equal(same_sort(kind, x, y), result)]
    assert solve(linear.script(all_of(rows), with_products=True), 20).status == "sat"


X, Y, Z = (variable(NARROW.sort, name) for name in "xyz")


def widened(term, signed):
    return resize(term, WIDE, signed)


def least(a, b):
    return ite(holds(Kind.SLT, a, b), a, b)


@pytest.mark.parametrize(
    ("left", "right", "argument"),
    [
        (X * Y + X * Z, X * (Y + Z), "polynomials"),
        (X * (Y << Z), (X * Y) << Z, "polynomials"),
        (same_sort(Kind.SREM, X, Y), X - same_sort(Kind.SDIV, X, Y) * Y, "polynomials"),
        (resize(widened(X, True) * widened(Y, False), NARROW), X * Y, "polynomials"),
        (~(X & Y), ~X | ~Y, "induction"),
        ((X | Y) + (X & Y), X + Y, "induction"),
        ((X ^ Y) + (X & Y) * 2, X + Y, "induction"),
        (X + sign_bit(X.sort), X ^ sign_bit(X.sort), "induction"),
        (widened(X, True) & widened(Y, True), widened(X & Y, True), "induction"),
        (least(least(X, Y), Z), least(X, least(Y, Z)), "induction"),
        ((X >> Z) & (Y >> Z), (X & Y) >> Z, "induction"),
        (least(X, Y) * Z, least(Y, X) * Z, "linear"),
        (ite(holds(Kind.ULT, X, Y), same_sort(Kind.UREM, X, Y), X), X, "linear"),
    ],
)
def test_identities_of_every_width(left, right, argument):
    assert refute_formula(~equal(left, right), Options()) == argument


@pytest.mark.parametrize(
    ("left", "right"),
    [(X + Y, X ^ Y), (X * X, X), (X << X.like(40), X.like(0)), (X * (1 << 70), X.like(0))],
)
def test_what_holds_only_at_small_widths_is_not_proved(left, right):
    assert refute_formula(~equal(left, right), Options()) is None


@pytest.mark.parametrize(
    "question",
    [range, lambda w: 1 << w, lambda w: w % 8, lambda w: w < 32, lambda w: w == 24, str],
)
def test_a_width_answers_nothing_that_differs_among_its_values(question):
    with pytest.raises(Undecided):
        question(WIDE)


def test_a_width_answers_what_is_the_same_for_all_its_values():
    assert NARROW < WIDE < WIDE + 1 <= 2 * WIDE
    assert WIDE != 1
    assert Width(WidthRange(8, 2, 31)) < 32
