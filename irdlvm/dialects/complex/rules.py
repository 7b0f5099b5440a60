"""The rules of `complex` that IRDL cannot state."""

from __future__ import annotations

from irdlvm.dialects.common import quoted
from irdlvm.ir.attributes import ComplexType, FloatType, IntegerType, bit_width
from irdlvm.ir.structure import Operation


def bitcast(operation: Operation) -> str | None:
    """Unless the type stays the same, one side is complex and the other a scalar as wide."""
    source, target = operation.operands[0].type, operation.results[0].type
    if source is target:
        return None
    found = f"but got {quoted(source)} to {quoted(target)}"
    pair, scalar = (source, target) if isinstance(source, ComplexType) else (target, source)
    if not isinstance(pair, ComplexType) or not isinstance(scalar, IntegerType | FloatType):
        return f"requires a complex type on one side and an integer or float on the other, {found}"
    if 2 * bit_width(pair.element) != scalar.width:
        return f"casting bitwidths do not match: expected types of one width, {found}"
    return None


VERIFIERS = {"complex.bitcast": bitcast}
