"""What a pattern would do at a match: built and type-checked before the program is touched."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin, note, suggestion
from irdlvm.ir import I32, Attribute, DenseArrayAttr
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, needs_segments
from irdlvm.rewrite.matching import Bindings, constant_of, definition_of, results_of
from irdlvm.rewrite.reading import (
    Node,
    OperationNode,
    Pattern,
    RangeNode,
    Removal,
    ResultNode,
    TypeNode,
)

if TYPE_CHECKING:
    from irdlvm.context import Context


# The result types of operations that are known to be valid, or the types inferred for them.
Checked = dict[tuple[object, ...], tuple[Attribute, ...] | None]


def types_of(values: Iterable[EditableValue]) -> tuple[Attribute, ...]:
    return tuple(value.type for value in values)


def spell_types(context: Context, types: Sequence[Attribute]) -> str:
    text = ", ".join(context.spell(type_, limit=200) for type_ in types)
    return text if len(types) == 1 else f"({text})"


def segment_sizes(kind: str, sizes: Iterable[int]) -> dict[str, Attribute]:
    return {SEGMENT_ATTRIBUTES[kind]: DenseArrayAttr.get(I32, sizes)}


def defaults_of(definition: OperationDefinition | None) -> dict[str, Attribute]:
    slots = definition.attributes if definition else ()
    return {slot.name: slot.default for slot in slots if slot.default}


def unknown_operation(context: Context, name: str) -> str:
    """Why no definition has this name."""
    prefix = name.partition(".")[0]
    dialect = context.dialect(prefix)
    if dialect is None:
        return f"'{name}', but no dialect '{prefix}' is loaded (see --irdl-file and -I)"
    hint = suggestion(name, (operation.name for operation in dialect.operations))
    return f"'{name}', which dialect '{prefix}' does not have{hint}"


class Plan:
    """The operations that a match creates, not yet in any block, and those that it removes.

    `stand_ins` gives a value for each symbolic attribute, for the verifier's sake. A rewrite that
    builds invalid IR raises DiagnosticError. Plans that share `checked` ask the verifier about
    each operation only once.
    """

    def __init__(
        self,
        context: Context,
        pattern: Pattern,
        bindings: Bindings,
        stand_ins: Mapping[Attribute, Attribute] | None = None,
        checked: Checked | None = None,
    ) -> None:
        if pattern.natives:
            raise DiagnosticError(*pattern.native_calls())
        self.context = context
        self.pattern = pattern
        self.bindings = dict(bindings)
        self.root: EditableOperation = bindings[pattern.root][0]
        self.matched: list[EditableOperation] = list(
            dict.fromkeys(bindings[node][0] for node in pattern.matched)
        )
        self.created: list[EditableOperation] = []
        # The values that take over from each removed operation; None when it is erased.
        self.removed: dict[EditableOperation, tuple[EditableValue, ...] | None] = {}
        self.removal_origins: dict[EditableOperation, Origin | None] = {}
        self._stand_ins = stand_ins or {}
        self._checked = {} if checked is None else checked
        try:
            for step in pattern.rewriter:
                if isinstance(step, Removal):
                    self._remove(step)
                else:
                    self._evaluate(step)
            self._check_removals()
        except DiagnosticError:
            self.discard()
            raise

    def discard(self) -> None:
        for operation in self.created:
            operation.erase()

    def apply(self) -> None:
        block = self.root.parent
        assert block is not None
        for operation in self.created:
            operation.loc = self.root.loc
            block.insert(operation, before=self.root)
        successors: dict[EditableValue, EditableValue] = {}
        for operation, replacement in self.removed.items():
            for old, new in zip(operation.results, replacement or (), strict=False):
                while new in successors:
                    new = successors[new]
                if new is not old:
                    successors[old] = new
                    old.replace_uses(new)
        for operation in self.removed:
            operation.erase()
        for operation in self.removed:
            if operation.is_used:
                message = f"erases '{operation.name}', whose result is still used"
                raise self._invalid(message, self.removal_origins[operation])

    def _invalid(self, message: str, where: Origin | None, *notes: Diagnostic) -> DiagnosticError:
        return DiagnosticError(self.pattern.problem(message, where, *notes))

    def _values(self, nodes: Iterable[Node], where: Origin | None) -> tuple[Any, ...]:
        values: list[Any] = []
        for node in nodes:
            if node not in self.bindings:
                raise self._invalid(f"uses {node.label}, which nothing gives a value", where)
            values += self.bindings[node]
        return tuple(values)

    def _evaluate(self, node: Node) -> None:
        if isinstance(node, OperationNode):
            self.bindings[node] = (self._create(node),)
        elif isinstance(node, ResultNode):
            (parent,) = self._values([node.parent], node.origin)
            results = results_of(self.context, node, parent)
            if results is None:
                count = len(parent.results)
                message = f"takes result {node.index} of '{parent.name}', which has {count}"
                raise self._invalid(message, node.origin)
            self.bindings[node] = results
        elif isinstance(node, RangeNode):
            self.bindings[node] = self._values(node.parts, node.origin)
        elif (constant := constant_of(node)) is not None:
            self.bindings[node] = constant

    def _create(self, node: OperationNode) -> EditableOperation:
        assert node.name is not None
        definition = definition_of(self.context, node.name)
        operands = self._values(node.operands, node.origin)
        attributes = defaults_of(definition)
        if definition:
            attributes |= self._segments(node, definition)
            counts = [slot.variadicity for slot in definition.regions]
            if "single" in (*counts, *(slot.variadicity for slot in definition.successors)):
                message = f"creates '{node.name}' without the regions or successors that it needs"
                raise self._invalid(message, node.origin)
        attributes |= zip(
            node.attributes, self._values(node.attributes.values(), node.origin), strict=True
        )
        concrete = {name: self._stand_ins.get(value, value) for name, value in attributes.items()}
        results = self._result_types(node, definition, types_of(operands), concrete)
        key = (node.name, types_of(operands), results, *concrete.items())
        if key not in self._checked:
            report = self.context.check_operation(node.name, types_of(operands), results, concrete)
            if not report.ok:
                raise DiagnosticError(*(self._blame(found, node) for found in report.diagnostics))
            self._checked[key] = results
        operation = EditableOperation(node.name, operands, results, attributes, origin=node.origin)
        self.created.append(operation)
        return operation

    def _blame(self, found: Diagnostic, node: OperationNode) -> Diagnostic:
        outcome = "invalid IR" if found.severity == "error" else "IR that may be invalid"
        blamed = self.pattern.problem(f"builds {outcome}: {found.message}", node.origin)
        return blamed._replace(severity=found.severity, notes=found.notes)

    def _segments(
        self, node: OperationNode, definition: OperationDefinition
    ) -> dict[str, Attribute]:
        """The sizes of the groups, when the pattern gives a value or a range for each."""
        sizes: dict[str, Attribute] = {}
        for kind, slots, nodes in (
            ("operand", definition.operands, node.operands),
            ("result", definition.results, node.types),
        ):
            if needs_segments(slots) and len(nodes) == len(slots):
                sizes |= segment_sizes(kind, (len(self.bindings.get(n, [n])) for n in nodes))
        return sizes

    def _result_types(
        self,
        node: OperationNode,
        definition: OperationDefinition | None,
        operands: tuple[Attribute, ...],
        attributes: dict[str, Attribute],
    ) -> tuple[Attribute, ...]:
        if node.types and all(type_ in self.bindings for type_ in node.types):
            return self._values(node.types, node.origin)
        types = self._replaced_types(node)
        if types is None and definition:
            key = (node.name, operands, None, *attributes.items())
            if key not in self._checked:
                inferred = self.context.infer_result_types(definition.name, operands, attributes)
                self._checked[key] = inferred
            types = self._checked[key]
        if types is None:
            needs_results = definition and any(
                s.variadicity == "single" for s in definition.results
            )
            if not (node.types or needs_results):
                return ()
            message = (
                f"builds invalid IR: it gives '{node.name}' no result types, and none follow from "
                f"the operand types {spell_types(self.context, operands)}"
            )
            raise self._invalid(message, node.origin)
        if len(node.types) == 1 and node.types[0].is_range:
            self.bindings[node.types[0]] = types
        elif len(node.types) == len(types):
            pairs = list(zip(node.types, types, strict=True))
            for type_node, type_ in pairs:
                if isinstance(type_node, TypeNode):
                    self.bindings.setdefault(type_node, (type_,))
            return self._values(node.types, node.origin)
        return types

    def _replaced_types(self, node: OperationNode) -> tuple[Attribute, ...] | None:
        for step in self.pattern.rewriter:
            if isinstance(step, Removal) and step.replacement == [node]:
                for replaced in self.bindings.get(step.operation, ()):
                    return types_of(replaced.results)
        return None

    def _remove(self, step: Removal) -> None:
        (operation,) = self._values([step.operation], step.origin)
        if operation in self.removed:
            raise self._invalid(f"removes '{operation.name}' twice", step.origin)
        self.removal_origins[operation] = step.origin
        self.removed[operation] = None
        if step.replacement is None:
            return
        values = self._values(step.replacement, step.origin)
        if values and isinstance(values[0], EditableOperation):
            values = values[0].results
        old, new = types_of(operation.results), types_of(values)
        if old != new:
            raise self._invalid(
                f"builds invalid IR: it replaces '{operation.name}', which gives "
                f"'{spell_types(self.context, old)}', by '{spell_types(self.context, new)}'",
                step.origin,
            )
        self.removed[operation] = values

    def _check_removals(self) -> None:
        """Nothing new may rest on an operation that is going away."""
        for operation, replacement in self.removed.items():
            where = self.removal_origins[operation]
            if operation in self.created:
                raise self._invalid(f"removes the '{operation.name}' that it created", where)
            sources = self.slice(replacement or ())
            if operation in sources:
                message = f"replaces '{operation.name}' by a value that depends on it"
                raise self._invalid(message, where)
            for source in sources:
                if self.removed.get(source, ()) is None:
                    hint = note("it is erased here", self.removal_origins[source])
                    raise self._invalid(f"uses the '{source.name}' that it erases", where, hint)

    def slice(
        self, values: Iterable[EditableValue], operations: Iterable[EditableOperation] = ()
    ) -> list[EditableOperation]:
        return in_order((*self.matched, *self.created), values, operations)


def in_order(
    among: Iterable[EditableOperation],
    values: Iterable[EditableValue],
    operations: Iterable[EditableOperation],
    successors: Mapping[EditableValue, EditableValue] | None = None,
) -> list[EditableOperation]:
    """`operations`, and those `among` that they and `values` are computed from, inputs first.

    An operand that is among the `successors` is taken to be replaced already.
    """
    successors = successors or {}
    unseen = set(among)
    order: list[EditableOperation] = []
    stack = [(owner, False) for owner in (*operations, *(v.owner for v in values))][::-1]
    while stack:
        owner, finished = stack.pop()
        if not isinstance(owner, EditableOperation):
            continue
        if finished:
            order.append(owner)
        elif owner in unseen:
            unseen.remove(owner)
            stack.append((owner, True))
            stack += [(successors.get(v, v).owner, False) for v in reversed(owner.operands)]
    return order
