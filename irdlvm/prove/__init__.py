"""Proves with Z3 that one function refines another, or finds the inputs on which it does not."""

from irdlvm.prove.modules import prove_modules
from irdlvm.prove.outcome import (
    Binding,
    Cause,
    Counterexample,
    Options,
    Outcome,
    Trace,
    exit_status,
)
from irdlvm.prove.refinement import check_refinement, prove_pair

__all__ = [
    "Binding",
    "Cause",
    "Counterexample",
    "Options",
    "Outcome",
    "Trace",
    "check_refinement",
    "exit_status",
    "prove_modules",
    "prove_pair",
]
