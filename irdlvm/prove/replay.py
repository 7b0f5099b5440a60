"""Runs a counterexample through the interpreter, on the original operations of both sides."""

from __future__ import annotations

import math
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.ir import Attribute, Operation, Value
from irdlvm.prove.behaviour import Behaviour, Side, behaviour, refines, scalar_refines
from irdlvm.prove.outcome import Binding, Cause, Counterexample, Given, Sample, Trace
from irdlvm.prove.query import Query
from irdlvm.prove.relevance import leading_to
from irdlvm.prove.samples import Evaluator
from irdlvm.prove.signatures import UNCHANGED, Conversion
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.errors import AssertionFailed, InvariantBroken, UndefinedBehaviour
from irdlvm.semantics.executor import Effect
from irdlvm.semantics.frames import Frame
from irdlvm.semantics.interpreter import MAX_STEPS, Interpreter
from irdlvm.semantics.layout import Layout, Setting
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.texts import value_text
from irdlvm.semantics.values import Datum, Scalar, is_buffer
from irdlvm.terms.language import FALSE, TRUE, Term, constant, read

MAX_SHOWN = 100
MAX_KEPT = 2000  # Values, of which those that matter are shown.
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
        side: str = "source",
    ) -> None:
        super().__init__(layout, choices, max_steps)
        self.side = side
        self.deadline = deadline
        self.broke_invariant = False
        self._shown: deque[_Shown] = deque(maxlen=MAX_KEPT)
        self._count = 0
        self._names: dict[Value, str] = {}
        self.returned: list[tuple[Attribute, Datum]] = []
        self._stop_message = ""
        self._function: Operation | None = None

    def _name(self, value: Value) -> str:
        return value.name or self._names.setdefault(value, f"%_{len(self._names)}")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        if not self.calls and not self.depth and frame.instance is None:
            for result, datum in zip(operation.results, results, strict=True):
                self._shown.append(_Shown(operation, result, datum, self.state.memory))
                self._count += 1

    def run_to_end(
        self, function: Operation, arguments: Sequence[Datum], conversion: Conversion = UNCHANGED
    ) -> Behaviour:
        self._function = function
        try:
            seen = behaviour(self, function, arguments, conversion)
        except UndefinedBehaviour as failure:
            self.broke_invariant = isinstance(failure, InvariantBroken)
            self._stop_message = failure.diagnostics[0].message
            return Behaviour(None, TRUE, FALSE)
        except AssertionFailed as failure:
            self._stop_message = failure.diagnostics[0].message
            if self.last_effect:
                self._stop_message = f"stops for good in {self.last_effect.label}"
            return Behaviour(None, FALSE, TRUE, message=self.message)
        types = signature_of(conversion.source or function).results
        data = self.layout.regroup([tuple(seen.results or ())], types)
        self.returned = list(zip(types, data, strict=True))
        return seen

    @property
    def last_effect(self) -> Effect | None:
        """The effect that did not return, if there is one."""
        return self.effects[-1] if self.effects and self.effects[-1].condition is TRUE else None

    def _behind(self, numbers: Iterable[int] | None) -> set[Value] | None:
        """The values behind its stop, or else behind the results with these numbers."""
        last = self.calls[0] if self.calls else self.operation
        if not self._function or not last:
            return None
        if self._stop_message:
            return leading_to(self._function, [last])
        end = self._function.regions[0].blocks[0].operations[-1]
        if numbers is None or len(end.operands) != len(self.returned):
            return None
        return leading_to(self._function, [end.operands[number] for number in numbers])

    def trace(self, results_that_differ: Iterable[int] | None = None) -> Trace:
        layout, steps = self.layout, []
        behind = self._behind(results_that_differ)
        kept = [shown for shown in self._shown if behind is None or shown.result in behind]
        omitted = self._count - len(self._shown) + max(len(kept) - MAX_SHOWN, 0)
        for operation, result, datum, memory in kept[-MAX_SHOWN:]:
            text = f"{operation.name} {', '.join(map(self._name, operation.operands))}".strip()
            value = value_text(layout, memory, result.type, datum, MAX_SHOWN_ELEMENTS)
            steps.append(
                Binding(
                    self._name(result), layout.semantics.context.spell(result.type), value, text
                )
            )
        results = tuple(value_text(layout, self.state.memory, *pair) for pair in self.returned)
        return Trace(tuple(steps), results, self._stop_message, omitted, tuple(self._changed()))

    def _changed(self) -> Iterator[Binding]:
        for name, type_, datum in self.layout.inputs:
            if is_buffer(type_):
                memories = (Memory(), self.state.memory)
                old, new = (value_text(self.layout, memory, type_, datum) for memory in memories)
                if old != new:
                    yield Binding(name, self.layout.semantics.context.spell(type_), new)


def traces(first: Tracer, second: Tracer, only_results: bool) -> tuple[Trace, Trace]:
    """If the fault is in the results alone, they show only what leads to the first that differs."""
    numbers = None
    if only_results and [t for t, _ in first.returned] == [t for t, _ in second.returned]:
        pairs = enumerate(zip(first.returned, second.returned, strict=True))
        differing = [number for number, (old, new) in pairs if _may_differ(old[1], new[1])]
        is_sure = differing and first.layout.is_flat(first.returned[differing[0]][0])
        numbers = (differing[:1] if is_sure else differing) or None
    return first.trace(numbers), second.trace(numbers)


def _may_differ(old: Datum, new: Datum) -> bool:
    if not all(isinstance(leaf, Scalar) for leaf in (*old, *new)):
        return old != new
    return any(scalar_refines(a, b) is not TRUE for a, b in zip(old, new, strict=True))


def sample_of(layout: Layout, values: Mapping[Term, int]) -> Sample:
    given = (
        Given(term.name, term.sort, bits, tuple((i.sort, i.value or 0) for i in term.operands))
        for term, bits in values.items()
    )
    setting = layout.setting
    bounds = (setting.max_size, setting.may_overlap)
    return Sample(layout.index_width, *bounds, tuple(given), layout.is_plain)


def values_of(sample: Sample) -> dict[Term, int]:
    return {
        read(given.name, given.sort, [constant(*i) for i in given.key]): given.bits
        for given in sample.values
    }


def layout_for(semantics: Catalogue, sample: Sample) -> Layout:
    """One in which the arguments of a function are those of the sample."""
    setting = Setting(
        is_open=True,
        is_fragment=False,
        max_size=sample.max_size,
        may_overlap=sample.may_overlap,
        values=values_of(sample),
    )
    layout = Layout(semantics, sample.index_width, setting)
    layout.is_plain = False
    return layout


def cause_of(first: Tracer, old: Behaviour, second: Tracer, new: Behaviour) -> Cause:
    """Of a difference between two behaviours whose results are scalars."""
    if first.broke_invariant or second.broke_invariant:
        return Cause.INVARIANT
    if new.undefined is TRUE:
        return Cause.UNDEFINED
    if TRUE in (old.aborted, new.aborted):
        return Cause.EFFECT
    pairs = zip(old.scalars, new.scalars, strict=False)
    wrong = next((b for a, b in pairs if scalar_refines(a, b) is FALSE), None)
    return Cause.POISON if wrong and wrong.poison is TRUE else Cause.VALUE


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
    first, second = Tracer(layout, ()), Tracer(layout, choices, side="target")
    old = first.run_to_end(query.functions[0], arguments)
    new = second.run_to_end(query.functions[1], arguments, query.conversion)
    is_broken = first.broke_invariant or second.broke_invariant
    if not is_broken and refines(old.only(query.part), new) is not FALSE:
        return None
    spell = layout.semantics.context.spell
    inputs = [
        Binding(i.name, spell(i.type), layout.to_text(i.type, i.datum)) for i in layout.inputs
    ]
    source, target = traces(first, second, only_results=query.part is None)
    reason = difference_in_ending(first, old, source, second, new, target)
    assignment = tuple((v.name, values.get(v, 0)) for v in query.variables)
    cause = cause_of(first, old.only(query.part), second, new)
    sample = sample_of(layout, {v: values.get(v, 0) for v in query.variables})
    return reason, Counterexample(tuple(inputs), source, target, assignment, cause, sample)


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
