"""Specialising a dialect: its new operations, their semantics and the proved patterns."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, LoadError, error, note, suggestion
from irdlvm.ir import Attribute
from irdlvm.irdl.model import Attachment, Definition, Dialect, Library, OperationDefinition
from irdlvm.irdl.writer import write_irdl
from irdlvm.jobs import Runner
from irdlvm.prove import Options
from irdlvm.rewrite.proving import PatternResult, prove_patterns
from irdlvm.semantics import Semantics
from irdlvm.solve import Solver
from irdlvm.specialize.delegating import delegations
from irdlvm.specialize.meanings import semantics_text
from irdlvm.specialize.patterns import Conversion, conversions
from irdlvm.specialize.variants import NotSpecialized, Variant, definition_of, variants_of


class Specialization(NamedTuple):
    """The texts are those of files that take the place of the inputs."""

    operations: dict[str, list[str]]  # The new names for each original.
    dialect: str  # IRDL, with the originals and the new operations.
    semantics: str
    patterns: str  # Those that are proved.
    unproved: str  # The others.
    results: list[PatternResult]
    left: list[Diagnostic]  # What was not specialised, has no pattern or is not proved.


class _Copy(NamedTuple):
    original: OperationDefinition
    variant: Variant
    name: str


def specialize(
    known: Context | Semantics,
    dialect: str,
    types: Iterable[Attribute | str],
    options: Options | None = None,
    runner: Runner | None = None,
    *,
    with_patterns: bool = True,
) -> Specialization:
    """Add an operation for each type to the dialect, in the context itself.

    Raises LoadError if there is none to add.
    """
    semantics = known if isinstance(known, Semantics) else Semantics(known)
    context = semantics.context
    original = context.dialect(dialect)
    if original is None:
        hint = suggestion(dialect, context.dialect_names)
        raise LoadError(error(f"there is no dialect '{dialect}'{hint}"))
    wanted = list(dict.fromkeys(map(context.attribute, types)))
    for each in wanted:
        if not each.is_type:
            raise LoadError(error(f"'{context.spell(each)}' is not a type"))
    work = _Work(semantics, original)
    work.copy_for(wanted)
    irdl = work.extend()
    text = semantics_text(semantics, work.names, work.delegations())
    results, proved, unproved = list[PatternResult](), list[str](), list[str]()
    if with_patterns:
        meanings = Semantics(context)
        meanings.load_text(text, f"{dialect}.semantics.mlir")
        for conversion, result in work.prove(meanings, options, runner):
            results.append(result)
            (proved if result.verdict == "proved" else unproved).append(conversion.text)
    patterns = "\n".join(proved), "\n".join(unproved)
    return Specialization(work.names, irdl, text, *patterns, results, work.left)


class _Work:
    def __init__(self, semantics: Semantics, dialect: Dialect) -> None:
        self.semantics = semantics
        self.context = semantics.context
        self.dialect = dialect
        self.copies: list[_Copy] = []
        self.names: dict[str, list[str]] = {}
        self.left: list[Diagnostic] = []

    def leave(self, message: str, subject: Definition | Dialect, *notes: Diagnostic) -> None:
        self.left.append(error(message, subject.origin, *notes)._replace(severity="warning"))

    def copy_for(self, types: Sequence[Attribute]) -> None:
        solver = Solver(self.context)
        for original in self.dialect.operations:
            try:
                variants = variants_of(solver, original, types) or []
                if variants:
                    self._check_can_copy(original)
            except NotSpecialized as failure:
                self.leave(f"'{original.name}' is not specialised: {failure}", original)
                continue
            for variant in variants:
                self.copies.append(_Copy(original, variant, self._fresh_name(original, variant)))
                self.names.setdefault(original.name, []).append(self.copies[-1].name)
        used = {type_ for copy in self.copies for type_ in copy.variant.label}
        if unused := ", ".join(self.context.spell(x) for x in types if x not in used):
            message = f"no operation of '{self.dialect.name}' can be specialised for {unused}"
            if not self.copies:
                notes = (each._replace(severity="note") for each in self.left)
                raise LoadError(error(message, self.dialect.origin, *notes))
            self.leave(message, self.dialect)

    def _check_can_copy(self, original: OperationDefinition) -> None:
        if original.regions or original.successors:
            raise NotSpecialized("no pattern can move its regions or successors to a copy")
        if not original.traits.isdisjoint(("terminator", "symbol")):
            raise NotSpecialized("other operations know a terminator or a symbol by its name")
        if self.context.python_verifiers(original):
            raise NotSpecialized("its Python verifier would not see the copies")

    def _fresh_name(self, original: OperationDefinition, variant: Variant) -> str:
        texts = (self.context.spell(x) if x else "any" for x in variant.label)
        own = (text.replace(f"!{self.dialect.name}.", "") for text in texts)
        name = stem = "_".join([original.name, *re.findall(r"[A-Za-z0-9]+", " ".join(own))])
        taken, number = {*self.dialect.definitions, *(x.name for x in self.copies)}, 1
        while name in taken:
            number += 1
            name = f"{stem}_{number}"
        return name

    def extend(self) -> str:
        """Gives the IRDL of the whole dialect."""
        dialect, context = self.dialect, self.context
        added = {copy.name: definition_of(*copy) for copy in self.copies}
        attached = list(self._attachments())
        inherited = [
            x._replace(target=y) for x in attached for y in self.names.get(str(x.target), ())
        ]
        context.add(Library((Dialect(dialect.name, added),), tuple(inherited)), extend=True)
        whole = dialect._replace(definitions={**dialect.definitions, **added})
        return write_irdl(Library((whole,), (*attached, *inherited)), context)

    def _attachments(self) -> Iterator[Attachment]:
        """Those of the dialect's interfaces, and those to what it defines."""
        for each in self.context._linker.registry.attachments:
            target = each.target if isinstance(each.target, str) else each.target.kind
            if each.interface in self.dialect.interfaces or target in self.dialect.definitions:
                yield each

    def delegations(self) -> Iterator[str]:
        for copy in self.copies:
            name = copy.original.name
            if self.semantics.has_meaning(name) and not self.semantics.defines(name):
                yield from delegations(self.context, *copy)

    def _conversions(self) -> Iterator[Conversion]:
        for copy in self.copies:
            try:
                yield from conversions(self.context, *copy)
            except NotSpecialized as failure:
                self.leave(f"no pattern converts to '{copy.name}': {failure}", copy.original)

    def prove(
        self, semantics: Semantics, options: Options | None, runner: Runner | None
    ) -> Iterator[tuple[Conversion, PatternResult]]:
        made = list(self._conversions())
        tried = [x for x in made if semantics.has_meaning(x.name)]
        text = "\n".join(conversion.text for conversion in tried)
        patterns = self.context.parse(text, f"{self.dialect.name}.pdl.mlir").checked()
        results = iter(prove_patterns(semantics, patterns, options, runner) if tried else ())
        failures: dict[str, list[PatternResult]] = {}
        for conversion in made:
            name = conversion.original.name
            if semantics.has_meaning(conversion.name):
                result = next(results)
            else:
                lacking = conversion.name if semantics.has_meaning(name) else name
                result = PatternResult(conversion.title, gaps=(f"'{lacking}' has no semantics",))
            if result.verdict != "proved":
                failures.setdefault(name, []).append(result)
            yield conversion, result
        for name, (first, *others) in failures.items():
            names = ", ".join(result.name for result in (first, *others))
            reasons = [x.message for x in first.diagnostics] or first.summary().split("\n")[1:]
            notes = (note(reason.strip()) for reason in reasons[:1])
            self.leave(f"not proved: {names}", self.dialect.definitions[name], *notes)
