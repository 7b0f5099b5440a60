"""Random affine expressions, against Python's integers and against what mlir-opt makes of them."""

from random import Random

import pytest
from support.functions import example, function
from support.mlir import mlir_chunks, needs_mlir

from irdlvm.prove import Options, prove_modules
from irdlvm.prove.behaviour import Side, new_arguments
from irdlvm.prove.samples import Evaluator
from irdlvm.semantics.layout import Layout, Setting

WIDTH = 32
OPERATORS = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: a * b,
    "mod": lambda a, b: a % b,
    "floordiv": lambda a, b: a // b,
    "ceildiv": lambda a, b: -(-a // b),
}


def expression(random, depth):
    """Its text, and its value for `d0`, `s0` and `s1`. Every divisor is a constant or `s1`."""
    if not depth:
        place = random.randrange(3)
        return ("d0", "s0", "s1")[place], lambda *inputs: inputs[place]
    name = random.choice(list(OPERATORS))
    left, a = expression(random, depth - 1)
    if name in "+-":
        right, b = expression(random, random.randrange(depth))
    else:
        number = random.choice((0, 2, 3, 4, 6, 8, 1000))
        right, b = number or "s1", lambda *inputs: number or inputs[2]
    return f"({left} {name} {right})", lambda *inputs: OPERATORS[name](a(*inputs), b(*inputs))


def program(random):
    """One expression is an operand of the next."""
    (first, f), (second, g), (third, h) = (expression(random, depth) for depth in (2, 2, 1))
    name = random.choice(("min", "max"))
    text = function(
        "f",
        "(%a: index, %b: index, %c: index) -> index",
        f"%x = affine.apply affine_map<(d0)[s0, s1] -> ({first})>(%a)[%b, %c];"
        f"%r = affine.{name} affine_map<(d0)[s0, s1] -> ({second}, {third})>(%x)[%b, %c]",
    )
    pick = min if name == "min" else max
    return text, lambda a, b, c: pick(own(f(a, b, c), b, c) for own in (g, h))


def test_a_target_is_exact_and_so_is_a_source_that_is_defined():
    random, defined = Random(0), 0
    for _ in range(60):
        text, exact = program(random)
        layout = Layout(example(), WIDTH, Setting(is_open=True, is_fragment=False))
        parsed = next(example().context.parse(text).checked().children())
        arguments = new_arguments(layout, parsed)
        source, target = Side(layout, "source"), Side(layout, "target")
        results = [side.execute(parsed, arguments)[0][0] for side in (source, target)]
        evaluate = Evaluator([*results[0], *results[1], source.undefined, target.undefined])
        for _ in range(30):
            sizes = (1 << random.choice((2, 5, WIDTH - 1)) for _ in range(3))
            a, b, c = (random.randrange(-size, size) for size in sizes)
            inputs = (a, b, max(abs(c) - 1, 1))
            values = {x[0].value: n % (1 << WIDTH) for x, n in zip(arguments, inputs, strict=True)}
            *found, is_undefined, target_is_undefined = evaluate(values)
            assert found == [exact(*inputs) % (1 << WIDTH), 0] * 2, (text, inputs)
            assert not target_is_undefined
            assert is_undefined or -(1 << WIDTH - 1) <= exact(*inputs) < 1 << WIDTH - 1
            defined += not is_undefined
    assert 900 < defined < 1800


@needs_mlir
@pytest.mark.parametrize("flag", ["--canonicalize", "--lower-affine"])
def test_mlir_opt_is_not_refuted(flag):
    random = Random(1)
    texts = [program(random)[0] for _ in range(8)]
    verdicts = []
    for pair in zip(texts, mlir_chunks(texts, flag), strict=True):
        modules = map(example().context.parse, pair)
        (outcome,) = prove_modules(example(), *modules, Options(timeout=0.5, index_widths=(64,)))
        assert outcome.verdict != "refuted", outcome
        verdicts.append(outcome.verdict)
    assert "proved" in verdicts
