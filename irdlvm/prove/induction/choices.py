"""How the source chooses: as the target does, but never by what only a later trip shows."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence

from irdlvm.prove.following import follow
from irdlvm.prove.induction.sides import CutSide, Passage, are_exclusive
from irdlvm.prove.normalise import Normaliser
from irdlvm.semantics.machine import Choice
from irdlvm.semantics.operations import Purpose
from irdlvm.terms.language import Term, in_order, ite, variables_of

_HIDDEN = -1  # In the place of a pair of loops: what the source never gets to see.


def _may_meet(choice: Choice, passages: Sequence[Passage]) -> set[int]:
    """Those of these pairs of loops that may be on one path with the choice."""
    paired = (passage for passage in passages if passage.guess.is_paired)
    return {p.guess.number for p in paired if not are_exclusive(choice.guard, p.entry.state.guard)}


def _needs(target: CutSide) -> dict[str, set[int]]:
    """For each variable and array, the pairs of loops that must have been entered to know it."""
    needs = {
        choice.variable.name: _may_meet(choice, target.passages[:time])
        for choice, time in zip(target.choices, target.times, strict=True)
    }
    for passage in target.passages:
        guess = passage.guess
        needs |= {name: {guess.number if guess.is_paired else _HIDDEN} for name in guess.names}
        for place in () if guess.is_paired else passage.choices:
            needs[target.choices[place].variable.name] = {_HIDDEN}
    return needs


def _take(alike: list[Choice]) -> list[Term]:
    """Ways to follow these, the likeliest first. Each is followed once, but for the last."""
    if not alike:
        return []
    taken: list[Choice] = []  # The next, with its copies in other arms of a branch.
    for choice in alike:
        if all(are_exclusive(choice.guard, other.guard) for other in taken):
            taken.append(choice)
    merged = taken[-1].variable
    for choice in taken[:-1]:
        merged = ite(choice.guard, choice.variable, merged)
    options = [merged, *(choice.variable for choice in alike)]
    if len(alike) > len(taken):
        alike[:] = [choice for choice in alike if choice not in taken]
    return options


def imitation(
    source: CutSide, target: CutSide, pairs: Iterable[tuple[Term, Term]], formulas: Iterable[Term]
) -> Normaliser:
    """A normaliser that also makes the source's choices. `pairs` are terms that should agree."""
    normalise = Normaliser()
    if not source.choices:
        return normalise
    used, needs = set(variables_of(formulas)), _needs(target)
    own = {choice.variable for choice in source.choices}
    followed = follow((pair for pair in pairs if own.isdisjoint(variables_of(pair[1:]))), own)

    def counts(choice: Choice) -> bool:
        return choice.purpose is not Purpose.NAN or choice.variable in used

    def subjects(choice: Choice) -> list[Hashable]:
        """The closest first. What the choice of a reduction is about grows more exact."""
        about = [normalise(term).number for term in choice.about]
        least = 1 if choice.purpose is Purpose.FAST_MATH else len(about)
        return [(choice.purpose, frozenset(about[:n])) for n in range(len(about), least - 1, -1)]

    made: defaultdict[Hashable, list[Choice]] = defaultdict(list)
    for choice in filter(counts, target.choices):
        for subject in subjects(choice):
            made[subject].append(choice)
    for choice, time in zip(source.choices, source.times, strict=True):
        picked = choice.default
        if counts(choice):
            later = {_HIDDEN, *_may_meet(choice, source.passages[time:])}
            alike = next(filter(None, map(made.get, subjects(choice))), [])
            options = [*_take(alike), followed.get(choice.variable, picked)]
            for option in options:
                if all(later.isdisjoint(needs.get(term.name, ())) for term in in_order([option])):
                    picked = option
                    break
        normalise.done[choice.variable] = normalise(picked)
    return normalise
