"""Making diagnostics of the core's findings."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from irdlvm.context.registry import Registry
from irdlvm.diagnostics import Diagnostic, leaving_out
from irdlvm.interp import Category, Session
from irdlvm.ir.source import Source

if TYPE_CHECKING:
    from irdlvm.explain.findings import Linked


def diagnose(
    linker: Linked, registry: Registry, session: Session, source: Source
) -> list[Diagnostic]:
    """The findings that are faults."""
    faults = [x for x in session.findings() if x.category != Category.NEEDS_VERIFIER]
    if not faults:
        return []
    from irdlvm.explain.findings import UNDECIDED_CATEGORIES, Wording

    wording = Wording(linker, session, source, partial(linker.spell, limit=400))
    faults.sort(key=lambda x: (x.offset, x.category == Category.LATE_ERROR))
    found = [wording.diagnostic(fault) for fault in faults[: registry.max_errors]]
    if rest := faults[len(found) :]:
        has_error = any(fault.category not in UNDECIDED_CATEGORIES for fault in rest)
        found.append(leaving_out(len(rest), has_error, source.name))
    return found
