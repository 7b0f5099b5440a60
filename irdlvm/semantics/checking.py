"""The checks at load: no cycles, and signatures that agree with the IRDL."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import islice, product
from typing import TYPE_CHECKING

from irdlvm.diagnostics import Diagnostic, LoadError, error, note, suggestion
from irdlvm.ir import (
    I32,
    INDEX,
    UNIT,
    Attribute,
    ComplexType,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.attributes import byte_width
from irdlvm.irdl import constraints
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.semantics.definitions import Definition, refuse, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.generics import convert, unify
from irdlvm.semantics.segments import may_meet
from irdlvm.semantics.values import FLOAT_SORTS, MAX_INTEGER_WIDTH

if TYPE_CHECKING:
    from irdlvm.context import Context
    from irdlvm.semantics.catalogue import Catalogue

MAX_ATTEMPTS = 2000  # Readings of one signature that are tried against the IRDL.
MAX_LAYERS = 3  # A type whose one part is its parameter can be put around that without end.
_COMMON_TYPES = (*map(IntegerType.get, (32, 64, 16, 8, 1)), *map(FloatType.get, FLOAT_SORTS), INDEX)

Types = tuple[Attribute, ...]


def check_cycles(semantics: Catalogue) -> None:
    needs: dict[Operation, list[Operation]] = {}
    for entries in semantics.representations.values():
        for entry in entries:
            kinds = {inner.kind for part in entry.parts for inner in part.walk()}
            found = (semantics.representations.get(kind, ()) for kind in sorted(kinds))
            needs[entry.function] = [other.function for others in found for other in others]
    pending = [d.function for entries in semantics.definitions.values() for d in entries]
    while pending:
        function = pending.pop()
        if function in needs:
            continue
        needs[function] = used = []
        for operation in function.walk():
            used += [entry.function for entry in semantics.definitions.get(operation.name, ())]
            if operation.name == "func.call":
                used.append(semantics.callee(operation))
        pending += used
    try:
        TopologicalSorter(dict(reversed(needs.items()))).prepare()
    except CycleError as found_cycle:
        cycle: list[Operation] = found_cycle.args[1][::-1]
        path = " -> ".join(map(_title, cycle))
        notes = (note(f"{_title(f)} is defined here", f.origin) for f in cycle[1:-1][:8])
        raise LoadError(
            error(f"definitions form a cycle: {path}", cycle[0].origin, *notes)
        ) from None


def _title(function: Operation) -> str:
    defined = function.attributes.get("irdlvm.defines")
    return f"'{defined.value if isinstance(defined, StringAttr) else '@' + symbol_name(function)}'"


def _is_hard_to_guess(context: Context, declared: OperationDefinition) -> bool:
    """Whether Python code judges it, which may accept only values that nothing names."""
    parts = constraints.reachable(declared.roots)
    has_predicate = any(isinstance(part, constraints.Predicate) for part in parts)
    return has_predicate or context.has_verifier(declared)


def check_signature(semantics: Catalogue, definition: Definition) -> None:
    """Some instance of the definition must be a valid operation."""
    context, function, name = semantics.context, definition.function, definition.operation
    declared = context.definition(name)
    if not isinstance(declared, OperationDefinition):
        dialect = context.dialect(name.partition(".")[0])
        hint = suggestion(name, dialect.definitions) if dialect else "; is its dialect loaded?"
        raise refuse(function, f"defines the unknown operation '{name}'{hint}")
    if declared.regions or declared.successors or "terminator" in declared.traits:
        raise refuse(function, f"cannot define '{name}', which has regions or transfers control")
    slots = [slot.name for slot in declared.attributes]
    groups = {"operand": declared.operands, "result": declared.results}
    segments = {SEGMENT_ATTRIBUTES[role] for role in groups if needs_segments(groups[role])}
    stated = (
        *definition.attribute_types,
        *(key for key in definition.where if key not in segments),
    )
    for key in stated:
        if key not in slots:
            raise refuse(
                function, f"uses '{key}', no attribute of '{name}'{suggestion(key, slots)}"
            )
    first: Diagnostic | None = None
    is_opaque = _is_hard_to_guess(context, declared)
    for operands, results, attributes in islice(
        _readings(semantics, definition, declared), MAX_ATTEMPTS
    ):
        report = context.check_operation(name, operands, results, attributes)
        # A signature gives an attribute at most a type, so a wrong guess at its value is no fault.
        guessed = [f"attribute '{key}'" for key in attributes if key not in definition.where]
        is_unlucky = all(any(key in d.message for key in guessed) for d in report.diagnostics)
        is_unlucky |= is_opaque and bool(guessed or definition.stand_ins)
        if report.verdict != "invalid" or (
            is_unlucky
            and _may_fit(declared, operands, results)
            and all(
                _may_suit(declared, key, operands, results, attributes[key])
                for key in definition.attribute_types
            )
        ):
            return
        first = first or report.diagnostics[0]
    message = f"the signature '{definition.signature}' of '@{symbol_name(function)}' disagrees"
    notes = [note(first.message)] if first else []
    notes.append(note(f"'{name}' is declared here", declared.origin))
    raise LoadError(error(f"{message} with the IRDL of '{name}'", function.origin, *notes))


def _may_fit(declared: OperationDefinition, operands: Types, results: Types) -> bool:
    bound: dict[constraints.Constraint, Attribute] = {}
    return all(
        len(slots) == len(types)
        and all(
            may_meet(slot.constraint, type_) and bound.setdefault(slot.constraint, type_) is type_
            for slot, type_ in zip(slots, types, strict=True)
        )
        for slots, types in ((declared.operands, operands), (declared.results, results))
        if all(slot.variadicity == "single" for slot in slots)
    )


def _may_suit(
    declared: OperationDefinition, key: str, operands: Types, results: Types, guess: Attribute
) -> bool:
    """Whether the attribute may be valid with another number of the same type."""
    (root,) = (slot.constraint for slot in declared.attributes if slot.name == key)
    if not isinstance(guess, IntegerAttr | FloatAttr | DenseElementsAttr):
        return may_meet(root, guess)
    type_ = guess.type
    bound = {
        slot.constraint: given
        for slots, types in ((declared.operands, operands), (declared.results, results))
        if all(slot.variadicity == "single" for slot in slots)
        for slot, given in zip(slots, types, strict=False)
    }
    suits: dict[constraints.Constraint, bool] = {}
    for part in constraints.reachable([root]):
        match part:
            case constraints.AllOf():
                suits[part] = all(suits[inner] for inner in part.inputs)
            case constraints.AnyOf():
                suits[part] = any(suits[inner] for inner in part.inputs)
            case constraints.Is():
                suits[part] = part.value.kind == guess.kind and part.value.parameters[0] is type_
            case constraints.Base() | constraints.Parametric() if part.kind != guess.kind:
                suits[part] = False
            case constraints.Parametric() | constraints.Projection(function="type_of"):
                suits[part] = all(
                    may_meet(inner, type_) and bound.get(inner, type_) is type_
                    for inner in part.inputs[-1:]
                )
            case constraints.Enum() | constraints.Flags():
                suits[part] = part.type is type_
            case constraints.Range() | constraints.Compare():
                suits[part] = isinstance(guess, IntegerAttr)
            case _:
                suits[part] = not isinstance(part, constraints.Each | constraints.Sequence)
    return suits[root]


def named_types(semantics: Catalogue, declared: OperationDefinition) -> list[Attribute]:
    """The types that the IRDL of an operation, or of a represented type, spells out."""
    roots = list(declared.roots)
    for kind in semantics.representations:
        represented = semantics.context.definition(kind)
        roots += represented.roots if represented else []
    return [value for value in _named_values(roots) if value.is_type]


def _readings(
    semantics: Catalogue, definition: Definition, declared: OperationDefinition
) -> Iterator[tuple[Types, Types, dict[str, Attribute]]]:
    """The operations that the definition could be for, likeliest first."""
    stand_ins = sorted(definition.stand_ins, key=str)
    named = named_types(semantics, declared)
    numbers = (v.value for v in _named_values(declared.roots) if isinstance(v, IntegerAttr))
    widths = [IntegerType.get(n) for n in numbers if 0 <= n <= MAX_INTEGER_WIDTH]
    choices = [dict.fromkeys((own, *named, *_COMMON_TYPES, *widths)) for own in stand_ins]
    for chosen in islice(product(*choices), MAX_ATTEMPTS):
        bindings = dict(zip(stand_ins, chosen, strict=True))
        inputs, outputs = (
            semantics.representations.flatten(type_.replace(bindings) for type_ in types)
            for types in (definition.operand_types, definition.signature.results)
        )
        samples = {
            slot.name: _samples(semantics, slot, definition, bindings)
            for slot in declared.attributes
            if slot.variadicity == "single" or slot.name in (*definition.bound, *definition.where)
        }
        for values in islice(product(*samples.values()), 64):
            for operands, results in _signatures(semantics, inputs, outputs, declared):
                for sizes in product(
                    _segments("operand", declared.operands, len(operands)),
                    _segments("result", declared.results, len(results)),
                ):
                    attributes = dict(zip(samples, values, strict=True))
                    yield (
                        operands,
                        results,
                        {**attributes, **sizes[0], **sizes[1], **definition.where},
                    )


def _signatures(
    semantics: Catalogue, inputs: Types, outputs: Types, declared: OperationDefinition
) -> Iterator[tuple[Types, Types]]:
    """Operand and result types with those parts, the least wrapped first."""
    seen = set()
    for layers in range(1, MAX_LAYERS + 1):
        for signature in product(
            _groupings(semantics, inputs, declared.operands, layers),
            _groupings(semantics, outputs, declared.results, layers),
        ):
            if signature not in seen:
                seen.add(signature)
                yield signature


def _layers(semantics: Catalogue, type_: Attribute) -> int:
    """How many times over the type stands for nothing but a type that it holds."""
    parts = semantics.representations.parts(type_) or ()
    return 1 + _layers(semantics, parts[0]) if len(parts) == 1 and parts[0] in type_.walk() else 0


def _groupings(
    semantics: Catalogue, parts: Types, slots: Sequence[Slot], layers: int
) -> list[Types]:
    """Lists of types that flatten to `parts`, those of the expected length first."""
    entries = [entry for entries in semantics.representations.values() for entry in entries]
    found: dict[Types, None] = {parts: None}
    pending = [parts]
    while pending and len(found) < MAX_ATTEMPTS:
        types = pending.pop()
        for entry, start in product(entries, range(len(types) + 1)):
            end = start + len(entry.parts)
            bindings = unify(entry.parts, types[start:end], entry.stand_ins)
            if bindings is None or (start == end and len(types) >= len(slots)):
                continue
            grouped = (*types[:start], entry.type.replace(bindings), *types[end:])
            if grouped in found or _layers(semantics, grouped[start]) > layers:
                continue
            if semantics.context.check_attribute(grouped[start]).ok:
                found[grouped] = None
                pending.append(grouped)
    ranked = sorted(found, key=lambda types: abs(len(types) - len(slots)))
    if all(slot.variadicity == "single" for slot in slots):
        roots = [slot.constraint for slot in slots]
        whole = [types for types in ranked if len(types) == len(slots)]
        return [t for t in whole if all(map(may_meet, roots, t))] or whole or ranked[:1]
    return ranked


def _segments(what: str, slots: Sequence[Slot], count: int) -> list[dict[str, Attribute]]:
    if not needs_segments(slots):
        return [{}]
    sizes = {"single": [1], "optional": [0, 1], "variadic": list(range(count + 1))}
    splits = islice(product(*(sizes[slot.variadicity] for slot in slots)), 100 * MAX_ATTEMPTS)
    key = SEGMENT_ATTRIBUTES[what]
    return [{key: DenseArrayAttr.get(I32, split)} for split in splits if sum(split) == count]


def _named_values(roots: Sequence[constraints.Constraint]) -> list[Attribute]:
    values: list[Attribute] = []
    for constraint in constraints.reachable(roots):
        if isinstance(constraint, constraints.Is):
            values.append(constraint.value)
        elif isinstance(constraint, constraints.Enum):
            values += constraint.cases.values()
        elif isinstance(constraint, constraints.Range):
            values += map(IntegerAttr.get, (constraint.low, constraint.high))
    return values


_SAMPLE_TEXTS = (
    "0", "0 : i32", "0 : index", "0.0", "0.0 : f32", "false", '""', "[]", "{}", "unit", "@f", "i32",
    "array<i64>", "array<i32>", "dense<0> : tensor<1xi32>",
)  # fmt: skip


def _samples(
    semantics: Catalogue,
    slot: Slot,
    definition: Definition,
    bindings: Mapping[Attribute, Attribute],
) -> list[Attribute]:
    """Values that the attribute might take."""
    if slot.name in definition.where:
        return [definition.where[slot.name]]
    named = attribute_cases(semantics, slot)
    if slot.name not in definition.bound:
        return [*named, *map(semantics.context.parse_attribute, _SAMPLE_TEXTS)]
    type_ = definition.attribute_types[slot.name].replace(bindings)
    if isinstance(type_, ShapedType) and isinstance(type_.element, ComplexType):
        zero = bytes(2 * byte_width(type_.element.element))
        return [Attribute(DenseElementsAttr.KINDS[0], (type_,), zero)]
    samples = [UNIT] if type_ is IntegerType.get(1) else []
    for number in (*named, *map(IntegerAttr.get, (1, 0, 2, 8, -1, 64, 1024))):
        try:
            samples += [convert(number, type_)] if isinstance(number, IntegerAttr) else []
        except Undecided:
            continue
    return samples


def attribute_cases(semantics: Catalogue, slot: Slot) -> list[Attribute]:
    """The values that the constraint of an attribute names, such as the cases of an enum."""
    made = [
        Attribute(constraint.kind, parameters)
        for constraint in constraints.reachable([slot.constraint])
        if isinstance(constraint, constraints.Base | constraints.Parametric)
        for parameters in _parameter_samples(semantics, constraint.kind)
    ]
    return [*_named_values([slot.constraint]), *made]


def _parameter_samples(semantics: Catalogue, kind: str) -> Iterator[Types]:
    declared = semantics.context.definition(kind)
    if declared and not isinstance(declared, OperationDefinition) and declared.dialect != "builtin":
        plain = [IntegerAttr.get(0, I32), IntegerAttr.get(0), StringAttr.get(""), I32]
        options = ([*_named_values([slot.constraint]), *plain] for slot in declared.parameters)
        yield from islice(product(*options), 16)
