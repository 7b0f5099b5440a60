"""Finding the dialects and attachments in a parsed IRDL file. Definitions are read on demand."""

from __future__ import annotations

from _thread import _local as ThreadLocal
from collections.abc import Callable, Iterator, Mapping
from typing import TypeVar

from irdlvm.diagnostics import Diagnostic, LoadError, error, note
from irdlvm.ir import DictionaryAttr, StringAttr
from irdlvm.irdl.bodies import Body, read_rule
from irdlvm.irdl.files import IrdlFile, Node
from irdlvm.irdl.model import Attachment, Definition, Dialect, Library
from irdlvm.irdl.overlays import layers_of

_SIGILS = {"irdl.operation": "", "irdl.type": "!", "irdl.attribute": "#"}
_KEYWORD_CONSTRAINTS = ("irdlvm.enum", "irdlvm.flags", "irdlvm.use")
_DIALECT_ANNOTATIONS = (
    *("summary", "properties", "partial", "open", "external", "extends", "formats"),
    *("native_checks", "supplies"),
)
_Item = TypeVar("_Item")
MAX_READING_DEPTH = 50


class OnDemand(Mapping[str, _Item]):
    """Items of a dialect by full name. Each is read when it is first asked for."""

    def __init__(self, file: IrdlFile, dialect: str, read: Callable[[Body, str], _Item]) -> None:
        self.file = file
        self.dialect = dialect
        self.nodes: dict[str, Node] = {}
        self.symbols: dict[str, str] = {}  # From the name after `@` to the full name.
        self._read = read
        self._items: dict[str, _Item] = {}
        self._reading = ThreadLocal()  # Threads share the stock dialects.

    def add(self, node: Node) -> None:
        symbol, sigil = node.text("sym_name"), _SIGILS.get(node.name, "")
        name = f"{sigil}{self.dialect}.{symbol.removeprefix(sigil)}"
        if name in self.nodes:
            first = note("see existing definition here", self.file.origin(self.nodes[name]))
            raise LoadError(error(f"redefinition of '{name}'", self.file.origin(node), first))
        self.nodes[name] = node
        self.symbols[symbol] = name

    def is_being_read(self, name: str) -> bool:
        return name in getattr(self._reading, "names", ())

    def __getitem__(self, name: str) -> _Item:
        if name not in self._items:
            node, reading = self.nodes[name], vars(self._reading).setdefault("names", [])
            if name in reading:
                raise self.file.fail(node, f"'{name}' is defined in terms of itself")
            if len(reading) > MAX_READING_DEPTH:
                message = f"'{name}' is needed more than {MAX_READING_DEPTH} definitions deep"
                raise self.file.fail(node, f"{message}; define it before its users")
            reading.append(name)
            try:
                self._items.setdefault(name, self._read(Body(self.file, self.dialect, node), name))
            finally:
                reading.pop()
        return self._items[name]

    def __contains__(self, name: object) -> bool:
        return name in self.nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)


def may_have_syntax(definitions: Mapping[str, Definition], name: str) -> bool:
    """Whether a constant needs this definition to be read. False while it is being read."""
    layers = [x for x in layers_of(definitions) if name in x]
    if any(isinstance(x, OnDemand) and x.is_being_read(name) for x in layers):
        return False
    return any(not isinstance(x, OnDemand) or _has_syntax(x.file, x.nodes[name]) for x in layers)


def _has_syntax(file: IrdlFile, node: Node) -> bool:
    return "irdlvm.format" in node.attributes or any(
        child.name in _KEYWORD_CONSTRAINTS for child in file.children(node)
    )


class Outline:
    """What a file defines, before anything that it refers to needs to exist."""

    def __init__(self, file: IrdlFile) -> None:
        self.file = file
        self.dialects: list[Dialect] = []
        self._attachments: list[tuple[Node, str]] = []
        pending = file.top()[::-1]
        while pending:
            node = pending.pop()
            if node.name == "irdl.dialect":
                self.dialects.append(self._dialect(node))
            elif node.name == "irdlvm.attach":
                self._attachments.append((node, ""))
            elif node.name == "builtin.module":
                pending += reversed(file.children(node))

    def _dialect(self, node: Node) -> Dialect:
        file, name = self.file, node.text("sym_name")
        file.check_annotations(node, _DIALECT_ANNOTATIONS)
        definitions = OnDemand(file, name, Body.definition)
        interfaces = OnDemand(file, name, Body.interface)
        constraints = OnDemand(file, name, Body.named_constraint)
        amendments = OnDemand(file, name, Body.definition)
        functions = []
        for child in file.children(node):
            if child.name == "irdl.operation" and "irdlvm.amends" in child.attributes:
                if "irdlvm.extends" not in node.attributes:
                    raise file.fail(child, "'irdlvm.amends' needs a dialect with 'irdlvm.extends'")
                amendments.add(child)
            elif child.name in _SIGILS:
                definitions.add(child)
            elif child.name == "irdlvm.interface":
                interfaces.add(child)
            elif child.name == "irdlvm.constraint":
                constraints.add(child)
            elif child.name == "irdlvm.define":
                functions.append(read_rule(file, child))
            elif child.name == "irdlvm.attach":
                self._attachments.append((child, name))
            elif child.name.startswith(("irdl.", "irdlvm.")):
                raise file.fail(child, f"'{child.name}' cannot stand directly in a dialect")
        return Dialect(
            name,
            definitions,
            interfaces,
            "irdlvm.properties" in node.attributes,
            file.annotation(node, "summary"),
            file.origin(node),
            "irdlvm.partial" in node.attributes,
            constraints,
            tuple(functions),
            "irdlvm.extends" in node.attributes,
            file.annotations(node, "native_checks"),
            file.formats(node),
            amendments,
            "irdlvm.open" in node.attributes,
            file.annotations(node, "supplies"),
            is_external="irdlvm.external" in node.attributes,
        )

    def attachments(self) -> list[Attachment]:
        return [self._attachment(node, dialect) for node, dialect in self._attachments]

    def _attachment(self, node: Node, dialect: str) -> Attachment:
        file = self.file
        target = file.constant(node, node.attributes["target"])
        values = file.constant(node, node.attributes.get("values", DictionaryAttr.get({})))
        return Attachment(
            file.interface_name(node, dialect),
            target.value if isinstance(target, StringAttr) else target,
            values.entries if isinstance(values, DictionaryAttr) else {},
            file.origin(node),
        )

    def library(self) -> Library:
        """Everything, read now, with an error for each definition that is malformed."""
        errors: list[Diagnostic] = []
        dialects = []
        for dialect in self.dialects:
            definitions, constraints = {}, dict(dialect.constraints)
            for name in dialect.definitions:
                try:
                    definitions[name] = dialect.definitions[name]
                except LoadError as failure:
                    errors += failure.diagnostics
            if not errors:
                interfaces = dict(dialect.interfaces)
                dialects.append(
                    dialect._replace(
                        definitions=definitions, interfaces=interfaces, constraints=constraints
                    )
                )
        if errors:
            raise LoadError(*dict.fromkeys(errors))
        return Library(tuple(dialects), tuple(self.attachments()))
