"""Compiling the matcher of a pattern to code for the core."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING, Any, Literal

from irdlvm.interp import Matcher, MatchStep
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
Side = Literal["operand", "result"]
_TYPE, _OWNER = MatchStep.GET_TYPE, MatchStep.GET_OWNER


def definition_of(context: Context, name: str | None) -> OperationDefinition | None:
    definition = context.definition(name) if name else None
    return definition if isinstance(definition, OperationDefinition) else None


def groups_of(context: Context, operation: Operation, kind: Side) -> list[range]:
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


def constant_of(node: Node) -> tuple[Attribute, ...] | None:
    if isinstance(node, AttributeNode):
        return (node.constant,) if node.constant else None
    return node.constant if isinstance(node, TypeNode) else None


def compile_matcher(context: Context, pattern: Pattern) -> Matcher | None:
    """Code that finds what each node of the matcher stands for, without asking natives.

    None if nothing leads from the root to some operation of the pattern.
    """
    compiler = _Compiler(context)
    compiler.bind(pattern.root, compiler.register())
    is_tree = all(node in compiler.bound for node in pattern.matched)
    while step := _step_to_users(pattern, compiler.bound):
        user, used = step
        candidates = compiler.call(_users, compiler.bound[used])
        compiler.bind(user, compiler.get(MatchStep.GET_EACH, candidates))
    if not pattern.natives and any(node not in compiler.bound for node in pattern.matched):
        return None
    for node in pattern.matcher:  # What only the rewrite uses.
        if node in compiler.bound:
            continue
        if isinstance(node, ResultNode) and node.parent in compiler.bound:
            compiler.bound[node] = compiler.results(node, compiler.bound[node.parent])
        elif (constant := constant_of(node)) is not None:
            compiler.bound[node] = compiler.register(constant if node.is_range else constant[0])
    # A native that is given a value or an operation may look at more than a key holds.
    given = (node for call in pattern.natives for node in call.arguments)
    has_keys = is_tree and all(isinstance(node, TypeNode | AttributeNode) for node in given)
    has_keys &= not any(call.replaces_root for call in pattern.natives)
    operations = [compiler.bound[node] for node in pattern.matched] if has_keys else None
    return Matcher(pattern, compiler.code, compiler.registers, compiler.bound, operations)


def _step_to_users(pattern: Pattern, bound: Container[Node]) -> tuple[Node, Node] | None:
    """An operation that operands do not lead to from the root, and something that it uses."""
    steps = (
        (node, operand.parent if isinstance(operand, ResultNode) else operand)
        for node in pattern.matched
        if node not in bound
        for operand in node.operands
    )
    # A range comes last, since an empty one has no users.
    return min((x for x in steps if x[1] in bound), key=lambda x: x[1].is_range, default=None)


def _users(used: Any) -> list[EditableOperation]:
    if isinstance(used, EditableOperation):
        used = used.results
    values = used if isinstance(used, tuple) else [used]
    return list(dict.fromkeys(user for value in values for user in value.users))


def _owner(values: Sequence[EditableValue]) -> EditableOperation | None:
    owner = values[0].owner if values else None
    return owner if isinstance(owner, EditableOperation) else None


def _types(values: Sequence[EditableValue]) -> tuple[Attribute, ...]:
    return tuple(value.type for value in values)


def _shares(
    context: Context, nodes: Sequence[Node], kind: Side, operation: EditableOperation
) -> list[Any] | None:
    """The operands or the result types that each node takes."""
    actual = operation.operands if kind == "operand" else _types(operation.results)
    places = distribute(nodes, len(actual), groups_of(context, operation, kind))
    if places is None:
        return None
    pairs = zip(nodes, places, strict=True)
    return [actual[at.start : at.stop] if n.is_range else actual[at.start] for n, at in pairs]


class _Compiler:
    """The core has instructions for single values. For ranges and groups it calls Python."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.code: list[int] = []
        self.registers: list[object] = []
        self.bound: dict[Node, int] = {}

    def register(self, constant: object = None) -> int:
        self.registers.append(constant)
        return len(self.registers) - 1

    def check(self, step: MatchStep, a: int, b: int) -> None:
        self.code += [int(step), a, b, 0]

    def get(self, step: MatchStep, source: int, which: int = 0) -> int:
        target = self.register()
        self.code += [int(step), target, source, which]
        return target

    def call(self, function: Callable[[Any], object], source: int) -> int:
        return self.get(MatchStep.GET_CALLED, source, self.register(function))

    def results(self, node: ResultNode, parent: int) -> int:
        if not node.by_group and node.index is not None and node.index >= 0:
            return self.get(MatchStep.GET_RESULT, parent, node.index)
        found = self.call(partial(results_of, self.context, node), parent)
        return found if node.is_range else self.get(MatchStep.GET_ITEM, found)

    def bind(self, first: Node, register: int) -> None:
        pending = [(first, register)]
        for node, found in pending:
            if self.bound.setdefault(node, found) != found:
                self.check(MatchStep.CHECK_EQUAL, self.bound[node], found)
            else:
                pending += self._implied(node, found)

    def _implied(self, node: Node, found: int) -> Iterator[tuple[Node, int]]:
        """Checks the node itself, and gives what other nodes must then stand for."""
        if (constant := constant_of(node)) is not None:
            wanted = self.register(constant if node.is_range else constant[0])
            self.check(MatchStep.CHECK_EQUAL, found, wanted)
        if isinstance(node, OperandNode) and node.type:
            is_range = node.is_range
            yield node.type, self.call(_types, found) if is_range else self.get(_TYPE, found)
        elif isinstance(node, AttributeNode) and node.type:
            yield node.type, self.call(partial(parts.project, "type_of"), found)
        elif isinstance(node, ResultNode):
            owner = self.call(_owner, found) if node.is_range else self.get(_OWNER, found)
            self.check(MatchStep.CHECK_EQUAL, found, self.results(node, owner))
            yield node.parent, owner
        elif isinstance(node, OperationNode):
            yield from self._parts(node, found)

    def _parts(self, node: OperationNode, found: int) -> Iterator[tuple[Node, int]]:
        if node.name is not None:
            self.check(MatchStep.CHECK_NAME, found, self.register(node.name))
        for name, child in node.attributes.items():
            yield child, self.get(MatchStep.GET_ATTRIBUTE, found, self.register(name))
        sides: dict[Side, list[Node]] = {"operand": node.operands, "result": node.types}
        for kind, nodes in sides.items():
            if any(child.is_range for child in nodes):
                shares = self.call(partial(_shares, self.context, nodes, kind), found)
                held = [self.get(MatchStep.GET_ITEM, shares, i) for i in range(len(nodes))]
            elif kind == "operand":
                self.check(MatchStep.CHECK_OPERAND_COUNT, found, len(nodes))
                held = [self.get(MatchStep.GET_OPERAND, found, i) for i in range(len(nodes))]
            else:
                self.check(MatchStep.CHECK_RESULT_COUNT, found, len(nodes))
                results = (self.get(MatchStep.GET_RESULT, found, i) for i in range(len(nodes)))
                held = [self.get(_TYPE, result) for result in results]
            yield from zip(nodes, held, strict=True)
