"""Time `verify` on real programs, in turn with mlir-opt.

    python bench/real.py ../shared/public/real/core

The valid programs that need no flag become the modules of one file, as mlir-opt prints it. The
modules are repeated until it has enough operations, so each type and attribute comes many times.
"""

from __future__ import annotations

import argparse
import re
import sys
from pathlib import Path

from run import HERE, Bench, commands

import irdlvm

sys.path.insert(0, str(HERE.parent / "tests"))
from support.mlir import mlir_chunks, mlir_output
from support.real import read_programs

# These belong to a whole file, and those of two programs could clash.
_OF_A_FILE = re.compile(r'\{-#|distinct\[|struct<"|dlti\.')


def write_programs(folder: Path, path: Path, operations: int) -> int:
    """Returns how many operations it has: at least one copy of each program."""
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
    return each * copies


def measure(bench: Bench, folder: Path, operations: int) -> dict[str, object]:
    path = bench.folder / f"real-{operations}.mlir"
    count = write_programs(folder, path, operations)
    return {"operations": count, **bench.compare(commands(None, path))}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--operations", type=int, default=1_000_000)
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--output", type=Path, default=HERE / "results")
    arguments = parser.parse_args()
    for operations in (1, arguments.operations):
        print(measure(Bench(arguments), arguments.folder, operations))


if __name__ == "__main__":
    main()
