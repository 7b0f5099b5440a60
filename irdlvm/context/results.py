"""Working out an operation's result types from its operands and attributes."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from operator import itemgetter

from irdlvm.ir import ArrayAttr, Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.inference import Lookup, Recipe, derive, follow
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, OperationDefinition, needs_segments

# The value of each group of operands, then of each attribute. None for one that is absent.
_Given = Sequence[Attribute | None]
_Formula = Callable[[_Given], Attribute | None]
_Place = int | slice | None
_SEGMENTS = SEGMENT_ATTRIBUTES["operand"]


class ResultInference:
    """Finds formulas once for each set of operands and attributes that are present."""

    def __init__(self, definition: OperationDefinition, lookup: Lookup) -> None:
        self._definition = definition
        self._lookup = lookup
        self.needs_segments = needs_segments(definition.results)
        self._are_lists = [c.is_list(slot.constraint) for slot in definition.results]
        self._places = lru_cache(maxsize=64)(self._find_places)
        self._formulas = lru_cache(maxsize=64)(self._find_formulas)

    def result_groups(
        self, operands: Sequence[Attribute], attributes: Mapping[str, Attribute]
    ) -> list[tuple[Attribute, ...]] | None:
        """The types of each group of results, if the constraints determine them all."""
        places = self._places(len(operands), attributes.get(_SEGMENTS))
        if places is None:
            return None
        given: list[Attribute | None] = []
        for place in places:
            if isinstance(place, slice):
                given.append(ArrayAttr.get(operands[place]))
            else:
                given.append(None if place is None else operands[place])
        for slot in self._definition.attributes:
            given.append(attributes.get(slot.name, slot.default))
        formulas = self._formulas(tuple(map(bool, given)))
        if formulas is None:
            return None
        groups = []
        for index, formula in enumerate(formulas):
            value = formula(given)
            if value is None:
                return None
            groups.append(value.parameters if self._are_lists[index] else (value,))
        return groups

    def _find_places(self, count: int, segments: Attribute | None) -> list[_Place] | None:
        """Where each group's value is among the operands, unless they do not fit the groups."""
        slots = self._definition.operands
        try:
            groups = split(slots, count, {_SEGMENTS: segments} if segments else {}, "operand")
        except GroupError:
            return None
        return [
            slice(group.start, group.stop)
            if c.is_list(slot.constraint)
            else next(iter(group), None)
            for slot, group in zip(slots, groups, strict=True)
        ]

    def _find_formulas(self, present: tuple[bool, ...]) -> list[_Formula] | None:
        definition = self._definition
        slots = (*definition.operands, *definition.attributes)
        sources = {x.constraint: Recipe("given", i) for i, x in enumerate(slots) if present[i]}
        known = derive((slot.constraint for slot in definition.results), sources, self._lookup)
        for slot, is_list in zip(definition.results, self._are_lists, strict=True):
            if slot.constraint not in known or not (is_list or slot.variadicity == "single"):
                return None
        return [_formula(known[slot.constraint]) for slot in definition.results]


def _formula(recipe: Recipe) -> _Formula:
    if recipe.step == "given":
        return itemgetter(recipe.detail)
    inputs = [_formula(inner) for inner in recipe.inputs]

    @lru_cache(maxsize=256)
    def last_step(*values: Attribute | None) -> Attribute | None:
        return follow(recipe._replace(inputs=tuple(Recipe("constant", x) for x in values)))

    return lambda given: last_step(*[formula(given) for formula in inputs])
