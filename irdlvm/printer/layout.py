"""What printing needs to know of an operation's definition, worked out once for each name."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from irdlvm.ir import Attribute, Operation
from irdlvm.ir.attributes import encode
from irdlvm.ir.literals import quoted
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, needs_segments
from irdlvm.syntax.elements import AttributeDictionary, AttributeVariable
from irdlvm.syntax.writing import flattened

if TYPE_CHECKING:
    from irdlvm.context import Context

_BARE_NAME = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)


class Layout:
    def __init__(self, name: str, context: Context) -> None:
        found = context.definition(name) if name[:1] not in "!#" else None
        self.is_registered = isinstance(found, OperationDefinition)
        self.definition = (
            found if isinstance(found, OperationDefinition) else OperationDefinition(name)
        )
        definition = self.definition
        self.quoted_name = quoted(encode(name))
        self.defaults = {slot.name: slot.default for slot in definition.attributes if slot.default}
        groups = {"operand": definition.operands, "result": definition.results}
        self.segments = {
            SEGMENT_ATTRIBUTES[r] for r, slots in groups.items() if needs_segments(slots)
        }
        self.declared = self.segments.union(slot.name for slot in definition.attributes)
        dialect = context.dialect(definition.dialect) if self.is_registered else None
        self.properties = self.declared if dialect and dialect.uses_properties else set()

        has_syntax = self.is_registered and _BARE_NAME.fullmatch(name)
        self.syntax = context.syntax(name) if has_syntax else None
        self.elements = list(flattened(self.syntax or ()))
        variables = (each.name for each in self.elements if isinstance(each, AttributeVariable))
        self.in_syntax = self.segments.union(variables)
        self.has_property_dictionary = AttributeDictionary("prop-dict") in self.elements

    def explicit_attributes(self, operation: Operation) -> dict[str, Attribute]:
        """The operation's attributes that differ from their defaults."""
        return {k: v for k, v in operation.attributes.items() if v is not self.defaults.get(k)}


class Layouts(dict[str, Layout]):
    def __init__(self, context: Context) -> None:
        self.context = context

    def __missing__(self, name: str) -> Layout:
        self[name] = Layout(name, self.context)
        return self[name]
