"""The types that a format leaves out, and how its parser comes by them."""

from __future__ import annotations

from collections.abc import Iterator, Set
from typing import NamedTuple

from irdlvm.ir import StringAttr
from irdlvm.irdl import constraints as c
from irdlvm.irdl.inference import Recipe, conjuncts, derive
from irdlvm.irdl.model import OperationDefinition, Slot, inference_name
from irdlvm.syntax.scanning import Environment
from irdlvm.syntax.variables import VALUE_ROLES, FormatError, Role, Variable, Variables


class Inferred(NamedTuple):
    """For operands the value is one type for all, or a list. Without it they keep their own."""

    role: Role
    variable: Variable
    value: Recipe
    is_list: bool
    may_lack: bool


class _Group(NamedTuple):
    role: Role
    variable: Variable
    slot: Slot


def attribute_value(slot: Slot) -> Recipe:
    recipe = Recipe("attribute", slot.name)
    return (
        Recipe("or", None, (recipe, Recipe("constant", slot.default))) if slot.default else recipe
    )


def _element(array: Recipe, index: int) -> Recipe:
    return Recipe("parameter", ("#builtin.array", index), (array,))


class Inference:
    def __init__(
        self,
        definition: OperationDefinition,
        variables: Variables,
        written: Set[Variable],
        environment: Environment,
    ) -> None:
        self.definition = definition
        self.environment = environment
        self.variables = variables
        self.written = written
        self.values: dict[str, Recipe] = {}  # Of each position, as a rule sees it.
        self.sources: dict[c.Constraint, Recipe] = {}
        self.untyped: list[_Group] = []
        self.by_rule: set[str] = set()
        for role in VALUE_ROLES:
            self._add_written(role)
        for slot in definition.attributes:
            self.values[slot.name] = attribute_value(slot)
            if slot.variadicity == "single" or slot.default:
                self.sources.setdefault(slot.constraint, attribute_value(slot))

    def _add_written(self, role: Role) -> None:
        groups = self.variables.groups[role]
        whole = groups.all if role == "result" else groups.all.types
        is_placed = True  # No group of open size comes before it.
        for position, (variable, slot) in enumerate(zip(groups.each, groups.slots, strict=True)):
            assert isinstance(slot, Slot)
            types = variable if role == "result" else variable.types
            is_placed &= slot.variadicity == "single"
            if whole in self.written and len(groups.each) == 1:
                types = whole
            if types in self.written:
                self._learn(
                    slot, Recipe("items" if slot.variadicity == "variadic" else "item", types)
                )
                if c.is_list(slot.constraint):
                    self.sources.setdefault(slot.constraint, Recipe("items", types))
            elif whole not in self.written:
                self.untyped.append(_Group(role, variable, slot))
            elif is_placed:
                self._learn(slot, _element(Recipe("items", whole), position))

    def _learn(self, slot: Slot, value: Recipe) -> None:
        self.values[slot.name] = value
        if slot.variadicity == ("variadic" if c.is_list(slot.constraint) else "single"):
            self.sources.setdefault(slot.constraint, value)

    def _follow_constraints(self) -> None:
        pending = [x for x in self.untyped if x.slot.name not in self.values]
        wanted = [group.slot.constraint for group in pending]
        known = derive(wanted, self.sources, self.environment.definition) if wanted else {}
        for role, variable, slot in pending:
            is_counted = c.is_list(slot.constraint) or slot.variadicity == "single"
            lists = (x for x in conjuncts(slot.constraint) if isinstance(x, c.Each | c.Sequence))
            each = next(
                (x for x in (slot.constraint, *(x.inner for x in lists)) if x in known), None
            )
            if each is slot.constraint and is_counted:
                self.values[slot.name] = known[each]
            elif each is not None and role == "operand":
                self.values[slot.name] = Recipe("repeat", variable, (known[each],))

    def _follow_a_rule(self) -> bool:
        slots = {x.slot.name: x for x in self.untyped if x.slot.name not in self.values}
        for number, rule in enumerate(self.definition.rules):
            if rule.infers in slots:
                from irdlvm.rules.programs import inputs_of

                inputs = inputs_of(rule, self.definition)
                if all(name in self.values for name in inputs):
                    role, _, slot = slots[rule.infers]
                    # The verifier gives the better message where it runs the same rule.
                    step = "attempt" if rule.is_checked and role == "operand" else "rule"
                    name = inference_name(self.definition, number)
                    self._learn(slot, Recipe(step, name, tuple(self.values[x] for x in inputs)))
                    self.by_rule.add(slot.name)
                    return True
        return False

    def _is_left_to_others(self) -> bool:
        """Whether C++ or a plugin may know what the definition does not say."""
        definition = self.definition
        if definition.native_checks or definition.name in self.environment.registry.inferences:
            return True
        return any(isinstance(x, c.Predicate) for x in c.reachable(definition.roots))

    def _asked_of_plugin(self, slot: Slot) -> Recipe:
        """The inputs are each group of operands and then the attributes."""
        unknown = Recipe("constant", StringAttr.get(""))
        inputs = [self.values.get(x.name, unknown) for x in self.definition.operands]
        missing = (
            f"only C++ infers the type of result '{slot.name}', so only the generic form of "
            f"'{self.definition.name}' can be read; supply an 'irdlvm.infer' for it in an overlay, "
            "or a plugin with 'Context.register_inference'"
        )
        groups = Recipe("plugin", missing, (*inputs, Recipe("attributes")))
        return _element(groups, self.definition.results.index(slot))

    def inferred(self) -> Iterator[Inferred]:
        """Raises FormatError if a type is undetermined."""
        self._follow_constraints()
        while self._follow_a_rule():
            self._follow_constraints()
        for role, variable, slot in self.untyped:
            value, is_open = self.values.get(slot.name), slot.variadicity != "single"
            if value is None and not self._is_left_to_others():
                raise FormatError(
                    f"it leaves the type of {role} '{slot.name}' undetermined; "
                    f"add type(${slot.name})"
                )
            if value and slot.name in self.by_rule:
                yield Inferred(role, variable, value, is_open, slot.variadicity == "optional")
            elif role == "result":
                is_list = value is None or c.is_list(slot.constraint)
                yield Inferred(role, variable, value or self._asked_of_plugin(slot), is_list, False)
