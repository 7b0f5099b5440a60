"""Samples of the stock dialects and programs as comparable values."""

from pathlib import Path

from support.mlir import MARKER

SAMPLE_FILES = sorted((Path(__file__).parents[1] / "dialects" / "samples").glob("*.mlir"))
SAMPLES = {
    f"{path.stem}-{number}": chunk
    for path in SAMPLE_FILES
    for number, chunk in enumerate(path.read_text(encoding="utf-8").split(MARKER))
}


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
