"""Finds proved lowerings, and cheaper forms of functions, from semantics alone."""

from irdlvm.synth.improving import Improvement, improve
from irdlvm.synth.patterns import Attempt, Lowering, find_lowering

__all__ = ["Attempt", "Improvement", "Lowering", "find_lowering", "improve"]
