import json
import os
import shutil
import subprocess
import sys
from importlib.util import find_spec

import pytest
from support import ROOT, needs_tool, run_cli
from support.texts import CMATH, INVALID, PREDICATED, VALID, maker, making, write


@pytest.fixture
def verify(tmp_path):
    def run(*arguments, files=None, stdin=None):
        write(tmp_path, files or {})
        return run_cli("verify", "--irdl-file", CMATH, *arguments, stdin=stdin, cwd=tmp_path)

    return run


def headlines(text):
    return [line.partition(": error:")[0] for line in text.splitlines() if ": error:" in line]


def test_a_valid_file_is_silent(verify):
    done = verify("a.mlir", files={"a.mlir": VALID})
    assert (done.returncode, done.stdout, done.stderr) == (0, "", "")


def test_standard_input(verify):
    done = verify("-", stdin=INVALID)
    assert (done.returncode, done.stdout, headlines(done.stderr)) == (1, "", ["<stdin>:2:8"])


def test_one_valid_file_imports_nothing_heavy(tmp_path):
    write(tmp_path, {"a.mlir": VALID})
    command = [sys.executable, "-X", "importtime", "-m", "irdlvm", "verify", "--irdl-file", CMATH]
    done = subprocess.run([*command, tmp_path / "a.mlir"], capture_output=True, text=True)
    imported = {line.rpartition("| ")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == 0
    assert "irdlvm.interp" in imported
    assert not imported & {"z3", "networkx", "json", "tqdm", "multiprocessing", "irdlvm.catalog"}


@pytest.mark.parametrize("jobs", ["1", "4"])
def test_folders_are_reported_in_order(verify, jobs):
    files = {f"d/{i:02}.mlir": INVALID if i % 3 == 0 else VALID for i in range(20)}
    files |= {"d/sub/x.mlir": INVALID, "d/notes.txt": "?", "d/.git/y.mlir": "?"}
    done = verify("-j", jobs, "d", "d/03.mlir", files=files)
    expected = [f"d/{i:02}.mlir:2:8" for i in range(0, 20, 3)] + ["d/sub/x.mlir:2:8"]
    assert (done.returncode, headlines(done.stderr)) == (1, expected)


def test_a_long_run_shows_progress_on_a_terminal(tmp_path):
    pty, termios = pytest.importorskip("pty"), pytest.importorskip("termios")
    slow = "import time\ndef register(context):\n"
    slow += "    context.register_verifier('cmath.norm', lambda op: time.sleep(0.1))\n"
    write(tmp_path, {"slow.py": slow, **{f"{i}.mlir": VALID for i in range(3)}, "z.mlir": INVALID})
    screen, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    command = ["-m", "irdlvm", "verify", "-j1", "--plugin=slow.py", "--irdl-file", CMATH, "."]
    subprocess.run([sys.executable, *command], cwd=tmp_path, stderr=terminal, check=False)
    shown = os.read(screen, 1 << 16).decode()
    os.close(screen)
    os.close(terminal)
    assert "verifying:" in shown and "\r./z.mlir:2:8: error" in shown


def test_linked_folders_are_followed_once(verify, tmp_path):
    write(tmp_path, {"d/a.mlir": VALID, "elsewhere/b.mlir": INVALID})
    (tmp_path / "d/loop").symlink_to(tmp_path / "d")
    (tmp_path / "d/link").symlink_to(tmp_path / "elsewhere")
    assert headlines(verify("d").stderr) == ["d/link/b.mlir:2:8"]


def test_an_unreadable_file_does_not_hide_the_others(verify):
    done = verify("missing.mlir", "bad.mlir", files={"bad.mlir": INVALID})
    assert (done.returncode, headlines(done.stderr)) == (2, ["missing.mlir", "bad.mlir:2:8"])


def test_a_folder_without_programs_does_not_pass(verify):
    done = verify("d", files={"d/notes.txt": ""})
    assert (done.returncode, done.stderr) == (2, "d: error: the folder holds no .mlir file\n")


def test_invalid_outranks_undecided(verify):
    files = {"even.irdl": PREDICATED, "u.mlir": '"even.op"() {n = 2} : () -> ()', "b.mlir": INVALID}
    assert verify("--irdl-file=even.irdl", "u.mlir", files=files).returncode == 3
    assert verify("--irdl-file=even.irdl", "u.mlir", "b.mlir").returncode == 1


@pytest.mark.parametrize(
    ("flag", "marker"), [("--split-input-file", "// -----"), ("-split-input-file=// cut", "// cut")]
)
def test_splitting_keeps_line_numbers(verify, flag, marker):
    done = verify(flag, "a.mlir", files={"a.mlir": f"{INVALID}{marker}\n{INVALID}"})
    assert headlines(done.stderr) == ["a.mlir:2:8", "a.mlir:7:8"]


def test_irdl_files_are_valid_when_they_load(verify):
    user = (
        "irdl.dialect @user { irdl.type @t { %c = irdl.base @owner::@t irdl.parameters(p: %c) } }"
    )
    files = {
        "d/user.irdl.mlir": user,
        "d/other/types.irdl.mlir": "irdl.dialect @owner { irdl.type @t }",
        "d/copy.irdl.mlir": CMATH.read_text(),
        "d/a.mlir": VALID,
    }
    assert verify("d", CMATH, files=files).stderr == ""
    done = verify("d", files={"d/user.irdl.mlir": user.replace("owner::@t", "owner::@u")})
    assert done.returncode == 1
    assert headlines(done.stderr)[0].startswith("d/user.irdl.mlir:1:")


def test_other_operations_in_an_irdl_file_are_verified_in_full(verify):
    plugin = "def register(context):\n    context.register_verifier('func.func', lambda op: 'no')\n"
    files = {"d.irdl.mlir": maker("d") + "func.func private @f()", "p.py": plugin}
    assert verify("d.irdl.mlir", files=files).returncode == 0
    assert headlines(verify("--plugin=p.py", "d.irdl.mlir").stderr) == ["d.irdl.mlir:7:1"]


def test_irdl_files_in_a_folder_change_no_other_verdict(verify):
    done = verify("d", files={"d/own.irdl.mlir": maker("own"), "d/z.mlir": making("own")})
    assert (done.returncode, headlines(done.stderr)) == (1, ["d/z.mlir:1:6"])


def test_json(verify):
    files = {"a.mlir": VALID, "b.mlir": INVALID}
    done = verify("--format=json", "a.mlir", "b.mlir", files=files)
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["ok"]) == (1, "", False)
    assert [each["verdict"] for each in report["files"]] == ["valid", "invalid"]
    [found] = report["diagnostics"]
    assert (found["file"], found["line"], found["column"]) == ("b.mlir", 2, 8)
    assert found["notes"][0]["file"] == str(CMATH)


def test_json_tells_of_a_dialect_that_does_not_load(verify):
    files = {"a.mlir": VALID, "d.irdl": "irdl.dialect @d {"}
    done = verify("--format=json", "--irdl-file=d.irdl", "a.mlir", files=files)
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["verdict"]) == (2, False, "unchecked")
    assert report["diagnostics"][0]["file"] == "d.irdl"


def test_sarif_counts_characters_and_escapes(verify):
    text = '"x.é"() : () -> () "cmath.make"() {a = 1} : () -> ()\n'
    flags = ("--format=sarif", "--allow-unregistered-dialect")
    log = json.loads(verify(*flags, "a b.mlir", files={"a b.mlir": text}).stdout)
    [run] = log["runs"]
    result = run["results"][0]
    assert log["version"] == "2.1.0"
    assert result["ruleId"] in [rule["id"] for rule in run["tool"]["driver"]["rules"]]
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "a%20b.mlir"},
        "region": {"startLine": 1, "startColumn": text.index('"cmath') + 1},
    }


def test_sarif_messages_hold_no_link_or_placeholder():
    from irdlvm.cli.sarif import to_sarif
    from irdlvm.diagnostics import error

    [result] = to_sarif([error("{0} [a](b)")])["runs"][0]["results"]
    assert result["message"]["text"] == r"{{0}} \[a\](b)"


@needs_tool("git")
@pytest.mark.skipif(not find_spec("pre_commit"), reason="needs pre-commit")
def test_the_hooks_run_under_pre_commit(tmp_path):
    from pre_commit.clientlib import load_manifest

    # With the language "system", the hooks run the irdlvm under test and install nothing.
    hooks = [
        {key: hook[key] for key in ("id", "name", "entry", "files")}
        | {"language": "system", "args": ["--irdl-file=cmath.irdl.mlir"]}
        for hook in load_manifest(str(ROOT / ".pre-commit-hooks.yaml"))
    ]
    config = json.dumps({"repos": [{"repo": "local", "hooks": hooks}]})
    write(tmp_path, {".pre-commit-config.yaml": config, "good.mlir": VALID, "bad.mlir": INVALID})
    shutil.copy(CMATH, tmp_path)
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = {"PATH": path, "PRE_COMMIT_HOME": str(tmp_path / ".cache"), "HOME": str(tmp_path)}
    options = {"cwd": tmp_path, "env": environment, "capture_output": True, "text": True}
    subprocess.run(["git", "init"], check=True, **options)
    files = ["--files", "good.mlir", "bad.mlir", "cmath.irdl.mlir"]
    done = subprocess.run([sys.executable, "-m", "pre_commit", "run", *files], **options)
    assert (done.returncode, headlines(done.stdout)) == (1, ["bad.mlir:2:8"])
    assert done.stdout.rstrip().endswith("Passed")
