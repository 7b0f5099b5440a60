"""What the rest of a program sees of the matched operations: their choices and assertions."""

import pytest
from support.patterns import patterns, pdl, prove, semantics_of

from irdlvm.prove import prove_modules
from irdlvm.rewrite.lowering import NotLowered, Proofs, lower

IRDL = """irdl.dialect @d {
  irdl.operation @zero { %t = irdl.is f16 irdl.results(y: %t) }
  irdl.operation @checked { %t = irdl.is i1 irdl.operands(x: %t) irdl.results(y: %t) }
  irdl.operation @tested { %t = irdl.is i1 irdl.operands(x: %t) irdl.results(y: %t) }
  irdl.operation @check { %t = irdl.is i1 irdl.operands(x: %t) }
}"""
MEANING = """
func.func @zero() -> f16 attributes {irdlvm.defines = "d.zero"} {
  %plus = arith.constant 0.0 : f16
  %minus = arith.constant -0.0 : f16
  %either = arith.maxnumf %plus, %minus : f16
  return %either : f16
}
func.func @checked(%x: i1) -> i1 attributes {irdlvm.defines = "d.checked"} {
  cf.assert %x, "false"
  return %x : i1
}
func.func @tested(%x: i1) -> i1 attributes {irdlvm.defines = "d.tested"} {
  cf.assert %x, "false"
  return %x : i1
}
func.func @check(%x: i1) attributes {irdlvm.defines = "d.check"} {
  cf.assert %x, "false"
  return
}"""


@pytest.fixture(scope="module")
def semantics():
    return semantics_of(IRDL, MEANING)


def assert_refused(semantics, pattern, text):
    """The pattern would change the program's meaning, and is not applied."""
    program, found = semantics.context.parse(text), patterns(semantics, pattern)
    wrong = lower(Proofs(semantics, checked=False), program, found)
    (outcome,) = prove_modules(semantics, program, semantics.context.parse(wrong.text))
    assert outcome.verdict == "refuted"
    with pytest.raises(NotLowered):
        lower(semantics, program, found)


def assert_applied(semantics, pattern, text):
    assert lower(semantics, semantics.context.parse(text), patterns(semantics, pattern)).applied


def constant(name, value):
    attribute = f"%{name}_v = attribute = {value} : f16"
    return f'{attribute}; %{name} = arith.constant() {{"value" = %{name}_v}} -> %t;'


ZEROS = "%t = type : f16;" + constant("plus", "0.0") + constant("minus", "-0.0")
TIE = ZEROS + "%m = arith.maxnumf(%plus, %minus) -> %t; %root = arith.negf(%m) -> %t"


@pytest.mark.parametrize(
    ("rewrite", "verdict"),
    [
        ("replace %m_op with (%plus : !pdl.value); %plus", "refuted"),
        ("replace %m_op with (%plus : !pdl.value); %minus", "proved"),
        ("%n = arith.negf(%m); replace %m_op with (%plus : !pdl.value); %n", "proved"),
    ],
)
def test_two_replacements_keep_to_one_choice(semantics, rewrite, verdict):
    assert prove(pdl(TIE, rewrite), semantics).verdict == verdict


def test_an_operation_without_operands_may_have_a_choice(semantics):
    match = "%t = type : f16; %z = d.zero() -> %t; %root = arith.negf(%z) -> %t"
    assert prove(pdl(match, constant("k", "0.0") + "%k"), semantics).verdict == "refuted"


MAX = "%t = type : f16; %x = operand; %y = operand; %m = arith.maxnumf(%x, %y) -> %t;"
NEGATED = MAX + "%root = arith.negf(%m) -> %t"


def negated_maximum(flags="", other="%x"):
    return f"""func.func @f(%x: f16, %y: f16) -> (f16, f16) {{
      %m = arith.maxnumf %x, %y {flags} : f16
      %r = arith.negf %m : f16
      %s = math.floor %m : f16
      return %r, {other} : f16, f16
    }}"""


# This is a maxnumf too, but one that settles the tie.
SETTLED = (
    '%uno = attribute = 14; %is = arith.cmpf(%x, %x) {"predicate" = %uno};'
    '%x2 = arith.select(%is, %y, %x); %iz = arith.cmpf(%y, %y) {"predicate" = %uno};'
    "%y2 = arith.select(%iz, %x2, %y); %again = arith.maximumf(%x2, %y2);"
    "%n = arith.negf(%again); %n"
)


def test_a_choice_that_nobody_else_sees_may_be_made_again(semantics):
    assert_applied(semantics, pdl(NEGATED, SETTLED), negated_maximum())


def test_two_replaced_users_have_seen_one_choice(semantics):
    rewrite = SETTLED.removesuffix("%n") + (
        "%own = arith.maxnumf(%y, %x); %f = math.floor(%own);"
        "replace %s_op with (%f : !pdl.value); %n"
    )
    pattern = pdl(MAX + "%s = math.floor(%m) -> %t; %root = arith.negf(%m) -> %t", rewrite)
    assert_refused(semantics, pattern, negated_maximum(other="%s"))


def test_a_choice_is_seen_through_an_operation_with_flags(semantics):
    pattern = pdl(
        MAX + "%inner = arith.negf(%m) -> %t; %root = arith.negf(%inner) -> %t",
        SETTLED.replace("%n = arith.negf(%again); %n", "%again"),
    )
    text = """func.func @f(%x: f16, %y: f16) -> (f16, f16) {
      %m = arith.maxnumf %x, %y : f16
      %inner = arith.negf %m fastmath<nnan> : f16
      %r = arith.negf %inner : f16
      return %r, %inner : f16, f16
    }"""
    assert_refused(semantics, pattern, text)


@pytest.mark.parametrize("flag", ["nnan", "contract"])
def test_a_flag_frees_only_the_choices_that_it_gives(semantics, flag):
    text = negated_maximum(f"fastmath<{flag}>", "%m")
    assert_refused(semantics, pdl(NEGATED, SETTLED), text)


def test_the_sign_of_a_zero_under_nsz_is_one_choice_for_all_users(semantics):
    assert_refused(semantics, pdl(NEGATED, SETTLED), negated_maximum("fastmath<nsz>", "%m"))


def test_every_trip_of_a_loop_sees_one_choice(semantics):
    match = "%t = type : f16; %x = operand; %z = d.zero() -> %t; %root = arith.mulf(%x, %z) -> %t"
    pattern = pdl(match, "%again = d.zero() -> %t; %n = arith.mulf(%again, %x); %n")
    text = """func.func @f() -> f16 {
      %0 = arith.constant 0 : i8
      %1 = arith.constant 1 : i8
      %2 = arith.constant 2 : i8
      %one = arith.constant 1.0 : f16
      %z = "d.zero"() : () -> f16
      %r = scf.for %i = %0 to %2 step %1 iter_args(%x = %one) -> f16 : i8 {
        %y = arith.mulf %x, %z : f16
        scf.yield %y : f16
      }
      return %r : f16
    }"""
    assert_refused(semantics, pattern, text)


CHECKED = "%t = type; %x = operand; %c = d.checked(%x) -> %t;"


def test_an_assertion_does_not_move_into_a_branch(semantics):
    pattern = pdl(
        CHECKED + "%root = arith.andi(%c, %c) -> %t",
        "%n = d.tested(%x); replace %c_op with (%n : !pdl.value); %n",
    )
    text = """func.func @f(%x: i1, %taken: i1) -> i1 {
      %c = "d.checked"(%x) : (i1) -> i1
      %r = scf.if %taken -> i1 {
        %a = arith.andi %c, %c : i1
        scf.yield %a : i1
      } else {
        scf.yield %taken : i1
      }
      return %r : i1
    }"""
    assert_refused(semantics, pattern, text)


def test_only_an_earlier_assertion_stands_in_for_another(semantics):
    pattern = pdl(CHECKED + "%root = d.tested(%x) -> %t", "%c")
    text = """func.func @f(%x: i1, %taken: i1) {
      %0 = "d.FIRST"(%x) : (i1) -> i1
      scf.if %taken {
        %1 = "d.SECOND"(%x) : (i1) -> i1
      }
      return
    }"""
    assert_refused(semantics, pattern, text.replace("FIRST", "tested").replace("SECOND", "checked"))
    assert_applied(semantics, pattern, text.replace("FIRST", "checked").replace("SECOND", "tested"))


@pytest.mark.parametrize("name", ["d.checked", "math.absi"])
@pytest.mark.parametrize("expand", [False, True])
def test_the_pure_trait_does_not_drop_an_assertion(name, expand):
    irdl = IRDL.replace("@checked {", '@checked attributes {irdlvm.traits = ["pure"]} {')
    semantics = semantics_of(irdl, MEANING.replace("d.checked", name))
    program = semantics.context.parse(
        f'func.func @f(%x: i1) {{ %unused = "{name}"(%x) : (i1) -> i1 return }}'
    )
    after = semantics.context.parse(lower(semantics, program, expand=expand).text)
    assert all(prove_modules(semantics, program, after))


def test_an_assertion_that_stays_guards_what_is_created(semantics):
    divide = "%n = arith.divui(%y, %x) -> %t; %n"
    guarded = pdl(CHECKED + "%y = operand; %root = arith.divui(%y, %c) -> %t", divide)
    assert prove(guarded, semantics).verdict == "proved"
    text = """func.func @f(%x: i1, %y: i1) -> i1 {
      %c = "d.checked"(%x) : (i1) -> i1
      %r = arith.divui %y, %c : i1
      return %r : i1
    }"""
    assert_applied(semantics, guarded, text)
    replaced = pdl(
        CHECKED.replace("%c =", "%root ="), "%q = arith.divui(%x, %x); %n = d.tested(%x); %n"
    )
    assert prove(replaced, semantics).verdict == "refuted"


def in_a_loop(before, body):
    return f"""func.func @f(%x: f16, %y: f16) -> (f16, f16) {{
      %0 = arith.constant 0 : i8
      %1 = arith.constant 1 : i8
      %2 = arith.constant 2 : i8
      %m = {before} %x, %y : f16
      %r:2 = scf.for %i = %0 to %2 step %1 iter_args(%a = %x, %b = %x) -> (f16, f16) : i8 {{
        {body}
        %k = arith.negf %m : f16
        scf.yield %k, %a : f16, f16
      }}
      return %r#0, %r#1 : f16, f16
    }}"""


def test_a_choice_does_not_move_into_a_loop(semantics):
    rewrite = (
        "%a = arith.negf(%x); %b = arith.negf(%y); %k = arith.minnumf(%a, %b); %n = arith.negf(%k);"
        "replace %m_op with (%n : !pdl.value); %k"
    )
    pattern, text = pdl(NEGATED, rewrite), in_a_loop("arith.maxnumf", "")
    assert_refused(semantics, pattern, text)
    # With a single NaN, the maximum has nothing to choose.
    exact = (t.replace("numf", "imumf").replace("f16", "f8E4M3FNUZ") for t in (pattern, text))
    assert_applied(semantics, *exact)


def test_a_choice_in_a_loop_does_not_stand_in_for_one_outside(semantics):
    swapped = "%s = arith.maxnumf %y, %x : f16 %c = arith.cmpf true, %s, %s : f16"
    pattern = pdl(
        MAX + "%root = arith.maxnumf(%y, %x) -> %t", "replace %m_op with (%root : !pdl.value)"
    )
    text = in_a_loop("arith.maxnumf", swapped + ' cf.assert %c, "keeps it alive"')
    assert_refused(semantics, pattern, text)


def test_a_definition_of_an_assertion_replaces_ours():
    semantics = semantics_of(
        definitions="""func.func @assumed(%c: i1)
            attributes {irdlvm.defines = "cf.assert", irdlvm.ignores = ["msg"]} {
          %one = arith.divui %c, %c : i1
          return
        }"""
    )
    parse = semantics.context.parse
    checked = parse('func.func @f(%c: i1) { cf.assert %c, "false" return }')
    expanded = parse(lower(semantics, checked, expand=True).text)
    assert all(prove_modules(semantics, checked, expanded))
    assert not any(prove_modules(semantics, parse("func.func @f(%c: i1) { return }"), checked))


@pytest.mark.parametrize(("inner", "verdict"), [("andi", "proved"), ("xori", "refuted")])
def test_a_root_without_results_that_stays_keeps_its_assertion(semantics, inner, verdict):
    match = f"""%t = type : i1; %x = operand; %a = arith.{inner}(%x, %x) -> %t;
      %root_op = operation "d.check"(%a : !pdl.value)"""
    pattern = pdl(match, "replace %a_op with (%x : !pdl.value)")
    program = f"""func.func @f(%x: i1) {{
      %a = arith.{inner} %x, %x : i1
      "d.check"(%a) : (i1) -> ()
      return
    }}"""
    assert prove(pattern, semantics).verdict == verdict
    (assert_applied if verdict == "proved" else assert_refused)(semantics, pattern, program)
