"""`builtin.unrealized_conversion_cast`."""

from __future__ import annotations

from irdlvm.semantics.control import control
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step
from irdlvm.semantics.instances import CAST
from irdlvm.semantics.type_conversion import TypeConversion
from irdlvm.semantics.values import Datum


@control(CAST)
def cast(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    """Between a type and its parts, or either way along a standard conversion."""
    layout, old, new = machine.layout, step.operand_types, step.result_types
    flatten, leaves = layout.semantics.representations.flatten, sum(operands, ())
    if flatten(old) != flatten(new):
        # A pattern or a definition stands for many types and shapes, which need not all convert.
        is_generic = frame.instance is not None or not any(
            layout.semantics.has_trait(a.name, "symbol_table") for a in step.operation.ancestors()
        )
        if is_generic:
            raise Undecided.because(f"'{CAST}' has semantics only between a type and its parts")
        if lowering := TypeConversion.between(layout, old, new):
            leaves = lowering(leaves)
        elif lowering := TypeConversion.between(layout, new, old):
            leaves = lowering.reversed()(leaves)
        else:
            types = (", ".join(map(layout.semantics.context.spell, own)) for own in (old, new))
            raise Undecided.because(
                "'{}' has semantics only between a type and its parts or its standard conversion,"
                " not from '{}' to '{}'".format(CAST, *types)
            )
    results = layout.regroup([leaves], new)
    machine.keep_invariants(step, results, is_defined=frame.instance is not None)
    return results
