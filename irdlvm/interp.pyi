"""The Cython core. Its sources are in interp/."""

from collections.abc import Callable
from enum import IntEnum
from mmap import mmap
from typing import Generic, Protocol, TypeVar

from _typeshed import ReadableBuffer

from irdlvm.ir import Attribute
from irdlvm.vm import Program

FINGERPRINT: int  # Of the instruction tables that it was built with.
MAX_NESTING: int
MAX_DIGITS: int
MAX_SEARCH_STEPS: int
MAX_INPUT_BYTES: int
STEPS_PER_SUBJECT: int
PADDING: int  # A text followed by this many zero bytes is read in place.
BUILTIN_KINDS: tuple[str, ...]

class Flag(IntEnum):
    DEFINED = ...
    DIALECT_KNOWN = ...
    KEPT_OPAQUE = ...
    HAS_SYNTAX = ...
    HAS_VERIFIER = ...
    HAS_REGION = ...
    OPEN_ENDED = ...
    OPTIONAL_SYMBOL = ...
    VECTOR_ELEMENT = ...
    MEMREF_ELEMENT = ...

class Option(IntEnum):
    ALLOW_UNREGISTERED = ...
    VERIFY = ...
    ONE_ATTRIBUTE = ...

class Category(IntEnum):
    SYNTAX_ERROR = ...
    PAST_LIMIT = ...
    UNKNOWN_SYNTAX = ...
    NAME_ERROR = ...
    UNKNOWN_NAME = ...
    STRUCTURE_ERROR = ...
    REJECTED = ...
    UNKNOWN_PREDICATE = ...
    SEARCH_LIMIT = ...
    NEEDS_VERIFIER = ...

def map_file(memory: mmap, file: int, size: int) -> None:
    """Map an open file over the start of an anonymous, read-only mapping."""

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")

class WeakTable(Generic[_Key, _Value]):
    """Holds each value for as long as something else does. No key may compare in Python code."""

    def __len__(self) -> int: ...
    def get(self, key: _Key) -> _Value | None: ...
    def setdefault(self, key: _Key, value: _Value) -> _Value: ...

class Host(Protocol):
    """What a session asks of Python. It asks once for each part of each definition."""

    def describe(self, name: str, is_operation: bool) -> tuple[int, str | None, str | None]:
        """Flags, default dialect and implicit terminator."""

    def syntax(self, name: str) -> Program: ...
    def program(self, name: str) -> Program: ...
    def predicate(self, name: Attribute, subject: Attribute) -> bool | None: ...
    def view(self, name: Attribute, subject: Attribute) -> Attribute | None: ...
    def affine(self, text: bytes, is_set: bool, offset: int) -> bytes: ...

# Name, offset, operands, first result, result count, attributes, regions.
_Operation = tuple[str, int, list[int], int, int, dict[str, Attribute], list[int]]
_Record = TypeVar("_Record", bound=tuple[object, ...])
_Properties = list[tuple[Attribute | None, Attribute]]

class Session:
    """A store of attributes, the definitions linked into it, and the IR of one text.

    One thread uses it at a time. Operations, values, blocks and regions are indices, and
    operation 0 is the implicit module. Offsets are into the whole source.
    """

    def __init__(
        self, host: Host, make_attribute: Callable[[str, tuple[Attribute, ...], bytes], Attribute]
    ) -> None: ...
    def run(self, source: ReadableBuffer, start: int, end: int, options: int) -> int:
        """Read `source[start:end]` without the GIL. Returns the number of findings."""

    def verify(self) -> int:
        """Verify what was read without VERIFY."""

    def recycle(self) -> bool:
        """Forget the text and keep the definitions. False if it is better dropped."""

    def findings(self) -> list[tuple[int, int, str, int, int, int, str | None, int]]:
        """Category, offset, message, operation, a, b, note, and the note's offset."""

    def attribute(self, node: int) -> Attribute: ...
    @property
    def parsed_attribute(self) -> Attribute: ...
    @property
    def operation_count(self) -> int:
        """0 unless the text was read to its end."""

    def operation(self, index: int) -> _Operation: ...
    def children(self, index: int, record: type[_Record]) -> list[_Record]:
        """The operations directly inside one, each with its index and its first result's name."""

    def details(self, index: int) -> tuple[int, list[int], _Properties | None, Attribute | None]:
        """An operation's block, successors, properties and location."""

    def region(self, index: int) -> tuple[int, list[int]]:
        """Its operation and its blocks."""

    def block(self, index: int) -> tuple[int, int, int, list[int]]:
        """Its region, first argument, argument count and operations."""

    def value(
        self, index: int
    ) -> tuple[Attribute, int, int, str | None, int | None, Attribute | None]:
        """Its type, block, operation, name, offset and location."""

    def resolve_symbol(self, user: int, reference: Attribute) -> int: ...
    def aliases(self) -> dict[str, Attribute]: ...
    def sections(self) -> list[str]: ...
