"""Types that are put together from the forms of a family, such as an inferred result's."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdlvm.ir import Attribute
from irdlvm.irdl.model import Definition
from irdlvm.solve import domains
from irdlvm.solve.applications import UNCERTAIN, Application, Given, Group, unknown_of
from irdlvm.solve.forms import Compound
from irdlvm.solve.state import Frame, Goal, State
from irdlvm.solve.unknowns import Conflict, Unknown, Unknowns


def assembled(
    state: State, application: Application, frame: Frame, is_judged: Callable[[Definition], bool]
) -> tuple[Application, list[Goal]]:
    """The operation with an unknown for each form, and what makes the new ones valid."""
    goals: list[Goal] = []

    def plain(given: Given) -> Unknown | Attribute:
        if not isinstance(given, Compound) or given.unknown is not None:
            return given if isinstance(given, Attribute) else unknown_of(given)
        inner = [plain(each) for each in given.parameters]
        parameters = [x if isinstance(x, int) else state.unknowns.exactly(x) for x in inner]
        trial = Unknowns(state.definitions, state.unknowns)
        try:
            unknown = _put_together(trial, given.kind, parameters)
        except Conflict:
            unknown = None
        # Whatever had to be learnt of the parameters is not known to be true of them.
        if unknown is None or not all(_are_alike(state.unknowns, trial, x) for x in parameters):
            goals.append(Goal(UNCERTAIN, unknown := state.unknowns.new(), frame))
            return unknown
        state.unknowns = trial
        if definition := state.definitions.defined(given.kind):
            graph = state.definitions.graph(definition)
            own = Frame(graph.top, frame)
            goals.extend(Goal(x.term, y, own) for x, y in zip(graph.roots, parameters, strict=True))
            if is_judged(definition):
                goals.append(Goal(UNCERTAIN, unknown, frame))
        return unknown

    def plain_groups(groups: Sequence[Group]) -> list[Group]:
        return [group if isinstance(group, int) else list(map(plain, group)) for group in groups]

    operands, results = plain_groups(application.operands), plain_groups(application.results)
    attributes = {name: plain(given) for name, given in application.attributes.items()}
    return Application(application.definition, operands, results, attributes), goals


def _are_alike(before: Unknowns, after: Unknowns, unknown: Unknown) -> bool:
    one, other = before[unknown], after[unknown]
    same_range = (one.low, one.high) == (other.low, other.high) or bool(before.value(unknown))
    return same_range and (one.domain, one.excluded) == (other.domain, other.excluded)


def _put_together(unknowns: Unknowns, kind: str, parameters: Sequence[Unknown]) -> Unknown | None:
    unknown = unknowns.new(domains.of_kinds([kind]))
    unknowns.update(unknown, unknowns[unknown]._replace(obeys_definition=True))
    if kind == "#builtin.array":
        unknowns.bound(unknowns.part(unknown, "length"), len(parameters), len(parameters))
    wanted = range(len(parameters))
    given = dict(
        zip(unknowns.definitions.parameter_parts(kind) or wanted, parameters, strict=False)
    )
    if kind in domains.RANKED_TYPES:
        # Sizes that suit one kind may not suit another, so the shape must be one that is there.
        outer = {part: unknowns.find(inner) for part, inner in given.items() if part != 0}
        for model in unknowns[given["sizes"]].owners:
            parts = unknowns[model].parts
            if unknowns[model].domain == {kind} and all(
                part in parts and unknowns.find(parts[part]) == inner
                for part, inner in outer.items()
            ):
                unknowns.equate(unknowns.part(unknown, "shape"), unknowns.part(model, "shape"))
                break
        else:
            if not all(map(unknowns.value, outer.values())):
                return None
    for part, inner in given.items():
        unknowns.equate(unknowns.part(unknown, part), inner)
    return unknown
