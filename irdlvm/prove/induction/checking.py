"""Showing that a formula never holds. Samples only find those that do."""

from __future__ import annotations

import time
from collections import deque
from collections.abc import Mapping, Sequence
from itertools import chain, compress, islice

from irdlvm.prove.outcome import Options
from irdlvm.prove.samples import Evaluator, small_inputs
from irdlvm.prove.smt.encodings import encodings_for
from irdlvm.prove.smt.exact import Encoding, Inexpressible
from irdlvm.prove.smt.running import Answer, solve
from irdlvm.semantics.errors import TooLong
from irdlvm.semantics.layout import Layout
from irdlvm.terms.language import FALSE, Term, any_of, variables_of

SAMPLES = 6
MODELS = 4
FIRST_BUDGET = 0.4  # Seconds for each encoding.
GROWTH = 5


class Checker:
    def __init__(self, layout: Layout, options: Options, deadline: float) -> None:
        self.layout, self.options, self.deadline = layout, options, deadline
        self._impossible = {FALSE}
        self._models: deque[Mapping[Term, int]] = deque(maxlen=MODELS)

    @property
    def left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise TooLong.because("time ran out in a proof by induction")
        return left

    def seen(self, formulas: Sequence[Term]) -> set[Term]:
        """Those that hold for a sample, or for one of the solver's latest models."""
        unknown = [formula for formula in formulas if formula not in self._impossible]
        test, found = Evaluator(unknown), set[Term]()
        samples = islice(small_inputs(self.layout, (), self.options.seed), SAMPLES)
        for values in chain(self._models, samples) if unknown else ():
            found.update(compress(unknown, test(values)))
        return found

    def unproved(self, formulas: Sequence[Term], is_exact: bool) -> set[Term]:
        """Those that are not soon shown never to hold."""
        failed: set[Term] = set()
        while len(rest := [f for f in dict.fromkeys(formulas) if f not in failed]) > 1:
            if self.never(any_of(rest), False, is_exact):
                self._impossible.update(rest)
                return failed
            if not (seen := self.seen(rest)):
                break
            failed |= seen
        return failed | {formula for formula in rest if not self.never(formula, False, is_exact)}

    def never(self, formula: Term, is_patient: bool = True, is_exact: bool = True) -> bool:
        """Unless `is_exact`, the first encoding that finds it possible is believed."""
        if formula in self._impossible:
            return True
        stages, budget = encodings_for(formula), max(FIRST_BUDGET, self.left / 16)
        while stages:
            for stage, encoding in list(stages.items()):
                seconds = self.left if is_patient and len(stages) == 1 else min(budget, self.left)
                answer = self._ask(formula, encoding(), seconds)
                if answer.status == "unsat":
                    self._impossible.add(formula)
                    return True
                if answer.status == "sat":
                    self._models.append(answer.model)
                    if stage == "exact" or not is_exact or Evaluator([formula])(answer.model)[0]:
                        return False
                if answer.status == "sat" or answer.failure:
                    del stages[stage]
            if not is_patient:
                break
            budget *= GROWTH
        return False

    def _ask(self, formula: Term, encoder: Encoding, seconds: float) -> Answer:
        try:
            script = encoder.script(formula, self.deadline)
        except Inexpressible:
            return Answer("unknown", {}, "the encoding cannot say it")
        wanted = [*variables_of([formula]), *encoder.reads.variables]
        answer = solve(script, seconds, wanted, self.options.max_memory)
        if answer.status == "sat":
            return answer._replace(model=encoder.reads.cells(answer.model))
        return answer
