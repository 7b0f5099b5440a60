"""Making diagnostics of the core's findings, and running the verifiers that it left to Python."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from irdlvm.context.linker import Linker
from irdlvm.context.registry import Hook
from irdlvm.diagnostics import Diagnostic, Location, Origin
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
    from irdlvm.explain.findings import Finding, Wording
    from irdlvm.syntax.spelling import DialectSpeller

    wording = Wording(linker, session, source, DialectSpeller(linker.registry, limit=400).text)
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
        registry, place = module.linker.registry, Origin(module.source, offset)
        required = definition.verifier
        if required == _WHOLE_FILE_VERIFIER:
            if is_sound and not has_checked_irdl:
                from irdlvm.context.loading import check_irdl_program

                found += check_irdl_program(registry, module)
                has_checked_irdl = True
        elif required is not None:
            run = _run if required in registry.verifiers else _run_stock
            found += run(registry.verifier(required), required, subject, place)
        if name != required and name in registry.verifiers:
            found += _run(registry.verifiers[name], name, subject, place)
    return sorted(found, key=_place)


def _place(diagnostic: Diagnostic) -> tuple[int, int]:
    location = diagnostic.location or Location("")
    return location.line, location.column


def _lead(subject: Operation | Attribute) -> str:
    return f"'{subject.name}' op" if isinstance(subject, Operation) else f"'{subject.kind}':"


def _run_stock(
    verifier: Hook | None, name: str, subject: Operation | Attribute, place: Origin
) -> Iterator[Diagnostic]:
    """A stock rule relies on its stock definition, but any file may name it."""
    try:
        yield from _run(verifier, name, subject, place)
    except (LookupError, AttributeError, TypeError, ValueError):
        message = f"{_lead(subject)} lacks a part that the stock verifier '{name}' needs"
        yield Diagnostic("undecided", message, place.location)


def _run(
    verifier: Hook | None, name: str, subject: Operation | Attribute, place: Origin
) -> Iterator[Diagnostic]:
    lead = _lead(subject)
    if verifier is None:
        message = f"{lead} needs the Python verifier '{name}', which is not registered"
        yield Diagnostic("undecided", message, place.location)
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
            yield Diagnostic("error", f"{lead} {result}", place.location)
        else:
            yield result._replace(location=result.location or place.location)
