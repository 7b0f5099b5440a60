"""Pairs up the functions of one file or two, and judges what stands outside functions."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from irdlvm.ir import Operation
from irdlvm.prove.calls import C_INTERFACE, is_less_visible, visibility
from irdlvm.prove.outcome import Cause, Outcome, place_of
from irdlvm.prove.unchanged import Changes, Key
from irdlvm.semantics.definitions import functions_by_path, has_body, is_function, symbol_name

GLOBAL, GET_GLOBAL = "memref.global", "memref.get_global"
_PARTNERS = {"src": "tgt", "tgt": "src"}


class Pair(NamedTuple):
    name: str
    source: Operation
    target: Operation


def _uncompared(name: str, reason: str, operation: Operation, cause: Cause) -> Outcome:
    return Outcome(name, "undecided", reason, place_of(operation), known_cause=cause)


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
            reason = f"its module has no '@{_PARTNERS[name]}'"
            entries.append(_uncompared(path, reason, function, Cause.UNPAIRED))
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
        if after is not new and before.name != after.name:
            return f"it was in a '{before.name}' and is now in a '{after.name}'"
        before, after = before.parent_operation, after.parent_operation
    return None


def pair_functions(before: Operation, after: Operation) -> list[Pair | Outcome]:
    """The functions to compare, and an undecided outcome for each that cannot be compared."""
    old, new = functions_by_path(before)[0], functions_by_path(after)[0]
    entries: list[Pair | Outcome] = []
    for name, function in {**old, **new}.items():
        if name not in old or name not in new:
            # A declaration does nothing by itself.
            if has_body(function):
                reason = f"it is only in the {'second' if name in new else 'first'} file"
                entries.append(_uncompared(name, reason, function, Cause.UNPAIRED))
        elif has_body(old[name]) or has_body(new[name]):
            if lost := _lost_access(old[name], function):
                entries.append(_uncompared(name, lost, function, Cause.SIGNATURE))
            else:
                entries.append(Pair(name, old[name], function))
    return entries


def outside_functions(changes: Changes) -> Iterator[Outcome]:
    """An outcome for each other symbol, and for the remaining operations of each module."""
    for key in {**changes.old.members, **changes.new.members}:
        old, new = (
            [member for member in side.members.get(key, ()) if not is_function(member)]
            for side in (changes.old, changes.new)
        )
        if not (old or new):
            continue
        first = (old or new)[0]
        name = first.name if key[-1] is None else f"@{key[-1]}"
        # A function that is mentioned here is exposed, and so has a verdict of its own.
        if key in changes.identical and all(
            changes.is_function(mention.symbol) for mention in changes.changed_mentions(key)
        ):
            yield unchanged(name, first)
        elif reason := _objection(changes, key, old, new):
            yield _uncompared(name, reason, first, Cause.OUTSIDE)


def unchanged(name: str, operation: Operation) -> Outcome:
    place = place_of(operation)
    return Outcome(name, "proved", location=place, stage="unchanged", known_cause=Cause.UNCHANGED)


def _objection(changes: Changes, key: Key, old: list[Operation], new: list[Operation]) -> str:
    """A function is proved for any contents of a global, so what they start as counts here.

    The value of a constant is part of each function that reads it.
    """
    both = [*old, *new]
    if key[-1] is None:
        return "operations outside any function have changed, and are not compared"
    is_private = all(visibility(symbol) == "private" for symbol in old or new)
    if all(symbol.name == GLOBAL for symbol in both):
        is_moot = not new or all("constant" in symbol.attributes for symbol in both)
        if not old or (is_private and is_moot and changes.users[key] <= {GET_GLOBAL}):
            return ""
        return "the global has changed" if new else "it is only in the first file"
    if not (old and new):
        is_moot = is_private and not changes.users[key]
        return "" if is_moot else f"it is only in the {'second' if new else 'first'} file"
    return f"'{old[0].name}' has changed outside any function, and is not compared"
