"""Measure the verifier in turn with mlir-opt 22 and xDSL, and write JSON and a plot.

A time counts only if the tool gave the right verdict. Run it when the machine is otherwise idle.
"""

from __future__ import annotations

import argparse
import json
import shutil
import sys
from collections.abc import Callable, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import Any

import in_process
import inputs
import workloads
from measure import IRDLVM, run

from irdlvm.vm.scheduling import Optimisations

HERE = Path(__file__).resolve().parent
MLIR_OPT = "mlir-opt-22"
XDSL_OPERATIONS = 10_000  # It takes about a hundred times as long.
Results = dict[str, Any]


def commands(dialect: Path | None, program: Path, *flags: str) -> dict[str, list[Any]]:
    given = [*([f"--irdl-file={dialect}"] if dialect else []), *flags, program]
    tools = {"irdlvm": [*IRDLVM, "verify", *given]}
    if shutil.which(MLIR_OPT):
        unprinted = ["-o", "/dev/null", "--mlir-print-skip-regions", "--mlir-print-assume-verified"]
        tools["mlir-opt"] = [MLIR_OPT, *given, *unprinted]
    return tools


def xdsl(dialect: Path, program: Path) -> dict[str, list[Any]]:
    command = [sys.executable, HERE / "xdsl_verify.py", dialect, program]
    return {"xdsl": command} if find_spec("xdsl") else {}


class Bench:
    def __init__(self, arguments: argparse.Namespace) -> None:
        self.operations: int = arguments.operations
        self.repeats: int = arguments.repeats
        self.real: Path | None = getattr(arguments, "real", None)
        self.folder: Path = arguments.output / "inputs"
        self.folder.mkdir(parents=True, exist_ok=True)

    def compare(self, tools: dict[str, list[Any]], repeats: int = 0) -> Results:
        """Medians for each tool that finds the input valid. The tools take turns."""
        runs: dict[str, list[Any]] = {tool: [] for tool in tools}
        for _ in range(repeats or self.repeats):
            for tool, command in tools.items():
                if not any(usage.status for usage in runs[tool]):
                    runs[tool].append(run(command))
        results: Results = {}
        for tool, usages in runs.items():
            if usages[-1].status:
                results.setdefault("no verdict", []).append(tool)
            else:
                _, seconds, megabytes = map(median, zip(*usages, strict=True))
                results[tool] = {"seconds": seconds, "megabytes": megabytes}
        if "irdlvm" in results and "mlir-opt" in results:
            ours, theirs = results["irdlvm"], results["mlir-opt"]
            results["times less"] = {key: theirs[key] / ours[key] for key in ours}
        return results

    def made(self, name: str, make: Callable[[Path, int], None], size: int) -> Path:
        path = self.folder / f"{name}-{size}.mlir"
        if not path.exists():
            make(path.with_suffix(".part"), size)
            path.with_suffix(".part").rename(path)
        return path

    def workload(self, name: str, operations: int) -> tuple[Path, Path]:
        folder = self.folder / f"{name}-{operations}"
        if not folder.exists():
            workloads.write(name, operations, folder.with_suffix(".part"))
            folder.with_suffix(".part").rename(folder)
        return folder / "dialect.irdl.mlir", folder / "program.mlir"

    def check_rejections(self, name: str) -> None:
        """A tool that accepted everything would look fast."""
        dialect, program = self.workload(name, 100)
        broken = self.folder / "broken.mlir"
        operation = program.read_text().split('"')[1]
        broken.write_text(program.read_text() + f'"{operation}"() : () -> (none, none, none, none)')
        for tool, command in commands(dialect, broken).items():
            if run(command).status != 1:
                raise SystemExit(f"{tool} does not reject {broken}")

    def whole_process(self) -> Results:
        results = {}
        for name in workloads.WORKLOADS:
            self.check_rejections(name)
            results[name] = self.compare(commands(*self.workload(name, self.operations)))
        if self.real:
            results["real"] = self.compare(commands(None, self.real_programs(self.operations)))
        return results

    def real_programs(self, operations: int) -> Path:
        from real import write_programs

        return self.made("real", partial(write_programs, self.real), operations)

    def with_xdsl(self) -> Results:
        files = {name: self.workload(name, XDSL_OPERATIONS) for name in workloads.WORKLOADS}
        return {name: self.compare(commands(*x) | xdsl(*x), 1) for name, x in files.items()}

    def verify_alone(self) -> Results:
        results, timer = {}, in_process.build_baseline(self.folder)
        for name in workloads.WORKLOADS:
            files = self.workload(name, self.operations)
            samplers = {"irdlvm ns": in_process.verifier(*files)}
            if timer:
                samplers["mlir ns"] = in_process.mlir_verifier(timer, *files)
            row = results[name] = in_process.in_turn(samplers, self.repeats)
            if timer:
                row["times faster"] = row["mlir ns"] / row["irdlvm ns"]
        return results

    def other_inputs(self) -> Results:
        empty = self.made("empty", lambda path, _: path.touch(), 0)
        results = {
            "10 operations": self.compare(commands(*self.workload("cmath", 10)), 31),
            "10 operations of linalg": self.compare(
                commands(None, self.made("linalg", inputs.linalg_program, 10)), 31
            ),
            "100 MB constant": self.compare(
                commands(None, self.made("dense", inputs.dense_constant, 100))
            ),
        }
        if self.real:
            results["each real program once"] = self.compare(commands(None, self.real_programs(1)))
        for count in (2500, 10_000, 40_000):
            tools = commands(self.made("dialect", inputs.large_dialect, count), empty)
            if count > 10_000:  # mlir-opt's loading is quadratic.
                tools.pop("mlir-opt", None)
            results[f"{count} types and operations"] = self.compare(tools)
        if find_spec("jax"):
            model = self.made("stablehlo", inputs.stablehlo, 1000)
            results["StableHLO"] = self.compare(
                commands(None, model, "--allow-unregistered-dialect")
            )
        return results

    def scaling(self) -> Results:
        """Per operation, without start-up, which varies by more than the smallest size takes."""
        results: Results = {name: {} for name in workloads.WORKLOADS}
        for name, row in results.items():
            floor = run(commands(*self.workload(name, 2))["irdlvm"]).megabytes
            sizes = (self.operations // 10, self.operations, self.operations * 10)
            files = {size: self.workload(name, size) for size in sizes}
            readers = {size: in_process.reader(*files[size], size) for size in sizes}
            for size, time in in_process.in_turn(readers, self.repeats).items():
                memory = run(commands(*files[size])["irdlvm"]).megabytes - floor
                row[size] = {"ns each": time, "bytes each": memory / size * 2**20}
        return results

    def embedding(self) -> Results:
        small, large = self.workload("cmath", 10), self.workload("cmath", 100_000)
        results = {
            "warm request us": in_process.warm_request(*small),
            "two threads, times faster": in_process.thread_speedup(*large, self.repeats),
            "MB gained by 300,000 requests": in_process.growth(small[0], 300_000),
        }
        if timer := in_process.build_baseline(self.folder):
            mlir = in_process.baseline(timer, "--warm", *small, 20_000)
            each = mlir["parse_ns_per_op"] + mlir["verify_ns_per_op"]
            results["mlir warm request us"] = each * mlir["ops"] / 1000
        return results

    def optimisations(self) -> Results:
        """Nanoseconds per operation to verify, with each optimisation switched off."""
        switches = Optimisations._fields
        settings = {"none off": {}, **{x: {x: False} for x in switches}}
        settings["all off"] = dict.fromkeys(switches, False)
        results: Results = {label: {} for label in settings}
        for name in workloads.WORKLOADS:
            files = self.workload(name, 100_000)
            samplers = {x: in_process.verifier(*files, **off) for x, off in settings.items()}
            for label, time in in_process.in_turn(samplers, 15).items():
                results[label][name] = time
        return results


SECTIONS = (
    *("whole_process", "with_xdsl", "verify_alone", "other_inputs", "embedding", "optimisations"),
    "scaling",
)


def show(results: Results, indent: str = "") -> None:
    for key, value in results.items():
        if isinstance(value, dict) and any(isinstance(x, dict) for x in value.values()):
            print(f"{indent}{key}")
            show(value, indent + "  ")
        elif isinstance(value, dict):
            print(f"{indent}{key}: " + ", ".join(f"{k} {v:.4g}" for k, v in value.items()))
        else:
            print(
                f"{indent}{key}: {value:.4g}"
                if isinstance(value, float)
                else f"{indent}{key}: {value}"
            )


def main(words: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", action="append", choices=SECTIONS, help="run just this part")
    parser.add_argument("--operations", type=int, default=1_000_000, help="size of the workloads")
    parser.add_argument("--repeats", type=int, default=5)
    parser.add_argument("--real", type=Path, help="a folder of real programs, with verdicts")
    parser.add_argument("--irdl-file", type=Path, help="your own dialect")
    parser.add_argument("--program", type=Path, help="your own valid program, measured alone")
    parser.add_argument("--output", type=Path, default=HERE / "results", help="a folder")
    arguments = parser.parse_args(words)
    bench, results = Bench(arguments), {}
    title = f"Verifying {arguments.operations:,} operations, whole process"
    if arguments.program:
        dialect, program, title = arguments.irdl_file, arguments.program, "Verifying, whole process"
        tools = commands(dialect, program) | (xdsl(dialect, program) if dialect else {})
        results["whole_process"] = {program.name: bench.compare(tools)}
        show(results)
    for section in () if arguments.program else arguments.only or SECTIONS:
        results[section] = getattr(bench, section)()
        show({section: results[section]})
    (arguments.output / "results.json").write_text(json.dumps(results, indent=2) + "\n")
    if "whole_process" in results:
        from plot import draw

        draw(results["whole_process"], title, arguments.output / "results.png")
    return int(any("irdlvm" not in row for row in results.get("whole_process", {}).values()))


if __name__ == "__main__":
    sys.exit(main())
