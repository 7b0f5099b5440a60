"""The checks at load: no cycles, and signatures that agree with the IRDL."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from itertools import combinations, islice, product
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic, LoadError, error, note, suggestion
from irdlvm.ir import (
    I1,
    I32,
    UNIT,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    ShapedType,
    StringAttr,
)
from irdlvm.irdl.constraints import is_list
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, Slot, needs_segments
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import Definition, Representation, refuse, symbol_name
from irdlvm.solve import Application, Problem, Solver, Unknown, group_sizes

MAX_READINGS = 2000  # After so many, a signature gets the benefit of the doubt.
_ARITIES = (2, 0, 1, 3, 4)  # For a definition that serves every arity.
_NUMBERS = (*IntegerAttr.KINDS, *FloatAttr.KINDS, *DenseElementsAttr.KINDS)
_RANKED = ("!builtin.vector", "!builtin.tensor")


def check_cycles(semantics: Catalogue) -> None:
    needs: dict[Operation, list[Operation]] = {}
    for entries in semantics.representations.values():
        for entry in entries:
            kinds = {inner.kind for part in entry.parts for inner in part.walk()}
            found = (semantics.representations.get(kind, ()) for kind in sorted(kinds))
            needs[entry.function] = [other.function for others in found for other in others]
    pending = [d.function for entries in semantics.definitions.values() for d in entries]
    while pending:
        function = pending.pop()
        if function in needs:
            continue
        needs[function] = used = []
        for operation in function.walk():
            used += [entry.function for entry in semantics.definitions.get(operation.name, ())]
            if operation.name == "func.call":
                used.append(semantics.callee(operation))
        pending += used
    try:
        TopologicalSorter(dict(reversed(needs.items()))).prepare()
    except CycleError as found_cycle:
        cycle: list[Operation] = found_cycle.args[1][::-1]
        path = " -> ".join(map(_title, cycle))
        notes = (note(f"{_title(f)} is defined here", f.origin) for f in cycle[1:-1][:8])
        raise LoadError(
            error(f"definitions form a cycle: {path}", cycle[0].origin, *notes)
        ) from None


def _title(function: Operation) -> str:
    defined = function.attributes.get("irdlvm.defines")
    return f"'{defined.value if isinstance(defined, StringAttr) else '@' + symbol_name(function)}'"


def check_signature(semantics: Catalogue, definition: Definition) -> None:
    """Some instance of the definition must be a valid operation, as far as can be told."""
    context, function, name = semantics.context, definition.function, definition.operation
    declared = context.definition(name)
    if not isinstance(declared, OperationDefinition):
        dialect = context.dialect(name.partition(".")[0])
        hint = suggestion(name, dialect.definitions) if dialect else "; is its dialect loaded?"
        raise refuse(function, f"defines the unknown operation '{name}'{hint}")
    if declared.regions or declared.successors or "terminator" in declared.traits:
        raise refuse(function, f"cannot define '{name}', which has regions or transfers control")
    slots = [slot.name for slot in declared.attributes]
    groups = {"operand": declared.operands, "result": declared.results}
    segments = {SEGMENT_ATTRIBUTES[role] for role in groups if needs_segments(groups[role])}
    stated = (
        *definition.attribute_types,
        *(key for key in definition.where if key not in segments),
    )
    for key in stated:
        if key not in slots:
            raise refuse(
                function, f"uses '{key}', no attribute of '{name}'{suggestion(key, slots)}"
            )
    check = _SignatureCheck(semantics, definition, declared)
    if check.may_agree():
        return
    message = f"the signature '{definition.signature}' of '@{symbol_name(function)}' disagrees"
    notes = [*check.reasons(), note(f"'{name}' is declared here", declared.origin)]
    raise LoadError(error(f"{message} with the IRDL of '{name}'", function.origin, *notes))


class _Match(NamedTuple):
    """Types of the operation, which must flatten to these parts of the signature."""

    types: tuple[Unknown, ...]
    parts: tuple[Unknown, ...]


class _Reading(NamedTuple):
    problem: Problem
    matches: tuple[_Match, ...]  # What is left to do.


class _SignatureCheck:
    """A signature may name a represented type or its parts, so it has many readings."""

    def __init__(
        self, semantics: Catalogue, definition: Definition, declared: OperationDefinition
    ) -> None:
        self.solver = Solver(semantics.context)
        self.representations = semantics.representations
        self.entries = [entry for each in self.representations.values() for entry in each]
        self.definition = definition
        self.declared = declared

    def may_agree(self) -> bool:
        readings = deque(islice(self._first_readings(), MAX_READINGS + 1))
        for _ in range(MAX_READINGS):
            if not readings:
                return False
            problem, matches = readings.popleft()
            if not matches and not problem.is_refuted():
                return True
            if matches and all(map(self._may_be_as_long, matches)) and problem.may_hold():
                readings += self._next_readings(problem, *matches)
        return True

    def _first_readings(self) -> Iterator[_Reading]:
        """The signature as it is written, then by its parts, then as the elements of tensors."""
        definition, flatten = self.definition, self.representations.flatten
        ways = [(False, False), (True, False), (True, True)] if self.entries else [(False, False)]
        for (by_parts, by_elements), arity in product(
            ways, _ARITIES if definition.reduces else [2]
        ):
            written = definition.operand_types_for(arity), definition.signature.results
            inputs, outputs = (flatten(types) if by_parts else types for types in written)
            for sizes in product(
                self._sizes("operand", self.declared.operands, len(inputs), by_parts),
                self._sizes("result", self.declared.results, len(outputs), by_parts),
            ):
                for problem, holes, attributes in self._with_attributes():
                    operands, results = (
                        [[problem.type() for _ in range(n)] for n in x] for x in sizes
                    )
                    problem.add(Application(self.declared, operands, results, attributes))
                    matches = []
                    for groups, wanted in ((operands, inputs), (results, outputs)):
                        types = [type_ for group in groups for type_ in group]
                        types = [_element(problem, x) for x in types] if by_elements else types
                        parts = (_written(problem, part, holes) for part in wanted)
                        matches.append(_Match(tuple(types), tuple(parts)))
                    if by_parts:
                        yield _Reading(problem, tuple(matches))
                        continue
                    for match in matches:
                        for pair in zip(*match, strict=True):
                            problem.equate(*pair)
                    yield _Reading(problem, ())

    def _sizes(
        self, role: str, slots: Sequence[Slot], parts: int, by_parts: bool
    ) -> list[tuple[int, ...]]:
        counts = range(parts + len(slots), -1, -1) if by_parts else [parts]
        found = (sizes for count in counts for sizes in group_sizes(slots, count))
        stated = self.definition.where.get(SEGMENT_ATTRIBUTES[role])
        if stated and needs_segments(slots):
            wanted = stated.values if isinstance(stated, DenseArrayAttr) else ()
            found = (sizes for sizes in found if sizes == wanted)
        return list(islice(found, MAX_READINGS + 1))

    def _with_attributes(
        self,
    ) -> Iterator[tuple[Problem, dict[Attribute, Unknown], dict[str, Unknown]]]:
        """A problem, its unknowns for the stand-ins, and those for the attributes."""
        typed = self.definition.attribute_types
        # A `unit` reads as true, so an argument may stand for a number or for that.
        flags = [
            slot.name
            for slot in self.declared.attributes
            if slot.name in typed and self.solver.may_meet(slot.constraint, UNIT)
        ]
        for count in range(len(flags) + 1):
            for units in combinations(flags, count):
                problem = self.solver.problem()
                holes = _holes(problem, self.definition.stand_ins)
                for stand_in, kind in self._refused_by_body:
                    problem.exclude(holes[stand_in], [kind])
                attributes = {
                    slot.name: problem.attribute()
                    for slot in self.declared.attributes
                    if slot.variadicity == "single" or slot.name in typed
                }
                for key, type_ in typed.items():
                    problem.restrict(attributes[key], UNIT if key in units else _NUMBERS)
                    own = problem.constant(I1) if key in units else problem.part(attributes[key], 0)
                    problem.equate(own, _written(problem, type_, holes))
                attributes |= {k: problem.constant(x) for k, x in self.definition.where.items()}
                yield problem, holes, attributes

    @cached_property
    def _refused_by_body(self) -> set[tuple[Attribute, str]]:
        """A stand-in may be a represented type, but not of a kind that the body cannot take."""
        uses = {
            (value.type, slot.constraint)
            for operation in self.definition.function.walk()
            if isinstance(
                used := self.solver.context.definition(operation.name), OperationDefinition
            )
            and all(
                slot.variadicity == "single" and not is_list(slot.constraint)
                for slot in used.operands
            )
            for value, slot in zip(operation.operands, used.operands, strict=True)
            if value.type in self.definition.stand_ins
        }
        return {
            (type_, kind)
            for (type_, constraint), kind in product(uses, self.representations)
            if not self.solver.may_meet(constraint, [kind])
        }

    def _may_be_as_long(self, match: _Match) -> bool:
        lengths = [len(entry.parts) for entry in self.entries]
        surplus = len(match.types) - len(match.parts)
        return not surplus or (0 in lengths if surplus > 0 else max(lengths) > 1)

    def _next_readings(self, start: Problem, match: _Match, *rest: _Match) -> Iterator[_Reading]:
        """The first type is the first part, or it is represented, or it is a tensor of such."""
        if not match.types:
            yield from () if match.parts else [_Reading(start, rest)]
            return
        first, *others = match.types
        if match.parts:
            problem = start.copy()
            problem.equate(first, match.parts[0])
            yield _Reading(problem, (_Match(tuple(others), match.parts[1:]), *rest))
        for entry, is_shaped in product(self.entries, (False, True)):
            problem = start.copy()
            inner = _parts(problem, first, entry, is_shaped)
            yield _Reading(problem, (_Match((*inner, *others), match.parts), *rest))

    def reasons(self) -> list[Diagnostic]:
        """What the verifier says of the signature as it is written."""
        definition, declared = self.definition, self.declared
        attributes = dict(definition.where)
        for slot in declared.attributes:
            problem, type_ = self.solver.problem(), definition.attribute_types.get(slot.name)
            value = problem.attribute()
            if type_:
                problem.restrict(value, _NUMBERS)
                problem.restrict(problem.part(value, 0), type_)
            else:
                problem.constrain(value, slot.constraint)
            if (type_ or slot.variadicity == "single") and (example := problem.example()):
                attributes.setdefault(slot.name, example[value])
        types = definition.operand_types, definition.signature.results
        for role, slots, given in zip(
            SEGMENT_ATTRIBUTES, (declared.operands, declared.results), types, strict=True
        ):
            for sizes in islice(group_sizes(slots, len(given)), needs_segments(slots)):
                attributes.setdefault(SEGMENT_ATTRIBUTES[role], DenseArrayAttr.get(I32, sizes))
        report = self.solver.context.check_operation(declared.name, *types, attributes)
        return [note(found.message) for found in report.diagnostics[:1]]


def _holes(problem: Problem, stand_ins: frozenset[Attribute]) -> dict[Attribute, Unknown]:
    holes = {each: problem.type() for each in sorted(stand_ins, key=str) if each.is_type}
    for each in sorted(stand_ins - holes.keys(), key=str):
        holes[each] = number = problem.attribute()
        problem.restrict(number, IntegerAttr.KINDS)
        problem.equate(problem.part(number, 0), problem.like(each.parameters[0], holes))
    return holes


def _written(problem: Problem, type_: Attribute, holes: Mapping[Attribute, Unknown]) -> Unknown:
    """What a type of a generic signature or representation may become."""
    if type_ is I1 and holes and I1 not in holes:  # Comparing vectors gives a vector.
        lifted = problem.type()
        problem.restrict(problem.part(lifted, "elementwise"), I1)
        return lifted
    numbers = {each.value for each in holes if isinstance(each, IntegerAttr)}
    loose = dict(holes)
    for part in type_.walk() if numbers else ():  # A generic number sets the sizes that equal it.
        sizes = part.shape or () if isinstance(part, ShapedType) else ()
        is_sized = part.width in numbers if isinstance(part, IntegerType) else numbers & {*sizes}
        if is_sized and part not in loose:
            loose[part] = problem.type()
            problem.restrict(loose[part], [part.kind])
    return problem.like(type_, loose)


def _element(problem: Problem, shaped: Unknown) -> Unknown:
    problem.restrict(shaped, _RANKED)
    return problem.part(shaped, "element")


def _parts(
    problem: Problem, type_: Unknown, entry: Representation, is_shaped: bool
) -> list[Unknown]:
    """Those of a type that the entry represents, or of a tensor or vector of one."""
    holes = _holes(problem, entry.stand_ins)
    whole = _element(problem, type_) if is_shaped else type_
    problem.equate(whole, problem.like(entry.type, holes))
    parts = [_written(problem, part, holes) for part in entry.parts]
    if not is_shaped:
        return parts
    shaped = [problem.type() for _ in parts]
    for each, part in zip(shaped, parts, strict=True):
        problem.equate(_element(problem, each), problem.part(part, "element"))
    return shaped
