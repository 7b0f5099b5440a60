"""Executes one side with each loop cut open at its head.

A loop is entered in any state that its guess allows, and makes one trip. Going back to the head
then ends the run, as a failed assertion does, with a message that only the loop's partner gives
too. What follows the loop thus sees the state of the trip that leaves it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import NamedTuple

from irdlvm.ir import Block, Operation, Region
from irdlvm.prove.behaviour import Side
from irdlvm.prove.induction import memories
from irdlvm.prove.induction.folds import Folds, joined
from irdlvm.prove.induction.guesses import COUNTER, SOURCE, Guess, Key, Slot
from irdlvm.prove.induction.sweeps import InTrip, Owner, Sweep, guess_owner
from irdlvm.semantics.buffers import Allocation
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Access, Loop
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.loops import constant_trips, is_before, step_counter, unroll
from irdlvm.semantics.operations import Purpose
from irdlvm.semantics.regions import Graph, run_region
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Datum, Scalar, merge
from irdlvm.terms.indices import below, divide, less, normal, same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Rewriter, Term, any_of, equal, in_order, ite, resize

MAX_UNROLLED = 32  # Trips.
MAX_UNROLLED_FOLD = 4
_WRITTEN_OUT = ("scf", "affine")  # The dialects whose loops are the program's own.


class Moment(NamedTuple):
    state: State
    values: dict[Slot, Datum]
    known: Term  # What is true by construction of the loops that have been entered.


class Passage:
    """One side's way through a loop: it enters, is at the head, and may go back."""

    def __init__(self, side: CutSide, key: Key, guess: Guess, entry: Moment) -> None:
        self.key, self.guess, self.entry, self.head = key, guess, entry, entry
        self.back: Moment | None = None
        self.end = entry  # Of a counted loop: where all paths through the body are done.
        self.loop: Loop | None = None
        self.operations: Counter[str] = Counter()
        self.allocations = side.allocations  # How many were made before it.
        self.written: list[Allocation] = []
        self.has_effects = False
        self.accesses: list[Access] = []  # Of a loop that is parallel or sweeps.
        self.swept: dict[Allocation, Owner] = {}
        self.choices = range(len(side.choices), len(side.choices))  # A counted loop's own.
        self.depth = side.open_loops  # How many counted loops it is in.
        self.inner: list[Passage] = [self]  # It, and those in the body of a counted loop.


class CutSide(Side):
    def __init__(
        self,
        layout: Layout,
        side: str,
        deadline: float,
        guess_for: Callable[[Key], Guess],
        folds: Folds,
        max_unrolled: int,
    ) -> None:
        """A counted loop of up to `max_unrolled` trips is not cut."""
        super().__init__(layout, side, deadline)
        self.passages: list[Passage] = []
        self.known = TRUE
        self.has_folds = False
        self.trips: set[int] = set()  # Of the loops that make a constant number.
        self.times: list[int] = []  # For each choice, the number of passages before it.
        self._guess_for, self._folds, self._max_unrolled = guess_for, folds, max_unrolled
        self._entered: Counter[Operation | Block] = Counter()
        self._open: dict[Operation | Block, Passage] = {}
        self.open_loops = 0
        self._unlogged = 0  # Steps whose accesses to memory were not recorded.
        self._made: dict[Term, int] = {}  # The place of each choice.
        self._stops = 0  # Places where a run may end, or go on for ever.
        self._reached: dict[Operation, int] = {}

    # When choices are made.

    def prepare(self, operation: Operation, frame: Frame) -> Step:
        if not self.depth and (self.side != SOURCE or operation not in self._reached):
            self._reached[operation] = len(self.passages)
        self._unlogged += self.accesses is None and not self.depth
        return super().prepare(operation, frame)

    def choose(self, purpose: Purpose, default: Term, about: Sequence[Term]) -> Term:
        """An element that is computed on demand was chosen when its operation ran.

        In doubt the source chooses early and the target late, which lets the source follow less.
        """
        time = len(self.passages)
        if self.depth and self.operation:
            around = (self.operation, *self.operation.ancestors())
            times = (self._reached[outer] for outer in around if outer in self._reached)
            time = next(times, 0 if self.side == SOURCE else time)
        self.times.append(time)
        chosen = super().choose(purpose, default, about)
        self._made[chosen] = len(self.choices) - 1
        return chosen

    # Loops of any kind.

    def abort_if(self, condition: Term, message: str) -> None:
        self._stops += condition is not FALSE
        super().abort_if(condition, message)

    def may_unroll(self, loop: Operation, trips: int, is_counted: bool = False) -> bool:
        """The other side cannot stop in this way, so a proof shows that it never comes to it."""
        if trips > 1:
            self.abort_if(TRUE, f"a loop that only the {self.side} has goes on")
        return trips <= 1

    def _key(self, head: Operation | Block) -> Key:
        self._entered[head] += 1
        return Key(self.side, head, self._entered[head])

    def _moment(self, guess: Guess, carried: Sequence[Datum], counter: Term | None) -> Moment:
        values: dict[Slot, Datum]
        values = {} if counter is None else {Slot(self.side, COUNTER): (Scalar(counter),)}
        values |= {Slot(self.side, place): datum for place, datum in enumerate(carried)}
        for allocation in guess.private[self.side]:
            cells = memories.cells(self.layout, self.state.memory, allocation)
            values[Slot(self.side, allocation.name)] = (cells,)
        return Moment(self.state, values, self.known)

    def _assume(self, passage: Passage, moment: str) -> Moment:
        """Go on from any state that the guess allows."""
        guess, step = passage.guess, passage.loop.step if passage.loop else None
        values = guess.values(passage.entry.values, step, moment)
        private = {a: values[Slot(self.side, a.name)][0] for a in guess.private[self.side]}
        memory = memories.forgetting(passage.entry.state.memory, guess, private)
        self.state = self.state._replace(memory=memory)
        return Moment(self.state, values, self.known)

    def _enter(
        self,
        key: Key,
        guess: Guess,
        carried: Sequence[Datum],
        operations: Iterable[Operation],
        loop: Loop | None = None,
    ) -> Passage:
        entry = self._moment(guess, carried, loop.lower if loop else None)
        passage = Passage(self, key, guess, entry)
        passage.loop = loop
        if guess.is_survey:
            passage.operations.update(op.name for outer in operations for op in outer.walk())
            leaves = enumerate(carried)
            guess.varying |= {
                Slot(self.side, i)
                for i, datum in leaves
                if all(isinstance(x, Scalar) for x in datum)
            }
        passage.head = self._assume(passage, "at")
        self.passages.append(passage)
        return passage

    def _go_back(
        self, passage: Passage, carried: Sequence[Datum], counter: Term | None = None
    ) -> None:
        passage.back = self._moment(passage.guess, carried, counter)
        before = passage.head.state.memory
        passage.written = memories.written(before, self.state.memory, passage.allocations)
        passage.has_effects = self.state.memory.epoch is not before.epoch
        if passage.guess.is_survey:  # Its inner loops have left no trace in memory.
            within = self.passages[self.passages.index(passage) :]
            written = dict.fromkeys(a for inner in within for a in inner.written)
            passage.written = [a for a in written if not memories.is_local(a, passage.allocations)]
            passage.has_effects = any(inner.has_effects for inner in within)
        if passage.guess.is_paired:
            self.abort_if(TRUE, f"loop {passage.guess.number} goes on")
            self._stops -= passage.loop is not None

    @staticmethod
    def _carried(moment: Moment) -> list[Datum]:
        slots = moment.values.items()
        return [datum for slot, datum in slots if isinstance(slot.place, int) and slot.place >= 0]

    # Counted loops.

    def loop(self, loop: Loop) -> Work:
        trips = constant_trips(loop)
        is_inner = loop.carried and loop.operation.name.partition(".")[0] not in _WRITTEN_OUT
        is_flat = all(isinstance(leaf, Scalar) for datum in loop.carried for leaf in datum)
        if is_flat and (self.depth or is_inner) and (trips is None or trips > MAX_UNROLLED_FOLD):
            self.has_folds = True
            return self._folds.run(self, loop)
        if self.depth or (is_inner and is_flat):
            return unroll(self, loop)
        self.trips.add(trips or 0)
        if trips is not None and trips <= self._max_unrolled:
            return self._unroll(loop, trips)
        key = self._key(loop.operation)
        guess = self._guess_for(key)
        if guess.is_unrolled:
            if (trips or 0) > MAX_UNROLLED:
                raise Undecided.because("a long loop has no partner", loop.operation.origin)
            return self._unroll(loop, trips)
        if not guess.is_paired:
            guess.strides.clear()
            if trips or (guess.sweeps and loop.lower.sort == self.layout.index):
                guess.strides[Slot(self.side, COUNTER)] = None
                guess.count_up_to(trips, loop.lower.sort)
        return self._cut(key, guess, loop)

    def _unroll(self, loop: Loop, trips: int | None) -> Work:
        first = len(self.passages)
        results = yield unroll(self, loop)
        is_cut = any(passage.guess.is_paired for passage in self.passages[first:])
        if is_cut and loop.is_parallel and trips != 1:  # No run would be inside two of its trips.
            raise Undecided.because("the trips of a parallel loop may race")
        return results

    def _cut(self, key: Key, guess: Guess, loop: Loop) -> Work:
        first, outer, stops = len(self.passages), self.accesses, self._stops
        passage = self._enter(key, guess, loop.carried, [loop.operation], loop)
        head, counter = passage.head, passage.head.values[Slot(self.side, COUNTER)][0].value
        if guess.is_paired or not constant_trips(loop):
            self.known &= ~head.state.is_running | _range_of(loop, counter, passage)
            self.state = head.state.given(is_before(loop, counter))
        else:  # The counter is that of some trip.
            self.state = head.state.given(is_before(loop, loop.lower))
        if loop.is_parallel or guess.sweeps:
            self.accesses = passage.accesses
        unlogged = self._unlogged
        self.open_loops += 1
        results = yield loop.body(counter, self._carried(head))
        self.open_loops -= 1
        if results is not None:
            self._go_back(passage, results, step_counter(self, loop, counter))
        self.accesses = outer
        if outer is not None:
            outer += passage.accesses
        passage.end = Moment(self.state, {}, self.known)
        passage.choices = range(passage.choices.start, len(self.choices))
        passage.inner = self.passages[first:]
        undefined = self.state.undefined
        if self.side == SOURCE and not guess.is_survey:
            undefined |= self._in_outer_trips(passage, loop, self._stops == stops)
        self.state = head.state._replace(undefined=undefined, aborted=self.state.aborted)
        if guess.is_paired:
            return self._carried(head)
        # This loop ends by itself, in some state that the guess allows.
        ends = self._carried(self._assume(passage, "after"))
        if guess.sweeps and guess.strides and self._unlogged == unlogged:
            self._sweep(passage, loop)
        is_entered = is_before(loop, loop.lower)
        return [merge(is_entered, *pair) for pair in zip(ends, loop.carried, strict=True)]

    def _sweep(self, passage: Passage, loop: Loop) -> None:
        """Give their last contents to the allocations whose cells seem to belong to the trips."""
        guess, layout, back = passage.guess, self.layout, passage.back
        if back is None:
            return

        chosen_in: defaultdict[Term, list[tuple[Term, Term]]] = defaultdict(list)

        def renew(term: Term, change: InTrip) -> Term | None:
            # An inner loop's cells make their choices when they are read, which may be later.
            if (place := self._made.get(term, -1)) >= passage.choices.start:
                _, purpose, default, about, _ = self.choices[place]
                chosen = self.choose(purpose, change(default), [*map(change, about)])
                self.times[-1] = self.times[place]
                self.choices[-1] = self.choices[-1]._replace(guard=passage.entry.state.guard)
                for trip, earlier in reversed(chosen_in[term]):  # Two terms may be one trip.
                    chosen = ite(same_index(trip, change.trip), earlier, chosen)
                chosen_in[term].append((change.trip, chosen))
                return chosen
            if any(term.name in inner.guess.names for inner in passage.inner):
                return guess.unknown(f"of_{term.name}", term.sort, (change.trip, *term.operands))
            return None

        def is_trip(number: Term) -> Term:
            return is_before(loop, loop.lower) & ~below(last_trip(loop), number)

        in_trip = cache(lambda number: InTrip(guess.trips, number, renew))
        sweep = Sweep(passage.entry.state.memory, back.state.memory, is_trip, in_trip)
        names = names_within(self, passage)
        for allocation in passage.written:
            is_lost = allocation.name in guess.unswept or allocation in guess.private[self.side]
            owner = guess_owner(layout, allocation, passage.accesses, guess.trips, names)
            if owner and not is_lost:
                passage.swept[allocation] = owner
                memory = sweep.onto(layout, self.state.memory, allocation, owner)
                self.state = self.state._replace(memory=memory)

    def _in_outer_trips(self, passage: Passage, loop: Loop, reaches_last: bool) -> Term:
        """When the first or the last trip is undefined, whatever state it starts in.

        So a target may do before the loop what the first trip does, or access a range of indices
        in any order.
        """
        guess, slot = passage.guess, Slot(self.side, COUNTER)
        numbers = [loop.lower.like(0)]
        if reaches_last and loop.step.value:
            numbers.append(last_trip(loop))
        earlier = set(joined(passage.head.state.undefined, Kind.OR))
        own = [cause for cause in joined(self.state.undefined, Kind.OR) if cause not in earlier]
        causes: list[Term] = []
        for number in numbers:
            at_trip = {passage.head.values[slot][0].value: normal(loop.lower + number * loop.step)}
            if slot in guess.strides:
                at_trip = {guess.trips: resize(number, guess.trips.sort.width)}
            causes += map(Rewriter(at_trip), own)
        names, unknown = names_within(self, passage), set[Term]()
        for term in in_order(causes):
            if term.name in names or not unknown.isdisjoint(term.operands):
                unknown.add(term)
        known = (is_before(loop, loop.lower) & cause for cause in causes if cause not in unknown)
        return any_of(known)

    # Loops that end on a condition: `scf.while`, and those of a control-flow graph.

    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work:
        parent = region.parent
        if parent is not None and parent.name == "scf.while":
            if region == parent.regions[1]:
                return self._while_body(parent, arguments, frame)
            arguments = self.enter_loop(parent, [parent], arguments)
        if len(region.blocks) == 1:
            return super().region(region, arguments, frame)
        return run_region(self, Graph(region), arguments, frame, self)

    def _while_body(self, loop: Operation, arguments: Sequence[Datum], frame: Frame) -> Work:
        results = yield super().region(loop.regions[1], arguments, frame)
        return None if results is None or self.cuts_loop(loop, results) else results

    def enter_loop(
        self, head: Operation | Block, operations: Iterable[Operation], data: Sequence[Datum]
    ) -> Sequence[Datum]:
        """Only one with a partner is cut, since no other is known to end."""
        self._open.pop(head, None)
        if self.depth:
            return data
        key = self._key(head)
        guess = self._guess_for(key)
        if not guess.is_paired:
            return data
        passage = self._open[head] = self._enter(key, guess, data, operations)
        return self._carried(passage.head)

    def cuts_loop(self, head: Operation | Block, data: Sequence[Datum]) -> bool:
        if passage := self._open.pop(head, None):
            self._go_back(passage, data)
        return passage is not None


def are_exclusive(guard: Term, other: Term) -> bool:
    """Whether they are plainly in different arms of a branch."""
    return not {~part for part in joined(guard, Kind.AND)}.isdisjoint(joined(other, Kind.AND))


def names_within(side: CutSide, passage: Passage) -> set[str]:
    """Of the variables and arrays that differ from one trip of a counted loop to the next."""
    choices = {side.choices[place].variable.name for place in passage.choices}
    return choices.union(*(inner.guess.names for inner in passage.inner))


def last_trip(loop: Loop) -> Term:
    """Its number, from zero, if there is one."""
    return divide(loop.upper - loop.lower - 1, loop.step)[0]


def _range_of(loop: Loop, counter: Term, passage: Passage) -> Term:
    """What is true of the counter as long as it has not overflowed."""
    lower, step = loop.lower, loop.step
    is_first, has_trips = equal(counter, lower), is_before(loop, lower)
    is_in_range = ~(less if loop.is_signed else below)(counter, lower)
    is_in_range &= is_first | (has_trips & is_before(loop, counter - step))
    if Slot(passage.key.side, COUNTER) in passage.guess.strides:
        trips = passage.guess.trips
        last = resize(last_trip(loop), trips.sort.width)
        return is_in_range & (equal(trips, 0) | (has_trips & ~below(last, trips - 1)))
    if step.value in (None, 0, 1):
        return is_in_range
    return is_in_range & equal(divide(normal(counter - lower), step)[1], 0)
