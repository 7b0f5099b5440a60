"""A large file of real programs.

The valid programs that need no flag become the modules of one file, as mlir-opt prints it. The
modules are repeated until it has enough operations, so each type and attribute comes many times.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

import irdlvm

sys.path.insert(0, str(Path(__file__).resolve().parent.parent / "tests"))
from support.mlir import mlir_chunks, mlir_output
from support.real import read_programs

# These belong to a whole file, and those of two programs could clash.
_OF_A_FILE = re.compile(r'\{-#|distinct\[|struct<"|dlti\.')


def write_programs(folder: Path, path: Path, operations: int) -> None:
    """At least one copy of each program."""
    programs = [x for x in read_programs(folder) if x.is_valid and not x.is_unregistered]
    printed = mlir_chunks([x.text for x in programs], "--mlir-print-local-scope")
    # mlir-opt cannot read its own print of a few.
    printed = mlir_chunks(filter(None, printed), "--mlir-print-local-scope")
    modules = [re.sub(r"^module @\S+", "module", x) for x in printed if x]
    whole = mlir_output("\n".join(x for x in modules if not _OF_A_FILE.search(x)))
    aliases, _, body = whole.rstrip().removesuffix("}").partition("module {\n")
    each = sum(1 for _ in irdlvm.Context().parse(whole).checked().walk())
    copies = max(1, round(operations / each))
    path.write_text(aliases + body * copies)
