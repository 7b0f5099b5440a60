"""Types and attributes as immutable values. As in IRDL, a type is an attribute.

Every attribute is a `kind`, child `parameters` and raw `data`, exactly as the core stores it. Equal
attributes are the same object, so comparing or hashing one never walks it. The subclasses, most of
which are in builtin_types.py and builtin_attributes.py, only add accessors and constructors.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from numbers import Integral
from operator import attrgetter
from typing import ClassVar, Self, cast

from irdlvm.interp import Option, Session, WeakTable
from irdlvm.ir.spelling import Speller
from irdlvm.ir.walks import post_order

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
            raise wrong_class("a type or an attribute", parameter)


def wrong_class(wanted: str, argument: object) -> TypeError:
    return TypeError(f"expected {wanted}, but got {type(argument).__name__}")


class _NoDialects:
    """The host of a session that knows only what is built into the core."""

    def describe(self, name: str, is_operation: bool) -> tuple[int, None, None]:
        return 0, None, None


def builtin_session() -> Session[Attribute]:
    return Session(_NoDialects(), Attribute)  # type: ignore[arg-type]  # It is asked no more.


@lru_cache(maxsize=1024)
def parse_builtin(text: str) -> Attribute:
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
        raise wrong_class("a type, an attribute or its text", argument)
    return parse_builtin(argument)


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
        raise wrong_class("an integer", argument)
    return int(argument)


def as_string(argument: str) -> bytes:
    if not isinstance(argument, str):
        raise wrong_class("a str", argument)
    return encode(argument)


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


def operation_name(name: str) -> Attribute:
    """What a constraint sees of a related operation. No program can spell one."""
    return Attribute("#irdlvm.operation", (), encode(name))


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
