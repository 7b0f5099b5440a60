"""What a trip writes, and memory in which that may hold anything."""

from __future__ import annotations

from collections.abc import Generator, Iterator, Mapping, Sequence

from irdlvm.ir.walks import post_order
from irdlvm.prove.induction.guesses import Guess
from irdlvm.semantics.accesses import read_place
from irdlvm.semantics.buffers import Allocation, Place, View
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.inputs import FIRST_PRIVATE
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import COUNT, Fill, Initial, Layer, Memory, Stores, Untouched
from irdlvm.semantics.tensors import Tensor, in_bounds
from irdlvm.semantics.values import Datum, merge
from irdlvm.terms.language import FALSE, TRUE, Term, any_of


class Forgotten(Layer):
    """Shared allocations that two loops in step write. Both sides have the same contents there."""

    def __init__(self, under: Layer, guess: Guess) -> None:
        super().__init__()
        self.below, self.allocations, self._guess = (under,), guess.shared, guess

    def read(self, place: Place, initial: Initial) -> Generator[Layer, Datum, Datum]:
        allocation = place.allocation
        is_hit = is_among(allocation, self.allocations)
        if is_hit is FALSE:
            return (yield self.below[0])
        label = f"memory{self._guess.layout.ordinal(allocation.sorts)}"
        cell = self._guess.scalars(label, allocation.sorts, (allocation.name, place.address))
        return cell if is_hit is TRUE else merge(is_hit, cell, (yield self.below[0]))


def is_among(allocation: Allocation, others: Sequence[Allocation]) -> Term:
    return any_of(map(allocation.same_as, others))


def cells(layout: Layout, memory: Memory, allocation: Allocation) -> Tensor:
    """All of a private allocation. The last index picks a cell of the element."""
    view = View.of(allocation)
    shape = (*view.shape, layout.number(view.grid.unit))

    def cell(index: Sequence[Term]) -> Datum:
        part = index[-1] if view.grid.unit > 1 else None
        return read_place(layout, memory, view.place(index[:-1], part))

    return Tensor(shape, cell)


def forgetting(memory: Memory, guess: Guess, private: Mapping[Allocation, Tensor]) -> Memory:
    """With any contents where the loop writes shared memory, and these in private allocations."""
    if guess.has_effects:
        memory = memory.after_effect()._replace(epoch=guess.unknown("epoch", COUNT))
    layers = dict(memory.layers)
    for sorts in () if guess.has_effects else {a.sorts: None for a in guess.shared}:
        layers[sorts] = Forgotten(layers.get(sorts) or Untouched(memory.epoch), guess)
    for allocation in private:
        layers.pop(allocation.name, None)
    memory = memory._replace(layers=layers)
    for allocation, tensor in private.items():
        memory = memory.filled(View.of(allocation), lambda i, part, t=tensor: t.at((*i, part)))  # type: ignore[misc]
    return memory


def _writes(memory: Memory) -> Iterator[tuple[object, Allocation]]:
    """Each with an object that only that write has."""
    for layer in post_order(memory.layers.values(), lambda layer: layer.below):
        if isinstance(layer, Stores):
            yield from ((store, store.place.allocation) for _, store in layer.stores.items())
        elif isinstance(layer, Fill):
            yield layer, layer.view.allocation
        elif isinstance(layer, Forgotten):
            yield from ((layer, allocation) for allocation in layer.allocations)
        elif not isinstance(layer, Untouched) and len(layer.below) != 2:
            raise Undecided.because("a loop changes memory in a way that is not followed")


def is_local(allocation: Allocation, earlier: int) -> bool:
    """Whether it was made after so many others."""
    return allocation.is_private and (allocation.name.value or 0) > FIRST_PRIVATE + earlier


def written(before: Memory, after: Memory, earlier: int) -> list[Allocation]:
    """Those that a trip writes and does not make. An effect hides writes to shared ones."""
    for old, new in ((before.freed, after.freed), (before.published, after.published)):
        if any(old.get(a) != now and not is_local(a, earlier) for a, now in new.items()):
            raise Undecided.because("a loop frees or hands out a buffer that outlives the trip")
    known = {id(write) for write, _ in _writes(before)}
    changed = (allocation for write, allocation in _writes(after) if id(write) not in known)
    return [
        allocation for allocation in dict.fromkeys(changed) if not is_local(allocation, earlier)
    ]


def shared_places(layout: Layout, memories: Sequence[Memory]) -> Iterator[tuple[Place, Term]]:
    """Where the memories may differ, each with the condition that it is a real place."""
    for write in dict.fromkeys(write for memory in memories for write in memory.shared_writes()):
        if isinstance(write, Place):
            yield write, TRUE
        else:
            index = layout.witness(0, len(write.shape))
            for part in range(write.grid.unit):
                yield write.place(index, layout.number(part)), in_bounds(index, write.shape)
