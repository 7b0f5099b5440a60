"""Making buffers of a memref type, and holding buffers to one."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import ShapedType
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Allocation, Buffer, Grid, Owner, View, is_empty, row_major
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.inputs import element_sorts, spread
from irdlvm.semantics.shaped import shape_of
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.strides import is_row_major, stated_strides
from irdlvm.semantics.tensors import Index, Tensor, count
from irdlvm.semantics.visits import Visit
from irdlvm.terms.indices import normal, same_index
from irdlvm.terms.language import TRUE, Term, all_of, equal


def packed_allocation(
    machine: Executor,
    type_: ShapedType,
    shape: Index,
    owner: Owner,
    symbols: Sequence[Term] = (),
    constant: Tensor | None = None,
) -> Allocation:
    """`symbols` are the dynamic offset and strides. Without them it is packed."""
    layout, shape, stated = machine.layout, tuple(map(normal, shape)), stated_strides(type_)
    grid = Grid(layout.number(0), layout.number(0), shape, row_major(shape))
    if stated:
        numbers, given = (stated.offset, *stated.strides), iter(symbols)
        if symbols and (
            len(symbols) != numbers.count(None) or "affine" in type_.parameters[1].kind
        ):
            raise Undecided.because(f"the symbols in the layout of '{type_}' have no semantics")
        offset, *strides = (
            next(given, usual) if number is None else layout.number(number)
            for number, usual in zip(numbers, (grid.offset, *grid.strides), strict=True)
        )
        grid = grid._replace(offset=offset, strides=tuple(strides))
        if not symbols and count(shape) is not None and not grid.is_nested:
            grid = spread(layout, grid, stated.strides)
        grid = grid._replace(is_injective=grid.is_nested)
    allocation = accesses.allocate(machine, owner, element_sorts(layout, type_), grid, constant)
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
    constant = contents if owner is Owner.CONSTANT else None
    allocation = packed_allocation(op.machine, type_, shape, owner, symbols, constant)
    allocation = allocation._replace(alignment=max(op.numbers("alignment"), default=0))
    if owner is Owner.STACK:
        op.frame.stack.append(allocation)
    buffer = Buffer.of(View.of(allocation))
    if contents and not constant:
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
