"""Replacing groups of operations in a function by cheaper ones."""

import pytest
from support import EXAMPLES, run_cli
from support.functions import PATIENT, example, example_flags, function, loaded

from irdlvm.printer import print_ir
from irdlvm.prove import prove_modules
from irdlvm.synth import improve
from irdlvm.targets import Target

CONSTANTS = "".join(f"%c{n} = arith.constant {n} : i32;" for n in (0, 1, 5, 27, 31, 32))
AMOUNT = "%m = arith.andi %n, %c31 : i32;"
JOIN = "%h = arith.shli %x, {} : i32; %l = arith.shrui {} : i32; {} = arith.{} %l, %h : i32;".format
MASKED = AMOUNT + "%d = arith.subi %c0, %n : i32; %e = arith.andi %d, %c31 : i32;"
MASKED += JOIN("%m", "%x, %e", "%r", "ori")
GUARD = AMOUNT + "%z = arith.cmpi eq, %m, %c0 : i32; %e = arith.subi %c32, %m : i32;"
IDIOMS = {
    "masked": (MASKED, "bits.rotl"),
    "constant": (JOIN("%c5", "%x, %c27", "%r", "addi"), "bits.rotl"),
    "poison at zero": (
        "%e = arith.subi %c32, %n : i32;" + JOIN("%n", "%x, %e", "%r", "xori"),
        "bits.rotl",
    ),
    "select": (
        GUARD + JOIN("%m", "%x, %e", "%j", "ori") + "%r = arith.select %z, %x, %j : i32",
        "bits.rotl",
    ),
    "branch": (
        GUARD
        + "%r = scf.if %z -> i32 { scf.yield %x : i32 } else {;"
        + JOIN("%m", "%x, %e", "%j", "ori")
        + "scf.yield %j : i32 }",
        "bits.rotl",
    ),
    "funnel": (
        AMOUNT
        + "%e = arith.xori %m, %c31 : i32; %w = arith.shrui %y, %c1 : i32;"
        + JOIN("%m", "%w, %e", "%r", "ori"),
        "bits.fshl",
    ),
    "widened": (
        "%a = arith.extui %x : i32 to i64; %k = arith.constant 4294967297 : i64;"
        "%b = arith.muli %a, %k : i64; %m = arith.remui %n, %c32 : i32;"
        "%e = arith.subi %c32, %m : i32;"
        "%s = arith.extui %e : i32 to i64; %w = arith.shrui %b, %s : i64;"
        "%r = arith.trunci %w : i64 to i32",
        "bits.rotl",
    ),
}
SIGNATURE = "(%x: i32, %y: i32, %n: i32) -> i32"


def improved(body, legal):
    """The names of the operations that are used afterwards, once the whole has been proved."""
    semantics = example("bits")
    context = semantics.context
    before = context.parse(function("f", SIGNATURE, CONSTANTS + body))
    better = improve(semantics, Target.of_names(context, legal.split()), before.checked(), PATIENT)
    after = context.parse(print_ir(better.root, context))
    assert all(prove_modules(semantics, before, after, PATIENT))
    assert not better.unfinished
    return [o.name for o in after.root.walk() if o.operands and o.results]


ALU = "arith.addi arith.subi arith.andi arith.ori arith.xori arith.shli arith.shrui "


@pytest.mark.parametrize("idiom", IDIOMS)
def test_rotates_and_funnel_shifts_are_recovered(idiom):
    body, expected = IDIOMS[idiom]
    assert improved(body, ALU + expected) == [expected]


def test_a_group_inside_a_larger_function_may_become_two_operations():
    inner = MASKED.replace("%x", "%v").replace("%r", "%t")
    body = f"%v = arith.addi %x, %y : i32; {inner} %r = arith.xori %t, %y : i32"
    assert improved(body, ALU + "bits.rotr") == [
        "arith.addi",
        "arith.subi",
        "bits.rotr",
        "arith.xori",
    ]


def test_what_would_be_more_poisonous_is_left_alone():
    guarded = GUARD + JOIN("%m", "%y, %e", "%j", "ori") + "%r = arith.select %z, %x, %j : i32"
    assert "arith.select" in improved(guarded, ALU + "bits.fshl arith.select arith.cmpi")


def test_the_command_improves_a_file():
    program = function("f", SIGNATURE, CONSTANTS + MASKED)
    target = EXAMPLES / "bits" / "rotate.target.mlir"
    done = run_cli("synth", *example_flags("bits"), "--target", target, "-", stdin=program)
    assert (done.returncode, "bits.rotl %arg0, %arg2" in done.stdout) == (0, True)
    assert "remark: replaced 6 operations" in done.stderr


CHOOSING = loaded(
    """irdl.dialect @d {
      irdl.operation @zero { %t = irdl.is f32 irdl.results(r: %t, s: %t) }
    }""",
    """func.func @zero() -> (f32, f32) attributes {irdlvm.defines = "d.zero"} {
      %p = arith.constant 0.0 : f32
      %n = arith.constant -0.0 : f32
      %r = arith.maxnumf %p, %n : f32
      return %r, %p : f32, f32
    }""",
)
TWICE_NEGATED = "%n = arith.negf %m : f32\n%k = arith.negf %n : f32\n"


@pytest.mark.parametrize(
    "body",
    [
        f"""%m = arith.maxnumf %x, %y : f32
        %0 = arith.constant 0 : index
        %1 = arith.constant 1 : index
        %2 = arith.constant 2 : index
        %r:2 = scf.for %i = %0 to %2 step %1 iter_args(%a = %x, %b = %x) -> (f32, f32) {{
          {TWICE_NEGATED} scf.yield %k, %a : f32, f32
        }}
        return %r#0, %r#1 : f32, f32""",
        f'%m, %p = "d.zero"() : () -> (f32, f32)\n{TWICE_NEGATED} return %m, %k : f32, f32',
    ],
    ids=["each trip of a loop", "another user"],
)
def test_a_choice_is_not_made_again(body):
    context = CHOOSING.context
    before = context.parse(f"func.func @f(%x: f32, %y: f32) -> (f32, f32) {{ {body} }}")
    target = Target.of_names(context, ["arith.maxnumf", "scf.for", "d.zero"])
    better = improve(CHOOSING, target, before.checked(), PATIENT)
    assert all(prove_modules(CHOOSING, before, context.parse(print_ir(better.root, context))))


def test_two_choices_do_not_cancel():
    context = CHOOSING.context
    before = context.parse("""func.func @f() -> (f32, f32, f32, f32, f32) {
      %p = arith.constant 0.0 : f32
      %n = arith.constant -0.0 : f32
      %a = arith.maxnumf %p, %n : f32
      %b = arith.maxnumf %p, %n : f32
      %r = arith.mulf %a, %b : f32
      return %r, %a, %b, %p, %n : f32, f32, f32, f32, f32
    }""")
    target = Target.of_names(context, ["arith.maxnumf", "arith.constant"])
    better = improve(CHOOSING, target, before.checked(), PATIENT)
    assert all(prove_modules(CHOOSING, before, context.parse(print_ir(better.root, context))))


def test_a_result_that_no_sample_settles_is_searched_for():
    context = example().context
    before = context.parse("""func.func @f(%x: f16) -> f16 {
      %r = arith.subf %x, %x fastmath<nnan> : f16
      %s = arith.subf %r, %r fastmath<nsz> : f16
      return %s : f16
    }""")
    better = improve(example(), Target.of_names(context, ["arith.mulf"]), before.checked(), PATIENT)
    assert not better.unfinished
    assert all(prove_modules(example(), before, context.parse(print_ir(better.root, context))))
