"""Calls of PDL's native constraints and rewrites, as attributes that a proof can carry.

A call's arguments are attributes: numbers, which may be symbolic or computed in turn, types, and
marks for the values that come as operands.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from irdlvm.ir import ArrayAttr, Attribute, IntegerAttr
from irdlvm.ir.attributes import decode, encode
from irdlvm.semantics.catalogue import Catalogue
from irdlvm.semantics.definitions import held_number
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.fitting import fit_call
from irdlvm.semantics.instances import COMPUTED, Fit, Number
from irdlvm.semantics.values import SYMBOLIC

# The operation by which the source of a proof says that a native constraint holds.
ASSUME = "irdlvm.assume"
OPERAND = "#irdlvm.operand"


class NativeResult(NamedTuple):
    """One result of a call."""

    name: str
    arguments: tuple[Attribute, ...]
    place: int

    @classmethod
    def of(cls, computed: Attribute) -> NativeResult:
        _, arguments, place = computed.parameters
        assert isinstance(place, IntegerAttr)
        return cls(decode(computed.data), arguments.parameters, place.value)

    def as_attribute(self, type_: Attribute) -> Attribute:
        parameters = (type_, ArrayAttr.get(self.arguments), IntegerAttr.get(self.place))
        return Attribute(COMPUTED, parameters, encode(self.name))


def operand_mark(type_: Attribute) -> Attribute:
    return Attribute(OPERAND, (type_,))


def as_argument(attribute: Attribute) -> Attribute:
    """What a native's function is given for an attribute or a type."""
    if attribute.is_type or isinstance(attribute, Number) or attribute.kind in (SYMBOLIC, COMPUTED):
        return attribute
    if number := held_number(attribute):
        return number
    raise Undecided.because(f"its argument '{attribute}' is not a number")


def type_of(argument: Attribute) -> Attribute:
    return argument if argument.is_type else argument.parameters[0]


def is_unknown(attribute: Attribute) -> bool:
    return any(part.kind in (SYMBOLIC, COMPUTED) for part in attribute.walk())


def fit_native(semantics: Catalogue, name: str, arguments: Sequence[Attribute]) -> Fit:
    types = [place for place, argument in enumerate(arguments) if argument.is_type]
    return fit_call(semantics, semantics.natives[name], [*map(type_of, arguments)], types)
