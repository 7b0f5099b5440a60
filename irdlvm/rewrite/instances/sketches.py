"""The IR that a pattern can match, with a variable in place of each type and attribute.

There is one sketch for each way of choosing how many values the ranges hold.
"""

from __future__ import annotations

from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import product
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from irdlvm.ir import Attribute, DenseArrayAttr
from irdlvm.ir.editable import EditableBlock, EditableOperation, EditableValue
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.rewrite.matching import Bindings, constant_of, distribute, selected, spans
from irdlvm.rewrite.planning import segment_sizes
from irdlvm.rewrite.reading import (
    AttributeNode,
    NativeCall,
    Node,
    OperandNode,
    OperationNode,
    Pattern,
    RangeNode,
    Removal,
    ResultNode,
    TypeNode,
)
from irdlvm.semantics.operations import MEANINGS

if TYPE_CHECKING:
    from collections.abc import Callable

MAX_RESULT = 64  # A group is made as long as this to reach a result that the pattern takes.

# These flags only add poison or choice to a result. A rewrite that is right without them is right
# with them, unless it goes on using that result.
_PERMISSIONS = ("fastmath", "overflowFlags", "isExact", "nonNeg")


def permissions(definition: OperationDefinition, defined: Container[str]) -> Sequence[str]:
    """The flags that only loosen its result. A semantics file may give them any meaning."""
    return _PERMISSIONS if definition.name in MEANINGS and definition.name not in defined else ()


def _absences(definition: OperationDefinition, defined: Container[str]) -> dict[str, str]:
    """The optional attributes of a built-in operation that are taken to be absent, and why."""
    meaning = None if definition.name in defined else MEANINGS.get(definition.name)
    found = {}
    for slot in definition.attributes:
        if meaning is None or slot.variadicity != "optional" or slot.default:
            continue
        if slot.name not in meaning.attributes:
            found[slot.name] = "which has no meaning here"
        elif slot.name in definition.undeclared_attributes and slot.name not in _PERMISSIONS:
            found[slot.name] = "which MLIR 22 lacks"
    return found


class Variable:
    def __init__(self, role: Literal["type", "attribute"], fixed: Attribute | None = None) -> None:
        self.role = role
        self.fixed = fixed
        self.label = ""
        self.type: Variable | None = None  # Of an attribute.
        self.may_be_absent = False
        self.is_named = True  # Otherwise it is an attribute that the pattern leaves out.
        self.places: set[tuple[str, str]] = set()  # The operations that have it, and as what.


class SketchedValue:
    def __init__(self, type_: Variable) -> None:
        self.type = type_


class SketchedOperation(NamedTuple):
    node: OperationNode
    definition: OperationDefinition
    operands: tuple[SketchedValue, ...]
    results: tuple[SketchedValue, ...]
    operand_sizes: tuple[int, ...]
    result_sizes: tuple[int, ...]
    attributes: dict[str, Variable]

    @property
    def variables(self) -> list[Variable]:
        return [*(v.type for v in (*self.operands, *self.results)), *self.attributes.values()]

    def attribute_values(self, values: Mapping[Variable, Attribute | None]) -> dict[str, Attribute]:
        found = {name: value for name, v in self.attributes.items() if (value := values[v])}
        return found | self.segments

    @property
    def segments(self) -> dict[str, Attribute]:
        found: dict[str, Attribute] = {}
        if needs_segments(self.definition.operands):
            found |= segment_sizes("operand", self.operand_sizes)
        if needs_segments(self.definition.results):
            found |= segment_sizes("result", self.result_sizes)
        return found


class Sketch(NamedTuple):
    operations: tuple[SketchedOperation, ...]
    nodes: dict[Node, tuple[Any, ...]]  # Variables, or sketched values or operations.

    @property
    def variables(self) -> list[Variable]:
        in_nodes = (item for items in self.nodes.values() for item in items)
        found = [variable for operation in self.operations for variable in operation.variables]
        return list(dict.fromkeys([*found, *(x for x in in_nodes if isinstance(x, Variable))]))

    @property
    def longest_range(self) -> int:
        """The most values in a variadic group that a range of the pattern helps to fill."""
        return max(
            (
                size
                for op in self.operations
                for nodes, slots, sizes in (
                    (op.node.operands, op.definition.operands, op.operand_sizes),
                    (op.node.types, op.definition.results, op.result_sizes),
                )
                if any(node.is_range and not _fixed_types(node) for node in nodes)
                for slot, size in zip(slots, sizes, strict=True)
                if slot.variadicity == "variadic"
            ),
            default=0,
        )

    def realise(self, values: Mapping[Variable, Attribute | None]) -> Bindings:
        """The IR with these values for the variables, as a match of the pattern."""
        block = EditableBlock()
        real: dict[object, Any] = dict(values.items())

        def value_of(value: SketchedValue) -> EditableValue:
            if value not in real:
                real[value] = block.add_argument(real[value.type])
            found: EditableValue = real[value]
            return found

        bindings: Bindings = {}
        for op in self.operations:
            operation = EditableOperation(
                op.definition.name,
                map(value_of, op.operands),
                (real[result.type] for result in op.results),
                op.attribute_values(values),
                origin=op.node.origin,
            )
            real.update(zip(op.results, block.append(operation).results, strict=True))
            bindings[op.node] = (operation,)
        for node, items in self.nodes.items():
            if node not in bindings:
                bindings[node] = tuple(real[item] for item in items)
        return bindings


def _fixed_types(node: Node) -> tuple[Attribute, ...]:
    return constant_of(getattr(node, "type", None) or node) or ()


def _reused(pattern: Pattern) -> set[Node]:
    """The matched operations whose results the rewrite uses, directly or not."""
    pending: list[Node] = [*pattern.natives]
    for step in pattern.rewriter:
        pending += (step.replacement or []) if isinstance(step, Removal) else [step]
    seen = set()
    while pending:
        node = pending.pop()
        if node not in seen:
            seen.add(node)
            if isinstance(node, OperationNode):
                pending += node.operands
            elif isinstance(node, ResultNode):
                pending.append(node.parent)
            elif isinstance(node, RangeNode):
                pending += node.parts
            elif isinstance(node, NativeCall):
                pending += node.arguments
    return seen


def _tell_apart(sketch: Sketch) -> None:
    """The prover takes two unknowns of one label for the same value."""
    owners: dict[str, Variable] = {}
    for operation in sketch.operations:
        for variable in operation.attributes.values():
            while owners.setdefault(variable.label, variable) is not variable:
                variable.label += "'"


def _named_sizes(node: OperationNode) -> list[int]:
    named = (node.attributes.get(key) for key in SEGMENT_ATTRIBUTES.values())
    arrays = (child.constant for child in named if isinstance(child, AttributeNode))
    return [size for array in arrays if isinstance(array, DenseArrayAttr) for size in array.values]


def _settle_segments(operation: SketchedOperation, earlier: Sketch) -> bool:
    """Give segment sizes that the pattern names their value. False if they have another."""
    for name, sizes in operation.segments.items():
        if variable := operation.attributes.get(name):
            if operation.node.attributes[name] not in earlier.nodes:
                variable.fixed = variable.fixed or sizes
            if variable.fixed not in (None, sizes):
                return False
    return True


class Sketcher:
    def __init__(
        self,
        pattern: Pattern,
        definition: Callable[[OperationNode], OperationDefinition],
        defined: Container[str],
        longest: int,
    ):
        """A range puts up to `longest` values in a group, or more if the pattern asks for them."""
        self._defined = defined
        self._longest = longest
        self.pattern = pattern
        self._definition = definition
        self._reused = _reused(pattern)
        self.left_out: dict[str, str] = {}  # The attributes that are taken to be absent, and why.
        self.furthest = 0  # How many operations, in order, could be given a shape.

    def sketches(self) -> Iterator[Sketch]:
        matched = self.pattern.matched
        attempts = [iter([Sketch((), {})])]
        while attempts:
            sketch = next(attempts[-1], None)
            if sketch is None:
                attempts.pop()
                continue
            self.furthest = max(self.furthest, len(sketch.operations))
            if len(sketch.operations) < len(matched):
                attempts.append(self._shapes(sketch, matched[len(sketch.operations)]))
            elif all(self._resolve(sketch.nodes, n, None) for n in self._left_over(sketch)):
                _tell_apart(sketch)
                yield sketch

    def _left_over(self, sketch: Sketch) -> list[Node]:
        """Results and constants that only the rewrite uses."""
        unbound = (node for node in self.pattern.matcher if node not in sketch.nodes)
        return [n for n in unbound if isinstance(n, ResultNode) or constant_of(n) is not None]

    def _sizes(
        self, slots: Sequence[Slot], nodes: Sequence[Node], needed: int = 0
    ) -> Iterator[tuple[int, ...]]:
        longest = len(nodes)
        if any(node.is_range for node in nodes):
            fixed = sum(len(_fixed_types(node)) for node in nodes)
            longest = max(self._longest, longest + fixed, min(needed, MAX_RESULT) + 1)
        options = {"single": [1], "optional": [0, 1], "variadic": list(range(longest + 1))}
        return product(*(options[slot.variadicity] for slot in slots))

    def _shapes(self, sketch: Sketch, node: OperationNode) -> Iterator[Sketch]:
        definition = self._definition(node)
        taken = (n for n in self.pattern.matcher if isinstance(n, ResultNode) and n.parent is node)
        needed = max((n.index + 1 for n in taken if n.index and not n.by_group), default=0)
        named = max(_named_sizes(node), default=0)
        for operand_sizes in self._sizes(definition.operands, node.operands, named):
            for result_sizes in self._sizes(definition.results, node.types, max(needed, named)):
                nodes = dict(sketch.nodes)
                operands = self._fill(nodes, node.operands, operand_sizes)
                types = self._fill(nodes, node.types, result_sizes)
                if operands is None or types is None:
                    continue
                operation = SketchedOperation(
                    node,
                    definition,
                    operands,
                    tuple(map(SketchedValue, types)),
                    operand_sizes,
                    result_sizes,
                    self._attributes(nodes, node, definition),
                )
                nodes[node] = (operation,)
                if _settle_segments(operation, sketch):
                    yield Sketch((*sketch.operations, operation), nodes)

    def _fill(
        self, nodes: dict[Node, tuple[Any, ...]], listed: Sequence[Node], sizes: Sequence[int]
    ) -> tuple[Any, ...] | None:
        places = distribute(listed, sum(sizes), spans(sizes))
        if places is None:
            return None
        if not all(self._resolve(nodes, n, len(at)) for n, at in zip(listed, places, strict=True)):
            return None
        return tuple(item for node in listed for item in nodes[node])

    def _resolve(self, nodes: dict[Node, tuple[Any, ...]], node: Node, length: int | None) -> bool:
        """Make the node stand for `length` things, if it can. None leaves that to the node."""
        if node in nodes:
            pass
        elif isinstance(node, ResultNode):
            (parent,) = nodes[node.parent]
            span = selected(node, len(parent.results), spans(parent.result_sizes))
            if span is None or (length == 0 and not span):
                return False
            nodes[node] = parent.results[span.start : span.stop]
        elif isinstance(node, AttributeNode):
            variable = Variable("attribute", node.constant)
            if node.type and self._resolve(nodes, node.type, 1):
                (variable.type,) = nodes[node.type]
            nodes[node] = (variable,)
        elif isinstance(node, OperandNode) and node.type:
            if not self._resolve(nodes, node.type, length):
                return False
            nodes[node] = tuple(map(SketchedValue, nodes[node.type]))
        elif isinstance(node, OperandNode):
            nodes[node] = tuple(SketchedValue(Variable("type")) for _ in range(length or 0))
        elif isinstance(node, TypeNode) and node.constant is not None:
            nodes[node] = tuple(Variable("type", type_) for type_ in node.constant)
        else:
            nodes[node] = tuple(Variable("type") for _ in range(length or 0))
        return length in (None, len(nodes[node]))

    def _attributes(
        self,
        nodes: dict[Node, tuple[Any, ...]],
        node: OperationNode,
        definition: OperationDefinition,
    ) -> dict[str, Variable]:
        """Those that the pattern names, and the declared ones, which match whatever they are."""
        variables = {}
        for name, child in node.attributes.items():
            self._resolve(nodes, child, 1)
            (variables[name],) = nodes[child]
            variables[name].label = variables[name].label or child.label or name
        for slot in definition.attributes:
            if slot.name in variables or slot.name in SEGMENT_ATTRIBUTES.values():
                continue
            variable = Variable("attribute")
            if slot.name in permissions(definition, self._defined):
                if node not in self._reused and slot.default is None:
                    continue
                if node not in self._reused:
                    variable.fixed = slot.default
            if reason := _absences(definition, self._defined).get(slot.name):
                self.left_out[slot.name] = reason
                continue
            variable.is_named = False
            variable.label = f"{node.label or definition.name}.{slot.name}"
            variable.may_be_absent = slot.variadicity == "optional" and slot.default is None
            variables[slot.name] = variable
        for name, variable in variables.items():
            variable.places.add((definition.name, name))
        return variables
