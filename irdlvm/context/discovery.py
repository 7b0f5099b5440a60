"""Finding a dialect by its name: in search paths, and among installed packages."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "irdlvm.dialects"
IRDL_SUFFIX = ".irdl.mlir"
IRDL_SUFFIXES = (IRDL_SUFFIX, ".overlay.mlir")
_PLACES = ("{0}.irdl.mlir", "{0}.irdlbc", os.path.join("{0}", "{0}.irdl.mlir"))
_STRING = rb'"(?:[^"\\\n]|\\.)*"'
_COMMENT = b"(%s)|//.*" % _STRING
_PLAIN = rb'%s|[^{}"]' % _STRING
_ATTRIBUTES = rb"\s*attributes\s*\{(?:%s|\{(?:%s)*+\})*+" % (_PLAIN, _PLAIN)
_DIALECT = rb'\birdl\.dialect\s*@"?([\w$.]+)"?(%s)?' % _ATTRIBUTES


def find_file(name: str, folders: Sequence[str]) -> str | None:
    """The name comes from a program, so it must not be able to leave the folders."""
    if not (name.isascii() and name.replace("$", "_").isidentifier()):
        return None
    paths = (os.path.join(folder, place.format(name)) for folder in folders for place in _PLACES)
    return next(filter(os.path.isfile, paths), None) or plainly_named(name, folders)


def plainly_named(name: str, folders: Iterable[str]) -> str | None:
    """NAME.mlir may as well be a program or a test, so it counts only if it defines the dialect."""
    for path in (os.path.join(folder, f"{name}.mlir") for folder in folders):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                if name in defined_dialects(file.read()):
                    return path
    return None


def without_comments(text: bytes) -> bytes:
    return re.sub(_COMMENT, rb"\1", text) if b"//" in text else text


def defined_dialects(text: bytes) -> frozenset[str]:
    """By a skim of a file that may not parse. The loader has the last word."""
    return _skimmed(text, overlays=False)


def extended_dialects(text: bytes) -> frozenset[str]:
    return _skimmed(text, overlays=True) if b"irdlvm.extends" in text else frozenset()


def _skimmed(text: bytes, overlays: bool) -> frozenset[str]:
    if b"irdl.dialect" not in text:
        return frozenset()
    found = re.findall(_DIALECT, without_comments(text))
    return frozenset(
        name.decode() for name, head in found if (b"irdlvm.extends" in head) == overlays
    )


def overlays_in(folder: str) -> list[str]:
    return [name for name in os.listdir(folder or ".") if name.endswith(".overlay.mlir")]


def overlays_beside(
    path: str, name: str, listing: Callable[[str], list[str]] = overlays_in
) -> list[str]:
    """`NAME.overlay.mlir`, and then each `NAME.TOPIC.overlay.mlir` in the order of its name."""
    if path.endswith(".irdlbc"):
        return []
    folder = os.path.dirname(path)
    found = [x for x in listing(folder) if x.startswith(f"{name}.")]
    found.sort(key=lambda x: (x != f"{name}.overlay.mlir", x))
    return list(filter(os.path.isfile, (os.path.join(folder, x) for x in found)))


def installed_dialects() -> dict[str, EntryPoint]:
    if not any(map(_may_provide, sys.path)):  # The library takes longer to import than most runs.
        return {}
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


def _may_provide(place: str) -> bool:
    if not os.path.isdir(place or "."):
        return os.path.exists(place)
    for name in os.listdir(place or ".") if os.access(place or ".", os.R_OK) else ():
        if name.lower().endswith("-info"):
            with (
                suppress(OSError),
                open(os.path.join(place, name, "entry_points.txt"), "rb") as file,
            ):
                if ENTRY_POINT_GROUP.encode() in file.read():
                    return True
    return False
