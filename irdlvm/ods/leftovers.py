"""What an import leaves to C++."""

from __future__ import annotations

import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import printable
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Dialect
from irdlvm.ods.records import Record
from irdlvm.ods.scope import DialectScope
from irdlvm.syntax.scanning import stock_formats

_WIDTH = 97
_SHOWN = 3  # How many definitions a short line names.
_Users = Mapping[str, list[str]]


class Leftovers(NamedTuple):
    """Each mapping gives the names of the definitions that need something."""

    dialect: Dialect
    checks: _Users  # By native check.
    predicates: _Users  # By the text of the `irdl.c_pred`.
    syntax: _Users  # By what is missing.
    sources: Mapping[str, str]  # The C++ of each predicate, if text is kept.
    refused: Sequence[str]  # Why each format or default that is left out was refused.

    def lines(self, is_full: bool = False) -> Iterator[str]:
        dialect = self.dialect
        counts = [
            f"{len(items)} {word}{'s' * (len(items) != 1)}"
            for word, items in (
                ("operation", dialect.operations),
                ("type", dialect.types),
                ("attribute", dialect.attributes),
            )
        ]
        yield f"{dialect.name}: {', '.join(counts)}."
        predicates = {f"predicate {name}": users for name, users in self.predicates.items()}
        sections = {
            "Checks left to C++, which make a program undecided:": {**self.checks, **predicates},
            "Syntax left to C++:": self.syntax,
        }
        if not any(sections.values()):
            yield "Nothing is left to C++."
        for heading, section in sections.items():
            yield from [heading] if section else ()
            for what, users in sorted(section.items(), key=lambda x: (-len(x[1]), x[0])):
                yield from self._entry(what, users, is_full)
        for reason in self.refused:
            yield printable(f"Left out: {reason}")

    def _entry(self, what: str, users: list[str], is_full: bool) -> Iterator[str]:
        shown = users if is_full or len(users) <= _SHOWN else [*users[:_SHOWN], "..."]
        line = printable(f"{what} ({len(users)}): {', '.join(shown)}")
        yield from textwrap.wrap(
            line, _WIDTH, initial_indent="  ", subsequent_indent="      ", break_on_hyphens=False
        )
        if is_full and (source := self.sources.get(what.removeprefix("predicate "))):
            yield "      C++: " + printable(textwrap.shorten(source, 4 * _WIDTH))


def leftovers_of(
    dialect: Dialect, records: Mapping[str, Record], scope: DialectScope, refused: Sequence[str]
) -> Leftovers:
    checks, predicates, syntax = (defaultdict[str, list[str]](list) for _ in range(3))
    for check in dialect.native_checks:
        checks[check].append(dialect.name)
    for name, definition in dialect.definitions.items():
        for check in definition.native_checks:
            checks[check].append(name)
        reached = c.reachable(definition.roots)
        for text in dict.fromkeys(x.text for x in reached if isinstance(x, c.Predicate)):
            predicates[text].append(name)
        is_hand_written = name not in records or not records[name].text("assemblyFormat")
        has_parser = name in records and records[name].number("hasCustomAssemblyFormat")
        if name[0] in "!#" and is_hand_written and definition.format:
            syntax["parser of a type or attribute"].append(name)
        elif is_hand_written and has_parser:
            syntax["parser of an operation"].append(name)
        else:
            for directive in dict.fromkeys(re.findall(r"custom<\s*(\w+)", definition.format or "")):
                if directive not in dialect.formats and directive not in stock_formats():
                    syntax[f"custom<{directive}>"].append(name)
    if scope.lost_defaults:
        syntax["default value"] = scope.lost_defaults
    sources = {name: text for name, text in scope.pool.natives.items() if "$" in text}
    return Leftovers(
        dialect, checks, predicates, syntax, sources if scope.keeps_text else {}, refused
    )
