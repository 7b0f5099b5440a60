"""Finding the dialects and attachments in a parsed IRDL file. Definitions are read on demand."""

from __future__ import annotations

from _thread import get_ident
from collections.abc import Iterator, Mapping

from irdlvm.diagnostics import Diagnostic, LoadError, error, note
from irdlvm.ir import DictionaryAttr, StringAttr
from irdlvm.irdl.bodies import Body
from irdlvm.irdl.files import IrdlFile, Node
from irdlvm.irdl.model import Attachment, Definition, Dialect, Interface, Library

_SIGILS = {"irdl.operation": "", "irdl.type": "!", "irdl.attribute": "#"}
_KEYWORD_CONSTRAINTS = ("irdlvm.enum", "irdlvm.flags")


class Definitions(Mapping[str, Definition]):
    """A dialect's definitions by full name. Each is read when it is first asked for."""

    def __init__(self, file: IrdlFile, dialect: str) -> None:
        self.file = file
        self.dialect = dialect
        self.nodes: dict[str, Node] = {}
        self.symbols: dict[str, str] = {}  # From the name after `@` to the full name.
        self._read: dict[str, Definition] = {}
        self._reading: set[tuple[int, str]] = set()  # Threads share the stock dialects.

    def add(self, node: Node) -> None:
        symbol, sigil = node.text("sym_name"), _SIGILS[node.name]
        name = f"{sigil}{self.dialect}.{symbol.removeprefix(sigil)}"
        if name in self.nodes:
            first = note("see existing definition here", self.file.origin(self.nodes[name]))
            raise LoadError(error(f"redefinition of '{name}'", self.file.origin(node), first))
        self.nodes[name] = node
        self.symbols[symbol] = name

    def may_have_syntax(self, name: str) -> bool:
        """Whether a constant needs this definition to be read. False while it is being read."""
        node = self.nodes[name]
        return (get_ident(), name) not in self._reading and (
            "irdlvm.format" in node.attributes
            or any(child.name in _KEYWORD_CONSTRAINTS for child in self.file.children(node))
        )

    def __getitem__(self, name: str) -> Definition:
        if name not in self._read:
            node = self.nodes[name]
            self._reading.add((get_ident(), name))
            try:
                definition = Body(self.file, self.dialect, node).definition(name)
            finally:
                self._reading.discard((get_ident(), name))
            self._read.setdefault(name, definition)
        return self._read[name]

    def __contains__(self, name: object) -> bool:
        return name in self.nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)


class Interfaces(Mapping[str, Interface]):
    def __init__(self, file: IrdlFile, dialect: str) -> None:
        self.file = file
        self.dialect = dialect
        self.nodes: dict[str, Node] = {}

    def __getitem__(self, name: str) -> Interface:
        return Body(self.file, self.dialect, self.nodes[name]).interface(name)

    def __contains__(self, name: object) -> bool:
        return name in self.nodes

    def __iter__(self) -> Iterator[str]:
        return iter(self.nodes)

    def __len__(self) -> int:
        return len(self.nodes)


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
        file.check_annotations(node, ("summary", "properties", "partial"))
        definitions, interfaces = Definitions(file, name), Interfaces(file, name)
        for child in file.children(node):
            if child.name in _SIGILS:
                definitions.add(child)
            elif child.name == "irdlvm.interface":
                interfaces.nodes[f"{name}.{child.text('sym_name')}"] = child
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
            definitions = {}
            for name in dialect.definitions:
                try:
                    definitions[name] = dialect.definitions[name]
                except LoadError as failure:
                    errors += failure.diagnostics
            if not errors:
                interfaces = dict(dialect.interfaces)
                dialects.append(dialect._replace(definitions=definitions, interfaces=interfaces))
        if errors:
            raise LoadError(*dict.fromkeys(errors))
        return Library(tuple(dialects), tuple(self.attachments()))
