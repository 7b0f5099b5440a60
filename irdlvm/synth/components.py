"""The legal operations that have a meaning, as functions on arrays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations_with_replacement, islice, product

from irdlvm.ir import INDEX, Attribute, FloatAttr, FloatType, IntegerAttr, IntegerType
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.prove.normalise import Normaliser
from irdlvm.rewrite.instances.unknowns import fits_in_place_of
from irdlvm.rewrite.matching import definition_of
from irdlvm.semantics import Semantics, Undecided
from irdlvm.semantics.checking import attribute_cases
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.segments import may_meet
from irdlvm.semantics.values import FLOAT_SORTS, Datum, Scalar
from irdlvm.synth.arrays import MAX_WIDTH, Formula
from irdlvm.synth.programs import Kind, Node, constant_node, function_of
from irdlvm.targets import Target
from irdlvm.terms.language import FALSE, Rewriter, Term, equal, in_order

MAX_VARIADIC = 3
MAX_VARIANTS = 256  # Combinations of attribute values for one operation.
Types = tuple[Attribute, ...]


def is_scalar(type_: Attribute) -> bool:
    """Whether the search can hold values of the type."""
    if isinstance(type_, IntegerType):
        return 0 < type_.width <= MAX_WIDTH
    return type_ is INDEX or (isinstance(type_, FloatType) and type_.name in FLOAT_SORTS)


def _counts(slots: Sequence[Slot]) -> range:
    fixed = sum(slot.variadicity == "single" for slot in slots)
    return range(fixed, fixed + 1 + (MAX_VARIADIC if fixed < len(slots) else 0))


def signatures(
    declared: OperationDefinition, types: Sequence[Attribute]
) -> Iterator[tuple[Types, Types]]:
    """Operand and result types to try: every way to use at most two of `types`."""
    slots = (*declared.operands, *declared.results)
    for operands, results in product(_counts(declared.operands), _counts(declared.results)):
        # Positions that share a constraint have one type.
        ties: list[object] = [slot.constraint for slot in slots]
        if any(slot.variadicity != "single" for slot in slots):
            ties = list(range(operands + results))
        groups = list(dict.fromkeys(ties))
        seen: set[Types] = set()
        for pair in combinations_with_replacement(types, 2):
            for chosen in islice(product(dict.fromkeys(pair), repeat=len(groups)), 256):
                if chosen not in seen and all(map(may_meet, groups, chosen)):
                    seen.add(chosen)
                    full = tuple(chosen[groups.index(tie)] for tie in ties)
                    yield full[:operands], full[operands:]


def bound_attribute_types(semantics: Semantics, name: str, types: Types) -> dict[str, Types]:
    """For each attribute that a definition takes as an argument, the types that it may have."""
    return {
        key: tuple(dict.fromkeys((*types, type_) if type_ in definition.stand_ins else (type_,)))
        for definition in semantics.definitions.get(name, ())
        for key, type_ in definition.attribute_types.items()
    }


def attribute_choices(
    semantics: Semantics, declared: OperationDefinition, given: Mapping[str, Sequence[Attribute]]
) -> list[dict[str, Attribute]]:
    """The ways to fill in the attributes: from `given`, or the cases of a required one."""
    options = {
        slot.name: given.get(slot.name) or attribute_cases(semantics, slot)
        for slot in declared.attributes
        if slot.variadicity == "single" or slot.name in given
    }
    chosen = islice(product(*options.values()), MAX_VARIANTS)
    return [dict(zip(options, values, strict=True)) for values in chosen]


class Meaning:
    """An operation's results as terms, with every choice at its default."""

    def __init__(self, layout: Layout, kind: Kind) -> None:
        self.arguments = [layout.new_input("", type_) for type_ in kind.operands]
        machine = Machine(layout)
        results = machine.execute(function_of(kind), self.arguments)
        if results is None or machine.aborted is not FALSE:
            raise Undecided.because(f"'{kind.name}' may not return")
        settle = Normaliser()
        for choice in machine.choices:
            settle.done[choice.variable] = settle(choice.default)
        self.undefined = settle(machine.undefined)
        self.results: list[Datum] = [
            tuple(Scalar(settle(s.value), settle(s.poison)) for s in datum) for datum in results
        ]


class Component:
    """One result of a legal operation on scalars."""

    def __init__(self, kind: Kind, place: int, meaning: Meaning) -> None:
        self.kind = kind
        self.place = place
        self.result = kind.results[place]
        self.weight = max(kind.cost, 1)
        values, poisons = ([datum[0][i] for datum in meaning.arguments] for i in (0, 1))
        value, poison = meaning.results[place][0]
        self.sort = value.sort
        self.operand_sorts = [operand.sort for operand in values]
        self.value = Formula([value], values)
        self.whole = Formula([value, poison, meaning.undefined], [*values, *poisons])
        terms = in_order([value])
        self.is_simple = all(term.kind not in _COSTLY for term in terms)
        # The primitive that this is, if it is just one.
        self.primitive = value.kind if value.operands == tuple(values) else ""
        if len(values) == 2 and value.operands == tuple(values[::-1]) and value.kind in _SYMMETRIC:
            self.primitive = value.kind
        swapped = Rewriter(dict(zip(values[:2], values[1::-1], strict=True)))
        normalise = Normaliser()
        self.commutes = kind.operands[:1] == kind.operands[1:] and (
            normalise(equal(swapped(value), value)).value == 1
        )
        self.stops_poison = any(Rewriter({p: p.like(1)})(poison).value != 1 for p in poisons)
        self.key: tuple[Term, ...] = (value, poison, meaning.undefined)


_COSTLY = ("mul", "udiv", "sdiv", "urem", "srem", "ite")
_SYMMETRIC = ("add", "bitand", "bitor", "bitxor")


class Library:
    """What a target offers in place of an operation, or anywhere, for each set of types."""

    def __init__(self, semantics: Semantics, target: Target, replaced: str = "") -> None:
        self.semantics = semantics
        self.target = target
        self.index_width = target.index_width or 64
        root = definition_of(semantics.context, replaced) or OperationDefinition("")
        self._usable = [
            declared
            for name in target.operation_names
            if semantics.has_meaning(name) and not semantics.is_control(name) and name != replaced
            if (declared := definition_of(semantics.context, name))
            and declared.operands
            and fits_in_place_of(declared, root)
        ]
        self._constants: dict[tuple[Attribute, int], Node | None] = {}
        self._kinds: dict[Types, list[Kind]] = {}
        self._meanings: dict[Kind, Meaning | None] = {}
        self._components: dict[Types, list[Component]] = {}

    def layout(self) -> Layout:
        return Layout(self.semantics, self.index_width)

    def constant(self, type_: Attribute, bits: int) -> Node | None:
        """None if the target does not have it."""
        if (type_, bits) not in self._constants:
            self._constants[type_, bits] = self._constant(type_, bits)
        return self._constants[type_, bits]

    def _constant(self, type_: Attribute, bits: int) -> Node | None:
        is_float = isinstance(type_, FloatType)
        value = FloatAttr.from_bits(bits, type_) if is_float else IntegerAttr.get(bits, type_)
        if type_ is INDEX:
            value = IntegerAttr.get(self.layout().sorts(INDEX)[0].signed(bits), INDEX)
        for name in ("arith.constant", "index.constant"):
            cost = self.target.cost(name, (), (type_,), {"value": value})
            if cost is not None:
                node = constant_node(value, cost)
                return node._replace(kind=node.kind and node.kind._replace(name=name))
        return None

    def meaning(self, kind: Kind) -> Meaning | None:
        if kind not in self._meanings:
            try:
                self._meanings[kind] = Meaning(self.layout(), kind)
            except Undecided:
                self._meanings[kind] = None
        return self._meanings[kind]

    def kinds(self, types: Types) -> list[Kind]:
        """The legal operations with operands that use only those types, cheapest first."""
        if types not in self._kinds:
            found = [kind for declared in self._usable for kind in self._legal(declared, types)]
            self._kinds[types] = sorted(found, key=lambda kind: kind.cost)
        return self._kinds[types]

    def _legal(self, declared: OperationDefinition, types: Types) -> Iterator[Kind]:
        name = declared.name
        for operands, results in signatures(declared, types):
            bound = bound_attribute_types(self.semantics, name, operands)
            numbers = {
                key: [
                    IntegerAttr.get(number, type_)
                    for type_ in options
                    if isinstance(type_, IntegerType) or type_ is INDEX
                    for number in range(MAX_WIDTH)
                ]
                for key, options in bound.items()
            }
            for attributes in attribute_choices(self.semantics, declared, numbers):
                cost = self.target.cost(name, operands, results, attributes)
                if cost is not None:
                    yield Kind(name, operands, results, tuple(attributes.items()), cost)

    def components(self, types: Types) -> list[Component]:
        if types not in self._components:
            distinct: dict[tuple[object, ...], Component] = {}
            for kind in self.kinds(types):
                meaning = self.meaning(kind)
                if meaning and 0 < len(kind.operands) <= 3:
                    for place in range(len(kind.results)):
                        component = Component(kind, place, meaning)
                        distinct.setdefault(
                            (*component.key, *kind.operands, component.result), component
                        )
            self._components[types] = list(distinct.values())
        return self._components[types]
