"""Values that stand in for symbolic attributes, so that the verifier can judge an instance."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import TYPE_CHECKING

from irdlvm.diagnostics import Report
from irdlvm.ir import NONE, Attribute, IntegerAttr
from irdlvm.irdl import constraints as c
from irdlvm.rewrite.instances.admission import (
    Admission,
    distinct_numbers,
    extremes,
    integers_in,
    is_integer,
    is_symbolic,
    landmarks,
    ties,
)
from irdlvm.rewrite.instances.domains import TooMany
from irdlvm.rewrite.instances.sketches import Sketch, SketchedOperation, Variable
from irdlvm.rewrite.matching import constant_of
from irdlvm.rewrite.reading import Node, Pattern, RangeNode

if TYPE_CHECKING:
    from irdlvm.context import Context

MAX_STAND_INS = 256
MAX_TIED_STAND_INS = 4096

Values = dict[Variable, Attribute | None]
StandIns = dict[Attribute, Attribute]


def check(
    context: Context, operation: SketchedOperation, values: Values, stand_ins: StandIns
) -> Report:
    attributes = operation.attribute_values(values)
    return context.check_operation(
        operation.definition.name,
        tuple(values[value.type] or NONE for value in operation.operands),
        tuple(values[value.type] or NONE for value in operation.results),
        {name: stand_ins.get(value, value) for name, value in attributes.items()},
    )


def measures(
    pattern: Pattern,
    sketch: Sketch,
    constraints: Sequence[c.Constraint],
    types: Sequence[Attribute],
) -> set[int]:
    """The lengths of groups, and the widths and ranks of `types`, if a constraint takes any."""

    def length(nodes: Sequence[Node]) -> int:
        return sum(
            length(n.parts)
            if isinstance(n, RangeNode)
            else len(sketch.nodes.get(n) or constant_of(n) or [n])
            for n in nodes
        )

    taken = {k.function for k in constraints if isinstance(k, c.Projection)}
    found: set[int] = set()
    if not taken.isdisjoint(("width", "rank", "length")):
        found.update(*map(integers_in, types))
    if "length" in taken:
        operations = (*pattern.matched, *pattern.created)
        lengths = (length(nodes) for op in operations for nodes in (op.operands, op.types))
        found.update(range(max(lengths) + 1))
    return found


class StandInSearch:
    def __init__(self, context: Context, constraints: Sequence[c.Constraint]) -> None:
        self.context = context
        self.examples: dict[Attribute, list[Attribute]] = {}  # Of each symbolic attribute.
        # The lengths of groups and the like, which an attribute may be compared with.
        self.measures: set[int] = set()
        self._constraints = constraints
        self._reports: dict[object, Report] = {}

    def combinations(self, values: Sequence[Attribute | None]) -> Iterator[StandIns]:
        """Each example of each symbolic attribute, and then some of their combinations."""
        symbolic = list(dict.fromkeys(v for v in values if v and v in self.examples))
        examples = [self.examples[value] for value in symbolic]
        plain = [choices[0] for choices in examples]
        rows = [(*plain[:i], e, *plain[i + 1 :]) for i, some in enumerate(examples) for e in some]
        for row in dict.fromkeys([*rows, *islice(product(*examples), MAX_STAND_INS)]):
            yield dict(zip(symbolic, row, strict=True))

    def check(self, operation: SketchedOperation, values: Values, stand_ins: StandIns) -> Report:
        given = (values[variable] for variable in operation.variables)
        shape = (operation.node, operation.operand_sizes, operation.result_sizes)
        key = (shape, *(stand_ins.get(value, value) if value else None for value in given))
        if key not in self._reports:
            self._reports[key] = check(self.context, operation, values, stand_ins)
        return self._reports[key]

    def search_further(
        self, operations: Sequence[SketchedOperation], values: Values
    ) -> StandIns | None:
        """Stand-ins for when the examples fail. None only if no numbers are valid."""
        given = [value for op in operations for v in op.variables if (value := values[v])]
        symbolic = [value for value in dict.fromkeys(given) if value in self.examples]
        tied = {values[variable] for op in operations for variable in _tied(op)}
        options = []
        for value in symbolic:
            numbers = self._near(value, given) if value in tied else self.examples[value][:1]
            places = [k for op in operations for v, k, _ in op.positions() if values[v] is value]
            options.append([n for n in numbers if all(Admission({}).admits(k, n) for k in places)])
        for tried, row in enumerate(product(*options)):
            if tried == MAX_TIED_STAND_INS:
                raise TooMany("its attributes constrain each other in too many ways")
            stand_ins = dict(zip(symbolic, row, strict=True))
            if all(self.check(op, values, stand_ins).verdict != "invalid" for op in operations):
                return stand_ins
        for operation in operations:
            if self._is_opaque(operation, values):
                name = operation.definition.name
                raise TooMany(
                    f"no value was found for an attribute of '{name}' that Python code judges"
                )
        return None

    def _near(self, symbolic: Attribute, given: Sequence[Attribute]) -> list[Attribute]:
        """Enough numbers to stand in every order with the others that are given or named."""
        type_, examples = symbolic.parameters[0], self.examples[symbolic]
        unknowns = set(filter(is_symbolic, given))
        if not is_integer(type_):
            # A constraint can only ask whether two of these are equal.
            alike = [v for v in given if v not in unknowns and v.parameters[:1] == (type_,)]
            more = distinct_numbers(type_, len(examples) + len(alike) + len(unknowns))
            return list(dict.fromkeys([*examples, *alike, *more]))
        marks = landmarks(self._constraints, {}) | self.measures
        for value in given:
            marks |= integers_in(value)  # Of a symbolic attribute, these include its bounds.
            if value in unknowns and is_integer(value.parameters[0]):
                marks.add(extremes(value.parameters[0])[0])
        ends = [example.value for example in examples if isinstance(example, IntegerAttr)]
        near = {mark + step for mark in marks for step in range(len(unknowns) + 1)}
        inside = sorted((n for n in near if min(ends) <= n <= max(ends)), key=abs)
        return [IntegerAttr.get(n, type_) for n in inside]

    def _is_opaque(self, operation: SketchedOperation, values: Values) -> bool:
        """Whether Python code may accept numbers that lie between the examples that it refused."""
        for variable, constraint, _ in operation.positions():
            value = values[variable]
            if value and is_symbolic(value) and operation.definition.dialect != "arith":
                examples = self.examples[value]
                reaches = any(isinstance(k, c.Predicate) for k in c.reachable([constraint]))
                reaches |= self.context.has_verifier(operation.definition)
                if reaches and Admission({}).admits(constraint, examples[0]):
                    return True
        return False


def _tied(operation: SketchedOperation) -> Iterator[Variable]:
    """The variables for which one number of a stretch may be valid and the next one not."""
    reached = [(variable, ties(constraint)) for variable, constraint, _ in operation.positions()]
    lists = [ties(root) for root in operation.definition.roots if c.is_list(root)]
    for index, (variable, own) in enumerate(reached):
        others = [*(theirs for i, (_, theirs) in enumerate(reached) if i != index), *lists]
        is_relative = any(isinstance(k, c.Not | c.Compare) for k in own)
        if is_relative or any(not own.isdisjoint(theirs) for theirs in others):
            yield variable
