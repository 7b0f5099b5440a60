"""A tensor or vector as a shape and a function from indices to elements."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import Datum, merge, spoil
from irdlvm.semantics.versions import Version
from irdlvm.terms.indices import below, divide, divide_as_written, normal, same_index
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, ite

Index = tuple[Term, ...]  # Also a shape. No size is negative.
Element = Callable[[Index], Datum]


class Tensor:
    """`element` must have no effect, and must answer for indices out of bounds too, with anything.

    For one that may be undefined or has a choice, use `Executor.tabulate`.
    """

    __slots__ = ("_element", "_known", "shape")

    def __init__(self, shape: Sequence[Term], element: Element) -> None:
        self.shape: Index = tuple(map(normal, shape))
        self._element = element
        self._known: dict[Index, Datum] = {}

    @staticmethod
    def listed(shape: Sequence[Term], elements: Sequence[Datum]) -> Tensor:
        """Of a constant shape, from at least one element in row-major order."""
        return Listed(shape, elements)

    @staticmethod
    def splat(shape: Sequence[Term], element: Datum) -> Tensor:
        return Tensor(shape, lambda _: element)

    def at(self, index: Sequence[Term]) -> Datum:
        key = tuple(map(normal, index))
        found = self._known.get(key)
        if found is None:
            found = self._known[key] = self._element(key)
        return found

    def map(self, change: Callable[[Datum], Datum]) -> Tensor:
        return Tensor(self.shape, lambda index: change(self.at(index)))

    def with_element(self, place: Sequence[Term], element: Datum) -> Tensor:
        place = tuple(map(normal, place))
        if numbers(place) is not None:
            return _Patched(self, Version[Index, Datum]().extended(place, element))
        return Tensor(
            self.shape, lambda i: either(same_indices(i, place), lambda: element, self, i)
        )

    def reshaped(self, shape: Sequence[Term]) -> Tensor:
        """The same elements in row-major order."""
        if not shape or not self.shape:
            return Tensor(shape, lambda _: self.at([size.like(0) for size in self.shape]))
        return Tensor(shape, lambda i: self.at(delinearise(linearise(i, shape), self.shape)))

    def merged(self, condition: Term, other: Tensor) -> Tensor:
        if len(self.shape) != len(other.shape):
            raise Undecided.because("the rank of a tensor depends on the path that is taken")
        shape = [ite(condition, a, b) for a, b in zip(self.shape, other.shape, strict=True)]
        return Tensor(shape, lambda index: merge(condition, self.at(index), other.at(index)))

    def spoiled(self, condition: Term) -> Tensor:
        return self.map(lambda element: spoil(element, condition))


class Listed(Tensor):
    __slots__ = ("elements",)

    def __init__(self, shape: Sequence[Term], elements: Sequence[Datum]) -> None:
        super().__init__(shape, lambda index: _select(shape, elements, index))
        self.elements = elements

    def reshaped(self, shape: Sequence[Term]) -> Tensor:
        if count(shape) == len(self.elements):
            return Listed(shape, self.elements)
        return super().reshaped(shape)


def _select(shape: Sequence[Term], elements: Sequence[Datum], index: Index) -> Datum:
    sizes = numbers(shape) or ()

    def within(start: int, axis: int) -> Datum:
        if axis == len(sizes):
            return elements[start]
        first, own = start * sizes[axis], index[axis]
        if own.value is not None:
            return within(first + min(own.value, sizes[axis] - 1), axis + 1)
        found = within(first, axis + 1)
        for place in range(1, sizes[axis]):
            is_here = same_index(own, own.like(place))
            if is_here is not FALSE:
                found = merge(is_here, within(first + place, axis + 1), found)
        return found

    return within(0, 0)


class _Patched(Tensor):
    """Elements inserted at constant indices, so that a loop of insertions makes no long chain."""

    __slots__ = ("_base", "_patches")

    def __init__(self, base: Tensor, patches: Version[Index, Datum]) -> None:
        def element(index: Index) -> Datum:
            if numbers(index) is not None:
                return patches.get(index) or base.at(index)
            found = base.at(index)
            for place, patch in patches.items():
                found = merge(same_indices(index, place), patch, found)
            return found

        super().__init__(base.shape, element)
        self._base, self._patches = base, patches

    def with_element(self, place: Sequence[Term], element: Datum) -> Tensor:
        if self._patches.is_newest and numbers(place) is not None:
            return _Patched(self._base, self._patches.extended(tuple(place), element))
        return super().with_element(place, element)


def either(condition: Term, inner: Callable[[], Datum], outer: Tensor, index: Index) -> Datum:
    """`inner()` where the condition holds, and else the tensor's own. Only what may be is asked."""
    if condition is TRUE:
        return inner()
    return outer.at(index) if condition is FALSE else merge(condition, inner(), outer.at(index))


def numbers(terms: Sequence[Term]) -> list[int] | None:
    """Their values, if all are constants."""
    values = [term.value for term in terms if term.value is not None]
    return values if len(values) == len(terms) else None


def count(shape: Sequence[Term]) -> int | None:
    """The number of elements, if it is known."""
    sizes = numbers(shape)
    if sizes is None:
        return 0 if any(size.value == 0 for size in shape) else None
    return math.prod(sizes)


def volume(shape: Sequence[Term], one: Term) -> Term:
    return normal(math.prod(shape, start=one))


def every_index(shape: Sequence[Term]) -> Iterator[Index]:
    """Of a shape whose count is known, in row-major order."""
    if count(shape) == 0:
        return
    if not shape:
        yield ()
        return
    *outer, last = shape
    for start in every_index(outer):  # A caller may want only the first few of very many.
        for i in range(last.value or 0):
            yield (*start, last.like(i))


def in_bounds(index: Sequence[Term], shape: Sequence[Term]) -> Term:
    return all_of(below(i, size) for i, size in zip(index, shape, strict=True))


def same_indices(a: Sequence[Term], b: Sequence[Term]) -> Term:
    """Also of shapes, which may differ in rank."""
    return all_of(map(same_index, a, b)) if len(a) == len(b) else FALSE


def linearise(index: Sequence[Term], shape: Sequence[Term]) -> Term:
    """The place in row-major order. The rank is not zero."""
    place = index[0]
    for i, size in zip(index[1:], shape[1:], strict=True):
        place = place * size + i
    return normal(place)


def delinearise(place: Term, shape: Sequence[Term]) -> Index:
    """The index of a place that is in bounds. The rank is not zero."""
    index = _divided(place, shape, divide)
    if place.value is not None or len(shape) == 1:
        return index
    # Where the place was made from an index of the same shape, that index needs no division.
    written = _divided(place, shape, divide_as_written)
    if written[-1] is normal(place) and shape[-1].value != 1:
        return index
    is_right = in_bounds(written, shape)
    return tuple(ite(is_right, a, b) for a, b in zip(written, index, strict=True))


def _divided(
    place: Term, shape: Sequence[Term], by: Callable[[Term, Term], tuple[Term, Term]]
) -> Index:
    index = []
    for size in reversed(shape[1:]):
        place, rest = by(place, size)
        index.append(rest)
    return (place, *reversed(index))
