"""Result types that an `irdlvm.infer` gives, together with the constraints."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from irdlvm.ir import UNIT, ArrayAttr, Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.groups import GroupError, split
from irdlvm.irdl.inference import Lookup, Recipe, derive, follow
from irdlvm.irdl.model import OperationDefinition, Slot, inference_name, needs_segments
from irdlvm.rules.programs import inputs_of

Evaluate = Callable[[str, Sequence[Attribute | None]], Attribute | None]
_Groups = dict[str, tuple[Attribute, ...]]


class RuleInference:
    def __init__(self, definition: OperationDefinition, lookup: Lookup, evaluate: Evaluate) -> None:
        self._definition = definition
        self._lookup = lookup
        self._evaluate = evaluate
        self._slots = {slot.name: slot for slot in (*definition.operands, *definition.results)}
        self._rules = [
            (self._slots[rule.infers], inference_name(definition, i), inputs_of(rule, definition))
            for i, rule in enumerate(definition.rules)
            if rule.infers
        ]
        self.needs_segments = needs_segments(definition.results)

    def result_groups(
        self, operands: Sequence[Attribute], attributes: Mapping[str, Attribute]
    ) -> list[tuple[Attribute, ...]] | None:
        definition = self._definition
        try:
            ranges = split(definition.operands, len(operands), attributes, "operand")
        except GroupError:
            return None
        pairs = zip(definition.operands, ranges, strict=True)
        groups = {slot.name: tuple(operands[x.start : x.stop]) for slot, x in pairs}
        given = {
            slot.name: attributes.get(slot.name, slot.default) for slot in definition.attributes
        }
        while len(groups) < len(self._slots):
            found = self._by_rule(groups, given) or self._by_constraints(groups, given)
            if not found:
                return None
            groups.update(found)
        results = [groups[slot.name] for slot in definition.results]
        return results if all(type_.is_type for group in results for type_ in group) else None

    def _by_rule(self, groups: _Groups, given: Mapping[str, Attribute | None]) -> _Groups:
        values = dict(given)
        for name, types in groups.items():
            is_variadic = self._slots[name].variadicity == "variadic"
            values[name] = ArrayAttr.get(types) if is_variadic else next(iter(types), None)
        for slot, program, inputs in self._rules:
            if slot.name not in groups and all(name in values for name in inputs):
                value = self._evaluate(program, [values[name] for name in inputs])
                if isinstance(value, ArrayAttr):
                    return {slot.name: value.elements}
                if value is not None and slot.variadicity != "variadic":
                    return {slot.name: () if value is UNIT else (value,)}
        return {}

    def _by_constraints(self, groups: _Groups, given: Mapping[str, Attribute | None]) -> _Groups:
        values = {slot.constraint: given[slot.name] for slot in self._definition.attributes}
        for name, types in groups.items():
            constraint = self._slots[name].constraint
            if types or c.is_list(constraint):
                values[constraint] = ArrayAttr.get(types) if c.is_list(constraint) else types[0]
        sources = {key: Recipe("constant", value) for key, value in values.items() if value}
        wanted = [x for x in self._definition.results if x.name not in groups and _is_counted(x)]
        known = derive((slot.constraint for slot in wanted), sources, self._lookup)
        return {
            slot.name: value.parameters if c.is_list(slot.constraint) else (value,)
            for slot in wanted
            if slot.constraint in known and (value := follow(known[slot.constraint]))
        }


def _is_counted(slot: Slot) -> bool:
    """Whether the value of its constraint also says how many items it has."""
    return slot.variadicity == "single" or c.is_list(slot.constraint)
