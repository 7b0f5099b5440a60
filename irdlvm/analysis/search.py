"""Whether anything can meet some constraints of a definition.

The search tries the branches of each `any_of` over unknown attributes. What it cannot reason about,
such as a predicate, it takes to hold. So "impossible" is a proof, and "possible" is not.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from types import MappingProxyType
from typing import NamedTuple

import networkx as nx

from irdlvm.analysis import domains
from irdlvm.analysis.domains import Lookup, Position, Survey, only, within
from irdlvm.analysis.unification import Conflict, Facts, Unknowns
from irdlvm.ir import Attribute, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition
from irdlvm.irdl.parts import in_class

MAX_STEPS = 200_000  # For one definition, and as many again for each 100 of its constraints.
MAX_DEPTH = 6  # How many levels of types bring in the constraints of their parameters.

Choices = Mapping[c.Constraint, int]  # The branch that each `any_of` takes.


class OutOfSteps(Exception):
    pass


class _Scope(NamedTuple):
    """One instance of a definition: the subject of the search, or an unknown inside it."""

    survey: Survey
    owner: int = -1
    depth: int = 0


class _Goal(NamedTuple):
    constraint: c.Constraint
    scope: _Scope
    unknown: int


class Analyser:
    """Knows which types and attributes have instances, and hands out searches."""

    def __init__(self, lookup: Lookup) -> None:
        self._lookup = lookup
        self._surveys: dict[str, Survey] = {}
        self._inhabited: dict[str, bool] = {}

    def survey(self, definition: Definition) -> Survey:
        if definition.name not in self._surveys:
            self._surveys[definition.name] = Survey(definition, self._lookup)
        return self._surveys[definition.name]

    def search(self, definition: Definition) -> Search:
        survey = self.survey(definition)
        self._settle(survey)
        return Search(self, survey)

    def is_inhabited(self, kind: str) -> bool:
        return self._inhabited.get(kind, True)

    def _settle(self, start: Survey) -> None:
        """Find which of the kinds that a definition needs have a finite instance.

        This is a least fixed point: a kind has one if it can be made of kinds known to have one.
        """
        needs: nx.DiGraph[str] = nx.DiGraph()
        pending, unsettled = [start], []
        while pending:
            survey = pending.pop()
            for each in survey.order:
                used = (
                    survey.defined(each.kind) if isinstance(each, c.Base | c.Parametric) else None
                )
                if used is None:
                    continue
                if used.name not in self._inhabited:
                    self._inhabited[used.name] = False
                    unsettled.append(used.name)
                    pending.append(self.survey(used))
                needs.add_edge(survey.definition.name, used.name)
        fresh = needs.subgraph(unsettled)
        work = list(nx.dfs_postorder_nodes(fresh))[::-1]
        while work:
            kind = work.pop()
            if not self._inhabited[kind] and self._may_exist(self._surveys[kind]):
                self._inhabited[kind] = True
                work += fresh.predecessors(kind)

    def _may_exist(self, survey: Survey) -> bool:
        try:
            return Search(self, survey).solve(survey.positions) is not None
        except OutOfSteps:
            return True


class Search:
    """Questions about one definition, which share a budget of steps."""

    def __init__(self, analyser: Analyser, survey: Survey) -> None:
        self.analyser = analyser
        self.survey = survey
        self.steps = MAX_STEPS * (1 + len(survey.order) // 100)

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps

    def solve(
        self,
        positions: Iterable[Position],
        forced: Choices = MappingProxyType({}),
        into_types: bool = True,
    ) -> Choices | None:
        """Branches with which all the positions may be filled, or None if there are none."""
        first = _State(self, forced, into_types)
        for position in positions:
            unknown = first.unknowns.new(domains.TYPES if position.is_type else domains.EVERYTHING)
            first.goals.append(_Goal(position.constraint, _Scope(self.survey), unknown))
        stack: list[Iterator[_State]] = [iter([first])]
        while stack:
            state = next(stack[-1], None)
            if state is None:
                stack.pop()
                continue
            try:
                state.propagate()
                if not state.open:
                    state.check_finished()
                    return state.taken
            except Conflict:
                continue
            stack.append(state.branch())
        return None


class _State:
    def __init__(self, search: Search, forced: Choices, into_types: bool) -> None:
        self.search = search
        self.forced = forced
        self.into_types = into_types
        self.unknowns = Unknowns()
        self.goals: list[_Goal] = []
        self.open: list[_Goal] = []  # Each `any_of` that has no branch yet.
        self.tests: list[_Goal] = []  # What is best checked once all is bound.
        self.bound: dict[tuple[object, ...], int] = {}
        self.taken: dict[c.Constraint, int] = {}

    def branch(self) -> Iterator[_State]:
        """The states that follow from each branch of the `any_of` with the fewest left."""
        options = [self._branches(goal) for goal in self.open]
        self.search.spend(len(options) // 4)
        chosen = min(range(len(options)), key=lambda i: len(options[i]))
        for number in options[chosen]:
            self.search.spend(1 + len(self.bound) // 100)
            state = _State(self.search, self.forced, self.into_types)
            state.unknowns = Unknowns(self.unknowns)
            state.open, state.tests = list(self.open), list(self.tests)
            state.bound, state.taken = dict(self.bound), dict(self.taken)
            state._take(state.open.pop(chosen), number)
            yield state

    def _branches(self, goal: _Goal) -> list[int]:
        domain, outline = self.unknowns.facts(goal.unknown).domain, goal.scope.survey.outline
        inputs = goal.constraint.inputs
        return [i for i, each in enumerate(inputs) if domains.meet(domain, outline[each])]

    def _take(self, goal: _Goal, number: int) -> None:
        if goal.scope.depth == 0:
            self.taken[goal.constraint] = number
        self.goals.append(goal._replace(constraint=goal.constraint.inputs[number]))

    def propagate(self) -> None:
        while self.goals:
            self.search.spend(1)
            goal = constraint, scope, unknown = self.goals.pop()
            key = goal if constraint in scope.survey.unbound else (constraint, scope)
            if key in self.bound:
                self.unknowns.assume(unknown, self.bound[key])
            else:
                self.bound[key] = unknown
                self.unknowns.assume(unknown, Facts(scope.survey.outline[constraint]))
                self._expand(goal)

    def _expand(self, goal: _Goal) -> None:
        constraint, scope, unknown = goal
        match constraint:
            case c.AllOf():
                self.goals += (_Goal(each, scope, unknown) for each in constraint.inputs)
            case c.AnyOf() if scope.depth == 0 and constraint in self.forced:
                self._take(goal, self.forced[constraint])
            case c.AnyOf():
                self.open.append(goal)
            case c.Base() | c.Parametric():
                self._take_apart(constraint.kind, constraint.inputs, scope, unknown)
                self._instantiate(constraint.kind, scope, unknown)
            case c.Projection():
                part = self.unknowns.part(unknown, constraint.function)
                self.goals.append(_Goal(constraint.inner, scope, part))
            case c.Range():
                low = constraint.low if constraint.low > c.Range.LOWEST else Facts().low
                high = constraint.high if constraint.high < c.Range.HIGHEST else Facts().high
                self.unknowns.assume(unknown, Facts(low=low, high=high))
            case c.Class() if constraint.class_name.endswith("_integer"):
                signedness = StringAttr.get(constraint.class_name.removesuffix("_integer"))
                part = self.unknowns.part(unknown, ("!builtin.integer", 1))
                self.unknowns.assume(part, Facts(frozenset({signedness})))
            case c.Class() | c.Not() | c.Compare():
                self.tests.append(goal)

    def _take_apart(
        self, kind: str, parameters: Iterable[c.Constraint], scope: _Scope, unknown: int
    ) -> None:
        for number, parameter in enumerate(parameters):
            self.goals.append(_Goal(parameter, scope, self.unknowns.part(unknown, (kind, number))))

    def _instantiate(self, kind: str, scope: _Scope, unknown: int) -> None:
        """Every instance of a type is verified, so its own constraints hold too."""
        definition = scope.survey.defined(kind) if self.into_types else None
        if definition is None:
            return
        if not self.search.analyser.is_inhabited(kind):
            raise Conflict
        # Where nothing is said of the parameters, it is enough that some instance exists.
        if scope.depth < MAX_DEPTH and self.unknowns.facts(unknown).parts:
            inner = _Scope(self.search.analyser.survey(definition), unknown, scope.depth + 1)
            self._take_apart(kind, definition.roots, inner, unknown)

    def check_finished(self) -> None:
        self.search.spend(len(self.unknowns) // 4)
        self.unknowns.check_finite()
        if not all(map(self._may_pass, self.tests)):
            raise Conflict

    def _may_pass(self, goal: _Goal) -> bool:
        constraint, scope, unknown = goal
        domain = self.unknowns.facts(unknown).domain
        if isinstance(constraint, c.Class):
            name = constraint.class_name
            return any(isinstance(atom, str) or in_class(name, atom) for atom in domain)
        if isinstance(constraint, c.Compare):
            return self._may_compare(constraint, scope, unknown)
        inner = constraint.inputs[0]
        if (other := self.bound.get((inner, scope))) is not None:
            return not self._are_equal(unknown, other)
        return not within(domain, scope.survey.certain[inner])

    def _are_equal(self, first: int, second: int) -> bool:
        (one, facts), (other, more) = self.unknowns.find(first), self.unknowns.find(second)
        return one == other or (only(facts.domain) is not None and facts.domain == more.domain)

    def _may_compare(self, compare: c.Compare, scope: _Scope, unknown: int) -> bool:
        other = self.bound.get((compare.other, scope))
        if isinstance(compare.other, c.Is):
            other = self.unknowns.new(scope.survey.outline[compare.other])
        if other is None:
            return True
        if self._are_equal(unknown, other):
            return compare.relation in ("eq", "le", "ge")
        (low, high), (other_low, other_high) = self._bounds(unknown), self._bounds(other)
        return {
            "lt": low < other_high,
            "le": low <= other_high,
            "gt": high > other_low,
            "ge": high >= other_low,
            "eq": low <= other_high and high >= other_low,
            "ne": not low == high == other_low == other_high,
        }[compare.relation]

    def _bounds(self, unknown: int) -> tuple[float, float]:
        facts = self.unknowns.facts(unknown)
        value: Attribute | None = only(facts.domain)
        if isinstance(value, IntegerAttr):
            return value.value, value.value
        return facts.low, facts.high
