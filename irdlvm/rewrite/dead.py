"""Dropping operations whose results nobody uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from irdlvm.ir import Operation
from irdlvm.ir.editable import EditableOperation
from irdlvm.rewrite.matching import definition_of
from irdlvm.semantics import Undecided

if TYPE_CHECKING:
    from irdlvm.context import Context
    from irdlvm.semantics import Semantics
    from irdlvm.semantics.catalogue import Instance

_AS_PURE_AS_THEIR_BODIES = (
    "scf.if", "scf.for", "scf.index_switch", "scf.execute_region", "ub.unreachable",
)  # fmt: skip


def is_pure(context: Context, operation: Operation, semantics: Semantics | None = None) -> bool:
    """Whether it and all inside it are defined by pure operations, or else have that trait."""
    own = definition_of(context, operation.name)
    if own is None or own.traits & {"terminator", "symbol"}:
        return False
    seen: set[object] = set()
    pending: list[tuple[Operation, Instance | None]] = [(operation, None)]
    for holder, instance in pending:
        for part in holder.walk():
            definition = definition_of(context, part.name)
            # A definition comes before the trait, since proofs must keep its assertions.
            inner = _instance_of(semantics, part, instance) if semantics else None
            if inner:
                bodies = [inner.function]
            elif definition and (
                "pure" in definition.traits or part.name in _AS_PURE_AS_THEIR_BODIES
            ):
                others = semantics.definitions.get(part.name, ()) if semantics else ()
                bodies = [entry.function for entry in others]
            elif semantics and holder is not operation and part.name == "func.call":
                bodies, inner = [semantics.callee(part)], instance
            elif holder is not operation and part.name in ("func.func", "scf.while"):
                if not part.regions[0].blocks:
                    return False
                continue
            else:
                return False
            for body in bodies:
                if (key := (body, frozenset(inner.bindings.items() if inner else ()))) not in seen:
                    seen.add(key)
                    pending.append((body, inner))
    return True


def _instance_of(
    semantics: Semantics, operation: Operation, around: Instance | None
) -> Instance | None:
    """The definition that fits. No other can show that this operation is pure."""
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


def producers(operations: Iterable[EditableOperation]) -> list[EditableOperation]:
    """The operations whose results these use, in their regions too."""
    owners = (v.owner for operation in operations for op in operation.walk() for v in op.operands)
    return [owner for owner in owners if isinstance(owner, EditableOperation)]


def drop_if_dead(
    context: Context, suspects: Iterable[EditableOperation], semantics: Semantics | None = None
) -> None:
    """Erase the suspects that are dead, and whatever only they kept alive."""
    pending = list(suspects)
    while pending:
        operation = pending.pop()
        if operation.parent and not operation.is_used and is_pure(context, operation, semantics):
            pending += producers([operation])
            operation.erase()


def drop_dead(
    context: Context, root: EditableOperation, semantics: Semantics | None = None
) -> None:
    drop_if_dead(context, (op for op in root.walk() if op is not root), semantics)
