"""Mistakes in a dialect that loads: what nothing satisfies, and what is probably not meant."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import networkx as nx

from irdlvm.analysis.survey import NO_CHOICES, Analyser, Choices, Position, Survey
from irdlvm.diagnostics import Diagnostic, Origin, Severity, note
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition, Library, OperationDefinition
from irdlvm.irdl.writer import value_names
from irdlvm.solve import OutOfSteps
from irdlvm.solve.definitions import Lookup
from irdlvm.solve.domains import kind_of, only

_ONE_BLOCK_TRAITS = ("single_block", "graph_region", "symbol_table")


def lint(library: Library, lookup: Lookup) -> list[Diagnostic]:
    """The findings for each definition. `lookup` is `definition` of the context that has it."""
    analyser = Analyser(lookup)
    return [
        found
        for dialect in library.dialects
        for definition in dialect.definitions.values()
        for found in lint_definition(definition, analyser)
    ]


def lint_definition(definition: Definition, analyser: Analyser) -> list[Diagnostic]:
    return in_line_order(_Linter(analyser.survey(definition)).findings())


def finding(
    severity: Severity, message: str, origin: Origin | None, *notes: Diagnostic
) -> Diagnostic:
    return Diagnostic(severity, message, origin.location if origin else None, notes)


def in_line_order(findings: Iterable[Diagnostic]) -> list[Diagnostic]:
    return sorted(findings, key=lambda found: found.location[1:3] if found.location else (0, 0))


def describe(definition: Definition) -> str:
    word = {"!": "type", "#": "attribute"}.get(definition.name[0], "operation")
    return f"{word} '{definition.name}'"


def _listed(positions: Sequence[Position]) -> str:
    labels = [position.label for position in positions]
    return " and ".join(filter(None, (", ".join(labels[:-1]), labels[-1])))


def _independent_groups(survey: Survey) -> list[list[Position]]:
    """The positions, grouped so that no two groups share a value. Each can be searched alone."""
    sets: nx.utils.UnionFind[c.Constraint] = nx.utils.UnionFind()
    for each in survey.order:
        named = (each.other,) if isinstance(each, c.Compare) else each.inputs
        sets.union(each, *(operand for operand in named if not isinstance(operand, c.Is)))
    groups = defaultdict(list)
    for position in survey.positions:
        groups[sets[position.constraint]].append(position)
    return list(groups.values())


def _anywhere(constraint: c.Constraint) -> Position:
    return Position("", constraint, True, False, constraint.origin)


def _inside_uses(constraints: Iterable[c.Constraint]) -> set[c.Constraint]:
    """The copies of named constraints. That one use needs only a part of one is no mistake."""
    inside: set[c.Constraint] = set()
    for each in constraints:
        if each.use and each not in inside:
            inside |= set(c.reachable([each])).difference(c.reachable(each.use.arguments))
    return inside


class _Linter:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.definition = self.survey.definition
        self.subject = describe(self.definition)
        self.names = value_names([*self.definition.constraints, *self.survey.order])
        self.live: set[tuple[c.Constraint, c.Constraint]] = set()  # Branches that were taken.
        self.users: dict[c.Constraint, list[c.Constraint]] = defaultdict(list)
        for each in c.reachable(self.definition.roots):
            for operand in each.inputs:
                self.users[operand].append(each)
        # For each constraint that a position applies: the positions that are filled when it is.
        self.settings: dict[c.Constraint, list[list[Position]]] = defaultdict(list)

    def findings(self) -> Iterator[Diagnostic]:
        yield from self._unused()
        yield from self._ties()
        groups = _independent_groups(self.survey)
        question = f"whether anything satisfies {self.subject}"
        try:
            if impossible := self._block_conflict() or self._unsatisfiable(groups):
                yield impossible
                return
            question = f"whether every group and branch of {self.subject} can be used"
            for group in groups:
                yield from self._empty_positions(group)
            yield from self._dead_branches()
        except OutOfSteps:
            message = f"the search ran out of steps before it could tell {question}"
            yield finding("undecided", message, self.definition.origin)

    def _is_possible(self, positions: Iterable[Position], forced: Choices = NO_CHOICES) -> bool:
        return self.survey.solve(positions, forced) is not None

    def _is_usable(self, positions: Iterable[Position], forced: Choices = NO_CHOICES) -> bool:
        """Like `_is_possible`, for positions as they stand in an instance."""
        taken = self.survey.solve(positions, forced)
        self.live.update((taken or {}).items())
        return taken is not None

    def _unused(self) -> Iterator[Diagnostic]:
        for each in self.definition.constraints:
            if each not in self.survey.uses:
                message = f"'{self.names[each]}' is unused in {self.subject}, and imposes nothing"
                yield finding("warning", message, each.origin)

    def _block_conflict(self) -> Diagnostic | None:
        if not isinstance(self.definition, OperationDefinition):
            return None
        traits = [trait for trait in _ONE_BLOCK_TRAITS if trait in self.definition.traits]
        for region in self.definition.regions:
            if traits and region.variadicity == "single" and (region.blocks or 0) > 1:
                reason = (
                    f"'{traits[0]}' forbids the {region.blocks} blocks of region '{region.name}'"
                )
                return self._impossible(reason)
        return None

    def _impossible(self, reason: str, *notes: Diagnostic) -> Diagnostic:
        message = f"{self.subject} is unsatisfiable: {reason}"
        return finding("error", message, self.definition.origin, *notes)

    def _unsatisfiable(self, groups: Iterable[list[Position]]) -> Diagnostic | None:
        for group in groups:
            core = [position for position in group if position.is_required]
            if self._is_usable(core):
                continue
            notes: list[Diagnostic] = []
            try:
                for position in list(core):
                    rest = [other for other in core if other is not position]
                    core = core if self._is_possible(rest) else rest
                notes += self._causes(core)
            except OutOfSteps:
                pass  # The verdict stands, and only its explanation is longer or missing.
            together = " together" if len(core) > 1 else ""
            return self._impossible(f"nothing can be {_listed(core)}{together}", *notes)
        return None

    def _causes(self, core: Sequence[Position]) -> Iterator[Diagnostic]:
        """Notes on the smallest constraint that nothing meets, and on the types to blame."""
        reached = c.reachable(position.constraint for position in core)
        empty: c.Constraint | None = None
        inner = [position.constraint for position in core]
        while found := next((i for i in inner if not self._is_possible([_anywhere(i)])), None):
            empty, inner = found, [] if isinstance(found, c.AnyOf) else list(found.inputs)
        if empty is not None:
            yield note(f"nothing meets '{self.names[empty]}'", empty.origin)
            core, reached = [_anywhere(empty)], c.reachable([empty])
        elif len(core) == 1:
            message = f"'{self.names[core[0].constraint]}' allows no type, only other attributes"
            yield note(message, core[0].constraint.origin)
        if self.survey.solve(core, into_types=False) is not None:
            for definition in self.survey.analyser.kinds_in(reached):
                is_empty = definition.name in self.survey.analyser.empty_kinds
                fact = "has no finite instance" if is_empty else "constrains its parameters"
                yield note(f"'{definition.name}' {fact}", definition.origin)

    def _empty_positions(self, group: Sequence[Position]) -> Iterator[Diagnostic]:
        required = [position for position in group if position.is_required]
        for position in group:
            setting = required if position.is_required else [*required, position]
            if position.is_required or self._is_usable(setting):
                self.settings[position.constraint].append(setting)
            else:
                message = f"{position.label} of {self.subject} can never be present"
                origin = position.origin or self.definition.origin
                yield finding("warning", message, origin, *self._causes_alone(position))

    def _causes_alone(self, position: Position) -> Iterable[Diagnostic]:
        return () if self._is_possible([position]) else self._causes([position])

    def _dead_branches(self) -> Iterator[Diagnostic]:
        shared = _inside_uses(self.survey.order)
        for each in c.reachable(self.definition.roots):
            if each in shared:
                continue
            if isinstance(each, c.Each | c.Sequence):
                if not self._is_possible([inner := _anywhere(each.inner)]):
                    message = f"'{self.names[each]}' in {self.subject} allows only the empty list"
                    yield finding("warning", message, each.origin, *self._causes([inner]))
            elif isinstance(each, c.AnyOf):
                yield from self._dead_branches_of(each)

    def _dead_branches_of(self, choice: c.AnyOf) -> Iterator[Diagnostic]:
        numbers = range(len(choice.inputs))
        found = (self._why_never_taken(choice, branch) for branch in choice.inputs)
        reasons = {number: reason for number, reason in enumerate(found) if reason}
        if len(reasons) == len(numbers):
            return  # The choice itself is never reached or met, which is reported further out.
        reasons.update(self._covered(choice, [n for n in numbers if n not in reasons]))
        for number, reason in sorted(reasons.items()):
            branch = choice.inputs[number]
            message = (
                f"branch '{self.names[branch]}' of any_of '{self.names[choice]}' "
                f"in {self.subject} is dead: {reason}"
            )
            yield finding("warning", message, choice.origin, note("the branch", branch.origin))

    def _why_never_taken(self, choice: c.AnyOf, branch: c.Constraint) -> str | None:
        if (choice, branch) in self.live or self._can_take(choice, branch):
            return None
        is_possible = self._is_possible([_anywhere(branch)])
        return "the other constraints rule it out" if is_possible else "nothing meets it"

    def _can_take(self, choice: c.AnyOf, branch: c.Constraint) -> bool:
        """Whether the branch can be taken along some path up from it to a position."""
        paths: list[tuple[c.Constraint, Choices]] = [(choice, {choice: branch})]
        while paths:
            top, forced = paths.pop()
            self.survey.budget.spend()
            if any(self._is_usable(setting, forced) for setting in self.settings[top]):
                return True
            for user in dict.fromkeys(self.users[top]):
                if isinstance(user, c.Each | c.Not | c.Sequence):
                    # Inside these, values are bound afresh: nothing outside can be relied on.
                    if self._is_possible([_anywhere(top)], forced):
                        return True
                else:
                    is_choice = isinstance(user, c.AnyOf)
                    paths.append((user, {**forced, user: top} if is_choice else forced))
        return False

    def _covered(self, choice: c.AnyOf, numbers: list[int]) -> dict[int, str]:
        """The branches that add nothing to the others. Of two equal ones, that is the later."""
        survey, reasons = self.survey, {}
        # What a branch binds can make a negation hold, so there it is never just a subset.
        has_negation = any(isinstance(each, c.Not) for each in survey.order)
        first = {choice.inputs[number]: number for number in reversed(numbers)}
        holders = defaultdict(list)
        for branch, number in first.items():
            for atom in () if survey.ties(branch) else survey.outline(branch):
                holders[atom].append(number)
        for number in reversed(numbers):
            branch = choice.inputs[number]
            if first[branch] != number:
                reasons[number] = "it is listed twice"
                continue
            if has_negation and any(map(survey.ties, c.reachable([branch]))):
                continue
            keys = (key for x in survey.outline(branch) for key in (x, kind_of(x), kind_of(x)[0]))
            near = {n for key in keys for n in holders[key] if n != number and n not in reasons}
            others = [choice.inputs[n] for n in sorted(near)]
            if others and survey.is_covered(branch, others):
                alone = [other for other in others if survey.is_covered(branch, [other])]
                wider = ", ".join(f"'{self.names[other]}'" for other in (alone or others)[:5])
                reasons[number] = f"all that it accepts is accepted by {wider}"
        return reasons

    def _ties(self) -> Iterator[Diagnostic]:
        """A value that is only ever a branch, of several choices, makes them agree by accident."""
        for branch, users in self.users.items():
            choices = list(dict.fromkeys(users))
            if (
                len(choices) < 2
                or self.survey.uses[branch] != len(users)
                or not all(isinstance(choice, c.AnyOf) for choice in choices)
                or only(self.survey.outline(branch))
                or isinstance(branch, c.Each)
            ):
                continue
            above = [self._positions_above(choice) for choice in choices]
            above = [found for found in above if found]
            if any(found != above[0] for found in above):
                tied = [p for p in self.survey.positions if any(p in found for found in above)]
                name = self.names[branch]
                message = (
                    f"{_listed(tied)} of {self.subject} are tied through the shared branch "
                    f"'{name}': where they take it, they must be equal. If that is not meant, "
                    f"give each any_of a constraint of its own"
                )
                uses = (
                    note(f"'{name}' is a branch of '{self.names[u]}'", u.origin) for u in choices
                )
                yield finding("warning", message, branch.origin, *uses)

    def _positions_above(self, constraint: c.Constraint) -> set[Position]:
        seen, pending = {constraint}, [constraint]
        while pending:
            for user in self.users.get(pending.pop(), ()):
                if user not in seen and not isinstance(user, c.Each | c.Sequence | c.Not):
                    seen.add(user)
                    pending.append(user)
        return {p for p in self.survey.positions if p.constraint in seen and not p.restates}
