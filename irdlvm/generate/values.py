"""Constants at the edges of their types, and types and attributes that are near a given one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from math import inf, prod
from typing import TypeVar

from irdlvm.ir import (
    DYNAMIC,
    I1,
    INDEX,
    UNIT,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.ir.attributes import as_type
from irdlvm.ir.builtin_types import bit_width

_Item = TypeVar("_Item")
# Gives a number from 0 up to 1. Whoever draws one takes 0 for the simplest choice.
Draw = Callable[[], float]

SCALARS = tuple(
    map(as_type, ["i32", "f32", "i64", "f64", "i1", "i8", "i16", "index", "f16", "bf16"])
)
SIZES = (2, 4, 1, 3, 8)
CONSTANTS = (IntegerAttr, FloatAttr, DenseElementsAttr)
_FLOATS = (0.0, 1.0, -0.0, -1.0, 2.0, 0.5, inf, -inf, 3.0, -2.0, -0.5, 1.5, 2.5, 0.1, 2.0**31)
_MAX_ELEMENTS = 16  # A larger constant is a splat.
_MAX_RANK = 4
_CONTAINERS = (ShapedType.vector, ShapedType.tensor, ShapedType.memref)


def pick(draw: Draw, items: Sequence[_Item]) -> _Item:
    return items[int(draw() * len(items))]


@cache
def _edges(type_: Attribute) -> list[int]:
    """Integers by value, and floats by their bits."""
    width = bit_width(type_)
    if isinstance(type_, FloatType):
        found = []
        for value in _FLOATS:
            with suppress(ValueError):  # Not every format has it.
                found.append(FloatAttr.get(value, type_).bits)
        return [*found, 1, (1 << width - 1) - 1]
    top = 1 << max(width - 1, 0)
    narrow = [2**31, 2**31 - 1, -(2**31), 2**32] if width > 32 else []
    # An index is mostly a bound, a step or a position, of which only a small one can be run.
    small = [0, 1, 2, 3, 4, 5, 8] * 3 if type_ is INDEX else [0, 1, -1, 2]
    return [*small, 0, 1, -1, 3, 4, -2, 7, 8, width - 1, width, top, top - 1, top + 1, *narrow]


def is_number(type_: Attribute) -> bool:
    return type_ is INDEX or isinstance(type_, IntegerType | FloatType)


@lru_cache(1024)
def _scalar(type_: Attribute, number: int) -> Attribute:
    if isinstance(type_, FloatType):
        return FloatAttr.from_bits(number, type_)
    return IntegerAttr.get(number, type_)


def constant(type_: Attribute, draw: Draw) -> Attribute | None:
    if is_number(type_):
        return _scalar(type_, pick(draw, _edges(type_)))
    if not isinstance(type_, ShapedType) or not is_number(type_.element):
        return None
    shape = type_.shape
    if shape is None or (DYNAMIC in shape and type_.kind != "!builtin.vector"):
        return None
    count = abs(prod(shape))
    if count and (draw() < 0.5 or count > _MAX_ELEMENTS or min(shape, default=0) < 0):
        count = 1
    return DenseElementsAttr.get(type_, [pick(draw, _edges(type_.element)) for _ in range(count)])


def substituted(
    attribute: Attribute, change: Callable[[Attribute], Attribute], draw: Draw | None
) -> Attribute:
    """With `change` applied to the types in it. Given `draw`, constants follow their types."""
    if attribute.kind[0] == "!" and (whole := change(attribute)) is not attribute:
        return whole
    if isinstance(attribute, CONSTANTS):
        if draw is None or (type_ := substituted(attribute.type, change, None)) is attribute.type:
            return attribute
        return constant(type_, draw) or attribute
    if not attribute.parameters or (attribute.data and attribute.kind[0] == "#"):
        return attribute
    parameters = tuple([substituted(each, change, draw) for each in attribute.parameters])
    is_same = parameters == attribute.parameters
    return attribute if is_same else Attribute(attribute.kind, parameters, attribute.data)


@lru_cache(4096)
def leaves(type_: Attribute) -> tuple[Attribute, ...]:
    """The types in it that hold no other."""

    def inside(attribute: Attribute) -> list[Attribute]:
        if attribute.kind[0] == "#" and attribute.data:
            return []
        found = [leaf for each in attribute.parameters for leaf in inside(each)]
        return found or [attribute] * attribute.is_type

    return tuple(dict.fromkeys(inside(type_)))


@lru_cache(4096)
def depth(attribute: Attribute) -> int:
    return 1 + max(map(depth, attribute.parameters), default=0)


def element_of(type_: Attribute) -> Attribute:
    return type_.element if isinstance(type_, ShapedType) else type_


def shape_of(type_: Attribute) -> tuple[int, ...]:
    return (type_.shape or ()) if isinstance(type_, ShapedType) else ()


def with_shape(type_: ShapedType, shape: Sequence[int]) -> Attribute:
    sized = ShapedType.vector if type_.kind == "!builtin.vector" else ShapedType.tensor
    return Attribute(type_.kind, type_.parameters, sized(shape, I1).data)


def nearby_numbers(numbers: Sequence[int], choices: Sequence[int], draw: Draw) -> list[int]:
    """With one changed, added or dropped, or in another order."""
    changed, how = list(numbers), draw()
    at = int(draw() * len(changed))
    if not changed or (how < 0.25 and len(changed) < _MAX_RANK):
        changed.insert(int(draw() * (len(changed) + 1)), pick(draw, choices))
    elif how < 0.45:
        del changed[at]
    elif how < 0.55:
        changed.append(changed.pop(at))
    elif how < 0.65:
        changed[at] = changed[at] // 2 if draw() < 0.5 else changed[at] * 2
    else:
        changed[at] = pick(draw, choices)
    return changed


def nearby_type(
    type_: Attribute, related: Sequence[Attribute], palette: Sequence[Attribute], draw: Draw
) -> Attribute:
    """Raises ValueError if what it thought of is no type."""
    other, how = pick(draw, related), draw()
    if how < 0.2:
        return other if how < 0.12 else element_of(other)
    if how < 0.3 or (how < 0.8 and not isinstance(type_, ShapedType)):
        return pick(draw, palette)
    if not isinstance(type_, ShapedType) or type_.shape is None or how < 0.38:
        if how > 0.98:
            return ComplexType.get(element_of(type_))
        shape = shape_of(other) or nearby_numbers([pick(draw, SIZES)], SIZES, draw)
        return pick(draw, _CONTAINERS)(shape, element_of(type_))
    if how < 0.55:
        return type_.with_element(element_of(other if how < 0.48 else pick(draw, palette)))
    if how < 0.65:
        return with_shape(type_, shape_of(other))
    if how < 0.68 and type_.kind == "!builtin.memref":
        space = pick(draw, (UNIT, IntegerAttr.get(1), IntegerAttr.get(3)))
        return Attribute(type_.kind, (*type_.parameters[:2], space), type_.data)
    sizes = (*SIZES, DYNAMIC, *shape_of(other))
    return with_shape(type_, nearby_numbers(type_.shape, sizes, draw))
