"""Unknown attributes and what is known of each, under equalities.

Every inference here is one that holds for all real attributes, so a `Conflict` is a proof that
there are none. The converse does not hold.
"""

from __future__ import annotations

from collections.abc import Mapping
from graphlib import CycleError, TopologicalSorter
from types import MappingProxyType
from typing import NamedTuple

from irdlvm.analysis import domains
from irdlvm.analysis.domains import Domain, meet, only, within
from irdlvm.ir import I64, INDEX, Attribute, IntegerAttr
from irdlvm.irdl.parts import parameters_of, project

# A part of an attribute: a projection, or a kind and the number of a parameter.
Part = str | tuple[str, int]

# Builtin parameters that a projection gives too, so that both ways meet in one unknown.
_PROJECTED_PARAMETERS: dict[Part, Part] = {
    ("!builtin.integer", 0): "width",
    ("!builtin.tensor", 1): "element",
    ("!builtin.vector", 1): "element",
    ("!builtin.memref", 1): "element",
    ("!builtin.unranked_tensor", 0): "element",
    ("!builtin.unranked_memref", 0): "element",
    ("#builtin.integer", 0): "value",
    ("#builtin.integer", 1): "type_of",
    ("#builtin.float", 0): "type_of",
    ("#builtin.dense_int_or_fp_elements", 0): "type_of",
}
_COUNTS = ("width", "rank", "length")
_TYPE_PARTS = ("type_of", "element", "elementwise", ("!builtin.complex", 0))
_SCALARS = domains.INTEGER_TYPES | domains.FLOAT_TYPES | {INDEX}
_ELEMENTWISE: Domain = frozenset({"!builtin.vector", "!builtin.tensor"})
_INFINITY = float("inf")


class Conflict(Exception):
    """No attributes have all that was said of them."""


class Facts(NamedTuple):
    domain: Domain = domains.EVERYTHING
    low: float = -_INFINITY  # The bounds on its value, if it is an integer.
    high: float = _INFINITY
    parts: Mapping[Part, int] = MappingProxyType({})

    def allows(self, value: Attribute) -> bool:
        in_bounds = not isinstance(value, IntegerAttr) or self.low <= value.value <= self.high
        return in_bounds and domains.holds(self.domain, value)


class Unknowns:
    """A union-find of unknowns. Each is a number."""

    def __init__(self, other: Unknowns | None = None) -> None:
        self._entries: list[Facts | int] = list(other._entries) if other else []

    def __len__(self) -> int:
        return len(self._entries)

    def new(self, domain: Domain = domains.EVERYTHING) -> int:
        self._entries.append(Facts(domain))
        return len(self._entries) - 1

    def find(self, unknown: int) -> tuple[int, Facts]:
        while isinstance(entry := self._entries[unknown], int):
            unknown = entry
        return unknown, entry

    def facts(self, unknown: int) -> Facts:
        return self.find(unknown)[1]

    def part(self, unknown: int, part: Part) -> int:
        part = _PROJECTED_PARAMETERS.get(part, part)
        if (known := self.facts(unknown).parts.get(part)) is not None:
            return known
        fresh = self.new(domains.TYPES if part in _TYPE_PARTS else domains.EVERYTHING)
        if part in _COUNTS:
            self.assume(fresh, Facts(domains.INTEGERS, 0, parts={"type_of": self._exactly(I64)}))
        self.assume(unknown, Facts(parts={part: fresh}))
        return fresh

    def assume(self, unknown: int, more: Facts | int) -> None:
        """Add facts about an unknown, or its equality with another."""
        pending = [(unknown, more)]
        while pending:
            unknown, more = pending.pop()
            root, old = self.find(unknown)
            if isinstance(more, int):
                other, more = self.find(more)
                if other == root:
                    continue
                self._entries[other] = root
            pending += ((old.parts[p], more.parts[p]) for p in more.parts if p in old.parts)
            self._entries[root] = new = _combine(old, more)
            if new != old or new != more:
                pending += self._consequences(root, new)

    def _consequences(self, unknown: int, facts: Facts) -> list[tuple[int, Facts | int]]:
        value = only(facts.domain)
        found: list[tuple[int, Facts | int]] = []
        for part, inner in facts.parts.items():
            if value is not None:
                exact = _part_of(value, part)
                if exact is not None and only(self.facts(inner).domain) is not exact:
                    found.append((inner, Facts(frozenset({exact}))))
            elif part in ("element", "elementwise") and within(facts.domain, _SCALARS):
                found.append((inner, unknown))
            elif part == "elementwise" and within(facts.domain, _ELEMENTWISE):
                found.append((inner, facts.parts.get("element", inner)))
        return found

    def _exactly(self, value: Attribute) -> int:
        return self.new(frozenset({value}))

    def check_finite(self) -> None:
        """Refuse an attribute that would contain itself, or whose parts fit none of its values."""
        contents: dict[int, list[int]] = {}
        for unknown, facts in enumerate(self._entries):
            if isinstance(facts, Facts) and facts.parts:
                if not any(isinstance(a, str) or self._fits(a, facts) for a in facts.domain):
                    raise Conflict
                inside = (inner for part, inner in facts.parts.items() if _contains(facts, part))
                contents[unknown] = [self.find(inner)[0] for inner in inside]
        try:
            TopologicalSorter(contents).prepare()
        except CycleError:
            raise Conflict from None

    def _fits(self, value: Attribute, facts: Facts) -> bool:
        try:
            exact = [(inner, _part_of(value, part)) for part, inner in facts.parts.items()]
        except Conflict:
            return False
        return all(part is None or self.facts(inner).allows(part) for inner, part in exact)


def _combine(old: Facts, more: Facts) -> Facts:
    low, high = max(old.low, more.low), min(old.high, more.high)
    parts = {**more.parts, **old.parts} if more.parts else old.parts
    facts = Facts(meet(old.domain, more.domain), low, high, parts)
    if (low, high) != (-_INFINITY, _INFINITY):
        allowed = (a for a in facts.domain if isinstance(a, str) or facts.allows(a))
        facts = facts._replace(domain=frozenset(allowed))
    if low > high or not facts.domain:
        raise Conflict
    return facts


def _part_of(value: Attribute, part: Part) -> Attribute | None:
    """The part, or None when only a parameter view could tell."""
    if isinstance(part, str):
        if (projected := project(part, value)) is None:
            raise Conflict
        return projected
    kind, number = part
    parameters = parameters_of(value) if kind == value.kind else None
    return parameters[number] if parameters and number < len(parameters) else None


def _contains(facts: Facts, part: Part) -> bool:
    """Whether the part is strictly inside. The value of `1 : i64`, for one, is itself."""
    if isinstance(part, str):
        return part == "element" and within(facts.domain, domains.SHAPED_TYPES)
    kind = part[0]
    is_stored = kind == "!builtin.complex" or not kind[1:].startswith("builtin.")
    return is_stored and within(facts.domain, frozenset({kind}))
