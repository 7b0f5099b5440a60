"""Formats. They are ODS's own, but for what ODS reads from a constraint's class and we cannot."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from irdlvm.cpp.translating import getter
from irdlvm.irdl.model import Slot
from irdlvm.ods.conditions import without_wrappers
from irdlvm.ods.positions import Position, is_plain, is_unit
from irdlvm.ods.records import Record

# A literal, a string, a directive's opening, a variable, or any other character.
_TOKEN = re.compile(
    r'`[^`]*`|"(?:[^"\\]|\\.)*"|[\w-]+\s*(?:<\s*\w+\s*>\s*)?\(|\$?\w+|\s+|.', re.DOTALL
)


def _tokens(text: str) -> list[str]:
    return [" " if token.isspace() else token for token in _TOKEN.findall(text.strip())]


class Parameter(NamedTuple):
    name: str
    style: str | None  # The element that writes it as ODS does, if its constraint does not say.
    is_optional: bool
    is_self_type: bool  # It follows the attribute after a colon.
    directive: str | None  # What to call its syntax, if C++ parses it.

    def __str__(self) -> str:
        if self.directive:
            return f"custom<{self.directive}>(${self.name})"
        return f"{self.style}(${self.name})" if self.style else f"${self.name}"


def of_type(text: str, parameters: Sequence[Parameter]) -> str:
    by_variable = {f"${x.name}": x for x in parameters}
    listed = [x for x in parameters if not x.is_self_type]
    are_plain = not any(x.style or x.directive for x in listed)
    written: list[str] = []
    around: list[str] = []  # What opened each parenthesis.
    for token in _tokens(text):
        if token.endswith("(") and token[0] != "`":
            around.append(token)
        elif token == ")" and around:
            around.pop()
        elif token in by_variable and not any(x.startswith(("custom", "ref")) for x in around):
            parameter = by_variable[token]
            may_be_empty = parameter.style == "list<some>" and parameter.is_optional and not around
            token = f"list({token})" if may_be_empty else str(parameter)
        elif token == "params" and not are_plain:
            is_struct = any(x.startswith("struct") for x in around)
            token = ", ".join(map(str, listed)) if is_struct else _in_order(listed)
        written.append(token)
    for each in parameters:
        if each.is_self_type and not re.search(rf"\${each.name}\b", text):
            written.append(f" self-type(${each.name})")
    return "".join(written).strip()


def _in_order(parameters: Sequence[Parameter]) -> str:
    """What `params` stands for."""
    first, *rest = parameters
    elements = [f"({first}^)?" if first.is_optional else str(first)]
    elements += [f"(`,` {x}^)?" if x.is_optional else f"`,` {x}" for x in rest]
    return " ".join(elements)


def hand_written(cpp_class: str, parameters: Iterable[Slot]) -> str:
    """A directive that nothing defines, so that values are opaque until a user supplies it."""
    return f"custom<{cpp_class}>({', '.join(f'${slot.name}' for slot in parameters)})"


def of_operation(operation: Record, positions: Sequence[Position]) -> str | None:
    if not operation.text("assemblyFormat"):
        return None
    by_variable = {f"${position.name}": position for position in positions}
    written: list[str] = []
    around: list[tuple[str, int]] = []  # What opened each parenthesis, and where.
    grouped: Position | None = None  # The variadic of variadics in the open `type(...)`.
    for token in _tokens(operation.text("assemblyFormat")):
        directives = [opening for opening, _ in around if opening != "("]
        is_argument = any(x.startswith(("custom", "ref", "functional")) for x in directives)
        if token.endswith("(") and token[0] != "`":
            around.append((token, len(written)))
        elif token == ")" and around:
            start = around.pop()[1]
            if grouped:
                token = _grouped("".join([*written[start:], token]), grouped, "ref(${})")
                del written[start:]
                grouped = None
        elif (position := by_variable.get(token)) and not is_argument:
            if directives and directives[-1].startswith("type"):
                grouped = position if position.record.has("segmentAttrName") else None
            else:
                token = _variable(position)
        written.append(token)
    return "".join(written)


def _grouped(variable: str, position: Position, sizes: str = "${}") -> str:
    return f"custom<Groups>({variable}, {sizes.format(position.record.text('segmentAttrName'))})"


def _variable(position: Position) -> str:
    variable, record = f"${position.name}", position.record
    if record.has("segmentAttrName"):
        return _grouped(variable, position)
    if not record.is_a("Property"):
        is_symbol = without_wrappers(record).name == "SymbolNameAttr"
        return f"symbol({variable})" if is_symbol and position.name != "sym_name" else variable
    while record.is_a("DefaultValuedProp", "ConfinedProp"):
        record = record["baseProperty"]
    if record.has("mnemonic"):
        return f'custom<NamedKeywords>("{record.text("mnemonic")}", {variable})'
    if is_unit(record):
        return f"set({variable}, 'unit')"
    if not is_plain(record):
        return f"custom<{getter(position.name).removeprefix('get')}Property>({variable})"
    if record.is_a("OptionalProp"):
        return f"custom<OptionalProperty>({variable})"
    if record.is_a("ArrayProp"):
        return f"custom<{'List' if record.is_a('IntArrayProp') else 'Array'}Property>({variable})"
    return variable


# What the directives above mean. A dialect gets those that it uses.
SUB_FORMATS = {
    "NamedKeywords": "($keyword, $value) $keyword `` `<` $value `>`",
    "OptionalProperty": "($value) one($value)",
    "ArrayProperty": "($value) `[` list($value) `]`",
    "ListProperty": "($value) list($value)",
}
