"""Semantics files: what they can say, and what is refused at load."""

import pytest
from support.functions import check, example, loaded, run

from irdlvm.diagnostics import LoadError
from irdlvm.semantics import Undecided

IRDL = """
irdl.dialect @d {
  irdl.type @pair {
    %t = irdl.any
    irdl.parameters(element: %t)
  }
  irdl.type @box {}
  irdl.operation @f {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @g {
    %t = irdl.any
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @narrow {
    %t = irdl.is i8
    irdl.operands(x: %t)
    irdl.results(r: %t)
  }
  irdl.operation @step {
    %t = irdl.any
    %n = irdl.base "#builtin.integer"
    %mode = irdlvm.enum ["up", "down"]
    %unit = irdl.is unit
    irdl.operands(x: %t)
    irdl.results(r: %t)
    irdl.attributes {"by" = %n, "mode" = %mode, "twice" = optional %unit}
  }
  irdl.operation @tagged {
    %t = irdl.is i32
    %six = irdl.is 6
    %tag = irdlvm.length(%six)
    irdl.operands(x: %t)
    irdl.results(r: %t)
    irdl.attributes {"tag" = %tag}
  }
  irdl.operation @swap {
    %t = irdl.any
    %p = irdl.parametric @d::@pair<%t>
    irdl.operands(x: %p)
    irdl.results(r: %p)
  }
}
"""
PAIR = """func.func private @pair(!d.pair<i32>) -> (i32, i32)
    attributes {irdlvm.represents, irdlvm.generic = [i32]}
"""


def define(name, body, type_="i32", arguments="", more="", label=None):
    return f"""func.func @{label or name}(%x: {type_}{arguments}) -> {type_}
      attributes {{irdlvm.defines = "d.{name}", irdlvm.generic = [{type_}]{more}}} {{
      {body.replace(";", chr(10))}
      return %r : {type_}
    }}
    """


def use(name, type_="i32", attributes="", result="%r"):
    return f'{result} = "d.{name}"(%x) {{{attributes}}} : ({type_}) -> {type_}'


def value_of(meaning, name, type_, argument, attributes=""):
    body = use(name, type_, attributes)
    return run(f"(%x: {type_}) -> {type_}", body, argument, semantics=loaded(IRDL, meaning)).values[
        0
    ]


ADD = "%k = arith.constant {} : i32; %r = arith.addi %x, %k : i32".format
HALVE = "%k = arith.constant 0.5 : f32; %r = arith.mulf %x, %k : f32"


def test_constants_convert_by_value():
    assert value_of(define("f", ADD(-3)), "f", "i64", 1) == -2
    assert value_of(define("f", ADD(200)), "f", "i8", 0) == -56
    assert value_of(define("f", HALVE, "f32"), "f", "f64", 3) == 1.5
    assert value_of(define("f", HALVE, "f32"), "f", "vector<2xf16>", [3, 4]) == [1.5, 2]
    with pytest.raises(Undecided, match="300 does not fit 'i8'"):
        value_of(define("f", ADD(300)), "f", "i8", 0)


def test_predicates_are_not_taken_for_constants():
    body = "%k = arith.constant 0 : i64; %c = arith.cmpi uge, %x, %k : i64;"
    body += "%r = arith.select %c, %k, %x : i64"
    assert value_of(define("f", body, "i64"), "f", "i2", 1) == 0
    assert value_of(define("f", body, "i64"), "f", "vector<2xi8>", [1, 2]) == [0, 0]


def test_the_definition_that_is_valid_at_the_type_is_used():
    both = define("f", ADD(1)) + define("f", HALVE, "f32", label="floats")
    assert [value_of(both, "f", type_, 4) for type_ in ("i16", "f64")] == [5, 2]
    with pytest.raises(Undecided, match="not valid with 'f32' for 'i32'"):
        value_of(define("f", ADD(1)), "f", "f32", 4)


def test_definitions_use_others_and_helpers():
    helper = (
        "func.func @inc(%x: i32) -> i32 {\n" + ADD(1).replace(";", "\n") + "\nreturn %r : i32 }"
    )
    meaning = define("f", use("g", result="%y") + "; %r = func.call @inc(%y) : (i32) -> i32")
    assert value_of(meaning + define("g", ADD(10)) + helper, "f", "i8", 117) == -128


BOUND = ', %n: i32 {irdlvm.attribute = "by"}, %t: i1 {irdlvm.attribute = "twice"}'
STEP = "".join(
    define(
        "step",
        f"%y = arith.{name} %x, %n : i32; %z = arith.{name} %y, %n : i32;"
        "%r = arith.select %t, %z, %y : i32",
        arguments=BOUND,
        more=f', irdlvm.where = {{mode = "{mode}"}}, irdlvm.ignores = ["label"]',
        label=mode,
    )
    for mode, name in (("up", "addi"), ("down", "subi"))
)


def test_attributes_are_arguments_cases_or_ignored():
    assert value_of(STEP, "step", "i8", 10, 'by = 3 : i8, mode = "up", label = 1') == 13
    assert value_of(STEP, "step", "i8", 10, 'by = 3 : i8, mode = "down", twice') == 4
    with pytest.raises(Undecided, match=r"attribute 'other' of 'd\.step' has no semantics"):
        value_of(STEP, "step", "i8", 10, 'by = 3 : i8, mode = "up", other')
    with pytest.raises(Undecided, match=r"no definition of 'd\.step' fits"):
        value_of(STEP, "step", "i8", 10, 'by = 3 : i64, mode = "up"')


def test_a_declared_attribute_that_the_definition_leaves_out_is_undecided():
    with pytest.raises(Undecided, match="attribute 'by'"):
        value_of(define("step", ADD(1)), "step", "i8", 1, 'by = 3 : i8, mode = "up"')


def test_represented_types_nest():
    swap = """func.func @swap(%a: i32, %b: i32) -> (i32, i32)
        attributes {irdlvm.defines = "d.swap", irdlvm.generic = [i32]} {
      return %b, %a : i32, i32
    }"""
    assert value_of(PAIR + swap, "swap", "!d.pair<f16>", (1, 2)) == (2, 1)
    semantics = loaded(IRDL, PAIR)
    nested = semantics.context.parse_attribute("!d.pair<!d.pair<i8>>")
    assert list(map(str, semantics.representations.flatten([nested]))) == ["i8"] * 4


def test_norm_is_what_its_file_says():
    type_ = "!cmath.complex<f64>"
    parts = f"%a, %b = builtin.unrealized_conversion_cast %z : {type_} to f64, f64;"
    formula = "%p = arith.mulf %b, %b : f64; %q = arith.mulf %a, %a : f64;"
    formula += "%s = arith.addf %p, %q : f64; %r = math.sqrt %s : f64"
    norm = f'%r = "cmath.norm"(%z) : ({type_}) -> f64'
    assert check(f"(%z: {type_}) -> f64", norm, parts + formula, example("cmath")).proved


REFUSED = {
    "cycle: 'd.f' -> 'd.f'": define("f", use("f")),
    "cycle: 'd.f' -> 'd.g' -> 'd.f'": define("f", use("g")) + define("g", use("f")),
    "cycle: '@box' -> '@box'": (
        "func.func private @box(!d.box) -> (i1, !d.pair<!d.box>) attributes {irdlvm.represents}"
    ),
    "disagrees with the IRDL of 'd.f'": define("f", ADD(1), arguments=", %y: i32"),
    "disagrees with the IRDL of 'd.narrow'": define("narrow", ADD(1)).replace("[i32]", "[]"),
    "disagrees with the IRDL of 'd.swap'": PAIR + define("swap", ADD(1)),
    "disagrees with the IRDL of 'd.tagged'": define("tagged", HALVE, "f32").replace("[f32]", "[]"),
    "disagrees with the IRDL of 'd.step'": define(
        "step", ADD(1), arguments=', %n: f32 {irdlvm.attribute = "by"}'
    ),
    "did you mean 'd.narrow'": define("narow", ADD(1)),
    "'n', no attribute of 'd.f'": define(
        "f", ADD(1), arguments=', %n: i8 {irdlvm.attribute = "n"}'
    ),
    "did you mean 'irdlvm.generic'": define("f", ADD(1)).replace("generic", "generics"),
    "generic in 'f32'": define("f", ADD(1)).replace("[i32]", "[f32]"),
    "a second time": define("f", ADD(1)) + define("f", ADD(2), label="again"),
    "needs a body": 'func.func private @f(i8) -> i8 attributes {irdlvm.defines = "d.f"}',
    "needs a name": "func.func private @f(i8) -> i8 attributes {irdlvm.defines = 1}",
    "cannot represent 'i8'": "func.func private @t(i8) -> i16 attributes {irdlvm.represents}",
    "error": "func.func @",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refused_at_load_and_nothing_is_kept(message):
    semantics = loaded(IRDL, "")
    with pytest.raises(LoadError) as refusal:
        semantics.load_text(REFUSED[message], "bad.mlir")
    assert message in str(refusal.value)
    assert str(refusal.value).startswith("bad.mlir:")
    assert not semantics.definitions
    assert not semantics.representations


def test_an_attribute_that_is_hard_to_guess_is_no_disagreement():
    meaning = define("tagged", ADD(1), more=', irdlvm.ignores = ["tag"]')
    assert value_of(meaning, "tagged", "i32", 1, 'tag = "sixsix"') == 2


def test_a_stand_in_need_not_be_valid_itself():
    assert value_of(define("narrow", ADD(1)), "narrow", "i8", 1) == 2


WITHIN = "%r = irdlvm.range from 100 to 1000 %a = irdl.all_of(%int, %r)"


@pytest.mark.parametrize(
    ("constraints", "type_", "is_valid"),
    [
        (
            WITHIN + "%c = irdlvm.compare gt %a %o = irdlvm.type_of(%t) %b = irdl.all_of(%o, %c)",
            "i32",
            True,
        ),
        ("%a = irdl.is 7 : i32 %b = irdlvm.compare eq %a", "i32", True),
        ("%a = irdl.is 7 : i32 %b = irdl.is 2.5 : f32", "f32", True),
        ("%a = irdl.is 7 : i32 %b = irdl.is 2.5 : f32", "f64", False),
        ("%a = irdl.is 7 : i32 %b = irdlvm.type_of(%t)", "i64", False),
        ('%a = irdl.is 7 : i32 %b = irdl.base "#builtin.string"', "i32", False),
    ],
)
def test_only_the_type_of_an_attribute_can_disagree(constraints, type_, is_valid):
    irdl = f"""irdl.dialect @d {{ irdl.operation @f {{
      %t = irdl.any %int = irdlvm.type_of(%t) {constraints}
      irdl.operands(x: %t) irdl.results(r: %t) irdl.attributes {{"a" = %a, "b" = %b}}
    }} }}"""
    meaning = f"""func.func @f(%x: i32, %a: i32 {{irdlvm.attribute = "a"}},
        %b: {type_} {{irdlvm.attribute = "b"}}) -> i32 attributes {{irdlvm.defines = "d.f"}} {{
      return %x : i32
    }}"""
    if is_valid:
        assert loaded(irdl, meaning).defines("d.f")
    else:
        with pytest.raises(LoadError, match="disagrees"):
            loaded(irdl, meaning)


def test_a_generic_definition_may_be_for_uncommon_widths():
    irdl = """irdl.dialect @d { irdl.operation @f {
      %r = irdlvm.range from 3 to 5 %t = irdlvm.width(%r)
      irdl.operands(x: %t) irdl.results(r: %t)
    } }"""
    assert loaded(irdl, define("f", ADD(1))).defines("d.f")


@pytest.mark.parametrize(
    ("constraints", "verifier"),
    [
        ("%t = irdl.is i32", lambda op: None if op.attributes["n"].value == 77 else "is unlucky"),
        ("%t = irdl.any", lambda op: None if str(op.results[0].type) == "i24" else "is unlucky"),
        ('%t = irdl.c_pred "i24"', None),
    ],
)
def test_python_code_that_refuses_every_guess_is_no_disagreement(constraints, verifier):
    irdl = f"""irdl.dialect @d {{ irdl.operation @f {{
      {constraints} %n = irdl.any
      irdl.operands(x: %t) irdl.results(r: %t) irdl.attributes {{"n" = %n}}
    }} }}"""
    semantics = loaded(irdl, "")
    semantics.context.register_predicate("i24", lambda type_: str(type_) == "i24")
    if verifier:
        semantics.context.register_verifier("d.f", verifier)
    meaning = """func.func @f(%x: i32, %n: i64 {irdlvm.attribute = "n"}) -> i32
        attributes {irdlvm.defines = "d.f", irdlvm.generic = [i32]} { return %x : i32 }"""
    with pytest.raises(LoadError, match="disagrees"):
        semantics.load_text(meaning.replace("%x: i32", "%x: i32, %y: i32"))
    semantics.load_text(meaning)
    assert semantics.defines("d.f")
