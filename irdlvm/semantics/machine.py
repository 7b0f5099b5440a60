"""Executes a function, on constants or on variables.

Every operation runs under a guard, the condition for reaching it. Over constants the guard is
always true and one path is followed. Over variables every path is, and values merge where paths do.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.ir import ArrayAttr, Attribute, Block, Operation, Region
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from irdlvm.semantics import control
from irdlvm.semantics.catalogue import CONTROL, Instance
from irdlvm.semantics.definitions import has_body, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.operations import MEANINGS, Purpose, Site
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import FALSE, TRUE, Term, call, constant, variable
from irdlvm.terms.primitives import Sort

MAX_UNROLLED_STEPS = 50_000
MAX_CALL_DEPTH = 10_000
_FUNCTION_ATTRIBUTES = {
    "sym_name", "function_type", "sym_visibility", "no_inline", "llvm.emit_c_interface",
}  # fmt: skip
_MODULE_ATTRIBUTES = {"sym_name", "sym_visibility"}


class Choice(NamedTuple):
    """A point where an execution may take any value."""

    variable: Term
    purpose: Purpose
    default: Term
    about: tuple[Term, ...]
    guard: Term


def _check_modules_around(function: Operation) -> None:
    """An attribute of a module, such as a data layout, may change what its functions mean."""
    scope: Operation | None = function
    while scope and (scope := scope.parent_operation):
        for key in scope.attributes if scope.name == "builtin.module" else ():
            if key not in _MODULE_ATTRIBUTES and not key.startswith("irdlvm."):
                message = f"attribute '{key}' of the module has no semantics"
                raise Undecided.because(message, scope.origin)


class Machine:
    """Executes over variables. `side` prefixes the names of its choices."""

    def __init__(self, layout: Layout, side: str = "", deadline: float = math.inf) -> None:
        self.layout = layout
        self.side = side
        self.deadline = deadline
        self.guard = TRUE
        self.undefined = FALSE
        self.aborted = FALSE
        self.choices: list[Choice] = []
        self.max_steps = MAX_UNROLLED_STEPS
        self.steps = 0
        self.operation: Operation | None = None
        self.calls: list[Operation] = []
        self._active: set[Operation] = set()
        self._prepared: dict[tuple[Operation, Instance | None], Step] = {}
        self._graphs: dict[Region, control.Graph] = {}

    def undefined_if(self, condition: Term, reason: str) -> None:
        if condition is not FALSE:
            self.undefined |= self.guard & ~self.aborted & condition

    def abort_if(self, condition: Term, message: str) -> None:
        self.aborted |= self.guard & condition

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        chosen = variable(default.sort, f"{self.side}_choice{len(self.choices)}")
        self.choices.append(Choice(chosen, purpose, default, tuple(about), self.guard))
        return chosen

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        return call(function, sort, operands)

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum:
        return self.layout.literal(attribute, type_)

    def check_time(self) -> None:
        if time.monotonic() > self.deadline:
            raise Undecided.because("time ran out while the function was unrolled")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        """Called after each operation that has results."""

    def enter(self, function: Operation) -> None:
        if function in self._active:
            raise Undecided.because(f"the call of '@{symbol_name(function)}' is recursive")
        self._active.add(function)

    def too_long(self) -> Undecided:
        loop = "the function, with its loops unrolled and its calls inlined,"
        return Undecided.because(f"{loop} takes more than {self.max_steps} steps")

    def execute(self, function: Operation, arguments: Sequence[Datum]) -> list[Datum] | None:
        """The results, or None if no path returns."""
        _check_modules_around(function)
        stack = [self._invoke(function, arguments, None)]
        answer = None
        try:
            while stack:
                try:
                    stack.append(stack[-1].send(answer))
                    answer = None
                except StopIteration as finished:
                    stack.pop()
                    answer = finished.value
        except Undecided as failure:
            raise failure.at((self.operation or function).origin) from None
        return answer

    def _invoke(
        self, function: Operation, arguments: Sequence[Datum], instance: Instance | None
    ) -> Work:
        name = f"'@{symbol_name(function)}'"
        if not has_body(function):
            raise Undecided.because(f"{name} is external, so what a call of it does is unknown")
        if len(self.calls) > MAX_CALL_DEPTH:
            raise Undecided.because(f"calls nest more than {MAX_CALL_DEPTH} deep")
        for key, value in function.attributes.items():
            if key in _FUNCTION_ATTRIBUTES or key.startswith("irdlvm."):
                continue
            unknown = [key]
            if key in ("arg_attrs", "res_attrs") and isinstance(value, ArrayAttr):
                names = (part for entry in value.elements for part in entry.parameters[::2])
                unknown = [n for part in names if (n := str(part)[1:-1]) != "irdlvm.attribute"]
            if unknown:
                message = f"attribute '{unknown[0]}' of {name} has no semantics"
                raise Undecided.because(message, function.origin)
        self.enter(function)
        results = yield self.region(function.regions[0], arguments, Frame(instance))
        self._active.discard(function)
        return results

    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work:
        if region not in self._graphs:
            self._graphs[region] = control.Graph(region)
        return control.run_region(self, self._graphs[region], arguments, frame)

    def block(self, block: Block, frame: Frame) -> Work:
        """Run all but the terminator. The answer is that, its step and its operands."""
        values = frame.values
        for operation in block.operations:
            self.operation = operation
            step = self._prepare(operation, frame)
            self.steps += 1
            if self.steps > self.max_steps:
                raise self.too_long()
            self.check_time()
            operands = [values[operand] for operand in operation.operands]
            if step.evaluate:
                results = step.evaluate(step.site, *operands)
            elif operation.name in control.TERMINATORS:
                return operation, step, operands
            elif operation.name in control.STRUCTURED and not step.instance:
                results = yield control.STRUCTURED[operation.name](
                    self, operation, step, operands, frame
                )
            else:
                results = yield from self._call(operation, step, operands, frame)
            if results is None:  # Every path inside was undefined, so any value will do.
                results = [tuple(Scalar(constant(s, 0), TRUE) for s in ss) for ss in step.sorts]
            frame.bind(operation.results, results)
            if results:
                self.observe(operation, frame, operands, results)
        raise Undecided.because("a block has no terminator")

    def _call(self, operation: Operation, step: Step, operands: list[Datum], frame: Frame) -> Work:
        """Run a callee, a definition or a cast. Each may group the same scalars its own way."""
        self.calls.append(operation)
        results = operands
        if step.callee:
            results = yield self._invoke(step.callee, operands, frame.instance)
        elif step.instance:
            instance, scalars = step.instance, iter(sum(operands, ()))
            entry = instance.function.regions[0].blocks[0]
            types = [instance.type(argument.type) for argument in entry.arguments]
            arguments = [
                self.literal(attribute, type_)
                if attribute
                else tuple(next(scalars) for _ in self.layout.sorts(type_))
                for attribute, type_ in zip(instance.arguments, types, strict=True)
            ]
            results = yield self._invoke(instance.function, arguments, instance)
        self.calls.pop()
        if results is None:
            return None
        scalars = iter(sum(results, ()))
        return [tuple(next(scalars) for _ in sorts) for sorts in step.sorts]

    def _prepare(self, operation: Operation, frame: Frame) -> Step:
        key = (operation, frame.instance)
        if key not in self._prepared:
            self._prepared[key] = self._make_step(operation, frame)
        return self._prepared[key]

    def _make_step(self, operation: Operation, frame: Frame) -> Step:
        name, semantics = operation.name, self.layout.semantics
        if not semantics.has_meaning(name):
            raise Undecided.because(f"'{name}' has no semantics")
        instance = frame.instance
        attributes = instance.attributes(operation) if instance else operation.attributes
        operand_types = [frame.type(value) for value in operation.operands]
        types = [frame.type(value) for value in operation.results]
        step = Step(attributes, [self.layout.sorts(type_) for type_ in types])
        if semantics.defines(name):
            defined = semantics.instantiate(name, operand_types, types, attributes)
            return step._replace(instance=defined)
        meaning = MEANINGS.get(name)
        known = meaning.attributes if meaning else CONTROL[name]
        declared = semantics.attribute_slots(name)
        for key in attributes:
            if (key not in known or key not in declared) and key not in SEGMENT_ATTRIBUTES.values():
                raise Undecided.because(f"attribute '{key}' of '{name}' has no semantics")
        if meaning:
            site = Site(self, name, attributes, types, step.sorts)
            return step._replace(evaluate=meaning.evaluate, site=site)
        if name == "func.call":
            return step._replace(callee=semantics.callee(operation))
        is_cast = name == "builtin.unrealized_conversion_cast"
        if is_cast and semantics.representations.flatten(
            operand_types
        ) != semantics.representations.flatten(types):
            raise Undecided.because(f"'{name}' has semantics only between a type and its parts")
        return step
