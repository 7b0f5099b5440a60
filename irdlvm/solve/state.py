"""One point of a search: what follows from the terms that must hold, short of any choice."""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from math import inf
from typing import NamedTuple

from irdlvm.ir import ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.graph import UNBOUNDED, Scope, Term
from irdlvm.solve import domains
from irdlvm.solve.definitions import Definitions, part_taken
from irdlvm.solve.domains import only_kind
from irdlvm.solve.relations import Relation, tighten
from irdlvm.solve.unknowns import Bound, Conflict, Unknown, Unknowns

MAX_DEPTH = 6  # How many levels of types bring in the constraints of their parameters unasked.


class OutOfSteps(Exception):
    """The search reached its limit, so the answer is unknown."""


class Budget:
    def __init__(self, steps: int) -> None:
        self.steps = steps

    def spend(self, steps: int = 1) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise OutOfSteps


class Frame:
    """Where variables are bound: one use of a definition, a loop's body or a negation."""

    __slots__ = ("depth", "parent", "scope")

    def __init__(
        self, scope: Scope | None = None, parent: Frame | None = None, depth: int = 0
    ) -> None:
        self.scope = scope
        self.parent = parent
        self.depth: int = parent.depth if parent else depth  # Of types inside types.

    def of(self, term: Term) -> Frame:
        frame = self
        while frame.parent and frame.scope is not term.scope:
            frame = frame.parent
        return frame


class Goal(NamedTuple):
    term: Term
    unknown: Unknown
    frame: Frame
    result: Unknown | None = None  # What a `get` that had to wait gave its child.

    def below(self, term: Term, unknown: Unknown | None = None) -> Goal:
        return Goal(term, self.unknown if unknown is None else unknown, self.frame)

    def inside(self, unknown: Unknown) -> Goal:
        """For the body of a loop or a negation, whose variables are bound afresh."""
        return Goal(self.term.children[0], unknown, Frame(self.term.inner, self.frame))


Bindings = dict[tuple[Term, Frame], Unknown]


def read(bindings: Bindings, goal: Goal) -> Unknown | None:
    """What a `known` or a `compare` reads, if that is bound."""
    other = goal.term.reads
    return bindings.get((other, goal.frame.of(other))) if other else None


def bounds_of(term: Term) -> tuple[Bound, Bound]:
    """Of a `range` or a `length`."""
    low, high = term.detail
    if term.op == "length":
        return low, inf if high == UNBOUNDED else high
    return -inf if low == c.Range.LOWEST else low, inf if high == c.Range.HIGHEST else high


def signedness_of(term: Term) -> Attribute | None:
    """Of a `class` of integer types."""
    name, _, rest = term.detail.partition("_")
    return StringAttr.get(name) if rest == "integer" and term.detail in domains.CLASSES else None


def passes(term: Term, value: Attribute) -> bool | None:
    """The verdict of a `class` or `flags` on one attribute; None for any other term."""
    if term.op == "class" and term.detail in domains.CLASSES:
        return parts.in_class(term.detail, value)
    if term.op == "flags":
        is_typed = isinstance(value, IntegerAttr) and value.type is term.detail.type
        return isinstance(value, IntegerAttr) and is_typed and not value.value & ~term.detail.value
    return None


def is_contiguous(mask: int) -> bool:
    return mask >= 0 and not mask & (mask + 1)


class State:
    def __init__(self, definitions: Definitions, budget: Budget) -> None:
        self.definitions = definitions
        self.budget = budget
        self.unknowns = Unknowns(definitions)
        self.is_impossible = False  # What it was first told has conflicted already.
        self.bindings: Bindings = {}
        self.goals: list[Goal] = []
        self.choices: list[Goal] = []  # Each `any_of` that has no branch yet.
        self.waiting: list[Goal] = []  # What cannot be decided yet, or ever. It may hold.
        self.relations: list[Relation] = []
        self.taken: list[tuple[Term, Term]] = []  # The branches of the outermost definitions.
        # For asking why something fails: a branch that an `any_of` must take, the kinds that have
        # no instance, and whether the definitions of types count at all.
        self.forced: Mapping[c.Constraint, c.Constraint] = {}
        self.empty_kinds = domains.NOTHING
        self.into_types = True
        self.taken_before: Container[tuple[Term, Term]] = ()  # These branches are tried last.

    def copy(self, budget: Budget | None = None) -> State:
        other = State.__new__(State)
        other.__dict__.update(self.__dict__)
        other.budget = budget or self.budget
        other.budget.spend(1 + len(self.unknowns) // 100)
        other.unknowns = Unknowns(self.definitions, self.unknowns)
        other.bindings, other.goals = self.bindings.copy(), self.goals.copy()
        other.choices, other.waiting = self.choices.copy(), self.waiting.copy()
        other.relations, other.taken = self.relations.copy(), self.taken.copy()
        return other

    def propagate(self) -> None:
        if self.is_impossible:
            raise Conflict
        while True:
            while self.goals:
                self.budget.spend()
                self._use(self.goals.pop())
            version = self.unknowns.version
            waiting, self.waiting = self.waiting, []
            self.budget.spend((len(waiting) + len(self.relations)) // 4)
            self.waiting += (goal for goal in waiting if not self._retry(goal))
            if self.relations:
                self.relations = tighten(self.unknowns, self.relations)
            if not self.goals and version == self.unknowns.version:
                return
            self.budget.spend()

    def _use(self, goal: Goal) -> None:
        term, unknown, definitions = goal.term, goal.unknown, self.definitions
        if term in definitions.is_variable:
            key = term, goal.frame.of(term)
            if key in self.bindings:
                self.unknowns.equate(unknown, self.bindings[key])
                return
            self.bindings[key] = unknown
        self.unknowns.narrow(unknown, definitions.outline.get(term, domains.EVERYTHING))
        if self.empty_kinds and self.into_types:
            self.unknowns.narrow(
                unknown, domains.without(self.unknowns[unknown].domain, self.empty_kinds)
            )
        if term not in definitions.is_plain or (self.forced and term.source):
            self._expand(goal)

    def _expand(self, goal: Goal) -> None:
        term, unknown, unknowns = goal.term, goal.unknown, self.unknowns
        match term.op:
            case "all":
                self.goals += map(goal.below, reversed(term.children))
            case "any_of" | "values" if not goal.frame.depth and (
                branch := term.source and self.forced.get(term.source)
            ):
                self._force(goal, branch)
            case _ if term in self.definitions.is_plain:
                pass
            case "any_of":
                self.choices.append(goal)
            case "get" if (part := part_taken(term)) is not None:
                self.goals.append(goal.below(term.children[0], unknowns.part(unknown, part)))
                if self.into_types and goal.frame.depth < MAX_DEPTH:
                    self._obey_definition(unknown, goal.frame.depth + 1)
            case "get":
                result = unknowns.new(may_be_shape=True)
                self.goals.append(goal.below(term.children[0], result))
                self.waiting.append(goal._replace(result=result))
            case "class" if signedness := signedness_of(term):
                unknowns.fix(unknowns.part(unknown, "signedness"), signedness)
            case "range" | "length":
                number = unknowns.part(unknown, "value" if term.op == "range" else "length")
                unknowns.bound(number, *bounds_of(term))
            case "flags":
                mask = term.detail.value
                unknowns.fix(unknowns.part(unknown, 0), term.detail.type)
                if mask >= 0:
                    unknowns.bound(unknowns.part(unknown, "value"), 0, mask)
                if not is_contiguous(mask):
                    self.waiting.append(goal)
            case "not" if self.definitions.is_test(term.children[0]):
                unknowns.exclude(unknown, self.definitions.outline[term.children[0]])
            case _:
                self.waiting.append(goal)

    def _force(self, goal: Goal, branch: c.Constraint) -> None:
        if isinstance(branch, c.Is):
            self.unknowns.fix(goal.unknown, branch.value)
        else:
            self.goals += [goal.below(x) for x in goal.term.children if x.source is branch][:1]

    def _retry(self, goal: Goal) -> bool:
        """Whether the goal need not wait any longer."""
        term, unknown, unknowns = goal.term, goal.unknown, self.unknowns
        value = unknowns.value(unknown)
        match term.op:
            case "compare" if (other := self.compared(goal, self.bindings)) is not None:
                left, right = unknowns.part(unknown, "value"), unknowns.part(other, "value")
                self.relations.append(Relation(left, term.detail[0], right))
            case "known" if (other := read(self.bindings, goal)) is not None:
                unknowns.equate(unknown, other)
            case "not" if (
                term.children[0].op == "known"
                and (other := read(self.bindings, goal.inside(unknown))) is not None
            ):
                self.relations.append(Relation(unknown, "ne", other))
            case "loop" if (items := self.items(unknown)) is not None:
                self.goals += map(goal.inside, items)
            case "get" if value and goal.result is not None and self.can_get(term):
                if (found := self.get(term, value)) is None:
                    raise Conflict
                unknowns.fix(goal.result, found)
            case _ if value and (verdict := passes(term, value)) is not None:
                if not verdict:
                    raise Conflict
            case _:
                return False
        return True

    def compared(self, goal: Goal, bindings: Bindings) -> Unknown | None:
        constant = goal.term.detail[1]
        return self.unknowns.exactly(constant) if constant else read(bindings, goal)

    def can_get(self, term: Term) -> bool:
        return term.detail[0] == "call_view" and self.definitions.context is not None

    def get(self, term: Term, value: Attribute) -> Attribute | None:
        assert self.definitions.context is not None
        return self.definitions.context.view(term.detail[1], value)

    def items(self, unknown: Unknown) -> Sequence[Unknown] | None:
        """Of a list whose length is known."""
        unknowns = self.unknowns
        if isinstance(value := unknowns.value(unknown), ArrayAttr):
            return [unknowns.exactly(item) for item in value.elements]
        unknowns.part(unknown, "length")
        wanted = unknowns.parameter_parts(unknown)
        return None if wanted is None else [unknowns.part(unknown, part) for part in wanted]

    def _obey_definition(self, unknown: Unknown, depth: int) -> None:
        """Every instance of a type is verified, so its own constraints hold too."""
        facts = self.unknowns[unknown]
        kinds = {domains.kind_of(atom) for atom in facts.domain}
        if facts.obeys_definition or len(kinds) != 1:
            return
        [kind] = kinds
        definition = self.definitions.defined(kind) if len(kind) > 1 else None
        if definition and self.definitions.parameter_parts(kind) is not None:
            self.unknowns.update(unknown, facts._replace(obeys_definition=True))
            frame = Frame(depth=depth)
            for index, root in enumerate(self.definitions.graph(definition).roots):
                self.goals.append(Goal(root.term, self.unknowns.part(unknown, index), frame))

    def is_taken_apart(self, unknown: Unknown) -> bool:
        """Whether `take_apart` would add nothing."""
        facts = self.unknowns[unknown]
        if self.unknowns.parameter_parts(unknown) is None:
            return True
        is_checked = facts.obeys_definition or only_kind(facts.domain) in parts.BUILTINS
        return is_checked and self.unknowns.parameters(unknown) is not None

    def take_apart(self, unknown: Unknown) -> None:
        """Give each parameter an unknown, under the constraints of the kind's definition."""
        if (wanted := self.unknowns.parameter_parts(unknown)) is not None:
            self._obey_definition(unknown, 1)
            for part in wanted:
                self.unknowns.part(unknown, part)

    def _only_tests(self, goal: Goal) -> bool:
        term, find = goal.term, self.unknowns.find
        bound = self.bindings.get((term, goal.frame.of(term)))
        is_bound_to_it = bound is not None and find(bound) == find(goal.unknown)
        return self.definitions.is_test(term) or (
            is_bound_to_it and term in self.definitions.is_plain
        )

    def branches(self) -> Iterator[State]:
        """The states that follow from each branch of the `any_of` with the fewest left."""
        outline = self.definitions.outline
        options = [
            [x for x in goal.term.children if self.unknowns.may_be_in(goal.unknown, outline[x])]
            for goal in self.choices
        ]
        self.budget.spend(len(options) // 4)
        # Of equals the oldest goes first, as it tends to bind what the later ones use.
        chosen = min(range(len(options)), key=lambda index: len(options[index]))
        goal = self.choices.pop(chosen)
        for branch in sorted(options[chosen], key=lambda x: (goal.term, x) in self.taken_before):
            state = self.copy()
            state.goals.append(goal.below(branch))
            if goal.frame.depth == 0:
                state.taken.append((goal.term, branch))
            yield state
            if self._only_tests(goal.below(branch)):  # That state covers all of its outline.
                try:
                    self.unknowns.exclude(goal.unknown, outline[branch])
                except Conflict:
                    return
