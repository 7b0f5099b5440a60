"""Running another program, which may crash, hang or never stop printing."""

from __future__ import annotations

import ctypes
import os
import resource
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from tempfile import TemporaryFile
from typing import NamedTuple

from irdlvm.processes.child import Child, can_fork

MAX_ERROR_BYTES = 1 << 16
_PR_SET_PDEATHSIG = 1


class Finished(NamedTuple):
    status: int | None  # Negative for a signal, and None if time ran out.
    output: bytes
    errors: str


def run_program(words: Sequence[str], text: bytes, seconds: float, max_bytes: int) -> Finished:
    """With the text as its standard input. What it has started ends with it."""
    if can_fork():
        return _fork_and_run(words, text, seconds, max_bytes)
    with closing(Child()) as child:  # It has no threads.
        finished: Finished = child.call(_fork_and_run, words, text, seconds, max_bytes)
    return finished


def _preparation(max_bytes: int) -> Callable[[], None]:
    """What the new process does first. It must not outlive a worker that is killed."""
    prctl = ctypes.CDLL(None).prctl if sys.platform == "linux" else None

    def prepare() -> None:
        signal.pthread_sigmask(signal.SIG_SETMASK, ())
        for kind, most in ((resource.RLIMIT_CORE, 0), (resource.RLIMIT_FSIZE, max_bytes)):
            with suppress(ValueError):  # The limit is lower already.
                resource.setrlimit(kind, (most, most))
        if prctl:
            prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)

    return prepare


def _fork_and_run(words: Sequence[str], text: bytes, seconds: float, max_bytes: int) -> Finished:
    with TemporaryFile() as given, TemporaryFile() as output, TemporaryFile() as errors:
        given.write(text)
        given.seek(0)
        process = subprocess.Popen(
            words,
            stdin=given,
            stdout=output,
            stderr=errors,
            env={"LLVM_DISABLE_SYMBOLIZATION": "1", **os.environ},  # That takes seconds.
            start_new_session=True,
            preexec_fn=_preparation(max_bytes),
        )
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
