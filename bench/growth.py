"""How time and memory grow with ten times the input: python bench/growth.py [NAME...]

Each command runs as a whole process at three sizes: 1, N and 10 N. What the first takes is taken
off the others, since starting would hide a quadratic cost.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from measure import IRDLVM, Usage, run

LIMIT = 13
Case = Callable[[Path, int], list[object]]
CASES: dict[str, tuple[Case, int]] = {}


def case(size: int) -> Callable[[Case], Case]:
    def register(function: Case) -> Case:
        CASES[function.__name__] = function, size
        return function

    return register


def saved(path: Path, lines: list[str]) -> Path:
    path.write_text("\n".join([*lines, ""]))
    return path


def callers(folder: Path, count: int, callee: Callable[[int], int]) -> list[object]:
    """Each function doubles a number, in another way on each side, and passes it on."""

    def side(name: str, doubled: str) -> Path:
        lines = ["func.func @f0(%x: i32) -> i32 { return %x : i32 }"]
        for i in range(1, count + 1):
            lines += [
                f"func.func @f{i}(%x: i32) -> i32 {{",
                f"%two = arith.constant 2 : i32  %y = {doubled} : i32",
                f"%r = call @f{callee(i)}(%y) : (i32) -> i32  return %r : i32 }}",
            ]
        return saved(folder / name, lines)

    return ["prove", side("a.mlir", "arith.muli %x, %two"), side("b.mlir", "arith.addi %x, %x")]


@case(200)
def prove_calls(folder: Path, count: int) -> list[object]:
    return callers(folder, count, lambda _: 0)


@case(200)
def prove_chain_of_calls(folder: Path, count: int) -> list[object]:
    return callers(folder, count, lambda i: i - 1)


def chain(folder: Path, count: int) -> Path:
    """Negations, the last of which has as many uses."""
    lines = ["func.func @f(%v0: f32) -> f32 {"]
    lines += [f"%v{i + 1} = arith.negf %v{i} : f32" for i in range(count)]
    lines.append(f"%s0 = arith.addf %v0, %v{count} : f32")
    lines += [f"%s{i + 1} = arith.addf %s{i}, %v{count} : f32" for i in range(count)]
    return saved(folder / "chain.mlir", [*lines, f"return %s{count} : f32 }}"])


@case(20_000)
def lower_chain(folder: Path, count: int) -> list[object]:
    pattern = """pdl.pattern : benefit(1) { %t = type  %x = operand
      %inner = operation "arith.negf"(%x : !pdl.value) -> (%t : !pdl.type)  %y = result 0 of %inner
      %root = operation "arith.negf"(%y : !pdl.value) -> (%t : !pdl.type)
      rewrite %root { replace %root with (%x : !pdl.value) } }"""
    return ["lower", "--patterns", saved(folder / "p.mlir", [pattern]), chain(folder, count)]


@case(50_000)
def opt(folder: Path, count: int) -> list[object]:
    return ["opt", chain(folder, count)]


@case(50_000)
def opt_bytecode(folder: Path, count: int) -> list[object]:
    return ["opt", "--emit-bytecode", chain(folder, count)]


@case(3000)
def run_chain(folder: Path, count: int) -> list[object]:
    return ["run", chain(folder, count), "--entry", "f", "1.5"]


def dialect_files(folder: Path, count: int) -> Path:
    """Each uses a type of the first."""
    saved(folder / "d0.irdl.mlir", ["irdl.dialect @d0 { irdl.type @t }"])
    for i in range(1, count + 1):
        operation = "irdl.operation @op { %t = irdl.base @d0::@t  irdl.results(r: %t) }"
        saved(folder / f"d{i}.irdl.mlir", [f"irdl.dialect @d{i} {{ {operation} }}"])
    return folder


@case(300)
def verify_dialects(folder: Path, count: int) -> list[object]:
    return ["verify", dialect_files(folder, count)]


@case(300)
def lint_dialects(folder: Path, count: int) -> list[object]:
    return ["lint", dialect_files(folder, count)]


def large_dialect(folder: Path, count: int) -> Path:
    body = "{ %t = irdl.any  irdl.operands(x: %t)  irdl.results(y: %t) }"
    operations = [f"irdl.operation @op{i} {body}" for i in range(count)]
    return saved(folder / "big.irdl.mlir", ["irdl.dialect @big {", *operations, "}"])


@case(1000)
def show(folder: Path, count: int) -> list[object]:
    return ["show", large_dialect(folder, count)]


@case(1000)
def compile_image(folder: Path, count: int) -> list[object]:
    return ["compile", large_dialect(folder, count), "-o", folder / "big.irdlbc"]


@case(300)
def export(folder: Path, count: int) -> list[object]:
    return ["export", large_dialect(folder, count), "-o", folder / "project"]


@case(10_000)
def generate(folder: Path, count: int) -> list[object]:
    return ["generate", "index", "--ops", count]


def usage(make: Case, size: int) -> Usage:
    with TemporaryDirectory() as folder:
        command = [*IRDLVM, *map(str, make(Path(folder), size))]
        best = min((run(command) for _ in range(2)), key=lambda each: each.seconds)
    if best.status:
        sys.exit(f"{make.__name__} at {size} ends with status {best.status}")
    return best


def main(names: list[str]) -> int:
    worst = 0.0
    for name in names or CASES:
        make, size = CASES[name]
        floor, small, large = (usage(make, each) for each in (1, size, 10 * size))
        # A difference below these is noise.
        time = (large.seconds - floor.seconds) / max(small.seconds - floor.seconds, 0.02)
        memory = (large.megabytes - floor.megabytes) / max(small.megabytes - floor.megabytes, 4)
        worst = max(worst, time, memory)
        figures = f"{large.seconds:6.2f} s, {time:4.1f}x; {large.megabytes:4.0f} MB, {memory:4.1f}x"
        print(f"{name:<22}{10 * size:>8}{figures}", flush=True)
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
