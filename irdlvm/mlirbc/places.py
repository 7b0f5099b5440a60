"""A bytecode file as the source of a program."""

from __future__ import annotations

from functools import cached_property

from irdlvm.diagnostics import Location
from irdlvm.interp import BytecodePlaces
from irdlvm.ir.attributes import decode
from irdlvm.ir.source import EXCERPT, Source


class BytecodeSource(Source):
    """An offset stands for the location that the file records there. No other file is opened."""

    def __init__(self, whole: Source, span: tuple[int, int]) -> None:
        super().__init__(whole.text, whole.name, whole.size)
        self._whole = whole
        self._start, self._end = span

    @cached_property
    def _places(self) -> BytecodePlaces:
        return BytecodePlaces(self.text, self._start, self._end)

    def is_bytecode(self, start: int = 0) -> bool:
        return True

    def check_is_whole(self) -> None:
        self._whole.check_is_whole()

    def locate(self, offset: int) -> Location:
        position = max(offset - self._start, 0)
        if recorded := self._places.recorded(position):
            file, line, column = recorded
            return Location(file[: 4 * EXCERPT] or self.name, line, column)
        if not (start := self._places.text_start(position)):
            return Location(self.name)
        before = self.text[max(self._start + start, offset - EXCERPT) : offset]
        after = self.text[offset : offset + EXCERPT].partition(b"\0")[0]
        return Location(self.name, 0, 0, decode(before), decode(after))

    def __reduce__(self) -> tuple[type[Source], tuple[object, ...]]:
        return BytecodeSource, (self._whole, (self._start, self._end))
