"""The rules of `cf` that IRDL cannot state."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod

from irdlvm.dialects.common import cut, mismatch, numbers, operand_groups, types_of
from irdlvm.ir.attributes import DenseElementsAttr
from irdlvm.ir.structure import Operation


def switch(operation: Operation) -> Iterator[str]:
    """Each case has a value, a block, and operands that suit the block."""
    blocks = list(operation.successors)[1:]
    values = operation.attributes.get("case_values")
    count = prod(values.type.shape or ()) if isinstance(values, DenseElementsAttr) else 0
    if count != len(blocks):
        yield (
            f"number of case values ({count}) should match "
            f"number of case destinations ({len(blocks)})"
        )

    operands = operand_groups(operation)[2]
    sizes = numbers(operation, "case_operand_segments")
    if len(sizes) < len(blocks) or min(sizes, default=0) < 0 or sum(sizes) != len(operands):
        yield (
            f"'case_operand_segments' must share out {len(operands)} operands "
            f"among {len(blocks)} cases"
        )
        return
    for number, (block, passed) in enumerate(zip(blocks, cut(operands, sizes), strict=False)):
        expected, found = types_of(block.arguments), types_of(passed)
        if expected != found:
            yield f"case #{number} must pass its block's arguments: {mismatch(expected, found)}"


VERIFIERS = {"cf.switch": switch}
