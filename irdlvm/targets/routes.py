"""The graph of patterns, and the cheapest route through it to legal operations.

The graph has two kinds of node. A `Shape` is an operation at its types and attributes, and leads to
the `Move`s that replace it. A move is one instance of a pattern, and leads to the shapes that it
creates. It costs what they cost together, so this is no shortest-path problem: prices are lowered
until none changes.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import networkx as nx

from irdlvm.diagnostics import Diagnostic, DiagnosticError, error, note, printable
from irdlvm.ir import Attribute
from irdlvm.ir.editable import EditableBlock, EditableOperation, EditableValue
from irdlvm.prove import Outcome
from irdlvm.rewrite.driver import PatternSet
from irdlvm.rewrite.lowering import NotLowered, Proofs, refusal
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.obligations import Claim, Step, build_steps, number_steps
from irdlvm.rewrite.planning import Plan, defaults_of, in_order, spell_types, types_of
from irdlvm.rewrite.program import Program
from irdlvm.rewrite.reading import Pattern
from irdlvm.targets.target import Target, Types

if TYPE_CHECKING:
    from irdlvm.rewrite.workspace import Workspace
    from irdlvm.semantics import Semantics

MAX_SHAPES = 10_000  # That one operation may lead to.


class Shape(NamedTuple):
    """The operation is the last step. The others produce its operands, as far as patterns look."""

    arguments: tuple[Attribute, ...]
    steps: tuple[Step, ...]

    def build(self) -> EditableOperation:
        block = EditableBlock(self.arguments)
        build_steps(block, self.steps)
        return block.operations[-1]


class Move(NamedTuple):
    pattern: Pattern
    source: Shape
    created: tuple[Shape, ...]
    claims: tuple[Claim, ...]


class Price(NamedTuple):
    """Compared in this order. Counting rewrites keeps a route out of cycles that cost nothing."""

    stranded: int  # Illegal operations with no route, which a pattern on a user may yet remove.
    cost: int
    rewrites: int


STRANDED = Price(1, 0, 0)


def total(prices: Iterable[Price]) -> Price:
    return Price(*map(sum, zip(Price(0, 0, 0), *prices, strict=True)))


class Route(NamedTuple):
    """How an operation becomes legal. One that already is has no pattern."""

    operation: str  # With its types.
    cost: int
    pattern: str | None = None
    parts: tuple[tuple[int, Route], ...] = ()  # What the pattern creates, and how many of each.

    def walk(self) -> Iterator[tuple[int, int, Route]]:
        """Depth, count and route of this and all below it. Shared parts are gone through once."""
        seen = set()
        stack = [(0, 1, self)]
        while stack:
            depth, _, route = entry = stack.pop()
            yield entry
            if id(route) not in seen:
                seen.add(id(route))
                stack += [(depth + 1, *part) for part in reversed(route.parts)]

    @property
    def patterns(self) -> list[str]:
        """The chain of patterns, in the order of first use."""
        return list(dict.fromkeys(route.pattern for *_, route in self.walk() if route.pattern))

    def __str__(self) -> str:
        lines = []
        for depth, count, route in self.walk():
            times = f"{count} x " if count > 1 else ""
            how = f"by {route.pattern}" if route.pattern else "legal"
            lines.append(f"{'  ' * depth}{times}{route.operation}: {how}, cost {route.cost}")
        return "\n".join(map(printable, lines))

    def to_json(self) -> dict[str, object]:
        steps = [
            {"depth": depth, "count": count, **dict(zip(route._fields[:3], route, strict=False))}
            for depth, count, route in self.walk()
        ]
        summary = {"operation": self.operation, "legal": self.pattern is None, "cost": self.cost}
        return {**summary, "patterns": self.patterns, "steps": steps}


class Router:
    """A pattern is proved when a route is about to take it, and leaves the graph if that fails."""

    def __init__(
        self, proofs: Proofs | Workspace | Semantics, patterns: Iterable[Pattern], target: Target
    ) -> None:
        self.proofs = proofs if isinstance(proofs, Proofs) else Proofs(proofs)
        if target.index_width:
            self.proofs = self.proofs.at_index_width(target.index_width)
        self.context = self.proofs.workspace.context
        self.patterns = PatternSet(patterns)
        self.target = target
        self._start_afresh()

    def _start_afresh(self) -> None:
        self._sources = self.proofs.workspace.semantics.sources
        self.graph: nx.DiGraph[Any] = nx.DiGraph()
        self.refused: dict[Claim, Outcome] = {}
        self._obstacles: dict[Shape, dict[Diagnostic, None]] = {}
        self._best: dict[Shape, tuple[Price, Move | None] | None] = {}
        self._proved: set[Shape] = set()

    def route(
        self,
        name: str,
        operands: Types = (),
        results: Types | None = None,
        attributes: Mapping[str, Attribute] | None = None,
    ) -> Route:
        """The cheapest route of proved patterns. Raises NotLowered, naming the missing step."""
        if self._sources != self.proofs.workspace.semantics.sources:
            self._start_afresh()
        inputs, outputs, given = self.target.signature(name, operands, results, attributes)
        report = self.context.check_operation(name, inputs, outputs, given)
        definition = definition_of(self.context, name)
        if not report.ok and results is None and not outputs and definition and definition.results:
            message = (
                f"'{name}' has no result types that follow from the operand types "
                f"{spell_types(self.context, inputs)} and its attributes; give its whole signature"
            )
            raise DiagnosticError(
                error(message, None, note("it is defined here", definition.origin))
            )
        if not report.ok:
            raise DiagnosticError(*report.diagnostics)
        operation = EditableOperation(name, EditableBlock(inputs).arguments, outputs, given)
        shape = self.shape_of(operation)
        while (price := self.price(shape)) and not price.stranded:
            if self.prove((), [shape]):
                return self._route(shape)
        raise self.failure([operation])

    def shape_of(self, operation: EditableOperation) -> Shape:
        visible, layer = [operation], [operation]
        for _ in range(self.patterns.depth - 1):
            owners = dict.fromkeys(value.owner for op in layer for value in op.operands)
            layer = [
                owner
                for owner in owners
                if isinstance(owner, EditableOperation)
                and self.patterns.inner_names & {owner.name, None}
                and owner not in visible
            ]
            visible += layer
        arguments: dict[EditableValue, int] = {}
        steps, _ = number_steps(in_order(visible, (), [operation]), (), arguments)
        return Shape(types_of(arguments), steps.steps)

    def moves(
        self, operation: EditableOperation, shape: Shape, program: Program
    ) -> Iterator[tuple[Move, Plan]]:
        """The instances that replace the operation. Each plan lasts until the next is asked for."""
        for pattern in self.patterns.rooted_at(operation.name):
            try:
                plan = self.patterns.plan(program.semantics, pattern, operation)
            except DiagnosticError as failure:
                self._obstacles.setdefault(shape, {}).update(dict.fromkeys(failure.diagnostics))
                continue
            if plan is None:
                continue
            if operation in plan.removed:
                claims = tuple(self.proofs.claims(plan, program))
                move = Move(pattern, shape, tuple(map(self.shape_of, plan.created)), claims)
                if not self._is_refused(move):
                    yield move, plan
            plan.discard()

    def _is_refused(self, move: Move) -> bool:
        failed = [refusal(self.refused[claim]) for claim in move.claims if claim in self.refused]
        if failed:
            self._obstacles.setdefault(move.source, {}).update(dict.fromkeys(failed))
        return bool(failed)

    def _explore(self, start: Shape) -> None:
        pending, explored, alone = [start], 0, Program(self.proofs.workspace.semantics)
        while pending:
            shape = pending.pop()
            if "cost" in self.graph.nodes.get(shape, ()):
                continue
            explored += 1
            if explored > MAX_SHAPES:
                message = f"'{self.describe(start)}' leads to more than {MAX_SHAPES} operations"
                raise NotLowered(Diagnostic("undecided", message))
            operation = shape.build()
            cost = self.target.cost_of(operation)
            self.graph.add_node(shape, cost=cost)
            for move, _ in self.moves(operation, shape, alone) if cost is None else ():
                self.graph.add_edge(shape, move)
                self.graph.add_edges_from((move, created) for created in move.created)
                pending += move.created

    def _reach(self, start: Shape) -> list[Shape]:
        """The shapes that `start` leads to, and then itself."""
        self._explore(start)
        return [n for n in nx.dfs_postorder_nodes(self.graph, start) if isinstance(n, Shape)]

    def price(self, start: Shape) -> Price | None:
        """The lowest, if the patterns that are not yet proved turn out right. None: no route."""
        if start not in self._best:
            shapes = [shape for shape in self._reach(start) if shape not in self._best]
            for shape in shapes:
                self._best[shape] = self._own_price(shape)
            while any([self._improve(shape) for shape in shapes]):  # noqa: C419 (every one runs)
                pass
        best = self._best[start]
        return best[0] if best else None

    def _own_price(self, shape: Shape) -> tuple[Price, None] | None:
        cost = self.graph.nodes[shape]["cost"]
        if cost is not None:
            return Price(0, cost, 0), None
        # `re(make(x, y))` has no lowering, but it folds away once its operand is lowered.
        may_fold = shape.steps[-1].name in self.patterns.names_in_groups
        return (STRANDED, None) if may_fold and not self.graph.out_degree(shape) else None

    def _improve(self, shape: Shape) -> bool:
        before = self._best[shape]
        for move in self.graph.successors(shape):
            price, best = self.price_of(move), self._best[shape]
            if price and (best is None or price < best[0]):
                self._best[shape] = price, move
        return self._best[shape] is not before

    def price_of(self, move: Move) -> Price | None:
        prices = [self.price(shape) for shape in move.created]
        return None if None in prices else total([Price(0, 0, 1), *filter(None, prices)])

    def _chosen(self, shape: Shape) -> Move | None:
        best = self._best[shape]
        return best[1] if best else None

    def prove(self, claims: Sequence[Claim], shapes: Iterable[Shape]) -> bool:
        """Prove the claims, and the cheapest routes from the shapes. If not, prices may change."""
        wanted, pending, seen = list(claims), list(shapes), set()
        while pending:
            shape = pending.pop()
            if shape not in seen and shape not in self._proved and (move := self._chosen(shape)):
                seen.add(shape)
                wanted += move.claims
                pending += move.created
        failures = self.proofs.failures(wanted)
        if not failures:
            self._proved |= seen
            return True
        self.refused |= failures
        moves = [node for node in self.graph if isinstance(node, Move)]
        self.graph.remove_nodes_from(filter(self._is_refused, moves))
        self._best.clear()
        self._proved.clear()
        return False

    def _route(self, start: Shape) -> Route:
        routes: dict[Shape, Route] = {}
        prices = {shape: price for shape in self._reach(start) if (price := self.price(shape))}
        for shape in sorted(prices, key=lambda shape: prices[shape].rewrites):
            move = self._chosen(shape)
            created = [routes[part] for part in move.created] if move else []
            alike = {(route[:3], *map(id, route.parts)): route for route in created}
            counts = Counter((route[:3], *map(id, route.parts)) for route in created)
            parts = tuple((count, alike[key]) for key, count in counts.items())
            name = move.pattern.name if move else None
            routes[shape] = Route(self.describe(shape), prices[shape].cost, name, parts)
        return routes[start]

    def describe(self, shape: Shape) -> str:
        operation = shape.build()
        defaults = defaults_of(definition_of(self.context, operation.name))
        given = [
            f"{name} = {self.context.spell(value, limit=60)}"
            for name, value in operation.attributes.items()
            if value is not defaults.get(name)
        ]
        operands = ", ".join(self.context.spell(t, limit=200) for t in types_of(operation.operands))
        results = spell_types(self.context, types_of(operation.results))
        attributes = f" {{{', '.join(given)}}}" if given else ""
        return f"{operation.name}({operands}){attributes} -> {results}"

    def failure(self, operations: Iterable[EditableOperation]) -> NotLowered:
        """Why these cannot be made legal."""
        found: dict[str, Diagnostic] = {}
        for operation in operations:
            shape = self.shape_of(operation)
            text = self.describe(shape)
            if text not in found:
                reasons = self._missing_steps(shape)
                message = f"cannot lower '{text}' for target '{self.target.name}'"
                doubtful = any(reason.severity == "undecided" for reason in reasons)
                notes = [reason._replace(severity="note") for reason in reasons]
                problem = error(f"{message}: {notes[0].message}", operation.origin)
                found[text] = problem._replace(
                    severity="undecided" if doubtful else "error",
                    notes=tuple(notes[0 if notes[0].location else 1 :]),
                )
        failure = NotLowered(*found.values())
        failure.outcomes = tuple(self.refused.values())
        return failure

    def _missing_steps(self, start: Shape) -> list[Diagnostic]:
        reasons: dict[Diagnostic, None] = {}
        self._explore(start)
        for shape, path in nx.single_source_shortest_path(self.graph, start).items():
            price = self.price(shape) if isinstance(shape, Shape) else Price(0, 0, 0)
            if price and not price.stranded:
                continue
            reasons |= self._obstacles.get(shape, {})
            if shape not in self._obstacles and not self.graph.out_degree(shape):
                chain = " -> ".join(move.pattern.name for move in path[1::2])
                subject = f"{chain} gives '{self.describe(shape)}', which" if chain else "it"
                reasons[note(f"{subject} is not legal, and no pattern lowers it")] = None
        if not reasons and (price := self.price(start)) and not price.stranded:
            return [note("it is not legal")]
        if not reasons:
            cycle = nx.find_cycle(self.graph, start)
            names = [node.pattern.name for node, _ in cycle if isinstance(node, Move)]
            return [note(f"no pattern leads out of the cycle {' -> '.join([*names, names[0]])}")]
        return list(reasons)
