"""Reading the arguments of a run, from text or from Python values."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from fractions import Fraction

from irdlvm.ir import Attribute, ShapedType
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Buffer, Owner, View
from irdlvm.semantics.layout import POISON, Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.shaped import from_tensor, shape_of
from irdlvm.semantics.tensors import Tensor, numbers
from irdlvm.semantics.values import Datum, Scalar, all_poison, is_buffer
from irdlvm.semantics.views import packed_allocation
from irdlvm.terms.language import TRUE, constant
from irdlvm.terms.primitives import Sort

_SIZES = re.compile(r"\s*(\d+(?:x\d+)*)\s*:(?=\s*\[)")


def read_argument(machine: Machine, type_: Attribute, given: object) -> Datum:
    """Raises `ValueError` if it is no value of the type."""
    layout = machine.layout
    spelled = layout.semantics.context.spell(type_)
    if layout.is_flat(type_):
        datum = _flat(layout, type_, _leaves(given), given)
        if machine.invariant(type_, datum) is not TRUE:
            raise ValueError(f"'{given}' breaks the invariant of '{spelled}'")
        return datum
    if not isinstance(type_, ShapedType):
        parts = layout.flatten([type_])
        values = given if isinstance(given, tuple) else (given,)
        if len(values) != len(parts):
            raise ValueError(f"'{spelled}' takes a tuple of its {len(parts)} parts")
        return sum((read_argument(machine, *pair) for pair in zip(parts, values, strict=True)), ())
    tensor = _tensor(layout, type_, given)
    if not is_buffer(type_):
        return from_tensor(layout, type_, tensor)
    buffer = Buffer.of(View.of(packed_allocation(machine, type_, tensor.shape, Owner.HEAP)))
    accesses.write_all(machine, buffer, tensor)
    return (buffer,)


def _flat(layout: Layout, type_: Attribute, leaves: Sequence[object], given: object) -> Datum:
    sorts, spelled = layout.sorts(type_), layout.semantics.context.spell(type_)
    if len(leaves) != len(sorts):
        raise ValueError(f"'{spelled}' takes {len(sorts)} numbers, but '{given}' has {len(leaves)}")
    by_place = dict(zip(layout.reading_order(type_, range(len(sorts))), leaves, strict=True))
    try:
        return tuple(_scalar(sort, by_place[place]) for place, sort in enumerate(sorts))
    except (ValueError, ArithmeticError):
        raise ValueError(f"'{given}' is not a value of type '{spelled}'") from None


def _tensor(layout: Layout, type_: ShapedType, given: object) -> Tensor:
    """Its sizes come first, as in `2x1: [7, 8]`, or else follow from the brackets or the count."""
    spelled, sorts = layout.semantics.context.spell(type_), layout.sorts(type_.element)
    prefix = _SIZES.match(given) if isinstance(given, str) else None
    leaves = _leaves(given[prefix.end() :] if isinstance(given, str) and prefix else given)
    sizes = [*map(int, prefix[1].split("x"))] if prefix else _nesting(given)
    if type_.shape is not None:
        stated = numbers(shape_of(layout, type_, lambda _: layout.number(1))) or []
        open_ = [d for d, size in enumerate(type_.shape) if size < 0 and "vector" not in type_.kind]
        if not prefix and len(open_) < 2:
            rest = len(leaves) // max(len(sorts) * math.prod(stated), 1)
            sizes = [rest if d in open_ else size for d, size in enumerate(stated)]
        is_like = len(sizes) == len(stated)
        if not is_like or any(sizes[d] != n for d, n in enumerate(stated) if d not in open_):
            raise ValueError(f"'{given}' does not have a shape of '{spelled}'")
    wanted = math.prod(sizes) * len(sorts)
    if len(leaves) != wanted or max(sizes, default=0) > layout.index.mask >> 1:
        raise ValueError(f"'{spelled}' takes {wanted} numbers here, but got {len(leaves)}")
    pieces = (leaves[start : start + len(sorts)] for start in range(0, wanted, len(sorts)))
    elements = [_flat(layout, type_.element, piece, piece[0]) for piece in pieces]
    shape = [*map(layout.number, sizes)]
    return Tensor.listed(shape, elements) if elements else Tensor.splat(shape, all_poison(sorts))


def _nesting(given: object) -> list[int]:
    """The length of the first list at each depth."""
    sizes: list[int] = []
    if not isinstance(given, str):
        while isinstance(given, list):
            sizes.append(len(given))
            given = given[0] if given else None
        return sizes
    depth, closed = 0, math.inf
    for token in re.findall(r"\([^)]*\)|[\[\]]|[^\s,()\[\]]+", given):
        if token == "]":
            closed, depth = min(closed, depth), depth - 1
            continue
        if 0 < depth < closed:
            sizes[depth - 1] += 1
        if token == "[":
            depth += 1
            sizes += [0] * (depth - len(sizes))
    return sizes


def _leaves(given: object) -> list[object]:
    if isinstance(given, str):
        return list(re.findall(r"[^\s,()\[\]]+", given))
    if isinstance(given, complex):
        return [given.real, given.imag]
    if isinstance(given, list | tuple):
        return [leaf for part in given for leaf in _leaves(part)]
    return [given]


def _scalar(sort: Sort, given: object) -> Scalar:
    if given is POISON or given == "poison":
        return Scalar(constant(sort, 0), TRUE)
    text = str(given).lower()
    is_bits = text.startswith("0x")
    if sort.is_float:
        number = given if isinstance(given, float | Fraction) else text
        return Scalar(constant(sort, sort.format.parse(number)))
    value = int(text == "true") if text in ("true", "false") else int(text, 16 if is_bits else 10)
    if not -(1 << (sort.width - 1)) <= value <= sort.mask:
        raise ValueError(text)
    return Scalar(constant(sort, value))
