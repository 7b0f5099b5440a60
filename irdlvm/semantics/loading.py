"""Loading semantics files into a catalogue."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike, fspath
from pathlib import Path

from irdlvm.diagnostics import DiagnosticError, LoadError
from irdlvm.ir import Operation
from irdlvm.ir.attributes import encode
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.checking import check_cycles, check_signature
from irdlvm.semantics.definitions import Definition, read_function, refuse
from irdlvm.semantics.representations import Representations


class Semantics(Catalogue):
    """The meaning of the types and operations of a context."""

    def load(self, *paths: str | PathLike[str]) -> None:
        self.load_sources([(Path(path).read_bytes(), fspath(path)) for path in paths])

    def load_text(self, text: str | bytes, name: str = "<text>") -> None:
        self.load_sources([(encode(text) if isinstance(text, str) else text, name)])

    def load_sources(self, sources: Iterable[tuple[bytes, str]]) -> None:
        """Load files that may refer to each other. If one is refused, none is loaded."""
        trial = Semantics(self.context)
        trial.sources = self.sources
        trial.definitions = dict(self.definitions)
        trial.representations = Representations(self.representations)
        try:
            added: list[Definition] = []
            for text, name in sources:
                if all(text != known for known, _ in trial.sources):
                    trial.sources += ((text, name),)
                    added += trial._add(self.context.parse(text, name=name).checked())
            check_cycles(trial)
            for definition in added:
                check_signature(trial, definition)
        except DiagnosticError as failure:
            raise LoadError(*failure.diagnostics) from None
        self.sources, self.definitions = trial.sources, trial.definitions
        self.representations, self._checked = trial.representations, {}

    def _add(self, root: Operation) -> list[Definition]:
        added = []
        for function in root.walk():
            entry = read_function(function) if function.name == "func.func" else None
            if isinstance(entry, Definition):
                others = self.definitions.get(entry.operation, ())
                if any((o.signature, *o[2:]) == (entry.signature, *entry[2:]) for o in others):
                    raise refuse(function, f"defines '{entry.operation}' a second time")
                self.definitions[entry.operation] = (*others, entry)
                added.append(entry)
            elif entry:
                known = self.representations.get(entry.type.kind, ())
                if any(other.type is entry.type for other in known):
                    raise refuse(function, f"represents '{entry.type}' a second time")
                self.representations[entry.type.kind] = (*known, entry)
        return added
