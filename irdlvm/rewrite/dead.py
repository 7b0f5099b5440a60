"""Which operations may be dropped once nobody uses their results."""

from __future__ import annotations

from irdlvm.ir import Operation
from irdlvm.rewrite.matching import definition_of
from irdlvm.semantics import Instance, Semantics, Undecided
from irdlvm.semantics.definitions import has_body
from irdlvm.semantics.instances import Fit


def is_pure(semantics: Semantics, operation: Operation) -> bool:
    """Whether nothing but its results shows that it ran.

    A definition counts for more than the declared effects, since a proof keeps its assertions.
    """
    if semantics.has_trait(operation.name, "terminator", "symbol"):
        return False
    seen: set[object] = set()
    pending: list[tuple[Operation, Instance | None]] = [(operation, None)]
    for holder, instance in pending:
        for part in holder.walk():
            bodies = _bodies(semantics, part, instance, is_in_definition=holder is not operation)
            if bodies is None:
                return False
            for body, inner in bodies:
                if (key := (body, inner and inner.key)) not in seen:
                    seen.add(key)
                    pending.append((body, inner))
    return True


def _bodies(
    semantics: Semantics, operation: Operation, around: Instance | None, is_in_definition: bool
) -> list[tuple[Operation, Instance | None]] | None:
    """The functions that must be pure for the operation to be. None if it is not in any case."""
    if fit := _fit_of(semantics, operation, around):
        return [(turn.instance.function, turn.instance) for turn in fit.turns]
    declared = definition_of(semantics.context, operation.name)
    if declared is None:
        return None
    # A definition computes a value, so a loop in it is taken to end.
    may_hang = "may_not_terminate" in declared.traits and not is_in_definition
    if declared.has_only_droppable_effects and not may_hang:
        return [(entry.function, None) for entry in semantics.definitions.get(operation.name, ())]
    if is_in_definition and semantics.is_direct_call(operation):
        return [(semantics.callee(operation), around)]
    is_function = is_in_definition and "function_like" in declared.traits
    return [] if is_function and has_body(operation) else None


def _fit_of(semantics: Semantics, operation: Operation, around: Instance | None) -> Fit | None:
    if not semantics.defines(operation.name):
        return None
    operands, results = (
        [around.type(value.type) if around else value.type for value in values]
        for values in (operation.operands, operation.results)
    )
    try:
        attributes = around.attributes(operation) if around else operation.attributes
        return semantics.instantiate(operation.name, operands, results, attributes)
    except Undecided:
        return None
