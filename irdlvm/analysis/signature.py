"""A definition in a few lines, for reference pages and editors."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable

from irdlvm.ir import Attribute
from irdlvm.irdl import constraints as c
from irdlvm.irdl.constraints import in_definition_order, operands_of
from irdlvm.irdl.model import Definition, OperationDefinition, RegionSlot, Slot
from irdlvm.irdl.writer import value_names, write_constraint

Spell = Callable[[Attribute], str]
MAX_INLINE = 60  # A longer constraint gets a name, which keeps the text linear in the definition.
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_MARKS = {"single": "", "optional": "optional ", "variadic": "variadic "}


class Signature:
    """Constraints are written in place, except that one used twice has a name and a `where`."""

    def __init__(self, definition: Definition, spell: Spell = str) -> None:
        self.definition = definition
        self._spell = spell
        self.texts: dict[c.Constraint, str] = {}
        self.variables: dict[str, str] = {}
        order = in_definition_order(definition.roots)
        names = value_names(order)
        uses = Counter([*definition.roots, *(o for each in order for o in operands_of(each))])
        for each in order:
            text = self._expression(each)
            is_tie = uses[each] > 1 and not isinstance(each, c.Is | c.Each)
            if is_tie or len(text) > MAX_INLINE:
                self.variables[names[each]], text = text, names[each]
            self.texts[each] = text

    def _expression(self, constraint: c.Constraint) -> str:
        inputs = [self.texts[each] for each in constraint.inputs]
        match constraint:
            case c.Is(value=value) if value.kind != "#irdlvm.operation":
                return self._spell(value)
            case c.Base():
                return constraint.kind
            case c.Parametric():
                return constraint.kind + (f"<{', '.join(inputs)}>" if inputs else "")
            case c.Class():
                return constraint.class_name
            case c.Compare():
                return f"{_RELATIONS[constraint.relation]} {self.texts[constraint.other]}"
        return write_constraint(constraint, self.texts, self._spell).partition(".")[2]

    def of(self, slot: Slot) -> str:
        text = self.texts[slot.constraint]
        if slot.default is not None:
            return f"{text} = {self._spell(slot.default)}"
        return _MARKS[slot.variadicity] + text

    def of_region(self, region: RegionSlot) -> str:
        text = _MARKS[region.variadicity] + "region"
        if region.arguments is not None:
            text += f"({', '.join(map(self.of, region.arguments))})"
        return text if region.blocks is None else f"{text} with size {region.blocks}"

    def _named(self, slots: Iterable[Slot]) -> str:
        return ", ".join(f"{slot.name}: {self.of(slot)}" for slot in slots)

    def __str__(self) -> str:
        definition = self.definition
        if isinstance(definition, OperationDefinition):
            operands, results = self._named(definition.operands), self._named(definition.results)
            regions = ", ".join(f"{r.name}: {self.of_region(r)}" for r in definition.regions)
            more = {
                "attributes": self._named(definition.attributes),
                "regions": regions,
                "successors": self._named(definition.successors),
            }
            lines = [f"{definition.name}({operands})" + (f" -> ({results})" if results else "")]
            lines += (f"  {title} {text}" for title, text in more.items() if text)
            lines += (
                f"  requires {required.path}: {self.texts[required.constraint]}"
                for required in definition.requirements
            )
        else:
            parameters = self._named(definition.parameters)
            lines = [definition.name + (f"<{parameters}>" if parameters else "")]
        lines += (f"  where {name}: {text}" for name, text in self.variables.items())
        return "\n".join(lines)
