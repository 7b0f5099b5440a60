"""Proves a refinement at every width, by the first argument that serves."""

from __future__ import annotations

import time
from collections.abc import Sequence

from irdlvm.ir import Operation
from irdlvm.prove.outcome import Options, Outcome
from irdlvm.prove.query import Query
from irdlvm.prove.smt.running import solve
from irdlvm.prove.widths import induction, linear, polynomials
from irdlvm.prove.widths.layout import GenericLayout
from irdlvm.prove.widths.unknown import WidthRange
from irdlvm.semantics import Semantics, Undecided
from irdlvm.terms.language import FALSE, Term, in_order

MAX_SECONDS = 2.0  # For each argument. Where one serves at all, it takes milliseconds.


def refute_formula(formula: Term, options: Options) -> str | None:
    """The name of an argument by which the formula holds at no width."""
    seconds = min(options.timeout, MAX_SECONDS)
    formula = polynomials.simplified(formula)
    if formula is FALSE:
        return "polynomials"
    for each in dict.fromkeys([formula, polynomials.shifted_first(formula)]):
        if induction.never_holds(each, time.monotonic() + seconds):
            return "induction"
    if solve(linear.script(formula), seconds, megabytes=options.max_memory).status == "unsat":
        return "linear"
    if any(term.kind in linear.PRODUCTS for term in in_order([formula])):
        script = linear.script(formula, with_products=True)
        if solve(script, seconds / 2, megabytes=options.max_memory).status == "unsat":
            return "products"
    return None


def check_every_width(
    semantics: Semantics,
    source: Operation,
    target: Operation,
    widths: Sequence[WidthRange],
    options: Options,
    name: str = "",
) -> Outcome:
    """Like `check_refinement`, where each example of `widths` stands for its range.

    The outcome is never a refutation: that needs one real width.
    """
    start, stage = time.monotonic(), None
    for index_width in options.index_widths:
        layout = GenericLayout(semantics, index_width, widths)
        try:
            query = Query(layout, source, target, start + options.timeout)
            stage = refute_formula(query.violation, options)
        except Undecided as failure:
            return Outcome(name, "undecided", failure.diagnostics[0].message)
        if stage is None:
            return Outcome(name, "undecided", "no argument was found for every width")
        if not layout.uses_index:
            break
    return Outcome(name, "proved", stage=stage or "", seconds=time.monotonic() - start)
