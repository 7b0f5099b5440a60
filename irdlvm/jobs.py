"""Independent jobs on local processes, on Dask, or on the caller's own executor.

A job is `function(shared, item)`. Each is answered exactly once. One whose worker dies runs again,
and one that keeps killing workers is answered with `Lost`.
"""

from __future__ import annotations

import os
import pickle
import sys
import threading
from collections import Counter, deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    wait,
)
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

from irdlvm.diagnostics import LoadError, error
from irdlvm.processes.child import Child, Died, can_fork, ready, share_memory_among

ATTEMPTS = 3  # How often a job may lose its worker.
CONNECT_SECONDS = 10
MAX_DEFAULT_WORKERS = 8  # With more, the default memory limit leaves each solver too little.

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Value = TypeVar("Value")


class Lost(NamedTuple):
    """The answer of a job that could not be run to its end."""

    reason: str


class _Job(NamedTuple):
    number: int
    item: Any
    deaths: int = 0


def _always(index: int) -> bool:
    return True


class Runner:
    """Runs jobs on the workers that a subclass provides."""

    workers = 1
    _jobs_per_worker = 2  # One runs, and one is on its way.
    # What a future raises when its worker, and not its job, failed.
    _deaths: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError, Died)

    def run(
        self,
        function: Callable[[Shared, Item], Value],
        items: Iterable[Item],
        shared: Shared,
        is_wanted: Callable[[int], bool] = _always,
    ) -> Generator[tuple[int, Value | Lost], None, None]:
        """Each item's index and answer, as they come. Closing the generator drops the rest.

        Jobs start in order. One that `is_wanted` turns down by then is left out, unanswered.
        """
        waiting = deque(_Job(index, item) for index, item in enumerate(items))
        running: dict[Future[Value], _Job] = {}
        try:
            while waiting or running:
                # A death can fail every running job, so a job that saw one runs alone after it.
                while waiting and len(running) < self._jobs_per_worker * self.workers:
                    if running and any(job.deaths for job in (waiting[0], *running.values())):
                        break
                    job = waiting.popleft()
                    if job.deaths or is_wanted(job.number):
                        running[self._submit(function, shared, job.item)] = job
                for future in self._finished(list(running)):
                    job = running.pop(future)
                    try:
                        answer: Value | Lost = future.result()
                    except self._deaths:
                        if job.deaths + 1 < ATTEMPTS:
                            waiting.append(job._replace(deaths=job.deaths + 1))
                            continue
                        answer = Lost(f"its worker died {ATTEMPTS} times")
                    yield job.number, answer
        finally:
            self._abandon(list(running))

    def map(
        self, function: Callable[[Shared, Item], Value], items: Iterable[Item], shared: Shared
    ) -> list[Value | Lost]:
        answers = dict(self.run(function, items, shared))
        return [answers[index] for index in range(len(answers))]

    def close(self) -> None:
        """Release the workers."""

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        raise NotImplementedError

    def _finished(self, futures: list[Future[Any]]) -> Iterable[Future[Any]]:
        return wait(futures, return_when=FIRST_COMPLETED).done

    def _abandon(self, futures: list[Future[Any]]) -> None:
        for future in futures:
            future.cancel()


class InlineRunner(Runner):
    """Runs each job in this process, when its answer is asked for."""

    def run(
        self,
        function: Callable[[Shared, Item], Value],
        items: Iterable[Item],
        shared: Shared,
        is_wanted: Callable[[int], bool] = _always,
    ) -> Generator[tuple[int, Value | Lost], None, None]:
        for index, item in enumerate(items):
            if is_wanted(index):
                yield index, function(shared, item)


class ExecutorRunner(Runner):
    """Runs jobs on an executor that the caller owns. `shared` goes with every job."""

    def __init__(self, executor: Executor, workers: int | None = None) -> None:
        self.executor = executor
        self.workers = workers or _cores()

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        return self.executor.submit(function, shared, item)


_shared: Any = None  # What a local worker's jobs share.


def _inherit(shared: object) -> None:
    global _shared
    _shared = shared


def _call_with_shared(function: Callable[[Any, Item], Value], item: Item, sharers: int) -> Value:
    share_memory_among(sharers)
    return function(_shared, item)


class ProcessRunner(Runner):
    """Runs jobs in local processes, which last for as long as `shared` is the same object.

    A forked worker starts in milliseconds and inherits all. In a host that has threads, a worker is
    a new interpreter and is sent `shared`. Where no worker can be had, jobs run in this process.
    """

    _jobs_per_worker = 1

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or min(_cores(), MAX_DEFAULT_WORKERS)
        self._shared: object = None
        self._can_travel = True
        self._idle: list[Child] = []
        self._busy: dict[Child, Future[Any]] = {}
        self._sharers = 1

    def run(
        self,
        function: Callable[[Shared, Item], Value],
        items: Iterable[Item],
        shared: Shared,
        is_wanted: Callable[[int], bool] = _always,
    ) -> Generator[tuple[int, Value | Lost], None, None]:
        items = list(items)
        self._sharers = min(self.workers, len(items))
        while len(self._idle) > self._sharers > 0:  # Their solvers may hold on to memory.
            self._idle.pop().close()
        return super().run(function, items, shared, is_wanted)

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        if shared is not self._shared:
            self.close()
            self._shared, self._can_travel = shared, True
        future: Future[Value] = Future()
        worker = self._idle.pop() if self._idle else self._new_worker(function)
        if worker:
            self._busy[worker] = future
            worker.send(_call_with_shared, function, item, self._sharers)
        else:
            future.set_result(function(shared, item))
        return future

    def _new_worker(self, function: Callable[..., object]) -> Child | None:
        worker, own = None, _shared
        try:
            if can_fork():
                _inherit(self._shared)
                return Child(fork=True)
            if self._can_travel and getattr(function, "__module__", None) != "__main__":
                worker = Child()
                worker.call(_inherit, self._shared)
            return worker
        except (OSError, Died, TypeError, AttributeError, ImportError, pickle.PickleError):
            self._can_travel = False
            if worker:
                worker.close()
            return None
        finally:
            _inherit(own)

    def _finished(self, futures: list[Future[Any]]) -> Iterable[Future[Any]]:
        while futures and not any(future.done() for future in futures):
            for worker in ready(self._busy):
                future = self._busy[worker]
                try:
                    future.set_result(worker.receive())
                except Exception as failure:
                    future.set_exception(failure)
                del self._busy[worker]
                if not worker.is_closed:
                    self._idle.append(worker)
        return [future for future in futures if future.done()]

    def _abandon(self, futures: list[Future[Any]]) -> None:
        for worker in [worker for worker, future in self._busy.items() if future in futures]:
            del self._busy[worker]
            worker.close()

    def close(self) -> None:
        for worker, future in self._busy.items():
            worker.close()
            future.cancel()
        for worker in self._idle:
            worker.close()
        self._idle, self._busy = [], {}


class DaskRunner(ExecutorRunner):
    """Runs jobs on a Dask cluster whose workers have irdlvm installed."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise LoadError(error("--scheduler needs Dask: pip install 'irdlvm[dask]'")) from None
        dask: Any = distributed
        try:
            # A client that is given a malformed address hangs when Python exits.
            dask.comm.get_address_host_port(address)
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as failure:
            raise LoadError(error(f"cannot use the scheduler at '{address}': {failure}")) from None
        try:
            self._client.wait_for_workers(1, timeout=CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise LoadError(error(f"the scheduler at '{address}' has no workers")) from None
        self._deaths = (*self._deaths, dask.KilledWorker)
        threads = self._client.nthreads()
        self._sharers = max(Counter(map(dask.comm.get_address_host, threads)).values(), default=1)
        super().__init__(self._client.get_executor(pure=False), sum(threads.values()))

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        if self._client.status != "running":
            raise LoadError(error("the connection to the scheduler was lost"))
        return self.executor.submit(_call_alone, function, shared, item, self._sharers)

    def close(self) -> None:
        self._client.close()


_one_job = threading.Lock()


def _call_alone(
    function: Callable[[Shared, Item], Value], shared: Shared, item: Item, sharers: int
) -> Value:
    """A Dask worker may have several threads, but it has memory for only one solver."""
    with _one_job:
        share_memory_among(sharers)
        return function(shared, item)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def open_runner(jobs: int | None = None, scheduler: str | None = None) -> Iterator[Runner]:
    """The Dask cluster at `scheduler`, or else `jobs` local processes, by default one a core."""
    runner = DaskRunner(scheduler) if scheduler else ProcessRunner(jobs)
    try:
        yield runner
    finally:
        runner.close()
