"""Loading semantics files into a catalogue."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path

from irdlvm.diagnostics import DiagnosticError, LoadError, suggestion
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.attributes import encode
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.checking import check_cycles, check_signature
from irdlvm.semantics.definitions import Definition, read_function, refuse
from irdlvm.semantics.fitting import fit_operation
from irdlvm.semantics.instances import Fit
from irdlvm.semantics.parameters import check_parameter_names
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
        trial.natives, trial.invariants = dict(self.natives), dict(self.invariants)
        trial.representations = Representations(self.representations)
        try:
            added: list[Definition] = []
            for text, name in sources:
                if all(text != known for known, _ in trial.sources):
                    trial.sources += ((text, name),)
                    added += trial._add(self.context.parse(text, name=name).checked())
            check_cycles(trial)
            for definition in added:
                if definition.subject == "defines":
                    check_signature(trial, definition)
                elif definition.subject == "invariant":
                    trial._check_is_represented(definition)
                check_parameter_names(trial, definition)
        except DiagnosticError as failure:
            raise LoadError(*failure.diagnostics) from None
        self.sources, self.definitions = trial.sources, trial.definitions
        self.natives, self.invariants = trial.natives, trial.invariants
        self.representations, self.body_faults = trial.representations, {}

    def instantiate(
        self,
        name: str,
        operand_types: Sequence[Attribute],
        result_types: Sequence[Attribute],
        attributes: Mapping[str, Attribute],
    ) -> Fit:
        """The most specific definition that fits. Raises `Undecided` if none does."""
        return fit_operation(self, name, operand_types, result_types, attributes)

    def _check_is_represented(self, invariant: Definition) -> None:
        name = invariant.operation
        if name not in self.representations:
            hint = suggestion(name, self.representations)
            message = f"is the invariant of '{name}', which is no represented type{hint}"
            raise refuse(invariant.function, message)

    def _add(self, root: Operation) -> list[Definition]:
        added = []
        tables = {"defines": self.definitions, "native": self.natives, "invariant": self.invariants}
        for function in root.walk():
            entry = read_function(function) if function.name == "func.func" else None
            if isinstance(entry, Definition):
                table = tables[entry.subject]
                others = table.get(entry.operation, ())
                if any(_is_same_case(entry, other) for other in others):
                    raise refuse(function, f"defines '{entry.operation}' a second time")
                table[entry.operation] = (*others, entry)
                added.append(entry)
            elif entry:
                known = self.representations.get(entry.type.kind, ())
                if any(other.type is entry.type for other in known):
                    raise refuse(function, f"represents '{entry.type}' a second time")
                self.representations[entry.type.kind] = (*known, entry)
        return added


def _is_same_case(a: Definition, b: Definition) -> bool:
    return a.signature is b.signature and a._replace(function=b.function) == b
