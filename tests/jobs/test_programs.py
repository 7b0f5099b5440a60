"""Other programs, run from a host that has threads."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from irdlvm.processes.programs import run_program


def run(*words, seconds=60):
    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run_program, words, b"text", seconds, 1000).result()


def test_the_host_is_not_forked():
    status, output, _ = run("sh", "-c", 'cat; echo " $PPID"')
    text, parent = output.split()
    assert (status, text) == (0, b"text")
    assert int(parent) != os.getpid()


def test_time_and_output_are_limited():
    assert run("sleep", "60", seconds=0.05).status is None
    assert run("yes")[:2] == (-signal.SIGXFSZ, b"y\n" * 500)


def test_a_missing_program_is_an_error():
    with pytest.raises(FileNotFoundError):
        run("no-such-program")
