"""A loop that only computes numbers, as an unknown function of what its body takes from outside.

The function is named by the form of the body. So two reductions that do the same in the same order
are equal wherever their inputs are, however many trips they take and however often they are run.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from irdlvm.prove.normalise import Normaliser
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Loop
from irdlvm.semantics.frames import Work
from irdlvm.semantics.loops import is_before, step_counter
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.operations import Purpose
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Scalar, merge
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    FALSE,
    Term,
    all_of,
    any_of,
    constant,
    in_order,
    read,
    to_bit,
    to_bits,
    variable,
)
from irdlvm.terms.primitives import BOOL, Sort

_FIRST_WAY = constant(Sort(32), 0)
_COMMUTATIVE = frozenset((
    Kind.ADD, Kind.MUL, Kind.BITAND, Kind.BITOR, Kind.BITXOR, Kind.EQ,
    Kind.FADD, Kind.FMUL, Kind.FMA, Kind.FEQ,
))  # fmt: skip


def joined(term: Term, kind: Kind) -> list[Term]:
    """The operands of a chain of this kind, each once."""
    seen, pending, parts = set(), [term], []
    while pending:
        if (part := pending.pop()) not in seen:
            seen.add(part)
            if part.kind is kind:
                pending += reversed(part.operands)
            else:
                parts.append(part)
    return parts


class _Carried(NamedTuple):
    start: Term
    next: Term


class _Form(NamedTuple):
    """Of all that some carried values depend on."""

    number: int
    arguments: list[Term]
    choices: list[Term]


class Folds:
    """Both sides share one, so that the same form gets the same name."""

    def __init__(self) -> None:
        self.names: set[str] = set()
        self._forms: dict[Hashable, int] = {}
        self._serials = count()

    def number(self, form: Hashable) -> int:
        return self._forms.setdefault(form, len(self._forms))

    def run(self, machine: Machine, loop: Loop) -> Work:
        stem, places = f"fold{next(self._serials)}", count()
        counter = variable(loop.lower.sort, stem)
        carried = [
            tuple(Scalar(*(variable(t.sort, f"{stem}_{next(places)}") for t in s)) for s in datum)
            for datum in loop.carried
        ]
        before, late, first_choice = machine.state, machine.late, len(machine.choices)
        machine.state = State(memory=before.memory)
        machine.depth += 1
        results = yield loop.body(counter, carried)
        if loop.step.value != 1:
            step_counter(machine, loop, counter)
        machine.depth -= 1
        # Whether an element that the body reads is undefined was asked where its tensor was made.
        after, machine.state, machine.late = machine.state, before, late
        if results is None or after.memory is not before.memory or after.aborted is not FALSE:
            raise Undecided.because("a reduction has an effect", loop.operation.origin)
        normalise = Normaliser()
        steps = {
            own: _Carried(start, normalise(onward))
            for data in zip(carried, loop.carried, results, strict=True)
            for scalars in zip(*data, strict=True)
            for own, start, onward in zip(*scalars, strict=True)
        }
        fails = variable(BOOL, f"{stem}_undefined")  # In some trip so far.
        if after.undefined is not FALSE:
            steps[fails] = _Carried(FALSE, fails | normalise(after.undefined))
        choices = {choice.variable for choice in machine.choices[first_choice:]}
        ends = dict(self._ends(machine, loop, _Body(self, counter, steps, choices)))
        is_entered = is_before(loop, loop.lower)
        machine.operation = loop.operation
        machine.undefined_if(is_entered & ends.get(fails, FALSE), "one of its trips is")
        return [
            merge(is_entered, tuple(Scalar(ends[s.value], ends[s.poison]) for s in datum), start)
            for datum, start in zip(carried, loop.carried, strict=True)
        ]

    def _ends(self, machine: Machine, loop: Loop, body: _Body) -> Iterator[tuple[Term, Term]]:
        """The last value of each variable. Those that share a choice must be named together."""
        forms: dict[tuple[Term, ...], _Form] = {(own,): body.form([own]) for own in body.steps}
        uses = Counter(choice for form in forms.values() for choice in form.choices)
        if max(uses.values(), default=0) > 1:
            forms = {tuple(body.steps): body.form(list(body.steps))}
        for variables, form in forms.items():
            stem = f"folded{self.number((form.number, loop.is_signed, loop.lower.sort))}"
            arguments = [to_bit(a) if a.sort == BOOL else to_bits(a) for a in form.arguments]
            key = [loop.lower, loop.upper, loop.step, *arguments]
            if form.choices:  # This one stands for all the choices of all the trips.
                about = [read(stem, BOOL, part) for part in ((), arguments, key)]
                key.append(machine.choose(Purpose.FAST_MATH, _FIRST_WAY, about))
            for place, own in enumerate(variables):
                self.names.add(name := f"{stem}_{place}")
                step = body.steps[own]
                yield own, step.start if step.next is own else read(name, own.sort, key)


class _Body:
    def __init__(
        self, folds: Folds, counter: Term, steps: Mapping[Term, _Carried], choices: set[Term]
    ) -> None:
        self.steps, self._folds, self._choices = steps, folds, choices
        # Each term that may differ from trip to trip, with a number for its outline.
        self._outlines: dict[Term, int] = {}
        for term in in_order([*steps, *(step.next for step in steps.values())]):
            is_own = term is counter or term in steps or term in choices
            if is_own or any(operand in self._outlines for operand in term.operands):
                operands = map(self._outline, self._operands(term))
                self._outlines[term] = folds.number((self._label(term), *operands))

    def _outline(self, term: Term) -> int:
        return self._outlines.get(term, -1)

    def _label(self, term: Term) -> Hashable:
        if not term.operands:
            return term.sort, term in self.steps, term in self._choices
        return term.kind, term.sort, term.name, term.mode, term.function

    def _operands(self, term: Term) -> Sequence[Term]:
        """In an order that depends little on how the body was written."""
        if term.kind in (Kind.AND, Kind.OR):
            parts = joined(term, term.kind)
            outer = (part for part in parts if part not in self._outlines)
            inner = sorted((part for part in parts if part in self._outlines), key=self._outline)
            return [(all_of if term.kind is Kind.AND else any_of)(outer), *inner]
        if term.kind in _COMMUTATIVE or (term.function and term.function.commutes):
            return [*sorted(term.operands[:2], key=self._outline), *term.operands[2:]]
        return term.operands

    def _inputs(self, term: Term) -> Sequence[Term]:
        return self.steps.get(term) or self._operands(term)

    def form(self, roots: list[Term]) -> _Form:
        terms, places = list(roots), {root: place for place, root in enumerate(roots)}
        lines: list[Hashable] = [len(roots)]
        arguments = []
        for term in terms:
            lines.append((self._label(term), len(inputs := self._inputs(term))))
            for operand in inputs:
                if operand not in self._outlines:
                    arguments.append(operand)
                elif operand not in places:
                    places[operand] = len(terms)
                    terms.append(operand)
                lines.append(places.get(operand, operand.sort))
        choices = [term for term in terms if term in self._choices]
        return _Form(self._folds.number(tuple(lines)), arguments, choices)
