"""Measure `irdlvm opt` in turn with mlir-opt 22, and reading custom syntax with `irdlvm verify`.

A time counts only if the tool succeeded. Run it when the machine is otherwise idle.
"""

from __future__ import annotations

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import workloads
from measure import IRDLVM
from run import HERE, MLIR_OPT, Bench, Results, commands, show

# Ten operations, in the custom syntax of the stock dialects.
FUNCTION = """\
func.func @f{0}(%x: i32, %y: f32, %n: index) -> i32 {{
  %c = arith.constant {0} : i32
  %a = arith.addi %x, %c overflow<nsw> : i32
  %s = math.sqrt %y fastmath<fast> : f32
  %t = arith.cmpf olt, %s, %y : f32
  %r = scf.for %i = %n to %n step %n iter_args(%k = %a) -> (i32) {{
    %m = arith.muli %k, %x : i32
    %p = arith.select %t, %m, %k : i32
    scf.yield %p : i32
  }}
  return %r : i32
}}
"""
FUNCTION_OPERATIONS = 10
MARKER = "// -----\n"


def functions(separator: str, path: Path, operations: int) -> None:
    path.write_text(separator.join(map(FUNCTION.format, range(operations // FUNCTION_OPERATIONS))))


def repeated(programs: Sequence[Path], path: Path, operations: int) -> None:
    """The chunks of these files that both tools accept, each as a module, again and again."""
    import irdlvm

    context, modules = irdlvm.Context(), []
    for program in programs:
        flags = ["--split-input-file", "--mlir-print-local-scope", "--mlir-disable-threading"]
        printed = subprocess.run([MLIR_OPT, *flags, program], capture_output=True, text=True)
        for chunk in printed.stdout.split(MARKER):
            module = context.parse(chunk)
            # The names of types and resources are shared by a whole file.
            if module.report.ok and not any(
                x in chunk for x in ('struct<"', "distinct[", "_resource<")
            ):
                modules.append((f"module {{\n{chunk}}}\n", sum(1 for _ in module.root.walk()) + 1))
    each = sum(count for _, count in modules)
    path.write_text("".join(text for text, _ in modules) * max(1, round(operations / each)))


def printers(dialect: Path | None, program: Path, *flags: str) -> dict[str, list[Any]]:
    given = [*([f"--irdl-file={dialect}"] if dialect else []), *flags, program]
    tools = {"irdlvm": [*IRDLVM, "opt", *given]}
    return tools | ({"mlir-opt": [MLIR_OPT, *given]} if shutil.which(MLIR_OPT) else {})


def printing(bench: Bench) -> Results:
    size = bench.operations
    whole = bench.made("functions", partial(functions, ""), size)
    chunks = bench.made("chunks", partial(functions, MARKER), size)
    cases = {name: printers(*bench.workload(name, size)) for name in workloads.WORKLOADS}
    cases["custom syntax"] = printers(None, whole)
    cases["with locations"] = printers(None, whole, "--mlir-print-debuginfo")
    # mlir-opt takes minutes for this one at full size.
    cases[f"{size // FUNCTION_OPERATIONS} chunks"] = printers(None, chunks, "--split-input-file")
    return {name: bench.compare(tools) for name, tools in cases.items()}


def reading(bench: Bench, programs: Sequence[Path]) -> Results:
    program = bench.made("programs", partial(repeated, programs), bench.operations)
    return {
        "verify": bench.compare(commands(None, program)),
        "opt": bench.compare(printers(None, program)),
    }


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "programs", nargs="*", type=Path, help="files to repeat and measure instead"
    )
    parser.add_argument("--operations", type=int, default=300_000, help="size of the inputs")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--output", type=Path, default=HERE / "results", help="a folder")
    arguments = parser.parse_args(words)
    bench = Bench(arguments)
    results = reading(bench, arguments.programs) if arguments.programs else printing(bench)
    show(results)
    (arguments.output / "printing.json").write_text(json.dumps(results, indent=2) + "\n")
    return int(any("irdlvm" not in row for row in results.values()))


if __name__ == "__main__":
    sys.exit(main())
