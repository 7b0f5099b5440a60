"""The semantics of specialised operations: copies of the functions that define their originals."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from irdlvm.diagnostics import DiagnosticError
from irdlvm.ir import StringAttr
from irdlvm.ir.editable import EditableOperation, clone
from irdlvm.ir.symbols import symbol_name
from irdlvm.printer import print_ir
from irdlvm.semantics import Semantics
from irdlvm.semantics.checking import check_signature
from irdlvm.semantics.definitions import Definition, read_function


def semantics_text(
    semantics: Semantics, variants: Mapping[str, Sequence[str]], others: Iterable[str]
) -> str:
    """All that was loaded, with the copies, and then the other functions.

    `variants` has the new names for each original. A copy stands beside its original, where it
    can call the same helpers. Each file stays a module of its own, so that names cannot clash.
    """
    texts = []
    for text, name in semantics.sources:
        root = clone(semantics.context.parse(text, name=name).checked())
        taken = {symbol_name(each) for each in root.walk()}
        for function in list(root.walk()):
            definition = read_function(function) if function.name == "func.func" else None
            if not isinstance(definition, Definition) or definition.subject != "defines":
                continue
            for variant in variants.get(definition.operation, ()):
                if _may_define(semantics, definition, variant):
                    symbol = f"{symbol_name(function)}{variant.removeprefix(definition.operation)}"
                    while symbol in taken:
                        symbol += "_"
                    taken.add(symbol)
                    _add_copy(function, symbol, variant)
        texts.append(print_ir(root, semantics.context, local_scope=True))
    if functions := "".join(others):
        root = clone(semantics.context.parse(functions).checked())
        texts.append(print_ir(root, semantics.context, local_scope=True))
    return "\n".join(texts)


def _may_define(semantics: Semantics, definition: Definition, name: str) -> bool:
    try:
        check_signature(semantics, definition._replace(operation=name))
    except DiagnosticError:
        return False  # It is for other types.
    return True


def _add_copy(function: EditableOperation, symbol: str, operation: str) -> None:
    copy = clone(function)
    copy.attributes["sym_name"] = StringAttr.get(symbol)
    copy.attributes["irdlvm.defines"] = StringAttr.get(operation)
    function.placed_block().append(copy)
