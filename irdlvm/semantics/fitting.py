"""Choosing the definition for an operation, a native or an invariant, at its types."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from itertools import product

from irdlvm.ir import I1, NONE, UNIT, Attribute, IntegerAttr, ShapedType
from irdlvm.irdl import groups
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import Definition
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.generics import fixed_parts
from irdlvm.semantics.instances import COMPUTED, Fit, Number
from irdlvm.semantics.parameters import Places
from irdlvm.semantics.representations import Representations, shaped_like
from irdlvm.semantics.segments import open_segments
from irdlvm.semantics.turns import Use, plan_turns
from irdlvm.semantics.values import SYMBOLIC

Types = Sequence[Attribute]


class _ByCases(Undecided):
    """A definition fits at only some of the values that a symbolic attribute stands for."""


def fit_operation(
    semantics: Catalogue,
    name: str,
    operands: Types,
    results: Types,
    attributes: Mapping[str, Attribute],
) -> Fit:
    """The most specific definition that fits. Raises `Undecided` if none does."""
    representations, spell = semantics.representations, semantics.context.spell
    types = (*operands, *results)
    representations.flatten(types)  # Refuses a type with too many parts.
    if not semantics.defines(name):
        raise Undecided.because(f"'{name}' has no semantics")

    def attempt(definition: Definition, shape: ShapedType | None) -> Fit | None:
        return _fit_operation(semantics, definition, operands, results, attributes, shape)

    is_elementwise = semantics.has_trait(name, "elementwise") or any(
        representations.parts(type_) is not None for type_ in types
    )
    shape = _common_shape(types) if is_elementwise else None
    if fit := _first_fit(representations, semantics.definitions[name], shape, attempt):
        return fit
    given = ", ".join(f"{key} = {spell(value, 60)}" for key, value in attributes.items())
    signature = "({}) -> ({})".format(*(", ".join(map(spell, ts)) for ts in (operands, results)))
    signature += f" with {{{given}}}" if given else ""
    raise Undecided.because(f"no definition of '{name}' fits {signature}")


def fit_call(
    semantics: Catalogue, definitions: Sequence[Definition], types: Types, optional: Collection[int]
) -> Fit:
    """The same for a native or an invariant, whose result types follow from the definition.

    A definition may leave out the arguments at the places `optional`, all together. They are
    then the types of its first results.
    """
    places: Places = {"": types, **{str(i): [type_] for i, type_ in enumerate(types)}}
    # A type that is represented by tensors has elements too, such as a polynomial's coefficients.
    representations = semantics.representations
    parts = representations.flatten(types)
    keeps_places = len(parts) == len(types) or not optional
    shaped = parts if keeps_places and not _common_shape(types) else types

    def attempt(definition: Definition, shape: ShapedType | None) -> Fit | None:
        given = _elements(shaped, shape) if shape else types
        fit = plan_turns(semantics, definition, Use(given, None, {}, places))
        if fit is None and optional:
            results = [given[place] for place in optional]
            results += definition.signature.results[len(results) :]
            fit = plan_turns(semantics, definition, Use(given, results, {}, places, optional))
        return fit

    if fit := _first_fit(representations, definitions, _common_shape(shaped), attempt):
        return fit
    spelled = ", ".join(map(semantics.context.spell, types))
    raise Undecided.because(f"no definition of '{definitions[0].operation}' fits ({spelled})")


def _first_fit(
    representations: Representations,
    definitions: Iterable[Definition],
    shape: ShapedType | None,
    attempt: Callable[[Definition, ShapedType | None], Fit | None],
) -> Fit | None:
    """Each definition is tried on the whole values, and then on the elements of `shape`."""
    failure = None
    ranked = sorted(definitions, key=lambda definition: _generality(representations, definition))
    for definition, each in product(ranked, dict.fromkeys((None, shape))):
        try:
            fit = attempt(definition, each)
        except _ByCases:
            raise  # A more general definition would be wrong at those values.
        except Undecided as reason:
            failure = failure or reason
            continue
        if fit and each:
            types = tuple(shaped_like(each, type_) for type_ in fit.result_types)
            return fit._replace(shape=each, result_types=types)
        if fit:
            return fit
    if failure:
        raise failure
    return None


def _generality(representations: Representations, definition: Definition) -> tuple[int, ...]:
    """A key that puts a special case of another definition before it."""
    types, stand_ins = definition.types, definition.stand_ins
    wholes = (type_ for type_ in types if representations.parts(type_) is not None)
    return (
        -len(definition.where),
        definition.reduces,
        -fixed_parts(representations.flatten(types), stand_ins),
        -fixed_parts(wholes, stand_ins),
        sum(any(stand_in in type_.walk() for type_ in types) for stand_in in stand_ins),
        len(definition.ignores),
        len(stand_ins),
    )


def _common_shape(types: Types) -> ShapedType | None:
    """The first of the types, if all are vectors or tensors of its shape."""
    shapes = {t.with_element(NONE) if isinstance(t, ShapedType) else None for t in types}
    first = types[0] if len(shapes) == 1 else None
    return first if isinstance(first, ShapedType) and "memref" not in first.kind else None


def _elements(types: Types, shape: ShapedType | None) -> list[Attribute]:
    return [t.element if shape and isinstance(t, ShapedType) else t for t in types]


def _fit_operation(
    semantics: Catalogue,
    definition: Definition,
    operands: Types,
    results: Types,
    given: Mapping[str, Attribute],
    shape: ShapedType | None,
) -> Fit | None:
    name, slots = definition.operation, semantics.attribute_slots(definition.operation)
    defaults = {key: slot.default for key, slot in slots.items() if slot.default}
    attributes = {**defaults, **given}
    doubt = None
    for key, wanted in definition.where.items():
        if key in attributes and _may_be(attributes[key], wanted):
            doubt = f"'{name}' is defined by cases of its attribute '{key}'"
        elif attributes.get(key) is not wanted:
            return None
    numbers: dict[str, Attribute] = {}
    for key, type_ in definition.attribute_types.items():
        value = attributes.get(key)
        if type_ is I1 and (value is UNIT or (value is None and _is_unit(slots[key]))):
            value = IntegerAttr.get(value is UNIT, I1)
        if value is None or not (isinstance(value, Number) or value.kind in (SYMBOLIC, COMPUTED)):
            return None
        numbers[key] = value
    places = _places(semantics, definition, operands, results, attributes)
    use = Use(_elements(operands, shape), _elements(results, shape), numbers, places)
    fit = plan_turns(semantics, definition, use)
    if fit is None:
        return None
    known = {*numbers, *definition.where, *definition.ignores}
    for key in open_segments(semantics.context, name, operands, results, attributes):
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
    if doubt:
        raise _ByCases.because(doubt)
    return fit


def _places(
    semantics: Catalogue,
    definition: Definition,
    operands: Types,
    results: Types,
    attributes: Mapping[str, Attribute],
) -> Places:
    places = {"": (*operands, *results)}
    if any(argument.role == "parameter" for argument in definition.arguments):
        declared = semantics.context.definition(definition.operation)
        assert isinstance(declared, OperationDefinition)
        inputs = groups.split(declared.operands, len(operands), attributes, "operand")
        outputs = groups.split(declared.results, len(results), attributes, "result")
        for slot, span in zip(declared.operands, inputs, strict=False):
            places[slot.name] = tuple(operands[span.start : span.stop])
        for slot, span in zip(declared.results, outputs, strict=False):
            places[slot.name] = tuple(results[span.start : span.stop])
    return places


def _may_be(attribute: Attribute, wanted: Attribute) -> bool:
    """Whether the attribute is not yet known, and `wanted` may be among its values."""
    if attribute.kind != SYMBOLIC:
        return attribute.kind == COMPUTED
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
