"""Which attributes are known to change nothing. Proving, lowering and synthesis all ask here.

Any other attribute may change what an operation means, and what everything inside it means: think
of flushing subnormals to zero, or of a data layout. That both sides have it is not enough.

The exception is the interface of a function, which matters only to its callers, and its promises
about pointers and effects. Those must merely be the same on both sides.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Literal
from weakref import WeakKeyDictionary

from irdlvm.context.stock import stock_names
from irdlvm.ir import INDEX, Attribute, DictionaryAttr, IntegerAttr, Opaque, Operation, StringAttr
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import signature_of, symbol_name
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.operations import MEANINGS

Side = Literal["arg_attrs", "res_attrs"]
SIDES: tuple[Side, ...] = ("arg_attrs", "res_attrs")


def _names(text: str, prefix: str = "") -> frozenset[str]:
    return frozenset(prefix + name for name in text.split())


# Of functions. Those of `llvm.func` may also stand on another function, as `llvm.NAME`.
_HINTS = _names("""no_inline always_inline inline_hint optimize_none function_entry_count alignment
    frame_pointer uwtable_kind tune_cpu prefer_vector_width unnamed_addr dso_local""")
_INTERFACE = _names("""CConv linkage visibility_ section comdat target_cpu target_features
    gpu.kernel known_block_size known_grid_size known_cluster_size""")
EFFECT_PROMISES = _names("memory_effects no_unwind will_return")
_OF_FUNCTIONS = _HINTS | _INTERFACE | EFFECT_PROMISES
_OF_SYMBOLS = _names("""sym_name sym_visibility function_type llvm.emit_c_interface llvm.ident
    llvm.commandline gpu.container_module transform.with_named_sequence""")
CALL_ATTRIBUTES = (
    "callee", "CConv", "TailCallKind", "fastmathFlags", "var_callee_type", "op_bundle_sizes",
    "op_bundle_tags", "no_inline", "always_inline", "inline_hint", *EFFECT_PROMISES, *SIDES,
)  # fmt: skip

# Of arguments and results.
VALUE_PROMISES = _names("noundef range nofpclass", "llvm.")
_POINTER_PROMISES = _names(
    """align nonnull dereferenceable dereferenceable_or_null nocapture nofree readonly readnone
    writeonly""",
    "llvm.",
)
_PASSING = _names("signext zeroext inreg", "llvm.")
_ADVICE = _names("writable access buffer_layout", "bufferization.")
_OF_VALUES = VALUE_PROMISES | _POINTER_PROMISES | _PASSING | _ADVICE
NO_ALIAS = "llvm.noalias"

# What an analysis or a transform script leaves on an operation.
_MARKS = _names("transform.target_tag bufferization.manual_deallocation")
_LITTLE_ENDIAN = ("x86_64-", "i386-", "i686-", "aarch64-", "arm64-", "riscv32-", "riscv64-",
                  "wasm32-", "wasm64-", "nvptx64-", "amdgcn-")  # fmt: skip
_LINKAGES = ("external", "available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr",
             "appending", "internal", "private", "extern_weak", "common")  # fmt: skip

_declared: WeakKeyDictionary[Catalogue, dict[str, frozenset[str]]] = WeakKeyDictionary()


def unknown_attribute(semantics: Catalogue, operation: Operation) -> Undecided | None:
    """The first attribute of the operation itself that has no semantics."""
    name, owner = operation.name, f"'{operation.name}'"
    is_function = semantics.has_trait(name, "function_like")
    if is_function or semantics.has_trait(name, "symbol_table"):
        owner = f"'@{symbol_name(operation)}'" if is_function else "the module"
        unknown = _unknown_of_symbol(semantics, operation)
    else:
        unknown = _unknown_of_operation(semantics, operation)
    for key in unknown:
        # By MLIR's custom, a pass gives such a name to the notes that it keeps for itself.
        if not key.startswith("__") and key not in SEGMENT_ATTRIBUTES.values():
            message = f"attribute '{key}' of {owner} has no semantics"
            return Undecided.because(message, operation.origin)
    return None


def _is_stock(operation: Operation) -> bool:
    return operation.name.partition(".")[0] in stock_names()


def _unknown_of_symbol(semantics: Catalogue, symbol: Operation) -> Iterator[str]:
    own = () if _is_stock(symbol) else semantics.attribute_slots(symbol.name)
    for key, value in symbol.attributes.items():
        if key in SIDES:
            yield from (
                key
                for key in _unknown_of_values(key, value)
                if not _is_ours(key) and key != NO_ALIAS
            )
        elif not (
            key in _OF_SYMBOLS
            or key in own
            or key.removeprefix("llvm.") in _OF_FUNCTIONS
            or _is_ours(key)
            or (key == "workgroup_attributions" and _takes_only_arguments(symbol))
            or _is_usual_machine(key, value)
        ):
            yield key


def _takes_only_arguments(function: Operation) -> bool:
    """The body of a `gpu.func` may also get buffers that its caller does not pass."""
    count = len(signature_of(function).inputs)
    return all(len(block.arguments) == count for block in function.regions[0].blocks[:1])


def _is_ours(key: str) -> bool:
    return key.startswith("irdlvm.")


def _unknown_of_values(side: str, listed: Attribute) -> Iterator[str]:
    for entry in listed.parameters:
        keys = entry.entries if isinstance(entry, DictionaryAttr) else [side]
        yield from (key for key in keys if key not in _OF_VALUES)


def _unknown_of_operation(semantics: Catalogue, operation: Operation) -> Iterator[str]:
    name, declared = operation.name, semantics.attribute_slots(operation.name).keys()
    meaning = MEANINGS[name] if name in MEANINGS and not semantics.defines(name) else None
    known = {*declared}
    if meaning:  # It may also read an attribute that a dialect adds, under that dialect's name.
        known = {key for key in meaning.attributes if key in declared or "." in key}
    for definition in semantics.definitions.get(name, ()):
        known |= definition.ignores
    # Arithmetic is where each release of MLIR adds flags, and its lowerings pass on any attribute.
    may_have_labels = meaning and (meaning.is_general or meaning.is_control)
    for key, value in operation.attributes.items():
        if key in known:
            if meaning and key in SIDES:
                yield from _unknown_of_values(key, value)
        elif key not in _MARKS and not (may_have_labels and _is_label(semantics, operation, key)):
            yield key


def _is_label(semantics: Catalogue, operation: Operation, key: str) -> bool:
    """Whether nothing defines the attribute: it has no dialect, and no lowering gives it one.

    A lowering may copy it to an operation that has an attribute of that name.
    """
    dialects = (operation.name.partition(".")[0], "llvm")
    return "." not in key and all(key not in _declared_in(semantics, name) for name in dialects)


def _declared_in(semantics: Catalogue, name: str) -> frozenset[str]:
    """The names of the attributes of a dialect's operations."""
    known = _declared.setdefault(semantics, {})
    if name not in known:
        dialect = semantics.context.dialect(name)
        operations = dialect.operations if dialect else ()
        known[name] = frozenset(slot.name for own in operations for slot in own.attributes)
    return known[name]


def _is_usual_machine(key: str, value: Attribute) -> bool:
    """Whether it describes a little-endian machine, and leaves the width of `index` open."""
    if isinstance(value, StringAttr):
        if key == "llvm.target_triple":
            return not value.value or value.value.startswith(_LITTLE_ENDIAN)
        return key == "llvm.data_layout" and "E" not in value.value.split("-")
    is_layout = key == "dlti.dl_spec" and value.kind == "#dlti.dl_spec"
    return is_layout and {INDEX, StringAttr.get("big")}.isdisjoint(value.walk())


def unknown_attribute_around(semantics: Catalogue, operation: Operation) -> Undecided | None:
    """The same for all that the operation is inside."""
    for scope in operation.ancestors():
        if found := _data_layout(scope) or unknown_attribute(semantics, scope):
            return found
    return None


def _data_layout(operation: Operation) -> Undecided | None:
    """Even an attribute that a dialect declares for its own operation may be a data layout."""
    for key, value in operation.attributes.items():
        dialect = value.namespace if isinstance(value, Opaque) else value.dialect
        if dialect == "dlti" and not _is_usual_machine(key, value):
            message = f"the data layout '{key}' may give 'index' a width that is not checked"
            return Undecided.because(message, operation.origin)
    return None


def number_in(attribute: Attribute | None) -> int:
    """That of an integer, an enum or a set of flags. It is 0 if absent, and -1 for any other."""
    if attribute is None:
        return 0
    held = attribute if isinstance(attribute, IntegerAttr) else next(iter(attribute.parameters), 0)
    return held.value if isinstance(held, IntegerAttr) else -1


def entries_of(holder: Operation, side: Side) -> list[Mapping[str, Attribute]]:
    """The attributes of each argument or result of a function or a call."""
    listed = holder.attributes[side].parameters if side in holder.attributes else ()
    return [entry.entries if isinstance(entry, DictionaryAttr) else {} for entry in listed]


def argument_attributes(function: Operation, number: int) -> Mapping[str, Attribute]:
    listed = function.attributes.get("arg_attrs")
    entry = listed.parameters[number] if listed and number < len(listed.parameters) else None
    return entry.entries if isinstance(entry, DictionaryAttr) else {}


def _of_function(holder: Operation) -> dict[str, Attribute]:
    return {key.removeprefix("llvm."): value for key, value in holder.attributes.items()}


def interface_of(holder: Operation) -> dict[str, Attribute]:
    """What must be the same on both sides of a function or a call, by what to call it."""
    found = {
        f"'{key}'": value
        for key, value in _of_function(holder).items()
        if key in EFFECT_PROMISES or (key in _INTERFACE and number_in(value))
    }
    for side, noun in zip(SIDES, ("argument", "result"), strict=True):
        for number, entries in enumerate(entries_of(holder, side)):
            keys = entries.keys() & (_POINTER_PROMISES | _PASSING)
            found |= {f"'{key}' of {noun} {number}": entries[key] for key in sorted(keys)}
    signature = holder.attributes.get("function_type")
    if signature and signature.kind == "!llvm.func" and number_in(signature.parameters[-1]):
        found["the variable number of arguments"] = signature.parameters[-1]
    return found


def unchecked_promises(holder: Operation) -> list[str]:
    """Those whose breach is undefined behaviour or poison, in ways that have no semantics."""
    of_values = (key for side in SIDES for entries in entries_of(holder, side) for key in entries)
    own = (key for key in _of_function(holder) if key in EFFECT_PROMISES)
    return [*(key for key in of_values if key in _POINTER_PROMISES), *own]


def linkage_of(function: Operation) -> str:
    stated = function.attributes.get("linkage") or function.attributes.get("llvm.linkage")
    is_llvms = stated is not None and stated.kind == "#llvm.linkage"
    return _LINKAGES[number_in(stated) if is_llvms else 0]


def is_replaceable(function: Operation) -> bool:
    """Whether the linker may choose another body for it, which need not do the same."""
    return linkage_of(function) in ("linkonce", "weak", "extern_weak", "common")
