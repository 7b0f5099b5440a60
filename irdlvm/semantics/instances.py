"""A definition at the types of one use, and how its calls compute an operation."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.ir import Attribute, DenseElementsAttr, FloatAttr, IntegerAttr, Operation, ShapedType
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import Definition, signature_of
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.generics import Bindings, convert
from irdlvm.semantics.operations import MEANINGS
from irdlvm.semantics.values import SYMBOLIC

CAST = "builtin.unrealized_conversion_cast"
# The kind of a constant that a native computes. As for a number, its first parameter is its type.
COMPUTED = "#irdlvm.computed"
Number = IntegerAttr | FloatAttr | DenseElementsAttr


class Instance:
    """A function with its stand-ins replaced."""

    def __init__(self, semantics: Catalogue, function: Operation, bindings: Bindings) -> None:
        self._semantics = semantics
        self.function = function
        self.bindings = {old: new for old, new in bindings.items() if old is not new}

    @property
    def key(self) -> tuple[object, ...]:
        return self.function, frozenset(self.bindings.items())

    def type(self, type_: Attribute) -> Attribute:
        return type_.replace(self.bindings) if self.bindings else type_

    @property
    def result_types(self) -> tuple[Attribute, ...]:
        return tuple(map(self.type, signature_of(self.function).results))

    def attributes(self, operation: Operation) -> dict[str, Attribute]:
        """Those of an operation in the body, with constants converted by value."""
        attributes, semantics = dict(operation.attributes), self._semantics
        if not self.bindings:
            return attributes
        # Predicates and flags are integers too, but they are not values of the stand-in type.
        generic = {
            name
            for definition in semantics.definitions.get(operation.name, ())
            for name, type_ in definition.attribute_types.items()
            if not definition.stand_ins.isdisjoint(type_.walk())
        }
        is_constant = semantics.has_trait(operation.name, "constant_like")
        is_constant &= operation.name in MEANINGS
        for name, value in attributes.items():
            is_cases = isinstance(value, DenseElementsAttr) and bool(operation.successors)
            if value.is_type:
                attributes[name] = self.type(value)
            elif is_constant and name == "value":
                attributes[name] = convert(value, self.type(operation.results[0].type))
            elif (name in generic or is_cases) and isinstance(value, Number):
                attributes[name] = convert(value, self.type(value.type))
        return attributes

    def on_each_element(self, shape: ShapedType) -> Instance:
        """The same body with every value in that shape. It may not be valid."""
        types = {
            value.type
            for function in self._semantics.functions_behind(self.function)
            for operation in function.walk()
            for value in (*operation.operands, *operation.results)
        } | set(signature_of(self.function).inputs)
        for type_ in map(self.type, types):
            if isinstance(type_, ShapedType):
                message = f"its definition works on '{type_}', so it cannot be put in '{shape}'"
                raise Undecided.because(message)
        lifted: Bindings = {type_: shape.with_element(self.type(type_)) for type_ in types}
        return Instance(self._semantics, self.function, lifted)

    def check(self, name: str) -> None:
        """The body was verified at its stand-ins, which says nothing about other types."""
        faults = self._semantics.body_faults
        if self.key not in faults:
            faults[self.key] = self._first_fault(name) if self.bindings else None
        if fault := faults[self.key]:
            raise Undecided(*fault.diagnostics)

    def _first_fault(self, name: str) -> Undecided | None:
        functions = self._semantics.functions_behind(self.function)
        for operation in (op for f in functions for op in f.walk() if op is not f):
            try:
                why = self._fault_in(operation)
            except Undecided as failure:
                why = failure.diagnostics[0].message
            if why:
                at = ", ".join(f"'{new}' for '{old}'" for old, new in self.bindings.items())
                message = f"the definition of '{name}' is not valid with {at}: {why}"
                return Undecided.because(message, operation.origin)
        return None

    def _fault_in(self, operation: Operation) -> str | None:
        semantics, flatten = self._semantics, self._semantics.representations.flatten
        operands, results = (
            [_with_some_values(self.type(value.type)) for value in values]
            for values in (operation.operands, operation.results)
        )
        if operation.name == CAST and not semantics.defines(CAST):
            return "a cast changes the parts" if flatten(operands) != flatten(results) else None
        attributes = self.attributes(operation)
        report = semantics.context.check_operation(operation.name, operands, results, attributes)
        return None if report.ok else report.diagnostics[0].message


def _with_some_values(type_: Attribute) -> Attribute:
    """The verifier needs a number in the place of each symbolic parameter."""
    values: Bindings = {}
    for unknown in (part for part in type_.walk() if part.kind == SYMBOLIC):
        own_type, *bounds = unknown.parameters
        low, high = [b.value for b in bounds if isinstance(b, IntegerAttr)] or (1, 1)
        values[unknown] = IntegerAttr.get(max(low, min(high, 1)), own_type)
    return type_.replace(values) if values else type_


class Constant(NamedTuple):
    value: Attribute
    type: Attribute


# Where one part of a value comes from. A number counts through the parts of the operands, and on
# through those of the results of each turn.
Source = int | Constant


class Turn(NamedTuple):
    """One call of a definition."""

    instance: Instance
    inputs: tuple[Source, ...]  # One for each part of each argument.


class Fit(NamedTuple):
    """How a definition computes one operation. Only a reduction has other than one turn."""

    definition: Definition
    turns: tuple[Turn, ...]
    results: tuple[Source, ...]  # One for each part of each result.
    result_types: tuple[Attribute, ...]
    shape: ShapedType | None = None  # If given, the turns are for each element of that shape.
