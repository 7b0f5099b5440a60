"""Decides a query, by cheap means first. The solver's stages take turns with growing budgets."""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Literal
from zlib import crc32

from irdlvm.prove.confirming import Difference, confirm
from irdlvm.prove.merging.lemmas import Lemmas
from irdlvm.prove.merging.proof import prove_by_merging
from irdlvm.prove.normalise import Normaliser
from irdlvm.prove.outcome import Cause, Options, Outcome
from irdlvm.prove.query import Finding, Query
from irdlvm.prove.replay import replay
from irdlvm.prove.samples import Evaluator, plain_values, sample_inputs, small_inputs
from irdlvm.prove.smt.encodings import encodings_for, solve_exactly
from irdlvm.prove.smt.exact import Encoding, Inexpressible
from irdlvm.prove.smt.reals import RealEncoding
from irdlvm.prove.smt.running import Answer, solve
from irdlvm.semantics.errors import TooLong, Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.terms.language import FALSE, TRUE, Rewriter, Term, in_order, without_rounding

FIRST_BUDGET = 0.4  # Seconds for each stage in the first round.
FIRST_SAMPLES = 400
GROWTH = 5
REALS_BUDGET = 0.6  # Seconds for the remark that a rewrite holds over the reals.
MAX_JUDGED_SAMPLES = 12  # In one round.
MAX_CLOSE_SAMPLES = 80  # Those that differ only within the accuracy of a math function.
MANY_STRATEGIES = 6  # From here on, quantifying over the source's choices may be quicker.
MAX_RUN_STEPS, MIN_RUN_STEPS = 60_000, 600  # Of each side, to confirm a counterexample.
LONG_FUNCTION = 16  # Steps. From here on, merging goes before the solver sees the whole.
MERGING_PATIENCE = 2.0  # Seconds in its first turn for questions that the solver does not answer.


def outcome_of(name: str, difference: Difference, stage: str) -> Outcome:
    reason, counterexample, doubt = difference
    if doubt:
        return Outcome(name, "undecided", doubt, notes=(f"in one sampled run, {reason}",))
    return Outcome(name, "refuted", reason, counterexample=counterexample, stage=stage)


class Stages:
    def __init__(self, query: Query, name: str, options: Options, deadline: float) -> None:
        self.query = query
        self.name = name
        self.options = options
        self.deadline = deadline
        terms = in_order([query.refines])
        self._has_floats = any(
            term.sort.is_float for term in (*terms, *query.source.terms, *query.target.terms)
        )
        constants = [term for term in terms if term.value is not None]
        variables = [*query.inputs, *query.target_choices]
        self._new_samples: Callable[[], Iterator[dict[Term, int]]]
        self._new_samples = partial(sample_inputs, variables, query.poison, constants, options.seed)
        if not query.layout.is_plain:
            self._new_samples = partial(small_inputs, query.layout, constants, options.seed)
        self._samples = self._new_samples()
        self._run_steps = MAX_RUN_STEPS
        self._difference: Difference | None = None  # One that may not be real.
        self._doubt: Mapping[Term, int] | None = None  # Inputs that may be a counterexample.
        self._over_reals: bool | None = None
        self._may_merge = query.layout.is_plain
        self._failure = ""  # Why the solver last gave up for good.

    @property
    def _left(self) -> float:
        return self.deadline - time.monotonic()

    def decide(self) -> Outcome:
        with suppress(Inexpressible):
            self._dump("exact", self.query.whole_script)
        outcome = self._in_ieee()
        if outcome.proved:
            return self._unless_vacuous(outcome)
        if not self._holds_over_reals(self._left if self.options.reals else REALS_BUDGET):
            return outcome
        if self.options.reals:
            outcome = Outcome(self.name, "proved", holds_over_reals=True, stage="reals")
            return self._unless_vacuous(outcome)
        return outcome._replace(holds_over_reals=True)

    def _unless_vacuous(self, proof: Outcome) -> Outcome:
        """Anything refines a source that is always undefined, so that is most likely a mistake."""
        query = self.query
        excused = query.source.undefined | query.source.beyond
        if excused is FALSE and query.layout.assumption is TRUE:
            return proof
        plainly = Rewriter()
        for choice in query.source.choices:
            plainly.done[choice.variable] = plainly(choice.default)
        status = self._can_hold(plainly(query.layout.assumption & ~excused))
        if status == "sat":
            return proof
        if status == "unknown":
            reason = "it holds, but no input was found for which the source is defined"
            if self._failure:
                return Outcome(self.name, "undecided", reason, known_cause=Cause.SOLVER)
            return Outcome(self.name, "undecided", reason, timed_out=True)
        if self._can_hold(plainly(query.layout.assumption)) == "unsat":
            reason = "no input meets the conditions, so anything would be proved"
        elif query.layout.is_bounded or query.source.beyond is not FALSE:
            reason = "the source is defined for no input within the bound on sizes and trips"
        else:
            reason = "the source is undefined for every input, so anything would be proved"
        return Outcome(self.name, "undecided", reason, is_vacuous=True)

    def target_outlasts(self) -> bool:
        """Whether the target may go past its bound on trips where the source does not."""
        source, target = self.query.source, self.query.target
        return not self.never(target.beyond & ~source.beyond & ~source.undefined)

    def never(self, formula: Term) -> bool:
        """Whether it is shown to hold for no inputs and no choices."""
        formula = Normaliser()(formula & self.query.layout.assumption)
        return self._can_hold(formula, self._left / 3) == "unsat"

    def _can_hold(
        self, formula: Term, seconds: float | None = None
    ) -> Literal["sat", "unsat", "unknown"]:
        if formula is FALSE:
            return "unsat"
        test, end = Evaluator([formula]), time.monotonic() + max(self._left / 4, FIRST_BUDGET)
        for values in chain([{}], islice(self._new_samples(), FIRST_SAMPLES)):
            if test(values)[0]:
                return "sat"
            if time.monotonic() > end:
                break
        seconds = max(self._left if seconds is None else seconds, FIRST_BUDGET)
        answer = solve_exactly(Normaliser()(formula), seconds, (), self.options.max_memory)
        self._failure = answer.failure or self._failure
        return answer.status

    def _ask(self, script: str, seconds: float, wanted: Sequence[Term] = ()) -> Answer:
        answer = solve(script, seconds, wanted, self.options.max_memory)
        self._failure = answer.failure or self._failure
        return answer

    def _in_ieee(self) -> Outcome:
        if self.query.violation is FALSE:
            return Outcome(self.name, "proved", stage="normalised")
        stages = encodings_for(self.query.violation)
        budget, samples = FIRST_BUDGET, FIRST_SAMPLES
        while self._left > 0:
            outcome = self._test(samples, budget / 2)
            if outcome is not None:
                return outcome
            # A doubt may be only that the source has not found how to choose as the target does.
            is_due = self.query.steps >= LONG_FUNCTION or budget > FIRST_BUDGET
            if is_due and self._merges(budget):
                return Outcome(self.name, "proved", stage="merged")
            if self._doubt is not None:
                return self._undecided()
            for stage in list(stages):
                is_last = len(stages) == 1 and budget > FIRST_BUDGET
                alone = is_last and not self.options.reals and self.query.strategies == 1
                result = self._solve(stage, stages[stage], self._left if alone else budget)
                if isinstance(result, Outcome):
                    return result
                if result == "useless":
                    del stages[stage]
            # Where the exact stage has only failed, another may still find a proof.
            is_hopeless = not stages or ("exact" not in stages and not self._failure)
            if is_hopeless or (self.options.reals and self._holds_over_reals(budget)):
                return self._undecided()
            is_stuck = self.query.strategies >= MANY_STRATEGIES and self.query.layout.is_plain
            if is_stuck and "exact" in stages:
                answer = self._ask(
                    self.query.whole_script(), min(budget, self._left), self.query.variables
                )
                result = self._conclude("quantified", answer)
                if isinstance(result, Outcome):
                    return result
            budget, samples = budget * GROWTH, samples * 2 * GROWTH
        return self._out_of_time()

    def _merges(self, budget: float) -> bool:
        """Whether merging values proves it. It has another turn only if more time may help."""
        if not self._may_merge:
            return False
        query, patience = self.query, MERGING_PATIENCE * budget / FIRST_BUDGET
        layout = Layout(query.layout.semantics, query.layout.index_width)
        lemmas = Lemmas(self.deadline, min(patience, self._left / 4), self.options.max_memory)
        proof = prove_by_merging(layout, *query.functions, lemmas, {}, query.part)
        self._may_merge = lemmas.timeouts > 0
        return proof is not None

    def _test(self, count: int, seconds: float) -> Outcome | None:
        end, judged, close = time.monotonic() + min(seconds, self._left), 0, 0
        violated = Evaluator([self.query.violation])
        is_fixed = self.query.layout.is_plain and not self.query.variables
        for values in islice(self._samples, 1 if is_fixed else count):
            if violated(values)[0]:
                start = time.monotonic()
                result = self._conclude("tests", Answer("sat", values))
                if isinstance(result, Outcome):
                    return result
                if result == "close" and close < MAX_CLOSE_SAMPLES:
                    # Only a sample can show a larger difference, so these are not charged for.
                    close, end = close + 1, min(end + time.monotonic() - start, self.deadline)
                else:
                    judged += 1
                violated = Evaluator([self.query.violation])
            if judged >= MAX_JUDGED_SAMPLES or time.monotonic() > end:
                break
        return None

    def _solve(self, stage: str, encoding: type[Encoding], seconds: float) -> Outcome | str:
        """An outcome, or whether the stage is "useless" or only "slow"."""
        end = time.monotonic() + min(seconds, self._left)
        while True:
            try:
                encoder = encoding()
                script = encoder.script(self.query.violation, self.deadline)
            except Inexpressible:
                return "useless" if self._left > 0 else "slow"
            self._dump("normalised" if stage == "exact" else stage, script.__str__)
            wanted = [*self.query.variables, *encoder.reads.variables] * encoder.has_models
            answer = self._ask(script, end - time.monotonic(), wanted)
            if answer.status == "sat" and not encoder.has_models:
                return "useless"
            if answer.status == "sat":
                answer = answer._replace(model=encoder.reads.cells(answer.model))
            if answer.status == "unknown":
                return "useless" if answer.failure else "slow"
            result = self._conclude(stage, answer)
            if result != "answered":
                return result if isinstance(result, Outcome) else "useless"

    def _conclude(self, stage: str, answer: Answer) -> Outcome | Finding:
        if answer.status != "sat":
            return (
                Outcome(self.name, "proved", stage=stage) if answer.status == "unsat" else "unknown"
            )
        violated = Evaluator([self.query.violation])
        # A NaN's bits may differ from the solver's, so its model gets a hearing in any case.
        attempts = [answer.model]
        if violated(answer.model)[0]:
            attempts.insert(0, self._simplified(answer.model, violated))
        finding: Finding = "spurious"
        for values in attempts[: 1 if attempts[0] == attempts[-1] else 2]:
            finding = self.query.judge(values, max(min(self._left, 5), 0.1))
            if not self.query.layout.is_plain:
                if finding == "answered":
                    break
                if (outcome := self._confirm(stage, values)) is not None:
                    return outcome
                continue
            replayed = replay(self.query, values) if finding == "refuted" else None
            if replayed:
                reason, evidence = replayed
                return Outcome(self.name, "refuted", reason, counterexample=evidence, stage=stage)
            if finding in ("unknown", "close") and self._doubt is None:
                self._doubt = values
            if finding == "answered":
                break
        return finding

    def _confirm(self, stage: str, values: Mapping[Term, int]) -> Outcome | None:
        query = self.query
        try:
            difference = confirm(
                query.problem, query.layout, values, self.deadline, self._run_steps
            )
        except TooLong:
            self._run_steps = max(self._run_steps // 10, MIN_RUN_STEPS)  # It may never end.
            return None
        if difference and difference.doubt:
            self._doubt, self._difference = values, self._difference or difference
            return None
        return outcome_of(self.name, difference, stage) if difference else None

    def _simplified(self, values: Mapping[Term, int], violated: Evaluator) -> dict[Term, int]:
        """The same failure on plainer inputs, where there are any."""
        best, end = dict(values), time.monotonic() + 0.1
        for variable in (*self.query.poison, *self.query.inputs):
            bits = range(0 if variable.sort.is_float else min(variable.sort.width, 64))
            for plain in (*plain_values(variable.sort), *(1 << bit for bit in bits)):
                if best.get(variable, 0) == plain or time.monotonic() > end:
                    break
                if violated({**best, variable: plain})[0]:
                    best[variable] = plain
                    break
        return best

    def _undecided(self) -> Outcome:
        if self._difference:
            return outcome_of(self.name, self._difference, "")
        if self.query.layout.doubts and not self._failure:
            return Outcome(self.name, "undecided", next(iter(self.query.layout.doubts)))
        if self._failure and self._doubt is None:
            return Outcome(self.name, "undecided", self._failure, known_cause=Cause.SOLVER)
        if not self.query.unknowns:
            self.query.note_unknowns(self.query.violation)
        if not self.query.unknowns:
            if self._left <= 0:
                return self._out_of_time()
            reason = "the solver's counterexample could not be confirmed in the interpreter"
            if self.query.layout.hints:
                return Outcome(self.name, "undecided", next(iter(self.query.layout.hints)))
            return Outcome(self.name, "undecided", reason, known_cause=Cause.SOLVER)
        names = ", ".join(f"'{name}'" for name in self.query.unknowns)
        reason = f"it depends on the results of {names}, which have no exact semantics"
        replayed = replay(self.query, self._doubt) if self._doubt is not None else None
        notes: tuple[str, ...] = ()
        if replayed:
            inputs = ", ".join(f"{entry.name} = {entry.value}" for entry in replayed[1].inputs)
            notes = (f"in one sampled run{', with ' + inputs if inputs else ''}, {replayed[0]}",)
        return Outcome(self.name, "undecided", reason, notes=notes, known_cause=Cause.INEXACT)

    def _out_of_time(self) -> Outcome:
        reason = f"timeout: no proof and no counterexample in {self.options.timeout:g} s"
        notes = (self._failure,) if self._failure else ()
        return Outcome(self.name, "undecided", reason, notes=notes, timed_out=True)

    def _holds_over_reals(self, seconds: float) -> bool:
        if self._over_reals is None and self._has_floats:
            try:
                with without_rounding():
                    query = self.query.again(time.monotonic() + min(seconds, self._left))
                    script = RealEncoding().script(query.violation, self.deadline)
            except (Inexpressible, Undecided):
                return False
            self._dump("reals", script.__str__)
            status = solve(script, min(seconds, self._left), (), self.options.max_memory).status
            self._over_reals = {"unsat": True, "sat": False}.get(status)
        return bool(self._over_reals)

    def _dump(self, stage: str, script: Callable[[], str]) -> None:
        if self.options.dump is None:
            return
        layout, folder = self.query.layout, Path(self.options.dump)
        stem = re.sub(r"[^A-Za-z0-9_]+", "-", self.name).strip("-")[:100] or "query"
        if stem != self.name.removeprefix("@"):  # Keep apart names that differ in other characters.
            stem += f"-{crc32(ascii(self.name).encode()):08x}"
        stem += f".index{layout.index_width}" if layout.uses_index else ""
        legend = (f"; input{i} is {entry.name!a}\n" for i, entry in enumerate(layout.inputs))
        header = f"; {self.name!a}: unsat means that the target refines the source.\n"
        folder.mkdir(parents=True, exist_ok=True)
        text = f"{header}{''.join(legend)}(set-logic ALL)\n{script()}(check-sat)\n"
        (folder / f"{stem}.{stage}.smt2").write_text(text, encoding="ascii")
