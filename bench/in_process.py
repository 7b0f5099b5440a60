"""Measures of the library, beside MLIR's C++ API where that has a counterpart."""

from __future__ import annotations

import json
import shutil
import subprocess
import time
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import TypeVar

from irdlvm import Context

Figures = dict[str, float]
Key = TypeVar("Key")


def build_baseline(folder: Path) -> Path | None:
    """Needs a C++ compiler and MLIR's headers (Debian's libmlir-22-dev and llvm-22-dev)."""
    target, source = folder / "mlir_baseline", Path(__file__).with_name("mlir_baseline.cpp")
    if not target.exists() and shutil.which("llvm-config-22"):
        prefix = subprocess.check_output(["llvm-config-22", "--prefix"], text=True).strip()
        flags = ["-O2", "-std=c++17", "-DNDEBUG", "-isystem", f"{prefix}/include"]
        libraries = [f"-L{prefix}/lib", f"-Wl,-rpath,{prefix}/lib", "-lMLIR", "-lLLVM"]
        subprocess.run(["c++", *flags, source, "-o", target, *libraries], check=False)
    return target if target.exists() else None


def baseline(program: Path, *arguments: object) -> Figures:
    """It fails unless MLIR finds the input valid."""
    return json.loads(subprocess.check_output([program, *map(str, arguments)]))


def mlir_verifier(timer: Path, dialect: Path, program: Path) -> Callable[[], float]:
    return lambda: baseline(timer, dialect, program, 1)["verify_ns_per_op"]


def in_turn(samplers: Mapping[Key, Callable[[], float]], repeats: int) -> dict[Key, float]:
    """Medians. Taking turns spreads a slow spell of the machine over all of them."""
    rounds = [{key: sample() for key, sample in samplers.items()} for _ in range(repeats)]
    return {key: median(samples[key] for samples in rounds) for key in samplers}


def _cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def _context(dialect: Path) -> Context:
    context = Context()
    context.load(dialect)
    return context


def verifier(dialect: Path, program: Path, **switches: bool) -> Callable[[], float]:
    """Each call gives nanoseconds per operation for the structure and the VM, on IR just parsed."""
    context = _context(dialect)
    context._linker.optimisations = switches
    assert context.verify_file(program).ok  # This also compiles what the program uses.

    def sample() -> float:
        session = context.parse_file(program, verify=False).session
        seconds = _cpu_seconds(session.verify)
        assert not session.findings()
        return seconds / session.operation_count * 1e9

    return sample


def reader(dialect: Path, program: Path, operations: int) -> Callable[[], float]:
    """Each call gives nanoseconds per operation to read and verify, with the dialect compiled."""
    context = Context(map_files=True)
    context.load(dialect)
    assert context.verify_file(program).ok
    return lambda: _cpu_seconds(lambda: context.verify_file(program)) / operations * 1e9


def warm_request(dialect: Path, program: Path) -> float:
    """Microseconds for `Context.verify` of a small text."""
    context, text = _context(dialect), program.read_text()

    def batch() -> None:
        for _ in range(10_000):
            assert context.verify(text).ok

    return median(_cpu_seconds(batch) for _ in range(9)) * 100


def thread_speedup(dialect: Path, program: Path, repeats: int) -> float:
    """How many times faster two threads verify a batch of programs than one, in wall time."""
    context, text = _context(dialect), program.read_bytes()

    def seconds(threads: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            assert all(report.ok for report in pool.map(context.verify, [text] * 40))
        return time.perf_counter() - start

    seconds(2)
    return median(seconds(1) / seconds(2) for _ in range(max(repeats, 5)))


def growth(dialect: Path, requests: int) -> float:
    """Megabytes of resident memory gained over requests that each bring a new type."""
    context = _context(dialect)

    def resident() -> int:
        return int(Path("/proc/self/statm").read_text().split()[1]) * 4096

    def serve(start: int, end: int) -> None:
        for i in range(start, end):
            assert context.verify(f"func.func private @f(tensor<{i}x!cmath.complex<f32>>)").ok

    serve(0, 1)
    before = resident()
    serve(1, requests + 1)
    return (resident() - before) / 2**20
