"""The two questions about terms: may they hold, and must they.

`solutions` drops only what is impossible, and `surely_holds` accepts only what is certain. A
negation turns each into the other. A term that neither knows may hold, and is not certain.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from math import inf
from typing import NamedTuple

from irdlvm.irdl.graph import Term
from irdlvm.irdl.parts import BUILTIN_PARAMETERS
from irdlvm.solve import domains
from irdlvm.solve.definitions import part_taken
from irdlvm.solve.domains import Domain, Part, within
from irdlvm.solve.relations import Relation, surely
from irdlvm.solve.state import (
    Bindings,
    Frame,
    Goal,
    State,
    bounds_of,
    is_contiguous,
    passes,
    read,
    signedness_of,
)
from irdlvm.solve.unknowns import Bound, Conflict, Unknown

MAX_CASES = 32  # That a negation may divide a family into.


class Membership(NamedTuple):
    unknown: Unknown
    domain: Domain


# What a state leaves open, and a term needs to know.
Question = Membership | Relation


def solutions(start: State) -> Iterator[State]:
    """States without choices that together cover `start`, which is used up."""
    stack: list[Iterator[State]] = [iter([start])]
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
            continue
        try:
            state.propagate()
            if state.choices:
                stack.append(state.branches())
                continue
            state.budget.spend(len(state.unknowns) // 16)
            state.unknowns.check_finite()
            _decide_negations(state)
        except Conflict:
            continue
        yield state


def _decide_negations(state: State) -> None:
    negations = [goal for goal in state.waiting if goal.term.op == "not"]
    if not negations:
        return
    others = state.waiting = [goal for goal in state.waiting if goal.term.op != "not"]
    undecided = []
    for goal in negations:
        inner = goal.inside(goal.unknown)
        if any(assuming(state, [inner])):
            if _Proof(state.copy(), inner.frame).holds([inner]):
                raise Conflict
            undecided.append(goal)
    state.waiting = others + undecided


def assuming(state: State, goals: Iterable[Goal]) -> Iterator[State]:
    state = state.copy()
    state.goals += goals
    return solutions(state)


def narrowed(state: State, unknown: Unknown, domain: Domain) -> Iterator[State]:
    state = state.copy()
    try:
        state.unknowns.narrow(unknown, domain)
        state.take_apart(unknown)
    except Conflict:
        return iter(())
    return solutions(state)


def answers(state: State, question: Question, answer: bool) -> Iterator[State]:
    """The part of the state in which the question has that answer."""
    if isinstance(question, Membership) and answer:
        return narrowed(state, *question)
    state = state.copy()
    try:
        if isinstance(question, Membership):
            state.unknowns.exclude(*question)
        else:
            state.relations.append(question if answer else question.opposite)
    except Conflict:
        return iter(())
    return solutions(state)


def possible(start: State) -> State | None:
    """A solution, sought harder: related unknowns that have few values are given one."""
    stack = [solutions(start)]
    while stack:
        state = next(stack[-1], None)
        if state is None:
            stack.pop()
            continue
        related = [side for each in state.relations for side in (each.left, each.right)]
        related += (goal.unknown for goal in state.waiting if goal.term.op in ("not", "class"))
        sizes = {side: state.unknowns[side].domain for side in related}
        few = [side for side, d in sizes.items() if len(d) > 1 and domains.is_finite(d)]
        if not few:
            return state
        stack.append(_each_value(state, min(few, key=lambda side: len(sizes[side]))))
    return None


def _each_value(state: State, unknown: Unknown) -> Iterator[State]:
    for value in domains.in_order(state.unknowns[unknown].domain):
        yield from narrowed(state, unknown, frozenset([value]))


def partition(
    start: State, goals: Sequence[Goal], own: Frame | None, alternatives: bool = False
) -> Iterator[tuple[State, bool | None]]:
    """Parts of a solution, with whether the goals hold on all of each, on none, or who knows.

    Only the variables of `own` and of the frames inside it may be bound. With `alternatives`,
    one of the goals is enough, and failing counts as not known.
    """
    ways = [[goal] for goal in goals] if alternatives else [goals]
    pending = [start]
    while pending:
        state = pending.pop()
        proof = _Proof(state.copy(), own)
        try:
            if any(map(proof.holds, ways)):
                yield state, True
                continue
        except Conflict:
            continue
        # Alternatives may be many, and nobody asks whether they all fail.
        if not alternatives and not any(assuming(state, goals)):
            yield state, False
        elif proof.question is None:
            yield state, None
        else:
            # The question may be about a part that only the proof's copy has an unknown for.
            for answer in (False, True):
                pending += answers(proof.state, proof.question, answer)


def without_negations(start: State) -> list[State]:
    """A solution in parts, in which its negations are decided if a few cases do that."""
    states = [start]
    for goal in [goal for goal in start.waiting if goal.term.op == "not"]:
        states = [part for state in states for part in _by_cases(state, goal)]
    return states


def _by_cases(state: State, negation: Goal) -> list[State]:
    if negation not in state.waiting:
        return [state]
    relieved = state.copy()
    relieved.waiting.remove(negation)
    parts = list(islice(partition(relieved, [negation], None), MAX_CASES + 1))
    if len(parts) > MAX_CASES or any(verdict is None for _, verdict in parts):
        return [state]
    return [part for part, verdict in parts if verdict]


def surely_holds(
    start: State, goals: Sequence[Goal], own: Frame | None, alternatives: bool = False
) -> bool:
    return all(verdict for _, verdict in partition(start, goals, own, alternatives))


class _Attempt(NamedTuple):
    goals: list[Goal]
    bindings: Bindings
    late: list[Goal]  # What reads variables, and so waits until all are bound.


class _Proof:
    """Runs terms as the VM does, on attributes that are known in part.

    It learns nothing about them. The first thing that it lacked is left in `question`.
    """

    def __init__(self, state: State, own: Frame | None) -> None:
        self.state = state
        self.unknowns = state.unknowns
        self.definitions = state.definitions
        self.own = own
        self.question: Question | None = None

    def holds(self, goals: Sequence[Goal]) -> bool:
        attempts = [_Attempt(list(reversed(goals)), self.state.bindings.copy(), [])]
        while attempts:
            attempt, is_alive = attempts.pop(), True
            while is_alive and attempt.goals:
                is_alive = self._step(attempt.goals.pop(), attempt, attempts)
            if is_alive and all(self._holds_late(goal, attempt.bindings) for goal in attempt.late):
                return True
        return False

    def _ask(self, question: Question) -> bool:
        self.question = self.question or question
        return False

    def _is_in(self, unknown: Unknown, domain: Domain) -> bool:
        if within(self.unknowns[unknown].domain, domain):
            return True
        return self.unknowns.may_be_in(unknown, domain) and self._ask(Membership(unknown, domain))

    def _is_true(self, relation: Relation) -> bool:
        if surely(self.unknowns, self.state.relations, relation):
            return True
        is_false = surely(self.unknowns, self.state.relations, relation.opposite)
        return not is_false and self._ask(relation)

    def _is_between(self, number: Unknown, low: Bound, high: Bound) -> bool:
        facts = self.unknowns[number]
        return (low <= facts.low and facts.high <= high) or all(
            self._is_true(Relation(number, relation, self.unknowns.number(int(bound))))
            for relation, bound in (("ge", low), ("le", high))
            if abs(bound) != inf
        )

    def _may_bind(self, frame: Frame | None) -> bool:
        while frame is not self.own and frame is not None:
            frame = frame.parent
        return frame is not None

    def _step(self, goal: Goal, attempt: _Attempt, others: list[_Attempt]) -> bool:
        self.state.budget.spend()
        term, unknown = goal.term, goal.unknown
        if not self._is_in(unknown, self.definitions.outline.get(term, domains.EVERYTHING)):
            return False
        if term in self.definitions.is_variable:
            frame = goal.frame.of(term)
            if (term, frame) in attempt.bindings:
                return self._is_true(Relation(unknown, "eq", attempt.bindings[term, frame]))
            is_local = frame.parent is not None and self.own is None
            if self.definitions.ties(term) and not (is_local or self._may_bind(frame)):
                return False
            attempt.bindings[term, frame] = unknown
        if term in self.definitions.is_plain:
            return True
        match term.op:
            case "all":
                attempt.goals.extend(map(goal.below, reversed(term.children)))
            case "any_of":
                others += (
                    _Attempt([*attempt.goals, goal.below(x)], {**attempt.bindings}, [*attempt.late])
                    for x in reversed(term.children)
                )
                return False  # Those attempts carry on in place of this one.
            case "get" if (inner := self._get(term, unknown)) is not None:
                attempt.goals.append(goal.below(term.children[0], inner))
            case "loop" if (items := self.state.items(unknown)) is not None:
                attempt.goals.extend(map(goal.inside, items))
            case "loop" | "not" | "compare" | "known":
                attempt.late.append(goal)
            case _:
                return self._passes(term, unknown)
        return True

    def _get(self, term: Term, unknown: Unknown) -> Unknown | None:
        part, value = part_taken(term), self.unknowns.value(unknown)
        if part is None:
            found = self.state.get(term, value) if value and self.state.can_get(term) else None
            return self.unknowns.exactly(found) if found else self._assumed(term, unknown)
        if not self._has(unknown, part):
            return None
        if not self.state.is_taken_apart(unknown):
            self._ask(Membership(unknown, self.unknowns[unknown].domain))
        return self.unknowns.part(unknown, part)

    def _has(self, unknown: Unknown, part: Part) -> bool:
        """Whether the part surely exists, for a member of the kinds that may have it."""
        facts, child = self.unknowns[unknown], 0 if part == "type_of" else part
        if isinstance(child, str) or child in facts.parts:
            return True
        kinds = {atom for atom in facts.domain if isinstance(atom, str)}
        if not self._is_in(unknown, domains.having(facts.domain, child, domains.EVERYTHING)):
            return False
        if part == "type_of":  # A string may have no type.
            return self._is_in(unknown, facts.domain - {"#builtin.string", "#builtin.opaque"})
        if kinds == domains.ARRAYS:
            return self._is_between(self.unknowns.part(unknown, "length"), child + 1, inf)
        return all(child in self._children(kind) for kind in kinds)

    def _children(self, kind: str) -> Sequence[Part]:
        if kind in BUILTIN_PARAMETERS:
            return [parameter.access for parameter in BUILTIN_PARAMETERS[kind]]
        return self.definitions.parameter_parts(kind) or ()

    def _assumed(self, term: Term, unknown: Unknown) -> Unknown | None:
        """If the state takes the same test to hold: the unknown, or what that `get` gave."""
        for other in self.state.waiting:
            is_alike = (other.term.op, other.term.detail) == (term.op, term.detail)
            if is_alike and term.detail and self.unknowns.are_equal(unknown, other.unknown):
                return unknown if other.result is None else other.result
        return None

    def _passes(self, term: Term, unknown: Unknown) -> bool:
        unknowns = self.unknowns
        value = unknowns.value(unknown)
        if value and (verdict := passes(term, value)) is not None:
            return verdict
        match term.op:
            case "class" if signedness := signedness_of(term):
                return self._is_in(unknowns.part(unknown, "signedness"), frozenset([signedness]))
            case "range" | "length":
                number = unknowns.part(unknown, "value" if term.op == "range" else "length")
                return self._is_between(number, *bounds_of(term))
            case "flags" if is_contiguous(mask := term.detail.value):
                is_typed = self._is_in(unknowns.part(unknown, 0), frozenset([term.detail.type]))
                return is_typed and self._is_between(unknowns.part(unknown, "value"), 0, mask)
            case "class" | "flags" | "predicate" | "holds":
                return self._assumed(term, unknown) is not None
        return False

    def _holds_late(self, goal: Goal, bindings: Bindings) -> bool:
        term, unknown = goal.term, goal.unknown
        if term.op == "known":
            other = read(bindings, goal)
            return other is not None and self._is_true(Relation(unknown, "eq", other))
        if term.op == "compare":
            other = self.state.compared(goal, bindings)
            if other is None or not all(self._is_in(x, domains.INTEGERS) for x in (unknown, other)):
                return False
            left, right = (self.unknowns.part(side, "value") for side in (unknown, other))
            return self._is_true(Relation(left, term.detail[0], right))
        state = self.state.copy()
        state.bindings = bindings.copy()
        if term.op == "loop":
            return self._holds_for_any_item(state, goal)
        inner = goal.inside(unknown)
        if not any(assuming(state, [inner])):
            return True
        # What keeps the negated term from surely holding is what decides the negation.
        self.state.bindings, outer = bindings, self.state.bindings
        proof = _Proof(self.state, inner.frame)
        is_refuted = proof.holds([inner])
        self.state.bindings = outer
        return not is_refuted and proof.question is not None and self._ask(proof.question)

    def _holds_for_any_item(self, state: State, loop: Goal) -> bool:
        """For a list of unknown length: whatever its other loops allow, this one does."""
        facts = state.unknowns[loop.unknown]
        if domains.is_finite(facts.domain):
            first = domains.in_order(facts.domain)[0]
            return self._ask(Membership(loop.unknown, frozenset([first])))
        item, same = state.unknowns.new(facts.items), state.unknowns.find(loop.unknown)
        loops = [x for x in state.waiting if x.term.op == "loop"]
        known = [x.inside(item) for x in loops if state.unknowns.find(x.unknown) == same]
        body = loop.inside(item)
        return all(surely_holds(each, [body], body.frame) for each in assuming(state, known))
