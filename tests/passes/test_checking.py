"""Running passes, with mlir-opt and with a script whose passes go wrong on purpose."""

import json
import os
import sys

import pytest
from support import EXAMPLES, ROOT, run_cli
from support.functions import PATIENT, example, example_flags, function
from support.mlir import OPT, needs_mlir

from irdlvm.diagnostics import LoadError
from irdlvm.passes import OptTool, check_passes
from irdlvm.passes.commands import find_command
from irdlvm.prove import Cause

SCRIPT = r"""#!/bin/sh
case $1 in
  --right) sed s/arith.andi/arith.ori/ ;;
  --wrong) sed s/arith.subi/arith.addi/ ;;
  --unknown) sed 's/ -> i8 {/ -> i8 attributes {test.odd} {/' ;;
  --crash) text=$(cat); case $text in *arith.subi*) kill -SEGV $$ ;; esac; echo "$text" ;;
  --hang) sleep 600 & echo $! > "$0.child"; wait ;;
  --refuse) echo "<stdin>:1:1: error: not today" >&2; exit 1 ;;
  --garbage) echo "(" ;;
  --silent) ;;
  --drop) grep -v .mine ;;
  --show-dialects) echo "Available Dialects: arith,known" ;;
  *) cat ;;
esac
"""
LONG = """%a = arith.muli %x, %y : i8; %b = arith.andi %a, %a : i8; %c = arith.xori %b, %x : i8;
  %d = arith.subi %c, %y : i8; %e = arith.maxsi %a, %y : i8; %r = arith.xori %d, %e : i8"""
MISCOMPILED = sorted((EXAMPLES / "miscompilation" / "opt22").glob("*.mlir"))
SIGNATURE = "(%x: i8, %y: i8) -> i8"
PROGRAM = (
    function("same", SIGNATURE, "return %x : i8")
    + function("fine", SIGNATURE, "%r = arith.andi %x, %x : i8")
    + function("long", SIGNATURE, LONG)
)


@pytest.fixture
def tool(tmp_path):
    path = tmp_path / "my opt; $(true)"
    path.write_text(SCRIPT)
    path.chmod(0o755)
    return OptTool.find(str(path))


def check(tool, passes, program=PROGRAM, **more):
    return check_passes(example(), program, passes, PATIENT, tool=tool, **more)


def operations(text):
    return [op.name for op in example().context.parse(text).checked().walk()][2:-1]


def test_the_first_wrong_pass_is_named_and_its_input_reduced(tool):
    verdict = check(tool, "right,wrong,wrong")
    found = {result.name: result for result in verdict.results}
    assert [found[name].cause for name in ("@same", "@fine")] == [Cause.UNCHANGED, Cause.REFINES]
    wrong = found["@long"]
    assert (verdict.exit_status, wrong.step.number, wrong.place.line) == (1, 2, 8)
    assert operations(wrong.reduced.before) == ["arith.subi"]
    assert operations(wrong.reduced.after) == ["arith.addi"]


def test_an_undecided_pass_is_not_hidden_by_later_ones(tool):
    found = check(tool, "right,unknown,none").results
    assert {(result.verdict, result.step.number) for result in found} == {("undecided", 2)}


def test_static_shapes_and_loops_shrink(tool):
    body = """%zero = arith.constant 0 : index; %one = arith.constant 1 : index;
      %r = scf.for %i = %zero to %n step %one iter_args(%t = %x) -> tensor<16x8xi8> {
        %c = arith.constant dense<3> : tensor<16x8xi8>
        %d = arith.subi %t, %c : tensor<16x8xi8>  scf.yield %d : tensor<16x8xi8> }"""
    program = function("f", "(%x: tensor<16x8xi8>, %n: index) -> tensor<16x8xi8>", body)
    (found,) = check(tool, "wrong", program).results
    assert operations(found.reduced.before) == ["arith.subi"]
    assert "tensor<1x1xi8>" in found.reduced.before


@pytest.mark.parametrize(
    ("name", "cause", "words"),
    [
        ("crash", Cause.CRASH, "crashed (Segmentation fault"),
        ("refuse", Cause.REFUSAL, "<after right>:1:1: error: not today"),
        ("garbage", Cause.BAD_OUTPUT, "its output is not valid"),
        ("silent", Cause.BAD_OUTPUT, "printed nothing"),
    ],
)
def test_a_failure_of_the_tool_is_no_verdict(tool, name, cause, words):
    verdict = check(tool, f"right,{name}")
    (failure,) = verdict.results
    assert (verdict.exit_status, failure.cause, failure.step.number) == (4, cause, 2)
    assert words in str(failure)
    assert cause is not Cause.CRASH or operations(failure.reduced.before) == ["arith.subi"]


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_tool_that_hangs_is_ended_with_what_it_started(tool):
    (failure,) = check(tool._replace(seconds=1), "hang").results
    assert failure.cause is Cause.HANG
    with open(f"{tool.path}.child") as file:
        status = f"/proc/{int(file.read())}/cmdline"
    while os.path.exists(status):  # It is gone, or nobody has collected its status yet.
        with open(status) as file:
            if not file.read():
                break


@pytest.mark.parametrize(("dialect", "status"), [("known", 3), ("other", 1)])
def test_a_tool_may_drop_an_operation_that_only_it_knows(tool, dialect, status):
    program = function("f", "() -> ()", f'"{dialect}.mine"() : () -> (); return')
    done = run_cli("prove", "--passes=drop", "--opt-tool", tool.path, "-", stdin=program)
    assert done.returncode == status, done.stdout + done.stderr


def test_the_latest_versioned_tool_is_found(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LoadError, match=r"install .* --opt-tool"):
        OptTool.find()
    for name in ("mlir-opt-9", "mlir-opt-21", "mlir-opt-23.txt"):
        (tmp_path / name).touch(0o755)
    assert find_command("mlir-opt") == "mlir-opt-21"
    (tmp_path / "mlir-opt").touch(0o755)
    assert find_command("mlir-opt") == "mlir-opt"


@needs_mlir
@pytest.mark.parametrize("path", MISCOMPILED, ids=lambda path: path.stem)
def test_each_listed_miscompilation_is_refuted(path):
    text = path.read_text()
    passes = text.partition("\n")[0].removeprefix("// passes: ")
    assert check(OptTool(OPT), passes, text, reduces=False).exit_status == 1
    assert f"/{path.name})" in (ROOT / "docs" / "passes.md").read_text()


def test_a_folder_goes_on_after_a_bad_chunk(tool, tmp_path):
    (tmp_path / "in").mkdir()
    (tmp_path / "in" / "a.mlir").write_bytes(f"\ufeff?\r\n// -----\r\n{PROGRAM}".encode())
    (tmp_path / "in" / "b.mlir").write_text(PROGRAM)
    flags = ("--split-input-file", "--format=json", "--reproducers=out", "--opt-tool", tool.path)
    done = run_cli("prove", "--passes=wrong", *flags, "in", cwd=tmp_path)
    results = json.loads(done.stdout)["results"]
    assert done.returncode == 2
    assert [r["verdict"] for r in results] == ["error", *["proved", "proved", "refuted"] * 2]
    assert [r["place"]["line"] for r in results if r["pass"]] == [10, 8]
    names = [f"long{n}.{kind}.mlir" for n in ("-2", "") for kind in ("input", "run")]
    assert sorted(os.listdir(tmp_path / "out")) == names


@needs_mlir
def test_mlir_opt_takes_options_and_nested_pipelines():
    program = (EXAMPLES / "miscompilation" / "before.mlir").read_text()
    passes = "builtin.module(func.func(cse,canonicalize{top-down=false}),symbol-dce)"
    found = {r.name: r for r in check(OptTool(OPT), passes, program, reduces=False).results}
    assert found["@double"].verdict == "proved"
    assert str(found["@low_byte"].step) == "'func.func(canonicalize{top-down=false})' (pass 2)"


@needs_mlir
@pytest.mark.parametrize("passes", ["cze", "func.func(cze)", "cse{no=1}", "func.func(cse{no=1})"])
def test_a_mistake_in_the_pipeline_is_no_failure_of_the_tool(passes):
    with pytest.raises(LoadError, match="cannot run"):
        check(OptTool(OPT), passes)


@needs_mlir
def test_a_pass_for_any_function_is_nested():
    assert check(OptTool(OPT), "linalg-detensorize").exit_status == 0


@needs_mlir
def test_mlir_opt_need_not_know_the_dialect():
    program = EXAMPLES / "cmath" / "conorm.mlir"
    done = run_cli(
        "prove",
        "--passes=canonicalize",
        "--opt-arg=--mlir-disable-threading",
        *example_flags("cmath"),
        program,
    )
    assert (done.returncode, done.stdout.split("\n")[0]) == (0, "@conorm: proved (unchanged)")
