"""The scf dialect."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import I1, DenseArrayAttr, ShapedType
from irdlvm.semantics.control import (
    case_conditions,
    condition_of,
    control,
    control_value,
    leave,
    run_one_region,
)
from irdlvm.semantics.elements import undefined_if_any
from irdlvm.semantics.executor import Executor, Loop
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.loops import Carried, nest
from irdlvm.semantics.reductions import combiner_of, in_any_order
from irdlvm.semantics.regions import Meeting
from irdlvm.semantics.shaped import to_tensor
from irdlvm.semantics.tensors import Index, Tensor, same_indices
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.semantics.visits import Visit, meaning
from irdlvm.terms.indices import less
from irdlvm.terms.language import FALSE, TRUE, Term, equal, to_bit

control("scf.yield scf.condition scf.reduce scf.reduce.return scf.forall.in_parallel")(leave)


@control("scf.if")
def if_else(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    condition = condition_of(machine, operands[0])
    return run_one_region(machine, step, frame, [condition, ~condition])


@control("scf.index_switch", "cases")
def switch(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    cases = step.attributes["cases"]
    assert isinstance(cases, DenseArrayAttr)
    return run_one_region(machine, step, frame, case_conditions(machine, operands[0], cases.values))


@control("scf.execute_region", "no_inline")
def execute_region(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    return machine.region(step.operation.regions[0], operands, frame)


def _is_usable(machine: Executor, step: Term, is_signed: bool = True) -> bool:
    is_bad = ~less(step.like(0), step) if is_signed else equal(step, 0)
    machine.undefined_if(is_bad, "the step is not positive")
    return is_bad is not TRUE


@control("scf.for", "unsignedCmp")
def for_loop(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work | None:
    lower, upper, stride = (control_value(machine, datum, "a bound") for datum in operands[:3])
    is_signed = "unsignedCmp" not in step.attributes

    def body(counter: Term, carried: Carried) -> Work:
        return machine.region(step.operation.regions[0], [(Scalar(counter),), *carried], frame)

    if not _is_usable(machine, stride, is_signed):
        return None
    return machine.loop(Loop(step.operation, lower, upper, stride, operands[3:], body, is_signed))


@control("scf.while")
def while_loop(machine: Executor, step: Step, frame: Frame, carried: list[Datum]) -> Work:
    test, body = step.operation.regions
    meeting, trips = Meeting(machine), 0
    while carried is not None and machine.state.guard is not FALSE:
        passed = yield machine.region(test, carried, frame)
        if passed is None:
            break
        goes_on = condition_of(machine, passed[0])
        if goes_on is not TRUE:
            meeting.arrive(machine.state.given(~goes_on), passed[1:])
            trips += 1
        machine.state = machine.state.given(goes_on)
        if machine.state.guard is FALSE or not machine.may_unroll(step.operation, trips):
            break
        carried = yield machine.region(body, passed[1:], frame)
    meeting.arrive(machine.state, None)
    return meeting.leave()


@meaning("scf.parallel", "unsignedCmp")
def parallel(op: Visit) -> Work:
    machine, reduce = op.machine, op.operation.regions[0].blocks[0].operations[-1]
    ranges = list(zip(*map(op.integers, ("lowerBound", "upperBound", "step")), strict=True))
    if not all(map(op.layout.is_flat, op.step.result_types)):
        raise op.unsupported("where it reduces buffers, or large or dynamic tensors")

    def body(index: Index, totals: Carried) -> Work:
        values = yield op.region(0, index)
        if values is None:
            return None
        combined = []
        for region, *pair in zip(reduce.regions, totals, values, strict=True):
            outer, machine.accesses = machine.accesses, None  # A reduction is atomic.
            results = yield machine.region(region, pair, op.frame)
            machine.accesses = outer
            if results is None:
                return None
            combined.append(in_any_order(machine, combiner_of(region), results[0], pair))
        return combined

    is_signed = "unsignedCmp" not in op.attributes
    if not all(_is_usable(machine, step, is_signed) for _, _, step in ranges):
        return None
    return (yield nest(machine, op.operation, ranges, op.data("initVals"), body, True, is_signed))


@meaning("scf.forall", "staticLowerBound", "staticUpperBound", "staticStep", "mapping")
def for_all(op: Visit) -> Work:
    """Each trip sees the outputs as they came in. Beside each goes a mask of what is written."""
    names = ("LowerBound", "UpperBound", "Step")
    ranges = list(zip(*(op.mixed(f"dynamic{n}", f"static{n}") for n in names), strict=True))
    outputs, block = op.data("outputs"), op.operation.regions[0].blocks[0]
    types = [type_ for type_ in op.step.result_types if isinstance(type_, ShapedType)]
    types += [type_.with_element(I1) for type_ in types]
    unwritten = [_mask(op.shape(position), FALSE) for position in op.positions("outputs")]

    def body(index: Index, carried: Carried) -> Work:
        if (yield op.region(0, [*index, *outputs])) is None:
            return None
        tensors = [to_tensor(op.layout, *pair) for pair in zip(types, carried, strict=True)]
        for inner in block.operations[-1].children():
            if inner.name != "tensor.parallel_insert_slice" or inner.operands[1].owner is not block:
                raise op.unsupported(f"where it ends with '{inner.name}'")
            number = inner.operands[1].index - len(ranges)
            own = slice(number, None, len(outputs))
            tensors[own] = _insert(op.other(inner), *tensors[own])
        return op.held(tensors, types)

    if not all(_is_usable(op.machine, step) for _, _, step in ranges):
        return None
    start = op.held([*outputs, *unwritten], types)
    results = yield nest(op.machine, op.operation, ranges, start, body, is_parallel=True)
    return results and results[: len(outputs)]


def _mask(shape: Sequence[Term], is_written: Term) -> Tensor:
    return Tensor.splat(shape, (Scalar(to_bit(is_written)),))


def _insert(op: Visit, whole: Tensor, written: Tensor) -> list[Tensor]:
    source, part = op.tensor("source"), op.slice(whole.shape, op.type("source"))
    op.undefined_if(~same_indices(source.shape, part.shape), "the sizes are not the source's")

    def is_taken(index: Index) -> Term:
        return equal(written.at(part.outer(index))[0].value, 1)

    undefined_if_any(op.machine, part.shape, is_taken, "two trips insert one element")
    return [part.insert(source, whole), part.insert(_mask(part.shape, TRUE), written)]
