"""When the verifier's word on a few values of an attribute holds for all the others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from irdlvm.ir import Attribute, DenseElementsAttr, FloatAttr, IntegerAttr
from irdlvm.ir.editable import EditableOperation
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, Requirement
from irdlvm.rewrite.instances.admission import Admission, is_symbolic, ties
from irdlvm.rewrite.instances.samples import OTHER_ATTRIBUTES
from irdlvm.rewrite.instances.sketches import Sketch, Variable, constraints_on
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.planning import Plan, types_of


def is_discerning(constraint: c.Constraint) -> bool:
    """Whether it may refuse one attribute and accept another of the same kind."""
    plain = c.Any | c.Base | c.Class | c.Is | c.Enum | c.AnyOf | c.AllOf
    return not all(isinstance(part, plain) for part in c.reachable([constraint]))


def unchecked_attribute(
    plan: Plan,
    sketch: Sketch,
    values: Mapping[Variable, Attribute | None],
    stand_ins: Mapping[Attribute, Attribute],
) -> tuple[EditableOperation, str] | None:
    """A created operation, and an attribute of it that may be invalid where it was not tried."""
    positions = [position for op in sketch.operations for position in op.positions()]
    matched = list(map(_outline, plan.matched))
    measured = {
        values[variable]
        for op in sketch.operations
        for name, variable in op.attributes.items()
        if _is_measured(op.definition, name)
    }
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        if definition is None or _outline(operation) in matched:
            continue
        for name, value in operation.attributes.items():
            if not is_symbolic(value):
                continue
            needed = constraints_on(definition, name)
            own = [(variable, k) for variable, k, _ in positions if values[variable] is value]
            known = c.AllOf(constraint for _, constraint in own)
            is_number = isinstance(stand_ins[value], IntegerAttr | FloatAttr | DenseElementsAttr)
            is_typed = any(variable.type for variable, _ in own)
            if is_number and (is_typed or not _admits_others(known)):
                # Numbers are tried around all that a constraint names, but Python code names none.
                needed = [part for part in _conjuncts(c.AllOf(needed)) if _has_predicate(part)]
            if (
                plan.context.has_verifier(definition)
                or not _implies(known, c.AllOf(needed))
                or (not is_number and _is_related(definition, operation, name))
                or (_is_measured(definition, name) and value not in measured)
            ):
                return operation, name
    return None


def unchecked_place(plan: Plan) -> EditableOperation | None:
    """A created operation whose validity turns on what is around it, which is not known."""
    root = definition_of(plan.context, plan.root.name)
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        if root is None or definition is None or _outline(operation) == _outline(plan.root):
            continue
        if not fits_in_place_of(definition, root):
            return operation
    return None


def fits_in_place_of(definition: OperationDefinition, root: OperationDefinition) -> bool:
    """Whether what it asks of its surroundings holds wherever `root` is valid."""
    parents, requirements = definition.parents, definition.requirements
    return not (
        (parents and not (root.parents and set(root.parents) <= set(parents)))
        or any(_is_unmet(requirement, root) for requirement in requirements)
        # An operation that is checked alone does not go to a verifier that may look around.
        or (definition.verifier and (parents or requirements))
    )


def _is_unmet(wanted: Requirement, root: OperationDefinition) -> bool:
    """Whether it is about the parent, and may fail though the root is valid there."""
    return wanted.owner == "parent" and not any(
        known.path == wanted.path == "parent" and _implies(known.constraint, wanted.constraint)
        for known in root.requirements
    )


def _outline(operation: EditableOperation) -> tuple[object, ...]:
    types = types_of(operation.operands), types_of(operation.results)
    return operation.name, types, dict(operation.attributes)


def _admits_others(constraint: c.Constraint) -> bool:
    return any(Admission({}).admits(constraint, value) for value in OTHER_ATTRIBUTES)


def _has_predicate(constraint: c.Constraint) -> bool:
    return any(isinstance(part, c.Predicate) for part in c.reachable([constraint]))


def _conjuncts(constraint: c.Constraint) -> Iterator[c.Constraint]:
    found = [constraint]
    for part in found:
        if isinstance(part, c.AllOf):
            found += [inner for inner in dict.fromkeys(part.inputs) if inner not in found]
        else:
            yield part


def _is_related(definition: OperationDefinition, operation: EditableOperation, name: str) -> bool:
    """Whether the attribute must agree with another one, which its sample may do by chance."""
    given = operation.attributes
    reached = {key: set().union(*map(ties, constraints_on(definition, key))) for key in given}
    return any(
        given[other] is not given[name] and not reached[name].isdisjoint(theirs)
        for other, theirs in reached.items()
    )


def _is_measured(definition: OperationDefinition, name: str) -> bool:
    """Whether the attribute's length must agree with a rank, a width or the size of a group."""
    typed = c.reachable(slot.constraint for slot in (*definition.operands, *definition.results))
    return any(
        not ties(part.inner).isdisjoint(typed)
        for constraint in constraints_on(definition, name)
        for part in ties(constraint)
        if isinstance(part, c.Projection) and part.function == "length"
    )


def _implies(known: c.Constraint, needed: c.Constraint) -> bool:
    """Whether all that meets `known` meets `needed`, as far as their forms show."""

    @cache
    def same(a: c.Constraint, b: c.Constraint) -> bool:
        if type(a) is not type(b) or _settings(a) != _settings(b):
            return False
        return len(a.inputs) == len(b.inputs) and all(map(same, a.inputs, b.inputs))

    @cache
    def follows(a: c.Constraint, b: c.Constraint) -> bool:
        if isinstance(b, c.Any) or same(a, b):
            return True
        if isinstance(b, c.AllOf):
            return all(follows(a, part) for part in b.inputs)
        if isinstance(a, c.AnyOf):
            return all(follows(part, b) for part in a.inputs)
        if isinstance(a, c.AllOf) and any(follows(part, b) for part in a.inputs):
            return True
        if isinstance(b, c.AnyOf):
            return any(follows(a, part) for part in b.inputs)
        if isinstance(b, c.Base):
            return b.kind in _kinds(a)
        if isinstance(a, c.Range) and isinstance(b, c.Range):
            return b.low <= a.low and a.high <= b.high
        is_alike = type(a) is type(b) and _settings(a) == _settings(b)
        if is_alike and isinstance(a, c.Each | c.Sequence | c.Projection | c.Parametric):
            return len(a.inputs) == len(b.inputs) and all(map(follows, a.inputs, b.inputs))
        return False

    try:
        return follows(known, needed)
    except RecursionError:
        return False


def _settings(constraint: c.Constraint) -> dict[str, object]:
    return {k: v for k, v in vars(constraint).items() if k not in ("inputs", "name", "origin")}


def _kinds(constraint: c.Constraint) -> Sequence[str]:
    """The one kind that the constraint allows, if its form says so."""
    if isinstance(constraint, c.Each | c.Sequence):
        return ["#builtin.array"]
    if isinstance(constraint, c.Is):
        return [constraint.value.kind]
    return [constraint.kind] if isinstance(constraint, c.Parametric) else []
