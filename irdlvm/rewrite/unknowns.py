"""When the verifier's word on a few values of an attribute holds for all the others."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from irdlvm.ir import Attribute, DenseElementsAttr, FloatAttr, IntegerAttr
from irdlvm.ir.editable import EditableOperation
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition
from irdlvm.rewrite.admission import Admission, is_symbolic, ties
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.planning import Plan, types_of
from irdlvm.rewrite.samples import OTHER_ATTRIBUTES
from irdlvm.rewrite.sketches import Sketch, Variable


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
    for operation in plan.created:
        definition = definition_of(plan.context, operation.name)
        if definition is None or _outline(operation) in matched:
            continue
        for slot in definition.attributes:
            value = operation.attributes.get(slot.name)
            if value is None or not is_symbolic(value):
                continue
            own = [(variable, k) for variable, k, _ in positions if values[variable] is value]
            known = c.AllOf(constraint for _, constraint in own)
            is_number = isinstance(stand_ins[value], IntegerAttr | FloatAttr | DenseElementsAttr)
            is_typed = any(variable.type for variable, _ in own)
            if is_number and (is_typed or not _admits_others(known)):
                # Numbers are tried around all that a constraint names, but Python code names none.
                needed = [part for part in _conjuncts(slot.constraint) if _has_predicate(part)]
            else:
                needed = [slot.constraint]
            if (
                definition.verifier is not None
                or not _implies(known, c.AllOf(needed))
                or (not is_number and _is_related(definition, operation, slot.name))
            ):
                return operation, slot.name
    return None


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
    reached = {s.name: ties(s.constraint) for s in definition.attributes if s.name in given}
    return any(
        given[other] is not given[name] and not reached[name].isdisjoint(theirs)
        for other, theirs in reached.items()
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
