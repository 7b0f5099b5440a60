"""Guessing which loops of the two sides run in step, from the operations in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from irdlvm.prove.induction.sides import Passage
from irdlvm.semantics.loops import constant_trips

Matching = list[tuple[Passage, Passage]]
_SCAFFOLDING = ("scf.", "cf.", "affine.for", "affine.yield", "affine.apply", "arith.constant")
_ALIKE = {"affine.load": "memref.load", "affine.store": "memref.store"}


def _contents(passage: Passage) -> Counter[str]:
    names = (name for name in passage.operations.elements() if not name.startswith(_SCAFFOLDING))
    return Counter(_ALIKE.get(name, name) for name in names)


def _likeness(old: Passage, new: Passage) -> float:
    """Above zero for any two that may make as many trips, since more pairs are better."""
    trips = {constant_trips(passage.loop) if passage.loop else None for passage in (old, new)}
    if len(trips - {None}) > 1:
        return -1
    a, b = _contents(old), _contents(new)
    writes = len(old.written) == len(new.written)
    return 1 + (2 * (a & b).total() + 1) / (a.total() + b.total() + 1) + writes / 4


def _in_order(old: Sequence[Passage], new: Sequence[Passage]) -> Matching:
    """The best that keeps the order of both sides."""
    best: dict[tuple[int, int], tuple[float, Matching]] = {}
    nothing: tuple[float, Matching] = (0.0, [])
    for (i, a), (j, b) in product(enumerate(old), enumerate(new)):
        score, pairs = best.get((i - 1, j - 1), nothing)
        options = [best.get((i - 1, j), nothing), best.get((i, j - 1), nothing)]
        options.append((score + _likeness(a, b), [*pairs, (a, b)]))
        best[i, j] = max(options, key=lambda option: option[0])
    return best.get((len(old) - 1, len(new) - 1), nothing)[1]


def _in_any_order(old: Sequence[Passage], new: Sequence[Passage]) -> Matching:
    """For the arms of a branch that have changed places."""
    partners: dict[Passage, Passage] = {}
    for a, b in sorted(product(old, new), key=lambda pair: -_likeness(*pair)):
        if a not in partners and b not in partners.values() and _likeness(a, b) > 0:
            partners[a] = b
    return [(a, partners[a]) for a in old if a in partners]


def _is_needed(passage: Passage) -> bool:
    """Whether the loop can hardly do without a partner."""
    before, after = passage.head.state, (passage.back or passage.head).state
    is_seen = any(not allocation.is_private for allocation in passage.written)
    return not passage.loop or is_seen or before.memory.epoch is not after.memory.epoch


def matchings(old: Sequence[Passage], new: Sequence[Passage]) -> list[Matching]:
    """The likeliest first."""
    found = [_in_order(old, new), _in_any_order(old, new)]
    if len(old) == len(new) == 2 and _likeness(old[0], new[1]) > 0:
        found.append(list(zip(old, reversed(new), strict=True)))
    fewest = _in_order(*([p for p in side if _is_needed(p)] for side in (old, new)))
    found.insert(1 if len(found[0]) == min(len(old), len(new)) else 0, fewest)
    return [matching for i, matching in enumerate(found) if matching not in found[:i]]
