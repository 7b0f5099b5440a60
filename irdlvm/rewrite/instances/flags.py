"""The sets of fast-math flags that stand for all 128.

The built-in meanings take each set of the loose flags as one more unknown function. So for each
attribute, a set that occurs nowhere else in the pattern stands for all but the empty one.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from irdlvm.ir import I32, Attribute, IntegerAttr
from irdlvm.semantics.operations.fast_math import FAST_MATH, LOOSE_FLAGS

KIND = "#arith.fastmath"
ALL = (1 << len(FAST_MATH)) - 1
_LOOSE = sum(1 << FAST_MATH.index(flag) for flag in LOOSE_FLAGS)


def unused_sets(known: Iterable[Attribute]) -> Iterator[int]:
    """The bits for the example of each attribute: its own loose flags, and all the others."""
    used = {0, *(_bits(flags) & _LOOSE for flags in known if flags.kind == KIND)}
    return (loose | ALL & ~_LOOSE for loose in reversed(_subsets(_LOOSE)) if loose not in used)


def variants(examples: Sequence[Attribute]) -> Iterator[dict[Attribute, Attribute]]:
    """Each way to replace the examples by sets that they stand for."""
    choices = [
        [
            Attribute(KIND, (IntegerAttr.get(exact | loose, I32),))
            for loose in (0, _bits(example) & _LOOSE)
            for exact in _subsets(ALL & ~_LOOSE)
        ]
        for example in examples
    ]
    return (dict(zip(examples, row, strict=True)) for row in product(*choices))


def _bits(flags: Attribute) -> int:
    (held,) = flags.parameters
    assert isinstance(held, IntegerAttr)
    return held.value


def _subsets(mask: int) -> list[int]:
    return [bits for bits in range(mask + 1) if bits & mask == bits]
