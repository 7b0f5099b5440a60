"""Finding MLIR's programs, and running one that may crash, hang or never stop printing."""

from __future__ import annotations

import ctypes
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from irdlvm.diagnostics import LoadError, error
from irdlvm.interp import MAX_INPUT_BYTES

MAX_ERROR_BYTES = 1 << 16
_PR_SET_PDEATHSIG = 1


class Finished(NamedTuple):
    status: int | None  # Negative for a signal, and None if time ran out.
    output: bytes
    errors: str


def find_command(name: str) -> str | None:
    """Its name on the path: the plain one, or else the latest version, such as `mlir-opt-22`."""
    if shutil.which(name):
        return name
    versions = set()
    for folder in os.get_exec_path():
        with suppress(OSError):
            matches = (re.fullmatch(rf"{name}-(\d+)", entry) for entry in os.listdir(folder or "."))
            versions |= {match[1] for match in matches if match and shutil.which(match[0])}
    return f"{name}-{max(versions, key=int)}" if versions else None


def missing(name: str, remedy: str = "") -> LoadError:
    packages = "'mlir-22-tools' on Debian and Ubuntu, 'mlir' on conda-forge, 'llvm' in Homebrew"
    message = f"neither '{name}' nor '{name}-N' is on the path; install MLIR's tools ({packages})"
    return LoadError(error(message + remedy))


def _preparation() -> Callable[[], None]:
    """What the new process does first. It must not outlive a worker that is killed."""
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

    def prepare() -> None:
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, MAX_INPUT_BYTES)):
            with suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(kind, (most, most))
        if prctl:
            prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    return prepare


def run_command(words: Sequence[str], text: bytes, seconds: float) -> Finished:
    """With the text as its standard input. What it has started ends with it."""
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(text)
        given.seek(0)
        try:
            process = subprocess.Popen(
                words,
                stdin=given,
                stdout=output,
                stderr=errors,
                env={"LLVM_DISABLE_SYMBOLIZATION": "1", **os.environ},  # That takes seconds.
                start_new_session=True,
                preexec_fn=_preparation(),
            )
        except OSError as failure:
            raise LoadError(error(f"cannot run '{words[0]}': {failure.strerror}")) from None
        status = None
        try:
            with suppress(subprocess.TimeoutExpired):
                status = process.wait(seconds)
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(0)
        errors.seek(0)
        printed = output.read() if status == 0 else output.read(MAX_ERROR_BYTES)
        return Finished(status, printed, errors.read(MAX_ERROR_BYTES).decode(errors="replace"))
