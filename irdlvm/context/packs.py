"""The stock dialects as the build compiled them, so that a program does not wait for that.

A pack holds what a linker answered for each name of one dialect. `packing.py` writes them.
"""

from __future__ import annotations

import marshal
import os
from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any
from zlib import crc32

from irdlvm.context.linker import Description, Linker
from irdlvm.context.registry import Registry
from irdlvm.context.rulebook import RULE_SIGILS, dialect_in
from irdlvm.dialects import stock_files
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import SPELLER
from irdlvm.vm import Program

PACKAGE = os.path.dirname(os.path.dirname(__file__))
FOLDER = os.path.join(PACKAGE, "packs")
_COMPILERS = ("context", "cpp", "ir", "irdl", "mlirbc", "rules", "syntax", "vm")


@cache
def stamp() -> int:
    """Changes with the dialects and their compilers. An installer keeps sizes, but not times."""
    dialects = (x.path for x in os.scandir(f"{PACKAGE}/dialects") if x.is_dir())
    folders = [*dialects, *(f"{PACKAGE}/{name}" for name in _COMPILERS)]
    is_checkout = os.path.isdir(f"{PACKAGE}/../interp")
    sources = (
        (file.name, file.stat().st_size, is_checkout and file.stat().st_mtime_ns)
        for folder in folders
        for file in os.scandir(folder)
        if file.name.endswith((".py", ".mlir", ".formats"))
    )
    return crc32(repr(sorted(sources)).encode())


class Pack:
    def __init__(self, dialects: tuple[str, ...], entries: dict[str, dict[str, Any]]) -> None:
        self.dialects = dialects  # Those that compiling it looked at.
        self.entries = entries  # By name, and then by question.


@cache
def read_pack(dialect: str) -> Pack | None:
    """None unless there is one that is up to date."""
    try:
        with open(pack_path(dialect), "rb") as file:
            written_for, *content = marshal.loads(file.read())
    except FileNotFoundError:
        return None
    return Pack(*content) if written_for == stamp() else None


def pack_path(dialect: str) -> str:
    return os.path.join(FOLDER, f"{dialect}.pack")


def pack_program(program: Program) -> bytes:
    named = (x for x in program.constants if not isinstance(x, str))
    parts = dict.fromkeys(part for each in named for part in each.walk())  # Children come first.
    numbers = {part: number for number, part in enumerate(parts)}
    table = [(x.kind, [numbers[child] for child in x.parameters], bytes(x.data)) for x in parts]
    pool = [x if isinstance(x, str) else numbers[x] for x in program.constants]
    return marshal.dumps((table, pool, program.code, *program[2:]))


def unpack_program(packed: bytes) -> Program:
    table, pool, code, *rest = marshal.loads(packed)
    return Program(code, _Constants(table, pool), *rest)


class _Constants(Sequence[Attribute | str]):
    """The core reads `table` and `pool`, so mostly no attribute is made in Python."""

    def __init__(self, table: list[tuple[str, list[int], bytes]], pool: list[int | str]) -> None:
        self.table, self.pool = table, pool

    @cached_property
    def _items(self) -> tuple[Attribute | str, ...]:
        parts: list[Attribute] = []
        for kind, children, data in self.table:
            parts.append(Attribute(kind, tuple([parts[child] for child in children]), data))
        return tuple([x if isinstance(x, str) else parts[x] for x in self.pool])

    def __getitem__(self, index: Any) -> Any:
        return self._items[index]

    def __len__(self) -> int:
        return len(self.pool)

    def __eq__(self, other: object) -> bool:
        return self._items == other


def unknown_name(name: str) -> str:
    """Stands for every name that its dialect does not define, and that has the same sigil."""
    return "".join(name.partition(".")[:2])


class PackedLinker(Linker):
    """Answers from the packs, wherever the registry has changed nothing that they rest on."""

    def __init__(self, registry: Registry) -> None:
        super().__init__(registry)
        self._entries: dict[str, dict[str, dict[str, Any]]] = {}

    def _usable_entries(self, dialect: str) -> dict[str, dict[str, Any]]:
        registry = self.registry
        if registry.has_hooks or dialect not in stock_files():
            return {}
        pack = read_pack(dialect)
        return pack.entries if pack and not any(map(registry.is_users, pack.dialects)) else {}

    def _packed(self, name: str, question: str) -> Any:
        dialect = dialect_in(name)
        if dialect not in self._entries:
            self._entries[dialect] = self._usable_entries(dialect)
        entry = self._entries[dialect].get(name)
        return entry.get(question) if entry else None

    def describe(self, name: str, is_operation: bool) -> Description:
        question = "skipping" if self.registry.skips_native_checks else "description"
        description: Description | None = self._packed(name, question)
        if description is None and name[:1] not in RULE_SIGILS:
            unknown: Description | None = self._packed(unknown_name(name), question)
            if unknown and is_operation == name[0].isalpha():
                return unknown
        if description is None or is_operation != name[0].isalpha():
            return super().describe(name, is_operation)
        if name[0] in "!#":
            SPELLER.follow(name, self)
        return description

    def compiled_earlier(self, name: str) -> Program | None:
        if packed := self._packed(name, "program"):
            program = unpack_program(packed)
            if not (program.depends_on_context and self.registry.attachments):
                return program
        return super().compiled_earlier(name)

    def syntax(self, name: str) -> Program:
        packed = self._packed(name, "syntax")
        return unpack_program(packed) if packed else super().syntax(name)

    def printer(self, name: str) -> Program:
        packed = self._packed(name, "printer")
        return unpack_program(packed) if packed else super().printer(name)

    def encoding(self, name: str) -> Program:
        packed = self._packed(name, "encoding")
        return unpack_program(packed) if packed else super().encoding(name)

    def rules(self, name: str) -> Program:
        packed = self._packed(name, "rules")
        return unpack_program(packed) if packed else super().rules(name)

    def has_trait(self, name: str, trait: str) -> bool:
        marks = self._packed(name, "marks")
        return super().has_trait(name, trait) if marks is None else trait in marks
