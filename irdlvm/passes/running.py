"""Lowers a program to the llvm dialect with mlir-opt, and runs it with mlir-runner."""

from __future__ import annotations

import platform
import shlex
import shutil
from collections.abc import Collection
from functools import cache
from pathlib import Path
from typing import NamedTuple

from irdlvm.ir.attributes import encode
from irdlvm.passes.commands import find_command, missing, run_command
from irdlvm.passes.harness import TOTAL, NotRunnable
from irdlvm.passes.tool import OPT

RUNNER = "mlir-runner"
_TENSORS = "tensor"
_BUFFERIZE = (
    "bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map"
    " allow-return-allocs-from-loops"
)
# Each runs only if the program has an operation whose name starts so, since any pass may fold away
# what is to be shown. The harness itself needs those under "".
_LOWERINGS = (
    ("tosa.", "func.func(tosa-to-linalg-named,tosa-to-linalg),tosa-to-tensor"),
    ("tosa.", "tosa-to-arith{include-apply-rescale}"),
    (_TENSORS, "convert-elementwise-to-linalg"),
    (("tensor.pad", "tosa.pad"), "convert-tensor-to-linalg"),
    (_TENSORS, f"one-shot-bufferize{{{_BUFFERIZE}}},convert-bufferization-to-memref"),
    (("linalg.", "tosa.", _TENSORS), "convert-linalg-to-loops"),
    ("scf.forall", "scf-forall-to-for"),
    ("vector.scan", "func.func(test-vector-scan-lowering)"),
    ("vector.mask", "func.func(lower-vector-mask)"),
    ("vector.multi_reduction", "func.func(lower-vector-multi-reduction)"),
    (("vector.transfer", "vector.print"), "convert-vector-to-scf{full-unroll}"),
    ("memref.realloc", "expand-realloc"),
    ("memref.reshape", "memref-expand"),
    (("memref.", _TENSORS), "expand-strided-metadata"),
    ("affine.", "affine-expand-index-ops"),
    (("affine.", "linalg.", "memref.", "vector.", _TENSORS), "lower-affine"),
    ("complex.", "convert-complex-to-standard"),
    (("math.ipowi", "math.fpowi"), "convert-math-to-funcs"),
    (("math.", "complex.", "tosa."), "convert-math-to-llvm,convert-math-to-libm"),
    (("vector.", "math."), "convert-vector-to-llvm"),
    ("", "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"),
)


def lowering_passes(operations: Collection[str], has_tensors: bool, has_vectors: bool) -> str:
    names = [*operations, *[_TENSORS] * has_tensors, *["vector."] * has_vectors]
    chosen = (own for start, own in _LOWERINGS if any(name.startswith(start) for name in names))
    return f"builtin.module({','.join(chosen)})"


@cache
def _runner_words() -> tuple[str, ...]:
    runner = find_command(RUNNER) or RUNNER
    libraries = Path(shutil.which(runner) or "").resolve().parent.parent / "lib"
    utilities = sorted(libraries.glob("libmlir_c_runner_utils.*"))[:1]
    flags = ["-O0", "--entry-point-result=void", *(f"--shared-libs={u}" for u in utilities)]
    # Unoptimised code for AVX-512's masks crashes LLVM, and both extensions flush a small bf16.
    flags += ["--mattr=-avx512f,-avxneconvert"] * (platform.machine() == "x86_64")
    return runner, *flags


class Report(NamedTuple):
    """What the program printed. `differences` is None if it did not come to its end."""

    output: str
    differences: int | None


class Runnable(NamedTuple):
    text: str
    passes: str

    @property
    def _lowering(self) -> list[str]:
        return [find_command(OPT) or OPT, f"--pass-pipeline={self.passes}"]

    @property
    def command(self) -> str:
        """As lit takes it, with `%s` for the file."""
        return f"{shlex.join(self._lowering)} %s | {shlex.join(_runner_words())}"

    def run(self, seconds: float = 30.0) -> Report:
        """Raises `NotRunnable` if MLIR cannot compile it."""
        for name in (OPT, RUNNER):
            if find_command(name) is None:
                raise missing(name)
        lowered = run_command(self._lowering, encode(self.text), seconds)
        if lowered.status != 0:
            raise NotRunnable(f"{OPT} cannot lower it: {lowered.errors.strip()[:300]}")
        done = run_command(_runner_words(), lowered.output, seconds)
        if done.status == 1 or "LLVM ERROR" in done.errors:
            raise NotRunnable(f"{RUNNER} cannot compile it: {done.errors.strip()[:300]}")
        output = done.output.decode(errors="replace")
        _, total, number = output.rpartition(TOTAL)
        return Report(output, int(number) if total and done.status == 0 else None)
