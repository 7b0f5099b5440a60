"""A diagnostic for each kind of finding."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Protocol

from irdlvm.diagnostics import Diagnostic, Location, Position, Severity, Stage, note, suggestion
from irdlvm.explain.matcher import Hooks
from irdlvm.explain.subjects import Explanation, explain_attribute, explain_operation
from irdlvm.interp import MAX_SEARCH_STEPS, Category, FindingRecord, Session
from irdlvm.ir import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    IntegerAttr,
    IntegerType,
    StringAttr,
)
from irdlvm.ir.attributes import decode
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.ir.source import Source
from irdlvm.ir.views import Tree
from irdlvm.irdl.graph import Graph
from irdlvm.irdl.model import (
    BARE_MARK,
    NOTE_MARK,
    Definition,
    Dialect,
    OperationDefinition,
    TypeDefinition,
)
from irdlvm.irdl.parts import BUILTINS

_TO_GENERIC = "mlir-opt --mlir-print-op-generic"
_TOKEN = re.compile(
    rb'[%^#!@]?[\w$.]+(?:-[\w$.]+)*|"[^"\n]*"|->|[\xc0-\xff][\x80-\xbf]*|.', re.DOTALL
)
_BRACKETED = re.compile(r"^(?:\[(.*)\]|\w+<(.*)>)$")
_FIELD = re.compile(r"\{\{|\}\}|\{(\w+)\}")
MAX_EXPLANATIONS = 2000  # Each takes as long as verifying thousands of operations.
_REMEMBERED_EXPLANATIONS = 256
_SMALL_SOURCE = 1 << 16  # An explanation from a larger one might keep a huge attribute alive.
_MAX_SUGGESTIONS = 200  # Each compares a name with a whole dialect.
UNDECIDED_CATEGORIES = (
    Category.PAST_LIMIT,
    Category.UNKNOWN_PREDICATE,
    Category.SEARCH_LIMIT,
    Category.RULE_LIMIT,
    Category.NATIVE_CHECKS,
)
_STAGES: dict[int, Stage] = {Category.UNKNOWN_NAME: "parsing", Category.LATE_ERROR: "after_region"}


class Linked(Hooks, Protocol):
    # By the signature of an operation, where nothing else matters. None if Python has a say.
    explanations: dict[object, Explanation] | None

    def definition(self, name: str) -> Definition | None: ...
    def owner(self, name: str) -> Dialect | None: ...
    def loaded_names(self) -> list[str]: ...
    def defaults(self, name: str) -> Mapping[str, Attribute]: ...
    def spell(self, attribute: Attribute, limit: int | None = None) -> str: ...
    def graph(self, name: str) -> Graph: ...
    def rule_notes(self, name: str, address: int) -> list[Diagnostic]: ...
    def native_checks(self, name: str) -> list[str]: ...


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
        position, stage = None, _STAGES.get(category, "verifying" if finding.op else "parsing")
        if category == Category.REJECTED:
            found = self._rejection(finding)
            message, notes, position = found.message, found.notes, found.position
            stage = "after_region" if found.is_late else stage
            if found.origin:
                notes = [note("see the operation", place)._replace(is_mlirs=True), *notes]
                place, position = (
                    found.origin.location,
                    Position("argument", str(found.argument or 0)),
                )
        elif category in (Category.BROKEN_RULE, Category.RULE_LIMIT):
            failure, notes = self._rule_failure(finding)
            message = f"{self._subject(finding)} {failure}"
            if finding.definition:
                notes += self.linker.rule_notes(finding.definition, finding.number)
        elif category in (
            Category.UNKNOWN_PREDICATE,
            Category.SEARCH_LIMIT,
            Category.NATIVE_CHECKS,
        ):
            message = self._undecided(finding)
        elif category == Category.UNKNOWN_NAME:
            message = self._unknown_name(self._text(finding.a))
        elif (foreign := self._foreign_file()) and category < Category.STRUCTURE_ERROR:
            message, place = foreign, place._replace(line=1, column=1, before="", after="")
        elif category == Category.UNKNOWN_SYNTAX:
            message = self._unknown_syntax(self._text(finding.a), finding.offset)
        else:
            message = _FIELD.sub(lambda field: self._field(field, finding), finding.message)
            if finding.note:
                notes = [
                    note(finding.note, self.source.locate(finding.note_offset))._replace(
                        is_mlirs=finding.note_is_mlirs
                    )
                ]
            elif finding.note is not None:
                message += f", but found {self._found(finding.note_offset)}"
        if finding.op and not self.source.is_bytecode():
            notes += self._source_location(finding.op)
        severity: Severity = "undecided" if category in UNDECIDED_CATEGORIES else "error"
        return Diagnostic(severity, message, place, tuple(notes), position, stage)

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
            if dialect and (dialect.is_external or not dialect.is_partial):
                message = f"unregistered {what} '{name}' found in dialect ('{dialect.name}')"
                if dialect.is_partial:
                    hint += " (if it is newer than irdlvm, pass --allow-unregistered-dialect)"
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
        if finding.op or not finding.a:
            return f"'{self.session.operation(finding.op).name}' op"
        return f"'{self.spell(self.session.attribute(finding.a))}'"

    def _undecided(self, finding: FindingRecord) -> str:
        if finding.category == Category.SEARCH_LIMIT:
            return (
                f"{self._subject(finding)} needs a search past the limit of "
                f"{MAX_SEARCH_STEPS} steps"
            )
        remedy = "or pass --skip-native-checks"
        if finding.definition[0] in "!#" and not finding.a:
            return (
                f"'{finding.definition}' is not defined here, but may be in its dialect's C++; "
                f"define it in an overlay, {remedy}"
            )
        lead, more = self._subject(finding), finding.number - 1
        count = f" (and {more} more like it)" if more else ""
        if finding.category == Category.UNKNOWN_PREDICATE:
            return (
                f'{lead} depends on irdl.c_pred "{self._text(finding.b)}", which has no predicate'
                f"{count}; register one on the context, or with --plugin, {remedy}"
            )
        checks = _clipped(", ".join(self.linker.native_checks(finding.definition)))
        if finding.b and checks and finding.definition.startswith("?"):
            lead += f" attribute '{self._text(finding.b)}'"
        elif finding.b:
            checks = self._text(finding.b)
        return (
            f"{lead} has checks that only C++ makes{count}: {checks}; "
            f"supply them in an overlay or a plugin, {remedy}"
        )

    def _rule_failure(self, finding: FindingRecord) -> tuple[str, list[Diagnostic]]:
        if finding.category == Category.RULE_LIMIT:
            return f"has a rule that cannot be decided: {finding.message}", []
        if finding.message:
            return f"does not meet its rule: {finding.message}", []
        pieces, notes = self.session.attribute(finding.b).parameters, []
        if NOTE_MARK in pieces:
            mark = pieces.index(NOTE_MARK)
            pieces, (number, *noted) = pieces[:mark], pieces[mark + 1 :]
            assert isinstance(number, IntegerAttr)
            place = self.source.locate(self.session.operation(number.value).offset)
            notes = [note("".join(map(self._piece, noted)), place)._replace(is_mlirs=True)]
        return "".join(map(self._piece, pieces)).rstrip(), notes

    def _piece(self, value: Attribute, is_nested: bool = False) -> str:
        """Of a rule's message."""
        if value.parameters[:1] == (BARE_MARK,):
            return _BRACKETED.sub(r"\1\2", self._piece(value.parameters[1]))
        if isinstance(value, IntegerAttr) and len(value.data) == 8:
            return "?" if value.value == DYNAMIC_STRIDE else str(value.value)
        if isinstance(value, StringAttr):
            return _clipped(value.value)
        if isinstance(value, DenseArrayAttr) and isinstance(value.element, IntegerType):
            value = ArrayAttr.get(map(IntegerAttr.get, value.values[:100]))
        if isinstance(value, ArrayAttr) and not is_nested:
            return _clipped(f"[{', '.join(self._piece(x, True) for x in value.elements[:100])}]")
        return self.spell(value)

    def _rejection(self, finding: FindingRecord) -> Explanation:
        known = self.linker.explanations
        signature = self.session.signature(finding.op) if finding.op else None
        if known is not None and (found := known.get(signature)):
            return found
        self._explained += 1
        if self._explained > MAX_EXPLANATIONS:
            cut = f"only the first {MAX_EXPLANATIONS} such errors are explained"
            return Explanation(f"{self._subject(finding)} does not meet its definition; {cut}", [])
        if finding.op:
            found = self._explain_operation(finding.op)
            found = found._replace(message=f"{self._subject(finding)} {found.message}")
            is_small = self.source.size < _SMALL_SOURCE
            if known is not None and signature and is_small and self._stands_alone(signature[0]):
                if len(known) >= _REMEMBERED_EXPLANATIONS:
                    known.clear()
                known[signature] = found
            return found
        attribute = self.session.attribute(finding.a)
        definition = self.linker.definition(attribute.kind)
        assert isinstance(definition, TypeDefinition)
        graph = self.linker.graph(definition.name)
        found = explain_attribute(attribute, definition, graph, self.linker, self.spell)
        return found._replace(message=f"'{attribute.kind}' {found.message}")

    def _stands_alone(self, name: str) -> bool:
        definition = self.linker.definition(name)
        assert isinstance(definition, OperationDefinition)
        return not (definition.requirements or definition.parents)

    def _explain_operation(self, index: int) -> Explanation:
        operation = self.tree.operations[index]
        definition = self.linker.definition(operation.name)
        assert isinstance(definition, OperationDefinition)
        graph = self.linker.graph(definition.name)
        dialect = self.linker.owner(definition.name)
        is_ods = dialect is not None and dialect.uses_properties
        return explain_operation(operation, definition, graph, self.linker, self.spell, is_ods)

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
