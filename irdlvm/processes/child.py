"""A process that runs calls for its parent, can be killed at any time, and never outlives it.

The parent needs no thread for it. Calls and replies are pickles on a pair of pipes. Nothing is ever
written to a third pipe, the lifeline: it closes when the parent ends, however that happens.
"""

from __future__ import annotations

import atexit
import gc
import os
import pickle
import select
import signal
import sys
import threading
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, NoReturn

_LONGEST_WAIT = 2e6  # Seconds. `poll` takes milliseconds in 32 bits.
_START = (
    "import sys; sys.path[:] = sys.argv[4:]; from irdlvm.processes.child import serve;"
    "serve(*map(int, sys.argv[1:4]))"
)

# The number of processes on this machine, this one included, that share the run's memory limit.
sharers = 1
_children: set[Child] = set()


class Died(Exception):
    """A child ended without a reply. The text says how."""


class _Reply(NamedTuple):
    value: Any
    exception: Exception | None = None


class Child:
    """Runs one call at a time. A forked child inherits all; any other is a new interpreter."""

    def __init__(self, fork: bool = False) -> None:
        self._wait: Callable[[], int] | None = None
        self._status = 0
        self._lock = threading.RLock()
        calls, replies, lifeline = os.pipe(), os.pipe(), os.pipe()
        self._calls = open(calls[1], "wb", buffering=0)  # noqa: SIM115
        self._replies = open(replies[0], "rb", buffering=0)  # noqa: SIM115
        self._lifeline = open(lifeline[1], "wb", buffering=0)  # noqa: SIM115
        ends = (calls[0], replies[1], lifeline[0])
        _children.add(self)
        try:
            with _ctrl_c_blocked():  # It stays so in the child: Ctrl-C is the parent's to handle.
                self._wait = self._fork(ends) if fork else self._spawn(ends)
        except BaseException:
            self.close()
            raise
        finally:
            for end in ends:
                os.close(end)

    def _fork(self, ends: tuple[int, int, int]) -> Callable[[], int]:
        _flush()
        self.pid = os.fork()
        if self.pid == 0:
            serve(*ends)
        return lambda: os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])

    def _spawn(self, ends: tuple[int, int, int]) -> Callable[[], int]:
        from subprocess import DEVNULL, Popen

        command = [sys.executable, "-c", _START, *map(str, (*ends, *sys.path))]
        process = Popen(command, stdin=DEVNULL, pass_fds=ends)
        self.pid = process.pid
        return process.wait

    @property
    def is_closed(self) -> bool:
        return self._calls.closed

    def fileno(self) -> int:
        return self._replies.fileno()

    def send(self, function: Callable[..., object], *arguments: object) -> None:
        with suppress(BrokenPipeError):  # `receive` reports the death.
            _write(self._calls.fileno(), pickle.dumps((function, arguments)))

    def receive(self) -> Any:
        """What the call returned. Raises what it raised, or `Died`."""
        try:
            reply: _Reply = pickle.loads(_read(self.fileno()))
        except EOFError:
            self.close()
            status = self._status
            how = signal.strsignal(-status) if status < 0 else f"exit status {status}"
            raise Died(how) from None
        if reply.exception:
            raise reply.exception
        return reply.value

    def call(self, function: Callable[..., object], *arguments: object) -> Any:
        self.send(function, *arguments)
        return self.receive()

    def kill(self) -> None:
        """Any thread may call this. The one that waits in `receive` then gets `Died`."""
        with self._lock:
            wait, self._wait = self._wait, None
            if wait:
                # A host that ignores SIGCHLD has its children reaped for it.
                with suppress(ProcessLookupError, ChildProcessError):
                    os.kill(self.pid, signal.SIGKILL)
                    self._status = wait()

    def close(self) -> None:
        self.kill()
        self._let_go()

    def _let_go(self) -> None:
        _children.discard(self)
        for pipe in (self._calls, self._replies, self._lifeline):
            pipe.close()


def ready(children: Collection[Child], seconds: float = _LONGEST_WAIT) -> list[Child]:
    """Wait until some have replied or died, and return those."""
    poll = select.poll()
    for child in children:
        poll.register(child, select.POLLIN)
    found = dict(poll.poll(max(min(seconds, _LONGEST_WAIT), 0) * 1000))
    return [child for child in children if child.fileno() in found]


def can_fork() -> bool:
    """A lock that another thread holds would stay locked in a forked child for ever."""
    try:
        return len(os.listdir("/proc/self/task")) == 1
    except OSError:
        return False


def share_memory_among(count: int) -> None:
    global sharers
    sharers = count


def serve(calls: int, replies: int, lifeline: int) -> NoReturn:
    """The life of a child."""
    status = 1
    try:
        os.dup2(2, 1)  # The parent's standard output may carry a protocol.
        _die_with_parent(lifeline)
        gc.freeze()  # Looking for garbage in what it inherited would copy all of that.
        gc.enable()
        while True:
            message = _read(calls)
            try:
                function, arguments = pickle.loads(message)
                reply = pickle.dumps(_Reply(function(*arguments)))
            except Exception as failure:
                reply = pickle.dumps(_Reply(None, failure))
            _flush()
            _write(replies, reply)
    except EOFError:
        status = 0
    finally:
        _close_all()
        os._exit(status)


def _die_with_parent(lifeline: int) -> None:
    def watch() -> None:
        os.read(lifeline, 1)
        os._exit(1)

    if sys.platform == "linux":  # The kernel does it, whatever this process is busy with.
        import fcntl

        fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
        fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC | os.O_NONBLOCK)
        with suppress(BlockingIOError):  # Unless the parent has gone already.
            watch()
    else:
        threading.Thread(target=watch, daemon=True).start()


def _write(pipe: int, message: bytes) -> None:
    rest = memoryview(len(message).to_bytes(8) + message)
    while rest:
        rest = rest[os.write(pipe, rest) :]


def _read(pipe: int) -> bytearray:
    def exactly(size: int) -> bytearray:
        data = bytearray()
        while len(data) < size:
            if not (more := os.read(pipe, min(size - len(data), 1 << 16))):
                raise EOFError
            data += more
        return data

    return exactly(int.from_bytes(exactly(8)))


def _flush() -> None:
    for stream in (sys.stdout, sys.stderr):
        with suppress(AttributeError, OSError, ValueError):
            stream.flush()


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@atexit.register
def _close_all() -> None:
    for child in list(_children):
        child.close()


def _disown_all() -> None:
    """A fork must neither use its parent's children nor hold their lifelines open."""
    for child in list(_children):
        child._wait, child._lock = None, threading.RLock()
        child._let_go()


os.register_at_fork(after_in_child=_disown_all)
