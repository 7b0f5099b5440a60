"""What is tried where a constraint allows endlessly many attributes."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import cycle, islice
from math import prod

from irdlvm.context import Context
from irdlvm.ir import (
    DYNAMIC,
    I64,
    INDEX,
    Attribute,
    ComplexType,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerType,
    Opaque,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.attributes import encode
from irdlvm.ir.builtin_types import bit_width, byte_width

# i7 is there for what only holds when the width is a power of two.
WIDTHS = (32, 8, 16, 64, 1, 7, 128)
LENGTHS = (1, 2, 0, 3)
NUMBERS = (1, 0, 2, 8, -1, 32, 64, 1024)
_MAX_ELEMENTS = 256
_TEXTS = (
    *("i32", "i8", "i16", "i64", "i1", "i7", "index", "f32", "f64", "f16", "bf16", "si8", "ui32"),
    *("vector<2xi8>", "vector<2xf32>", "tensor<2xi32>", "memref<2xf32>", "tensor<*xf32>"),
    *("memref<*xf32>", "complex<f32>", "tuple<i32, f32>", "(i32) -> i32", "none"),
    *("1", "0 : i32", "0 : index", "false", "1.0", "0.0 : f32", "unit", '"text"', '""', "[]"),
    *("[1]", "{}", "{key = 1}", "@symbol", "@outer::@inner", "array<i64: 2>", "array<i32: 2>"),
    *("dense<0> : tensor<2xi32>", "affine_map<(d0) -> (d0)>", "affine_set<(d0) : (d0 >= 0)>"),
    *("strided<[1]>", "loc(unknown)", 'loc("name")', 'loc("file":1:1)'),
    *('loc(callsite("inner" at "outer"))', 'loc(fused["one", "other"])'),
)


@cache
def common() -> tuple[Attribute, ...]:
    return tuple(map(Context().parse_attribute, _TEXTS))


def made_of(
    kind: str, type_: Attribute | None, length: int | None, name: Attribute | None
) -> Iterator[Attribute]:
    """Attributes of a kind that holds data, with that type, length and opaque name if given."""
    with suppress(ValueError):  # The kind has no members of that type.
        yield from _made_of(kind, type_, length, name)


def _made_of(
    kind: str, type_: Attribute | None, length: int | None, name: Attribute | None
) -> Iterator[Attribute]:
    if kind == "#builtin.string":
        texts = ["text", ""] if length is None else ["a" * length, "b" * length]
        yield from (Attribute(kind, (type_,) if type_ else (), encode(text)) for text in texts)
    elif kind == "#builtin.dense_array" and type_ and length is not None:
        for numbers in ((2, 3, 4), (1,), (-1, 2), range(length)):
            yield DenseArrayAttr.get(type_, islice(cycle(numbers), length))
    elif kind == "#builtin.float" and isinstance(type_, FloatType):
        yield from (FloatAttr.from_bits(bits, type_) for bits in (0, 1, 1 << type_.width - 2))
    elif kind == "#builtin.dense_resource_elements" and type_:
        yield Attribute(kind, (type_,), b"resource")
    elif kind == "#builtin.dense_string_elements" and isinstance(type_, ShapedType):
        if _is_static(type_) and not _has_numbers(type_):
            yield Attribute(kind, (type_, StringAttr.get("text")))
    elif kind == "#builtin.sparse_elements" and isinstance(type_, ShapedType):
        if not (_is_static(type_) and _has_numbers(type_)):
            return
        indices = ShapedType.tensor([0, len(type_.shape or ())], I64)
        nothing = (
            DenseElementsAttr.get(x, []) for x in (indices, ShapedType.tensor([0], type_.element))
        )
        yield Attribute(kind, (type_, *nothing))
    elif kind in DenseElementsAttr.KINDS and isinstance(type_, ShapedType):
        yield from _dense(type_) if _is_static(type_) else ()
    elif kind in Opaque.KINDS:
        typed = (type_,) if type_ else ()
        yield Attribute(kind, typed, name.data[1:] if name else b"unregistered.sample")


def _is_static(type_: ShapedType) -> bool:
    return type_.shape is not None and DYNAMIC not in type_.shape


def _has_numbers(type_: ShapedType) -> bool:
    return type_.element is INDEX or isinstance(
        type_.element, IntegerType | FloatType | ComplexType
    )


def _dense(type_: ShapedType) -> Iterator[Attribute]:
    element, scalars = type_.element, 1
    if isinstance(element, ComplexType):
        element, scalars = element.element, 2
    mask, size = (1 << bit_width(element)) - 1, byte_width(element)
    items = [(number & mask).to_bytes(size, "little") * scalars for number in (0, 1, 2, -1)]
    count = prod(type_.shape or ())
    if mask and 1 < count <= _MAX_ELEMENTS:  # Two that are no splats.
        items += (b"".join(islice(cycle(items[1::-1]), skip, skip + count)) for skip in (0, 1))
    return (Attribute(DenseElementsAttr.KINDS[0], (type_,), data) for data in items)
