"""The fields in which bytecode holds an operation's properties, or a type's parameters.

They follow from the definition, as they do in mlir-tblgen. `irdlvm.bytecode` says the rest, in the
language of `docs/bytecode.md`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from irdlvm.diagnostics import LoadError, error, suggestion
from irdlvm.ir import I32, UNIT, Attribute, DenseArrayAttr, IntegerType
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    Definition,
    OperationDefinition,
    Slot,
    TypeDefinition,
    needs_segments,
)

REQUIRED = ("attribute",)
OPTIONAL = ("optional", "attribute")

_NUMBER = r"(?:varint|signed) u?i(?:[1-9]|[1-5]\d|6[0-4])"
_WIRES = re.compile(
    rf"(?:(?:list|one|guarded) ){{0,4}}"
    rf"(?:(?:optional )?attribute|(?:optional |nonzero )(?=varint){_NUMBER}|{_NUMBER}"
    rf"|type|bool|unit|string|double)|native"
)


class Field(NamedTuple):
    name: str
    wires: tuple[str, ...]  # Such as ("list", "varint").
    detail: Attribute | str | None = None  # Its numbers' type, its segments' zeros, or its rule.


class Variant(NamedTuple):
    """One of the ways to store a type or an attribute."""

    code: int
    fields: list[Field]


def _fail(definition: Definition, message: str) -> LoadError:
    lead = f"'irdlvm.bytecode' of '{definition.name}'"
    return LoadError(error(f"{lead} {message}", definition.origin))


def _field(definition: Definition, line: str) -> Field:
    name, _, text = map(str.strip, line.partition(":"))
    words = text.split()
    if not _WIRES.fullmatch(" ".join(words)):
        raise _fail(definition, f"has no valid encoding in '{line}'")
    if not words[-1][-1].isdigit():
        return Field(name, tuple(words))
    sign, _, width = words.pop().partition("i")
    return Field(
        name, tuple(words), IntegerType.get(int(width), "unsigned" if sign else "signless")
    )


def property_fields(definition: OperationDefinition) -> list[Field]:
    """The attributes by name, then the native properties as they are listed, then the segments."""
    fields = {
        slot.name: Field(slot.name, REQUIRED if slot.variadicity == "single" else OPTIONAL)
        for slot in definition.attributes
    }
    declared, native = list(fields), []
    for line in definition.bytecode:
        name = line.partition(":")[0].strip()
        if fields.pop(name, None) is None:
            fault = "twice" if name in declared else f"as an attribute{suggestion(name, declared)}"
            raise _fail(definition, f"cannot name '{name}' {fault}")
        if name in definition.undeclared_attributes:
            continue
        field = _field(definition, line)
        if field.wires in (REQUIRED, OPTIONAL):
            fields[name] = field
        else:
            native.append(field)
    for role, groups in (("operand", definition.operands), ("result", definition.results)):
        if needs_segments(groups):
            name, zeros = SEGMENT_ATTRIBUTES[role], DenseArrayAttr.get(I32, [0] * len(groups))
            fields[name] = Field(name, ("old_segments",), zeros)
            native.append(Field(name, ("segments",), zeros))
    return [fields[name] for name in sorted(fields)] + native


def variants(definition: TypeDefinition) -> list[Variant]:
    found: list[Variant] = []
    slots = {slot.name: slot for slot in definition.parameters}
    for line in map(str.strip, definition.bytecode):
        if code := re.fullmatch(r"code (\d{1,9})", line, re.ASCII):
            found.append(Variant(int(code[1]), []))
        elif not found:
            raise _fail(definition, "must start with 'code' and a number")
        else:
            found[-1].fields.append(_parameter_field(definition, line, slots, found[-1].fields))
    for variant in found:
        names = [field.name for field in variant.fields]
        is_native = any(field.wires == ("native",) for field in variant.fields)
        if len(set(names)) < len(names):
            raise _fail(definition, f"names a field twice in code {variant.code}")
        for slot in () if is_native else definition.parameters:
            if slot.default is None and slot.name not in names:
                raise _fail(definition, f"has no field for '{slot.name}' in code {variant.code}")
    return found


def _parameter_field(
    definition: TypeDefinition, line: str, slots: dict[str, Slot], earlier: list[Field]
) -> Field:
    if line in slots:
        return Field(line, OPTIONAL if slots[line].default == UNIT else REQUIRED)
    call = re.fullmatch(r"(\w+) *= *(\w+)\((.*)\)", line, re.ASCII)
    if call is None:
        return _field(definition, line)
    inputs = ", ".join(_inputs(definition, call[3], [field.name for field in earlier]))
    return Field(call[1], ("call",), f"&{len(earlier)}:{definition.dialect}:{call[2]}({inputs})")


def _inputs(definition: TypeDefinition, arguments: str, earlier: list[str]) -> Iterator[str]:
    for name in filter(None, map(str.strip, arguments.split(","))):
        if name not in earlier:
            raise _fail(definition, f"has no earlier field '{name}'{suggestion(name, earlier)}")
        yield f"_{earlier.index(name)}"
