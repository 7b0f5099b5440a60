"""Sets of attributes, and the ones that bound what each constraint of a definition accepts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, reduce
from typing import NamedTuple

from irdlvm.diagnostics import Origin
from irdlvm.ir import Attribute, FloatType, ShapedType
from irdlvm.irdl import constraints as c
from irdlvm.irdl.constraints import in_definition_order, operands_of
from irdlvm.irdl.model import Definition, OperationDefinition, Slot, TypeDefinition
from irdlvm.irdl.parts import ANY_TYPE, BUILTIN_PARAMETERS, CLASS_KINDS, SINGLETONS

# An atom is one attribute, all of a kind ("!builtin.integer"), all types ("!") or the rest ("#").
Atom = Attribute | str
Domain = frozenset[Atom]
Lookup = Callable[[str], Definition | None]

NOTHING: Domain = frozenset()
TYPES: Domain = frozenset("!")
EVERYTHING: Domain = frozenset("!#")
INTEGERS: Domain = frozenset({"#builtin.integer"})
INTEGER_TYPES: Domain = frozenset({"!builtin.integer"})
FLOAT_TYPES: Domain = frozenset(map(Attribute, FloatType.KINDS))
SHAPED_TYPES: Domain = frozenset(ShapedType.KINDS)

_WHOLE_CLASSES = {"type": TYPES, "float": FLOAT_TYPES, "shaped": SHAPED_TYPES}
_CLASSES: dict[str, Domain] = {**CLASS_KINDS, **_WHOLE_CLASSES}
_PROJECTED: dict[str, Domain] = {
    **dict.fromkeys(("element", "elementwise", "shape"), TYPES),
    "rank": frozenset({"!builtin.vector", "!builtin.tensor", "!builtin.memref"}),
    "width": INTEGER_TYPES | FLOAT_TYPES,
    "length": frozenset({"#", "!builtin.tuple"}),
    "type_of": frozenset("#"),
    "value": INTEGERS,
}


def holds(domain: Domain, atom: Atom) -> bool:
    kind = atom if isinstance(atom, str) else atom.kind
    return atom in domain or kind in domain or kind[0] in domain


def within(inner: Domain, outer: Domain) -> bool:
    return all(holds(outer, atom) for atom in inner)


def only(domain: Domain) -> Attribute | None:
    """The one attribute of a domain that has exactly one."""
    atom = next(iter(domain)) if len(domain) == 1 else None
    return atom if isinstance(atom, Attribute) else None


def meet(first: Domain, second: Domain) -> Domain:
    small, large = (first, second) if len(first) <= len(second) else (second, first)
    kept = frozenset(atom for atom in small if holds(large, atom))
    if len(kept) == len(small):
        return small
    return kept | {atom for atom in large if holds(small, atom)}


def join(domains: Iterable[Domain]) -> Domain:
    return NOTHING.union(*domains)


class Position(NamedTuple):
    """Where a definition applies a constraint."""

    label: str  # Such as "operand 'lhs'".
    constraint: c.Constraint
    is_required: bool  # Whether every instance has an attribute here.
    is_type: bool
    origin: Origin | None
    restates: bool = False  # It may be the same attribute as another position.


def positions(definition: Definition) -> Iterator[Position]:
    def each(role: str, slots: Iterable[Slot], is_type: bool, owner: str = "") -> list[Position]:
        return [
            Position(
                f"{role} {number}{owner}" if owner else f"{role} '{slot.name}'",
                slot.constraint,
                slot.variadicity == "single" or slot.default is not None,
                is_type and not c.is_list(slot.constraint),
                slot.origin,
            )
            for number, slot in enumerate(slots)
        ]

    if not isinstance(definition, OperationDefinition):
        yield from each("parameter", definition.parameters, False)
        return
    yield from each("operand", definition.operands, True)
    yield from each("result", definition.results, True)
    yield from each("attribute", definition.attributes, False)
    for region in definition.regions:
        for found in each("argument", region.arguments or (), True, f" of region '{region.name}'"):
            yield found if region.variadicity == "single" else found._replace(is_required=False)
    yield from each("successor", definition.successors, False)
    for required in definition.requirements:
        label, restates = f"'{required.path}'", required.owner == "self"
        yield Position(label, required.constraint, False, False, required.origin, restates)


class Survey:
    """What is known of the constraints of one definition without any search."""

    def __init__(self, definition: Definition, lookup: Lookup) -> None:
        self.definition = definition
        self.lookup = lookup
        self.positions = list(positions(definition))
        self.order = in_definition_order(definition.roots)
        self.uses = Counter(definition.roots)
        self.uses.update(operand for each in self.order for operand in operands_of(each))
        # These stand for no one attribute: using one twice demands nothing.
        self.unbound: set[c.Constraint] = set()
        # Whatever a constraint accepts is in its outline.
        self.outline: dict[c.Constraint, Domain] = {}
        for each in self.order:
            self.outline[each] = self._outline(each)
            if isinstance(each, c.Each) or (
                isinstance(each, c.AllOf | c.AnyOf)
                and any(i in self.unbound or isinstance(i, c.Sequence) for i in each.inputs)
            ):
                self.unbound.add(each)

    def defined(self, kind: str) -> TypeDefinition | None:
        """The IRDL definition of a kind that is not builtin."""
        found = None if kind[1:].startswith("builtin.") else self.lookup(kind)
        return found if isinstance(found, TypeDefinition) else None

    def ties(self, constraint: c.Constraint) -> bool:
        """Whether the value that one use gives the constraint can matter to another use."""
        return self.uses[constraint] > 1 and only(self.outline[constraint]) is None

    @cached_property
    def certain(self) -> dict[c.Constraint, Domain]:
        """What each constraint accepts however the other values are bound."""
        certain: dict[c.Constraint, Domain] = {}
        for each in self.order:
            inputs = [certain[i] for i in each.inputs]
            certain[each] = NOTHING if self.ties(each) else self._certain(each, inputs)
        return certain

    def _certain(self, constraint: c.Constraint, inputs: list[Domain]) -> Domain:
        outline = self.outline[constraint]
        match constraint:
            case c.Any() | c.Is() | c.Enum():
                return outline
            case c.Class() if constraint.class_name in _WHOLE_CLASSES:
                return outline
            case c.Parametric() if self._is_viewed(constraint.kind):
                return NOTHING
            case c.Base() | c.Parametric() if self._is_known(constraint.kind):
                if all(domain == EVERYTHING for domain in inputs):
                    return outline
                return outline if only(outline) and all(inputs) else NOTHING
            case c.AnyOf():
                return join(inputs)
            case c.AllOf():
                return reduce(meet, inputs, EVERYTHING)
        return NOTHING

    def _outline(self, constraint: c.Constraint) -> Domain:
        inputs = [self.outline[i] for i in constraint.inputs]
        match constraint:
            case c.Is():
                return frozenset({constraint.value})
            case c.Base():
                return self._kind(constraint.kind)
            case c.Parametric():
                values = tuple(value for domain in inputs if (value := only(domain)))
                is_plain = constraint.kind == "!builtin.complex" or self.defined(constraint.kind)
                if is_plain and len(values) == len(inputs):
                    return frozenset({Attribute(constraint.kind, values)})
                return self._kind(constraint.kind) if all(inputs) else NOTHING
            case c.AnyOf():
                return join(inputs)
            case c.AllOf():
                return reduce(meet, inputs, EVERYTHING)
            case c.Class():
                return _CLASSES.get(constraint.class_name, EVERYTHING)
            case c.Projection():
                return _PROJECTED.get(constraint.function, EVERYTHING)
            case c.Range() | c.Flags():
                return INTEGERS
            case c.Enum():
                return frozenset(constraint.cases.values())
            case c.Each() | c.Sequence():
                return frozenset({"#builtin.array"})
        return EVERYTHING

    def _is_known(self, kind: str) -> bool:
        return kind[1:].startswith("builtin.") or self.defined(kind) is not None

    def _is_viewed(self, kind: str) -> bool:
        return kind not in BUILTIN_PARAMETERS and self.defined(kind) is None

    def _kind(self, kind: str) -> Domain:
        if kind == ANY_TYPE:
            return TYPES
        if not self._is_known(kind):  # Only a parameter view knows what has this kind.
            return frozenset(kind[0])
        defined = self.defined(kind)
        is_plain = kind in SINGLETONS or (defined is not None and not defined.parameters)
        return frozenset({Attribute(kind) if is_plain else kind})
