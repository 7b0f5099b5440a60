"""The vector dialect."""

from irdlvm.semantics.dialects.vector import masks, memory, reductions, shapes  # noqa: F401
