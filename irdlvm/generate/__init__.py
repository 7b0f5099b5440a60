"""Random programs of any dialect: valid ones, and ones that break exactly one rule."""

from irdlvm.generate.generator import Generator, Program
from irdlvm.generate.strategies import programs

__all__ = ["Generator", "Program", "programs"]
