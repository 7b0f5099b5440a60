"""How types, constants and inputs become scalars, at one width of `index`."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import NamedTuple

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
    Opaque,
    Operation,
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
        self.assumption = TRUE  # The bounds of the symbolic attributes.
        self.symbols: dict[Attribute, Datum] = {}
        self._sorts: dict[Attribute, tuple[Sort, ...]] = {}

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
        own_type, *bounds = attribute.parameters
        name = decode(attribute.data)
        if self.sorts(own_type) != self.sorts(type_):
            raise Undecided.because(f"'{name}' of type '{own_type}' is used as '{type_}'")
        if attribute not in self.symbols:
            self.symbols[attribute] = self.new_input(name, own_type, may_be_poison=False)
            element = scalar_type(own_type)
            if bounds and not self.sorts(element)[0].is_float:
                # Two more bits hold every reading of the value, and a bound just beyond it.
                wide, far = Sort(bit_width(element) + 2), 1 << bit_width(element)
                low, high = (
                    constant(wide, max(-far, min(far, bound.value)))
                    for bound in bounds
                    if isinstance(bound, IntegerAttr)
                )
                for scalar in self.symbols[attribute]:
                    value = resize(scalar.value, wide.width, _is_signed(element))
                    self.assumption &= ~holds(Kind.SLT, value, low) & ~holds(Kind.SLT, high, value)
        return self.symbols[attribute]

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

    def _build(self, type_: Attribute, scalars: Iterator[Scalar], as_text: bool) -> object:
        if self.semantics.representations.parts(type_) is not None:
            parts = [
                self._build(p, scalars, as_text)
                for p in self.semantics.representations.flatten([type_])
            ]
            return parts[0] if len(parts) == 1 else tuple(parts)
        if isinstance(type_, ShapedType):
            count = element_count(type_)
            return [self._build(type_.element, scalars, as_text) for _ in range(count)]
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


def layout_doubt(operation: Operation | None) -> str | None:
    """Why a proof about the operation alone may not hold where it is."""
    while operation:
        for key, value in operation.attributes.items():
            if (value.namespace if isinstance(value, Opaque) else value.dialect) == "dlti":
                return f"the data layout '{key}' may give 'index' a width that is not checked"
        operation = operation.parent_operation
    return None
