"""Searches down from the wanted result until it meets the programs in a bank.

A goal gives, for each sample, the bits that are wanted and which of them matter. The last operation
of a program is tried on the bank's programs directly. Where it can be undone, as an addition or a
shift can, one small operand is also peeled off, which leaves a new goal for the other.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import NamedTuple

import numpy as np

from irdlvm.ir import Attribute
from irdlvm.synth.arrays import Array, canonical
from irdlvm.synth.bank import Bank, Batch, count_of, crossed, flattened, pieces
from irdlvm.synth.components import Component
from irdlvm.synth.programs import Node
from irdlvm.terms.primitives import Sort

MAX_ANSWERS = 16  # From one batch. The rest agree with them on every sample.
_CHUNK = 1 << 20
_FIRST_MASKS = 4
_INVERTIBLE = ("add", "sub", "bitxor")
_SHIFTS = ("shl", "lshr", "ashr")
_MASKS = ("bitand", "bitor")


class Goal(NamedTuple):
    type: Attribute
    sort: Sort
    values: Array
    care: Array


class Finder:
    def __init__(self, bank: Bank, constant: Callable[[Attribute, int], Node | None]) -> None:
        self.bank = bank
        self._constant = constant
        self._rows: list[int] = np.flatnonzero(bank.matters).tolist()

    def goal(self, type_: Attribute, sort: Sort, values: Array) -> Goal:
        care = self.bank.matters.astype(self.bank.dtype) * self.bank.dtype.type(sort.mask)
        return Goal(type_, sort, values.astype(self.bank.dtype) & care, care)

    def _is_whole(self, goal: Goal) -> bool:
        return bool((goal.care[self._rows] == goal.sort.mask).all())

    def direct(self, goal: Goal, weight: int) -> Iterator[Node]:
        """Programs of that weight that are in the bank, or one operation beyond it."""
        bank = self.bank
        level = bank.levels.get(goal.type, {}).get(weight)
        if level is not None:
            found = self._filter(level, lambda s, v: (v ^ goal.values[s]) & goal.care[s] == 0)
            yield from map(bank.node, found[:MAX_ANSWERS].tolist())
        tops = [c for c in bank.components if c.result is goal.type]
        is_whole = self._is_whole(goal)
        # Operations that can be inverted or filtered come first, since they take the least work.
        for top in sorted(tops, key=lambda c: c.primitive not in (*_INVERTIBLE, *_MASKS, *_SHIFTS)):
            if weight > bank.complete:
                for choices in bank.splits(top, weight):
                    if top.primitive in _INVERTIBLE and is_whole:
                        yield from self._meet(top, goal, choices)
                    else:
                        yield from self._try(top, goal, self._narrowed(top, goal, choices))
                for batch in bank.sharing(top, weight):
                    yield from self._try(top, goal, batch)
            if top.primitive in _INVERTIBLE and is_whole:
                yield from self._with_any_constant(top, goal, weight)

    def peeled(self, goal: Goal, weight: int, depth: int) -> Iterator[Node]:
        """Programs of that weight whose last `depth` operations are undone to find the rest."""
        if depth == 0:
            yield from self.direct(goal, weight)
            return
        bank = self.bank
        tops = [c for c in bank.components if c.result is goal.type]
        for top in tops:
            if top.primitive == "trunc":
                wide = Goal(top.kind.operands[0], top.operand_sorts[0], goal.values, goal.care)
                for inner in self.peeled(wide, weight - top.weight, depth - 1):
                    yield Node(top.kind, (inner,))
        for top, slot, small, known in self._peels(tops, goal, weight):
            rest = _undo(top.primitive, slot, goal, bank.values[:, known])
            if top.primitive in _MASKS and np.array_equal(rest.care, goal.care):
                continue
            for inner in self.peeled(rest, weight - top.weight - small, depth - 1):
                operands = (inner, bank.node(known))
                yield Node(top.kind, operands if slot else operands[::-1])

    def _peels(
        self, tops: list[Component], goal: Goal, weight: int
    ) -> Iterator[tuple[Component, int, int, int]]:
        """An operation, the place and weight of its known operand, and that operand."""
        bank = self.bank
        steps = [
            (top, small, level)
            for small, level in sorted(bank.levels[goal.type].items(), key=lambda entry: entry[0])
            for top in tops
            if weight - top.weight - small > bank.complete
        ]
        # Few operands fit under a mask. Those that settle most bits of the goal go first.
        ranked = []
        for top, small, level in steps:
            if top.primitive in _MASKS:
                feasible = self._feasible(top, 1, goal, level)
                wrong = (bank.values[:, feasible] ^ goal.values[:, None]) & goal.care[:, None]
                bits = np.unpackbits(np.ascontiguousarray(wrong.T).view(np.uint8), axis=1)
                scores = zip(bits.sum(axis=1).tolist(), feasible.tolist(), strict=True)
                ranked += [(score, (top, 1, small, known)) for score, known in scores]
        masks = (peel for _, peel in sorted(ranked, key=lambda entry: entry[0]))
        yield from islice(masks, _FIRST_MASKS)
        # A sum cannot be undone if a carry may come from bits that do not matter.
        sums = _INVERTIBLE if not (goal.care & (goal.care + 1)).any() else ("bitxor",)
        for kinds in (_SHIFTS, sums):
            for top, small, level in steps:
                if top.primitive in kinds:
                    slots = (0, 1) if top.primitive == "sub" else (1,)
                    for known, slot in product(self._feasible(top, 1, goal, level).tolist(), slots):
                        yield top, slot, small, known
        yield from masks

    def _filter(self, ids: Array, test: Callable[[int, Array], Array]) -> Array:
        """The programs that pass on every sample and are never poison there."""
        self.bank.meter.spend(8 * len(ids))
        for row in self._rows:
            if not len(ids):
                break
            ids = ids[test(row, self.bank.values[row].take(ids))]
        return ids[~self.bank.poison[:, ids][self._rows].any(axis=0)] if len(ids) else ids

    def _feasible(self, top: Component, slot: int, goal: Goal, ids: Array) -> Array:
        """Those that could be that operand, whatever the other is."""
        kind, (_, sort, want, care) = top.primitive, goal
        if kind == "bitor":
            return self._filter(ids, lambda s, v: v & ~want[s] & care[s] == 0)
        if kind == "bitand":
            return self._filter(ids, lambda s, v: ~v & want[s] & care[s] == 0)
        if kind not in _SHIFTS or slot == 0:
            return ids
        ones = want.dtype.type(sort.mask)

        def fits(s: int, amounts: Array) -> Array:
            filled = ~(ones << amounts if kind == "shl" else ones >> amounts) & care[s]
            bits = want[s] & filled
            possible = (bits == 0) | ((bits == filled) & (kind == "ashr"))
            return np.asarray(possible & (amounts < sort.width))

        return self._filter(ids, fits)

    def _narrowed(self, top: Component, goal: Goal, choices: list[Array]) -> Batch:
        for slot in sorted(range(len(choices)), key=lambda slot: len(choices[slot])):
            choices[slot] = self._feasible(top, slot, goal, choices[slot])
            if not len(choices[slot]):
                break
        return crossed(choices)

    def _try(self, top: Component, goal: Goal, batch: Batch) -> Iterator[Node]:
        """Run the operation on one sample at a time, keeping the operands that still fit."""
        bank = self.bank
        for operands in pieces(batch, _CHUNK) if count_of(batch) else ():
            for i, row in enumerate(self._rows):
                count = count_of(operands)
                work = count * (1 + top.value.size) * (8 if i else 1)
                bank.meter.spend(work, 0 if i else count)
                values = top.value(*(bank.values[row].take(ids) for ids in operands))[0]
                values = canonical(top.sort, values, bank.any_nan[row]).astype(
                    bank.dtype, copy=False
                )
                fits = (values ^ goal.values[row]) & goal.care[row] == 0
                fits, *operands_in_full = np.broadcast_arrays(fits, *operands)
                places = np.unravel_index(np.flatnonzero(fits), fits.shape)
                operands = tuple(ids[places] for ids in operands_in_full)
                if not len(operands[0]):
                    break
            else:
                yield from self._defined(top, operands)

    def _defined(self, top: Component, operands: Batch) -> Iterator[Node]:
        for piece in pieces(flattened(operands), 4096):
            self.bank.meter.spend(len(piece[0]) * len(self._rows))
            _, poison, defined = self.bank.evaluate(top, piece)
            for i in np.flatnonzero(defined & ~poison[self._rows].any(axis=0))[:MAX_ANSWERS]:
                yield self.bank.apply(top, [ids[i] for ids in piece])

    def _meet(self, top: Component, goal: Goal, choices: list[Array]) -> Iterator[Node]:
        """For each program of the shorter list, look up the one that completes it."""
        bank, slot = self.bank, int(len(choices[1]) < len(choices[0]))
        columns = goal._replace(values=goal.values[:, None], care=goal.care[:, None])
        for (known,) in pieces((choices[slot],), _CHUNK // len(goal.values)):
            work = len(known) * len(goal.values) * 4 + 200_000
            bank.meter.spend(work, len(known) * len(choices[1 - slot]))
            needed = _undo(top.primitive, slot, columns, bank.values.take(known, axis=1)).values
            others = bank.find(bank.key(goal.type, needed))
            hits = np.flatnonzero(others >= 0)
            hits = hits[np.isin(others[hits], choices[1 - slot])] if len(hits) else hits
            if len(hits):
                operands = (others[hits], known[hits])
                yield from self._defined(top, operands if slot else operands[::-1])

    def _with_any_constant(self, top: Component, goal: Goal, weight: int) -> Iterator[Node]:
        """Programs that lack only a constant operand, which is then solved for."""
        bank = self.bank
        level = bank.levels[goal.type].get(weight - top.weight)
        if level is None or not self._rows:
            return
        for slot in (0, 1) if top.primitive == "sub" else (0,):
            ids, needed = level, None
            bank.meter.spend(8 * len(ids))
            for row in self._rows:
                sample = goal._replace(values=goal.values[row, None], care=goal.care[row, None])
                now = _undo(top.primitive, slot, sample, bank.values[row].take(ids)).values
                ids, needed = (
                    (ids, now) if needed is None else (ids[now == needed], now[now == needed])
                )
                if not len(ids):
                    break
            assert needed is not None
            for known, bits in zip(ids[:MAX_ANSWERS].tolist(), needed.tolist(), strict=False):
                constant = self._constant(goal.type, bits)
                if constant:
                    operands = (constant, bank.node(known))
                    yield Node(top.kind, operands if slot else operands[::-1])


def _undo(kind: str, slot: int, goal: Goal, known: Array) -> Goal:
    """The goal for one operand, when the one at `slot` has the values `known`."""
    values, care = goal.values, goal.care
    if kind == "add":
        values = values - known
    elif kind == "sub":
        values = values + known if slot else known - values
    elif kind == "bitxor":
        values = values ^ known
    elif kind in _MASKS:
        care = care & (known if kind == "bitand" else ~known)
    elif kind == "shl":
        values, care = values >> known, care >> known
    else:
        values, care = values << known, (care << known) & care.dtype.type(goal.sort.mask)
    return goal._replace(values=values & care, care=care)
