"""Proves a fact about deep terms from the few operations at their top.

A window is what lies between some roots and a cut. The terms at the cut are taken to be any values
at all, so what holds in a window holds of the roots, wherever the cut is.
"""

from __future__ import annotations

import time
from collections.abc import Container, Iterable
from typing import NamedTuple

from irdlvm.ir.walks import post_order
from irdlvm.prove.merging.simulation import Column, Simulation
from irdlvm.prove.smt.encodings import encodings_for
from irdlvm.prove.smt.exact import Inexpressible
from irdlvm.prove.smt.running import solve
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, Rewriter, Term, equal, variable

PROOFS_PER_TIMEOUT = 20  # So many earn the time for one more question without an answer.
CONSTANT_LEVELS = 3
SIMULATIONS = 8  # Together they cost less than one question to the solver.
SECONDS_PER_CHARACTER = 1e-5  # A long script may well be easy.


class Window(NamedTuple):
    leaves: dict[Term, None]  # The terms at the cut, in the order in which they are met.
    terms: dict[Term, None]  # All but the constants.


def window(roots: Iterable[Term], points: Container[Term], opened: Container[Term] = ()) -> Window:
    """The cut is at variables, and at the points that are not opened."""
    found = Window({}, {})
    pending = list(roots)
    while pending:
        term = pending.pop()
        if term.value is None and term not in found.terms:
            found.terms[term] = None
            if not term.operands or (term in points and term not in opened):
                found.leaves[term] = None
            else:
                pending += term.operands
    return found


class Lemmas:
    """`patience` is the time that may go into questions that the solver does not answer."""

    def __init__(self, deadline: float, patience: float, megabytes: int) -> None:
        self.deadline = deadline
        self._patience = patience
        self._seconds = patience / 8
        self._megabytes = megabytes
        self._known: dict[Term, bool] = {FALSE: True}
        self._alternatives: dict[Term, int] = {FALSE: 0}  # Of a condition, with a bit for each.
        self._atoms = 0
        self.questions = 0  # Those put to the solver.
        self.timeouts = 0

    @property
    def is_exhausted(self) -> bool:
        return self._patience <= 0

    def never(self, formula: Term, cut: Container[Term]) -> bool:
        """Whether the formula is proved false, whatever values the terms at the cut have."""
        leaves = window([formula], cut).leaves
        # Windows of one shape get the same names, so the solver sees each shape once.
        names = {leaf: variable(leaf.sort, f"cut{i}") for i, leaf in enumerate(leaves)}
        general = Rewriter(names)(formula)
        if general not in self._known:
            can_hold = any(any(Simulation(seed=seed)(general)) for seed in range(SIMULATIONS))
            self._known[general] = not can_hold and self._solve(general)
            self._patience += self._known[general] * self._seconds / PROOFS_PER_TIMEOUT
        return self._known[general]

    def plainly_implies(self, a: Term, b: Term) -> bool:
        """Whether each alternative of `a` is one of `b`, however far back the two go."""
        masks = self._alternatives

        def unknown(terms: Iterable[Term]) -> list[Term]:
            return [term for term in terms if term not in masks]

        for term in post_order(
            unknown((a, b)), lambda t: unknown(t.operands) if t.kind is Kind.OR else ()
        ):
            if term.kind is Kind.OR:
                masks[term] = masks[term.operands[0]] | masks[term.operands[1]]
            else:
                masks[term], self._atoms = 1 << self._atoms, self._atoms + 1
        return not masks[a] & ~masks[b]

    def constant(self, value: Term, samples: Column, points: Container[Term]) -> Term | None:
        """The constant that a wide integer is, if samples suggest one and a few steps show it."""
        if (
            len(set(samples)) > 1
            or not value.operands
            or value.sort.is_float
            or value.sort.width < 8
        ):
            return None
        opened = {value}
        for _ in range(CONSTANT_LEVELS):
            leaves = window([value], points, opened).leaves
            if self.never(~equal(value, samples[0]), leaves):
                return value.like(samples[0])
            opened.update(leaves)
        return None

    def _solve(self, formula: Term) -> bool:
        self.questions += 1
        for stage, encoding in encodings_for(formula).items():
            try:
                script = encoding().script(formula, self.deadline)
            except Inexpressible:
                continue
            seconds = min(self._seconds, self._patience) + len(script) * SECONDS_PER_CHARACTER
            seconds = min(seconds, self.deadline - time.monotonic())
            status = solve(script, seconds, (), self._megabytes).status
            if status == "unsat" or (status == "sat" and stage == "exact"):
                return status == "unsat"
            if status == "unknown":
                self.timeouts += 1
                self._patience -= self._seconds
        return False
