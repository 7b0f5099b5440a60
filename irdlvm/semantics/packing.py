"""Elements that take several cells of their allocation.

The cells of a vector are its lanes. Those of a view of bytes are in little-endian order.
"""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.language import any_of, from_bits, resize, to_bits
from irdlvm.terms.primitives import Sort


def byte_count(sorts: Sequence[Sort]) -> int:
    """Other sizes have padding that depends on the target."""
    total = sum(sort.width for sort in sorts)
    if any(sort.width % 8 for sort in sorts) or total.bit_count() != 1:
        raise Undecided.because(f"the bytes of an element of {total} bits depend on the target")
    return total // 8


def to_cells(datum: Datum, cell: Sequence[Sort]) -> list[Scalar]:
    if all((scalar.value.sort,) == cell for scalar in datum):
        return list(datum)
    return [
        Scalar(resize(to_bits(value) >> shift if shift else to_bits(value), 8), poison)
        for value, poison in datum
        for shift in range(0, value.sort.width, 8)
    ]


def from_cells(parts: Sequence[Scalar], sorts: Sequence[Sort]) -> Datum:
    if [part.value.sort for part in parts] == list(sorts):
        return tuple(parts)
    rest, scalars = iter(parts), []
    for sort in sorts:
        own = list(islice(rest, sort.width // 8))
        bits = resize(own[0].value, sort.width)
        for place, byte in enumerate(own[1:], 1):
            bits |= resize(byte.value, sort.width) << 8 * place
        scalars.append(Scalar(from_bits(sort, bits), any_of(byte.poison for byte in own)))
    return tuple(scalars)
