"""Indenting C++ and TableGen, and breaking their long lines."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

WIDTH = 90
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|/\*.*?\*/| (?:\|\||&&|<<|>>|[<>=!]=?|[-+?:]) |, |->|.')
# A line breaks after these, and at the same depth rather after the earlier ones.
_BREAKS = (" || ", " && ", " ? ", " : ", " == ", " != ", " << ", " + ", ", ", " = ")


def braces(items: Iterable[str]) -> str:
    return "{" + ", ".join(items) + "}"


def indented(lines: Iterable[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def block(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{", *indented(lines), "}"]


def guarded(head: str, lines: Iterable[str]) -> list[str]:
    """An `if` or a loop, without braces around one simple statement."""
    body = list(lines)
    return [head, f"  {body[0]}"] if len(body) == 1 and "\n" not in body[0] else block(head, body)


def closure(head: str, lines: Iterable[str]) -> str:
    """A lambda, as a part of a line. Its own lines are indented from there."""
    body = list(lines)
    if len(body) == 1 and "\n" not in body[0] and len(body[0]) < WIDTH // 2:
        return f"{head} {{ {body[0]} }}"
    return "\n".join(block(head, _unnested(body)))


def laid_out(lines: Iterable[str]) -> str:
    return "\n".join(piece for line in _unnested(lines) for piece in _folded(line))


def _margin(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" "))]


def _unnested(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        first, *others = line.split("\n")
        yield from (first, *(_margin(line) + other for other in others))


class _Break(NamedTuple):
    depth: int  # In brackets.
    rank: int
    end: int  # Where the next line would start.


def _breaks(line: str) -> Iterator[_Break]:
    depth = 0
    for token in _TOKEN.finditer(line, len(_margin(line))):
        depth += (token[0] in ("(", "[", "{", "<")) - (token[0] in (")", "]", "}", ">"))
        if token[0] in _BREAKS:
            yield _Break(depth + (token[0] == " = "), _BREAKS.index(token[0]), token.end())
        elif (
            token[0] == "("
            and line[token.start() - 1].isalnum()
            and "()" not in line[token.start() :][:2]
        ):
            yield _Break(depth + 1, len(_BREAKS), token.end())


def _folded(line: str) -> Iterator[str]:
    """Each line ends at the last of the outermost places that fit."""
    if line.lstrip().startswith("//"):
        yield line
        return
    breaks, lead, start = list(_breaks(line)), "", 0
    depths: list[int] = []  # Of the breaks that the next line is inside.
    while len(lead) + len(line) - start > WIDTH:
        later = [x for x in breaks if x.end > start + (0 if lead else len(_margin(line)) + 8)]
        if not later:
            break
        fitting = [x for x in later if len(lead) + x.end - start <= WIDTH + 1] or later[:1]
        chosen = min(fitting, key=lambda x: (x.depth, x.rank, -x.end))
        yield lead + line[start : chosen.end].rstrip()
        depths = [*(x for x in depths if x < chosen.depth), chosen.depth]
        lead, start = _margin(line) + "    " * min(len(depths), 4), chosen.end
    yield lead + line[start:]
