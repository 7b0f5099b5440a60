"""Attributes as text that the parser reads back, in a size bound by their number of nodes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping

from irdlvm.context.registry import Registry
from irdlvm.ir import Attribute
from irdlvm.ir.spelling import Speller
from irdlvm.irdl.format_parser import parse_format
from irdlvm.irdl.syntax import Element
from irdlvm.printer.attributes import DialectSpeller


def shared_text(
    attribute: Attribute, aliases: Mapping[str, Attribute], speller: Speller | None = None
) -> str:
    """The definitions of the aliases, then the attribute. A part used twice gets an alias too."""
    speller = speller or Speller()
    names: dict[Attribute, str] = {}
    speller.alias = names.get  # type: ignore[method-assign, assignment]
    lines = []
    for name, value in (*aliases.items(), ("", attribute)):
        parts = list(value.walk())
        uses = Counter(child for part in parts for child in part.parameters)
        for part in parts:
            if uses[part] > 1 and part.parameters and part not in names:
                alias = f"{part.kind[0]}-{len(names)}"
                lines.append(f"{alias} = {speller.text(part)}")
                names[part] = alias
        lines.append(f"{name} = {speller.text(value)}" if name else speller.text(value))
    return "\n".join(lines)


class _Syntax:
    """What the printer needs of a context."""

    def __init__(self, registry: Registry) -> None:
        self.definition = registry.definition

    def syntax(self, name: str) -> tuple[Element, ...] | None:
        definition = self.definition(name)
        return parse_format(definition) if definition else None


def speller_for(registry: Registry, limit: int | None = None) -> Speller:
    return DialectSpeller(_Syntax(registry), limit)  # type: ignore[arg-type]
