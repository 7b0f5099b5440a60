"""Dropping operations whose results nobody uses."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

from irdlvm.ir import Operation
from irdlvm.ir.editable import EditableOperation
from irdlvm.rewrite.matching import definition_of

if TYPE_CHECKING:
    from irdlvm.context import Context
    from irdlvm.semantics import Semantics

_AS_PURE_AS_THEIR_BODIES = (
    "scf.if", "scf.for", "scf.index_switch", "scf.execute_region", "ub.unreachable",
)  # fmt: skip


def is_pure(context: Context, operation: Operation, semantics: Semantics | None = None) -> bool:
    """Whether it and all inside it are defined by pure operations, or else have that trait."""
    own = definition_of(context, operation.name)
    if own is None or own.traits & {"terminator", "symbol"}:
        return False
    holders = [operation]
    for holder in holders:
        for part in holder.walk():
            definition = definition_of(context, part.name)
            # A definition comes before the trait, since proofs must keep its assertions.
            if semantics and semantics.defines(part.name):
                bodies = [entry.function for entry in semantics.definitions[part.name]]
            elif definition and (
                "pure" in definition.traits or part.name in _AS_PURE_AS_THEIR_BODIES
            ):
                continue
            elif semantics and holder is not operation and part.name == "func.call":
                bodies = [semantics.callee(part)]
            elif holder is not operation and part.name in ("func.func", "scf.while"):
                bodies = []
                if not part.regions[0].blocks:
                    return False
            else:
                return False
            holders += [body for body in bodies if body not in holders]
    return True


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
