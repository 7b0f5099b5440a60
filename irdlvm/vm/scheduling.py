"""Deciding which terms are variables, which need a choice point, and in what order they run."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from irdlvm.irdl.graph import CompileError, Graph, Root, Scope, Term, in_post_order
from irdlvm.irdl.parts import CLASS_KINDS

_MAX_INLINE_HEIGHT = 12  # Keeps the lowering's recursion shallow.
_NONE: frozenset[Term] = frozenset()


class Optimisations(NamedTuple):
    """Each can be switched off, to measure it and to test that it changes no verdict."""

    inline: bool = True  # A term with one user is checked in place, and never bound.
    known_bindings: bool = True  # A sure binding is a register's name; a second one, a comparison.
    direct_branches: bool = True  # No choice point for a branch that binds nothing or has its kind.
    sets: bool = True  # A union of constants is one test.
    fixed_positions: bool = True  # A list without open groups is read directly.
    merged_positions: bool = True  # Positions with one constraint are compared as they are read.
    peephole: bool = True


class Facts(NamedTuple):
    """About the code that checks a term in place."""

    writes: frozenset[Term] = _NONE  # The variables that it may bind.
    reads: frozenset[Term] = _NONE  # Those that must have all their bindings before it runs.
    is_plain: bool = True  # It can fail by a jump, if all that it writes is already bound.
    height: int = 0
    kinds: frozenset[str] | None = None  # All the kinds that it can hold for, if known.


_LEAF = Facts()


class Analysis:
    def __init__(self, graph: Graph, optimisations: Optimisations) -> None:
        self.optimisations = optimisations
        self.facts: dict[Term, Facts] = {}
        self.variables: dict[Scope, list[Term]] = defaultdict(list)
        self.is_variable: set[Term] = set()
        self.has_choice: set[Term] = set()
        terms = list(in_post_order(root.term for root in graph.roots))
        self.is_read = {term.reads for term in terms if term.reads}
        # More bindings never help, unless a negation can see them.
        self.is_monotone = not any(term.reads and _in_negation(term.scope) for term in terms)

        uses = dict.fromkeys(terms, 0)
        for term in {root.term for root in graph.roots if self.is_merged(root)}:
            uses[term] = 1
        for root in graph.roots:
            uses[root.term] += not self.is_merged(root)
        for term in terms:
            for child in term.children:
                uses[child] += 1 if child.scope is (term.inner or term.scope) else 2
        for term in terms:
            facts = self.facts[term] = self._study(term)
            if (
                uses[term] > 1
                or term in self.is_read
                or term in self.has_choice
                or (facts.reads and (term.inner or term.op == "compare"))
                or facts.height > _MAX_INLINE_HEIGHT
                or not optimisations.inline
            ):
                self.is_variable.add(term)
                self.variables[term.scope].append(term)

    def is_merged(self, root: Root) -> bool:
        is_listed = root.role in ("operand", "result", "parameter")
        return self.optimisations.merged_positions and is_listed and root.take != "list"

    def at_use(self, term: Term) -> Facts:
        """Where a variable is used it is only bound; it is checked later, once."""
        facts = self.facts[term]
        return Facts(frozenset([term]), kinds=facts.kinds) if term in self.is_variable else facts

    def _study(self, term: Term) -> Facts:
        if not term.children:
            if term.op == "values":
                return Facts(kinds=frozenset([value.kind for value in term.detail]))
            if term.op == "kinds":
                return Facts(kinds=frozenset(term.detail))
            if term.op == "class":
                return Facts(kinds=CLASS_KINDS.get(term.detail))
            return Facts(reads=frozenset([term.reads])) if term.reads else _LEAF
        parts = [self.at_use(child) for child in term.children]
        known = [facts.kinds for facts in parts if facts.kinds is not None]
        kinds = None
        if term.op == "all" and known:
            kinds = frozenset.intersection(*known)
        elif term.op == "any_of" and len(known) == len(parts):
            kinds = frozenset[str]().union(*known)
        height = 1 + max(facts.height for facts in parts)
        local = self.variables.get(term.inner, ()) if term.inner else ()
        parts += [self.facts[variable] for variable in local]
        writes = _NONE.union(*(facts.writes for facts in parts)).difference(local)
        reads = _NONE.union(*(facts.reads for facts in parts), [term.reads] if term.reads else ())
        is_plain = not local and all(facts.is_plain for facts in parts)
        if term.op == "any_of":
            _, searched = self.branches(term, ())
            if any(guard is None for _, guard in searched[:-1]):
                self.has_choice.add(term)
                is_plain = False
        if term.op == "not" and not self.optimisations.direct_branches:
            is_plain = False
        return Facts(writes, reads.difference(local), is_plain, height, kinds)

    def is_pure(self, term: Term, bound: Iterable[Term]) -> bool:
        facts = self.at_use(term)
        return facts.is_plain and all(variable in bound for variable in facts.writes)

    def branches(
        self, term: Term, bound: Iterable[Term]
    ) -> tuple[list[Term], list[tuple[Term, frozenset[str] | None]]]:
        """The branches that are mere tests, and the others with the kinds that are theirs alone.

        A test that passes ends the search: it binds nothing, so no other branch can do better.
        """
        if not self.optimisations.direct_branches:
            return [], [(branch, None) for branch in term.children]
        tests = [branch for branch in term.children if self.is_pure(branch, bound)]
        if not self.is_monotone and len(tests) < len(term.children):
            tests = []
        searched = []
        later: set[str] | None = set()
        tested = set(tests)
        for branch in reversed(term.children):
            if branch in tested:
                continue
            kinds = self.facts[branch].kinds
            is_alone = later is not None and kinds is not None and later.isdisjoint(kinds)
            searched.append((branch, kinds if is_alone else None))
            if later is not None and kinds is not None:
                later.update(kinds)
            else:
                later = None
        return tests, searched[::-1]

    def schedule(self, scope: Scope) -> Iterator[Term]:
        """A scope's variables, each after all that can bind it or bind what it reads.

        Those without a choice go first, so that failures come early; among the others the newest
        does, so that few variables are bound at once.
        """
        variables = self.variables.get(scope, ())
        if not variables:
            return
        writers: dict[Term, list[Term]] = defaultdict(list)
        for variable in variables:
            for written in self.facts[variable].writes:
                writers[written].append(variable)
        waiting: dict[Term, int] = {}
        followers: dict[Term, list[Term]] = defaultdict(list)
        for variable in variables:
            needed = (variable, *(x for x in self.facts[variable].reads if x.scope is scope))
            before = {writer for term in needed for writer in writers[term]}
            waiting[variable] = len(before)
            for writer in before:
                followers[writer].append(variable)
        ready: tuple[list[Term], list[Term]] = ([], [])
        fresh: Sequence[Term] = [variable for variable in variables if not waiting[variable]]
        for _ in variables:
            for variable in fresh:
                ready[variable in self.has_choice].append(variable)
            if not any(ready):
                raise CompileError(
                    "a list binds a value that it also compares with or negates, so the verdict "
                    "would depend on the order of its elements"
                )
            current = (ready[0] or ready[1]).pop()
            yield current
            for follower in followers[current]:
                waiting[follower] -= 1
            fresh = [follower for follower in followers[current] if not waiting[follower]]


def _in_negation(scope: Scope | None) -> bool:
    return scope is not None and (scope.sort == "not" or _in_negation(scope.parent))
