"""Rules of stock dialects that IRDL cannot state. A module is imported when first needed."""

from __future__ import annotations

import os
from collections.abc import Callable
from functools import cache, lru_cache
from importlib import import_module
from typing import Any


@cache
def _modules() -> frozenset[str]:
    return frozenset(name.removesuffix(".py") for name in os.listdir(os.path.dirname(__file__)))


@lru_cache(maxsize=256)  # A predicate is looked up each time that it runs.
def stock_rule(table: str, name: str) -> Callable[[Any], Any] | None:
    """The entry of PREDICATES or VERIFIERS in the module of the dialect that starts the name."""
    dialect = name.partition(".")[0]
    if dialect.startswith("_") or dialect not in _modules():
        return None
    rules: dict[str, Callable[[Any], Any]]
    rules = getattr(import_module(f"{__name__}.{dialect}"), table, {})
    return rules.get(name)
