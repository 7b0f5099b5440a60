"""Checking one attribute or one operation, without a program around it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from irdlvm.context.linker import Description, Linker
from irdlvm.context.module import VALID, Module
from irdlvm.context.registry import Registry
from irdlvm.context.results import ResultInference
from irdlvm.diagnostics import Report
from irdlvm.interp import Flag, Option, Session
from irdlvm.ir import Attribute
from irdlvm.ir.source import Origins
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import Definition, OperationDefinition, Rule, Slot

if TYPE_CHECKING:
    from irdlvm.context.inferred import RuleInference

_VERIFY = int(Option.VERIFY)
_ALLOW_UNREGISTERED = int(Option.ALLOW_UNREGISTERED)


def _report(linker: Linker, session: Session[Attribute], finding_count: int) -> Report:
    if not finding_count:
        linker.release(session)
        return VALID
    source = Origins("<query>")
    nowhere = source.locate(0)
    return Report(
        found._replace(location=None, notes=tuple(x for x in found.notes if x.location != nowhere))
        for found in Module(linker, session, source).concluded().discard().diagnostics
    )


class AloneLinker(Linker):
    """Sees each operation without its regions, successors and relatives."""

    def __init__(self, registry: Registry, only: OperationDefinition | None = None) -> None:
        super().__init__(registry)
        self._only = only

    def definition(self, name: str) -> Definition | None:
        is_given = self._only is not None and name == self._only.name
        found = self._only if is_given else super().definition(name)
        if not isinstance(found, OperationDefinition):
            return found
        is_flat = not (found.regions or found.successors or found.parents or found.requirements)
        own = tuple(x for x in found.requirements if x.owner == "self" and x.part != "arguments")
        alone = found._replace(
            regions=(),
            successors=(),
            requirements=own,
            parents=(),
            traits=frozenset(["no_terminator", "graph_region"]),
            verifier=found.verifier if is_flat else None,
            rules=_local_rules(found),
        )
        return alone if is_flat else _without_blind_negations(alone, found)

    def describe(self, name: str, is_operation: bool) -> Description:
        flags, dialect, terminator = super().describe(name, is_operation)
        return flags & ~Flag.HAS_RULES if name.startswith("?") else flags, dialect, terminator

    def has_verifier(self, definition: Definition) -> bool:
        whole = self.registry.definition(definition.name)
        is_cut = isinstance(whole, OperationDefinition) and bool(whole.regions or whole.successors)
        return self._only is None and not is_cut and super().has_verifier(definition)

    def compiled_earlier(self, name: str) -> None:
        return None


def _local_rules(definition: OperationDefinition) -> tuple[Rule, ...]:
    if not definition.rules:
        return ()
    from irdlvm.rules.programs import needs_program

    return tuple(rule for rule in definition.rules if not needs_program(rule, definition))


def _without_blind_negations(
    alone: OperationDefinition, whole: OperationDefinition
) -> OperationDefinition:
    """A negation cannot be judged when what was left out might have bound one of its values."""
    left_out = c.reachable(Counter(whole.roots) - Counter(alone.roots))
    unknown = {x for x in left_out if not isinstance(x, c.Is)}
    blind: set[c.Constraint] = set()
    for x in c.reachable(alone.roots):
        if not blind.isdisjoint(x.inputs) or (
            isinstance(x, c.Not) and not unknown.isdisjoint(c.reachable(x.inputs))
        ):
            blind.add(x)

    def relaxed(slots: tuple[Slot, ...]) -> tuple[Slot, ...]:
        return tuple(
            x._replace(constraint=c.Each(c.Any()) if c.is_list(x.constraint) else c.Any())
            if x.constraint in blind
            else x
            for x in slots
        )

    return alone._replace(
        operands=relaxed(alone.operands),
        results=relaxed(alone.results),
        attributes=relaxed(alone.attributes),
        requirements=tuple(x for x in alone.requirements if x.constraint not in blind),
    )


class Queries:
    """Answers for one registry, with what makes the next answer quick."""

    def __init__(self, registry: Registry, only: OperationDefinition | None = None) -> None:
        """`only` is a definition that the registry need not hold."""
        self.registry = registry
        self.inferences: dict[str, ResultInference | RuleInference] = {}
        self._linker = AloneLinker(registry, only)

    def check_attribute(self, attribute: Attribute, allow_unregistered: bool) -> Report:
        session = self._linker.session()
        options = _ALLOW_UNREGISTERED if allow_unregistered else 0
        return _report(self._linker, session, session.build_attribute(attribute, options))

    def check_operation(
        self,
        name: str,
        operands: Sequence[Attribute],
        results: Sequence[Attribute],
        attributes: Mapping[str, Attribute],
        allow_unregistered: bool,
    ) -> Report:
        session = self._linker.session()
        options = _VERIFY | _ALLOW_UNREGISTERED if allow_unregistered else _VERIFY
        count = session.build_alone(name, operands, results, attributes, options)
        return _report(self._linker, session, count)
