"""What a semantics file says: the parts of types, and the definitions of operations."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from irdlvm.diagnostics import LoadError, error, suggestion
from irdlvm.ir import (
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    Operation,
    StringAttr,
)

_KEYS = tuple(f"irdlvm.{key}" for key in ("defines", "represents", "generic", "where", "ignores"))
_Kind = TypeVar("_Kind", bound=Attribute)


class Representation(NamedTuple):
    function: Operation
    type: Attribute
    parts: tuple[Attribute, ...]
    stand_ins: frozenset[Attribute]


class Definition(NamedTuple):
    function: Operation
    operation: str
    stand_ins: frozenset[Attribute]
    bound: tuple[str | None, ...]  # For each argument, the attribute that it stands for.
    where: Mapping[str, Attribute]
    ignores: frozenset[str]

    @property
    def signature(self) -> FunctionType:
        return signature_of(self.function)

    @property
    def operand_types(self) -> list[Attribute]:
        inputs = zip(self.signature.inputs, self.bound, strict=True)
        return [type_ for type_, name in inputs if name is None]

    @property
    def types(self) -> list[Attribute]:
        """Those of the operands, then those of the results."""
        return [*self.operand_types, *self.signature.results]

    @property
    def attribute_types(self) -> dict[str, Attribute]:
        inputs = zip(self.signature.inputs, self.bound, strict=True)
        return {name: type_ for type_, name in inputs if name is not None}


def signature_of(function: Operation) -> FunctionType:
    signature = function.attributes["function_type"]
    assert isinstance(signature, FunctionType)
    return signature


def symbol_name(operation: Operation) -> str:
    name = operation.attributes.get("sym_name")
    return name.value if isinstance(name, StringAttr) else ""


def has_body(function: Operation) -> bool:
    return bool(function.regions and function.regions[0].blocks)


def _reference(symbol: Operation) -> str:
    """A name that could be read as a path is quoted, or two functions might share one."""
    name = symbol_name(symbol)
    return f"@{StringAttr.get(name)}" if "::" in name or name.startswith('"') else f"@{name}"


def functions_by_path(root: Operation) -> tuple[dict[str, Operation], list[Operation]]:
    """The functions by their paths, and whatever else the modules hold."""
    functions: dict[str, Operation] = {}
    others = []
    pending = [("", root)]
    for prefix, module in pending:
        unnamed = 0
        for child in module.children():
            if child.name == "func.func":
                functions[f"{prefix}{_reference(child)}"] = child
            elif child.name == "builtin.module":
                unnamed += not symbol_name(child)
                label = _reference(child) if symbol_name(child) else f"module {unnamed}"
                pending.append((f"{prefix}{label}::", child))
            else:
                others.append(child)
    return functions, others


def refuse(function: Operation, message: str) -> LoadError:
    return LoadError(error(f"'@{symbol_name(function)}' {message}", function.origin))


def read_function(function: Operation) -> Definition | Representation | None:
    """None for a helper."""
    attributes = function.attributes
    for key in attributes:
        if key.startswith("irdlvm.") and key not in _KEYS:
            raise refuse(function, f"has the unknown attribute '{key}'{suggestion(key, _KEYS)}")
    if "irdlvm.defines" in attributes and "irdlvm.represents" in attributes:
        raise refuse(function, "cannot both define an operation and represent a type")
    if "irdlvm.represents" in attributes:
        return _read_representation(function)
    if "irdlvm.defines" in attributes:
        return _read_definition(function)
    if any(key in attributes for key in _KEYS):
        raise refuse(function, "needs 'irdlvm.defines' or 'irdlvm.represents'")
    return None


def _expect(function: Operation, value: Attribute, kind: type[_Kind], what: str) -> _Kind:
    if not isinstance(value, kind):
        raise refuse(function, f"needs {what}, but has '{value}'")
    return value


def _elements(function: Operation, key: str) -> tuple[Attribute, ...]:
    value = function.attributes.get(key, ArrayAttr.get(()))
    return _expect(function, value, ArrayAttr, f"a list in '{key}'").elements


def _stand_ins(function: Operation, within: Attribute) -> frozenset[Attribute]:
    stand_ins = _elements(function, "irdlvm.generic")
    for stand_in in stand_ins:
        if not stand_in.is_type or stand_in not in within.walk():
            raise refuse(function, f"is generic in '{stand_in}', which is no type in '{within}'")
    return frozenset(stand_ins)


def _read_representation(function: Operation) -> Representation:
    signature = signature_of(function)
    if len(signature.inputs) != 1 or has_body(function):
        raise refuse(function, "represents a type, so it must have that one argument and no body")
    type_ = signature.inputs[0]
    stand_ins = _stand_ins(function, type_)
    if type_.dialect == "builtin" or type_ in stand_ins:
        raise refuse(function, f"cannot represent '{type_}': that is for the types of a dialect")
    return Representation(function, type_, signature.results, stand_ins)


def _read_definition(function: Operation) -> Definition:
    attributes, signature = function.attributes, signature_of(function)
    name = _expect(function, attributes["irdlvm.defines"], StringAttr, "a name in 'irdlvm.defines'")
    if not has_body(function):
        raise refuse(function, f"defines '{name.value}', so it needs a body")
    bound: list[str | None] = [None] * len(signature.inputs)
    for i, entries in enumerate(_elements(function, "arg_attrs")):
        for key, value in _expect(
            function, entries, DictionaryAttr, "a dictionary"
        ).entries.items():
            if key != "irdlvm.attribute":
                raise refuse(function, f"has '{key}' on an argument; expected 'irdlvm.attribute'")
            bound[i] = _expect(function, value, StringAttr, f"a name in '{key}'").value
    names = list(filter(None, bound))
    if len(set(names)) != len(names):
        raise refuse(function, "has two arguments for one attribute")
    where = attributes.get("irdlvm.where", DictionaryAttr.get({}))
    ignores = _elements(function, "irdlvm.ignores")
    return Definition(
        function,
        name.value,
        _stand_ins(function, signature),
        tuple(bound),
        _expect(function, where, DictionaryAttr, "a dictionary in 'irdlvm.where'").entries,
        frozenset(_expect(function, i, StringAttr, "names to ignore").value for i in ignores),
    )
