"""Running counted loops by unrolling them, and the races between the trips of a parallel one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product

from irdlvm.ir import Operation
from irdlvm.semantics.executor import Access, Executor, Loop
from irdlvm.semantics.frames import Work
from irdlvm.semantics.regions import has_ended, not_unrolled
from irdlvm.semantics.tensors import Index, in_bounds
from irdlvm.semantics.values import Datum, merge
from irdlvm.terms.indices import below, less, normal, split_constant
from irdlvm.terms.language import FALSE, TRUE, Term

Carried = Sequence[Datum]
FIRST_TRIPS = 64


def only_if(
    machine: Executor, condition: Term, work: Callable[[], Work], otherwise: Carried = ()
) -> Work:
    """The work's answer where the condition holds, and `otherwise` elsewhere."""
    before = machine.state
    if condition is TRUE:
        return (yield work())
    if before.given(condition).guard is FALSE:
        return otherwise
    machine.state = before.given(condition)
    results = yield work()
    memory = machine.state.memory.merged(condition, before.memory)
    machine.state = machine.state._replace(guard=before.guard, memory=memory)
    if results is None:
        return otherwise
    return [merge(condition, a, b) for a, b in zip(results, otherwise, strict=True)]


def nest(
    machine: Executor,
    operation: Operation,
    ranges: Sequence[Sequence[Term]],
    carried: Carried,
    body: Callable[[Index, Carried], Work],
    is_parallel: bool = False,
    is_signed: bool = True,
) -> Work:
    """A loop for each lower bound, upper bound and step, from the outermost in."""

    def level(index: Index, values: Carried) -> Work:
        if len(index) == len(ranges):
            return body(index, values)
        lower, upper, step = ranges[len(index)]

        def inner(counter: Term, own: Carried) -> Work:
            return level((*index, counter), own)

        loop = Loop(operation, lower, upper, step, values, inner, is_signed, is_parallel)
        return machine.loop(loop)

    return level((), carried)


def unroll(machine: Executor, loop: Loop) -> Work:
    """The answer is the carried values after the last trip, or None if no path gets there."""
    if not loop.is_parallel:
        return (yield _unroll(machine, loop))
    outer, trips = machine.accesses, list[list[Access]]()

    def logged(counter: Term, carried: Carried) -> Work:
        machine.accesses = []
        trips.append(machine.accesses)
        return loop.body(counter, carried)

    results = yield _unroll(machine, loop._replace(body=logged))
    machine.accesses, machine.operation = outer, loop.operation
    _check_races(machine, trips)
    if outer is not None:
        outer += (access for trip in trips for access in trip)
    return results


def is_before(loop: Loop, counter: Term) -> Term:
    """Whether the loop makes a trip with this counter."""
    return (less if loop.is_signed else below)(counter, loop.upper)


def constant_trips(loop: Loop) -> int | None:
    """How many it makes if it makes any."""
    is_entered = is_before(loop, loop.lower)
    if is_entered is FALSE:
        return 0
    distance, step = normal(loop.upper - loop.lower).value, normal(loop.step).value
    if step is None or not distance:
        return None
    is_forward = is_entered is TRUE or loop.lower.sort.signed(distance) > 0
    return -(-distance // max(step, 1)) if is_forward else None


def step_counter(machine: Executor, loop: Loop, counter: Term) -> Term:
    """The counter after a trip."""
    machine.operation, onward = loop.operation, normal(counter + loop.step)
    if loop.step.value != 1:  # The counter was below the bound.
        wraps = (less if loop.is_signed else below)(onward, counter)
        machine.undefined_if(wraps, "the induction variable overflows")
    return onward


def _unroll(machine: Executor, loop: Loop) -> Work:
    lower, step = normal(loop.lower), normal(loop.step)
    is_entered = is_before(loop, lower)
    if is_entered is FALSE:
        return loop.carried
    trips = constant_trips(loop) or 0
    if trips:
        if trips > machine.max_steps:
            is_run = machine.layout.is_concrete  # It may well end in one of the first.
            if is_run and (yield _repeat(machine, loop, min(trips, FIRST_TRIPS))) is None:
                return None
            raise not_unrolled(loop.operation, f"it takes more than {machine.max_steps} steps")
        return (
            yield only_if(machine, is_entered, lambda: _repeat(machine, loop, trips), loop.carried)
        )
    carried, counter, trips = loop.carried, lower, 0
    while (goes_on := is_before(loop, counter)) is not FALSE:
        trips += goes_on is not TRUE
        once = loop._replace(lower=counter, carried=carried)
        is_cut = False

        def trip(once: Loop = once, trips: int = trips) -> Work:
            nonlocal is_cut
            is_cut = not machine.may_unroll(loop.operation, trips, is_counted=True)
            return None if is_cut else (yield _repeat(machine, once, 1))

        if machine.state.given(goes_on).guard is FALSE:
            break
        carried = yield only_if(machine, goes_on, trip, carried)
        if is_cut or carried is None:
            break
        counter = normal(counter + step)
    return carried


def _repeat(machine: Executor, loop: Loop, trips: int) -> Work:
    """The counter cannot overflow before the last of these trips."""
    carried, counter = loop.carried, loop.lower
    for trip in range(trips):
        counter = normal(counter + loop.step) if trip else counter
        carried = yield loop.body(counter, carried)
        if carried is None or has_ended(machine.state):
            return None
    step_counter(machine, loop, counter)
    return carried


_Numbered = tuple[int, Access]  # With the number of its trip.


def _check_races(machine: Executor, trips: Sequence[Sequence[Access]]) -> None:
    """Accesses whose addresses differ by a constant need no comparing unless that is zero."""
    lines: defaultdict[object, defaultdict[int, list[_Numbered]]]
    lines = defaultdict(lambda: defaultdict(list))
    for number, trip in enumerate(trips):
        for access in dict.fromkeys(trip):
            if access.indices is None:
                lines[number, access][0].append((number, access))
            else:
                line, position = split_constant(access.view.place(access.indices).address)
                lines[access.view.allocation, access.view.grid.unit, line][position].append(
                    (number, access)
                )
    groups = [[entry for same in line.values() for entry in same] for line in lines.values()]
    for same in (same for line in lines.values() for same in line.values()):
        _compare(machine, same, same)
    for first, second in combinations(groups, 2):
        if first[0][1].view.allocation.same_as(second[0][1].view.allocation) is not FALSE:
            _compare(machine, first, second)
            _compare(machine, second, first)


def _compare(machine: Executor, writes: Iterable[_Numbered], others: Sequence[_Numbered]) -> None:
    for (trip, write), (other_trip, other) in product((w for w in writes if w[1].is_write), others):
        if trip != other_trip:
            machine.check_time()
            collides = write.condition & other.condition & collide(machine, write, other)
            machine.undefined_if(collides, "two of its trips race for one element")


def collide(machine: Executor, a: Access, b: Access) -> Term:
    if a.indices is None:
        a, b = b, a
    index = a.indices or machine.layout.witness(machine.depth, len(a.view.shape))
    is_real = TRUE if a.indices is not None else in_bounds(index, a.view.shape)
    if b.indices is None:
        return is_real & b.view.locate(a.view.place(index))[0]
    first, second = a.view.place(index), b.view.place(b.indices)
    if a.view.grid.unit == b.view.grid.unit == 1:
        return first.same_as(second)
    distance = first.address - second.address
    units = (distance.like(view.grid.unit) for view in (b.view, a.view))
    is_near = below(distance, next(units)) | below(-distance, next(units))
    return first.allocation.same_as(second.allocation) & is_near
