"""TableGen's records, from `llvm-tblgen --dump-json`."""

from __future__ import annotations

import codecs
import json
import os
import re
import shutil
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from irdlvm.diagnostics import LoadError, Location, error, note, printable

_TOOL = "llvm-tblgen"
_COMPLAINT = re.compile(r"^(.+?):(\d+):(\d+): error: (.*)$", re.MULTILINE)
_INSTALL = (
    "install it and MLIR's .td files (on Debian and Ubuntu: apt install llvm-22 libmlir-22-dev), "
    "name it with --tblgen, or pass the output of 'llvm-tblgen --dump-json' instead"
)


class Argument(NamedTuple):
    """An entry of a dag, such as `I32:$lhs`."""

    name: str | None
    value: Record | str


class Record:
    """A `def`. A field that is unset, or that its class lacks, reads as empty."""

    def __init__(self, records: Records, name: str, fields: dict[str, Any]) -> None:
        self.records = records
        self.name = name
        self.fields = fields
        self.classes: list[str] = fields["!superclasses"]
        self.is_anonymous = bool(fields.get("!anonymous"))

    def is_a(self, *classes: str) -> bool:
        return any(name in self.classes for name in classes)

    def text(self, field: str) -> str:
        value = self.fields.get(field)
        return value.strip() if isinstance(value, str) else ""

    def has(self, field: str) -> bool:
        return self.fields.get(field) is not None

    def number(self, field: str) -> int:
        return int(self.fields.get(field) or 0)

    def find(self, field: str) -> Record | None:
        return self[field] if self.has(field) else None

    def __getitem__(self, field: str) -> Record:
        return self.records[self.fields[field]["def"]]

    def each(self, field: str) -> list[Record]:
        return [self.records[item["def"]] for item in self.fields.get(field) or ()]

    def dag(self, field: str) -> list[Argument]:
        return [
            Argument(name, value if isinstance(value, str) else self.records[value["def"]])
            for value, name in (self.fields[field]["args"] if self.has(field) else ())
        ]

    @property
    def summary(self) -> str | None:
        return " ".join(self.text("summary").split()) or None

    @property
    def files(self) -> set[str]:
        """The names of the files that define it, without their folders."""
        return {os.path.basename(x.rpartition(":")[0]) for x in self.fields.get("!locs", ())}


class Records:
    """All that one .td file defines or includes."""

    def __init__(self, path: str, dump: dict[str, Any]) -> None:
        self.path = path
        self._dump = dump
        self._made: dict[str, Record] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._dump

    def __getitem__(self, name: str) -> Record:
        if name not in self._made:
            self._made[name] = Record(self, name, self._dump[name])
        return self._made[name]

    def instances(self, class_name: str) -> Iterator[Record]:
        return (self[name] for name in self._dump["!instanceof"].get(class_name, ()))


def read_records(path: str, includes: Sequence[str] = (), tblgen: str | None = None) -> Records:
    """Of a .td file, or of a file that holds TableGen's output."""
    with open(path, "rb") as file:
        data = file.read()
    if not path.endswith(".json") and not data.lstrip().startswith(b"{"):
        if data.startswith(codecs.BOM_UTF8):
            raise LoadError(error("TableGen cannot read a byte-order mark", Location(path, 1, 1)))
        data = _dump(path, includes, tblgen)
    try:
        dump = json.loads(data)
    except (ValueError, RecursionError) as failure:
        place = Location(path, getattr(failure, "lineno", 0), getattr(failure, "colno", 0))
        raise LoadError(
            error(f"malformed JSON: {getattr(failure, 'msg', failure)}", place)
        ) from None
    if not isinstance(dump, dict) or not isinstance(dump.get("!instanceof"), dict):
        raise LoadError(error(f"this is not the output of '{_TOOL} --dump-json'", Location(path)))
    return Records(path, dump)


def find_tblgen() -> str | None:
    """The newest on the path. A system's plain `llvm-tblgen` is often too old for its MLIR."""
    versioned = {
        int(match[1]): os.path.join(folder, name)
        for folder in reversed(os.get_exec_path())
        if os.path.isdir(folder) and os.access(folder, os.R_OK)
        for name in os.listdir(folder)
        if (match := re.fullmatch(rf"{_TOOL}-(\d+)", name))
    }
    plain = shutil.which(_TOOL)
    if plain is None or (versioned and _version(plain) < max(versioned)):
        return versioned[max(versioned)] if versioned else None
    return plain


def _version(tool: str) -> int:
    output = subprocess.run([tool, "--version"], capture_output=True, check=False).stdout
    found = re.search(rb"version (\d+)", output)
    return int(found[1]) if found else 0


def _dump(path: str, includes: Sequence[str], tblgen: str | None) -> bytes:
    tool = shutil.which(tblgen) if tblgen else find_tblgen()
    if tool is None:
        raise LoadError(error(f"'{tblgen or _TOOL}' is needed to read '{path}': {_INSTALL}"))
    # An installed LLVM keeps MLIR's .td files beside its tools.
    installed = os.path.join(os.path.dirname(os.path.dirname(os.path.realpath(tool))), "include")
    folders = [*includes, os.path.dirname(path) or os.curdir, installed]
    command = [tool, "--dump-json", *(f"-I={folder}" for folder in folders), "--", path]
    done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, check=False)
    if done.returncode == 0:
        return done.stdout
    output = done.stderr.decode(errors="replace")
    complaint = _COMPLAINT.search(output)
    if complaint is None:
        raise LoadError(error(f"'{tool}' failed: {printable(output.strip())}", Location(path)))
    file, line, column, message = complaint.groups()
    notes = []
    if "include file" in message:
        notes.append(note("add its folder with -I; MLIR's own are in libmlir-22-dev on Debian"))
    raise LoadError(error(message, Location(file, int(line), int(column)), *notes))
