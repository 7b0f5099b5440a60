"""Loading an imported dialect, so that no file is written that does not load."""

from __future__ import annotations

from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import LoadError, Location, Origin
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition
from irdlvm.ods import formats


class _InDefinition(NamedTuple):
    """Places an error in a definition that has no text yet. Its attributes are lines 1 and on."""

    name: str

    def locate(self, offset: int) -> Location:
        return Location(self.name, offset)


def add_what_loads(dialect: Dialect, context: Context) -> tuple[Dialect, list[str]]:
    """Add it without the formats and defaults that are refused. Also gives why each was."""
    definitions = {name: _placed(definition) for name, definition in dialect.definitions.items()}
    reasons: list[str] = []
    while True:
        dialect = dialect._replace(definitions=dict(definitions))
        try:
            context.add(dialect)
            return dialect, reasons
        except LoadError as failure:
            for found in failure.diagnostics:
                name, line = found.location[:2] if found.location else ("", 0)
                if name not in definitions:
                    raise
                old = definitions[name]
                definitions[name] = (
                    _without_default(old, line - 1) if line else _without_format(old)
                )
                reasons.append(_bad_default(old, line - 1) if line else found.message)
            if definitions == dialect.definitions:
                raise


def _placed(definition: Definition) -> Definition:
    place = _InDefinition(definition.name)
    if isinstance(definition, OperationDefinition):
        slots = enumerate(definition.attributes, 1)
        attributes = tuple(slot._replace(origin=Origin(place, line)) for line, slot in slots)
        definition = definition._replace(attributes=attributes)
    return definition._replace(origin=Origin(place, 0))


def _bad_default(definition: Definition, index: int) -> str:
    assert isinstance(definition, OperationDefinition)
    attribute = definition.attributes[index].name
    return f"the default of '{attribute}' of '{definition.name}', which its constraint refuses"


def _without_default(definition: Definition, index: int) -> Definition:
    """MLIR fills such a default in and then refuses it, so the attribute must be given."""
    assert isinstance(definition, OperationDefinition)
    slots = list(definition.attributes)
    name = slots[index].name
    slots[index] = slots[index]._replace(default=None, variadicity="single")
    fields = definition.bytecode
    if not any(field.startswith(f"{name}:") for field in fields):
        fields += (f"{name}: optional attribute",)
    return definition._replace(attributes=tuple(slots), bytecode=fields)


def _without_format(definition: Definition) -> Definition:
    if isinstance(definition, OperationDefinition):
        return definition._replace(format=None)
    directive = "".join(map(str.capitalize, definition.name.replace(".", "_")[1:].split("_")))
    return definition._replace(format=formats.hand_written(directive, definition.parameters))
