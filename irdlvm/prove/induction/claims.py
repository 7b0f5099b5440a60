"""What must be proved for a guess to hold: on entering the loop, and again on going back."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum, auto
from functools import partial
from itertools import combinations, product
from typing import NamedTuple

from irdlvm.prove.behaviour import scalar_refines
from irdlvm.prove.induction.guesses import COUNTER, SOURCE, TARGET, Group, Guess, Slot, is_integer
from irdlvm.prove.induction.memories import is_among, shared_places
from irdlvm.prove.induction.sides import Moment, Passage
from irdlvm.prove.induction.sweeps import trespasses
from irdlvm.semantics.accesses import read_place
from irdlvm.semantics.buffers import Buffer
from irdlvm.semantics.tensors import Tensor, in_bounds, same_indices
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.language import FALSE, TRUE, Term, all_of, any_of, equal


class Phase(IntEnum):
    """The order in which claims are looked at. A guess that fails early spoils the later claims."""

    ENTRY = auto()
    UNCHANGED = auto()
    TRIP = auto()
    POISON = auto()
    NEEDED = auto()  # No weaker guess would help.


class Claim(NamedTuple):
    phase: Phase
    violation: Term
    remedy: Callable[[], None] | None = None


class Claims:
    """`pairs` has terms of the source, each with the term of the target that it should equal."""

    def __init__(self, guess: Guess, passages: Sequence[Passage], round_: int) -> None:
        self._guess, self._passages, self._round = guess, passages, round_
        self.pairs: list[tuple[Term, Term]] = []

    def __iter__(self) -> Iterator[Claim]:
        old = [passage for passage in self._passages if passage.key.side == SOURCE]
        new = [passage for passage in self._passages if passage.key.side == TARGET]
        if self._guess.is_paired:
            entered = [any_of(p.entry.state.is_running for p in side) for side in (old, new)]
            given = _given(self._passages, [passage.entry for passage in self._passages])
            yield Claim(Phase.NEEDED, given & (entered[0] ^ entered[1]))
            for a, b in combinations(new, 2):
                yield Claim(Phase.NEEDED, a.entry.state.guard & b.entry.state.guard)
        for passage in self._passages:
            for allocation, owner in passage.swept.items():
                guess, remedy = self._guess, partial(self._guess.unswept.add, allocation.name)
                strays = trespasses(guess.layout, allocation, owner, passage.accesses, guess.trips)
                yield Claim(Phase.TRIP, passage.end.known & strays, remedy)
        for passages in product(*filter(None, (old, new))):
            yield from self._relation(Phase.ENTRY, passages, [p.entry for p in passages])
            # That one side goes back only if the other does is a matter of how the two runs end.
            backs = [passage.back for passage in passages if passage.back]
            if len(backs) == len(passages):
                yield from self._unchanged(passages, backs)
                yield from self._relation(Phase.TRIP, passages, backs)

    def _unchanged(self, passages: Sequence[Passage], backs: Sequence[Moment]) -> Iterator[Claim]:
        """For the slots whose values follow from their first ones, and the shapes of the others."""
        guess, reached = self._guess, _reached(passages, backs)
        for passage, back in zip(passages, backs, strict=True):
            for slot, start in passage.entry.values.items():
                onward, stride = back.values[slot], guess.strides.get(slot)
                if stride is not None:
                    start = guess.after(guess.trips + 1, start, stride)
                elif guess.varies(slot):
                    yield Claim(Phase.NEEDED, reached & ~_same_shapes(start, onward))
                    continue
                holds = self._refines(start, onward) & self._refines(onward, start)
                yield Claim(Phase.UNCHANGED, reached & ~holds, partial(guess.loosen, slot))

    def _relation(
        self, phase: Phase, passages: Sequence[Passage], moments: Sequence[Moment]
    ) -> Iterator[Claim]:
        guess, reached = self._guess, _reached(passages, moments)
        values = {slot: datum for moment in moments for slot, datum in moment.values.items()}
        groups: defaultdict[Group, list[Slot]] = defaultdict(list)
        for slot, start in (item for p in passages for item in p.entry.values.items()):
            if group := guess.group(slot, start):
                groups[group].append(slot)
        for group, slots in groups.items():
            # The group's value is this slot's. It refines the source's, and the target's refine it.
            chief = min(slots, key=lambda slot: (slot.side != TARGET, slot.place != COUNTER))
            for slot in (slot for slot in slots if slot != chief):
                old, new = (slot, chief) if slot.side == SOURCE else (chief, slot)
                holds = self._refines(values[old], values[new])
                yield Claim(phase, reached & ~holds, partial(guess.split, slot, group, self._round))
            if is_integer(values[chief]) and group not in guess.poisoned:
                is_poison = any_of(values[slot][0].poison for slot in slots)
                yield Claim(Phase.POISON, reached & is_poison, partial(guess.poisoned.add, group))
        if len(moments) == 2 and (guess.has_effects or guess.shared):
            yield Claim(Phase.NEEDED, reached & ~self._same_memory(*moments))

    def _same_memory(self, source: Moment, target: Moment) -> Term:
        guess, old, new = self._guess, source.state.memory, target.state.memory
        holds = equal(old.epoch, new.epoch)
        for place, is_real in shared_places(guess.layout, (old, new)):
            counts = TRUE if guess.has_effects else is_among(place.allocation, guess.shared)
            if counts is not FALSE:
                cells = (read_place(guess.layout, memory, place) for memory in (old, new))
                holds &= ~(counts & is_real) | self._refines(*cells)
        return holds

    def _refines(self, old: Datum, new: Datum) -> Term:
        return all_of(self._leaf_refines(*pair) for pair in zip(old, new, strict=True))

    def _leaf_refines(self, old: object, new: object) -> Term:
        if old is new:
            return TRUE
        if isinstance(old, Scalar) and isinstance(new, Scalar):
            self.pairs.append((old.value, new.value))
            return scalar_refines(old, new)
        if isinstance(old, Tensor) and isinstance(new, Tensor) and len(old.shape) == len(new.shape):
            index = self._guess.layout.witness(0, len(old.shape))
            agree = ~in_bounds(index, old.shape) | self._refines(old.at(index), new.at(index))
            return same_indices(old.shape, new.shape) & agree
        if isinstance(old, Buffer) and isinstance(new, Buffer) and old.cases == new.cases:
            return same_indices(old.shape, new.shape) & (old.poison | ~new.poison)
        return FALSE


def _given(passages: Sequence[Passage], moments: Sequence[Moment]) -> Term:
    """Only the past is assumed, and of the target not even that it is defined."""
    given = all_of(moment.known for moment in moments)
    return given & ~moments[0].state.undefined if passages[0].key.side == SOURCE else given


def _reached(passages: Sequence[Passage], moments: Sequence[Moment]) -> Term:
    return _given(passages, moments) & all_of(moment.state.is_running for moment in moments)


def _same_shapes(start: Datum, onward: Datum) -> Term:
    pairs = zip(start, onward, strict=True)
    return all_of(same_indices(a.shape, b.shape) for a, b in pairs if isinstance(a, Tensor))
