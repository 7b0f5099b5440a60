"""The values of memref types: views into allocations."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum, auto
from itertools import pairwise
from typing import NamedTuple

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import Index, Tensor, count, in_bounds, numbers, same_indices
from irdlvm.terms.indices import divide, divide_as_written, normal, polynomial, same_index
from irdlvm.terms.language import FALSE, TRUE, Term, equal, ite, read
from irdlvm.terms.primitives import Sort

NAME = Sort(64)  # Of the number that tells an allocation from the others.
MAX_CASES = 64


class Owner(Enum):
    """Where an allocation comes from. Nothing outside the function can reach the private ones."""

    ARGUMENT = auto()
    GLOBAL = auto()
    RECEIVED = auto()  # From an external call or an unknown operation.
    PUBLISHED = auto()  # It was private, and has been handed out.
    HEAP = auto()
    STACK = auto()
    STATIC = auto()  # A global in a run.
    CONSTANT = auto()


_PRIVATE = (Owner.HEAP, Owner.STACK, Owner.STATIC, Owner.CONSTANT)


class Grid(NamedTuple):
    """Indices laid over addresses: `pointer + unit * (offset + the sum of index * stride)`."""

    pointer: Term
    offset: Term
    shape: Index
    strides: Index
    unit: int = 1  # The cells that an element takes: its bytes, or the lanes of a vector.
    is_injective: bool = True  # No two indices in bounds have one address.
    is_inside: bool = True  # All of it is in the allocation.

    def address(self, index: Sequence[Term]) -> Term:
        known = numbers((self.pointer, self.offset, *index, *self.strides))
        if known is not None:
            pointer, offset, *rest = known
            moved = sum(i * stride for i, stride in zip(rest, rest[len(index) :], strict=False))
            return self.pointer.like(pointer + self.unit * (offset + moved))
        total = sum(
            (i * stride for i, stride in zip(index, self.strides, strict=True)), self.offset
        )
        return normal(self.pointer + total * self.unit)

    def index_of(self, address: Term) -> tuple[Term, Index, Term]:
        """Whether an address is in an injective grid, its index there, and its byte."""
        zero = address.like(0)
        rest, byte = divide(address - self.address([zero] * len(self.shape)), zero.like(self.unit))
        is_inside, index = self._divided(rest)
        if rest.value is None:
            # Where the address was made from these strides, its index needs no division.
            is_written, written = self._as_written(rest)
            index = tuple(ite(is_written, a, b) for a, b in zip(written, index, strict=True))
            is_inside |= is_written
        return is_inside, index, byte

    def _as_written(self, rest: Term) -> tuple[Term, Index]:
        index = [rest.like(0)] * len(self.shape)
        degrees = [max(map(len, polynomial(stride)), default=0) for stride in self.strides]
        order = sorted(range(len(index)), key=lambda d: (degrees[d], self.strides[d].value or 0))
        for dimension in (d for d in reversed(order) if self.shape[d].value != 1):
            index[dimension], rest = divide_as_written(rest, self.strides[dimension])
        return in_bounds(index, self.shape) if rest.value == 0 else FALSE, tuple(index)

    def _divided(self, rest: Term) -> tuple[Term, Index]:
        zero = rest.like(0)
        order, index = self._nesting(), [zero] * len(self.shape)
        if order is None:
            if numbers((*self.shape, *self.strides)) is not None:
                raise Undecided.because("the rows of a large buffer interleave")
            # The true inverse is one of the functions that this may be.
            key = (rest, *self.shape, *self.strides)
            index = [read(f"inverse{d}of{len(index)}", zero.sort, key) for d in range(len(index))]
            is_exact = same_index(sum(map(Term.__mul__, index, self.strides), zero), rest)
        else:
            for dimension in order:
                index[dimension], rest = divide(rest, self.strides[dimension])
            is_exact = same_index(rest, zero)
        return is_exact & in_bounds(index, self.shape), tuple(index)

    def _nesting(self) -> list[int] | None:
        """The dimensions from the outermost in, if each stride spans all of those inside it."""
        moving = [d for d, size in enumerate(self.shape) if size.value != 1]
        if self.strides == row_major(self.shape):
            return moving
        strides = numbers([self.strides[d] for d in moving])
        if strides is None or not all(0 < s <= self.pointer.sort.mask >> 1 for s in strides):
            return None
        moving.sort(key=lambda d: -(self.strides[d].value or 0))
        span = 1
        for outer, inner in reversed(list(pairwise(moving))):
            size = self.shape[inner].value
            span += (max(size or 0, 1) - 1) * (self.strides[inner].value or 0)
            if size is None or span > (self.strides[outer].value or 0):
                return None
        return moving

    @property
    def is_nested(self) -> bool:
        """Whether it is plain to see that it is injective."""
        return count(self.shape) == 0 or self._nesting() is not None


def row_major(shape: Sequence[Term]) -> Index:
    strides = [size.like(1) for size in shape[-1:]]
    for size in reversed(shape[1:]):
        strides.append(normal(strides[-1] * size))
    return tuple(reversed(strides))


class Allocation(NamedTuple):
    owner: Owner
    name: Term
    sorts: tuple[Sort, ...]  # Of a cell. Allocations with other sorts never overlap it.
    grid: Grid  # Of the buffer that it came with.
    constant: Tensor | None = None  # The contents, if they cannot be written.
    is_strided: bool = True  # If not, the grid only stands in for a layout that is not known.
    is_exclusive: bool = False  # No other argument or global overlaps it.
    may_be_freed: bool = True
    alignment: int = 0  # In bytes, if one was asked for.
    label: str = ""  # What to call it in a message.

    @property
    def is_private(self) -> bool:
        return self.owner in _PRIVATE

    def may_overlap(self, other: Allocation) -> bool:
        """Whether the two may be one, under different names or under one."""
        if self.is_private or other.is_private or self.sorts != other.sorts:
            return False
        owners = {self.owner, other.owner}
        if Owner.RECEIVED in owners:
            return True
        is_exclusive = self.is_exclusive or other.is_exclusive
        return Owner.ARGUMENT in owners and Owner.PUBLISHED not in owners and not is_exclusive

    def same_as(self, other: Allocation) -> Term:
        if self.name is other.name and self.sorts == other.sorts:
            return TRUE
        if not (self.may_overlap(other) or self.owner is other.owner is Owner.PUBLISHED):
            return FALSE
        is_same = same_index(self.name, other.name) if self.sorts == other.sorts else FALSE
        if is_same is not FALSE and not (self.is_strided and other.is_strided):
            raise Undecided.because("a buffer whose layout is not strided may overlap another")
        return is_same


class Place(NamedTuple):
    """One cell of memory, with the index by which it was reached."""

    allocation: Allocation
    address: Term
    grid: Grid
    indices: Index
    byte: Term

    def same_as(self, other: Place) -> Term:
        is_same = self.allocation.same_as(other.allocation)
        if is_same is FALSE:
            return FALSE
        if self.grid == other.grid and self.grid.is_injective:
            return is_same & same_indices((*self.indices, self.byte), (*other.indices, other.byte))
        return is_same & same_index(self.address, other.address)


class View(NamedTuple):
    allocation: Allocation
    grid: Grid
    window: Slice

    @classmethod
    def of(cls, allocation: Allocation, grid: Grid | None = None) -> View:
        grid = grid or allocation.grid
        return cls(allocation, grid, Slice.whole(grid.shape))

    @property
    def shape(self) -> Index:
        return self.window.shape

    @property
    def strides(self) -> Index:
        return tuple(normal(self.grid.strides[a.dimension] * a.step) for a in self.window.axes)

    @property
    def offset(self) -> Term:
        plain = self.grid._replace(pointer=self.grid.pointer.like(0), unit=1)
        return plain.address(self.window.corner)

    def sliced(self, part: Slice) -> View:
        return self._replace(window=part.within(self.window))

    def regridded(self, shape: Sequence[Term], strides: Sequence[Term]) -> View:
        """The same elements under other indices."""
        shape, strides = tuple(map(normal, shape)), tuple(map(normal, strides))
        repeats = any(a.step.value in (None, 0) and a.size.value != 1 for a in self.window.axes)
        is_injective = self.grid.is_injective and not repeats
        grid = self.grid._replace(offset=self.offset, shape=shape, strides=strides)
        return View.of(self.allocation, grid._replace(is_injective=is_injective))

    def lanes(self, index: Sequence[Term], shape: Index) -> View:
        """One element, a vector of that shape, as a view of its lanes."""
        start = self.place(index).address
        grid = Grid(start, start.like(0), shape, row_major(shape), 1, True, self.grid.is_inside)
        return View.of(self.allocation, grid)

    def place(self, index: Sequence[Term], byte: Term | None = None) -> Place:
        outer = self.window.outer(index)
        address = self.grid.address(outer)
        if byte is None:
            return Place(self.allocation, address, self.grid, outer, address.like(0))
        return Place(self.allocation, normal(address + byte), self.grid, outer, byte)

    def locate(self, place: Place) -> tuple[Term, Index, Term]:
        """Whether the view has that cell, at which index, and as which byte."""
        is_here = self.allocation.same_as(place.allocation)
        if is_here is FALSE:
            return FALSE, (), place.byte
        if not self.grid.is_injective:
            raise Undecided.because("the elements of a large or dynamic buffer may overlap")
        outer, byte = place.indices, place.byte
        if place.grid != self.grid:
            is_in_grid, outer, byte = self.grid.index_of(place.address)
            is_here &= is_in_grid
        is_inside, index = self.window.inner(outer)
        return is_here & is_inside, index, byte


class Case(NamedTuple):
    condition: Term
    view: View


class Buffer:
    """One of several views, depending on the path that was taken. In no case, it is poison."""

    __slots__ = ("cases", "poison", "shape")

    def __init__(self, cases: Iterable[Case], shape: Index, poison: Term = FALSE) -> None:
        conditions: dict[View, Term] = {}
        for condition, view in cases:
            if condition is not FALSE:
                conditions[view] = conditions.get(view, FALSE) | condition
        if len(conditions) > MAX_CASES:
            raise Undecided.because(f"a buffer may be any of more than {MAX_CASES} views")
        is_sole = len(conditions) == 1
        self.cases = [Case(TRUE if is_sole else c, view) for view, c in conditions.items()]
        self.shape = shape
        self.poison = poison

    @classmethod
    def of(cls, view: View) -> Buffer:
        return cls([Case(TRUE, view)], view.shape)

    def map(self, change: Callable[[View], View]) -> Buffer:
        """The buffer must not be poison in every case."""
        changed = Buffer([Case(c, change(view)) for c, view in self.cases], (), self.poison)
        changed.shape = changed.terms(lambda view: view.shape)
        return changed

    def terms(self, of: Callable[[View], Sequence[Term]]) -> Index:
        """What the function gives for the view that it is."""
        if not self.cases:
            raise Undecided.because("a buffer is poison on every path")
        found = tuple(of(self.cases[-1].view))
        for condition, view in self.cases[:-1]:
            found = tuple(ite(condition, a, b) for a, b in zip(of(view), found, strict=True))
        return found

    def holds(self, test: Callable[[View], Term]) -> Term:
        return self.terms(lambda view: [test(view)])[0]

    def merged(self, condition: Term, other: Buffer) -> Buffer:
        if len(self.shape) != len(other.shape):
            raise Undecided.because("the rank of a buffer depends on the path that is taken")
        cases = [Case(condition & c, view) for c, view in self.cases]
        cases += [Case(~condition & c, view) for c, view in other.cases]
        shape = tuple(ite(condition, a, b) for a, b in zip(self.shape, other.shape, strict=True))
        return Buffer(cases, shape, ite(condition, self.poison, other.poison))

    def spoiled(self, condition: Term) -> Buffer:
        return Buffer(self.cases, self.shape, self.poison | condition)


def is_empty(shape: Sequence[Term]) -> Term:
    found = FALSE
    for size in shape:
        found |= equal(size, 0)
    return found
