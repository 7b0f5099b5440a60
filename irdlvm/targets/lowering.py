"""Lowering a program to a target's legal operations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from irdlvm.interp import Matcher
from irdlvm.ir.editable import EditableOperation
from irdlvm.rewrite.driver import Driver
from irdlvm.rewrite.lowering import Lowered, Lowering, Proofs, warning
from irdlvm.rewrite.planning import Plan
from irdlvm.rewrite.reading import Pattern
from irdlvm.targets.routes import STRANDED, Move, Price, Router, total
from irdlvm.targets.target import Target

if TYPE_CHECKING:
    from irdlvm.context import Module
    from irdlvm.rewrite.workspace import Workspace
    from irdlvm.semantics import Semantics


class _RouteDriver(Driver):
    """Takes each illegal operation one step along its cheapest route."""

    def __init__(self, router: Router, lowering: Lowering) -> None:
        super().__init__(lowering.program, router.patterns, lowering.root)
        self.router = router

    def matchers(self, name: str) -> Mapping[int, Sequence[Matcher]]:
        anywhere = Matcher(None, (), [None], {}, None)  # The router does its own matching.
        return {0: [anywhere]} if self.patterns.rooted_at(name) else {}

    def choose(self, operation: EditableOperation, *_: object) -> Plan | None:
        router = self.router
        if router.target.cost_of(operation) is not None:
            return None
        while move := self._cheapest(operation):
            if router.prove(move.claims, move.created):
                return self.patterns.plan(self.semantics, move.pattern, operation)
        return None

    def _cheapest(self, operation: EditableOperation) -> Move | None:
        router = self.router
        best: tuple[Price, Move] | None = None
        for move, plan in router.moves(operation, router.shape_of(operation), self.program):
            price = router.price_of(move)
            if price is None:
                continue
            saved = total(router.price(router.shape_of(op)) or STRANDED for op in self._dying(plan))
            price = Price(price.stranded - saved.stranded, price.cost - saved.cost, price.rewrites)
            if best is None or price < best[0]:
                best = price, move
        return best[1] if best else None

    def _dying(self, plan: Plan) -> list[EditableOperation]:
        """The other matched operations that the plan leaves without a use."""
        kept = {value.owner for values in plan.removed.values() for value in values or ()}
        gone = set(plan.removed)
        for operation in reversed(plan.slice(plan.root.operands)):
            users = (user for result in operation.results for user, _ in result.uses)
            if operation not in kept and gone.issuperset(users):
                gone |= {operation} if self.program.may_drop(operation) else set()
        return [op for op in plan.matched if op in gone and op is not plan.root]


def lower_to(
    target: Target,
    proofs: Proofs | Workspace | Semantics,
    program: Module,
    patterns: Iterable[Pattern] = (),
    *,
    expand: bool = False,
    generic: bool = False,
    debug_info: bool = False,
) -> Lowered:
    """The program in the target's legal operations, or else a DiagnosticError.

    With `expand`, operations that have no route are replaced by their definitions first.
    """
    router = Router(proofs, patterns, target)
    lowering = Lowering(router.proofs, program)

    lowering.rewrite(_RouteDriver(router, lowering))
    if expand:
        lowering.expand(keep=lambda operation: target.cost_of(operation) is not None)
        lowering.rewrite(_RouteDriver(router, lowering))
    if left := [op for op in lowering.root.walk() if target.cost_of(op) is None]:
        raise router.failure(left)
    warnings = map(warning, router.refused.values())
    return lowering.finish(generic, debug_info)._replace(warnings=tuple(warnings))
