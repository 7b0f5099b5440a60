"""Times `irdlvm synth` on bit-level tasks, each an operation with a roundabout definition.

Usage: python bench/synthesis.py [--timeout SECONDS] [--widths 8,32] [--show] [TASK...]
"""

import argparse
import ast
import statistics
import time

import irdlvm
from irdlvm.ir import IntegerType
from irdlvm.prove import Options
from irdlvm.semantics import Semantics
from irdlvm.synth import find_lowering
from irdlvm.synth.programs import operations_of
from irdlvm.targets import Target

ALU = "addi subi andi ori xori shli shrui shrsi"
# The name, the legal operations, the size of the best program that we know, and the definition.
# W is the width, sx() and zx() double it, and low() halves it again.
TASKS = (
    ("rotl_from_fshl", "t.fshl", 1, "rotl(x, y)"),
    ("rotl_from_rotr", "t.rotr subi", 2, "rotl(x, y)"),
    ("rotl_from_shifts", ALU, 6, "rotl(x, y)"),
    ("rotl_from_all_of_arith", "*", 6, "rotl(x, y)"),
    ("rotl_by_three", ALU, 3, "rotl(x, 3)"),
    ("fshl_from_shifts", ALU, 6, "fshl(x, y, z)"),
    ("abs", ALU, 3, "maxsi(x, subi(0, x))"),
    ("negative_abs", ALU, 3, "minsi(x, subi(0, x))"),
    ("average_down", ALU, 4, "low(divui(addi(zx(x), zx(y)), zx(2)))"),
    ("average_up", ALU, 4, "low(ceildivui(addi(zx(x), zx(y)), zx(2)))"),
    ("signed_average", ALU, 4, "low(floordivsi(addi(sx(x), sx(y)), sx(2)))"),
    ("sign", ALU, 4, "maxsi(-1, minsi(x, 1))"),
    ("clamp_at_zero", ALU, 3, "maxsi(x, 0)"),
    ("is_nonzero", ALU, 3, "minui(x, 1)"),
    ("lowest_one", ALU, 2, "select(eq(x, 0), 0, shli(1, cttz(x)))"),
    ("clear_lowest_one", ALU, 2, "select(eq(x, 0), 0, xori(x, shli(1, cttz(x))))"),
    ("trailing_zero_mask", ALU, 3, "select(eq(x, 0), -1, subi(shli(1, cttz(x)), 1))"),
    ("times_ten", ALU, 3, "muli(x, 10)"),
    ("times_forty_five", ALU, 4, "muli(x, 45)"),
    ("halve_signed", ALU, 3, "divsi(x, 2)"),
    ("round_up_to_eight", ALU, 2, "muli(ceildivui(x, 8), 8)"),
    ("blend", ALU, 3, "ori(andi(x, z), andi(y, xori(z, -1)))"),
    ("majority", ALU, 4, "ori(ori(andi(x, y), andi(x, z)), andi(y, z))"),
    ("xor_without_xor", "addi subi andi ori", 3, "xori(x, y)"),
    ("add_a_constant_by_subtracting", "subi", 1, "addi(addi(x, 77), 24)"),
    ("borrow", ALU, 5, "select(ult(x, y), 1, 0)"),
    ("saturating_subtract", "cmpi select subi", 3, "subi(maxui(x, y), y)"),
    ("saturating_add", "minui xori addi", 3, "low(minui(addi(zx(x), zx(y)), zx(-1)))"),
    ("shift_or_zero", "cmpi select shli", 3, "low(shli(zx(x), zx(minui(y, W))))"),
    ("high_product", "extui muli shrui trunci", 5, "low(shrui(muli(zx(x), zx(y)), zx(W)))"),
)
FORMULAS = {
    "fshl": "low(shrui(shli(ori(shli(zx(x), zx(W)), zx(y)), zx(remui(z, W))), zx(W)))",
    "rotl": "fshl(x, x, y)",
    "rotr": "low(shrui(ori(shli(zx(x), zx(W)), zx(x)), zx(remui(y, W))))",
}
CASTS = {"zx": "extui", "sx": "extsi", "low": "trunci"}


def define(name, formula, width):
    """The IRDL and the semantics of an operation."""
    word, lines = f"i{width}", []

    def emit(node):
        if isinstance(node, ast.Name) and node.id != "W":
            return f"%{node.id}", word
        if not isinstance(node, ast.Call):
            value = width if isinstance(node, ast.Name) else ast.literal_eval(node)
            text, result = f"arith.constant {value} : {word}", word
        else:
            called, (values, types) = node.func.id, zip(*map(emit, node.args), strict=True)
            operands, result = ", ".join(values), types[-1]
            if called in CASTS:
                result = word if called == "low" else f"i{2 * width}"
                text = f"arith.{CASTS[called]} {operands} : {types[0]} to {result}"
            elif called in FORMULAS:
                text = f'"t.{called}"({operands}) : ({", ".join(types)}) -> {result}'
            elif called in ("eq", "ult"):
                text, result = f"arith.cmpi {called}, {operands} : {result}", "i1"
            else:
                text = f"{'math' if called == 'cttz' else 'arith'}.{called} {operands} : {result}"
        lines.append(f"%{len(lines)} = {text}")
        return f"%{len(lines) - 1}", result

    tree = ast.parse(formula, mode="eval").body
    inputs = sorted({n.id for n in ast.walk(tree) if isinstance(n, ast.Name)} & {"x", "y", "z"})
    lines.append(f"return {emit(tree)[0]} : {word}")
    operands = ", ".join(f"{x}: %t" for x in inputs)
    arguments, body = ", ".join(f"%{x}: {word}" for x in inputs), "\n".join(lines)
    return (
        f"irdl.operation @{name} {{ %t = irdl.is {word} "
        f"irdl.operands({operands}) irdl.results(r: %t) }}",
        f"func.func @{name}({arguments}) -> {word} "
        f'attributes {{irdlvm.defines = "t.{name}"}} {{\n{body}\n}}',
    )


def attempt(legal, formula, width, timeout):
    """The lowering that is found, and the CPU seconds that it took."""
    operations = [define(*entry, width) for entry in {**FORMULAS, "task": formula}.items()]
    irdl, meaning = map("\n".join, zip(*operations, strict=True))
    semantics = Semantics(irdlvm.Context())
    semantics.context.load_text(f"irdl.dialect @t {{ {irdl} }}")
    semantics.load_text(meaning)
    names = [name if "." in name else f"arith.{name}" for name in legal.split()]
    if legal == "*":  # Constants are free unless they are listed.
        operations = semantics.context.dialect("arith").operations
        names = [operation.name for operation in operations if operation.operands]
    target = Target.of_names(semantics.context, names)
    start = time.process_time()
    found = find_lowering(
        semantics, target, "t.task", [IntegerType.get(width)], {}, Options(timeout)
    )
    return found, time.process_time() - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tasks", nargs="*")
    parser.add_argument("--timeout", type=float, default=60.0)
    parser.add_argument("--widths", default="8,32")
    parser.add_argument("--show", action="store_true", help="print the patterns")
    arguments = parser.parse_args()
    tasks = [task for task in TASKS if task[0] in arguments.tasks or not arguments.tasks]
    for width in map(int, arguments.widths.split(",")):
        times, smallest = [], 0
        for name, legal, best, formula in tasks:
            found, seconds = attempt(legal, formula, width, arguments.timeout)
            result = found.attempts[0].result
            verdict = result.reason
            if found.ok:
                size = sum(bool(kind.operands) for _, kind in operations_of(result.program))
                verdict = f"{size} operations, best known {best}"
                times.append(seconds)
                smallest += size <= best
            print(f"i{width:<3}{name:32}{seconds:7.2f}  {verdict}", flush=True)
            print(found.patterns if arguments.show else "", end="")
        print(
            f"i{width}: {len(times)} of {len(tasks)} solved, "
            f"{smallest} as small as the best known, "
            f"median {statistics.median(times or [0]):.2f} s, longest {max(times or [0]):.2f} s\n"
        )


if __name__ == "__main__":
    main()
