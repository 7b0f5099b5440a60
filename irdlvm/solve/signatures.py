"""The ways in which an operation may use some given types."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product

from irdlvm.ir import Attribute
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.solve.applications import Application, group_sizes
from irdlvm.solve.problems import Solver
from irdlvm.solve.unknowns import Unknown

MAX_SIGNATURES = 20_000  # For one choice of group sizes.


def signatures(
    solver: Solver,
    definition: OperationDefinition,
    types: Sequence[Attribute],
    most_values: int,
    most_types: int,
) -> Iterator[Application]:
    """Operands and results that may be valid with some attributes. The VM has not seen them.

    The groups that are not single hold up to `most_values` operands, and as many results.
    """
    for sizes in product(
        *(_sizes(x, most_values) for x in (definition.operands, definition.results))
    ):
        problem = solver.problem()
        operands, results = ([[problem.type() for _ in range(n)] for n in each] for each in sizes)
        required = (slot.name for slot in definition.attributes if slot.variadicity == "single")
        attributes = {name: problem.attribute() for name in required}
        problem.add(Application(definition, operands, results, attributes))
        unknowns = [unknown for group in (*operands, *results) for unknown in group]
        for row in islice(problem.assignments(unknowns, types, most_types), MAX_SIGNATURES):
            yield Application(definition, _filled(operands, row), _filled(results, row))


def _sizes(slots: Sequence[Slot], most_values: int) -> list[tuple[int, ...]]:
    fixed = sum(slot.variadicity == "single" for slot in slots)
    return [x for count in range(fixed, fixed + most_values + 1) for x in group_sizes(slots, count)]


def _filled(
    groups: Sequence[Sequence[Unknown]], values: dict[Unknown, Attribute]
) -> list[list[Attribute]]:
    return [[values[unknown] for unknown in group] for group in groups]
