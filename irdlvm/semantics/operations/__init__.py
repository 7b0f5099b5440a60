"""The meaning of each built-in operation that has no region and no successor."""

from irdlvm.semantics.operations import (
    complexes,
    conversions,
    floating,
    functions,
    general,
    integers,
)
from irdlvm.semantics.operations.site import MEANINGS, Purpose, Site

__all__ = [
    "MEANINGS",
    "Purpose",
    "Site",
    "complexes",
    "conversions",
    "floating",
    "functions",
    "general",
    "integers",
]
