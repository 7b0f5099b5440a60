"""Parse and walk IR from Python, in turn with MLIR's bindings in jaxlib: walking.py [COUNT]"""

import sys
import time
from statistics import median

from jax._src.interpreters.mlir import make_ir_context
from jaxlib.mlir import ir

import irdlvm


def program(count: int) -> str:
    lines = ["func.func @f(%v0: tensor<4xf32>) -> tensor<4xf32> {"]
    for i in range(1, count + 1):
        name = ("add", "multiply", "subtract")[i % 3]
        lines.append(f"%v{i} = stablehlo.{name} %v{i - 1}, %v{i // 2} : tensor<4xf32>")
    return "\n".join([*lines, f"return %v{count} : tensor<4xf32> }}"])


def visit(operation) -> int:
    types = [value.type for value in operation.operands]
    types += [value.type for value in operation.results]
    return len(operation.name) + len(types) + len(operation.attributes)


def ours(text: str) -> int:
    context = irdlvm.Context(skip_native_checks=True)
    return sum(map(visit, context.parse(text).checked().walk()))


def theirs(text: str) -> int:
    total = 0

    def add(operation):
        nonlocal total
        total += visit(operation)
        return ir.WalkResult.ADVANCE

    with make_ir_context():
        module = ir.Module.parse(text)
        module.operation.walk(add)
    return total


def main(count: int) -> None:
    text, seconds = program(count), {ours: [], theirs: []}
    for _ in range(5):
        totals = set()
        for tool, times in seconds.items():
            start = time.process_time()
            totals.add(tool(text))
            times.append(time.process_time() - start)
        if len(totals) != 1:
            sys.exit("the two saw different programs")
    for tool, times in seconds.items():
        print(f"{tool.__name__}: {median(times) / count * 1e6:.2f} µs an operation")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 100_000)
