"""Random functions against what mlir-opt makes of them, and against mutants of that."""

import random
import re

import pytest
from long_functions import KINDS, canonicalised, long_function
from support.functions import PATIENT, check, example
from support.mlir import needs_mlir

from irdlvm.prove import prove_modules
from irdlvm.prove.merging.lemmas import Lemmas
from irdlvm.prove.merging.proof import prove_by_merging
from irdlvm.semantics import POISON, UndefinedBehaviour, run_function
from irdlvm.semantics.layout import Layout

MUTATIONS = [
    (r"addi", "subi"), (r"xori", "ori"), (r"slt|ult", "sle"), (r"(?<=constant )\d+", "6"),
    (r"(?<=, )%\d+", "%arg1"), (r"(addi|subi|muli)( \S+ \S+) :", r"\1\2 overflow<nsw> :"),
    (r"(?:addi|ori)( \S+ \S+ :)", r"remui\1"), (r"addf", "subf"), (r"mulf", "divf"),
]  # fmt: skip


def only_function(text):
    return next(example().context.parse(text).checked().children())


@needs_mlir
@pytest.mark.parametrize("kind, length", [*((kind, 400) for kind in KINDS), ("branches", 1000)])
def test_a_canonicalised_function_is_proved(kind, length):
    before = long_function(kind, length)
    files = map(example().context.parse, (before, canonicalised(before)))
    assert prove_modules(example(), *files, PATIENT)[0].proved


def behaviours(function, inputs):
    for arguments in inputs:
        try:
            yield run_function(example(), function, arguments).texts[0]
        except UndefinedBehaviour:
            yield None


@needs_mlir
@pytest.mark.parametrize("kind", KINDS)
def test_no_mutant_that_differs_is_proved(kind):
    """Merging is asked directly, since samples would refute most mutants before it ran."""
    rng, before = random.Random(kind), long_function(kind, 80, seed=2, integer="i8")
    source, after = only_function(before), canonicalised(before)
    values = [0, 1, 2, 3, -1, 7, 100, -128, POISON]
    inputs = [rng.choices(values, [6] * 8 + [1], k=4) for _ in range(40)]
    expected = list(behaviours(source, inputs))

    def merges(target):
        lemmas = Lemmas(float("inf"), 0.4, PATIENT.max_memory)
        return prove_by_merging(Layout(example()), source, target, lemmas, {}) is not None

    places = [(m, new) for old, new in MUTATIONS for m in re.finditer(old, after)]
    differing = 0
    for match, new in rng.sample(places, 10):
        text = after[: match.start()] + match.expand(new) + after[match.end() :]
        if example().context.verify(text).ok:
            mutant = only_function(text)
            seen = zip(expected, behaviours(mutant, inputs), strict=True)
            if any(
                old is not None and (new is None or old not in ("poison", new)) for old, new in seen
            ):
                differing += 1
                assert not merges(mutant), text
    assert differing >= 2


def with_tail(head):
    steps = (
        f"%v{i + 1} = arith.muli %v{i}, %{f'v{i - 1}' if i % 2 else 'y'} : i32" for i in range(40)
    )
    sums = (step.replace("muli", "addi") if i % 2 else step for i, step in enumerate(steps))
    return f"{head}; {'; '.join(sums)}; return %v40 : i32"


# In each, the second may replace the first, and not the other way round.
REFINEMENTS = {
    "an exact quotient": (
        "%k = arith.constant 4 : i32; %v0 = arith.divsi %x, %k exact : i32",
        "%k = arith.constant 2 : i32; %v0 = arith.shrsi %x, %k : i32",
    ),
    "no overflow": (
        "%k = arith.constant 1 : i32; %s = arith.addi %x, %k overflow<nsw> : i32;"
        "%c = arith.cmpi sgt, %s, %x : i32; %v0 = arith.select %c, %x, %y : i32",
        "%k = arith.constant 0 : i32; %v0 = arith.addi %x, %k : i32",
    ),
    "undefined behaviour": (
        "%q = arith.divui %x, %x : i32; %v0 = arith.addi %q, %x : i32",
        "%k = arith.constant 1 : i32; %v0 = arith.addi %k, %x : i32",
    ),
    "a choice": (
        "%f = arith.sitofp %x : i32 to f32; %n = arith.negf %f : f32;"
        "%z = arith.constant 0.0 : f32;"
        "%s = arith.addf %n, %z fastmath<nsz> : f32; %v0 = arith.bitcast %s : f32 to i32",
        "%f = arith.sitofp %x : i32 to f32; %n = arith.negf %f : f32;"
        "%v0 = arith.bitcast %n : f32 to i32",
    ),
    "a branch": (
        "%c = arith.cmpi ult, %x, %y : i32;"
        "%v0 = scf.if %c -> i32 { scf.yield %x : i32 } else { scf.yield %y : i32 }",
        "%v0 = arith.minui %y, %x : i32",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", REFINEMENTS)
def test_a_value_that_only_refines_another_is_merged_one_way(name):
    signature, (loose, strict) = "(%x: i32, %y: i32) -> i32", map(with_tail, REFINEMENTS[name])
    assert check(signature, loose, strict, timeout=60).stage == "merged"
    assert check(signature, strict, loose, timeout=60).verdict == "refuted"
