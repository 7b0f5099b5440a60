"""Allocating, reading, writing and freeing buffers, with all that makes those undefined."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from irdlvm.semantics.buffers import (
    NAME,
    Allocation,
    Buffer,
    Case,
    Grid,
    Owner,
    Place,
    View,
    is_empty,
    row_major,
)
from irdlvm.semantics.elements import is_listable, undefined_if_any
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Access, Executor
from irdlvm.semantics.inputs import FIRST_PRIVATE, name_at
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import Memory, Publication, published_twin
from irdlvm.semantics.packing import from_cells, to_cells
from irdlvm.semantics.tensors import Index, Tensor, every_index, in_bounds, volume
from irdlvm.semantics.values import Datum, all_poison, merge
from irdlvm.terms.indices import below, same_index
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, constant, equal, ite
from irdlvm.terms.primitives import BOOL, Sort


def allocate(
    machine: Executor,
    owner: Owner,
    sorts: tuple[Sort, ...],
    grid: Grid,
    contents: Tensor | None = None,
) -> Allocation:
    """A private allocation. Only a constant one is given contents; any other starts as poison."""
    machine.allocations += 1
    name = constant(NAME, FIRST_PRIVATE + machine.allocations)
    return Allocation(owner, name, sorts, grid, contents, may_be_freed=owner is Owner.HEAP)


def _initial(layout: Layout, place: Place, epoch: Term) -> Datum:
    allocation = place.allocation
    if allocation.constant is not None:
        return allocation.constant.at(View.of(allocation).locate(place)[1])
    if allocation.is_private:
        return all_poison(allocation.sorts)
    stem = f"memory{layout.ordinal(allocation.sorts)}"
    return layout.unknown_scalars(stem, allocation.sorts, (epoch, allocation.name, place.address))


def read_place(layout: Layout, memory: Memory, place: Place) -> Datum:
    return memory.read(place, partial(_initial, layout))


def resolve(memory: Memory, buffer: Buffer, constants_too: bool = False) -> list[Case]:
    """Its cases, with each allocation that has been handed out under its public name."""
    if not memory.published:
        return buffer.cases
    cases = []
    for condition, view in buffer.cases:
        known = memory.published.get(view.allocation)
        if known is None or (view.allocation.constant is not None and not constants_too):
            cases.append(Case(condition, view))
        else:
            twin = view._replace(allocation=published_twin(view.allocation, known.name))
            cases += [
                Case(condition & known.condition, twin),
                Case(condition & ~known.condition, view),
            ]
    return [case for case in cases if case.condition is not FALSE]


def contents(layout: Layout, memory: Memory, buffer: Buffer, sorts: Sequence[Sort]) -> Tensor:
    """The elements, of these sorts, as they are in that memory. Nothing is checked."""
    cases = resolve(memory, buffer)

    def element(index: Index) -> Datum:
        found = None
        for condition, view in cases:
            own = _read_element(layout, memory, view, index, sorts)
            found = own if found is None else merge(condition, own, found)
        return found or all_poison(sorts)

    return Tensor(buffer.shape, element)


def _read_element(
    layout: Layout, memory: Memory, view: View, index: Index, sorts: Sequence[Sort]
) -> Datum:
    if view.allocation.sorts == sorts:
        return read_place(layout, memory, view.place(index))
    places = (view.place(index, layout.number(byte)) for byte in range(view.grid.unit))
    return from_cells([read_place(layout, memory, place)[0] for place in places], sorts)


def _is_allocated(layout: Layout, view: View, index: Index) -> Term:
    """For a view that may reach outside its allocation. A caller's may be larger than it shows."""
    allocation, grid = view.allocation, view.allocation.grid
    found = TRUE
    for byte in {0, view.grid.unit - 1}:
        address = view.place(index, layout.number(byte)).address
        if grid.strides == row_major(grid.shape):
            start = grid.pointer + grid.offset * grid.unit
            is_inside = below(address - start, volume(grid.shape, layout.number(grid.unit)))
        else:
            is_inside = grid.index_of(address)[0]
        if allocation.owner in (Owner.ARGUMENT, Owner.RECEIVED):
            is_inside |= layout.unknown("allocated", BOOL, (allocation.name, address))
        found &= is_inside
    return found


def _check(
    machine: Executor, buffer: Buffer, index: Index | None, is_write: bool, mask: Term = TRUE
) -> list[Case]:
    """The cases of an access to one element or to all, where `mask` says that it happens."""
    layout, memory = machine.layout, machine.state.memory
    if layout.setting.is_fragment:
        raise Undecided.because("other code may use memory between the operations of a pattern")
    machine.undefined_if(mask & buffer.poison, "the buffer is poison")
    if index is None:
        mask &= ~is_empty(buffer.shape)
    elif len(index) != len(buffer.shape):
        raise Undecided.because("the number of indices is not the rank of the buffer")
    else:
        machine.undefined_if(mask & ~in_bounds(index, buffer.shape), "the index is out of bounds")
    cases = resolve(memory, buffer)
    for condition, view in cases:
        happens = mask & condition
        machine.undefined_if(
            happens & memory.is_freed(view.allocation), "the buffer has been freed"
        )
        if is_write and view.allocation.constant is not None:
            machine.undefined_if(happens, "the buffer is constant")
        if index is not None and machine.side == "source" and not layout.is_concrete:
            # This follows from the checks so far, but by products that a solver finds hard.
            outer = view.window.outer(index)
            if outer != index:
                is_outside_grid = ~in_bounds(outer, view.grid.shape)
                machine.undefined_if(happens & is_outside_grid, "the index is out of bounds")
        if not view.grid.is_inside:
            is_outside = partial(_is_outside, layout, view, happens)
            reason = "the element is outside the allocation"
            if index is None:
                undefined_if_any(machine, view.shape, is_outside, reason)
            else:
                machine.undefined_if(is_outside(index), reason)
        if is_write:
            layout.note_write(view.allocation)
        if machine.accesses is not None:
            _log(machine, machine.accesses, Access(happens, view, index, is_write))
    return cases


def _is_outside(layout: Layout, view: View, happens: Term, index: Index) -> Term:
    return happens & ~_is_allocated(layout, view, index)


def _log(machine: Executor, log: list[Access], access: Access) -> None:
    if machine.depth:
        raise Undecided.because("a large or dynamic tensor is computed from memory in parallel")
    access = access._replace(condition=machine.state.is_running & access.condition)
    if access.indices is None and is_listable(machine, access.view.shape):
        log += (access._replace(indices=index) for index in every_index(access.view.shape))
    else:
        log.append(access)


def load(
    machine: Executor, buffer: Buffer, index: Index, sorts: Sequence[Sort], mask: Term = TRUE
) -> Datum:
    """Where `mask` is false nothing is undefined, and the result is anything."""
    _check(machine, buffer, index, False, mask)
    return contents(machine.layout, machine.state.memory, buffer, sorts).at(index)


def read_all(machine: Executor, buffer: Buffer, sorts: Sequence[Sort]) -> Tensor:
    """The elements as they are now."""
    _check(machine, buffer, None, False)
    return contents(machine.layout, machine.state.memory, buffer, sorts)


def _write(
    machine: Executor, cases: Sequence[Case], change: Callable[[Memory, View], Memory]
) -> None:
    memory = machine.state.memory
    for condition, view in cases:
        if condition is not FALSE:
            memory = change(memory, view).merged(condition, memory)
    machine.state = machine.state._replace(memory=memory)


def _stored(memory: Memory, view: View, index: Index, datum: Datum) -> Memory:
    if view.allocation.sorts == tuple(scalar.value.sort for scalar in datum):
        return memory.stored(view.place(index), datum)
    for byte, scalar in enumerate(to_cells(datum, view.allocation.sorts)):
        memory = memory.stored(view.place(index, view.grid.pointer.like(byte)), (scalar,))
    return memory


def store(machine: Executor, buffer: Buffer, index: Index, datum: Datum, mask: Term = TRUE) -> None:
    cases = _check(machine, buffer, index, True, mask)
    masked = [Case(mask & condition, view) for condition, view in cases]
    _write(machine, masked, lambda memory, view: _stored(memory, view, index, datum))


def _filled(machine: Executor, memory: Memory, view: View, tensor: Tensor) -> Memory:
    if is_listable(machine, view.shape):
        for index in every_index(view.shape):
            memory = _stored(memory, view, index, tensor.at(index))
        return memory

    def cell(index: Index, byte: Term) -> Datum:
        datum = tensor.at(index)
        if view.allocation.sorts == tuple(scalar.value.sort for scalar in datum):
            return datum
        found, *others = to_cells(datum, view.allocation.sorts)
        for number, scalar in enumerate(others, 1):
            found = scalar.merged(equal(byte, number), found)
        return (found,)

    return memory.filled(view, cell)


def write_all(machine: Executor, buffer: Buffer, tensor: Tensor) -> None:
    """Write every element at once. The caller has checked that the shapes agree."""
    cases = _check(machine, buffer, None, True)
    _write(machine, cases, lambda memory, view: _filled(machine, memory, view, tensor))


def undefined_if_overlapping(
    machine: Executor, a: Buffer, b: Buffer, may_coincide: bool = False
) -> None:
    """With `may_coincide`, an element may be in both if it has the same index in both."""
    memory = machine.state.memory

    def collides(x: Case, y: Case, index: Index) -> Term:
        is_shared, _, _ = y.view.locate(x.view.place(index))
        if is_shared is not FALSE and may_coincide:
            is_shared &= ~x.view.place(index).same_as(y.view.place(index))
        return x.condition & y.condition & is_shared

    for x in resolve(memory, a):
        for y in resolve(memory, b):
            machine.layout.note_write(x.view.allocation)
            is_apart = x.view.allocation.same_as(y.view.allocation) is FALSE
            if not is_apart and not (may_coincide and x.view == y.view):
                reason = "the buffers overlap"
                meets = _spans_meet(x.view, y.view, may_coincide)
                if meets is None:
                    undefined_if_any(machine, x.view.shape, partial(collides, x, y), reason)
                else:
                    machine.undefined_if(x.condition & y.condition & meets, reason)


def _spans_meet(a: View, b: View, may_coincide: bool) -> Term | None:
    """The same in one test, if both are packed and their lengths are no products of unknowns."""
    starts, lengths = [], []
    for view in (a, b):
        zero, rows = (
            view.grid.pointer.like(0),
            zip(view.shape, view.strides, row_major(view.shape), strict=True),
        )
        is_packed = all(size.value == 1 or own is usual for size, own, usual in rows)
        if not is_packed or sum(size.value is None for size in view.shape) > 1:
            return None
        starts.append(view.place([zero] * len(view.shape)).address)
        lengths.append(volume(view.shape, zero.like(view.grid.unit)))
    distance = starts[1] - starts[0]
    meets = below(distance, lengths[0]) | below(-distance, lengths[1])
    if may_coincide and a.grid.unit == b.grid.unit:
        meets &= ~same_index(*starts)
    return a.allocation.same_as(b.allocation) & ~is_empty(a.shape) & ~is_empty(b.shape) & meets


def same_allocation(machine: Executor, a: Buffer, b: Buffer) -> Term:
    cases = [resolve(machine.state.memory, buffer) for buffer in (a, b)]
    for _, view in cases[0]:
        machine.layout.note_write(
            view.allocation
        )  # The answer depends on overlap, as a write does.
    pairs = ((x, y) for x in cases[0] for y in cases[1])
    return any_of(
        x.condition & y.condition & x.view.allocation.same_as(y.view.allocation) for x, y in pairs
    )


def free(machine: Executor, buffer: Buffer, mask: Term = TRUE) -> None:
    memory = machine.state.memory
    if machine.layout.setting.is_fragment:
        raise Undecided.because("other code may use memory between the operations of a pattern")
    machine.undefined_if(mask & buffer.poison, "the buffer is poison")
    for condition, view in resolve(memory, buffer):
        allocation, happens = view.allocation, mask & condition
        if not allocation.may_be_freed:
            machine.undefined_if(happens, "the buffer is not on the heap")
        machine.undefined_if(happens & memory.is_freed(allocation), "the buffer has been freed")
        machine.layout.note_write(allocation)
        if machine.accesses is not None:
            _log(machine, machine.accesses, Access(happens, View.of(allocation), None, True))
        memory = memory.with_freed(allocation, happens)
    machine.state = machine.state._replace(memory=memory)


def release(machine: Executor, stack: Sequence[Allocation]) -> None:
    """The end of the scope of these allocations."""
    memory = machine.state.memory
    for allocation in stack:
        for condition, view in resolve(memory, Buffer.of(View.of(allocation))):
            memory = memory.with_freed(view.allocation, condition)
    machine.state = machine.state._replace(memory=memory)


def publish(machine: Executor, leaves: Datum) -> None:
    """Hand the buffers among these values to the outside world, with their whole allocations.

    Each is named by the effect that does so, and by its place there. So two sides that hand out
    their allocations in the same way give them the same names.
    """
    buffers = [leaf for leaf in leaves if isinstance(leaf, Buffer)]
    for number, buffer in enumerate(buffers):
        for condition, view in resolve(machine.state.memory, buffer, constants_too=True):
            if view.allocation.is_private:
                name = name_at(Owner.PUBLISHED, machine.state.memory.epoch, number)
                _publish(machine, view.allocation, name, condition)


def _publish(machine: Executor, allocation: Allocation, name: Term, condition: Term) -> None:
    before, twin = machine.state.memory, published_twin(allocation, name)
    whole = View.of(allocation)
    sorts = allocation.sorts * allocation.grid.unit
    old = Tensor(whole.shape, lambda i: _read_element(machine.layout, before, whole, i, sorts))
    memory = _filled(machine, before, View.of(twin), old).merged(condition, before)
    if (is_freed := before.is_freed(allocation)) is not FALSE:
        memory = memory.with_freed(twin, condition & is_freed)
    known = before.published.get(allocation, Publication(FALSE, name))
    now = Publication(known.condition | condition, ite(known.condition, known.name, name))
    machine.layout.note_write(twin)
    memory = memory._replace(published={**before.published, allocation: now})
    machine.state = machine.state._replace(memory=memory)
