"""The text of a file, and finding lines in it."""

from __future__ import annotations

import mmap
import os
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO

from irdlvm.diagnostics import Location, Origin
from irdlvm.interp import MAX_INPUT_BYTES, PADDING, map_file
from irdlvm.ir.attributes import decode

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_BLOCK = 4096  # Lines are counted ahead for blocks of this size.
_EXCERPT = 100  # Bytes shown on each side of a column.
_LARGE_FILE = 1 << 20


def read_stream(file: BinaryIO) -> bytes:
    """All of it, or enough to show that it is past the limit: a pipe may never end."""
    blocks = iter(lambda: file.read(_LARGE_FILE), b"")
    return b"".join(islice(blocks, MAX_INPUT_BYTES // _LARGE_FILE + 1))


class Source:
    def __init__(self, text: bytes | mmap.mmap, name: str, size: int | None = None) -> None:
        self.text = text
        self.name = name
        self.size = len(text) if size is None else size
        # For each block so far: the line at its start, and where that line starts.
        self._blocks = {0: (1, 3 if text[:3] == BYTE_ORDER_MARK else 0)}

    @classmethod
    def read(cls, path: str | os.PathLike[str], may_map: bool = False) -> Source:
        """A large file goes into padded memory, which the core reads in place.

        Mapping it saves a copy, but kills the process if the file shrinks meanwhile.
        """
        name = os.fspath(path)
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > MAX_INPUT_BYTES:
                return cls(b"", name, size)
            if size < _LARGE_FILE:
                return cls(read_stream(file), name)
            access = mmap.PROT_READ if may_map else mmap.PROT_READ | mmap.PROT_WRITE
            text = mmap.mmap(-1, size + PADDING, mmap.MAP_PRIVATE, access)
            if may_map:
                map_file(text, file.fileno(), size)
                return cls(text, name, size)
            return cls(text, name, file.readinto(memoryview(text)[:size]))

    def chunks(self, marker: str | None) -> Iterator[tuple[int, int]]:
        """The ranges between markers. As in MLIR, a marker may stand anywhere in a line."""
        start = 0
        needle = (marker or "").encode()
        while needle and (end := self.text.find(needle, start, self.size)) >= 0:
            yield start, end
            start = end + len(needle)
            while needle.endswith(b"-") and self.text[start : start + 1] == b"-":
                start += 1
        yield start, self.size

    def _advance(self, block: int, offset: int) -> tuple[int, int]:
        line, line_start = self._blocks[block]
        text = self.text[block * _BLOCK : offset]
        breaks = text.count(b"\n")
        return line + breaks, block * _BLOCK + text.rfind(b"\n") + 1 if breaks else line_start

    def origin(self, offset: int) -> Origin | None:
        return Origin(self, offset)

    def locate(self, offset: int) -> Location:
        block = offset // _BLOCK
        for known in range(len(self._blocks), block + 1):
            self._blocks[known] = self._advance(known - 1, known * _BLOCK)
        line, start = self._advance(block, offset)
        before = decode(self.text[max(start, offset - _EXCERPT) : offset])
        rest = self.text[offset : min(offset + _EXCERPT, self.size)]
        after = rest.partition(b"\n")[0]
        return Location(
            self.name,
            line,
            max(offset - start, 0) + 1,
            "..." + before if offset - start > _EXCERPT else before,
            decode(after).rstrip("\r") + ("..." if len(after) == _EXCERPT else ""),
        )

    def __reduce__(self) -> tuple[type[Source], tuple[bytes, str]]:
        return Source, (self.text[: self.size], self.name)


class Origins(Source):
    """Stands in for the text of IR that Python gave to the core. An offset is an index."""

    def __init__(self, name: str) -> None:
        super().__init__(b"", name)
        self.origins: list[Origin | None] = []

    def origin(self, offset: int) -> Origin | None:
        return self.origins[offset] if self.origins else None

    def locate(self, offset: int) -> Location:
        origin = self.origin(offset)
        return origin.location if origin else Location(self.name)
