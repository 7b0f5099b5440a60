"""The embedding API."""

from irdlvm.context.context import Context
from irdlvm.context.module import Module

__all__ = ["Context", "Module"]
