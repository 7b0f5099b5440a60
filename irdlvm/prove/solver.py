"""Runs Z3 on a script, so that a time limit and Ctrl-C both stop it at once."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from irdlvm.semantics.primitives import BOOL
from irdlvm.semantics.terms import Term

MAX_MEGABYTES = 4096
_GRACE_SECONDS = 0.25  # How long Z3 gets to notice that it should stop.


class Answer(NamedTuple):
    status: Literal["sat", "unsat", "unknown"]
    model: dict[Term, int]


def solve(script: str, seconds: float, wanted: Sequence[Term] = ()) -> Answer:
    """If the script is satisfiable, the model holds the variables of `wanted` that it uses."""
    import z3

    if seconds <= 0:
        return Answer("unknown", {})
    context = z3.Context()  # One of its own, so that threads share nothing.
    answers: list[Answer | Exception] = []

    def work() -> None:
        solver = z3.Solver(ctx=context)
        solver.set(
            ctrl_c=False, max_memory=MAX_MEGABYTES, timeout=int(min(seconds, 4e6) * 1000) + 1
        )
        try:
            solver.from_string(script)
            status = solver.check()
            if status == z3.sat:
                answers.append(Answer("sat", _read_model(solver.model(), wanted)))
            elif status == z3.unsat:
                answers.append(Answer("unsat", {}))
        except z3.Z3Exception as failure:
            if not any(word in str(failure) for word in ("cancel", "memory", "timeout")):
                answers.append(failure)

    # Python handles a signal only in its main thread, and only between calls into Z3.
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    try:
        thread.join(min(seconds, threading.TIMEOUT_MAX / 2))
    finally:
        answer = answers[0] if answers else Answer("unknown", {})
        if not answers:
            context.interrupt()
        thread.join(_GRACE_SECONDS)
    if isinstance(answer, Exception):
        raise answer
    return answer


def _read_model(model: Any, wanted: Sequence[Term]) -> dict[Term, int]:
    import z3

    declared = {declaration.name(): declaration for declaration in model.decls()}
    values = {}
    for variable in wanted:
        if variable.detail not in declared:
            continue
        value = model.eval(declared[variable.detail](), model_completion=True)
        if variable.sort == BOOL:
            values[variable] = int(z3.is_true(value))
        elif not variable.sort.is_float:
            values[variable] = value.as_long()
        elif value.isNaN():
            values[variable] = variable.sort.format.nan
        else:
            values[variable] = z3.simplify(z3.fpToIEEEBV(value, model.ctx)).as_long()
    return values
