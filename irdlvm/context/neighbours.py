"""Load an IRDL file that is being worked on, together with the files near it that it refers to."""

from __future__ import annotations

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, cached_property, lru_cache, partial
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.context.discovery import (
    IRDL_SUFFIX,
    defined_dialects,
    extended_dialects,
    overlays_beside,
    overlays_in,
    without_comments,
)
from irdlvm.context.image import MAGIC, read_image
from irdlvm.context.stock import SEEDED
from irdlvm.ir.attributes import decode
from irdlvm.irdl.model import Library

_MENTIONED = re.compile(rb'[@!#"]([\w$]+)(?:"?::|[.<])')


class _Skim(NamedTuple):
    dialects: frozenset[str]
    mentions: frozenset[str]


class File(NamedTuple):
    """What `Context.load_sources` takes."""

    text: bytes
    name: str

    @property
    def is_irdl(self) -> bool:
        return b"irdl.dialect" in self.text and bool(self.dialects or extended_dialects(self.text))

    @property
    def dialects(self) -> frozenset[str]:
        """Those that it defines. It only mentions those that it extends."""
        return _skim(self.text).dialects if b"irdl.dialect" in self.text else frozenset()

    @property
    def mentions(self) -> frozenset[str]:
        return _skim(self.text).mentions


@lru_cache(maxsize=128)
def _skim(text: bytes) -> _Skim:
    mentioned = frozenset(map(decode, set(_MENTIONED.findall(without_comments(text)))))
    return _Skim(defined_dialects(text), mentioned | extended_dialects(text))


def unpack(file: File) -> list[File]:
    """The file itself, or the sources of an image."""
    if not file.text.startswith(MAGIC):
        return [file]
    return [File(text, name) for name, text in read_image(file.text, file.name).sources]


def read_file(path: str) -> File | None:
    """None unless it is a regular file that can be read. Opening a pipe could wait for ever."""
    with suppress(OSError):
        return File(Path(path).read_bytes(), path) if os.path.isfile(path) else None
    return None


Finder = Callable[[str], Sequence[File]]  # The file of a dialect, then its overlays; or nothing.


class Neighbourhood:
    """Finds a dialect in some paths, or beside the file that needs it. Each is read once."""

    def __init__(
        self, paths: Iterable[str] = (), read: Callable[[str], File | None] = read_file
    ) -> None:
        self._paths = paths
        self._read = read
        self._overlays_in = cache(overlays_in)
        self._folders: dict[str, dict[str, list[File]]] = {}

    def _index(self, paths: Iterable[str]) -> dict[str, list[File]]:
        index = defaultdict(list)
        for file in filter(None, map(self._read, paths)):
            for name in file.dialects:
                index[name].append(file)
        return dict(index)

    @cached_property
    def _given(self) -> dict[str, list[File]]:
        return self._index(self._paths)

    def find(self, start: str, name: str) -> list[File]:
        """A `Finder`, once it is given the file that needs the dialect."""
        folder = os.path.dirname(start)
        if folder not in self._folders:
            self._folders[folder] = self._index(map(str, Path(folder).glob("*" + IRDL_SUFFIX)))
        plain = self._index([os.path.join(folder, f"{name}.mlir")] if name.isidentifier() else [])
        indices = (self._folders[folder], plain, self._given)
        found = [file for index in indices for file in index.get(name, ())]
        if not found or name in SEEDED:
            return []
        nearest = min(found, key=partial(_distance, Path(start).absolute().parts[:-1]))
        is_saved = os.path.isfile(nearest.name)
        overlays = overlays_beside(nearest.name, name, self._overlays_in) if is_saved else []
        return [nearest, *filter(None, map(self._read, overlays))]


def _distance(here: Sequence[str], file: File) -> tuple[int, int, str]:
    there = Path(file.name).absolute().parts[:-1]
    return -sum(takewhile(bool, map(eq, here, there))), len(there), file.name


class Catalog:
    """Files on offer to one context. Of two that define a dialect, the earlier counts.

    The `chosen` files are the user's choice, and all get loaded. What `find` gives is loaded when
    its dialect is needed. It comes before a stock dialect, and after one of `-I` or a plugin.
    """

    def __init__(self, context: Context, chosen: Sequence[File], find: Finder) -> None:
        self._context = context
        self._find = find
        self._defined: set[str] = set()
        self._seen: set[str] = set()
        self._chosen = [part for file in chosen for part in unpack(file) if self._accept(part)]

    def _accept(self, file: File) -> bool:
        path = os.path.realpath(file.name)
        if path in self._seen or not file.dialects.isdisjoint(self._defined):
            return False
        self._seen.add(path)
        self._defined |= file.dialects
        return True

    def load(self) -> Library:
        """Load the chosen files, or raise LoadError. The others are left to their first use."""
        library = self._load(self._chosen)
        self._context.find_dialects_with(self._initialiser)
        return library

    def _wanted(self, name: str) -> Sequence[File]:
        is_taken = name in self._defined or self._context.has_own_dialect(name)
        return () if is_taken else self._find(name)

    def _initialiser(self, name: str) -> Callable[[Context], object] | None:
        files = () if name in self._defined else self._find(name)
        if not files or not files[0].dialects.isdisjoint(self._defined):
            return None
        return partial(self._initialise, files)

    def _initialise(self, files: Sequence[File], context: Context) -> None:
        before = set(self._seen), set(self._defined)
        try:
            self._load(list(filter(self._accept, files)))
        except BaseException:  # So that its next use reports the error again.
            self._seen, self._defined = before
            raise

    def _load(self, files: Sequence[File]) -> Library:
        needed = list(files)
        for file in needed:
            for name in sorted(file.mentions):
                needed += filter(self._accept, self._wanted(name))
        return self._context.load_sources(needed)


def load_subject(context: Context, subject: File, chosen: Sequence[File], find: Finder) -> Library:
    """Load a file in place of any other that defines its dialects, and return what it defines."""
    return defined_in(Catalog(context, [subject, *chosen], find).load(), [subject])


def defined_in(library: Library, files: Iterable[File]) -> Library:
    names = {part.name for file in files for part in unpack(file)}
    return Library(
        tuple(d for d in library.dialects if d.origin and d.origin.location.file in names),
        tuple(a for a in library.attachments if a.origin and a.origin.location.file in names),
    )
