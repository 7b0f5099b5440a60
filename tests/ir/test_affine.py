import random
import re

import pytest
from support.mlir import UNREGISTERED, mlir_chunks, mlir_spellings, needs_mlir

from irdlvm.ir.affine import MAX_TOKENS, AffineError, canonical_affine

HEAD = "(i, j, k)[n, m]"


def random_expression(generator, depth, names=("i", "j", "k", "n", "m")):
    if depth == 0 or generator.random() < 0.1:
        constants = ("0", "1", "2", "2", "3", "4", "4", "6", "8", "-1", "-2", "-4", "0x10")
        return generator.choice(generator.choice((names, names, constants)))
    left = random_expression(generator, depth - 1, names)
    factor = random_expression(generator, generator.choice((0, 0, 0, 1)), ("n", "m", "2", "4"))
    other = random_expression(generator, generator.randrange(depth), names)
    forms = (
        *(f"{left} {sign} {other}" for sign in "++-"),
        *(f"({left}) {sign} ({other})" for sign in "+-"),
        *(f"({left}) {name} ({factor})" for name in ("*", "*", "floordiv", "ceildiv", "mod")),
        f"({factor}) * ({left})",
        f"-({left})",
        f"{other} + ({left}) - (({left}) floordiv ({factor})) * ({factor})",
    )
    return generator.choice(forms)


def without_parentheses(text):
    return re.sub("[()]", "", text)


@needs_mlir
def test_random_maps_and_sets_simplify_as_in_mlir(count=1500):
    generator = random.Random(0)
    cases = []
    for number in range(count):
        first, second = (random_expression(generator, generator.randint(1, 4)) for _ in "12")
        relation = generator.choice((">=", "<=", "=="))
        if number % 4:
            cases.append(("affine_map", f"{HEAD} -> ({first}, {second})"))
        else:
            cases.append(("affine_set", f"{HEAD} : ({first} {relation} {second})"))
    expected = mlir_spellings(f"{name}<{text}>" for name, text in cases)
    for (name, text), theirs in zip(cases, expected, strict=True):
        ours = f"{name}<{canonical_affine(text, name == 'affine_set')}>"
        if "+ (" in ours:
            ours, theirs = without_parentheses(ours), without_parentheses(theirs)
        assert ours == theirs, text


EDGES = [
    "(i) -> (9223372036854775807 + 1, 9223372036854775807 * 2, i * 9223372036854775807 * 2)",
    "(i) -> (i + 9223372036854775807 + 5, i * 4611686018427387904 * 4, 007, 0x1F)",
    "(i) -> (i floordiv 0, 7 mod -2, 7 floordiv -2, -7 ceildiv 2, -7 mod 2, - - i, i-1)",
    "(mod, i32, a.b$)[floordiv] -> (mod mod floordiv, i32, a.b$)",
    "()[] -> ()",
    "(i // one\r\n) -> (\ti)",
    "(i) -> (9223372036854775808)",
    "(i) -> (-9223372036854775808)",
    "(i, j) -> (i * j)",
    "(i, j) -> (i * (j - j))",
    "(i, j) -> (2 mod j)",
    "(i, i) -> (i)",
    "(i)[i] -> (i)",
    "(symbol) -> (symbol)",
    "(symbol) -> (1)",
    "(i) -> (j)",
    "(i) -> (1.0)",
    "(i) -> (2i)",
    "(i) -> (0xi)",
    "(i) -> (+i)",
    "(i) -> (i,)",
    "(i) -> (())",
    "(i) -> ((i)",
    "(i) -> (i))",
    "(i) -> i",
    "(i) - > (i)",
    "(é) -> (1)",
    "(i) : ()",
    "(i) : (i > = 0, i = = 1, 3 <= i)",
    "(i) : (i > 0)",
    "(i) : (i)",
    "(i) : (i >= 0 >= 0)",
    "",
]


@needs_mlir
@pytest.mark.parametrize("name", ["affine_map", "affine_set"])
def test_edge_cases_get_the_answer_of_mlir(name):
    programs = [f'"t.t"() {{a = {name}<{text}>}} : () -> ()' for text in EDGES]
    for text, printed in zip(
        EDGES, mlir_chunks(programs, UNREGISTERED, "--mlir-print-local-scope"), strict=True
    ):
        if printed:
            assert f"{name}<{canonical_affine(text, name == 'affine_set')}>" in printed
        else:
            with pytest.raises(AffineError):
                canonical_affine(text, name == "affine_set")


@pytest.mark.parametrize(
    "text",
    [
        "(d0, d1, d2) -> (d0 + (d1 + d2), d0 + d1 + d2)",
        "(d0) -> ((-9223372036854775807 - 1), d0 + (-9223372036854775807 - 1))",
    ],
)
def test_what_mlir_prints_ambiguously_reads_back(text):
    assert canonical_affine(text, False) == text


def test_an_error_has_its_offset():
    with pytest.raises(AffineError) as caught:
        canonical_affine("(i) -> (i + j)", False)
    assert (caught.value.offset, caught.value.is_limit) == (12, False)
    assert "undeclared identifier 'j'" in caught.value.message


def test_depth_needs_no_recursion():
    assert canonical_affine(f"(i) -> ({'(-' * 5000}i{')' * 5000})", False) == "(d0) -> (d0)"
    total = " + ".join(["i * 4 + j * 4"] * 1000)
    assert canonical_affine(f"(i, j) -> (({total}) floordiv 4)", False).count("d0 + d1") == 1000


@pytest.mark.parametrize(
    "body",
    [
        "(" * MAX_TOKENS + "i" + ")" * MAX_TOKENS,
        "(" + f"i * {2**60} + j * {2**60} + " * 5000 + "0)" + " floordiv 2" * 60,
    ],
    ids=["tokens", "steps"],
)
def test_a_huge_map_is_refused_as_a_limit(body):
    with pytest.raises(AffineError) as caught:
        canonical_affine(f"(i, j) -> ({body})", False)
    assert caught.value.is_limit
