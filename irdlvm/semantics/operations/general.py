"""Constants, poison and selection: the operations on values of any type."""

from __future__ import annotations

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.operations.site import Site, whole
from irdlvm.semantics.values import Datum, Scalar, merge
from irdlvm.terms.language import TRUE, constant, equal, width_of


@whole(
    "arith.constant index.constant index.bool.constant complex.constant",
    "value",
    is_elementwise=True,
)
def literal(site: Site) -> list[Datum]:
    return [site.world.literal(site.attributes["value"], site.result_types[0])]


@whole("index.sizeof")
def index_width(site: Site) -> list[Datum]:
    return [(Scalar(width_of(site.sort)),)]


@whole("ub.poison", "value", is_elementwise=True, is_parametric=True)
def poison(site: Site) -> list[Datum]:
    value = site.attributes.get("value")
    if value is not None and value.kind != "#ub.poison":
        raise Undecided.because(f"'value = {value}' of 'ub.poison' has no semantics")
    return [tuple(Scalar(constant(sort, 0), TRUE) for sort in site.result_sorts[0])]


@whole("arith.select", is_elementwise=True, is_parametric=True)
def select(site: Site, conditions: Datum, a: Datum, b: Datum) -> list[Datum]:
    """Poison in the arm that is not taken does no harm."""
    result: list[Scalar] = []
    for i, condition in enumerate(conditions):
        size = len(a) // len(conditions)
        share = slice(i * size, (i + 1) * size)
        chosen = merge(equal(condition.value, 1), a[share], b[share])
        result += [Scalar(part.value, condition.poison | part.poison) for part in chosen]
    return [tuple(result)]
