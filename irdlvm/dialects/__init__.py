"""The stock dialects. Each folder has a dialect's IRDL, and any rules that need Python."""

from __future__ import annotations

import os
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

_FOLDER = os.path.dirname(__file__)


@cache
def stock_files() -> dict[str, str]:
    """The path of each dialect's IRDL, by the dialect's name."""
    names = (name for name in os.listdir(_FOLDER) if "." not in name and name[0] != "_")
    return {name: os.path.join(_FOLDER, name, f"{name}.irdl.mlir") for name in names}


@lru_cache(maxsize=256)  # A predicate is looked up each time that it runs.
def stock_rule(table: str, name: str) -> Any:
    """The entry of PREDICATES, VERIFIERS or SYNTAX in the rules of the name's dialect, or None."""
    dialect = name.lstrip("!#").partition(".")[0]
    if dialect not in stock_files() or not os.path.exists(f"{_FOLDER}/{dialect}/rules.py"):
        return None
    return getattr(import_module(f"{__name__}.{dialect}.rules"), table, {}).get(name)
