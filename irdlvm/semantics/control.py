"""The meanings of the operations that pass control on, such as those of cf.

Each is given the machine, its step, the frame and its operands. A terminator returns its edges.
Any other returns its results, or the work that finds them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from irdlvm.ir import DenseElementsAttr, StringAttr
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.natives import ASSUME
from irdlvm.semantics.operations.site import MEANINGS, Meaning
from irdlvm.semantics.regions import Edge, Meeting
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, equal

_Control = TypeVar("_Control", bound=Callable[[Executor, Step, Frame, list[Datum]], Any])


def control(names: str, *attributes: str) -> Callable[[_Control], _Control]:
    """Define operations, with the attributes that their meaning takes into account."""

    def register(function: _Control) -> _Control:
        meaning = Meaning(function, frozenset(attributes), is_control=True)
        MEANINGS.update(dict.fromkeys(names.split(), meaning))
        return function

    return register


def control_value(machine: Executor, datum: Datum, what: str) -> Term:
    if len(datum) != 1 or datum[0].value.sort.is_float:
        raise Undecided.because(f"{what} is not one integer")
    machine.undefined_if(datum[0].poison, f"{what} is poison")
    value: Term = datum[0].value
    return value


def condition_of(machine: Executor, datum: Datum) -> Term:
    return equal(control_value(machine, datum, "the condition"), 1)


def case_conditions(machine: Executor, datum: Datum, values: Sequence[int]) -> list[Term]:
    """The condition of the default, then that of each case. The first match wins."""
    selector = control_value(machine, datum, "the selector")
    seen: set[Term] = set()
    cases = []
    for value in map(selector.like, values):
        cases.append(FALSE if value in seen else equal(selector, value))
        seen.add(value)
    return [~any_of(cases), *cases]


def edges_of(step: Step, conditions: Sequence[Term], passed: Sequence[Datum]) -> list[Edge]:
    data = iter(passed)
    return [
        Edge(condition, block, [next(data) for _ in block.arguments])
        for condition, block in zip(conditions, step.operation.successors, strict=True)
    ]


@control("func.return")
def leave(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    return [Edge(TRUE, None, operands)]


@control("cf.br")
def jump(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    return edges_of(step, [TRUE], operands)


@control("cf.cond_br", "branch_weights")
def jump_if(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    condition = condition_of(machine, operands[0])
    return edges_of(step, [condition, ~condition], operands[1:])


@control("cf.switch", "case_values", "case_operand_segments")
def jump_by_case(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    count, cases = len(step.operation.successors) - 1, step.attributes.get("case_values")
    if count and not isinstance(cases, DenseElementsAttr):
        raise Undecided.because("'case_values' of 'cf.switch' are not dense integers")
    values = cases.stored_values if isinstance(cases, DenseElementsAttr) else ()
    conditions = case_conditions(
        machine, operands[0], [values[i % len(values)] for i in range(count)]
    )
    return edges_of(step, conditions, operands[1:])


@control("ub.unreachable")
def unreachable(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Edge]:
    machine.undefined_if(TRUE, "it is reached")
    return []


def run_one_region(machine: Executor, step: Step, frame: Frame, conditions: list[Term]) -> Work:
    """Each region runs under its condition. Exactly one of those holds."""
    before, meeting = machine.state, Meeting(machine)
    for region, condition in zip(step.operation.regions, conditions, strict=True):
        machine.state = before.given(condition)
        if machine.state.guard is not FALSE:
            results = (yield machine.region(region, (), frame)) if region.blocks else []
            meeting.arrive(machine.state, results)
    return meeting.leave()


@control("cf.assert", "msg")
def assertion(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    message = step.attributes["msg"]
    assert isinstance(message, StringAttr)
    machine.abort_if(~condition_of(machine, operands[0]), message.value)
    return []


@control(ASSUME, "call", "negated")
def assume(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    machine.assume(step.attributes["call"], operands, "negated" in step.attributes)
    return []
