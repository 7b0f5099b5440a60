"""`.irdlbc` images: IRDL source together with its bytecode. `docs/images.md` gives the layout."""

from __future__ import annotations

import json
import os
import struct
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from hashlib import sha256
from operator import index
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from irdlvm.diagnostics import LoadError, Location, error
from irdlvm.ir import INDEX, NONE, UNIT, Attribute, FloatType, IntegerAttr, IntegerType
from irdlvm.ir.attributes import decode, encode
from irdlvm.ir.builtin_types import SIGNEDNESS
from irdlvm.irdl.model import Library
from irdlvm.vm import FINGERPRINT, Program, validate

MAGIC = b"\x89IRDLBC\n"
VERSION = 1  # Of the programs section. The layout of all that precedes it never changes.

_HEADER = struct.Struct("<8sIQQ")  # Magic, version, size of the sources, size of the programs.
_SOURCE = struct.Struct("<IQ")  # Size of the name, size of the text.
_DIGEST_SIZE = sha256().digest_size
_COMPILER_PARTS = ("irdl", "vm")
_MAX_WIDTH = 1 << 12
_MAX_DEPTH = 16
_PLAIN = {INDEX, NONE, UNIT, *map(Attribute, FloatType.KINDS)}
_TEXT_KINDS = ("#builtin.string", "#irdlvm.operation")


class Image(NamedTuple):
    sources: list[tuple[str, bytes]]
    programs: dict[str, Program]  # Empty if another release wrote them.


class Compiler(Protocol):
    def load(self, *paths: str | os.PathLike[str]) -> Library: ...
    def program(self, name: str, /) -> Program: ...


def write_image(context: Compiler, paths: Sequence[str | os.PathLike[str]]) -> bytes:
    """Load IRDL files, or other images, into the context, and return their image."""
    names = [name for dialect in context.load(*paths).dialects for name in dialect.definitions]
    sources = []
    for path in (os.fspath(each) for each in paths):
        data = Path(path).read_bytes()
        sources += read_image(data, path).sources if data.startswith(MAGIC) else [(path, data)]
    return pack_image(Image(sources, {name: context.program(name) for name in names}))


def pack_image(image: Image) -> bytes:
    sources = b"".join(
        _SOURCE.pack(len(encode(name)), len(text)) + encode(name) + text
        for name, text in image.sources
    )
    programs = json.dumps(_pack_programs(image.programs), separators=(",", ":")).encode()
    body = _HEADER.pack(MAGIC, VERSION, len(sources), len(programs)) + sources + programs
    return body + sha256(body).digest()


def read_image(data: bytes, name: str) -> Image:
    """Check an image and take it apart. Raises LoadError for any damage."""
    try:
        return _unpack(data)
    except ValueError as problem:
        reason = str(problem)
    except (struct.error, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
        reason = "its contents are malformed"
    raise LoadError(error(f"the image is damaged: {reason}; compile it again", Location(name)))


def _unpack(data: bytes) -> Image:
    if len(data) < _HEADER.size:
        raise ValueError("it ends within its header")
    magic, version, sources_size, programs_size = _HEADER.unpack_from(data)
    middle = _HEADER.size + sources_size
    end = middle + programs_size
    if magic != MAGIC:
        raise ValueError("it does not start as an image does")
    if len(data) != end + _DIGEST_SIZE:
        raise ValueError(f"it has {len(data)} bytes instead of {end + _DIGEST_SIZE}")
    if sha256(data[:end]).digest() != data[end:]:
        raise ValueError("its checksum is wrong")
    sources = list(_unpack_sources(data[_HEADER.size : middle]))
    if version != VERSION:
        return Image(sources, {})
    return Image(sources, _unpack_programs(json.loads(data[middle:end])))


def _unpack_sources(section: bytes) -> Iterator[tuple[str, bytes]]:
    end = 0
    while end < len(section):
        name_size, text_size = _SOURCE.unpack_from(section, end)
        start = end + _SOURCE.size + name_size
        end = start + text_size
        if end > len(section) or section.startswith(MAGIC, start):
            raise ValueError("a source is malformed")
        yield decode(section[start - name_size : start]), section[start:end]


@cache
def _stamp() -> str:
    """Names the compiler by its code: a mended one must not run what a faulty one made."""
    package = Path(__file__).parent.parent
    modules = sorted(path for part in _COMPILER_PARTS for path in (package / part).glob("*.py"))
    return f"{FINGERPRINT}/{sha256(b''.join(map(Path.read_bytes, modules))).hexdigest()}"


class _Constants:
    """The attributes of an image, children first.

    The core trusts the bytes of a constant, so only kinds that are simple to check are stored.
    """

    def __init__(self) -> None:
        self.depths: dict[Attribute, int] = {}

    def admit(self, value: Attribute) -> bool:
        if value not in self.depths and all(each in self.depths for each in value.parameters):
            depth = 1 + max((self.depths[each] for each in value.parameters), default=0)
            if depth <= _MAX_DEPTH and _is_well_formed(value):
                self.depths[value] = depth
        return value in self.depths


def _is_well_formed(value: Attribute) -> bool:
    if isinstance(value, IntegerType):
        width, signedness = struct.unpack("<II", value.data)
        return not value.parameters and width <= _MAX_WIDTH and signedness < len(SIGNEDNESS)
    if isinstance(value, IntegerAttr):
        is_integer = value.type is INDEX or isinstance(value.type, IntegerType)
        return is_integer and IntegerAttr.get(value.value, value.type) is value
    if value.kind in _TEXT_KINDS:
        return not value.parameters
    return value in _PLAIN or (value.kind == "#builtin.array" and not value.data)


def _pack_programs(programs: Mapping[str, Program]) -> dict[str, object]:
    constants = _Constants()
    users: dict[Program, list[str]] = {}
    for name, program in programs.items():
        parts = (p for each in program.constants if not isinstance(each, str) for p in each.walk())
        if not program.depends_on_context and all(map(constants.admit, parts)):
            users.setdefault(program, []).append(name)
    numbers = {value: number for number, value in enumerate(constants.depths)}
    return {
        "compiler": _stamp(),
        "constants": [[v.kind, [numbers[p] for p in v.parameters], v.data.hex()] for v in numbers],
        "programs": [
            {
                "for": names,
                "code": program.code.hex(),
                "pool": [c if isinstance(c, str) else numbers[c] for c in program.constants],
                "registers": program.registers,
                "variables": program.variables,
            }
            for program, names in users.items()
        ],
    }


def _unpack_programs(section: Any) -> dict[str, Program]:
    if section["compiler"] != _stamp():
        return {}
    constants = _Constants()
    table: dict[int, Attribute] = {}
    for kind, children, data in section["constants"]:
        value = Attribute(str(kind), tuple(table[i] for i in children), bytes.fromhex(data))
        if not constants.admit(value):
            raise ValueError("a constant is malformed")
        table[len(table)] = value
    programs, valid = {}, set()
    for entry in section["programs"]:
        pool = tuple(_kind(c) if isinstance(c, str) else table[c] for c in entry["pool"])
        counts = index(entry["registers"]), index(entry["variables"])
        program = Program(bytes.fromhex(entry["code"]), pool, *counts)
        # Many programs differ only in which constants of a kind they hold.
        shape = (program.code, *counts, *(None if isinstance(c, str) else c.kind for c in pool))
        if shape not in valid:
            validate(program)
            valid.add(shape)
        programs.update(dict.fromkeys(map(str, entry["for"]), program))
    return programs


def _kind(name: str) -> str:
    if not encode(name).startswith((b"!", b"#")) or "." not in name:
        raise ValueError("the name of a kind is malformed")
    return name
