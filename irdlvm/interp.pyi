"""The Cython core. Its sources are in interp/."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from mmap import mmap
from typing import Any, Generic, Protocol

from _typeshed import ReadableBuffer
from typing_extensions import TypeVar

FINGERPRINT: int  # Of the instruction tables that it was built with.
MAX_NESTING: int
MAX_DIGITS: int
MAX_AFFINE_DEPTH: int
MAX_AFFINE_IDENTIFIERS: int
MAX_SEARCH_STEPS: int
MAX_INPUT_BYTES: int
STEPS_PER_SUBJECT: int
PADDING: int  # A text followed by this many zero bytes is read in place.
BUILTIN_KINDS: tuple[str, ...]
FLOAT_LAYOUTS: dict[str, dict[str, int]]  # By kind: width, mantissa, bias and specials.

class Flag(IntEnum):
    DEFINED = ...
    DIALECT_KNOWN = ...
    KEPT_OPAQUE = ...
    HAS_SYNTAX = ...
    HAS_VERIFIER = ...
    HAS_RULES = ...
    HAS_NATIVE_CHECKS = ...
    SKIPS_NATIVE_CHECKS = ...
    IS_STOCK = ...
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
    LATE_ERROR = ...
    BROKEN_RULE = ...
    RULE_LIMIT = ...
    NATIVE_CHECKS = ...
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

# irdlvm.ir.Attribute. It is a parameter here because its module imports this one.
_Attribute = TypeVar("_Attribute", default=Any)

class Code(Protocol):
    @property
    def code(self) -> bytes: ...
    @property
    def constants(self) -> Sequence[object]: ...
    @property
    def registers(self) -> int: ...
    @property
    def variables(self) -> int: ...

class Host(Protocol[_Attribute]):
    """What a session asks of Python. It asks once for each part of each definition."""

    def describe(self, name: str, is_operation: bool) -> tuple[int, str | None, str | None]:
        """Flags, default dialect and implicit terminator."""

    def syntax(self, name: str) -> Code: ...
    def program(self, name: str) -> Code: ...
    def rules(self, name: str) -> Code: ...
    def has_trait(self, name: str, trait: str) -> bool: ...
    def predicate(self, name: _Attribute, subject: _Attribute) -> bool | None: ...
    def view(self, name: _Attribute, subject: _Attribute) -> _Attribute | None: ...

class Refused(ValueError):
    """An attribute from Python is malformed, or past a limit."""

class FindingRecord:
    category: int
    offset: int
    message: str
    op: int
    a: int  # These two fill the message's fields, as nodes or as numbers.
    b: int
    note: str | None
    note_offset: int
    note_is_mlirs: bool
    definition: str  # The one whose rule stopped, or that left it undecided.
    number: int  # Where in the rule's code, or how often.

class OperationRecord(Generic[_Attribute]):
    name: str
    offset: int
    block: int
    operands: list[int]
    results: range
    attributes: dict[str, _Attribute]
    # Of an unregistered operation. What is not a dictionary is one entry, without a key.
    properties: list[tuple[_Attribute | None, _Attribute]] | None
    successors: list[int]
    regions: list[int]

class RegionRecord:
    op: int
    blocks: list[int]

class BlockRecord:
    region: int
    offset: int
    arguments: range
    operations: list[int]

class ValueRecord(Generic[_Attribute]):
    type: _Attribute
    block: int
    op: int  # 0 for a block argument.
    name: str | None
    offset: int | None
    location: _Attribute | None

class ResourceRecord(Generic[_Attribute]):
    of_dialect: bool
    group: _Attribute
    key: _Attribute
    value: _Attribute | bytes  # A string, a boolean, or a blob that starts with its alignment.

_Record = TypeVar("_Record", bound=tuple[object, ...])

class Session(Generic[_Attribute]):
    """A store of attributes, the definitions linked into it, and the IR of one program.

    One thread uses it at a time. Operations, values, blocks and regions are indices, and
    operation 0 is the implicit module. `run`, `verify` and each `build` return the number of
    findings. An offset is into the whole source, or after `build` into its origins.
    """

    def __init__(self, host: Host[_Attribute], make_attribute: type[_Attribute]) -> None: ...
    def run(
        self,
        source: ReadableBuffer,
        start: int,
        end: int,
        options: int,
        aliases: Mapping[str, _Attribute] | None = None,
    ) -> int:
        """Read `source[start:end]` without the GIL."""

    def build(self, operation: object, options: int, origins: list[Any]) -> int:
        """Take an irdlvm.ir.Operation, as `root`, with all around it. Fills `origins`."""

    def build_alone(
        self,
        name: str,
        operand_types: Iterable[_Attribute],
        result_types: Iterable[_Attribute],
        attributes: Mapping[str, _Attribute],
        options: int,
    ) -> int: ...
    def build_attribute(self, attribute: _Attribute, options: int) -> int: ...
    def evaluate(self, rule: str, inputs: Sequence[_Attribute | None]) -> _Attribute | None:
        """The value of a rule's expression, which must take these inputs. None if it has none."""

    def combine_affine(self, kind: str, left: _Attribute, right: _Attribute) -> _Attribute: ...
    def affine_text(self, attribute: _Attribute) -> str: ...
    def refusal(self) -> str:
        """The last finding, worded without the dialects that a diagnostic needs."""

    def verify(self) -> int:
        """Verify what was read without VERIFY."""

    def recycle(self) -> bool:
        """Forget the program and keep the definitions. False if it is better dropped."""

    def findings(self) -> list[FindingRecord]: ...
    def attribute(self, node: int) -> _Attribute: ...
    @property
    def parsed_attribute(self) -> _Attribute: ...
    @property
    def operation_count(self) -> int:
        """0 unless the program was taken to its end."""

    @property
    def root(self) -> int:
        """The operation that `build` was given. 0 for a text."""

    def operation(self, index: int) -> OperationRecord[_Attribute]: ...
    def location(self, operation: int) -> _Attribute | None: ...
    def children(self, index: int, record: type[_Record]) -> list[_Record]:
        """The operations directly inside one, with the fields of irdlvm.irdl.files.Node."""

    def region(self, index: int) -> RegionRecord: ...
    def block(self, index: int) -> BlockRecord: ...
    def value(self, index: int) -> ValueRecord[_Attribute]: ...
    def resolve_symbol(self, user: int, reference: _Attribute) -> int: ...
    def aliases(self) -> dict[str, _Attribute]: ...
    def resources(self) -> list[ResourceRecord[_Attribute]]: ...
