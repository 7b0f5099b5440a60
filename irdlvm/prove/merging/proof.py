"""Runs both sides, and proves what is left once their values are merged."""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from irdlvm.ir import Operation
from irdlvm.prove.behaviour import Behaviour, behaviour, new_arguments, refines
from irdlvm.prove.merging.lemmas import Lemmas, window
from irdlvm.prove.merging.sides import Target
from irdlvm.prove.merging.source import Source
from irdlvm.prove.signatures import Conversion, conversion_between
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, any_of

MAX_LEVELS = 6


class Proof(NamedTuple):
    assumed: frozenset[str]  # The names of the opaque functions that are called.


def prove_by_merging(
    layout: Layout,
    source: Operation,
    target: Operation,
    lemmas: Lemmas,
    opaque: Mapping[Operation, str],
    part: int | None = None,
) -> Proof | None:
    """A proof that the target refines the source, if one is found. The layout is a new one.

    `opaque` names functions of both sides that are not inlined. The proof then rests on this: of
    two with one name, the target's refines the source's.
    """
    try:
        arguments = new_arguments(layout, source)
        recorded = Target(layout, lemmas.deadline, opaque)
        conversion = conversion_between(layout, source, target) if part is None else Conversion()
        new = behaviour(recorded, target, arguments, conversion)
        assumption = layout.assumption  # What the source adds would be about replaced values.
        merging = Source(recorded, lemmas)
        old = behaviour(merging, source, arguments).only(part)
    except Undecided:
        return None
    calls = (*recorded.opaque_calls, *merging.opaque_calls)
    is_proved = _is_refined(merging, old, new, assumption)
    return Proof(frozenset(call.callee for call in calls)) if is_proved else None


def _is_refined(merging: Source, old: Behaviour, new: Behaviour, assumption: Term) -> bool:
    normalise, matcher = merging.normalise, merging.matcher
    shared = _alternatives(normalise(old.undefined))
    own = (case for case in _alternatives(normalise(new.undefined)) if case not in shared)
    claim = refines(old, new._replace(undefined=any_of(own))) & merging.layout.obligation
    violation = normalise(assumption & ~claim)
    opened: set[Term] = set()
    lemmas = matcher.lemmas
    for _ in range(MAX_LEVELS):
        leaves, timeouts = window([violation], matcher.points, opened).leaves, lemmas.timeouts
        if lemmas.never(violation, leaves):
            return True
        if lemmas.timeouts > timeouts:  # A wider window would be slower yet.
            return False
        opened.update(leaves)
    return lemmas.never(violation, ())


def _alternatives(condition: Term) -> dict[Term, None]:
    """The conditions of which this is the disjunction."""
    seen: dict[Term, None] = {}
    pending = [condition]
    while pending:
        if (term := pending.pop()) not in seen:
            seen[term] = None
            pending += term.operands if term.kind is Kind.OR else ()
    return {term: None for term in seen if term.kind is not Kind.OR}
