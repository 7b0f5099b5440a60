"""Values for the uninterpreted functions. They run programs and refute, but prove nothing.

Those of real functions come from mpmath, at more precision than any format has. Those of complex
ones come from NumPy, at that of a double, since mpmath has no signed zeros for their branch cuts.
"""

from __future__ import annotations

import cmath
import math
import threading
from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any

from irdlvm.terms.floats import Format, Number, is_finite, standard_format
from irdlvm.terms.kinds import Function
from irdlvm.terms.language import Term
from irdlvm.terms.primitives import Sort

_GUARD_BITS = 64
_FAR = 1 << 16  # Two to this power is beyond the range of every format.
_LEVEL_OFF = frozenset(("cosh", "erf", "erfc", "exp", "exp2", "expm1", "sinh", "tanh"))
_DOUBLE = standard_format(11, 53)
_lock = threading.Lock()  # mpmath changes the precision of its context as it works.

_OWN_COMPLEX: dict[str, Callable[..., Any]] = {
    "abs": lambda z: math.hypot(z.real, z.imag),
    "angle": lambda z: math.atan2(z.imag, z.real),
    "rsqrt": lambda z: 1 / cmath.sqrt(z),
    "sign": lambda z: z / abs(z) if z else z,
    "atan2": lambda y, x: -1j * cmath.log((x + 1j * y) / cmath.sqrt(x * x + y * y)),
}
_NUMPY_NAMES = {"pow": "power", "powi": "power", "div": "divide"}


def call(function: Function, sort: Sort, operands: Sequence[tuple[Sort, int]]) -> int:
    """The bits of the result, for operands given by their sorts and bits."""
    dialect, _, name = function.operation.partition(".")
    floats = [own.format.decode(bits) for own, bits in operands if own.is_float]
    integers = [own.signed(bits) for own, bits in operands if not own.is_float]
    if dialect == "complex":
        result = _complex(name, floats, integers)
        return sort.format.encode(float(result.imag if function.part else result.real))
    if not all(map(is_finite, floats)):
        return 0
    return _real(name, sort.format, *floats, *integers)


def value_of(term: Term, *values: int) -> int:
    """The same for a term and the bits of its operands. What a fast-math flag allows is zero."""
    if not term.function or term.function.is_fast_math:
        return 0
    sorts = (operand.sort for operand in term.operands)
    return call(term.function, term.sort, list(zip(sorts, values, strict=True)))


@cache
def _context() -> Any:
    import mpmath

    return mpmath.MPContext()


@lru_cache(maxsize=4096)
def _real(name: str, form: Format, *operands: Number) -> int:
    """Outside the function's domain, where no meaning uses it, the result is zero."""
    with _lock:
        mp = _context()
        mp.prec = form.precision + _GUARD_BITS
        ratios = (operand.as_integer_ratio() for operand in operands)
        x, *others = (mp.ldexp(top, 1 - bottom.bit_length()) for top, bottom in ratios)
        if name in _LEVEL_OFF:
            x = max(-_FAR, min(x, _FAR))
        if name in ("powf", "fpowi"):
            result = _power(mp, abs(x), *others) * (-1 if x < 0 and operands[1] % 2 else 1)
        elif name == "rsqrt":
            result = 1 / mp.sqrt(x) if x else x
        elif name == "cbrt":
            result = mp.sign(x) * mp.cbrt(abs(x))
        elif name == "exp2":
            result = mp.power(2, x)
        elif name == "log2":
            result = mp.log(x, 2)
        else:
            result = getattr(mp, name)(x, *others)
        if not isinstance(result, mp.mpf) or not mp.isfinite(result):
            return 0
        size = int(abs(result.man)) * Fraction(2) ** max(-_FAR, min(int(result.exp), _FAR))
        return form.encode(-size if result < 0 else size)


def _power(mp: Any, base: Any, exponent: Any) -> Any:
    if not base:
        return base
    if abs(exponent) < _FAR:
        return mp.power(base, exponent)
    return mp.exp(max(-_FAR, min(exponent * mp.log(base), _FAR)))


def _complex(name: str, parts: Sequence[Number], integers: Sequence[int]) -> Any:
    import numpy  # Unlike `cmath`, it returns infinities and NaNs instead of raising.

    doubles = [float(_DOUBLE.decode(_DOUBLE.encode(part))) for part in parts]
    compute = _OWN_COMPLEX.get(name) or getattr(numpy, _NUMPY_NAMES.get(name, name))
    try:
        with numpy.errstate(all="ignore"):
            return compute(*map(complex, doubles[::2], doubles[1::2]), *map(float, integers))
    except (ArithmeticError, ValueError):
        return complex(math.nan, math.nan)
