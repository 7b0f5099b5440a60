"""Prints IR as text that irdlvm and mlir-opt read back as the same program."""

from __future__ import annotations

from collections.abc import Mapping

from irdlvm.context import Context
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.views import OperationView
from irdlvm.printer.operations import OperationPrinter, Options
from irdlvm.printer.readback import faithful_text

__all__ = ["print_ir"]


def print_ir(
    operation: Operation,
    context: Context,
    generic: bool = False,
    debug_info: bool = False,
    resources: str | None = None,
    local_scope: bool = False,
    aliases: Mapping[str, Attribute] | None = None,
) -> str:
    """The text of the operation and all inside it, with the aliases that it uses.

    `resources` is the text of the resource section, as in `Module.resources`. With `local_scope`,
    maps, sets and locations are written in place instead of getting aliases. `aliases` are those of
    the input, as in `Module.aliases`, which the text of an unregistered type or attribute may
    mention. A parsed operation brings its own.
    """
    if aliases is None and isinstance(operation, OperationView):
        aliases = operation.tree.session.aliases()
    options = Options(debug_info, local_scope, aliases or {})
    if generic:
        text = OperationPrinter(context, options, None).text(operation)
    else:
        text = faithful_text(operation, context, options)
    if resources and not resources.isspace():
        text += "\n{-#" + resources.replace("\r\n", "\n") + "#-}\n"
    return text
