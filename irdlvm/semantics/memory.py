"""Memory as a value: the writes so far, in layers that a read goes down through."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.ir.walks import post_order
from irdlvm.semantics.buffers import Allocation, Owner, Place, View
from irdlvm.semantics.tensors import Index
from irdlvm.semantics.values import Datum, merge
from irdlvm.semantics.versions import Version
from irdlvm.terms.indices import split_constant
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, constant, ite
from irdlvm.terms.primitives import Sort

COUNT = Sort(32)  # Of a number of effects.
NO_EFFECTS = constant(COUNT, 0)

# The contents of a place before any write, given the number of effects that came before.
Initial = Callable[[Place, Term], Datum]
# Each private allocation has its own layers, by its name. The others share them, by their sorts.
Space = Term | tuple[Sort, ...]
_Reading = Generator["Layer", Datum, Datum]  # It yields the layers that it needs the answer of.


class Layer:
    below: Sequence[Layer] = ()

    def __init__(self) -> None:
        self.known: dict[Place, Datum] = {}

    def read(self, place: Place, initial: Initial) -> _Reading:
        raise NotImplementedError


class Untouched(Layer):
    def __init__(self, epoch: Term) -> None:
        super().__init__()
        self.epoch = epoch

    def read(self, place: Place, initial: Initial) -> _Reading:
        yield from ()
        return initial(place, self.epoch)


class _Store(NamedTuple):
    place: Place
    datum: Datum


class Stores(Layer):
    """Stores of single elements, any two of which are plainly at one place or at different ones."""

    def __init__(
        self,
        under: Layer,
        stores: Version[tuple[Term, int], _Store],
        lines: Mapping[Term, Term | None],
    ) -> None:
        super().__init__()
        self.below = (under,)
        self.stores = stores  # By the name of the allocation and the constant in the address.
        self.lines = lines  # For each name, the rest of its addresses.

    @staticmethod
    def on(layer: Layer, place: Place, datum: Datum) -> Stores:
        name, (line, position) = place.allocation.name, split_constant(place.address)
        if not (isinstance(layer, Stores) and layer.stores.is_newest and layer.sorts(name, line)):
            layer = Stores(layer, Version(), {})
        lines = layer.lines if name in layer.lines else {**layer.lines, name: line}
        stores = layer.stores.extended((name, position), _Store(place, datum))
        return Stores(layer.below[0], stores, lines)

    def sorts(self, name: Term, line: Term | None) -> bool:
        """Whether such an address can be told from each of those here by its key."""
        if name in self.lines:
            return self.lines[name] is line
        return name.value is not None and all(other.value is not None for other in self.lines)

    def read(self, place: Place, initial: Initial) -> _Reading:
        name, (line, position) = place.allocation.name, split_constant(place.address)
        if self.sorts(name, line):
            store = self.stores.get((name, position))
            return store.datum if store else (yield self.below[0])
        hits = [(place.same_as(store.place), store.datum) for _, store in self.stores.items()]
        sure = next((datum for is_hit, datum in hits if is_hit is TRUE), None)
        if sure is not None:
            return sure
        found = yield self.below[0]
        for is_hit, datum in hits:
            found = merge(is_hit, datum, found)
        return found


class Fill(Layer):
    """A write of a whole view. `cell` gives the contents at an index and a byte."""

    def __init__(self, under: Layer, view: View, cell: Callable[[Index, Term], Datum]) -> None:
        super().__init__()
        self.below, self.view, self.cell = (under,), view, cell

    def read(self, place: Place, initial: Initial) -> _Reading:
        is_hit, index, byte = self.view.locate(place)
        if is_hit is TRUE:
            return self.cell(index, byte)
        found = yield self.below[0]
        return found if is_hit is FALSE else merge(is_hit, self.cell(index, byte), found)


class Fork(Layer):
    def __init__(self, condition: Term, taken: Layer, other: Layer) -> None:
        super().__init__()
        self.condition, self.below = condition, (taken, other)

    def read(self, place: Place, initial: Initial) -> _Reading:
        taken = yield self.below[0]
        return merge(self.condition, taken, (yield self.below[1]))


class Publication(NamedTuple):
    """Where `condition` holds, a private allocation has been handed out under this name."""

    condition: Term
    name: Term


class Memory(NamedTuple):
    layers: Mapping[Space, Layer] = {}
    freed: Mapping[Allocation, Term] = {}
    published: Mapping[Allocation, Publication] = {}
    epoch: Term = NO_EFFECTS  # The effects so far. Each may have changed all that is not private.

    def _layer(self, space: Space) -> Layer:
        found = self.layers.get(space)
        return found or Untouched(NO_EFFECTS if isinstance(space, Term) else self.epoch)

    def read(self, place: Place, initial: Initial) -> Datum:
        """Nested readings go on a list, since there may be more layers than Python has frames."""
        top = self._layer(_space(place.allocation))
        answer = top.known.get(place)
        stack = [] if answer else [(top, top.read(place, initial))]
        while stack:
            layer, reading = stack[-1]
            try:
                under = reading.send(answer) if answer else next(reading)
            except StopIteration as finished:
                answer = layer.known[place] = finished.value
                stack.pop()
                continue
            answer = under.known.get(place)
            if answer is None:
                stack.append((under, under.read(place, initial)))
        assert answer
        return answer

    def _with(self, space: Space, layer: Layer) -> Memory:
        return Memory({**self.layers, space: layer}, self.freed, self.published, self.epoch)

    def stored(self, place: Place, datum: Datum) -> Memory:
        space = _space(place.allocation)
        return self._with(space, Stores.on(self._layer(space), place, datum))

    def filled(self, view: View, cell: Callable[[Index, Term], Datum]) -> Memory:
        space = _space(view.allocation)
        return self._with(space, Fill(self._layer(space), view, cell))

    def is_freed(self, allocation: Allocation) -> Term:
        if allocation.is_private:
            return self.freed.get(allocation, FALSE)
        shared = (entry for entry in self.freed.items() if not entry[0].is_private)
        return any_of(when & allocation.same_as(other) for other, when in shared)

    def with_freed(self, allocation: Allocation, condition: Term) -> Memory:
        when = self.freed.get(allocation, FALSE) | condition
        layers = self.layers
        if when is TRUE and allocation.is_private and allocation.name in layers:
            layers = {
                space: layer for space, layer in layers.items() if space is not allocation.name
            }
        return self._replace(layers=layers, freed={**self.freed, allocation: when})

    def after_effect(self) -> Memory:
        private: dict[Space, Layer]
        private = {space: layer for space, layer in self.layers.items() if isinstance(space, Term)}
        return self._replace(layers=private, epoch=self.epoch + 1)

    def merged(self, condition: Term, other: Memory) -> Memory:
        if self is other or condition is TRUE:
            return self
        if condition is FALSE:
            return other
        layers = {}
        for space in {**self.layers, **other.layers}:
            a, b = self._layer(space), other._layer(space)
            layers[space] = a if a is b else Fork(condition, a, b)
        freed = {
            key: ite(condition, self.freed.get(key, FALSE), other.freed.get(key, FALSE))
            for key in {**self.freed, **other.freed}
        }
        published = {}
        for key, some in {**self.published, **other.published}.items():
            sides = (m.published.get(key, Publication(FALSE, some.name)) for m in (self, other))
            published[key] = Publication(
                *(ite(condition, *two) for two in zip(*sides, strict=True))
            )
        return Memory(layers, freed, published, ite(condition, self.epoch, other.epoch))

    def shared_writes(self) -> Iterator[Place | View]:
        """All that is not private and may have been written since the last effect."""
        tops = (layer for space, layer in self.layers.items() if not isinstance(space, Term))
        for layer in post_order(tops, lambda layer: layer.below):
            if isinstance(layer, Stores):
                yield from (store.place for _, store in layer.stores.items())
            elif isinstance(layer, Fill):
                yield layer.view


def _space(allocation: Allocation) -> Space:
    return allocation.name if allocation.is_private else allocation.sorts


def published_twin(allocation: Allocation, name: Term) -> Allocation:
    return allocation._replace(owner=Owner.PUBLISHED, name=name, constant=None)
