"""The names in a line of MLIR that is being typed, and so may not parse."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import DiagnosticError
from irdlvm.irdl.model import Definition, Dialect

_ID = r"[A-Za-z_][\w$.]*"
_TOKEN = re.compile(
    rf"//.*"
    rf"|@(?P<dialect>{_ID})::@\"?(?P<symbol>[!#]?{_ID})"
    rf"|[%^@][\w$.-]*"
    rf"|(?P<name>[!#](?:{_ID})?|{_ID})"
    rf"|\"(?P<quoted>[!#]?(?:{_ID})?)(?:\"|(?=\(|\s*$))"
    rf"|\"(?:[^\"\\]|\\.)*\"?",
    re.ASCII,
)
_BEFORE_OPERATION = re.compile(r"(^|[={])\s*\"?$")


class Name(NamedTuple):
    text: str
    start: int
    end: int
    starts_operation: bool = False  # Whether it stands where the name of an operation can.
    is_symbol: bool = False  # `@dialect::@name`, as IRDL writes it.


def name_at(line: str, column: int) -> Name | None:
    """The name that touches the column; an empty one between tokens. None in other tokens."""
    for token in _TOKEN.finditer(line):
        if token.start() > column:
            break
        if token.end() < column:
            continue
        if token["symbol"]:
            short = token["symbol"].lstrip("!#")
            sigil = token["symbol"].removesuffix(short)
            return Name(f"{sigil}{token['dialect']}.{short}", *token.span(), is_symbol=True)
        group = token.lastgroup
        if group is None or not token.start(group) <= column <= token.end(group):
            return None
        return _name(line, *token.span(group))
    return _name(line, column, column)


def _name(line: str, start: int, end: int) -> Name:
    before = line[max(0, start - 200) : start]
    return Name(line[start:end], start, end, _BEFORE_OPERATION.search(before) is not None)


def resolve(name: Name, text: str, context: Context) -> Definition | None:
    """What a name in the text refers to."""
    if name.is_symbol:
        candidates = [sigil + name.text for sigil in ("!", "#", "")]
    elif "." in name.text:
        candidates = [name.text]
    elif name.starts_operation:
        # An enclosing operation lets the prefix go, as `func.func` does for `return`.
        used = [dialect for dialect in context.dialect_names if f"{dialect}." in text]
        candidates = [f"{dialect}.{name.text}" for dialect in ("builtin", "func", *used)]
    else:
        return None
    with suppress(DiagnosticError):
        return next(filter(None, map(context.definition, candidates)), None)
    return None


def completions(name: Name, column: int, context: Context) -> Iterator[Definition]:
    """The operations, or after a sigil the types or attributes, that could stand at the name."""
    typed = name.text[: column - name.start]
    sigil = typed[:1] if typed[:1] in ("!", "#") else ""
    prefix, dot, _ = typed.removeprefix(sigil).partition(".")
    if name.is_symbol or not (sigil or dot or name.starts_operation):
        return
    for dialect_name in [prefix] if dot else context.dialect_names:
        dialect: Dialect | None = None
        with suppress(DiagnosticError):  # The file that is broken shows its own errors.
            dialect = context.dialect(dialect_name)
        if dialect:
            start = f"{sigil}{dialect.name}."
            yield from (d for full, d in dialect.definitions.items() if full.startswith(start))
