"""Writing generated files into a folder that may hold a user's work."""

from __future__ import annotations

import hashlib
import json
import os
import tempfile
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path, PurePosixPath

from irdlvm.diagnostics import LoadError, error, note


def _checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not (path.is_absolute() or ".." in path.parts or "\0" in name)


def _recorded(path: Path) -> dict[str, str]:
    """The checksum of each file as it was written."""
    if not os.path.lexists(path):
        return {}
    try:
        found = json.loads(path.read_bytes())["written_by_irdlvm"]
        if all(map(_is_inside, found)):
            return {name: str(checksum) for name, checksum in found.items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise LoadError(error(f"'{path}' is not a list of the files that irdlvm wrote"))


def _found(path: Path) -> str | None:
    """The checksum of what is there. Only a plain file has one that can match."""
    if not os.path.lexists(path):
        return None
    return _checksum(path.read_bytes()) if path.is_file() and not path.is_symlink() else ""


def write_project(
    folder: str | os.PathLike[str], files: Mapping[str, str], owner: str = "export"
) -> None:
    """Write all the files, or none. The owner's earlier files that are now needless are removed.

    Raises LoadError if a file in the way was not written here, or has been edited since.
    """
    root, manifest = Path(folder), f".irdlvm-{owner}.json"
    if strays := [name for name in (*files, manifest) if not _is_inside(name)]:
        raise LoadError(error(f"'{strays[0]}' would not be inside '{root}'"))
    if not os.fspath(folder) or (os.path.lexists(root) and not root.is_dir()):
        raise LoadError(error(f"'{os.fspath(folder)}' is not a folder"))
    contents = {name: text.encode("utf-8", "surrogateescape") for name, text in files.items()}
    wanted = {name: _checksum(data) for name, data in contents.items()}
    recorded = _recorded(root / manifest)
    found = {name: _found(root / name) for name in (*wanted, *recorded)}
    foreign = [x for x in wanted if found[x] not in (None, wanted[x], recorded.get(x))]
    if foreign:
        reasons = {True: "has been edited", False: "was not written by this command"}
        notes = (note(f"'{root / name}' {reasons[name in recorded]}") for name in foreign)
        raise LoadError(
            error(f"nothing was written, since files in '{root}' would be lost", None, *notes)
        )
    changes: dict[str, bytes | None] = {x: contents[x] for x in wanted if found[x] != wanted[x]}
    changes |= {x: None for x in recorded if x not in wanted and found[x] == recorded[x]}
    changes[manifest] = json.dumps({"written_by_irdlvm": wanted}, indent=1).encode() + b"\n"
    _apply(root, changes)


def _apply(root: Path, changes: Mapping[str, bytes | None]) -> None:
    """Drafts come first, so that only renames remain, and those are undone on failure."""
    with ExitStack() as undo:

        def make_folder(path: Path) -> None:
            if not path.is_dir():
                make_folder(path.parent)
                path.mkdir()
                undo.callback(path.rmdir)

        make_folder(root)
        with (
            tempfile.TemporaryDirectory(prefix=".irdlvm-", dir=root) as scratch,
            ExitStack() as renames,
        ):

            def move(source: Path, destination: Path) -> None:
                os.rename(source, destination)
                renames.callback(os.rename, destination, source)

            for number, data in enumerate(changes.values()):
                Path(scratch, f"new{number}").write_bytes(data or b"")
            for number, (name, data) in enumerate(changes.items()):
                make_folder((root / name).parent)
                if (root / name).exists():
                    move(root / name, Path(scratch, f"old{number}"))
                if data is not None:
                    move(Path(scratch, f"new{number}"), root / name)
            renames.pop_all()
        undo.pop_all()
