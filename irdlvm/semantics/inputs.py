"""Values about which nothing is known but their types: arguments, and what effects return."""

from __future__ import annotations

import math
from collections.abc import Sequence

from irdlvm.ir import Attribute, ShapedType
from irdlvm.semantics.buffers import NAME, Allocation, Buffer, Grid, Owner, View, row_major
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Input, Layout
from irdlvm.semantics.shaped import shape_of, stated_shape
from irdlvm.semantics.strides import is_row_major, stated_strides
from irdlvm.semantics.tensors import Index, Tensor
from irdlvm.semantics.values import Datum, is_buffer, lanes_of
from irdlvm.terms.language import FALSE, TRUE, Term, constant, resize
from irdlvm.terms.primitives import Sort

# The names of allocations are in ranges. An argument that may overlap has any name of 16 bits.
_ARGUMENT_NAME = Sort(16)
FIRST_GLOBAL = 1 << 15
_FIRST_ARGUMENT = 1 << 16
_FIRST_OF = {Owner.PUBLISHED: 1 << 56, Owner.RECEIVED: 2 << 56}
FIRST_PRIVATE = 3 << 56


def new_argument(layout: Layout, name: str, type_: Attribute, is_exclusive: bool = False) -> Datum:
    if layout.is_flat(type_):
        return layout.new_input(name, type_)
    datum = unknown_value(layout, f"input{len(layout.inputs)}", type_, None, name, is_exclusive)
    layout.inputs.append(Input(name, type_, datum))
    return datum


def unknown_values(
    layout: Layout, stem: str, types: Sequence[Attribute], position: Term
) -> list[Datum]:
    """The results of an effect. They are the same however their parts are grouped into types."""
    whole = Attribute("!builtin.tuple", tuple(types))
    return layout.regroup([unknown_value(layout, stem, whole, position)], types)


def unknown_value(
    layout: Layout,
    stem: str,
    type_: Attribute,
    position: Term | None = None,
    label: str = "a buffer that it has received",
    is_exclusive: bool = False,
) -> Datum:
    """An argument, or with a `position` a result of that effect."""
    key = () if position is None else (position,)
    leaves: Datum = ()
    for part in layout.flatten([type_]):
        if layout.is_flat(part):
            leaves += layout.unknown_scalars(stem, layout.sorts(part), key, len(leaves))
            continue
        assert isinstance(part, ShapedType)
        own = f"{stem}_{len(leaves)}"
        if is_buffer(part):
            allocation = _allocation(layout, own, part, key, is_exclusive)._replace(label=label)
            layout.shared[allocation] = None
            leaves += (Buffer.of(View.of(allocation)),)
        else:
            leaves += (_tensor(layout, own, part, key),)
    return leaves


def _shape(layout: Layout, stem: str, type_: ShapedType, key: Index) -> Index:
    """It has fewer than a quarter as many elements as `index` has values, with 0 counted as 1."""
    limit = 1 << layout.index_width - 2
    stated = math.prod(size for size in stated_shape(type_) if size > 0)
    most = (1 << max(limit // stated - 1, 1).bit_length()) - 1
    shape = shape_of(layout, type_, lambda d: layout.unknown_size(f"{stem}_size{d}", most, key))
    is_dynamic = min(stated_shape(type_), default=0) < 0
    if layout.is_concrete and is_dynamic and math.prod(s.value or 1 for s in shape) >= limit:
        layout.assumption = FALSE
    return shape


def _tensor(layout: Layout, stem: str, type_: ShapedType, key: Index) -> Tensor:
    sorts = layout.sorts(type_.element)
    shape = _shape(layout, stem, type_, key)
    return Tensor(shape, lambda index: layout.unknown_scalars(stem, sorts, (*key, *index)))


def name_at(owner: Owner, position: Term, number: int) -> Term:
    """The name of the allocation that is so many into those that one effect passes."""
    return resize(position, NAME.width) * (1 << 16) + (_FIRST_OF[owner] + number)


def global_allocation(layout: Layout, symbol: str, type_: ShapedType) -> Allocation:
    """A global that can be written. A function may find anything in it."""
    number = layout.ordinal(symbol)
    if number >= FIRST_GLOBAL:
        raise Undecided.because("there are too many globals")
    allocation = _allocation(layout, f"global{number}", type_, (), is_exclusive=True)._replace(
        owner=Owner.GLOBAL,
        name=constant(NAME, FIRST_GLOBAL + number),
        is_exclusive=False,
        may_be_freed=False,
        label=f"'{symbol}'",
    )
    layout.shared[allocation] = None
    return allocation


def _allocation(
    layout: Layout, stem: str, type_: ShapedType, key: Index, is_exclusive: bool
) -> Allocation:
    pointer = layout.number(0)
    if layout.setting.may_overlap and not is_exclusive:
        name = resize(layout.unknown(f"{stem}_name", NAME if key else _ARGUMENT_NAME, key), 64)
        pointer = layout.unknown(f"{stem}_pointer", layout.index, key)
    elif key:
        name = name_at(Owner.RECEIVED, key[0], layout.ordinal(stem))
    else:
        name = constant(NAME, _FIRST_ARGUMENT + layout.ordinal(stem))
    shape = _shape(layout, stem, type_, key)
    stated = stated_strides(type_)
    sorts, unit = cells_of(layout, type_)
    grid = Grid(pointer, layout.number(0), shape, row_major(shape), unit)
    if stated:
        offset, *strides = (
            layout.unknown(f"{stem}_stride{i}", layout.index, key)
            if n is None
            else layout.number(n)
            for i, n in enumerate((stated.offset, *stated.strides))
        )
        grid = grid._replace(offset=offset, strides=tuple(strides))
        if layout.is_concrete and not grid.is_nested:
            # A sample may give strides under which elements overlap, which no caller may pass.
            grid = spread(layout, grid, stated.strides)
            layout.assumption &= TRUE if grid.is_nested else FALSE
    return Allocation(
        Owner.RECEIVED if key else Owner.ARGUMENT,
        name,
        sorts,
        grid,
        is_strided=bool(stated) or is_row_major(type_),
        is_exclusive=is_exclusive,
    )


def spread(layout: Layout, grid: Grid, stated: Sequence[int | None]) -> Grid:
    """The grid, of a constant shape, with each stride that is not stated beyond all the others."""
    sizes = [size.value or 1 for size in grid.shape]
    span = 1 + sum(abs(s) * (size - 1) for s, size in zip(stated, sizes, strict=True) if s)
    strides = list(grid.strides)
    for dimension in reversed(range(len(sizes))):
        if stated[dimension] is None:
            strides[dimension] = layout.number(span)
            span *= sizes[dimension]
    return grid._replace(strides=tuple(strides))


def cells_of(layout: Layout, type_: ShapedType) -> tuple[tuple[Sort, ...], int]:
    """The sorts of a cell of such a buffer, and how many cells an element takes."""
    lanes = lanes_of(type_)
    sorts = layout.sorts(type_.element.parameters[0] if lanes else type_.element)
    has_invariants = layout.semantics.invariants and layout.parts(type_.element) is not None
    if not sorts or has_invariants or (lanes and len(sorts) > 1):
        raise Undecided.because(f"the elements of '{type_}' have no semantics in memory")
    return sorts, lanes or 1
