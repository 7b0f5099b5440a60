"""The kinds of terms, and what some of them carry besides their operands."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple

from irdlvm.ir.float_formats import FloatFormat


class Kind(StrEnum):
    """Those on integers are SMT-LIB's, with its results for division by zero and long shifts."""

    CONSTANT = auto()
    VARIABLE = auto()
    APPLY = auto()  # A call of an uninterpreted function. It never folds.
    READ = auto()  # A cell of an unknown array, which is an input like a variable.
    IDEAL = auto()  # Its first operand. Over the reals it is the second.

    # The constants of a generic sort, whose bits are not known. They never fold.
    LITERAL = auto()  # A signed number, wrapped to the width.
    WIDTH = auto()
    SIGN_BIT = auto()

    NOT = auto()
    AND = auto()
    OR = auto()
    ITE = auto()
    EQ = auto()  # Bit for bit.

    ADD = auto()
    SUB = auto()
    MUL = auto()
    UDIV = auto()
    SDIV = auto()
    UREM = auto()
    SREM = auto()
    BITAND = auto()
    BITOR = auto()
    BITXOR = auto()
    SHL = auto()
    LSHR = auto()
    ASHR = auto()
    ULT = auto()
    SLT = auto()
    ZEXT = auto()
    SEXT = auto()
    TRUNC = auto()

    # The number that its first operand is. It has the bits of the second if they encode it,
    # as any NaN's do for a NaN, and the usual ones if not.
    ENCODED = auto()
    SAME = auto()  # The two zeros differ, and all NaNs are one.
    FADD = auto()
    FMUL = auto()
    FDIV = auto()
    FSQRT = auto()
    FMA = auto()
    FMOD = auto()
    FNEG = auto()
    FABS = auto()
    FROUND = auto()
    FCONVERT = auto()
    FROM_BITS = auto()
    TO_BITS = auto()
    FROM_SIGNED = auto()
    FROM_UNSIGNED = auto()
    TO_SIGNED = auto()
    TO_UNSIGNED = auto()
    FLT = auto()
    FEQ = auto()
    IS_NAN = auto()
    IS_INFINITE = auto()
    IS_ZERO = auto()
    IS_NORMAL = auto()
    IS_NEGATIVE = auto()  # True of -0, and of no NaN.
    HAS_SIGN = auto()  # The sign bit, of a NaN too.


# Those whose result has the bits of an operand, but for the sign.
KEEP_BITS = frozenset((Kind.ITE, Kind.IDEAL, Kind.FNEG, Kind.FABS))
# Those that can tell two encodings of a number apart.
SEE_BITS = KEEP_BITS | {Kind.EQ, Kind.TO_BITS, Kind.HAS_SIGN}
# Those whose result is a float with the usual encoding.
COMPUTE_FLOATS = frozenset((
    Kind.FADD, Kind.FMUL, Kind.FDIV, Kind.FSQRT, Kind.FMA, Kind.FMOD, Kind.FROUND, Kind.FCONVERT,
    Kind.FROM_SIGNED, Kind.FROM_UNSIGNED,
))  # fmt: skip


class Rounding(StrEnum):
    """By their SMT-LIB names, in the order of `arith.truncf`'s rounding modes."""

    RNE = "RNE"
    RTN = "RTN"
    RTP = "RTP"
    RTZ = "RTZ"
    RNA = "RNA"


class Function(NamedTuple):
    """An uninterpreted function: what an operation computes, where nothing says exactly what."""

    operation: str
    part: int = 0  # Which scalar of the results. Of a complex number, 1 is the imaginary part.
    fast_math: tuple[str, ...] = ()  # The flags that let the result differ from IEEE's.
    mode: Rounding = Rounding.RNE
    formats: tuple[FloatFormat, ...] = ()  # Of the result and operands, if their sorts do not say.

    @property
    def is_real(self) -> bool:
        """Whether it is a function of real analysis, which is called only inside its domain."""
        return self.operation.startswith("math.") and not self.fast_math

    @property
    def is_fast_math(self) -> bool:
        return bool(self.fast_math)

    @property
    def commutes(self) -> bool:
        """Whether its first two operands do."""
        return self.operation in ("arith.addf", "arith.mulf")

    @property
    def label(self) -> str:
        """What to call it in a message."""
        return f"fastmath<{','.join(self.fast_math)}>" if self.fast_math else self.operation
