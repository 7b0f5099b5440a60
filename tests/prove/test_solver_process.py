import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support import jobs
from support.functions import example, factoring

from irdlvm.prove import Options, prove_pair
from irdlvm.prove.smt import running
from irdlvm.prove.smt.running import solve

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")

# Its circuit takes gigabytes.
HUGE = "(declare-const x (_ BitVec 9000)) (assert (= (bvmul x x x) (bvnot (bvudiv x (bvnot x)))))"


def solver_id():
    assert solve("(assert false)", 60).status == "unsat"
    return running._idle[-1].pid


def test_the_process_is_kept_and_queries_share_nothing():
    first = solver_id()
    assert solve("(declare-const x Bool) (assert x)", 60).status == "sat"
    assert solve("(declare-const x Int) (assert (< x 0))", 60).status == "sat"
    assert solver_id() == first


def test_a_solver_that_does_not_stop_is_killed():
    stuck = solver_id()
    os.kill(stuck, signal.SIGSTOP)
    assert solve("(assert true)", 0.05) == ("unknown", {}, "")
    assert not jobs.is_running(stuck)
    assert solver_id() != stuck


def test_memory_is_limited():
    assert "ran out of its 60 MB" in solve(HUGE, 100, megabytes=60).failure
    assert solve("(assert true)", 60).status == "sat"


def test_a_solver_that_died_while_idle_is_replaced():
    dead = solver_id()
    os.kill(dead, signal.SIGKILL)
    jobs.wait_for(lambda: not jobs.is_running(dead))
    assert solver_id() != dead


def test_a_crash_is_undecided(monkeypatch):
    take = running._take

    def doomed():
        process = take()
        os.kill(process.pid, signal.SIGSEGV)
        return process

    monkeypatch.setattr(running, "_take", doomed)
    outcome = prove_pair(example(), example().context.parse(factoring()), Options(timeout=100))
    assert outcome.verdict == "undecided"
    assert outcome.reason == "the solver crashed (Segmentation fault)"


def test_a_solver_outlives_the_thread_that_started_it():
    while running._idle:
        running._idle.pop().close()
    with ThreadPoolExecutor(1) as pool:
        started = pool.submit(solver_id).result()
    assert solver_id() == started


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGKILL])
def test_no_process_outlives_the_command(tmp_path, stop):
    (tmp_path / "pair.mlir").write_text(factoring())
    command = [sys.executable, "-m", "irdlvm", "prove", "--timeout=900", tmp_path / "pair.mlir"]
    with subprocess.Popen(command) as process:
        family = set()

        def has_solver():
            for member in (process.pid, *family):
                family.update(jobs.children_of(member))
            maps = (Path(f"/proc/{member}/maps") for member in family if jobs.is_running(member))
            return any("libz3" in path.read_text() for path in maps)

        try:
            jobs.wait_for(has_solver)
        finally:
            process.send_signal(stop)
    jobs.wait_for(lambda: not any(map(jobs.is_running, family)), 10)
