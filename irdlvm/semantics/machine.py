"""Executes a function, on constants or on variables.

Every operation runs under a guard, the condition for reaching it. Over constants the guard is
always true and one path is followed. Over variables every path is, and values merge where paths do.
"""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from types import GeneratorType
from typing import Any, NamedTuple

from irdlvm.ir import Attribute, Block, Operation, Region, ShapedType
from irdlvm.semantics import control  # noqa: F401 (it adds its meanings to the table)
from irdlvm.semantics.accesses import release
from irdlvm.semantics.attributes import unknown_attribute, unknown_attribute_around
from irdlvm.semantics.buffers import Allocation
from irdlvm.semantics.calling import is_plain_call
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.effects import UNKNOWN
from irdlvm.semantics.errors import TooLong, Undecided, too_deep
from irdlvm.semantics.executor import Access, Effect, Loop
from irdlvm.semantics.fitting import fit_call, fit_operation
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.instances import COMPUTED, Constant, Fit, Instance, Source
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.lifting import LIFTED, on_each_element
from irdlvm.semantics.loops import unroll
from irdlvm.semantics.memory import NO_EFFECTS
from irdlvm.semantics.natives import ASSUME, OPERAND, NativeResult, fit_native, type_of
from irdlvm.semantics.operations import MEANINGS, Purpose, Site
from irdlvm.semantics.promises import admit_unchecked_promises, keep_promises
from irdlvm.semantics.regions import Edge, Graph, not_unrolled, run_region
from irdlvm.semantics.shaped import SPARSE, constant_tensor, from_tensor, poison_value
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Datum, Scalar, element_count, element_of
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    all_of,
    call,
    constant,
    equal,
    variable,
    variables_of,
)
from irdlvm.terms.primitives import Sort

MAX_UNROLLED_STEPS = 50_000
MAX_CALL_DEPTH = 10_000
MAX_UNKNOWN_TRIPS = 128  # Of a loop that may also leave on a condition that depends on inputs.


class Choice(NamedTuple):
    """A point where an execution may take any value."""

    variable: Term
    purpose: Purpose
    default: Term
    about: tuple[Term, ...]
    guard: Term


class Machine:
    """Executes over variables. `side` prefixes the names of its choices."""

    keeps_loops = False  # Whether an operation that can be run as a loop nest always is.

    def __init__(self, layout: Layout, side: str = "", deadline: float = math.inf) -> None:
        self.layout = layout
        self.side = side
        self.deadline = deadline
        self.unrolling_ends = math.inf  # An earlier deadline, once the layout is not plain.
        self.state = State()
        self.late = State()
        self.max_trips = layout.setting.max_size  # Of a loop, counting those that depend on inputs.
        self.may_speculate = side == "target"
        self.depth = 0
        self.scope = NO_EFFECTS
        self.effects: list[Effect] = []
        self.accesses: list[Access] | None = None
        self.globals: dict[Operation, Allocation] = {}
        self.allocations = 0
        self.choices: list[Choice] = []
        self.max_steps = MAX_UNROLLED_STEPS
        self.steps = 0
        self.operation: Operation | None = None
        self.operands: Sequence[Datum] = ()  # Of the latest operation.
        self.calls: list[Operation] = []
        self._active: set[Operation] = set()
        self._checked: set[Operation] = set()
        self._prepared: dict[tuple[Operation, Instance | None], Step] = {}
        self._graphs: dict[Region, Graph] = {}

    @property
    def undefined(self) -> Term:
        return self.state.undefined | self.late.undefined

    @property
    def beyond(self) -> Term:
        return self.state.beyond | self.late.beyond

    @property
    def aborted(self) -> Term:
        return self.state.aborted

    @property
    def guard(self) -> Term:
        return self.state.guard

    # What meanings ask for, and what an interpreter does in another way.

    def undefined_if(self, condition: Term, reason: str) -> None:
        if condition is not FALSE:
            self.state = self.state.undefined_if(condition)

    def abort_if(self, condition: Term, message: str) -> None:
        if condition is not FALSE:
            self.state = self.state.abort_if(condition)

    def broken_if(self, condition: Term, reason: str) -> None:
        """A definition breaks an invariant. Unlike undefined behaviour, that excuses nothing."""
        state = self.state
        self.layout.obligation &= ~(state.guard & ~state.undefined & ~state.aborted & condition)
        self.undefined_if(condition, reason)

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        chosen = variable(default.sort, f"{self.side}_choice{len(self.choices)}")
        self.choices.append(Choice(chosen, purpose, default, tuple(about), self.state.guard))
        return chosen

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        return call(function, sort, operands)

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum:
        if attribute.kind == SPARSE and isinstance(type_, ShapedType):
            return from_tensor(self.layout, type_, constant_tensor(self.layout, attribute, type_))
        if attribute.kind != COMPUTED:
            return self.layout.literal(attribute, type_)
        aside = _Aside(self, self.layout.of_attributes(), shares_choices=True)
        return self.layout.narrow(aside.native(attribute, ()), type_)

    def check_time(self) -> None:
        now = time.monotonic()
        if now > self.deadline or (now > self.unrolling_ends and not self.layout.is_plain):
            raise TooLong.because("time ran out while the function was unrolled")

    def observe(
        self, operation: Operation, frame: Frame, operands: list[Datum], results: Sequence[Datum]
    ) -> None:
        """Called after each operation that has results."""

    def enter(self, function: Operation) -> None:
        if function in self._active:
            raise TooLong.because(f"the call of '@{symbol_name(function)}' is recursive")
        self._active.add(function)

    def may_unroll(self, loop: Operation, trips: int, is_counted: bool = False) -> bool:
        """Whether to run this trip of those that depend on inputs. If not, the path ends here."""
        if self.max_trips is None:
            if is_counted:
                raise not_unrolled(loop, "its bounds are not constant")
            if trips > MAX_UNKNOWN_TRIPS:
                raise not_unrolled(loop, "whether it ends depends on an input")
        elif trips > self.max_trips:
            self.layout.is_plain = False
            self.state = self.state.beyond_if(TRUE)
            return False
        return True

    def loop(self, loop: Loop) -> Work:
        """Every counted loop comes here, so a subclass can treat them all in another way."""
        return unroll(self, loop)

    def too_long(self) -> Undecided:
        loop = "the function, with its loops unrolled and its calls inlined,"
        return TooLong.because(f"{loop} takes more than {self.max_steps} steps")

    # Side conditions and invariants.

    def native(self, call: Attribute, operands: Sequence[Datum]) -> Datum:
        """The result that a computed attribute names."""
        return _Aside(self, self.layout).native(call, operands)

    def assume(self, call: Attribute, operands: Sequence[Datum], is_negated: bool) -> None:
        """Where a constraint gives poison, nothing is known about it, and nothing is assumed."""
        if is_negated and operands:
            return  # That a fact about a value is not known says nothing of the value.
        # Like a fold of MLIR's index dialect, it must hold of an attribute and of its truncation.
        layouts = [self.layout] if operands else [self.layout, self.layout.of_attributes()]
        for layout in dict.fromkeys(layouts):
            truths = _Aside(self, layout).native(call, operands)
            if is_negated:
                self.layout.assumption &= ~all_of(~t.poison & equal(t.value, 1) for t in truths)
            else:
                self.layout.assumption &= _all_true_or_poison(truths)

    def invariant(self, type_: Attribute, datum: Datum) -> Term:
        """Whether the value keeps the invariants of its type, and of the types inside that."""
        layout, semantics = self.layout, self.layout.semantics
        parts = semantics.representations.parts(type_) if semantics.invariants else None
        if parts is None:
            return TRUE
        if not layout.is_flat(type_):
            raise Undecided.because(
                f"the invariants in the large or dynamic '{type_}' are not checked"
            )
        if isinstance(type_, ShapedType):
            return all_of(self.invariant(type_.element, e) for e in layout.elements(type_, datum))
        holds = all_of(map(self.invariant, parts, layout.regroup([datum], parts)))
        if definitions := semantics.invariants.get(type_.kind):
            fit = fit_call(semantics, definitions, [type_], ())
            (truths,) = _Aside(self, layout).evaluate(fit, [type_], [datum])
            holds &= _all_true_or_poison(truths)
        return holds

    def keep_invariants(self, step: Step, results: Sequence[Datum], is_defined: bool) -> None:
        for type_, datum in zip(step.result_types, results, strict=True):
            holds = self.invariant(type_, datum)
            if holds is not TRUE:
                self.operation, spelled = step.operation, self.layout.semantics.context.spell(type_)
                value = f"it gives a value that breaks the invariant of '{spelled}'"
                (self.broken_if if is_defined else self.undefined_if)(~holds, value)

    # Execution.

    def execute(self, function: Operation, arguments: Sequence[Datum]) -> list[Datum] | None:
        """The results, or None if no path returns."""
        if unknown := unknown_attribute_around(self.layout.semantics, function):
            raise unknown
        try:
            for entry in self.layout.take_new_inputs():
                holds = self.invariant(entry.type, entry.datum)  # It may add assumptions too.
                self.layout.assumption &= holds
            results: list[Datum] | None = self.run(self._invoke(function, arguments, None))
        except RecursionError:
            raise too_deep().at(function.origin) from None
        except Undecided as failure:
            raise failure.at((self.operation or function).origin) from None
        return results

    def run(self, work: Work) -> Any:
        """Nested work goes on a list, so that a deep program needs no deep Python stack."""
        stack, answer = [work], None
        while stack:
            try:
                stack.append(stack[-1].send(answer))
                answer = None
            except StopIteration as finished:
                stack.pop()
                answer = finished.value
        return answer

    def call(
        self, caller: Operation, function: Operation, data: Sequence[Datum], of: Instance | None
    ) -> Work:
        self.calls.append(caller)
        results = yield self._invoke(function, data, of)
        self.calls.pop()
        return results

    def _invoke(
        self, function: Operation, arguments: Sequence[Datum], instance: Instance | None
    ) -> Work:
        if function not in self._checked:
            if not has_body(function):
                name = f"'@{symbol_name(function)}'"
                raise Undecided.because(f"{name} is external, so what a call of it does is unknown")
            if unknown := unknown_attribute(self.layout.semantics, function):
                raise unknown
            admit_unchecked_promises(self, function, is_inlined=bool(self.calls))
            self._checked.add(function)
        if len(self.calls) > MAX_CALL_DEPTH:
            raise Undecided.because(f"calls nest more than {MAX_CALL_DEPTH} deep")
        self.enter(function)
        frame = Frame(instance)
        arguments = keep_promises(self, function, "arg_attrs", arguments)
        results = yield self.region(function.regions[0], arguments, frame)
        results = results and keep_promises(self, function, "res_attrs", results)
        if frame.stack:
            release(self, frame.stack)
        self._active.discard(function)
        return results

    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work:
        if region not in self._graphs:
            self._graphs[region] = Graph(region)
        return run_region(self, self._graphs[region], arguments, frame)

    def block(self, block: Block, frame: Frame) -> Work:
        """The answer is the edges of its terminator."""
        values = frame.values
        for operation in block.operations:
            self.operation = operation
            step = self.prepare(operation, frame)
            self.steps += 1
            if self.steps > self.max_steps:
                raise self.too_long()
            self.check_time()
            self.operands = operands = [values[operand] for operand in operation.operands]
            if step.meaning is None:
                results = yield self._run_definition(step, operands)
            elif step.site:
                results = step.meaning.evaluate(step.site, *operands)
            else:
                results = step.meaning.evaluate(self, step, frame, operands)
                if isinstance(results, GeneratorType):
                    results = yield results
                if step.is_terminator:
                    return results
            if results is None:
                results = self._any_values(step.result_types)
            frame.bind(operation.results, results)
            if results:
                self.observe(operation, frame, operands, results)
        parent = block.parent.parent if block.parent else None
        if parent is None or self.layout.semantics.has_trait(parent.name, "function_like"):
            raise Undecided.because("a block has no terminator")
        return [Edge(TRUE, None, ())]

    def _any_values(self, types: Sequence[Attribute]) -> list[Datum]:
        """For the results of something that no path gets through."""
        return [poison_value(self.layout, type_, self.layout.number(0)) for type_ in types]

    def _run_definition(self, step: Step, operands: Sequence[Datum]) -> Work:
        assert step.fit
        self.calls.append(step.operation)
        results = yield self.run_fit(step.fit, step.operand_types, operands)
        self.calls.pop()
        self.keep_invariants(step, results, is_defined=True)
        return results

    def run_fit(self, fit: Fit, types: Sequence[Attribute], operands: Sequence[Datum]) -> Work:
        """The answer is a datum for each result."""
        layout, flatten = self.layout, self.layout.semantics.representations.flatten
        if fit.shape and not all(map(layout.is_flat, (*types, *fit.result_types))):
            inputs, outputs = ([*map(element_of, own)] for own in (types, fit.result_types))
            one = fit._replace(shape=None, result_types=tuple(outputs))
            return on_each_element(
                self, types, operands, fit.result_types,
                lambda elements: self.run(self.run_fit(one, inputs, elements)),
            )  # fmt: skip
        parts = layout.regroup(operands, flatten(types))
        count, rows = element_count(fit.shape) if fit.shape else 1, []
        # A shaped value holds each part for all its elements together.
        for place in range(count):
            own = [p[place * len(p) // count : (place + 1) * len(p) // count] for p in parts]
            rows.append((yield self._run_turns(fit, own)))
        results = (scalars for part in zip(*rows, strict=True) for scalars in part)
        return layout.regroup(results, fit.result_types)

    def _run_turns(self, fit: Fit, parts: list[Datum]) -> Work:
        """From the parts of the operands to those of the results."""
        layout, flatten = self.layout, self.layout.semantics.representations.flatten

        def fetch(source: Source) -> Datum:
            return self.literal(*source) if isinstance(source, Constant) else parts[source]

        for instance, inputs in fit.turns:
            wanted = [instance.type(type_) for type_ in signature_of(instance.function).inputs]
            arguments = layout.regroup(map(fetch, inputs), wanted)
            results = yield self._invoke(instance.function, arguments, instance)
            given = flatten(instance.result_types)
            parts += layout.regroup(results or self._any_values(given), given)
        return [fetch(source) for source in fit.results]

    def prepare(self, operation: Operation, frame: Frame) -> Step:
        key = (operation, frame.instance)
        if key not in self._prepared:
            self._prepared[key] = self._make_step(operation, frame)
        return self._prepared[key]

    def _make_step(self, operation: Operation, frame: Frame) -> Step:
        name, layout, semantics = operation.name, self.layout, self.layout.semantics
        is_return = semantics.is_return(operation)
        has_meaning = (
            semantics.has_meaning(name) or is_return or is_plain_call(semantics, operation)
        )
        if not has_meaning and not layout.setting.has_surroundings:
            raise Undecided.because(f"'{name}' has no semantics")
        instance = frame.instance
        attributes = instance.attributes(operation) if instance else operation.attributes
        operand_types = [frame.type(value) for value in operation.operands]
        types = [frame.type(value) for value in operation.results]
        sorts = [layout.sorts(type_) if layout.is_flat(type_) else () for type_ in types]
        is_flat = all(map(layout.is_flat, (*types, *operand_types)))
        step = Step(operation, attributes, operand_types, types, sorts, is_flat=is_flat)
        if not has_meaning:
            return step._replace(meaning=UNKNOWN, is_terminator=semantics.is_terminator(operation))
        if semantics.defines(name):
            return step._replace(
                fit=fit_operation(semantics, name, operand_types, types, attributes)
            )
        if attributes and name != ASSUME and (unknown := unknown_attribute(semantics, operation)):
            raise unknown
        meaning = MEANINGS[
            name if name in MEANINGS else "func.return" if is_return else "func.call"
        ]
        if meaning.is_general:
            return step._replace(meaning=meaning, groups=semantics.operand_groups(operation))
        if meaning.is_control:
            return step._replace(meaning=meaning, is_terminator=semantics.is_terminator(operation))
        if not is_flat:
            return step._replace(meaning=LIFTED)
        if len(types) == 1 and len(semantics.representations.flatten(types)) > 1:
            meaning = meaning._replace(evaluate=self._part_by_part(step))
        return step._replace(meaning=meaning, site=Site(self, name, attributes, types, step.sorts))

    def _part_by_part(self, step: Step) -> Any:
        """A built-in meaning takes a shaped value to be its elements, so it is given each part."""
        name, layout, (whole,) = step.operation.name, self.layout, step.result_types
        parts = layout.semantics.representations.flatten([whole])
        sites = [Site(self, name, step.attributes, [part], [layout.sorts(part)]) for part in parts]

        def evaluate(_: Site, *operands: Datum) -> list[Datum]:
            columns = [
                layout.regroup([datum], parts) if type_ is whole else [datum] * len(parts)
                for type_, datum in zip(step.operand_types, operands, strict=True)
            ]
            results = (
                MEANINGS[name].evaluate(*row)[0] for row in zip(sites, *columns, strict=True)
            )
            return layout.regroup(results, [whole])

        return evaluate


class _Aside(Machine):
    """Runs a native or an invariant, which is no part of the program and has no effect on it."""

    def __init__(self, outer: Machine, layout: Layout, shares_choices: bool = False) -> None:
        super().__init__(layout, "aside", outer.deadline)
        self.max_trips = None
        self._outer = outer
        self._shares_choices = shares_choices

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        if self._shares_choices:
            return self._outer.choose(purpose, default, about)
        return super().choose(purpose, default, about)

    def apply(self, function: Function, sort: Sort, operands: Sequence[Term]) -> Term:
        return self._outer.apply(function, sort, operands)

    def keep_invariants(self, step: Step, results: Sequence[Datum], is_defined: bool) -> None:
        """An invariant may be written with operations on its own type."""

    def evaluate(self, fit: Fit, types: Sequence[Attribute], data: Sequence[Datum]) -> list[Datum]:
        """The results, which are poison wherever the function does not return."""
        results: list[Datum] = self.run(self.run_fit(fit, types, data))
        if self.effects or not all(map(self.layout.is_flat, fit.result_types)):
            function = fit.definition.function
            message = f"'@{symbol_name(function)}' has an effect, or a large or dynamic result"
            raise Undecided.because(message, function.origin)
        stops = self.undefined | self.aborted
        results = [tuple(Scalar(s.value, s.poison | stops) for s in datum) for datum in results]
        used = variables_of(term for datum in results for scalar in datum for term in scalar)
        if not {choice.variable for choice in self.choices}.isdisjoint(used):
            function = fit.definition.function
            message = f"'@{symbol_name(function)}' may give either of several results"
            raise Undecided.because(message, function.origin)
        return results

    def native(self, call: Attribute, operands: Sequence[Datum]) -> Datum:
        name, arguments, place = NativeResult.of(call)
        layout = self.layout
        values, data = iter(operands), []
        for argument in arguments:
            type_ = type_of(argument)
            if argument.is_type:
                data.append(tuple(Scalar(constant(sort, 0)) for sort in layout.sorts(type_)))
            elif argument.kind == OPERAND:
                data.append(next(values))
            else:
                data.append(self.literal(argument, type_))
        fit = fit_native(layout.semantics, name, arguments)
        return self.evaluate(fit, [*map(type_of, arguments)], data)[place]


def _all_true_or_poison(truths: Datum) -> Term:
    return all_of(truth.poison | equal(truth.value, 1) for truth in truths)
