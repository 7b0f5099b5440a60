"""Whether the types of an operation say which of its groups each operand and result is in."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, pairwise

from irdlvm.context import Context
from irdlvm.ir import Attribute
from irdlvm.irdl.constraints import Constraint, is_list
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.solve import Application, Problem, Solver, Unknown

MAX_SPLITS = 2000

Sizes = tuple[int, ...]


def open_segments(
    context: Context,
    name: str,
    operands: Sequence[Attribute],
    results: Sequence[Attribute],
    attributes: Mapping[str, Attribute],
) -> Iterator[str]:
    """The names of the segment sizes that might be others, at the same types."""
    declared = context.definition(name)
    assert isinstance(declared, OperationDefinition)
    slots = {"operand": declared.operands, "result": declared.results}
    types = {"operand": operands, "result": results}
    roles = [x for x in slots if SEGMENT_ATTRIBUTES[x] in attributes and needs_segments(slots[x])]
    if not roles:
        return
    try:
        own = {x: tuple(map(len, split(slots[x], len(types[x]), attributes, x))) for x in slots}
    except GroupError:
        yield from (SEGMENT_ATTRIBUTES[role] for role in roles)
        return
    solver = Solver(context)

    @cache
    def may_meet(constraint: Constraint, type_: Attribute) -> bool:
        problem = solver.problem()
        problem.constrain(_unknown_for(problem, type_), constraint)
        return is_list(constraint) or problem.may_hold()

    def is_refuted(sizes: Mapping[str, Sizes]) -> bool:
        problem = solver.problem()
        groups = (
            [
                [_unknown_for(problem, type_) for type_ in types[role][start:end]]
                for start, end in pairwise(accumulate(sizes[role], initial=0))
            ]
            for role in slots
        )
        values = {key: _unknown_for(problem, value) for key, value in attributes.items()}
        problem.add(Application(declared, next(groups), next(groups), values))
        return problem.is_refuted()

    for role in roles:
        others = (x for x in _splits(slots[role], types[role], may_meet) if x != own[role])
        if any(n == MAX_SPLITS or not is_refuted({**own, role: x}) for n, x in enumerate(others)):
            yield SEGMENT_ATTRIBUTES[role]


def _unknown_for(problem: Problem, value: Attribute) -> Unknown:
    """A symbolic attribute, which is of irdlvm's own kinds, may be anything."""
    holes = {part: problem.attribute() for part in value.walk() if part.dialect == "irdlvm"}
    return problem.like(value, holes)


def _splits(
    slots: Sequence[Slot],
    types: Sequence[Attribute],
    may_meet: Callable[[Constraint, Attribute], bool],
) -> Iterator[Sizes]:
    if not slots:
        yield from () if types else [()]
        return
    first, *rest = slots
    room = len(types) - sum(slot.variadicity == "single" for slot in rest)
    for size in range(room + 1 if first.variadicity == "variadic" else min(room + 1, 2)):
        if size and not may_meet(first.constraint, types[size - 1]):
            return
        if size or first.variadicity != "single":
            yield from ((size, *others) for others in _splits(rest, types[size:], may_meet))
