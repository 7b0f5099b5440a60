"""The proof of one pattern, as its instances are settled: what is left, and how far it holds."""

from __future__ import annotations

import heapq
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.ir import Attribute
from irdlvm.ir.attributes import decode
from irdlvm.prove import Options, Outcome
from irdlvm.rewrite.instances.claims import BRIEF_SECONDS, Generaliser, Job, NotGeneral
from irdlvm.rewrite.instances.examples import Instance
from irdlvm.rewrite.instances.listing import Case, Listing, Part, widest
from irdlvm.rewrite.obligations import Claim, Obligation, Surroundings, obligations
from irdlvm.semantics import Undecided
from irdlvm.solve import Compound, Family

BATCH = 16  # The jobs that are handed out at once, where more are only tried if those hold.
FIRST_LOOK_SECONDS = 1.0


class Task(NamedTuple):
    instance: Instance
    job: Job
    is_own: bool  # The job is about the example itself, so its counterexample is one.


class Failure(NamedTuple):
    """An instance that is neither proved nor refuted, and has no smaller ones."""

    instance: Instance
    outcome: Outcome | None


class Attempt:
    def __init__(self, listing: Listing) -> None:
        self.listing = listing
        self.outcomes: list[Outcome] = []
        self.doubts: list[Diagnostic] = []
        self.failures: list[Failure] = []
        self.holding: list[Instance] = []
        self.is_refuted = False
        self.untried_width: int | None = None  # Time ran out before this one.
        self._options = listing.options
        self._seconds = 0.0
        # A hard instance would keep an easy counterexample waiting. So each gets a short look
        # first, until those that needed more have taken this long.
        self._first_looks = listing.options.timeout / 4
        self._slow: set[object] = set()
        self._tasks: deque[Task] = deque()
        self._parts: list[tuple[int, int, Part]] = []
        self._order = count()
        self._divided: set[Family] = set()
        self._reported: set[object] = set()
        self._obligations: dict[Claim, Obligation] = {}
        self._answers: dict[object, Outcome] = {}
        self._generaliser = Generaliser(listing.reach, listing.options)
        cases = list(listing.cases(listing.matches()))
        if not cases:
            raise DiagnosticError(listing.why_no_case())
        self.first = [case.instance for case in cases]  # Before any was divided.
        # A counterexample is plainest among scalars, at a width that is neither 1 nor a target's.
        self._add(sorted(cases, key=lambda c: (bool(c.instance.shaped), not c.instance.widths)))

    @property
    def _context(self) -> Context:
        return self.listing.semantics.context

    @property
    def is_hopeless(self) -> bool:
        """Whether it can no longer be proved."""
        return bool(self.failures or self.listing.gaps)

    @property
    def unsettled(self) -> set[Family]:
        """Those of the instances for which some obligation failed."""
        return self._divided | {failure.instance.match.family for failure in self.failures}

    @property
    def options(self) -> Options:
        """For its next jobs."""
        timeout = self._options.timeout
        if self.failures:
            timeout = min(timeout, BRIEF_SECONDS)
        elif self.listing.gaps:
            timeout = min(timeout, max(timeout - self._seconds, BRIEF_SECONDS))
        elif self._first_looks > 0 and len(self._tasks) > 1:
            timeout = min(timeout, FIRST_LOOK_SECONDS)
        return self._options._replace(timeout=timeout)

    def _name(self, instance: Instance) -> str:
        return f"{self.listing.pattern.name} {instance.describe(self._context)}"

    def _add(self, cases: Iterable[Case]) -> None:
        surroundings = Surroundings(self.listing.semantics.definitions)
        for instance, plan, doubts in cases:
            if doubts and self._divide(instance, needs_shapes=True):
                continue
            if doubts:
                self.doubts = self.doubts or list(doubts)
                self.failures.append(Failure(instance, None))
            name = partial(self._name, instance)
            for claim in obligations(plan, surroundings, name, self._obligations) if plan else ():
                try:
                    job = self._generaliser.job(instance, self._obligations[claim])
                except Undecided as failure:
                    outcome = Outcome(name(), "undecided", failure.diagnostics[0].message)
                    self._fail(instance, outcome, isinstance(failure, NotGeneral))
                    break
                is_own = job.obligation.claim == claim
                self._tasks += (
                    Task(variant, job.with_changes(changes), is_own)
                    for variant, changes in instance.variants()
                )

    def next_jobs(self) -> list[Job]:
        """Those whose outcomes it needs next. None once it is done."""
        start = time.monotonic()
        while not self.is_refuted:
            while self._tasks and self._tasks[0].job.key in self._answers and not self.is_refuted:
                self._take(self._tasks.popleft())
            if not self._parts or len(self._tasks) >= BATCH or self._is_out_of_time(start):
                break
            self._add(self.listing.cases(heapq.heappop(self._parts)[2].matches()))
        if self._is_out_of_time(start) and not self.is_refuted:
            waiting = [max(widest(t) for t in task.instance.types) for task in self._tasks]
            self.untried_width = min([*waiting, *(w for w, _, _ in self._parts)], default=None)
            return []
        self._seconds += (time.monotonic() - start) * self.is_hopeless
        jobs = {task.job.key: task.job for task in self._tasks if task.job.key not in self._answers}
        if jobs.keys() <= self._slow and jobs:
            self._first_looks = 0
        is_first_look = self._first_looks > 0
        wanted = (job for key, job in jobs.items() if not (is_first_look and key in self._slow))
        return [] if self.is_refuted else list(wanted)

    def _is_out_of_time(self, start: float) -> bool:
        """A pattern that cannot be proved gets one time limit for the search of a refutation."""
        spent = self._seconds + time.monotonic() - start
        return self.is_hopeless and spent > max(self._options.timeout, 2 * BRIEF_SECONDS)

    def record(self, job: Job, outcome: Outcome, timeout: float) -> None:
        if outcome.timed_out and timeout < self._options.timeout and not self.is_hopeless:
            self._slow.add(job.key)
            self._first_looks -= timeout
            return
        self._answers[job.key] = outcome
        if outcome.verdict == "refuted":  # It need not wait for the slow ones before it.
            self._tasks = deque(sorted(self._tasks, key=lambda task: task.job.key != job.key))
        self._seconds += outcome.seconds * self.is_hopeless

    def _take(self, task: Task) -> None:
        instance, outcome = task.instance, self._answers[task.job.key]
        if outcome.proved or outcome.is_vacuous:
            self.holding.append(instance)
            if task.job.key not in self._reported:
                self._reported.add(task.job.key)
                self.outcomes.append(outcome._replace(name=self._name(instance)))
            return
        outcome = outcome._replace(name=self._name(instance))
        if outcome.verdict == "refuted" and not task.is_own:
            reason = "it does not hold for one element, or for an integer in the place of any type"
            self._fail(instance, Outcome(outcome.name, "undecided", reason), needs_shapes=True)
        elif outcome.verdict == "refuted":
            self._confirm(task, outcome)
        else:
            self._fail(instance, outcome, needs_shapes=False)

    def _confirm(self, task: Task, outcome: Outcome) -> None:
        """A counterexample counts only if IRDL accepts the operations that it needs."""
        instance = task.instance
        values = dict(_values_in(self._context, outcome, instance))
        stand_ins = {**instance.stand_ins, **values}
        problems = instance.check(self._context, stand_ins).diagnostics
        types = (type_ for v, type_ in instance.values.items() if type_ and v.role == "type")
        in_types = {p: stand_ins[p] for type_ in types for p in type_.walk() if p in stand_ins}
        if not problems and (job := task.job.with_changes(in_types)).key != task.job.key:
            # It is found once more, to be shown with types as a user writes them.
            self._tasks.appendleft(Task(instance._replace(stand_ins=stand_ins), job, True))
        elif not problems:
            self.outcomes.append(outcome)
            self.is_refuted = True
        elif not self._replace(instance, partial(self.listing.by_counterexample, values=values)):
            reason = f"the only counterexample found may not be valid IR: {problems[0].message}"
            outcome = outcome._replace(verdict="undecided", reason=reason, counterexample=None)
            self._fail(instance, outcome, needs_shapes=False)

    def _fail(self, instance: Instance, outcome: Outcome, needs_shapes: bool) -> None:
        if not self._divide(instance, needs_shapes):
            self.failures.append(Failure(instance, outcome))
            self.outcomes.append(outcome)

    def _divide(self, instance: Instance, needs_shapes: bool) -> bool:
        """Put smaller instances in its place, if it has any."""
        listing = self.listing
        if any(isinstance(hole.form, Compound) for hole in instance.holes.of("type")):
            return False  # No type of its kind has a meaning.
        ways = [listing.by_width, listing.by_value]
        if needs_shapes:
            ways = [listing.by_type, listing.by_width, listing.by_shape, listing.by_value]
        return any(self._replace(instance, way) for way in ways)

    def _replace(self, instance: Instance, way: Callable[[Instance], list[Part] | None]) -> bool:
        if instance.match.family not in self._divided:
            if (parts := way(instance)) is None:
                return False
            self._divided.add(instance.match.family)
            for part in parts:
                heapq.heappush(self._parts, (part.width, next(self._order), part))
        return True


def _values_in(
    context: Context, outcome: Outcome, instance: Instance
) -> Iterator[tuple[Attribute, Attribute]]:
    symbols = {decode(symbol.data): symbol for symbol in instance.stand_ins}
    for entry in outcome.counterexample.inputs if outcome.counterexample else ():
        if entry.name in symbols:
            literal = f"dense<{entry.value}>" if entry.value.startswith("[") else entry.value
            with suppress(DiagnosticError):  # MLIR has no word for NaN or infinity.
                yield symbols[entry.name], context.parse_attribute(f"{literal} : {entry.type}")
