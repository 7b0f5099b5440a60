"""The meaning of each built-in operation that has no region and no successor."""

from irdlvm.semantics.operations import complexes, floating, general, integers
from irdlvm.semantics.operations.site import MEANINGS, Site

__all__ = ["MEANINGS", "Site", "complexes", "floating", "general", "integers"]
