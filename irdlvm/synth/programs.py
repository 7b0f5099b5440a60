"""What the search finds: a graph of operations over inputs and constants."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from irdlvm.ir import Attribute
from irdlvm.ir.editable import (
    EditableBlock,
    EditableOperation,
    EditableValue,
    finish_function,
    new_function,
)


class Kind(NamedTuple):
    """An operation at fixed types and attributes, with its cost on the target."""

    name: str
    operands: tuple[Attribute, ...]
    results: tuple[Attribute, ...]
    attributes: tuple[tuple[str, Attribute], ...] = ()
    cost: int = 0


class Node(NamedTuple):
    """A result of an operation or, without a kind, an input. Equal nodes are one value."""

    kind: Kind | None
    operands: tuple[Node, ...] = ()
    place: int = 0  # Among the results, or among the inputs.

    @property
    def operation(self) -> Node:
        return self._replace(place=0)


def constant_node(value: Attribute, cost: int = 0) -> Node:
    return Node(Kind("arith.constant", (), value.parameters[:1], (("value", value),), cost))


def operations_of(results: Iterable[Node]) -> list[tuple[Node, Kind]]:
    """Each operation once, after those that it uses."""
    order: dict[Node, Kind] = {}

    def visit(node: Node) -> None:
        if node.kind and node.operation not in order:
            for operand in node.operands:
                visit(operand)
            order[node.operation] = node.kind

    for result in results:
        visit(result)
    return list(order.items())


def cost_of(results: Iterable[Node]) -> int:
    return sum(kind.cost for _, kind in operations_of(results))


def emit(
    results: Sequence[Node],
    inputs: Sequence[EditableValue],
    block: EditableBlock,
    before: EditableOperation | None = None,
) -> list[EditableValue]:
    """Put the operations into a block."""
    built: dict[Node, EditableOperation] = {}

    def value(node: Node) -> EditableValue:
        return built[node.operation].results[node.place] if node.kind else inputs[node.place]

    for node, kind in operations_of(results):
        operands = [value(operand) for operand in node.operands]
        built[node] = EditableOperation(kind.name, operands, kind.results, dict(kind.attributes))
        if before:
            built[node].origin, built[node].loc = before.origin, before.loc
            block.insert(built[node], before=before)
        else:
            block.append(built[node])
    return [value(result) for result in results]


def as_function(results: Sequence[Node], input_types: Iterable[Attribute]) -> EditableOperation:
    function, body = new_function("program", input_types)
    finish_function(function, emit(results, body.arguments, body))
    return function


def function_of(kind: Kind) -> EditableOperation:
    """A function that is just that operation."""
    function, body = new_function("program", kind.operands)
    operation = EditableOperation(kind.name, body.arguments, kind.results, dict(kind.attributes))
    finish_function(function, body.append(operation).results)
    return function
