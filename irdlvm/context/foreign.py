"""The generic text of IR that MLIR's Python bindings or xDSL hold in memory.

Both are recognised by their objects, so neither is imported unless the caller already uses it. The
bindings come under many names: `mlir`, `jaxlib.mlir`, `iree.compiler`, `torch_mlir` and more.
"""

from __future__ import annotations

import io
from importlib import import_module


def generic_text(module: object) -> str:
    """A module or an operation as text. Raises TypeError for anything else."""
    if any(
        f"{k.__module__}.{k.__name__}" == "xdsl.ir.core.Operation" for k in type(module).__mro__
    ):
        stream = io.StringIO()
        import_module("xdsl.printer").Printer(stream, print_generic_format=True).print_op(module)
        return stream.getvalue()
    get_asm = getattr(getattr(module, "operation", None), "get_asm", None)
    if get_asm is None:
        hint = "; verify_file takes a path" if hasattr(module, "__fspath__") else ""
        raise TypeError(
            "expected text, or a module or operation of MLIR's Python bindings or of xDSL, "
            f"or an irdlvm operation, but got {type(module).__name__}{hint}"
        )
    # Without `assume_verified`, MLIR would run its own verifier first.
    return str(get_asm(print_generic_op_form=True, enable_debug_info=True, assume_verified=True))
