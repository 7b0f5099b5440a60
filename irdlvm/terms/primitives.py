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
from irdlvm.terms.kinds import Kind, Rounding

Compute = Callable[..., int]


class Sort(NamedTuple):
    """A truth value has width 0. Only a float has a precision."""

    width: int
    precision: int = 0

    @property
    def is_float(self) -> bool:
        return self.precision > 0

    @property
    def is_generic(self) -> bool:
        """Whether it stands for integers of every width. Its width is then no `int`."""
        return not isinstance(self.width, int)

    @property
    def format(self) -> Format:
        return float_format(self.width, self.precision)

    @property
    def mask(self) -> int:
        return (1 << self.width) - 1 or 1

    def signed(self, value: int) -> int:
        return value - (value >> (self.width - 1) << self.width)


BOOL = Sort(0)

_SORTLESS: dict[Kind, Compute] = {
    Kind.NOT: lambda a: 1 - a,
    Kind.AND: operator.and_,
    Kind.OR: operator.or_,
    Kind.ITE: lambda condition, a, b: a if condition else b,
    Kind.IDEAL: lambda actual, _: actual,
    Kind.TO_BITS: lambda a: a,
    Kind.FROM_BITS: lambda a: a,
}

# The primitives that round, each as a test of its operands and its result.
_OVER_REALS: dict[Kind, Callable[..., bool]] = {
    Kind.FADD: lambda a, b, result: a + b == result,
    Kind.FMUL: lambda a, b, result: a * b == result,
    Kind.FDIV: lambda a, b, result: a == result * b,
    Kind.FSQRT: lambda a, result: a == result * result,
    Kind.FMA: lambda a, b, c, result: a * b + c == result,
    **dict.fromkeys((Kind.FCONVERT, Kind.FROM_SIGNED, Kind.FROM_UNSIGNED), operator.eq),
}


@lru_cache(maxsize=4096)
def primitive(kind: Kind, sort: Sort, operand: Sort, mode: Rounding) -> Compute:
    """The function for a primitive, given the sorts of its result and of its first operand."""
    if kind in _SORTLESS:
        return _SORTLESS[kind]
    if operand.is_float:
        return _on_floats(sort, operand.format, mode)[kind]
    return _on_integers(sort, operand)[kind]


def is_exact(kind: Kind, operand: Sort, values: Sequence[int], sort: Sort, result: int) -> bool:
    """Whether a primitive's result is also what the real numbers give."""
    if kind not in _OVER_REALS:
        return True
    numbers: list[float] = [operand.signed(v) if kind is Kind.FROM_SIGNED else v for v in values]
    if operand.is_float:
        numbers = [operand.format.decode(value) for value in values]
    numbers.append(sort.format.decode(result))
    if any(isinstance(number, float) and not math.isfinite(number) for number in numbers):
        return False
    return _OVER_REALS[kind](*map(Fraction, numbers))


def _on_integers(sort: Sort, operand: Sort) -> dict[Kind, Compute]:
    width, mask, signed = operand.width, sort.mask, operand.signed

    def quotient(a: int, b: int) -> int:
        size = abs(a) // abs(b) if b else -1
        return -size if (a < 0) != (b < 0) else size

    return {
        Kind.EQ: lambda a, b: int(a == b),
        Kind.ADD: lambda a, b: (a + b) & mask,
        Kind.SUB: lambda a, b: (a - b) & mask,
        Kind.MUL: lambda a, b: (a * b) & mask,
        Kind.UDIV: lambda a, b: a // b if b else mask,
        Kind.UREM: lambda a, b: a % b if b else a,
        Kind.SDIV: lambda a, b: quotient(signed(a), signed(b)) & mask,
        Kind.SREM: lambda a, b: (a - quotient(signed(a), signed(b)) * b) & mask,
        Kind.BITAND: operator.and_,
        Kind.BITOR: operator.or_,
        Kind.BITXOR: operator.xor,
        Kind.SHL: lambda a, b: (a << b) & mask if b < width else 0,
        Kind.LSHR: lambda a, b: a >> min(b, width),
        Kind.ASHR: lambda a, b: (signed(a) >> min(b, width)) & mask,
        Kind.ULT: lambda a, b: int(a < b),
        Kind.SLT: lambda a, b: int(signed(a) < signed(b)),
        Kind.ZEXT: lambda a: a,
        Kind.SEXT: lambda a: signed(a) & mask,
        Kind.TRUNC: lambda a: a & mask,
        Kind.FROM_UNSIGNED: lambda a: sort.format.round(a),
        Kind.FROM_SIGNED: lambda a: sort.format.round(signed(a)),
    }


def _on_floats(sort: Sort, form: Format, mode: Rounding) -> dict[Kind, Compute]:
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
        Kind.EQ: lambda a, b: int(a == b or (form.is_nan(a) and form.is_nan(b))),
        Kind.FADD: lambda a, b: write(read(a) + read(b)),
        Kind.FMUL: lambda a, b: write(read(a) * read(b)),
        Kind.FDIV: lambda a, b: write(divide(read(a), read(b))),
        Kind.FSQRT: lambda a: write(math.sqrt(read(a))) if read(a) >= 0 else form.nan,
        Kind.FMA: fused,
        Kind.FMOD: modulo,
        Kind.FNEG: lambda a: a ^ form.sign,
        Kind.FABS: form.magnitude,
        Kind.FROUND: integral,
        Kind.FCONVERT: lambda a: sort.format.encode(read(a), mode),
        Kind.TO_SIGNED: to_integer,
        Kind.TO_UNSIGNED: to_integer,
        Kind.FLT: lambda a, b: int(read(a) < read(b)),
        Kind.FEQ: lambda a, b: int(read(a) == read(b)),
        Kind.IS_NAN: lambda a: int(form.is_nan(a)),
        Kind.IS_INFINITE: lambda a: int(form.magnitude(a) == form.infinity),
        Kind.IS_ZERO: lambda a: int(form.magnitude(a) == 0),
        Kind.IS_NORMAL: lambda a: int(form.least_normal <= form.magnitude(a) < form.infinity),
        Kind.IS_NEGATIVE: lambda a: int(a >= form.sign and not form.is_nan(a)),
    }
