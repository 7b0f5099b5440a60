"""Compiles the fields of definitions to the tables that `interp/mlirbc/state.pyx` declares."""

from __future__ import annotations

import struct
from collections.abc import Sequence

from irdlvm.diagnostics import LoadError, error
from irdlvm.interp import WIRE_BITS, Wire
from irdlvm.ir import UNIT, ArrayAttr, Attribute, StringAttr
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition, TypeDefinition
from irdlvm.mlirbc.fields import OPTIONAL, REQUIRED, Field, property_fields, variants
from irdlvm.vm import Program


class _Table:
    def __init__(self, count: int) -> None:
        self.words = [count]
        self.constants: dict[Attribute | str, int] = {}

    def constant(self, value: Attribute | str | None) -> int:
        return 0 if value is None else self.constants.setdefault(value, len(self.constants) + 1)

    def add_header(
        self, code: int, fields: Sequence[Field], defaults: Attribute | None, is_written: bool
    ) -> None:
        self.words += [code, len(fields), self.constant(defaults), is_written]

    def add_field(
        self, field: Field, absent: Attribute | None, filled: Attribute | None, parameter: int = 0
    ) -> None:
        steps = enumerate(Wire[f"WIRE_{name}"] for name in field.wires)
        constants = StringAttr.get(field.name), field.detail, absent, filled
        wires = sum(wire << place * WIRE_BITS for place, wire in steps)
        self.words += [wires, *map(self.constant, constants), parameter]

    def program(self) -> Program:
        return Program(struct.pack(f"<{len(self.words)}I", *self.words), tuple(self.constants), 0)


def compile_encoding(definition: Definition, dialect: Dialect) -> Program:
    if isinstance(definition, OperationDefinition):
        # A tool reads properties from among the attributes too, whether it knows them or not.
        is_written = dialect.uses_properties and not dialect.is_external
        return _properties(definition, is_written and "no_properties" not in definition.traits)
    return _parameters(definition)


def _properties(definition: OperationDefinition, is_written: bool) -> Program:
    table, fields = _Table(1), property_fields(definition)
    slots = {slot.name: slot for slot in definition.attributes}
    table.add_header(0, fields, None, is_written)
    for field in fields:
        if field.wires[0].endswith("segments"):
            assert isinstance(field.detail, Attribute)
            table.add_field(field, None, field.detail)
        elif field.wires in (REQUIRED, OPTIONAL):
            slot = slots[field.name]
            table.add_field(field, None, slot.default if slot.is_filled else None)
        else:
            table.add_field(field, slots[field.name].default, slots[field.name].default)
    return table.program()


def _parameters(definition: TypeDefinition) -> Program:
    found = variants(definition)
    table = _Table(len(found))
    places = {slot.name: place for place, slot in enumerate(definition.parameters, 1)}
    defaults = {slot.name: slot.default for slot in definition.parameters}
    listed = ArrayAttr.get(UNIT if value is None else value for value in defaults.values())
    for code, fields in found:
        is_written = all(x.name in places and x.wires != ("call",) for x in fields)
        table.add_header(code, fields, listed, is_written)
        for field in fields:
            table.add_field(field, defaults.get(field.name), None, places.get(field.name, 0))
    return table.program()


def codes_name(sigil: str, dialect: str) -> str:
    """The name under which the core asks for `compile_codes`."""
    return f"{sigil}{dialect}."


def compile_codes(dialect: Dialect | None, sigil: str) -> Program:
    """Which type, or which attribute, each code of the dialect stands for."""
    kinds: dict[int, str] = {}
    for definition in (dialect.types if sigil == "!" else dialect.attributes) if dialect else ():
        for code, _ in variants(definition):
            if code in kinds:
                message = f"'{kinds[code]}' already has the bytecode code {code}"
                raise LoadError(error(message, definition.origin))
            kinds[code] = definition.name
    table = _Table(len(kinds))
    for code, kind in kinds.items():
        table.words += [code, table.constant(kind)]
    return table.program()
