"""The text of a file, and finding lines in it."""

from __future__ import annotations

import errno
import mmap
import os
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from irdlvm.diagnostics import Location, Origin
from irdlvm.interp import MAX_INPUT_BYTES, PADDING, FileMapping
from irdlvm.ir.attributes import decode
from irdlvm.ir.structure import Block, Operation, Value

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
BYTECODE_MAGIC = b"ML\xefR"
_BLOCK = 4096  # Lines are counted ahead for blocks of this size.
EXCERPT = 100  # Bytes shown on each side of a column.
_LARGE_FILE = 1 << 20
_CONTINUATIONS = bytes(range(0x80, 0xC0))


def read_stream(file: BinaryIO) -> bytes:
    """All of it, or enough to show that it is past the limit: a pipe may never end."""
    blocks = iter(lambda: file.read(_LARGE_FILE), b"")
    return b"".join(islice(blocks, MAX_INPUT_BYTES // _LARGE_FILE + 1))


class _Line(NamedTuple):
    number: int
    start: int
    continuations: int  # So far in the line: the bytes that only continue a character.


class Source:
    _mapping: FileMapping | None = None

    def __init__(self, text: bytes | mmap.mmap, name: str, size: int | None = None) -> None:
        self.text = text
        self.name = name
        self.size = len(text) if size is None else size
        has_mark = text[:3] == BYTE_ORDER_MARK
        self._blocks = {0: _Line(1, 3 * has_mark, -2 * has_mark)}  # At the start of each so far.

    @classmethod
    def read(cls, path: str | os.PathLike[str], may_map: bool = False) -> Source:
        """A large file goes into padded memory, which the core reads in place.

        Mapping it saves a copy, but takes over SIGBUS, and needs a call of `check_is_whole`.
        """
        name = os.fspath(path)
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_INPUT_BYTES:
                return cls(b"", name, size)
            if size < _LARGE_FILE:
                return cls(read_stream(file), name)
            if may_map:
                text = mmap.mmap(-1, size + PADDING, mmap.MAP_PRIVATE, mmap.PROT_READ)
                if mapping := FileMapping(text, file.fileno(), size):
                    source = cls(text, name, size)
                    source._mapping = mapping
                    return source
            text = mmap.mmap(-1, size + PADDING, mmap.MAP_PRIVATE)
            return cls(text, name, file.readinto(memoryview(text)[:size]))

    def check_is_whole(self) -> None:
        """Raises OSError if it is mapped, and what was read of it was cut short."""
        if self._mapping and self._mapping.has_shrunk:
            raise OSError(errno.EIO, "the file shrank while it was read", self.name)

    def is_bytecode(self, start: int = 0) -> bool:
        return self.text[start : start + len(BYTECODE_MAGIC)] == BYTECODE_MAGIC

    def chunks(self, marker: str | None) -> Iterator[tuple[int, int]]:
        """The ranges between markers. As in MLIR, a marker may stand anywhere in a line."""
        start = 0
        needle = (marker or "").encode()
        if needle and self.is_bytecode():  # Its strings may hold the marker too.
            needle += b"\n"
            while (end := self.text.find(needle + BYTECODE_MAGIC, start, self.size)) >= 0:
                yield start, end
                start = end + len(needle)
            needle = b""
        while needle and (end := self.text.find(needle, start, self.size)) >= 0:
            yield start, end
            start = end + len(needle)
            while needle.endswith(b"-") and self.text[start : start + 1] == b"-":
                start += 1
        yield start, self.size

    def _advance(self, block: int, offset: int) -> _Line:
        number, start, continuations = self._blocks[block]
        text = self.text[block * _BLOCK : offset]
        if breaks := text.count(b"\n"):
            text = text[text.rfind(b"\n") + 1 :]
            number, start, continuations = number + breaks, offset - len(text), 0
        if not text.isascii():
            continuations += len(text) - len(text.translate(None, _CONTINUATIONS))
        return _Line(number, start, continuations)

    def origin(self, offset: int) -> Origin | None:
        return Origin(self, offset)

    def locate(self, offset: int) -> Location:
        block = offset // _BLOCK
        for known in range(len(self._blocks), block + 1):
            self._blocks[known] = self._advance(known - 1, known * _BLOCK)
        offset = min(offset, self.size)
        line, start, continuations = self._advance(block, offset)
        before = decode(self.text[max(start, offset - EXCERPT) : offset])
        rest = self.text[offset : min(offset + EXCERPT, self.size)]
        after = rest.partition(b"\n")[0]
        return Location(
            self.name,
            line,
            max(offset - start, 0) + 1,
            "..." + before if offset - start > EXCERPT else before,
            decode(after).rstrip("\r") + ("..." if len(after) == EXCERPT else ""),
            max(continuations, 0),
        )

    def __reduce__(self) -> tuple[type[Source], tuple[object, ...]]:
        return Source, (self.text[: self.size], self.name)


class Origins(Source):
    """Stands in for the text of IR that Python gave to the core. An offset is an index."""

    def __init__(self, name: str) -> None:
        super().__init__(b"", name)
        self.parts: list[Operation | Block | Value] = []

    def origin(self, offset: int) -> Origin | None:
        return self.parts[offset].origin if self.parts else None

    def locate(self, offset: int) -> Location:
        origin = self.origin(offset)
        return origin.location if origin else Location(self.name)
