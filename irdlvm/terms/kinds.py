"""The kinds of terms, and what some of them carry besides their operands."""

from __future__ import annotations

from enum import StrEnum, auto
from typing import NamedTuple


class Kind(StrEnum):
    """Those on integers are SMT-LIB's, with its results for division by zero and long shifts."""

    CONSTANT = auto()
    VARIABLE = auto()
    APPLY = auto()  # A call of an uninterpreted function. It never folds.
    IDEAL = auto()  # Its first operand. Over the reals it is the second.

    # The constants of a generic sort, whose bits are not known. They never fold.
    LITERAL = auto()  # A signed number, wrapped to the width.
    WIDTH = auto()
    SIGN_BIT = auto()

    NOT = auto()
    AND = auto()
    OR = auto()
    ITE = auto()
    EQ = auto()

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
    IS_NEGATIVE = auto()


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
