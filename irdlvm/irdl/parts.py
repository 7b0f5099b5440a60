"""The classes and parts of builtin types and attributes.

interp/ir/parts.pyx says the same for the core; a test holds the two together.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.interp import BUILTIN_KINDS
from irdlvm.ir import (
    I64,
    NONE,
    UNIT,
    AffineBinary,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    Opaque,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.builtin_types import SIGNEDNESS, byte_width

ANY_TYPE = "#builtin.type"  # A base that every type has.
BUILTINS = frozenset(k for k in BUILTIN_KINDS if k[1:].startswith("builtin.")) | {ANY_TYPE}
_WIDEST_INTEGER = 2**24 - 1

_ELEMENTS = frozenset(kind for kind in BUILTINS if kind.endswith("_elements"))
CLASS_KINDS: dict[str, frozenset[str]] = {
    "float": frozenset(FloatType.KINDS),
    **{f"{name}_integer": frozenset(IntegerType.KINDS) for name in SIGNEDNESS},
    "shaped": frozenset(ShapedType.KINDS),
    "static_shape": frozenset(kind for kind in ShapedType.KINDS if "unranked" not in kind),
    "elements": _ELEMENTS,
    "location": frozenset(kind for kind in BUILTINS if kind.endswith(("_loc", "_line_range"))),
    "flat_symbol_ref": frozenset(["#builtin.symbol_ref"]),
}
_TYPED = _ELEMENTS | {f"#builtin.{name}" for name in ("integer", "float", "string", "opaque")}


class Parameter(NamedTuple):
    name: str
    access: int | str  # The index of a child, or the name of a part.
    is_optional: bool = False


_COUNTS = Parameter("dimensions", 0), Parameter("symbols", 1)
_SHAPE, _ELEMENT = Parameter("shape", "sizes"), Parameter("element", 0)
BUILTIN_PARAMETERS: dict[str, tuple[Parameter, ...]] = {
    "!builtin.tensor": (_SHAPE, _ELEMENT, Parameter("encoding", "encoding", True)),
    "!builtin.vector": (_SHAPE, _ELEMENT),
    "!builtin.memref": (
        *(_SHAPE, _ELEMENT),
        *(Parameter("layout", 1, True), Parameter("memory space", 2, True)),
    ),
    "!builtin.unranked_tensor": (_ELEMENT,),
    "!builtin.unranked_memref": (_ELEMENT, Parameter("memory space", 1, True)),
    "!builtin.complex": (_ELEMENT,),
    "!builtin.tuple": (Parameter("members", "members"),),
    "!builtin.function": (Parameter("inputs", 0), Parameter("results", 1)),
    "!builtin.integer": (Parameter("width", "width"), Parameter("signedness", "signedness", True)),
    "#builtin.integer": (Parameter("value", "value"), Parameter("type", 0)),
    "#builtin.float": (Parameter("type", 0),),
    "#builtin.dense_int_or_fp_elements": (Parameter("type", 0),),
    "#builtin.dense_array": (Parameter("element type", 0),),
    "#builtin.affine_map": (*_COUNTS, Parameter("results", 2)),
    "#builtin.integer_set": (*_COUNTS, Parameter("constraints", 2), Parameter("equalities", 3)),
    "#builtin.affine_dim": (Parameter("position", 0),),
    "#builtin.affine_symbol": (Parameter("position", 0),),
    "#builtin.affine_constant": (Parameter("value", 0),),
    **dict.fromkeys(AffineBinary.KINDS, (Parameter("left", 0), Parameter("right", 1))),
}
# The kinds that have one member.
SINGLETONS = frozenset(
    [*FloatType.KINDS, "!builtin.index", "!builtin.token", "!builtin.none", "#builtin.unit"]
)


def in_class(name: str, attribute: Attribute) -> bool:
    if name == "type":
        return attribute.is_type
    if attribute.kind not in CLASS_KINDS[name]:
        return False
    if isinstance(attribute, IntegerType):
        return name == f"{attribute.signedness}_integer"
    if isinstance(attribute, ShapedType) and name == "static_shape":
        return all(size >= 0 for size in attribute.shape or ())
    return name != "flat_symbol_ref" or len(attribute.parameters) == 1


def project(function: str, attribute: Attribute) -> Attribute | None:
    """A part of the attribute, or None if it has none."""
    if isinstance(attribute, ShapedType):
        return _part_of_shaped(function, attribute)
    kind = attribute.kind
    match function:
        case "element" | "elementwise" if attribute.is_type:
            return attribute
        case "shape" if attribute.is_type:
            return NONE
        case "width" if isinstance(attribute, IntegerType | FloatType):
            return IntegerAttr.get(attribute.width)
        case "signedness" if isinstance(attribute, IntegerType):
            return StringAttr.get(attribute.signedness)
        case "length" if kind in ("#builtin.array", "!builtin.tuple"):
            return IntegerAttr.get(len(attribute.parameters))
        case "length" if isinstance(attribute, StringAttr):
            return IntegerAttr.get(len(attribute.data))
        case "length" if isinstance(attribute, DenseArrayAttr):
            return IntegerAttr.get(len(attribute.data) // byte_width(attribute.element))
        case "opaque_name" if isinstance(attribute, Opaque):
            name = re.split(rb"[^\w$.]", attribute.data, maxsplit=1)[0]
            return Attribute("#builtin.string", (), kind[0].encode() + name)
        case "members" if kind == "!builtin.tuple":
            return ArrayAttr.get(attribute.parameters)
        case "type_of" if kind in _TYPED and attribute.parameters:
            return attribute.parameters[0]
        case "value" if isinstance(attribute, IntegerAttr):
            is_wide = len(attribute.data) > 8
            type_ = IntegerType.get(_WIDEST_INTEGER, "signed") if is_wide else I64
            return Attribute(kind, (type_,), attribute.data)
    return None


def _part_of_shaped(function: str, type_: ShapedType) -> Attribute | None:
    shape = type_.shape
    match function:
        case "element":
            return type_.element
        case "elementwise" if "memref" not in type_.kind:
            return type_.element
        case "shape":
            return type_.with_element(NONE)
        case "rank" if shape is not None:
            return IntegerAttr.get(len(shape))
        case "sizes" if shape is not None:
            return DenseArrayAttr.get(I64, shape)
        case "encoding" if type_.kind == "!builtin.tensor":
            return (*type_.parameters, UNIT)[1]
    return None


def access(attribute: Attribute, how: int | str) -> Attribute | None:
    if isinstance(how, str):
        return project(how, attribute)
    return attribute.parameters[how] if how < len(attribute.parameters) else None


def parameters_of(attribute: Attribute) -> tuple[Attribute, ...]:
    """All the parameters that `irdl.parametric` sees, those that may be left out included."""
    if attribute.kind not in BUILTINS:
        return attribute.parameters
    found = (access(attribute, p.access) for p in BUILTIN_PARAMETERS.get(attribute.kind, ()))
    return tuple(part for part in found if part is not None)


def build(kind: str, parameters: Sequence[Attribute]) -> Attribute | None:
    """The inverse of `parameters_of`, with defaults for what is left out.

    None if they do not determine one. `Context.check_attribute` says whether it is valid.
    """
    if kind not in BUILTINS or (kind in SINGLETONS and not parameters):
        return Attribute(kind, tuple(parameters))
    match kind.partition(".")[2], parameters:
        case "integer", [IntegerAttr() as value, type_] if kind[0] == "#":
            is_integer = isinstance(type_, IntegerType) or type_.kind == "!builtin.index"
            built = IntegerAttr.get(value.value, type_) if is_integer else None
            return built if built and built.value == value.value else None
        case "integer", [IntegerAttr() as width, *rest] if 0 <= width.value <= _WIDEST_INTEGER:
            names = {StringAttr.get(name): name for name in SIGNEDNESS}
            signedness = next((n for s, n in names.items() if not rest or s is rest[0]), None)
            return IntegerType.get(width.value, signedness) if signedness else None
        case "complex" | "unranked_tensor", [element] if element.is_type:
            return Attribute(kind, (element,))
        case "unranked_memref", [element, *rest] if element.is_type:
            return Attribute(kind, (element, *rest, UNIT)[:2])
        case "tuple", [ArrayAttr() as members]:
            return Attribute(kind, members.parameters)
        case "function", [ArrayAttr(), ArrayAttr()]:
            return Attribute(kind, tuple(parameters))
        case "tensor" | "vector" | "memref", [DenseArrayAttr() as shape, element, *rest]:
            if shape.element is not I64 or not element.is_type:
                return None
            if kind == "!builtin.memref":
                return Attribute(kind, (element, *rest, UNIT, UNIT)[:3], shape.data)
            return Attribute(kind, (element, *(x for x in rest if x is not UNIT)), shape.data)
    return None


def build_shaped(shape: Attribute, element: Attribute) -> Attribute | None:
    """The type that has this `irdlvm.shape` and this element."""
    if shape is NONE:
        return element
    return shape.with_element(element) if isinstance(shape, ShapedType) else None
