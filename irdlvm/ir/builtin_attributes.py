"""Accessors and constructors of the builtin attributes that are not types."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from numbers import Real
from typing import cast

from irdlvm.ir.attributes import (
    Attribute,
    as_attribute,
    as_integer,
    as_string,
    as_type,
    decode,
    parse_builtin,
    wrong_class,
)
from irdlvm.ir.builtin_types import (
    DYNAMIC,
    I1,
    I64,
    INDEX,
    ComplexType,
    FloatType,
    IntegerType,
    ShapedType,
    bit_width,
    byte_width,
)


class IntegerAttr(Attribute):
    """An integer. A signless one reads as signed, except that `true` is 1."""

    __slots__ = ()
    KINDS = ("#builtin.integer",)

    @classmethod
    def get(cls, value: int, type_: Attribute | str | None = None) -> IntegerAttr:
        """The attribute for `value`, wrapped to the width of the type, by default i64."""
        type_ = I64 if type_ is None else as_type(type_)
        if not isinstance(type_, IntegerType) and type_ is not INDEX:
            raise ValueError(f"an integer cannot have the type '{type_}'")
        value = _wrap(as_integer(value), type_)
        words = (value if value >= 0 else ~value).bit_length() // 64 + 1
        return cls(cls.KINDS[0], (type_,), value.to_bytes(8 * words, "little", signed=True))

    @property
    def type(self) -> Attribute:
        return self.parameters[0]

    @property
    def value(self) -> int:
        return int.from_bytes(self.data, "little", signed=True)


def _wrap(value: int, type_: Attribute) -> int:
    width = bit_width(type_)
    unsigned = type_ is I1 or (isinstance(type_, IntegerType) and type_.signedness == "unsigned")
    value &= (1 << width) - 1
    return value if unsigned or not width or value >> (width - 1) == 0 else value - (1 << width)


def _as_float_type(argument: Attribute | str) -> FloatType:
    type_ = as_type(argument)
    if not isinstance(type_, FloatType):
        raise ValueError(f"a float cannot have the type '{type_}'")
    return type_


class FloatAttr(Attribute):
    __slots__ = ()
    KINDS = ("#builtin.float",)

    @classmethod
    def get(cls, value: float, type_: Attribute | str = "f64") -> FloatAttr:
        """Rounded as a literal is. A NaN is made by `from_bits`."""
        if not isinstance(value, Real):
            raise wrong_class("a number", value)
        if math.isnan(value):
            raise ValueError("there are many NaNs; give one to FloatAttr.from_bits")
        digits = f"{float(value):.17e}".replace("inf", "1.0e999")
        return cast("FloatAttr", parse_builtin(f"{digits} : {_as_float_type(type_).name}"))

    @classmethod
    def from_bits(cls, bits: int, type_: Attribute | str) -> FloatAttr:
        type_, bits = _as_float_type(type_), as_integer(bits)
        if bits < 0 or bits >> type_.width:
            raise ValueError(f"{bits:#x} is not {type_.width} bits")
        return cls(cls.KINDS[0], (type_,), bits.to_bytes(byte_width(type_), "little"))

    @property
    def type(self) -> Attribute:
        return self.parameters[0]

    @property
    def bits(self) -> int:
        return int.from_bytes(self.data, "little")


class StringAttr(Attribute):
    """A string. Its type, if it has one, is its one parameter."""

    __slots__ = ()
    KINDS = ("#builtin.string",)

    @classmethod
    def get(cls, value: str) -> StringAttr:
        return cls(cls.KINDS[0], (), as_string(value))

    @property
    def value(self) -> str:
        return decode(self.data)


class SymbolRefAttr(Attribute):
    __slots__ = ()
    KINDS = ("#builtin.symbol_ref",)

    @classmethod
    def get(cls, *path: str) -> SymbolRefAttr:
        if not path:
            raise ValueError("a symbol reference needs a name")
        return cls(cls.KINDS[0], tuple(map(StringAttr.get, path)))

    @property
    def path(self) -> tuple[str, ...]:
        return tuple(decode(part.data) for part in self.parameters)


class ArrayAttr(Attribute):
    __slots__ = ()
    KINDS = ("#builtin.array",)

    @classmethod
    def get(cls, elements: Iterable[Attribute | str]) -> ArrayAttr:
        if isinstance(elements, str):
            raise wrong_class("a list of attributes", elements)
        return cls(cls.KINDS[0], tuple(map(as_attribute, elements)))

    @property
    def elements(self) -> tuple[Attribute, ...]:
        return self.parameters


class DictionaryAttr(Attribute):
    """A dictionary. Its parameters are keys and values in turn, sorted by key."""

    __slots__ = ()
    KINDS = ("#builtin.dictionary",)

    @classmethod
    def get(cls, entries: Mapping[str, Attribute | str]) -> DictionaryAttr:
        if not isinstance(entries, Mapping):
            raise wrong_class("a mapping", entries)
        if "" in entries:
            raise ValueError("the name of an attribute cannot be empty")
        keys = sorted(entries, key=as_string)
        pairs = ((StringAttr.get(key), as_attribute(entries[key])) for key in keys)
        return cls(cls.KINDS[0], tuple(part for pair in pairs for part in pair))

    @property
    def entries(self) -> dict[str, Attribute]:
        pairs = zip(self.parameters[::2], self.parameters[1::2], strict=True)
        return {decode(key.data): value for key, value in pairs}


def _pack_numbers(numbers: Iterable[int], element: Attribute) -> list[bytes]:
    mask, size = (1 << bit_width(element)) - 1, byte_width(element)
    return [(as_integer(number) & mask).to_bytes(size, "little") for number in numbers]


def _unpack_numbers(data: bytes, element: Attribute) -> tuple[int, ...]:
    size = byte_width(element)
    numbers = (int.from_bytes(data[i : i + size], "little") for i in range(0, len(data), size))
    if isinstance(element, FloatType):
        return tuple(numbers)
    return tuple(_wrap(number, element) for number in numbers)


class DenseArrayAttr(Attribute):
    """`array<i32: 1, 2>`."""

    __slots__ = ()
    KINDS = ("#builtin.dense_array",)

    @classmethod
    def get(cls, element: Attribute | str, values: Iterable[int]) -> DenseArrayAttr:
        """Integers by value, floats by their bits."""
        element = as_type(element)
        width = element.width if isinstance(element, IntegerType | FloatType) else 0
        if width != 1 and (width == 0 or width % 8):
            raise ValueError(f"a dense array cannot hold '{element}'")
        return cls(cls.KINDS[0], (element,), b"".join(_pack_numbers(values, element)))

    @property
    def element(self) -> Attribute:
        return self.parameters[0]

    @property
    def values(self) -> tuple[int, ...]:
        """Integers by value, floats by their bits."""
        return _unpack_numbers(self.data, self.element)


class DenseElementsAttr(Attribute):
    """`dense<...>` of numbers. When all elements are equal, only one is stored."""

    __slots__ = ()
    KINDS = ("#builtin.dense_int_or_fp_elements",)

    @classmethod
    def get(cls, type_: Attribute | str, values: Iterable[int]) -> DenseElementsAttr:
        """One for each element or one for all: integers by value, floats by their bits."""
        type_ = as_type(type_)
        shape = type_.shape if isinstance(type_, ShapedType) else None
        if shape is None or (DYNAMIC in shape and type_.kind != "!builtin.vector"):
            raise ValueError(f"dense elements need a static shape, but got '{type_}'")
        element, count = type_.parameters[0], abs(math.prod(shape))
        if not isinstance(element, IntegerType | FloatType) and element is not INDEX:
            raise ValueError(f"expected elements that are numbers, but got '{element}'")
        elements = _pack_numbers(values, element)
        if len(elements) not in (1, count):
            raise ValueError(f"'{type_}' has {count} elements, but got {len(elements)}")
        stored = elements[:1] if len(set(elements)) == 1 else elements
        return cls(cls.KINDS[0], (type_,), b"".join(stored))

    @property
    def type(self) -> ShapedType:
        return cast("ShapedType", self.parameters[0])

    @property
    def scalar_type(self) -> Attribute:
        element = self.type.element
        return element.element if isinstance(element, ComplexType) else element

    @property
    def is_splat(self) -> bool:
        parts = 2 if isinstance(self.type.element, ComplexType) else 1
        return len(self.data) == parts * byte_width(self.scalar_type)

    @property
    def stored_values(self) -> tuple[int, ...]:
        """Integers by value and floats by their bits; a complex element is two numbers."""
        return _unpack_numbers(self.data, self.scalar_type)
