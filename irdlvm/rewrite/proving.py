"""Type-checking PDL patterns against IRDL, and proving them for all that they match."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, DiagnosticError, Report
from irdlvm.ir import Attribute, Operation
from irdlvm.jobs import InlineRunner, Runner
from irdlvm.prove import Options, Outcome
from irdlvm.prove.modules import nothing_to_compare
from irdlvm.prove.pairing import find_pairs
from irdlvm.rewrite.ambiguity import misreadings
from irdlvm.rewrite.functions import prove_functions
from irdlvm.rewrite.instances.attempt import Attempt
from irdlvm.rewrite.instances.claims import Job, settle
from irdlvm.rewrite.instances.listing import Listing, TooMany
from irdlvm.rewrite.instances.matches import given_types
from irdlvm.rewrite.instances.results import PatternResult, result_of
from irdlvm.rewrite.obligations import outcome_of
from irdlvm.rewrite.reading import Pattern, read_patterns
from irdlvm.rewrite.verdict import Verdict
from irdlvm.rewrite.workspace import Workspace
from irdlvm.semantics import Semantics
from irdlvm.solve import OutOfSteps

__all__ = [
    "PatternResult",
    "Verdict",
    "check_pattern",
    "listed_types",
    "prove_all",
    "prove_each",
    "prove_patterns",
]

Progress = Callable[[int, int], None]
_FAILURES = (DiagnosticError, TooMany, OutOfSteps, RecursionError)


def prove_all(
    workspace: Workspace | Semantics,
    first: Operation,
    second: Operation | None = None,
    options: Options | None = None,
    runner: Runner | None = None,
    progress: Progress | None = None,
) -> Verdict:
    """The functions of `second` against those of `first`, or else the patterns and pairs in it."""
    results = list(prove_each(workspace, first, second, options, runner, progress))
    if second is not None and not results:
        raise nothing_to_compare(first)
    return Verdict(results)


def prove_each(
    workspace: Workspace | Semantics,
    first: Operation,
    second: Operation | None = None,
    options: Options | None = None,
    runner: Runner | None = None,
    progress: Progress | None = None,
) -> Iterator[PatternResult | Outcome]:
    """The results of `prove_all`, as they are found."""
    workspace, options = Workspace.of(workspace), options or Options()
    if second is None:
        yield from prove_patterns(workspace, first, options, runner, progress)
    if second is not None or find_pairs(first):
        yield from prove_functions(workspace, first, second, options, runner, progress)


def check_pattern(known: Context | Semantics, pattern: Pattern) -> Report:
    """Whether the pattern can match, and builds valid IR whenever it does. This needs no Z3."""
    semantics = known if isinstance(known, Semantics) else Semantics(known)
    try:
        listing = Listing(semantics, pattern, Options())
        cases = list(listing.cases(listing.matches()))
    except _FAILURES as failure:
        return Report(_diagnostics(pattern, failure))
    doubts = next((list(case.doubts) for case in cases if case.doubts), [*listing.doubts])
    if not (cases or doubts):
        doubts.append(listing.why_no_case())
    if listing.gaps:
        doubts.append(pattern.doubt("cannot be checked in full: its ranges may be of any length"))
    return Report([*doubts, *misreadings(semantics.context, pattern)])


def listed_types(semantics: Semantics, pattern: Pattern) -> set[tuple[Attribute, ...]] | None:
    """The types of each instance, if there are finitely many."""
    found = set()
    try:
        listing = Listing(semantics, pattern, Options())
        for instance, _, _ in listing.cases(listing.matches()):
            if instance.shaped or any(hole.in_type for hole in instance.holes):
                return None
            found.add(tuple(instance.types))
    except _FAILURES:
        return None
    return None if listing.gaps or listing.doubts else found


def _diagnostics(pattern: Pattern, failure: Exception) -> Sequence[Diagnostic]:
    if isinstance(failure, DiagnosticError):
        return failure.diagnostics
    why = failure if isinstance(failure, TooMany) else "its constraints are too hard to solve"
    return [pattern.doubt(f"cannot be checked in full: {why}")]


def prove_patterns(
    workspace: Workspace | Semantics,
    patterns: Operation | Sequence[Pattern],
    options: Options | None = None,
    runner: Runner | None = None,
    progress: Progress | None = None,
) -> list[PatternResult]:
    """The result of each pattern, given as a list or as the verified IR that holds them."""
    workspace, options = Workspace.of(workspace), options or Options()
    if isinstance(patterns, Operation):
        patterns = read_patterns(patterns)
    given_types(workspace.context, options)  # A mistake in them is no pattern's fault.
    results: dict[Pattern, PatternResult] = {}
    attempts: dict[Pattern, Attempt] = {}
    done = 0
    while waiting := [pattern for pattern in patterns if pattern not in results]:
        jobs: list[tuple[Attempt, Job]] = []
        for pattern in waiting:
            try:
                if pattern not in attempts:
                    attempts[pattern] = Attempt(Listing(workspace.semantics, pattern, options))
                own = attempts[pattern].next_jobs()
            except _FAILURES as failure:
                results[pattern] = PatternResult(
                    pattern.name, tuple(_diagnostics(pattern, failure))
                )
                continue
            jobs += ((attempts[pattern], job) for job in own)
            if not own:
                doubts = misreadings(workspace.context, pattern)
                results[pattern] = result_of(attempts.pop(pattern), doubts)
        total = done + len(jobs)
        for _ in _run(runner or InlineRunner(), workspace, jobs):
            done += 1
            if progress:
                progress(done, total)
    return [results[pattern] for pattern in patterns]


def _run(runner: Runner, workspace: Workspace, jobs: list[tuple[Attempt, Job]]) -> Iterable[None]:
    """A pattern's other jobs wait after one that was refuted or slow, as they may not be needed."""
    paused: set[Attempt] = set()
    items = [(job, attempt.options) for attempt, job in jobs]
    for index, answer in runner.run(settle, items, workspace, lambda i: jobs[i][0] not in paused):
        attempt, job = jobs[index]
        outcome = outcome_of(job.obligation, answer)
        attempt.record(job, outcome, items[index][1].timeout)
        if outcome.verdict == "refuted" or outcome.timed_out:
            paused.add(attempt)
        yield
