"""Rewriting a program until nothing applies, and noticing when that never happens."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from irdlvm.diagnostics import DiagnosticError, note
from irdlvm.interp import Chain, Matcher, Rewriter
from irdlvm.ir.editable import EditableOperation
from irdlvm.rewrite.matching import Bindings, compile_matcher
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
        self._matchers: dict[Pattern, Matcher | None] = {}
        self._by_root: dict[str, list[Pattern]] = {}

    def plan(self, semantics: Semantics, pattern: Pattern, root: EditableOperation) -> Plan | None:
        """That of the first match at `root` whose native constraints hold."""
        if pattern not in self._matchers:
            self._matchers[pattern] = compile_matcher(semantics.context, pattern)
        matcher = self._matchers[pattern]
        plans = (
            self.plan_match(semantics, pattern, x) for x in (matcher.at(root) if matcher else ())
        )
        return next(filter(None, plans), None)

    def plan_match(self, semantics: Semantics, pattern: Pattern, found: Bindings) -> Plan | None:
        if self._sources is not semantics.sources:  # The natives may have other meanings now.
            self._sources, self._checked = semantics.sources, {}
        with suppress(NoMatch):
            return Plan(semantics.context, pattern, found, None, self._checked, semantics)
        return None

    def rooted_at(self, name: str) -> list[Pattern]:
        if name not in self._by_root:
            self._by_root[name] = [p for p in self.patterns if p.root.name in (name, None)]
        return self._by_root[name]


class Driver(Rewriter):
    """Applies the match with the highest benefit in the whole program, again and again.

    Among equals the last operation goes first, so a pattern sees the producers of its operands
    before they are lowered. The core asks for a plan only where a match is unlike those before it.
    """

    def __init__(self, program: Program, patterns: PatternSet, root: EditableOperation) -> None:
        self.program = program
        self.semantics = program.semantics
        self.patterns = patterns
        benefits = dict.fromkeys(pattern.benefit for pattern in patterns.patterns)
        self._ranks = {benefit: rank for rank, benefit in enumerate(benefits)}
        self._see: Callable[[Plan], None] = lambda plan: None
        # A matcher keeps the recipes of this run, so no other may share it.
        self._matchers = {p: compile_matcher(self.semantics.context, p) for p in patterns.patterns}
        super().__init__(
            root, program.dead_code, len(benefits), patterns.depth, patterns.inner_names
        )
        self.chain_limit = CHAIN_LIMIT + CHAIN_LIMIT_PER_OPERATION * self.size
        self.rewrite_limit = REWRITE_LIMIT + REWRITE_LIMIT_PER_OPERATION * self.size

    def rewrite(self, see: Callable[[Plan], None]) -> None:
        """`see` gets each plan just before it is applied, but not its repetitions."""
        self._see = see
        try:
            self.run()
        except DiagnosticError as failure:
            if self.current is None:
                raise
            where = note(f"while rewriting this '{self.current.name}'", self.current.origin)
            found = (d._replace(notes=(*d.notes, where)) for d in failure.diagnostics)
            raise DiagnosticError(*found) from None

    def matchers(self, name: str) -> Mapping[int, Sequence[Matcher]]:
        found: dict[int, list[Matcher]] = {}
        for pattern in self.patterns.rooted_at(name):
            if matcher := self._matchers[pattern]:
                found.setdefault(self._ranks[pattern.benefit], []).append(matcher)
        return found

    def choose(self, root: EditableOperation, pattern: Pattern, found: Bindings, /) -> Plan | None:
        return self.patterns.plan_match(self.semantics, pattern, found)

    def plan(self, root: EditableOperation, pattern: Pattern, found: Bindings) -> Plan | None:
        if plan := self.choose(root, pattern, found):
            self._see(plan)
        return plan

    def give_up(self, chain: Chain) -> NoReturn:
        cycle = _cycle(chain, self.patterns.patterns)
        names = " -> ".join(pattern.name for pattern in (*cycle, cycle[0]))
        notes = (note(f"{p.name} is part of the cycle", p.origin) for p in cycle[1:])
        message = f"never stops: after {self.rewrites} rewrites, the cycle {names} goes on"
        raise DiagnosticError(cycle[0].problem(message, None, *notes))


def _cycle(chain: Chain | None, written: Sequence[Pattern]) -> list[Pattern]:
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
