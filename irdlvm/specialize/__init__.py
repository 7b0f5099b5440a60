"""Turning type-polymorphic operations into one operation for each type."""

from irdlvm.specialize.specializing import Specialization, specialize

__all__ = ["Specialization", "specialize"]
