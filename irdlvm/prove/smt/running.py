"""Runs Z3 on a script, so that a time limit and Ctrl-C both stop it at once."""

from __future__ import annotations

import threading
from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple

from irdlvm.terms.language import Term
from irdlvm.terms.primitives import BOOL

MAX_MEGABYTES = 4096
_GRACE_SECONDS = 0.25  # How long Z3 gets to notice that it should stop.


class Answer(NamedTuple):
    status: Literal["sat", "unsat", "unknown"]
    model: dict[Term, int]


_UNKNOWN = Answer("unknown", {})


def solve(script: str, seconds: float, wanted: Sequence[Term] = ()) -> Answer:
    """If the script is satisfiable, the model holds the variables of `wanted` that it uses."""
    import z3

    if seconds <= 0:
        return _UNKNOWN
    run = _Run(z3.Context)  # One of its own, so that threads share nothing.
    thread = threading.Thread(target=run.work, args=(script, seconds, wanted), daemon=True)
    try:
        thread.start()
        thread.join(min(seconds, threading.TIMEOUT_MAX / 2))
    finally:
        answer = run.answer
        run.stop()
        if thread.is_alive():
            thread.join(_GRACE_SECONDS)
    if isinstance(answer, Exception):
        raise answer
    return answer


class _Run:
    """Z3's objects live and die in the thread that calls `work`.

    Python handles Ctrl-C only in its main thread, not during a call into Z3, and loses one that
    arrives in a finaliser.
    """

    def __init__(self, new_context: Callable[[], Any]) -> None:
        self.answer: Answer | Exception = _UNKNOWN
        self._new_context = new_context
        self._context: Any = None
        self._is_stopped = False
        self._lock = threading.Lock()

    def work(self, script: str, seconds: float, wanted: Sequence[Term]) -> None:
        try:
            self._context = context = self._new_context()
            if not self._is_stopped:
                self.answer = _check(context, script, seconds, wanted)
        except Exception as failure:
            self.answer = failure
        finally:
            with self._lock:
                self._context = None

    def stop(self) -> None:
        self._is_stopped = True
        with self._lock:
            if self._context is not None:
                self._context.interrupt()


def _check(context: Any, script: str, seconds: float, wanted: Sequence[Term]) -> Answer:
    import z3

    solver = z3.Solver(ctx=context)
    solver.set(ctrl_c=False, max_memory=MAX_MEGABYTES, timeout=int(min(seconds, 4e6) * 1000) + 1)
    try:
        solver.from_string(script)
        status = solver.check()
        if status == z3.sat:
            return Answer("sat", _read_model(solver.model(), wanted))
        return Answer("unsat", {}) if status == z3.unsat else _UNKNOWN
    except z3.Z3Exception as failure:
        if any(word in str(failure) for word in ("cancel", "memory", "timeout")):
            return _UNKNOWN
        raise


def _read_model(model: Any, wanted: Sequence[Term]) -> dict[Term, int]:
    import z3

    declared = {declaration.name(): declaration for declaration in model.decls()}
    values = {}
    for variable in wanted:
        if variable.name not in declared:
            continue
        value = model.eval(declared[variable.name](), model_completion=True)
        if variable.sort == BOOL:
            values[variable] = int(z3.is_true(value))
        elif not variable.sort.is_float:
            values[variable] = value.as_long()
        elif value.isNaN():
            values[variable] = variable.sort.format.nan
        else:
            values[variable] = z3.simplify(z3.fpToIEEEBV(value, model.ctx)).as_long()
    return values
