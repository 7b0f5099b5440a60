"""The types of a sketch that follow from its other types and its attributes."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from irdlvm.context import Context
from irdlvm.generate.judging import Judge
from irdlvm.generate.sketches import Definitions, Sketch
from irdlvm.ir import I32, UNIT, ArrayAttr, Attribute, DenseArrayAttr
from irdlvm.irdl.model import SEGMENT_ATTRIBUTES, inference_name, needs_segments
from irdlvm.rules.programs import inputs_of

MAX_INFERRED = 16  # Values in one group.


class _Formula(NamedTuple):
    group: int
    program: str
    inputs: list[str]


class Inference:
    def __init__(self, context: Context, definitions: Definitions, judge: Judge) -> None:
        self._context = context
        self._definitions = definitions
        self._judge = judge
        self._formulas = cache(self._find_formulas)

    def _find_formulas(self, name: str) -> list[_Formula]:
        definition = self._definitions(name)
        groups = [slot.name for slot in (*definition.operands, *definition.results)]
        return [
            _Formula(
                groups.index(x.infers), inference_name(definition, i), inputs_of(x, definition)
            )
            for i, x in enumerate(definition.rules)
            if x.infers
        ]

    def completed(self, sketch: Sketch) -> Sketch:
        """With what its constraints and each `irdlvm.infer` give, as far as they give anything."""
        if sketch.results:
            sketch = self._with_results(sketch)
        for formula in self._formulas(sketch.name):
            positions = self._positions(sketch)
            value = self._judge.evaluate(formula.program, [positions[x] for x in formula.inputs])
            if value is not None:
                types = value.parameters if isinstance(value, ArrayAttr) else (value,)
                types = () if value is UNIT else types
                if len(types) <= MAX_INFERRED and all(each.is_type for each in types):
                    sketch = sketch.with_group(formula.group, types)
        return sketch

    def _with_results(self, sketch: Sketch) -> Sketch:
        attributes = dict(sketch.attributes)
        if needs_segments(self._definitions(sketch.name).operands):
            sizes = DenseArrayAttr.get(I32, map(len, sketch.operands))
            attributes[SEGMENT_ATTRIBUTES["operand"]] = sizes
        groups = self._context.infer_result_groups(sketch.name, sketch.operand_types, attributes)
        if groups is None or any(len(group) > MAX_INFERRED for group in groups):
            return sketch
        are_types = all(each.is_type for group in groups for each in group)
        return sketch._replace(results=tuple(groups)) if are_types else sketch

    def _positions(self, sketch: Sketch) -> dict[str, Attribute | None]:
        """As a rule sees them."""
        definition, attributes = self._definitions(sketch.name), dict(sketch.attributes)
        found = {x.name: attributes.get(x.name, x.default) for x in definition.attributes}
        slots, groups = definition.operands + definition.results, sketch.operands + sketch.results
        for slot, types in zip(slots, groups, strict=True):
            is_list = slot.variadicity == "variadic"
            found[slot.name] = ArrayAttr.get(types) if is_list else next(iter(types), None)
        return found
