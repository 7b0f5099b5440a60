"""The types and attributes that stand in where a constraint allows endlessly many.

`docs/lowering.md` lists them.
"""

from irdlvm.ir import (
    I32,
    I64,
    INDEX,
    NONE,
    UNIT,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseArrayAttr,
    DictionaryAttr,
    FloatType,
    FunctionType,
    IntegerType,
    ShapedType,
    StringAttr,
    SymbolRefAttr,
)

_F32, _F64 = FloatType.get("f32"), FloatType.get("f64")

# i7 is there for rewrites that only hold when the width is a power of two.
SCALARS: tuple[Attribute, ...] = (
    *(IntegerType.get(width) for width in (8, 16, 32, 64, 1, 7)),
    INDEX,
    *(FloatType.get(name) for name in ("f32", "f64", "f16", "bf16")),
)
VECTOR_ELEMENTS: tuple[Attribute, ...] = (IntegerType.get(1), IntegerType.get(8), _F32)


def vector_of(element: Attribute) -> Attribute:
    return ShapedType.vector([2], element)


def containers_of(element: Attribute) -> list[Attribute]:
    tensor = ShapedType.tensor([2], element)
    memref = Attribute("!builtin.memref", (element, UNIT, UNIT), tensor.data)
    return [vector_of(element), tensor, memref]


TYPES = (*SCALARS, *map(vector_of, VECTOR_ELEMENTS), ComplexType.get(_F32))

# For constraints that admit none of the above.
RESERVE_TYPES: tuple[Attribute, ...] = (
    *(IntegerType.get(width, sign) for sign in ("signed", "unsigned") for width in (8, 32)),
    IntegerType.get(128),
    FloatType.get("f128"),
    FloatType.get("f8E5M2"),
    ComplexType.get(_F64),
    *containers_of(I32),
    *containers_of(_F32)[1:],
    Attribute("!builtin.unranked_tensor", (_F32,)),
    Attribute("!builtin.unranked_memref", (_F32, UNIT)),
    Attribute("!builtin.tuple", (I32, _F32)),
    FunctionType.get([I32], [I32]),
    NONE,
)
PARAMETER_NUMBER_TYPES = (I64, I32, _F64, _F32)
PARAMETER_NUMBERS = (1, 8, 32)
OTHER_ATTRIBUTES: tuple[Attribute, ...] = (
    UNIT,
    StringAttr.get("text"),
    SymbolRefAttr.get("symbol"),
    ArrayAttr.get([]),
    DictionaryAttr.get({}),
    DenseArrayAttr.get(I64, [2]),
    DenseArrayAttr.get(I32, [2]),
)


def string_of(type_: Attribute) -> Attribute:
    """An attribute that has this type and is no number."""
    return Attribute("#builtin.string", (type_,), b"text")


TYPED_STRING = string_of(I32)
