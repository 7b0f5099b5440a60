"""Verify MLIR against IRDL dialects, and prove that lowerings keep their meaning."""

from __future__ import annotations

from importlib import import_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from irdlvm.context import Context, Module
    from irdlvm.context.building import OpBuilder
    from irdlvm.diagnostics import Diagnostic, DiagnosticError, LoadError, Location, Report
    from irdlvm.irdl.builder import DialectBuilder
    from irdlvm.irdl.writer import write_irdl

__version__ = "0.1.0"
__all__ = [
    "Context",
    "Diagnostic",
    "DiagnosticError",
    "DialectBuilder",
    "LoadError",
    "Location",
    "Module",
    "OpBuilder",
    "Report",
    "write_irdl",
]

_HOMES = {
    "Context": "context",
    "Module": "context",
    "OpBuilder": "context.building",
    "DialectBuilder": "irdl.builder",
    "write_irdl": "irdl.writer",
}


def __getattr__(name: str) -> object:
    """Names are imported on first use, so that a command pays only for what it needs."""
    if name not in __all__:
        raise AttributeError(f"module 'irdlvm' has no attribute '{name}'")
    value = globals()[name] = getattr(
        import_module(f"irdlvm.{_HOMES.get(name, 'diagnostics')}"), name
    )
    return value
