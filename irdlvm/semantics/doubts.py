"""Inputs for which MLIR allows several readings, so that a difference may not be real."""

from __future__ import annotations

from irdlvm.semantics.layout import Layout
from irdlvm.terms.language import FALSE, Term


def expect_doubts(layout: Layout) -> None:
    """Have each counterexample confirmed by a run, which is where doubts arise."""
    if layout.setting.is_open:
        layout.is_plain = False


def doubt_if(layout: Layout, condition: Term, reason: str) -> None:
    """A run in which the condition holds refutes nothing. Other runs still can."""
    if condition is FALSE:
        return
    expect_doubts(layout)
    if layout.is_concrete and condition.value is not None:
        layout.doubts[reason] = None
