"""The positions and constraints of a definition, and asking the solver about some of them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

import networkx as nx

from irdlvm.diagnostics import Origin
from irdlvm.irdl import constraints as c
from irdlvm.irdl.graph import Term, in_post_order
from irdlvm.irdl.model import Definition, OperationDefinition, Slot, TypeDefinition
from irdlvm.solve import search
from irdlvm.solve.definitions import Definitions, Lookup
from irdlvm.solve.domains import EVERYTHING, TYPES, Domain, only
from irdlvm.solve.state import Budget, Frame, Goal, OutOfSteps, State

MAX_STEPS = 200_000  # For one definition, and as many again for each 100 of its constraints.

Choices = Mapping[c.Constraint, c.Constraint]  # The branch that each `any_of` takes.
NO_CHOICES: Choices = MappingProxyType({})


class Position(NamedTuple):
    """Where a definition applies a constraint."""

    label: str  # Such as "operand 'lhs'".
    constraint: c.Constraint
    is_required: bool  # Whether every instance has an attribute here.
    is_type: bool
    origin: Origin | None
    restates: bool = False  # It may be the same attribute as another position.


def positions(definition: Definition) -> Iterator[Position]:
    def each(role: str, slots: Iterable[Slot], is_type: bool, owner: str = "") -> list[Position]:
        return [
            Position(
                f"{role} {number}{owner}" if owner else f"{role} '{slot.name}'",
                slot.constraint,
                slot.variadicity == "single" or slot.default is not None,
                is_type and not c.is_list(slot.constraint),
                slot.origin,
            )
            for number, slot in enumerate(slots)
        ]

    if not isinstance(definition, OperationDefinition):
        yield from each("parameter", definition.parameters, False)
        return
    yield from each("operand", definition.operands, True)
    yield from each("result", definition.results, True)
    yield from each("attribute", definition.attributes, False)
    for region in definition.regions:
        for found in each("argument", region.arguments or (), True, f" of region '{region.name}'"):
            yield found if region.variadicity == "single" else found._replace(is_required=False)
    yield from each("successor", definition.successors, False)
    for required in definition.requirements:
        label, restates = f"'{required.path}'", required.owner == "self"
        yield Position(label, required.constraint, False, False, required.origin, restates)


class Analyser:
    """Knows which types and attributes have instances."""

    def __init__(self, lookup: Lookup) -> None:
        self.definitions = Definitions(lookup)
        self.empty_kinds: set[str] = set()
        self._settled: set[str] = set()

    def survey(self, definition: Definition) -> Survey:
        self._settle(definition)
        return Survey(self, definition)

    def kinds_in(self, constraints: Iterable[c.Constraint]) -> list[TypeDefinition]:
        kinds = (each.kind for each in constraints if isinstance(each, c.Base | c.Parametric))
        return list(filter(None, map(self.definitions.defined, dict.fromkeys(kinds))))

    def _settle(self, start: Definition) -> None:
        """Find which of the kinds that a definition needs have a finite instance.

        This is a least fixed point: a kind has one if it can be made of kinds known to have one.
        """
        needs: nx.DiGraph[str] = nx.DiGraph()
        pending = [start]
        unsettled: dict[str, Definition] = {}
        while pending:
            user = pending.pop()
            for used in self.kinds_in(c.reachable(user.roots)):
                if used.name not in self._settled:
                    self._settled.add(used.name)
                    unsettled[used.name] = used
                    pending.append(used)
                needs.add_edge(user.name, used.name)
        self.empty_kinds.update(unsettled)
        fresh = needs.subgraph(unsettled)
        work = list(nx.dfs_postorder_nodes(fresh))[::-1] if unsettled else []
        while work:
            kind = work.pop()
            if kind in self.empty_kinds and self._may_exist(unsettled[kind]):
                self.empty_kinds.remove(kind)
                work += fresh.predecessors(kind)

    def _may_exist(self, definition: Definition) -> bool:
        survey = Survey(self, definition)
        try:
            return survey.solve(survey.positions) is not None
        except OutOfSteps:
            return True


class Survey:
    """Questions about one definition, which share a budget of steps."""

    def __init__(self, analyser: Analyser, definition: Definition) -> None:
        self.analyser = analyser
        self.definition = definition
        self.positions = list(positions(definition))
        self.order = c.in_definition_order(definition.roots)
        self.uses = Counter(definition.roots)
        self.uses.update(operand for each in self.order for operand in c.operands_of(each))
        self.budget = Budget(MAX_STEPS * (1 + len(self.order) // 100))
        self._covering_budget = Budget(self.budget.steps)
        self._definitions = analyser.definitions
        self._empty_kinds = frozenset(analyser.empty_kinds)
        self._taken: set[tuple[Term, Term]] = set()
        # Lists and negations copy a constraint. Its outermost term stands for it.
        self._terms: dict[c.Constraint, Term] = {}
        roots = self._definitions.graph(definition).roots
        terms = reversed(list(in_post_order(root.term for root in roots)))
        for term in sorted(terms, key=lambda term: term.scope.depth):
            if term.source and term.op != "known":
                self._terms.setdefault(term.source, term)

    def _term(self, constraint: c.Constraint) -> Term:
        return self._terms.get(constraint) or self._definitions.term(constraint)

    def outline(self, constraint: c.Constraint) -> Domain:
        """Whatever the constraint accepts is in this."""
        if isinstance(constraint, c.Is):
            return frozenset([constraint.value])
        return self._definitions.outline[self._term(constraint)]

    def ties(self, constraint: c.Constraint) -> bool:
        """Whether the value that one use gives the constraint can matter to another use."""
        return self.uses[constraint] > 1 and only(self.outline(constraint)) is None

    def solve(
        self, positions: Iterable[Position], forced: Choices = NO_CHOICES, into_types: bool = True
    ) -> Choices | None:
        """Branches with which all the positions may be filled, or None if there are none."""
        start, frame = State(self._definitions, self.budget), Frame()
        start.forced, start.into_types, start.empty_kinds = forced, into_types, self._empty_kinds
        start.taken_before = self._taken  # So that few solutions show that all branches live.
        for position in positions:
            # A position without a label is anywhere, and so perhaps inside `irdlvm.shape`.
            domain = TYPES if position.is_type else EVERYTHING
            unknown = start.unknowns.new(domain, may_be_shape=not position.label)
            start.goals.append(Goal(self._term(position.constraint), unknown, frame))
        found = search.possible(start)
        if found is None:
            return None
        self._taken.update(found.taken)
        return {x.source: branch.source for x, branch in found.taken if x.source and branch.source}

    def is_covered(self, branch: c.Constraint, others: Sequence[c.Constraint]) -> bool:
        """Whether the others are shown to accept all that it does, however values are bound."""
        start, frame = State(self._definitions, self._covering_budget), Frame()
        unknown = start.unknowns.new(may_be_shape=True)
        start.goals.append(Goal(self._term(branch), unknown, frame))
        goals = [Goal(self._term(other), unknown, frame) for other in others]
        try:
            return all(
                search.surely_holds(state, goals, None, alternatives=True)
                for state in search.solutions(start)
            )
        except OutOfSteps:
            return False
