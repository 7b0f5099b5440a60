"""Showing that a formula never holds. Samples only find those that do."""

from __future__ import annotations

import time
from collections.abc import Sequence
from itertools import islice

from irdlvm.prove.outcome import Options
from irdlvm.prove.samples import Evaluator, small_inputs
from irdlvm.prove.smt.encodings import encodings_for
from irdlvm.prove.smt.exact import Inexpressible
from irdlvm.prove.smt.running import solve
from irdlvm.semantics.errors import TooLong
from irdlvm.semantics.layout import Layout
from irdlvm.terms.language import FALSE, Term

SAMPLES = 8
FIRST_BUDGET = 0.3  # Seconds for each encoding.
GROWTH = 5


class Checker:
    def __init__(self, layout: Layout, options: Options, deadline: float) -> None:
        self.layout, self.options, self.deadline = layout, options, deadline
        self._known: dict[Term, bool] = {FALSE: True}

    @property
    def left(self) -> float:
        left = self.deadline - time.monotonic()
        if left <= 0:
            raise TooLong.because("time ran out in a proof by induction")
        return left

    def sampled(self, formulas: Sequence[Term]) -> set[Term]:
        """Those that are seen to hold."""
        found = {formula for formula in formulas if self._known.get(formula) is False}
        unknown = [formula for formula in formulas if formula not in self._known]
        test = Evaluator(unknown)
        samples = small_inputs(self.layout, (), self.options.seed)
        for values in islice(samples, SAMPLES if unknown else 0):
            found.update(
                formula for formula, holds in zip(unknown, test(values), strict=True) if holds
            )
        return found

    def never(self, formula: Term, is_patient: bool = True, is_exact: bool = True) -> bool:
        """Unless `is_exact`, the first encoding that finds it possible is believed."""
        stages, budget = encodings_for(formula), FIRST_BUDGET
        while stages and formula not in self._known:
            for stage, encoding in list(stages.items()):
                try:
                    script = encoding().script(formula)
                except Inexpressible:
                    del stages[stage]
                    continue
                answer = solve(script, min(budget, self.left), (), self.options.max_memory)
                if answer.status == "unsat" or (answer.status == "sat" and stage == "exact"):
                    self._known[formula] = answer.status == "unsat"
                    break
                if answer.status == "sat" and not is_exact:
                    return False
                if answer.status == "sat" or answer.failure:
                    del stages[stage]
            if not is_patient:
                break
            budget *= GROWTH
        return self._known.get(formula, False)
