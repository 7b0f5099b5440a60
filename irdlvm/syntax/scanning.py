"""The tokens of a format, and finding the sub-formats that it calls."""

from __future__ import annotations

import os
import re
from collections.abc import Mapping
from functools import cache
from typing import Any, Protocol

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import conjuncts
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition
from irdlvm.syntax.variables import FormatError

_TOKEN = re.compile(r"""`[^`]*`|"(?:\\.|[^"\\])*"|'[^']*'|[$!#]?[A-Za-z_][\w.$-]*|\S""", re.ASCII)
KEYWORD = re.compile(r"[A-Za-z_][\w$.]*", re.ASCII)


class Plugins(Protocol):
    def syntax_plugin(self, name: str) -> object: ...
    @property
    def inferences(self) -> Mapping[str, Any]: ...
    def owner(self, name: str) -> Dialect | None: ...


class Environment(Protocol):
    """What a format may refer to."""

    @property
    def registry(self) -> Plugins: ...
    def rules(self, name: str) -> object: ...
    def definition(self, name: str) -> Definition | None: ...
    def owner(self, name: str) -> Dialect | None: ...
    def constant(self, text: str) -> Attribute: ...


class Tokens:
    def __init__(self, text: str) -> None:
        self._left: list[str] = _TOKEN.findall(text)[::-1]

    @property
    def next(self) -> str:
        return self._left[-1] if self._left else ""

    def accept(self, token: str) -> bool:
        return self.next == token and bool(self._left.pop())

    def take(self, what: str) -> str:
        if not self._left:
            raise FormatError(f"it ends where {what} should follow")
        return self._left.pop()

    def expect(self, token: str) -> None:
        if (found := self.take(f"'{token}'")) != token:
            raise FormatError(f"expected '{token}' but found '{found}'")

    def option(self) -> str | None:
        """The word between angle brackets, if they follow."""
        if not self.accept("<"):
            return None
        word = self.take("a name")
        self.expect(">")
        return word

    def skip_past(self, token: str) -> bool:
        while self._left:
            if self._left.pop() == token:
                return True
        return False


def is_quoted(token: str) -> bool:
    return len(token) > 1 and token[0] in "\"'"


@cache
def stock_formats() -> dict[str, str]:
    """The sub-formats that every dialect may call."""
    path = os.path.join(os.path.dirname(__file__), "stock.formats")
    with open(path, encoding="utf-8") as file:
        text = re.sub(r"(?m)^//.*", "", file.read())
    pieces = re.split(r"(?m)^(\w+) =", text)
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def find_sub_format(
    name: str, definition: Definition, home: str, registry: Plugins
) -> tuple[str, str] | None:
    """Its text, and the dialect in which the calls inside it are looked up."""
    if name in definition.formats:
        return definition.formats[name], home
    prefix, _, short = name.rpartition(".")
    dialect = registry.owner(f"{prefix or home}.{short}")
    if dialect and short in dialect.formats:
        return dialect.formats[short], dialect.name
    return (stock_formats()[name], "builtin") if name in stock_formats() else None


def has_own_syntax(definition: Definition) -> bool:
    """Whether it needs a format. A type's default is built into the core."""
    if definition.format is not None or isinstance(definition, OperationDefinition):
        return definition.format is not None
    found = (part for slot in definition.parameters for part in conjuncts(slot.constraint))
    return any(isinstance(part, c.Enum | c.Flags) for part in found)


def lacks_syntax(definition: Definition, registry: Plugins) -> bool:
    """Whether it is a type or attribute with a directive that nothing defines, and so is text."""
    if definition.name[0] not in "!#" or registry.syntax_plugin(definition.name):
        return False
    texts = [(definition.format or "", definition.dialect)]
    for text, home in texts:
        for name in re.findall(r"custom\s*<\s*([\w.$-]+)", text) if "custom" in text else ():
            found = find_sub_format(name, definition, home, registry)
            if found is None and not registry.syntax_plugin(name):
                return True
            if found and found not in texts:
                texts.append(found)
    return False
