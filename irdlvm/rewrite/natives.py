"""Running PDL's native constraints and rewrites at one match, by their meanings."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

from irdlvm.diagnostics import Origin
from irdlvm.ir import (
    I1,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    ShapedType,
    Value,
)
from irdlvm.ir.builtin_types import DYNAMIC
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.rewrite.creation import Checked, Creator
from irdlvm.rewrite.reading import AttributeNode, NativeCall, OperandNode, TypeNode
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.definitions import has_body
from irdlvm.semantics.generics import convert
from irdlvm.semantics.instances import CAST, Constant, Fit, Number
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import ATTRIBUTE_INDEX_WIDTH, Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.natives import (
    NativeResult,
    as_argument,
    fit_native,
    is_unknown,
    operand_mark,
    type_of,
)
from irdlvm.semantics.values import Datum, element_of
from irdlvm.terms.language import FALSE

_TRUE, _FALSE = IntegerAttr.get(1, I1), IntegerAttr.get(0, I1)


class NoMatch(Exception):
    """The pattern does not apply here after all."""


class NoMatchAtTheseTypes(NoMatch):
    """It may apply at another shape, or where two of the types are equal."""


class Condition(NamedTuple):
    """A native constraint that holds wherever the pattern applies."""

    call: Attribute
    operands: tuple[EditableValue, ...]
    is_negated: bool
    origin: Origin | None


class _Call(NamedTuple):
    source: NativeCall
    fit: Fit
    arguments: tuple[Attribute, ...]
    operands: tuple[EditableValue, ...]  # The values that the function reads.

    def result(self, place: int) -> Attribute:
        named = NativeResult(self.source.name, self.arguments, place)
        return named.as_attribute(self.fit.result_types[place])


class Natives:
    """Without `is_program`, the match stands for every program, which may have more uses."""

    def __init__(
        self,
        semantics: Semantics,
        creator: Creator,
        known: Checked,
        is_program: bool,
        fold: bool,
    ) -> None:
        self.semantics = semantics
        self.conditions: list[Condition] = []
        self.closed: set[EditableValue] = set()  # The values whose uses are all in the match.
        self._creator = creator
        self._known = known
        self._is_program = is_program
        self._folds_generics = fold or is_program

    def run(self, source: NativeCall, given: Sequence[Any]) -> list[tuple[Any, ...]]:
        """What each result stands for. Raises NoMatch, or `Undecided` with the reason."""
        items = [x for g in given for x in (g.results if isinstance(g, EditableOperation) else [g])]
        uses = self.semantics.natives[source.name][0].uses
        if uses is not None:
            self._count_uses(source, items, uses)
            return []
        call = self._bind(source, items)
        first = int(source.is_constraint)
        types = call.fit.result_types
        if source.is_constraint:
            if not types or element_of(types[0]) is not I1:
                raise Undecided.because("its function does not return an 'i1' first")
            self._require(call)
        if source.replaces_root or (len(source.results) == 1 and source.results[0].is_range):
            places = [range(first, len(types))]
        elif len(source.results) == len(types) - first:
            places = [range(place, place + 1) for place in range(first, len(types))]
        else:
            raise Undecided.because(f"its function gives {len(types) - first} results")
        kinds = [type(node) for node in source.results] or [OperandNode] * len(places)
        makes_values = OperandNode in kinds and not source.is_constraint
        values = self._inline(call, items) if makes_values else ()
        found: list[tuple[Any, ...]] = []
        for kind, span in zip(kinds, places, strict=True):
            if kind is TypeNode:
                found.append(types[span.start : span.stop])
            elif kind is AttributeNode:
                found.append(tuple(self._attribute(call, place) for place in span))
            elif kind is OperandNode and makes_values:
                found.append(tuple(values[span.start : span.stop]))
            else:
                raise Undecided.because("it finds a value or an operation, which no meaning can")
        return found

    def reject(self, matched: Sequence[Any], given: Sequence[Any]) -> NoReturn:
        """The match has something else in the place of a native's result."""
        if any(isinstance(x, Attribute) and is_unknown(x) for x in (*matched, *given)):
            raise Undecided.because("the match compares its result with an unknown")
        raise NoMatchAtTheseTypes

    def _count_uses(self, source: NativeCall, items: Sequence[Any], wanted: int) -> None:
        if not source.is_constraint or source.results or not all(map(_is_value, items)):
            raise Undecided.because("only a constraint on values or operations can count uses")
        count = sum(value.use_count for value in items)
        if self._is_program and (count == wanted) == source.is_negated:
            raise NoMatch
        if not source.is_negated and count > wanted:
            raise NoMatch
        if not source.is_negated and count == wanted:
            self.closed.update(items)

    def _bind(self, source: NativeCall, items: Sequence[Any]) -> _Call:
        """A value that the function does not read is only its type."""
        plain = [item.type if _is_value(item) else as_argument(item) for item in items]
        fit = fit_native(self.semantics, source.name, plain)
        read = self._read_arguments(fit, plain) if any(map(_is_value, items)) else set()
        operands = {i: item for i, item in enumerate(items) if _is_value(item) and i in read}
        arguments = (operand_mark(a) if i in operands else a for i, a in enumerate(plain))
        return _Call(source, fit, tuple(arguments), tuple(operands.values()))

    def _read_arguments(self, fit: Fit, arguments: Sequence[Attribute]) -> set[int]:
        flatten, ((instance, inputs),) = self.semantics.representations.flatten, fit.turns
        if not has_body(instance.function):
            return set()
        owners = [i for i, argument in enumerate(arguments) for _ in flatten([type_of(argument)])]
        used = {operand for operation in instance.function.walk() for operand in operation.operands}
        receivers = [
            argument
            for argument in instance.function.regions[0].blocks[0].arguments
            for _ in flatten([instance.type(argument.type)])
        ]
        pairs = zip(receivers, inputs, strict=True)
        return {owners[part] for value, part in pairs if value in used and isinstance(part, int)}

    def _folds(self, call: _Call) -> bool:
        """A generic native may give something else at each type that the match stands for."""
        is_generic = bool(call.fit.definition.stand_ins)
        is_known = not any(map(is_unknown, call.arguments))
        return is_known and (self._folds_generics or not is_generic)

    def _require(self, call: _Call) -> None:
        source = call.source
        is_decided = self._is_program or (self._folds(call) and not call.operands)
        if is_decided and self._truth(call) is not (_FALSE if source.is_negated else _TRUE):
            raise NoMatch
        if call.operands or not is_decided:
            condition = Condition(call.result(0), call.operands, source.is_negated, source.origin)
            self.conditions.append(condition)

    def _truth(self, call: _Call) -> Attribute | None:
        """None if it depends on a value that is not a constant, or on the width of `index`."""
        constants = tuple(map(self._constant_behind, call.operands))
        key = (call.result(0), constants)
        if key not in self._known:
            found = {self._truth_at(call, constants, width) for width in (32, 64)}
            self._known[key] = tuple(filter(None, found)) if len(found) == 1 else ()
        return next(iter(self._known[key] or ()), None)

    def _truth_at(
        self, call: _Call, constants: Sequence[Attribute | None], index_width: int
    ) -> Attribute | None:
        layout = Layout(self.semantics, index_width)
        data = [
            layout.literal(number, value.type) if number else layout.new_input("", value.type)
            for number, value in zip(constants, call.operands, strict=True)
        ]
        machine = Machine(layout) if layout.inputs else Interpreter(layout)
        truths = machine.native(call.result(0), data)
        if any(truth.poison is not FALSE or truth.value.value is None for truth in truths):
            if not call.operands and index_width == ATTRIBUTE_INDEX_WIDTH:
                raise Undecided.because("its function gives poison or does not return")
            return None
        return _TRUE if all(truth.value.value for truth in truths) else _FALSE

    def _constant_behind(self, value: EditableValue) -> Attribute | None:
        owner, semantics = value.owner, self.semantics
        if not isinstance(owner, EditableOperation) or semantics.defines(owner.name):
            return None
        is_constant = semantics.has_trait(owner.name, "constant_like")
        number = owner.attributes.get("value") if semantics.has_meaning(owner.name) else None
        return number if is_constant and isinstance(number, Number) else None

    def _attribute(self, call: _Call, place: int) -> Attribute:
        if call.operands:
            raise Undecided.because("an attribute cannot be computed from a value of the program")
        computed, type_ = call.result(place), call.fit.result_types[place]
        if isinstance(type_, ShapedType) and (type_.shape is None or DYNAMIC in type_.shape):
            raise NoMatchAtTheseTypes  # No constant has this type, so the C++ code can only fail.
        wrapper = call.fit.definition.wrappers[place]
        if not self._folds(call):
            if wrapper:
                raise Undecided.because(f"its '{wrapper.kind}' depends on what is not known")
            self._creator.samples[computed] = some_number(type_)
            return computed
        if (computed,) not in self._known:
            datum = Interpreter(Layout(self.semantics)).literal(computed, type_)
            self._known[computed,] = (_as_attribute(type_, datum),)
        (number,) = self._known[computed,] or ()
        return Attribute(wrapper.kind, (number,)) if wrapper else number

    def _inline(self, call: _Call, items: Sequence[Any]) -> list[EditableValue]:
        """Create the operations of the function's body. Its numbers become constants."""
        semantics, ((instance, inputs),) = self.semantics, call.fit.turns
        flatten = semantics.representations.flatten
        if call.fit.shape:
            instance = instance.on_each_element(call.fit.shape)
        blocks = instance.function.regions[0].blocks
        *steps, last = blocks[0].operations if len(blocks) == 1 else [instance.function]
        if last.regions or any(op.regions or semantics.is_direct_call(op) for op in steps):
            raise Undecided.because("only one block without regions or calls can create values")

        def create(
            name: str,
            operands: Sequence[EditableValue],
            types: Sequence[Attribute],
            attributes: Mapping[str, Attribute],
        ) -> Sequence[EditableValue]:
            origin = call.source.origin
            return self._creator.create(name, operands, types, attributes, origin).results

        def regroup(values: list[EditableValue], types: Sequence[Attribute]) -> list[EditableValue]:
            is_same = [value.type for value in values] == list(types)
            return values if is_same else list(create(CAST, values, types, {}))

        def constant(number: Attribute, type_: Attribute) -> EditableValue:
            return create("arith.constant", (), [type_], {"value": convert(number, type_)})[0]

        parts: list[EditableValue | Constant] = []
        for item, argument in zip(items, call.arguments, strict=True):
            types = flatten([type_of(argument)])
            if item in call.operands:
                parts += regroup([item], types)
            else:
                parts += [
                    Constant(IntegerAttr.get(0) if argument.is_type else argument, t) for t in types
                ]
        sources = iter(parts[source] if isinstance(source, int) else source for source in inputs)
        used = {operand for operation in (*steps, last) for operand in operation.operands}
        values: dict[Value, EditableValue] = {}
        for parameter in blocks[0].arguments:
            type_ = instance.type(parameter.type)
            own = [(next(sources), part) for part in flatten([type_])]
            if parameter in used:
                made = [constant(s.value, t) if isinstance(s, Constant) else s for s, t in own]
                (values[parameter],) = regroup(made, [type_])
        for step in steps:
            operands = [values[operand] for operand in step.operands]
            results = [instance.type(result.type) for result in step.results]
            new = create(step.name, operands, results, instance.attributes(step))
            values.update(zip(step.results, new, strict=True))
        return regroup([values[operand] for operand in last.operands], call.fit.result_types)


def _is_value(item: object) -> bool:
    return isinstance(item, EditableValue)


def some_number(type_: Attribute) -> Attribute:
    if isinstance(type_, ComplexType):
        return ArrayAttr.get([some_number(type_.element)] * 2)
    return convert(IntegerAttr.get(1), type_)


def _as_attribute(type_: Attribute, datum: Datum) -> Attribute:
    bits = [s.value.value for s in datum if s.poison is FALSE and s.value.value is not None]
    if len(bits) < len(datum):
        raise Undecided.because("its function gives poison or does not return")
    some_number(type_)  # Refuses a type that has no constants.
    if isinstance(type_, ComplexType):
        return ArrayAttr.get(_as_attribute(type_.element, (part,)) for part in datum)
    if isinstance(type_, ShapedType):
        return DenseElementsAttr.get(type_, bits)
    is_float = isinstance(type_, FloatType)
    return FloatAttr.from_bits(bits[0], type_) if is_float else IntegerAttr.get(bits[0], type_)
