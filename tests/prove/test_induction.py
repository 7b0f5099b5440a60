"""Proofs for any number of trips: right pairs, wrong pairs, and mutants of the right ones."""

import random
import re
import time
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import pytest
from support.functions import example
from support.mlir import mlir_output, needs_mlir

from irdlvm.diagnostics import DiagnosticError
from irdlvm.prove import Options, prove_modules, prove_pair
from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.confirming import confirm
from irdlvm.prove.induction.proof import prove_by_induction
from irdlvm.prove.query import Problem
from irdlvm.prove.samples import small_inputs
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout, Setting

OPTIONS = Options(timeout=30, index_widths=(32,))
CONSTANTS = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(5))
CONSTANTS += "%big = arith.constant 100000 : index\n"
CONSTANTS += "%zero = arith.constant 0 : i32\n%one = arith.constant 1 : i32\n"
EXTERNAL = "func.func private @emit(i32)\nfunc.func private @next() -> i32\n"
EXTERNAL += "func.func private @show(index)\n"


class Pair(NamedTuple):
    signature: str
    source: str
    target: str
    big: int = 100000

    def function(self, name, body):
        text = f"func.func @{name}{self.signature} {{\n{CONSTANTS}{body}\n}}\n"
        return text.replace("100000", str(self.big))

    def module(self):
        text = self.function("src", self.source) + self.function("tgt", self.target)
        return example().context.parse(text + EXTERNAL)

    def problem(self):
        source, target, *_ = self.module().checked().children()
        return Problem(source, target)


def pairs_in(name):
    pairs = {}
    for chunk in (Path(__file__).parent / "loops" / name).read_text().split("\n\n")[1:]:
        title, signature, bodies = chunk.split("\n", 2)
        pairs[title.removeprefix("// ")] = Pair(signature, *bodies.split("\n=>\n"))
    return pairs


RIGHT, WRONG = pairs_in("right.txt"), pairs_in("wrong.txt")


def layout(may_overlap=False):
    return Layout(example(), 32, Setting(is_open=True, is_fragment=False, may_overlap=may_overlap))


def holds_by_induction(problem, may_overlap=False):
    """With no samples or runs before it, which would hide a wrong proof."""
    with suppress(Undecided):
        deadline = time.monotonic() + OPTIONS.timeout
        return prove_by_induction(problem, layout(may_overlap), OPTIONS, deadline) is not None
    return False


@pytest.mark.parametrize("name", RIGHT)
def test_right_pairs_are_proved(name):
    outcome = prove_pair(example(), RIGHT[name].module(), OPTIONS)
    assert (outcome.verdict, outcome.stage, outcome.notes) == ("proved", "induction", ())


@pytest.mark.parametrize("name", WRONG)
def test_wrong_pairs_are_not_proved(name):
    assert not holds_by_induction(WRONG[name].problem(), may_overlap="overlap" in name)


@pytest.mark.parametrize("name", [name for name in WRONG if not name.startswith("late")])
def test_wrong_pairs_are_refuted(name):
    assert prove_pair(example(), WRONG[name].module(), OPTIONS).verdict == "refuted"


def test_a_bound_is_named_and_can_be_claimed():
    module = WRONG["late: one trip far on differs"].module()
    outcome = prove_pair(example(), module, OPTIONS)
    assert outcome.verdict == "undecided"
    assert "'scf.for' cannot be fully unrolled" in outcome.reason
    assert outcome.notes == ("it holds for sizes and trips up to 4; --max-size 4 claims just that",)
    bounded = prove_pair(example(), module, OPTIONS._replace(max_size=4))
    assert (bounded.verdict, bounded.notes) == ("proved", ("for sizes and trips up to 4",))


def test_a_loop_that_may_not_end_is_named():
    search = """cf.br ^head(%x : i32)
    ^head(%a: i32):
      %b = arith.muli %a, %x : i32
      %odd = arith.trunci %b : i32 to i1
      cf.cond_br %odd, ^head(%b : i32), ^done
    ^done:
      return"""
    outcome = prove_pair(example(), Pair("(%x: i32)", search, "return").module(), OPTIONS)
    assert outcome.verdict == "undecided"
    assert "'cf.cond_br' cannot be fully unrolled" in outcome.reason


@pytest.mark.parametrize(
    "body",
    [
        "%v = memref.load %m[%big] : memref<50000xi32>",  # In every trip.
        "%v = memref.load %m[%i] : memref<50000xi32>",  # In the last.
        "%d = arith.subi %i, %c4 : index\n%q = arith.divui %i, %d : index",  # In one between.
    ],
)
def test_a_source_that_is_never_defined_proves_nothing(body):
    source = f"scf.for %i = %c0 to %big step %c1 {{\n{body}\n}}\nreturn"
    outcome = prove_pair(
        example(), Pair("(%m: memref<50000xi32>)", source, "return").module(), OPTIONS
    )
    assert outcome.verdict == "undecided"
    assert re.search("undefined for every input|no input was found", outcome.reason)


PASSES = {
    "--canonicalize --cse": "carried values are dropped, forwarded and reordered",
    "--loop-invariant-code-motion": "a float body is simplified",
    "--lower-affine --convert-scf-to-cf": "nested loops and one after them are lowered from affine",
    "--convert-scf-to-cf": "a parallel loop that may race stays as it is",
    "--scf-for-to-while": "a counted loop becomes branches",
    "--linalg-generalize-named-ops": "a product of matrices is written out",
}


@needs_mlir
@pytest.mark.parametrize("passes", PASSES)
def test_what_mlir_opt_does_is_proved(passes):
    pair = RIGHT[PASSES[passes]]
    before = pair.function("f", pair.source) + EXTERNAL
    after = mlir_output(before, *passes.split())
    (outcome,) = prove_modules(example(), *map(example().context.parse, (before, after)), OPTIONS)
    assert (outcome.verdict, outcome.stage) == ("proved", "induction")


SWAPS = {"slt": "sle", "ult": "ule", "sge": "sgt", "addi": "subi", "subi": "addi", "addf": "subf"}


def mutated(body, chance):
    """With a store or a call dropped, or another bound, step, index, operand or operation."""
    lines = body.split("\n")
    acts = [i for i, line in enumerate(lines) if re.match(r"\s*(\w+\.store|func|cf\.assert)", line)]
    if acts and chance.random() < 0.1:
        del lines[chance.choice(acts)]
        return "\n".join(lines)
    word = chance.choice(list(re.finditer(rf"%\w+\b(?!( =|:))|\b({'|'.join(SWAPS)})\b", body)))
    names = [*re.findall(r"%\w+", body), "%c0", "%c1", "%c2", "%zero", "%one"]
    return body[: word.start()] + SWAPS.get(word[0], chance.choice(names)) + body[word.end() :]


def differs(problem):
    like = layout()
    new_arguments(like, problem.source)
    for values in islice(small_inputs(like, (), 0), 8):
        with suppress(Undecided):
            difference = confirm(problem, like, values, time.monotonic() + 100, 300)
            if difference and not difference.doubt:
                return True
    return False


def differing_mutants(pair, chance, tries):
    for _ in range(tries):
        side = chance.choice(["source", "target", "target"])
        mutant = pair._replace(**{side: mutated(getattr(pair, side), chance)})
        with suppress(DiagnosticError):
            if mutant != pair and differs(mutant.problem()):
                yield mutant


def test_no_mutant_that_differs_is_proved():
    chance, count = random.Random(15), 0
    for pair in RIGHT.values():
        for mutant in islice(differing_mutants(pair._replace(big=8), chance, 12), 2):
            assert not holds_by_induction(mutant.problem()), f"{mutant.source}\n=>\n{mutant.target}"
            count += 1
    assert count >= 30
