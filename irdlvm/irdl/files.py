"""A parsed IRDL file, and resolving the references and constants in it.

This reads the core's operations directly. Views would make loading several times slower.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import NamedTuple, Protocol

from irdlvm.diagnostics import DiagnosticError, LoadError, Origin, error, suggestion
from irdlvm.interp import Session
from irdlvm.ir import ArrayAttr, Attribute, DictionaryAttr, Opaque, StringAttr, SymbolRefAttr
from irdlvm.ir.attributes import decode
from irdlvm.ir.source import Source
from irdlvm.irdl.constraints import in_definition_order
from irdlvm.irdl.model import NO_FORMATS, Dialect
from irdlvm.irdl.named import NamedConstraint
from irdlvm.irdl.parts import BUILTINS

MAX_COPIED_CONSTRAINTS = 250_000  # For a file. Uses inside uses can double at each level.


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
    def __init__(
        self, session: Session, source: Source, resolver: Resolver, is_stored: bool = False
    ) -> None:
        """`is_stored` is for the text in an image, which earlier releases checked less."""
        self.is_stored = is_stored
        self._sizes: dict[str, int] = {}
        self._copied = 0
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

    def check_inner_annotations(self, node: Node, allowed: Iterable[str]) -> bool:
        """For an operation in a definition's body. Returns whether it has any that count."""
        if self.is_stored and not isinstance(node.attributes.get("irdlvm.message"), StringAttr):
            return False
        for key in node.attributes:
            if key.startswith("irdlvm."):
                if not self.is_stored:
                    self.check_annotations(node, allowed)
                return True
        return False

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

    def formats(self, node: Node) -> Mapping[str, str]:
        """`irdlvm.formats`. A long one may be an array of its pieces."""
        given = node.attributes.get("irdlvm.formats")
        if given is None:
            return NO_FORMATS
        formats = {}
        for name, value in given.entries.items() if isinstance(given, DictionaryAttr) else ():
            pieces = (value.value,) if isinstance(value, StringAttr) else strings_of(value)
            if pieces is not None:
                formats[name] = " ".join(pieces)
        if not isinstance(given, DictionaryAttr) or len(formats) != len(given.entries):
            message = "'irdlvm.formats' must be a dictionary of strings, or of arrays of strings"
            raise self.fail(node, message)
        return formats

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

    def named_constraint(self, node: Node, home: str) -> NamedConstraint:
        owner, symbol = self._path(node, node.attributes["name"], home)
        dialect, name = self.resolver.dialect(owner), f"{owner}.{symbol}"
        if dialect is None:
            raise self.fail(
                node, f"there is no constraint '{name}'; no dialect '{owner}' is loaded"
            )
        if name not in dialect.constraints:
            hint = suggestion(name, dialect.constraints)
            raise self.fail(node, f"there is no constraint '{name}'{hint}")
        return dialect.constraints[name]

    def pay_for_copy(self, node: Node, named: NamedConstraint) -> None:
        if named.name not in self._sizes:
            self._sizes[named.name] = len(in_definition_order([named.result]))
        self._copied += self._sizes[named.name]
        if self._copied > MAX_COPIED_CONSTRAINTS:
            limit = f"the limit of {MAX_COPIED_CONSTRAINTS} constraints"
            raise self.fail(node, f"the file's uses of named constraints expand past {limit}")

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
