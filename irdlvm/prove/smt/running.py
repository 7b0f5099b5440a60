"""Runs Z3 on a script, in a process that is kept for the next one unless it has to be killed."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Literal, NamedTuple

from irdlvm.processes import child, solver
from irdlvm.processes.child import Child, Died
from irdlvm.prove.outcome import MAX_MEMORY
from irdlvm.terms.language import Term

MIN_SHARE = 200  # The megabytes that a solver gets, however many share the limit.
_GRACE_SECONDS = 0.1  # How long Z3 gets to stop by itself.
_START_SECONDS = 60


class Answer(NamedTuple):
    status: Literal["sat", "unsat", "unknown"]
    model: dict[Term, int]
    failure: str = ""  # Why it is unknown, if more time would not help.


_idle: list[Child] = []


def solve(
    script: str, seconds: float, wanted: Sequence[Term] = (), megabytes: int = MAX_MEMORY
) -> Answer:
    """If the script is satisfiable, the model holds the variables of `wanted` that it uses.

    `megabytes` is the limit of the whole run, of which each job process has an equal share.
    """
    if seconds <= 0:
        return Answer("unknown", {})
    share = max(megabytes // child.sharers, min(megabytes, MIN_SHARE))
    variables = {variable.name: variable for variable in wanted}
    try:
        finding = _ask(script, seconds, frozenset(variables), share)
    except Died as death:
        return Answer("unknown", {}, f"the solver crashed ({death})")
    except OSError as failure:
        return Answer("unknown", {}, f"the solver could not start ({failure})")
    if finding.status == "out of memory":
        return Answer("unknown", {}, f"the solver ran out of its {share} MB; see --max-memory")
    model = {
        variables[name]: variables[name].sort.format.nan if bits is None else bits
        for name, bits in finding.model.items()
    }
    return Answer(finding.status, model)


def _ask(script: str, seconds: float, wanted: frozenset[str], megabytes: int) -> solver.Finding:
    process, finding = _take(), solver.Finding("unknown", {})
    is_fit = False
    try:
        process.send(solver.check, script, seconds, wanted, megabytes)
        if child.ready([process], seconds + _GRACE_SECONDS):
            finding = process.receive()
            is_fit = finding.status != "out of memory"
    finally:
        if is_fit:
            _idle.append(process)
        else:
            process.close()
    return finding


def _take() -> Child:
    """An idle solver, or a new one. Each thread that proves has its own."""
    try:
        # One that is ready though nothing was asked of it has died.
        while (process := _idle.pop()).is_closed or child.ready([process], 0):
            process.close()
        return process
    except IndexError:
        process = Child()
    try:
        process.send(solver.start)
        if not child.ready([process], _START_SECONDS):
            raise TimeoutError(f"no reply in {_START_SECONDS} s")
        process.receive()
    except BaseException:
        process.close()
        raise
    return process
