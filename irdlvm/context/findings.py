"""Making diagnostics of the core's findings, and running the verifiers that it left to Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from irdlvm.context.linker import Linker
from irdlvm.diagnostics import Diagnostic, Location
from irdlvm.interp import Category, Session
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.source import Source

if TYPE_CHECKING:
    from irdlvm.context.module import Module

_WHOLE_FILE_VERIFIER = "irdl.dialect"


def diagnose(linker: Linker, session: Session, source: Source) -> list[Diagnostic]:
    """The findings that are faults."""
    faults = [x for x in session.findings() if x[0] != Category.NEEDS_VERIFIER]
    if not faults:
        return []
    from irdlvm.context.texts import speller_for
    from irdlvm.explain.findings import Finding, Wording

    def spell(attribute: Attribute) -> str:
        return speller_for(linker.registry, limit=400).text(attribute)

    wording = Wording(linker, session, source, spell)
    faults.sort(key=lambda finding: finding[1])
    return [wording.diagnostic(Finding._make(fault)) for fault in faults]


def conclude(module: Module, run_verifiers: bool) -> list[Diagnostic]:
    found = diagnose(module.linker, module.session, module.source)
    if not run_verifiers:
        return found
    is_sound = not found
    has_checked_irdl = False
    for category, offset, _, op, node, *_ in module.session.findings():
        if category != Category.NEEDS_VERIFIER or (op and not module.is_whole):
            continue
        subject = module.tree.operations[op] if op else module.session.attribute(node)
        name = subject.name if isinstance(subject, Operation) else subject.kind
        definition = module.linker.definition(name)
        assert definition is not None
        for verifier in dict.fromkeys([definition.verifier, name]):
            if verifier != _WHOLE_FILE_VERIFIER or verifier != definition.verifier:
                found += _run(module, verifier, verifier == definition.verifier, subject, offset)
            elif is_sound and not has_checked_irdl:
                from irdlvm.context.loading import check_irdl_program

                found += check_irdl_program(module.linker.registry, module)
                has_checked_irdl = True
    return sorted(found, key=_place)


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    location = diagnostic.location or Location("")
    return location.line, location.column


def _run(
    module: Module, name: str | None, is_required: bool, subject: Operation | Attribute, offset: int
) -> Iterator[Diagnostic]:
    registry = module.linker.registry
    verifier = (
        None
        if name is None
        else registry.verifier(name)
        if is_required
        else registry.verifiers.get(name)
    )
    lead = f"'{subject.name}' op" if isinstance(subject, Operation) else f"'{subject.kind}':"
    if verifier is None:
        if name is not None and is_required:
            message = f"{lead} needs the Python verifier '{name}', which is not registered"
            yield Diagnostic("undecided", message, module.source.locate(offset))
        return
    outcome = verifier(subject)
    if outcome is None or outcome is True:
        return
    if outcome is False:
        outcome = f"fails the verifier '{name}'"
    results: Iterable[str | Diagnostic]
    results = [outcome] if isinstance(outcome, str | Diagnostic) else outcome
    for result in results:
        if isinstance(result, str):
            yield Diagnostic("error", f"{lead} {result}", module.source.locate(offset))
        else:
            yield result._replace(location=result.location or module.source.locate(offset))
