"""Every instance of a pattern: the types and attributes at which IRDL lets it match."""

from __future__ import annotations

from collections.abc import Container, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from irdlvm.diagnostics import Diagnostic, DiagnosticError, note
from irdlvm.ir import NONE, Attribute, IntegerAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.rewrite.instances.admission import (
    Admission,
    Bound,
    extremes,
    integers_in,
    intervals,
    is_integer,
    is_symbolic,
    landmarks,
    named_numbers,
    number,
    ties,
)
from irdlvm.rewrite.instances.domains import FEW, Choices, Domains, TooMany
from irdlvm.rewrite.instances.samples import OTHER_ATTRIBUTES, TYPED_STRING
from irdlvm.rewrite.instances.sketches import Sketch, SketchedOperation, Sketcher, Variable
from irdlvm.rewrite.instances.stand_ins import StandIns, StandInSearch, Values, measures
from irdlvm.rewrite.instances.unknowns import is_discerning
from irdlvm.rewrite.matching import constant_of, definition_of
from irdlvm.rewrite.planning import spell_types, unknown_operation
from irdlvm.rewrite.reading import Node, OperationNode, Pattern
from irdlvm.semantics import symbolic_attribute

if TYPE_CHECKING:
    from irdlvm.context import Context

MAX_INSTANCES = 5_000
MAX_STEPS = 200_000
_NUMBERS_AND_TYPES = {
    f"#builtin.{name}" for name in ("integer", "float", "dense_int_or_fp_elements", "type")
}


class Instance(NamedTuple):
    sketch: Sketch
    values: Values
    # Ways to give each symbolic attribute a value at which the matched IR is not invalid.
    stand_ins: list[StandIns]
    doubts: tuple[Diagnostic, ...]  # Why the matched IR is not known to be valid either.

    @property
    def types(self) -> list[Attribute]:
        variables = (v for operation in self.sketch.operations for v in operation.variables)
        found = (self.values[variable] for variable in variables if variable.role == "type")
        return list(dict.fromkeys(filter(None, found)))

    @property
    def free_attributes(self) -> dict[str, Attribute]:
        free = (v for v in self.values if v.role == "attribute" and v.fixed is None)
        return {v.label: value for v in free if (value := self.values[v])}

    def describe(self, context: Context, stand_ins: StandIns | None = None) -> str:
        """Such as "at f32 with %flags = #arith.fastmath<nnan>"."""
        settings = [
            f"{label} = {context.spell(value, limit=200)}"
            for label, attribute in self.free_attributes.items()
            if not is_symbolic(value := (stand_ins or {}).get(attribute, attribute))
        ]
        text = f"at {spell_types(context, self.types)}"
        return f"{text} with {', '.join(settings)}" if settings else text


class Enumeration:
    """Raises DiagnosticError if the pattern can never match, or its instances cannot be listed.

    `special` types are tried too, wherever the types come from the list, and `special` integers are
    tried by themselves. `defined` names the operations that a semantics file defines.
    """

    def __init__(
        self,
        context: Context,
        pattern: Pattern,
        special: Sequence[Attribute] = (),
        defined: Container[str] = (),
    ) -> None:
        self.context = context
        self.pattern = pattern
        self.instances: list[Instance] = []
        self.unbounded_types = False
        self._definitions = self._look_up()
        self._sketcher = Sketcher(pattern, self._definitions.__getitem__, defined)
        self._steps = 0
        self._unbounded_attributes: dict[str, None] = {}
        self._sampled_attributes: dict[str, None] = {}  # Only a sample stands for their others.
        self._obstacle: tuple[int, tuple[Diagnostic, ...]] = (-1, ())
        roots = (root for definition in self._definitions.values() for root in definition.roots)
        self._constraints = c.reachable(roots)
        self._stand_ins = StandInSearch(context, self._constraints)
        types = [value for value in special if value.is_type]
        numbers = [value for value in special if isinstance(value, IntegerAttr)]
        self._samples = [value for value in OTHER_ATTRIBUTES if value in special]
        self._needs_strings = TYPED_STRING in special
        try:
            for wide in (False, True):
                self.instances = []
                self._lost: list[str] = []  # In some instance, all their samples were refused.
                self._domains = Domains(context, [*self._mentioned_types(), *types], wide, numbers)
                for sketch in self._sketcher.sketches():
                    self._search(sketch)
                if self.instances and not self._unfound():
                    return
            if unfound := self._unfound():
                raise TooMany(f"no value was found that {unfound[0]} may have")
        except (TooMany, RecursionError) as limit:
            why = limit if isinstance(limit, TooMany) else "its constraints nest too deeply"
            raise DiagnosticError(pattern.doubt(f"cannot be checked in full: {why}")) from None
        raise DiagnosticError(self._never_matches())

    @property
    def unbounded_groups(self) -> bool:
        return self._sketcher.bounded_groups

    def _unfound(self) -> list[str]:
        """Attributes for which no listed value fits, though an unlisted one may."""
        found = {
            label
            for instance in self.instances
            for label, value in instance.free_attributes.items()
            if is_symbolic(value) or label not in self._sampled_attributes
        }
        return [label for label in self._unbounded_attributes if label not in found] + self._lost

    def _look_up(self) -> dict[OperationNode, OperationDefinition]:
        pattern, found, problems = self.pattern, {}, []
        for node in (*pattern.matched, *pattern.created):
            verb = "matches" if node in pattern.matched else "creates"
            if definition := definition_of(self.context, node.name):
                found[node] = definition
            elif node.name is None:
                message = "matches an operation of any name, so its meaning is unknown"
                problems.append(pattern.doubt(message, node.origin))
            else:
                is_allowed = self.context.check_operation(node.name).ok
                word = pattern.doubt if is_allowed else pattern.problem
                message = f"{verb} {unknown_operation(self.context, node.name)}"
                problems.append(word(message, node.origin))
        if problems or pattern.natives:
            raise DiagnosticError(*problems, *pattern.native_calls())
        return found

    def _mentioned_types(self) -> list[Attribute]:
        """Those that the pattern or its operations name, and those of a user's dialects."""
        nodes = [n for n in (*self.pattern.matcher, *self.pattern.rewriter) if isinstance(n, Node)]
        named = [constant for node in nodes for constant in constant_of(node) or ()]
        types = [part for constant in named for part in constant.walk() if part.is_type]
        types += [k.value for k in self._constraints if isinstance(k, c.Is) and k.value.is_type]
        plain = Domains(self.context, types, wide=False)
        for name in dict.fromkeys(d.dialect for d in self._definitions.values()):
            dialect = self.context.dialect(name)
            for definition in dialect.types if dialect and name != "builtin" else ():
                try:
                    types += plain.choices([(c.Base(definition.name), {})], "type").values[:4]
                except TooMany:
                    continue  # It is refused if a position asks for this type by name.
        return list(dict.fromkeys(types))

    def _search(self, sketch: Sketch) -> None:
        self._sketch = sketch
        mentioned = self._domains.mentioned
        self._stand_ins.measures = measures(self.pattern, sketch, self._constraints, mentioned)
        self._positions: dict[Variable, list[tuple[int, c.Constraint, bool]]] = {}
        for index, operation in enumerate(sketch.operations):
            for variable in operation.variables:
                self._positions.setdefault(variable, [])
            for variable, constraint, shares in operation.positions():
                self._positions[variable].append((index, constraint, shares))
        for items in sketch.nodes.values():
            for item in items:
                if isinstance(item, Variable):
                    self._positions.setdefault(item, [])
        start: tuple[Values, list[Bound]] = ({}, [{} for _ in sketch.operations])
        attempts = [iter([start])]
        while attempts:
            self._steps += 1
            if self._steps > MAX_STEPS or len(self.instances) > MAX_INSTANCES:
                raise TooMany(
                    f"it has more than {MAX_INSTANCES} instances, or they are hard to find"
                )
            state = next(attempts[-1], None)
            if state is None:
                attempts.pop()
            elif len(state[0]) < len(self._positions):
                attempts.append(self._assignments(*state))
            else:
                self._record(state[0])

    def _constraints_on(
        self, variable: Variable, values: Values, bounds: list[Bound]
    ) -> list[tuple[c.Constraint, Bound]]:
        found = [(k, bounds[i] if shares else {}) for i, k, shares in self._positions[variable]]
        if variable.type and (type_ := values[variable.type]):
            found.append((c.Projection("type_of", c.Is(type_)), {}))
        return found

    def _next_variable(self, values: Values, bounds: list[Bound]) -> tuple[Variable, Choices]:
        """Constants go first, then the most constrained type, and attributes last."""
        free = [variable for variable in self._positions if variable not in values]
        for variable in free:
            if variable.fixed:
                return variable, Choices([variable.fixed], True)
        types = [variable for variable in free if variable.role == "type"]
        # An attribute may fix another, so few values go before unknowns, and those before samples.
        unsampled = []
        for variable in free if not types and len(free) > 1 else ():
            positions = self._constraints_on(variable, values, bounds)
            choices = self._domains.choices(positions, variable.role)
            if choices.complete and not any(map(is_symbolic, choices.values)):
                return variable, choices
            if choices.values and self._domains.sampled.isdisjoint(choices.values):
                unsampled.append(variable)
        best: tuple[Variable, Choices] | None = None
        for variable in types or unsampled[:1] or free[:1]:
            positions = self._constraints_on(variable, values, bounds)
            choices = self._domains.choices(positions, variable.role)
            if choices.complete and len(choices.values) <= 1:
                return variable, choices
            # An incomplete list may grow once other variables are bound, so the longest goes first.
            if best is None or _rank(choices) < _rank(best[1]):
                best = variable, choices
        assert best is not None
        return best

    def _assignments(
        self, values: Values, bounds: list[Bound]
    ) -> Iterator[tuple[Values, list[Bound]]]:
        variable, choices = self._next_variable(values, bounds)
        if not choices.complete:
            self._note_unbounded(variable, choices.values)
        elif self._is_typed(variable) and self._has_unlisted_kind(variable, choices.values):
            raise TooMany(f"{variable.label} may have values that cannot be listed")
        candidates: list[Attribute | None] = [None] if variable.may_be_absent else []
        for choice in choices.values:
            is_new = is_symbolic(choice) and not choice.data
            candidates += self._split(variable, choice, values, bounds) if is_new else [choice]
        if variable.role == "attribute" and not (choices.complete or variable.type):
            candidates += self._samples
        # Where the types are only the listed ones, the output claims none that is left out.
        is_free = variable.role == "attribute" and not variable.fixed
        if is_free and (self._needs_strings or not self.unbounded_types):
            positions = self._constraints_on(variable, values, bounds)
            candidates += self._domains.typed_strings(positions, self._needs_strings)
        if not candidates:
            self._note_obstacle(variable, None, values)
        sampled = self._domains.sampled
        is_open = variable.role == "attribute" and not choices.complete
        is_lost = is_open and not (choices.values and sampled.isdisjoint(choices.values))
        for value in dict.fromkeys(candidates):
            count = len(self.instances)
            new_bounds = self._bind(variable, value, bounds)
            new_values = {**values, variable: value}
            if new_bounds is None:
                self._note_obstacle(variable, value, values)
            elif (
                is_open
                and value in sampled
                and self._fixes_another(new_values, value, bounds, new_bounds)
            ):
                raise TooMany(
                    f"{variable.label} cannot be listed, and another attribute depends on it"
                )
            elif all(
                self._may_be_valid(op, new_values) for op in self._completed(variable, new_values)
            ):
                yield new_values, new_bounds
            is_lost &= value not in sampled or len(self.instances) == count
        if is_lost and self._may_refuse_a_sample(variable):
            self._lost.append(variable.label)

    def _fixes_another(
        self, values: Values, sample: Attribute, before: list[Bound], after: list[Bound]
    ) -> bool:
        """Whether a part of the sample, such as its length, would narrow an attribute to come."""
        return any(
            k not in before[index] and after[index].get(k, sample) is not sample
            for variable, positions in self._positions.items()
            if variable not in values
            for index, constraint, _ in positions
            for k in ties(constraint)
        )

    def _may_refuse_a_sample(self, variable: Variable) -> bool:
        """Whether another value of its kind may be valid where a sample is not."""
        return any(
            is_discerning(constraint)
            or self.context.has_verifier(self._sketch.operations[index].definition)
            for index, constraint, _ in self._positions[variable]
        )

    def _note_unbounded(self, variable: Variable, listed: Sequence[Attribute]) -> None:
        has_types = variable.role == "type" or any(v.is_type or is_symbolic(v) for v in listed)
        self.unbounded_types |= has_types
        if variable.role == "attribute":
            self._unbounded_attributes[variable.label] = None
            # Only named values would be tried, with nothing that stands for all the others.
            is_bare = listed and not has_types and self._domains.sampled.isdisjoint(listed)
            if is_bare or (has_types and self._has_unlisted_kind(variable, listed)):
                raise TooMany(f"{variable.label} may have values that cannot be listed")
            if listed and not has_types:
                self._sampled_attributes[variable.label] = None

    def _is_typed(self, variable: Variable) -> bool:
        """Whether it is chosen by its type. That finds numbers, but strings have types too."""
        positions = self._positions[variable] if variable.role == "attribute" else []
        own = c.reachable(constraint for _, constraint, _ in positions)
        return any(isinstance(k, c.Projection) and k.function == "type_of" for k in own)

    def _has_unlisted_kind(self, variable: Variable, listed: Sequence[Attribute]) -> bool:
        """Whether it may be of a kind, other than numbers and types, that has no sample."""
        known = {value.kind for value in listed} | _NUMBERS_AND_TYPES
        pending = [] if variable.type else [k for _, k, _ in self._positions[variable]]
        for constraint in pending:
            if isinstance(constraint, c.AnyOf | c.AllOf):
                pending += [part for part in constraint.inputs if part not in pending]
        kinds = {constraint.kind for constraint in pending if isinstance(constraint, c.Base)}
        return any(kind[0] == "#" for kind in kinds - known)

    def _bind(
        self, variable: Variable, value: Attribute | None, bounds: list[Bound]
    ) -> list[Bound] | None:
        bounds = list(bounds)
        for index, constraint, shares in self._positions[variable] if value else ():
            assert value is not None
            bound = Admission(bounds[index] if shares else {}).bind(constraint, value)
            if bound is None:
                return None
            if shares:
                bounds[index] = bound
        return bounds

    def _split(
        self, variable: Variable, numbers: Attribute, values: Values, bounds: list[Bound]
    ) -> list[Attribute]:
        """All numbers of a type, in stretches on which the constraints agree."""
        type_ = numbers.parameters[0]
        if not is_integer(type_):
            symbolic = symbolic_attribute(variable.label, type_)
            plain = [n for bits in (0, 1) if (n := number(type_, bits))]
            self._stand_ins.examples[symbolic] = [*plain, *named_numbers(self._constraints, type_)]
            return [symbolic]
        positions = self._constraints_on(variable, values, bounds)
        marks = {mark for constraint, bound in positions for mark in landmarks([constraint], bound)}
        marks |= {n.value for n in self._domains.special if n.type is type_}
        # The operations that the rewrite creates may refuse a value near any number they name.
        named = landmarks(self._constraints, {}) | self._stand_ins.measures | {0}
        named |= {n for v in values.values() if v and v.is_type for n in integers_in(v)}
        suspects = {m + step for m in named for step in (0, 1, -1)}
        found: list[Attribute] = []
        for low, high in intervals(*extremes(type_), marks):
            if high - low < FEW:
                found += (IntegerAttr.get(n, type_) for n in range(low, high + 1))
                continue
            first = IntegerAttr.get(low, type_)
            if not all(Admission(bound).admits(k, first) for k, bound in positions):
                continue
            whole = (low, high) == extremes(type_)
            found.append(symbolic_attribute(variable.label, type_, *(() if whole else (low, high))))
            examples = sorted({n for n in suspects if low <= n <= high} | {low, high}, key=abs)
            self._stand_ins.examples[found[-1]] = [IntegerAttr.get(n, type_) for n in examples]
        return found

    def _completed(self, variable: Variable, values: Values) -> list[SketchedOperation]:
        return [
            operation
            for operation in self._sketch.operations
            if variable in operation.variables and all(v in values for v in operation.variables)
        ]

    def _may_be_valid(self, operation: SketchedOperation, values: Values) -> bool:
        for stand_ins in self._stand_ins.combinations(
            [values[variable] for variable in operation.variables]
        ):
            report = self._stand_ins.check(operation, values, stand_ins)
            if report.verdict != "invalid":
                return True
        if len(values) >= self._obstacle[0]:
            reason = report.diagnostics[0]
            self._obstacle = (len(values) + 1, (note(reason.message, operation.node.origin),))
        return self._stand_ins.search_further([operation], values) is not None

    def _record(self, values: Values) -> None:
        operations = self._sketch.operations
        stand_ins, doubts = [], []
        for candidate in self._stand_ins.combinations(list(values.values())):
            reports = [
                self._stand_ins.check(operation, values, candidate) for operation in operations
            ]
            if all(report.verdict != "invalid" for report in reports):
                stand_ins.append(candidate)
                doubts += [d for r in reports for d in r.diagnostics if d.severity == "undecided"]
        if not stand_ins:
            found = self._stand_ins.search_further(operations, values)
            if found is None:
                return
            reports = [self._stand_ins.check(operation, values, found) for operation in operations]
            stand_ins.append(found)
            doubts += [d for r in reports for d in r.diagnostics if d.severity == "undecided"]
        values = dict(values)
        for variable, value in values.items():
            if value and value in self._domains.sampled and not self._is_exact(variable, value):
                # One sample proves nothing of the others, so the prover must not see it.
                hidden = symbolic_attribute(
                    variable.label, self._type_of_constant(variable, values)
                )
                values[variable] = hidden
                stand_ins = [{**candidate, hidden: value} for candidate in stand_ins]
        self.instances.append(Instance(self._sketch, values, stand_ins, tuple(doubts[:1])))

    def _is_exact(self, variable: Variable, value: Attribute) -> bool:
        """Whether the value stands only for itself here, though it is a sample elsewhere."""
        positions = ((constraint, Bound()) for _, constraint, _ in self._positions[variable])
        if value is variable.fixed:
            return True
        found = Domains(self.context, (), wide=True).choices(positions, "attribute")
        return found.complete and value in found.values

    def _type_of_constant(self, variable: Variable, values: Values) -> Attribute:
        for op in self._sketch.operations:
            if op.definition.name == "complex.constant" and op.attributes["value"] is variable:
                return values[op.results[0].type] or NONE
        return NONE

    def _note_obstacle(self, variable: Variable, value: Attribute | None, values: Values) -> None:
        """Remember the dead end that came closest to a match."""
        if len(values) <= self._obstacle[0]:
            return
        notes = []
        for index, constraint, _ in self._positions[variable]:
            operation = self._sketch.operations[index]
            definition = operation.definition
            for kind, slots in (
                ("operand", definition.operands),
                ("result", definition.results),
                ("attribute", definition.attributes),
            ):
                notes += [
                    note(f"it is {kind} '{slot.name}' of '{definition.name}'", slot.origin)
                    for slot in slots
                    if slot.constraint is constraint
                ][:1]
        others = [v for other, v in values.items() if v and other.role == "type"]
        given = (
            f", given {spell_types(self.context, list(dict.fromkeys(others)))}" if others else ""
        )
        subject = (
            f"'{self.context.spell(value, limit=200)}' does not fit"
            if value
            else f"no {variable.role} fits"
        )
        headline = note(f"{subject} every place where it stands{given}")
        self._obstacle = (len(values), (headline, *dict.fromkeys(notes)))

    def _never_matches(self) -> Diagnostic:
        pattern = self.pattern
        if self._obstacle[1]:
            scope = " at any listed type" if self.unbounded_types else ""
            reason, *notes = self._obstacle[1]
            message = f"can never match{scope}: {reason.message}"
            return pattern.problem(message, None, *notes)._replace(
                location=reason.location or pattern.problem("").location
            )
        if self._sketcher.furthest == len(pattern.matched):
            return pattern.problem("can never match: it takes a result that does not exist")
        node = pattern.matched[self._sketcher.furthest]
        definition = self._definitions[node]
        message = (
            f"can never match: '{definition.name}' has {_counted(definition.operands, 'operand')} "
            f"and {_counted(definition.results, 'result')}, which the pattern's do not fit"
        )
        return pattern.problem(message, node.origin, note("it is defined here", definition.origin))


def _counted(slots: Sequence[Slot], noun: str) -> str:
    singles = sum(slot.variadicity == "single" for slot in slots)
    more = " or more" if singles < len(slots) else ""
    return f"{singles}{more} {noun}{'' if singles == 1 and not more else 's'}"


def _rank(choices: Choices) -> tuple[bool, int]:
    return not choices.complete, len(choices.values) * (1 if choices.complete else -1)
