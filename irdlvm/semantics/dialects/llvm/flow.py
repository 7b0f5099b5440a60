"""Branches, calls, traps and hints."""

from __future__ import annotations

from typing import Any

from irdlvm.semantics import calling
from irdlvm.semantics.attributes import CALL_ATTRIBUTES, number_in
from irdlvm.semantics.control import (
    condition_of,
    control,
    jump,
    jump_by_case,
    jump_if,
    leave,
    unreachable,
)
from irdlvm.semantics.effects import UNKNOWN
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step
from irdlvm.semantics.operations.site import Site, whole
from irdlvm.semantics.values import Datum
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.language import TRUE

_TAIL_CALLS = (1, 2)  # `tail` and `musttail`.

# A `loop_annotation` may promise that a loop ends, or that its trips are independent.
control("llvm.return")(leave)
control("llvm.br")(jump)
control("llvm.cond_br", "branch_weights")(jump_if)
control("llvm.switch", "case_values", "case_operand_segments", "branch_weights")(jump_by_case)
control("llvm.unreachable")(unreachable)


@control("llvm.call", *CALL_ATTRIBUTES)
def call(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Any:
    operation, attributes = step.operation, step.attributes
    if not calling.is_plain_call(machine.layout.semantics, operation):
        if not machine.layout.setting.has_surroundings:
            raise Undecided.because("'llvm.call' has semantics only as a plain call of a function")
        return UNKNOWN.evaluate(machine, step, frame, operands)
    if number_in(attributes.get("TailCallKind")) in _TAIL_CALLS:
        caller = next(a for a in operation.ancestors() if "function_type" in a.attributes)
        if any(inner.name.endswith(".alloca") for inner in caller.walk()):
            raise Undecided.because("a tail call may be undefined if its caller has a stack")
    return calling.call(machine, step, frame, operands)


@meaning("llvm.intr.assume", "op_bundle_sizes", "op_bundle_tags")
def assume(op: Visit) -> list[Result]:
    if op.numbers("op_bundle_sizes"):
        raise op.unsupported("with operand bundles")
    op.undefined_if(~condition_of(op.machine, op.datum(0)), "the assumption is false")
    return []


@meaning("llvm.intr.trap")
def trap(op: Visit) -> list[Result]:
    op.machine.abort_if(TRUE, "a trap is reached")
    return []


@whole(
    "llvm.intr.expect llvm.intr.expect.with.probability llvm.intr.ssa.copy",
    "prob",
    is_elementwise=True,
)
def hinted(site: Site, value: Datum, *hints: Datum) -> list[Datum]:
    return [value]


meaning("llvm.intr.dbg.value llvm.intr.dbg.declare", "varInfo", "locationExpr")(lambda _: [])
meaning("llvm.intr.dbg.label", "label")(lambda _: [])
