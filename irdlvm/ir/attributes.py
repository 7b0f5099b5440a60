"""Types and attributes as immutable values. As in IRDL, a type is an attribute.

Every attribute is a `kind`, child `parameters` and raw `data`, exactly as the core stores it. Equal
attributes are the same object, so comparing or hashing one never walks it. The subclasses only add
readable accessors and constructors.
"""

from __future__ import annotations

import math
import struct
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral, Real
from operator import attrgetter
from typing import ClassVar, Self, cast

from irdlvm.interp import Option, Session, WeakTable
from irdlvm.ir.float_formats import FLOAT_FORMATS
from irdlvm.ir.spelling import Speller
from irdlvm.ir.walks import post_order

DYNAMIC = -1  # The size of a `?` dimension.
DYNAMIC_STRIDE = -(2**63)
MAX_INTEGER_WIDTH = 2**24 - 1
SIGNEDNESS = ("signless", "signed", "unsigned")

FLOAT_WIDTHS = {name: form.width for name, form in FLOAT_FORMATS.items()}

_Key = tuple[str, tuple["Attribute", ...], bytes]
_PARAMETERS = attrgetter("parameters")
_CLASSES: dict[str, type[Attribute]] = {}
_live: WeakTable[_Key, Attribute] = WeakTable()


def encode(text: str) -> bytes:
    """MLIR strings are bytes; those that are not UTF-8 survive the trip through `str`."""
    return text.encode("utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


class Attribute:
    """A type or an attribute. `kind` is its IRDL base name, such as "!cmath.complex"."""

    __slots__ = ("__weakref__", "data", "kind", "parameters")
    KINDS: ClassVar[tuple[str, ...]] = ()
    kind: str
    parameters: tuple[Attribute, ...]
    data: bytes

    def __init_subclass__(cls) -> None:
        _CLASSES.update(dict.fromkeys(cls.KINDS, cls))

    def __new__(cls, kind: str, parameters: tuple[Attribute, ...] = (), data: bytes = b"") -> Self:
        key = (kind, parameters, data)
        self = _live.get(key)
        if self is None:
            _check_parts(kind, parameters, data)
            self = object.__new__(_CLASSES.get(kind, Attribute))
            object.__setattr__(self, "kind", kind)
            object.__setattr__(self, "parameters", parameters)
            object.__setattr__(self, "data", data)
            self = _live.setdefault(key, self)
        return cast("Self", self)

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("attributes are immutable")

    def __reduce__(self) -> tuple[type[Attribute], _Key]:
        return Attribute, (self.kind, self.parameters, self.data)

    @property
    def is_type(self) -> bool:
        return self.kind[0] == "!"

    @property
    def dialect(self) -> str:
        return self.kind[1:].partition(".")[0]

    def walk(self) -> Iterator[Attribute]:
        """Each distinct attribute inside this one, and this one, children first."""
        return post_order([self], _PARAMETERS)

    def map(self, change: Callable[[Attribute], Attribute]) -> Attribute:
        """Rebuilt from the inside out, with `change` applied to each part once it is rebuilt."""
        done: dict[Attribute, Attribute] = {}
        for part in self.walk():
            children = tuple(done[child] for child in part.parameters)
            done[part] = change(Attribute(part.kind, children, part.data))
        return done[self]

    def replace(self, replacements: Mapping[Attribute, Attribute]) -> Attribute:
        """This attribute with the keys of `replacements` swapped wherever they occur."""
        done: dict[Attribute, Attribute] = {}
        for part in self.walk():
            rebuilt = Attribute(part.kind, tuple(done[p] for p in part.parameters), part.data)
            done[part] = replacements.get(part, rebuilt)
        return done[self]

    def __str__(self) -> str:
        """MLIR text that parses back, in the syntax that its dialect was last given."""
        return SPELLER.spell(self)

    def __repr__(self) -> str:
        try:
            return f"<{type(self).__name__} {SPELLER.spell(self, limit=200)}>"
        except ValueError:  # It is malformed, or nests too deeply.
            return f"<{type(self).__name__} {self.kind}>"


SPELLER = Speller(Attribute)


def _check_parts(kind: str, parameters: tuple[Attribute, ...], data: bytes) -> None:
    if not (isinstance(kind, str) and isinstance(parameters, tuple) and isinstance(data, bytes)):
        raise TypeError("an attribute is a str, a tuple of attributes, and bytes")
    if not kind.startswith(("!", "#")):
        raise ValueError(f"the kind {kind!r} starts with neither '!' nor '#'")
    for parameter in parameters:
        if not isinstance(parameter, Attribute):
            raise _wrong_class("a type or an attribute", parameter)


def _wrong_class(wanted: str, argument: object) -> TypeError:
    return TypeError(f"expected {wanted}, but got {type(argument).__name__}")


class _NoDialects:
    """The host of a session that knows only what is built into the core."""

    def describe(self, name: str, is_operation: bool) -> tuple[int, None, None]:
        return 0, None, None


def builtin_session() -> Session[Attribute]:
    return Session(_NoDialects(), Attribute)  # type: ignore[arg-type]  # It is asked no more.


@lru_cache(maxsize=1024)
def _parsed(text: str) -> Attribute:
    session, data = builtin_session(), encode(text)
    if session.run(data, 0, len(data), Option.ONE_ATTRIBUTE):
        raise ValueError(
            f"{text[:200]!r} is not a valid builtin type or attribute; a Context or an OpBuilder "
            "reads those of dialects too, and says what is wrong"
        )
    return session.parsed_attribute


def as_attribute(argument: Attribute | str) -> Attribute:
    """A type or an attribute, given as itself or, if it is builtin, as its text."""
    if isinstance(argument, Attribute):
        return argument
    if not isinstance(argument, str):
        raise _wrong_class("a type, an attribute or its text", argument)
    return _parsed(argument)


def as_type(argument: Attribute | str) -> Attribute:
    attribute = as_attribute(argument)
    if attribute.kind[0] != "!":
        raise TypeError(f"expected a type, but got the attribute {attribute}")
    return attribute


def as_types(arguments: Iterable[Attribute | str]) -> list[Attribute]:
    if isinstance(arguments, str | Attribute):
        raise TypeError(f"expected a list of types, but got the one type {arguments}")
    return [as_type(argument) for argument in arguments]


def as_location(argument: Attribute | str) -> Attribute:
    attribute = as_attribute(argument)
    if attribute.kind not in LOCATION_KINDS:
        raise TypeError(f"expected a location, but got {attribute}")
    return attribute


def as_integer(argument: int) -> int:
    if type(argument) is not int and not isinstance(argument, Integral):
        raise _wrong_class("an integer", argument)
    return int(argument)


def _as_string(argument: str) -> bytes:
    if not isinstance(argument, str):
        raise _wrong_class("a str", argument)
    return encode(argument)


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
        if _as_string(name) and name in FLOAT_WIDTHS:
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
        return cls(
            cls.KINDS[0], (ArrayAttr.get(as_types(inputs)), ArrayAttr.get(as_types(results)))
        )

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


class Opaque(Attribute):
    """A type or attribute of an unregistered dialect. An attribute's one parameter is its type."""

    __slots__ = ()
    KINDS = ("!builtin.opaque", "#builtin.opaque")

    @property
    def namespace(self) -> str:
        return decode(self.data).partition(".")[0]

    @property
    def body(self) -> str:
        """The text after the dialect's name: "ptr<1>" for `!llvm.ptr<1>`."""
        return decode(self.data).partition(".")[2]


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


def bit_width(type_: Attribute) -> int:
    """The bits in a constant of an integer, float or index type."""
    return type_.width if isinstance(type_, IntegerType | FloatType) else 64


def byte_width(type_: Attribute) -> int:
    """The bytes that one number of the type takes in a float or dense attribute."""
    return max(1, (bit_width(type_) + 7) // 8)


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
            raise _wrong_class("a number", value)
        if math.isnan(value):
            raise ValueError("there are many NaNs; give one to FloatAttr.from_bits")
        digits = f"{float(value):.17e}".replace("inf", "1.0e999")
        return cast("FloatAttr", _parsed(f"{digits} : {_as_float_type(type_).name}"))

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
        return cls(cls.KINDS[0], (), _as_string(value))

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
            raise _wrong_class("a list of attributes", elements)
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
            raise _wrong_class("a mapping", entries)
        if "" in entries:
            raise ValueError("the name of an attribute cannot be empty")
        keys = sorted(entries, key=_as_string)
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


def operation_name(name: str) -> Attribute:
    """What a constraint sees of a related operation. No program can spell one."""
    return Attribute("#irdlvm.operation", (), encode(name))


I1 = IntegerType.get(1)
I32 = IntegerType.get(32)
I64 = IntegerType.get(64)
INDEX = Attribute("!builtin.index")
NONE = Attribute("!builtin.none")
UNIT = Attribute("#builtin.unit")
UNKNOWN_LOCATION = Attribute("#builtin.unknown_loc")
LOCATION_KINDS = frozenset(
    f"#builtin.{name}"
    for name in ("unknown_loc", "name_loc", "file_line_range", "call_site_loc", "fused_loc")
)

# The kinds without a class of their own hold:
#
#   !builtin.tuple                    parameters: the members
#   #builtin.dense_string_elements    parameters: the type, then the strings (one if all are equal)
#   #builtin.dense_resource_elements  parameters: the type; data: the resource's name
#   #builtin.sparse_elements          parameters: the type, dense indices, dense values
#   #builtin.strided_layout           data: the offset, then the strides, as int64
#   #builtin.distinct                 parameters: the attribute; data: its number, as uint64
#   #builtin.name_loc                 parameters: the name, the child location
#   #builtin.file_line_range          parameters: the file; data: line, column, end line and end
#                                     column, as uint32
#   #builtin.call_site_loc            parameters: the callee, the caller
#   #builtin.fused_loc                parameters: an array of locations, then any metadata
