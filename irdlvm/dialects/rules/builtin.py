"""The rules of the builtin dialect."""

from __future__ import annotations

from irdlvm.ir import Operation


def verify_module(module: Operation) -> str | None:
    for name in module.attributes:
        if "." not in name and name not in ("sym_name", "sym_visibility"):
            return f"can only contain attributes with dialect-prefixed names, found: '{name}'"
    return None


VERIFIERS = {"builtin.module": verify_module}
