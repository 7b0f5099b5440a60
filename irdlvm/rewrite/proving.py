"""Type-checking PDL patterns against IRDL, and proving every instance."""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple

from irdlvm.diagnostics import (
    EXIT_INVALID,
    EXIT_OK,
    EXIT_UNDECIDED,
    Diagnostic,
    DiagnosticError,
    Report,
    note,
    printable,
)
from irdlvm.ir import Attribute, Operation
from irdlvm.ir.attributes import decode
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.jobs import InlineRunner, Runner
from irdlvm.prove import Options, Outcome
from irdlvm.rewrite.instances.listing import Enumeration, Instance
from irdlvm.rewrite.instances.samples import OTHER_ATTRIBUTES, TYPED_STRING
from irdlvm.rewrite.instances.sketches import MAX_GROUP
from irdlvm.rewrite.instances.stand_ins import check
from irdlvm.rewrite.instances.unknowns import unchecked_attribute, unchecked_place
from irdlvm.rewrite.obligations import (
    Claim,
    Obligation,
    Surroundings,
    discharge,
    obligations,
    outcome_of,
)
from irdlvm.rewrite.planning import Checked, Plan, spell_types
from irdlvm.rewrite.reading import Pattern, read_patterns
from irdlvm.rewrite.workspace import Workspace

if TYPE_CHECKING:
    from irdlvm.context import Context
    from irdlvm.semantics import Semantics
    from irdlvm.semantics.definitions import Definition

Progress = Callable[[int, int], None]
MAX_TYPES_SHOWN = 64
_STATUSES = {
    "proved": EXIT_OK,
    "invalid": EXIT_INVALID,
    "refuted": EXIT_INVALID,
    "undecided": EXIT_UNDECIDED,
}


class PatternResult(NamedTuple):
    name: str
    diagnostics: tuple[Diagnostic, ...] = ()  # What kept it from the prover.
    outcomes: tuple[
        Outcome, ...
    ] = ()  # One an instance. After a refutation the rest are not tried.
    types: tuple[str, ...] = ()  # Those of each instance, without repeats.
    scope: tuple[str, ...] = ()  # What else the instances range over, and where they stop.

    @property
    def verdict(self) -> Literal["proved", "refuted", "undecided", "invalid"]:
        checked = Report(self.diagnostics).verdict
        verdicts = {outcome.verdict for outcome in self.outcomes}
        if checked == "invalid":
            return "invalid"
        if "refuted" in verdicts:
            return "refuted"
        return "proved" if checked == "valid" and verdicts == {"proved"} else "undecided"

    @property
    def exit_status(self) -> int:
        return _STATUSES[self.verdict]

    def summary(self) -> str:
        """The verdict and what was checked, or the evidence against the pattern."""
        verdict = self.verdict
        lines = [f"{self.name}: {verdict}"]
        if verdict == "proved":
            if any(outcome.holds_over_reals for outcome in self.outcomes):
                lines[0] += " over the reals"
            lines[0] += f" at {', '.join(self.types[:MAX_TYPES_SHOWN])}"
            if len(self.types) > MAX_TYPES_SHOWN:
                lines[0] += (
                    f" and {len(self.types) - MAX_TYPES_SHOWN} more, which JSON output lists"
                )
            remarks = (remark for outcome in self.outcomes for remark in outcome.notes)
            lines += [f"  {line}" for line in dict.fromkeys([*self.scope, *remarks])]
        lines = [printable(line) for line in lines]
        failures = {o.reason: o for o in reversed(self.outcomes) if o.verdict == verdict}
        if verdict != "proved":
            shown = reversed(failures.values())
            lines += [f"  {line}" for outcome in shown for line in str(outcome).splitlines()]
        return "\n".join(lines)

    def to_json(self) -> dict[str, object]:
        return {
            "name": self.name,
            "verdict": self.verdict,
            "diagnostics": [diagnostic.to_json() for diagnostic in self.diagnostics],
            "types": list(self.types),
            "scope": list(self.scope),
            "instances": [outcome.to_json() for outcome in self.outcomes],
        }


def exit_status(results: Iterable[PatternResult]) -> int:
    statuses = {result.exit_status for result in results}
    return EXIT_INVALID if EXIT_INVALID in statuses else max(statuses, default=EXIT_OK)


class _Prepared(NamedTuple):
    result: PatternResult
    instances: list[tuple[Instance, Obligation]]


def check_pattern(context: Context, pattern: Pattern) -> Report:
    """Whether the pattern can match, and builds valid IR whenever it does. This needs no solver."""
    return Report(_prepare(context, pattern).result.diagnostics)


def prove_patterns(
    workspace: Workspace | Semantics,
    patterns: Operation | Sequence[Pattern],
    options: Options | None = None,
    runner: Runner | None = None,
    progress: Progress | None = None,
) -> list[PatternResult]:
    """The result of each pattern, given as a list or as the verified IR that holds them."""
    workspace = Workspace.of(workspace)
    if isinstance(patterns, Operation):
        patterns = read_patterns(patterns)
    semantics = workspace.semantics
    prepared = [
        _prepare(workspace.context, pattern, _special(semantics, pattern), semantics.definitions)
        for pattern in patterns
    ]
    jobs = [(owner, *job) for owner, entry in enumerate(prepared) for job in entry.instances]
    outcomes: list[dict[int, Outcome]] = [{} for _ in prepared]
    refuted: set[int] = set()

    def is_wanted(index: int) -> bool:
        return jobs[index][0] not in refuted

    items = [(obligation, options or Options()) for _, _, obligation in jobs]
    answers = (runner or InlineRunner()).run(discharge, items, workspace, is_wanted)
    for done, (index, answer) in enumerate(answers, 1):
        owner, instance, obligation = jobs[index]
        outcome = _confirmed(workspace.context, instance, outcome_of(obligation, answer))
        outcomes[owner][index] = outcome
        if outcome.verdict == "refuted":
            refuted.add(owner)
        if progress:
            progress(done, len(jobs))
    results = []
    for entry, by_index in zip(prepared, outcomes, strict=True):
        own = [by_index[index] for index in sorted(by_index)]
        # Jobs start in order, so all before the first refutation have ended, however many ran.
        end = next((i + 1 for i, o in enumerate(own) if o.verdict == "refuted"), len(own))
        results.append(entry.result._replace(outcomes=tuple(own[:end])))
    return results


def _special(semantics: Semantics, pattern: Pattern) -> list[Attribute]:
    """The types and values at which an operation that the pattern needs has its own meaning."""
    names = [node.name or "" for node in (*pattern.matched, *pattern.created)]
    functions: list[Operation] = []
    types: list[Attribute] = []
    values: list[Attribute] = []
    for name in names:
        cases = semantics.definitions.get(name, ())
        for case in cases:
            if len(cases) > 1:
                signature = case.signature
                for type_ in (*signature.inputs, *signature.results, *case.where.values()):
                    types += [type_] if case.stand_ins.isdisjoint(type_.walk()) else []
            for key, value in case.where.items():
                if any(key not in other.where for other in cases):
                    values += value.walk()
            rivals = [o for o in cases if not case.ignores.isdisjoint(o.attribute_types)]
            if rivals:
                values += OTHER_ATTRIBUTES  # This case is for whatever is not a number.
            if any(_may_overlap(semantics, case, rival) for rival in rivals):
                values.append(TYPED_STRING)
            pending = [case.function]
            while pending:
                functions.append(pending.pop())
                for operation in functions[-1].walk():
                    names += [] if operation.name in names else [operation.name]
                    if operation.name == "func.call":
                        callee = semantics.callee(operation)
                        pending += [] if callee in functions else [callee]
    return list(dict.fromkeys([*(type_ for type_ in types if type_.is_type), *values]))


def _may_overlap(semantics: Semantics, a: Definition, b: Definition) -> bool:
    """Whether one operation may have the types and the `irdlvm.where` of both."""
    first, second = (semantics.representations.flatten(d.types) for d in (a, b))
    return all(b.where.get(key, value) is value for key, value in a.where.items()) and bool(
        a.stand_ins or b.stand_ins or first == second
    )


def _prepare(
    context: Context,
    pattern: Pattern,
    special: Sequence[Attribute] = (),
    defined: Container[str] = (),
) -> _Prepared:
    try:
        enumeration = Enumeration(context, pattern, special, defined)
    except DiagnosticError as failure:
        return _Prepared(PatternResult(pattern.name, failure.diagnostics), [])
    known: dict[Claim, Obligation] = {}
    instances: dict[Claim, tuple[Instance, Obligation]] = {}
    doubts: list[Diagnostic] = []
    checked: Checked = {}
    for instance in enumeration.instances:
        try:
            plan = _checked_plan(context, pattern, instance, checked)
        except DiagnosticError as failure:
            if failure.exit_status == EXIT_INVALID:
                return _Prepared(PatternResult(pattern.name, failure.diagnostics), [])
            doubts = doubts or list(failure.diagnostics)
            continue
        doubts = doubts or _untried(plan, instance)
        name = partial("{} {}".format, pattern.name, instance.describe(context))
        for claim in obligations(plan, Surroundings(defined), name, known):
            instances.setdefault(claim, (instance, known[claim]))
    types = dict.fromkeys(spell_types(context, i.types) for i in enumeration.instances)
    result = PatternResult(pattern.name, tuple(doubts), (), tuple(types), _scope(enumeration))
    return _Prepared(result, list(instances.values()))


def _untried(plan: Plan, instance: Instance) -> list[Diagnostic]:
    if misplaced := unchecked_place(plan):
        message = (
            f"builds IR that may be invalid: '{misplaced.name}' is not known to be valid in the "
            "place of the root"
        )
        return [plan.pattern.doubt(message, misplaced.origin)]
    found = unchecked_attribute(plan, instance.sketch, instance.values, instance.stand_ins[0])
    if found is None:
        return []
    operation, name = found
    message = (
        f"builds IR that may be invalid: '{operation.name}' is not known to accept every value "
        f"that is matched for its attribute '{name}'"
    )
    return [plan.pattern.doubt(message, operation.origin)]


def _scope(enumeration: Enumeration) -> tuple[str, ...]:
    lines = []
    labels = dict.fromkeys(label for i in enumeration.instances for label in i.free_attributes)
    if labels:
        lines.append(f"for every value of {', '.join(labels)}")
    if enumeration.unbounded_types:
        lines.append("it matches at other types too; these are the listed ones")
    if enumeration.unbounded_groups:
        lines.append(f"it matches longer ranges too; these hold up to {MAX_GROUP} values a group")
    return tuple(lines)


def _checked_plan(context: Context, pattern: Pattern, instance: Instance, checked: Checked) -> Plan:
    """The instance's plan, once it has built valid IR for every stand-in."""
    for stand_ins in instance.stand_ins:
        try:
            plan = Plan(
                context, pattern, instance.sketch.realise(instance.values), stand_ins, checked
            )
            _check_other_uses(plan)
        except DiagnosticError as failure:
            where = note(f"when it matches {instance.describe(context, stand_ins)}", pattern.origin)
            found = [
                d._replace(notes=(where, *d.notes, *instance.doubts)) for d in failure.diagnostics
            ]
            if instance.doubts:
                found = [diagnostic._replace(severity="undecided") for diagnostic in found]
            raise DiagnosticError(*found) from None
    return plan


def _check_other_uses(plan: Plan) -> None:
    """A pattern matches whoever else uses the results, so it must leave those users whole."""
    ancestors, at_root = plan.slice(plan.root.operands), _defined_before(plan, plan.root)
    for operation in plan.created:
        if not at_root.issuperset(operation.operands):
            reason = (
                f"builds invalid IR when an operand of the new '{operation.name}' is not defined "
                "before the root, where that is created"
            )
            raise DiagnosticError(plan.pattern.problem(reason, operation.origin))
    for operation, replacement in plan.removed.items():
        message = None
        if replacement is None and operation.results:
            message = (
                f"builds invalid IR when the result of '{operation.name}' is still used: replace "
                "it, or leave it to be dropped once it is dead"
            )
        elif operation in ancestors and any(v.owner in plan.created for v in replacement or ()):
            message = (
                f"builds invalid IR when '{operation.name}' has a use before the root: its "
                "replacement is created at the root"
            )
        elif not _defined_before(plan, operation).issuperset(replacement or ()):
            message = (
                f"builds invalid IR when '{operation.name}' has a use before its replacement is "
                "defined: nothing in the match says which comes first"
            )
        if message:
            raise DiagnosticError(plan.pattern.problem(message, plan.removal_origins[operation]))


def _defined_before(plan: Plan, operation: EditableOperation) -> set[EditableValue]:
    """The values that come before the operation in every program that matches."""
    earlier = plan.slice(operation.operands)
    made = plan.created if plan.root in (*earlier, operation) else []
    return {
        *(operand for user in (*earlier, operation) for operand in user.operands),
        *(result for owner in (*earlier, *made) for result in owner.results),
    }


def _confirmed(context: Context, instance: Instance, outcome: Outcome) -> Outcome:
    """A counterexample counts only if IRDL accepts the operations that it needs."""
    if outcome.verdict != "refuted":
        return outcome
    stand_ins = dict(instance.stand_ins[0])
    for symbolic in stand_ins:
        stand_ins[symbolic] = _value_in(context, outcome, symbolic) or stand_ins[symbolic]
    for operation in instance.sketch.operations:
        for problem in check(context, operation, instance.values, stand_ins).diagnostics:
            reason = f"the only counterexample found may not be valid IR: {problem.message}"
            return outcome._replace(verdict="undecided", reason=reason, counterexample=None)
    return outcome


def _value_in(context: Context, outcome: Outcome, symbolic: Attribute) -> Attribute | None:
    for entry in outcome.counterexample.inputs if outcome.counterexample else ():
        if entry.name == decode(symbolic.data):
            literal = f"dense<{entry.value}>" if entry.value.startswith("[") else entry.value
            with suppress(DiagnosticError):  # MLIR has no word for NaN or infinity.
                return context.parse_attribute(f"{literal} : {entry.type}")
    return None
