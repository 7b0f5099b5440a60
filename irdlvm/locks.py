"""Locks that a forked child does not inherit."""

from __future__ import annotations

from _thread import RLock
from os import getpid


class ProcessLock:
    """Use it as `with lock():`. A thread that held it at a fork does not exist in the child."""

    def __init__(self) -> None:
        self._locks: dict[int, RLock] = {}

    def __call__(self) -> RLock:
        return self._locks.get(getpid()) or self._locks.setdefault(getpid(), RLock())
