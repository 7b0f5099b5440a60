"""Strided slices, which tensors and buffers share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.semantics.tensors import Index, Tensor, either
from irdlvm.terms.indices import below, greatest, is_natural, less, normal, same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import TRUE, Term, all_of, any_of, equal, ite, resize, same_sort


class Axis(NamedTuple):
    """A dimension of a slice: the one of the whole that it runs along, and how."""

    dimension: int
    size: Term
    step: Term


class Slice(NamedTuple):
    """Its dimensions may be fewer than those of the whole, and in another order."""

    corner: Index
    axes: tuple[Axis, ...]

    @classmethod
    def of(cls, offsets: Sequence[Term], sizes: Sequence[Term], steps: Sequence[Term]) -> Slice:
        axes = map(Axis, range(len(sizes)), map(normal, sizes), map(normal, steps))
        return cls(tuple(map(normal, offsets)), tuple(axes))

    @classmethod
    def whole(cls, shape: Sequence[Term]) -> Slice:
        return cls.of([size.like(0) for size in shape], shape, [size.like(1) for size in shape])

    @property
    def shape(self) -> Index:
        return tuple(axis.size for axis in self.axes)

    def keeping(self, dimensions: Sequence[int]) -> Slice:
        """With these of its dimensions, in this order. The others have one element."""
        return Slice(self.corner, tuple(self.axes[i] for i in dimensions))

    def outer(self, index: Sequence[Term]) -> Index:
        """The index in the whole."""
        place = list(self.corner)
        for axis, i in zip(self.axes, index, strict=True):
            moved = i if axis.step.value == 1 else i * axis.step
            start = place[axis.dimension]
            place[axis.dimension] = normal(moved if start.value == 0 else start + moved)
        return tuple(place)

    def inner(self, place: Sequence[Term]) -> tuple[Term, Index]:
        """Whether the slice has this index of the whole, and its own index for it."""
        moving = {axis.dimension for axis in self.axes}
        fixed = (d for d in range(len(place)) if d not in moving)
        is_inside, index = all_of(same_index(place[d], self.corner[d]) for d in fixed), []
        for dimension, size, step in self.axes:
            distance = own = normal(place[dimension] - self.corner[dimension])
            if size.value == 1:
                own = size.like(0)
                is_inside &= same_index(place[dimension], self.corner[dimension])
            elif step.value != 1:
                own = ite(equal(step, 0), step.like(0), same_sort(Kind.SDIV, distance, step))
                is_inside &= same_index(own * step, distance)
            is_inside &= below(own, size)
            index.append(own)
        return is_inside, tuple(index)

    def within(self, outer: Slice) -> Slice:
        """This slice of a slice, as one of the whole."""
        axes = (
            Axis(outer.axes[d].dimension, size, normal(step * outer.axes[d].step))
            for d, size, step in self.axes
        )
        return Slice(outer.outer(self.corner), tuple(axes))

    def fits(self, shape: Sequence[Term]) -> Term:
        """Whether it is inside the shape. An empty dimension may start at the end."""
        return all_of(_fits(self.corner[a.dimension], a, shape[a.dimension]) for a in self.axes)

    def repeats(self) -> Term:
        """Whether it has an element of the whole more than once."""
        stays = any_of(equal(a.step, 0) & ~below(a.size, a.size.like(2)) for a in self.axes)
        return stays & all_of(~equal(size, 0) for size in self.shape)

    def extract(self, whole: Tensor) -> Tensor:
        return Tensor(self.shape, lambda index: whole.at(self.outer(index)))

    def insert(self, part: Tensor, whole: Tensor) -> Tensor:
        def element(index: Index) -> tuple[object, ...]:
            is_inside, own = self.inner(index)
            return either(is_inside, lambda: part.at(own), whole, index)

        return Tensor(whole.shape, element)


def _fits(start: Term, axis: Axis, limit: Term) -> Term:
    _, size, step = axis
    if step.value == 1:
        return ~below(limit, start) & ~below(limit - start, size)
    if is_natural(size) and greatest(size) * greatest(step) <= size.sort.mask >> 1:
        ends_inside = below(start + (size - 1) * step, limit)
    else:  # The last index is worked out where it cannot wrap.
        first, count, stride, end = (
            resize(term, 2 * size.sort.width, signed=True)
            for term in (start, size - 1, step, limit)
        )
        ends_inside = TRUE if size.value == 1 else below(first + count * stride, end)
    is_filled = ~less(size, size.like(0)) & below(start, limit) & ends_inside
    return ite(same_index(size, size.like(0)), ~below(limit, start), is_filled)
