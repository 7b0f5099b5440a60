"""An operation over unknown types and attributes: its goals, and the VM's word on it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from types import MappingProxyType
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Report
from irdlvm.ir import I32, Attribute, DenseArrayAttr
from irdlvm.ir.attributes import operation_name
from irdlvm.irdl.graph import UNBOUNDED, Root, Scope, Term
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.model import (
    SEGMENT_ATTRIBUTES,
    OperationDefinition,
    Requirement,
    Slot,
    needs_segments,
)
from irdlvm.solve.forms import Compound, Form, Number, Open
from irdlvm.solve.state import Frame, Goal, State
from irdlvm.solve.unknowns import Unknown

Given = Unknown | Form  # A form that is not an attribute only serves the family that it is from.
Group = Sequence[Given] | Unknown  # Its types, or one unknown for the list of them.

SIZES = {"single": (1, 1), "optional": (0, 1), "variadic": (0, UNBOUNDED)}
_NO_VALUES = dict[Unknown, Attribute]().__getitem__
UNCERTAIN = Term("", Scope("top"))  # Like any term without a meaning, it only may hold.


class Application(NamedTuple):
    """There is one entry for each group of the definition. An attribute that is left out is absent.

    As for `Context.check_operation`, regions, successors and related operations are not looked at.
    """

    definition: OperationDefinition
    operands: Sequence[Group] = ()
    results: Sequence[Group] = ()
    attributes: Mapping[str, Given] = MappingProxyType({})

    @property
    def unknowns(self) -> list[Unknown]:
        groups = (*self.operands, *self.results)
        types = (x for group in groups for x in ([group] if isinstance(group, int) else group))
        return [x for x in (*types, *self.attributes.values()) if isinstance(x, int)]

    def parts(
        self, value_of: Callable[[Unknown], Attribute] = _NO_VALUES
    ) -> tuple[tuple[Attribute, ...], tuple[Attribute, ...], dict[str, Attribute]]:
        """The operand types, the result types, and the attributes with any segment sizes."""

        def known(given: Given) -> Attribute:
            return given if isinstance(given, Attribute) else value_of(unknown_of(given))

        def flat(
            role: str, slots: Sequence[Slot], groups: Sequence[Group]
        ) -> tuple[Attribute, ...]:
            lists = [
                known(group).parameters if isinstance(group, int) else tuple(map(known, group))
                for group in groups
            ]
            if needs_segments(slots):
                attributes[SEGMENT_ATTRIBUTES[role]] = DenseArrayAttr.get(I32, map(len, lists))
            return tuple(type_ for types in lists for type_ in types)

        attributes = {name: known(given) for name, given in self.attributes.items()}
        operands = flat("operand", self.definition.operands, self.operands)
        return operands, flat("result", self.definition.results, self.results), attributes

    def check(
        self, context: Context, value_of: Callable[[Unknown], Attribute] = _NO_VALUES
    ) -> Report:
        return context.check_operation(self.definition.name, *self.parts(value_of))


def group_sizes(slots: Sequence[Slot], count: int) -> Iterator[tuple[int, ...]]:
    """Every way to divide so many operands or results among the groups."""
    if not needs_segments(slots):
        with suppress(GroupError):
            yield tuple(map(len, split(slots, count, {}, "")))
        return
    yield from _segment_sizes(slots, count)


def _segment_sizes(slots: Sequence[Slot], count: int) -> Iterator[tuple[int, ...]]:
    if not slots:
        yield from () if count else [()]
        return
    first, *rest = slots
    least, most = SIZES[first.variadicity]
    limits = [SIZES[slot.variadicity] for slot in rest]
    least = max(least, count - sum(high for _, high in limits))
    for size in range(least, min(most, count - sum(low for low, _ in limits)) + 1):
        yield from ((size, *others) for others in _segment_sizes(rest, count - size))


def goals_of(state: State, application: Application, frame: Frame) -> list[Goal]:
    """What makes the operation valid. This adds unknowns to the state, and learns nothing."""
    graph = state.definitions.graph(application.definition)
    unknowns, top = state.unknowns, graph.top
    goals: list[Goal] = []

    def unknown_for(given: Given) -> Unknown:
        return unknowns.exactly(given) if isinstance(given, Attribute) else unknown_of(given)

    def add(term: Term, given: Given) -> None:
        goals.append(Goal(term, unknown_for(given), frame))

    def as_list(group: Group) -> Unknown:
        if isinstance(group, int):
            return group
        return unknowns.new_list([unknown_for(given) for given in group])

    def add_group(root: Root, slot: Slot, group: Group) -> None:
        least, most = SIZES[slot.variadicity]
        if isinstance(group, int) or not least <= len(group) <= most:
            add(Term("length", top, detail=(least, most)), as_list(group))
        if slot.sizing == "equal" and slot.variadicity != "single":
            add(state.definitions.same_length(root.role), as_list(group))
        if root.take == "list":
            add(root.term, as_list(group))
        elif isinstance(group, int):
            loop = Term("loop", top, children=[root.term])
            loop.inner = Scope("every", top)
            add(loop, group)
        else:
            for given in group:
                add(root.term, given)

    def related(requirement: Requirement) -> Given | None:
        if requirement.part == "operation":
            return operation_name(application.definition.name)
        if requirement.part == "attributes":
            return application.attributes.get(requirement.key)
        lists = application.operands if requirement.part == "operands" else application.results
        fixed = [group for group in lists if not isinstance(group, int)]
        if len(fixed) == len(lists):
            return as_list([given for group in fixed for given in group])
        return as_list(lists[0]) if len(lists) == 1 else None

    groups = {"operand": iter(application.operands), "result": iter(application.results)}
    for root in graph.roots:
        slot = root.slot
        if isinstance(slot, Slot) and root.role in groups:
            add_group(root, slot, next(groups[root.role]))
        elif isinstance(slot, Slot) and root.role == "attribute":
            given = application.attributes.get(slot.name, slot.default)
            if given is not None:
                add(root.term, given)
            elif slot.variadicity == "single":
                add(Term("length", top, detail=(1, 1)), as_list([]))  # It fails.
        elif isinstance(slot, Requirement) and slot.owner == "self" and slot.part != "arguments":
            given = related(slot)
            add(*((UNCERTAIN, as_list([])) if given is None else (root.term, given)))
    return goals


def unknown_of(given: Unknown | Number | Compound | Open) -> Unknown:
    unknown = given if isinstance(given, int) else given.unknown
    if unknown is None:
        raise ValueError("only a family takes a form that was put together")
    return unknown
