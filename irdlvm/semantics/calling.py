"""Calls of functions, in any dialect."""

from __future__ import annotations

from irdlvm.ir import Operation, SymbolRefAttr
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from irdlvm.semantics.attributes import (
    CALL_ATTRIBUTES,
    interface_of,
    is_replaceable,
    number_in,
    unchecked_promises,
    unknown_attribute,
)
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.control import control, leave
from irdlvm.semantics.definitions import has_body, signature_of, symbol_name
from irdlvm.semantics.effects import effect
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.promises import keep_promises
from irdlvm.semantics.values import Datum

control("gpu.return")(leave)  # Unlike the other returns, it lacks the trait that says so.


def is_plain_call(semantics: Catalogue, operation: Operation) -> bool:
    """Whether it only hands its operands to a function of its module, and gets its results."""
    reference = operation.attributes.get("callee")
    if not semantics.is_direct_call(operation) or not isinstance(reference, SymbolRefAttr):
        return False
    if operation.name == "func.call":
        return True
    callee = semantics.function_named(reference.path[0], operation)
    if callee is None or len(reference.path) > 1 or operation.regions or operation.successors:
        return False
    signature, attributes = signature_of(callee), operation.attributes
    results = tuple(value.type for value in operation.results)
    if (signature.inputs, signature.results) != (
        tuple(v.type for v in operation.operands),
        results,
    ):
        return False
    if operation.name == "llvm.call":
        bundles = attributes.get("op_bundle_sizes")
        has_flags = number_in(attributes.get("fastmathFlags"))
        return not (has_flags or (bundles and bundles.data) or "var_callee_type" in attributes)
    # An asynchronous function returns other values than its caller gets.
    returns = (op for op in callee.children() if semantics.has_trait(op.name, "terminator"))
    return attributes.keys() <= {"callee", *SEGMENT_ATTRIBUTES.values()} and all(
        op.successors or (semantics.is_return(op) and tuple(v.type for v in op.operands) == results)
        for op in returns
    )


@control("func.call", *CALL_ATTRIBUTES)
def call(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    layout, operation = machine.layout, step.operation
    callee = layout.semantics.callee(operation)
    name = f"'@{symbol_name(callee)}'"
    is_external = not has_body(callee) or is_replaceable(callee)
    stated, wanted = interface_of(operation), interface_of(callee)
    if stated.get("'CConv'") != wanted.get("'CConv'") and operation.name != "func.call":
        raise Undecided.because(f"the calling convention is not that of {name}")
    if extra := next((key for key, value in stated.items() if wanted.get(key) != value), None):
        raise Undecided.because(f"{extra} has no semantics on a call, unless {name} has it too")
    arguments = keep_promises(machine, operation, "arg_attrs", operands)
    if is_external and layout.setting.has_surroundings:
        if unknown := unknown_attribute(layout.semantics, callee):
            raise unknown
        for promise in unchecked_promises(callee):
            layout.doubts[f"attribute '{promise}' of {name} has no semantics"] = None
        arguments = keep_promises(machine, callee, "arg_attrs", arguments)
        received = effect(machine, f"a call of {name}", arguments, step.result_types)
        results = keep_promises(machine, callee, "res_attrs", received)
    elif is_replaceable(callee) and not layout.setting.is_run:
        raise Undecided.because(f"the linker may replace {name}, so what a call does is unknown")
    else:
        results = yield from machine.call(operation, callee, arguments, frame.instance)
    machine.operation = operation
    return results and keep_promises(machine, operation, "res_attrs", results)
