"""Which effect should be the one that never returns, for a run to show a difference.

Two runs are compared only where they end. A loop may make thousands of effects before the one that
differs, and more after it than a run has time for.
"""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress

from irdlvm.prove.behaviour import behaviour, new_arguments, scalar_refines
from irdlvm.prove.induction.guesses import SOURCE, TARGET
from irdlvm.prove.query import Problem
from irdlvm.prove.replay import Tracer
from irdlvm.semantics.effects import LAST_EFFECT
from irdlvm.semantics.errors import AssertionFailed, Undecided, UndefinedBehaviour
from irdlvm.semantics.executor import Effect
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import COUNT
from irdlvm.semantics.values import Scalar
from irdlvm.terms.language import FALSE, Term, variable

STEPS = 2000  # Of each side.
_LAST = variable(COUNT, LAST_EFFECT)


def _differ(old: Effect, new: Effect) -> bool:
    pairs = zip(old.operands, new.operands, strict=False)
    return old.label != new.label or any(
        scalar_refines(a, b) is FALSE
        for a, b in pairs
        if isinstance(a, Scalar) and isinstance(b, Scalar) and a.value.sort == b.value.sort
    )


def with_telling_stop(
    problem: Problem, like: Layout, values: Mapping[Term, int], deadline: float
) -> Mapping[Term, int]:
    """The same inputs, but stopping at the first effect that seems to differ, if there is one."""
    if _LAST not in like.unknowns:
        return values
    setting = like.setting._replace(values={**values, _LAST: COUNT.mask})
    layout = Layout(like.semantics, like.index_width, setting)
    layout.is_plain = False
    source, target = (Tracer(layout, (), STEPS, deadline, side) for side in (SOURCE, TARGET))
    with suppress(Undecided, UndefinedBehaviour, AssertionFailed):
        arguments = new_arguments(layout, problem.source)
        with suppress(Undecided, UndefinedBehaviour, AssertionFailed):
            behaviour(source, problem.source, arguments)
        behaviour(target, problem.target, arguments, problem.conversion(layout))
    pairs = enumerate(zip(source.effects, target.effects, strict=False))
    stop = next((position for position, pair in pairs if _differ(*pair)), None)
    return values if stop is None else {**values, _LAST: stop}
