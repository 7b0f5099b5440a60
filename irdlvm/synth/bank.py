"""Small programs by weight, with one kept for each way to behave on the samples."""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby, permutations, product
from typing import NamedTuple

import numpy as np

from irdlvm.ir import Attribute
from irdlvm.synth.arrays import Array, canonical
from irdlvm.synth.components import Component
from irdlvm.synth.programs import Node

MAX_BYTES = 600_000_000
SHARED = 3  # How many of a program's own operations its user may take as another operand.
_CHUNK = 1 << 19

Batch = tuple[Array, ...]  # For each operand, an array of programs. They broadcast together.


class OutOfTime(Exception):
    """The deadline has passed."""


class OutOfEffort(Exception):
    """One step of the search has used its allowance."""


class Meter:
    """Counts work, so that what the search finds does not depend on the machine's speed."""

    def __init__(self, deadline: float) -> None:
        self.deadline = deadline
        self.allowance = math.inf
        self.candidates = 0

    def spend(self, work: float, candidates: int = 0) -> None:
        self.candidates += candidates
        self.allowance -= work + 20_000  # The fixed cost of a few calls into NumPy.
        if time.monotonic() > self.deadline:
            raise OutOfTime
        if self.allowance < 0:
            raise OutOfEffort


class Leaf(NamedTuple):
    node: Node
    type: Attribute
    weight: int
    values: Array
    poison: Array
    is_constant: bool = False


def count_of(batch: Batch) -> int:
    return math.prod(np.broadcast_shapes(*(ids.shape for ids in batch)))


def pieces(batch: Batch, size: int) -> Iterator[Batch]:
    """The batch, cut into parts of about `size` combinations."""
    shape = np.broadcast_shapes(*(ids.shape for ids in batch))
    steps = list(shape)
    while math.prod(steps) > size:
        longest = steps.index(max(steps))
        steps[longest] = (steps[longest] + 1) // 2
    for starts in product(*(range(0, n, step or 1) for n, step in zip(shape, steps, strict=True))):
        cuts = [slice(start, start + step) for start, step in zip(starts, steps, strict=True)]
        yield tuple(
            ids[tuple(c if n > 1 else slice(None) for c, n in zip(cuts, ids.shape, strict=True))]
            for ids in batch
        )


def flattened(batch: Batch) -> Batch:
    """Every combination of the batch, in arrays of one dimension."""
    return tuple(ids.ravel() for ids in np.broadcast_arrays(*batch))


def crossed(choices: Sequence[Array]) -> Batch:
    return tuple(np.ix_(*choices))


class Bank:
    """A program is a column number. Row s of `values` and `poison` is for sample s."""

    def __init__(
        self,
        components: Sequence[Component],
        leaves: Sequence[Leaf],
        matters: Array,
        any_nan: Array,
        meter: Meter,
    ) -> None:
        self.components = components
        self.matters = matters
        self.any_nan = any_nan  # The samples on which all NaNs count as one.
        self.meter = meter
        # Without an operation that stops poison, a poison program is of no use.
        self.keeps_poison = any(component.stops_poison for component in components)
        types = [*(leaf.type for leaf in leaves), *(c.result for c in components)]
        self.types = {type_: i for i, type_ in enumerate(dict.fromkeys(types))}
        widest = max([1, *(c.sort.width for c in components)])
        dtype = np.result_type(np.min_scalar_type((1 << widest) - 1), *(x.values for x in leaves))
        self.dtype = dtype
        self.size = 0
        self.values = np.empty((len(matters), 0), dtype)
        self.poison = np.empty((len(matters), 0), bool)
        # For each program: its type, its component or -1, three operands, and its own operations.
        self._facts = np.empty((5 + SHARED, 0), np.int32)
        self.levels: dict[Attribute, dict[int, Array]] = {type_: {} for type_ in self.types}
        self.complete = 0  # Every program up to this weight is here.
        self._keys = np.empty(0, np.uint64)
        self._owners = np.empty(0, np.intp)
        factors = np.random.default_rng(0).integers(
            1 << 63, size=(2, len(matters)), dtype=np.uint64
        )
        self._factors = (factors * np.uint64(2) + np.uint64(1)) * matters.astype(np.uint64)
        self._leaves: dict[int, Node] = {}
        is_constant: list[bool] = []
        # An input comes before a constant that no sample tells from it.
        for (weight, _), alike in groupby(sorted(leaves, key=self._leaf_order), self._leaf_order):
            group = list(alike)
            values = np.stack([leaf.values for leaf in group], axis=1)
            poison = np.stack([leaf.poison for leaf in group], axis=1)
            for i in self._keep(group[0].type, weight, -1, values, poison, ()).tolist():
                self._leaves[len(is_constant)] = group[i].node
                is_constant.append(group[i].is_constant)
        self._first_constants = np.array([*is_constant, False])

    def _leaf_order(self, leaf: Leaf) -> tuple[int, int]:
        return leaf.weight, self.types[leaf.type]

    def node(self, program: int) -> Node:
        if program in self._leaves:
            return self._leaves[program]
        _, component, *operands = self._facts[:5, program].tolist()
        return self.apply(self.components[component], operands)

    def apply(self, component: Component, operands: Sequence[int]) -> Node:
        used = operands[: len(component.kind.operands)]
        return Node(component.kind, tuple(self.node(int(i)) for i in used), component.place)

    def key(self, type_: Attribute, values: Array, poison: Array | None = None) -> Array:
        mixed = values ^ (values >> 29) if values.itemsize == 8 else values
        keys: Array = np.einsum("s,sn->n", self._factors[0], mixed.astype(np.uint64, copy=False))
        keys += np.uint64(self.types[type_] * 0x9E3779B9)
        if poison is not None and poison.any():
            keys += (poison * self._factors[1][:, None]).sum(axis=0, dtype=np.uint64)
        return keys

    def find(self, keys: Array) -> Array:
        """The program with each key, or -1."""
        if not len(self._keys):
            return np.full(len(keys), -1)
        places = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[places] == keys, self._owners[places], -1)

    def splits(self, component: Component, weight: int) -> Iterator[list[Array]]:
        """Programs for each operand, so that with the component they have that weight."""
        levels = [self.levels.get(type_, {}) for type_ in component.kind.operands]
        for weights in _partitions(levels, weight - component.weight):
            if not component.commutes or weights[0] >= weights[1]:
                yield [level[w] for level, w in zip(levels, weights, strict=True)]

    def sharing(self, component: Component, weight: int) -> Iterator[Batch]:
        """The same, where one operand is a part of another, and so costs nothing."""
        types = component.kind.operands
        for whole, part in permutations(range(len(types)), 2):
            if (component.commutes and whole > part) or types[part] not in self.types:
                continue
            levels = [self.levels.get(t, {}) for i, t in enumerate(types) if i != part]
            place = whole - (whole > part)
            for weights in _partitions(levels, weight - component.weight):
                choices = [level[w] for level, w in zip(levels, weights, strict=True)]
                wholes = np.repeat(choices[place], SHARED)
                parts = self._facts[5:, choices[place]].T.ravel()
                fits = (parts >= 0) & (self._facts[0, parts] == self.types[types[part]])
                if fits.any():
                    batch = list(crossed([*choices[:place], wholes[fits], *choices[place + 1 :]]))
                    batch.insert(part, parts[fits].reshape(batch[place].shape))
                    yield tuple(batch)

    def batches(self, component: Component, weight: int) -> Iterator[Batch]:
        yield from map(crossed, self.splits(component, weight))
        yield from self.sharing(component, weight)

    def next_weight(self, after: int) -> int | None:
        """The least weight above `after` that one more operation can give."""
        sums = {
            component.weight + sum(weights)
            for component in self.components
            for weights in product(*({0, *self.levels.get(t, ())} for t in component.kind.operands))
        }
        sums |= {weight for level in self.levels.values() for weight in level}
        return min((weight for weight in sums if weight > after), default=None)

    def grow(self, up_to: int, max_work: float) -> None:
        """Complete the weights up to `up_to`, stopping before one that takes too much work."""
        samples = len(self.matters)
        while (weight := self.next_weight(self.complete)) is not None and weight <= up_to:
            work = [
                (i, c, b) for i, c in enumerate(self.components) for b in self.batches(c, weight)
            ]
            count = sum(count_of(batch) for _, _, batch in work)
            room = (self.size + count // 2) * (samples * (self.dtype.itemsize + 1) + 48)
            if count * samples > max_work or room > MAX_BYTES:
                return
            for index, component, batch in work:
                for piece in pieces(batch, _CHUNK // samples):
                    self.meter.spend(0, count_of(piece))
                    self._add(index, component, weight, piece)
            self.complete = weight
        self.complete = max(self.complete, up_to)

    def evaluate(self, component: Component, operands: Batch) -> tuple[Array, Array, Array]:
        """Values and poison by sample, and whether a program is defined on all samples."""
        shape = (len(self.matters), len(operands[0]))
        arrays = [
            table.take(ids, axis=1) for table in (self.values, self.poison) for ids in operands
        ]
        values, poison, undefined = (np.broadcast_to(a, shape) for a in component.whole(*arrays))
        return (
            canonical(component.sort, values, self.any_nan[:, None]),
            poison,
            np.asarray(~undefined.any(axis=0)),
        )

    def _add(self, index: int, component: Component, weight: int, batch: Batch) -> None:
        operands = flattened(batch)
        wanted = ~np.all([self._first_constants.take(i, mode="clip") for i in operands], axis=0)
        operands = tuple(ids[wanted] for ids in operands)
        values, poison, useful = self.evaluate(component, operands)
        spoilt = poison[self.matters]
        useful &= ~(spoilt.all(axis=0) if self.keeps_poison else spoilt.any(axis=0))
        if not useful.all():
            values, poison = values[:, useful], poison[:, useful]
            operands = tuple(ids[useful] for ids in operands)
        self._keep(component.result, weight, index, values, poison, operands)

    def _keep(
        self, type_: Attribute, weight: int, index: int, values: Array, poison: Array, used: Batch
    ) -> Array:
        """Store the columns that behave in a new way, and return their places."""
        values = np.where(poison, 0, values).astype(self.dtype, copy=False)
        keys, first = np.unique(self.key(type_, values, poison), return_index=True)
        is_new = self.find(keys) < 0
        # Programs stay in the order of enumeration, in which the plainest come first.
        keys, chosen = keys[is_new], np.sort(first[is_new])
        if not len(chosen):
            return chosen
        start, end = self.size, self.size + len(chosen)
        self._reserve(end)
        ids = np.arange(start, end)
        places = np.searchsorted(self._keys, keys)
        self._keys = np.insert(self._keys, places, keys)
        self._owners = np.insert(
            self._owners, places, start + np.searchsorted(chosen, first[is_new])
        )
        self.values[:, start:end], self.poison[:, start:end] = values[:, chosen], poison[:, chosen]
        facts = self._facts[:, start:end]
        facts[:], facts[0], facts[1] = -1, self.types[type_], index
        if used:
            operands = np.array([column[chosen] for column in used])
            facts[2 : 2 + len(used)] = operands
            below = np.sort(self._facts[5:, operands].reshape(-1, len(chosen)), axis=0)
            facts[5], facts[6:] = ids, below[:-SHARED:-1]
        level = self.levels[type_]
        level[weight] = np.concatenate([level[weight], ids]) if weight in level else ids
        self.size = end
        return chosen

    def _reserve(self, size: int) -> None:
        if size > self.values.shape[1]:
            tables = []
            for old in (self.values, self.poison, self._facts):
                tables.append(np.empty((len(old), size * 3 // 2 + 64), old.dtype))
                tables[-1][:, : self.size] = old[:, : self.size]
            self.values, self.poison, self._facts = tables


def _partitions(levels: Sequence[Mapping[int, Array]], total: int) -> list[tuple[int, ...]]:
    return [weights for weights in product(*levels) if sum(weights) == total]
