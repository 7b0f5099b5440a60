"""IEEE 754 binary formats of any size up to f64. A float is held as its bits."""

from __future__ import annotations

import math
import struct
from fractions import Fraction
from functools import cache

from irdlvm.terms.kinds import Rounding

_PACKERS = {
    (16, 11): struct.Struct("<e"),
    (32, 24): struct.Struct("<f"),
    (64, 53): struct.Struct("<d"),
}


def round_ratio(numerator: int, denominator: int, negative: bool, mode: Rounding) -> int:
    """The magnitude `numerator / denominator` of a number with that sign, rounded to an integer."""
    whole, rest = divmod(numerator, denominator)
    if mode is Rounding.RNE:
        return whole + (2 * rest + (whole & 1) > denominator)
    if mode is Rounding.RNA:
        return whole + (2 * rest >= denominator)
    return whole + (rest > 0 and mode == (Rounding.RTN if negative else Rounding.RTP))


class Format:
    """`precision` counts the hidden bit, as SMT-LIB does."""

    def __init__(self, width: int, precision: int) -> None:
        self.width = width
        self.precision = precision
        self.bias = (1 << (width - precision - 1)) - 1
        self.sign = 1 << (width - 1)
        self.least_normal = 1 << (precision - 1)
        self.infinity = self.sign - self.least_normal
        self.nan = self.infinity | self.least_normal >> 1
        self.least_exponent = 2 - self.bias - precision  # Of the smallest subnormal.
        self._packer = _PACKERS.get((width, precision))

    def magnitude(self, bits: int) -> int:
        return bits & (self.sign - 1)

    def is_nan(self, bits: int) -> bool:
        return bits & (self.sign - 1) > self.infinity

    def is_finite(self, bits: int) -> bool:
        return bits & (self.sign - 1) < self.infinity

    def decode(self, bits: int) -> float:
        if self._packer:
            value: float = self._packer.unpack(bits.to_bytes(self.width // 8, "little"))[0]
            return value
        magnitude = self.magnitude(bits)
        if magnitude >= self.infinity:
            value = math.inf if magnitude == self.infinity else math.nan
        else:
            scale = max(magnitude // self.least_normal - 1, 0)
            value = math.ldexp(magnitude - scale * self.least_normal, self.least_exponent + scale)
        return -value if bits & self.sign else value

    def encode(self, value: float, mode: Rounding = Rounding.RNE) -> int:
        if math.isnan(value):
            return self.nan
        if self._packer and mode is Rounding.RNE:
            try:
                return int.from_bytes(self._packer.pack(value), "little")
            except OverflowError:
                value *= math.inf
        if value == 0 or math.isinf(value):
            return (self.sign if math.copysign(1, value) < 0 else 0) | (
                self.infinity if value else 0
            )
        return self.round(Fraction(value), mode)

    def round(self, value: Fraction | int, mode: Rounding = Rounding.RNE) -> int:
        """The float for an exact number. Zero becomes +0."""
        numerator, denominator, negative = abs(value.numerator), value.denominator, value < 0
        if not numerator:
            return 0
        exponent = numerator.bit_length() - denominator.bit_length()
        exponent -= (numerator << max(-exponent, 0)) < (denominator << max(exponent, 0))
        unit = max(exponent + 1 - self.precision, self.least_exponent)
        units = round_ratio(numerator << max(-unit, 0), denominator << max(unit, 0), negative, mode)
        # A carry out of the significand lands in the exponent field, which is what it means.
        magnitude = (unit - self.least_exponent) * self.least_normal + units
        if magnitude >= self.infinity:
            stays_finite = mode in (Rounding.RTZ, Rounding.RTP if negative else Rounding.RTN)
            magnitude = self.infinity - stays_finite
        return magnitude | (self.sign if negative else 0)

    def text(self, bits: int) -> str:
        """The shortest decimal that reads back as these bits."""
        value = self.decode(bits)
        if self.is_finite(bits):
            for digits in range(1, 17):
                short = float(f"{value:.{digits}g}")
                if self.encode(short) == bits:
                    # A whole number of a few digits reads better in full: 65504.0, not 65500.0.
                    return repr(value if value.is_integer() and abs(value) < 1e8 else short)
        return repr(value)


@cache
def float_format(width: int, precision: int) -> Format:
    return Format(width, precision)


def divide(a: float, b: float) -> float:
    return a / b if b else a * math.copysign(math.inf, b)
