"""Samples of the stock dialects, mlir-opt in batches, and programs as comparable values."""

import os
import subprocess
from pathlib import Path

MARKER = "// -----"
SAMPLE_FILES = sorted((Path(__file__).parent / "dialects" / "samples").glob("*.mlir"))
SAMPLES = {
    f"{path.stem}-{number}": chunk
    for path in SAMPLE_FILES
    for number, chunk in enumerate(path.read_text(encoding="utf-8").split(MARKER))
}


def mlir_opt(programs, *flags):
    """What mlir-opt prints for each program: "" if it refuses, None if it crashes."""
    run = subprocess.run(
        ["mlir-opt-22", "--split-input-file", "--mlir-disable-threading", *flags],
        input=f"\n{MARKER}\n".join(programs),
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        encoding="utf-8",
        env={**os.environ, "LLVM_DISABLE_SYMBOLIZATION": "1"},
        timeout=600,
        check=False,
    )
    if run.returncode in (0, 1):
        outputs = [output.strip() for output in run.stdout.split(MARKER)]
        assert len(outputs) == len(programs)
        return outputs
    if len(programs) == 1:
        return [None]
    half = len(programs) // 2
    return mlir_opt(programs[:half], *flags) + mlir_opt(programs[half:], *flags)


def mlir_generic(programs):
    return mlir_opt(programs, "--mlir-print-op-generic")


def blocks_of(root):
    return [block for op in root.walk() for region in op.regions for block in region.blocks]


def values_of(root):
    arguments = [argument for block in blocks_of(root) for argument in block.arguments]
    return arguments + [result for op in root.walk() for result in op.results]


def outline(root):
    """Everything about a program but its names and locations."""
    number = {item: i for i, item in enumerate([*blocks_of(root), *values_of(root)])}
    return [
        {
            "name": op.name,
            "block": number.get(op.parent),
            "operands": [number[operand] for operand in op.operands],
            "results": [result.type for result in op.results],
            "attributes": dict(op.attributes),
            "successors": [number[block] for block in op.successors],
            "regions": [
                [[argument.type for argument in block.arguments] for block in region.blocks]
                for region in op.regions
            ],
        }
        for op in root.walk()
    ]
