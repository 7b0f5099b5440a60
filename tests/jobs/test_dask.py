"""A real Dask cluster on loopback: a scheduler in this process, and two worker processes."""

import socket
from concurrent.futures import ThreadPoolExecutor

import pytest
from support import jobs, run_cli
from support.patterns import BITS, flags_for

from irdlvm.diagnostics import LoadError
from irdlvm.jobs import Lost, open_runner

distributed = pytest.importorskip("distributed", reason="needs the dask extra")


@pytest.fixture(scope="module")
def address():
    with distributed.LocalCluster(
        host="127.0.0.1",
        n_workers=2,
        threads_per_worker=1,
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"allowed_failures": 0, "dashboard": False},
    ) as cluster:
        yield cluster.scheduler_address


def test_no_job_is_lost_when_a_worker_is_killed_midway(address, tmp_path):
    with open_runner(scheduler=address) as runner, ThreadPoolExecutor(1) as killer:
        killed = killer.submit(jobs.kill_when_announced, tmp_path / "victim")
        answers = list(runner.run(jobs.hang_once, range(20), tmp_path))
        killed.result()
    assert sorted(answers) == [(n, n * n) for n in range(20)]


def test_a_job_that_kills_every_worker_is_lost_alone(address):
    with open_runner(scheduler=address) as runner:
        answers = runner.map(jobs.die_on, range(6), 2)
    assert answers == [0, 1, Lost("its worker died 3 times"), 3, 4, 5]


def test_proofs_on_the_cluster_agree_with_local_ones(address, tmp_path):
    file = tmp_path / "patterns.mlir"
    file.write_text((BITS / "lower.pdl.mlir").read_text().replace("= 31 : i32", "= 30 : i32", 1))
    remote = run_cli("prove", *flags_for(BITS), "--scheduler", address, file)
    assert (remote.returncode, remote.stdout.count(": proved")) == (1, 10), remote.stderr
    assert remote.stdout == run_cli("prove", *flags_for(BITS), file).stdout


def test_a_lowering_for_a_target_is_proved_on_the_cluster(address):
    files = ["--patterns", BITS / "lower.pdl.mlir", "--target", BITS / "rotate.target.mlir"]
    done = run_cli("lower", *flags_for(BITS), *files, "--scheduler", address, BITS / "program.mlir")
    assert (done.returncode, done.stderr, done.stdout.count("bits.rotl")) == (0, "", 3)


def test_a_scheduler_that_does_not_answer_is_an_error(monkeypatch):
    monkeypatch.setattr("irdlvm.jobs.CONNECT_SECONDS", 0.3)
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        refusing = open_runner(scheduler=f"tcp://127.0.0.1:{unused.getsockname()[1]}")
        with pytest.raises(LoadError, match="cannot use the scheduler"), refusing:
            pass


@pytest.mark.parametrize("malformed", ["bogus://", "127.0.0.1:port"])
def test_a_malformed_address_ends_the_command(malformed):
    done = run_cli("prove", *flags_for(BITS), "--scheduler", malformed, BITS / "lower.pdl.mlir")
    assert done.returncode == 2
    assert "cannot use the scheduler" in done.stderr
