"""PDL patterns as plain objects. A node is one SSA value of a pattern."""

from __future__ import annotations

from collections.abc import Container, Iterable
from functools import cached_property
from os import PathLike
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin, error
from irdlvm.ir import Attribute, DenseArrayAttr, IntegerAttr, Operation, Value
from irdlvm.ir.attributes import decode

if TYPE_CHECKING:
    from irdlvm.context import Context


class Node:
    def __init__(self, source: Operation, value: Value | None = None) -> None:
        self.origin = source.origin
        self.label = value.name if value else None
        self.is_range = value is not None and value.type.kind == "!pdl.range"


class TypeNode(Node):
    """`pdl.type` or `pdl.types`."""

    constant: tuple[Attribute, ...] | None = None


class AttributeNode(Node):
    constant: Attribute | None = None
    type: Node | None = None


class OperandNode(Node):
    """`pdl.operand` or `pdl.operands`."""

    type: Node | None = None


class OperationNode(Node):
    name: str | None
    operands: list[Node]
    attributes: dict[str, Node]
    types: list[Node]


class ResultNode(Node):
    """`pdl.result`, or `pdl.results`, whose index counts groups and may be left out."""

    parent: Node
    index: int | None
    by_group: bool


class RangeNode(Node):
    parts: list[Node]


class Removal(NamedTuple):
    """`pdl.replace`, by an operation or by values, or `pdl.erase`, which has neither."""

    operation: Node
    replacement: list[Node] | None
    origin: Origin | None


class NativeCall(Node):
    """A call of C++ code. A semantics file may say what it computes."""

    def __init__(self, source: Operation, arguments: list[Node], results: list[Node]) -> None:
        super().__init__(source)
        self.name = _text(source, "name") or ""
        self.arguments = arguments
        self.results = results
        self.is_constraint = source.name == "pdl.apply_native_constraint"
        self.is_negated = bool(_number(source, "isNegated"))
        self.replaces_root = source.name == "pdl.rewrite"  # As in `pdl.rewrite %op with "name"`.

    @property
    def description(self) -> str:
        return f"native {'constraint' if self.is_constraint else 'rewrite'} '{self.name}'"


_NODE_CLASSES = {"!pdl.type": TypeNode, "!pdl.attribute": AttributeNode, "!pdl.value": OperandNode}


class Pattern:
    def __init__(self, source: Operation) -> None:
        symbol = source.attributes.get("sym_name")
        line = source.origin.location.line if source.origin else 0
        self.name = f"@{decode(symbol.data)}" if symbol else f"the pattern at line {line}"
        self.benefit = _number(source, "benefit") or 0
        self.origin = source.origin
        self.matcher: list[Node] = []
        self.rewriter: list[Node | Removal] = []
        self.natives: list[NativeCall] = []  # The constraints, and then the rewrites.
        self.named_root: Node | None = None

    @cached_property
    def matched(self) -> list[OperationNode]:
        return [node for node in self.matcher if isinstance(node, OperationNode)]

    @cached_property
    def created(self) -> list[OperationNode]:
        return [node for node in self.rewriter if isinstance(node, OperationNode)]

    @cached_property
    def root(self) -> OperationNode:
        """Where matching starts and new operations go. Without a named root, the last one."""
        return self.named_root if isinstance(self.named_root, OperationNode) else self.matched[-1]

    def __repr__(self) -> str:
        return f"<Pattern {self.name}>"

    def problem(self, message: str, where: Origin | None = None, *notes: Diagnostic) -> Diagnostic:
        return error(f"{self.name} {message}", where or self.origin, *notes)

    def doubt(self, message: str, where: Origin | None = None) -> Diagnostic:
        return self.problem(message, where)._replace(severity="undecided")

    def native_calls(self, known: Container[str] = ()) -> list[Diagnostic]:
        """A doubt for each call of a native that has no meaning."""
        hint = "a semantics file can give it a meaning with 'irdlvm.native'"
        return [
            self.doubt(f"calls the {call.description}, whose code is unknown; {hint}", call.origin)
            for call in self.natives
            if call.name not in known
        ]


def has_patterns(root: Operation) -> bool:
    return any(operation.name == "pdl.pattern" for operation in root.walk())


def read_patterns(root: Operation) -> list[Pattern]:
    """The patterns anywhere in verified IR, in the order written."""
    return [_Reader(op).pattern for op in root.walk() if op.name == "pdl.pattern"]


def load_patterns(context: Context, *paths: str | PathLike[str]) -> list[Pattern]:
    return [p for path in paths for p in read_patterns(context.parse_file(path).checked())]


def _number(operation: Operation, name: str) -> int | None:
    attribute = operation.attributes.get(name)
    return attribute.value if isinstance(attribute, IntegerAttr) else None


def _text(operation: Operation, name: str) -> str | None:
    attribute = operation.attributes.get(name)
    return decode(attribute.data) if attribute else None


class _Reader:
    def __init__(self, source: Operation) -> None:
        self.pattern = Pattern(source)
        self._nodes: dict[Value, Node] = {}
        for operation in source.children():
            if operation.name == "pdl.rewrite":
                self._read_rewrite(operation)
            elif node := self._read(operation):
                self.pattern.matcher.append(node)

    def _read_rewrite(self, rewrite: Operation) -> None:
        self.pattern.named_root = next(iter(self._groups(rewrite)[0]), None)
        if "name" in rewrite.attributes:
            self._read_native(rewrite, self._groups(rewrite)[1])
        for operation in rewrite.children():
            if operation.name in ("pdl.replace", "pdl.erase"):
                removed, *replacement = self._nodes_of(operation.operands)
                replaces = operation.name == "pdl.replace"
                removal = Removal(removed, replacement if replaces else None, operation.origin)
                self.pattern.rewriter.append(removal)
            elif node := self._read(operation):
                self.pattern.rewriter.append(node)

    def _read_native(self, source: Operation, arguments: list[Node]) -> None:
        for result in source.results:
            element = result.type.parameters[0] if result.type.kind == "!pdl.range" else result.type
            self._nodes[result] = _NODE_CLASSES.get(element.kind, Node)(source, result)
        call = NativeCall(source, arguments, self._nodes_of(source.results))
        self.pattern.natives.append(call)
        if not call.is_constraint:
            self.pattern.rewriter.append(call)

    def _nodes_of(self, values: Iterable[Value]) -> list[Node]:
        return [self._nodes[value] for value in values]

    def _groups(self, operation: Operation) -> list[list[Node]]:
        sizes = operation.attributes["operandSegmentSizes"]
        assert isinstance(sizes, DenseArrayAttr)
        nodes = iter(self._nodes_of(operation.operands))
        return [[next(nodes) for _ in range(size)] for size in sizes.values]

    def _read(self, operation: Operation) -> Node | None:
        if operation.name.startswith("pdl.apply_native_"):
            self._read_native(operation, self._nodes_of(operation.operands))
            return None
        inputs = self._nodes_of(operation.operands)
        result = next(iter(operation.results), None)
        node: Node
        match operation.name:
            case "pdl.type" | "pdl.types":
                node = TypeNode(operation, result)
                if constant := operation.attributes.get("constantType"):
                    node.constant = (constant,)
                elif constants := operation.attributes.get("constantTypes"):
                    node.constant = constants.parameters
            case "pdl.attribute":
                node = AttributeNode(operation, result)
                node.constant = operation.attributes.get("value")
                node.type = next(iter(inputs), None)
            case "pdl.operand" | "pdl.operands":
                node = OperandNode(operation, result)
                node.type = next(iter(inputs), None)
            case "pdl.operation":
                node = OperationNode(operation, result)
                node.name = _text(operation, "opName")
                node.operands, attributes, node.types = self._groups(operation)
                names = operation.attributes["attributeValueNames"].parameters
                node.attributes = {
                    decode(n.data): a for n, a in zip(names, attributes, strict=True)
                }
            case "pdl.result" | "pdl.results":
                node = ResultNode(operation, result)
                node.parent, node.index = inputs[0], _number(operation, "index")
                node.by_group = operation.name == "pdl.results"
            case "pdl.range":
                node = RangeNode(operation, result)
                node.parts = inputs
            case other:
                raise DiagnosticError(self.pattern.problem(f"holds '{other}'", operation.origin))
        self._nodes[operation.results[0]] = node
        return node
