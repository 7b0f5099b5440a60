"""The sorts of terms, and what each primitive computes on concrete values.

A value is an `int`: 0 or 1, an unsigned number, or a float's bits. The primitives are those of
SMT-LIB, with its results for division by zero and for long shifts. Those that compute a float give
the usual encoding of it, which is one NaN for all.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from irdlvm.terms.floats import Format, Number, is_finite, round_ratio
from irdlvm.terms.kinds import Kind, Rounding

Compute = Callable[..., int]


class Sort(NamedTuple):
    """A truth value has width 0."""

    width: int
    float_format: Format | None = None

    @classmethod
    def of(cls, form: Format) -> Sort:
        return cls(form.width, form)

    @property
    def is_float(self) -> bool:
        return self.float_format is not None

    @property
    def is_generic(self) -> bool:
        """Whether it stands for integers of every width. Its width is then no `int`."""
        return not isinstance(self.width, int)

    @property
    def format(self) -> Format:
        assert self.float_format
        return self.float_format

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
    Kind.EQ: lambda a, b: int(a == b),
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
    numbers: list[Number] = [operand.signed(v) if kind is Kind.FROM_SIGNED else v for v in values]
    if operand.is_float:
        numbers = [operand.format.decode(value) for value in values]
    numbers.append(sort.format.decode(result))
    if not all(map(is_finite, numbers)) or (kind is Kind.FDIV and numbers[1] == 0):
        return False
    return _OVER_REALS[kind](*(Fraction(number) for number in numbers))


def _on_integers(sort: Sort, operand: Sort) -> dict[Kind, Compute]:
    width, mask, signed = operand.width, sort.mask, operand.signed

    def quotient(a: int, b: int) -> int:
        size = abs(a) // abs(b) if b else -1
        return -size if (a < 0) != (b < 0) else size

    return {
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
        Kind.FROM_UNSIGNED: lambda a: sort.format.encode(Fraction(a)),
        Kind.FROM_SIGNED: lambda a: sort.format.encode(Fraction(signed(a))),
    }


def _on_floats(sort: Sort, form: Format, mode: Rounding) -> dict[Kind, Compute]:
    read, write = form.decode, form.encode

    def binary(operation: Callable[[Any, Any], Number]) -> Compute:
        if form.fits_double:
            return lambda a, b: write(operation(read(a), read(b)))
        return lambda a, b: write(_exactly(operation, read(a), read(b)))

    def fused(*operands: int) -> int:
        a, b, c = (Fraction(x) if x and is_finite(x) else x for x in map(read, operands))
        return write(_exactly(operator.add, _exactly(operator.mul, a, b), c))

    def root(a: int) -> int:
        value = read(a)
        if isinstance(value, float) or value < 0:
            return write(math.sqrt(value)) if value >= 0 else form.nan
        # The root has guard bits, and then a half if any lower bit is set.
        scale = value.denominator << (form.precision + 2)
        square = int(value * scale * scale)
        whole = math.isqrt(square)
        return write(Fraction(2 * whole + (whole * whole < square), 2 * scale))

    def modulo(a: int, b: int) -> int:
        if not form.is_finite(a) or form.is_nan(b) or not read(b):
            return form.nan
        size = Fraction(form.size(a))
        return signed_like(a, size % Fraction(form.size(b)) if form.is_finite(b) else size)

    def integral(a: int) -> int:
        if not form.is_finite(a):
            return form.canonical(a)
        whole = round_ratio(*form.size(a).as_integer_ratio(), form.is_negative(a), mode)
        return signed_like(a, whole)

    def signed_like(a: int, size: Number) -> int:
        return form.negate(write(size)) if form.is_negative(a) else write(size)

    def to_integer(a: int) -> int:
        return int(read(a)) & sort.mask if form.is_finite(a) else 0

    def same(a: int, b: int) -> int:
        return int(a == b or form.canonical(a) == form.canonical(b))

    return {
        Kind.SAME: same,
        Kind.ENCODED: lambda a, wanted: wanted if same(a, wanted) else form.canonical(a),
        Kind.FADD: binary(operator.add),
        Kind.FMUL: binary(operator.mul),
        Kind.FDIV: binary(_divide),
        Kind.FSQRT: root,
        Kind.FMA: fused,
        Kind.FMOD: modulo,
        Kind.FNEG: form.negate,
        Kind.FABS: lambda a: form.negate(a) if a & form.sign else a,
        Kind.FROUND: integral,
        Kind.FCONVERT: lambda a: sort.format.encode(read(a), mode),
        Kind.TO_SIGNED: to_integer,
        Kind.TO_UNSIGNED: to_integer,
        Kind.FLT: lambda a, b: int(read(a) < read(b)),
        Kind.FEQ: lambda a, b: int(read(a) == read(b)),
        Kind.IS_NAN: lambda a: int(form.is_nan(a)),
        Kind.IS_INFINITE: lambda a: int(form.size(a) == math.inf),
        Kind.IS_ZERO: lambda a: int(read(a) == 0),
        Kind.IS_NORMAL: lambda a: int(form.is_finite(a) and form.rank(a) >= form.least_normal),
        Kind.IS_NEGATIVE: lambda a: int(form.is_negative(a)),
        Kind.HAS_SIGN: lambda a: int(a & form.sign > 0),
    }


def _divide(a: Any, b: Any) -> Any:
    return a / b if b else a * math.copysign(math.inf, b)


def _exactly(operation: Callable[[Any, Any], Number], a: Number, b: Number) -> Number:
    """Arithmetic in which a `float` is only ever a zero, an infinity or a NaN."""
    if isinstance(a, Fraction) and isinstance(b, Fraction):
        return operation(a, b) or 0.0
    if operation is operator.add and (a == 0) != (b == 0):
        return a or b
    # With such an operand, only the sign of a fraction matters.
    return operation(*(x if isinstance(x, float) else -1.0 if x < 0 else 1.0 for x in (a, b)))
