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
    FloatType,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.ir.attributes import decode
from irdlvm.ir.builtin_types import bit_width
from irdlvm.semantics.buffers import Allocation
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.operations.site import AGGREGATES
from irdlvm.semantics.representations import MAX_PARTS
from irdlvm.semantics.values import (
    SYMBOLIC,
    Datum,
    Scalar,
    element_count,
    element_of,
    is_listed,
    lanes_of,
    scalar_type,
    sort_of,
)
from irdlvm.terms.cells import rebuild_reading
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    FALSE,
    TRUE,
    Term,
    constant,
    holds,
    read,
    resize,
    same_sort,
    variable,
)
from irdlvm.terms.primitives import BOOL, Sort

ATTRIBUTE_INDEX_WIDTH = 64
MAX_VSCALE = 16
TOKEN = Sort(64)  # Of a value whose type has no meaning.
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


class Setting(NamedTuple):
    """What an execution may use, and what is known of its inputs."""

    is_open: bool = False  # Values need not be flat.
    is_fragment: bool = True  # Other code may run between its operations, so it has no effects.
    is_run: bool = False  # It is a whole program, with no outside world.
    max_size: int | None = None  # Of a dynamic dimension of an input.
    may_overlap: bool = False  # Whether the buffers that come from outside may.
    values: Mapping[Term, int] | None = None  # Of all inputs, which are then constants.

    @property
    def has_surroundings(self) -> bool:
        return not self.is_fragment and not self.is_run


CLOSED = Setting()


class Layout:
    """Both sides of a check share one, and so their inputs."""

    def __init__(
        self, semantics: Catalogue, index_width: int = 64, setting: Setting = CLOSED
    ) -> None:
        self.semantics = semantics
        self.index_width = index_width
        self.setting = setting
        self.is_concrete = setting.is_run or setting.values is not None
        self.is_plain = True  # So far all is flat and exact, and the inputs are the only unknowns.
        self.is_bounded = False  # Whether `max_size` has left out some inputs.
        self.unknowns: dict[Term, None] = {}  # The variables that are inputs.
        self.sizes: set[Term] = set()  # Those of them that are sizes.
        self.doubts: dict[str, None] = {}  # Why a difference between two sides may not be real.
        self.hints: dict[str, None] = {}  # Why a counterexample may fail to be confirmed.
        self.shared: dict[Allocation, None] = {}  # Those that come from outside.
        self.written: dict[Allocation, None] = {}  # Those not private that it writes or frees.
        self._ordinals: dict[object, int] = {}
        self._flat: dict[Attribute, bool] = {}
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

    @property
    def index(self) -> Sort:
        return Sort(self.index_width)

    def number(self, value: int) -> Term:
        """A constant of type `index`."""
        return constant(self.index, value)

    def ordinal(self, key: object) -> int:
        """A small number for each key, the same on both sides."""
        return self._ordinals.setdefault(key, len(self._ordinals))

    def require_setting(self, reason: str) -> None:
        if not self.setting.is_open:
            raise Undecided.because(reason)
        self.is_plain = False

    def note_write(self, allocation: Allocation) -> None:
        if not allocation.is_private:
            self.written[allocation] = None

    @property
    def overlap_matters(self) -> bool:
        """Whether something that is written may be something else that comes from outside."""
        return any(a != b and a.may_overlap(b) for a in self.written for b in self.shared)

    def parts(self, type_: Attribute) -> Sequence[Attribute] | None:
        """Those of a represented type or an aggregate."""
        parts = self.semantics.representations.parts(type_)
        if type_.kind == "!builtin.tuple" and self.setting.is_open:
            return type_.parameters
        if parts is None and type_.dialect != "builtin" and type_.kind in AGGREGATES:
            return AGGREGATES[type_.kind](type_)
        return parts

    def flatten(self, types: Iterable[Attribute]) -> tuple[Attribute, ...]:
        flat: list[Attribute] = []
        for type_ in self.semantics.representations.flatten(types):
            parts = self.parts(type_)
            flat += [type_] if parts is None else self.flatten(parts)
            if len(flat) > MAX_PARTS:
                raise Undecided.because(f"type '{type_}' has more than {MAX_PARTS} parts")
        return tuple(flat)

    def is_flat(self, type_: Attribute) -> bool:
        """Raises `Undecided` for a type without a meaning here."""
        if type_ not in self._flat:
            is_flat = True
            for part in self.flatten([type_]):
                if self.setting.is_open and isinstance(part, ShapedType) and not is_listed(part):
                    if part.kind == "!builtin.tensor" and len(part.parameters) > 1:
                        raise Undecided.because(f"the encoding of '{part}' has no semantics")
                    self.sorts(element_of(part.element) if lanes_of(part) else part.element)
                    is_flat = self.is_plain = False
                    self.uses_index |= min(part.shape or (0,)) < 0
                else:
                    self.sorts(part)
            self._flat[type_] = is_flat
        return self._flat[type_]

    def leaf_count(self, type_: Attribute) -> int:
        if self.is_flat(type_):
            return len(self.sorts(type_))
        return sum(len(self.sorts(p)) if self.is_flat(p) else 1 for p in self.flatten([type_]))

    def _element_sorts(self, type_: Attribute) -> tuple[Sort, ...]:
        if isinstance(type_, ShapedType):
            return self.sorts(type_)
        if isinstance(type_, ComplexType):
            return self._element_sorts(type_.element) * 2
        self.uses_index |= type_ is INDEX
        is_number = type_ is INDEX or isinstance(type_, IntegerType | FloatType)
        if self.setting.has_surroundings and not is_number:
            # All that can be done with such a value is to pass it on.
            self.doubts[f"type '{type_}' has no semantics"] = None
            self.is_plain = False
            return (TOKEN,)
        return (sort_of(type_, self.index_width),)

    def sorts(self, type_: Attribute) -> tuple[Sort, ...]:
        """Of the scalars of a flat type."""
        if type_ not in self._sorts:
            sorts: list[Sort] = []
            for part in self.flatten([type_]):
                count = element_count(part) if isinstance(part, ShapedType) else 1
                sorts += self._element_sorts(element_of(part)) * count
            if not sorts and isinstance(type_, ShapedType):
                raise Undecided.because(f"type '{type_}' has no elements")
            self._sorts[type_] = tuple(sorts)
        return self._sorts[type_]

    def unknown(self, name: str, sort: Sort, key: Sequence[Term] = ()) -> Term:
        """An input, or with a key that cell of an array of them."""
        term, values = read(name, sort, key), self.setting.values
        self.is_plain &= not key
        if values is None:
            if not key:
                self.unknowns[term] = None
            return term
        return rebuild_reading(values, term, key) if key else term.like(values.get(term, 0))

    def unknown_scalars(
        self,
        stem: str,
        sorts: Sequence[Sort],
        key: Sequence[Term] = (),
        first: int = 0,
        may_be_poison: bool = True,
    ) -> Datum:
        return tuple(
            Scalar(
                self.unknown(f"{stem}_{i}", sort, key),
                self.unknown(f"{stem}_{i}_poison", BOOL, key) if may_be_poison else FALSE,
            )
            for i, sort in enumerate(sorts, first)
        )

    def unknown_size(self, name: str, most: int, key: Sequence[Term] = ()) -> Term:
        """From 0 to `most`. Its term shows that, which decides many comparisons."""
        bound = self.setting.max_size
        if bound is not None and bound < most:
            most, self.is_bounded = bound, True
        size = self.unknown(name, Sort(max(most.bit_length(), 1)), key)
        self.sizes.add(size)
        self.uses_index = True
        if most < size.sort.mask:
            size = same_sort(Kind.UREM, size, size.like(most + 1))
        return resize(size, self.index_width)

    @property
    def vscale(self) -> Term:
        """The factor in the sizes of scalable vectors. In a run it is 1."""
        self.require_setting("a scalable vector has no fixed size")
        if self.setting.is_run:
            return self.number(1)
        return self.unknown_size("vscale", MAX_VSCALE - 1) + 1

    def witness(self, depth: int, rank: int) -> tuple[Term, ...]:
        """An index that stands for any. Nested uses, which must be free to differ, have depths."""
        self.is_plain = False
        index = tuple(variable(self.index, f"witness{depth}_{d}") for d in range(rank))
        self.unknowns.update(dict.fromkeys(() if self.is_concrete else index))
        return index

    def new_input(self, name: str, type_: Attribute, may_be_poison: bool = True) -> Datum:
        datum = self.unknown_scalars(
            f"input{len(self.inputs)}", self.sorts(type_), (), 0, may_be_poison
        )
        self.inputs.append(Input(name, type_, datum))
        return datum

    def take_new_inputs(self) -> list[Input]:
        """Those that were added since the last call."""
        new, self._inputs_taken = self.inputs[self._inputs_taken :], len(self.inputs)
        return new

    def regroup(self, data: Iterable[Datum], types: Iterable[Attribute]) -> list[Datum]:
        """The same leaves, as values of other types."""
        scalars = (scalar for datum in data for scalar in datum)
        return [tuple(islice(scalars, self.leaf_count(type_))) for type_ in types]

    def elements(self, type_: Attribute, datum: Sequence[_Item]) -> list[tuple[_Item, ...]]:
        """The elements of a shaped value, which holds each part of all of them together."""
        assert isinstance(type_, ShapedType)
        count, start = element_count(type_), 0
        elements: list[tuple[_Item, ...]] = [()] * count
        for part in self.flatten([type_]):
            size = len(self.sorts(part)) // count
            for place in range(count):
                elements[place] += tuple(datum[start : start + size])
                start += size
        return elements

    def from_elements(self, type_: Attribute, elements: Sequence[Datum]) -> Datum:
        """The inverse of `elements`."""
        scalars, start = list[Scalar](), 0
        for part in self.flatten([type_]):
            size = len(self.sorts(part)) // len(elements)
            scalars += (scalar for element in elements for scalar in element[start : start + size])
            start += size
        return tuple(scalars)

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
        other = Layout(self.semantics, self.index_width, self.setting)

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
        parts = self.parts(type_)
        if parts is None:
            return list(places)
        if isinstance(type_, ShapedType):
            pieces = [(type_.element, element) for element in self.elements(type_, places)]
        else:
            rest, parts = iter(places), self.flatten([type_])
            pieces = [(part, tuple(islice(rest, len(self.sorts(part))))) for part in parts]
        return [place for part, own in pieces for place in self.reading_order(part, own)]

    def _build(self, type_: Attribute, scalars: Iterator[Scalar], as_text: bool) -> object:
        if isinstance(type_, ShapedType):
            elements = self.elements(type_, tuple(islice(scalars, len(self.sorts(type_)))))
            return [self._build(type_.element, iter(element), as_text) for element in elements]
        if self.parts(type_) is not None:
            parts = [self._build(p, scalars, as_text) for p in self.flatten([type_])]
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
