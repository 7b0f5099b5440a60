"""Load an IRDL file that is being worked on, together with the files near it that it refers to."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import takewhile
from operator import eq
from pathlib import Path
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.context.discovery import defined_dialects, plainly_named, without_comments
from irdlvm.context.image import MAGIC, read_image
from irdlvm.ir.attributes import decode
from irdlvm.irdl.model import Library

IRDL_SUFFIX = ".irdl.mlir"

_MENTIONED = re.compile(rb'[@!#"]([\w$]+)(?:"?::|[.<])')


class File(NamedTuple):
    """What `Context.load_sources` takes."""

    text: bytes
    name: str

    @property
    def dialects(self) -> frozenset[str]:
        return _skim(self.text)[0] if b"irdl.dialect" in self.text else frozenset()

    @property
    def mentions(self) -> frozenset[str]:
        return _skim(self.text)[1]


@lru_cache(maxsize=128)
def _skim(text: bytes) -> tuple[frozenset[str], frozenset[str]]:
    mentioned = _MENTIONED.findall(without_comments(text))
    return defined_dialects(text), frozenset(map(decode, mentioned))


def unpack(file: File) -> list[File]:
    """The file itself, or the sources of an image."""
    if not file.text.startswith(MAGIC):
        return [file]
    return [File(text, name) for name, text in read_image(file.text, file.name).sources]


def read_files(paths: Iterable[str]) -> list[File]:
    """Those of the files that can be read."""
    files = []
    for path in paths:
        with suppress(OSError):
            files.append(File(Path(path).read_bytes(), path))
    return files


def beside(path: str) -> list[str]:
    """The IRDL files in the folder of a file, and each NAME.mlir there that is referred to."""
    folder = Path(path).parent
    paths = sorted(map(str, folder.glob("*" + IRDL_SUFFIX)))
    files = read_files([path, *paths])
    asked: set[str] = set()
    for file in files:
        names = sorted(file.mentions - asked)
        asked.update(names)
        for name in names:
            with suppress(OSError):
                if found := plainly_named(name, [str(folder)]):
                    paths.append(found)
                    files += read_files([found])
    return paths


def nearest_first(paths: Iterable[str], start: str) -> list[str]:
    here = Path(start).absolute().parts[:-1]

    def distance(path: str) -> tuple[int, int, str]:
        there = Path(path).absolute().parts[:-1]
        shared = sum(takewhile(bool, map(eq, here, there)))
        return -shared, len(there), path

    return sorted(set(paths), key=distance)


class Catalog:
    """Files on offer to one context. Of two that define a dialect, the earlier counts.

    The `chosen` files are the user's choice, and all get loaded. A `nearby` file is loaded when one
    of its dialects is needed, and never replaces a dialect that the context has.
    """

    def __init__(self, context: Context, chosen: Sequence[File], nearby: Iterable[File]) -> None:
        self._context = context
        self._owners: dict[str, File] = {}
        self._seen: set[str] = set()
        self._loaded: set[File] = set()
        self._chosen = [part for file in chosen for part in unpack(file) if self._accept(part)]
        known = set(context.dialect_names)
        for file in nearby:
            if known.isdisjoint(file.dialects):
                self._accept(file)

    def _accept(self, file: File) -> bool:
        path = os.path.realpath(file.name)
        if path in self._seen or not file.dialects.isdisjoint(self._owners):
            return False
        self._seen.add(path)
        self._owners.update(dict.fromkeys(file.dialects, file))
        return True

    def load(self) -> Library:
        """Load the chosen files, or raise LoadError. The others are left to their first use."""
        library = self._load(self._chosen)
        for name, file in self._owners.items():
            if file not in self._loaded:
                self._context.register_dialect(name, partial(self._initialise, file))
        return library

    def _initialise(self, file: File, context: Context) -> None:
        self._load([file])

    def _load(self, files: Iterable[File]) -> Library:
        needed = [file for file in files if file not in self._loaded]
        listed = {*needed, *self._loaded}
        for file in needed:
            for name in sorted(file.mentions & self._owners.keys()):
                if self._owners[name] not in listed:
                    listed.add(self._owners[name])
                    needed.append(self._owners[name])
        library = self._context.load_sources(needed)
        self._loaded.update(needed)
        return library


def load_subject(
    context: Context, subject: File, chosen: Sequence[File], nearby: Iterable[File]
) -> Library:
    """Load a file in place of any other that defines its dialects, and return what it defines."""
    return defined_in(Catalog(context, [subject, *chosen], nearby).load(), [subject])


def defined_in(library: Library, files: Iterable[File]) -> Library:
    names = {part.name for file in files for part in unpack(file)}
    return Library(
        tuple(d for d in library.dialects if d.origin and d.origin.location.file in names),
        tuple(a for a in library.attachments if a.origin and a.origin.location.file in names),
    )
