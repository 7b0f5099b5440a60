"""Flat lists of pieces, in which every attribute stays visible until aliases are chosen."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from irdlvm.ir import UNIT, Attribute, FunctionType, Region
from irdlvm.ir.attributes import encode
from irdlvm.ir.literals import keyword_or_quoted
from irdlvm.ir.spelling import Piece


class RegionMark:
    """Where a region goes among an operation's pieces, and how it is written."""

    __slots__ = ("default_dialect", "elides_terminator", "labels_entry", "region")

    def __init__(
        self,
        region: Region,
        labels_entry: bool = False,
        elides_terminator: bool = False,
        default_dialect: str = "",
    ) -> None:
        self.region = region
        self.labels_entry = labels_entry
        self.elides_terminator = elides_terminator
        self.default_dialect = default_dialect

    def __iter__(self) -> Iterator[Piece]:
        """As a piece it has no text: the operation printer puts the region in its place."""
        return iter(())


def is_one_empty_block(region: Region) -> bool:
    blocks = region.blocks
    return len(blocks) == 1 and not blocks[0].operations and not blocks[0].arguments


def joined(items: Sequence[Piece]) -> list[Piece]:
    pieces: list[Piece] = [", "] * (2 * len(items) - 1)
    pieces[::2] = items
    return pieces


def joined_lists(items: Sequence[Sequence[Piece]]) -> list[Piece]:
    return [piece for item in items for piece in (", ", *item)][1:]


def after_arrow(types: Sequence[Attribute]) -> list[Piece]:
    if len(types) == 1 and not isinstance(types[0], FunctionType):
        return [types[0]]
    return ["(", *joined(types), ")"]


def signature(inputs: Sequence[Attribute], results: Sequence[Attribute]) -> list[Piece]:
    return ["(", *joined(inputs), ") -> ", *after_arrow(results)]


def dictionary(entries: Mapping[str, Attribute]) -> list[Piece]:
    pieces: list[Piece] = []
    for name in sorted(entries, key=encode):
        pieces += ", ", keyword_or_quoted(encode(name))
        if entries[name] is not UNIT:
            pieces += " = ", entries[name]
    return ["{", *pieces[1:], "}"]
