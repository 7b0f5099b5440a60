"""Induction over the position of a bit, from the lowest up.

Bitwise operations, sums, extensions and comparisons read their operands one position at a time,
and remember one bit: a carry, a sign, or the verdict so far. So a formula of them is a finite
automaton, and it can hold at some width only if the automaton reaches a state in which it does.
Any other operation is taken to give any bits. With bitwise operations alone there is one state,
and this is the proof at one bit.
"""

from __future__ import annotations

import math
import time
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import NamedTuple

from irdlvm.prove.widths.unknown import Width, greatest, least, least_gap, signed_number
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, in_order

MAX_INPUTS = 14  # Of integers, and of truth values.
MAX_CONDITIONS = 8
MAX_COUNTED = 66  # Positions are counted up to the length of the constants, and no further.

_COMPARISONS = (Kind.EQ, Kind.ULT, Kind.SLT)
_REMEMBERING = (Kind.ADD, Kind.SUB, Kind.SEXT, *_COMPARISONS)
_LOGIC = (Kind.NOT, Kind.AND, Kind.OR, Kind.ITE)
_PLAIN = (Kind.BITAND, Kind.BITOR, Kind.BITXOR, Kind.ZEXT, Kind.TRUNC, Kind.SIGN_BIT)

Table = int  # A bit for each combination of the inputs.
Widths = frozenset[int]  # By their places in `_Automaton.widths`.


class _TooLarge(Exception):
    pass


class _State(NamedTuple):
    position: int
    running: Widths  # Those that have a bit at this position.
    ending: Widths  # Those that must end here, being one more than a width that just did.
    memory: tuple[bool, ...]


def never_holds(formula: Term, deadline: float = math.inf) -> bool:
    """True is a proof for every width. False is none of the opposite."""
    try:
        return not _Automaton(formula, deadline).may_hold()
    except _TooLarge:
        return False


def _is_understood(term: Term) -> bool:
    if any(each.sort.is_float for each in (term, *term.operands)):
        return False
    if term.kind is Kind.LITERAL or term.kind is Kind.CONSTANT:
        return (signed_number(term) or 0).bit_length() < MAX_COUNTED
    return term.kind in (*_REMEMBERING, *_LOGIC, *_PLAIN)


def _tables(inputs: Sequence[Term]) -> tuple[dict[Term, Table], Table]:
    """The table of each input, and that of "always"."""
    if len(inputs) > MAX_INPUTS:
        raise _TooLarge
    always = (1 << (1 << len(inputs))) - 1
    return {term: always // ((1 << (1 << i)) + 1) for i, term in enumerate(inputs)}, always


class _Automaton:
    def __init__(self, formula: Term, deadline: float) -> None:
        self.formula = formula
        self._deadline = deadline
        opaque = {term for term in in_order([formula]) if not _is_understood(term)}
        terms = in_order([formula], opaque)
        inputs = dict.fromkeys(x for term in terms for x in term.operands if x in opaque)
        inputs |= dict.fromkeys(opaque & {formula})
        self.bits, self.always = _tables([term for term in inputs if term.sort.width])
        self.flags = [term for term in inputs if not term.sort.width]
        self.serial = [term for term in terms if term.sort.width or self._is_comparison(term)]
        self.logic = [term for term in terms if not term.sort.width]
        self.remembering = [term for term in self.serial if term.kind in _REMEMBERING]
        # A condition is known only after the last bit, so it is guessed first and checked then.
        choosing = (term for term in self.serial if term.kind is Kind.ITE)
        self.conditions = list(dict.fromkeys(term.operands[0] for term in choosing))
        if len(self.conditions) > MAX_CONDITIONS:
            raise _TooLarge
        widths = (term.sort.width for term in (*self.bits, *self.serial) if term.sort.width)
        self.widths: list[Width | int] = list(dict.fromkeys(widths))
        self.places = {width: place for place, width in enumerate(self.widths)}
        self.counted = 1 + max(((signed_number(t) or 0).bit_length() for t in terms), default=0)
        self._endings: dict[tuple[int, Widths, Widths], list[tuple[Widths, Widths]]] = {}

    @staticmethod
    def _is_comparison(term: Term) -> bool:
        return term.kind in _COMPARISONS and bool(term.operands[0].sort.width)

    def may_hold(self) -> bool:
        for row in product((False, True), repeat=len(self.conditions)):
            guesses = dict(zip(self.conditions, row, strict=True))
            if any(self._accepts(memory, guesses) for memory in self._final_memories(guesses)):
                return True
        return False

    def _final_memories(self, guesses: Mapping[Term, bool]) -> Iterator[tuple[bool, ...]]:
        start = _State(
            0, frozenset(self.places.values()), frozenset(), (False,) * len(self.remembering)
        )
        seen, pending = {start}, [start]
        while pending:
            state = pending.pop()
            if not state.running:
                yield state.memory
                continue
            for last, ending in self._ways_to_end(state):
                running = state.running - last
                position = min(state.position + 1, self.counted) if running else 0
                for memory in self._step(state, last, guesses):
                    if (following := _State(position, running, ending, memory)) not in seen:
                        seen.add(following)
                        pending.append(following)

    def _ways_to_end(self, state: _State) -> list[tuple[Widths, Widths]]:
        """The widths whose last bit this may be, each time with those that must end next."""
        key = state.position, state.running, state.ending
        if key not in self._endings:
            self._endings[key] = [
                (last, frozenset(i for i in state.running for j in last if self._follows(i, j)))
                for count in range(len(state.running) + 1)
                for last in map(frozenset, combinations(state.running, count))
                if last >= state.ending and self._may_end(state, last)
            ]
        return self._endings[key]

    def _follows(self, later: int, earlier: int) -> bool:
        a, b = self.widths[earlier], self.widths[later]
        return least_gap(a, b) == 1 == -least_gap(b, a)

    def _may_end(self, state: _State, last: Widths) -> bool:
        length = state.position + 1  # At least, once positions are no longer counted.
        for place in state.running:
            width = self.widths[place]
            if place not in last:
                if greatest(width) <= length:
                    return False
            elif state.position < self.counted and least(width) > length:
                return False
            gaps = (least_gap(width, self.widths[other]) for other in last)
            if any(gap > 0 or (gap == 0 and place not in last) for gap in gaps):
                return False
        return True

    def _step(
        self, state: _State, last: Widths, guesses: Mapping[Term, bool]
    ) -> list[tuple[bool, ...]]:
        """What may be remembered after this position, for all of the inputs' bits at once."""
        if time.monotonic() > self._deadline:
            raise _TooLarge
        always, bits = self.always, dict(self.bits)
        memory = {t: always * bit for t, bit in zip(self.remembering, state.memory, strict=True)}
        for term in self.serial:
            own = self.places[(term if term.sort.width else term.operands[0]).sort.width]
            if own not in state.running:
                continue
            if term.kind is Kind.ITE:
                bits[term] = bits[term.operands[1 if guesses[term.operands[0]] else 2]]
            elif term.kind is Kind.SIGN_BIT:
                bits[term] = always * (own in last)
            elif not term.operands:
                bits[term] = always * ((signed_number(term) or 0) >> state.position & 1)
            elif (inner := self.places[term.operands[0].sort.width]) not in state.running:
                bits[term] = memory.get(term, 0)  # It extends a value that has ended.
            else:
                a, b = bits[term.operands[0]], bits[term.operands[-1]]
                bits[term], kept = _next(term.kind, a, b, memory.get(term, 0), inner in last)
                if term in memory:
                    memory[term] = kept & always
            if own in last and term in memory and term.sort.width:
                memory[term] = 0  # Fewer states, as nothing reads it again.
        rows: dict[tuple[bool, ...], Table] = {(): always}
        for table in memory.values():
            rows = {
                (*row, bit): part
                for row, inputs in rows.items()
                for bit, part in ((False, inputs & ~table), (True, inputs & table))
                if part
            }
        return list(rows)

    def _accepts(self, memory: Sequence[bool], guesses: Mapping[Term, bool]) -> bool:
        truth, always = _tables(self.flags)
        remembered = dict(zip(self.remembering, memory, strict=True))
        for term in self.logic:
            if self._is_comparison(term):
                truth[term] = always * (remembered[term] != (term.kind is Kind.EQ))
            elif term.value is not None:
                truth[term] = always * term.value
            else:
                truth[term] = always & _connect(term.kind, *(truth[x] for x in term.operands))
        found = truth[self.formula]
        for condition, guess in guesses.items():
            found &= truth[condition] if guess else ~truth[condition]
        return bool(found)


def _next(kind: Kind, a: Table, b: Table, memory: Table, is_last: bool) -> tuple[Table, Table]:
    """The bit of the result, and what to remember. An equality remembers that a bit differed."""
    match kind:
        case Kind.ADD:
            return a ^ b ^ memory, a & b | memory & (a ^ b)
        case Kind.SLT if is_last:
            return 0, a & ~b | memory & ~(a ^ b)
        case Kind.SUB | Kind.ULT | Kind.SLT:
            return a ^ b ^ memory, ~a & b | memory & ~(a ^ b)
        case Kind.EQ:
            return 0, memory | a ^ b
        case Kind.BITAND:
            return a & b, 0
        case Kind.BITOR:
            return a | b, 0
        case Kind.BITXOR:
            return a ^ b, 0
    return a, a if is_last else 0


def _connect(kind: Kind, a: Table, b: Table = 0, c: Table = 0) -> Table:
    results = {Kind.NOT: ~a, Kind.AND: a & b, Kind.OR: a | b, Kind.EQ: ~(a ^ b)}
    return results.get(kind, a & b | ~a & c)
