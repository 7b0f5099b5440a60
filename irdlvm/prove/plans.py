"""The ways to decide two functions at one width of `index`, and their order.

1. One formula for all sizes, if every loop can be unrolled.
2. Induction, which needs no unrolling, and can only prove.
3. Runs on small inputs, which can only refute. If a loop is long, these two go first.
4. One formula for small sizes and few trips. It proves what `--max-size` claims, and no more,
   unless the bound turns out to exclude nothing.

All this is done first for buffers that do not overlap. Where that can matter, it is done again.
"""

from __future__ import annotations

import time
from itertools import islice

from irdlvm.prove.behaviour import new_arguments
from irdlvm.prove.confirming import confirm
from irdlvm.prove.induction.proof import has_long_loop, prove_by_induction
from irdlvm.prove.induction.stopping import with_telling_stop
from irdlvm.prove.outcome import Cause, Options, Outcome
from irdlvm.prove.query import Problem, Query
from irdlvm.prove.samples import small_inputs
from irdlvm.prove.stages import Stages, outcome_of
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.errors import TooLong, Undecided
from irdlvm.semantics.layout import Layout, Setting
from irdlvm.terms.language import FALSE

USUAL_BOUNDS = (2, 4)
TARGET_TRIPS = (1, 4, 16)  # For each trip of the source. A pass may have merged or split loops.
NARROW_SHARE = 0.6  # Of the time that the first width of `index` gets, for each later one.
FEW_STEPS = 1500
MAX_RUNS = 40
MAX_UNFINISHED_RUNS = 2
RUN_STEPS = 10_000


class Plan:
    def __init__(
        self,
        semantics: Catalogue,
        problem: Problem,
        index_width: int,
        name: str,
        options: Options,
        deadline: float,
        later_widths: int = 0,
    ) -> None:
        self._semantics, self._problem, self._width = semantics, problem, index_width
        self._name, self._options, self._end = name, options, deadline
        self._later_widths = later_widths
        self._layouts: list[Layout] = []

    @property
    def uses_index(self) -> bool:
        return any(layout.uses_index for layout in self._layouts)

    def _deadline(self, share: float = 1.0) -> float:
        """For a step that may take this share of what the other widths leave."""
        if self._later_widths and self.uses_index:
            others = NARROW_SHARE * self._later_widths
            self._end -= (self._end - time.monotonic()) * others / (1 + others)
            self._later_widths = 0
        return time.monotonic() + (self._end - time.monotonic()) * share

    def _layout(self, setting: Setting) -> Layout:
        self._layouts.append(Layout(self._semantics, self._width, setting))
        return self._layouts[-1]

    def decide(self) -> Outcome:
        # A function that is in no module was made from a pattern.
        is_fragment = self._problem.source.parent is None
        setting = Setting(is_open=True, is_fragment=is_fragment)
        apart = self._decide(setting)
        if not apart.proved or not any(layout.overlap_matters for layout in self._layouts):
            return apart
        outcome = self._decide(setting._replace(may_overlap=True))
        if outcome.proved:
            return outcome._replace(
                holds_over_reals=apart.holds_over_reals or outcome.holds_over_reals,
                known_cause=apart.known_cause or outcome.known_cause,
                notes=outcome.notes or apart.notes,
            )
        return outcome._replace(notes=(*outcome.notes, "it holds for buffers that do not overlap"))

    def _decide(self, setting: Setting) -> Outcome:
        try:
            if self._options.max_size is not None and not setting.is_fragment:
                return self._within(setting, self._options.max_size)
            return self._without_bound(setting)
        except Undecided as failure:
            return self._failed(failure)

    def _failed(self, failure: Undecided) -> Outcome:
        first, is_late = failure.diagnostics[0], time.monotonic() > self._end
        outcome = Outcome(self._name, "undecided", first.message, first.location, timed_out=is_late)
        return outcome._replace(known_cause=Cause.LOOPS if isinstance(failure, TooLong) else None)

    def _whole(self, setting: Setting, share: float) -> tuple[Outcome, bool]:
        """The outcome, and whether another way may do better."""
        layout = self._layout(setting)
        try:
            query = Query.of(self._problem, layout, self._end, self._deadline(share))
        except TooLong as failure:
            return self._failed(failure), True
        has_others = not layout.is_plain
        # Without dynamic sizes, a bound would only ask the same again.
        deadline = self._deadline(share if layout.sizes else 0.8 if has_others else 1.0)
        outcome = Stages(query, self._name, self._options, deadline).decide()
        return outcome, has_others and outcome.verdict == "undecided" and not outcome.is_vacuous

    def _argue(self, setting: Setting, share: float) -> Outcome | None:
        layout = self._layout(setting)
        try:
            found = prove_by_induction(self._problem, layout, self._options, self._deadline(share))
        except Undecided:
            return None
        return None if found is None else found._replace(name=self._name)

    def _has_long_loop(self, setting: Setting) -> bool:
        """Whether unrolling is likely to be slower than induction."""
        if not has_long_loop(self._problem, self._layout(setting), self._options, self._end):
            return False
        try:
            Query.of(
                self._problem, self._layout(setting), self._deadline(0.15), max_steps=FEW_STEPS
            )
        except Undecided:
            return True
        return False

    def _without_unrolling(self, setting: Setting) -> Outcome | None:
        found = self._argue(setting, 0.6)
        return self._by_running(setting) if found is None else found

    def _without_bound(self, setting: Setting) -> Outcome:
        is_long = not setting.is_fragment and self._has_long_loop(setting)
        if is_long and (found := self._without_unrolling(setting)) is not None:
            return found
        outcome, may_improve = self._whole(setting, 0.6 if is_long else 0.4)
        if not may_improve or setting.is_fragment:
            return outcome
        if not is_long and (found := self._without_unrolling(setting)) is not None:
            return found
        held = None
        for bound in USUAL_BOUNDS:
            try:
                within, is_complete = self._bounded(setting, bound)
            except Undecided:
                break
            if within.verdict == "refuted" or (within.proved and is_complete):
                return within
            if is_complete or not (within.proved or within.is_vacuous):
                break
            held = bound if within.proved and not within.holds_over_reals else held
        if held is None:
            return outcome
        note = f"it holds for sizes and trips up to {held}; --max-size {held} claims just that"
        return outcome._replace(notes=(*outcome.notes, note))

    def _within(self, setting: Setting, bound: int) -> Outcome:
        # Even within the bound a nest of loops is long, and an induction may be quicker.
        is_long = self._has_long_loop(setting)
        if is_long and (found := self._argue(setting, 0.5)) is not None and found.proved:
            return found
        try:
            outcome, is_complete = self._bounded(setting, bound, 0.6)
        except TooLong as failure:
            outcome, is_complete = self._failed(failure), False
        if outcome.verdict == "refuted" or (outcome.proved and is_complete):
            return outcome
        if outcome.proved:
            notes = (*outcome.notes, f"for sizes and trips up to {bound}")
            return outcome._replace(notes=notes, known_cause=Cause.BOUNDED)
        if not is_long and (found := self._argue(setting, 0.8)) is not None:
            return found
        if not is_complete:
            whole, _ = self._whole(setting, 1.0)
            return whole if whole.proved else outcome
        return outcome

    def _bounded(self, setting: Setting, bound: int, share: float = 1.0) -> tuple[Outcome, bool]:
        """The outcome, and whether the bound leaves no input out."""
        for factor in TARGET_TRIPS:
            layout = self._layout(setting._replace(max_size=bound))
            query = Query.of(self._problem, layout, self._end, target_trips=max(bound, 1) * factor)
            is_whole = not layout.is_bounded and query.source.beyond is FALSE
            deadline = self._deadline(1.0 if is_whole and layout.is_plain else share)
            stages = Stages(query, self._name, self._options, deadline)
            if factor == TARGET_TRIPS[-1] or not stages.target_outlasts():
                break
        outcome = stages.decide()
        if outcome.proved and not is_whole and not layout.is_bounded:
            return outcome, stages.never(query.source.beyond & ~query.source.undefined)
        return outcome, is_whole

    def _by_running(self, setting: Setting) -> Outcome | None:
        layout, deadline = self._layout(setting), self._deadline(0.5)
        new_arguments(layout, self._problem.source)
        # An execution that was given up has met some of the other inputs.
        for other in self._layouts:
            if other.setting == setting:
                layout.unknowns |= other.unknowns
                layout.sizes |= other.sizes
        unfinished = 0
        runs = MAX_RUNS if layout.unknowns or not layout.is_plain else 1
        for values in islice(small_inputs(layout, (), self._options.seed), runs):
            if time.monotonic() > deadline or unfinished >= MAX_UNFINISHED_RUNS:
                break
            try:
                stopping = with_telling_stop(self._problem, layout, values, deadline)
                difference = confirm(self._problem, layout, stopping, deadline, RUN_STEPS)
            except TooLong:
                unfinished += 1
                continue
            if difference and not difference.doubt:
                return outcome_of(self._name, difference, "runs")
        return None
