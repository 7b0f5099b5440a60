"""What a family says of one unknown."""

from __future__ import annotations

from collections.abc import Mapping
from math import inf
from typing import NamedTuple

from irdlvm.ir import Attribute
from irdlvm.solve import domains
from irdlvm.solve.domains import Domain, Part
from irdlvm.solve.unknowns import Unknown, Unknowns


class Number(NamedTuple):
    """A width, a rank, a length or an integer's value. A missing bound is None."""

    unknown: Unknown
    low: int | None
    high: int | None
    excluded: Domain = domains.NOTHING


class Compound(NamedTuple):
    """The parameters are those of `irdl.parametric`, or the items of a list."""

    unknown: Unknown | None  # None in one that was put together from the forms of a family.
    kind: str
    parameters: tuple[Form, ...]
    excluded: Domain = domains.NOTHING


class Open(NamedTuple):
    """Any member of the domain with these parts. Part 0 of a constant is its type."""

    unknown: Unknown
    domain: Domain
    parts: Mapping[Part, Form]
    excluded: Domain = domains.NOTHING


Form = Attribute | Number | Compound | Open


def form_of(unknowns: Unknowns, unknown: Unknown, around: tuple[Unknown, ...] = ()) -> Form:
    unknown, facts = unknowns.find(unknown), unknowns[unknown]
    if value := unknowns.value(unknown):
        return value
    if facts.is_number and not domains.is_finite(facts.domain):
        low, high = (None if abs(end) == inf else int(end) for end in (facts.low, facts.high))
        return Number(unknown, low, high, facts.excluded)
    around = (*around, unknown)
    if (inner := unknowns.parameters(unknown)) is not None:
        parameters = tuple(form_of(unknowns, each, around) for each in inner)
        return Compound(unknown, domains.kind_of(*facts.domain), parameters, facts.excluded)
    parts = {
        part: form_of(unknowns, each, around)
        for part, each in facts.parts.items()
        if unknowns.find(each) not in around  # A scalar is its own element.
    }
    return Open(unknown, facts.domain, parts, facts.excluded)
