"""Compares a file with what a pass made of it, function by function.

Inlining every call would take quadratic time. So a function with much under it is first proved on
the assumption that its callees are, and is inlined only if that fails.

A function that nothing outside can call is right if those that reach it are, since a pass may have
fitted it to them, inlined it or dropped it.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import LoadError, error
from irdlvm.ir import Operation
from irdlvm.prove.calls import CallGraph
from irdlvm.prove.merging.lemmas import Lemmas
from irdlvm.prove.merging.proof import prove_by_merging
from irdlvm.prove.outcome import Cause, Options, Outcome, place_of
from irdlvm.prove.pairing import Pair, outside_functions, pair_functions, unchanged
from irdlvm.prove.refinement import check_refinement
from irdlvm.prove.stages import MERGING_PATIENCE
from irdlvm.prove.unchanged import Changes
from irdlvm.prove.witnesses import Witnesses
from irdlvm.semantics import Semantics
from irdlvm.semantics.definitions import functions_by_path, has_body, signature_of
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.values import is_buffer

if TYPE_CHECKING:
    from irdlvm.context import Module

MAX_INLINED_AT_ONCE = 60  # Operations. With more under a function, its calls are first kept.
MAX_DEPTH_OVER_FAILURE = 32  # A function is not inlined down to a failure that is further away.
_DEFAULTS = Options()


class Task(NamedTuple):
    name: str
    keeps_calls: bool = False


class Attempt(NamedTuple):
    outcome: Outcome
    assumed: frozenset[str] = frozenset()  # The callees that a proof took to be proved.


Run = Callable[[Sequence[Task]], Iterable[Attempt]]  # It answers in order.


class Comparison:
    """The functions of two files. Each worker has its own, and does tasks."""

    def __init__(self, semantics: Semantics, before: Operation, after: Operation) -> None:
        self.semantics = semantics
        self.roots = (before, after)
        self.entries = pair_functions(before, after)
        self.pairs = {entry.name: entry for entry in self.entries if isinstance(entry, Pair)}
        self._opaque = {
            function: name
            for name, pair in self.pairs.items()
            if self._can_stay_opaque(pair)
            for function in (pair.source, pair.target)
        }

    def _can_stay_opaque(self, pair: Pair) -> bool:
        """A proof about a represented type assumes an invariant, which a caller may break."""
        signature = signature_of(pair.source)
        types = (*signature.inputs, *signature.results)
        return (
            has_body(pair.source)
            and has_body(pair.target)
            and signature is signature_of(pair.target)
            and all(self.semantics.representations.parts(type_) is None for type_ in types)
        )

    def stands_for_calls(self, function: Operation) -> str | None:
        """Its name, if its proof covers every call. A caller may pass a buffer that repeats."""
        signature = signature_of(function)
        types = (*signature.inputs, *signature.results)
        has_buffers = any(is_buffer(part) for type_ in types for part in type_.walk())
        return None if has_buffers else self._opaque.get(function)

    def first_task(self, name: str, inlined: int) -> Task:
        return Task(name, inlined > MAX_INLINED_AT_ONCE and self.pairs[name].source in self._opaque)

    def do(self, task: Task, options: Options) -> Attempt:
        name, source, target = self.pairs[task.name]
        if not task.keeps_calls:
            return Attempt(check_refinement(self.semantics, source, target, options, name))
        start = time.monotonic()
        lemmas = Lemmas(start + options.timeout, MERGING_PATIENCE, options.max_memory)
        assumed: set[str] = set()
        for width in options.index_widths:
            layout = Layout(self.semantics, width)
            proof = prove_by_merging(layout, source, target, lemmas, self._opaque)
            if not proof:
                return Attempt(Outcome(name, "undecided"))
            assumed |= proof.assumed
            if not layout.uses_index:
                break
        outcome = Outcome(
            name,
            "proved",
            location=place_of(source),
            stage="merged",
            seconds=time.monotonic() - start,
            index_widths=options.index_widths if layout.uses_index else (),
        )
        return Attempt(outcome, frozenset(assumed))


class Rounds:
    """Decides which tasks are needed, and what their answers add up to."""

    def __init__(self, comparison: Comparison, options: Options, run: Run) -> None:
        self._comparison, self._options, self._run = comparison, options, run
        self._graph = CallGraph(*comparison.roots, semantics=comparison.semantics)
        self._found = {e.name: e for e in comparison.entries if isinstance(e, Outcome)}
        self._changes = Changes(*comparison.roots)

    def outcomes(self) -> list[Outcome]:
        """In the order of the files."""
        places = {entry.name: i for i, entry in enumerate(self._comparison.entries)}
        return sorted(self.verdicts(), key=lambda outcome: places.get(outcome.name, len(places)))

    def verdicts(self) -> Iterator[Outcome]:
        """Each as soon as it is final. Those that turn on other functions come after the rest."""
        comparison, graph, found = self._comparison, self._graph, self._found
        pending: dict[str, Attempt] = {}
        for name, pair in comparison.pairs.items():
            if (attempt := self._by_its_text(pair)) and attempt.assumed:
                pending[name] = attempt
            elif attempt:
                found[name] = attempt.outcome
        tasks = {
            name: comparison.first_task(name, graph.inlined[name])
            for name in comparison.pairs
            if name not in found and name not in pending
        }
        attempts, late = iter(self._run(list(tasks.values()))), []
        for name in (entry.name for entry in comparison.entries):
            if name in tasks and tasks[name].keeps_calls:
                pending[name] = next(attempts)
            elif name in tasks:
                found[name] = next(attempts).outcome
            if name in found and (found[name].proved or name in graph.exposed):
                yield found[name]
            else:
                late.append(name)
        list(attempts)  # The runner is free again only when it has come to its end.
        self._rule_out_vacuity([name for name in self._go_up(pending) if name in tasks])
        self._judge_hidden()
        yield from (found[name] for name in late)
        outside = outside_functions(self._changes)
        yield from (o for o in outside if not (o.proved and comparison.entries))

    def _by_its_text(self, pair: Pair) -> Attempt | None:
        """If it is the same text, and all that has changed under it are functions that it calls."""
        changes = self._changes
        key = changes.old.key_of[pair.source]
        if key not in changes.identical:
            return None
        assumed = set()
        for user, attribute, symbol in changes.changed_mentions(key):
            is_call = attribute == "callee" and self._comparison.semantics.is_direct_call(user)
            if not (is_call and changes.is_function(symbol)):
                return None
            callee = self._comparison.stands_for_calls(changes.old.members[symbol][0])
            if callee is None:
                return None
            assumed.add(callee)
        outcome = unchanged(pair.name, pair.source)
        if assumed:
            outcome = outcome._replace(stage="callees", known_cause=None)
        return Attempt(outcome, frozenset(assumed))

    def _go_up(self, pending: dict[str, Attempt]) -> list[str]:
        """Settle the callers, after their callees. Returns those that needed no inlining."""
        graph, found = self._graph, self._found
        kept: list[str] = []
        failed: set[str] = set()  # Each is exposed and not proved, or stands over one that is.
        for _, group in groupby(sorted(graph.depth, key=graph.depth.__getitem__), graph.depth.get):
            level, inlined = list(group), []
            for name in (name for name in level if name in pending):
                outcome, assumed = pending[name]
                cause = next((callee for callee in graph.callees[name] if callee in failed), None)
                if outcome.proved and all(map(self._holds_exactly, assumed)):
                    uses_index = any(found[callee].index_widths for callee in assumed)
                    widths = self._options.index_widths if uses_index else outcome.index_widths
                    found[name] = outcome._replace(index_widths=widths)
                    kept.append(name)
                elif cause and graph.depth[name] > MAX_DEPTH_OVER_FAILURE:
                    found[name] = self._undecided(name, f"it calls '{cause}', which is not proved")
                elif name in graph.exposed:
                    inlined.append(name)
            self._inline(inlined)
            failed.update(
                name
                for name in level
                if not (name in found and found[name].proved)
                and (name in graph.exposed or not failed.isdisjoint(graph.callees[name]))
            )
        return kept

    def _holds_exactly(self, name: str) -> bool:
        outcome = self._found.get(name)
        if outcome is None or outcome.holds_over_reals or outcome.cause is Cause.BOUNDED:
            return False
        # A lowering of `index` is right only at the width that it has chosen.
        is_general = outcome.index_widths in ((), self._options.index_widths)
        return is_general and (outcome.proved or outcome.is_vacuous)

    def _inline(self, names: Sequence[str]) -> None:
        attempts = self._run([Task(name) for name in names]) if names else ()
        self._found.update((n, a.outcome) for n, a in zip(names, attempts, strict=True))

    def _inline_if_shallow(self, names: Sequence[str], otherwise: str) -> None:
        self._found.update((name, self._undecided(name, otherwise)) for name in names)
        self._inline([name for name in names if self._graph.depth[name] <= MAX_DEPTH_OVER_FAILURE])

    def _rule_out_vacuity(self, kept: Sequence[str]) -> None:
        if not kept:
            return
        sources, _ = functions_by_path(self._comparison.roots[0])
        semantics, width = self._comparison.semantics, self._options.index_widths[0]
        witnesses = Witnesses(semantics, self._graph, sources, width)
        doubted = [name for name in reversed(kept) if not witnesses.is_ever_defined(name)]
        reason = "it holds, but no input was found for which the source is defined"
        self._inline_if_shallow(doubted, reason)

    def _judge_hidden(self) -> None:
        graph, found, pairs = self._graph, self._found, self._comparison.pairs
        before, after = (functions_by_path(root)[0] for root in self._comparison.roots)
        callers = [name for name in graph.callees if name in graph.exposed and name in found]
        callers.sort(key=lambda name: strength(found[name]))
        weakest = graph.hidden_under(callers)
        hidden = [
            entry.name
            for entry in self._comparison.entries
            if entry.name in graph.callees and entry.name not in graph.exposed
            if entry.name in pairs or (entry.name in before) != (entry.name in after)
        ]
        unproved = [name for name in hidden if name not in weakest or not found[weakest[name]]]
        unchecked = [name for name in unproved if name not in found]
        self._inline_if_shallow(unchecked, "it is not proved by itself, nor through its callers")
        for name in hidden:
            own = found[name] if name in found else self._undecided(name, "")
            caller = found[weakest[name]] if name in weakest else None
            if not own.proved:
                found[name] = _through_callers(own, caller, is_paired=name in pairs)

    def _undecided(self, name: str, reason: str) -> Outcome:
        place = place_of(self._comparison.pairs[name].source)
        return Outcome(name, "undecided", reason, place, known_cause=Cause.CALLS)


def strength(outcome: Outcome) -> tuple[int, bool, bool]:
    """The less that it shows, the lower."""
    rank = ("refuted", "undecided", "proved").index(outcome.verdict)
    return rank, not outcome.holds_over_reals, outcome.cause is not Cause.BOUNDED


def _through_callers(own: Outcome, caller: Outcome | None, is_paired: bool) -> Outcome:
    """`own` is for all arguments. `caller` is the worst of the exposed functions that reach it."""
    plain = Outcome(own.name, "proved", location=own.location, stage="callers", seconds=own.seconds)
    plain = plain._replace(known_cause=Cause.CALLERS)
    if caller is None and not is_paired:
        return plain._replace(notes=("it is in one file only, where nothing can call it",))
    if caller is not None and caller.proved:
        return plain._replace(
            holds_over_reals=caller.holds_over_reals,
            index_widths=caller.index_widths,
            known_cause=Cause.BOUNDED if caller.cause is Cause.BOUNDED else Cause.CALLERS,
            notes=("only through its callers, which are all in the file and are proved",),
        )
    if own.verdict != "refuted":
        return own
    if caller is not None and caller.verdict == "refuted":
        remark = f"it is private or nested, and its caller '{caller.name}' is refuted too"
        return own._replace(notes=(*own.notes, remark))
    doubt = "nothing calls it" if caller is None else f"its caller '{caller.name}' is undecided"
    return own._replace(
        verdict="undecided",
        reason=f"it differs on some arguments, but it is private or nested, and {doubt}",
        notes=(*own.notes, own.reason),
        known_cause=Cause.CALLS,
    )


def prove_modules(
    semantics: Semantics, before: Module, after: Module, options: Options = _DEFAULTS
) -> list[Outcome]:
    """Check each function of `after` against the one of that name in `before`."""
    comparison = Comparison(semantics, before.checked(), after.checked())

    def run(tasks: Sequence[Task]) -> list[Attempt]:
        return [comparison.do(task, options) for task in tasks]

    outcomes = Rounds(comparison, options, run).outcomes()
    if not outcomes:
        raise nothing_to_compare(before.root)
    return outcomes


def nothing_to_compare(before: Operation) -> LoadError:
    return LoadError(error("there is no function to compare", before.origin))
