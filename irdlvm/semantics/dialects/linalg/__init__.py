"""The linalg dialect."""

from irdlvm.semantics.dialects.linalg import structured, unstructured  # noqa: F401
