"""A pipeline as mlir-opt writes one, taken apart into passes that run one at a time."""

from __future__ import annotations

import re
from typing import NamedTuple

from irdlvm.diagnostics import LoadError, Location, error

MODULE = "builtin.module"
_ROOTS = (MODULE, "any")
_NAME = re.compile(r"\s*-{0,2}([A-Za-z_][\w.$-]*)\s*")
_CLOSERS = {"{": "}", "[": "]", "(": ")"}
_QUOTES = "'\""


class Pass(NamedTuple):
    name: str
    options: str = ""
    anchors: tuple[str, ...] = ()  # The operations that it is nested in, from the root on.

    @property
    def flag(self) -> str:
        """Given as a flag of its own, a pass is nested wherever it belongs."""
        if self.anchors:
            return f"--pass-pipeline={self._nested_in(self.anchors)}"
        return f"--{self.name}={self.options}" if self.options else f"--{self.name}"

    def _nested_in(self, anchors: tuple[str, ...]) -> str:
        text = f"{self.name}{{{self.options}}}" if self.options else self.name
        return "".join(f"{anchor}(" for anchor in anchors) + text + ")" * len(anchors)

    def __str__(self) -> str:
        return self._nested_in(self.anchors[1:])


class _Reader:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def refuse(self, expected: str) -> LoadError:
        before, after = self.text[: self.at][-100:], self.text[self.at :][:100]
        place = Location("<passes>", 1, self.at + 1, before, after)
        return LoadError(error(f"expected {expected}", place))

    def take(self, mark: str) -> bool:
        while self.text[self.at : self.at + 1].isspace():
            self.at += 1
        is_next = self.text.startswith(mark, self.at)
        self.at += is_next
        return is_next

    def name(self) -> str:
        match = _NAME.match(self.text, self.at)
        if not match:
            raise self.refuse("the name of a pass; options go in braces, as in 'a{b=1,2},c'")
        self.at = match.end()
        return match[1]

    def up_to(self, ends: str) -> str:
        """The text before the first of these that is in no brackets and no quotes."""
        start, expected = self.at, list[str]()
        while self.at < len(self.text) and (expected or self.text[self.at] not in ends):
            mark = self.text[self.at]
            if expected and mark == expected[-1]:
                expected.pop()
            elif not (expected and expected[-1] in _QUOTES) and mark in (*_CLOSERS, *_QUOTES):
                expected.append(_CLOSERS.get(mark, mark))
            self.at += 1
        if expected:
            raise self.refuse(f"'{expected[-1]}'")
        return self.text[start : self.at].strip()

    def options(self) -> str:
        if self.take("="):
            return self.up_to(",)")
        if not self.take("{"):
            return ""
        options = self.up_to("}")
        if not self.take("}"):
            raise self.refuse("'}'")
        return options


def parse_pipeline(text: str) -> list[Pass]:
    """Such as `cse,canonicalize{top-down=false}` or `builtin.module(func.func(cse),inline)`."""
    reader = _Reader(re.sub(r"^\s*-{0,2}pass-pipeline=", "", text))
    passes, anchors, outermost = list[Pass](), list[str](), 0
    while True:
        outermost += not anchors
        name = reader.name()
        if reader.take("("):
            anchors.append(name)
            if not reader.take(")"):
                continue
            anchors.pop()
        else:
            passes.append(Pass(name, reader.options(), tuple(anchors)))
        while anchors and reader.take(")"):
            anchors.pop()
        if not reader.take(","):
            break
    if anchors or reader.at < len(reader.text):
        raise reader.refuse("',' or ')'" if anchors else "',' between passes")
    if not passes:
        raise reader.refuse("a pass in the pipeline")
    if outermost == 1 and passes[0].anchors and passes[0].anchors[0] in _ROOTS:
        return passes
    return [p._replace(anchors=(MODULE, *p.anchors)) if p.anchors else p for p in passes]
