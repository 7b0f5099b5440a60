"""The C++ predicates of ODS, as constraints and rules: one parser, and a table of meanings."""

from __future__ import annotations

from irdlvm.cpp.classes import Classes
from irdlvm.cpp.constraints import Lowering
from irdlvm.cpp.parsing import Untranslatable
from irdlvm.cpp.translating import Translator
from irdlvm.irdl.constraints import Constraint


def constraint_for(text: str, dialect: str) -> Constraint | None:
    """A fresh constraint that means the `irdl.c_pred` of that dialect, if the table knows how."""
    try:
        return Lowering(dialect).constraint(Translator(Classes()).condition(text))
    except (Untranslatable, RecursionError):
        return None
