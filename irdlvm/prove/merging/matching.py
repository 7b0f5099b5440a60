"""Finds a value of the target that refines one of the source."""

from __future__ import annotations

import operator
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import NamedTuple

from irdlvm.prove.behaviour import scalar_refines
from irdlvm.prove.merging.lemmas import Lemmas, window
from irdlvm.prove.merging.simulation import SAMPLES, Column, Simulation
from irdlvm.semantics.values import Scalar
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, in_order
from irdlvm.terms.primitives import Sort

# These bound the work on one value, which keeps the whole linear. None bears on soundness.
MAX_CANDIDATES = 3  # From each way of finding them.
MAX_LEAVES = 20
MAX_NEARBY_LEVELS = 4
MAX_NEARBY_TERMS = 150
MAX_EXCUSES = 8  # For each point.
MIN_EVIDENCE = 3  # Samples on which two values agree, if they differ on others that do not matter.


class Effort(NamedTuple):
    openings: int
    questions: int


FULL_EFFORT, SLIGHT_EFFORT = Effort(200, 10), Effort(8, 3)


class Excuse(NamedTuple):
    """Where `guard` and `condition` hold, the source is undefined, so no value matters."""

    guard: Term
    condition: Term
    points: frozenset[Term]  # Those that the condition is about.


class Wanted(NamedTuple):
    """A value of the source."""

    scalar: Scalar
    guard: Term
    skipped: Term  # A simple condition under which its operation does not run.
    is_moot: Term  # The whole condition under which it does not run, or the source is undefined.
    # The scalar, if its operation makes its choices so as to give this value. None if it has none.
    aiming_at: Callable[[Term], Scalar] | None


class Matcher:
    """All terms here are normalised. A point is the value or the poison of some result."""

    def __init__(self, targets: Iterable[Scalar], lemmas: Lemmas, simulation: Simulation) -> None:
        self.lemmas = lemmas
        self.points: dict[Term, int] = {}  # Each has a higher rank than those that it is made of.
        self._poison_of: defaultdict[Term, list[Term]] = defaultdict(list)
        self._claimed: set[Term] = set()
        self._unmatched: dict[Term, Scalar] = {}  # Of the source. One may stand for a later one.
        self._simulation = simulation
        self._by_value: defaultdict[Term, list[Scalar]] = defaultdict(list)
        self._by_samples: defaultdict[tuple[Sort, Column], list[Scalar]] = defaultdict(list)
        self._excuses: defaultdict[Term, deque[Excuse]] = defaultdict(
            lambda: deque(maxlen=MAX_EXCUSES)
        )
        for scalar in targets:
            self.add_points(scalar)
            self._by_value[scalar.value.number].append(scalar)
            self._by_samples[self._samples(scalar.value)].append(scalar)
        # A term is listed under its last operand only, so that an argument does not list them all.
        self._users: defaultdict[Term, list[Term]] = defaultdict(list)
        places = {term: place for place, term in enumerate(in_order(self._by_value))}
        for term in places:
            if operands := [operand for operand in term.operands if operand.value is None]:
                self._users[max(operands, key=places.__getitem__)].append(term)

    def add_points(self, scalar: Scalar) -> None:
        rank = len(self.points)
        for term in (scalar.value.number, *scalar):
            self.points.setdefault(term, rank)
        known = self._poison_of[scalar.value.number]
        if len(known) < MAX_CANDIDATES and scalar.poison not in known:
            known.append(scalar.poison)

    def has_value(self, value: Term) -> bool:
        return value.number in self._by_value

    def add_excuse(self, guard: Term, condition: Term) -> None:
        points = window([condition], self.points).leaves
        for point in points:
            self._excuses[point].append(Excuse(guard, condition, frozenset(points)))

    def is_new(self, scalar: Scalar) -> bool:
        """Whether it is a value of the target for which the source has had nothing yet."""
        value = scalar.value.number
        return value.value is None and value in self._by_value and value not in self._claimed

    def claim(self, scalar: Scalar) -> None:
        """The source goes on with this scalar."""
        self.add_points(scalar)
        self._claimed.add(scalar.value.number)
        if not self.has_value(scalar.value):
            self._unmatched.setdefault(scalar.value.number, scalar)

    def find(self, wanted: Wanted, only_new: bool = False) -> Scalar | None:
        tried = set()
        for candidate in self._candidates(wanted):
            is_allowed = candidate not in tried and (self.is_new(candidate) or not only_new)
            if is_allowed and self._is_proved(wanted, candidate):
                return candidate
            tried.add(candidate)
        return None

    def _samples(self, value: Term) -> tuple[Sort, Column]:
        return value.sort, self._simulation.numbers(value)

    def _candidates(self, wanted: Wanted) -> Iterator[Scalar]:
        value = wanted.scalar.value
        if self.has_value(value):  # Only its poison differs, or the bits of its NaN.
            yield from self._by_value[value.number][:MAX_CANDIDATES]
            return
        # Of several that are equal, the pass most likely took the one that is plainest to see.
        levels = self._nearby(wanted)
        yield from next(levels, [])[:MAX_CANDIDATES]
        alike = self._by_samples.get(self._samples(value), [])
        if len(alike) <= MAX_CANDIDATES:
            yield from alike
        # Samples of the whole function tell little of a value that is often poison or constant.
        yield from islice(chain.from_iterable(levels), MAX_CANDIDATES)

    def _nearby(self, wanted: Wanted) -> Iterator[list[Scalar]]:
        """In ever wider windows: what the target makes of the same values, if it looks equal."""
        old = wanted.scalar
        opened, seen = {old.value.number, *old}, set[Scalar]()
        for _ in range(MAX_NEARBY_LEVELS):
            near = window(old, self.points, opened)
            if len(near.terms) > MAX_NEARBY_TERMS:
                return
            simulate = Simulation(near.leaves)
            excused = simulate(old.poison | self._excused(wanted, near.terms))
            fixed = old.value.like(simulate(old.value)[excused.index(min(excused))])
            found = [s for t in self._made_of(near.terms) for s in self._by_value.get(t, ())]
            found += [self._unmatched[term] for term in near.leaves if term in self._unmatched]
            found.sort(key=lambda scalar: self.points[scalar.value])
            differences = {}
            for new in (Scalar(fixed, old.poison), *found):
                if new.value.sort == old.value.sort and new not in seen:
                    own = wanted.aiming_at(new.value) if wanted.aiming_at else old
                    differs = simulate(_differ(own, new))
                    if _is_plausible(differs, excused):
                        differences[new] = sum(differs)
            # Those that agree even where it does not matter are the likeliest.
            likeliest = sorted(differences, key=differences.__getitem__)
            seen.update(likeliest)
            yield [n for n in likeliest if not differences[n] or self._agrees_throughout(wanted, n)]
            for leaf in window([old.value], self.points, opened).leaves:
                opened.update(self._parts(leaf))

    def _agrees_throughout(self, wanted: Wanted, new: Scalar) -> bool:
        """Whether no sample of the whole function tells them apart."""
        old = wanted.aiming_at(new.value) if wanted.aiming_at else wanted.scalar
        return not any(self._simulation(_differ(old, new) & ~old.poison & ~wanted.is_moot))

    def _made_of(self, terms: Iterable[Term]) -> dict[Term, None]:
        """These terms, and some of those in the target that need no others."""
        known = dict.fromkeys(terms)
        fresh, waiting = list(known), list[Term]()
        while fresh and len(known) < MAX_NEARBY_TERMS:
            for term in fresh:
                waiting += self._users.get(term, ())[:MAX_LEAVES]
            waiting = [term for term in waiting if term not in known]
            fresh = [
                term
                for term in waiting
                if all(operand in known or operand.value is not None for operand in term.operands)
            ]
            known |= dict.fromkeys(fresh)
        return known

    def _parts(self, point: Term) -> Sequence[Term]:
        """A value is opened together with its poison."""
        return (point, point.number, *self._poison_of.get(point.number, ()))

    def _excused(self, wanted: Wanted, terms: dict[Term, None]) -> Term:
        """When the value does not matter, as far as that can be said of these terms."""
        conditions = {
            excuse.condition: None
            for term in terms
            for excuse in self._excuses.get(term, ())
            if excuse.guard in (TRUE, wanted.guard) and excuse.points <= terms.keys()
        }
        if window([wanted.skipped], self.points).leaves.keys() <= terms.keys():
            conditions[wanted.skipped] = None
        return any_of(conditions)

    def _is_proved(self, wanted: Wanted, new: Scalar) -> bool:
        """Widen the window until the two sides meet, and then until the claim holds in it."""
        old = wanted.aiming_at(new.value) if wanted.aiming_at else wanted.scalar
        if scalar_refines(old, new) is TRUE:
            return True
        if self.lemmas.plainly_implies(new.poison, old.poison):
            if old.value is new.value:
                return True
            new = Scalar(new.value)  # Its poison is settled, and would only widen the window.
        opened = {old.value.number, *old} - {new.value.number, new.value}
        # If this finds nothing new, the operations that use the value have another chance.
        effort = FULL_EFFORT if self.is_new(new) else SLIGHT_EFFORT
        enough, timeouts = self.lemmas.questions + effort.questions, self.lemmas.timeouts
        for turn in range(1, effort.openings):
            left, right = (window(side, self.points, opened) for side in (old, new))
            leaves = left.leaves | right.leaves
            if len(leaves) > MAX_LEAVES or self.lemmas.questions >= enough:
                break
            if self._holds(old, new, self._excused(wanted, left.terms | right.terms), leaves):
                return True
            closed = [leaf for leaf in leaves if leaf.operands]
            lone = [leaf for leaf in closed if leaf not in left.leaves or leaf not in right.leaves]
            # The last of them cannot be part of another. But it may be one that does not matter.
            if lone and turn % 4:
                lone = [max(lone, key=self.points.__getitem__)]
            if not closed or self.lemmas.timeouts > timeouts:
                break
            for leaf in lone or closed:
                opened.update(self._parts(leaf))
        return False

    def _holds(self, old: Scalar, new: Scalar, excused: Term, cut: dict[Term, None]) -> bool:
        """Values and poison are simpler apart, and their shapes recur more often."""
        simulate, never = Simulation(cut), self.lemmas.never
        differs, excused = _differ(old, new), old.poison | excused
        if not _is_plausible(simulate(differs), simulate(excused)):
            return False
        # In a wide window most samples are excused, and the solver is left with hard guesses.
        may_excuse = excused is not FALSE and len(cut) <= MAX_LEAVES // 2
        is_equal = never(differs, cut) or (may_excuse and never(differs & ~excused, cut))
        return is_equal and never(new.poison & ~excused, cut)


def _differ(old: Scalar, new: Scalar) -> Term:
    return ~scalar_refines(Scalar(old.value), Scalar(new.value))


def _is_plausible(differs: Column, excused: Column) -> bool:
    agreements = SAMPLES - sum(differs)
    return agreements >= MIN_EVIDENCE and all(map(operator.le, differs, excused))
