"""Element-wise meanings on values that are not flat: large or dynamic tensors, and buffers."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdlvm.ir import Attribute, ShapedType
from irdlvm.semantics.elements import tabulate
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step
from irdlvm.semantics.operations import MEANINGS, Site
from irdlvm.semantics.operations.site import Meaning
from irdlvm.semantics.shaped import (
    constant_tensor,
    from_tensor,
    poison_value,
    shape_of,
    split,
    to_tensor,
)
from irdlvm.semantics.tensors import Index, same_indices
from irdlvm.semantics.values import Datum, element_of, is_buffer, merge, spoil
from irdlvm.terms.language import equal


def on_each_element(
    machine: Executor,
    types: Sequence[Attribute],
    operands: Sequence[Datum],
    result_types: Sequence[Attribute],
    function: Callable[[list[Datum]], Sequence[Datum]],
) -> list[Datum]:
    """Operands that are not shaped are the same for all. The others must have one shape."""
    layout = machine.layout
    tensors = [to_tensor(layout, *pair) for pair in zip(types, operands, strict=True)]
    shapes = [
        t.shape for t, type_ in zip(tensors, types, strict=True) if isinstance(type_, ShapedType)
    ]
    shape, *others = shapes or [shape_of(layout, result_types[0])]
    for other in others:
        machine.undefined_if(~same_indices(shape, other), "the shapes of its operands differ")
    if any(len(other) != len(shape) for other in others):
        raise Undecided.because("the ranks of its operands differ")

    def element(index: Index) -> Datum:
        return sum(function([t.at(index if t.shape else ()) for t in tensors]), ())

    lengths = [len(layout.sorts(element_of(type_))) for type_ in result_types]
    results = split(tabulate(machine, shape, element), lengths)
    return [from_tensor(layout, *pair) for pair in zip(result_types, results, strict=True)]


def _run_lifted(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> list[Datum]:
    layout, name, types = machine.layout, step.operation.name, step.result_types
    meaning = MEANINGS[name]
    if not meaning.is_elementwise:
        wide = next(t for t in (*step.operand_types, *types) if not layout.is_flat(t))
        raise Undecided.because(f"'{name}' has no semantics at '{wide}'")
    if meaning.is_parametric and len(operands) == 3 and len(operands[0]) == 1:  # A selection.
        (condition,), a, b = operands
        if not isinstance(step.operand_types[0], ShapedType):
            return [spoil(merge(equal(condition.value, 1), a, b), condition.poison)]
    if not operands and not meaning.is_parametric:
        assert isinstance(types[0], ShapedType)
        value = constant_tensor(layout, step.attributes["value"], types[0])
        return [from_tensor(layout, types[0], value)]
    if any(is_buffer(type_) or not isinstance(type_, ShapedType) for type_ in types):
        if operands:
            raise Undecided.because(f"'{name}' has no semantics at '{types[0]}'")
        return [poison_value(layout, types[0])]
    elements = [*map(element_of, types)]
    site = Site(machine, name, step.attributes, elements, [*map(layout.sorts, elements)])
    return on_each_element(
        machine, step.operand_types, operands, types, lambda own: meaning.evaluate(site, *own)
    )


LIFTED = Meaning(_run_lifted, frozenset(), is_general=True)
