"""The files of an editor session: which dialects each one sees, and what is wrong with it."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from irdlvm.analysis.lint import lint
from irdlvm.context import Context
from irdlvm.context.neighbours import (
    IRDL_SUFFIX,
    Catalog,
    File,
    beside,
    load_subject,
    nearest_first,
    read_files,
)
from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.ir.attributes import decode

SPLIT_MARKER = "// -----"
_Loaded = tuple[Context, Sequence[Diagnostic]]


class Workspace:
    """An open file counts as it is in the editor, saved or not."""

    def __init__(self, make_context: Callable[[], Context], irdl_files: Iterable[str]) -> None:
        self._make_context = make_context
        self._chosen = [os.path.abspath(path) for path in irdl_files]
        self._found: set[str] = set()
        self._open: dict[str, bytes] = {}
        self._last_good: dict[str, Context] = {}
        # A context never forgets a dialect, so each state of the IRDL files has its own.
        self._load = lru_cache(maxsize=16)(self._load_afresh)

    def add_folder(self, root: str) -> None:
        for folder, children, names in os.walk(root):
            children[:] = (child for child in children if not child.startswith("."))
            self._found.update(os.path.join(folder, n) for n in names if n.endswith(IRDL_SUFFIX))

    def edit(self, name: str, text: str | None) -> bool:
        """Note a file's text, or with None that it was closed. True if others may be affected."""
        was_irdl = self._is_irdl(name)
        if text is None:
            self._open.pop(name, None)
            self._last_good.pop(name, None)
        else:
            self._open[name] = text.encode("utf-8", "surrogatepass")
        if name.endswith(IRDL_SUFFIX):
            self._found.add(name)
        return was_irdl or self._is_irdl(name)

    def text(self, name: str) -> str:
        return "".join(decode(file.text) for file in self._read([name]))

    def context(self, name: str) -> Context:
        """The context for looking up names: while IRDL is half typed, the last one that loaded."""
        context, _ = self._state(name)
        return self._last_good.get(name, context)

    def check(self, name: str) -> Sequence[Diagnostic]:
        context, findings = self._state(name)
        if self._is_irdl(name) or findings:
            return findings
        try:
            return context.verify(self._open[name], name, split=SPLIT_MARKER).diagnostics
        except DiagnosticError as failure:  # A dialect that it uses does not load.
            return failure.diagnostics

    def _is_irdl(self, name: str) -> bool:
        text = self._open.get(name, b"")
        if SPLIT_MARKER.encode() in text and not name.endswith(IRDL_SUFFIX):
            return False
        return name.endswith(IRDL_SUFFIX) or name in self._chosen or bool(File(text, name).dialects)

    def _read(self, names: Iterable[str]) -> tuple[File, ...]:
        return tuple(
            file
            for name in names
            for file in (
                [File(self._open[name], name)] if name in self._open else read_files([name])
            )
        )

    def _state(self, name: str) -> _Loaded:
        near = [*self._found, *beside(name), *filter(self._is_irdl, self._open)]
        subject = next(iter(self._read([name])), None) if self._is_irdl(name) else None
        chosen, nearby = self._read(self._chosen), self._read(nearest_first(near, name))
        context, findings, has_loaded = self._load(subject, chosen, nearby)
        if has_loaded:
            self._last_good[name] = context
        return context, findings

    def _load_afresh(
        self, subject: File | None, chosen: tuple[File, ...], nearby: tuple[File, ...]
    ) -> tuple[Context, Sequence[Diagnostic], bool]:
        context = self._make_context()
        try:
            if subject is None:
                Catalog(context, chosen, nearby).load()
                return context, (), True
            library = load_subject(context, subject, chosen, nearby)
        except DiagnosticError as failure:
            return context, failure.diagnostics, False
        return context, lint(library, context.definition), True
