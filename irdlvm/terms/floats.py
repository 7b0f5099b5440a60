"""Binary float formats, as LLVM's APFloat has them. A float is held as its bits.

The rank of a number counts the magnitudes below its own, from zero's rank of 0. In IEEE 754's
formats it is the bits without the sign. The others differ only in how they pack it.
"""

from __future__ import annotations

import math
import struct
from decimal import Context, Decimal
from fractions import Fraction
from functools import cache

from irdlvm.ir.float_formats import FloatFormat, Specials
from irdlvm.terms.kinds import Rounding

# A zero, an infinity and a NaN are always a `float`, since they are not fractions.
Number = float | Fraction

_PACKERS = {
    FloatFormat(16, 11, 15): struct.Struct("<e"),
    FloatFormat(32, 24, 127): struct.Struct("<f"),
    FloatFormat(64, 53, 1023): struct.Struct("<d"),
}
_FAR_DECIMAL_EXPONENT = 6000  # Beyond the range of every format.


def round_ratio(numerator: int, denominator: int, negative: bool, mode: Rounding) -> int:
    """The magnitude `numerator / denominator` of a number with that sign, rounded to an integer."""
    whole, rest = divmod(numerator, denominator)
    if mode is Rounding.RNE:
        return whole + (2 * rest + (whole & 1) > denominator)
    if mode is Rounding.RNA:
        return whole + (2 * rest >= denominator)
    return whole + (rest > 0 and mode is (Rounding.RTN if negative else Rounding.RTP))


def is_finite(value: Number) -> bool:
    return not isinstance(value, float) or math.isfinite(value)


def has_minus(value: Number) -> bool:
    return value < 0 if value else math.copysign(1, value) < 0


class Format:
    """Get one from `float_format`, so that equal formats are one object."""

    def __init__(self, definition: FloatFormat) -> None:
        self.definition = definition
        self.width, self.precision, self.bias, self.specials, self.has_sign = definition
        self.is_exponent_only = self.precision == 1  # Such a format has no sign and no zero.
        self.stores_leading_one = definition.stores_leading_one
        self.has_infinity = self.specials is Specials.IEEE
        self.has_nan = self.specials is not Specials.ALL_FINITE
        self.has_negative_zero = self.specials is not Specials.NAN_NEGATIVE_ZERO and self.has_sign
        self.has_many_nans = self.has_nan and self.has_negative_zero
        self.is_standard = self.has_infinity and not self.stores_leading_one  # As in IEEE 754.
        self.exponent_width = (
            self.width - self.precision - self.stores_leading_one + (not self.has_sign)
        )
        self.sign = self.has_sign << (self.width - 1)
        # Of the smallest number above zero.
        self.least_exponent = 2 - self.bias - self.precision - self.is_exponent_only
        # The ranks of the least normal number and of the largest finite one.
        self.least_normal = 1 << (self.precision - 1)
        reserved = (
            self.least_normal if self.has_infinity else self.specials is Specials.NAN_ALL_ONES
        )
        self.largest = (
            (self.least_normal << self.exponent_width) - 1 - reserved + self.is_exponent_only
        )
        self.nan = self._usual_nan()
        # Whether arithmetic on doubles, rounded again, gives the right result (Figueroa, 1995).
        self.fits_double = definition in _PACKERS or (self.precision <= 25 and self.bias < 256)
        self._packer = _PACKERS.get(definition)

    def __reduce__(self) -> tuple[object, ...]:
        return float_format, (self.definition,)

    def __repr__(self) -> str:
        return repr(self.definition)

    def _usual_nan(self) -> int:
        if self.has_infinity:
            return self.pack(False, self.largest + 1) | self.least_normal >> 1
        if self.specials is Specials.NAN_ALL_ONES:
            return (1 << self.width) - 1 - self.sign
        return self.sign if self.has_nan else 0

    def pack(self, negative: bool, rank: int) -> int:
        """Past the largest rank comes the infinity, or else NaN, or else nothing larger."""
        if rank > self.largest:
            if self.has_nan and not self.has_infinity:
                return self.nan
            rank = self.largest + self.has_infinity
        if self.is_exponent_only:
            return max(rank - 1, 0)
        sign = self.sign if negative and (rank or self.has_negative_zero) else 0
        if self.stores_leading_one:
            field, fraction = divmod(rank, self.least_normal)
            return sign | (2 * field + (field > 0)) * self.least_normal | fraction
        return sign | rank

    def rank(self, bits: int) -> int:
        """It is one past the largest for an infinity, and means nothing for a NaN."""
        magnitude = bits & ~self.sign
        if self.stores_leading_one:
            field, significand = divmod(magnitude, 2 * self.least_normal)
            return max(field - 1, 0) * self.least_normal + significand
        return magnitude + self.is_exponent_only

    def is_nan(self, bits: int) -> bool:
        if self.specials is Specials.NAN_NEGATIVE_ZERO:
            return bits == self.sign
        if self.stores_leading_one and not bits & self.least_normal:
            return bits & ~self.sign > self.least_normal  # An exponent calls for a leading one.
        return self.rank(bits) > self.largest + self.has_infinity

    def is_finite(self, bits: int) -> bool:
        return self.rank(bits) <= self.largest and not self.is_nan(bits)

    def is_negative(self, bits: int) -> bool:
        return bool(bits & self.sign) and not self.is_nan(bits)

    def negate(self, bits: int) -> int:
        return bits ^ self.sign if self.has_negative_zero or bits & ~self.sign else bits

    def canonical(self, bits: int) -> int:
        """The usual bits of the same number."""
        if self.is_nan(bits):
            return self.nan
        return self.pack(bits >= self.sign, self.rank(bits)) if self.stores_leading_one else bits

    def has_other_encodings(self, bits: int) -> bool:
        if self.is_nan(bits):
            return self.has_many_nans
        # The least normal numbers of f80 may also have an exponent of zero.
        return self.stores_leading_one and self.rank(bits) // self.least_normal == 1

    def decode(self, bits: int) -> Number:
        """A `float` if the format fits a double."""
        if self._packer:
            value: Number = self._packer.unpack(bits.to_bytes(self.width // 8, "little"))[0]
            return value
        if self.is_nan(bits):
            return math.nan
        rank = self.rank(bits)
        scale = max(rank // self.least_normal - 1, 0)
        significand, exponent = rank - scale * self.least_normal, self.least_exponent + scale
        if rank > self.largest:
            value = math.inf
        elif self.fits_double or not rank:
            value = math.ldexp(significand, exponent)
        else:
            value = significand * Fraction(2) ** exponent
        return -value if bits & self.sign else value

    def size(self, bits: int) -> Number:
        value = self.decode(bits)
        return -value if has_minus(value) else value

    def encode(self, value: Number, mode: Rounding = Rounding.RNE) -> int:
        """Check `admits` first, where the format may have nothing like the value."""
        if isinstance(value, float):
            if math.isnan(value):
                return self.nan
            if self._packer and mode is Rounding.RNE:
                try:
                    return int.from_bytes(self._packer.pack(value), "little")
                except OverflowError:
                    value *= math.inf
            if math.isinf(value):
                return self.pack(value < 0, self.largest + 1)
        numerator, denominator = value.as_integer_ratio()
        numerator, negative = abs(numerator), has_minus(value)
        if not numerator:
            return self.pack(negative, 0)
        exponent = numerator.bit_length() - denominator.bit_length()
        exponent -= (numerator << max(-exponent, 0)) < (denominator << max(exponent, 0))
        unit = max(exponent + 1 - self.precision, self.least_exponent)
        units = round_ratio(numerator << max(-unit, 0), denominator << max(unit, 0), negative, mode)
        # A carry out of the significand lands in the exponent field, which is what it means.
        rank = (unit - self.least_exponent) * self.least_normal + units
        if mode in (Rounding.RTZ, Rounding.RTP if negative else Rounding.RTN):
            rank = min(rank, self.largest)
        return self.pack(negative, rank)

    def admits(self, value: Number) -> bool:
        """Whether APFloat converts the value to something that the format can hold."""
        return (self.has_sign or not value < 0) and (self.has_nan or is_finite(value))

    def includes(self, other: Format) -> bool:
        """Whether every value of the other format is one of this."""
        return (
            self.precision >= other.precision
            and self.least_exponent <= other.least_exponent
            and self.decode(self.pack(False, self.largest))
            >= other.decode(other.pack(False, other.largest))
            and self.has_sign >= other.has_sign
            and self.has_infinity >= other.has_infinity
            and self.has_nan >= other.has_nan
            and self.has_negative_zero >= other.has_negative_zero
        )

    def text(self, bits: int) -> str:
        """The shortest decimal that `parse` reads as these bits. An unusual NaN shows its bits."""
        if bits not in (self.canonical(bits), self.negate(self.canonical(bits))):
            return f"{'nan:' if self.is_nan(bits) else ''}0x{bits:X}"
        if self.is_nan(bits):
            return "nan" if bits == self.nan else "-nan"
        value = self.decode(bits)
        # A whole number of a few digits reads better in full: 65504.0, not 65500.0.
        if not is_finite(value) or (-1e8 < value < 1e8 and value == int(value)):
            return repr(float(value))
        numerator, denominator = value.as_integer_ratio()
        shorter = (Context(n).divide(numerator, denominator) for n in range(1, self.precision + 2))
        short = next(decimal for decimal in shorter if self.encode(Fraction(decimal)) == bits)
        as_double = repr(float(short))
        return as_double if Decimal(as_double) == short else f"{short:g}"

    def parse(self, given: str | Number) -> int:
        """The bits for a number or its text. Raises `ValueError` or `ArithmeticError` if none."""
        if isinstance(given, str):
            text = given.lower()
            if text.startswith(("0x", "nan:0x")):
                bits = int(text.removeprefix("nan:"), 16)
                if bits >> self.width or (text[0] == "n" and not self.is_nan(bits)):
                    raise ValueError(given)
                return bits
            if text == "-nan" and self.has_nan:
                return self.negate(self.nan)
            decimal = Decimal(text)
            # A decimal that went through a double first would be rounded twice.
            is_near = decimal.is_normal(Context(Emin=-_FAR_DECIMAL_EXPONENT))
            is_near &= decimal.adjusted() < _FAR_DECIMAL_EXPONENT
            given = Fraction(decimal) if is_near else float(text)
        if not self.admits(given):
            raise ValueError(given)
        return self.encode(given)


@cache
def float_format(definition: FloatFormat) -> Format:
    return Format(definition)


def standard_format(exponent_width: int, precision: int) -> Format:
    """The format that IEEE 754 and SMT-LIB have for these sizes."""
    bias = (1 << (exponent_width - 1)) - 1
    return float_format(FloatFormat(exponent_width + precision, precision, bias))
