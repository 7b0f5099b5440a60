"""What constraints allow: may they hold, does one imply another, and which instances are there.

It reads the term graph that the compiler does. Whatever it does not understand may hold, is never
implied, and is left to the VM, which confirms every instance.
"""

from irdlvm.solve.applications import Application, group_sizes
from irdlvm.solve.families import Family, Instance
from irdlvm.solve.forms import Compound, Form, Number, Open
from irdlvm.solve.listing import Gap, Limits, Listing
from irdlvm.solve.problems import Problem, Solver
from irdlvm.solve.relations import Relation
from irdlvm.solve.signatures import signatures
from irdlvm.solve.state import OutOfSteps
from irdlvm.solve.unknowns import Unknown

__all__ = [
    "Application",
    "Compound",
    "Family",
    "Form",
    "Gap",
    "Instance",
    "Limits",
    "Listing",
    "Number",
    "Open",
    "OutOfSteps",
    "Problem",
    "Relation",
    "Solver",
    "Unknown",
    "group_sizes",
    "signatures",
]
