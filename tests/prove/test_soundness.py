"""Whatever can lead to "proved" is checked on every input of small sorts."""

import random
from fractions import Fraction
from itertools import product

import pytest
from support.terms import (
    SMALL_FLOAT,
    TINY_FLOAT,
    assert_equivalent,
    assignments,
    float_terms,
    graph_of,
    ieee,
    integer_terms,
)

from irdlvm.prove.normalise import Normaliser
from irdlvm.prove.samples import Evaluator
from irdlvm.prove.smt.abstraction import is_hard, lemmas
from irdlvm.prove.smt.exact import AbstractEncoding, Encoding
from irdlvm.prove.smt.integers import IntegerEncoding
from irdlvm.prove.smt.reals import RealEncoding
from irdlvm.prove.smt.running import solve
from irdlvm.prove.smt.skeleton import SkeletonEncoding
from irdlvm.terms import language as terms
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    all_of,
    any_of,
    constant,
    equal,
    holds,
    ite,
    make,
    number,
    same_sort,
    variable,
    variables_of,
)
from irdlvm.terms.primitives import BOOL, Sort, primitive


def pair(sort):
    return variable(sort, "a"), variable(sort, "b")


def constants(sort):
    return [constant(sort, value) for value in range(sort.mask + 1)]


def status(encoding, formula):
    return solve(encoding().script(formula), 200).status


def random_integer_term(rng, leaves, depth):
    if depth == 0:
        return rng.choice(leaves)
    a, b, c = (random_integer_term(rng, leaves, rng.randrange(depth)) for _ in range(3))
    term = rng.choice(list(integer_terms(a, b)))
    if term.sort == BOOL:
        return ite(term, c, a)
    if term.sort.width > a.sort.width:
        return terms.resize((term * term) >> 2, a.sort.width)
    return terms.resize(term, a.sort.width, signed=rng.random() < 0.5)


def test_shortcuts_in_building_keep_the_value():
    p, q = pair(BOOL)
    a, b = pair(Sort(1))
    truths = [TRUE, FALSE, p, ~p, q, p & q, p & ~q, ~p & q]
    bits = [
        a,
        b,
        *constants(Sort(1)),
        *(ite(p, *two) for two in product(constants(a.sort), repeat=2)),
    ]
    cases = [(Kind.NOT, BOOL, (x,)) for x in truths]
    cases += [
        (k, BOOL, two) for k in (Kind.AND, Kind.OR, Kind.EQ) for two in product(truths, repeat=2)
    ]
    cases += [(Kind.ITE, BOOL, three) for three in product(truths, repeat=3)]
    cases += [(Kind.EQ, BOOL, two) for two in product(bits, repeat=2)]
    cases += [(Kind.TO_BITS, Sort(5), (make(Kind.FROM_BITS, TINY_FLOAT, variable(Sort(5), "i")),))]
    for kind, sort, operands in cases:
        assert_equivalent(Term(kind, sort, operands), make(kind, sort, *operands))


@pytest.mark.parametrize("width", [1, 2, 3, 4])
def test_normalising_integers_keeps_the_value(width):
    a, b = pair(Sort(width))
    leaves = [a, b, *constants(a.sort)]
    cases = [term for x, y in product([b, a], leaves) for term in integer_terms(x, y)]
    cases += [term for x in leaves for term in integer_terms(x, a)]
    cases += [terms.resize(terms.resize(a, 6, s), to) for s in (True, False) for to in range(1, 6)]
    tests = [terms.equal(a, b), ~terms.equal(a, b), terms.equal(a, 1)]
    choices = [terms.ite(test, x, y) for test in tests for x, y in ((a, b), (b, a + b))]
    cases += [terms.ite(test, x, y) for test in tests for x, y in product(choices, repeat=2)]
    rng = random.Random(width)
    cases += [random_integer_term(rng, [a, b] * 4 + leaves, 3) for _ in range(100)]
    normalise = Normaliser()
    assert sum(normalise(term) is not term for term in cases) > 20
    for term in cases:
        assert_equivalent(term, normalise(term))


def test_normalising_floats_keeps_the_value():
    a, b = pair(TINY_FLOAT)
    lefts, rights = ([x, -x, abs(x), -abs(x)] for x in (a, b))
    cases = [term for x, y in product(rights, [*lefts, b, -b]) for term in float_terms(x, y)]
    cases += [abs(a * a), abs(a * b), abs(-a * a)]
    x = variable(SMALL_FLOAT, "x")
    for k in constants(SMALL_FLOAT):
        cases += [x + k, k + x, x * k, k * x, x / k, k / x, abs(x) * k]
    normalise = Normaliser()
    assert sum(normalise(term) is not term for term in cases) > 200
    for term in cases:
        assert_equivalent(term, normalise(term))


@pytest.mark.parametrize("narrow", [ieee(4, 2), TINY_FLOAT, SMALL_FLOAT])
def test_dropping_a_detour_through_another_format_keeps_the_value(narrow):
    a, b = pair(narrow)
    dropped = 0
    for exponent, precision in product(range(2, 6), range(2, 10)):
        wide = ieee(exponent + precision, precision)
        x, y = (make(Kind.FCONVERT, wide, operand, mode=Rounding.RNE) for operand in (a, b))
        for inner, mode in product((x, x + y, x * y, x / y, same_sort(Kind.FSQRT, x)), Rounding):
            term = make(Kind.FCONVERT, narrow, inner, mode=mode)
            normal = Normaliser()(term)
            if normal.kind is not Kind.FCONVERT:
                dropped += inner is not x
                assert_equivalent(term, normal)
    assert dropped >= 4


@pytest.mark.parametrize("sort", [Sort(1), Sort(2), Sort(5), ieee(4, 2), SMALL_FLOAT])
def test_lemmas_are_true(sort):
    hard = list(filter(is_hard, (float_terms if sort.is_float else integer_terms)(*pair(sort))))
    assert len(hard) >= 5
    for term in hard:
        assert_equivalent(all_of(lemmas(term)), TRUE)


@pytest.mark.parametrize("sort", [Sort(1), Sort(3), TINY_FLOAT, SMALL_FLOAT])
def test_exact_encoding_agrees_with_the_interpreter_on_every_input(sort):
    a, b = pair(sort)
    cases = list((float_terms if sort.is_float else integer_terms)(a, b))
    if sort.is_float:
        cases += [make(Kind.FCONVERT, ieee(5, 3), a, mode=mode) for mode in Rounding]
        cases += [
            make(k, sort, variable(Sort(6), "i")) for k in (Kind.FROM_SIGNED, Kind.FROM_UNSIGNED)
        ]
    for term in cases:
        if sort != SMALL_FLOAT or len(variables_of([term])) == 1:
            assert status(Encoding, graph_of(term)) == "unsat", term


def test_integer_encoding_of_arithmetic_is_exact():
    a, b = pair(Sort(3))
    cases = [t for t in integer_terms(a, b) if t.kind[:3] not in ("bit", Kind.SHL, "lsh", "ash")]
    cases += [
        same_sort(kind, a - b, k)
        for kind in (Kind.SHL, Kind.LSHR, Kind.ASHR)
        for k in constants(a.sort)
    ]
    cases += [(a - b) & 3, ~(a - b), (a + b) * -1]
    for term in cases:
        assert status(IntegerEncoding, graph_of(term)) == "unsat", term


@pytest.mark.parametrize("encoding", [IntegerEncoding, AbstractEncoding, SkeletonEncoding])
def test_approximate_encodings_admit_every_real_execution(encoding):
    rng = random.Random(7)
    a, b = pair(Sort(2))
    for _ in range(25):
        # A copy of the term for each input, so that one query covers them all.
        term = random_integer_term(rng, [a, b, a, b, *constants(a.sort)], 3)
        facts = []
        for i, values in enumerate(assignments([a, b])):
            copies = {v: variable(v.sort, f"{v.name}{i}") for v in values}
            facts += [equal(copies[v], value) for v, value in values.items()]
            facts.append(equal(terms.Rewriter(copies)(term), Evaluator([term])(values)[0]))
        assert status(encoding, all_of(facts)) == "sat"


def test_real_encoding_agrees_with_floats_wherever_they_are_exact():
    sort = ieee(64, 53)
    a, b = pair(sort)
    points = [number(sort, value) for value in (-4, -0.25, 0, 1, 4)]
    for term in float_terms(a, b):
        wrong = []
        for x, y in product(points, repeat=2):
            expected = terms.Rewriter({a: x, b: y})(term)
            # The sign of a zero divisor is not known.
            is_pole = term.kind is Kind.FDIV and y is number(sort, 0.0)
            differs = ~equal(abs(term), abs(expected)) if is_pole else ~equal(term, expected)
            wrong.append(equal(a, x) & equal(b, y) & differs)
        if term.kind is Kind.IS_NORMAL:
            continue
        is_known = term.kind is not Kind.FMOD and (
            term.kind is not Kind.FROUND or term.mode not in (Rounding.RNE, Rounding.RNA)
        )
        assert status(RealEncoding, any_of(wrong)) == ("unsat" if is_known else "sat"), term


def test_a_real_without_a_value_differs_from_one_that_has_it():
    a, _ = pair(ieee(32, 24))
    one = number(a.sort, 1)
    assert status(RealEncoding, ~equal(a / a, one)) == "sat"
    assert status(RealEncoding, ~equal(a / a, one) & ~holds(Kind.IS_ZERO, a)) == "unsat"


@pytest.mark.parametrize("mode", Rounding)
def test_rounding_picks_the_right_neighbour(mode):
    form = SMALL_FLOAT.format
    ladder = [Fraction(form.decode(bits)) for bits in range(form.largest + 1)]
    ladder.append(2 * ladder[-1] - ladder[-2])
    for bits, step, sign in product(range(form.largest + 1), range(4), (1, -1)):
        value = ladder[bits] + (ladder[bits + 1] - ladder[bits]) * step / 4
        up = {
            Rounding.RNE: step > 2 or (step == 2 and bits % 2 == 1),
            Rounding.RNA: step >= 2,
            Rounding.RTZ: False,
            Rounding.RTP: step > 0 and sign > 0,
            Rounding.RTN: step > 0 and sign < 0,
        }[mode]
        assert form.encode(sign * value, mode) == (bits + up) | (
            form.sign if sign * value < 0 else 0
        )


def test_fused_multiply_add_rounds_once():
    sort = ieee(64, 53)
    near_one, minus_one = sort.format.encode(1 + 2**-30), sort.format.encode(-1.0)
    result = primitive(Kind.FMA, sort, sort, Rounding.RNE)(near_one, near_one, minus_one)
    assert sort.format.decode(result) == 2**-29 + 2**-60
