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
from irdlvm.specialize.meanings import semantics_text
from irdlvm.specialize.patterns import Conversion, conversions
from irdlvm.specialize.variants import NotSpecialized, definition_of, variants_of


class Specialization(NamedTuple):
    """The texts are those of files that need none of the inputs."""

    operations: dict[str, list[str]]  # The new names for each original.
    dialect: str  # IRDL, with the originals and the new operations.
    semantics: str
    patterns: str  # Those that are proved.
    unproved: str  # The others.
    results: list[PatternResult]
    left: list[Diagnostic]  # What was not specialised, has no pattern or is not proved.


def specialize(
    known: Context | Semantics,
    dialect: str,
    types: Iterable[Attribute | str],
    options: Options | None = None,
    runner: Runner | None = None,
) -> Specialization:
    """Add an operation for each type to the dialect, in the context itself."""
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
    work = _Work(context, original, wanted)
    for definition in original.operations:
        work.add(definition)
    if not work.added:
        message = f"no operation of '{dialect}' can be specialised for those types"
        raise LoadError(
            error(message, original.origin, *(x._replace(severity="note") for x in work.left))
        )
    context.add(Dialect(dialect, work.added), extend=True)
    meanings, text = Semantics(context), semantics_text(semantics, work.names)
    meanings.load_text(text, f"{dialect}.semantics.mlir")
    results = work.prove(meanings, options, runner)
    is_proved = [result.verdict == "proved" for result in results]
    proved, unproved = (
        "\n".join(
            x.text for x, holds in zip(work.conversions, is_proved, strict=True) if holds == wish
        )
        for wish in (True, False)
    )
    whole = original._replace(definitions={**original.definitions, **work.added})
    irdl = write_irdl(Library((whole,), tuple(_attachments(context, original))), context)
    return Specialization(work.names, irdl, text, proved, unproved, results, work.left)


def _attachments(context: Context, dialect: Dialect) -> Iterator[Attachment]:
    for interface in dialect.interfaces:
        for target in context.implementers(interface):
            yield Attachment(interface, target, context.interface_values(target, interface) or {})


class _Work:
    def __init__(self, context: Context, dialect: Dialect, types: Sequence[Attribute]) -> None:
        self.context = context
        self.dialect = dialect
        self.types = types
        self.solver = Solver(context)
        self.added: dict[str, Definition] = {}
        self.names: dict[str, list[str]] = {}
        self.conversions: list[Conversion] = []
        self.left: list[Diagnostic] = []

    def leave(self, message: str, definition: Definition | None = None, *notes: Diagnostic) -> None:
        self.left.append(
            error(message, definition and definition.origin, *notes)._replace(severity="warning")
        )

    def add(self, original: OperationDefinition) -> None:
        try:
            variants = variants_of(self.solver, original, self.types)
            if variants is None:
                return
            if (
                original.regions
                or original.successors
                or not original.traits.isdisjoint(("terminator", "symbol"))
            ):
                raise NotSpecialized(
                    "it has regions or is a terminator or symbol, which others know by name"
                )
            if self.context.python_verifiers(original):
                raise NotSpecialized("its Python verifier would not see the copies")
        except NotSpecialized as failure:
            self.leave(f"'{original.name}' is not specialised: {failure}", original)
            return
        for type_ in self.types:
            if not any(type_ in variant.types for variant in variants):
                what = f"{self.context.spell(type_)}, which it does not take"
                self.leave(f"'{original.name}' is not specialised for {what}", original)
        for variant in variants:
            name = self._fresh_name(original.name, variant.types)
            self.added[name] = definition_of(original, variant, name)
            self.names.setdefault(original.name, []).append(name)
            try:
                self.conversions += list(conversions(self.context, original, variant, name))
            except NotSpecialized as failure:
                self.leave(f"no pattern converts to '{name}': {failure}", original)

    def _fresh_name(self, original: str, types: Sequence[Attribute]) -> str:
        words = (word for x in types for word in re.findall(r"[A-Za-z0-9]+", self.context.spell(x)))
        name = stem = "_".join([original, *words])
        number = 1
        while name in self.added or name in self.dialect.definitions:
            number += 1
            name = f"{stem}_{number}"
        return name

    def prove(
        self, semantics: Semantics, options: Options | None, runner: Runner | None
    ) -> list[PatternResult]:
        text = "\n".join(conversion.text for conversion in self.conversions)
        patterns = self.context.parse(text, "specialize.pdl.mlir").checked()
        results = prove_patterns(semantics, patterns, options, runner)
        for result in results:
            if result.verdict != "proved":
                reasons = [x.message for x in result.diagnostics] or result.summary().split("\n")[
                    1:
                ]
                notes = (note(reason.strip()) for reason in reasons[:3])
                self.leave(f"the pattern '{result.name}' is {result.verdict}", None, *notes)
        return results
