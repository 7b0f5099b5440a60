"""Making buffers of a memref type, and holding buffers to one."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from irdlvm.ir import AffineMap, Attribute, ShapedType
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import (
    NAME,
    Allocation,
    Buffer,
    Grid,
    Owner,
    View,
    is_empty,
    row_major,
)
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.inputs import cells_of, spread
from irdlvm.semantics.shaped import shape_of
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.strides import evaluated_strides, is_row_major, stated_strides
from irdlvm.semantics.tensors import Index, Tensor, count, in_bounds
from irdlvm.semantics.values import Datum, element_of
from irdlvm.semantics.visits import Visit
from irdlvm.terms.indices import normal, same_index
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, constant, equal
from irdlvm.terms.primitives import BOOL


def packed_allocation(
    machine: Executor,
    type_: ShapedType,
    shape: Index,
    owner: Owner,
    symbols: Sequence[Term] = (),
    fixed: Tensor | None = None,
) -> Allocation:
    """`symbols` are the dynamic offset and strides. Without them it is packed."""
    layout, shape, stated = machine.layout, tuple(map(normal, shape)), stated_strides(type_)
    sorts, unit = cells_of(layout, type_)
    if fixed and unit > 1:
        raise Undecided.because(f"a constant of type '{type_}' has no semantics")
    grid = Grid(layout.number(0), layout.number(0), shape, row_major(shape), unit)
    if stated:
        numbers = (stated.offset, *stated.strides)
        given: Iterator[Term] = iter(symbols)
        layout_map = type_.parameters[1]
        if symbols and isinstance(layout_map, AffineMap):
            found = zip(numbers, evaluated_strides(layout_map, symbols), strict=True)
            given = (value for number, value in found if number is None)
        offset, *strides = (
            next(given, usual) if number is None else layout.number(number)
            for number, usual in zip(numbers, (grid.offset, *grid.strides), strict=True)
        )
        grid = grid._replace(offset=offset, strides=tuple(strides))
        if not symbols and count(shape) is not None and not grid.is_nested:
            grid = spread(layout, grid, stated.strides)
        grid = grid._replace(is_injective=grid.is_nested)
    allocation = accesses.allocate(machine, owner, sorts, grid, fixed)
    return allocation._replace(
        is_strided=bool(stated) or is_row_major(type_) or type_.shape is None
    )


def new_buffer(
    op: Visit,
    type_: ShapedType,
    shape: Index,
    owner: Owner = Owner.HEAP,
    symbols: Sequence[Term] = (),
    contents: Tensor | None = None,
) -> Buffer:
    fixed = contents if owner is Owner.CONSTANT else None
    allocation = packed_allocation(op.machine, type_, shape, owner, symbols, fixed)
    allocation = allocation._replace(alignment=max(op.numbers("alignment"), default=0))
    if owner is Owner.STACK:
        op.frame.stack.append(allocation)
    buffer = Buffer.of(View.of(allocation))
    if contents and not fixed:
        accesses.write_all(op.machine, buffer, contents)
    return buffer


def stated_layout(op: Visit, view: View, type_: ShapedType) -> Index:
    """The offset and the strides: those that the type states, and the view's for the others."""
    if is_row_major(type_):
        return (op.number(0), *row_major(view.shape))
    stated, own = stated_strides(type_), (view.offset, *view.strides)
    if stated is None:
        return own
    numbers = zip((stated.offset, *stated.strides), own, strict=True)
    return tuple(actual if number is None else op.number(number) for number, actual in numbers)


def has_layout(op: Visit, view: View, type_: ShapedType) -> Term:
    """Whether the view's elements are where the type says. A single one has no stride."""
    if not view.allocation.is_strided:
        return TRUE
    offset, *strides = stated_layout(op, view, type_)
    rows = zip(view.shape, view.strides, strides, strict=True)
    agrees = all_of(equal(size, 1) | same_index(a, b) for size, a, b in rows)
    return (agrees & same_index(offset, view.offset)) | is_empty(view.shape)


def as_type(op: Visit, buffer: Buffer, type_: ShapedType) -> Buffer:
    """The same buffer, which is undefined unless it has the shape and layout of the type."""
    if type_.shape is None:
        return buffer
    op.check_shape(buffer.shape, type_)
    fits = buffer.holds(lambda view: has_layout(op, view, type_))
    op.undefined_if(~fits, f"the layout is not that of '{type_}'")

    def with_stated_sizes(view: View) -> View:
        return view.sliced(Slice.whole(shape_of(op.layout, type_, view.shape.__getitem__)))

    return buffer.map(with_stated_sizes)


def check_alignment(op: Visit, buffer: Buffer, index: Index) -> None:
    """Addresses are not modelled, so all that is known is what an allocation was asked for."""
    for alignment in op.numbers("alignment"):

        def is_misaligned(view: View, alignment: int = alignment) -> Term:
            own, address = view.allocation, view.place(index).address
            if own.alignment and own.alignment % alignment == 0 and address.value == 0:
                return FALSE
            name = constant(NAME, own.alignment) if own.is_private else own.name
            return op.layout.unknown(f"misaligned{alignment}", BOOL, (name, address))

        if not op.layout.setting.is_run:
            op.undefined_if(buffer.holds(is_misaligned), "the address is not aligned")


def _lanes(op: Visit, buffer: Buffer, index: Index, type_: Attribute) -> Buffer:
    op.undefined_if(~in_bounds(index, buffer.shape), "the index is out of bounds")
    shape = shape_of(op.layout, type_)
    if any(view.allocation.sorts != op.layout.sorts(element_of(type_)) for _, view in buffer.cases):
        raise op.unsupported(f"where a '{type_}' is held as bytes")
    return buffer.map(lambda view: view.lanes(index, shape))


def load_element(op: Visit, buffer: Buffer, index: Index, type_: Attribute) -> Datum:
    """The element is of that type, which may be a large vector."""
    check_alignment(op, buffer, index)
    if op.layout.is_flat(type_):
        return accesses.load(op.machine, buffer, index, op.layout.sorts(type_))
    sorts = op.layout.sorts(element_of(type_))
    return (accesses.read_all(op.machine, _lanes(op, buffer, index, type_), sorts),)


def store_element(op: Visit, buffer: Buffer, index: Index, type_: Attribute, datum: Datum) -> None:
    check_alignment(op, buffer, index)
    if op.layout.is_flat(type_):
        accesses.store(op.machine, buffer, index, datum)
    else:
        accesses.write_all(op.machine, _lanes(op, buffer, index, type_), datum[0])
