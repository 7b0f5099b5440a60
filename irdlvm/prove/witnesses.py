"""Shows, without inlining each call, that functions are defined for some input."""

from __future__ import annotations

import math
from collections.abc import Mapping
from itertools import islice

from irdlvm.ir import Operation
from irdlvm.prove.behaviour import behaviour, new_arguments
from irdlvm.prove.calls import CallGraph
from irdlvm.prove.merging.sides import Caller
from irdlvm.prove.samples import sample_inputs
from irdlvm.semantics import AssertionFailed, Semantics, Undecided, UndefinedBehaviour
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout
from irdlvm.terms.language import FALSE

MAX_RUNS = 30  # Of one function.
STEPS_PER_OPERATION = 20  # For all runs together.
SPARE_STEPS = 10_000


class _Hopeful(Caller):
    """It takes its callees to be always defined."""

    def may_stop(self, stem: str) -> None:
        pass


class _Run(Interpreter):
    def __init__(self, layout: Layout, max_steps: int) -> None:
        super().__init__(layout, max_steps=max_steps)
        self.entered: set[Operation] = set()

    def enter(self, function: Operation) -> None:
        self.entered.add(function)


class Witnesses:
    """Ask about callers first: a run of one that is defined vouches for all that it enters."""

    def __init__(
        self, semantics: Semantics, graph: CallGraph, functions: Mapping[str, Operation], width: int
    ) -> None:
        self._semantics, self._width, self._functions = semantics, width, functions
        self._steps_left = SPARE_STEPS + STEPS_PER_OPERATION * graph.size
        self._opaque = {function: path for path, function in functions.items()}
        self._defined: set[Operation] = set()
        always: set[str] = set()
        for path in graph.depth:
            if path in functions and self._is_always_defined(functions[path], always):
                always.add(path)
                self._defined.add(functions[path])

    def _is_always_defined(self, function: Operation, always: set[str]) -> bool:
        layout = Layout(self._semantics, self._width)
        machine = _Hopeful(layout, "source", math.inf, self._opaque)
        try:
            seen = behaviour(machine, function, new_arguments(layout, function))
        except Undecided:
            return False
        return seen.undefined is FALSE and all(c.callee in always for c in machine.opaque_calls)

    def is_ever_defined(self, path: str) -> bool:
        """False only says that no such input was found."""
        function = self._functions[path]
        if function in self._defined:
            return True
        layout = Layout(self._semantics, self._width)
        variables = [s.value for datum in new_arguments(layout, function) for s in datum]
        unpoisoned = {s.poison: FALSE for entry in layout.inputs for s in entry.datum}
        for values in islice(sample_inputs(variables, (), (), 0), MAX_RUNS):
            if self._steps_left <= 0:
                break
            fixed = layout.fixed(unpoisoned | {v: v.like(values[v]) for v in variables})
            run = _Run(fixed, self._steps_left)
            try:
                behaviour(run, function, [entry.datum for entry in fixed.inputs])
            except AssertionFailed:
                pass
            except (UndefinedBehaviour, Undecided):
                continue
            finally:
                self._steps_left -= run.steps
            self._defined |= run.entered
            return True
        return False
