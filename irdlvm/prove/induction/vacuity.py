"""Finding an input for which the source is defined, however long it runs."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain, islice

from irdlvm.ir import Operation
from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.induction.checking import Checker
from irdlvm.prove.replay import Tracer
from irdlvm.prove.samples import Evaluator, plain_values, small_inputs
from irdlvm.prove.smt.encodings import solve_exactly
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Rewriter, Term, rebuild, variables_of
from irdlvm.terms.primitives import BOOL

SAMPLES = 60
CANDIDATES = 12
LARGE_SIZES = (64, 1024)
SHORT_RUN = 100  # Steps.
LONG_RUNS = (3000, 200_000)  # All inputs get the first, since some may never end.


def _runs(checker: Checker, source: Operation, values: Mapping[Term, int], steps: int) -> bool:
    like = checker.layout
    layout = Layout(like.semantics, like.index_width, like.setting._replace(values=values))
    layout.is_plain = False
    with suppress(Undecided):
        tracer = Tracer(layout, (), steps, checker.deadline)
        seen = tracer.run_to_end(source, new_arguments(layout, source))
        return seen.undefined is FALSE and layout.assumption is TRUE
    return False


def _fixing(values: Mapping[Term, int], free: Container[str], filler: int) -> Rewriter:
    """Gives each input a value, and all the cells of the inputs the same one."""

    def fixed(term: Term, operands: Sequence[Term]) -> Term:
        if term.kind not in (Kind.VARIABLE, Kind.READ) or term.name in free:
            return rebuild(term, operands)
        if not operands:
            return term.like(values.get(term, 0))
        return FALSE if term.sort == BOOL else term.like(plain_values(term.sort)[filler])

    return Rewriter(build=fixed)


def is_ever_defined(
    checker: Checker, source: Operation, undefined: Term, known: Term, free: set[str]
) -> bool:
    """`free` names all that is no input. `undefined` must be false for any values of those."""
    layout = checker.layout
    if undefined is FALSE and layout.assumption is TRUE:
        return True
    free = free | {v.name for v in variables_of([undefined]) if v not in layout.unknowns}
    free |= {v.name for depth in range(8) for v in layout.witness(depth, 8)}
    is_hopeful = layout.assumption & known & ~undefined
    test, samples = Evaluator([is_hopeful]), small_inputs(layout, (), checker.options.seed)
    # Sizes must often be larger than any constant index.
    large = ({v: size & v.sort.mask for v in layout.sizes} for size in LARGE_SIZES)
    guessed = chain([{}], large, islice(samples, SAMPLES))
    candidates = islice((values for values in guessed if test(values)[0]), CANDIDATES)
    tried = []
    for values in chain(candidates, _solved(checker, is_hopeful)):
        if _runs(checker, source, values, SHORT_RUN):
            return True
        for filler in range(2):
            fix = _fixing(values, free, filler)
            if fix(layout.assumption) is TRUE and checker.never(fix(known & undefined), False):
                return True
        tried.append(values)
    return any(_runs(checker, source, values, steps) for steps in LONG_RUNS for values in tried)


def _solved(checker: Checker, formula: Term) -> Iterator[Mapping[Term, int]]:
    wanted, memory = list(checker.layout.unknowns), checker.options.max_memory
    yield solve_exactly(formula, checker.left / 2, wanted, memory).model
