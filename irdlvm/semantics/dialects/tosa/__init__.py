"""The tosa dialect, on plain integers and floats."""

from irdlvm.semantics.dialects.tosa import elementwise, movement, reductions  # noqa: F401
