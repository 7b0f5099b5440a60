"""Tries ways to pair the loops, and for each weakens the guesses until all claims are proved."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import combinations, count, filterfalse, islice
from typing import NamedTuple

from irdlvm.prove.behaviour import Behaviour, behaviour, new_arguments, refines
from irdlvm.prove.induction.checking import Checker
from irdlvm.prove.induction.choices import imitation
from irdlvm.prove.induction.claims import Claim, Claims, Phase
from irdlvm.prove.induction.folds import Folds
from irdlvm.prove.induction.guesses import COUNTER, SOURCE, TARGET, Guess, Key, Slot, is_integer
from irdlvm.prove.induction.matching import Matching, matchings
from irdlvm.prove.induction.races import unexcused_race
from irdlvm.prove.induction.sides import MAX_UNROLLED, CutSide, Passage
from irdlvm.prove.induction.vacuity import is_ever_defined
from irdlvm.prove.observations import compared
from irdlvm.prove.outcome import Cause, Options, Outcome
from irdlvm.prove.query import Problem
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.loops import constant_trips
from irdlvm.semantics.machine import MAX_UNROLLED_STEPS
from irdlvm.terms.indices import normal
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, in_order

UNROLLED_TRIPS = (
    1,
    0,
    MAX_UNROLLED,
)  # A pass may have unrolled a short loop, or made branches of it.
SPARE_STEPS = 600  # For unrolling those.
MAX_ROUNDS = 200
MAX_LOOPS = 200


class _Run(NamedTuple):
    source: CutSide
    target: CutSide
    before: Behaviour
    after: Behaviour

    @property
    def passages(self) -> list[Passage]:
        return [*self.source.passages, *self.target.passages]

    @property
    def has_folds(self) -> bool:
        return self.source.has_folds or self.target.has_folds

    def by_guess(self) -> dict[Guess, list[Passage]]:
        passages = defaultdict(list)
        for passage in self.passages:
            passages[passage.guess].append(passage)
        return passages


class _Proof(NamedTuple):
    """What tells whether it is vacuous."""

    undefined: Term
    known: Term
    names: set[str]


def prove_by_induction(
    problem: Problem, layout: Layout, options: Options, deadline: float
) -> Outcome | None:
    """An outcome without a name. It is undecided only if the source may never be defined."""
    induction = _Induction(problem, layout, Checker(layout, options, deadline))
    proof = next(filter(None, induction.attempts()), None)
    if proof is None:
        return None
    if proof.undefined is TRUE:
        reason = "the source is undefined for every input, so anything would be proved"
        return Outcome("", "undecided", reason, is_vacuous=True)
    with suppress(Undecided):
        if is_ever_defined(induction.checker, problem.source, *proof):
            return Outcome("", "proved", stage="induction")
    reason = "it holds, but no input was found for which the source is defined"
    return Outcome("", "undecided", reason, known_cause=Cause.LOOPS)


def has_long_loop(problem: Problem, layout: Layout, options: Options, deadline: float) -> bool:
    """Whether induction is likely to be quicker than unrolling."""
    operations = (op for function in (problem.source, problem.target) for op in function.walk())
    if not any(op.successors or (op.regions and op not in problem) for op in operations):
        return False
    try:
        survey = _Induction(problem, layout, Checker(layout, options, deadline)).survey()
    except Undecided:
        return False
    return survey.has_folds or any(_trips(passage) > MAX_UNROLLED for passage in survey.passages)


def _trips(passage: Passage) -> float:
    """Roughly, with those of the loops inside it."""
    own = constant_trips(passage.loop) if passage.loop else None
    inner = passage.inner[1:2]
    return math.inf if own is None else own * max(map(_trips, inner), default=1)


class _Induction:
    def __init__(self, problem: Problem, layout: Layout, checker: Checker) -> None:
        self._problem, self._layout, self.checker = problem, layout, checker
        self._conversion = problem.conversion(layout)
        self._arguments = new_arguments(layout, problem.source)
        self._folds, self._numbers, self._max_unrolled = Folds(), count(), 0
        self._max_steps = MAX_UNROLLED_STEPS
        self._keeps_loops = layout.is_plain = False

    def attempts(self) -> Iterator[_Proof | None]:
        """Where a pass has lowered structured operations, they are first run as loop nests."""
        old, new = (
            sum(op.name == "linalg.yield" for op in function.walk())
            for function in (self._problem.source, self._problem.target)
        )
        for self._keeps_loops in (True, False) if old and not new else (False,):
            self._max_steps = MAX_UNROLLED_STEPS
            yield from self._attempts()

    def _attempts(self) -> Iterator[_Proof | None]:
        trips: set[int] = set()
        for self._max_unrolled in UNROLLED_TRIPS:
            low, high = sorted((self._max_unrolled, UNROLLED_TRIPS[0]))
            if low < high and not any(low < n <= high for n in trips):
                continue
            try:
                survey = self.survey()
            except Undecided:
                continue
            steps = max(survey.source.steps, survey.target.steps)
            self._max_steps = min(self._max_steps, 2 * steps + SPARE_STEPS)
            trips |= survey.source.trips | survey.target.trips
            if len(survey.passages) > MAX_LOOPS or not (survey.passages or survey.has_folds):
                continue
            for matching, sweeps in matchings(survey.source.passages, survey.target.passages):
                for guesses in self._first_guesses(survey, matching, sweeps):
                    with suppress(Undecided):
                        yield self._refine(guesses)

    def survey(self) -> _Run:
        """A run that only finds the loops."""

        def any_state(_: Key) -> Guess:
            guess = self._new_guess(True)
            guess.is_survey = True
            return guess

        return self._execute(any_state)

    def _execute(self, guess_for: Callable[[Key], Guess]) -> _Run:
        layout, conversion = self._layout, self._conversion
        layout.obligation = TRUE
        source, target = (
            CutSide(layout, side, self.checker.deadline, guess_for, self._folds, self._max_unrolled)
            for side in (SOURCE, TARGET)
        )
        for side in (source, target):
            side.keeps_loops, side.max_steps = self._keeps_loops, self._max_steps
        before = behaviour(source, self._problem.source, self._arguments)
        after = behaviour(target, self._problem.target, self._arguments, conversion)
        return _Run(source, target, before.only(self._problem.part), after)

    def _first_guesses(
        self, survey: _Run, matching: Matching, sweeps: bool
    ) -> Iterator[defaultdict[Key, Guess]]:
        """Slots with strides are taken to be equal, or else to be functions of the trips."""
        names = {c.variable.name for side in (survey.source, survey.target) for c in side.choices}
        names = names.union(*(passage.guess.names for passage in survey.passages))
        strides = {passage: _strides(passage, names) for pair in matching for passage in pair}
        courses = {passage: _courses(passage, own, names) for passage, own in strides.items()}
        unlike = {a for a, b, *_ in matching if courses[a] != courses[b]}
        apart = any(courses[a].isdisjoint(courses[b]) for a, b, *_ in matching if a in unlike)
        for counts_trips in (apart, not apart) if unlike else (False,):
            guesses: defaultdict[Key, Guess] = defaultdict(partial(self._new_guess, False, sweeps))
            for pair in matching:
                guess = self._new_guess(True)
                for passage in pair:
                    guesses[passage.key] = guess
                    guess.varying |= strides[passage].keys()
                    guess.strides |= strides[passage] if counts_trips and pair[0] in unlike else {}
                _learn(guess, pair)
            for passage in (
                passage for passage in survey.passages if passage not in strides and not sweeps
            ):
                written = (allocation for allocation in passage.written if allocation.is_private)
                guesses[passage.key].private[passage.key.side] = list(written)
            yield guesses

    def _new_guess(self, is_paired: bool, sweeps: bool = False) -> Guess:
        guess = Guess(self._layout, next(self._numbers), is_paired)
        guess.sweeps = sweeps
        return guess

    def _refine(self, guesses: defaultdict[Key, Guess]) -> _Proof | None:
        for round_ in range(MAX_ROUNDS):
            run = self._execute(guesses.__getitem__)
            if sum(_learn(*entry) for entry in run.by_guess().items()):
                continue
            claims, proof = self._claims(run, round_)
            failed = self._failures(claims)
            if not failed:
                return proof
            for claim in failed:
                if claim.remedy is None:
                    return None
                claim.remedy()
        return None

    def _claims(self, run: _Run, round_: int) -> tuple[list[Claim], _Proof]:
        layout, source, target = self._layout, run.source, run.target
        by_guess = run.by_guess()
        claims, pairs = list[Claim](), list[tuple[Term, Term]]()
        for guess, passages in by_guess.items():
            claims += (own := Claims(guess, passages, round_))
            pairs += own.pairs
        old, new, _ = compared(source, run.before, target, run.after)
        pairs += ((a.value, b.value) for a, b in zip(old.scalars, new.scalars, strict=False))
        known = source.known & target.known
        needed = [*_out_of_order(run), ~layout.obligation & known]
        needed += (known & ~refines(old, part) for part in _parts(old, new))
        claims += (Claim(Phase.NEEDED, violation) for violation in needed)
        settle = imitation(source, target, pairs, (claim.violation for claim in claims))
        claims = [c._replace(violation=settle(c.violation & layout.assumption)) for c in claims]
        for passage in (
            passage for passage in target.passages if passage.loop and passage.loop.is_parallel
        ):
            partner = next((p for p in by_guess[passage.guess] if p.key.side == SOURCE), None)
            race = unexcused_race(source, partner, target, passage, settle)
            claims.append(Claim(Phase.NEEDED, race & settle(layout.assumption)))
        names = self._folds.names.union(*(guess.names for guess in by_guess))
        return claims, _Proof(settle(old.undefined), settle(known), names)

    def _failures(self, claims: Sequence[Claim]) -> list[Claim]:
        """Some that are not proved, all of one phase, or none if all are."""
        claims = [claim for claim in claims if claim.violation is not FALSE]
        checker = self.checker
        seen = checker.seen([claim.violation for claim in claims])
        for phase in Phase:
            own = [claim for claim in claims if claim.phase is phase]
            violations = [claim.violation for claim in own]
            failed = seen.intersection(violations)
            rest = [violation for violation in violations if violation not in failed]
            if phase is Phase.NEEDED:
                failed = failed or set(islice(filterfalse(checker.never, rest), 1))
            elif not failed or phase in (Phase.ENTRY, Phase.TRIP):
                # All that differ from a group's value must leave it together, to stay equal.
                failed |= checker.unproved(rest, is_exact=phase is not Phase.UNCHANGED)
            if failed:
                return [claim for claim in own if claim.violation in failed]
        return []


def _parts(old: Behaviour, new: Behaviour) -> list[Behaviour]:
    """Behaviours that together have all the target's differences, and are easier one by one."""
    same = old._replace(undefined=FALSE)
    return [
        same._replace(aborted=new.aborted, message=new.message),
        same._replace(undefined=new.undefined, beyond=new.beyond),
        same._replace(results=new.results, shown=new.shown),
    ]


def _out_of_order(run: _Run) -> Iterator[Term]:
    """Two pairs of loops may have changed places only if no run enters both."""
    old = {passage.guess: (place, passage) for place, passage in enumerate(run.source.passages)}
    for a, b in combinations((p for p in run.target.passages if p.guess in old), 2):
        (first, c), (second, d) = old[a.guess], old[b.guess]
        if first > second:
            yield all_of(passage.entry.state.guard for passage in (a, b, c, d))


def _learn(guess: Guess, passages: Sequence[Passage]) -> bool:
    """Make the guess cover all that the trips change, and tell whether it did not."""
    written = [(p.key.side, a) for p in passages for a in p.written if a not in p.swept]
    shared = [a for _, a in written if not a.is_private and a not in guess.shared]
    has_effects = any(passage.has_effects for passage in passages)
    if not guess.is_paired:
        (passage,) = passages
        if shared or has_effects or passage.end.state.aborted is not passage.entry.state.aborted:
            guess.is_unrolled = True
            return True
    is_new = has_effects > guess.has_effects
    guess.has_effects |= has_effects
    if shared and not guess.has_effects:
        guess.shared, is_new = [*dict.fromkeys((*guess.shared, *shared))], True
    for side in (SOURCE, TARGET):
        own = (
            allocation for owner, allocation in written if owner == side and allocation.is_private
        )
        private = list(dict.fromkeys(own))
        if set(private) != set(guess.private[side]):
            guess.private[side], is_new = private, True
            guess.regroup()
    return is_new


def _strides(passage: Passage, changing: set[str]) -> dict[Slot, Term | None]:
    """Of the slots that seem to grow by as much in every trip."""
    strides: dict[Slot, Term | None] = {}
    for slot, onward in passage.back.values.items() if passage.back else ():
        if not is_integer(onward) or onward[0].value.sort.width > 64:
            continue
        stride = normal(onward[0].value - passage.head.values[slot][0].value)
        if slot.place == COUNTER:
            strides[slot] = None
        elif stride.value != 0 and _is_fixed(stride, changing):
            strides[slot] = stride
    return strides


def _courses(
    passage: Passage, strides: Mapping[Slot, Term | None], changing: set[str]
) -> set[tuple[Term | None, ...]]:
    """The start and the stride of each slot, with None for one that depends on another loop."""
    step = passage.loop.step if passage.loop else FALSE  # Only a counter has no stride of its own.
    rows = (
        (passage.entry.values[slot][0].value, step if stride is None else stride)
        for slot, stride in strides.items()
    )
    return {tuple(normal(t) if _is_fixed(t, changing) else None for t in row) for row in rows}


def _is_fixed(term: Term, changing: set[str]) -> bool:
    return changing.isdisjoint(inner.name for inner in in_order([term]))
