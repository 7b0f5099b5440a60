"""Runs a counterexample through the interpreter, on the original operations of both sides."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from irdlvm.ir import Operation, Value
from irdlvm.prove.outcome import Binding, Counterexample, Trace
from irdlvm.prove.query import Behaviour, Query, Side, behaviour, refines
from irdlvm.prove.samples import Evaluator
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.errors import AssertionFailed, InvariantBroken, UndefinedBehaviour
from irdlvm.semantics.frames import Frame
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import FALSE, TRUE, Term

MAX_SHOWN = 100


class Tracer(Side, Interpreter):
    """Records the values of the function itself, and not those inside what it calls."""

    def __init__(self, layout: Layout, choices: Iterable[Term]) -> None:
        super().__init__(layout, choices)
        self.shown: deque[Binding] = deque(maxlen=MAX_SHOWN)
        self.count = 0
        self.broke_invariant = False
        self._names: dict[Value, str] = {}

    def _name(self, value: Value) -> str:
        return value.name or self._names.setdefault(value, f"%_{len(self._names)}")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        if self.calls:
            return
        text = f"{operation.name} {', '.join(map(self._name, operation.operands))}".strip()
        spell = self.layout.semantics.context.spell
        for result, datum in zip(operation.results, results, strict=True):
            value = self.layout.to_text(result.type, datum)
            self.shown.append(Binding(self._name(result), spell(result.type), value, text))
            self.count += 1

    def trace(self, function: Operation, arguments: Sequence[Datum]) -> tuple[Behaviour, Trace]:
        texts, stop = [], ""
        try:
            seen = behaviour(self, function, arguments)
            scalars = iter(seen.results or ())
            for type_ in signature_of(function).results:
                datum = tuple(next(scalars) for _ in self.layout.sorts(type_))
                texts.append(self.layout.to_text(type_, datum))
        except UndefinedBehaviour as failure:
            self.broke_invariant = isinstance(failure, InvariantBroken)
            seen, stop = Behaviour(None, TRUE, FALSE), failure.diagnostics[0].message
        except AssertionFailed as failure:
            seen = Behaviour(None, FALSE, TRUE, message=self.message)
            stop = failure.diagnostics[0].message
        return seen, Trace(tuple(self.shown), tuple(texts), stop, self.count - len(self.shown))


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
    old, source = first.trace(query.functions[0], arguments)
    new, target = second.trace(query.functions[1], arguments)
    broken = source.stop if first.broke_invariant else target.stop if second.broke_invariant else ""
    if not broken and refines(old.only(query.part), new) is not FALSE:
        return None
    spell = layout.semantics.context.spell
    inputs = [
        Binding(i.name, spell(i.type), layout.to_text(i.type, i.datum)) for i in layout.inputs
    ]
    reason = f"the source {_ending(old, source)}, but the target {_ending(new, target)}"
    if old.aborted is TRUE and new.aborted is TRUE:
        reason = "the source and the target fail different assertions"
    assignment = tuple((v.name, values.get(v, 0)) for v in query.variables)
    return broken or reason, Counterexample(tuple(inputs), source, target, assignment)


def _ending(seen: Behaviour, trace: Trace) -> str:
    if seen.undefined is TRUE:
        return "has undefined behaviour"
    if seen.aborted is TRUE:
        return "fails an assertion"
    return f"gives {', '.join(trace.results)}" if trace.results else "returns"
