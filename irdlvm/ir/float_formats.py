"""How each float type lays out its bits. The table is the parser's, in interp/text/floats.pyx."""

from __future__ import annotations

from enum import IntEnum
from typing import NamedTuple

from irdlvm.interp import FLOAT_LAYOUTS


class Specials(IntEnum):
    """Which bit patterns are not finite numbers."""

    IEEE = 0  # Those with the top exponent: the infinities and the NaNs.
    NAN_ALL_ONES = 1
    NAN_NEGATIVE_ZERO = 2
    ALL_FINITE = 3


class FloatFormat(NamedTuple):
    width: int
    precision: int  # The bits of the significand, with its leading one.
    bias: int
    specials: Specials = Specials.IEEE
    has_sign: bool = True

    @property
    def stores_leading_one(self) -> bool:
        return (self.width, self.precision) == (80, 64)


FLOAT_FORMATS = {
    kind.removeprefix("!builtin."): FloatFormat(
        layout["width"],
        layout["mantissa"] + 1,
        layout["bias"],
        Specials(layout["specials"]),
        bool(layout["has_sign"]),
    )
    for kind, layout in FLOAT_LAYOUTS.items()
}
