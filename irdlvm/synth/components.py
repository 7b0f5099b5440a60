"""The legal operations that have a meaning, as functions on arrays."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, product
from types import MappingProxyType

from irdlvm.ir import INDEX, UNIT, Attribute, FloatAttr, FloatType, IntegerAttr, IntegerType
from irdlvm.irdl.constraints import Is, reachable
from irdlvm.irdl.model import OperationDefinition, Slot
from irdlvm.prove.normalise import Normaliser
from irdlvm.rewrite.instances.matches import is_builtin_constant
from irdlvm.rewrite.matching import definition_of
from irdlvm.rewrite.verifiers import fits_anywhere
from irdlvm.semantics import Semantics, Undecided, symbolic_attribute
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.values import SYMBOLIC, Datum, Scalar
from irdlvm.solve import Application, Solver, signatures
from irdlvm.synth.arrays import MAX_WIDTH, Formula
from irdlvm.synth.programs import Kind, Node, constant_node, function_of
from irdlvm.targets.target import FREE, Target
from irdlvm.terms.language import FALSE, Rewriter, Term, equal, in_order

MAX_VARIADIC = 3
MAX_VARIANTS = 256  # Combinations of attribute values for one operation.
Types = tuple[Attribute, ...]


def is_scalar(type_: Attribute) -> bool:
    """Whether the search can hold values of the type."""
    if isinstance(type_, IntegerType):
        return 0 < type_.width <= MAX_WIDTH
    return type_ is INDEX or (isinstance(type_, FloatType) and type_.width <= MAX_WIDTH)


def named_types(semantics: Semantics, declared: OperationDefinition) -> list[Attribute]:
    """The types that the IRDL of an operation, or of a represented type, spells out."""
    represented = filter(None, map(semantics.context.definition, semantics.representations))
    roots = (root for definition in (declared, *represented) for root in definition.roots)
    return [x.value for x in reachable(roots) if isinstance(x, Is) and x.value.is_type]


class Forms:
    """The valid uses of an operation, with each case of the attributes that it needs.

    An attribute that a definition takes as an argument is symbolic. One with endlessly many
    values has those that definitions are for. If there are none it is left out, unless the
    operation `is_created`.
    """

    def __init__(
        self,
        semantics: Semantics,
        declared: OperationDefinition,
        given: Mapping[str, Attribute] = MappingProxyType({}),
        is_created: bool = False,
    ) -> None:
        self.solver = Solver(semantics.context)
        self.declared = declared
        self.given = given
        self.is_created = is_created
        self.definitions = semantics.definitions.get(declared.name, ())
        self._cases = {slot.name: self._cases_of(slot) for slot in declared.attributes}

    def _stated(self, key: str) -> list[Attribute]:
        return list(dict.fromkeys(x.where[key] for x in self.definitions if key in x.where))

    def _is_always_stated(self, key: str) -> bool:
        """Whether only the values that its definitions name have a meaning."""
        return bool(self.definitions) and all(key in each.where for each in self.definitions)

    def _cases_of(self, slot: Slot) -> list[Attribute | None]:
        if slot.name in self.given:
            return [self.given[slot.name]]
        if any(slot.name in definition.attribute_types for definition in self.definitions):
            absent = [] if slot.variadicity == "single" else [None]
            return [*absent, UNIT] if self.solver.may_meet(slot.constraint, UNIT) else []
        stated = self._stated(slot.name)
        if slot.variadicity != "single":
            present = [value for value in stated if value is not slot.default]
            if self._is_always_stated(slot.name) and slot.default not in stated:
                return [*present]
            # A pattern for an absent attribute matches it at any value, so it is the only one.
            return [None, *present] if self.is_created else [None]
        problem = self.solver.problem()
        problem.constrain(value := problem.attribute(), slot.constraint)
        listing = problem.instances()
        listed = [instance[value] for instance in islice(listing, MAX_VARIANTS + 1)]
        return [*listed] if listing.is_complete else [*stated] or [None]

    def _options(self, key: str, operands: Types) -> list[Attribute | None]:
        types = (
            each
            for definition in self.definitions
            if (type_ := definition.attribute_types.get(key)) and key not in self.given
            for each in ((*operands, type_) if type_ in definition.stand_ins else (type_,))
        )
        symbolic = (symbolic_attribute(key, type_) for type_ in dict.fromkeys(types))
        return [*self._cases[key], *symbolic]

    def at(self, types: Sequence[Attribute]) -> Iterator[Kind]:
        """With at most two of the types."""
        for signature in signatures(self.solver, self.declared, types, MAX_VARIADIC, most_types=2):
            operands, results, segments = signature.parts()
            stated = filter(self._is_always_stated, segments)
            if any(segments[key] not in self._stated(key) for key in stated):
                continue
            options = [self._options(key, operands) for key in self._cases]
            for row in islice(product(*options), MAX_VARIANTS):
                chosen = {key: value for key, value in zip(self._cases, row, strict=True) if value}
                if (attributes := self._confirmed(signature, chosen)) is not None:
                    entries = (*attributes.items(), *segments.items())
                    yield Kind(self.declared.name, operands, results, entries)

    def _confirmed(
        self, signature: Application, chosen: dict[str, Attribute]
    ) -> dict[str, Attribute] | None:
        """The attributes, if the operation is valid at some values of those that are open."""
        problem = self.solver.problem()
        required = (slot.name for slot in self.declared.attributes if slot.variadicity == "single")
        left_out = {key: problem.attribute() for key in required if key not in chosen}
        numbers = {key: problem.attribute() for key in chosen if chosen[key].kind == SYMBOLIC}
        application = signature._replace(attributes={**chosen, **left_out, **numbers})
        if not (left_out or numbers):
            return chosen if application.check(self.solver.context).ok else None
        for key, number in numbers.items():
            problem.restrict(number, (*IntegerAttr.KINDS, *FloatAttr.KINDS))
            problem.restrict(problem.part(number, "type_of"), chosen[key].parameters[0])
        problem.add(application)
        example = problem.example()
        if example is None or not self.is_created:
            return None if example is None else chosen
        return chosen | {key: example[unknown] for key, unknown in left_out.items()}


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


def _numbers_for(value: Attribute) -> list[Attribute]:
    """The small integers in place of a symbolic attribute."""
    if value.kind != SYMBOLIC:
        return [value]
    type_ = value.parameters[0]
    is_integer = isinstance(type_, IntegerType) or type_ is INDEX
    return list(dict.fromkeys(IntegerAttr.get(n, type_) for n in range(MAX_WIDTH) if is_integer))


class Library:
    """What a target offers in place of an operation, or anywhere, for each set of types."""

    def __init__(self, semantics: Semantics, target: Target, replaced: str = "") -> None:
        self.semantics = semantics
        self.target = target
        self.index_width = target.index_width or 64
        root = definition_of(semantics.context, replaced) or OperationDefinition("")
        solver = Solver(semantics.context)
        self._usable = [
            declared
            for name in target.operation_names
            if semantics.has_meaning(name) and not semantics.is_control(name) and name != replaced
            if (declared := definition_of(semantics.context, name))
            and declared.operands
            and fits_anywhere(solver, declared, root)
        ]
        self._constant_names = [
            name
            for name in dict.fromkeys((*FREE, *target.operation_names))
            if (declared := definition_of(semantics.context, name))
            and is_builtin_constant(semantics, declared)
        ]
        self._forms: dict[str, Forms] = {}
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
        for name in self._constant_names:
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
        if declared.name not in self._forms:
            self._forms[declared.name] = Forms(self.semantics, declared, is_created=True)
        for form in self._forms[declared.name].at(types):
            options = [_numbers_for(value) for _, value in form.attributes]
            for row in islice(product(*options), MAX_VARIANTS):
                attributes = dict(zip(dict(form.attributes), row, strict=True))
                cost = self.target.cost(form.name, form.operands, form.results, attributes)
                if cost is not None:
                    yield form._replace(attributes=tuple(attributes.items()), cost=cost)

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
