"""Rewriting a program until nothing applies, and noticing when that never happens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import heappop, heappush
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import DiagnosticError, note
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.rewrite.dead import producers
from irdlvm.rewrite.matching import matches
from irdlvm.rewrite.natives import NoMatch
from irdlvm.rewrite.planning import Checked, Plan
from irdlvm.rewrite.program import Program
from irdlvm.rewrite.reading import Pattern

if TYPE_CHECKING:
    from irdlvm.semantics import Semantics

# A chain is a run of rewrites that each work on what the last one left. Folding a long expression
# makes a long chain, so the limits grow with the program.
CHAIN_LIMIT = 500
CHAIN_LIMIT_PER_OPERATION = 2
REWRITE_LIMIT = 10_000
REWRITE_LIMIT_PER_OPERATION = 200
_LONGEST_CYCLE = 100
# How many users of changed values may be looked at again at once, for each operation and for each
# rewrite. The others wait for the next sweep.
_REVISITS = 16


class _Chain(NamedTuple):
    length: int
    pattern: Pattern
    earlier: _Chain | None


class PatternSet:
    """Patterns by the name of their root, the highest benefit first and then as written."""

    def __init__(self, patterns: Iterable[Pattern]) -> None:
        self.patterns = sorted(patterns, key=lambda pattern: -pattern.benefit)
        self.depth = max((len(pattern.matched) for pattern in self.patterns), default=1)
        self.inner_names = {n.name for p in self.patterns for n in p.matched if n is not p.root}
        groups = (pattern.matched for pattern in self.patterns if len(pattern.matched) > 1)
        self.names_in_groups = {node.name for nodes in groups for node in nodes}
        self._checked: Checked = {}
        self._sources: object = None
        self._by_root: dict[str, list[Pattern]] = {}

    def plan(self, semantics: Semantics, pattern: Pattern, root: EditableOperation) -> Plan | None:
        """That of the first match at `root` whose native constraints hold."""
        if self._sources is not semantics.sources:  # The natives may have other meanings now.
            self._sources, self._checked = semantics.sources, {}
        for found in matches(semantics.context, pattern, root):
            with suppress(NoMatch):
                return Plan(semantics.context, pattern, found, None, self._checked, semantics)
        return None

    def rooted_at(self, name: str) -> list[Pattern]:
        if name not in self._by_root:
            self._by_root[name] = [p for p in self.patterns if p.root.name in (name, None)]
        return self._by_root[name]


class Driver:
    """Applies the match with the highest benefit in the whole program, again and again.

    Among equals the last operation goes first, so a pattern sees the producers of its operands
    before they are lowered.
    """

    def __init__(self, program: Program, patterns: PatternSet, root: EditableOperation) -> None:
        self.program = program
        self.semantics = program.semantics
        self.patterns = patterns
        self.root = root
        self._size = sum(1 for _ in root.walk())
        self._chains: dict[EditableOperation, _Chain] = {}
        self._queue: list[tuple[int, int, EditableOperation]] = []
        self._queued: set[tuple[int, EditableOperation]] = set()
        self._clock = count()
        self._rewrites = 0
        self._revisits = 0

    def priorities(self, operation: EditableOperation) -> Iterable[int]:
        return {pattern.benefit for pattern in self.patterns.rooted_at(operation.name)}

    def choose(self, operation: EditableOperation, priority: int) -> Plan | None:
        rivals = (p for p in self.patterns.rooted_at(operation.name) if p.benefit == priority)
        plans = (self.patterns.plan(self.semantics, pattern, operation) for pattern in rivals)
        return next(filter(None, plans), None)

    def plans(self) -> Iterator[Plan]:
        """Each plan, just before it is applied."""
        before = None
        # A match that goes through users can appear far from a change, so sweep until all is quiet.
        while before != self._rewrites:
            before = self._rewrites
            self._revisits = _REVISITS * self._size
            self.program.drop_dead(op for op in self.root.walk() if op is not self.root)
            self._enqueue(op for op in self.root.walk() if op is not self.root)
            while self._queue:
                rank, _, operation = heappop(self._queue)
                self._queued.discard((-rank, operation))
                if operation.parent is None:
                    continue
                try:
                    plan = self.choose(operation, -rank)
                    if plan:
                        yield plan
                        self._apply(plan)
                except DiagnosticError as failure:
                    where = note(f"while rewriting this '{operation.name}'", operation.origin)
                    found = (d._replace(notes=(*d.notes, where)) for d in failure.diagnostics)
                    raise DiagnosticError(*found) from None

    def _enqueue(self, operations: Iterable[EditableOperation]) -> None:
        for operation in operations:
            for priority in self.priorities(operation):
                if (priority, operation) not in self._queued:
                    self._queued.add((priority, operation))
                    heappush(self._queue, (-priority, -next(self._clock), operation))

    def _apply(self, plan: Plan) -> None:
        chain = self._extend_chain(plan)
        self._revisits += _REVISITS
        users = self._users_of(value for op in plan.removed for value in op.results)
        suspects = [*plan.created, *producers(plan.removed)]
        for operation in plan.created:
            operation.origin = plan.root.origin
        plan.apply()
        self.program.drop_dead(suspects)
        for operation in plan.removed:
            self._chains.pop(operation, None)
        survivors = [] if plan.root in plan.removed else [plan.root]
        for operation in (*survivors, *plan.created):
            self._chains[operation] = chain
        self._enqueue([*survivors, *plan.created])
        for _ in range(self.patterns.depth - 1):
            self._enqueue(users)
            inner = (user for user in users if self.patterns.inner_names & {user.name, None})
            users = self._users_of(result for op in inner for result in op.results)
        self._enqueue(users if self.patterns.depth == 1 else ())

    def _users_of(self, values: Iterable[EditableValue]) -> list[EditableOperation]:
        users: dict[EditableOperation, None] = {}
        for value in values:
            if len(value.uses) <= self._revisits:
                self._revisits -= len(value.uses)
                users |= dict.fromkeys(value.users)
        return list(users)

    def _extend_chain(self, plan: Plan) -> _Chain:
        chains = (self._chains[op] for op in plan.matched if op in self._chains)
        earlier = max(chains, key=lambda chain: chain.length, default=None)
        chain = _Chain(earlier.length + 1 if earlier else 1, plan.pattern, earlier)
        self._rewrites += 1
        if (
            chain.length > CHAIN_LIMIT + CHAIN_LIMIT_PER_OPERATION * self._size
            or self._rewrites > REWRITE_LIMIT + REWRITE_LIMIT_PER_OPERATION * self._size
        ):
            cycle = _cycle(chain, self.patterns.patterns)
            names = " -> ".join(pattern.name for pattern in (*cycle, cycle[0]))
            notes = (note(f"{p.name} is part of the cycle", p.origin) for p in cycle[1:])
            message = f"never stops: after {self._rewrites} rewrites, the cycle {names} goes on"
            raise DiagnosticError(cycle[0].problem(message, None, *notes))
        return chain


def _cycle(chain: _Chain | None, written: Sequence[Pattern]) -> list[Pattern]:
    """The patterns that repeat at the end of the chain, from the one that was written first."""
    recent: list[Pattern] = []
    while chain and len(recent) < 2 * _LONGEST_CYCLE:
        recent.insert(0, chain.pattern)
        chain = chain.earlier
    periods = (n for n in range(1, len(recent) // 2 + 1) if recent[n:] == recent[:-n])
    period = next(periods, None)
    cycle = recent[-period:] if period else list(dict.fromkeys(recent[len(recent) // 2 :]))
    start = cycle.index(min(cycle, key=written.index))
    return cycle[start:] + cycle[:start]
