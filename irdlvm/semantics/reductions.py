"""Reductions whose order is left open."""

from __future__ import annotations

from collections.abc import Sequence

from irdlvm.ir import Region
from irdlvm.semantics.operations.fast_math import loosened
from irdlvm.semantics.operations.site import World
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms.kinds import Function, Kind
from irdlvm.terms.language import same_sort

_ORDERLESS = frozenset(
    f"arith.{name}"
    for name in [
        "addi",
        "muli",
        "andi",
        "ori",
        "xori",
        "minsi",
        "minui",
        "maxsi",
        "maxui",
        "minimumf",
        "maximumf",
        "minnumf",
        "maxnumf",
    ]
)
_ORDERLESS_OVER_REALS = ("arith.addf", "arith.mulf")


def combiner_of(region: Region) -> str:
    """The name of the operation, if the region only applies one without flags to its arguments."""
    block = region.blocks[0]
    if len(block.operations) != 2:
        return ""
    operation, terminator = block.operations
    is_plain = all(str(value).endswith("<none>") for value in operation.attributes.values())
    is_all = {*operation.operands} == {*block.arguments} and len(operation.operands) == 2
    is_returned = list(terminator.operands) == list(operation.results)
    return operation.name if is_plain and is_all and is_returned else ""


def in_any_order(world: World, combiner: str, combined: Datum, operands: Sequence[Datum]) -> Datum:
    """One step of a reduction that may be done in any order, given its result in ours.

    Unless the order is known to make no difference, the step may give an unknown other result, as
    under `reassoc`. So an ordered reduction refines this one, and not the other way round.
    """
    if combiner in _ORDERLESS:
        return combined
    inputs = [scalar.value for operand in operands for scalar in operand]
    scalars = []
    for part, (exact, poison) in enumerate(combined):
        function = Function(f"a reduction by '{combiner or 'its region'}'", part, ("reassoc",))
        value = loosened(world, function, exact, inputs)
        if combiner in _ORDERLESS_OVER_REALS and value is not exact:
            value = same_sort(Kind.IDEAL, value, exact)
        scalars.append(Scalar(value, poison))
    return tuple(scalars)
