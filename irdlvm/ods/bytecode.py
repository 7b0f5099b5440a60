"""How MLIR's bytecode stores the properties that are not attributes."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from irdlvm.ods.positions import Position, is_unit
from irdlvm.ods.records import Record

_WRAPPERS = {"optional": "guarded one ", "SmallVector": "list "}


def native_fields(positions: Iterable[Position]) -> Iterator[str]:
    """The entries of `irdlvm.bytecode`."""
    for position in positions:
        if position.record.is_a("Property"):
            yield f"{position.name}: {_encoding(position.record) or 'native'}"


def _encoding(record: Record) -> str | None:
    """None unless it is ODS's own code that reads it."""
    while base := record.find("baseProperty"):
        if record.text("readFromMlirBytecode") != base.text("readFromMlirBytecode"):
            break
        record = base
    reader, storage = record.text("readFromMlirBytecode"), record.text("storageType")
    if is_unit(record):
        return "unit" if _calls(reader) == ["readBool"] else None
    if record.has("enum"):
        width = record["enum"].number("bitwidth")
        return f"varint i{width}" if _calls(reader) == ["readVarInt"] else None
    wrapper, lead = "", []
    if record.is_a("OptionalProp", "ArrayProp") and (
        match := re.fullmatch(r"[\w:]*(optional|SmallVector)<(.*)>", storage)
    ):
        wrapper, storage = _WRAPPERS[match[1]], match[2]
        lead = ["readBool" if match[1] == "optional" else "readVarInt"]
    if number := re.fullmatch(r"(u?)int(8|16|32|64)_t", storage):
        encoding, call = f"varint {number[1]}i{number[2]}", "readVarInt"
    elif storage in ("bool", "std::string"):
        encoding, call = ("bool", "readBool") if storage == "bool" else ("string", "readString")
    else:
        return None
    return wrapper + encoding if _calls(reader) == [*lead, call] else None


def _calls(code: str) -> list[str]:
    return re.findall(r"\$_reader\.(\w+)\(", code)
