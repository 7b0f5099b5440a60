"""Formats that compute: rules in expressions, inferred types, locals and defaults."""

import pytest
from syntax.dialects import check, definition, first_error, loaded, reprinted, stays_generic

import irdlvm
from irdlvm.diagnostics import LoadError
from irdlvm.ir import I32

FUNCTIONS = """irdlvm.define [
  "def doubled(t):",
  "    assert isa(t, '!builtin.integer'), f'cannot double {t}'",
  "    return integer(2 * t.width)"]
"""
WIDEN = "irdl.operands(x: %any) irdl.results(r: %other)\n"


def test_a_rule_gives_a_result_its_type():
    body = WIDEN + 'irdlvm.infer "r" = "doubled(x)"'
    context = loaded(FUNCTIONS, definition("$x attr-dict `:` type($x)", body))
    check(context, "%3 = d.x %0 : i32", '%3 = "d.x"(%0) : (i32) -> i64')
    stays_generic(context, '%3 = "d.x"(%0) : (i32) -> i8')
    assert first_error(context, "d.x %1 : index") == "'d.x' cannot double index"


def test_rules_and_constraints_take_turns():
    body = """irdl.operands(x: %any, ys: variadic %index)
      irdl.results(r: %other, s: %other, t: %third)
      irdlvm.infer "t" = "vector([len(ys)], s)"
      irdlvm.infer "r" = "doubled(x)" """
    context = loaded(FUNCTIONS, definition("$x `[` $ys `]` attr-dict `:` type($x)", body))
    generic = '%3:3 = "d.x"(%0, %1, %1) : (i32, index, index) -> (i64, i64, vector<2xi64>)'
    check(context, "%3:3 = d.x %0[%1, %1] : i32", generic)


@pytest.mark.parametrize(
    ("group", "rule", "results"),
    [
        ("variadic %each", "[x, x]", "(i32, i32)"),
        ("optional %other", "x", "i32"),
        ("optional %other", "None", "()"),
    ],
)
def test_a_rule_gives_a_group_of_results(group, rule, results):
    body = f'irdl.operands(x: %any) irdl.results(r: {group}) irdlvm.infer "r" = "{rule}"'
    context = loaded(definition("$x attr-dict `:` type($x)", body))
    names = {"()": "", "i32": "%3 = "}.get(results, "%3:2 = ")
    check(context, f"{names}d.x %0 : i32", f'{names}"d.x"(%0) : (i32) -> {results}')


@pytest.mark.parametrize("rule", ["r", "[r] * 2"])
def test_a_rule_gives_operands_their_types(rule):
    body = f'irdl.operands(xs: variadic %each) irdl.results(r: %any) irdlvm.infer "xs" = "{rule}"'
    context = loaded(definition("$xs attr-dict `:` type($r)", body + " {unchecked}"))
    check(context, "%3 = d.x %0, %0 : i32", '%3 = "d.x"(%0, %0) : (i32, i32) -> i32')
    stays_generic(context, '%3 = "d.x"(%0, %1) : (i32, index) -> i32')
    assert "expects different type than prior uses" in first_error(context, "d.x %0, %1 : i32")


def test_a_type_that_only_cpp_infers_is_an_error_where_it_is_needed():
    native = ', irdlvm.native_checks = ["type inference"]'
    text = definition("$x attr-dict `:` type($x)", WIDEN, attributes=native)
    context = loaded(text, skip_native_checks=True)
    generic = '%3 = "d.x"(%0) {k = 1 : i64} : (i32) -> i64'
    assert reprinted(context, generic) == generic
    assert "supply an 'irdlvm.infer'" in first_error(context, "d.x %0 : i32")
    seen = []
    context.register_inference("d.x", lambda *given: seen.append(given) or ["i64"])
    check(context, "%3 = d.x %0 {k = 1 : i64} : i32", generic)
    assert seen[0] == ((I32,), {"k": context.parse_attribute("1")})


def test_an_undetermined_type_is_refused_otherwise():
    with pytest.raises(LoadError, match="type of result 'r' undetermined"):
        loaded(definition("$x attr-dict `:` type($x)", WIDEN))


@pytest.mark.parametrize(
    "value", ["call<doubled>(type($x))", "rule('integer(2 * type($x).width)')"]
)
def test_set_takes_the_value_of_a_rule(value):
    context = loaded(
        FUNCTIONS, definition(f"$x attr-dict `:` type($x) set(type($r), {value})", WIDEN)
    )
    check(context, "%3 = d.x %0 : i32", '%3 = "d.x"(%0) : (i32) -> i64')
    stays_generic(context, '%3 = "d.x"(%0) : (i32) -> i8')


def test_numbers_take_the_type_of_their_variable():
    body = 'irdl.operands(xs: variadic %i32) irdl.attributes {"n" = %int, "all" = %ints}'
    format_ = "$xs set($n, rule('-count($xs)')) set($all, rule('range(count($xs))')) attr-dict"
    generic = '"d.x"(%0, %0) {n = -2 : i32, all = array<i32: 0, 1>} : (i32, i32) -> ()'
    check(loaded(definition(format_, body)), "d.x %0, %0", generic)


def test_check_refuses_text_and_declines_to_print():
    format_ = "$x attr-dict `:` type($x) check<doubled>(type($x))"
    context = loaded(FUNCTIONS, definition(format_, "irdl.operands(x: %any)"))
    check(context, "d.x %0 : i32", '"d.x"(%0) : (i32) -> ()')
    assert "cannot double index" in first_error(context, "d.x %1 : index")
    stays_generic(context, '"d.x"(%1) : (index) -> ()')


def test_locals_carry_what_the_operation_does_not_store():
    format_ = """let($sizes = rule('[type(operands)[0].rank]'), $t = type(operands))(
        one(operands) `[` segment($sizes, operands, operands) `]` attr-dict `:` as-type($t)
        set(type(operands), rule('[$t] + [T("index")] * $sizes[0]')))"""
    context = loaded(definition(format_, "irdl.operands(all: variadic %each)"))
    check(context, "d.x %2[%1] : tensor<2xf32>", '"d.x"(%2, %1) : (tensor<2xf32>, index) -> ()')
    stays_generic(context, '"d.x"(%2, %0) : (tensor<2xf32>, i32) -> ()')
    stays_generic(context, '"d.x"(%0) : (i32) -> ()')


def test_a_local_without_a_value_is_read_and_dropped():
    context = loaded(definition("let($old)((`legacy` keyword($old)^)?) attr-dict"))
    check(context, "d.x legacy yes", '"d.x"() : () -> ()', "d.x")


@pytest.mark.parametrize(
    ("element", "printed", "absent"),
    [
        ("default($w, rule('type($x).width'))", "d.x %0 : i32", True),
        ("default<shown>($w, rule('type($x).width'))", "d.x %0 {w = 32 : i32} : i32", True),
        ("cached(`w`, '32 : i32')", "d.x %0 : i32", False),
    ],
)
def test_a_computed_default(element, printed, absent):
    body = 'irdl.operands(x: %any) irdl.attributes {"w" = optional %int}'
    context = loaded(definition(f"$x attr-dict `:` type($x) {element}", body))
    check(context, "d.x %0 : i32", '"d.x"(%0) {w = 32 : i32} : (i32) -> ()', printed)
    check(context, "d.x %0 {w = 1 : i32} : i32", '"d.x"(%0) {w = 1 : i32} : (i32) -> ()')
    assert ('"d.x"' in reprinted(context, '"d.x"(%0) : (i32) -> ()')) == absent


def test_a_computed_default_may_have_syntax():
    body = 'irdl.operands(x: %any) irdl.attributes {"w" = optional %int}'
    format_ = "$x (`of` $w^)? attr-dict `:` type($x) default($w, rule('type($x).width'))"
    context = loaded(definition(format_, body))
    check(context, "d.x %0 : i32", '"d.x"(%0) {w = 32 : i32} : (i32) -> ()')
    check(context, "d.x %0 of 1 : i32", '"d.x"(%0) {w = 1 : i32} : (i32) -> ()')


def test_a_dictionary_may_be_converted():
    format_ = """let($d = rule('dictionary([["n", $n + 1]])'))(
        dictionary($d) set(attr-dict, rule('dictionary([["n", $d["n"] - 1]])')))
        (`attrs` `=` attr-dict^)?"""
    context = loaded(definition(format_, 'irdl.attributes {"n" = %long}'))
    check(context, "d.x {n = 2 : i64}", '"d.x"() {n = 1} : () -> ()')
    check(context, "d.x {n = 2 : i64} attrs = {z}", '"d.x"() {n = 1, z} : () -> ()')


@pytest.mark.parametrize(
    ("format_", "message"),
    [
        ("set(type($r), type($x)) $x type($x) attr-dict", "before that is written"),
        ("$x type($x) set(type($r), call<nowhere>(type($x))) attr-dict", "nowhere"),
        ("$x type($x) set(type($r), rule('1 +')) attr-dict", "is refused"),
        ("$x type($x) type($r) attr-dict set(attr-dict, '{}')", "must come before"),
        ("$x type($x) type($r) attr-dict either(`a` cached(`k`, '1') | `b`)", "outside any part"),
    ],
)
def test_a_format_that_cannot_compute_is_refused(format_, message):
    with pytest.raises(irdlvm.LoadError, match=message):
        loaded(definition(format_, WIDEN))


def test_str_of_a_type_runs_the_rules_of_its_format():
    format_ = "`<` let($n = rule('$a // 8'))(untyped($n, 'i64') set($a, rule('8 * $n'))) `>`"
    type_ = loaded(definition(format_, "irdl.parameters(a: %int)", "type")).parse_attribute(
        "!d.x<2>"
    )
    assert (str(type_), str(type_.parameters[0])) == ("!d.x<2>", "16 : i32")


def test_a_failed_assertion_in_the_format_of_a_type():
    type_ = definition("`<` $a `>` check<doubled>($a)", "irdl.parameters(a: %any)", "type")
    assert (
        first_error(loaded(FUNCTIONS, type_), '"u.v"() : () -> !d.x<f32>')
        == "'!d.x' cannot double f32"
    )


def test_a_region_may_follow_from_the_types():
    body = "%region = irdl.region irdl.regions(r: %region) irdl.operands(x: %any)"
    described = """[type($x), [$name, [0, 0], [type($x)], T("{}")], ["u.end", [1], [], T("{}")]]"""
    format_ = f"""let($name = rule('$r[1][0]'))(
        keyword($name) $x attr-dict `:` type($x) set($r, rule('{described}')))"""
    context = loaded(definition(format_, body))
    block = '^b(%a: i32): %b = "u.add"(%a, %a) : (i32, i32) -> i32 "u.end"(%b) : (i32) -> ()'
    generic = f'"d.x"(%0) ({{{block}}}) : (i32) -> ()'
    check(context, "d.x u.add %0 : i32", generic)
    stays_generic(context, generic.replace('end"(%b)', 'end"(%a)'))
