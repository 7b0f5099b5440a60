"""Running the verifiers that the core left to Python."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Protocol

from irdlvm.context.findings import diagnose
from irdlvm.context.linker import Linker
from irdlvm.context.registry import Hook
from irdlvm.diagnostics import Diagnostic, Location, Origin, limited
from irdlvm.interp import Category, Session
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.source import Source

if TYPE_CHECKING:
    from irdlvm.ir.views import Tree


class Parsed(Protocol):
    linker: Linker
    session: Session
    source: Source

    @property
    def is_whole(self) -> bool: ...
    @property
    def tree(self) -> Tree: ...


def conclude(module: Parsed, run_verifiers: bool) -> list[Diagnostic]:
    found = diagnose(module.linker, module.linker.registry, module.session, module.source)
    if not run_verifiers:
        return found
    is_sound = not found
    done: set[str] = set()
    for finding in module.session.findings():
        op = finding.op
        if finding.category != Category.NEEDS_VERIFIER or (op and not module.is_whole):
            continue
        subject = module.tree.operations[op] if op else module.session.attribute(finding.a)
        name = subject.name if isinstance(subject, Operation) else subject.kind
        definition = module.linker.definition(name)
        assert definition is not None
        registry, place = module.linker.registry, Origin(module.source, finding.offset)
        required = definition.verifier
        if required in registry.program_verifiers:
            if is_sound and required not in done:
                verify = registry.program_verifiers[required]
                found += verify(registry, module.session, module.source)
                done.add(required)
        elif required is not None:
            run = _run if required in registry.verifiers else _run_stock
            found += run(registry.verifier(required), required, subject, place)
        for other in dict.fromkeys((name, *definition.native_checks)):
            if other != required and other in registry.verifiers:
                found += _run(registry.verifiers[other], other, subject, place)
    return limited(sorted(found, key=_place), module.linker.registry.max_errors, module.source.name)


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
    except (LookupError, AttributeError, TypeError, ValueError, struct.error):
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
