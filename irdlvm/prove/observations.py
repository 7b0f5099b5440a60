"""Reduces what two runs leave behind, and what their effects show, to pairs of scalars.

Tensors and memory are compared at a witness index, which a solver may choose freely. Where all the
inputs are constants, they are compared element by element instead.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from irdlvm.prove.behaviour import Behaviour
from irdlvm.semantics.accesses import read_place, resolve
from irdlvm.semantics.buffers import Allocation, Buffer, Place, View, is_empty
from irdlvm.semantics.doubts import doubt_if
from irdlvm.semantics.elements import MAX_CONCRETE_ELEMENTS
from irdlvm.semantics.errors import too_deep
from irdlvm.semantics.executor import Effect
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.tensors import Index, Tensor, count, every_index, in_bounds, numbers
from irdlvm.semantics.values import Datum, Scalar, spoil
from irdlvm.terms.language import FALSE, TRUE, Term, equal, to_bit

_EDGE = 3  # Of a tensor too large to list, the elements this near to a corner are compared.
_MAX_EDGE_ELEMENTS = 256


class Observation(NamedTuple):
    """Where it does not matter, the source's scalars are poison."""

    subject: str  # For a message. One that starts with "whether" is about a truth value.
    old: Datum
    new: Datum
    indices: Index = ()


class Comparable(NamedTuple):
    source: Behaviour
    target: Behaviour
    observations: list[Observation]


def compared(old: Machine, source: Behaviour, new: Machine, target: Behaviour) -> Comparable:
    """The two behaviours with scalars for results, in step with each other."""
    if old.layout.is_plain:
        return Comparable(source, target, [])
    observer, ends = _Observer(old), None
    try:
        shown = [*observer.effects(old.effects, new.effects)]
        if source.results is not None and target.results is not None:
            leaves, memories = (
                (source.results, target.results),
                (old.state.memory, new.state.memory),
            )
            ends = [*observer.all("", "at the end", leaves, memories, TRUE)]
    except RecursionError:
        raise too_deep() from None

    def finish(machine: Machine, seen: Behaviour, side: str) -> Behaviour:
        def scalars(observations: Iterable[Observation]) -> list[Scalar]:
            return [scalar for o in observations for scalar in getattr(o, side)]

        return seen._replace(
            results=None if ends is None else scalars(ends),
            shown=scalars(shown),
            undefined=machine.undefined,
            beyond=machine.beyond,
        )

    return Comparable(finish(old, source, "old"), finish(new, target, "new"), shown + (ends or []))


def _claim(subject: str, matters: Term, holds: Term) -> Observation:
    return Observation(subject, (Scalar(to_bit(TRUE), ~matters),), (Scalar(to_bit(holds)),))


class _Observer:
    def __init__(self, machine: Machine) -> None:
        self._machine, self._layout = machine, machine.layout

    def effects(self, old: Sequence[Effect], new: Sequence[Effect]) -> Iterator[Observation]:
        """That the labels agree is a matter of the messages with which the two sides stop."""
        by_position: defaultdict[tuple[str, int | None], list[Effect]] = defaultdict(list)
        by_label: defaultdict[str, list[Effect]] = defaultdict(list)
        for effect in new:
            by_position[effect.label, effect.position.value].append(effect)
            by_label[effect.label].append(effect)
        for effect in old:
            label, position = effect.label, effect.position.value
            others = by_label[label]
            if position is not None:
                others = by_position[label, position] + by_position[label, None]
            for other in others:
                both = effect.condition & other.condition
                if both is FALSE:
                    continue
                if other.is_unordered and not effect.is_unordered:
                    yield _claim(f"whether {label} keeps its order", both, FALSE)
                leaves, memories = (effect.operands, other.operands), (effect.memory, other.memory)
                yield from self.all(label, f"at {label}", leaves, memories, both)

    def all(
        self,
        label: str,
        moment: str,
        leaves: tuple[Sequence[object], Sequence[object]],
        memories: tuple[Memory, Memory],
        matters: Term,
    ) -> Iterator[Observation]:
        if len(leaves[0]) != len(leaves[1]):
            yield _claim(f"whether the same values are passed {moment}", matters, FALSE)
            return
        for number, (old, new) in enumerate(zip(*leaves, strict=True)):
            self._machine.check_time()
            subject = f"operand {number} of {label}" if label else f"result {number}"
            if (
                isinstance(old, Scalar)
                and isinstance(new, Scalar)
                and old.value.sort == new.value.sort
            ):
                yield Observation(subject, spoil((old,), ~matters), (new,))
            elif isinstance(old, Tensor) and isinstance(new, Tensor):
                yield from self._tensors(subject, old, new, matters)
            elif isinstance(old, Buffer) and isinstance(new, Buffer):
                yield from self._buffers(subject, old, new, memories, matters)
            else:
                yield _claim(f"whether {subject} has the same type", matters, FALSE)
        yield from self._memory(moment, *memories, matters)

    def _indices(self, shape: Index) -> Iterable[Index]:
        total, layout = count(shape), self._layout
        if total == 0 or (layout.is_concrete and (total or 1 << 62) <= MAX_CONCRETE_ELEMENTS):
            return every_index(shape)
        witness = layout.witness(0, len(shape))
        if not layout.is_concrete:
            return [witness]
        values, sizes = layout.setting.values or {}, numbers(shape) or [1] * len(shape)
        near = ({*range(min(size, _EDGE)), *range(max(size - _EDGE, 0), size)} for size in sizes)
        corners = (tuple(map(layout.number, index)) for index in product(*map(sorted, near)))
        found = tuple(layout.number(values.get(variable, 0)) for variable in witness)
        return [
            found,
            *(index for index, _ in zip(corners, range(_MAX_EDGE_ELEMENTS), strict=False)),
        ]

    def _shapes(self, subject: str, old: Index, new: Index, matters: Term) -> Iterator[Observation]:
        if len(old) != len(new):
            yield _claim(f"whether {subject} has the same rank", matters, FALSE)
        for d, (a, b) in enumerate(zip(old, new, strict=False)):
            yield Observation(f"size {d} of {subject}", (Scalar(a, ~matters),), (Scalar(b),))

    def _tensors(
        self, subject: str, old: Tensor, new: Tensor, matters: Term
    ) -> Iterator[Observation]:
        yield from self._shapes(subject, old.shape, new.shape, matters)
        for index in self._indices(old.shape) if len(old.shape) == len(new.shape) else ():
            self._machine.check_time()
            counts = matters & in_bounds(index, old.shape)
            if counts is not FALSE and not (self._layout.is_concrete and old.shape != new.shape):
                a, b = old.at(index), new.at(index)
                if a != b:
                    yield Observation(subject, spoil(a, ~counts), b, index)

    def _buffers(
        self, subject: str, old: Buffer, new: Buffer, memories: tuple[Memory, Memory], matters: Term
    ) -> Iterator[Observation]:
        """The contents are in memory, which is compared by itself."""
        if not old.cases:
            return
        is_dead, name, start, *strides = _descriptor(memories[0], old)
        matters &= ~old.poison & ~is_dead
        if not new.cases or len(old.shape) != len(new.shape):
            yield _claim(f"whether {subject} is such a buffer", matters, FALSE)
            return
        yield from self._shapes(subject, old.shape, new.shape, matters)
        is_gone, other_name, other_start, *others = _descriptor(memories[1], new)
        yield _claim(f"whether {subject} can be used", matters, ~new.poison & ~is_gone)
        yield _claim(
            f"whether {subject} is in the same allocation", matters, equal(name, other_name)
        )
        loses = _is_constant(new) & ~_is_constant(old)
        yield _claim(f"whether {subject} can be written", matters, ~loses)
        matters &= ~is_empty(old.shape)
        for alignment in {view.allocation.alignment for _, view in old.cases} - {0}:
            loses = matters & _is_aligned(old, alignment) & ~_is_aligned(new, alignment)
            doubt_if(self._layout, loses, f"{subject} may no longer be aligned")
            yield _claim(f"whether {subject} is aligned", loses, FALSE)
        yield Observation(
            f"the start of {subject}", (Scalar(start, ~matters),), (Scalar(other_start),)
        )
        for d, (size, a, b) in enumerate(zip(old.shape, strides, others, strict=True)):
            is_moot = ~matters | equal(size, 1)
            yield Observation(f"stride {d} of {subject}", (Scalar(a, is_moot),), (Scalar(b),))

    def _memory(
        self, moment: str, old: Memory, new: Memory, matters: Term
    ) -> Iterator[Observation]:
        layout = self._layout
        for allocation in (a for a in new.freed if not a.is_private):
            is_kept = matters & ~old.is_freed(allocation)
            subject = f"whether {_name(allocation)} is still allocated {moment}"
            yield _claim(subject, is_kept, ~new.is_freed(allocation))
        for place, is_real in self._places([*old.shared_writes(), *new.shared_writes()]):
            self._machine.check_time()
            counts = matters & is_real & ~old.is_freed(place.allocation)
            if counts is not FALSE:
                a, b = read_place(layout, old, place), read_place(layout, new, place)
                if a != b:
                    subject = f"{moment}, {_name(place.allocation)}"
                    yield Observation(subject, spoil(a, ~counts), b, place.indices)

    def _places(self, writes: Iterable[Place | View]) -> Iterator[tuple[Place, Term]]:
        """Each place once, with the condition that its index is in bounds."""
        seen: set[Place] = set()
        for write in dict.fromkeys(writes):
            if isinstance(write, Place):
                found = [(write, TRUE)]
            else:
                found = [
                    (write.place(index, self._layout.number(byte)), in_bounds(index, write.shape))
                    for index in self._indices(write.shape)
                    for byte in range(write.grid.unit)
                ]
            for place, is_real in found:
                if is_real is not TRUE or place not in seen:
                    seen.update([place] if is_real is TRUE else [])
                    yield place, is_real & in_bounds(place.indices, place.grid.shape)


def _name(allocation: Allocation) -> str:
    return allocation.label or "a buffer that it has handed out"


def _descriptor(memory: Memory, buffer: Buffer) -> Index:
    """Whether it has been freed, the name of its allocation, its first address, and its strides."""

    def of(view: View) -> Index:
        first = view.place([view.grid.pointer.like(0)] * len(view.shape)).address
        return (memory.is_freed(view.allocation), view.allocation.name, first, *view.strides)

    return Buffer(resolve(memory, buffer, constants_too=True), buffer.shape).terms(of)


def _is_constant(buffer: Buffer) -> Term:
    return buffer.holds(lambda view: FALSE if view.allocation.constant is None else TRUE)


def _is_aligned(buffer: Buffer, alignment: int) -> Term:
    def was_asked_for(view: View) -> Term:
        own = view.allocation.alignment
        return TRUE if own and own % alignment == 0 else FALSE

    return buffer.holds(was_asked_for)
