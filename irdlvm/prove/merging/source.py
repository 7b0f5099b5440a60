"""The execution of the source, in which its values give way to the target's."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from irdlvm.ir import Operation, Value
from irdlvm.prove.merging.lemmas import Lemmas
from irdlvm.prove.merging.matching import Matcher, Wanted
from irdlvm.prove.merging.sides import Call, Caller, Target
from irdlvm.prove.merging.simulation import Simulation
from irdlvm.prove.normalise import Normaliser
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame
from irdlvm.semantics.machine import Choice
from irdlvm.semantics.operations import Purpose
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Term, in_order, negative, rebuild
from irdlvm.terms.primitives import BOOL

_Item = TypeVar("_Item")
Picks = dict[Term, Term]  # What the source takes for the variables of its choices.


class Merged(NamedTuple):
    """We may see an equality that the pass did not. Then the next operation needs the old form."""

    datum: Datum
    unmerged: Datum


def _next_of(items: deque[_Item]) -> _Item:
    """Each in turn, and then the last one again."""
    return items.popleft() if len(items) > 1 else items[0]


class Source(Caller):
    """Its terms mean what `normalise` makes of them, since that holds the choices that it took."""

    def __init__(self, target: Target, lemmas: Lemmas) -> None:
        super().__init__(target.layout, "source", target.deadline, target.opaque)
        self.normalise = Normaliser()
        self._offered: dict[Scalar, Scalar] = {}  # Those of the target, by their normal forms.
        simulation, points = Simulation(), set[Term]()
        for scalar in target.scalars:
            self.check_time()
            # The source will find that such a value is constant, so the target must too.
            value = self.normalise(scalar.value)
            if (fixed := lemmas.constant(value, simulation(value), points)) is not None:
                self.normalise.done[scalar.value] = self.normalise.done[value] = fixed
            points.update((value, value.number))
            self._offered.setdefault(self._normal(scalar), scalar)
        self.matcher = Matcher(self._offered, lemmas, simulation)
        for scalar in (scalar for entry in self.layout.inputs for scalar in entry.datum):
            self.matcher.claim(scalar)
        self._targets_choices: defaultdict[object, deque[Term]] = defaultdict(deque)
        for choice in target.choices:
            self._targets_choices[self._subject(choice, {})].append(choice.variable)
        self._targets_calls: defaultdict[object, deque[str]] = defaultdict(deque)
        for call in target.opaque_calls:
            self._targets_calls[self._inputs_of(call)].append(call.stem)
        self._merged: dict[Value, Merged] = {}
        self._settled = 0  # The number of choices that have been taken.
        self._conditions: list[tuple[Term, Term]] = []  # Of undefined behaviour, with their guards.
        self._undefined = FALSE  # Those so far, normalised.

    def stem_of(self, call: Call) -> str:
        """The target's callee refines ours, so ours may do what that did on the same arguments."""
        stems = self._targets_calls.get(self._inputs_of(call))
        return _next_of(stems) if stems else call.stem

    def undefined_if(self, condition: Term, reason: str) -> None:
        super().undefined_if(condition, reason)
        if condition is not FALSE:
            self._conditions.append((self.guard, condition))

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        if self.matcher.lemmas.is_exhausted:
            raise Undecided.because("too many values could not be compared")
        others = self._from_unmerged(operation, frame, operands) or results
        picks = self._imitate_target()
        self._note_excuses(picks)
        for value, datum, other in zip(operation.results, results, others, strict=True):
            pairs = [self._merge(*both, picks) for both in zip(datum, other, strict=True)]
            self._merged[value] = Merged(*zip(*pairs, strict=True)) if pairs else Merged((), ())
        self.normalise.done.update(picks)
        frame.bind(operation.results, [self._merged[value].datum for value in operation.results])

    def _from_unmerged(
        self, operation: Operation, frame: Frame, operands: list[Datum]
    ) -> Sequence[Datum] | None:
        """The results if the operands had not been merged. The source may run either way."""
        unmerged = [
            known.unmerged if (known := self._merged.get(value)) and known.datum is datum else datum
            for value, datum in zip(operation.operands, operands, strict=True)
        ]
        if unmerged == operands or self._settled < len(self.choices):
            return None
        step = self.prepare(operation, frame)
        return step.meaning.evaluate(step.site, *unmerged) if step.meaning and step.site else None

    def _imitate_target(self) -> Picks:
        """For each new choice, the target's about the same values, or else the default."""
        picks: Picks = {}
        for choice in self.choices[self._settled :]:
            alike = self._targets_choices.get(self._subject(choice, picks))
            picks[choice.variable] = _next_of(alike) if alike else self._own_pick(choice, picks)
        self._settled = len(self.choices)
        return picks

    def _own_pick(self, choice: Choice, picks: Picks) -> Term:
        """An operation that gives the number of an operand may have been folded to that operand."""
        if choice.purpose is Purpose.NAN:
            number = self._with(picks, choice.about[0]).number
            for operand in (self.normalise(s.value) for datum in self.operands for s in datum):
                if operand.number is number:
                    return operand
        return self._with(picks, choice.default)

    def _note_excuses(self, picks: Picks) -> None:
        for guard, condition in self._conditions:
            # To normalise a condition that depends on a choice would be to take that choice.
            if not any(term in picks for term in in_order([condition], self.normalise.done)):
                self.matcher.add_excuse(guard, self.normalise(condition))
                self._undefined |= self.normalise(guard & condition)
        self._conditions.clear()

    def _merge(self, scalar: Scalar, other: Scalar, picks: Picks) -> tuple[Scalar, Scalar]:
        """What stands for the scalar, and its old form. `other` is from the operands' old forms."""
        self.check_time()
        matcher = self.matcher
        normal, found = self._match(scalar, picks)
        if other != scalar and not (found and matcher.is_new(found)):
            other_normal, better = self._match(other, picks, only_new=found is not None)
            if better and (found is None or matcher.is_new(better)):
                normal, found = other_normal, better
        merged = self._offered.get(found, found) if found else scalar
        is_plain = found == normal and (other == scalar or matcher.is_new(normal))
        matcher.claim(self._normal(merged))
        if is_plain:
            return merged, merged
        matcher.add_points(self._normal(other))
        return merged, other

    def _match(
        self, scalar: Scalar, picks: Picks, only_new: bool = False
    ) -> tuple[Scalar, Scalar | None]:
        """Its normal form, and what refines that. The choices that it depends on are now taken."""
        done = self.normalise.done
        free = [term for term in in_order(scalar, done) if term in picks] if picks else []

        def aim(value: Term) -> Picks:
            """Choose the value's sign or its bits, wherever one of those is to be chosen."""
            hints = {value.sort: value, BOOL: negative(value)}
            return picks | {choice: hints[choice.sort] for choice in free if choice.sort in hints}

        def aiming_at(value: Term) -> Scalar:
            return Scalar(*map(partial(self._with, aim(value)), scalar))

        normal = Scalar(*(self._with(picks, term) for term in scalar))
        found = self._plain_match(normal)
        if found is None:
            found = self.matcher.find(self._wanted(normal, aiming_at if free else None), only_new)
            # Poison keeps every invariant, and a value in its place may not.
            if found and found.poison is not normal.poison and self.layout.semantics.invariants:
                found = None
            picks.update(aim(found.value) if found and free else {})
        done.update((choice, picks[choice]) for choice in free)
        return normal, found

    def _plain_match(self, normal: Scalar) -> Scalar | None:
        if normal.poison is TRUE:
            return Scalar(normal.value.like(0), TRUE)
        # A constant keeps its poison, since the target may compute it from the same operands.
        is_constant = normal.value.value is not None
        return normal if is_constant or normal in self._offered else None

    def _wanted(self, normal: Scalar, aiming_at: Callable[[Term], Scalar] | None) -> Wanted:
        innermost = self.guard.operands[-1] if self.guard.kind is Kind.AND else self.guard
        is_moot = self.normalise(~self.guard) | self._undefined
        return Wanted(normal, self.guard, self.normalise(~innermost), is_moot, aiming_at)

    def _with(self, picks: Mapping[Term, Term], root: Term) -> Term:
        """The normal form that the term would have with these choices."""
        if not picks:
            return self.normalise(root)
        made: dict[Term, Term] = {}
        for term in in_order([root], self.normalise.done):
            operands = [made.get(operand, operand) for operand in term.operands]
            made[term] = picks[term] if term in picks else rebuild(term, operands)
        return self.normalise(made.get(root, root))

    def _normal(self, scalar: Scalar) -> Scalar:
        return Scalar(*map(self.normalise, scalar))

    def _subject(self, choice: Choice, picks: Picks) -> object:
        about = frozenset(self._with(picks, term).number for term in choice.about)
        return choice.purpose, choice.variable.sort, about

    def _inputs_of(self, call: Call) -> object:
        return call.callee, tuple(map(self._normal, call.arguments))
