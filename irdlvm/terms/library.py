"""Values for the uninterpreted functions, from the host's math library.

No accuracy is promised for them, so they run programs and suggest counterexamples, but no proof
rests on them.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable, Sequence
from typing import Any

from irdlvm.terms.floats import divide
from irdlvm.terms.kinds import Function
from irdlvm.terms.primitives import Sort

_OWN: dict[str, Callable[..., Any]] = {
    "math.erf": math.erf,
    "math.erfc": math.erfc,
    "complex.abs": lambda z: math.hypot(z.real, z.imag),
    "complex.angle": lambda z: math.atan2(z.imag, z.real),
    "complex.rsqrt": lambda z: 1 / cmath.sqrt(z),
    "complex.sign": lambda z: z / abs(z) if z else z,
    "complex.atan2": lambda y, x: -1j * cmath.log((x + 1j * y) / cmath.sqrt(x * x + y * y)),
    "math.rsqrt": lambda x: math.nan if x < 0 else divide(1, math.sqrt(x)),
}
_NUMPY_NAMES = {
    "powf": "power",
    "fpowi": "power",
    "pow": "power",
    "powi": "power",
    "div": "divide",
    **{f"a{name}": f"arc{name}" for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh", "tan2")},
}


def call(called: Function, sort: Sort, operands: Sequence[tuple[Sort, int]]) -> int:
    import numpy  # Unlike `math`, it returns IEEE's infinities and NaNs instead of raising.

    operation = called.operation
    dialect, _, function = operation.partition(".")
    floats = [kind.format.decode(bits) for kind, bits in operands if kind.is_float]
    numbers: list[complex] = list(floats)
    if dialect == "complex":
        numbers = list(map(complex, floats[::2], floats[1::2]))
    numbers += [float(kind.signed(bits)) for kind, bits in operands if not kind.is_float]
    compute = _OWN.get(operation) or getattr(numpy, _NUMPY_NAMES.get(function, function))
    try:
        with numpy.errstate(all="ignore"):
            result = compute(*numbers)
    except (ArithmeticError, ValueError):
        result = complex(math.nan, math.nan)
    if operation == "math.fpowi" and operands[1][1] & 1:
        result = math.copysign(result, floats[0])  # A large odd power became an even double.
    return sort.format.encode(float(result.imag if called.part else result.real))
