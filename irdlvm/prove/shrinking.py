"""Makes the inputs of a counterexample small, its sizes first, and its difference visible."""

from __future__ import annotations

import time
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import suppress
from itertools import islice

from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.confirming import confirm
from irdlvm.prove.outcome import Cause, Outcome, Sample
from irdlvm.prove.query import Problem
from irdlvm.prove.replay import layout_for, values_of
from irdlvm.prove.samples import plain_values, sample_inputs, small_inputs
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.errors import TooLong
from irdlvm.semantics.layout import Layout
from irdlvm.terms.cells import SEED
from irdlvm.terms.language import Term
from irdlvm.terms.primitives import BOOL, Sort

MAX_TRIALS = 80
MAX_SECONDS = 3.0
SMALL_SIZES = (1, 2, 3, 4, 8, 16)
INVISIBLE = (Cause.POISON, Cause.UNDEFINED)

Values = Mapping[Term, int]


def _open_layout(semantics: Catalogue, problem: Problem, sample: Sample) -> Layout:
    """Like that of the sample, with variables for the source's arguments."""
    is_fragment = problem.source.parent is None
    setting = layout_for(semantics, sample).setting._replace(values=None, is_fragment=is_fragment)
    layout = Layout(semantics, sample.index_width, setting)
    new_arguments(layout, problem.source)
    return layout


def with_visible_difference(semantics: Catalogue, problem: Problem, outcome: Outcome) -> Outcome:
    """Compiled code may well hide poison and undefined behaviour, so look for a wrong value."""
    if outcome.cause not in INVISIBLE or not outcome.counterexample:
        return outcome
    like = _open_layout(semantics, problem, outcome.counterexample.sample)
    deadline, variables = (
        time.monotonic() + MAX_SECONDS,
        [u for u in like.unknowns if u.sort != BOOL],
    )
    samples = sample_inputs(variables, (), (), 0) if like.is_plain else small_inputs(like, (), 0)
    with suppress(TooLong):
        for values in islice(samples, MAX_TRIALS if like.unknowns or not like.is_plain else 1):
            found = confirm(problem, like, values, deadline)
            if found and not found.doubt and found.counterexample.cause not in INVISIBLE:
                outcome = outcome._replace(reason=found.reason, counterexample=found.counterexample)
                return with_small_inputs(semantics, problem, outcome, MAX_SECONDS)
    return outcome


def with_small_inputs(
    semantics: Catalogue, problem: Problem, outcome: Outcome, seconds: float
) -> Outcome:
    """The same refutation for the same cause. The stages have made flat values plain already."""
    if outcome.verdict != "refuted" or not outcome.counterexample:
        return outcome
    sample, deadline = outcome.counterexample.sample, time.monotonic() + min(seconds, MAX_SECONDS)
    if sample.is_plain:
        return outcome
    like = _open_layout(semantics, problem, sample)

    def still_fails(values: Values) -> bool:
        nonlocal outcome
        try:
            found = confirm(problem, like, values, deadline)
        except TooLong:
            return False
        if found is None or found.doubt or found.counterexample.cause is not outcome.cause:
            return False
        outcome = outcome._replace(reason=found.reason, counterexample=found.counterexample)
        return True

    _shrink(values_of(sample), like.sizes, still_fails)
    return outcome


def _shrink(values: Values, sizes: Collection[Term], still_fails: Callable[[Values], bool]) -> None:
    """`still_fails` may be slow, so changes of many values at once go first."""
    best, tried = dict(values), 0

    def first_that_fails(candidates: Iterator[dict[Term, int]]) -> None:
        """They are in order of preference, so none after the present values is of interest."""
        nonlocal best, tried
        for candidate in candidates:
            if candidate == best or tried >= MAX_TRIALS:
                return
            tried += 1
            if still_fails(candidate):
                best = candidate
                return

    def capped(chosen: Collection[Term]) -> Iterator[dict[Term, int]]:
        # An index that was in bounds should stay so.
        indices = [v for v in best if v not in sizes and v.sort.width in (32, 64) and v is not SEED]
        for most in SMALL_SIZES:
            smaller = best | {size: min(best[size], most) for size in chosen}
            yield smaller
            if any(best[v] >= most and not v.sort.is_float for v in indices):
                yield smaller | {v: best[v] % most for v in indices if not v.sort.is_float}

    own_sizes = [term for term in best if term in sizes]
    first_that_fails(capped(own_sizes))
    first_that_fails(iter([{term: 0 if term.sort == BOOL else b for term, b in best.items()}]))
    variables = {term: bits for term, bits in best.items() if not term.operands}
    first_that_fails(variables | {SEED: seed} for seed in (0, 2, 1))
    for size in own_sizes if len(own_sizes) > 1 else ():
        first_that_fails(best | {size: min(best[size], most)} for most in SMALL_SIZES)
    others = [term for term in best if term not in sizes and term is not SEED]
    large = [term for term in others if best[term] not in plain_values(term.sort)]
    first_that_fails(iter([best | {t: _small(t, i) for i, t in enumerate(large)}]))
    for term in others:
        if best[term] not in plain_values(term.sort) or (term.sort == BOOL and best[term]):
            first_that_fails(best | {term: plain} for plain in _preferred(term.sort))


def _preferred(sort: Sort) -> list[int]:
    numbers = () if sort.is_float else (n & sort.mask for n in (-2, 4, -4, 5, -5, 9, -9, 17, -17))
    return list(dict.fromkeys((*plain_values(sort), *numbers)))


def _small(term: Term, place: int) -> int:
    """Neighbours differ, so that a wrong index still shows."""
    number = place % 9 + 1
    return term.sort.format.encode(float(number)) if term.sort.is_float else number & term.sort.mask
