"""Which attributes are known to change nothing. Proving, lowering and synthesis all ask here.

Any other attribute may change what an operation means, and what everything inside it means: think
of flushing subnormals to zero, or of a data layout.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from irdlvm.context.stock import stock_names
from irdlvm.ir import Attribute, DictionaryAttr, Opaque, Operation
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.operations import MEANINGS

_OF_SYMBOLS = {"sym_name", "sym_visibility", "function_type", "no_inline", "llvm.emit_c_interface"}
# Of arguments and results. All but the first are only advice to bufferization.
_OF_ARGUMENTS = {"llvm.noalias"} | {
    f"bufferization.{name}" for name in ("writable", "access", "buffer_layout")
}
_OF_SIGNATURES = ("arg_attrs", "res_attrs")


def unknown_attribute(semantics: Catalogue, operation: Operation) -> Undecided | None:
    """The first attribute of the operation itself that has no semantics."""
    name = operation.name
    is_function = semantics.has_trait(name, "function_like")
    declared = semantics.attribute_slots(name).keys()
    keys: Iterable[str] = operation.attributes
    known, owner = {*declared}, f"'{name}'"
    if is_function or semantics.has_trait(name, "symbol_table"):
        keys = [key for key in _with_signature(operation) if not key.startswith("irdlvm.")]
        known = _OF_SYMBOLS | _OF_ARGUMENTS
        known |= set() if name.partition(".")[0] in stock_names() else known
        owner = f"'@{symbol_name(operation)}'" if is_function else "the module"
    elif name in MEANINGS and not semantics.defines(name):
        known &= MEANINGS[name].attributes
    for definition in semantics.definitions.get(name, ()):
        known |= definition.ignores
    for key in keys:
        if key not in known and key not in SEGMENT_ATTRIBUTES.values():
            message = f"attribute '{key}' of {owner} has no semantics"
            return Undecided.because(message, operation.origin)
    return None


def argument_attributes(function: Operation, number: int) -> Mapping[str, Attribute]:
    listed = function.attributes.get("arg_attrs")
    entry = listed.parameters[number] if listed and number < len(listed.parameters) else None
    return entry.entries if isinstance(entry, DictionaryAttr) else {}


def _with_signature(operation: Operation) -> Iterable[str]:
    """The names of its attributes, and of those on its arguments and results."""
    for key, value in operation.attributes.items():
        if key in _OF_SIGNATURES and all(isinstance(p, DictionaryAttr) for p in value.parameters):
            yield from (
                k for p in value.parameters if isinstance(p, DictionaryAttr) for k in p.entries
            )
        else:
            yield key


def unknown_attribute_around(semantics: Catalogue, operation: Operation) -> Undecided | None:
    """The same for all that the operation is inside."""
    for scope in operation.ancestors():
        if found := _data_layout(scope) or unknown_attribute(semantics, scope):
            return found
    return None


def _data_layout(operation: Operation) -> Undecided | None:
    """Even an attribute that a dialect declares for its own operation may be a data layout."""
    for key, value in operation.attributes.items():
        if (value.namespace if isinstance(value, Opaque) else value.dialect) == "dlti":
            message = f"the data layout '{key}' may give 'index' a width that is not checked"
            return Undecided.because(message, operation.origin)
    return None
