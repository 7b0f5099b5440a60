"""Files whose functions call each other."""

import pytest
from long_functions import call_chain
from support.functions import PATIENT, example
from support.mlir import mlir_output, needs_mlir

from irdlvm.prove import prove_modules
from irdlvm.semantics.machine import Machine

PROGRAM = """
func.func VISIBILITY @inc(%x: i32, %unused: i32) -> i32 {
  %one = arith.constant 1 : i32
  %r = arith.addi %x, %one : i32
  return %r : i32
}
func.func private @dead(%x: i32) -> i32 { return %x : i32 }
func.func @main(%y: i32) -> i32 {
  %c = arith.constant 4 : i32
  %r = func.call @inc(%c, %y) : (i32, i32) -> i32
  return %r : i32
}
"""
PRIVATE = PROGRAM.replace("VISIBILITY", "private")


def compare(before, after):
    parse = example().context.parse
    return {o.name: o for o in prove_modules(example(), parse(before), parse(after), PATIENT)}


def verdicts(before, after):
    return {name: outcome.verdict for name, outcome in compare(before, after).items()}


def returning(text, constant):
    return text.replace("arith.addi %x, %one", f"arith.constant {constant}")


@needs_mlir
@pytest.mark.parametrize("visibility", ["private", "nested"])
@pytest.mark.parametrize("name", ["sccp", "inline", "symbol-dce", "remove-dead-values"])
def test_a_right_pass_is_proved(name, visibility):
    before = PROGRAM.replace("VISIBILITY", visibility)
    after = mlir_output(before, f"--{name}")
    found = verdicts(before, after)
    assert (found["@inc"], found["@main"]) == ("proved", "proved")
    assert found["@dead"] != "refuted"


def test_a_private_function_that_is_wrong_for_its_caller_is_refuted():
    assert verdicts(PRIVATE, returning(PRIVATE, 5))["@inc"] == "proved"
    assert verdicts(PRIVATE, returning(PRIVATE, 6))["@inc"] == "refuted"


@pytest.mark.parametrize(
    "before",
    [
        PROGRAM.replace("VISIBILITY", ""),
        PRIVATE + "func.func @leak() { %f = func.constant @inc : (i32, i32) -> i32  return }",
        PRIVATE + "func.func private @table() attributes {irdlvm.entries = [{a = @inc}]}",
        PRIVATE.replace("i32 {", "i32 attributes {llvm.emit_c_interface} {", 1),
    ],
)
def test_a_function_that_others_can_call_must_be_right_for_all(before):
    assert verdicts(before, returning(before, 5))["@inc"] == "refuted"


def test_without_a_proved_caller_a_difference_is_undecided():
    changed = PRIVATE.replace("return %x", "%z = arith.constant 0 : i32 return %z")
    assert "nothing calls it" in compare(PRIVATE, changed)["@dead"].reason
    unknown = PRIVATE.replace("%c = ", "%u = arith.constant {a.b} 0 : i8 %c = ")
    assert "'@main' is undecided" in compare(unknown, returning(unknown, 5))["@inc"].reason


def commuted(text):
    return text.replace("xori %u, %x", "xori %x, %u")


def test_a_chain_of_calls_is_not_inlined_again_and_again(monkeypatch):
    entered, enter = [], Machine.enter
    monkeypatch.setattr(Machine, "enter", lambda *a: (entered.append(1), enter(*a)))
    before = call_chain(300).replace("arith.muli %t, %t", "arith.divui %t, %x")
    assert set(verdicts(before, commuted(before)).values()) == {"proved"}
    assert len(entered) < 300 * 5


def test_no_function_over_a_wrong_one_is_proved():
    before = call_chain(60)
    found = verdicts(before, before.replace("muli", "addi"))
    assert (found["@f0"], found["@f20"], found["@f59"]) == ("refuted", "refuted", "undecided")
    assert "proved" not in found.values()


def test_a_kept_call_must_have_the_same_arguments():
    before = call_chain(30)
    assert verdicts(before, before.replace("@f28(%t)", "@f28(%s)"))["@f29"] == "refuted"


def test_a_caller_that_is_never_defined_is_undecided():
    never = "%z = arith.constant 0 : i32 %u = arith.divui %t, %z"
    before = call_chain(30).replace("%u = arith.muli %t, %t", never)
    assert set(verdicts(before, commuted(before)).values()) == {"undecided"}


def test_recursion_is_not_assumed_to_be_proved():
    before = call_chain(30).replace("arith.muli %t, %t : i32", "func.call @f29(%t) : (i32) -> i32")
    assert set(verdicts(before, commuted(before)).values()) == {"undecided"}
