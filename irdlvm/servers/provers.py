"""Runs the service's proofs in other processes, so that they hold up nothing and can be killed."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from irdlvm.processes.child import Child, Died, share_memory_among
from irdlvm.servers.jsonrpc import (
    INTERNAL_ERROR,
    Later,
    Method,
    Request,
    RequestError,
    cancelled,
)

PROOFS_AT_ONCE = 2  # They share the memory limit.


class _Proof:
    def __init__(self) -> None:
        self.is_cancelled = False
        self.process: Child | None = None
        self.lock = threading.Lock()

    def cancel(self) -> None:
        with self.lock:
            self.is_cancelled = True
            if self.process:
                self.process.kill()


class _Worker(threading.local):
    """Each thread waits for a process of its own, which is kept for its next proof."""

    process: Child | None = None
    loads = 0  # How many of the service's the process has repeated.


class Provers:
    """`recipe` makes the methods of a service like this one was at its start. It can be pickled."""

    def __init__(self, recipe: Callable[[], dict[str, Method]]) -> None:
        self._recipe = recipe
        self._threads = ThreadPoolExecutor(PROOFS_AT_ONCE)
        self._worker = _Worker()

    def start(self, loads: Sequence[Request], request: Request) -> Later:
        """The request is answered as it would be after these, which only ever grow in number."""
        proof = _Proof()
        result = self._threads.submit(self._run, proof, loads, len(loads), request)

        def cancel() -> None:
            if not result.cancel():
                proof.cancel()

        return Later(result, cancel)

    def _run(self, proof: _Proof, loads: Sequence[Request], count: int, request: Request) -> object:
        worker = self._worker
        with proof.lock:
            if proof.is_cancelled:
                raise cancelled()
            is_new = worker.process is None
            proof.process = process = worker.process or Child()
        try:
            if is_new:
                worker.loads = 0
                process.call(_begin, self._recipe)
            worker.process = None
            for load in loads[worker.loads : count]:
                process.call(_answer, load)
            worker.process, worker.loads = process, count
            return process.call(_answer, request)
        except Died as death:
            if proof.is_cancelled:
                raise cancelled() from None
            raise RequestError(INTERNAL_ERROR, f"the proof's process died ({death})") from None
        finally:
            with proof.lock:
                proof.process = None
                if proof.is_cancelled or process.is_closed or worker.process is None:
                    worker.process = None
                    process.close()


_methods: dict[str, Method] = {}  # In a prover's process.


def _begin(recipe: Callable[[], dict[str, Method]]) -> None:
    share_memory_among(PROOFS_AT_ONCE)
    _methods.update(recipe())


def _answer(request: Request) -> object:
    return _methods[request.method](request.parameters)
