"""What must be proved before a plan may be applied, as pairs of functions."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import Location, Origin
from irdlvm.ir import UNIT, Attribute
from irdlvm.ir.editable import (
    EditableBlock,
    EditableOperation,
    EditableValue,
    detached_origin,
    finish_function,
    new_function,
)
from irdlvm.jobs import Lost
from irdlvm.prove import Options, Outcome, check_refinement
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.planning import Plan, in_order, types_of
from irdlvm.rewrite.reading import OperandNode, OperationNode, ResultNode
from irdlvm.semantics.natives import ASSUME
from irdlvm.semantics.operations import MEANINGS

if TYPE_CHECKING:
    from irdlvm.context import Context
    from irdlvm.rewrite.workspace import Workspace


class Step(NamedTuple):
    """An operation. A value is a number: argument n is ~n, and results count up from 0."""

    name: str
    operands: tuple[int, ...]
    results: tuple[Attribute, ...]
    attributes: tuple[tuple[str, Attribute], ...]


class Body(NamedTuple):
    steps: tuple[Step, ...]
    returned: tuple[int, ...]


class Claim(NamedTuple):
    """That `target` refines `source`. Equal claims need only one proof."""

    arguments: tuple[Attribute, ...]
    source: Body
    target: Body
    # How many of the returned values are results of matched operations that others may use. If the
    # source has a choice, returning them makes the target keep to the choice that those users saw.
    observed: int
    obstacle: str | None  # Why no proof can be tried.


class Labels(NamedTuple):
    """How a counterexample names one side's values, and where its steps were written."""

    names: dict[int, str]
    origins: list[Origin | None]


class Obligation(NamedTuple):
    name: str
    location: Location | None
    claim: Claim
    labels: tuple[Labels, Labels]


class Surroundings:
    """What is known of the program around a match. This one stands for every program."""

    def __init__(self, defined: Container[str] = ()) -> None:
        self._defined = defined

    def is_constant(self, context: Context, operation: EditableOperation) -> bool:
        """Whether every user sees the same value. A semantics file may give even these a choice."""
        definition = definition_of(context, operation.name)
        is_built_in = operation.name in MEANINGS and operation.name not in self._defined
        return is_built_in and definition is not None and "constant_like" in definition.traits

    def observed(
        self, plan: Plan, subject: EditableOperation, source: Sequence[EditableOperation]
    ) -> Container[EditableOperation]:
        """Those of `source`, the operations that `subject` is computed from, that others see."""
        return source

    def obstacle(
        self, plan: Plan, subject: EditableOperation, added: Sequence[EditableOperation]
    ) -> str | None:
        """Why a proof would not hold where `subject` is, with the `added` operations for it."""
        return None


class _Sides(NamedTuple):
    subject: EditableOperation
    source: list[EditableOperation]
    target: list[EditableOperation]
    before: list[EditableValue]
    after: list[EditableValue]
    observed: int


def _successors(plan: Plan) -> dict[EditableValue, EditableValue]:
    """The value that has the uses of each replaced one in the end."""
    direct = {
        old: new
        for operation, replacement in plan.removed.items()
        for old, new in zip(operation.results, replacement or (), strict=False)
    }
    final = dict(direct)
    for _ in direct:
        final = {old: direct.get(new, new) for old, new in final.items()}
    return final


def _sides(
    plan: Plan, surroundings: Surroundings, successors: Mapping[EditableValue, EditableValue]
) -> Iterable[_Sides]:
    # Each removal stands alone, with only what it is computed from: the rest of the match may sit
    # in a branch that is not taken, so its undefined behaviour excuses nothing.
    for subject in dict.fromkeys([plan.root, *plan.removed]):
        source = plan.slice((), [subject])
        seen = surroundings.observed(plan, subject, source)
        observed = [
            result
            for inner in source
            if inner in seen and not surroundings.is_constant(plan.context, inner)
            if inner is not subject or inner not in plan.removed
            for result in inner.results
        ]
        before = [*(subject.results if plan.removed.get(subject) else ()), *observed]
        after = [successors.get(value, value) for value in before]
        # What stays has run already, so its assertions guard what is created.
        kept = {value.owner for value in observed} - {subject, *plan.removed}
        earlier = [operation for operation in source if operation in kept]
        created = plan.created if subject is plan.root else ()
        running = (*earlier, *created, *({subject} - plan.removed.keys()))
        target = in_order((*plan.matched, *plan.created), after, running, successors)
        yield _Sides(subject, source, target, before, after, len(observed))


def obligations(
    plan: Plan,
    surroundings: Surroundings,
    describe: Callable[[], str],
    known: dict[Claim, Obligation],
) -> list[Claim]:
    """The plan's claims. Those not yet in `known` are added, named by `describe`."""
    claims = []
    successors = _successors(plan)
    for sides in _sides(plan, surroundings, successors):
        arguments: dict[EditableValue, int] = {}
        source, source_numbers = number_steps(sides.source, sides.before, arguments)
        assumed = _assumptions(plan, arguments | source_numbers)
        source = source._replace(steps=(*source.steps, *assumed))
        target, target_numbers = number_steps(sides.target, sides.after, arguments, successors)
        added = [operation for operation in sides.target if operation not in sides.source]
        obstacle = _obstacle(plan, [*sides.source, *sides.target])
        obstacle = obstacle or surroundings.obstacle(plan, sides.subject, added)
        claim = Claim(types_of(arguments), source, target, sides.observed, obstacle)
        claims.append(claim)
        if claim not in known:
            names, origins = _written(plan)
            source_labels, target_labels = (
                Labels(
                    {n: names[v] for v, n in (arguments | numbers).items() if v in names},
                    [*map(detached_origin, (*(origins.get(o) for o in operations), *more))],
                )
                for numbers, operations, more in (
                    (source_numbers, sides.source, assumed.values()),
                    (target_numbers, sides.target, ()),
                )
            )
            place = plan.pattern.origin.location if plan.pattern.origin else None
            known[claim] = Obligation(describe(), place, claim, (source_labels, target_labels))
    return claims


def _assumptions(plan: Plan, numbers: Mapping[EditableValue, int]) -> dict[Step, Origin | None]:
    """The native constraints, as steps. One about a value that the source lacks is left out."""
    return {
        Step(
            ASSUME,
            tuple(numbers[value] for value in condition.operands),
            (),
            (("call", condition.call), *[("negated", UNIT)] * condition.is_negated),
        ): condition.origin
        for condition in plan.conditions
        if all(value in numbers for value in condition.operands)
    }


def number_steps(
    operations: Sequence[EditableOperation],
    returned: Iterable[EditableValue],
    arguments: dict[EditableValue, int],
    successors: Mapping[EditableValue, EditableValue] | None = None,
) -> tuple[Body, dict[EditableValue, int]]:
    numbers: dict[EditableValue, int] = {}

    def number(value: EditableValue) -> int:
        return numbers[value] if value in numbers else arguments.setdefault(value, ~len(arguments))

    steps = []
    for operation in operations:
        operands = tuple(number((successors or {}).get(v, v)) for v in operation.operands)
        attributes = tuple(sorted(operation.attributes.items()))
        steps.append(Step(operation.name, operands, types_of(operation.results), attributes))
        for result in operation.results:
            numbers[result] = len(numbers)
    return Body(tuple(steps), tuple(map(number, returned))), numbers


def build_steps(block: EditableBlock, steps: Iterable[Step]) -> dict[int, EditableValue]:
    """Append the steps as operations, and give the value that each number stands for."""
    values = {~index: argument for index, argument in enumerate(block.arguments)}
    for step in steps:
        operands = [values[number] for number in step.operands]
        operation = EditableOperation(step.name, operands, step.results, dict(step.attributes))
        for result in block.append(operation).results:
            values[len(values) - len(block.arguments)] = result
    return values


def _obstacle(plan: Plan, operations: Iterable[EditableOperation]) -> str | None:
    for operation in operations:
        definition = definition_of(plan.context, operation.name)
        if definition is None:
            return f"'{operation.name}' has no definition, and so no semantics"
        has_effects = not definition.has_only_droppable_effects
        stops = has_effects and not operation.results and operation.name in MEANINGS
        if (
            stops
            or "terminator" in definition.traits
            or definition.regions
            or definition.successors
        ):
            return f"'{operation.name}' takes part in control flow, which a pattern does not show"
        if any(requirement.owner == "symbol" for requirement in definition.requirements):
            return f"'{operation.name}' refers to a symbol, which a pattern does not show"
    return None


def _written(plan: Plan) -> tuple[dict[EditableValue, str], dict[EditableOperation, Origin | None]]:
    """The pattern's own names for values, and its lines for operations."""
    names: dict[EditableValue, str] = {}
    origins = {}
    for node, bound in plan.bindings.items():
        if isinstance(node, OperationNode):
            origins[bound[0]] = node.origin
            names = _numbered(node.label, bound[0].results) | names
        elif isinstance(node, OperandNode | ResultNode):
            names |= _numbered(node.label, bound)
    return names, origins


def _numbered(label: str | None, values: Sequence[EditableValue]) -> dict[EditableValue, str]:
    if label is None:
        return {}
    return {v: label if len(values) == 1 else f"{label}#{i}" for i, v in enumerate(values)}


def functions_of(
    obligation: Obligation, without: int = 0
) -> tuple[EditableOperation, EditableOperation]:
    """The source and the target as functions, less the last `without` of the returned values."""
    claim, (before, after) = obligation.claim, obligation.labels
    return (
        _function("src", claim, claim.source, before, without),
        _function("tgt", claim, claim.target, after, without),
    )


def _function(
    name: str, claim: Claim, body: Body, labels: Labels, without: int
) -> EditableOperation:
    function, block = new_function(name, claim.arguments)
    values = build_steps(block, body.steps)
    for operation, origin in zip(block.operations, labels.origins, strict=True):
        operation.origin = origin
    for number, label in labels.names.items():
        values[number].name = label
    finish_function(function, [values[n] for n in body.returned[: len(body.returned) - without]])
    return function


def discharge(workspace: Workspace, job: tuple[Obligation, Options]) -> Outcome:
    """Try to prove one obligation. This is what a worker runs."""
    obligation, options = job
    name, location, claim = obligation.name, obligation.location, obligation.claim
    if claim.obstacle:
        return Outcome(name, "undecided", claim.obstacle, location)

    def check(without: int) -> Outcome:
        source, target = functions_of(obligation, without)
        outcome = check_refinement(workspace.semantics, source, target, options, name)
        return outcome._replace(location=outcome.location or location)

    outcome = check(without=0)
    if outcome.verdict == "refuted" and claim.observed:
        plainer = check(without=claim.observed)
        if plainer.verdict == "refuted":
            return plainer
        remark = "the last results are those of matched operations, which may have other uses"
        return outcome._replace(notes=(*outcome.notes, remark))
    return outcome


def outcome_of(obligation: Obligation, answer: Outcome | Lost) -> Outcome:
    if isinstance(answer, Lost):
        return Outcome(obligation.name, "undecided", answer.reason, obligation.location)
    return answer
