"""Measure verifying bytecode, in turn with mlir-opt 22, which also writes the files.

A time counts only if the tool gave the right verdict. Run it when the machine is otherwise idle.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

import workloads
from measure import run
from run import HERE, MLIR_OPT, Bench, Results, commands, show

FUNCTION_OPERATIONS = 100  # Fourteen times seven, the function and its return.


def stock_program(path: Path, operations: int) -> None:
    """Functions of arith, memref and scf operations, nearly all of which have properties."""
    with path.open("w") as file:
        for number in range(max(operations // FUNCTION_OPERATIONS, 1)):
            file.write(f"func.func @f{number}(%m: memref<?xf32>, %x0: f32, %i0: index) -> f32 {{\n")
            for i in range(14):
                file.write(
                    f"  %c{i} = arith.constant {(number + i) % 1000} : index\n"
                    f"  %i{i + 1} = arith.addi %i{i}, %c{i} overflow<nsw> : index\n"
                    f"  %v{i} = memref.load %m[%i{i + 1}] : memref<?xf32>\n"
                    f"  %x{i + 1} = scf.for %j = %c{i} to %i{i} step %i0"
                    f" iter_args(%s = %x{i}) -> f32 {{\n"
                    f"    %p = arith.mulf %s, %v{i} : f32\n"
                    f"    %q = arith.addf %p, %x0 fastmath<fast> : f32\n"
                    f"    scf.yield %q : f32\n"
                    f"  }}\n"
                )
            file.write("  return %x14 : f32\n}\n")


def as_bytecode(dialect: Path | None, program: Path, tool: Sequence[str] = (MLIR_OPT,)) -> Path:
    """Every operation gets a location of its own: its line and column in the text."""
    target = program.with_suffix(".mlirbc")
    if not target.exists():
        given = [f"--irdl-file={dialect}"] if dialect else []
        draft = target.with_suffix(".part")
        subprocess.run([*tool, *given, program, "--emit-bytecode", "-o", draft], check=True)
        draft.rename(target)
    return target


def check_rejections(bench: Bench) -> None:
    """A tool that accepted everything would look fast."""
    text = bench.folder / "unverified.mlir"
    text.write_text('"arith.addi"() : () -> none\n')
    unverified = (MLIR_OPT, "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0")
    broken = as_bytecode(None, text, unverified)
    for tool, command in commands(None, broken).items():
        if run(command).status != 1:
            raise SystemExit(f"{tool} does not reject {broken}")


def main(words: Sequence[str] | None = None) -> int:
    names = ["stock", *workloads.WORKLOADS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=names, help="run just this workload")
    parser.add_argument("--operations", type=int, default=1_000_000, help="size of the workloads")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--output", type=Path, default=HERE / "results", help="a folder")
    arguments = parser.parse_args(words)
    if not shutil.which(MLIR_OPT):
        raise SystemExit(f"{MLIR_OPT} is needed, to write the bytecode")
    bench = Bench(arguments)
    check_rejections(bench)
    results: Results = {}
    for name in arguments.only or names:
        dialect, program = (
            (None, bench.made(name, stock_program, bench.operations))
            if name == "stock"
            else bench.workload(name, bench.operations)
        )
        results[name] = bench.compare(commands(dialect, as_bytecode(dialect, program)))
        show({name: results[name]})
    (arguments.output / "bytecode.json").write_text(json.dumps(results, indent=2) + "\n")
    return int(any("irdlvm" not in row for row in results.values()))


if __name__ == "__main__":
    sys.exit(main())
