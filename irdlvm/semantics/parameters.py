"""Finding the parameter of a type that a definition reads, such as a modulus."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from irdlvm.diagnostics import suggestion
from irdlvm.ir import Attribute, FloatAttr, IntegerAttr
from irdlvm.irdl.model import OperationDefinition, TypeDefinition
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import Definition, refuse
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import SYMBOLIC

# The types that a parameter may be looked for in, by the name of their operand or result. The
# empty name has them all.
Places = Mapping[str, Sequence[Attribute]]


def read_parameter(semantics: Catalogue, path: str, places: Places) -> Attribute:
    """The number for "modulus" or "lhs.modulus". It may lie at any depth in the types."""
    place, _, name = path.rpartition(".")
    found = set(_parameters_named(semantics, name, places.get(place, ())))
    if len(found) != 1:
        how = "is in none of the types"
        if found:
            how = f"differs between the types; name one, as in '{[*places][1]}.{name}'"
        raise Undecided.because(f"the parameter '{path}' {how}")
    (value,) = found
    if not isinstance(value, IntegerAttr | FloatAttr) and value.kind != SYMBOLIC:
        raise Undecided.because(f"the parameter '{path}' is '{value}', which is not a number")
    return value


def _parameters_named(
    semantics: Catalogue, name: str, types: Iterable[Attribute]
) -> Iterable[Attribute]:
    for holder in (inner for type_ in types for inner in type_.walk()):
        declared = semantics.context.definition(holder.kind)
        if isinstance(declared, TypeDefinition) and holder.dialect != "builtin":
            pairs = zip(declared.parameters, holder.parameters, strict=False)
            yield from (value for slot, value in pairs if slot.name == name)


def check_parameter_names(semantics: Catalogue, definition: Definition) -> None:
    """Refuse, at load, a name that no type could answer to."""
    context = semantics.context
    for path in (a.name for a in definition.arguments if a.role == "parameter"):
        place, _, name = path.rpartition(".")
        declared = context.definition(definition.operation)
        if definition.subject == "defines" and isinstance(declared, OperationDefinition):
            places = [slot.name for slot in (*declared.operands, *declared.results)]
            if place and place not in places:
                message = f"reads '{path}', but '{declared.name}' has no operand or result"
                raise refuse(definition.function, f"{message} '{place}'{suggestion(place, places)}")
        dialects = filter(None, map(context.dialect, context.dialect_names))
        names = [
            slot.name
            for dialect in dialects
            for holder in dialect.definitions.values()
            if isinstance(holder, TypeDefinition)
            for slot in holder.parameters
        ]
        if name not in names:
            message = f"reads the parameter '{name}', which no loaded type has"
            raise refuse(definition.function, message + suggestion(name, names))
