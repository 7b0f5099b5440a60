"""The rules that a definition must meet, whether it was read from a file or built in Python."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Protocol

from irdlvm.diagnostics import Diagnostic, Origin, error, suggestion
from irdlvm.ir import I64, IntegerType
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.model import (
    EFFECT_KINDS,
    OPERATION_TRAITS,
    TYPE_TRAITS,
    Definition,
    Dialect,
    Interface,
    OperationDefinition,
    RegionSlot,
    Slot,
    TypeDefinition,
    needs_segments,
)

_NAME = re.compile(r"[\w$.]+", re.ASCII)
_KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)
_KIND = re.compile(r"[!#](?!builtin\.)[A-Za-z_][\w$]*\.[\w$.]+", re.ASCII)
_FAULTLESS = {c.Is, c.Any, c.AnyOf, c.AllOf}
_NAME_RULE = "letters, digits, '_', '$' and '.'"


class Names(Protocol):
    def dialect(self, name: str) -> Dialect | None: ...
    def definition(self, name: str) -> Definition | None: ...
    def interface(self, name: str) -> Interface | None: ...
    def has_view(self, kind: str) -> bool: ...


def check_dialect(dialect: Dialect) -> Iterator[Diagnostic]:
    if dialect.name == "builtin":
        yield error("the builtin dialect cannot be redefined", dialect.origin)
    elif not _KEYWORD.fullmatch(dialect.name) or "." in dialect.name:
        message = f"the name of dialect '{dialect.name}' must be an identifier without a '.'"
        yield error(message, dialect.origin)
    for name, definition in dialect.definitions.items():
        is_type = isinstance(definition, TypeDefinition)
        fits = name == definition.name and is_type == name.startswith(("!", "#"))
        if not fits or definition.dialect != dialect.name:
            yield error(f"'{name}' does not belong to dialect '{dialect.name}'", definition.origin)


def check_definition(definition: Definition, names: Names) -> Iterator[Diagnostic]:
    """All but its constraints, which `check_constraints` takes."""
    origin = definition.origin
    own_name = definition.name.partition(".")[2]
    # ODS lets an operation's name have a '-', as stablehlo.cross-replica-sum does.
    is_operation = isinstance(definition, OperationDefinition)
    if not own_name:
        yield error(f"the name of '{definition.name}' is empty", origin)
    elif not _NAME.fullmatch(own_name.replace("-", "_") if is_operation else own_name):
        yield error(f"the name of '{definition.name}' may only have {_NAME_RULE}", origin)
    allowed = OPERATION_TRAITS if isinstance(definition, OperationDefinition) else TYPE_TRAITS
    for trait in sorted(definition.traits.difference(allowed)):
        yield error(f"unknown trait '{trait}'{suggestion(trait, allowed)}", origin)
    if isinstance(definition, OperationDefinition):
        yield from _check_operation(definition, names)
    else:
        yield from _check_names(definition.parameters, "parameter", origin)
        if any(slot.variadicity != "single" for slot in definition.parameters):
            yield error("a parameter cannot be optional or variadic", origin)


def _check_names(
    slots: Sequence[Slot | RegionSlot], what: str, origin: Origin | None
) -> Iterator[Diagnostic]:
    seen = set()
    for slot in slots:
        if slot.name in seen:
            yield error(f"'{slot.name}' is the name of more than one {what}", slot.origin or origin)
        elif not slot.name or (what != "attribute" and not _NAME.fullmatch(slot.name)):
            message = f"the {what} name '{slot.name}' must be made of {_NAME_RULE}"
            yield error(message, slot.origin or origin)
        seen.add(slot.name)


def _check_operation(definition: OperationDefinition, names: Names) -> Iterator[Diagnostic]:
    origin, regions = definition.origin, definition.regions
    grouped: list[Slot | RegionSlot]
    grouped = [*definition.operands, *definition.results, *regions, *definition.successors]
    yield from _check_names(grouped, "operand, result, region or successor", origin)
    yield from _check_names(definition.attributes, "attribute", origin)
    for slot in definition.attributes:
        if slot.variadicity == "variadic":
            yield error(f"attribute '{slot.name}' cannot be variadic", slot.origin or origin)
    for slot in (*definition.operands, *definition.results, *definition.successors):
        if slot.default is not None:
            yield error(f"'{slot.name}' has a default, but is no attribute", slot.origin or origin)
    lists: list[tuple[str, Sequence[Slot | RegionSlot]]] = [
        ("regions", regions),
        ("successors", definition.successors),
        *(("block arguments", region.arguments or ()) for region in regions),
    ]
    for what, slots in lists:
        if needs_segments(slots):
            yield error(f"only one group of {what} can be optional or variadic", origin)
    if "symbol_table" in definition.traits and [r.variadicity for r in regions] != ["single"]:
        yield error("a symbol table must have exactly one region", origin)
    if definition.default_dialect and not _KEYWORD.fullmatch(definition.default_dialect):
        yield error(f"'{definition.default_dialect}' cannot be the name of a dialect", origin)
    terminator = definition.implicit_terminator
    if terminator is not None:
        found = names.definition(terminator)
        if not isinstance(found, OperationDefinition) or "terminator" not in found.traits:
            yield error(f"the implicit terminator '{terminator}' is not a terminator", origin)
    yield from (error(fault, origin) for fault in _effect_faults(definition))
    for parent in definition.parents:
        owner = names.dialect(parent.partition(".")[0])
        if owner and not owner.is_partial and parent not in owner.definitions:
            yield error(f"unknown parent '{parent}'{suggestion(parent, owner.definitions)}", origin)
    for requirement in definition.requirements:
        is_symbol = requirement.owner == "symbol"
        declared = [slot.name for slot in (definition.attributes if is_symbol else regions)]
        if requirement.owner in ("symbol", "terminator") and requirement.via not in declared:
            what = "attribute" if is_symbol else "region"
            message = (
                f"there is no {what} '{requirement.via}'{suggestion(requirement.via, declared)}"
            )
            yield error(message, requirement.origin or origin)


def _effect_faults(definition: OperationDefinition) -> Iterator[str]:
    names = [x.name for x in (*definition.operands, *definition.results, *definition.attributes)]
    for kind, on in definition.effects or ():
        if kind not in EFFECT_KINDS:
            yield f"unknown effect '{kind}'{suggestion(kind, EFFECT_KINDS)}"
        elif on is not None and on not in names:
            yield f"there is no operand, result or attribute '{on}'{suggestion(on, names)}"
        elif "pure" in definition.traits:
            yield f"a pure operation cannot have the effect '{kind}'"


def check_constraints(
    constraints: Iterable[c.Constraint], names: Names, origin: Origin | None
) -> Iterator[Diagnostic]:
    for constraint in constraints:
        if type(constraint) not in _FAULTLESS and (fault := _fault(constraint, names)):
            yield error(fault, constraint.origin or origin)


def _fault(constraint: c.Constraint, names: Names) -> str | None:
    match constraint:
        case c.Base() | c.Parametric():
            return _kind_fault(constraint, names)
        case c.Class(class_name=name) if name not in c.CLASSES:
            return f"unknown class '{name}'{suggestion(name, c.CLASSES)}"
        case c.Projection(function=name) if name not in c.PROJECTIONS:
            return f"unknown projection '{name}'"
        case c.Compare(relation=name) if name not in c.RELATIONS:
            return f"unknown relation '{name}'"
        case c.Range(low=low, high=high) if not c.Range.LOWEST <= low <= high <= c.Range.HIGHEST:
            return f"the range from {low} to {high} is empty, or does not fit in 64 bits"
        case c.Implements(interface=name) if names.interface(name) is None:
            return f"unknown interface '{name}'"
        case c.Enum() | c.Flags():
            return _keyword_fault(constraint)
    return None


def _kind_fault(constraint: c.Base | c.Parametric, names: Names) -> str | None:
    kind, count = constraint.kind, len(constraint.inputs)
    definition = None if kind in parts.BUILTINS else names.definition(kind)
    if isinstance(definition, TypeDefinition):
        least = most = len(definition.parameters)
    elif kind in parts.BUILTIN_PARAMETERS:
        most = len(parts.BUILTIN_PARAMETERS[kind])
        least = sum(not parameter.is_optional for parameter in parts.BUILTIN_PARAMETERS[kind])
    elif names.has_view(kind):
        return None
    elif kind in parts.BUILTINS:
        return f"'{kind}' has no parameters; register a parameter view for it" if count else None
    else:
        dialect = names.dialect(kind[1:].partition(".")[0])
        known = [*parts.BUILTINS, *(dialect.definitions if dialect else ())]
        if (
            dialect is None or dialect.is_partial or dialect.leaves_to_cpp(kind)
        ) and _KIND.fullmatch(kind):
            return None  # It is of a dialect that is not loaded, and is known by its name alone.
        what = "type" if kind.startswith("!") else "attribute"
        return f"no registered {what} with name {kind}{suggestion(kind, known)}"
    if isinstance(constraint, c.Base) or least <= count <= most:
        return None
    wanted = str(most) if least == most else f"{least} to {most}"
    return f"'{kind}' has {wanted} parameters, but 'irdl.parametric' gives {count}"


def _keyword_fault(constraint: c.Enum | c.Flags) -> str | None:
    words = list(constraint.keywords)
    type_ = constraint.type
    if len(constraint.values) != len(words):
        return f"there are {len(words)} keywords, but {len(constraint.values)} values"
    if isinstance(constraint, c.Flags):
        if any(value <= 0 for value in constraint.values):
            return "the value of a flag must be positive"
        for name, members in constraint.groups.items():
            if unknown := set(members).difference(words):
                return f"the group '{name}' has the unknown flag '{min(unknown)}'"
        words += [constraint.none, *constraint.groups]
        if constraint.separator.strip(" ") not in (",", "|"):
            return "the separator of flags is ',' or '|', with or without spaces"
    if not constraint.keywords:
        return "there are no keywords"
    is_quotable = isinstance(constraint, c.Enum)
    if odd := [word for word in words if not ((word and is_quotable) or _KEYWORD.fullmatch(word))]:
        return f"'{odd[0]}' is not a keyword"
    word, times = Counter(words).most_common(1)[0]
    if times > 1:
        return f"the keyword '{word}' has two meanings"
    if type_ is None:
        is_plain = constraint.values == tuple(range(len(constraint.values)))
        return None if is_plain else "keywords with values need an integer type"
    if not isinstance(type_, IntegerType):
        return f"keywords are held in an integer type, not in '{type_}'"
    low = 0 if type_.signedness == "unsigned" else -(1 << type_.width) // 2
    high = 1 << min(type_.width - (type_.signedness == "signed"), 63 + (type_ is I64))
    fits = all(low <= value < high for value in constraint.values)
    return None if fits else f"the keywords do not fit in '{type_}'"
