"""Which encodings are worth trying on a formula."""

from __future__ import annotations

import time
from collections.abc import Sequence

from irdlvm.prove.smt.abstraction import is_hard
from irdlvm.prove.smt.exact import AbstractEncoding, Encoding, Inexpressible
from irdlvm.prove.smt.integers import IntegerEncoding
from irdlvm.prove.smt.running import Answer, solve
from irdlvm.prove.smt.skeleton import SkeletonEncoding
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, in_order

MIN_ENCODING_SECONDS = 1.0
_ARITHMETIC = (Kind.MUL, Kind.UDIV, Kind.SDIV, Kind.UREM, Kind.SREM)


def encodings_for(formula: Term) -> dict[str, type[Encoding]]:
    """By the names of their stages, cheapest first. Any can prove, and "exact" admits no more."""
    terms = in_order([formula])
    stages: dict[str, type[Encoding]] = {}
    has_reads = any(term.kind is Kind.READ for term in terms)
    if has_reads:
        stages |= {"skeleton": SkeletonEncoding, "integers": IntegerEncoding}
    if any(map(is_hard, terms)):
        stages["abstract"] = AbstractEncoding
    if any(term.kind in _ARITHMETIC for term in terms):
        stages["integers"] = IntegerEncoding
    return {**stages, "exact": Encoding}


def solve_exactly(formula: Term, seconds: float, wanted: Sequence[Term], megabytes: int) -> Answer:
    deadline = time.monotonic() + max(seconds, MIN_ENCODING_SECONDS)
    try:
        return solve(Encoding().script(formula, deadline), seconds, wanted, megabytes)
    except Inexpressible:
        if time.monotonic() > deadline:
            return Answer("unknown", {})
        return Answer("unknown", {}, "the solver has no way to state an operation exactly")
