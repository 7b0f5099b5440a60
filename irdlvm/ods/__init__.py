"""Importing dialects from ODS, MLIR's TableGen. `docs/importing.md` describes it."""

from irdlvm.ods.importing import Imported, import_dialect
from irdlvm.ods.leftovers import Leftovers
from irdlvm.ods.records import Records, read_records

__all__ = ["Imported", "Leftovers", "Records", "import_dialect", "read_records"]
