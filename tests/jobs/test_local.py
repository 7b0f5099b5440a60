import os
import signal
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import ROOT, jobs

from irdlvm.jobs import ExecutorRunner, InlineRunner, Lost, open_runner

ENVIRONMENT = {**os.environ, "PYTHONPATH": os.pathsep.join([str(ROOT), str(ROOT / "tests")])}


@pytest.fixture(params=["inline", "processes", "threads"])
def runner(request):
    if request.param == "inline":
        yield InlineRunner()
    elif request.param == "threads":
        with ThreadPoolExecutor(2) as executor:
            yield ExecutorRunner(executor)
    else:
        with open_runner(2) as processes:
            yield processes


def test_every_job_is_answered_in_its_place(runner):
    assert runner.map(jobs.scale, range(50), 3) == [3 * n for n in range(50)]
    assert runner.map(jobs.scale, range(5), 7) == [0, 7, 14, 21, 28]
    assert runner.map(jobs.scale, [], 7) == []


def test_an_exception_reaches_the_caller(runner):
    with pytest.raises(ValueError, match="broken"):
        runner.map(jobs.fail, ["broken"], None)


def test_unwanted_jobs_are_left_out(runner):
    answers = runner.run(jobs.scale, range(9), 1, lambda index: index % 3 == 0)
    assert dict(answers) == {0: 0, 3: 3, 6: 6}


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_there_are_no_more_processes_than_jobs():
    others = jobs.children_of(os.getpid())
    with open_runner(5) as runner:
        for count in (1, 3):
            assert runner.map(jobs.scale, range(count), 1) == list(range(count))
            assert len(jobs.children_of(os.getpid()) - others) == count


def test_a_host_that_has_threads_is_not_forked(monkeypatch):
    monkeypatch.delattr(os, "fork")
    with ThreadPoolExecutor(1) as pool, open_runner(2) as runner:
        assert os.getpid() not in pool.submit(runner.map, jobs.process, range(4), None).result()
        # A lock cannot be sent to another process.
        answers = pool.submit(runner.map, jobs.process, range(2), threading.Lock()).result()
        assert answers == [os.getpid()] * 2


@pytest.mark.parametrize("refused", ["threading.Thread.start", "os.fork"])
def test_jobs_are_answered_when_no_thread_or_process_can_start(refused):
    script = (
        "import os, threading, support.jobs; from irdlvm.jobs import open_runner\n"
        f"def refuse(*_): raise BlockingIOError\n{refused} = refuse\n"
        "with open_runner(2) as runner: print(runner.map(support.jobs.scale, range(3), 2))"
    )
    command = [sys.executable, "-c", script]
    assert subprocess.check_output(command, env=ENVIRONMENT, timeout=60) == b"[0, 2, 4]\n"


def test_only_the_job_that_kills_its_workers_is_lost():
    with open_runner(2) as runner:
        answers = runner.map(jobs.die_on, range(12), 5)
    assert answers == [*range(5), Lost("its worker died 3 times"), *range(6, 12)]


def test_a_job_runs_again_when_its_worker_is_killed(tmp_path):
    with open_runner(2) as runner, ThreadPoolExecutor(1) as killer:
        killed = killer.submit(jobs.kill_when_announced, tmp_path / "victim")
        assert runner.map(jobs.hang_once, range(8), tmp_path) == [n * n for n in range(8)]
        killed.result()


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_the_caller(tmp_path, stop):
    script = (
        "import signal, sys, support.jobs; from irdlvm.jobs import open_runner\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "with open_runner(2) as runner: runner.map(support.jobs.hang, range(6), sys.argv[1])"
    )
    command = [sys.executable, "-c", script, tmp_path]
    with subprocess.Popen(command, env=ENVIRONMENT, stderr=subprocess.DEVNULL) as caller:
        markers = [tmp_path / "0", tmp_path / "1"]
        jobs.wait_for(lambda: all(marker.exists() for marker in markers))
        caller.send_signal(stop)
        assert caller.wait(timeout=30) == -stop
    jobs.wait_for(lambda: not any(jobs.is_running(marker.read_text()) for marker in markers), 30)
