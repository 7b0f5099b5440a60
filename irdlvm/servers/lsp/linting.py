"""Linting a file again after an edit, but for the clean operations that did not change."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from irdlvm.analysis.lint import lint_definition
from irdlvm.analysis.survey import Analyser
from irdlvm.context import Context
from irdlvm.context.neighbours import File
from irdlvm.diagnostics import Diagnostic
from irdlvm.irdl.model import Library, OperationDefinition


class Relinter:
    def __init__(self) -> None:
        self._surroundings: object = None  # All else that an operation's findings depend on.
        self._clean: set[bytes] = set()

    def lint(
        self, file: File, others: Sequence[File], library: Library, context: Context
    ) -> list[Diagnostic]:
        definitions = [x for dialect in library.dialects for x in dialect.definitions.values()]
        texts, rest = _operation_texts(file.text, library)
        surroundings = rest, [x for x in others if x.name != file.name]
        was_clean = self._clean if surroundings == self._surroundings else set()
        self._surroundings, self._clean = surroundings, set()
        analyser, findings = Analyser(context.definition), []
        for definition in definitions:
            text = texts.get(definition.name)
            found = [] if text in was_clean else lint_definition(definition, analyser)
            findings += found
            if text and not found:
                self._clean.add(text)
        return findings


def _operation_texts(text: bytes, library: Library) -> tuple[dict[str, bytes], list[bytes]]:
    """The text from each operation to the next item, and the pieces of text that are left."""
    starts: dict[int, str | None] = {0: None, len(text): None}
    for dialect in library.dialects:
        tables = (dialect.definitions, dialect.constraints, dialect.interfaces)
        items = [dialect, *dialect.functions, *(x for table in tables for x in table.values())]
        for item in (*items, *library.attachments):
            if item.origin:
                name = item.name if isinstance(item, OperationDefinition) else None
                starts[item.origin.offset] = name
    pieces = [(starts[start], text[start:end]) for start, end in pairwise(sorted(starts))]
    return {name: x for name, x in pieces if name}, [x for name, x in pieces if not name]
