"""Every format that SMT-LIB lacks: its encoding and its rewrites against the interpreter."""

import random
from itertools import product

import pytest
from support.terms import float_terms, graph_of

from irdlvm.prove.normalise import Normaliser
from irdlvm.prove.samples import Evaluator, random_value, special_values
from irdlvm.prove.smt.exact import Encoding
from irdlvm.prove.smt.formats import as_bits, standardise
from irdlvm.prove.smt.running import solve
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.kinds import Kind, Rounding
from irdlvm.terms.language import (
    Rewriter,
    all_of,
    canonical,
    convert,
    equal,
    from_bits,
    holds,
    ite,
    make,
    number,
    same_sort,
    to_bits,
    variable,
    variables_of,
)
from irdlvm.terms.primitives import Sort

ODD = [name for name, sort in FLOAT_SORTS.items() if sort.width <= 8] + ["f80"]


def inputs(variables, count):
    """All of them if they are at most `count`, and otherwise special and random ones."""
    sorts, rng = [v.sort for v in variables], random.Random(0)
    if 1 << sum(sort.width for sort in sorts) <= count:
        rows = product(*(range(sort.mask + 1) for sort in sorts))
    else:
        draws = (lambda s: rng.choice(special_values(s)), lambda s: random_value(s, rng))
        rows = ([rng.choice(draws)(sort) for sort in sorts] for _ in range(count))
    return [dict(zip(variables, row, strict=True)) for row in rows]


def every_term(sort):
    a, b, c = (variable(sort, name) for name in "abc")
    yield from float_terms(a, b)
    yield from (same_sort(Kind.FMA, a, b, c), ite(holds(Kind.FLT, a, b), -a, abs(b)))
    yield from_bits(sort, to_bits(a) + 1) * b
    for width, kind in product((3, 12), (Kind.FROM_SIGNED, Kind.FROM_UNSIGNED)):
        yield make(kind, sort, variable(Sort(width), "i"))
    for name in ("f4E2M1FN", "f8E5M2", "f8E8M0FNU", "bf16", "f32", "f128"):
        yield convert(a, FLOAT_SORTS[name])
    for name, mode in product(("f16", "f32", "f128"), Rounding):
        yield convert(variable(FLOAT_SORTS[name], "x"), sort, mode)


@pytest.mark.parametrize("name", ODD)
def test_standard_floats_and_bits_compute_the_same(name, count=256):
    for term in map(to_bits, every_term(FLOAT_SORTS[name])):
        before, after = Evaluator([term]), Evaluator([standardise(term)])
        for values in inputs(variables_of([term]), count // (8 if name == "f80" else 1)):
            bits = {as_bits(v): value for v, value in values.items()}
            assert before(values) == after(bits), (term, term.mode, values)


@pytest.mark.parametrize("name", ODD)
def test_z3_computes_the_same(name, count=3):
    given, agreed = [], []
    for term in every_term(FLOAT_SORTS[name]):
        if term.kind is Kind.FMOD and name == "f80":
            continue
        for values in inputs(variables_of([term]), count):
            copy = Rewriter({v: variable(v.sort, f"{v.name}{len(agreed)}") for v in values})
            given += [equal(to_bits(copy(v)), value) for v, value in values.items()]
            agreed.append(equal(copy(term), Evaluator([term])(values)[0]))
    assert solve(Encoding().script(all_of(given) & ~all_of(agreed)), 100).status == "unsat"


@pytest.mark.parametrize("name", ["f4E2M1FN", "f8E5M2FNUZ"])
def test_z3_s_circuits_compute_the_same_on_every_input(name):
    """With its inputs given, Z3 folds a formula and builds no circuit."""
    for term in every_term(FLOAT_SORTS[name]):
        if sum(v.sort.width for v in variables_of([term])) <= 8:
            assert solve(Encoding().script(graph_of(term)), 100).status == "unsat", term


@pytest.mark.parametrize("name", ODD)
def test_normalising_keeps_the_bits(name, count=256):
    sort = FLOAT_SORTS[name]
    a, b = variable(sort, "a"), variable(sort, "b")
    cases = [-a * b, a / -b, -a / b, abs(a) / abs(b), abs(a) * abs(b), abs(a * a), a + a]
    cases += [abs(-a), canonical(-(a * b)), canonical(a) + b]
    for value in (0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 4.0, 2.0**-7, 2.0**7, float("nan")):
        k = number(sort, value)
        cases += [a + k, a * k, a / k, k / a]
    for other in FLOAT_SORTS.values():
        x, y = convert(a, other), convert(b, other)
        cases += [convert(t, sort) for t in (x, x + y, x * y, x / y, same_sort(Kind.FSQRT, x))]
    changed = [(term, normal) for term in cases if (normal := Normaliser()(term)) is not term]
    assert len(changed) > 10
    for term, normal in changed:
        both = Evaluator([term, normal])
        for values in inputs(variables_of([term]), count // (8 if name == "f80" else 1)):
            assert len(set(both(values))) == 1, (term, term.operands[0].sort, values)
