"""The meanings that are known: the built-in ones, and those loaded from semantics files."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from irdlvm.ir import (
    I1,
    NONE,
    UNIT,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    SymbolRefAttr,
)
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot
from irdlvm.semantics.definitions import (
    Definition,
    symbol_name,
)
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.fitting import generality, line_up
from irdlvm.semantics.generics import Bindings, convert, lift_truth_values, unify
from irdlvm.semantics.operations import MEANINGS
from irdlvm.semantics.representations import Representations
from irdlvm.semantics.segments import open_segments
from irdlvm.semantics.values import SYMBOLIC

if TYPE_CHECKING:
    from irdlvm.context import Context

_CAST = "builtin.unrealized_conversion_cast"
# The operations that the machine runs itself, with the attributes that it takes into account.
CONTROL = {
    "func.call": ("callee", "no_inline"),
    "func.return": (),
    "cf.assert": ("msg",),
    "cf.br": (),
    "cf.cond_br": ("branch_weights",),
    "cf.switch": ("case_values", "case_operand_segments"),
    "scf.condition": (),
    "scf.execute_region": ("no_inline",),
    "scf.for": ("unsignedCmp",),
    "scf.if": (),
    "scf.index_switch": ("cases",),
    "scf.while": (),
    "scf.yield": (),
    "ub.unreachable": (),
    _CAST: (),
}
_CONDITIONAL = ("cf.assert", "cf.cond_br", "scf.condition", "scf.if")
_Typed = IntegerAttr | FloatAttr | DenseElementsAttr


class _ByCases(Undecided):
    """A definition fits at only some of the values that a symbolic attribute stands for."""


class Instance:
    """A definition at the types and attributes of one operation."""

    def __init__(
        self,
        semantics: Catalogue,
        function: Operation,
        bindings: Bindings,
        arguments: tuple[Attribute | None, ...],
    ) -> None:
        self._semantics = semantics
        self.function = function
        self.bindings = {old: new for old, new in bindings.items() if old is not new}
        self.arguments = arguments  # For each argument, the attribute that it stands for.

    def type(self, type_: Attribute) -> Attribute:
        return type_.replace(self.bindings) if self.bindings else type_

    def attributes(self, operation: Operation) -> dict[str, Attribute]:
        """Those of an operation in the body, with constants converted by value."""
        attributes = dict(operation.attributes)
        if not self.bindings:
            return attributes
        # Predicates and flags are integers too, but they are not values of the stand-in type.
        generic = {"case_values"} | {
            name
            for definition in self._semantics.definitions.get(operation.name, ())
            for name, type_ in definition.attribute_types.items()
            if not definition.stand_ins.isdisjoint(type_.walk())
        }
        for name, value in attributes.items():
            if value.is_type:
                attributes[name] = self.type(value)
            elif name == "value" and operation.name in ("arith.constant", "complex.constant"):
                attributes[name] = convert(value, self.type(operation.results[0].type))
            elif name in generic and isinstance(value, _Typed):
                attributes[name] = convert(value, self.type(value.type))
        return attributes


class Catalogue:
    """Finds the meaning of an operation at its types and attributes."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.sources: tuple[tuple[bytes, str], ...] = ()  # The text and name of each file.
        self.definitions: dict[str, tuple[Definition, ...]] = {}
        self.representations = Representations()
        self._functions: dict[str, Operation] = {}  # Those of the latest symbol table.
        self._checked: dict[tuple[object, ...], Undecided | None] = {}

    @property
    def defined_operations(self) -> list[str]:
        return list(self.definitions)

    def defines(self, name: str) -> bool:
        return name in self.definitions

    def has_meaning(self, name: str) -> bool:
        return name in self.definitions or name in MEANINGS or name in CONTROL

    def callee(self, call: Operation) -> Operation:
        reference = call.attributes["callee"]
        assert isinstance(reference, SymbolRefAttr)
        scope = call.parent_operation
        while scope:
            declared = self.context.definition(scope.name)
            if declared and "symbol_table" in declared.traits:
                # The table is only a hint, since editable IR may have changed.
                known = self._functions.get(reference.path[0])
                if not known or known.parent_operation is not scope:
                    functions = (child for child in scope.children() if child.name == "func.func")
                    self._functions = table = {symbol_name(f): f for f in functions}
                    known = table.get(reference.path[0])
                if known and symbol_name(known) == reference.path[0]:
                    return known
                break
            scope = scope.parent_operation
        raise Undecided.because(f"the callee '{reference}' is not known", call.origin)

    def attribute_slots(self, name: str) -> dict[str, Slot]:
        declared = self.context.definition(name)
        slots = declared.attributes if isinstance(declared, OperationDefinition) else ()
        return {slot.name: slot for slot in slots}

    def instantiate(
        self,
        name: str,
        operand_types: Sequence[Attribute],
        result_types: Sequence[Attribute],
        attributes: Mapping[str, Attribute],
    ) -> Instance:
        """The most specific definition that fits. Raises `Undecided` if none does."""
        self.representations.flatten(
            (*operand_types, *result_types)
        )  # Refuses a type with too many parts.
        failure = None
        candidates = self.definitions.get(name, ())
        for definition in sorted(candidates, key=lambda d: generality(self.representations, d)):
            try:
                instance = self._fit(definition, operand_types, result_types, attributes)
            except _ByCases:
                raise  # A more general definition would be wrong at those values.
            except Undecided as reason:
                failure = failure or reason
                continue
            if instance:
                return instance
        if not candidates:
            raise Undecided.because(f"'{name}' has no semantics")
        types = (", ".join(map(self.context.spell, ts)) for ts in (operand_types, result_types))
        given = ", ".join(f"{key} = {self.context.spell(v, 60)}" for key, v in attributes.items())
        shape = "({}) -> ({})".format(*types) + (f" with {{{given}}}" if given else "")
        raise failure or Undecided.because(f"no definition of '{name}' fits {shape}")

    def _fit(
        self,
        definition: Definition,
        operands: Sequence[Attribute],
        results: Sequence[Attribute],
        given: Mapping[str, Attribute],
    ) -> Instance | None:
        name, slots = definition.operation, self.attribute_slots(definition.operation)
        defaults = {key: slot.default for key, slot in slots.items() if slot.default}
        attributes = {**defaults, **given}
        doubt = None
        for key, wanted in definition.where.items():
            if key in attributes and _may_be(attributes[key], wanted):
                doubt = f"'{name}' is defined by cases of its attribute '{key}'"
            elif attributes.get(key) is not wanted:
                return None
        patterns, actuals = (
            definition.types,
            line_up(self.representations, definition, operands, results),
        )
        if actuals is None:
            return None
        values: dict[str | None, Attribute] = {}
        for key, type_ in definition.attribute_types.items():
            value = attributes.get(key)
            if type_ is I1 and (value is UNIT or (value is None and _is_unit(slots[key]))):
                value = IntegerAttr.get(value is UNIT, I1)
            if value is None or not (isinstance(value, _Typed) or value.kind == SYMBOLIC):
                return None
            values[key] = value
            patterns.append(type_)
            actuals.append(value.parameters[0])
        bindings = unify(patterns, actuals, definition.stand_ins)
        if bindings is None:
            return None
        known = {*values, *definition.where, *definition.ignores}
        for key in open_segments(self.context, name, operands, results, attributes):
            if key not in known:
                raise Undecided.because(
                    f"the definition of '{name}' does not say which '{key}' it is for: "
                    "give them in 'irdlvm.where', or name them in 'irdlvm.ignores'"
                )
        known.update(SEGMENT_ATTRIBUTES.values())
        for key, value in attributes.items():
            if key not in known and value is not defaults.get(key):
                doubt = f"attribute '{key}' of '{name}' has no semantics"
                if key not in defaults or not _may_be(value, defaults[key]):
                    raise Undecided.because(doubt)
        arguments = tuple(values.get(key) for key in definition.bound)
        bindings = lift_truth_values(bindings, self.representations.flatten(patterns))
        instance = Instance(self, definition.function, bindings, arguments)
        cached = (definition.function, frozenset(instance.bindings.items()))
        if cached not in self._checked:
            self._checked[cached] = self._fault_in_body(name, instance)
        fault = self._checked[cached]
        if fault:
            raise Undecided(*fault.diagnostics)
        if doubt:
            raise _ByCases.because(doubt)
        return instance

    def _fault_in_body(self, name: str, instance: Instance) -> Undecided | None:
        """The body was verified at its stand-ins, which says nothing about other types."""
        functions = [instance.function] if instance.bindings else []
        for operation in (operation for function in functions for operation in function.walk()):
            if operation.name == "func.call" and self.callee(operation) not in functions:
                functions.append(self.callee(operation))
            if operation.name in _CONDITIONAL and I1 in instance.bindings:
                return _not_valid(name, instance, operation, f"'{operation.name}' needs an 'i1'")
            operands, results = (
                [instance.type(value.type) for value in values]
                for values in (operation.operands, operation.results)
            )
            is_cast = operation.name == _CAST and not self.defines(_CAST)
            if is_cast and self.representations.flatten(operands) != self.representations.flatten(
                results
            ):
                return _not_valid(name, instance, operation, "a cast changes the parts")
            if operation.name in CONTROL or operation.regions:
                continue
            try:
                attributes = instance.attributes(operation)
                report = self.context.check_operation(operation.name, operands, results, attributes)
                faults = () if report.ok else report.diagnostics
            except Undecided as failure:
                faults = failure.diagnostics
            if faults:
                return _not_valid(name, instance, operation, faults[0].message)
        return None


def _not_valid(name: str, instance: Instance, operation: Operation, why: str) -> Undecided:
    at = ", ".join(f"'{new}' for '{old}'" for old, new in instance.bindings.items())
    message = f"the definition of '{name}' is not valid with {at}: {why}"
    return Undecided.because(message, operation.origin)


def _may_be(attribute: Attribute, wanted: Attribute) -> bool:
    """Whether the attribute is symbolic, and `wanted` may be among its values."""
    if attribute.kind != SYMBOLIC:
        return False
    type_, *bounds = attribute.parameters
    if type_ is NONE or not isinstance(wanted, IntegerAttr):
        return True
    ends = [bound.value for bound in bounds if isinstance(bound, IntegerAttr)]
    return wanted.type is type_ and (not ends or ends[0] <= wanted.value <= ends[1])


def _is_unit(slot: Slot) -> bool:
    constraint = slot.constraint
    return (
        getattr(constraint, "value", None) is UNIT or getattr(constraint, "kind", "") == UNIT.kind
    )
