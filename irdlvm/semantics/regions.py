"""Running the blocks of a region: every path is followed, and paths merge where they meet."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Protocol

from irdlvm.ir import Block, Operation, Region, Value
from irdlvm.ir.walks import post_order
from irdlvm.semantics.errors import TooLong, Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Work
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Datum, merge
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Term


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
        guard = _telling(self.state.guard, other.state.guard)
        data = [merge(guard, a, b) for a, b in zip(self.data, other.data, strict=True)]
        carried = {
            value: merge(guard, datum, other.carried[value])
            for value, datum in self.carried.items()
            if value in other.carried
        }
        return Path(self.state.join(other.state, guard), data, carried)


def _telling(guard: Term, other: Term) -> Term:
    """A condition that tells two paths apart, if one is taken. That of their branch will do."""
    if guard.kind is other.kind is Kind.AND and guard.operands[0] is other.operands[0]:
        return guard.operands[1]
    return guard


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
            self._lost.append(state)
        else:
            path = Path(state, data, {})
            self._arrived = self._arrived.join(path) if self._arrived else path

    def leave(self) -> list[Datum] | None:
        """Go on from the merged state. The answer is the merged data, or None if none arrived."""
        states = [self._arrived.state, *self._lost] if self._arrived else self._lost
        state, *others = states or [self._machine.state]
        for other in others:
            state = state.join(other, TRUE)
        # The lost paths have ended, so the simpler guard from before the regions will do.
        self._machine.state = state._replace(guard=self._guard)
        return list(self._arrived.data) if self._arrived else None


class _Turn(NamedTuple):
    rank: int
    loop_size: int  # Zero unless it goes back.
    block: Block


class Graph:
    """A region's blocks in an order that has each loop's together, and else follows the edges."""

    def __init__(self, region: Region) -> None:
        order = list(post_order(region.blocks[:1], lambda block: _successors(block)[::-1]))[::-1]
        self.loops: dict[Block, list[Block]] = {}  # All the blocks of each, by its first.
        self.rank = {block: i for i, block in enumerate(order)}
        has_loops = any(self.rank[s] <= self.rank[b] for b in order for s in _successors(b))
        self.blocks = self._nested(order) if has_loops else order
        self.rank = {block: i for i, block in enumerate(self.blocks)}
        # A block in a loop overwrites its values, so each path keeps those that others use.
        self.carried: list[Value] = []
        if has_loops:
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

    def _nested(self, blocks: Sequence[Block]) -> list[Block]:
        import networkx as nx

        graph: nx.DiGraph[Block] = nx.DiGraph()
        graph.add_nodes_from(blocks)
        graph.add_edges_from((b, s) for b in blocks for s in _successors(b) if s in graph)
        parts = nx.condensation(graph)
        members = {n: sorted(parts.nodes[n]["members"], key=self.rank.__getitem__) for n in parts}
        order = []
        for node in nx.lexicographical_topological_sort(parts, lambda n: self.rank[members[n][0]]):
            head, *rest = members[node]
            own = [head, *self._nested(rest)] if rest else [head]
            if rest or graph.has_edge(head, head):
                self.loops[head] = own
            order += own
        return order

    def check_entries(self, head: Block) -> None:
        """Raises `Undecided` if a path can get into this loop other than by its head."""
        inside = set(self.loops[head])
        for block in (block for block in self.blocks if block not in inside):
            if any(other in inside and other != head for other in _successors(block)):
                raise not_unrolled(head.operations[-1], "it has more than one entry")

    def turn(self, source: Block, target: Block) -> _Turn:
        """When a path along this edge is taken up. One back waits for the rest of its loop."""
        rank = self.rank[target]
        if rank > self.rank[source]:
            return _Turn(rank, 0, target)
        loop = self.loops[target]
        return _Turn(self.rank[loop[-1]], len(loop), target)


def _successors(block: Block) -> Sequence[Block]:
    return block.operations[-1].successors if block.operations else ()


def _definitions(block: Block) -> list[Value]:
    return [*block.arguments, *(r for operation in block.operations for r in operation.results)]


class Cuts(Protocol):
    """What takes the place of unrolling in a proof by induction."""

    def enter_loop(
        self, head: Block, operations: Iterable[Operation], data: Sequence[Datum]
    ) -> Sequence[Datum]:
        """The arguments that the head runs with. It may change the machine's state too."""

    def cuts_loop(self, head: Block, data: Sequence[Datum]) -> bool:
        """Whether the path that goes back with these arguments ends here."""


def run_region(
    machine: Executor,
    graph: Graph,
    arguments: Sequence[Datum],
    frame: Frame,
    cuts: Cuts | None = None,
) -> Work:
    """The answer is the data of the edge that leaves, or None if none can."""
    # MLIR's verifiers leave some regions unchecked, such as the cases of `scf.index_switch`.
    if (count := len(graph.blocks[0].arguments)) != len(arguments):
        raise Undecided.because(f"a region takes {count} arguments, but gets {len(arguments)}")
    meeting = Meeting(machine)
    waiting = {_Turn(0, 0, graph.blocks[0]): Path(machine.state, arguments, {})}
    guards: dict[Block, Term] = {}
    trips: Counter[Block] = Counter()  # Those that depend on inputs, since the loop was entered.
    while waiting:
        turn = min(waiting)
        path, block = waiting.pop(turn), turn.block
        machine.state = path.state
        if not turn.loop_size:
            trips[block] = 0
            if cuts and block in graph.loops:
                graph.check_entries(block)
                operations = (op for inner in graph.loops[block] for op in inner.operations)
                path = path._replace(data=cuts.enter_loop(block, operations, path.data))
        elif (cuts and cuts.cuts_loop(block, path.data)) or has_ended(path.state):
            meeting.arrive(machine.state, None)
            continue
        elif guards.get(block) is not path.state.guard:
            trips[block] += 1
            if not machine.may_unroll(block.operations[-1], trips[block]):
                meeting.arrive(machine.state, None)
                continue
        guards[block] = path.state.guard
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
            place, onward = graph.turn(block, edge.block), Path(state, edge.data, carried)
            waiting[place] = waiting[place].join(onward) if place in waiting else onward
    return meeting.leave()


def has_ended(state: State) -> bool:
    """Whether it is plain that further trips change nothing."""
    return state.undefined is TRUE or state.aborted is TRUE


def not_unrolled(operation: Operation, why: str) -> Undecided:
    message = f"the loop at '{operation.name}' cannot be fully unrolled: {why}"
    return TooLong.because(message, operation.origin)
