"""Compiles the stock dialects to packs. The build runs `python -m irdlvm.context.packing`."""

from __future__ import annotations

import marshal
import os
from collections.abc import Iterable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

from irdlvm.context.linker import Linker
from irdlvm.context.packs import FOLDER, pack_path, pack_program, read_pack, stamp, unknown_name
from irdlvm.context.rulebook import HOOKS, RULE_SIGILS, dialect_in
from irdlvm.context.stock import new_registry, stock_dialect
from irdlvm.dialects import stock_files
from irdlvm.interp import Flag
from irdlvm.irdl.model import Attachment, Dialect
from irdlvm.mlirbc.encodings import codes_name
from irdlvm.vm import Program


class _Packer:
    def __init__(self, dialect: str) -> None:
        self.dialect = dialect
        self.consulted = {dialect}
        self.entries: dict[str, dict[str, Any]] = {}
        self.linker, self.skipping = self._linker(False), self._linker(True)
        self._distinct: dict[bytes, bytes] = {}  # Marshal writes one object once.

    def _linker(self, skips_native_checks: bool) -> Linker:
        registry = new_registry()
        stock_attachments = registry.stock_attachments

        def find(name: str) -> Dialect | None:
            self.consulted.add(name)
            return stock_dialect(name)

        def attachments(name: str) -> Iterable[Attachment]:
            self.consulted.add(name)
            return stock_attachments(name)

        registry.find_dialect, registry.stock_attachments = find, attachments
        registry.skips_native_checks = skips_native_checks
        linker = Linker(registry)
        linker.is_provisional = True
        return linker

    def add(self, name: str) -> None:
        linker, is_operation = self.linker, name[0].isalpha()
        entry = self.entries[name] = {}
        for question, each in (("description", linker), ("skipping", self.skipping)):
            flags, *names = each.describe(name, is_operation)
            entry[question] = (int(flags), *names)
        programs: dict[str, Program] = {}
        if flags & Flag.DEFINED:
            entry["marks"] = linker.registry.marks(name)
            programs.update(program=linker.program(name), printer=linker.printer(name))
            programs["encoding"] = linker.encoding(name)
        if flags & Flag.HAS_SYNTAX:
            programs["syntax"] = linker.syntax(name)
        if flags & Flag.HAS_RULES or name[0] in RULE_SIGILS:
            programs["rules"] = linker.rules(name)
        for question, program in programs.items():
            packed = pack_program(program)
            entry[question] = self._distinct.setdefault(packed, packed)
            for rule in program.constants:
                is_rule = isinstance(rule, str) and rule[0] in RULE_SIGILS
                if is_rule and rule not in self.entries and dialect_in(str(rule)) == self.dialect:
                    self.add(str(rule))


def packed(dialect: str) -> bytes:
    packer, found = _Packer(dialect), stock_dialect(dialect)
    assert found is not None, dialect
    for name in [*found.definitions, *(f"?{number}{dialect}" for number in range(len(HOOKS)))]:
        packer.add(name)
    for sigil in ("", "!", "#"):
        packer.add(unknown_name(f"{sigil}{dialect}."))
    for name in (codes_name(sigil, dialect) for sigil in "!#"):
        packer.entries[name]["encoding"] = pack_program(packer.linker.encoding(name))
    return marshal.dumps((stamp(), tuple(sorted(packer.consulted - {""})), packer.entries))


def write_packs() -> None:
    stale = [name for name in stock_files() if read_pack(name) is None]
    stale.sort(key=lambda name: -os.path.getsize(stock_files()[name]))
    os.makedirs(FOLDER, exist_ok=True)
    with ProcessPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
        for name, content in zip(stale, pool.map(packed, stale), strict=True):
            draft = f"{pack_path(name)}.draft"
            with open(draft, "wb") as file:
                file.write(content)
            os.replace(draft, pack_path(name))


if __name__ == "__main__":
    write_packs()
