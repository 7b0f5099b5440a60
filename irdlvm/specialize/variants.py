"""Finding where the wanted types go in an operation, and the definition that has only those."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from itertools import islice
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

MAX_CHOICES = 1024  # Of types for the open places of one operation.
_SHAPED = ("!builtin.tensor", "!builtin.vector", "!builtin.memref")
Signature = tuple[Form, ...]  # Of the operand groups, then of the result groups.
_Key = tuple[tuple[Attribute, ...], ...]  # The wanted types in each group that leaves a choice.


class NotSpecialized(Exception):
    """Its text says why."""


class Variant(NamedTuple):
    """An operation with some of the wanted types in its open places."""

    label: tuple[Attribute | None, ...]  # The types for its name. None is a group left open.
    groups: tuple[tuple[Form, ...], ...]  # What each may be. Without forms, it stays as it was.

    @property
    def types(self) -> list[Attribute | None]:
        """The one type of each group that has one."""
        return [x[0] if len(x) == 1 and isinstance(x[0], Attribute) else None for x in self.groups]


def variants_of(
    solver: Solver, definition: OperationDefinition, types: Sequence[Attribute]
) -> list[Variant] | None:
    """None if its types are fixed already. A variadic group gets one type for all its values."""
    problem = solver.problem()
    operands = [[problem.type()] for _ in definition.operands]
    results = [[problem.type()] for _ in definition.results]
    required = [slot.name for slot in definition.attributes if slot.variadicity == "single"]
    attributes = {name: problem.attribute() for name in required}
    problem.add(Application(definition, operands, results, attributes))
    unknowns = [unknown for [unknown] in (*operands, *results)]
    found: dict[_Key, list[Signature]] = {}
    try:
        families = problem.families()
        values = [{family.value(unknown) for family in families} for unknown in unknowns]
        is_open = [len(each) > 1 or None in each for each in values]
        if not any(is_open):
            return None
        filled = (x for family in families for x in _filled(family, unknowns, types, set()))
        choices = list(islice(filled, MAX_CHOICES + 1))
        if len(choices) > MAX_CHOICES:
            raise NotSpecialized(f"its types can be chosen in over {MAX_CHOICES} ways")
        for family in choices:
            forms = tuple(family[unknown] for unknown in unknowns)
            key = tuple(
                tuple(_wanted_in(x, types)) * y for x, y in zip(forms, is_open, strict=True)
            )
            # Only the VM knows the rules. What it leaves undecided may be valid.
            if any(key) and family.example(Limits(doubtful=True)):
                found.setdefault(key, []).append(forms)
    except OutOfSteps:
        raise NotSpecialized("its constraints are too hard to solve") from None
    keys = [key for key in found if not any(_fixes_more(other, key) for other in found)]
    keys.sort(key=lambda key: [[*map(types.index, group)] or [len(types)] for group in key])
    labels = _labels(keys, is_open)
    return [Variant(labels[key], _plainest(key, found[key])) for key in keys]


def _inner(form: Form) -> Sequence[Form]:
    """A tensor's encoding or a memref's layout may be anything, but is not meant to be a type."""
    if isinstance(form, Attribute):
        return form.parameters[:1] if form.kind in _SHAPED else form.parameters
    if isinstance(form, Compound):
        return form.parameters[1:2] if form.kind in _SHAPED else form.parameters
    return ()


def _places(form: Form) -> Iterator[Compound | Open]:
    """The types that are not fixed, the outermost first."""
    if isinstance(form, Open):
        has_types = any(isinstance(x, Attribute) and x.is_type for x in form.domain)
        if has_types or not form.domain.isdisjoint(TYPES):
            yield form
    elif isinstance(form, Compound):
        if form.kind[0] == "!":
            yield form
        for each in _inner(form):
            yield from _places(each)


def _filled(
    family: Family, unknowns: Sequence[Unknown], types: Sequence[Attribute], passed: Set[object]
) -> Iterator[Family]:
    """Each way to put wanted types in the places, or inside them."""
    places = (x for unknown in unknowns for x in _places(family[unknown]))
    place = next((x for x in places if x.unknown not in passed), None)
    if place is None or place.unknown is None:
        yield family
        return
    narrowed = [each for type_ in types for each in family.narrow({place.unknown: type_})]
    if not narrowed or any(any(_places(each)) for each in _inner(place)):
        narrowed.append(family)
    for each in narrowed:
        yield from _filled(each, unknowns, types, {*passed, place.unknown})


def _wanted_in(form: Form, types: Sequence[Attribute]) -> Iterator[Attribute]:
    if isinstance(form, Attribute) and form in types:
        yield form
    else:
        for each in _inner(form):
            yield from _wanted_in(each, types)


def _fixes_more(key: _Key, other: _Key) -> bool:
    return {i for i, x in enumerate(key) if x} > {i for i, x in enumerate(other) if x}


def _labels(
    keys: Sequence[_Key], is_open: Sequence[bool]
) -> dict[_Key, tuple[Attribute | None, ...]]:
    """Each type once, unless that would not tell the variants apart."""
    short = {key: tuple(dict.fromkeys(x for group in key for x in group)) for key in keys}
    if all(count == 1 for count in Counter(short.values()).values()):
        return dict(short)
    return {
        key: tuple(x for group, y in zip(key, is_open, strict=True) if y for x in group or [None])
        for key in keys
    }


def _size(form: Form) -> int:
    return 1 + sum(map(_size, _inner(form)))


def _outline(form: Form) -> object:
    if isinstance(form, Compound):
        return form.kind, *map(_outline, form.parameters)
    return form if isinstance(form, Attribute) else None


def _plainest(key: _Key, signatures: Sequence[Signature]) -> tuple[tuple[Form, ...], ...]:
    """Where `f32` will do, the copy is for that, and not for vectors of it too."""
    sizes = [sum(_size(x) for x, y in zip(each, key, strict=True) if y) for each in signatures]
    kept = [each for each, size in zip(signatures, sizes, strict=True) if size == min(sizes)]
    groups = []
    for wanted, column in zip(key, zip(*kept, strict=True), strict=True):
        forms = tuple({_outline(form): form for form in column}.values())
        is_fixed = len(forms) == 1 and isinstance(forms[0], Attribute)
        groups.append(forms if wanted or is_fixed else ())
    return tuple(groups)


def _constraint(form: Form) -> c.Constraint:
    if isinstance(form, Compound) and form.kind[0] == "!":
        return c.Parametric(form.kind, map(_constraint, form.parameters))
    return c.Is(form) if isinstance(form, Attribute) else c.Any()


def definition_of(
    original: OperationDefinition, variant: Variant, name: str
) -> OperationDefinition:
    """It allows nothing that the original does not."""
    groups = (*original.operands, *original.results)
    others = c.in_definition_order(original._replace(operands=(), results=()).roots)
    is_tied = not {*others}.isdisjoint(c.in_definition_order(x.constraint for x in groups))
    # The solver has seen one value in each group, so it has not seen all that a list asks.
    is_settled = (
        all(variant.types)
        and not is_tied
        and not any(isinstance(x, c.Predicate) for x in c.reachable(original.roots))
        and all(x.variadicity == "single" for x in groups)
    )
    constants: dict[Form, c.Constraint] = {}

    def narrowed(slot: Slot, forms: Sequence[Form]) -> Slot:
        if not forms:
            return slot
        made = c.AnyOf(map(_constraint, forms)) if forms[1:] else _constraint(forms[0])
        if isinstance(made, c.Is):
            made = constants.setdefault(made.value, made)
        made = c.Each(made) if c.is_list(slot.constraint) else made
        made.name = made.name or f"%{slot.name}"
        return slot._replace(constraint=made if is_settled else c.AllOf([slot.constraint, made]))

    slots = tuple(map(narrowed, groups, variant.groups))
    count = len(original.operands)
    return original._replace(
        name=name, operands=slots[:count], results=slots[count:], constraints=()
    )
