"""Microseconds for one `check_operation` or `infer_result_types`: python bench/queries.py"""

import time
from pathlib import Path
from timeit import repeat

import irdlvm

CMATH = Path(__file__).resolve().parent.parent / "examples" / "cmath" / "cmath.irdl.mlir"
CALLS = 20_000
OPERATIONS = {
    "cmath.norm": (["!cmath.complex<f32>"], ["f32"], {}),
    "arith.cmpi": (["vector<4xi8>"] * 2, ["vector<4xi1>"], {"predicate": "2"}),
    "memref.load": (["memref<4x?xf32>", "index", "index"], ["f32"], {}),
}


def microseconds(call):
    return min(repeat(call, timer=time.process_time, number=CALLS, repeat=5)) / CALLS * 1e6


def measure(context, name, operands, results, attributes):
    assert context.check_operation(name, operands, results, attributes).ok
    inferred = context.infer_result_types(name, operands, attributes)
    assert inferred == tuple(map(context.attribute, results))
    check = microseconds(lambda: context.check_operation(name, operands, results, attributes))
    infer = microseconds(lambda: context.infer_result_types(name, operands, attributes))
    return f"check {check:5.1f}  infer {infer:5.1f}"


if __name__ == "__main__":
    context = irdlvm.Context()
    context.load(CMATH)
    for name, (*types, entries) in OPERATIONS.items():
        objects = [[*map(context.attribute, texts)] for texts in types]
        values = {key: context.attribute(text) for key, text in entries.items()}
        print(f"{name:<12} as objects: {measure(context, name, *objects, values)}", end="")
        print(f"   as text: {measure(context, name, *types, entries)}")
