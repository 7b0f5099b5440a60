"""A rewrite that the core repeats from a recipe is the one that Python would have planned."""

from random import Random

import pytest
from support.patterns import CMATH, example, patterns, pdl

from irdlvm.rewrite import matching
from irdlvm.rewrite.lowering import Proofs, lower

_OPERANDS = "%t = type; %x = operand; %y = operand; %z = operand"
PATTERNS = "".join(
    [
        pdl(
            f"{_OPERANDS}; %m = arith.mulf(%x, %y) -> %t; %root = arith.addf(%m, %z) -> %t",
            "%new = math.fma(%x, %y, %z) -> %t; %new",
            "fuse",
        ),
        pdl(
            "%t = type; %x = operand; %y = operand; %n = arith.negf(%y) -> %t;"
            "%root = arith.subf(%x, %n) -> %t",
            "%new = arith.addf(%x, %y) -> %t; %new",
            "subtract",
        ),
        pdl(
            "%t = type; %x = operand; %n = arith.negf(%x) -> %t; %root = arith.negf(%n) -> %t",
            "%x",
            "negate",
            benefit=2,
        ),
    ]
)


class Claims(Proofs):
    """Notes what it is asked to prove, and proves nothing."""

    plans = 0

    def claims(self, plan, program):
        self.plans += 1
        return super().claims(plan, program)

    def failures(self, claims):
        self.asked = set(claims)
        return {}


def body(random, type_, values, count):
    lines, values = [], list(values)
    for _ in range(count):
        name, (a, b) = f"%v{random.getrandbits(40)}", random.choices(values[-3:], k=2)
        kind = random.choice(["mulf", "addf", "subf", "negf", "negf", "if"])
        if kind == "if":
            inner, last = body(random, type_, values, count // 4)
            lines += [f"{name} = scf.if %c -> {type_} {{", *inner, f"scf.yield {last} : {type_}"]
            lines += [f"}} else {{ scf.yield {a} : {type_} }}"]
        else:
            extra = random.choice(["fastmath<nsz>", "{d.note}", *[""] * 14])
            operands = a if kind == "negf" else f"{a}, {b}"
            lines.append(f"{name} = arith.{kind} {operands} {extra} : {type_}")
        values.append(name)
    return lines, values[-1]


def program(seed):
    random, functions = Random(seed), []
    for number in range(150):
        type_, around = random.choice(["f32", "f64"]), random.choice(["d.mode", *[""] * 9])
        lines, last = body(random, type_, ["%a", "%b"], 12)
        head = f"func.func @f{number}(%a: {type_}, %b: {type_}, %c: i1) -> {type_}"
        functions += [f"{head} attributes {{{around}}} {{", *lines, f"return {last} : {type_} }}"]
    return "\n".join(functions)


@pytest.mark.parametrize("seed", range(3))
def test_recipes_change_neither_the_program_nor_what_is_proved(seed, monkeypatch):
    semantics = example(CMATH)
    module = semantics.context.parse(program(seed), allow_unregistered=True)
    with_recipes, without = Claims(semantics), Claims(semantics)
    first = lower(with_recipes, module, patterns(semantics, PATTERNS))
    matcher = matching.Matcher
    monkeypatch.setattr(matching, "Matcher", lambda *given: matcher(*given[:-1], None))
    second = lower(without, module, patterns(semantics, PATTERNS))
    assert (first.text, first.applied) == (second.text, second.applied)
    assert with_recipes.asked == without.asked
    assert with_recipes.plans < without.plans == second.applied.total()
