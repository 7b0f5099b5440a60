import random
import re

import pytest
from support.mlir import UNREGISTERED, mlir_chunks, mlir_spellings, needs_mlir

from irdlvm import Context, DiagnosticError
from irdlvm.interp import MAX_AFFINE_DEPTH, MAX_AFFINE_IDENTIFIERS
from irdlvm.ir import AffineConstant, AffineDim, AffineMap, AffineSymbol, Attribute, IntegerSet

CONTEXT = Context(allow_unregistered=True)
parse = CONTEXT.parse_attribute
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
        attribute = parse(f"{name}<{text}>")
        ours = str(attribute)
        assert CONTEXT.check_attribute(attribute).ok, text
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
            assert str(parse(f"{name}<{text}>")) in printed
        else:
            with pytest.raises(DiagnosticError):
                parse(f"{name}<{text}>")


@pytest.mark.parametrize(
    "text",
    [
        "() -> ((-9223372036854775807 - 1) floordiv -1)",
        "(d0, d1, d2) -> (d0 + (d1 + d2), d0 + d1 + d2)",
        "(d0) -> ((-9223372036854775807 - 1), d0 + (-9223372036854775807 - 1))",
    ],
)
def test_what_mlir_prints_ambiguously_reads_back(text):
    assert str(parse(f"affine_map<{text}>")) == f"affine_map<{text}>"


def report(text):
    return CONTEXT.verify(f'"a.b"() {{a = affine_map<{text}>}} : () -> ()')


def test_an_error_has_its_place():
    [found] = report("(i) -> (i + j)").diagnostics
    assert found.location.after.startswith("j)")
    assert "undeclared identifier 'j'" in found.message


def test_the_names_of_one_map_mean_nothing_in_the_next():
    with pytest.raises(DiagnosticError, match="undeclared identifier 'i'"):
        parse("[affine_map<(i) -> (i)>, affine_map<(j) -> (i)>]")


def long_sum(operators):
    return "(i, j) -> (i" + "".join(f" + {'ji'[k % 2]}" for k in range(operators)) + ")"


def test_the_deepest_expression_is_read_checked_and_printed():
    deepest = parse(f"affine_map<{long_sum(MAX_AFFINE_DEPTH)}>")
    assert CONTEXT.check_attribute(deepest).ok
    assert parse(str(deepest)) is deepest


@pytest.mark.parametrize(
    "text",
    [
        long_sum(MAX_AFFINE_DEPTH + 1),
        "(i) -> (" + "(-" * 100_000 + "i" + ")" * 100_000 + ")",
        "(i, j) -> ("
        + ("(" + f"i * {2**60} + j * {2**60} + " * 200 + "0)" + " floordiv 2" * 60 + ", ") * 50
        + "0)",
        "(" + ", ".join(f"d{k}" for k in range(MAX_AFFINE_IDENTIFIERS + 1)) + ") -> ()",
    ],
    ids=["depth", "parentheses", "steps", "dimensions"],
)
def test_a_huge_map_meets_a_limit(text):
    assert report(text).verdict == "undecided"


def test_python_builds_what_the_parser_does():
    i, j, n = AffineDim.get(0), AffineDim.get(1), AffineSymbol.get(0)
    made = AffineMap.get(2, 1, [j + i + 0, 2 * i + i, i - i // 4 * 4, (3 - j).ceildiv(n), 7])
    text = "affine_map<(i, j)[n] -> (i + j, i * 3, i mod 4, (3 - j) ceildiv n, 7)>"
    assert made is parse(text)
    assert (made.dimension_count, made.symbol_count) == (2, 1)
    remainder = made.results[2]
    assert (remainder.operator, remainder.left.position, remainder.right.value) == ("mod", 0, 4)
    assert str(remainder) == "d0 mod 4"
    bounded = IntegerSet.get(1, 1, [n - i, i % 2], [False, True])
    assert bounded is parse("affine_set<(i)[n] : (i <= n, i mod 2 == 0)>")
    assert bounded.equalities == (False, True)
    assert IntegerSet.get(1, 0, [], []) is parse("affine_set<(i) : ()>")


def test_python_refuses_what_the_parser_does():
    i, j = AffineDim.get(0), AffineDim.get(1)
    with pytest.raises(ValueError, match="non-affine"):
        i * j
    with pytest.raises(ValueError, match="does not declare"):
        AffineMap.get(1, 0, [j])
    with pytest.raises(ValueError, match="not simplified"):
        AffineMap.get(1, 0, [Attribute("#builtin.affine_add", (i, AffineConstant.get(0)))])
    with pytest.raises(TypeError):
        i + 0.5
    with pytest.raises(ValueError, match="more than the limit"):
        for _ in range(60):
            i = i + i // AffineSymbol.get(0)
    assert not CONTEXT.check_attribute(j).ok


PROJECTIONS = """irdl.dialect @m { irdl.operation @op {
  %rank = irdl.any
  %zero = irdl.is 0
  %any = irdl.any
  %dim = irdl.base "#builtin.affine_dim"
  %two = irdl.is 2
  %by = irdl.parametric "#builtin.affine_constant"<%two>
  %scaled = irdl.parametric "#builtin.affine_mul"<%dim, %by>
  %result = irdl.any_of(%dim, %scaled)
  %each = irdlvm.each(%result)
  %length = irdlvm.length(%rank)
  %results = irdl.all_of(%each, %length)
  %map = irdl.parametric "#builtin.affine_map"<%rank, %zero, %results>
  irdl.attributes {"map" = %map}
} }"""


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("(i, j) -> (j, i + i)", None),
        ("(i, j) -> (j)", "length"),
        ("(i)[n] -> (i)", "symbols"),
        ("(i) -> (i * 3)", "results"),
    ],
)
def test_constraints_look_into_a_map(text, fault):
    context = Context()
    context.load_text(PROJECTIONS)
    checked = context.check_operation("m.op", attributes={"map": f"affine_map<{text}>"})
    assert checked.ok == (fault is None)
    assert (fault or "") in str(checked)
