"""Checks that one function refines another, at each width of `index`."""

from __future__ import annotations

import time
from typing import TYPE_CHECKING

from irdlvm.diagnostics import LoadError, error
from irdlvm.ir import Operation
from irdlvm.prove.outcome import Cause, Options, Outcome, place_of
from irdlvm.prove.pairing import Pair, find_pairs
from irdlvm.prove.plans import Plan
from irdlvm.prove.query import Problem
from irdlvm.prove.shrinking import with_small_inputs
from irdlvm.prove.signatures import index_widths_for
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.layout import Layout, Setting

if TYPE_CHECKING:
    from irdlvm.context import Module

_DEFAULTS = Options()


def check_refinement(
    semantics: Semantics,
    source: Operation,
    target: Operation,
    options: Options = _DEFAULTS,
    name: str = "",
    part: int | None = None,
) -> Outcome:
    """Whether `target` may replace `source`. Both are verified function-like operations.

    With `part`, the target returns only that one of the scalars in the source's results.
    """
    start = time.monotonic()
    problem = Problem(source, target, part, options.max_memory)
    outcomes: list[Outcome] = []
    widths = index_widths_for(semantics, source, target, options.index_widths)
    for i, width in enumerate(widths):
        later = len(widths) - i - 1
        plan = Plan(semantics, problem, width, name, options, start + options.timeout, later)
        outcome = plan.decide()
        outcomes.append(outcome._replace(index_widths=(width,) if plan.uses_index else ()))
        if not plan.uses_index or (outcome.verdict == "refuted" and not outcome.holds_over_reals):
            break
    # A width at which the source is never defined takes nothing from a verdict at another.
    outcomes = [outcome for outcome in outcomes if not outcome.is_vacuous] or outcomes
    ranks = ("proved", "undecided", "refuted")
    worst = max(outcomes, key=lambda o: (ranks.index(o.verdict), o.proved == o.holds_over_reals))
    alike = [o for o in outcomes if (o.verdict, o.reason) == (worst.verdict, worst.reason)]
    if worst.verdict != "refuted":
        worst = worst._replace(index_widths=tuple(w for o in alike for w in o.index_widths))
    if not worst.proved:
        fine = [width for o in outcomes if o.proved for width in o.index_widths]
        notes = (*worst.notes, *(f"it holds with index of {width} bits" for width in fine))
        over_reals = all(o.proved or o.holds_over_reals for o in outcomes)
        worst = worst._replace(notes=notes, holds_over_reals=over_reals)
    elif any(outcome.known_cause is Cause.BOUNDED for outcome in outcomes):
        notes = tuple(dict.fromkeys(note for outcome in outcomes for note in outcome.notes))
        worst = worst._replace(known_cause=Cause.BOUNDED, notes=notes)
    if worst.cause is Cause.SEMANTICS and not _can_convert(semantics, problem):
        worst = worst._replace(known_cause=Cause.SIGNATURE)
    if options.shrinks:
        worst = with_small_inputs(semantics, problem, worst, options.timeout)
    place = worst.location or place_of(source)
    return worst._replace(location=place, seconds=time.monotonic() - start)


def _can_convert(semantics: Semantics, problem: Problem) -> bool:
    """Whether the signatures are no obstacle."""
    if signature_of(problem.source) is signature_of(problem.target):
        return True
    try:
        problem.conversion(Layout(semantics, setting=Setting(is_open=True, is_fragment=False)))
    except Undecided:
        return False
    return True


def check_entry(semantics: Semantics, entry: Pair | Outcome, options: Options) -> Outcome:
    if isinstance(entry, Outcome):
        return entry
    return check_refinement(semantics, entry.source, entry.target, options, entry.name)


def prove_pair(semantics: Semantics, module: Module, options: Options = _DEFAULTS) -> Outcome:
    """Check `@tgt` against `@src`, in a file that has one of each."""
    entries = find_pairs(module.checked())
    if len(entries) != 1 or not isinstance(entries[0], Pair):
        raise LoadError(error("expected the functions '@src' and '@tgt', once", module.root.origin))
    return check_entry(semantics, entries[0], options)
