"""Whether an operation may give different results for the same operands."""

from __future__ import annotations

from irdlvm.ir.editable import EditableOperation, finish_function, new_function
from irdlvm.rewrite.planning import types_of
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine


def may_choose(semantics: Semantics, operation: EditableOperation) -> bool:
    operands, results = types_of(operation.operands), types_of(operation.results)
    function, body = new_function("choice", operands)
    body.append(EditableOperation(operation.name, body.arguments, results, operation.attributes))
    finish_function(function, [])
    layout = Layout(semantics)
    machine = Machine(layout)
    try:
        machine.execute(function, [layout.new_input("", type_) for type_ in operands])
    except Undecided:
        return True
    return bool(machine.choices)
