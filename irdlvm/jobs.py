"""Independent jobs on a `concurrent.futures` executor: local processes, Dask, or the caller's own.

A job is `function(shared, item)`. Each is answered exactly once. One whose worker dies runs again,
and one that keeps killing workers is answered with `Lost`.
"""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple, TypeVar

from irdlvm.diagnostics import LoadError, error

ATTEMPTS = 3  # How often a job may lose its worker.
CONNECT_SECONDS = 10

Shared = TypeVar("Shared")
Item = TypeVar("Item")
Value = TypeVar("Value")


class Lost(NamedTuple):
    """The answer of a job that could not be run to its end."""

    reason: str


def _always(index: int) -> bool:
    return True


class Runner:
    """Runs jobs on the executor that a subclass provides."""

    workers = 1
    # What a future raises when its worker, and not its job, failed.
    _deaths: tuple[type[BaseException], ...] = (BrokenExecutor, CancelledError)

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
        waiting = deque((index, item, 0) for index, item in enumerate(items))
        running: dict[Future[Value], tuple[int, Item, int]] = {}
        try:
            while waiting or running:
                # A death can fail every running job, so a job that saw one runs alone after it.
                while waiting and len(running) < 2 * self.workers:
                    if running and (waiting[0][2] or any(job[2] for job in running.values())):
                        break
                    job = waiting.popleft()
                    if job[2] or is_wanted(job[0]):
                        running[self._submit(function, shared, job[1])] = job
                for future in wait(running, return_when=FIRST_COMPLETED).done:
                    index, item, deaths = running.pop(future)
                    try:
                        answer: Value | Lost = future.result()
                    except self._deaths:
                        if deaths + 1 < ATTEMPTS:
                            waiting.append((index, item, deaths + 1))
                            continue
                        answer = Lost(f"its worker died {ATTEMPTS} times")
                    yield index, answer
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


class _Starter:
    """A multiprocessing context that remembers its processes, since a pool cannot kill them."""

    def __init__(self) -> None:
        # A forked worker starts in milliseconds and inherits plugins, which cannot be pickled.
        self._context: Any = multiprocessing.get_context(
            "fork" if sys.platform == "linux" else "spawn"
        )
        self.processes: list[BaseProcess] = []

    def Process(self, *arguments: Any, **options: Any) -> BaseProcess:
        self.processes.append(self._context.Process(*arguments, **options))
        return self.processes[-1]

    def __getattr__(self, name: str) -> Any:
        return getattr(self._context, name)


_inherited: Any = None


def _start_worker(shared: object) -> None:
    global _inherited
    _inherited = shared
    # Ctrl-C is the parent's to handle. Blocking it, unlike ignoring it, also keeps it from the
    # handler that Z3 installs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    threading.Thread(target=_die_with_parent, daemon=True).start()


def _die_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent:
        parent.join()
        os._exit(1)


def _call_with_inherited(function: Callable[[Any, Item], Value], item: Item) -> Value:
    return function(_inherited, item)


class ProcessRunner(Runner):
    """Runs jobs in local processes, which last for as long as `shared` is the same object."""

    def __init__(self, workers: int | None = None) -> None:
        self.workers = workers or _cores()
        self._pool: ProcessPoolExecutor | None = None
        self._shared: object = None
        self._starter: Any = _Starter()
        self._size = 1

    def run(
        self,
        function: Callable[[Shared, Item], Value],
        items: Iterable[Item],
        shared: Shared,
        is_wanted: Callable[[int], bool] = _always,
    ) -> Generator[tuple[int, Value | Lost], None, None]:
        # A pool forks all of its processes at once, so it has no more than there are jobs.
        items = list(items)
        if (size := min(self.workers, len(items))) > self._size:
            self.close()
            self._size = size
        return super().run(function, items, shared, is_wanted)

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        while True:
            if self._pool is None or shared is not self._shared:
                self.close()
                self._shared = shared
                self._pool = ProcessPoolExecutor(
                    self._size, self._starter, _start_worker, (shared,)
                )
            try:
                return self._pool.submit(_call_with_inherited, function, item)
            except BrokenExecutor:
                self.close()

    def _abandon(self, futures: list[Future[Any]]) -> None:
        if futures:
            self.close()

    def close(self) -> None:
        pool, self._pool = self._pool, None
        while self._starter.processes:
            process = self._starter.processes.pop()
            if process.pid is not None:
                process.kill()
        if pool:
            pool.shutdown()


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
        threads = sum(self._client.nthreads().values())
        super().__init__(self._client.get_executor(pure=False), threads)

    def _submit(
        self, function: Callable[[Shared, Item], Value], shared: Shared, item: Item
    ) -> Future[Value]:
        if self._client.status != "running":
            raise LoadError(error("the connection to the scheduler was lost"))
        return self.executor.submit(_call_alone, function, shared, item)

    def close(self) -> None:
        self._client.close()


_one_job = threading.Lock()


def _call_alone(function: Callable[[Shared, Item], Value], shared: Shared, item: Item) -> Value:
    """A Dask worker may have several threads, but Z3's default context bears only one."""
    with _one_job:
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
