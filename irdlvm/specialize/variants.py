"""Finding where a type goes in an operation, and the definition that has only that type."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.solve import (
    Application,
    Compound,
    Family,
    Form,
    Limits,
    Open,
    OutOfSteps,
    Solver,
    Unknown,
)
from irdlvm.solve.domains import TYPES

MAX_CHOICES = 256  # Of types for the open places of one operation.


class NotSpecialized(Exception):
    """Its text says why."""


class Variant(NamedTuple):
    """An operation with some of the wanted types in its open places."""

    types: tuple[Attribute, ...]
    forms: tuple[Form, ...]  # Of the operand groups, then of the result groups.

    @property
    def is_concrete(self) -> bool:
        return all(isinstance(form, Attribute) for form in self.forms)


def _places(form: Form) -> Iterator[Unknown]:
    """The innermost types that are not fixed."""
    if (isinstance(form, Open) and not form.domain.isdisjoint(TYPES)) or (
        isinstance(form, Open) and any(getattr(x, "is_type", False) for x in form.domain)
    ):
        yield form.unknown
    elif isinstance(form, Compound) and form.kind == "!builtin.integer":
        assert form.unknown is not None
        yield form.unknown
    elif isinstance(form, Compound):
        # A tensor's encoding or a memref's layout may be anything, but is not meant to be a type.
        is_shaped = form.kind in ("!builtin.tensor", "!builtin.vector", "!builtin.memref")
        for parameter in form.parameters[1:2] if is_shaped else form.parameters:
            yield from _places(parameter)


def _mentioned(forms: Sequence[Form], types: Sequence[Attribute]) -> tuple[Attribute, ...]:
    parts = (part for form in forms if isinstance(form, Attribute) for part in form.walk())
    return tuple(dict.fromkeys(part for part in parts if part in types))


def variants_of(
    solver: Solver, definition: OperationDefinition, types: Sequence[Attribute]
) -> list[Variant] | None:
    """None if its types are fixed already. A variadic group gets one type for all its values."""
    problem = solver.problem()
    operands, results = (
        [[problem.type()] for _ in x] for x in (definition.operands, definition.results)
    )
    required = (slot.name for slot in definition.attributes if slot.variadicity == "single")
    problem.add(
        Application(definition, operands, results, {x: problem.attribute() for x in required})
    )
    unknowns = [unknown for [unknown] in (*operands, *results)]
    found: dict[object, Variant] = {}
    try:
        families = problem.families()
        signatures = {tuple(map(family.value, unknowns)) for family in families}
        if len(signatures) == 1 and None not in next(iter(signatures)):
            return None
        for family in families:
            for variant in _variants_in(family, unknowns, types):
                key = (
                    variant.forms
                    if variant.is_concrete
                    else (variant.types, *map(_outline, variant.forms))
                )
                found.setdefault(key, variant)
    except OutOfSteps:
        raise NotSpecialized("its constraints are too hard to solve") from None
    return sorted(found.values(), key=lambda variant: [*map(types.index, variant.types)])


def _outline(form: Form) -> object:
    if isinstance(form, Compound):
        return form.kind, *map(_outline, form.parameters)
    return form if isinstance(form, Attribute) else None


def _variants_in(
    family: Family, unknowns: Sequence[Unknown], types: Sequence[Attribute]
) -> Iterator[Variant]:
    places = list(dict.fromkeys(x for unknown in unknowns for x in _places(family[unknown])))
    fitting = [[x for x in types if family.narrow({place: x})] for place in places]
    choices = list(islice(product(*fitting), MAX_CHOICES + 1))
    if len(choices) > MAX_CHOICES:
        raise NotSpecialized(f"its {len(places)} types can be chosen in over {MAX_CHOICES} ways")
    for chosen in choices:
        for narrowed in family.narrow(dict(zip(places, chosen, strict=True))):
            forms = tuple(narrowed[unknown] for unknown in unknowns)
            label = chosen or _mentioned(forms, types)
            # Only the VM knows the rules. What it leaves undecided may be valid.
            if label and narrowed.example(Limits(doubtful=True)):
                yield Variant(label, forms)


def _constraint(form: Form) -> c.Constraint:
    if isinstance(form, Compound) and form.kind[0] == "!":
        return c.Parametric(form.kind, map(_constraint, form.parameters))
    return c.Is(form) if isinstance(form, Attribute) else c.Any()


def definition_of(
    original: OperationDefinition, variant: Variant, name: str
) -> OperationDefinition:
    """It allows nothing that the original does not."""
    groups = (*original.operands, *original.results)
    others = original._replace(operands=(), results=()).roots
    is_tied = not {*c.in_definition_order(others)}.isdisjoint(
        c.in_definition_order(x.constraint for x in groups)
    )
    # The solver has seen one value in each group, so it has not seen all that a list asks.
    is_settled = (
        variant.is_concrete
        and not is_tied
        and not any(isinstance(x, c.Predicate) for x in c.reachable(original.roots))
        and all(x.variadicity == "single" for x in groups)
    )
    shared: dict[object, c.Constraint] = {}

    def narrowed(slot: Slot, form: Form) -> Slot:
        made = (
            shared.setdefault(form, c.Is(form))
            if isinstance(form, Attribute)
            else _constraint(form)
        )
        made.name = made.name or f"%{slot.name}"
        made = c.Each(made) if c.is_list(slot.constraint) else made
        return slot._replace(constraint=made if is_settled else c.AllOf([slot.constraint, made]))

    slots = tuple(map(narrowed, groups, variant.forms))
    count = len(original.operands)
    return original._replace(
        name=name, operands=slots[:count], results=slots[count:], constraints=()
    )
