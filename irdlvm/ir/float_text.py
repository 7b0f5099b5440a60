"""The text of a float constant, digit for digit as mlir-opt prints it."""

from __future__ import annotations

from functools import lru_cache

from irdlvm.ir.float_formats import FLOAT_FORMATS, FloatFormat, Specials

SHORT_DIGITS = 6
MAX_PADDING = 3  # More zeros than this around the digits call for an exponent.


@lru_cache(maxsize=4096)
def float_text(bits: int, name: str) -> str:
    """The literal for these bits of the named type: decimal if that reads back, else hex."""
    number = _decode(bits, name)
    if number is not None:
        sign, significand, exponent = number
        if not significand:
            return sign + "0.000000e+00"
        form = FLOAT_FORMATS[name]
        digits, power = _decimal(significand, exponent, SHORT_DIGITS)
        if _reads_back(digits, power, significand, exponent, form):
            tail = digits[1:].ljust(SHORT_DIGITS, "0")
            return f"{sign}{digits[0]}.{tail}e{power + len(digits) - 1:+03}"
        enough = 2 + form.precision * 59 // 196
        digits, power = _decimal(significand, exponent, enough)
        text = _natural(digits, power, enough)
        if "." in text and _reads_back(digits, power, significand, exponent, form):
            return sign + text
    return f"0x{bits:X}"


def _decode(bits: int, name: str) -> tuple[str, int, int] | None:
    """The sign, significand and binary exponent of a finite number."""
    width, precision, bias, specials = FLOAT_FORMATS[name]
    if name == "f8E8M0FNU":  # It has neither a sign nor a zero.
        return None if bits == 0xFF else ("", 1, bits - bias)
    sign_bit = 1 << (width - 1)
    magnitude = bits & (sign_bit - 1)
    stored = precision if name == "f80" else precision - 1  # f80 stores its leading one.
    field, significand = divmod(magnitude, 1 << stored)
    if (
        (specials is Specials.IEEE and field == (sign_bit - 1) >> stored)
        or (specials is Specials.NAN_ALL_ONES and magnitude == sign_bit - 1)
        or (specials is Specials.NAN_NEGATIVE_ZERO and bits == sign_bit)
        or (name == "f80" and bool(field) != bool(significand >> 63))
    ):
        return None
    if field:
        significand |= 1 << (precision - 1)
    return "-" if bits & sign_bit else "", significand, max(field, 1) - bias - precision + 1


def _decimal(significand: int, exponent: int, count: int) -> tuple[str, int]:
    """At most `count` digits, and their power of ten.

    LLVM truncates to about `count` digits before it rounds, which shows in the last digit.
    """
    zeros = (significand & -significand).bit_length() - 1
    significand, exponent = significand >> zeros, exponent + zeros
    power = min(exponent, 0)
    whole = significand << exponent if exponent >= 0 else significand * 5**-exponent
    dropped = max(0, whole.bit_length() - (count * 196 + 58) // 59) * 59 // 196
    whole //= 10**dropped
    excess = max(0, len(str(whole)) - count)
    rounded = str((whole + 10**excess // 2) // 10**excess)
    digits = rounded.rstrip("0")
    return digits, power + dropped + excess + len(rounded) - len(digits)


def _natural(digits: str, power: int, count: int) -> str:
    point = power + len(digits)
    if power > MAX_PADDING or point > count or 1 - point > MAX_PADDING:
        return f"{digits[0]}.{digits[1:] or '0'}E{point - 1:+}"
    if power >= 0:
        return digits + "0" * power
    return f"{digits[:point]}.{digits[point:]}" if point > 0 else f"0.{'0' * -point}{digits}"


def _reads_back(
    digits: str, power: int, significand: int, exponent: int, form: FloatFormat
) -> bool:
    """Whether the decimal gives the number, both directly and by way of a double.

    MLIR's parser goes through a double, so what f80 and f128 hold beyond one needs hex.
    """
    exact = int(digits) * 10 ** max(power, 0), 10 ** max(-power, 0)
    double = float(f"{digits}e{power}")
    if double in (0.0, float("inf")):
        return False
    ratios = (exact, double.as_integer_ratio())
    return all(_nearest(top, bottom, form) == (significand, exponent) for top, bottom in ratios)


def _nearest(numerator: int, denominator: int, form: FloatFormat) -> tuple[int, int]:
    """The significand and exponent nearest to a positive ratio, ties going to even."""
    exponent = numerator.bit_length() - denominator.bit_length() - form.precision
    if form.precision > 1:  # The others have subnormal numbers.
        exponent = max(exponent, 2 - form.bias - form.precision)
    numerator <<= max(-exponent, 0)
    denominator <<= max(exponent, 0)
    if numerator >= denominator << form.precision:
        denominator, exponent = denominator * 2, exponent + 1
    significand, rest = divmod(numerator, denominator)
    significand += 2 * rest + significand % 2 > denominator
    if significand >> form.precision:
        return significand // 2, exponent + 1
    return significand, exponent
