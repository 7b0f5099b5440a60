"""Runs both sides on concrete inputs, where there are tensors, memory, effects or bounds.

The formula of such a query only suggests inputs. A refutation comes from here alone: the
interpreter must show a difference, and no choice of the source may remove it.
"""

from __future__ import annotations

from collections.abc import Mapping
from typing import NamedTuple

from irdlvm.prove.behaviour import new_arguments, refines, scalar_refines
from irdlvm.prove.observations import Observation, compared
from irdlvm.prove.outcome import Binding, Cause, Counterexample
from irdlvm.prove.query import Problem, Query
from irdlvm.prove.replay import Tracer, cause_of, difference_in_ending, sample_of, traces
from irdlvm.prove.samples import Evaluator
from irdlvm.semantics.errors import TooLong, Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.texts import scalars_text, value_text
from irdlvm.terms.language import FALSE, TRUE, Term

MAX_STEPS = 200_000  # Of each side.


class Difference(NamedTuple):
    reason: str
    counterexample: Counterexample
    doubt: str = ""  # Why it may not be real. Only one without a doubt refutes.


def confirm(
    problem: Problem,
    like: Layout,
    values: Mapping[Term, int],
    deadline: float,
    max_steps: int = MAX_STEPS,
) -> Difference | None:
    """`values` are for the inputs of the layout `like`. Any that are missing are made up.

    Raises `TooLong` if a run does not end in time.
    """

    def fixed() -> Layout:
        return Layout(like.semantics, like.index_width, like.setting._replace(values=values))

    try:
        layout = fixed()
        difference = _run(problem, layout, deadline, max_steps)
        if difference is None or layout.doubts:
            return difference and difference._replace(doubt=next(iter(layout.doubts)))
        query = Query.of(problem, fixed(), deadline, max_steps=max_steps)
        choices = query.target.choices
        defaults = Evaluator([choice.default for choice in choices])({})
        made = {choice.variable: bits for choice, bits in zip(choices, defaults, strict=True)}
        finding = query.judge(made, 1.0)
    except TooLong:
        raise
    except Undecided:
        return None
    if finding in ("spurious", "answered"):
        return None
    names = ", ".join(f"'{name}'" for name in query.unknowns) or "choices that the source has"
    doubt = f"it depends on the results of {names}, which have no exact semantics"
    return difference._replace(doubt="" if finding == "refuted" else doubt)


def _run(
    problem: Problem, layout: Layout, deadline: float, max_steps: int = MAX_STEPS
) -> Difference | None:
    """One run of each side on the layout's values. Neither choices nor doubts are looked at."""
    layout.is_plain = False
    conversion = problem.conversion(layout)
    arguments = new_arguments(layout, problem.source)
    if layout.assumption is FALSE:
        return None
    first, second = (Tracer(layout, (), max_steps, deadline, s) for s in ("source", "target"))
    old = first.run_to_end(problem.source, arguments)
    if old.undefined is TRUE and not first.broke_invariant:
        return None
    new = second.run_to_end(problem.target, arguments, conversion)
    old_seen, new_seen, observations = compared(first, old.only(problem.part), second, new)
    old_seen, new_seen = (
        s._replace(undefined=o.undefined) for s, o in ((old_seen, old), (new_seen, new))
    )
    is_broken = first.broke_invariant or second.broke_invariant
    if layout.assumption is FALSE or not (is_broken or refines(old_seen, new_seen) is FALSE):
        return None
    cause, described = cause_of(first, old_seen, second, new_seen), ""
    only_results = problem.part is None
    if new.undefined is FALSE and not is_broken and old.message is new.message:
        seen = next((own for own in observations if _describe(own)), None)
        described = _describe(seen) if seen else ""
        if seen and "result" not in seen.subject.split():
            cause, only_results = Cause.MEMORY if cause is Cause.VALUE else cause, False
    source, target = traces(first, second, only_results)
    reason = described or difference_in_ending(first, old, source, second, new, target)
    values = layout.setting.values or {}
    spell = layout.semantics.context.spell
    inputs = [
        Binding(i.name, spell(i.type), value_text(layout, Memory(), i.type, i.datum))
        for i in layout.inputs
    ]
    assignment = tuple((term.name, bits) for term, bits in values.items() if not term.operands)
    sample = sample_of(layout, values)
    evidence = Counterexample(tuple(inputs), source, target, assignment, cause, sample)
    return Difference(reason, evidence)


def _describe(observation: Observation) -> str:
    subject, old, new, index = observation
    if all(scalar_refines(*pair) is TRUE for pair in zip(old, new, strict=True)):
        return ""
    if subject.startswith("whether "):
        return f"they differ in {subject}"
    where = f" at [{', '.join(str(i.value) for i in index)}]" if index else ""
    before, after = scalars_text(old), scalars_text(new)
    return f"{subject}{where} is {before} in the source, but {after} in the target"
