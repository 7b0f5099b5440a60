"""The meanings of the operations that pass control or values on: cf, scf, calls and casts.

Each is given the machine, its step, the frame and its operands. A terminator returns its edges.
Any other returns its results, or the work that finds them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from irdlvm.ir import DenseArrayAttr, DenseElementsAttr, StringAttr
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.instances import CAST
from irdlvm.semantics.natives import ASSUME
from irdlvm.semantics.operations.site import MEANINGS, Meaning
from irdlvm.semantics.regions import MAX_UNKNOWN_TRIPS, Edge, Executor, Meeting, not_unrolled
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, equal

_Control = TypeVar("_Control", bound=Callable[[Executor, Step, Frame, list[Datum]], Any])


def control(names: str, *attributes: str) -> Callable[[_Control], _Control]:
    """Define operations, with the attributes that their meaning takes into account."""

    def register(function: _Control) -> _Control:
        meaning = Meaning(function, frozenset(attributes), is_control=True)
        MEANINGS.update(dict.fromkeys(names.split(), meaning))
        return function

    return register


def _control_value(machine: Executor, datum: Datum, what: str) -> Term:
    if len(datum) != 1 or datum[0].value.sort.is_float:
        raise Undecided.because(f"{what} is not one integer")
    machine.undefined_if(datum[0].poison, f"{what} is poison")
    return datum[0].value


def _condition(machine: Executor, datum: Datum) -> Term:
    return equal(_control_value(machine, datum, "the condition"), 1)


def _cases(machine: Executor, datum: Datum, values: Sequence[int]) -> list[Term]:
    """The condition of the default, then that of each case. The first match wins."""
    selector = _control_value(machine, datum, "the selector")
    seen: set[Term] = set()
    cases = []
    for value in map(selector.like, values):
        cases.append(FALSE if value in seen else equal(selector, value))
        seen.add(value)
    return [~any_of(cases), *cases]


def _edges(step: Step, conditions: Sequence[Term], passed: Sequence[Datum]) -> list[Edge]:
    data = iter(passed)
    return [
        Edge(condition, block, [next(data) for _ in block.arguments])
        for condition, block in zip(conditions, step.operation.successors, strict=True)
    ]


@control("func.return scf.yield scf.condition")
def leave(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    return [Edge(TRUE, None, operands)]


@control("cf.br")
def jump(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    return _edges(step, [TRUE], operands)


@control("cf.cond_br", "branch_weights")
def jump_if(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    condition = _condition(machine, operands[0])
    return _edges(step, [condition, ~condition], operands[1:])


@control("cf.switch", "case_values", "case_operand_segments")
def jump_by_case(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    count, cases = len(step.operation.successors) - 1, step.attributes.get("case_values")
    if count and not isinstance(cases, DenseElementsAttr):
        raise Undecided.because("'case_values' of 'cf.switch' are not dense integers")
    values = cases.stored_values if isinstance(cases, DenseElementsAttr) else ()
    conditions = _cases(machine, operands[0], [values[i % len(values)] for i in range(count)])
    return _edges(step, conditions, operands[1:])


@control("ub.unreachable")
def unreachable(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    machine.undefined_if(TRUE, "it is reached")
    return []


def _run_one_region(machine: Executor, step: Step, frame: Frame, conditions: list[Term]) -> Work:
    before, meeting = machine.state, Meeting(machine)
    for region, condition in zip(step.operation.regions, conditions, strict=True):
        machine.state = before.given(condition)
        if machine.state.guard is not FALSE:
            results = (yield machine.region(region, (), frame)) if region.blocks else []
            meeting.arrive(machine.state, results)
    return meeting.leave()


@control("scf.if")
def if_else(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    condition = _condition(machine, operands[0])
    return _run_one_region(machine, step, frame, [condition, ~condition])


@control("scf.index_switch", "cases")
def switch(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    cases = step.attributes["cases"]
    assert isinstance(cases, DenseArrayAttr)
    return _run_one_region(machine, step, frame, _cases(machine, operands[0], cases.values))


@control("scf.execute_region", "no_inline")
def execute_region(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    return machine.region(step.operation.regions[0], operands, frame)


@control("scf.for", "unsignedCmp")
def for_loop(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    loop = step.operation
    bounds = [_control_value(machine, datum, "a bound") for datum in operands[:3]]
    known = [bound.value for bound in bounds if bound.value is not None]
    if len(known) < 3:
        raise not_unrolled(loop, "its bounds are not constant")
    sort, signed = bounds[0].sort, "unsignedCmp" not in step.attributes
    lower, upper, stride = map(sort.signed, known) if signed else known
    carried = operands[3:]
    if stride <= 0:
        machine.undefined_if(TRUE, "the step is not positive")
        return None
    if (upper - lower) // stride > machine.max_steps:
        raise not_unrolled(loop, f"it takes more than {machine.max_steps} steps")
    for index in range(lower, upper, stride):
        arguments = [(Scalar(bounds[0].like(index)),), *carried]
        carried = yield machine.region(loop.regions[0], arguments, frame)
        if carried is None:
            break
        if index + stride >= 1 << (sort.width - signed):
            machine.operation = loop
            machine.undefined_if(TRUE, "the induction variable overflows")
    return carried


@control("scf.while")
def while_loop(machine: Executor, step: Step, frame: Frame, carried: list[Datum]) -> Work:
    test, body = step.operation.regions
    meeting, trips = Meeting(machine), 0
    while carried is not None and machine.state.guard is not FALSE:
        passed = yield machine.region(test, carried, frame)
        if passed is None:
            break
        goes_on = _condition(machine, passed[0])
        if goes_on is not TRUE:
            meeting.arrive(machine.state.given(~goes_on), passed[1:])
            trips += 1
            if trips > MAX_UNKNOWN_TRIPS:
                raise not_unrolled(step.operation, "whether it ends depends on an input")
        machine.state = machine.state.given(goes_on)
        if machine.state.guard is not FALSE:
            carried = yield machine.region(body, passed[1:], frame)
    meeting.arrive(machine.state, None)
    return meeting.leave()


@control("cf.assert", "msg")
def assertion(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    message = step.attributes["msg"]
    assert isinstance(message, StringAttr)
    machine.abort_if(~_condition(machine, operands[0]), message.value)
    return []


@control("func.call", "callee", "no_inline")
def call(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    callee = machine.layout.semantics.callee(step.operation)
    return machine.call(step.operation, callee, operands, frame.instance)


@control(CAST)
def cast(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    flatten = machine.layout.semantics.representations.flatten
    if flatten(step.operand_types) != flatten(step.result_types):
        raise Undecided.because(f"'{CAST}' has semantics only between a type and its parts")
    results = machine.layout.regroup(operands, step.result_types)
    machine.keep_invariants(step, results, is_defined=frame.instance is not None)
    return results


@control(ASSUME, "call", "negated")
def assume(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    machine.assume(step.attributes["call"], operands, "negated" in step.attributes)
    return []
