"""Attributes as text that the parser reads back, in a size bound by their number of nodes."""

from __future__ import annotations

from collections import Counter

from irdlvm.context.registry import Registry
from irdlvm.ir import Attribute
from irdlvm.syntax.spelling import DialectSpeller


class SharedText:
    """Lines of text, led by the aliases for the parts that an attribute uses twice."""

    def __init__(self, registry: Registry) -> None:
        self.lines: list[str] = []
        self._aliases: dict[Attribute, str] = {}
        self._speller = DialectSpeller(registry)
        self._speller.aliases = self._aliases

    def spell(self, attribute: Attribute) -> str:
        """Its text, which is to stand after the lines so far."""
        parts = list(attribute.walk())
        uses = Counter(child for part in parts for child in part.parameters)
        for part in parts:
            if uses[part] > 1 and part.parameters and part not in self._aliases:
                alias = f"{part.kind[0]}-{len(self._aliases)}"
                self.lines.append(f"{alias} = {self._speller.text(part)}")
                self._aliases[part] = alias
        return self._speller.text(attribute)

    def ending_in(self, last: str) -> str:
        return "\n".join([*self.lines, last])
