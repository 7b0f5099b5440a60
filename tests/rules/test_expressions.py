"""The rule machine computes what Python would."""

import math
import random
import re

import pytest

import irdlvm
from irdlvm.irdl.model import Rule

PYTHON = {
    "prod": math.prod,
    "index": lambda items, x: items.index(x) if x in items else -1,
    "distinct": lambda items: len(set(items)) == len(items),
    "reversed": lambda items: items[::-1],
}
GIVEN = {"x": "7 : i8", "y": "-3", "v": "array<i32: 4, -1, 4>", "w": "[2, 5 : i16]"}
VALUES = {"x": 7, "y": -3, "v": [4, -1, 4], "w": [2, 5]}


def judge(text, given=GIVEN, message=None):
    context = irdlvm.Context()
    d = irdlvm.DialectBuilder("d")
    d.operation("op", attributes={name: d.any() for name in given}, rules=[Rule(text, message)])
    context.add(d.build())
    return context.check_operation("d.op", attributes=given)


# N is a number, L a list, and alternatives between braces are picked from.
NUMBERS = [
    "(N {+,-,*,//,%,&,|,^,<,<=,==,!=,>,>=,and,or} N)",
    "(N < N <= N)",
    "(N {<<,>>} 3)",
    "({-,~,not} N)",
    "(N if N else N)",
    "{len,sum,prod,min,max,all,any,distinct,bool}(L)",
    "{all,any,sum}(i > N for i in L)",
    "{min,max}(N, N)",
    "(N {in,not in} L)",
    "(L == L)",
    "index(L, N)",
    "L[N]",
]
LISTS = [
    "[N, N]",
    "(L + L)",
    "(L * 2)",
    "L[N:N]",
    "{sorted,reversed,list}(L)",
    "list(range({0,-2,3}, N % 9))",
    "[i * j for i in L for j in w if i != N]",
    "[a - b for a, b in zip(L, L)]",
    "[a * b for a, b in enumerate(L)]",
]
LEAVES = {"N": ["{x,y,0,1,2,-1,5}"], "L": ["{v,w,v,w,[]}"]}


def expression(generator, sort, depth):
    form = generator.choice({"N": NUMBERS, "L": LISTS}[sort] if depth else LEAVES[sort])
    form = re.sub(r"\{(.*?)\}", lambda found: generator.choice(found[1].split(",")), form)
    return re.sub("[NL]", lambda x: expression(generator, x[0], generator.randrange(depth)), form)


@pytest.mark.parametrize("seed", range(8))
def test_an_expression_has_pythons_value(seed):
    generator = random.Random(seed)
    for _ in range(60):
        compare_with_python(expression(generator, generator.choice("NNL"), 3))


def compare_with_python(text):
    try:
        value = eval(text, {**PYTHON, **VALUES})
    except (ZeroDivisionError, IndexError, ValueError):
        assert "does not meet its rule" in str(judge(f"[{text}]"))
        return
    assert judge(f"{text} == {value}").ok
    assert judge(f"{text} != {value}").verdict == "invalid"


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("tensor<2x?xf32>", "t.shape == [2, DYNAMIC] and t.rank == 2 and t.element.width == 32"),
        ("tensor<2xf32, 1>", "t.encoding == 1 and t.layout is None"),
        ("vector<2x[4]xi1>", "t.shape == [2, 4] and t.scalable == [0, 1]"),
        ("vector<2x[4]xi1>", "t == vector(t.shape, integer(1), t.scalable)"),
        ("vector<2xi8>", "with_element(t, T('f32')) == T('vector<2xf32>')"),
        ("si8", "t.signedness == 'signed' and t == integer(8, 'signed') and t.element == t"),
        ("memref<4xi8, strided<[?], offset: 3>, 1>", "t.layout.strides == [DYNAMIC_STRIDE]"),
        ("memref<4xi8, strided<[?], offset: 3>, 1>", "t.layout.offset + t.memory_space == 4"),
        (
            "memref<4xi8>",
            "t == memref([4], t.element) and isa(t, 'memref') and not isa(t, 'tensor')",
        ),
        ("(i8, i1) -> ()", "[x.width for x in t.inputs] == [8, 1] and not t.results"),
        ("affine_map<(i, j)[n] -> (j, n + 2)>", "(t.dimensions, t.symbols) == (2, 1)"),
        (
            "affine_map<(i, j) -> (j, i + 2)>",
            "t.results[0].position + t.results[1].right.value == 3",
        ),
        ("affine_set<(i) : (i >= 0, i == 0)>", "t.equalities == [0, 1] and len(t.results) == 2"),
        ("tuple<i8>", "t.members == [integer(8)] and t.kind == '!builtin.tuple'"),
        ("dense<3> : tensor<2x2xi4>", "t == [3] * 4 and t.is_splat and t.type.rank == 2"),
        ("dense<[-1, 2]> : vector<2xi3>", "t == [-1, 2] and not t.is_splat"),
        ("dense<255> : tensor<1xui8>", "t[0] == 255"),
        ("{a = 1, b}", "t.keys == ['a', 'b'] and t['a'] == 1 and t['b'] and t['c'] is None"),
        ("@a::@b", "t.path == ['a', 'b'] and not isa(t, 'flat_symbol_ref', 'float')"),
        ('"abc"', "len(t) == 3 and starts_with(t, 'ab') and not starts_with(t, 'abcd')"),
        (
            "tensor<?x3xf32>",
            "compatible(t, T('tensor<2x?xi1>')) and compatible(t, T('tensor<*xi1>'))",
        ),
        (
            "tensor<?x3xf32>",
            "not any(compatible(t, x) for x in [tensor([2, 2], t.element), T('f32')])",
        ),
    ],
)
def test_fields_and_functions(value, text):
    assert judge(text, {"t": value}).ok
    assert judge(f"not ({text})", {"t": value}).verdict == "invalid"


@pytest.mark.parametrize(
    ("lines", "verdict"),
    [
        (["n = 0", "for i in v:", "  if i < 0: continue", "  n += i", "assert n == 8"], "valid"),
        (["n = 1", "while True:", "  n *= 2", "  if n > x: break", "assert n == 8"], "valid"),
        (["a, (b, c) = 1, w", "assert (s := a + b + c) == 8 and s == 8"], "valid"),
        (["if x: return", "assert False"], "valid"),
        (["a, b = v"], "invalid"),
        (["assert x.rank"], "invalid"),
        (["assert 9223372036854775807 + x"], "undecided"),
        (["assert -9223372036854775808 // -1"], "undecided"),
        (["assert x << 62"], "undecided"),
        (["while True: pass"], "undecided"),
        (["a = v", "while True: a += a"], "undecided"),
        (["a = b = 0"], None),
        (["a = []", "b = []", "for i in range(99): a, b = [a], [b]", "assert a == b"], "undecided"),
    ],
)
def test_statements(lines, verdict):
    if verdict is None:
        with pytest.raises(irdlvm.LoadError, match="rules have no"):
            judge(tuple(lines))
    else:
        assert judge(tuple(lines)).verdict == verdict


def test_a_number_past_64_bits_is_undecided():
    assert judge("t > 0", {"t": f"{2**100} : i128"}).verdict == "undecided"


def test_a_message_shows_values():
    [found] = judge("x == y", message="it's {x} \\ {v}, not '{integer(x)}' {{}}").diagnostics
    assert found.message == "'d.op' op it's 7 \\ [4, -1, 4], not 'i7' {}"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("x +", "invalid syntax"),
        ("xx", "there is no 'xx'; did you mean 'x'"),
        ("x.rnak", "no.* field 'rnak'; did you mean 'rank'"),
        ("__import__('os').system('true')", "cannot be called"),
        ("open('f')", "there is no function 'open'"),
        ("len(v, w)", "no function 'len' of 2 arguments"),
        ("x / 2", "rules have no 'x / 2'"),
        ("1.5", "rules have no '1.5'"),
        ("isa(x, 'flaot')", "did you mean 'float'"),
        ("isa(x, '!builtin.tensr')", "did you mean '!builtin.tensor'"),
        ("T('tensor<')", "in 'tensor<'"),
        ("(x := 1)", "is a position"),
        ("99999999999999999999", "does not fit"),
        ("-" * 100_000 + "x", "nests too deeply"),
        (("x == 1",), "write 'assert'"),
        (("return x == 1",), "write 'assert'"),
    ],
    ids=lambda text: str(text)[:30],
)
def test_a_faulty_rule_is_refused_at_load(text, message):
    with pytest.raises(irdlvm.LoadError, match=message):
        judge(text)


@pytest.mark.parametrize(
    ("built", "written"),
    [
        ("affine_map(2, 1, [affine_dim(1), 4])", "affine_map<(i, j)[n] -> (j, 4)>"),
        (
            "affine_map(1, 1, [((i := affine_dim(0)) * 4 + 2 * i) // 3 - affine_symbol(0) % 2])",
            "affine_map<(i)[n] -> (i * 2 - n mod 2)>",
        ),
        ("strided([4, DYNAMIC_STRIDE], 2)", "strided<[4, ?], offset: 2>"),
        ("integer_attribute(-3, integer(8)).type", "i8"),
        ("[integer_attribute(1, integer(1))]", "[true]"),
        ("dense([1, 1], T('tensor<2xi64>'))", "dense<1> : tensor<2xi64>"),
        ("dense([1, 2], T('vector<2xi8>'))", "dense<[1, 2]> : vector<2xi8>"),
        ("dictionary([('b', 1), ('c', None), ('a', [2])])", "{a = [2], b = 1}"),
        *((f"float_attribute(-3, T('{x}'))", f"-3.0 : {x}") for x in ("bf16", "f64", "f80")),
        ("dense_array([1, -2], integer(16))", "array<i16: 1, -2>"),
    ],
)
def test_rules_build_attributes(built, written):
    assert judge(f"{built} == x", {"x": written}).ok


@pytest.mark.parametrize(
    "built",
    [
        "affine_map(1, 0, [affine_dim(1)])",
        "affine_dim(0) * affine_dim(1)",
        "affine_dim(-1)",
        "integer_attribute(128, integer(8))",
        "dense_array([1], integer(3))",
    ],
)
def test_what_cannot_be_built_fails_the_rule(built):
    assert "it builds" in str(judge(f"{built} is not None"))


def test_a_value_knows_its_users():
    context = irdlvm.Context(allow_unregistered=True)
    context.load_text("""irdl.dialect @d { irdl.operation @op {
      %t = irdl.any
      irdl.results(r: %t)
      irdlvm.rule "[x.name for x in values(r).users] == ['t.a', 't.a', 't.b']" } }""")
    start = '%r = "d.op"() : () -> i1\n"t.a"(%r, %r) : (i1, i1) -> ()\n'
    assert context.verify(start + '"t.b"(%r) : (i1) -> ()').ok
    assert not context.verify(start).ok


@pytest.mark.parametrize(
    "text",
    [
        "'a.b'[1:] + 'c'[:5] == '.bc' and '.' in 'a.b'",
        "'ba' not in 'ab' and index('abb', 'b') == 1",
        "is_zero(T('-0.0 : f16')) and is_zero(T('dense<[0, 0]> : tensor<2xi3>')) and is_zero(0)",
        "not is_zero(T('dense<[0.0, 1.0]> : tensor<2xf32>')) and not is_zero(T('-128 : i8'))",
        "first(['k', 1], [1, 2]) == [1, 2] == first(['k', 1], 5) and first(1, 7) == 7",
        'T(\'loc(fused<1>["a", "b"])\').metadata == 1',
        "T('loc(callsite(\"a\" at unknown))').locations[0].locations == [T('loc(unknown)')]",
    ],
)
def test_true_rules(text):
    assert judge(text).ok


def test_a_rule_may_leave_a_check_to_cpp():
    report = judge("undecided('the mask')")
    assert report.verdict == "undecided"
    assert "only C++ makes: the mask" in str(report)
    assert judge("undecided('the mask') and False").verdict == "invalid"


def test_a_failed_assertion_may_have_a_note():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d attributes {irdlvm.open} { irdl.operation @op {
      irdlvm.rule ["assert False, (None, 'is bad', self.block.operations[0], f'after {1}')"] } }""")
    [found] = context.verify('"d.other"() : () -> ()\n"d.op"() : () -> ()').diagnostics
    assert (found.message, found.location.line) == ("'d.op' op is bad", 2)
    assert (found.notes[0].message, found.notes[0].location.line) == ("after 1", 1)


def test_a_cached_function_gives_what_a_plain_one_would():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d {
      irdlvm.define ["@cache", "def fibonacci(n):",
                     "  return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)",
                     "@cache", "def parts(t, more): return [t.shape, [None, more]]",
                     "@cache", "def unsure(): return undecided('that')"]
      irdl.operation @op {
        %t = irdl.any
        irdl.results(r: %t)
        irdlvm.rule "parts(r, [1]) == [r.shape, [None, [1]]] != parts(r, 1) and unsure()" } }""")
    assert context.call("d.fibonacci", "90").value == 2880067194370816120
    report = context.verify("".join(f'"d.op"() : () -> tensor<{n}xi1>\n' for n in (1, 2, 1)))
    assert report.verdict == "undecided" and "and 2 more" in str(report)


def test_an_operation_like_an_earlier_one_still_meets_the_rules_about_its_place():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d { irdl.operation @op {
      %t = irdl.any
      %n = irdl.any
      irdl.results(r: %t)
      irdl.attributes {"n" = %n}
      irdlvm.rule "prod(r.shape) == n" {message = "has another size"}
      irdlvm.rule "self.order < 4" {message = "comes late"} } }""")
    given = [(2, 2), (2, 2), (2, 3), (2, 2), (3, 2)]
    text = "".join(f'"d.op"() {{n = {n}}} : () -> tensor<{size}xi1>\n' for n, size in given)
    found = [(x.location.line, x.message[10:]) for x in context.verify(text).diagnostics]
    assert found == [(3, "has another size"), (4, "comes late"), (5, "has another size")]


def test_a_message_may_leave_out_brackets():
    report = judge("False", message="({v:bare}) in {affine_map(1, 0, [2]):bare}, not {v}")
    assert "(4, -1, 4) in (d0) -> (2), not [4, -1, 4]" in str(report)
