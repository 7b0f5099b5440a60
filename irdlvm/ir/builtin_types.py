"""Accessors and constructors of the builtin types."""

from __future__ import annotations

import struct
from collections.abc import Iterable
from functools import lru_cache

from irdlvm.interp import Option
from irdlvm.ir.attributes import (
    UNIT,
    Attribute,
    as_integer,
    as_string,
    as_type,
    as_types,
    builtin_session,
)
from irdlvm.ir.float_formats import FLOAT_FORMATS

DYNAMIC = -1  # The size of a `?` dimension.
DYNAMIC_STRIDE = -(2**63)
MAX_INTEGER_WIDTH = 2**24 - 1
SIGNEDNESS = ("signless", "signed", "unsigned")

FLOAT_WIDTHS = {name: form.width for name, form in FLOAT_FORMATS.items()}


@lru_cache(maxsize=256)
def _holding(kind: str, element: Attribute | str) -> Attribute:
    """The element of a container. Only its dialect knows whether it may be in one."""
    type_ = as_type(element)
    container = Attribute(kind, (type_, UNIT, UNIT) if kind == "!builtin.memref" else (type_,))
    options = Option.ALLOW_UNREGISTERED
    if type_.dialect == "builtin" and builtin_session().build_attribute(container, options):
        raise ValueError(f"a {kind.removeprefix('!builtin.')} cannot hold '{type_}'")
    return type_


def _pack_sizes(sizes: Iterable[int], is_vector: bool = False) -> bytes:
    numbers = [as_integer(size) for size in sizes]
    for size in numbers:
        if abs(size) >= 2**63 or (size == 0 if is_vector else size < DYNAMIC):
            raise ValueError(f"{size} is not the size of a {'vector' if is_vector else 'shape'}")
    return struct.pack(f"<{len(numbers)}q", *numbers)


def _unpack_sizes(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 8}q", data)


class IntegerType(Attribute):
    __slots__ = ()
    KINDS = ("!builtin.integer",)

    @classmethod
    def get(cls, width: int, signedness: str = "signless") -> IntegerType:
        if not 0 <= as_integer(width) <= MAX_INTEGER_WIDTH:
            raise ValueError(f"a width is from 0 to {MAX_INTEGER_WIDTH}, but got {width}")
        if signedness not in SIGNEDNESS:
            raise ValueError(f"a signedness is one of {SIGNEDNESS}, but got {signedness!r}")
        return cls(cls.KINDS[0], (), struct.pack("<II", width, SIGNEDNESS.index(signedness)))

    @property
    def width(self) -> int:
        return int.from_bytes(self.data[:4], "little")

    @property
    def signedness(self) -> str:
        return SIGNEDNESS[self.data[4]]


class FloatType(Attribute):
    __slots__ = ()
    KINDS = tuple(f"!builtin.{name}" for name in FLOAT_WIDTHS)

    @classmethod
    def get(cls, name: str) -> FloatType:
        if as_string(name) and name in FLOAT_WIDTHS:
            return cls(f"!builtin.{name}")
        raise ValueError(f"{name!r} is not one of the float types: {', '.join(FLOAT_WIDTHS)}")

    @property
    def name(self) -> str:
        return self.kind.removeprefix("!builtin.")

    @property
    def width(self) -> int:
        return FLOAT_WIDTHS[self.name]


class ComplexType(Attribute):
    __slots__ = ()
    KINDS = ("!builtin.complex",)

    @classmethod
    def get(cls, element: Attribute | str) -> ComplexType:
        return cls(cls.KINDS[0], (_holding(cls.KINDS[0], element),))

    @property
    def element(self) -> Attribute:
        return self.parameters[0]


class FunctionType(Attribute):
    __slots__ = ()
    KINDS = ("!builtin.function",)

    @classmethod
    def get(
        cls, inputs: Iterable[Attribute | str], results: Iterable[Attribute | str]
    ) -> FunctionType:
        lists = (Attribute("#builtin.array", tuple(as_types(x))) for x in (inputs, results))
        return cls(cls.KINDS[0], tuple(lists))

    @property
    def inputs(self) -> tuple[Attribute, ...]:
        return self.parameters[0].parameters

    @property
    def results(self) -> tuple[Attribute, ...]:
        return self.parameters[1].parameters


class ShapedType(Attribute):
    """A vector, tensor or memref.

    After the element, a tensor may have an encoding, a memref has a layout and a memory space, and
    an unranked memref has a memory space. `unit` stands for a default layout or space.
    """

    __slots__ = ()
    KINDS = tuple(
        f"!builtin.{name}"
        for name in ("vector", "tensor", "memref", "unranked_tensor", "unranked_memref")
    )

    @classmethod
    def vector(cls, shape: Iterable[int], element: Attribute | str) -> ShapedType:
        kind = "!builtin.vector"
        return cls(kind, (_holding(kind, element),), _pack_sizes(shape, is_vector=True))

    @classmethod
    def tensor(cls, shape: Iterable[int], element: Attribute | str) -> ShapedType:
        kind = "!builtin.tensor"
        return cls(kind, (_holding(kind, element),), _pack_sizes(shape))

    @classmethod
    def memref(cls, shape: Iterable[int], element: Attribute | str) -> ShapedType:
        """With the default layout and memory space."""
        kind = "!builtin.memref"
        return cls(kind, (_holding(kind, element), UNIT, UNIT), _pack_sizes(shape))

    @property
    def element(self) -> Attribute:
        return self.parameters[0]

    @property
    def shape(self) -> tuple[int, ...] | None:
        """None when unranked. `?` is DYNAMIC, and a vector's scalable size `[n]` is -n."""
        return None if "unranked" in self.kind else _unpack_sizes(self.data)

    def with_element(self, element: Attribute) -> ShapedType:
        return ShapedType(self.kind, (element, *self.parameters[1:]), self.data)


def bit_width(type_: Attribute) -> int:
    """The bits in a constant of an integer, float or index type."""
    return type_.width if isinstance(type_, IntegerType | FloatType) else 64


def byte_width(type_: Attribute) -> int:
    """The bytes that one number of the type takes in a float or dense attribute."""
    return max(1, (bit_width(type_) + 7) // 8)


I1 = IntegerType.get(1)
I32 = IntegerType.get(32)
I64 = IntegerType.get(64)
INDEX = Attribute("!builtin.index")
NONE = Attribute("!builtin.none")
