"""The Cython core. Its sources are in interp/."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from typing import Any, Generic, NoReturn, Protocol, overload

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
    NO_PROPERTIES = ...
    SEGMENTS_PROPERTY = ...
    OPTIONAL_SYMBOL = ...
    EXTERNAL = ...
    VECTOR_ELEMENT = ...
    MEMREF_ELEMENT = ...

class Option(IntEnum):
    ALLOW_UNREGISTERED = ...
    VERIFY = ...
    ONE_ATTRIBUTE = ...

class Version(IntEnum):
    LATEST_VERSION = ...

WIRE_BITS: int

class Wire(IntEnum):
    WIRE_attribute = ...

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

class FileMapping:
    """Puts a file over the start of the memory. It is false if that could not be done."""

    has_shrunk: bool  # Then zeros were read in place of what the file lost.
    def __init__(self, memory: Any, file: int, size: int) -> None: ...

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
    def printer(self, name: str) -> Code: ...
    def encoding(self, name: str) -> Code: ...
    def program(self, name: str) -> Code: ...
    def rules(self, name: str) -> Code: ...
    def has_trait(self, name: str, trait: str) -> bool: ...
    def no_segments(self, name: str) -> Any: ...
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

class PartHandle:
    """A view of an operation or a value. Only `Handles` makes one."""

    id: int
    tree: Any

class OperationHandle(PartHandle):
    def walk_in_text_order(self) -> Iterator[Any] | None:
        """None if some syntax has its regions in another order than the generic form."""

class ValueHandle(PartHandle): ...

_Handle = TypeVar("_Handle", bound=PartHandle)

class Handles(Generic[_Handle]):
    """The one view of each operation of a session, or of each value."""

    def __init__(self, tree: object, session: Session[Any], view: type[_Handle]) -> None: ...
    def link(self, operations: Handles[Any], values: Handles[Any]) -> None: ...
    def __getitem__(self, index: int) -> _Handle: ...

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
        """Read `source[start:end]`, which is text or bytecode, without the GIL."""

    def build(self, operation: object, options: int, origins: list[Any]) -> int:
        """Take an irdlvm.ir.Operation, as `root`, with all around it.

        `origins` gets the operations, blocks and values that offsets stand for.
        """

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
    def signature(self, index: int) -> tuple[Any, ...] | None:
        """Its name, and then all else that it has. None if it has regions or successors."""

    def location(self, operation: int) -> _Attribute | None: ...
    def children(self, index: int, record: type[_Record]) -> list[_Record]:
        """The operations directly inside one, with the fields of irdlvm.irdl.files.Node."""

    def region(self, index: int) -> RegionRecord: ...
    def block(self, index: int) -> BlockRecord: ...
    def value(self, index: int) -> ValueRecord[_Attribute]: ...
    def resolve_symbol(self, user: int, reference: _Attribute) -> int: ...
    def aliases(self) -> dict[str, _Attribute]: ...
    def resources(self) -> list[ResourceRecord[_Attribute]]: ...

class BytecodePlaces:
    """What the positions in `source[start:end]` stand for. Damage makes them stand for nothing."""

    def __init__(self, source: ReadableBuffer, start: int, end: int) -> None: ...
    def recorded(self, position: int) -> tuple[str, int, int] | None:
        """The first file, line and column in the location of an operation or an argument."""

    def text_start(self, position: int) -> int:
        """Where the type or attribute starts that it is inside, or 0."""

def operation_bytecode(
    session: Session[Any], op: int, version: int, places: object, resources: list[Any]
) -> bytes:
    """Raises Refused with a message and an offset. `places` is as for `print_operation`."""

def is_from_newer_mlir(session: Session[Any]) -> bool: ...
def print_for_newer_mlir(session: Session[Any]) -> None: ...
def print_operation(
    session: Session[Any],
    op: int,
    generic: bool,
    debug_info: bool,
    local_scope: bool,
    places: Any,
    kept_aliases: Mapping[str, Any],
    ending: bytes,
) -> tuple[bytes, list[Any]]:
    """The text, and the raw texts in it that may mention aliases.

    `places` gives the locations of what has none. For a text, it turns the offset of its start into
    the file's name as an attribute, a line and a column. Otherwise it lists one for each position.
    """

def spell_attribute(session: Session[Any], attribute: Any, limit: int | None) -> bytes:
    """In an idle session. It stops somewhere past the limit."""

class Handle:
    """An operand, a block or a region, as one call of a plugin knows it."""

class FormatParser:
    """What a plugin parses with. docs/formats.md describes the methods up to `fail`."""

    region_count: int
    def at(self, token: str) -> bool: ...
    def accept(self, token: str) -> bool: ...
    def expect(self, token: str) -> None: ...
    def keyword(self) -> str: ...
    def integer(self) -> int: ...
    def type(self) -> Any: ...
    def attribute(self) -> Any: ...
    def dictionary(self) -> Any: ...
    def operand(self) -> Handle: ...
    def successor(self) -> Handle: ...
    def argument(self) -> Handle: ...
    def region(self, argument_types: Any = (), arguments: Any = None) -> Handle: ...
    def fail(self, message: str) -> NoReturn: ...
    def items(self, slot: int, sort: str) -> list[Any]: ...
    def fill(self, slot: int, sort: str, items: list[Any]) -> None: ...
    def add_entries(self, dictionary: Any) -> None: ...

class FormatPrinter:
    """What a plugin prints with. docs/formats.md describes the methods up to `fail`."""

    def write(self, text: str) -> None: ...
    def attribute(self, attribute: Any) -> None: ...
    def operand(self, operand: Handle) -> None: ...
    def successor(self, block: Handle) -> None: ...
    def argument_types(self, region: Handle) -> list[Any]: ...
    def argument(self, region: Handle) -> None: ...
    def arguments(self, region: Handle) -> list[Handle]: ...
    def region(self, region: Handle) -> None: ...
    def fail(self) -> NoReturn: ...
    def items(self, slot: int, sort: str, is_read_only: bool, is_single: bool) -> list[Any]: ...
    def entries(self, slot: int) -> Any: ...

# Editable IR. irdlvm/ir/editable.py narrows the types.

def set_editable_classes(
    operation: type, value: type, block: type, region: type, entries: type
) -> None: ...
def thaw(top: OperationHandle) -> OperationNode:
    """An editable copy of a parsed operation that uses nothing from outside."""

def nested_in(root: OperationNode) -> list[Any]:
    """The operations inside it, in the order of the text."""

class ValueNode:
    use_count: int
    @property
    def uses(self) -> list[tuple[Any, int]]:
        """Each user, with the index of its operand."""

    @property
    def users(self) -> list[Any]: ...
    def give_uses(self, new: ValueNode) -> None: ...

class OperationNode:
    @property
    def is_used(self) -> bool: ...
    def link_operands(self, values: list[Any]) -> None: ...
    def detach(self) -> None:
        """Take it out of its block. It still uses its operands."""

    def dissolve(self) -> None:
        """Take it and all inside it out of their blocks, and make them use nothing."""

_Operation = TypeVar("_Operation")

class OperationList(Sequence[_Operation]):
    first: _Operation | None
    last: _Operation | None
    def __init__(self, block: object) -> None: ...
    def put(self, operation: _Operation, before: _Operation | None) -> None: ...
    @overload
    def __getitem__(self, index: int) -> _Operation: ...
    @overload
    def __getitem__(self, index: slice) -> list[_Operation]: ...
    def __len__(self) -> int: ...

# Rewriting. interp/edit/matching.pyx describes the instructions.

class MatchStep(IntEnum):
    CHECK_EQUAL = 0
    CHECK_NAME = 1
    CHECK_OPERAND_COUNT = 2
    CHECK_RESULT_COUNT = 3
    GET_OPERAND = 4
    GET_RESULT = 5
    GET_ITEM = 6
    GET_ATTRIBUTE = 7
    GET_CALLED = 8
    GET_TYPE = 9
    GET_OWNER = 10
    GET_EACH = 11

class Matcher:
    def __init__(
        self,
        pattern: object,
        code: Iterable[int],
        registers: Iterable[object],
        nodes: Mapping[Any, int],
        operations: Iterable[int] | None,
    ) -> None: ...
    def at(self, root: OperationNode) -> Iterable[dict[Any, tuple[Any, ...]]]:
        """What each node stands for, in each match."""

class DeadCode:
    """Without regions, only an operation's name, types, attributes and `around` may matter."""

    def __init__(
        self, may_drop: Callable[[Any], bool], around: Callable[[Any], object]
    ) -> None: ...
    def drop(self, suspects: Iterable[OperationNode]) -> None:
        """Erase those that are dead, and whatever only they kept alive."""

class Chain:
    """A run of rewrites that each work on what the last one left."""

    length: int
    pattern: Any
    earlier: Chain | None

class Rewriter:
    """A subclass gives `matchers(name)` by rank, `plan(root, pattern, bindings)` and `give_up`."""

    current: Any
    size: int
    rewrites: int
    applied: dict[Any, int]
    chain_limit: int
    rewrite_limit: int
    def __init__(
        self,
        top: OperationNode,
        dead: DeadCode,
        ranks: int,
        depth: int,
        inner_names: Iterable[str | None],
    ) -> None: ...
    def run(self) -> None: ...
