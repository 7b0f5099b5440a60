"""A parsed IRDL file, and resolving the references and constants in it.

This reads the core's operations directly. Views would make loading several times slower.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from irdlvm.diagnostics import DiagnosticError, LoadError, Origin, error, suggestion
from irdlvm.interp import Session
from irdlvm.ir import ArrayAttr, Attribute, Opaque, StringAttr, SymbolRefAttr
from irdlvm.ir.attributes import decode
from irdlvm.ir.source import Source
from irdlvm.irdl.model import Dialect
from irdlvm.irdl.parts import BUILTINS


class Resolver(Protocol):
    def dialect(self, name: str) -> Dialect | None: ...

    def read_constant(self, attribute: Attribute, aliases: Mapping[str, Attribute]) -> Attribute:
        """Read again a constant that holds the text of dialects that were not yet loaded."""


class Node(NamedTuple):
    """An operation."""

    name: str
    offset: int
    operands: list[int]
    result: int
    result_count: int
    attributes: dict[str, Attribute]
    regions: list[int]
    number: int
    result_name: str | None

    def text(self, key: str) -> str:
        return decode(self.attributes[key].data)

    def texts(self, key: str) -> list[str]:
        return [decode(item.data) for item in self.attributes[key].parameters]


def strings_of(value: Attribute) -> tuple[str, ...] | None:
    if isinstance(value, ArrayAttr) and all(isinstance(x, StringAttr) for x in value.elements):
        return tuple(decode(x.data) for x in value.elements)
    return None


class IrdlFile:
    def __init__(self, session: Session, source: Source, resolver: Resolver) -> None:
        self.session = session
        self.source = source
        self.resolver = resolver
        self._constants: dict[Attribute, Attribute] = {}

    def top(self) -> list[Node]:
        return self.session.children(0, Node)

    def children(self, node: Node) -> list[Node]:
        return self.session.children(node.number, Node)

    def origin(self, node: Node) -> Origin:
        return Origin(self.source, node.offset)

    def fail(self, node: Node, message: str) -> LoadError:
        return LoadError(error(message, self.origin(node)))

    @cached_property
    def _aliases(self) -> dict[str, Attribute]:
        return self.session.aliases()

    def constant(self, node: Node, value: Attribute) -> Attribute:
        if value not in self._constants:
            resolved = value
            if any(isinstance(part, Opaque) for part in value.walk()):
                try:
                    resolved = self.resolver.read_constant(value, self._aliases)
                except LoadError:
                    raise
                except DiagnosticError as failure:
                    raise self.fail(node, failure.diagnostics[0].message) from None
            self._constants[value] = resolved
        return self._constants[value]

    def check_annotations(self, node: Node, allowed: Iterable[str]) -> None:
        """A misspelt annotation would otherwise be ignored, and with it the rule that it states."""
        for key in node.attributes:
            if key.startswith("irdlvm.") and key.removeprefix("irdlvm.") not in allowed:
                hint = suggestion(key, (f"irdlvm.{name}" for name in allowed))
                raise self.fail(node, f"'{node.name}' takes no attribute '{key}'{hint}")

    def annotation(self, node: Node, name: str) -> str | None:
        value = node.attributes.get(f"irdlvm.{name}")
        if value is None or isinstance(value, StringAttr):
            return value.value if value else None
        raise self.fail(node, f"'irdlvm.{name}' must be a string")

    def annotations(self, node: Node, name: str) -> tuple[str, ...]:
        value = node.attributes.get(f"irdlvm.{name}")
        if value is None:
            return ()
        if (texts := strings_of(value)) is not None:
            return texts
        raise self.fail(node, f"'irdlvm.{name}' must be an array of strings")

    def _path(self, node: Node, reference: Attribute, home: str) -> tuple[str, str]:
        """The dialect and the symbol of `@d::@s`, or of `@s` inside its own dialect."""
        path = reference.path if isinstance(reference, SymbolRefAttr) else ()
        if len(path) == 2:
            return path[0], path[1]
        if len(path) == 1 and home:
            return home, path[0]
        raise self.fail(node, f"expected a reference such as @dialect::@name, but got {reference}")

    def interface_name(self, node: Node, home: str) -> str:
        return ".".join(self._path(node, node.attributes["interface"], home))

    def kind(self, node: Node, reference: Attribute, home: str) -> str:
        """The full name of the type or attribute that a symbol reference or a string names."""
        if isinstance(reference, StringAttr):
            if reference.value.startswith(("!", "#")):
                return reference.value
            dialect_name, _, symbol = reference.value.partition(".")
        else:
            dialect_name, symbol = self._path(node, reference, home)
        dialect = self.resolver.dialect(dialect_name)
        names = BUILTINS if dialect_name == "builtin" else dialect.definitions if dialect else ()
        sigils = symbol[0] if symbol.startswith(("!", "#")) else "!#"
        candidates = [f"{sigil}{dialect_name}.{symbol.lstrip('!#')}" for sigil in sigils]
        written = getattr(names, "symbols", {}).get(symbol, "")
        for name in (written, *candidates):
            if name[:1] in ("!", "#") and name in names:
                return name
        if isinstance(reference, StringAttr):
            return candidates[0]  # A parameter view may yet describe it.
        if f"{dialect_name}.{symbol}" in names:
            raise self.fail(node, f"symbol '{reference}' does not refer to a type or attribute")
        if dialect is None:
            hint = f"; no dialect '{dialect_name}' is loaded"
        else:
            hint = suggestion(symbol, (n.partition(".")[2] for n in names if n[0] in "!#"))
        raise self.fail(node, f"symbol '{reference}' not found{hint}")
