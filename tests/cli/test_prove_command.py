import json
import re
import signal
import subprocess
import sys
from functools import partial

import pytest
from support import EXAMPLES, ROOT, run_cli
from support.functions import example_flags, factoring, function, pair_text

from irdlvm.prove.smt.running import solve

CASES = ROOT / "tests" / "prove" / "lowerings"
CMATH = example_flags("cmath")
PATTERNS = EXAMPLES / "cmath" / "lower.pdl.mlir"


def test_statuses_and_text():
    proved = run_cli("prove", CASES / "norm_commuted_f64.mlir")
    assert (proved.returncode, proved.stdout, proved.stderr) == (0, "@src -> @tgt: proved\n", "")
    refuted = run_cli("prove", CASES / "addf_positive_zero.mlir")
    assert refuted.returncode == 1
    assert "%x = -0.0 : f32" in refuted.stdout
    call = "%r = func.call @src(%x) : (i8) -> i8"
    assert run_cli("prove", "-", stdin=pair_text("(%x: i8) -> i8", call, call)).returncode == 3
    nothing = run_cli("prove", "-", stdin="")
    assert (nothing.returncode, "nothing to prove" in nothing.stderr) == (2, True)


@pytest.mark.parametrize(
    ("old", "new", "status", "line"),
    [
        ("", "", 1, "@inner::@src -> @tgt: refuted"),
        ("@tgt", "@tgtt", 3, "its module has no '@tgt'"),
        ("@src", "@source", 3, "its module has no '@src'"),
    ],
)
def test_no_pair_hides_behind_one_that_is_proved(old, new, status, line):
    right = (CASES / "norm_commuted_f64.mlir").read_text()
    wrong = (CASES / "addf_positive_zero.mlir").read_text().replace(old, new)
    result = run_cli("prove", "-", stdin=f"{right}\nmodule @inner {{\n{wrong}\n}}")
    assert result.stdout.startswith("@src -> @tgt: proved\n")
    assert result.returncode == status
    assert line in result.stdout


def test_verdicts_appear_as_they_are_found(tmp_path):
    quick = function("quick", "(%x: i8) -> i8", "return %x : i8")
    paths = [tmp_path / "before.mlir", tmp_path / "after.mlir"]
    for path, text in zip(paths, factoring().split("func.func")[1:], strict=True):
        path.write_text(quick + "func.func" + re.sub("@src|@tgt", "@slow", text))
    command = [sys.executable, "-m", "irdlvm", "prove", "--timeout=900", *paths]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert process.stdout.readline() == "@quick: proved (unchanged)\n"
            assert process.poll() is None
        finally:
            process.kill()


def test_chunks_pair_up_and_every_format_has_the_summary(tmp_path):
    same, double = "return %x : i8", "%r = arith.addi %x, %x : i8"
    bodies = {"a": [same, double, same, same], "b": [same, same, "%r = arith.ori %x, %x : i8", "?"]}
    for name, own in bodies.items():
        chunks = (function("f", "(%x: i8) -> i8", body) for body in own)
        (tmp_path / name).mkdir()
        (tmp_path / name / "p.mlir").write_text("// -----\n".join(chunks))
    prove = partial(run_cli, "prove", "--split-input-file", cwd=tmp_path)
    text = prove("a/p.mlir", "b/p.mlir")
    assert text.returncode == 2
    assert "a/p.mlir:5:1: @f: refuted" in text.stdout
    assert "summary: 2 proved, 1 refuted, 1 error\n" in text.stdout
    report = json.loads(prove("a", "b", "--format=json").stdout)
    causes = ["unchanged", "value", "refines", "unreadable"]
    assert [result["cause"] for result in report["results"]] == causes
    (log,) = json.loads(prove("a", "b", "--format=sarif").stdout)["runs"]
    assert [result["ruleId"] for result in log["results"]] == ["refuted/value", "error/unreadable"]
    assert log["results"][0]["locations"][0]["physicalLocation"]["region"]["startLine"] == 5
    assert log["properties"]["summary"] == report["summary"]
    (tmp_path / "b" / "p.mlir").write_text("")
    assert "it has 4 chunks, but 'b/p.mlir' has 1" in prove("a", "b").stdout


def test_json_and_the_dump_agree(tmp_path):
    case = CASES / "rotl_shift_by_width_i32.mlir"
    report = json.loads(run_cli("prove", "--format=json", "--dump-smt", tmp_path, case).stdout)
    assert (report["ok"], report["verdict"]) == (False, "refuted")
    assert report["results"][0]["counterexample"]["target"]["results"] == ["poison"]
    (script,) = tmp_path.glob("*.exact.smt2")
    assert solve(script.read_text(), 100).status == "sat"


def test_the_cmath_lowering_is_proved_and_a_wrong_sign_is_not():
    assert run_cli("prove", *CMATH, PATTERNS).returncode == 0
    wrong = run_cli("prove", *CMATH, "-", stdin=PATTERNS.read_text().replace("addf", "subf", 1))
    assert wrong.returncode == 1
    assert "arith.subf" in wrong.stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends SIGINT")
def test_ctrl_c_stops_the_solver(tmp_path):
    product = "%p = arith.muli %x, %y : i256; %r = arith.cmpi ne, %p, %n : i256; return %r : i1"
    widen = "%x = arith.extui %a : i127 to i256; %y = arith.extui %b : i127 to i256;"
    semiprime = f"%n = arith.constant {(3**79 + 40) * (5**54 + 12)} : i256;"
    signature = "(%a: i127, %b: i127) -> i1"
    path = tmp_path / "factoring.mlir"
    path.write_text(
        function("src", signature, widen + semiprime + product)
        + function("tgt", signature, "%r = arith.constant true")
    )
    command = [
        sys.executable,
        "-m",
        "irdlvm",
        "prove",
        "--timeout=900",
        "--dump-smt",
        tmp_path,
        path,
    ]
    # A shell's background job ignores SIGINT, and so would its children.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, preexec_fn=heed) as process:
        try:
            while not list(tmp_path.glob("*.normalised.smt2")):
                with pytest.raises(subprocess.TimeoutExpired):
                    process.wait(0.05)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) in (130, -signal.SIGINT)
            assert not re.search("Traceback|undecided", process.stderr.read())
        finally:
            process.kill()
