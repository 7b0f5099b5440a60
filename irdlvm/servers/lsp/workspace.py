"""The files of an editor session: which dialects each one sees, and what is wrong with it."""

from __future__ import annotations

import os
import time
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.context.discovery import IRDL_SUFFIX, IRDL_SUFFIXES
from irdlvm.context.neighbours import Catalog, File, Neighbourhood, load_subject, read_file
from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.ir.attributes import decode
from irdlvm.servers.lsp.linting import Relinter

SPLIT_MARKER = "// -----"
SEARCH_PAUSE = 20  # Times as long as the last search of the folders took.


class _Loaded(NamedTuple):
    """A context never forgets a dialect, so each state of the IRDL files needs its own."""

    subject: File | None
    chosen: Sequence[File]
    found: dict[str, Sequence[File]]  # For each dialect that the context has asked for.
    context: Context
    findings: Sequence[Diagnostic]


class Workspace:
    """An open file counts as it is in the editor, saved or not."""

    def __init__(self, make_context: Callable[[], Context], irdl_files: Iterable[str]) -> None:
        self._make_context = make_context
        self._chosen = [os.path.abspath(path) for path in irdl_files]
        self._folders: set[str] = set()
        self._found: set[str] = set()
        self._next_search = 0.0
        self._open: dict[str, bytes] = {}
        self._loaded: dict[str, _Loaded] = {}
        self._last_good: dict[str, Context] = {}
        self._linters: dict[str, Relinter] = {}

    def set_folders(self, folders: Iterable[str]) -> None:
        """Also to be called when files in them have come or gone."""
        self._folders, self._next_search = set(folders), 0.0

    def _in_folders(self) -> set[str]:
        """Not every editor reports new files, so look again, but for a small share of the time."""
        start = time.monotonic()
        if start >= self._next_search:
            self._found = {path for root in self._folders for path in _irdl_files_under(root)}
            self._next_search = start + SEARCH_PAUSE * (time.monotonic() - start)
        return self._found

    def edit(self, name: str, text: str | None) -> bool:
        """Note a file's text, or with None that it was closed. True if others may be affected."""
        was_irdl = self._is_irdl(name)
        if text is None:
            for table in (self._open, self._loaded, self._last_good, self._linters):
                table.pop(name, None)
        else:
            self._open[name] = text.encode("utf-8", "surrogatepass")
        return was_irdl or self._is_irdl(name)

    def text(self, name: str) -> str:
        file = self._read(name)
        return decode(file.text) if file else ""

    def context(self, name: str) -> Context:
        """The context for looking up names: while IRDL is half typed, the last one that loaded."""
        context = self._state(name).context
        return self._last_good.get(name, context)

    def check(self, name: str) -> Sequence[Diagnostic]:
        state = self._state(name)
        if state.subject or state.findings:
            return state.findings
        try:
            return state.context.verify(self._open[name], name, split=SPLIT_MARKER).diagnostics
        except DiagnosticError as failure:  # A dialect that it uses does not load.
            return failure.diagnostics

    def _is_irdl(self, name: str) -> bool:
        if name.endswith(IRDL_SUFFIXES):
            return True
        text = self._open.get(name, b"")
        is_split = SPLIT_MARKER.encode() in text
        return not is_split and (name in self._chosen or File(text, name).is_irdl)

    def _read(self, name: str) -> File | None:
        return File(self._open[name], name) if name in self._open else read_file(name)

    def _state(self, name: str) -> _Loaded:
        near = Neighbourhood({*self._in_folders(), *filter(self._is_irdl, self._open)}, self._read)
        subject = self._read(name) if self._is_irdl(name) else None
        chosen = list(filter(None, map(self._read, self._chosen)))
        old = self._loaded.get(name)
        is_same = old and (old.subject, old.chosen) == (subject, chosen)
        if old and is_same and all(near.find(name, k) == v for k, v in old.found.items()):
            return old
        state = self._loaded[name] = self._load(name, subject, chosen, near)
        return state

    def _load(
        self, name: str, subject: File | None, chosen: Sequence[File], near: Neighbourhood
    ) -> _Loaded:
        state = _Loaded(subject, chosen, {}, self._make_context(), ())

        def find(dialect: str) -> Sequence[File]:
            return state.found.setdefault(dialect, near.find(name, dialect))

        try:
            if subject is None:
                Catalog(state.context, chosen, find).load()
            else:
                library = load_subject(state.context, subject, chosen, find)
                others = [*chosen, *(file for files in state.found.values() for file in files)]
                linter = self._linters.setdefault(name, Relinter())
                findings = linter.lint(subject, others, library, state.context)
                state = state._replace(findings=findings)
        except DiagnosticError as failure:
            return state._replace(findings=failure.diagnostics)
        self._last_good[name] = state.context
        return state


def _irdl_files_under(root: str) -> Iterable[str]:
    for folder, children, names in os.walk(root):
        children[:] = (child for child in children if not child.startswith("."))
        yield from (os.path.join(folder, name) for name in names if name.endswith(IRDL_SUFFIX))
