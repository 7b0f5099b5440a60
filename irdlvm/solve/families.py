"""Families: sets of solutions in which what stays open is explicit."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from math import inf
from random import Random
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, Report
from irdlvm.ir import Attribute, IntegerAttr
from irdlvm.solve import domains, search
from irdlvm.solve.applications import Application, goals_of
from irdlvm.solve.assembling import assembled
from irdlvm.solve.domains import Atom, Domain
from irdlvm.solve.forms import Form, form_of
from irdlvm.solve.listing import FEW, MAX_STEPS, Limits, Lister, Listing, at_random
from irdlvm.solve.relations import Relation
from irdlvm.solve.state import Budget, Frame, OutOfSteps, State
from irdlvm.solve.unknowns import Unknown, number_attribute

NO_LIMITS = Limits()
_IN_ORDER = 16  # The candidates for an example that are tried before random ones.


class Instance:
    def __init__(self, values: Mapping[Unknown, Attribute], doubts: Sequence[Diagnostic]) -> None:
        self.values = values
        self.doubts = doubts  # Why the VM could not decide it.

    def __getitem__(self, unknown: Unknown) -> Attribute:
        return self.values[unknown]


def domain_of(allowed: Attribute | Iterable[Atom]) -> Domain:
    atoms = [allowed] if isinstance(allowed, Attribute) else list(allowed)
    kinds = domains.of_kinds(atom for atom in atoms if isinstance(atom, str))
    return kinds.union(atom for atom in atoms if isinstance(atom, Attribute))


class Subject(NamedTuple):
    """What a problem asks about."""

    context: Context
    unknowns: Sequence[Unknown]
    applications: Sequence[Application]

    def _values(self, state: State) -> dict[Unknown, Attribute]:
        return {x: value for x in self.unknowns if (value := state.unknowns.value(x))}

    def confirm(self, state: State) -> tuple[Instance, Report]:
        values = self._values(state)
        reports = [each.check(self.context, values.__getitem__) for each in self.applications]
        used = {unknown for each in self.applications for unknown in each.unknowns}
        reports += (self.context.check_attribute(values[x]) for x in values if x not in used)
        report = Report(found for each in reports for found in each.diagnostics)
        doubts = [found for found in report.diagnostics if found.severity == "undecided"]
        return Instance(values, doubts), report

    def instances(
        self, start: State, limits: Limits, candidates: int | None = None
    ) -> Listing[Instance]:
        def find(listing: Listing[Instance]) -> Iterator[Instance]:
            budget = Budget(MAX_STEPS)
            seen: set[tuple[Attribute | None, ...]] = set()
            lister = Lister(self.unknowns, limits, listing.gaps)
            for state in lister.in_order(search.solutions(start.copy(budget))):
                if len(seen) == candidates:
                    raise OutOfSteps
                key = tuple(map(state.unknowns.value, self.unknowns))
                if key in seen:
                    continue
                seen.add(key)
                budget.spend(50)
                instance, report = self.confirm(state)
                if report.verdict == "invalid":
                    listing.refusal = next(d for d in report.diagnostics if d.severity == "error")
                elif report.ok or limits.doubtful:
                    budget.steps = MAX_STEPS
                    yield instance
                if report.verdict == "undecided":
                    listing.gaps.add("undecided")

        return Listing(find)

    def random_instances(self, start: State, random: Random, limits: Limits) -> Iterator[Instance]:
        def finish(state: State) -> Instance | None:
            instance, report = self.confirm(state)
            is_kept = report.ok or (limits.doubtful and report.verdict == "undecided")
            return instance if is_kept else None

        return self._at_random(start, finish, random, limits)

    def random_candidates(self, start: State, random: Random, limits: Limits) -> Iterator[Instance]:
        return self._at_random(start, lambda x: Instance(self._values(x), ()), random, limits)

    def _at_random(
        self,
        start: State,
        finish: Callable[[State], Instance | None],
        random: Random,
        limits: Limits,
    ) -> Iterator[Instance]:
        starts = list(Listing(lambda _: islice(search.solutions(fresh(start)), FEW)))
        return at_random(starts, Lister(self.unknowns, limits, set()), finish, random)

    def example(self, start: State, limits: Limits) -> Instance | None:
        first = next(self.instances(start, limits, _IN_ORDER), None)
        return first or next(self.random_instances(start, Random(0), limits), None)


def fresh(state: State) -> State:
    """A copy with steps of its own."""
    return state.copy(Budget(MAX_STEPS))


def _by_kind(domain: Domain) -> list[Domain]:
    """Each kind alone, and the single values together."""
    kinds: list[Domain] = [frozenset([x]) for x in domains.in_order(domain) if isinstance(x, str)]
    values = domain.difference(*kinds)
    return [*kinds, values] if values else kinds


def _unsplit(state: State, unknown: Unknown, around: tuple[str, ...] = ()) -> Unknown | None:
    """The unknown, or a part of it, that has several kinds or is not yet taken apart."""
    facts = state.unknowns[unknown]
    if not facts.domain.isdisjoint(domains.WILDCARDS) or domains.is_finite(facts.domain):
        return None
    # A kind may hold itself without end.
    if any(around.count(kind) > 1 for kind in around if kind in facts.domain):
        return None
    if len(facts.domain) > 1 or not state.is_taken_apart(unknown):
        return unknown
    around = (*around, domains.kind_of(*facts.domain))
    inner = (inner for part, inner in facts.parts.items() if part not in ("shape", "value"))
    return next((x for each in inner if (x := _unsplit(state, each, around)) is not None), None)


def families_of(subject: Subject, states: Iterable[State]) -> list[Family]:
    found = []
    pending = list(states)[::-1]
    while pending:
        state = pending.pop()
        unsplit = (_unsplit(state, unknown) for unknown in subject.unknowns)
        unknown = next((each for each in unsplit if each is not None), None)
        if unknown is None:
            found.append(Family(subject, state))
        else:
            pending += _split(state, unknown, _by_kind(state.unknowns[unknown].domain))[::-1]
    return found


def _split(state: State, unknown: Unknown, pieces: Iterable[Domain]) -> list[State]:
    return [each for piece in pieces for each in search.narrowed(state, unknown, piece)]


class Family:
    """It may have members that are not valid, but none that is valid was left out of it.

    What returns families raises OutOfSteps if it cannot find them all.
    """

    def __init__(self, subject: Subject, state: State) -> None:
        self._subject = subject
        self._state = state

    def __getitem__(self, unknown: Unknown) -> Form:
        return form_of(self._state.unknowns, unknown)

    def value(self, unknown: Unknown) -> Attribute | None:
        return self._state.unknowns.value(unknown)

    @property
    def relations(self) -> list[Relation]:
        """Order between numbers, and "ne" between any two unknowns."""
        find = self._state.unknowns.find
        return [Relation(find(x.left), x.relation, find(x.right)) for x in self._state.relations]

    @property
    def is_exact(self) -> bool:
        """Whether no constraint on its operations was merely taken to hold."""
        definitions = (each.definition for each in self._subject.applications)
        return not (
            self._state.waiting or any(map(self._subject.context.has_verifier, definitions))
        )

    def _families(self, states: Iterable[State]) -> list[Family]:
        return families_of(self._subject, states)

    def split(self, unknown: Unknown) -> list[Family]:
        """One step finer: by kind, or else by value. Itself, if there are too many values."""
        facts = self._state.unknowns[unknown]
        pieces = _by_kind(facts.domain)
        if domains.is_finite(facts.domain):
            pieces = [frozenset([atom]) for atom in domains.in_order(facts.domain)]
        elif (
            facts.is_number and inf not in (-facts.low, facts.high) and facts.high - facts.low < FEW
        ):
            numbers = range(int(facts.low), int(facts.high) + 1)
            pieces = [frozenset([number_attribute(number)]) for number in numbers]
        return self._families(_split(fresh(self._state), unknown, pieces))

    def narrow(self, allowed: Mapping[Unknown, Attribute | Iterable[Atom]]) -> list[Family]:
        states = [fresh(self._state)]
        for unknown, atoms in allowed.items():
            domain = domain_of(atoms)
            states = [each for state in states for each in search.narrowed(state, unknown, domain)]
        return self._families(states)

    def partition_on(
        self, unknown: Unknown, allowed: Attribute | Iterable[Atom]
    ) -> list[tuple[Family, bool]]:
        """The parts in which the unknown is one of those, and those in which it is not.

        A Number is cut into intervals.
        """
        question, state = search.Membership(unknown, domain_of(allowed)), fresh(self._state)
        inside = self._families(search.answers(state, question, True))
        outside = self._families(search.answers(state, question, False))
        for atom in domains.in_order(question.domain) if state.unknowns[unknown].is_number else ():
            if isinstance(atom, IntegerAttr) and atom is number_attribute(atom.value):
                outside = [part for each in outside for part in each.compare(unknown, atom)]
        return [(family, True) for family in inside] + [(family, False) for family in outside]

    def compare(self, left: Unknown, right: Unknown | IntegerAttr) -> list[Family]:
        """The parts in which one number is below, equal to and above another."""
        state = fresh(self._state)
        other = right if isinstance(right, int) else state.unknowns.number(right.value)
        relations = (Relation(left, relation, other) for relation in ("lt", "eq", "gt"))
        return self._families(x for each in relations for x in search.answers(state, each, True))

    def partition(self, application: Application) -> list[tuple[Family, bool | None]]:
        """Parts on each of which the operation is always valid, never valid, or not known to be."""
        return [
            (family, verdict)
            for state, verdict in self._verdicts(application)
            for family in self._families([state])
        ]

    def implies(self, application: Application) -> bool:
        """Whether every member is shown to make the operation valid."""
        try:
            return all(verdict for _, verdict in self._verdicts(application))
        except OutOfSteps:
            return False

    def _verdicts(self, application: Application) -> Iterator[tuple[State, bool | None]]:
        context, start, frame = self._subject.context, fresh(self._state), Frame()
        application, goals = assembled(start, application, frame, context.has_verifier)
        if not goals and any(
            self._are_alike(start, application, x) for x in self._subject.applications
        ):
            yield start, True
            return
        goals += goals_of(start, application, frame)
        is_judged = context.has_verifier(application.definition)
        for state, verdict in search.partition(start, goals, frame):
            values = {x: value for x in application.unknowns if (value := state.unknowns.value(x))}
            if verdict is None or (verdict and is_judged):
                is_known = len(values) == len(set(application.unknowns))
                report = application.check(context, values.__getitem__) if is_known else None
                verdict = (
                    report.ok if report is not None and report.verdict != "undecided" else None
                )
            yield state, verdict

    @staticmethod
    def _are_alike(state: State, one: Application, other: Application) -> bool:
        def outline(application: Application) -> object:
            def key(given: object) -> object:
                if not isinstance(given, int):
                    return given
                return state.unknowns.value(given) or state.unknowns.find(given)

            groups = (*application.operands, *application.results)
            types = [key(x) if isinstance(x, int) else list(map(key, x)) for x in groups]
            attributes = {name: key(given) for name, given in application.attributes.items()}
            return application.definition.name, types, attributes

        return outline(one) == outline(other)

    def cases(self, unknowns: Sequence[Unknown], limits: Limits = NO_LIMITS) -> Listing[Family]:
        """The parts in which those unknowns are known. The VM has not confirmed them."""

        def find(listing: Listing[Family]) -> Iterator[Family]:
            start = fresh(self._state)
            for state in Lister(unknowns, limits, listing.gaps).in_order([start]):
                start.budget.steps = MAX_STEPS
                yield from self._families([state])

        return Listing(find)

    def instances(self, limits: Limits = NO_LIMITS) -> Listing[Instance]:
        return self._subject.instances(self._state, limits)

    def example(self, limits: Limits = NO_LIMITS) -> Instance | None:
        return self._subject.example(self._state, limits)
