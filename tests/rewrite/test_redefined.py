"""Semantics files that give a stock operation another meaning."""

import pytest
from support.patterns import binary, patterns, pdl, prove, semantics_of

import irdlvm
from irdlvm.diagnostics import DiagnosticError
from irdlvm.jobs import open_runner
from irdlvm.prove import prove_modules
from irdlvm.rewrite.lowering import Proofs, lower
from irdlvm.rewrite.proving import prove_patterns
from irdlvm.rewrite.workspace import Workspace
from irdlvm.targets import Target
from irdlvm.targets.lowering import lower_to
from irdlvm.targets.routes import Router


def test_an_expansion_does_not_use_a_redefined_operation_for_its_stock_meaning():
    semantics = semantics_of(
        definitions="""func.func @doubled(%v: i8 {irdlvm.attribute = "value"}) -> i8
          attributes {irdlvm.defines = "arith.constant"} {
          %r = arith.addi %v, %v : i8
          return %r : i8
        }"""
    )
    program = "func.func @f() -> i8 { %c = arith.constant 3 : i8\nreturn %c : i8 }"
    with pytest.raises(DiagnosticError, match="needs the built-in") as failure:
        lower(semantics, semantics.context.parse(program), expand=True)
    assert failure.value.exit_status == 3


def test_the_choice_of_a_redefined_constant_is_seen_by_its_other_users():
    semantics = semantics_of(
        definitions="""func.func @size(%v: f32 {irdlvm.attribute = "value"}) -> f32
          attributes {irdlvm.defines = "arith.constant"} {
          %n = arith.negf %v : f32
          %r = arith.maxnumf %v, %n : f32
          return %r : f32
        }"""
    )
    match = """%t = type : f32; %zero = attribute = 0.0 : f32;
      %c = arith.constant() {"value" = %zero} -> %t; %root = arith.negf(%c) -> %t"""
    rule = pdl(match, "%c")
    assert prove(rule, semantics).verdict == "refuted"
    program = """func.func @f() -> (f32, f32) {
      %c = arith.constant 0.0 : f32
      %r = arith.negf %c : f32
      return %c, %r : f32, f32
    }"""
    with pytest.raises(DiagnosticError, match="is refuted"):
        lower(semantics, semantics.context.parse(program), patterns(semantics, rule))


def test_no_proof_outlives_the_loading_of_more_semantics():
    semantics = semantics_of()
    workspace, context = Workspace(semantics, irdlvm.Context), semantics.context
    rules = patterns(semantics, binary("arith.addi", "arith.xori", type_=": i1"))
    program = context.parse(
        "func.func @f(%x: i1, %y: i1) -> i1 { %r = arith.addi %x, %y : i1\nreturn %r : i1 }"
    )
    with open_runner(1) as first, open_runner(1) as second:
        proofs = Proofs(workspace, runner=first)
        router = Router(workspace, rules, Target.of_names(context, ["arith.xori"]))
        uses = (
            lambda: lower(proofs, program, rules),
            lambda: router.route("arith.addi", ["i1"] * 2),
        )
        assert all(use() for use in uses)
        assert prove_patterns(workspace, rules, runner=second)[0].verdict == "proved"
        semantics.load_text("""func.func @saturated(%x: i1, %y: i1) -> i1
          attributes {irdlvm.defines = "arith.addi", irdlvm.ignores = ["overflowFlags"]} {
          %r = arith.ori %x, %y : i1
          return %r : i1
        }""")
        assert prove_patterns(workspace, rules, runner=second)[0].verdict == "refuted"
        for use in uses:
            with pytest.raises(DiagnosticError, match="is refuted"):
                use()


def test_a_redefined_select_that_is_legal_is_not_split():
    semantics = semantics_of(
        "irdl.dialect @d { irdl.type @pair }",
        """func.func private @pair(!d.pair) -> (i8, i8) attributes {irdlvm.represents}
        func.func @swap(%c: i1, %a: i8, %b: i8, %other: !d.pair) -> (i8, i8)
          attributes {irdlvm.defines = "arith.select"} { return %b, %a : i8, i8 }""",
    )
    context = semantics.context
    program = context.parse("""func.func @f(%c: i1, %x: !d.pair) -> !d.pair {
      %r = arith.select %c, %x, %x : !d.pair
      return %r : !d.pair
    }""")
    lowered = lower_to(Target.of_names(context, ["arith.select"]), semantics, program, expand=True)
    assert all(prove_modules(semantics, program, context.parse(lowered.text)))
