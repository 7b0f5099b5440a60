"""Writing a dialect as an out-of-tree MLIR project, in ODS and C++."""

from irdlvm.export.folder import write_project
from irdlvm.export.project import Project, export_dialect

__all__ = ["Project", "export_dialect", "write_project"]
