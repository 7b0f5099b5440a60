"""Values for the unknown arrays that `read` terms look into.

An assignment gives a cell its value under the term that reads it at constant indices. The other
cells follow from the value of `SEED`, so that a few numbers describe arrays of any size.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from zlib import crc32

from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, rebuild, variable
from irdlvm.terms.primitives import BOOL, Sort

SEED = variable(Sort(32), "cells")
_SMALL = 9


def cell(read: Term, index: Sequence[int]) -> Term:
    return rebuild(read, [own.like(i) for own, i in zip(read.operands, index, strict=True)])


def cell_value(values: Mapping[Term, int], read: Term, index: Sequence[int]) -> int:
    """A truth is false unless it is given. An even seed gives small numbers above zero."""
    given = values.get(cell(read, index))
    if given is not None or read.sort == BOOL:
        return given or 0
    seed, sort = values.get(SEED, 0), read.sort
    noise = crc32(f"{seed} {read.name} {tuple(index)}".encode()) * 0x9E3779B97F4A7C15 >> 24
    small = noise % (2 * _SMALL + 1) - _SMALL if seed % 2 else noise % _SMALL + 1
    if sort.is_float:
        return sort.format.encode(small / 7 if seed % 4 == 3 else float(small))
    return (noise if seed % 8 == 7 else small) & sort.mask


def rebuild_reading(values: Mapping[Term, int], term: Term, operands: Sequence[Term]) -> Term:
    """Like `rebuild`, and a read at constant indices becomes the value of its cell."""
    index = [operand.value for operand in operands if operand.value is not None]
    if term.kind is Kind.READ and len(index) == len(operands):
        return term.like(cell_value(values, term, index))
    return rebuild(term, operands)
