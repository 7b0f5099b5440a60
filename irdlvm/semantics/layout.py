"""How types, constants and inputs become scalars, at one width of `index`."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from itertools import islice
from typing import NamedTuple, TypeVar

from irdlvm.ir import (
    I1,
    INDEX,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.ir.attributes import bit_width, decode
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import (
    SYMBOLIC,
    Datum,
    Scalar,
    element_count,
    element_of,
    scalar_type,
    sort_of,
)
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Term, constant, holds, resize, variable
from irdlvm.terms.primitives import BOOL, Sort

ATTRIBUTE_INDEX_WIDTH = 64
_Item = TypeVar("_Item")


class Poison:
    """What `run_function` takes and gives for a poison scalar."""

    def __repr__(self) -> str:
        return "poison"


POISON = Poison()


class Input(NamedTuple):
    name: str
    type: Attribute
    datum: Datum


class Layout:
    """Both sides of a check share one, and so their inputs."""

    def __init__(self, semantics: Catalogue, index_width: int = 64) -> None:
        self.semantics = semantics
        self.index_width = index_width
        self.uses_index = False
        self.inputs: list[Input] = []
        # The bounds of symbolic attributes, a pattern's side conditions, the inputs' invariants.
        self.assumption = TRUE
        self.obligation = TRUE  # That no definition breaks an invariant.
        self.symbols: dict[Attribute, Datum] = {}
        self._sorts: dict[Attribute, tuple[Sort, ...]] = {}
        self._inputs_taken = 0
        self._original: Layout | None = None

    def of_attributes(self) -> Layout:
        """The same inputs, with `index` as wide as it is in an attribute."""
        if self.index_width == ATTRIBUTE_INDEX_WIDTH:
            return self
        other = copy(self)
        other.index_width, other._sorts, other._original = ATTRIBUTE_INDEX_WIDTH, {}, self
        return other

    def sorts(self, type_: Attribute) -> tuple[Sort, ...]:
        if type_ not in self._sorts:
            sorts: list[Sort] = []
            for part in self.semantics.representations.flatten([type_]):
                count = element_count(part) if isinstance(part, ShapedType) else 1
                count *= 2 if isinstance(element_of(part), ComplexType) else 1
                self.uses_index |= scalar_type(part) is INDEX
                sorts += [sort_of(scalar_type(part), self.index_width)] * count
            if not sorts and isinstance(type_, ShapedType):
                raise Undecided.because(f"type '{type_}' has no elements")
            self._sorts[type_] = tuple(sorts)
        return self._sorts[type_]

    def new_input(self, name: str, type_: Attribute, may_be_poison: bool = True) -> Datum:
        stem = f"input{len(self.inputs)}"
        datum = tuple(
            Scalar(
                variable(sort, f"{stem}_{i}"),
                variable(BOOL, f"{stem}_{i}_poison") if may_be_poison else FALSE,
            )
            for i, sort in enumerate(self.sorts(type_))
        )
        self.inputs.append(Input(name, type_, datum))
        return datum

    def take_new_inputs(self) -> list[Input]:
        """Those that were added since the last call."""
        new, self._inputs_taken = self.inputs[self._inputs_taken :], len(self.inputs)
        return new

    def regroup(self, data: Iterable[Datum], types: Iterable[Attribute]) -> list[Datum]:
        """The same scalars, as values of other types."""
        scalars = (scalar for datum in data for scalar in datum)
        return [tuple(islice(scalars, len(self.sorts(type_)))) for type_ in types]

    def elements(self, type_: Attribute, datum: Sequence[_Item]) -> list[tuple[_Item, ...]]:
        """The elements of a shaped value, which holds each part of all of them together."""
        assert isinstance(type_, ShapedType)
        count, start = element_count(type_), 0
        elements: list[tuple[_Item, ...]] = [()] * count
        for part in self.semantics.representations.flatten([type_]):
            size = len(self.sorts(part)) // count
            for place in range(count):
                elements[place] += tuple(datum[start : start + size])
                start += size
        return elements

    def narrow(self, datum: Datum, type_: Attribute) -> Datum:
        """The value of an attribute as the program sees it, whose `index` may be narrower."""
        return tuple(
            s if s.value.sort == sort else Scalar(resize(s.value, sort.width, True), s.poison)
            for s, sort in zip(datum, self.sorts(type_), strict=True)
        )

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum:
        sorts = self.sorts(type_)
        if attribute.kind == SYMBOLIC:
            return self._symbol(attribute, type_)
        if isinstance(attribute, ArrayAttr) and isinstance(type_, ComplexType):
            return sum((self.literal(part, type_.element) for part in attribute.elements), ())
        if isinstance(attribute, DenseElementsAttr):
            values = attribute.stored_values
        elif isinstance(attribute, IntegerAttr | FloatAttr):
            values = (attribute.bits if isinstance(attribute, FloatAttr) else attribute.value,)
        else:
            text = self.semantics.context.spell(attribute, 60)
            raise Undecided.because(f"the constant '{text}' has no semantics")
        return tuple(Scalar(constant(s, values[i % len(values)])) for i, s in enumerate(sorts))

    def _symbol(self, attribute: Attribute, type_: Attribute) -> Datum:
        own_type = attribute.parameters[0]
        datum = (self._original or self)._symbol_input(attribute)
        if self.sorts(own_type) == self.sorts(type_):
            return self.narrow(datum, type_)
        if not _always_fits(attribute, type_):
            name = decode(attribute.data)
            raise Undecided.because(f"'{name}' of type '{own_type}' is used as '{type_}'")
        (scalar,) = datum
        return tuple(
            Scalar(resize(scalar.value, sort.width, _is_signed(own_type)))
            for sort in self.sorts(type_)
        )

    def _symbol_input(self, attribute: Attribute) -> Datum:
        if attribute in self.symbols:
            return self.symbols[attribute]
        own_type, *bounds = attribute.parameters
        name, element = decode(attribute.data), scalar_type(own_type)
        datum = self.of_attributes().new_input(name, own_type, may_be_poison=False)
        self.symbols[attribute] = datum
        if bounds and not self.sorts(element)[0].is_float:
            # Two more bits hold every reading of the value, and a bound just beyond it.
            wide, far = Sort(bit_width(element) + 2), 1 << bit_width(element)
            low, high = (
                constant(wide, max(-far, min(far, bound.value)))
                for bound in bounds
                if isinstance(bound, IntegerAttr)
            )
            for scalar in datum:
                value = resize(scalar.value, wide.width, _is_signed(element))
                self.assumption &= ~holds(Kind.SLT, value, low) & ~holds(Kind.SLT, high, value)
        return datum

    def fixed(self, values: Mapping[Term, Term]) -> Layout:
        """The same with each input made a constant."""
        other = Layout(self.semantics, self.index_width)

        def fix(datum: Datum) -> Datum:
            return tuple(Scalar(values[s.value], values.get(s.poison, s.poison)) for s in datum)

        other.inputs = [entry._replace(datum=fix(entry.datum)) for entry in self.inputs]
        other.symbols = {attribute: fix(datum) for attribute, datum in self.symbols.items()}
        return other

    def to_python(self, type_: Attribute, datum: Datum) -> object:
        """Numbers, in lists for vectors and in tuples for complex and represented types."""
        return self._build(type_, iter(datum), as_text=False)

    def to_text(self, type_: Attribute, datum: Datum) -> str:
        return repr(self._build(type_, iter(datum), as_text=True)).replace("'", "")

    def reading_order(self, type_: Attribute, places: Sequence[int]) -> list[int]:
        """The places of a value's scalars, in the order in which `to_text` writes them."""
        parts = self.semantics.representations.parts(type_)
        if parts is None:
            return list(places)
        if isinstance(type_, ShapedType):
            pieces = [(type_.element, element) for element in self.elements(type_, places)]
        else:
            rest, parts = iter(places), self.semantics.representations.flatten([type_])
            pieces = [(part, tuple(islice(rest, len(self.sorts(part))))) for part in parts]
        return [place for part, own in pieces for place in self.reading_order(part, own)]

    def _build(self, type_: Attribute, scalars: Iterator[Scalar], as_text: bool) -> object:
        if isinstance(type_, ShapedType):
            elements = self.elements(type_, tuple(islice(scalars, len(self.sorts(type_)))))
            return [self._build(type_.element, iter(element), as_text) for element in elements]
        if self.semantics.representations.parts(type_) is not None:
            parts = [
                self._build(p, scalars, as_text)
                for p in self.semantics.representations.flatten([type_])
            ]
            return parts[0] if len(parts) == 1 else tuple(parts)
        if isinstance(type_, ComplexType):
            return tuple(self._build(type_.element, scalars, as_text) for _ in range(2))
        term, poison = next(scalars)
        if poison is TRUE or term.value is None:
            return POISON
        if term.sort.is_float:
            form = term.sort.format
            return form.text(term.value) if as_text else form.decode(term.value)
        if type_ is I1:
            return ("false", "true")[term.value] if as_text else bool(term.value)
        return term.sort.signed(term.value) if _is_signed(type_) else term.value


def _is_signed(type_: Attribute) -> bool:
    return type_ is not I1 and not (
        isinstance(type_, IntegerType) and type_.signedness == "unsigned"
    )


def _always_fits(symbolic: Attribute, type_: Attribute) -> bool:
    """Whether each of its values is an integer that converts to the elements of the type."""
    own_type, *bounds = symbolic.parameters
    element = element_of(type_)
    if not isinstance(own_type, IntegerType) or not isinstance(element, IntegerType):
        return False
    ends = [bound.value for bound in bounds if isinstance(bound, IntegerAttr)]
    is_within = bool(ends) and -(1 << element.width - 1) <= ends[0] and ends[1] < 1 << element.width
    return own_type.width <= element.width or is_within
