"""The values of a function that may have a part in a difference."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from irdlvm.ir import Block, Operation, Value
from irdlvm.ir.walks import post_order
from irdlvm.semantics.values import is_buffer


def _sources(value: Value) -> Iterator[Value]:
    """An operation with regions counts as a whole: all that is used in it leads to its results."""
    if isinstance(value.owner, Block):
        holder = value.owner.parent.parent if value.owner.parent else None
    else:
        holder = value.owner
        yield from _conditions(holder)
    if holder and (holder.results or holder.operands):
        yield from (operand for inner in holder.walk() for operand in inner.operands)


def _conditions(operation: Operation) -> Iterator[Value]:
    """What decides whether it runs, and how often."""
    return (operand for outer in operation.ancestors() for operand in outer.operands)


def _inputs(operations: Iterable[Operation]) -> list[Value]:
    return [v for own in operations for v in (*own.operands, *own.results, *_conditions(own))]


def leading_to(function: Operation, culprits: Iterable[Operation | Value]) -> set[Value] | None:
    """The values behind these. None stands for all, as where branches may carry any."""
    operations = list(function.walk())
    if any(len(region.blocks) > 1 for own in operations for region in own.regions):
        return None
    roots = [v for c in culprits for v in (_inputs([c]) if isinstance(c, Operation) else [c])]
    found = set(post_order(roots, lambda value: list(_sources(value))))
    if any(is_buffer(value.type) for value in found):
        users = (own for own in operations if any(is_buffer(v.type) for v in own.operands))
        found |= set(post_order(_inputs(users), lambda value: list(_sources(value))))
    return found
