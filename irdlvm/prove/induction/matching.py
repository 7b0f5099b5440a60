"""Guessing which loops of the two sides run in step, from the operations in them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from itertools import product

from irdlvm.prove.induction.sides import Passage, are_exclusive
from irdlvm.semantics.executor import Loop
from irdlvm.semantics.loops import constant_trips

# A loop of the source with its partner, or with one in each arm of a branch of the target.
Matching = list[tuple[Passage, ...]]
_SCAFFOLDING = ("scf.", "cf.", "affine.for", "affine.yield", "affine.apply", "arith.constant")
_ALIKE = {"affine.load": "memref.load", "affine.store": "memref.store"}


def _contents(passage: Passage) -> Counter[str]:
    names = (name for name in passage.operations.elements() if not name.startswith(_SCAFFOLDING))
    return Counter(_ALIKE.get(name, name) for name in names)


def _trips_differ(a: Loop, b: Loop) -> bool:
    has_same_bounds = a.lower is b.lower and a.upper is b.upper
    pair = (a.step.value, b.step.value) if has_same_bounds else map(constant_trips, (a, b))
    return len({*pair} - {None}) > 1


def _likeness(old: Passage, new: Passage) -> float:
    """Above zero for any two that may make as many trips, since more pairs are better."""
    if old.loop and new.loop and _trips_differ(old.loop, new.loop):
        return -1
    a, b = _contents(old), _contents(new)
    signs = (len(old.written) == len(new.written)) + 2 * (old.depth == new.depth)
    return 1 + (2 * (a & b).total() + 1) / (a.total() + b.total() + 1) + signs / 8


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


def _with_versions(matching: Matching, new: Sequence[Passage]) -> Matching:
    """With the loops of the target that stand in for a partner in another arm of a branch."""
    groups = [list(pair) for pair in matching]
    for spare in (p for p in new if not any(p in pair for pair in matching)):
        guard = spare.entry.state.guard
        homes = [
            group
            for group in groups
            if _likeness(group[0], spare) > 0
            and all(p.depth == spare.depth for p in group[1:])
            and all(are_exclusive(guard, p.entry.state.guard) for p in group[1:])
        ]
        if homes:
            max(homes, key=lambda group: _likeness(group[0], spare)).append(spare)
    return [*map(tuple, groups)]


def _is_needed(passage: Passage) -> bool:
    """Whether the loop can hardly do without a partner."""
    is_seen = any(not allocation.is_private for allocation in passage.written)
    return not passage.loop or is_seen or passage.has_effects


def matchings(old: Sequence[Passage], new: Sequence[Passage]) -> list[tuple[Matching, bool]]:
    """The likeliest first, each with whether the loops that it leaves alone should sweep."""
    found = [_in_order(old, new), _in_any_order(old, new)]
    if len(old) == len(new) == 2 and _likeness(old[0], new[1]) > 0:
        found.append(list(zip(old, reversed(new), strict=True)))
    fewest = _in_order(*([p for p in side if _is_needed(p)] for side in (old, new)))
    found.insert(1 if len(found[0]) == len(old) == len(new) else 0, fewest)
    found = [way for plain in found for way in (_with_versions(plain, new), plain)]
    ways = [(matching, False) for i, matching in enumerate(found) if matching not in found[:i]]
    if any(
        passage.loop and passage.written and not passage.has_effects for passage in (*old, *new)
    ):
        acting = _in_order(
            *([p for p in side if p.has_effects or not p.loop] for side in (old, new))
        )
        ways.insert(len(ways) if len(old) == len(new) else 1, (acting, True))
    return ways
