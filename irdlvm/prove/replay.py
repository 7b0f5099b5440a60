"""Runs a counterexample through the interpreter, on the original operations of both sides."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from irdlvm.ir import Attribute, Operation, Value
from irdlvm.prove.behaviour import Behaviour, Side, behaviour, refines
from irdlvm.prove.outcome import Binding, Counterexample, Trace
from irdlvm.prove.query import Query
from irdlvm.prove.samples import Evaluator
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.errors import AssertionFailed, InvariantBroken, UndefinedBehaviour
from irdlvm.semantics.executor import Effect
from irdlvm.semantics.frames import Frame
from irdlvm.semantics.interpreter import MAX_STEPS, Interpreter
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.texts import value_text
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import FALSE, TRUE, Term

MAX_SHOWN = 100
MAX_SHOWN_ELEMENTS = 8


class _Shown(NamedTuple):
    operation: Operation
    result: Value
    datum: Datum
    memory: Memory


class Tracer(Side, Interpreter):
    """Records the values of the function itself, and not those inside what it calls."""

    def __init__(
        self,
        layout: Layout,
        choices: Iterable[Term],
        max_steps: int = MAX_STEPS,
        deadline: float = math.inf,
    ) -> None:
        super().__init__(layout, choices, max_steps)
        self.deadline = deadline
        self.broke_invariant = False
        self._shown: deque[_Shown] = deque(maxlen=MAX_SHOWN)
        self._count = 0
        self._names: dict[Value, str] = {}
        self._returned: list[tuple[Attribute, Datum]] = []
        self._stop_message = ""

    def _name(self, value: Value) -> str:
        return value.name or self._names.setdefault(value, f"%_{len(self._names)}")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        if not self.calls and not self.depth and frame.instance is None:
            for result, datum in zip(operation.results, results, strict=True):
                self._shown.append(_Shown(operation, result, datum, self.state.memory))
                self._count += 1

    def run_to_end(self, function: Operation, arguments: Sequence[Datum]) -> Behaviour:
        try:
            seen = behaviour(self, function, arguments)
        except UndefinedBehaviour as failure:
            self.broke_invariant = isinstance(failure, InvariantBroken)
            self._stop_message = failure.diagnostics[0].message
            return Behaviour(None, TRUE, FALSE)
        except AssertionFailed as failure:
            self._stop_message = failure.diagnostics[0].message
            if self.last_effect:
                self._stop_message = f"stops for good in {self.last_effect.label}"
            return Behaviour(None, FALSE, TRUE, message=self.message)
        types = signature_of(function).results
        data = self.layout.regroup([tuple(seen.results or ())], types)
        self._returned = list(zip(types, data, strict=True))
        return seen

    @property
    def last_effect(self) -> Effect | None:
        """The effect that did not return, if there is one."""
        return self.effects[-1] if self.effects and self.effects[-1].condition is TRUE else None

    def trace(self) -> Trace:
        layout, steps = self.layout, []
        for operation, result, datum, memory in list(self._shown):
            text = f"{operation.name} {', '.join(map(self._name, operation.operands))}".strip()
            value = value_text(layout, memory, result.type, datum, MAX_SHOWN_ELEMENTS)
            steps.append(
                Binding(
                    self._name(result), layout.semantics.context.spell(result.type), value, text
                )
            )
        results = tuple(value_text(layout, self.state.memory, *pair) for pair in self._returned)
        return Trace(tuple(steps), results, self._stop_message, self._count - len(steps))


def replay(query: Query, values: Mapping[Term, int]) -> tuple[str, Counterexample] | None:
    """What differs and the evidence, or None if the interpreter sees no difference."""
    layout = query.layout.fixed({v: v.like(values.get(v, 0)) for v in query.variables})
    arguments = [entry.datum for entry in layout.inputs[: len(query.arguments)]]
    # The interpreter meets only the choices on the path that it takes, in the same order.
    reached = Evaluator([choice.guard for choice in query.target.choices])(values)
    choices = [
        choice.variable.like(values.get(choice.variable, 0))
        for choice, is_reached in zip(query.target.choices, reached, strict=True)
        if is_reached
    ]
    first, second = Tracer(layout, ()), Tracer(layout, choices)
    old = first.run_to_end(query.functions[0], arguments)
    new = second.run_to_end(query.functions[1], query.conversion.arguments(arguments))
    if new.results is not None:
        new = new._replace(results=query.conversion.results(tuple(new.results)))
    is_broken = first.broke_invariant or second.broke_invariant
    if not is_broken and refines(old.only(query.part), new) is not FALSE:
        return None
    spell = layout.semantics.context.spell
    inputs = [
        Binding(i.name, spell(i.type), layout.to_text(i.type, i.datum)) for i in layout.inputs
    ]
    source, target = first.trace(), second.trace()
    reason = difference_in_ending(first, old, source, second, new, target)
    assignment = tuple((v.name, values.get(v, 0)) for v in query.variables)
    return reason, Counterexample(tuple(inputs), source, target, assignment)


def difference_in_ending(
    first: Tracer, old: Behaviour, source: Trace, second: Tracer, new: Behaviour, target: Trace
) -> str:
    if first.broke_invariant or second.broke_invariant:
        return source.stop if first.broke_invariant else target.stop
    endings = _ending(first, old, source), _ending(second, new, target)
    if old.aborted is new.aborted is TRUE and not (first.last_effect or second.last_effect):
        return "the source and the target fail different assertions"
    return "the source {}, but the target {}".format(*endings)


def _ending(tracer: Tracer, seen: Behaviour, trace: Trace) -> str:
    if seen.undefined is TRUE:
        return "has undefined behaviour"
    if effect := tracer.last_effect:
        return f"comes to {effect.label} after {effect.position.value} other effects"
    if seen.aborted is TRUE:
        return "fails an assertion"
    return f"gives {', '.join(trace.results)}" if trace.results else "returns"
