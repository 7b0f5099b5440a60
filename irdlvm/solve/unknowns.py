"""Unknown attributes and what is known of each, under equalities.

Every inference here holds for all valid attributes, so a `Conflict` proves that there are none.
The converse does not hold.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from irdlvm.ir import I1, I64, NONE, UNIT, ArrayAttr, Attribute, IntegerAttr, IntegerType
from irdlvm.ir.builtin_types import bit_width
from irdlvm.irdl import parts
from irdlvm.solve import domains
from irdlvm.solve.definitions import Definitions
from irdlvm.solve.domains import EVERYTHING, NOTHING, Domain, Part, meet, only, only_kind, within

Unknown = int
Bound = int | float  # A float is infinite.

MAX_WIDTH = 2**24 - 1
MAX_ITEMS = 256  # A longer list gets no unknown for each item.
_NUMBERS: dict[Part, tuple[Bound, Bound]] = {
    "width": (0, MAX_WIDTH),
    "length": (0, inf),
    "value": (-inf, inf),
}
_WIDEST = IntegerType.get(MAX_WIDTH, "signed")
_FUNCTIONS: Domain = frozenset(["!builtin.function"])


class Conflict(Exception):
    """No attributes have all that was said of them."""


class Facts(NamedTuple):
    domain: Domain = EVERYTHING
    excluded: Domain = NOTHING  # What is cut out of the kinds in `domain`.
    parts: Mapping[Part, Unknown] = MappingProxyType({})
    owners: tuple[Unknown, ...] = ()  # The unknowns that this is a part of.
    # A width, a length or an integer's value. Its own value fixes its type, and it has bounds.
    is_number: bool = False
    low: Bound = -inf
    high: Bound = inf
    items: Domain = EVERYTHING  # What it holds, if it is a list.
    may_be_shape: bool = False  # An `irdlvm.shape` is no valid type, because of its element.
    obeys_definition: bool = False  # The constraints of its kind are on its parameters.


def number_attribute(number: int) -> Attribute:
    """As `irdlvm.value` gives it."""
    if -(2**63) <= number < 2**63:
        return IntegerAttr.get(number)
    words = (number if number >= 0 else ~number).bit_length() // 64 + 1
    data = number.to_bytes(8 * words, "little", signed=True)
    return Attribute("#builtin.integer", (_WIDEST,), data)


@lru_cache(maxsize=256)
def extremes(type_: Attribute) -> tuple[int, int]:
    """The least and the greatest `IntegerAttr.value` of the type."""
    count = 1 << bit_width(type_)
    if type_ is I1 or (isinstance(type_, IntegerType) and type_.signedness == "unsigned"):
        return 0, count - 1
    return -(count // 2), (count - 1) // 2


class Unknowns:
    """A union-find. What follows from a change is drawn before the method returns."""

    def __init__(self, definitions: Definitions, other: Unknowns | None = None) -> None:
        self.definitions = definitions
        self._entries: list[Facts | Unknown] = other._entries.copy() if other else []
        self._changed: dict[Unknown, None] = {}
        self._is_settling = False
        self.version = 0  # It grows whenever something is learnt.

    def __len__(self) -> int:
        return len(self._entries)

    def __getitem__(self, unknown: Unknown) -> Facts:
        while isinstance(entry := self._entries[unknown], int):
            unknown = entry
        return entry

    def find(self, unknown: Unknown) -> Unknown:
        while isinstance(entry := self._entries[unknown], int):
            unknown = entry
        return unknown

    def value(self, unknown: Unknown) -> Attribute | None:
        return only(self[unknown].domain)

    def new(self, domain: Domain = EVERYTHING, may_be_shape: bool = False) -> Unknown:
        self._entries.append(Facts(domain, may_be_shape=may_be_shape))
        return len(self._entries) - 1

    def exactly(self, value: Attribute) -> Unknown:
        return self.new(frozenset([value]))

    def number(self, number: int) -> Unknown:
        domain: Domain = frozenset([number_attribute(number)])
        self._entries.append(Facts(domain, is_number=True, low=number, high=number))
        return len(self._entries) - 1

    def new_list(self, items: Sequence[Unknown] | None = None) -> Unknown:
        """A list of types: those, or any number."""
        self._entries.append(Facts(domains.ARRAYS, items=domains.TYPES))
        unknown = len(self._entries) - 1
        length = self.part(unknown, "length")
        if items is not None:
            self.bound(length, len(items), len(items))
            for index, item in enumerate(items):
                self.equate(self.part(unknown, index), item)
        return unknown

    def part(self, unknown: Unknown, part: Part) -> Unknown:
        """The unknown for a part, which is thereby said to exist."""
        facts = self[unknown]
        if part in facts.parts:
            return facts.parts[part]
        if part == "value" and facts.is_number:
            return unknown
        if part in domains.ALIASES:
            owners, steps = domains.ALIASES[part]
            self.narrow(unknown, owners)
            for step in steps:
                unknown = self.part(unknown, step)
            return unknown
        fresh = Facts(owners=(unknown,), may_be_shape=part == "shape")
        if part in _NUMBERS:
            low, high = _NUMBERS[part]
            fresh = Facts(domains.INTEGERS, owners=(unknown,), is_number=True, low=low, high=high)
        elif part == "members" or (isinstance(part, int) and facts.domain == _FUNCTIONS):
            fresh = fresh._replace(items=domains.TYPES)
        inner = len(self._entries)
        self._entries.append(fresh)
        self.update(unknown, facts._replace(parts={**facts.parts, part: inner}))
        if part == "sizes":
            self.fix(self.part(inner, 0), I64)
        return inner

    def parameter_parts(self, unknown: Unknown) -> Sequence[Part] | None:
        """The parts that together make the attribute, if that is known by now."""
        facts = self[unknown]
        kind = only_kind(facts.domain)
        if kind is None or facts.is_number:
            return None
        if kind != "#builtin.array":
            return self.definitions.parameter_parts(kind)
        length = self.value(facts.parts["length"]) if "length" in facts.parts else None
        is_short = isinstance(length, IntegerAttr) and length.value <= MAX_ITEMS
        return range(length.value) if isinstance(length, IntegerAttr) and is_short else None

    def parameters(self, unknown: Unknown) -> list[Unknown] | None:
        """Their unknowns, if they all have one."""
        wanted, known = self.parameter_parts(unknown), self[unknown].parts
        if wanted is None or any(part not in known for part in wanted):
            return None
        return [known[part] for part in wanted]

    # Learning

    def fix(self, unknown: Unknown, value: Attribute) -> None:
        self.narrow(unknown, frozenset([value]))

    def narrow(self, unknown: Unknown, domain: Domain) -> None:
        facts = self[unknown]
        if not within(facts.domain, domain):
            self.update(unknown, facts._replace(domain=_both(facts.domain, domain)))

    def exclude(self, unknown: Unknown, domain: Domain) -> None:
        if self.may_be_in(unknown, domain):
            facts = self[unknown]
            self.update(unknown, facts._replace(excluded=facts.excluded | domain))

    def bound(self, number: Unknown, low: Bound = -inf, high: Bound = inf) -> None:
        facts = self[number]
        if low > facts.low or high < facts.high:
            self.update(number, facts._replace(low=max(low, facts.low), high=min(high, facts.high)))

    def equate(self, first: Unknown, second: Unknown) -> None:
        was_settling, self._is_settling = self._is_settling, True
        pending = [(first, second)]
        while pending:
            first, second = sorted(map(self.find, pending.pop()))
            if first != second:
                one, other = self[first], self[second]
                self._entries[second] = first
                pending += ((one.parts[p], other.parts[p]) for p in other.parts if p in one.parts)
                self.update(first, _combined(one, other))
        if not was_settling:
            self._settle()

    def update(self, unknown: Unknown, facts: Facts) -> None:
        if facts.excluded:
            domain = domains.without(facts.domain, facts.excluded)
            facts = facts._replace(domain=domain, excluded=meet(facts.excluded, domain))
        if facts.is_number:
            facts = _within_bounds(facts)
        if not facts.domain:
            raise Conflict
        unknown = self.find(unknown)
        self._entries[unknown] = facts
        self.version += 1
        if facts.parts:
            self._changed[unknown] = None
        self._changed.update(dict.fromkeys(facts.owners))
        if not self._is_settling:
            self._settle()

    def _settle(self) -> None:
        self._is_settling = True
        while self._changed:
            self._relate_parts(self._changed.popitem()[0])
        self._is_settling = False

    def _relate_parts(self, unknown: Unknown) -> None:
        facts = self[unknown]
        domain = facts.domain
        for part, inner in facts.parts.items():
            domain = domains.having(domain, part, self[inner].domain, facts.may_be_shape)
        self.narrow(unknown, domain)
        for part, inner in facts.parts.items():
            self.narrow(inner, domains.image(domain, part, facts.may_be_shape))
        if facts.is_number and "value" in facts.parts:
            self.equate(unknown, facts.parts["value"])
        if only(domain):
            return
        if "element" in facts.parts and within(domain, domains.UNSHAPED_TYPES):
            self.equate(unknown, facts.parts["element"])
        elif "element" in facts.parts and within(domain, domains.SHAPED_TYPES):
            self.equate(self.part(unknown, 0), facts.parts["element"])
        if kind := only_kind(domain):
            self._relate_parts_of_kind(unknown, kind)
            self._build(unknown, kind)

    def _relate_parts_of_kind(self, unknown: Unknown, kind: str) -> None:
        facts = self[unknown]
        known = facts.parts
        if kind in domains.SHAPED_TYPES and "shape" in known:
            self.fix(self.part(known["shape"], 0), NONE)
            for part in self.definitions.parameter_parts(kind) or ():
                if part != 0:
                    self.equate(self.part(unknown, part), self.part(known["shape"], part))
        if kind == "!builtin.vector" and 0 in known:
            inside = {domains.kind_of(atom) for atom in self[known[0]].domain}
            defined = filter(None, map(self.definitions.defined, inside))
            unfit = (each.name for each in defined if "vector_element" not in each.traits)
            self.exclude(known[0], frozenset(unfit))
        elif kind == "!builtin.tuple" and "length" in known:
            self.equate(known["length"], self.part(self.part(unknown, "members"), "length"))
        elif kind == "#builtin.integer" and 0 in known and not facts.is_number:
            if type_ := self.value(known[0]):
                self.bound(self.part(unknown, "value"), *extremes(type_))
        elif kind == "#builtin.array":
            for part, inner in known.items():
                if isinstance(part, int):
                    self.narrow(inner, facts.items)
                    self.bound(self.part(unknown, "length"), part + 1)

    def _build(self, unknown: Unknown, kind: str) -> None:
        """An attribute is known once its parts are."""
        known = self[unknown].parts
        if kind in domains.SHAPED_TYPES and "shape" in known and 0 in known:
            shape, element = self.value(known["shape"]), self.value(known[0])
            if shape and element and (whole := parts.build_shaped(shape, element)):
                return self.fix(unknown, whole)
        inner = self.parameters(unknown)
        values = [value for parameter in inner or () if (value := self.value(parameter))]
        if inner is None or len(values) < len(inner):
            return None
        built = ArrayAttr.get(values) if kind == "#builtin.array" else parts.build(kind, values)
        if built is None:
            raise Conflict
        if kind == "!builtin.tensor" and values[-1] is UNIT:
            # A missing encoding reads as `unit`, but a tensor that spells it out is another type.
            spelled = Attribute(kind, (*built.parameters, UNIT), built.data)
            return self.narrow(unknown, frozenset([built, spelled]))
        return self.fix(unknown, built)

    # Asking

    def may_be_in(self, unknown: Unknown, domain: Domain) -> bool:
        facts = self[unknown]
        return not within(meet(facts.domain, domain), facts.excluded)

    def are_equal(self, first: Unknown, second: Unknown, depth: int = 8) -> bool:
        """Whether they surely are."""
        one, other = self[first], self[second]
        if self.find(first) == self.find(second):
            return True
        if one.domain != other.domain or len(one.domain) != 1 or not depth:
            return False
        if only(one.domain):
            return True
        wanted = self.parameter_parts(first)
        if only_kind(one.domain) == "!builtin.tensor":
            wanted = ("shape", 0)
        elif wanted != self.parameter_parts(second):
            return False
        return wanted is not None and all(
            part in one.parts
            and part in other.parts
            and self.are_equal(one.parts[part], other.parts[part], depth - 1)
            for part in wanted
        )

    def check_finite(self) -> None:
        """Refuse an attribute that would contain itself."""
        children = {
            unknown: [self.find(inner) for p, inner in facts.parts.items() if isinstance(p, int)]
            for unknown, facts in enumerate(self._entries)
            if isinstance(facts, Facts) and facts.parts
        }
        # A part is made after its owner, so only an equality can lead back.
        if any(child <= unknown for unknown, inner in children.items() for child in inner):
            try:
                TopologicalSorter(children).prepare()
            except CycleError:
                raise Conflict from None


def _both(first: Domain, second: Domain) -> Domain:
    return domains.shortest(meet(first, second))


def _combined(one: Facts, other: Facts) -> Facts:
    return Facts(
        _both(one.domain, other.domain),
        one.excluded | other.excluded,
        {**other.parts, **one.parts},
        one.owners + other.owners,
        one.is_number or other.is_number,
        max(one.low, other.low),
        min(one.high, other.high),
        meet(one.items, other.items),
        one.may_be_shape and other.may_be_shape,
        one.obeys_definition or other.obeys_definition,
    )


def _within_bounds(facts: Facts) -> Facts:
    """A number's facts, with its domain and its bounds made to agree."""
    low, high, domain = facts.low, facts.high, facts.domain
    if facts.excluded:
        while abs(low) != inf and number_attribute(int(low)) in facts.excluded:
            low += 1
        while abs(high) != inf and number_attribute(int(high)) in facts.excluded:
            high -= 1
    if low > high:
        raise Conflict
    if low == high:
        domain = meet(domain, frozenset([number_attribute(int(low))]))
    elif domains.is_finite(domain):
        numbers = {atom.value: None for atom in domain if isinstance(atom, IntegerAttr)}
        kept = {n: x for n in numbers if low <= n <= high and (x := number_attribute(n)) in domain}
        low, high, domain = min(kept, default=0), max(kept, default=0), frozenset(kept.values())
    return facts._replace(domain=domain, low=low, high=high)
