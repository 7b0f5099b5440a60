"""The families of types and attributes at which IRDL accepts what a pattern matches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.diagnostics import Diagnostic, DiagnosticError, LoadError, error, note
from irdlvm.ir import I1, Attribute
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.prove import Options
from irdlvm.rewrite.instances.holes import NUMBERS
from irdlvm.rewrite.instances.sketches import Sketch, SketchedOperation, Variable
from irdlvm.rewrite.matching import definition_of, spans
from irdlvm.rewrite.planning import spell_types, unknown_operation
from irdlvm.rewrite.reading import OperationNode, Pattern
from irdlvm.semantics import Semantics
from irdlvm.semantics.values import element_of
from irdlvm.solve import Application, Compound, Family, Form, Limits, Solver, Unknown


class Match(NamedTuple):
    """A family for one sketch. An attribute that has no unknown is absent."""

    sketch: Sketch
    unknowns: Mapping[Variable, Unknown]
    family: Family

    def narrowed(self, families: Sequence[Family]) -> list[Match]:
        return [self._replace(family=family) for family in families]


def definitions_of(context: Context, pattern: Pattern) -> dict[OperationNode, OperationDefinition]:
    found, problems = {}, []
    for node in (*pattern.matched, *pattern.created):
        verb = "matches" if node in pattern.matched else "creates"
        if definition := definition_of(context, node.name):
            found[node] = definition
        elif node.name is None:
            message = "matches an operation of any name, so its meaning is unknown"
            problems.append(pattern.doubt(message, node.origin))
        else:
            word = pattern.doubt if context.check_operation(node.name).ok else pattern.problem
            problems.append(word(f"{verb} {unknown_operation(context, node.name)}", node.origin))
    if problems:
        raise DiagnosticError(*problems)
    return found


def is_builtin_constant(semantics: Semantics, definition: OperationDefinition) -> bool:
    is_built_in = semantics.has_meaning(definition.name) and not semantics.defines(definition.name)
    return is_built_in and "constant_like" in definition.traits


def matches_of(
    solver: Solver,
    sketch: Sketch,
    operations: Sequence[SketchedOperation],
    literals: Sequence[Variable] = (),
) -> Iterator[Match]:
    """With each optional attribute there or not. `literals` are taken to be spelled as numbers."""
    variables = sketch.variables
    optional = [variable for variable in variables if variable.may_be_absent]
    for absent in product(*(((variable,), ()) for variable in optional)):
        problem, unknowns = solver.problem(), {}
        for variable in (v for v in variables if (v,) not in absent):
            new = problem.type if variable.role == "type" else problem.attribute
            unknowns[variable] = problem.constant(variable.fixed) if variable.fixed else new()
        for variable, unknown in unknowns.items():
            if variable.type:
                problem.equate(problem.part(unknown, "type_of"), unknowns[variable.type])
            if variable in literals:
                problem.restrict(unknown, [*NUMBERS, "#builtin.array"])
        for operation in operations:
            application = _application(operation, unknowns)
            if any(variable in literals for variable in operation.attributes.values()):
                # What else it asks of the spelling would only multiply the families.
                plain = operation.definition._replace(requirements=())
                application = application._replace(definition=plain)
            problem.add(application)
        yield from (Match(sketch, unknowns, family) for family in problem.families())


def _application(operation: SketchedOperation, unknowns: Mapping[Variable, Unknown]) -> Application:
    operands, results = (
        [[unknowns[values[index].type] for index in span] for span in spans(sizes)]
        for values, sizes in (
            (operation.operands, operation.operand_sizes),
            (operation.results, operation.result_sizes),
        )
    )
    given = {name: unknowns[v] for name, v in operation.attributes.items() if v in unknowns}
    return Application(operation.definition, operands, results, given)


def longest_groups(solver: Solver, definition: OperationDefinition) -> int | None:
    """The most values that one of the operation's groups may have, or None if there is no bound."""
    problem = solver.problem()
    operands, results = (
        [problem.types() for _ in slots] for slots in (definition.operands, definition.results)
    )
    optional = [slot.name for slot in definition.attributes if slot.variadicity != "single"]
    attributes = {
        s.name: problem.attribute() for s in definition.attributes if s.name not in optional
    }
    if any(slot.default for slot in definition.attributes):  # A default might pass for a bound.
        return None
    problem.add(Application(definition, operands, results, attributes))
    lengths = [problem.part(group, "length") for group in (*operands, *results)]
    most = 0
    for family in problem.families():
        for form in map(family.__getitem__, lengths):
            high = getattr(form, "value", getattr(form, "high", None))
            if high is None:
                return None
            most = max(most, high)
    return most


def open_types(matches: Sequence[Match]) -> list[Variable]:
    """The variables whose type is not the same in all the matches."""
    values: dict[Variable, set[Attribute | None]] = {}
    for _, unknowns, family in matches:
        for variable in (each for each in unknowns if each.role == "type"):
            values.setdefault(variable, set()).add(family.value(unknowns[variable]))
    return [variable for variable, found in values.items() if None in found or len(found) > 1]


def given_types(context: Context, options: Options) -> list[Attribute]:
    types = []
    for text in options.types:
        try:
            types.append(context.parse_attribute(text))
        except DiagnosticError as failure:
            raise LoadError(error(f"the type '{text}': {failure.diagnostics[0].message}")) from None
        if not types[-1].is_type:
            raise LoadError(error(f"'{text}' is not a type"))
    return types


def at_types(matches: Sequence[Match], types: Sequence[Attribute]) -> list[Match]:
    """The parts of one sketch's matches in which each open type is listed, or follows from those.

    A condition may also be an `i1` or a mask of them.
    """
    found: dict[object, Match] = {}
    seen: set[frozenset[tuple[Variable, Attribute]]] = set()
    pending = [(frozenset[tuple[Variable, Attribute]](), matches)]
    for given, parts in pending:
        variables = open_types(parts)
        if all(_is_truth(p.family[p.unknowns[v]]) for p in parts for v in variables) and (
            given or not variables
        ):
            found |= {repr([p.family[u] for u in p.unknowns.values()]): p for p in parts}
            continue
        for variable, type_ in product(variables, types):
            if (more := given | {(variable, type_)}) not in seen:
                seen.add(more)
                narrower = [
                    part
                    for match in parts
                    for part in match.narrowed(
                        match.family.narrow({match.unknowns[variable]: type_})
                    )
                ]
                pending += [(more, narrower)] if narrower else []
    return list(found.values())


def _is_truth(form: Form) -> bool:
    if isinstance(form, Compound):
        return form.kind in ("!builtin.vector", "!builtin.tensor") and I1 in form.parameters
    return isinstance(form, Attribute) and element_of(form) is I1


def why_no_types_fit(solver: Solver, pattern: Pattern, sketch: Sketch) -> Diagnostic:
    """Blames the first operation that the others leave no types or attributes for."""
    context, operations = solver.context, sketch.operations
    count = next(
        (
            n
            for n in range(len(operations))
            if not any(matches_of(solver, sketch, operations[: n + 1]))
        ),
        len(operations) - 1,
    )
    blamed = operations[count]
    notes = [note("it is defined here", blamed.definition.origin)]
    for match in matches_of(solver, sketch, operations[:count]):
        if example := match.family.example(Limits(doubtful=True)):
            application = _application(blamed, match.unknowns)
            types = list(
                dict.fromkeys(example[u] for v, u in match.unknowns.items() if v.role == "type")
            )
            for refusal in application.check(context, example.__getitem__).diagnostics[:1]:
                notes.insert(
                    0, note(f"at {spell_types(context, types)}, for one: {refusal.message}")
                )
            break
    message = (
        f"can never match: '{blamed.definition.name}' accepts none of the types and attributes "
        "that the rest of the pattern allows"
    )
    return pattern.problem(message, blamed.node.origin, *notes)


def why_no_sketch(
    pattern: Pattern, definitions: Mapping[OperationNode, OperationDefinition], furthest: int
) -> Diagnostic:
    if furthest == len(pattern.matched):
        return pattern.problem("can never match: it takes a result that does not exist")
    node = pattern.matched[furthest]
    definition = definitions[node]
    message = (
        f"can never match: '{definition.name}' has {_counted(definition.operands, 'operand')} "
        f"and {_counted(definition.results, 'result')}, which the pattern's do not fit"
    )
    return pattern.problem(message, node.origin, note("it is defined here", definition.origin))


def _counted(slots: Sequence[Slot], noun: str) -> str:
    singles = sum(slot.variadicity == "single" for slot in slots)
    more = " or more" if singles < len(slots) else ""
    return f"{singles}{more} {noun}{'' if singles == 1 and not more else 's'}"
