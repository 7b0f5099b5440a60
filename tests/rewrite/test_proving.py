import json
import subprocess

import pytest
from support import needs_tool, run_cli
from support.patterns import (
    BITS,
    CMATH,
    binary,
    example,
    flags_for,
    patterns,
    pdl,
    prove,
    semantics_of,
)

from irdlvm.prove import Options
from irdlvm.rewrite.proving import prove_patterns

LOWER = (CMATH / "lower.pdl.mlir").read_text()
I8 = "%t = type : i8; %x = operand; %y = operand; "


def verdicts(semantics, text):
    return {r.name: r.verdict for r in prove_patterns(semantics, patterns(semantics, text))}


def test_the_cmath_lowering_is_proved_at_both_element_types():
    semantics = example(CMATH)
    results = prove_patterns(semantics, patterns(semantics, LOWER))
    assert [result.verdict for result in results] == ["proved"] * 4
    assert results[0].summary() == (
        "@lower_norm: proved at (!cmath.complex<f32>, f32), (!cmath.complex<f64>, f64)"
    )
    assert results[1].types == ("!cmath.complex<f32>",)


@pytest.mark.parametrize(
    ("right", "wrong", "name"),
    [
        ('"arith.subf"', '"arith.addf"', "@lower_mul_f32"),
        ("with %sqrt_op", "with %sum_op", "@lower_norm"),
        ("with (%re : !pdl.value)", "with (%im : !pdl.value)", "@re_of_make"),
    ],
)
def test_a_slip_in_the_cmath_lowering_is_refuted(right, wrong, name):
    found = verdicts(example(CMATH), LOWER.replace(right, wrong))
    assert {n: verdict for n, verdict in found.items() if verdict != "proved"} == {name: "refuted"}


def test_conorm_holds_only_over_the_reals():
    conorm = pdl(
        "%t = type; %c = type; %p = operand : %c; %q = operand : %c; %a = cmath.norm(%p) -> %t;"
        "%b = cmath.norm(%q) -> %t; %root = arith.mulf(%a, %b) -> %t",
        "%m = cmath.mul(%p, %q) -> %c; %n = cmath.norm(%m) -> %t; %n",
    )
    refuted = prove(conorm)
    assert refuted.verdict == "refuted"
    assert "holds over the reals" in refuted.summary()
    assert "proved over the reals" in prove(conorm, options=Options(reals=True)).summary()


def test_the_bits_patterns_are_proved():
    found = verdicts(example(BITS), (BITS / "lower.pdl.mlir").read_text())
    assert list(found.values()) == ["proved"] * 11


def test_a_pattern_that_is_wrong_at_one_type_is_refuted():
    assert prove(binary("arith.addi", "arith.xori", type_=": i1")).verdict == "proved"
    assert prove(binary("arith.addi", "arith.xori")).verdict == "refuted"


def test_a_counterexample_uses_the_names_of_the_pattern():
    summary = prove(binary("arith.subi", "arith.addi", type_=": i8")).summary()
    assert all(text in summary for text in ("%x = ", "%root = arith.subi", "%new = arith.addi"))


CONSTANT = '%a = attribute; %c = arith.constant() {"value" = %a} -> %t; '


def test_a_matched_constant_takes_every_value():
    match = "%t = type : i32; %x = operand; " + CONSTANT + "%root = arith.subi(%x, %c) -> %t"
    negate = '%0 = attribute = 0 : i32; %z = arith.constant() {"value" = %0} -> %t;'
    right = prove(pdl(match, negate + "%n = arith.subi(%z, %c); %s = arith.addi(%x, %n); %s"))
    assert right.summary() == "@p: proved at i32\n  for every value of %a"
    wrong = (
        '%0 = attribute = 123456789 : i32; %k = arith.constant() {"value" = %0} -> %t;'
        '%eq = attribute = 0; %is = arith.cmpi(%c, %k) {"predicate" = %eq};'
        "%d = arith.subi(%x, %c); %s = arith.select(%is, %x, %d); %s"
    )
    assert "%a = 123456789" in prove(pdl(match, wrong)).summary()


def test_two_matched_attributes_of_one_name_are_two_unknowns():
    match = (
        "%t = type : i8; %a_op.value = attribute; %a = arith.constant() -> %t;"
        '%b = arith.constant() {"value" = %a_op.value} -> %t; %root = arith.maxsi(%a, %b) -> %t'
    )
    assert prove(pdl(match, "%a")).verdict == "refuted"


def test_a_matched_constant_is_never_poison():
    rewrite = "%z = arith.xori(%c, %c); %s = arith.addi(%x, %z); %s"
    select = '%1 = attribute = true; %b = type : i1; %yes = arith.constant() {"value" = %1} -> %b;'
    root = "%root = arith.select(%yes, %x, %c) -> %t"
    head = "%t = type : i8; %x = operand; " + select
    assert prove(pdl(head + CONSTANT + root, rewrite)).verdict == "proved"
    assert prove(pdl(head + "%c = operand;" + root, rewrite)).verdict == "refuted"


@pytest.mark.parametrize("attribute", ["", '{"predicate" = %p}'])
def test_a_predicate_takes_every_value_whether_or_not_it_is_mentioned(attribute):
    head = "%t = type : i8; %b = type : i1; %x = operand : %t; " + "%p = attribute;" * bool(
        attribute
    )
    match = f"{head} %root = arith.cmpi(%x, %x) {attribute} -> %b"
    true = '%1 = attribute = true; %c = arith.constant() {"value" = %1} -> %b; %c'
    assert "= 1 : i64: refuted" in prove(pdl(match, true)).summary()


def test_copied_flags_take_every_value():
    flags = '{"overflowFlags" = %f}'
    match = I8 + f"%f = attribute; %root = arith.addi(%x, %y) {flags} -> %t"
    commuted = prove(pdl(match, f"%n = arith.addi(%y, %x) {flags} -> %t; %n"))
    assert (commuted.verdict, len(commuted.outcomes)) == ("proved", 4)
    negated = (
        f"%z = arith.subi(%y, %y); %m = arith.subi(%z, %y); %n = arith.subi(%x, %m) {flags}; %n"
    )
    assert "#arith.overflow<nsw>: refuted" in prove(pdl(match, negated)).summary()
    assert prove(pdl(match, negated.replace(flags, ""))).verdict == "proved"


def test_a_reused_operation_may_carry_flags_that_the_pattern_does_not_mention():
    match = I8 + (
        "%b = type : i1; %c = operand : %b; %one = arith.addi(%x, %y) -> %t;"
        "%two = arith.addi(%x, %y) -> %t; %root = arith.select(%c, %one, %two) -> %t"
    )
    assert "%one_op.overflowFlags = #arith.overflow<nsw>" in prove(pdl(match, "%one")).summary()
    assert prove(pdl(match, "%one")).verdict == "refuted"
    assert prove(pdl(match, "%new = arith.addi(%x, %y) -> %t; %new")).verdict == "proved"


def test_a_choice_that_other_users_saw_cannot_be_made_again():
    match = (
        "%t = type : f16; %x = operand; %y = operand; %m = arith.maxnumf(%x, %y) -> %t;"
        "%root = arith.negf(%m) -> %t"
    )
    result = prove(pdl(match, "%again = arith.maxnumf(%x, %y); %n = arith.negf(%again); %n"))
    assert result.verdict == "refuted"
    assert "may have other uses" in result.summary()


def test_new_undefined_behaviour_is_refuted_even_if_unused():
    rewrite = "%d = arith.divui(%x, %y); %n = arith.addi(%y, %x); %n"
    assert prove(pdl(I8 + "%root = arith.addi(%x, %y) -> %t", rewrite)).verdict == "refuted"


def test_a_user_that_may_not_run_excuses_nothing():
    match = I8 + "%root = arith.addi(%x, %y) -> %t; %later = arith.divui(%root, %y) -> %t"
    rewrite = (
        "%n = arith.addi(%y, %x); %early = arith.divui(%n, %y);"
        "replace %later_op with (%early : !pdl.value); %n"
    )
    assert prove(pdl(match, rewrite)).verdict == "refuted"


def test_replacing_an_inner_operation_is_proved_too():
    match = I8 + "%inner = arith.andi(%x, %y) -> %t; %root = arith.andi(%inner, %y) -> %t"
    rewrite = "%n = arith.andi(%x, %y); replace %inner_op with (%x : !pdl.value); %n"
    assert prove(pdl(match, rewrite)).verdict == "refuted"


@pytest.mark.parametrize(("order", "verdict"), [("%l, %h", "proved"), ("%h, %l", "refuted")])
def test_several_results(order, verdict):
    match = I8 + "%root = arith.mului_extended(%x, %y) -> %t, %t"
    rewrite = (
        "%l = arith.muli(%x, %y); %w = arith.mului_extended(%y, %x); %h = result 1 of %w_op;"
        f"replace %root_op with ({order} : !pdl.value, !pdl.value)"
    )
    assert prove(pdl(match, rewrite)).verdict == verdict


def test_an_attribute_that_an_interface_constrains():
    assert (
        prove(pdl("%t = type; %root = ub.poison() -> %t", "%n = ub.poison() -> %t; %n")).verdict
        == "proved"
    )


def test_ranges():
    def text(new):
        return pdl(
            '%xs = operands; %ts = types : [i8]; %root_op = operation "arith.maxui"'
            "(%xs : !pdl.range<value>) -> (%ts : !pdl.range<type>)",
            f'%new = operation "{new}"(%xs : !pdl.range<value>); replace %root_op with %new',
        )

    assert prove(text("arith.maxui")).verdict == "proved"
    assert prove(text("arith.maxsi")).verdict == "refuted"


@pytest.mark.parametrize(
    ("match", "rewrite", "named"),
    [
        ('apply_native_constraint "IsZero"(%y : !pdl.value)', "%x", "native constraint 'IsZero'"),
        ("", '%n = apply_native_rewrite "Fold"(%y : !pdl.value) : !pdl.value; %n', "'Fold'"),
    ],
)
def test_native_code_is_undecided_and_named(match, rewrite, named):
    result = prove(pdl(I8 + "%root = arith.addi(%x, %y) -> %t;" + match, rewrite))
    assert (result.verdict, result.exit_status) == ("undecided", 3)
    assert named in result.diagnostics[0].message


def test_an_operation_without_semantics_is_undecided_and_named():
    semantics = semantics_of((BITS / "bits.irdl.mlir").read_text())
    result = prove(binary("bits.rotl", "bits.rotr"), semantics)
    assert result.verdict == "undecided"
    assert result.summary().count("'bits.rotl' has no semantics") == 1


def test_an_operation_of_any_name_is_undecided():
    match = (
        "%t = type; %x = operand : %t; %root_op = operation(%x : !pdl.value) -> (%t : !pdl.type)"
    )
    assert prove(pdl(match, "%x")).verdict == "undecided"


def test_an_assertion_cannot_be_erased():
    match = '%x = operand; %root_op = operation "cf.assert"(%x : !pdl.value)'
    assert prove(pdl(match, "erase %root_op")).verdict == "undecided"


PDLL = """
Pattern AddZero {
  let zero = op<arith.constant> {value = attr<"0 : i32">};
  replace op<arith.addi>(x: Value, zero) with x;
}
Pattern Commute => replace op<arith.andi>(x: Value, y: Value) with op<arith.andi>(y, x);
Pattern Wrong => replace op<arith.ori>(xs: ValueRange) with op<arith.xori>(xs);
Pattern Twice => replace op<arith.negf>(op<arith.negf>(x: Value)) with x;
"""


@needs_tool("mlir-pdll-22")
def test_what_mlir_pdll_prints():
    command = ["mlir-pdll-22", "-x", "mlir"]
    text = subprocess.run(command, input=PDLL, capture_output=True, text=True, check=True).stdout
    assert verdicts(example(CMATH), text) == {
        "@AddZero": "proved",
        "@Commute": "proved",
        "@Wrong": "refuted",
        "@Twice": "proved",
    }


def test_the_command_proves_patterns_on_processes():
    file = CMATH / "lower.pdl.mlir"
    done = run_cli("prove", *flags_for(CMATH), "-j", "2", "--format", "json", file)
    assert done.returncode == 0, done.stderr
    assert "@lower_norm at (!cmath.complex<f64>, f64)" in json.dumps(json.loads(done.stdout))
