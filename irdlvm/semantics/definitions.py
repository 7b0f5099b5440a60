"""What a semantics file says: the parts of types, and the definitions of operations."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from irdlvm.diagnostics import LoadError, error, suggestion
from irdlvm.ir import (
    I1,
    UNIT,
    ArrayAttr,
    Attribute,
    DictionaryAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    StringAttr,
    symbols,
)

Subject = Literal["defines", "native", "invariant"]
Role = Literal["operand", "attribute", "parameter", "each", "carried", "position"]

_SUBJECTS: dict[str, Subject] = {
    "irdlvm.defines": "defines",
    "irdlvm.native": "native",
    "irdlvm.invariant": "invariant",
}
_ROLES: dict[str, Role] = {
    "irdlvm.attribute": "attribute",
    "irdlvm.parameter": "parameter",
    "irdlvm.each": "each",
    "irdlvm.carried": "carried",
    "irdlvm.position": "position",
}
# What a function may be for, and the other attributes that it may then have.
_OPTIONS = {
    "irdlvm.represents": ("irdlvm.generic",),
    "irdlvm.defines": ("irdlvm.generic", "irdlvm.where", "irdlvm.ignores"),
    "irdlvm.native": ("irdlvm.generic", "irdlvm.uses"),
    "irdlvm.invariant": ("irdlvm.generic",),
}
_KEYS = (*_OPTIONS, *dict.fromkeys(key for keys in _OPTIONS.values() for key in keys))
_Kind = TypeVar("_Kind", bound=Attribute)


class Representation(NamedTuple):
    function: Operation
    type: Attribute
    parts: tuple[Attribute, ...]
    stand_ins: frozenset[Attribute]


class Argument(NamedTuple):
    """An argument of a definition, and where its value comes from."""

    type: Attribute
    role: Role = "operand"
    name: str = ""  # Of the attribute or the parameter.
    start: Attribute | None = None  # Of a carried value. Without one it starts as an operand.

    @property
    def is_constant(self) -> bool:
        return self.role in ("attribute", "parameter", "position")


class Definition(NamedTuple):
    """A function that computes an operation, a native of PDL, or the invariant of a type."""

    function: Operation
    operation: str  # The name of the operation, the native or the type.
    stand_ins: frozenset[Attribute]
    arguments: tuple[Argument, ...]
    where: Mapping[str, Attribute]
    ignores: frozenset[str]
    subject: Subject = "defines"
    uses: int | None = None  # A native constraint that asks for this many uses of a value.
    wrappers: tuple[Attribute | None, ...] = ()  # The enum that holds each result of a native.

    @property
    def signature(self) -> FunctionType:
        return signature_of(self.function)

    @property
    def bound(self) -> tuple[str | None, ...]:
        """For each argument, the attribute that it stands for."""
        return tuple(a.name if a.role == "attribute" else None for a in self.arguments)

    @property
    def reduces(self) -> bool:
        """Whether it serves every arity, by running once for each value of a variadic group."""
        return any(argument.role == "each" for argument in self.arguments)

    def operand_types_for(self, count: int) -> list[Attribute]:
        """Those of an operation that has `count` values in the group that is reduced."""
        return [
            type_
            for role, group in groupby(self.arguments, key=lambda argument: argument.role)
            for type_ in [a.type for a in group] * {"operand": 1, "each": count}.get(role, 0)
        ]

    @property
    def operand_types(self) -> list[Attribute]:
        return self.operand_types_for(2)

    @property
    def types(self) -> list[Attribute]:
        """Those of the operands, then those of the results."""
        return [*self.operand_types, *self.signature.results]

    @property
    def attribute_types(self) -> dict[str, Attribute]:
        return {a.name: a.type for a in self.arguments if a.role == "attribute"}


def signature_of(function: Operation) -> FunctionType:
    signature = function.attributes["function_type"]
    if signature.kind == "!llvm.func":
        result, inputs, _ = signature.parameters
        return FunctionType.get(inputs.parameters, () if result.kind == "!llvm.void" else [result])
    assert isinstance(signature, FunctionType)
    return signature


def is_function(operation: Operation) -> bool:
    """By its form. One whose dialect does not call it a function has attributes without meaning."""
    signature = operation.attributes.get("function_type")
    has_signature = signature is not None and signature.kind in ("!builtin.function", "!llvm.func")
    return has_signature and len(operation.regions) == 1 and bool(symbol_name(operation))


def symbol_name(operation: Operation) -> str:
    return symbols.symbol_name(operation) or ""


def has_body(function: Operation) -> bool:
    return bool(function.regions and function.regions[0].blocks)


def _reference(symbol: Operation) -> str:
    """A name that could be read as a path is quoted, or two functions might share one."""
    name = symbol_name(symbol)
    return f"@{StringAttr.get(name)}" if "::" in name or name.startswith('"') else f"@{name}"


def _is_module(operation: Operation) -> bool:
    """By its form, as `gpu.module`: all that it does is hold functions, each under its own name."""
    if operation.name == "builtin.module":
        return True
    if operation.operands or operation.results or len(operation.regions) != 1:
        return False
    names = [name for name in map(symbol_name, operation.children()) if name]
    is_table = len(operation.regions[0].blocks) == 1 and len(set(names)) == len(names)
    return is_table and bool(symbol_name(operation)) and any(map(is_function, operation.children()))


def functions_by_path(root: Operation) -> tuple[dict[str, Operation], list[Operation]]:
    """The functions by their paths, and whatever else the modules hold."""
    functions: dict[str, Operation] = {}
    others = []
    pending = [("", root)]
    for prefix, module in pending:
        unnamed = 0
        for child in module.children():
            if is_function(child):
                functions[f"{prefix}{_reference(child)}"] = child
            elif _is_module(child):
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
    keys = [key for key in _KEYS if key in attributes]
    if not keys:
        return None
    purpose, *others = keys
    if purpose not in _OPTIONS:
        wanted = "'irdlvm.defines' or 'irdlvm.represents', 'irdlvm.native' or 'irdlvm.invariant'"
        raise refuse(function, f"needs {wanted}")
    for key in others:
        if (purpose, key) == ("irdlvm.represents", "irdlvm.defines"):
            raise refuse(function, "cannot both define an operation and represent a type")
        if key not in _OPTIONS[purpose]:
            raise refuse(function, f"cannot have both '{purpose}' and '{key}'")
    if purpose == "irdlvm.represents":
        return _read_representation(function)
    return _read_definition(function, purpose)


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
        is_number = isinstance(stand_in, IntegerAttr)
        if not (stand_in.is_type or is_number) or stand_in not in within.walk():
            what = "parameter" if is_number else "type"
            raise refuse(function, f"is generic in '{stand_in}', which is no {what} in '{within}'")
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


def _entries(function: Operation, key: str, count: int) -> list[dict[str, Attribute]]:
    """The attributes of each argument, or of each result."""
    listed = _elements(function, key) or [DictionaryAttr.get({})] * count
    return [_expect(function, entry, DictionaryAttr, "a dictionary").entries for entry in listed]


def _read_argument(function: Operation, type_: Attribute, marks: dict[str, Attribute]) -> Argument:
    if not marks:
        return Argument(type_)
    (key, value), *others = marks.items()
    if key not in _ROLES:
        expected = ", ".join(f"'{known}'" for known in _ROLES)
        raise refuse(function, f"has '{key}' on an argument; expected {expected}")
    if others:
        raise refuse(function, f"has both '{key}' and '{others[0][0]}' on an argument")
    role = _ROLES[key]
    if role in ("attribute", "parameter"):
        name = _expect(function, value, StringAttr, f"a name in '{key}'").value
        return Argument(type_, role, name)
    if value is not UNIT and role != "carried":
        raise refuse(function, f"gives '{key}' a value, but it takes none")
    return Argument(type_, role, start=None if value is UNIT else value)


def _read_definition(function: Operation, key: str) -> Definition:
    attributes, signature = function.attributes, signature_of(function)
    name = _expect(function, attributes[key], StringAttr, f"a name in '{key}'").value
    marks = _entries(function, "arg_attrs", len(signature.inputs))
    where = attributes.get("irdlvm.where", DictionaryAttr.get({}))
    ignores = _elements(function, "irdlvm.ignores")
    uses = attributes.get("irdlvm.uses")
    definition = Definition(
        function,
        name,
        _stand_ins(function, signature),
        tuple(_read_argument(function, *a) for a in zip(signature.inputs, marks, strict=True)),
        _expect(function, where, DictionaryAttr, "a dictionary in 'irdlvm.where'").entries,
        frozenset(_expect(function, i, StringAttr, "names to ignore").value for i in ignores),
        _SUBJECTS[key],
        _expect(function, uses, IntegerAttr, "a number in 'irdlvm.uses'").value if uses else None,
        _read_wrappers(function) if key == "irdlvm.native" else (),
    )
    _check_shape(definition)
    if any(argument.role in ("each", "carried", "position") for argument in definition.arguments):
        _check_reduction(definition)
    return definition


def _read_wrappers(function: Operation) -> tuple[Attribute | None, ...]:
    results = signature_of(function).results
    wrappers = [e.get("irdlvm.as") for e in _entries(function, "res_attrs", len(results))]
    for wrapper, type_ in zip(wrappers, results, strict=True):
        number = held_number(wrapper) if wrapper else None
        if wrapper and not (number and number.type is type_):
            raise refuse(function, f"needs an attribute that holds one '{type_}' in 'irdlvm.as'")
    return tuple(wrappers)


def held_number(attribute: Attribute) -> IntegerAttr | None:
    """The number in an attribute that holds nothing else, as a dialect's enums and flags do."""
    held = attribute.parameters[0] if len(attribute.parameters) == 1 else None
    is_enum = not attribute.is_type and attribute.dialect != "builtin"
    return held if is_enum and isinstance(held, IntegerAttr) else None


def _check_shape(definition: Definition) -> None:
    function, name = definition.function, definition.operation
    if definition.subject != "native" and not has_body(function):
        raise refuse(function, f"defines '{name}', so it needs a body")
    if definition.uses is not None and has_body(function):
        raise refuse(function, "counts uses, so it must have no body")
    if definition.subject == "invariant" and definition.signature.results != (I1,):
        raise refuse(function, f"is the invariant of '{name}', so it must return one 'i1'")
    for argument in definition.arguments:
        if definition.subject != "defines" and argument.role not in ("operand", "parameter"):
            raise refuse(function, f"has 'irdlvm.{argument.role}', but defines no operation")
    names = list(filter(None, definition.bound))
    if len(set(names)) != len(names):
        raise refuse(function, "has two arguments for one attribute")


def _check_reduction(definition: Definition) -> None:
    function, arguments = definition.function, definition.arguments
    runs = [role for role, _ in groupby(argument.role for argument in arguments)]
    if runs.count("each") != 1 or runs.count("carried") != 1:
        message = "needs one run of 'irdlvm.each' arguments, and one of 'irdlvm.carried' ones"
        raise refuse(function, message)
    carried = [argument for argument in arguments if argument.role == "carried"]
    if tuple(argument.type for argument in carried) != definition.signature.results:
        raise refuse(function, "must return the types of its 'irdlvm.carried' arguments")
    if len({argument.start is None for argument in carried}) > 1:
        raise refuse(function, "must give all its 'irdlvm.carried' arguments a start, or none")
