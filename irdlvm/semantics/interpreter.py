"""Runs a function on concrete arguments."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic, error, note
from irdlvm.ir import Attribute, Operation
from irdlvm.semantics.arguments import read_argument
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.compiling import fast_forward
from irdlvm.semantics.definitions import signature_of, symbol_name
from irdlvm.semantics.errors import (
    AssertionFailed,
    InvariantBroken,
    TooLong,
    Undecided,
    UndefinedBehaviour,
    too_deep,
)
from irdlvm.semantics.executor import Loop
from irdlvm.semantics.frames import Frame, Work
from irdlvm.semantics.layout import POISON, Layout, Setting
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.texts import MAX_RESULT_ELEMENTS, to_python, value_text
from irdlvm.semantics.values import Datum, Scalar, is_buffer
from irdlvm.terms import library
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import FALSE, TRUE, Term, constant
from irdlvm.terms.primitives import Sort

MAX_STEPS = 1_000_000
RUN = Setting(is_open=True, is_fragment=False, is_run=True)
_MAX_NOTES = 4


class Interpreter(Machine):
    """Executes over constants. It takes `choices` in turn, and then the defaults."""

    def __init__(
        self, layout: Layout, choices: Iterable[Term] = (), max_steps: int = MAX_STEPS
    ) -> None:
        super().__init__(layout)
        self.max_steps, self.max_trips = max_steps, None
        self.may_speculate = False
        self.poison_sources: dict[Operation, None] = {}
        self._queue = deque(choices)

    def undefined_if(self, condition: Term, reason: str) -> None:
        if self.depth:  # Whoever asked for the element decides what that means.
            super().undefined_if(condition, reason)
        elif condition is TRUE:
            raise UndefinedBehaviour(self._stop("undefined behaviour in '{}': ", reason))
        elif condition is not FALSE:
            raise Undecided.because(f"a buffer is too large to find out whether {reason}")

    def broken_if(self, condition: Term, reason: str) -> None:
        if self.depth:
            super().undefined_if(condition, reason)
        elif condition is TRUE:
            raise InvariantBroken(self._stop("the definition of '{}' is wrong: ", reason))

    def abort_if(self, condition: Term, message: str) -> None:
        if self.depth:
            super().abort_if(condition, message)
        elif condition is TRUE:
            raise AssertionFailed(self._stop("'{}' fails: ", message))

    def assume(self, call: Attribute, operands: Sequence[Datum], is_negated: bool) -> None:
        """The inputs of a counterexample meet the side conditions already."""

    def _stop(self, lead: str, reason: str) -> Diagnostic:
        assert self.operation
        callers = self.calls[::-1][:_MAX_NOTES]
        notes = [note(f"within this '{call.name}'", call.origin) for call in callers]
        notes += self.poison_notes() if _has_poison(self.operands) else []
        return error(lead.format(self.operation.name) + reason, self.operation.origin, *notes)

    def poison_notes(self) -> list[Diagnostic]:
        sources = list(self.poison_sources)[-_MAX_NOTES:]
        return [note(f"this '{source.name}' gives poison", source.origin) for source in sources]

    def choose(self, purpose: str, default: Term, about: Sequence[Term]) -> Term:
        return self._queue.popleft() if self._queue else default

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        if any(operand.value is None for operand in operands):
            return super().apply(function, sort, operands)
        return constant(
            sort, library.call(function, sort, [(a.sort, a.value or 0) for a in operands])
        )

    def enter(self, function: Operation) -> None:
        """A run may recurse. One that has few steps soon gives up on going deeper."""
        if self.max_steps < MAX_STEPS and len(self.calls) > max(self.max_steps // 100, 100):
            raise TooLong.because(f"calls nest too deeply for {self.max_steps} steps")

    def loop(self, loop: Loop) -> Work:
        """A trace of a counterexample shows the last trips, so only a run skips any."""
        return super().loop(fast_forward(self, loop) if self.layout.setting.is_run else loop)

    def too_long(self) -> Undecided:
        return TooLong.because(f"the run takes more than {self.max_steps} steps")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        is_new = (
            not self.depth
            and _has_poison(results)
            and not _has_poison(operands)
            and not operation.regions
        )
        if is_new and not self.layout.semantics.is_direct_call(operation):
            self.poison_sources[operation] = None


def _has_poison(data: Iterable[Datum]) -> bool:
    return any(isinstance(s, Scalar) and s.poison is TRUE for datum in data for s in datum)


def _holds_poison(value: object) -> bool:
    return any(map(_holds_poison, value)) if isinstance(value, list | tuple) else value is POISON


class Contents(NamedTuple):
    """What a memref argument holds after a run."""

    name: str
    value: object
    text: str


class Execution(NamedTuple):
    """The results of a run."""

    values: tuple[object, ...]  # Numbers or POISON, in lists and tuples where the type has parts.
    texts: tuple[str, ...]
    warnings: tuple[Diagnostic, ...]  # One for each result that holds poison.
    buffers: tuple[Contents, ...] = ()


def run_function(
    semantics: Catalogue,
    function: Operation,
    arguments: Sequence[object] = (),
    index_width: int = 64,
    max_steps: int = MAX_STEPS,
) -> Execution:
    """Interpret a verified function.

    An argument is a number, POISON, a list or tuple of those, or text such as "(1.5, poison)".
    Raises `ValueError` for a bad argument, `UndefinedBehaviour`, `AssertionFailed` or `Undecided`.
    """
    layout, signature = Layout(semantics, index_width, RUN), signature_of(function)
    name = f"'@{symbol_name(function)}'"
    if len(arguments) != len(signature.inputs):
        wanted = ", ".join(map(semantics.context.spell, signature.inputs))
        count = len(signature.inputs)
        raise ValueError(f"{name} takes {count} arguments ({wanted}), but got {len(arguments)}")
    interpreter = Interpreter(layout, max_steps=max_steps)
    try:
        pairs = zip(signature.inputs, arguments, strict=True)
        data = [read_argument(interpreter, *pair) for pair in pairs]
        results = list(
            zip(signature.results, interpreter.execute(function, data) or (), strict=True)
        )
        memory, formal = interpreter.state.memory, function.regions[0].blocks[0].arguments
        buffers = [(v, datum) for v, datum in zip(formal, data, strict=True) if is_buffer(v.type)]
        values = tuple(to_python(layout, memory, *result) for result in results)
        texts = tuple(
            value_text(layout, memory, *result, MAX_RESULT_ELEMENTS) for result in results
        )
        contents = tuple(
            Contents(
                value.name or f"%arg{value.index}",
                to_python(layout, memory, value.type, datum),
                value_text(layout, memory, value.type, datum, MAX_RESULT_ELEMENTS),
            )
            for value, datum in buffers
        )
    except RecursionError:
        raise too_deep().at(function.origin) from None
    except Undecided as failure:
        raise failure.at(function.origin) from None
    where = function.origin.location if function.origin else None
    notes = tuple(interpreter.poison_notes())
    return Execution(
        values,
        texts,
        tuple(
            Diagnostic("warning", f"result {i} of {name} is poison", where, notes)
            for i, value in enumerate(values)
            if _holds_poison(value)
        ),
        contents,
    )
