"""examples/tiny, a whole dialect in IRDL alone."""

import pytest
from support import EXAMPLES, run_cli
from support.samples import outline

import irdlvm
from irdlvm.printer import print_ir

TINY = EXAMPLES / "tiny"
PROGRAM = (TINY / "collatz.mlir").read_text(encoding="utf-8")


@pytest.fixture
def context():
    context = irdlvm.Context()
    context.load(TINY / "tiny.irdl.mlir")
    return context


def test_the_documented_command_prints_the_dialects_own_syntax():
    run = run_cli("opt", "--irdl-file", TINY / "tiny.irdl.mlir", TINY / "collatz.mlir")
    assert (run.returncode, run.stderr) == (0, "")
    assert "tiny.function @total(%arg0: i32, %arg1: !tiny.cell<of i32>) -> i64 {" in run.stdout
    assert "[atomic, volatile] : i32" in run.stdout


def test_the_program_uses_every_operation(context):
    used = {op.name for op in context.parse(PROGRAM).checked().walk()}
    assert used == {"builtin.module", *(op.name for op in context.dialect("tiny").operations)}


@pytest.mark.parametrize("generic", [False, True])
def test_the_print_reads_back(context, generic):
    root = context.parse(PROGRAM).checked()
    printed = print_ir(root, context, generic=generic)
    assert ('"tiny.' in printed) == generic
    assert outline(context.parse(printed).checked()) == outline(root)


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("%total, %last : i64, i32", "%total : i64", "must return what its function declares"),
        ("call @steps", "call @stops", "stops"),
        ("@steps(%start) : (i64)", "@steps(%i) : (i32)", "must match the function that it calls"),
        ("next %more : i64", "next %i : i32", "must pass on what the loop carries"),
        ("next %more", "return %more", "tiny.function"),
        ("(%half, %more : i64, i64)", "(%half : i64)", "'tiny.goto' op"),
        ("else ^done", "else ^test", "'tiny.if' op"),
        ("return %count", "return %half", "dominate"),
        ("modulo", "modulus", "did you mean 'modulo'"),
        ("atomic,", "relaxed,", "relaxed"),
        ("number 100 : i32", "number 100 : ui32", "ui32"),
        ("  return %count", "  %0 = widen %n : i64 to i32\n  return %count", "'tiny.widen' op"),
        ("@main()", "@steps()", "redefinition"),
        ("@main()", "@main(%c: !tiny.cell<of i7>)", "storable"),
    ],
)
def test_one_mistake_is_found(context, old, new, reason):
    assert PROGRAM.count(old) == 1
    report = context.verify(PROGRAM.replace(old, new))
    assert report.verdict == "invalid"
    assert any(reason in diagnostic.message for diagnostic in report.diagnostics), str(report)


def test_another_file_makes_more_types_storable(context):
    program = "func.func private @f(!tiny.cell<of !tiny.cell<of complex<f32>>>)"
    assert context.verify(program).verdict == "invalid"
    context.load(TINY / "storable.irdl.mlir")
    assert context.verify(program).ok
    values = context.interface_values(context.parse_attribute("complex<f32>"), "tiny.storable")
    assert values["bytes"].value == 8
