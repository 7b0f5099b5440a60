"""What the machine, a plugin or a flood of errors may do to a run."""

import json
import os
import re
import subprocess
import sys
import threading

import pytest
from support import plain_build, run_cli

import irdlvm

DIALECT = 'irdl.dialect @d { irdl.type @t { %p = irdl.c_pred "p" irdl.parameters(p: %p) } }'
SHRINKING = f"""
import os
def register(context):
    context.load_text({DIALECT!r})
    context.register_predicate("p", lambda _: os.truncate("big.mlir", 100) or True)
"""


def test_a_file_that_shrinks_gets_no_verdict(tmp_path):
    (tmp_path / "plugin.py").write_text(SHRINKING)
    (tmp_path / "big.mlir").write_text("func.func private @f(!d.t<i1>)\n" + "// more\n" * 300_000)
    done = run_cli("verify", "--plugin", "plugin.py", "big.mlir", cwd=tmp_path)
    assert (done.returncode, "shrank" in done.stderr) == (2, True), done.stderr


def test_a_pipe_in_a_folder_is_reported(tmp_path):
    (tmp_path / "d.irdl.mlir").write_text('irdl.dialect @d { irdl.type @t { irdl.base "!e.t" } }')
    os.mkfifo(tmp_path / "e.irdl.mlir")
    done = run_cli("verify", tmp_path)
    assert (done.returncode, "e.irdl.mlir: error: it is not a regular" in done.stderr) == (2, True)


@plain_build
@pytest.mark.parametrize("depth", [0, 400])
def test_a_predicate_that_verifies_without_end_cannot_overflow_a_small_stack(depth):
    script = f"""
import threading, irdlvm
context = irdlvm.Context()
context.load_text({DIALECT!r})
text = "func.func private @f(" + "tuple<" * {depth} + "!d.t<i1>" + ">" * {depth} + ")"
context.register_predicate("p", lambda _: context.verify(text).ok)
threading.stack_size(512 << 10)
threading.Thread(target=lambda: print(context.verify(text).verdict)).start()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0
    assert done.stdout == "invalid\n" or re.search("RecursionError|nesting is deeper", done.stderr)


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_child_that_is_forked_during_a_load_loads_the_dialect_itself():
    context, parent = irdlvm.Context(), os.getpid()
    started, may_finish = threading.Event(), threading.Event()

    def load(context):
        if os.getpid() == parent:
            started.set()
            may_finish.wait()
        context.load_text("irdl.dialect @d { irdl.operation @op }")

    context.register_dialect("d", load)
    thread = threading.Thread(target=context.verify, args=['"d.op"() : () -> ()'])
    thread.start()
    started.wait()
    if (child := os.fork()) == 0:
        threading.Timer(30, os._exit, [2]).start()
        os._exit(not context.verify('"d.op"() : () -> ()').ok)
    may_finish.set()
    thread.join()
    assert os.waitpid(child, 0)[1] == 0


BAD = '"arith.constant"() : () -> i1\n'


@pytest.mark.parametrize("text", [BAD * 250, f"{BAD * 125}// -----\n{BAD * 125}"])
def test_a_command_stops_showing_errors(text):
    def errors(*flags):
        done = run_cli("verify", "--split-input-file", "--format=json", *flags, "-", stdin=text)
        return [each["message"] for each in json.loads(done.stdout)["diagnostics"]]

    assert errors()[100:] == ["150 more errors are not shown; raise --max-errors"]
    assert len(errors("--max-errors=0")) == 250


def test_an_error_that_is_not_shown_still_decides_the_verdict():
    context = irdlvm.Context(max_errors=1)
    context.load_text("""irdl.dialect @d {
      irdl.operation @op attributes {irdlvm.native_checks = ["verifier"]} {} }""")
    report = context.verify(f'"d.op"() : () -> ()\n{BAD}')
    assert [x.severity for x in report.diagnostics] == ["undecided", "error"]


def test_sarif_counts_characters_on_a_long_line():
    start = '\ufeff"t.a"() {a = "' + "é✓" * 5000 + '"} : () -> () '
    done = run_cli(
        "verify", "--allow-unregistered-dialect", "--format=sarif", "-", stdin=start + BAD
    )
    [result] = json.loads(done.stdout)["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["region"]["startColumn"] == len(start)
