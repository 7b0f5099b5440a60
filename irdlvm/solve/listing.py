"""Giving unknowns their values: one after another in order, or at random."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice, product
from math import inf
from random import Random
from typing import Generic, Literal, NamedTuple, TypeVar

from irdlvm.diagnostics import Diagnostic
from irdlvm.ir import DYNAMIC, I64, UNIT, Attribute, DenseArrayAttr, IntegerAttr
from irdlvm.irdl import parts
from irdlvm.solve import domains, samples
from irdlvm.solve.domains import Atom, Domain, Part
from irdlvm.solve.search import narrowed
from irdlvm.solve.state import Budget, OutOfSteps, State
from irdlvm.solve.unknowns import MAX_ITEMS, Facts, Unknown, number_attribute

MAX_STEPS = 200_000  # For one question, or from one instance to the next.
FEW = 256  # So many numbers are listed one by one.
MAX_NESTING = 4  # Below this depth, only what holds nothing is chosen.
MAX_DEPTH = 32
MAX_MISSES = 500  # Random draws in a row that lead nowhere.
MAX_NODES = 20_000  # The states that random draws remember.

# Why a list may lack something. The first two name the limit that cut it.
Gap = Literal["max_width", "max_size", "sample", "undecided", "steps"]
_Item = TypeVar("_Item")

# The kinds that hold data, and the parts to settle before that is made up.
_DATA_PARTS: dict[str, tuple[Part, ...]] = {
    "#builtin.float": (0,),
    **dict.fromkeys(parts.CLASS_KINDS["elements"], (0,)),
    "#builtin.dense_array": (0, "length"),
    "#builtin.array": ("length",),
}


class Limits(NamedTuple):
    max_width: int | None = None  # List every integer width up to this, and no other.
    max_size: int | None = None  # The same for lengths, ranks and dimensions.
    samples: Sequence[Attribute] = ()  # Tried first wherever the attributes are endless.
    doubtful: bool = False  # Also list the instances that the VM cannot decide.


class Listing(Generic[_Item]):
    """Items that are found as they are asked for. It can be gone through once."""

    def __init__(self, find: Callable[[Listing[_Item]], Iterator[_Item]]) -> None:
        self.gaps: set[Gap] = set()
        self.refusal: Diagnostic | None = None  # Why the VM refused the last that it did.
        self._is_exhausted = False
        self._items = find(self)

    def __iter__(self) -> Listing[_Item]:
        return self

    def __next__(self) -> _Item:
        try:
            return next(self._items)
        except OutOfSteps:
            self.gaps.add("steps")
            raise StopIteration from None
        except StopIteration:
            self._is_exhausted = True
            raise

    @property
    def is_complete(self) -> bool:
        """Whether it has given all that there are."""
        return self._is_exhausted and not self.gaps


def _each(atoms: Iterable[Atom]) -> Iterator[Domain]:
    return (frozenset([atom]) for atom in atoms)


class Lister:
    """Knows what to try next. It adds to `gaps` whenever it leaves something out."""

    def __init__(self, targets: Sequence[Unknown], limits: Limits, gaps: set[Gap]) -> None:
        self.targets = targets
        self.limits = limits
        self.gaps = gaps

    def in_order(self, starts: Iterable[State]) -> Iterator[State]:
        """The states in which all targets are known."""
        stack = [iter(starts)]
        while stack:
            state = next(stack[-1], None)
            if state is None:
                stack.pop()
            elif (step := self.next_step(state)) is None:
                yield state
            else:
                stack.append(self._following(state, *step))

    @staticmethod
    def _following(state: State, unknown: Unknown, options: Iterable[Domain]) -> Iterator[State]:
        for option in options:
            yield from narrowed(state, unknown, option)

    def next_step(self, state: State) -> tuple[Unknown, Iterable[Domain]] | None:
        """An unknown, and the narrower domains to try for it."""
        unknown = next((x for x in self.targets if not state.unknowns.value(x)), None)
        if unknown is None:
            return None
        for depth in range(MAX_DEPTH):
            inner = self._open_part(state, unknown)
            if inner is None:
                return unknown, self._options(state, unknown, depth)
            unknown = inner
        self.gaps.add("sample")
        return unknown, ()

    def _open_part(self, state: State, unknown: Unknown) -> Unknown | None:
        unknowns = state.unknowns
        facts = unknowns[unknown]
        kind = domains.only_kind(facts.domain)
        if kind is None or facts.is_number or not state.is_taken_apart(unknown):
            return None
        wanted = unknowns.parameter_parts(unknown)
        if wanted is None:
            # These parts exist anyway, so making their unknowns cannot conflict.
            inner = [unknowns.part(unknown, part) for part in _DATA_PARTS.get(kind, ())]
            inner += (x for part, x in facts.parts.items() if part in (0, "length"))
        else:
            optional = [p.access for p in parts.BUILTIN_PARAMETERS.get(kind, ()) if p.is_optional]
            inner = [
                facts.parts[part]
                for part in sorted(wanted, key=lambda part: isinstance(part, str))  # Types first.
                if part not in optional or not _is_free(state, facts.parts[part])
            ]
        return next((each for each in inner if not unknowns.value(each)), None)

    def _options(self, state: State, unknown: Unknown, depth: int) -> Iterable[Domain]:
        facts = state.unknowns[unknown]
        domain = facts.domain
        if facts.is_number:
            return _each(map(number_attribute, self._numbers(state, unknown)))
        if not domain.isdisjoint(domains.WILDCARDS):
            self.gaps.add("sample")
            is_hard = depth < MAX_NESTING and not _is_free(state, unknown)
            kinds = domains.in_order(domain - domains.WILDCARDS) if is_hard else ()
            return _each(dict.fromkeys([*self._samples(domain), *kinds]))
        if len(domain) > 1:
            atoms = domains.in_order(domain)
            flat = [x for x in atoms if isinstance(x, Attribute) or x == "!builtin.integer"]
            if depth >= MAX_NESTING and 0 < len(flat) < len(atoms):
                self.gaps.add("sample")
                return _each(flat)
            return _each(atoms)
        if not state.is_taken_apart(unknown):
            return [domain]
        return _each(self._members(state, unknown))

    def _samples(self, domain: Domain) -> list[Attribute]:
        return [x for x in (*self.limits.samples, *samples.common()) if domains.holds(domain, x)]

    def _members(self, state: State, unknown: Unknown) -> Iterable[Attribute]:
        """Of one kind, when the parts that are worth settling are settled."""
        unknowns = state.unknowns
        facts = unknowns[unknown]
        kind = domains.kind_of(*facts.domain)
        type_, size, name = (
            unknowns.value(facts.parts[part]) if part in facts.parts else None
            for part in (0, "length", "opaque_name")
        )
        length = size.value if isinstance(size, IntegerAttr) else None
        shaped = _owners(state, unknown, "sizes")
        if shaped and length is not None and (length == 0 or self.limits.max_size is not None):
            return self._shapes(length, shaped)
        self.gaps.add("sample")
        if (inner := unknowns.parameters(unknown)) is not None:
            known = [value for parameter in inner if (value := unknowns.value(parameter))]
            required = sum(not p.is_optional for p in parts.BUILTIN_PARAMETERS[kind])
            defaults = (unknowns.value(each) or UNIT for each in inner[required:])
            return filter(None, [parts.build(kind, [*known[:required], *defaults])])
        made = samples.made_of(kind, type_, length, name) if (length or 0) <= MAX_ITEMS else ()
        given = [x for x in self.limits.samples if x.kind == kind]
        return dict.fromkeys([*given, *made, *([] if shaped else self._samples(facts.domain))])

    def _shapes(self, rank: int, owners: Sequence[Facts]) -> Iterator[Attribute]:
        most = self.limits.max_size or 0
        if rank:
            self.gaps.add("max_size")
        is_vector = any(domains.only_kind(each.domain) == "!builtin.vector" for each in owners)
        others = range(-1, -most - 1, -1) if is_vector else (0, DYNAMIC)
        rows = product([*range(1, most + 1), *others], repeat=rank)
        return (DenseArrayAttr.get(I64, row) for row in rows)

    def _numbers(self, state: State, unknown: Unknown) -> Iterable[int]:
        facts = state.unknowns[unknown]
        low, high = facts.low, facts.high
        usual: Sequence[int] = samples.NUMBERS
        limit: int | None = None
        gap: Gap = "sample"
        if any("!builtin.integer" in x.domain for x in _owners(state, unknown, "width")):
            usual, limit, gap = samples.WIDTHS, self.limits.max_width, "max_width"
        elif _owners(state, unknown, "length"):
            usual, limit, gap = samples.LENGTHS, self.limits.max_size, "max_size"
        if limit is not None and high > limit:
            self.gaps.add(gap)
            high = limit
        if domains.is_finite(facts.domain):
            numbers = (atom.value for atom in facts.domain if isinstance(atom, IntegerAttr))
            return sorted(number for number in numbers if number <= high)
        if limit is not None or (inf not in (-low, high) and high - low < FEW):
            every = range(int(low), int(high) + 1)
            return chain(every[1:], [0]) if gap == "max_width" and 0 in every else every
        self.gaps.add("sample")
        given = [each.value for each in self.limits.samples if isinstance(each, IntegerAttr)]
        ends = [low, low + 1, low + 2]
        if gap == "sample" or high < FEW * FEW:  # Nobody wants the widest integer type.
            ends += [high, high - 1]
        chosen = (int(n) for n in (*given, *usual, *ends) if low <= n <= high and abs(n) != inf)
        return [n for n in dict.fromkeys(chosen) if n or gap != "max_width"]


def _owners(state: State, unknown: Unknown, part: Part) -> list[Facts]:
    """Those of which the unknown is that part."""
    unknowns = state.unknowns
    found = (unknowns[owner] for owner in unknowns[unknown].owners)
    same = unknowns.find(unknown)
    return [x for x in found if part in x.parts and unknowns.find(x.parts[part]) == same]


def _is_free(state: State, unknown: Unknown) -> bool:
    """Whether nothing is said of it, or only that it is a type."""
    facts, find = state.unknowns[unknown], state.unknowns.find
    mentioned = [goal.unknown for goal in state.waiting]
    mentioned += (side for each in state.relations for side in (each.left, each.right))
    is_whole = facts.domain in (domains.EVERYTHING, domains.TYPES)
    return is_whole and not (facts.parts or facts.excluded or find(unknown) in map(find, mentioned))


class _Node(Generic[_Item]):
    """A state, and what random draws have found below it. What leads nowhere is removed."""

    __slots__ = ("below", "item", "state", "unknown")

    def __init__(self, state: State) -> None:
        self.state = state
        self.unknown = 0
        self.item: _Item | None = None
        self.below: list[Domain | list[_Node[_Item]]] | None = None  # A domain is not yet tried.


def at_random(
    starts: Sequence[State],
    lister: Lister,
    finish: Callable[[State], _Item | None],
    random: Random,
) -> Iterator[_Item]:
    """Draws without end, unless it cannot find anything. `finish` may refuse a state."""
    budget = Budget(MAX_STEPS)
    roots: list[_Node[_Item]] = []
    count, misses = MAX_NODES, 0
    while misses < MAX_MISSES:
        budget.steps = MAX_STEPS
        if count >= MAX_NODES:
            roots, count = [_Node(state.copy(budget)) for state in starts], 0
        nodes, item = roots, None
        misses += 1
        while nodes and item is None:
            node = random.choice(nodes)
            if node.below is None:
                count += 1
                node.unknown, options = lister.next_step(node.state) or (-1, ())
                node.below = list(islice(options, FEW))
                node.item = finish(node.state) if node.unknown < 0 else None
            if node.item is not None:
                item = node.item
            elif found := _descend(node, random):
                nodes = found
            else:
                nodes.remove(node)
        if item is not None:
            misses = 0
            yield item
        elif not roots:
            return


def _descend(node: _Node[_Item], random: Random) -> list[_Node[_Item]] | None:
    while node.below:
        index = int(random.random() * len(node.below))
        option = node.below[index]
        if not isinstance(option, list):
            try:
                option = [_Node(state) for state in narrowed(node.state, node.unknown, option)]
            except OutOfSteps:
                option = []
            node.below[index] = option
        if option:
            return option
        del node.below[index]
    return None
