"""What a pattern would do at a match: built and type-checked before the program is touched."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin, note, suggestion
from irdlvm.ir import I32, Attribute, DenseArrayAttr
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.ir.walks import post_order
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, needs_segments
from irdlvm.rewrite.ambiguity import misreadings
from irdlvm.rewrite.creation import Checked as Checked
from irdlvm.rewrite.creation import Creator, Verified
from irdlvm.rewrite.matching import Bindings, constant_of, definition_of, results_of
from irdlvm.rewrite.natives import Natives, NoMatch
from irdlvm.rewrite.reading import (
    NativeCall,
    Node,
    OperationNode,
    Pattern,
    RangeNode,
    Removal,
    ResultNode,
    TypeNode,
)
from irdlvm.semantics import Semantics, Undecided

if TYPE_CHECKING:
    from irdlvm.context import Context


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

    A rewrite that builds invalid IR raises DiagnosticError, and a native constraint that is false
    raises NoMatch. Plans that share `checked` ask the verifier about each operation only once.

    With `stand_ins` the match stands for every program, and they give the verifier a value for
    each symbolic attribute. What generic natives compute is then left to the proof, so that it can
    be for other types too, unless `fold` is set.
    """

    def __init__(
        self,
        context: Context,
        pattern: Pattern,
        bindings: Bindings,
        stand_ins: Mapping[Attribute, Attribute] | None = None,
        checked: Checked | None = None,
        semantics: Semantics | None = None,
        fold: bool = False,
    ) -> None:
        is_program = stand_ins is None
        if unknown := pattern.native_calls(semantics.natives if semantics else ()):
            raise DiagnosticError(*unknown)
        if is_program and (doubts := misreadings(context, pattern, when_applying=True)):
            raise DiagnosticError(*doubts)
        if any(node not in bindings for node in pattern.matched):
            raise DiagnosticError(pattern.doubt("matches an operation that only a native leads to"))
        self.context = context
        self.pattern = pattern
        self.bindings = dict(bindings)
        self.root: EditableOperation = bindings[pattern.root][0]
        self.matched: list[EditableOperation] = list(
            dict.fromkeys(bindings[node][0] for node in pattern.matched)
        )
        checked = {} if checked is None else checked
        self._creator = Creator(context, pattern, stand_ins or {}, checked)
        self.created = self._creator.created
        # The values that take over from each removed operation; None when it is erased.
        self.removed: dict[EditableOperation, tuple[EditableValue, ...] | None] = {}
        self.removal_origins: dict[EditableOperation, Origin | None] = {}
        self._removed_nodes: set[Node] = set()
        self._natives = (
            Natives(semantics, self._creator, checked, is_program, fold) if semantics else None
        )
        # The native constraints that a proof may assume.
        self.conditions = self._natives.conditions if self._natives else []
        try:
            self._run()
        except (DiagnosticError, NoMatch):
            self.discard()
            raise

    def _run(self) -> None:
        constraints = [call for call in self.pattern.natives if call.is_constraint]
        try:
            for step in (*constraints, *self.pattern.rewriter):
                if isinstance(step, Removal):
                    self._remove(step)
                elif isinstance(step, NativeCall):
                    self._call(step)
                else:
                    self._evaluate(step)
            self._check_removals()
        except DiagnosticError as failure:
            if not self.conditions:
                raise
            hint = note("its native constraints may exclude this case")
            found = (
                d._replace(severity="undecided", notes=(*d.notes, hint))
                for d in failure.diagnostics
            )
            raise DiagnosticError(*found) from None

    def has_no_other_uses(self, operation: EditableOperation) -> bool:
        """Whether native constraints say that only matched operations use its results."""
        return self._natives is not None and self._natives.closed.issuperset(operation.results)

    def as_verified(self, operation: EditableOperation) -> Verified:
        return self._creator.as_verified(operation)

    def discard(self) -> None:
        for operation in reversed(self.created):
            operation.erase(even_if_used=True)

    def check_applied(self) -> None:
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

    def _call(self, call: NativeCall) -> None:
        assert self._natives
        try:
            found = self._natives.run(call, self._values(call.arguments, call.origin))
            for node, given in zip(call.results, found, strict=False):
                if self.bindings.setdefault(node, given) != given:
                    self._natives.reject(self.bindings[node], given)
        except Undecided as failure:
            message = f"calls the {call.description}, but {failure.diagnostics[0].message}"
            raise DiagnosticError(self.pattern.doubt(message, call.origin)) from None
        if call.replaces_root:
            self._replace(self.root, found[0], call.origin)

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
        results = self._result_types(node, definition, types_of(operands), attributes)
        return self._creator.create(node.name, operands, results, attributes, node.origin)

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
            types = self._creator.infer(definition.name, operands, attributes, node.origin)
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

    @property
    def _shares_an_operation(self) -> bool:
        """Whether two nodes of the pattern have matched the same one."""
        return len(self.matched) < len(self.pattern.matched)

    def _remove(self, step: Removal) -> None:
        (operation,) = self._values([step.operation], step.origin)
        if step.operation in self._removed_nodes:
            raise self._invalid(f"removes '{operation.name}' twice", step.origin)
        self._removed_nodes.add(step.operation)
        if step.replacement is None:
            self.removal_origins.setdefault(operation, step.origin)
            self.removed.setdefault(operation, None)
            return
        values = self._values(step.replacement, step.origin)
        if values and isinstance(values[0], EditableOperation):
            values = values[0].results
        # Where two nodes are one operation, the first removal that changes something stands.
        is_itself = values == operation.results and self._shares_an_operation
        if operation not in self.removed and not is_itself:
            self._replace(operation, values, step.origin)

    def _replace(
        self, operation: EditableOperation, values: tuple[EditableValue, ...], origin: Origin | None
    ) -> None:
        old, new = types_of(operation.results), types_of(values)
        if old != new:
            raise self._invalid(
                f"builds invalid IR: it replaces '{operation.name}', which gives "
                f"'{spell_types(self.context, old)}', by '{spell_types(self.context, new)}'",
                origin,
            )
        self.removed[operation], self.removal_origins[operation] = values, origin

    def _check_removals(self) -> None:
        """Nothing new may rest on an operation that is going away."""
        if self._removed_nodes and not self.removed:
            raise NoMatch
        for operation, replacement in self.removed.items():
            where = self.removal_origins[operation]
            if operation in self.created:
                raise self._invalid(f"removes the '{operation.name}' that it created", where)
            sources = self.slice(replacement or ())
            erased = [source for source in sources if self.removed.get(source, ()) is None]
            if self._shares_an_operation and (erased or operation in sources):
                raise NoMatch  # The rewrite is for two operations.
            if operation in sources:
                message = f"replaces '{operation.name}' by a value that depends on it"
                raise self._invalid(message, where)
            if erased:
                hint = note("it is erased here", self.removal_origins[erased[0]])
                raise self._invalid(f"uses the '{erased[0].name}' that it erases", where, hint)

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
    successors, allowed = successors or {}, set(among)

    def owners(used: Iterable[EditableValue]) -> list[EditableOperation]:
        found = (value.owner for value in used)
        return [o for o in found if isinstance(o, EditableOperation) and o in allowed]

    roots = [*(operation for operation in operations if operation in allowed), *owners(values)]
    return list(post_order(roots, lambda op: owners(successors.get(v, v) for v in op.operands)))
