"""Checks that one function refines another, and pairs up the functions of files."""

from __future__ import annotations

import time
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import LoadError, error
from irdlvm.ir import Operation
from irdlvm.prove.calls import C_INTERFACE, is_less_visible, visibility
from irdlvm.prove.outcome import Options, Outcome
from irdlvm.prove.plans import Plan
from irdlvm.prove.query import Problem
from irdlvm.semantics import Semantics
from irdlvm.semantics.definitions import functions_by_path, has_body, symbol_name

if TYPE_CHECKING:
    from irdlvm.context import Module

_DEFAULTS = Options()
GLOBAL = "memref.global"
_PARTNERS = {"src": "tgt", "tgt": "src"}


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
    for i, width in enumerate(options.index_widths):
        later = len(options.index_widths) - i - 1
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
    place = worst.location or (source.origin.location if source.origin else None)
    return worst._replace(location=place, seconds=time.monotonic() - start)


class Pair(NamedTuple):
    name: str
    source: Operation
    target: Operation


def _uncompared(name: str, reason: str, operation: Operation) -> Outcome:
    place = operation.origin.location if operation.origin else None
    return Outcome(name, "undecided", reason, place)


def find_pairs(root: Operation) -> list[Pair | Outcome]:
    """The functions `@src` and `@tgt` of each module, and an undecided outcome for one alone."""
    functions, _ = functions_by_path(root)
    entries: list[Pair | Outcome] = []
    for path, function in functions.items():
        name = symbol_name(function)
        if name not in _PARTNERS:
            continue
        partner = functions.get(path.removesuffix(name) + _PARTNERS[name])
        if partner is None:
            entries.append(_uncompared(path, f"its module has no '@{_PARTNERS[name]}'", function))
        elif name == "src":
            entries.append(Pair(f"{path} -> @tgt", function, partner))
    return entries


def _lost_access(old: Operation, new: Operation) -> str | None:
    """Why a caller outside the file may no longer find the function."""
    if C_INTERFACE in old.attributes and C_INTERFACE not in new.attributes:
        return f"it has '{C_INTERFACE}' only in the first file"
    before: Operation | None = old
    after: Operation | None = new
    while before and after:
        if is_less_visible(after, before):
            what = "it" if after is new else "a module around it"
            was, now = visibility(before), visibility(after)
            return f"{what} was {was} and is now {now}, so a caller may have lost it"
        before, after = before.parent_operation, after.parent_operation
    return None


def _changed_globals(before: Sequence[Operation], after: Sequence[Operation]) -> list[Outcome]:
    """A function is proved for any contents of a global, so what they start as is compared here.

    The value of a constant is part of each function that reads it.
    """

    def by_path(operations: Sequence[Operation]) -> dict[tuple[str, ...], Operation]:
        own = (operation for operation in operations if operation.name == GLOBAL)
        return {tuple(map(symbol_name, (g, *g.ancestors()))): g for g in own}

    changed, new = [], by_path(after)
    for path, old in by_path(before).items():
        kept, is_private = new.get(path), visibility(old) == "private"
        if kept is not None and kept.attributes == old.attributes:
            continue
        if not (
            is_private and (kept is None or all("constant" in g.attributes for g in (old, kept)))
        ):
            reason = "the global has changed" if kept else "it is only in the first file"
            changed.append(_uncompared(f"@{path[0]}", reason, kept or old))
    return changed


def pair_functions(before: Operation, after: Operation) -> list[Pair | Outcome]:
    """The functions to compare, and an undecided outcome for all that cannot be compared."""
    (old, old_others), (new, new_others) = functions_by_path(before), functions_by_path(after)
    entries: list[Pair | Outcome] = []
    for name, function in {**old, **new}.items():
        if name not in old or name not in new:
            # A declaration does nothing by itself, and a call of it is undecided.
            if has_body(function):
                side = "second" if name in new else "first"
                entries.append(_uncompared(name, f"it is only in the {side} file", function))
        elif has_body(old[name]) or has_body(new[name]):
            if reason := _lost_access(old[name], function):
                entries.append(_uncompared(name, reason, function))
            else:
                entries.append(Pair(name, old[name], function))
    entries += _changed_globals(old_others, new_others)
    others = {o.name: o for o in (*new_others, *old_others) if o.name != GLOBAL}
    for kind, operation in others.items():
        reason = f"'{kind}' is outside any function, so it is not compared"
        entries.append(_uncompared(kind, reason, operation))
    if not entries:
        raise LoadError(error("there is no function to compare", before.origin))
    return entries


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
