"""A mapping that keeps its old versions, and is extended in constant time."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")


class Version(Generic[_Key, _Value]):
    """All versions share one log. Only the newest can be extended."""

    __slots__ = ("_length", "_log", "_number")

    def __init__(self) -> None:
        self._log: dict[_Key, list[tuple[int, _Value]]] = {}
        self._length = [0]
        self._number = 0

    @property
    def is_newest(self) -> bool:
        return self._number == self._length[0]

    def extended(self, key: _Key, value: _Value) -> Version[_Key, _Value]:
        assert self.is_newest
        new: Version[_Key, _Value] = object.__new__(Version)
        new._log, new._length = self._log, self._length
        new._number = self._length[0] = self._number + 1
        self._log.setdefault(key, []).append((new._number, value))
        return new

    def get(self, key: _Key) -> _Value | None:
        for number, value in reversed(self._log.get(key, ())):
            if number <= self._number:
                return value
        return None

    def items(self) -> Iterator[tuple[_Key, _Value]]:
        for key in list(self._log):
            if (value := self.get(key)) is not None:
                yield key, value
