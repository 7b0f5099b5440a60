import re

import pytest
from support import EXAMPLES, PUBLIC, needs_public, run_cli
from support.mlir import (
    MARKER,
    file_check,
    mlir_opt,
    needs_filecheck,
    needs_mlir,
)

CMATH = f"--irdl-file={EXAMPLES / 'cmath' / 'cmath.irdl.mlir'}"
EMPTY = "module {\n}\n\n"


def test_it_prints_standard_input():
    done = run_cli("opt", "-allow-unregistered-dialect", stdin='%x = "a.b"() : () -> i1')
    assert (done.returncode, done.stdout) == (0, 'module {\n  %0 = "a.b"() : () -> i1\n}\n\n')


def test_a_bad_chunk_leaves_the_others_printed(tmp_path):
    path = tmp_path / "a.mlir"
    path.write_text(f"{MARKER}\n?\n{MARKER}\n")
    done = run_cli("opt", "-split-input-file", path)
    assert (done.returncode, done.stdout) == (1, f"{EMPTY}{MARKER}\n{MARKER}\n{EMPTY}")
    assert "a.mlir:2:1: error" in done.stderr


def test_a_short_marker_gets_a_warning():
    done = run_cli("opt", "--split-input-file", "--verify-diagnostics", stdin="\n// ----\n")
    assert (done.returncode, done.stdout) == (0, EMPTY)
    assert "<stdin>:2:1: warning: near miss with file split marker" in done.stderr


def test_markers_may_be_chosen():
    done = run_cli("opt", "--split-input-file=// cut", "--output-split-marker=// x", stdin="// cut")
    assert done.stdout == f"{EMPTY}// x\n{EMPTY}"


def test_a_failure_leaves_the_output_file_alone(tmp_path):
    output = tmp_path / "out.mlir"
    assert run_cli("opt", "-o", output, stdin="").returncode == 0
    assert run_cli("opt", "-o", output, stdin="?").returncode == 1
    assert output.read_text() == EMPTY


def test_without_an_implicit_module():
    function = "func.func private @f()"
    assert run_cli("opt", "--no-implicit-module", stdin=function).stdout == function + "\n\n"
    assert run_cli("opt", "--no-implicit-module", stdin="module {}").stdout == EMPTY
    done = run_cli("opt", "--no-implicit-module", stdin="module {} module {}")
    assert done.returncode == 1
    assert "single top-level operation, found: 2" in done.stderr


def test_it_shows_the_dialects():
    heading, _, names = run_cli("opt", "--show-dialects", CMATH).stdout.strip().partition(": ")
    assert heading == "Available Dialects"
    assert {"arith", "builtin", "cmath"} <= set(names.split(","))


@pytest.mark.parametrize("flag", ["--canonicalize", "-cse", "--pass-pipeline=builtin.module(cse)"])
def test_a_pass_is_refused(flag):
    done = run_cli("opt", flag)
    assert (done.returncode, done.stdout) == (2, "")
    assert "runs no passes" in done.stderr


BAD = '"cmath.norm"(%c) : (!cmath.complex<f32>) -> f64'
EXPECT = "// expected-error@+1 {{expected 'f32' but got 'f64'}}"
BAD_TYPE = "func.func private @t(!cmath.complex<i1>)"


def function(*lines, name="f"):
    return "\n".join((f"func.func @{name}(%c: !cmath.complex<f32>) {{", *lines, "return", "}\n"))


PASSING = [
    function(EXPECT, BAD),
    function(BAD + " // expected-error {{but got}}"),
    function(BAD, "// expected-error @-1 {{but got}}  "),
    function(BAD, "// expected-error@above {{but got}}"),
    function("// expected-error@below {{but got}}", BAD),
    function("// expected-error-re@+1 {{'f{{[[:digit:]]+}}' but {{got|had}} 'f64'}}", BAD),
    function(EXPECT, BAD, BAD),
    function(EXPECT, BAD).replace("return", ""),
    function(EXPECT, BAD) + function(EXPECT, BAD, name="g"),
    function(BAD) + "// expected-error@+1 {{'i1'}}\n" + BAD_TYPE,
    function(EXPECT, BAD).replace("\n", "\r\n"),
    "// expected-error {{a comment}} that goes on",
    "// expected-error@+1 {{expected operation name in quotes}}\n?",
]
FAILING = [
    (function(BAD), "unexpected error: "),
    (function(EXPECT), """expected error "expected 'f32' but got 'f64'" was not produced"""),
    (function("// expected-error@below {{but got}}", "", BAD), "was not produced"),
    (function("// expected-error@+1 {{b.t got}}", BAD), "was not produced"),
    (function("// expected-warning@+1 {{but got}}", BAD), "emitted when expecting a 'warning'"),
    (function(BAD, EXPECT, BAD), "unexpected error: "),
    (function(EXPECT, BAD) + function(BAD, name="g"), "unexpected error: "),
    (function(EXPECT, BAD) + BAD_TYPE, "unexpected error: "),
    ("// expected-error-re {{a {{[}}}}", "invalid regex"),
    ("// expected-error-re {{a {{b}}", "no end '}}'"),
    ("// expected-note@unknown {{x}}", "was not produced"),
    ("// expected-error@+2 {{redefinition}}\n" + "func.func private @f()\n" * 2, "unexpected note"),
]
CHECKING = (CMATH, "-split-input-file", "-verify-diagnostics")


def mlir_status(text, *flags):
    return mlir_opt(text, *flags).returncode


def test_met_expectations_pass():
    done = run_cli("opt", *CHECKING, stdin=f"\n{MARKER}\n".join(PASSING))
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(("text", "message"), FAILING)
def test_unmet_expectations_fail(text, message):
    done = run_cli("opt", *CHECKING, stdin=text)
    assert done.returncode == 1
    assert message in done.stderr


@needs_mlir
def test_mlir_agrees_on_those_expectations():
    assert mlir_status(f"\n{MARKER}\n".join(PASSING), *CHECKING) == 0
    assert [mlir_status(text, *CHECKING) for text, _ in FAILING] == [1] * len(FAILING)


def test_only_expected_ignores_the_rest():
    flags = ("opt", CMATH, "--verify-diagnostics=only-expected")
    assert run_cli(*flags, stdin=function(BAD)).returncode == 0
    assert run_cli(*flags, stdin=function(EXPECT)).returncode == 1


def test_undecided_passes_only_when_expected_as_such(tmp_path):
    path = tmp_path / "d.irdl.mlir"
    path.write_text(
        'irdl.dialect @d { irdl.operation @op { %0 = irdl.c_pred "p" irdl.results(r: %0) } }'
    )
    flags, text = ("opt", "--irdl-file", path), '"d.op"() : () -> i1'
    assert run_cli(*flags, "--verify-diagnostics=only-expected", stdin=text).returncode == 3
    flags += ("--verify-diagnostics",)
    assert run_cli(*flags, stdin=text + " // expected-error {{d.op}}").returncode == 1
    assert run_cli(*flags, stdin=text + " // expected-error {{undecided}}").returncode == 0


LIT = PUBLIC / "llvm-irdl-tests"


@needs_public
@needs_filecheck
@pytest.mark.parametrize("path", sorted(LIT.glob("*.mlir")), ids=lambda path: path.name)
def test_llvm_tests_that_pass_under_mlir_pass(path, tmp_path):
    text = path.read_text()
    command = re.search(r"RUN: mlir-opt %s([^|\n]*)", text)[1]
    flags = command.replace("%S", str(LIT)).split()
    # One run finds the chunks that fail: each has a complaint on one of its lines.
    done = mlir_opt("", path, *flags)
    lines = text.splitlines()
    starts = [int(line) for line in re.findall(r"mlir:(\d+):\d+: error", done.stderr)]
    failing = {"\n".join(lines[:start]).count(MARKER) for start in starts}
    kept = MARKER.join(c for number, c in enumerate(text.split(MARKER)) if number not in failing)
    if not kept:
        pytest.skip("mlir-opt 22 fails it")
    done = run_cli("opt", *flags, stdin=kept)
    assert (done.returncode, done.stderr) == (0, "")
    if "FileCheck" in text:
        (tmp_path / "checks").write_text(kept)
        checked = file_check(done.stdout, tmp_path / "checks")
        assert checked.returncode == 0, checked.stderr
