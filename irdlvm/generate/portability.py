"""What is valid here, but would be refused by mlir-opt 22."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from functools import cache, lru_cache
from itertools import permutations

from irdlvm.context import Context
from irdlvm.generate.drafts import region_slots
from irdlvm.generate.sketches import Definitions, Sketch
from irdlvm.ir import Attribute, Opaque
from irdlvm.irdl import constraints as c
from irdlvm.irdl.parts import ANY_TYPE, BUILTINS

_PLAIN = (c.Any, c.Is, c.Base, c.Parametric, c.AnyOf, c.AllOf)
_CONTAINERS = ("!builtin.vector", "!builtin.memref", "!builtin.unranked_memref")
_MAX_PERMUTED = 4
_Use = tuple[c.Constraint, Attribute]


class Portability:
    def __init__(self, context: Context, definitions: Definitions, newer: Collection[str]) -> None:
        """`newer` has "OPERATION:ATTRIBUTE" for each attribute that MLIR 22 lacks."""
        self._context = context
        self._definitions = definitions
        self._newer = newer
        self._is_read_greedily = cache(self._has_plain_choices)
        self._accepts_attribute = lru_cache(4096)(self._parameters_hold)

    def allows(self, sketch: Sketch) -> bool:
        for each in sketch.walk():
            if self._newer and any(f"{each.name}:{k}" in self._newer for k, _ in each.attributes):
                return False
            if any(map(_is_misread, (*each.types(), *(value for _, value in each.attributes)))):
                return False
            is_greedy = self._is_read_greedily(self._definitions(each.name).dialect)
            if is_greedy and not self._positions_hold(each):
                return False
        return True

    def _has_plain_choices(self, name: str) -> bool:
        """Whether mlir-opt would verify the dialect from its IRDL, and meet an `any_of`."""
        dialect = self._context.dialect(name) if self._context.has_own_dialect(name) else None
        roots = [x for each in dialect.definitions.values() for x in each.roots] if dialect else []
        reached = c.reachable(roots)
        return (
            all(isinstance(x, _PLAIN) for x in reached)
            and not any(isinstance(x, c.Parametric) and x.kind in BUILTINS for x in reached)
            and any(isinstance(x, c.AnyOf) for x in reached)
        )

    def _positions_hold(self, sketch: Sketch) -> bool:
        definition, given = self._definitions(sketch.name), dict(sketch.attributes)
        slots, groups = definition.operands + definition.results, sketch.operands + sketch.results
        values = [(x.constraint, t) for x, group in zip(slots, groups, strict=True) for t in group]
        for slot, region in zip(region_slots(definition, sketch), sketch.regions, strict=True):
            pairs = zip(slot.arguments or (), region[0].arguments if region else (), strict=False)
            values += [(argument.constraint, type_) for argument, type_ in pairs]
        named = [(x.constraint, given[x.name]) for x in definition.attributes if x.name in given]
        # It takes the attributes first, in an order that varies from run to run.
        orders = permutations(named) if len(named) <= _MAX_PERMUTED else (named, named[::-1])
        return all(_hold_greedily([*order, *values]) for order in orders) and all(
            self._accepts_attribute(attribute) for _, attribute in (*named, *values)
        )

    def _parameters_hold(self, attribute: Attribute) -> bool:
        if not all(map(self._accepts_attribute, attribute.parameters)):
            return False
        definition = self._context.definition(attribute.kind)
        if definition is None or not self._is_read_greedily(attribute.dialect):
            return True
        return _hold_greedily(zip(definition.roots, attribute.parameters, strict=False))


@lru_cache(4096)
def _is_misread(attribute: Attribute) -> bool:
    """mlir-opt loses the values of an `array<f80>`, and limits where an unregistered type goes."""
    return any(
        (x.kind == "#builtin.dense_array" and x.parameters[0].kind == "!builtin.f80")
        or (x.kind in _CONTAINERS and isinstance(x.parameters[0], Opaque))
        for x in attribute.walk()
    )


def _hold_greedily(uses: Iterable[_Use]) -> bool:
    """mlir-opt takes the first branch that holds, and keeps what the failed ones have bound."""
    bound: dict[c.Constraint, Attribute] = {}
    # Without this, branches that are shared would take exponential time. Binding more only makes
    # less hold, so what has failed once stays failed.
    failed: set[_Use] = set()

    def holds(constraint: c.Constraint, value: Attribute) -> bool:
        if constraint in bound:
            return bound[constraint] is value
        if (constraint, value) not in failed and meets(constraint, constraint.inputs, value):
            bound[constraint] = value
            return True
        failed.add((constraint, value))
        return False

    def meets(constraint: c.Constraint, inputs: Sequence[c.Constraint], value: Attribute) -> bool:
        match constraint:
            case c.Is():
                return constraint.value is value
            case c.Base():
                is_any_type = constraint.kind == ANY_TYPE and value.is_type
                return constraint.kind == value.kind or is_any_type or isinstance(value, Opaque)
            case c.Parametric():
                return constraint.kind == value.kind and all(map(holds, inputs, value.parameters))
            case c.AnyOf():
                return any(holds(branch, value) for branch in inputs)
        return all(holds(part, value) for part in inputs)

    return all(holds(*use) for use in uses)
