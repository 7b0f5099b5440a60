"""A layout in which some integer types stand for a range of widths."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import Attribute, IntegerAttr
from irdlvm.prove.widths.unknown import Width, WidthRange, least
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.values import SYMBOLIC, Datum
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import holds
from irdlvm.terms.primitives import Sort


class GenericLayout(Layout):
    """Every integer as wide as the example of one of `widths` gets that unknown width.

    So no other type that the functions use may be as wide, and their constants of such a type
    must mean the same number at all of the widths.
    """

    def __init__(
        self, semantics: Catalogue, index_width: int, widths: Sequence[WidthRange]
    ) -> None:
        super().__init__(semantics, index_width)
        self._generic = {Sort(width.example): Width(width).sort for width in widths}
        self._open = {width.example for width in widths if width.low != width.high}

    def sorts(self, type_: Attribute) -> tuple[Sort, ...]:
        sorts = super().sorts(type_)
        if self.uses_index and self.index_width in self._open:
            raise Undecided.because("'index' is as wide as the example of an unknown width")
        return tuple(self._generic.get(sort, sort) for sort in sorts)

    def literal(self, attribute: Attribute, type_: Attribute) -> Datum:
        is_symbolic = attribute.kind == SYMBOLIC
        if not (is_symbolic and any(s.is_generic for s in self.sorts(attribute.parameters[0]))):
            return super().literal(attribute, type_)
        # The bounds are assumed only if every width holds them. Without them more is proved.
        own_type, *bounds = attribute.parameters
        datum = super().literal(Attribute(SYMBOLIC, (own_type,), attribute.data), type_)
        numbers = [bound.value for bound in bounds if isinstance(bound, IntegerAttr)]
        for value, _ in datum if numbers and own_type is type_ else ():
            if all(number.bit_length() < least(value.sort.width) for number in numbers):
                low, high = map(value.like, numbers)
                self.assumption &= ~holds(Kind.SLT, value, low) & ~holds(Kind.SLT, high, value)
        return datum
