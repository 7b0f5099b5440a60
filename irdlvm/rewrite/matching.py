"""Matching a pattern at an operation."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal

from irdlvm.ir import Attribute, Operation
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.irdl import groups, parts
from irdlvm.irdl.model import OperationDefinition
from irdlvm.rewrite.reading import (
    AttributeNode,
    Node,
    OperandNode,
    OperationNode,
    Pattern,
    ResultNode,
    TypeNode,
)

if TYPE_CHECKING:
    from irdlvm.context import Context

# Every node stands for a tuple: of types, values, attributes or operations.
Bindings = dict[Node, tuple[Any, ...]]


def definition_of(context: Context, name: str | None) -> OperationDefinition | None:
    definition = context.definition(name) if name else None
    return definition if isinstance(definition, OperationDefinition) else None


def groups_of(
    context: Context, operation: Operation, kind: Literal["operand", "result"]
) -> list[range]:
    """Where each declared group lies. An operation without a definition has no groups."""
    definition = definition_of(context, operation.name)
    if definition is None:
        return []
    slots = definition.operands if kind == "operand" else definition.results
    values = operation.operands if kind == "operand" else operation.results
    return groups.split(slots, len(values), operation.attributes, kind)


def spans(sizes: Sequence[int]) -> list[range]:
    return [range(*ends) for ends in pairwise(accumulate(sizes, initial=0))]


def distribute(nodes: Sequence[Node], count: int, declared: list[range]) -> list[range] | None:
    """Which of `count` operands or results each node takes, or None if they do not fit.

    A range at the end takes all that is left. See `ambiguity` for a range anywhere else.
    """
    ranges = sum(node.is_range for node in nodes)
    singles = len(nodes) - ranges
    if any(node.is_range for node in nodes[:-1]) and len(nodes) == len(declared):
        fits = all(n.is_range or len(group) == 1 for n, group in zip(nodes, declared, strict=True))
        return declared if fits else None
    if count == singles or (ranges == 1 and count > singles):
        return spans([count - singles if node.is_range else 1 for node in nodes])
    return None


def selected(node: ResultNode, count: int, declared: list[range]) -> range | None:
    """Which of its parent's `count` results the node stands for."""
    if node.index is None:
        return range(count)
    if node.by_group and not declared:
        rest = range(node.index, count)
        return rest if node.index <= count and (node.is_range or len(rest) == 1) else None
    if not node.by_group:
        declared = spans([1] * count)
    if 0 <= node.index < len(declared) and (node.is_range or len(declared[node.index]) == 1):
        return declared[node.index]
    return None


def results_of(
    context: Context, node: ResultNode, parent: EditableOperation
) -> tuple[EditableValue, ...] | None:
    declared = groups_of(context, parent, "result") if node.by_group else []
    span = selected(node, len(parent.results), declared)
    return None if span is None else parent.results[span.start : span.stop]


def matches(context: Context, pattern: Pattern, root: EditableOperation) -> Iterator[Bindings]:
    """What each node of the matcher stands for, in each match at `root`. Natives are not asked."""
    attempts: list[Iterator[Bindings]] = [_extensions(context, {}, pattern.root, [root])]
    while attempts:
        bound = next(attempts[-1], None)
        if bound is None:
            attempts.pop()
        elif step := _step_to_users(pattern, bound):
            attempts.append(_extensions(context, bound, *step))
        elif _complete(context, pattern, bound):
            yield bound


def _extensions(
    context: Context, bound: Bindings, node: Node, candidates: list[EditableOperation]
) -> Iterator[Bindings]:
    for candidate in candidates:
        extended = dict(bound)
        if _bind(context, extended, node, (candidate,)):
            yield extended


def _step_to_users(
    pattern: Pattern, bound: Bindings
) -> tuple[Node, list[EditableOperation]] | None:
    """An operation that operands do not lead to from the root, and those that it could be."""
    for node in pattern.matched:
        if node in bound:
            continue
        for operand in node.operands:
            values = bound.get(operand, ())
            if isinstance(operand, ResultNode) and operand.parent in bound:
                values = bound[operand.parent][0].results
            if values:
                return node, list(dict.fromkeys(u for value in values for u in value.users))
    return None


def _complete(context: Context, pattern: Pattern, bound: Bindings) -> bool:
    """Bind the constants and results that only the rewrite uses."""
    if not pattern.natives and any(node not in bound for node in pattern.matched):
        return False
    for node in pattern.matcher:
        if isinstance(node, ResultNode) and node.parent in bound:
            results = results_of(context, node, bound[node.parent][0])
            if results is None:
                return False
            bound[node] = results
        elif (constant := constant_of(node)) is not None:
            bound[node] = constant
    return True


def constant_of(node: Node) -> tuple[Attribute, ...] | None:
    if isinstance(node, AttributeNode):
        return (node.constant,) if node.constant else None
    return node.constant if isinstance(node, TypeNode) else None


def _bind(context: Context, bound: Bindings, first: Node, found: tuple[Any, ...]) -> bool:
    pending = [(first, found)]
    while pending:
        node, found = pending.pop()
        if node in bound:
            if bound[node] != found:
                return False
            continue
        bound[node] = found
        implied = _implied(context, node, found)
        if implied is None:
            return False
        pending += implied
    return True


def _implied(
    context: Context, node: Node, found: tuple[Any, ...]
) -> list[tuple[Node, tuple[Any, ...]]] | None:
    """What other nodes must stand for if this one stands for `found`; None if it cannot."""
    if constant_of(node) not in (None, found):
        return None
    if isinstance(node, OperandNode) and node.type:
        return [(node.type, tuple(value.type for value in found))]
    if isinstance(node, AttributeNode) and node.type:
        type_ = parts.project("type_of", found[0])
        return [(node.type, (type_,))] if type_ else None
    if isinstance(node, ResultNode):
        owner = found[0].owner if found else None
        if isinstance(owner, EditableOperation) and results_of(context, node, owner) == found:
            return [(node.parent, (owner,))]
        return None
    if isinstance(node, OperationNode):
        return _parts_of_operation(context, node, found[0])
    return []


def _parts_of_operation(
    context: Context, node: OperationNode, operation: EditableOperation
) -> list[tuple[Node, tuple[Any, ...]]] | None:
    if node.name not in (None, operation.name) or node.attributes.keys() - operation.attributes:
        return None
    implied: list[tuple[Node, tuple[Any, ...]]] = [
        (child, (operation.attributes[name],)) for name, child in node.attributes.items()
    ]
    sides: tuple[tuple[Literal["operand", "result"], list[Node], tuple[Any, ...]], ...] = (
        ("operand", node.operands, operation.operands),
        ("result", node.types, tuple(result.type for result in operation.results)),
    )
    for kind, nodes, actual in sides:
        declared = groups_of(context, operation, kind) if any(n.is_range for n in nodes) else []
        places = distribute(nodes, len(actual), declared)
        if places is None:
            return None
        implied += [(n, actual[at.start : at.stop]) for n, at in zip(nodes, places, strict=True)]
    return implied
