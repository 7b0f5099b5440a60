"""What runs in the solver's process. The other end is `irdlvm.prove.smt.running`."""

from __future__ import annotations

import os
import resource
import time
from collections.abc import Collection
from contextlib import suppress
from functools import cache
from typing import Any, Literal, NamedTuple

# A context costs more to make than a small query does to solve, so it is kept until one is slow.
_SMALL_QUERY_SECONDS = 0.05
# What the process maps besides Z3's own data: Python, the library, and the stacks of its threads.
_OVERHEAD_MEGABYTES = 200


class Finding(NamedTuple):
    status: Literal["sat", "unsat", "unknown", "out of memory"]
    model: dict[str, int | None]  # The bits of each variable. None is a NaN.


def start() -> None:
    """Load Z3, so that this does not count against the first query."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), 2)  # Z3's last words are of no use to a user.
    _context()


@cache
def _context() -> Any:
    import z3

    return z3.Context()


def check(script: str, seconds: float, wanted: Collection[str], megabytes: int) -> Finding:
    import z3

    _limit_memory(megabytes)
    began = time.monotonic()
    try:
        finding = _check(script, seconds, wanted)
        spent = time.monotonic() - began
        if finding.model or spent > _SMALL_QUERY_SECONDS:
            _context.cache_clear()
        if finding.model and spent <= _SMALL_QUERY_SECONDS:
            # Earlier queries sway a model, and a counterexample should be the same in every run.
            again = _check(script, seconds - spent, wanted)
            return again if again.model else finding
        return finding
    except MemoryError:
        return Finding("out of memory", {})
    except z3.Z3Exception as failure:
        if "memory" in str(failure) or any(w in str(failure) for w in ("cancel", "timeout")):
            return _gave_up(str(failure))
        raise RuntimeError(f"Z3 refuses the query: {failure}") from None


def _limit_memory(megabytes: int) -> None:
    """Z3 counts most of what it allocates. The system's limit catches the rest."""
    import z3

    z3.set_param("memory_max_size", max(megabytes * 9 // 10, 1))
    with suppress(ValueError, OSError):  # A lower limit is in force, or the system has none.
        _, hard = resource.getrlimit(resource.RLIMIT_AS)
        resource.setrlimit(resource.RLIMIT_AS, ((megabytes + _OVERHEAD_MEGABYTES) << 20, hard))


def _gave_up(reason: str) -> Finding:
    is_memory = any(word in reason for word in ("memory", "memout", "bad_alloc"))
    return Finding("out of memory" if is_memory else "unknown", {})


def _check(script: str, seconds: float, wanted: Collection[str]) -> Finding:
    import z3

    solver = z3.Solver(ctx=_context())
    solver.set(ctrl_c=False, timeout=int(min(max(seconds, 0), 4e6) * 1000) + 1)
    solver.from_string(script)
    status = solver.check()
    if status == z3.sat:
        return Finding("sat", _read_model(solver.model(), wanted) if wanted else {})
    return Finding("unsat", {}) if status == z3.unsat else _gave_up(solver.reason_unknown())


def _read_model(model: Any, wanted: Collection[str]) -> dict[str, int | None]:
    import z3

    values: dict[str, int | None] = {}
    for declaration in model.decls():
        if (name := declaration.name()) not in wanted:
            continue
        value = model.eval(declaration(), model_completion=True)
        if z3.is_bool(value):
            values[name] = int(z3.is_true(value))
        elif not z3.is_fp(value):
            values[name] = value.as_long()
        elif value.isNaN():
            values[name] = None
        else:
            values[name] = z3.simplify(z3.fpToIEEEBV(value, model.ctx)).as_long()
    return values
