"""The sorts of terms, and what each primitive computes on concrete values.

A value is an `int`: 0 or 1, an unsigned number, or a float's bits. The primitives are those of
SMT-LIB, with its results for division by zero and for long shifts.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from irdlvm.terms.floats import Format, divide, float_format, round_ratio

Compute = Callable[..., int]


class Sort(NamedTuple):
    """A truth value has width 0. Only a float has a precision."""

    width: int
    precision: int = 0

    @property
    def is_float(self) -> bool:
        return self.precision > 0

    @property
    def format(self) -> Format:
        return float_format(self.width, self.precision)

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 or 1

    def signed(self, value: int) -> int:
        return value - (value >> (self.width - 1) << self.width)


BOOL = Sort(0)

_SORTLESS: dict[str, Compute] = {
    "not": lambda a: 1 - a,
    "and": operator.and_,
    "or": operator.or_,
    "ite": lambda condition, a, b: a if condition else b,
    "ideal": lambda actual, _: actual,
    "to_bits": lambda a: a,
    "from_bits": lambda a: a,
}

# The primitives that round, each as a test of its operands and its result.
_OVER_REALS: dict[str, Callable[..., bool]] = {
    "fadd": lambda a, b, result: a + b == result,
    "fmul": lambda a, b, result: a * b == result,
    "fdiv": lambda a, b, result: a == result * b,
    "fsqrt": lambda a, result: a == result * result,
    "fma": lambda a, b, c, result: a * b + c == result,
    **dict.fromkeys(("fconvert", "from_signed", "from_unsigned"), operator.eq),
}


@lru_cache(maxsize=4096)
def primitive(name: str, sort: Sort, operand: Sort, detail: str) -> Compute:
    """The function for a primitive, given the sorts of its result and of its first operand."""
    if name in _SORTLESS:
        return _SORTLESS[name]
    if operand.is_float:
        return _on_floats(sort, operand.format, detail)[name]
    return _on_integers(sort, operand)[name]


def is_exact(name: str, operand: Sort, values: Sequence[int], sort: Sort, result: int) -> bool:
    """Whether a primitive's result is also what the real numbers give."""
    if name not in _OVER_REALS:
        return True
    numbers: list[float] = [operand.signed(v) if name == "from_signed" else v for v in values]
    if operand.is_float:
        numbers = [operand.format.decode(value) for value in values]
    numbers.append(sort.format.decode(result))
    if any(isinstance(number, float) and not math.isfinite(number) for number in numbers):
        return False
    return _OVER_REALS[name](*map(Fraction, numbers))


def _on_integers(sort: Sort, operand: Sort) -> dict[str, Compute]:
    width, mask, signed = operand.width, sort.mask, operand.signed

    def quotient(a: int, b: int) -> int:
        size = abs(a) // abs(b) if b else -1
        return -size if (a < 0) != (b < 0) else size

    return {
        "eq": lambda a, b: int(a == b),
        "add": lambda a, b: (a + b) & mask,
        "sub": lambda a, b: (a - b) & mask,
        "mul": lambda a, b: (a * b) & mask,
        "udiv": lambda a, b: a // b if b else mask,
        "urem": lambda a, b: a % b if b else a,
        "sdiv": lambda a, b: quotient(signed(a), signed(b)) & mask,
        "srem": lambda a, b: (a - quotient(signed(a), signed(b)) * b) & mask,
        "bitand": operator.and_,
        "bitor": operator.or_,
        "bitxor": operator.xor,
        "shl": lambda a, b: (a << b) & mask if b < width else 0,
        "lshr": lambda a, b: a >> min(b, width),
        "ashr": lambda a, b: (signed(a) >> min(b, width)) & mask,
        "ult": lambda a, b: int(a < b),
        "slt": lambda a, b: int(signed(a) < signed(b)),
        "zext": lambda a: a,
        "sext": lambda a: signed(a) & mask,
        "trunc": lambda a: a & mask,
        "from_unsigned": lambda a: sort.format.round(a),
        "from_signed": lambda a: sort.format.round(signed(a)),
    }


def _on_floats(sort: Sort, form: Format, mode: str) -> dict[str, Compute]:
    # Up to f32, a double has over twice the precision, so rounding its result again is exact.
    read, write = form.decode, form.encode

    def fused(*operands: int) -> int:
        a, b, c = map(read, operands)
        if not (math.isfinite(a) and math.isfinite(b)):
            return write(a * b + c)
        if not math.isfinite(c):
            return write(c)
        exact = Fraction(a) * Fraction(b) + Fraction(c)
        return form.round(exact) if exact else write(a * b + c)

    def modulo(a: int, b: int) -> int:
        return write(math.fmod(read(a), read(b))) if form.is_finite(a) and read(b) else form.nan

    def integral(a: int) -> int:
        if not form.is_finite(a):
            return a
        whole = round_ratio(*abs(read(a)).as_integer_ratio(), a >= form.sign, mode)
        return form.round(whole) | (a & form.sign)

    def to_integer(a: int) -> int:
        return int(read(a)) & sort.mask if form.is_finite(a) else 0

    return {
        "eq": lambda a, b: int(a == b or (form.is_nan(a) and form.is_nan(b))),
        "fadd": lambda a, b: write(read(a) + read(b)),
        "fmul": lambda a, b: write(read(a) * read(b)),
        "fdiv": lambda a, b: write(divide(read(a), read(b))),
        "fsqrt": lambda a: write(math.sqrt(read(a))) if read(a) >= 0 else form.nan,
        "fma": fused,
        "fmod": modulo,
        "fneg": lambda a: a ^ form.sign,
        "fabs": form.magnitude,
        "fround": integral,
        "fconvert": lambda a: sort.format.encode(read(a), mode),
        "to_signed": to_integer,
        "to_unsigned": to_integer,
        "flt": lambda a, b: int(read(a) < read(b)),
        "feq": lambda a, b: int(read(a) == read(b)),
        "is_nan": lambda a: int(form.is_nan(a)),
        "is_infinite": lambda a: int(form.magnitude(a) == form.infinity),
        "is_zero": lambda a: int(form.magnitude(a) == 0),
        "is_normal": lambda a: int(form.least_normal <= form.magnitude(a) < form.infinity),
        "is_negative": lambda a: int(a >= form.sign and not form.is_nan(a)),
    }
