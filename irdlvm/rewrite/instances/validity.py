"""Whether a rewrite builds valid IR at every member of a family, and wherever it matches."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from irdlvm.diagnostics import Diagnostic, DiagnosticError
from irdlvm.ir import Attribute, DenseArrayAttr, DenseElementsAttr, IntegerAttr
from irdlvm.ir.editable import EditableOperation, EditableValue
from irdlvm.irdl import parts
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition
from irdlvm.rewrite.instances.examples import Instance
from irdlvm.rewrite.instances.holes import INTEGER
from irdlvm.rewrite.instances.matches import is_builtin_constant
from irdlvm.rewrite.instances.rules import without_settled_rules
from irdlvm.rewrite.matching import definition_of, spans
from irdlvm.rewrite.natives import some_number
from irdlvm.rewrite.planning import Plan, types_of
from irdlvm.rewrite.verifiers import fits_anywhere, looks_around
from irdlvm.semantics import Semantics
from irdlvm.semantics.instances import COMPUTED
from irdlvm.solve import Application, Compound, Family, Form, Solver, group_sizes
from irdlvm.solve.applications import Given
from irdlvm.solve.unknowns import number_attribute


class Creation(NamedTuple):
    """An operation that a plan creates, with what the example's parts stand for in their place."""

    operation: EditableOperation
    application: Application


def creations(semantics: Semantics, instance: Instance, plan: Plan) -> Iterator[Creation]:
    """Those that differ among the members. The plan has had the others verified."""
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        is_computed = any(value.kind == COMPUTED for value in operation.attributes.values())
        if definition is None or (is_computed and is_builtin_constant(semantics, definition)):
            continue
        operands, results = (
            [general(type_, instance.forms) for type_ in types_of(values)]
            for values in (operation.operands, operation.results)
        )
        attributes = {
            name: _general_attribute(value, instance.forms)
            for name, value in operation.attributes.items()
            if name not in SEGMENT_ATTRIBUTES.values()
        }
        if not all(isinstance(f, Attribute) for f in (*operands, *results, *attributes.values())):
            inputs = _grouped(operation, definition, "operand", operands)
            outputs = _grouped(operation, definition, "result", results)
            application = Application(definition, inputs, outputs, attributes)
            yield Creation(operation, without_settled_rules(application))


def general(type_: Attribute, forms: Mapping[Attribute, Form]) -> Form:
    """What a type of the example is at every member."""
    if type_ in forms:
        return forms[type_]
    is_builtin = type_.kind in parts.BUILTINS
    inner = tuple(
        general(part, forms) if is_builtin or not isinstance(part, IntegerAttr) else part
        for part in (parts.parameters_of(type_) if type_.is_type or not is_builtin else ())
    )
    is_known = all(isinstance(form, Attribute) for form in inner)
    return type_ if is_known else Compound(None, type_.kind, inner)


def _general_attribute(value: Attribute, forms: Mapping[Attribute, Form]) -> Form:
    if value.kind == COMPUTED:  # `doubts_of_numbers` checks that any other number does as well.
        value = some_number(value.parameters[0])
    if isinstance(value, DenseElementsAttr) and value.type in forms:
        return Compound(None, value.kind, (forms[value.type],))
    if not isinstance(value, IntegerAttr):
        return general(value, forms) if value.is_type or value.kind not in parts.BUILTINS else value
    type_ = general(value.type, forms)
    if isinstance(type_, Attribute):
        return value
    return Compound(None, INTEGER, (number_attribute(value.value), type_))


def _grouped(
    operation: EditableOperation, definition: OperationDefinition, kind: str, forms: Sequence[Given]
) -> list[Sequence[Given]]:
    slots = definition.operands if kind == "operand" else definition.results
    given = operation.attributes.get(SEGMENT_ATTRIBUTES[kind])
    sizes = (
        given.values if isinstance(given, DenseArrayAttr) else next(group_sizes(slots, len(forms)))
    )
    return [forms[span.start : span.stop] for span in spans(sizes)]


def parts_by_validity(family: Family, creation: Creation) -> tuple[list[Family], bool]:
    """The family cut where the operation's validity changes, and whether it is always valid."""
    found = family.partition(creation.application)
    return [part for part, _ in found], all(is_valid for _, is_valid in found)


def may_be_invalid(plan: Plan, operation: EditableOperation) -> Diagnostic:
    message = (
        f"builds IR that may be invalid: '{operation.name}' is not known to accept every type and "
        "attribute that is matched for it"
    )
    return plan.pattern.doubt(message, operation.origin)


def check_other_uses(plan: Plan) -> None:
    """A pattern matches whoever else uses the results, so it must leave those users whole."""
    ancestors, at_root = plan.slice(plan.root.operands), _defined_before(plan, plan.root)
    for operation in plan.created:
        if not at_root.issuperset(operation.operands):
            reason = (
                f"builds invalid IR when an operand of the new '{operation.name}' is not defined "
                "before the root, where that is created"
            )
            raise DiagnosticError(plan.pattern.problem(reason, operation.origin))
    for operation, replacement in plan.removed.items():
        message = None
        is_shared = not plan.has_no_other_uses(operation)
        if replacement is None and operation.results:
            message = is_shared and (
                f"builds invalid IR when the result of '{operation.name}' is still used: replace "
                "it, or leave it to be dropped once it is dead"
            )
        elif operation in ancestors and any(v.owner in plan.created for v in replacement or ()):
            message = (
                f"builds invalid IR when '{operation.name}' has a use before the root: its "
                "replacement is created at the root"
            )
        elif not _defined_before(plan, operation).issuperset(replacement or ()):
            message = (
                f"builds invalid IR when '{operation.name}' has a use before its replacement is "
                "defined: nothing in the match says which comes first"
            )
        if message:
            raise DiagnosticError(plan.pattern.problem(message, plan.removal_origins[operation]))


def doubts_of_numbers(solver: Solver, semantics: Semantics, plan: Plan) -> Iterator[Diagnostic]:
    """The verifier has seen one number in the place of each that a native computes."""
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        if definition is None or is_builtin_constant(semantics, definition):
            continue
        for key, value in operation.attributes.items():
            if value.kind == COMPUTED and not _takes_any_number(solver, operation, definition, key):
                message = (
                    f"builds IR that may be invalid: '{operation.name}' is not known to accept "
                    f"every value that is computed for its attribute '{key}'"
                )
                yield plan.pattern.doubt(message, operation.origin)


def _takes_any_number(
    solver: Solver, operation: EditableOperation, definition: OperationDefinition, key: str
) -> bool:
    """Whether the operation, if it takes one number for the attribute, takes all of that type."""
    problem = solver.problem()
    operands, results = (
        _grouped(operation, definition, kind, [problem.type() for _ in values])
        for kind, values in (("operand", operation.operands), ("result", operation.results))
    )
    names = operation.attributes.keys() - SEGMENT_ATTRIBUTES.values()
    attributes = {name: problem.attribute() for name in sorted(names)}
    one, other = attributes[key], problem.attribute()
    for number in (one, other):
        problem.restrict(number, [some_number(operation.attributes[key].parameters[0]).kind])
    problem.equate(problem.part(one, "type_of"), problem.part(other, "type_of"))
    problem.add(Application(definition, operands, results, attributes))
    changed = Application(definition, operands, results, attributes | {key: other})
    return all(family.implies(changed) for family in problem.families())


def doubts_of_place(solver: Solver, plan: Plan) -> Iterator[Diagnostic]:
    """The program around the root is not known."""
    root = definition_of(plan.context, plan.root.name)
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        if root is None or definition is None or _outline(operation) == _outline(plan.root):
            continue
        if not fits_anywhere(solver, definition, root) or looks_around(
            plan.context, definition, *plan.as_verified(operation)
        ):
            message = (
                f"builds IR that may be invalid: '{operation.name}' is not known to be valid in "
                "the place of the root"
            )
            yield plan.pattern.doubt(message, operation.origin)


def _outline(operation: EditableOperation) -> tuple[object, ...]:
    types = types_of(operation.operands), types_of(operation.results)
    return operation.name, types, dict(operation.attributes)


def _defined_before(plan: Plan, operation: EditableOperation) -> set[EditableValue]:
    """The values that come before the operation in every program that matches."""
    earlier = plan.slice(operation.operands)
    made = plan.created if plan.root in (*earlier, operation) else []
    return {
        *(operand for user in (*earlier, operation) for operand in user.operands),
        *(result for owner in (*earlier, *made) for result in owner.results),
    }
