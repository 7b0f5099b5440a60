"""Working out the values of constraints from the values of others.

The result is a recipe, which a format compiles and `Context.infer_result_types` follows.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.irdl.model import Definition, TypeDefinition

Lookup = Callable[[str], Definition | None]
_MAX_RECIPE_STEPS = 200  # Shared parts would otherwise double at each level.


class Recipe(NamedTuple):
    """The steps:

    constant   `detail` is the attribute
    parameter  child `detail[1]` of an input of kind `detail[0]`
    part       the part of the input that `detail` names
    build      the attribute of kind `detail` with the inputs as parameters
    shaped     the type with the shape and the element of the inputs

    Any other step is a source that the caller supplied.
    """

    step: str
    detail: object = None
    inputs: tuple[Recipe, ...] = ()
    steps: int = 1


def _recipe(step: str, detail: object, *inputs: Recipe) -> Recipe:
    return Recipe(step, detail, inputs, 1 + sum(recipe.steps for recipe in inputs))


def derive(
    wanted: Iterable[c.Constraint], sources: Mapping[c.Constraint, Recipe], lookup: Lookup
) -> dict[c.Constraint, Recipe]:
    """A recipe for each constraint whose value the sources determine."""
    known: dict[c.Constraint, Recipe] = {}
    for constraint, recipe in sources.items():
        _learn(known, constraint, recipe, lookup)
    pending = c.reachable(constraint for constraint in wanted if constraint not in known)
    while True:
        before = len(known)
        for constraint in pending:
            if constraint not in known and (made := _make(constraint, known, lookup)):
                _learn(known, constraint, made, lookup)
        if len(known) == before:
            return known


def _learn(
    known: dict[c.Constraint, Recipe], first: c.Constraint, its_recipe: Recipe, lookup: Lookup
) -> None:
    """Record a value, and the values inside it."""
    queue = [(first, its_recipe)]
    for constraint, recipe in queue:
        if constraint in known or recipe.steps > _MAX_RECIPE_STEPS:
            continue
        if isinstance(constraint, c.Is):
            known[constraint] = Recipe("constant", constraint.value)
        elif not isinstance(constraint, c.Each):
            known[constraint] = recipe
        if isinstance(constraint, c.AllOf | c.AnyOf):
            if isinstance(constraint, c.AllOf) or len(set(constraint.inputs)) == 1:
                queue += [(part, recipe) for part in constraint.inputs]
        elif isinstance(constraint, c.Projection):
            queue.append((constraint.inner, _recipe("part", constraint.function, recipe)))
        elif isinstance(constraint, c.Parametric):
            ways = accesses(constraint.kind, lookup)
            for inner, how in zip(constraint.inputs, ways, strict=False):
                step = (
                    ("part", how) if isinstance(how, str) else ("parameter", (constraint.kind, how))
                )
                queue.append((inner, _recipe(*step, recipe)))


def accesses(kind: str, lookup: Lookup) -> list[int | str]:
    """How to get each parameter. Nothing for a kind that only a Python view can take apart."""
    if kind in parts.BUILTINS:
        return [parameter.access for parameter in parts.BUILTIN_PARAMETERS.get(kind, ())]
    definition = lookup(kind)
    return list(range(len(definition.parameters))) if isinstance(definition, TypeDefinition) else []


def _make(
    constraint: c.Constraint, known: Mapping[c.Constraint, Recipe], lookup: Lookup
) -> Recipe | None:
    if isinstance(constraint, c.Is):
        return Recipe("constant", constraint.value)
    if isinstance(constraint, c.Base | c.Parametric):
        return _make_of_kind(constraint, known, lookup)
    if isinstance(constraint, c.AnyOf) and len(set(constraint.inputs)) == 1:
        return known.get(constraint.inputs[0])
    if not isinstance(constraint, c.AllOf):
        return None
    found: dict[str, Recipe] = {}
    for part in conjuncts(constraint):
        if part in known:
            return known[part]
        if isinstance(part, c.Projection) and part.inner in known:
            found[part.function] = known[part.inner]
    element = found.get("elementwise") or found.get("element")
    return (
        _recipe("shaped", None, found["shape"], element) if element and "shape" in found else None
    )


def _make_of_kind(
    constraint: c.Base | c.Parametric, known: Mapping[c.Constraint, Recipe], lookup: Lookup
) -> Recipe | None:
    kind = constraint.kind
    if kind in parts.BUILTINS:
        if kind in parts.SINGLETONS:
            return Recipe("constant", Attribute(kind))
        if kind[0] == "#" or kind == "!builtin.unranked_memref" or not constraint.inputs:
            return None
    else:
        definition = lookup(kind)
        if not isinstance(definition, TypeDefinition):
            return None
        if len(definition.parameters) != len(constraint.inputs):
            return None
    if all(inner in known for inner in constraint.inputs):
        return _recipe("build", kind, *(known[inner] for inner in constraint.inputs))
    return None


def conjuncts(constraint: c.Constraint) -> list[c.Constraint]:
    """The constraint, and all that `all_of` demands of the same attribute."""
    found = [constraint]
    seen = {constraint}
    for current in found:
        if isinstance(current, c.AllOf):
            fresh = [part for part in dict.fromkeys(current.inputs) if part not in seen]
            seen.update(fresh)
            found += fresh
    return found


def follow(recipe: Recipe) -> Attribute | None:
    """The value of a recipe whose sources are constants, or None if they do not fit."""
    found = [follow(inner) for inner in recipe.inputs]
    inputs = [value for value in found if value is not None]
    if len(inputs) < len(found):
        return None
    match recipe.step, recipe.detail:
        case "constant", Attribute() as value:
            return value
        case "parameter", (str() as kind, int() as index) if inputs[0].kind == kind:
            return parts.access(inputs[0], index)
        case "part", str() as function:
            return parts.project(function, inputs[0])
        case "build", str() as kind:
            return parts.build(kind, inputs)
        case "shaped", _:
            return parts.build_shaped(*inputs)
    return None
