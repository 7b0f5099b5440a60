"""A diagnostic for each kind of finding."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol

from irdlvm.diagnostics import Diagnostic, Location, Origin, note, suggestion
from irdlvm.explain.matcher import Hooks
from irdlvm.explain.subjects import Explanation, explain_attribute, explain_operation
from irdlvm.interp import MAX_SEARCH_STEPS, Category, FindingRecord, Session
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import decode
from irdlvm.ir.source import Source
from irdlvm.ir.views import Tree
from irdlvm.irdl.graph import Graph
from irdlvm.irdl.model import Definition, Dialect, OperationDefinition, TypeDefinition
from irdlvm.irdl.parts import BUILTINS

_TO_GENERIC = "mlir-opt --mlir-print-op-generic"
_TOKEN = re.compile(
    rb'[%^#!@]?[\w$.]+(?:-[\w$.]+)*|"[^"\n]*"|->|[\xc0-\xff][\x80-\xbf]*|.', re.DOTALL
)
_FIELD = re.compile(r"\{\{|\}\}|\{(\w+)\}")
MAX_EXPLANATIONS = 2000  # Each takes as long as verifying thousands of operations.
_MAX_SUGGESTIONS = 200  # Each compares a name with a whole dialect.


class Linked(Hooks, Protocol):
    def definition(self, name: str) -> Definition | None: ...
    def owner(self, name: str) -> Dialect | None: ...
    def loaded_names(self) -> list[str]: ...
    def defaults(self, name: str) -> Mapping[str, Attribute]: ...
    def graph(self, name: str) -> Graph: ...


class Wording:
    def __init__(
        self, linker: Linked, session: Session, source: Source, spell: Callable[[Attribute], str]
    ) -> None:
        self.linker = linker
        self.session = session
        self.source = source
        self._spell = spell
        self._spellings: dict[Attribute, str] = {}
        self._unknown: dict[str, str] = {}
        self._explained = 0

    def spell(self, attribute: Attribute) -> str:
        if attribute not in self._spellings:
            is_name = attribute.kind == "#irdlvm.operation"
            self._spellings[attribute] = (
                decode(attribute.data) if is_name else self._spell(attribute)
            )
        return self._spellings[attribute]

    @cached_property
    def tree(self) -> Tree:
        return Tree(self.session, self.source, self.linker.defaults)

    def diagnostic(self, finding: FindingRecord) -> Diagnostic:
        category, place = finding.category, self.source.locate(finding.offset)
        notes: list[Diagnostic] = []
        if category == Category.REJECTED:
            message, notes, origin = self._rejection(finding)
            if origin:
                notes = [note("see the operation", place), *notes]
                place = origin.location
        elif category in (Category.UNKNOWN_PREDICATE, Category.SEARCH_LIMIT):
            message = self._undecided(finding)
        elif category == Category.UNKNOWN_NAME:
            message = self._unknown_name(self._text(finding.a))
        elif (foreign := self._foreign_file()) and category != Category.STRUCTURE_ERROR:
            message, place = foreign, place._replace(line=1, column=1, before="", after="")
        elif category == Category.UNKNOWN_SYNTAX:
            message = self._unknown_syntax(self._text(finding.a), finding.offset)
        else:
            message = _FIELD.sub(lambda field: self._field(field, finding), finding.message)
            if finding.note:
                notes = [note(finding.note, self.source.locate(finding.note_offset))]
            elif finding.note is not None:
                message += f", but found {self._found(finding.note_offset)}"
        if finding.op:
            notes += self._source_location(finding.op)
        is_open = category in (
            Category.PAST_LIMIT,
            Category.UNKNOWN_PREDICATE,
            Category.SEARCH_LIMIT,
        )
        return Diagnostic("undecided" if is_open else "error", message, place, tuple(notes))

    def _text(self, node: int) -> str:
        return _clipped(decode(self.session.attribute(node).data))

    def _token(self, offset: int) -> str:
        token = _TOKEN.match(self.source.text[offset : min(offset + 200, self.source.size)])
        return decode(token[0]) if token else ""

    def _found(self, offset: int) -> str:
        token = self._token(offset)
        return f"'{token}'" if token else "the end of the input"

    def _field(self, field: re.Match[str], finding: FindingRecord) -> str:
        match field[1]:
            case "a" | "b":
                return self.spell(self.session.attribute(getattr(finding, field[1])))
            case "m" | "n":
                return str(finding.a if field[1] == "m" else finding.b)
            case "character":
                return chr(finding.a)
            case "text":
                return self._text(finding.a)
            case "token":
                return self._token(finding.offset)
            case "name":
                return self._token(finding.offset)[1:]
            case "found":
                return self._found(finding.offset)
            case "operation":
                return f"'{self.session.operation(finding.op).name}'"
            case "choices" | "nearest":
                words = [decode(x.data) for x in self.session.attribute(finding.b).parameters]
                if field[1] == "nearest":
                    return suggestion(self._text(finding.a), words)
                return _clipped(", ".join(words))
        return field[0][0]

    def _foreign_file(self) -> str | None:
        start = self.source.text[:4]
        if start == b"ML\xefR":
            return (
                f"this is MLIR bytecode; convert it to text with `{_TO_GENERIC} {self.source.name}`"
            )
        if start == b"\x89IRD":
            return "this is an image of dialects, not a program; load it with --irdl-file"
        if start.startswith((b"\xff\xfe", b"\xfe\xff")) or start.count(0) >= 2:
            return "the file is encoded as UTF-16 or UTF-32, or is not text; save it as UTF-8"
        return None

    def _nearest(self, name: str) -> str:
        dialect = self.linker.owner(name)
        names = [*(dialect.definitions if dialect else ()), *BUILTINS]
        if dialect is None:
            names += self.linker.loaded_names()
        sigil = name[:1] if name.startswith(("!", "#")) else ""
        same_sort = [x for x in names if x[0] == sigil or not (sigil or x[0] in "!#")]
        own = [x.partition(".")[2] for x in same_sort if dialect and x in dialect.definitions]
        if dialect is None:
            return suggestion(name, same_sort, cutoff=0.8)
        prefix, _, rest = name.partition(".")
        return suggestion(rest, own).replace("mean '", f"mean '{prefix}.")

    def _unknown_name(self, name: str) -> str:
        if name not in self._unknown:
            what = {"!": "type", "#": "attribute"}.get(name[:1], "operation")
            hint = self._nearest(name) if len(self._unknown) < _MAX_SUGGESTIONS else ""
            dialect = self.linker.owner(name)
            if dialect and not dialect.is_partial:
                message = f"unregistered {what} '{name}' found in dialect ('{dialect.name}')"
                if what == "operation":
                    message += " that does not allow unknown operations"
                else:
                    message = f"expected dynamic {what} of a known name, but got an {message}"
            else:
                message = f"{what} '{name}' is of an unregistered dialect"
                hint = hint or (
                    "; load it with --irdl-file or -I, or pass --allow-unregistered-dialect"
                )
            self._unknown[name] = message + hint
        return self._unknown[name]

    def _unknown_syntax(self, name: str, offset: int) -> str:
        written = self._token(offset)
        if self.linker.definition(name):
            return (
                f"custom op '{name}' has no custom assembly form; write it in generic form, "
                f'as "{name}"(...), or give it an irdlvm.format'
            )
        dialect = self.linker.owner(name)
        if dialect and not dialect.is_partial:
            return f"custom op '{written}' is unknown{self._nearest(name)}"
        return f"custom op '{written}' is unknown" + (
            self._nearest(name)
            or f"; load its dialect, or convert the file with `{_TO_GENERIC} {self.source.name}` "
            "and pass --allow-unregistered-dialect"
        )

    def _subject(self, finding: FindingRecord) -> str:
        if finding.op:
            return f"'{self.session.operation(finding.op).name}' op"
        return f"'{self.spell(self.session.attribute(finding.a))}'"

    def _undecided(self, finding: FindingRecord) -> str:
        if finding.category == Category.SEARCH_LIMIT:
            return (
                f"{self._subject(finding)} needs a search past the limit of "
                f"{MAX_SEARCH_STEPS} steps"
            )
        return (
            f'{self._subject(finding)} depends on irdl.c_pred "{self._text(finding.b)}", which has '
            "no predicate; register one on the context, or with --plugin"
        )

    def _rejection(self, finding: FindingRecord) -> tuple[str, list[Diagnostic], Origin | None]:
        self._explained += 1
        if self._explained > MAX_EXPLANATIONS:
            cut = f"only the first {MAX_EXPLANATIONS} such errors are explained"
            return f"{self._subject(finding)} does not meet its definition; {cut}", [], None
        if finding.op:
            found = self._explain_operation(finding.op)
            return f"{self._subject(finding)} {found.message}", found.notes, found.origin
        attribute = self.session.attribute(finding.a)
        definition = self.linker.definition(attribute.kind)
        assert isinstance(definition, TypeDefinition)
        graph = self.linker.graph(definition.name)
        found = explain_attribute(attribute, definition, graph, self.linker, self.spell)
        return f"'{attribute.kind}' {found.message}", found.notes, None

    def _explain_operation(self, index: int) -> Explanation:
        operation = self.tree.operations[index]
        definition = self.linker.definition(operation.name)
        assert isinstance(definition, OperationDefinition)
        graph = self.linker.graph(definition.name)
        return explain_operation(operation, definition, graph, self.linker, self.spell)

    def _source_location(self, op: int) -> list[Diagnostic]:
        """Where a front end says that the operation came from."""
        location = self.session.location(op)
        while location and location.kind != "#builtin.file_line_range" and location.parameters:
            location = location.parameters[location.kind == "#builtin.name_loc"]
        if location is None or location.kind != "#builtin.file_line_range":
            return []
        line, column = (int.from_bytes(location.data[i : i + 4], "little") for i in (0, 4))
        place = Location(_clipped(decode(location.parameters[0].data)), line, column)
        return [note("its loc(...) says that it comes from here", place)]


def _clipped(text: str) -> str:
    return text if len(text) <= 400 else text[:400] + "..."
