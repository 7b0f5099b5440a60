"""The questions that the rest of irdlvm asks about constraints."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import chain
from random import Random

from irdlvm.context import Context
from irdlvm.ir import ArrayAttr, Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.model import OperationDefinition, Requirement
from irdlvm.solve import domains, search
from irdlvm.solve.applications import Application, goals_of, group_sizes
from irdlvm.solve.definitions import Definitions
from irdlvm.solve.domains import Atom, Part
from irdlvm.solve.families import (
    NO_LIMITS,
    Family,
    Instance,
    Subject,
    domain_of,
    families_of,
    fresh,
)
from irdlvm.solve.listing import MAX_STEPS, Limits, Listing
from irdlvm.solve.state import Budget, Frame, Goal, OutOfSteps, State
from irdlvm.solve.unknowns import Conflict, Unknown, Unknowns

_FEW_CANDIDATES = 16


def _may_hold(state: State) -> bool:
    try:
        return search.possible(state) is not None
    except OutOfSteps:
        return True


class Solver:
    """It remembers the context's definitions, so make a new one after loading more."""

    group_sizes = staticmethod(group_sizes)

    def __init__(self, context: Context) -> None:
        self.context = context
        self.definitions = Definitions(context.definition, context)

    def problem(self) -> Problem:
        return Problem(self)

    def may_meet(self, constraint: c.Constraint, tried: Attribute | Iterable[Atom]) -> bool:
        """Of an attribute or some kinds, whatever other positions bind. False is a proof."""
        problem = self.problem()
        problem.restrict(unknown := problem.attribute(), tried)
        problem.constrain(unknown, constraint)
        return problem.may_hold()

    def implies(self, known: c.Constraint, needed: c.Constraint) -> bool:
        """Whether all that meets `known` is shown to meet `needed`, each standing alone."""
        start, frame = State(self.definitions, Budget(MAX_STEPS)), Frame()
        unknown = start.unknowns.new()
        start.goals.append(Goal(self.definitions.term(known), unknown, Frame()))
        goals = [Goal(self.definitions.term(needed), unknown, frame)]
        try:
            return all(search.surely_holds(x, goals, frame) for x in search.solutions(start))
        except OutOfSteps:
            return False

    def fits_in_place_of(self, definition: OperationDefinition, root: OperationDefinition) -> bool:
        """Whether what it asks of its surroundings holds wherever `root` is valid."""

        def is_met(wanted: Requirement) -> bool:
            return wanted.owner != "parent" or any(
                known.path == wanted.path == "parent"
                and self.implies(known.constraint, wanted.constraint)
                for known in root.requirements
            )

        parents, requirements = definition.parents, definition.requirements
        return (
            (not parents or (bool(root.parents) and set(root.parents) <= set(parents)))
            and all(map(is_met, requirements))
            # An operation that is checked alone does not go to a verifier that may look around.
            and not (definition.verifier and (parents or requirements))
        )


class Problem:
    """Unknown types and attributes, and operations and constraints that share them."""

    def __init__(self, solver: Solver) -> None:
        self._solver = solver
        self._state = State(solver.definitions, Budget(0))
        self._unknowns: list[Unknown] = []
        self._applications: list[Application] = []

    def copy(self) -> Problem:
        other = Problem(self._solver)
        other._state = fresh(self._state)
        other._unknowns, other._applications = self._unknowns.copy(), self._applications.copy()
        return other

    def _listed(self, unknown: Unknown) -> Unknown:
        self._unknowns.append(unknown)
        return unknown

    def type(self) -> Unknown:
        return self._listed(self._state.unknowns.new(domains.TYPES))

    def attribute(self) -> Unknown:
        """A type counts as one too."""
        return self._listed(self._state.unknowns.new())

    def constant(self, value: Attribute) -> Unknown:
        return self._listed(self._state.unknowns.exactly(value))

    def types(self) -> Unknown:
        """A list of any length."""
        return self._listed(self._state.unknowns.new_list())

    def like(self, value: Attribute, holes: Mapping[Attribute, Unknown]) -> Unknown:
        """The value with those unknowns in place of some attributes inside it."""
        unknowns = self._state.unknowns
        found = dict(holes)
        for each in value.walk():
            if each in found or not any(child in found for child in each.parameters):
                continue
            found[each] = whole = unknowns.new(domains.of_kinds([each.kind]))
            pieces: dict[Part, Attribute | None] = dict(enumerate(each.parameters))
            if isinstance(each, ArrayAttr):
                pieces["length"] = parts.project("length", each)
            elif (wanted := unknowns.parameter_parts(whole)) is not None:
                pieces = {part: parts.access(each, part) for part in wanted}
            for part, piece in pieces.items():
                if piece is not None:
                    inner = found[piece] if piece in found else self.like(piece, holes)
                    self.equate(self.part(whole, part), inner)
        return found[value] if value in found else unknowns.exactly(value)

    def part(self, unknown: Unknown, part: Part) -> Unknown:
        """A projection such as "type_of", or a child by its index. It is thereby said to exist."""
        inner = self._state.unknowns.new(may_be_shape=part == "shape")
        self._learn(lambda known: known.equate(known.part(unknown, part), inner))
        return inner

    def restrict(self, unknown: Unknown, allowed: Attribute | Iterable[Atom]) -> None:
        domain = domain_of(allowed)
        self._learn(lambda known: known.narrow(unknown, domain))

    def exclude(self, unknown: Unknown, refused: Attribute | Iterable[Atom]) -> None:
        domain = domain_of(refused)
        self._learn(lambda known: known.exclude(unknown, domain))

    def equate(self, first: Unknown, second: Unknown) -> None:
        self._learn(lambda known: known.equate(first, second))

    def _learn(self, change: Callable[[Unknowns], None]) -> None:
        try:
            if not self._state.is_impossible:
                change(self._state.unknowns)
        except Conflict:
            self._state.is_impossible = True

    def constrain(self, unknown: Unknown, constraint: c.Constraint) -> None:
        """The constraint stands alone. The VM does not confirm it."""
        self._state.goals.append(Goal(self._solver.definitions.term(constraint), unknown, Frame()))

    def add(self, application: Application) -> None:
        definition = application.definition
        counts = len(application.operands), len(application.results)
        if counts != (len(definition.operands), len(definition.results)):
            raise ValueError(f"'{definition.name}' needs one entry for each of its groups")
        self._applications.append(application)
        try:
            self._state.goals[:0] = reversed(goals_of(self._state, application, Frame()))
        except Conflict:
            self._state.is_impossible = True

    @property
    def _subject(self) -> Subject:
        inner = (unknown for each in self._applications for unknown in each.unknowns)
        unknowns = tuple(dict.fromkeys([*self._unknowns, *inner]))
        return Subject(self._solver.context, unknowns, tuple(self._applications))

    def may_hold(self) -> bool:
        """False is a proof that it cannot."""
        return _may_hold(fresh(self._state))

    def is_refuted(self) -> bool:
        """Whether it cannot hold, or has only a few candidates and the VM refuses them all."""
        listing = self._subject.instances(self._state, Limits(doubtful=True), _FEW_CANDIDATES)
        return not self.may_hold() or (next(listing, None) is None and listing.is_complete)

    def is_satisfiable(self) -> bool | None:
        """True if the VM confirms an example, False if there can be none, and otherwise None."""
        if not self.may_hold():
            return False
        if self.example():
            return True
        listing = self.instances()
        return True if next(listing, None) else (False if listing.is_complete else None)

    def families(self) -> list[Family]:
        """Every solution is in one of them. Raises OutOfSteps if there are too many."""
        found = map(search.without_negations, search.solutions(fresh(self._state)))
        return families_of(self._subject, chain.from_iterable(found))

    def instances(self, limits: Limits = NO_LIMITS) -> Listing[Instance]:
        return self._subject.instances(self._state, limits)

    def assignments(
        self, unknowns: Sequence[Unknown], values: Sequence[Attribute], most_values: int
    ) -> Iterator[dict[Unknown, Attribute]]:
        """Ways that may hold to give those unknowns some of the values, in the order of these."""
        start, allowed = fresh(self._state), frozenset(values)
        try:
            for unknown in unknowns:
                start.unknowns.narrow(unknown, allowed)
            start.propagate()
        except Conflict:
            return
        pending: list[tuple[State, tuple[Attribute, ...]]] = [(start, ())]
        while pending:
            state, chosen = pending.pop()
            start.budget.steps = MAX_STEPS
            if len(chosen) == len(unknowns):
                if _may_hold(state):
                    yield dict(zip(unknowns, chosen, strict=True))
                continue
            unknown, is_full = unknowns[len(chosen)], len(set(chosen)) >= most_values
            domain = state.unknowns[unknown].domain
            for value in reversed(values):
                if value in domain and (value in chosen or not is_full):
                    with suppress(Conflict):
                        following = state.copy() if len(domain) > 1 else state
                        following.unknowns.fix(unknown, value)
                        following.propagate()
                        pending.append((following, (*chosen, value)))

    def random_instances(self, random: Random, limits: Limits = NO_LIMITS) -> Iterator[Instance]:
        """Without end, unless none can be found. The seed fixes them."""
        return self._subject.random_instances(self._state, random, limits)

    def random_candidates(self, random: Random, limits: Limits = NO_LIMITS) -> Iterator[Instance]:
        """The same, but the VM has not seen them, so they may break rules."""
        return self._subject.random_candidates(self._state, random, limits)

    def example(self, limits: Limits = NO_LIMITS) -> Instance | None:
        return self._subject.example(self._state, limits)
