"""The offset and strides that a memref type states."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.ir import (
    UNIT,
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    ShapedType,
)
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.terms.indices import normal
from irdlvm.terms.language import Term

# The coefficient of each dimension, and under None the constant. One with a symbol in it is None.
_Linear = dict[int | None, int | None]


class Strides(NamedTuple):
    """None stands for `?`."""

    offset: int | None
    strides: tuple[int | None, ...]


def is_row_major(type_: ShapedType) -> bool:
    """Whether it has the default layout."""
    if type_.shape is None:
        return False
    return type_.parameters[1] in (UNIT, AffineMap.identity(len(type_.shape)))


def stated_strides(type_: ShapedType) -> Strides | None:
    """None if the layout is the default one, or is not strided."""
    if type_.shape is None or is_row_major(type_):
        return None
    layout = type_.parameters[1]
    if layout.kind == "#builtin.strided_layout":
        numbers = struct.unpack(f"<{len(layout.data) // 8}q", layout.data)
        offset, *strides = (None if number == DYNAMIC_STRIDE else number for number in numbers)
        return Strides(offset, tuple(strides))
    is_one_sum = isinstance(layout, AffineMap) and len(layout.results) == 1
    linear = _linear(layout.results[0]) if isinstance(layout, AffineMap) and is_one_sum else None
    if linear is None:
        return None
    return Strides(linear.get(None, 0), tuple(linear.get(d, 0) for d in range(len(type_.shape))))


def evaluated_strides(layout: AffineMap, symbols: Sequence[Term]) -> list[Term]:
    """The offset and the strides of a strided layout, for these values of its symbols."""

    def value(expression: AffineExpr, dimension: int | None) -> Term:
        """Where that dimension is one, and the others are zero."""
        if isinstance(expression, AffineBinary):
            left, right = value(expression.left, dimension), value(expression.right, dimension)
            return left + right if expression.operator == "add" else left * right
        if isinstance(expression, AffineSymbol):
            return symbols[expression.position]
        if isinstance(expression, AffineDim):
            return symbols[0].like(expression.position == dimension)
        assert isinstance(expression, AffineConstant)
        return symbols[0].like(expression.value)

    offset, *ends = (value(layout.results[0], d) for d in (None, *range(layout.dimension_count)))
    return [normal(offset), *(normal(end - offset) for end in ends)]


def _linear(expression: AffineExpr) -> _Linear | None:
    if isinstance(expression, AffineDim):
        return {expression.position: 1}
    if not isinstance(expression, AffineBinary):
        return {None: expression.value if isinstance(expression, AffineConstant) else None}
    left, right = _linear(expression.left), _linear(expression.right)
    if left is None or right is None:
        return None
    if expression.operator == "add":
        pairs = {key: (left.get(key, 0), right.get(key, 0)) for key in {**left, **right}}
        return {key: None if a is None or b is None else a + b for key, (a, b) in pairs.items()}
    if expression.operator != "mul":
        return None
    if right.keys() != {None}:
        left, right = right, left
    factor = right.get(None)
    return {key: None if c is None or factor is None else c * factor for key, c in left.items()}
