"""What quantized types demand of their floats, which rules cannot compare."""

from __future__ import annotations

import math
import struct
import sys
from fractions import Fraction

from irdlvm.ir import Attribute, FloatAttr
from irdlvm.ir.float_formats import FLOAT_FORMATS, Specials


def _numbers(attribute: Attribute) -> list[float]:
    return [struct.unpack("<d", x.data)[0] for x in attribute.walk() if isinstance(x, FloatAttr)]


def _positive_range(type_: Attribute) -> tuple[float, float]:
    """The least and the greatest number above zero that a float type has."""
    form, two = FLOAT_FORMATS[type_.kind.removeprefix("!builtin.")], Fraction(2)
    if form.precision == 1:  # It is only an exponent, without a sign or a zero.
        return 2.0**-form.bias, 2.0**form.bias
    if form.width > 64:  # A scale is a double.
        return math.ulp(0.0), sys.float_info.max
    exponent_width = form.width - form.precision - form.stores_leading_one + (not form.has_sign)
    top = 2**exponent_width - 1 - (form.specials == Specials.IEEE) - form.bias
    step = two ** (1 - form.precision)
    significand = 2 - step * (2 if form.specials == Specials.NAN_ALL_ONES else 1)
    return float(two ** (1 - form.bias) * step), float(two**top * significand)


def uniform(type_: Attribute) -> str | None:
    _storage, _min, _max, expressed, _axis, _blocks, scales, _zero_points = type_.parameters
    least, greatest = _positive_range(expressed)
    for scale in _numbers(scales):
        if scale < least or scale > greatest:
            return f"scale {scale:e} out of expressed type range [{least:e}, {greatest:e}]"
    return None


def calibrated(type_: Attribute) -> str | None:
    _expressed, lower, upper = type_.parameters
    [least], [greatest] = _numbers(lower), _numbers(upper)
    return f"illegal min and max: ({least:e}:{greatest:e})" if greatest <= least else None


VERIFIERS = {"quant.uniform": uniform, "quant.calibrated": calibrated}
