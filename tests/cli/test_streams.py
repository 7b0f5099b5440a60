"""A stream that is closed or full never passes for a verdict, or for a whole output."""

import os
import resource
import subprocess
import sys
from functools import partial

import pytest
from support import EXAMPLES

VALID = "func.func private @f()\n"
INVALID = '"x.y"() : () -> ()\n'

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="writes to /dev/full")


@pytest.fixture(params=["", "1"], ids=["buffered", "unbuffered"])
def run(request):
    def run(*words, text="", redirect="", **options):
        command = ["sh", "-c", f'exec "$@" {redirect}', "sh", sys.executable, "-m", "irdlvm"]
        environment = {**os.environ, "PYTHONUNBUFFERED": request.param}
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.run(
            [*command, *words], input=text, text=True, env=environment, check=False, **options
        )

    return run


@pytest.mark.parametrize(
    ("words", "text", "redirect", "status", "message"),
    [
        ("--version", "", ">/dev/full", 2, "No space left on device"),
        ("verify --help", "", ">/dev/full", 2, "No space left on device"),
        ("verify -", VALID, ">&- 2>&-", 0, ""),
        ("verify -", INVALID, "2>&-", 1, ""),
        ("verify -", VALID, "<&-", 2, "Bad file descriptor"),
        ("verify no-such.mlir", "", "2>/dev/full", 2, ""),
        ("opt -", VALID, ">&-", 2, "Bad file descriptor"),
        ("opt - -o /dev/null", VALID, "2>/dev/full", 0, ""),
    ],
)
def test_the_status_is_true(run, words, text, redirect, status, message):
    done = run(*words.split(), text=text, redirect=redirect)
    assert (done.returncode, done.stdout) == (status, "")
    assert done.stderr.endswith(f": {message}\n") if message else done.stderr == ""


def test_output_that_is_cut_short_is_an_error(run, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")  # Python would cut its caches short.
    limit = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (10, 10))
    with (tmp_path / "out.mlir").open("w") as file:
        done = run("opt", "-", text=VALID, stdout=file, preexec_fn=limit)
    assert (done.returncode, done.stderr) == (2, "irdlvm: error: File too large\n")


def test_a_closed_pipe_gives_no_traceback():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "irdlvm", "compile", EXAMPLES / "cmath" / "cmath.irdl.mlir"]
    result = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, check=False)
    os.close(writer)
    assert (result.returncode, result.stderr) == (141, b"")
