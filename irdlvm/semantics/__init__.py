"""What types and operations mean, and an interpreter for them. Nothing here needs a solver."""

from irdlvm.semantics.errors import AssertionFailed, Undecided, UndefinedBehaviour
from irdlvm.semantics.instances import Instance
from irdlvm.semantics.interpreter import Execution, run_function
from irdlvm.semantics.layout import POISON
from irdlvm.semantics.loading import Semantics
from irdlvm.semantics.values import symbolic_attribute

__all__ = [
    "POISON",
    "AssertionFailed",
    "Execution",
    "Instance",
    "Semantics",
    "Undecided",
    "UndefinedBehaviour",
    "run_function",
    "symbolic_attribute",
]
