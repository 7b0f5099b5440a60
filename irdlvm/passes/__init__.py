"""Runs the passes of mlir-opt on programs, and checks that each keeps their meaning."""

from irdlvm.passes.checking import Checker, check_passes
from irdlvm.passes.pipeline import Pass, parse_pipeline
from irdlvm.passes.programs import Case, Program
from irdlvm.passes.results import Failure, Finding, Reduced
from irdlvm.passes.tool import OptTool

__all__ = [
    "Case",
    "Checker",
    "Failure",
    "Finding",
    "OptTool",
    "Pass",
    "Program",
    "Reduced",
    "check_passes",
    "parse_pipeline",
]
