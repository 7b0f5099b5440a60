"""Random patterns that are proved must be right when mlir-opt applies them, and when we do.

The candidates agree at one and two bits, so some of them are wrong at other widths.
"""

import operator
import random
from collections import defaultdict
from itertools import product

from support.mlir import mlir_chunks, needs_mlir
from support.patterns import patterns, pdl, prove, semantics_of

from irdlvm.prove import Options
from irdlvm.rewrite.lowering import lower

OPERATIONS = {
    "arith.addi": operator.add,
    "arith.subi": operator.sub,
    "arith.muli": operator.mul,
    "arith.andi": operator.and_,
    "arith.ori": operator.or_,
    "arith.xori": operator.xor,
    "arith.minui": min,
    "arith.maxui": max,
}
CANDIDATES = 24
WIDTHS = (3, 5, 6)


def tree(rng, size):
    if not size:
        return rng.choice("xy")
    left = rng.randrange(size)
    return rng.choice(list(OPERATIONS)), tree(rng, left), tree(rng, size - 1 - left)


def value(expression, width, inputs):
    if isinstance(expression, str):
        return inputs[expression]
    name, *operands = expression
    return OPERATIONS[name](*(value(o, width, inputs) for o in operands)) % (1 << width)


def table(expression, width):
    pairs = product(range(1 << width), repeat=2)
    return tuple(value(expression, width, {"x": x, "y": y}) for x, y in pairs)


def leaves(expression):
    return (
        {expression}
        if isinstance(expression, str)
        else leaves(expression[1]) | leaves(expression[2])
    )


def candidates(rng):
    small = defaultdict(list)
    for target in dict.fromkeys(tree(rng, rng.randrange(3)) for _ in range(400)):
        small[table(target, 1), table(target, 2)].append(target)
    while True:
        source = tree(rng, rng.choice((3, 4)))
        equals = small[table(source, 1), table(source, 2)]
        if leaves(source) == {"x", "y"} and equals:
            yield source, rng.choice(equals)


def write(expression, lines, spell, prefix, shared=None):
    """Add a line for each operation, and name the result. With `shared`, equal ones are one."""
    if isinstance(expression, str):
        return f"%{expression}"
    if shared is not None and expression in shared:
        return shared[expression]
    a, b = (write(operand, lines, spell, prefix, shared) for operand in expression[1:])
    name = f"%{prefix}{len(lines)}"
    lines.append(f"{name} = {spell(expression[0], a, b)}")
    if shared is not None:
        shared[expression] = name
    return name


def pattern_of(source, target):
    def spell(name, a, b):
        return f"{name}({a}, {b}) -> %t"

    matcher, rewriter = [], []
    root = write(source, matcher, spell, "m")
    matcher[-1] = matcher[-1].replace(root, "%root", 1)
    result = write(target, rewriter, spell, "n")
    inputs = ["%t = type", "%x = operand : %t", "%y = operand : %t"]
    return pdl(";".join([*inputs, *matcher]), ";".join([*rewriter, result]))


def program_of(source):
    functions = []
    for width in WIDTHS:
        lines, type_ = [], f"i{width}"
        result = write(source, lines, f"{{}} {{}}, {{}} : {type_}".format, "v", shared={})
        head = f"func.func @at{width}(%x: {type_}, %y: {type_}) -> {type_} {{"
        functions += [head, *lines, f"return {result} : {type_}", "}"]
    return "\n".join(functions)


def tables(context, text):
    """By this file's own arithmetic, which shares nothing with the meanings."""
    found = []
    for function in (op for op in context.parse(text).checked().walk() if op.name == "func.func"):
        (block,) = function.regions[0].blocks
        width = block.arguments[0].type.width
        columns = dict(zip(block.arguments, (table("x", width), table("y", width)), strict=True))
        *steps, last = block.operations
        for step in steps:
            if step.name == "arith.constant":
                numbers = [step.attributes["value"].value] * 4**width
            else:
                numbers = map(OPERATIONS[step.name], *(columns[v] for v in step.operands))
            columns[step.results[0]] = tuple(number % (1 << width) for number in numbers)
        found.append(columns[last.operands[0]])
    return found


@needs_mlir
def test_proved_patterns_are_right_at_other_types_whoever_applies_them():
    semantics, pairs = semantics_of(), candidates(random.Random(12))
    context, proved = semantics.context, []
    for _ in range(CANDIDATES):
        source, target = next(pairs)
        pattern = pattern_of(source, target)
        if prove(pattern, semantics, options=Options(timeout=1)).verdict == "proved":
            proved.append((pattern, program_of(source)))
    assert len(proved) >= CANDIDATES // 3
    both = (f"module @patterns {{ {p} }} module @ir {{ {program} }}" for p, program in proved)
    for (pattern, program), theirs in zip(
        proved, mlir_chunks(both, "-test-pdl-bytecode-pass"), strict=True
    ):
        ours = lower(semantics, context.parse(program), patterns(semantics, pattern))
        assert ours.applied["@p"] >= len(WIDTHS), pattern
        wanted = tables(context, program)
        assert tables(context, ours.text) == wanted, pattern
        assert tables(context, theirs) == wanted, pattern
