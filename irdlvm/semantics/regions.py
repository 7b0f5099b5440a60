"""Running the blocks of a region: every path is followed, and paths merge where they meet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple, Protocol

from irdlvm.ir import Attribute, Block, Operation, Region, Value
from irdlvm.ir.walks import post_order
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Datum, merge
from irdlvm.terms.language import FALSE, Term

if TYPE_CHECKING:
    from irdlvm.semantics.instances import Instance
    from irdlvm.semantics.layout import Layout

MAX_UNKNOWN_TRIPS = 128  # Of a loop that may also leave on a condition that depends on inputs.


class Executor(Protocol):
    """What the meanings of control operations need of the machine."""

    layout: Layout
    state: State
    max_steps: int
    operation: Operation | None

    def undefined_if(self, condition: Term, reason: str) -> None: ...
    def abort_if(self, condition: Term, message: str) -> None: ...
    def assume(self, call: Attribute, operands: Sequence[Datum], is_negated: bool) -> None: ...
    def keep_invariants(self, step: Step, results: Sequence[Datum], is_defined: bool) -> None: ...
    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work: ...
    def block(self, block: Block, frame: Frame) -> Work: ...
    def call(
        self, caller: Operation, function: Operation, data: Sequence[Datum], of: Instance | None
    ) -> Work: ...


class Edge(NamedTuple):
    """Where a terminator may go. Without a block, it leaves the region."""

    condition: Term
    block: Block | None
    data: Sequence[Datum]


class Path(NamedTuple):
    state: State
    data: Sequence[Datum]
    carried: dict[Value, Datum]

    def join(self, other: Path) -> Path:
        guard = self.state.guard
        data = [merge(guard, a, b) for a, b in zip(self.data, other.data, strict=True)]
        carried = {
            value: merge(guard, datum, other.carried[value])
            for value, datum in self.carried.items()
            if value in other.carried
        }
        return Path(self.state.join(other.state), data, carried)


class Meeting:
    """The place after an operation with regions, where the paths through them meet again."""

    def __init__(self, machine: Executor) -> None:
        self._machine = machine
        self._guard = machine.state.guard
        self._arrived: Path | None = None
        self._lost: list[State] = []

    def arrive(self, state: State, data: Sequence[Datum] | None) -> None:
        """A path without data never gets here, but what it did on its way still counts."""
        if data is None:
            self._lost.append(state._replace(guard=FALSE))
        else:
            path = Path(state, data, {})
            self._arrived = self._arrived.join(path) if self._arrived else path

    def leave(self) -> list[Datum] | None:
        """Go on from the merged state. The answer is the merged data, or None if none arrived."""
        states = [self._arrived.state, *self._lost] if self._arrived else self._lost
        state, *others = states or [self._machine.state]
        for other in others:
            state = state.join(other)
        # The lost paths are undefined, so the simpler guard from before the regions will do.
        self._machine.state = state._replace(guard=self._guard)
        return list(self._arrived.data) if self._arrived else None


class Graph:
    """A region's blocks in reverse postorder."""

    def __init__(self, region: Region) -> None:
        order = list(post_order(region.blocks[:1], _successors))
        self.blocks = order[::-1]
        self.rank = {block: i for i, block in enumerate(self.blocks)}
        # A block in a loop overwrites its values, so each path keeps those that others use.
        self.carried: list[Value] = []
        if any(self.rank[s] <= self.rank[b] for b in order for s in _successors(b)):
            home = {value: block for block in order for value in _definitions(block)}
            used = {
                operand: None
                for block in order
                for outer in block.operations
                for operation in outer.walk()
                for operand in operation.operands
                if home.get(operand, block) is not block
            }
            self.carried = list(used)


def _successors(block: Block) -> Sequence[Block]:
    return block.operations[-1].successors if block.operations else ()


def _definitions(block: Block) -> list[Value]:
    return [*block.arguments, *(r for operation in block.operations for r in operation.results)]


def run_region(machine: Executor, graph: Graph, arguments: Sequence[Datum], frame: Frame) -> Work:
    """The answer is the data of the edge that leaves, or None if none can."""
    meeting = Meeting(machine)
    waiting = {0: Path(machine.state, arguments, {})}
    guards: dict[int, Term] = {}
    trips: Counter[int] = Counter()
    while waiting:
        rank = min(waiting)
        path, block = waiting.pop(rank), graph.blocks[rank]
        if guards.get(rank) is not path.state.guard:
            guards[rank] = path.state.guard
            trips[rank] += 1
            if trips[rank] > MAX_UNKNOWN_TRIPS:
                raise not_unrolled(block.operations[-1], "whether it ends depends on an input")
        machine.state = path.state
        frame.values.update(path.carried)
        frame.bind(block.arguments, path.data)
        edges: Sequence[Edge] = yield from machine.block(block, frame)
        carried = {value: frame.values[value] for value in graph.carried if value in frame.values}
        states = [machine.state.given(edge.condition) for edge in edges]
        if all(state.guard is FALSE for state in states):
            meeting.arrive(machine.state, None)
        for edge, state in zip(edges, states, strict=True):
            if state.guard is FALSE:
                continue
            if edge.block is None:
                meeting.arrive(state, edge.data)
                continue
            place, onward = graph.rank[edge.block], Path(state, edge.data, carried)
            waiting[place] = waiting[place].join(onward) if place in waiting else onward
    return meeting.leave()


def not_unrolled(operation: Operation, why: str) -> Undecided:
    message = f"the loop at '{operation.name}' cannot be fully unrolled: {why}"
    return Undecided.because(message, operation.origin)
