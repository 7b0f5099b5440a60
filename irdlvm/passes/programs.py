"""The text of a file or of a chunk of one, in a form that can be sent to a worker."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.context import Context, Module
from irdlvm.diagnostics import LoadError, Location
from irdlvm.ir.attributes import encode
from irdlvm.ir.source import BYTE_ORDER_MARK, Source


class _Chunk(Source):
    lines_before = 0

    def locate(self, offset: int) -> Location:
        place = super().locate(offset)
        return place._replace(line=place.line + self.lines_before)


class Program(NamedTuple):
    text: bytes
    name: str = "<text>"
    line: int = 1  # Of the file, at which the text starts.

    @classmethod
    def of(cls, given: Program | str | bytes) -> Program:
        if isinstance(given, Program):
            return given
        return cls(encode(given) if isinstance(given, str) else given)

    @property
    def place(self) -> Location:
        return Location(self.name, self.line, 1)

    @property
    def padded(self) -> bytes:
        """For another tool, whose messages then have the lines of the file."""
        return b"\n" * (self.line - 1) + self.text.removeprefix(BYTE_ORDER_MARK)

    def chunks(self, marker: str | None) -> list[Program]:
        found, line, counted = [], self.line, 0
        for start, end in Source(self.text, self.name).chunks(marker):
            line, counted = line + self.text.count(b"\n", counted, start), start
            found.append(Program(self.text[start:end], self.name, line))
        return found

    def read(self, context: Context) -> Module:
        """An invalid program raises `LoadError`, since status 1 says that something is refuted."""
        source = _Chunk(self.text, self.name)
        source.lines_before = self.line - 1
        module = context.parse_range(source, 0, source.size)
        if module.report.verdict == "invalid":
            raise LoadError(*module.report.diagnostics)
        module.checked()
        return module


class Case(NamedTuple):
    """A program to run passes on, one that holds its own claims, or one with what became of it."""

    before: Program
    after: Program | None = None

    @property
    def size(self) -> int:
        return len(self.before.text)
