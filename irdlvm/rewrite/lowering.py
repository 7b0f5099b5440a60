"""Applying patterns to a program, each instance with its proof."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.context.stock import stock_names
from irdlvm.diagnostics import Diagnostic, DiagnosticError, Origin, error, note
from irdlvm.interp import nested_in
from irdlvm.ir import Operation
from irdlvm.ir.editable import EditableOperation, clone
from irdlvm.jobs import InlineRunner, Runner
from irdlvm.printer import is_newer, print_ir
from irdlvm.prove import Options, Outcome
from irdlvm.rewrite.driver import Driver, PatternSet
from irdlvm.rewrite.expand.expansion import expand as expand_definitions
from irdlvm.rewrite.instances.claims import Generaliser, Job, settle
from irdlvm.rewrite.instances.named import Reach
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.obligations import Claim, Obligation, obligations, outcome_of
from irdlvm.rewrite.planning import Plan, spell_types, types_of
from irdlvm.rewrite.program import Program
from irdlvm.rewrite.reading import Pattern
from irdlvm.rewrite.workspace import Workspace

if TYPE_CHECKING:
    from irdlvm.context import Module
    from irdlvm.semantics import Semantics


class Lowered(NamedTuple):
    root: EditableOperation
    text: str  # Verified.
    applied: Counter[str]  # How often each pattern was applied.
    outcomes: tuple[Outcome, ...]  # Of every proof that was tried.
    warnings: tuple[Diagnostic, ...] = ()


class NotLowered(DiagnosticError):
    """A lowering was refused. `outcomes` holds the proofs that failed, with any counterexamples."""

    outcomes: tuple[Outcome, ...] = ()


class Proofs:
    """Proves claims, each at most once. Without `checked`, there are none to prove."""

    def __init__(
        self,
        workspace: Workspace | Semantics,
        checked: bool = True,
        options: Options | None = None,
        runner: Runner | None = None,
        progress: Callable[[int, int], None] | None = None,
    ) -> None:
        self.workspace = Workspace.of(workspace)
        self.checked = checked
        self.options = options or Options()
        self.outcomes: dict[Claim, Outcome] = {}
        self._runner = runner or InlineRunner()
        self._progress = progress
        self._obligations: dict[Claim, Obligation] = {}
        self._patterns: dict[Claim, Pattern] = {}
        self._sources = self.workspace.semantics.sources

    def at_index_width(self, width: int) -> Proofs:
        options = self.options._replace(index_widths=(width,))
        return Proofs(self.workspace, self.checked, options, self._runner, self._progress)

    def claims(self, plan: Plan, program: Program) -> list[Claim]:
        def describe() -> str:
            values = (v for op in plan.matched for v in (*op.operands, *op.results))
            types = list(dict.fromkeys(types_of(values)))
            return f"{plan.pattern.name} at {spell_types(plan.context, types)}"

        if not self.checked:
            return []
        claims = obligations(plan, program, describe, self._obligations)
        self._patterns |= dict.fromkeys(claims, plan.pattern)
        return claims

    def _jobs(self, obligation: Obligation) -> list[Job]:
        """Any of them proves it. That for one element is far quicker, and needs no fixed shape."""
        reach = Reach(self.workspace.semantics, self._patterns[obligation.claim])
        reduced = Generaliser(reach, self.options).at_one_element(obligation)
        return [*filter(None, [reduced]), Job(obligation)]

    def failures(self, claims: Iterable[Claim]) -> dict[Claim, Outcome]:
        """Those that cannot be proved."""
        if self._sources != self.workspace.semantics.sources:  # Meanings may have changed.
            self.workspace, self.outcomes = Workspace.of(self.workspace), {}
            self._sources = self.workspace.semantics.sources
        wanted = dict.fromkeys(claims)
        new = [self._obligations[claim] for claim in wanted if claim not in self.outcomes]
        items = [(self._jobs(obligation), self.options) for obligation in new]
        answers = {}
        for index, answer in self._runner.run(_settle_any, items, self.workspace):
            answers[index] = outcome_of(new[index], answer)
            if self._progress:
                self._progress(len(self.outcomes) + len(answers), len(self.outcomes) + len(new))
        self.outcomes.update((new[index].claim, answers[index]) for index in range(len(new)))
        found = {claim: self.outcomes[claim] for claim in wanted}
        # Anything refines code that is undefined for every input.
        return {claim: o for claim, o in found.items() if not (o.proved or o.is_vacuous)}


def _settle_any(workspace: Workspace, item: tuple[list[Job], Options]) -> Outcome:
    """This is what a worker runs. Only the last job is the instance itself, and can refute it."""
    (*simpler, own), options = item
    doubt = ""
    for job in simpler:
        outcome = settle(workspace, (job, options))
        if outcome.proved or outcome.timed_out:
            return outcome
        if outcome.verdict == "refuted":
            doubt = f"it does not hold for one element: {outcome.reason}"
    outcome = settle(workspace, (own, options))
    return outcome._replace(reason=doubt) if doubt and outcome.verdict == "undecided" else outcome


def refusal(outcome: Outcome, *notes: Diagnostic) -> Diagnostic:
    state = "is refuted" if outcome.verdict == "refuted" else "is not proved"
    found = error(f"{outcome.name} {state}: {outcome.reason}", outcome.location, *notes)
    return found if outcome.verdict == "refuted" else found._replace(severity="undecided")


def warning(outcome: Outcome) -> Diagnostic:
    """For an instance that a route went around."""
    return refusal(outcome)._replace(severity="warning")


class Lowering:
    """A copy of a program, while it is being lowered."""

    def __init__(self, proofs: Proofs, program: Module) -> None:
        self.proofs = proofs
        self.semantics = proofs.workspace.semantics
        self.context = self.semantics.context
        self.applied: Counter[str] = Counter()
        self.root = clone(program.checked())
        self.program = Program(self.semantics, proofs.checked)
        self._module = program

    def rewrite(self, driver: Driver) -> None:
        """Nobody sees the program before its proofs are in, so they can all run at the end."""
        uses: dict[Claim, tuple[str, Origin | None]] = {}

        def see(plan: Plan) -> None:
            for claim in self.proofs.claims(plan, self.program):
                uses.setdefault(claim, (plan.root.name, plan.root.origin))

        driver.rewrite(see)
        for pattern, count in driver.applied.items():
            self.applied[pattern.name] += count
        if failures := self.proofs.failures(uses):
            found = (
                refusal(outcome, note(f"it would rewrite this '{uses[claim][0]}'", uses[claim][1]))
                for claim, outcome in failures.items()
            )
            failure = NotLowered(*found)
            failure.outcomes = tuple(failures.values())
            raise failure

    def expand(self, keep: Callable[[Operation], bool] = lambda operation: False) -> None:
        expand_definitions(self.program, self.root, keep)
        self.program.dead_code.drop(nested_in(self.root))

    def require_stock_dialects(self) -> None:
        left = {
            operation.name: operation.origin
            for operation in reversed(list(self.root.walk()))
            if (definition := definition_of(self.context, operation.name))
            and definition.dialect not in stock_names()
        }
        found = [error(f"cannot expand '{n}': it has no semantics", at) for n, at in left.items()]
        if found:
            raise NotLowered(*(d._replace(severity="undecided") for d in reversed(found)))

    def finish(self, generic: bool, debug_info: bool) -> Lowered:
        module = self.context.parse(self.root, name="<lowered>")
        if not module.report.ok:
            prefix = "the lowered program does not verify: "
            found = module.report.diagnostics
            raise NotLowered(*(d._replace(message=prefix + d.message) for d in found))
        resources, aliases = self._module.resources, self._module.aliases
        newer = is_newer(self._module)
        text = print_ir(
            module.root, self.context, generic, debug_info, resources, aliases=aliases, newer=newer
        )
        return Lowered(self.root, text, self.applied, tuple(self.proofs.outcomes.values()))


def lower(
    proofs: Proofs | Workspace | Semantics,
    program: Module,
    patterns: Iterable[Pattern] = (),
    *,
    expand: bool = False,
    generic: bool = False,
    debug_info: bool = False,
) -> Lowered:
    """The program after applying the patterns by benefit, or else a DiagnosticError.

    Give `Proofs` in place of the semantics to say how, or whether, the instances are proved.
    """
    lowering = Lowering(proofs if isinstance(proofs, Proofs) else Proofs(proofs), program)
    lowering.rewrite(Driver(lowering.program, PatternSet(patterns), lowering.root))
    if expand:
        lowering.expand()
        if lowering.proofs.checked:
            lowering.require_stock_dialects()
    return lowering.finish(generic, debug_info)
