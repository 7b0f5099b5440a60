"""Refinement as a formula, and the test of a supposed counterexample.

The target refines the source if, for all inputs and all choices of the target, some choices of the
source allow what the target does. So a counterexample must defeat every choice of the source. The
formula asks for one that defeats some strategies, each a way for the source to choose. That can
only admit too many, so a proof stands, and a false counterexample yields one more strategy.
"""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from copy import copy
from functools import partial
from itertools import product
from typing import Literal, NamedTuple

from irdlvm.ir import Operation
from irdlvm.prove.accuracy import settle
from irdlvm.prove.behaviour import Behaviour, Side, behaviour, new_arguments, refines
from irdlvm.prove.following import follow
from irdlvm.prove.normalise import Normaliser
from irdlvm.prove.observations import compared
from irdlvm.prove.outcome import MAX_MEMORY
from irdlvm.prove.samples import Evaluator
from irdlvm.prove.signatures import Conversion, conversion_between
from irdlvm.prove.smt.encodings import solve_exactly
from irdlvm.prove.smt.exact import Encoding
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import MAX_UNROLLED_STEPS, Choice
from irdlvm.semantics.operations import Purpose
from irdlvm.terms import library
from irdlvm.terms.cells import rebuild_reading
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Rewriter,
    Term,
    in_order,
    negative,
    rebuild,
    variables_of,
)
from irdlvm.terms.primitives import BOOL

__all__ = ["Behaviour", "Finding", "Problem", "Query", "behaviour"]

MAX_HINTS = 32
MAX_TRIED_BITS = 9

# What came of a supposed counterexample: it is one; the source has a choice that answers it; it is
# none in any case; it is within the accuracy of a math function; or it turns on what a flag does.
Finding = Literal["refuted", "answered", "spurious", "close", "unknown"]


class Problem(NamedTuple):
    """Whether the target refines the source. With `part`, it returns only that one scalar."""

    source: Operation
    target: Operation
    part: int | None = None
    megabytes: int = MAX_MEMORY

    def conversion(self, layout: Layout) -> Conversion:
        is_whole = self.part is None
        return conversion_between(layout, self.source, self.target) if is_whole else Conversion()


def _never_holds(formula: Term, seconds: float, megabytes: int) -> bool:
    """A few values are tried one by one, since the solver takes seconds over any float quotient."""
    variables = variables_of([formula])
    has_functions = any(t.function or t.kind is Kind.READ for t in in_order([formula]))
    if has_functions or sum(v.sort.width or 1 for v in variables) > MAX_TRIED_BITS:
        return solve_exactly(formula, seconds, (), megabytes).status == "unsat"
    test, cases = Evaluator([formula]), product(*(range(v.sort.mask + 1) for v in variables))
    return not any(test(dict(zip(variables, case, strict=True)))[0] for case in cases)


class Query:
    def __init__(
        self,
        layout: Layout,
        source: Operation,
        target: Operation,
        deadline: float = math.inf,
        part: int | None = None,
        megabytes: int = MAX_MEMORY,
        *,
        unrolling_ends: float = math.inf,
        max_steps: int = MAX_UNROLLED_STEPS,
        target_trips: int | None = None,
    ) -> None:
        """`unrolling_ends` is an earlier deadline for functions that are not plain."""
        self.megabytes = megabytes
        self.layout = layout
        self.part = part
        self.functions = (source, target)
        self.problem = Problem(source, target, part, megabytes)
        self.conversion = self.problem.conversion(layout)
        self.arguments = new_arguments(layout, source)
        self._limits = (unrolling_ends, max_steps, target_trips)
        self._execute(deadline)

    @classmethod
    def of(
        cls,
        problem: Problem,
        layout: Layout,
        deadline: float,
        unrolling_ends: float = math.inf,
        max_steps: int = MAX_UNROLLED_STEPS,
        target_trips: int | None = None,
    ) -> Query:
        source, target, part, megabytes = problem
        return cls(
            layout, source, target, deadline, part, megabytes,
            unrolling_ends=unrolling_ends, max_steps=max_steps, target_trips=target_trips,
        )  # fmt: skip

    def _execute(self, deadline: float) -> None:
        layout, (source, target) = self.layout, self.functions
        old, new = Side(layout, "source", deadline), Side(layout, "target", deadline)
        unrolling_ends, max_steps, new.max_trips = self._limits
        if layout.is_concrete or new.max_trips is None:
            old.max_trips = new.max_trips = None
        for side in (old, new):
            side.max_steps, side.unrolling_ends = max_steps, unrolling_ends
        before = behaviour(old, source, self.arguments)
        after = behaviour(new, target, self.arguments, self.conversion)
        self.source, self.target, _ = compared(old, before.only(self.part), new, after)
        self.steps = min(old.steps, new.steps)
        claim = refines(self.source, self.target) & layout.obligation
        self.refines = claim | ~layout.assumption
        self.poison = [unknown for unknown in layout.unknowns if unknown.sort == BOOL]
        self.inputs = [unknown for unknown in layout.unknowns if unknown.sort != BOOL]
        used = set(variables_of([self.refines]))
        self.source_choices = [c for c in self.source.choices if c.variable in used]
        self.target_choices = [
            c.variable
            for c in self.target.choices
            if c.variable in used and c.purpose is not Purpose.FAST_MATH
        ]
        self._adopted: list[Mapping[Term, Term]] = []
        self.unknowns: dict[str, None] = {}  # The functions and flags that a verdict turned on.
        self._normalise = Normaliser(math.inf if layout.is_plain else deadline)
        self.violation = self._imitate_target()
        self._normalise.deadline = math.inf

    @property
    def variables(self) -> list[Term]:
        return [*self.inputs, *self.poison, *self.target_choices]

    @property
    def strategies(self) -> int:
        return 1 + len(self._adopted)

    def again(self, deadline: float) -> Query:
        """The same question with the same strategies, from a new execution of both functions."""
        other = copy(self)
        other._execute(deadline)
        choices = {choice.variable for choice in other.source.choices}
        for strategy in self._adopted:
            other._adopt({choice: made for choice, made in strategy.items() if choice in choices})
        return other

    def whole_script(self) -> str:
        """The question as it is, with no normalising and no strategies."""
        return Encoding([choice.variable for choice in self.source_choices]).script(~self.refines)

    def _imitate_target(self) -> Term:
        """The violation if the source chooses as the target does about the same values.

        Failing that, it picks the NaN or the zero that the target has in the same result.
        """
        normalise, followed = self._normalise, self._follow_results()
        used = {*self.target_choices, *(choice.variable for choice in self.source_choices)}

        def counts(choice: Choice) -> bool:
            return choice.purpose is not Purpose.NAN or choice.variable in used

        def subject(choice: Choice) -> tuple[object, ...]:
            return choice.purpose, frozenset(normalise(term).number for term in choice.about)

        made: defaultdict[tuple[object, ...], list[Term]] = defaultdict(list)
        for choice in filter(counts, self.target.choices):
            made[subject(choice)].append(choice.variable)
        kept: set[Term] | None = None
        for choice in filter(counts, self.source.choices):
            if choice.purpose is Purpose.FOLDING:  # It is folded unless the target has the call.
                kept = kept or set(in_order(map(normalise, self.target.terms)))
                is_kept = normalise(choice.about[0]) in kept
                normalise.done[choice.variable] = FALSE if is_kept else TRUE
                continue
            alike = made[subject(choice)] or [
                normalise(followed.get(choice.variable, choice.default))
            ]
            normalise.done[choice.variable] = alike.pop(0) if len(alike) > 1 else alike[0]
        return ~normalise(self.refines)

    def _follow_results(self) -> dict[Term, Term]:
        sides = (self.source.scalars, self.target.scalars)
        results = ((old.value, new.value) for old, new in zip(*sides, strict=False))
        return follow(results, {choice.variable for choice in self.source_choices})

    def _adopt(self, strategy: Mapping[Term, Term]) -> None:
        complete, followed = Rewriter(strategy), self._follow_results()
        for choice in self.source.choices:
            if choice.variable not in strategy:
                complete.done[choice.variable] = complete(
                    followed.get(choice.variable, choice.default)
                )
        self.violation &= ~self._normalise(complete(self.refines))
        self._adopted.append(strategy)

    def judge(self, values: Mapping[Term, int], seconds: float) -> Finding:
        """Whether these inputs and choices of the target defeat every choice of the source."""
        fixed = {variable: variable.like(values.get(variable, 0)) for variable in self.variables}
        fixed |= {
            c.variable: c.default for c in self.target.choices if c.purpose is Purpose.FAST_MATH
        }
        rest = Rewriter(fixed, partial(rebuild_reading, values))(self.refines)

        def call(term: Term, operands: Sequence[Term]) -> Term:
            built = rebuild(term, operands)
            known = [operand.value for operand in built.operands if operand.value is not None]
            if not term.function or len(known) < len(operands) or term.function.is_fast_math:
                return built
            return built.like(library.value_of(term, *known))

        strict = {
            c.variable: c.default for c in self.source_choices if c.purpose is Purpose.FAST_MATH
        }
        on_host = Rewriter(strict, call)(rest)
        if on_host is TRUE:
            return "spurious"
        if on_host is not FALSE and self._answer(on_host, values, seconds):
            return "answered"
        # The counterexample must not rest on the last bits of a function's values.
        rest = settle(rest)
        functions = [term.function for term in in_order([rest]) if term.function]
        if functions and not any(function.is_fast_math for function in functions):
            self.note_unknowns(rest)
            return "close"
        if _never_holds(rest, seconds, self.megabytes):
            return "refuted"
        self.note_unknowns(rest)
        return "unknown"

    def _answer(self, allows: Term, values: Mapping[Term, int], seconds: float) -> bool:
        """Adopt choices that satisfy `allows`. Best are those that follow the target's results."""
        choices = variables_of([allows])
        test = Evaluator([allows])

        def adopts(strategy: Mapping[Term, Term]) -> bool:
            chosen = Evaluator(list(strategy.values()))(values)
            if not test(dict(zip(strategy, chosen, strict=True)))[0]:
                return False
            self._adopt(strategy)
            return True

        zeros = {choice: choice.like(0) for choice in choices}
        exact = [c.variable for c in self.source_choices if c.purpose is not Purpose.FAST_MATH]
        for hints in self._hints(exact):
            if adopts(zeros | {c: hint for c, hint in hints.items() if hint.sort == c.sort}):
                return True
        answer = solve_exactly(allows, seconds, choices, self.megabytes)
        found = {choice: choice.like(answer.model.get(choice, 0)) for choice in choices}
        return answer.status == "sat" and (adopts(found | self._follow_results()) or adopts(found))

    def _hints(self, choices: Sequence[Term]) -> Iterator[dict[Term, Term]]:
        """Each choice follows the result that it affects. Failing that, all follow one term."""
        values = [scalar.value for scalar in self.target.scalars]
        results = [negative(value) if value.sort.is_float else value for value in values]
        affected: dict[Term, Term] = {}
        for scalar, result in zip(self.source.scalars, results, strict=False):
            affected |= dict.fromkeys(in_order([scalar.value], affected), result)
        yield {choice: affected.get(choice, FALSE) for choice in choices} | self._follow_results()
        sorts = {choice.sort for choice in choices}
        known = dict.fromkeys((*results, *values, *self.target_choices, *self.inputs))
        hints = [hint for hint in known if hint.sort in sorts]
        for hint in hints[:MAX_HINTS]:
            yield dict.fromkeys(choices, hint)

    def note_unknowns(self, formula: Term) -> None:
        for term in in_order([formula]):
            if term.function:
                self.unknowns[term.function.label] = None
