"""Finding a dialect by its name: in search paths, and among installed packages."""

from __future__ import annotations

import os
from collections.abc import Iterable
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "irdlvm.dialects"
_PLACES = ("{0}.irdl.mlir", "{0}.irdlbc", os.path.join("{0}", "{0}.irdl.mlir"))


def find_file(name: str, folders: Iterable[str]) -> str | None:
    """The name comes from a program, so it must not be able to leave the folders."""
    if not (name.isascii() and name.replace("$", "_").isidentifier()):
        return None
    paths = (os.path.join(folder, place.format(name)) for folder in folders for place in _PLACES)
    return next(filter(os.path.isfile, paths), None)


def overlay_beside(path: str, name: str) -> str | None:
    overlay = os.path.join(os.path.dirname(path), f"{name}.overlay.mlir")
    return overlay if not path.endswith(".irdlbc") and os.path.isfile(overlay) else None


def installed_dialects() -> dict[str, EntryPoint]:
    from importlib.metadata import entry_points

    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}
