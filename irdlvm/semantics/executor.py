"""What meanings need of the machine that runs them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from irdlvm.ir import Attribute, Block, Operation, Region
from irdlvm.semantics.buffers import Allocation, View
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.instances import Instance
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.operations.site import World
from irdlvm.semantics.state import State
from irdlvm.semantics.tensors import Index
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import Term


class Loop(NamedTuple):
    """A counted loop of any dialect. The step is positive wherever the program is defined.

    `body` takes the counter and the carried values. Its answer is the next carried values, or None
    if no path gets through. It can be run any number of times, from any state.
    """

    operation: Operation
    lower: Term
    upper: Term
    step: Term
    carried: Sequence[Datum]
    body: Callable[[Term, Sequence[Datum]], Work]
    is_signed: bool = True
    is_parallel: bool = False  # Its trips have no order, so a race between two is undefined.


class Access(NamedTuple):
    """A read or a write in a parallel loop. Without an index it is of the whole view."""

    condition: Term
    view: View
    indices: Index | None
    is_write: bool


class Effect(NamedTuple):
    """What the outside world sees if this external call or unknown operation never returns."""

    condition: Term  # That the run gets here and ends here.
    position: Term  # The number of effects before it.
    label: str
    operands: Datum
    memory: Memory
    is_unordered: bool  # It is in a parallel loop.


class Executor(World, Protocol):
    layout: Layout
    side: str  # "source" or "target" in a proof.
    may_speculate: bool  # See `Visit.undefined_if`.
    keeps_loops: bool
    state: State
    late: State  # What elements that were computed on demand have added.
    max_steps: int
    operation: Operation | None
    depth: int  # How many elements are being computed on demand, one inside the other.
    scope: Term  # The position of the effect that entered the unknown region in hand.
    effects: list[Effect]
    accesses: list[Access] | None  # Those of the trip in hand, if it is in a parallel loop.
    globals: dict[Operation, Allocation]
    allocations: int

    def abort_if(self, condition: Term, message: str) -> None: ...
    def assume(self, call: Attribute, operands: Sequence[Datum], is_negated: bool) -> None: ...
    def keep_invariants(self, step: Step, results: Sequence[Datum], is_defined: bool) -> None: ...
    def may_unroll(self, loop: Operation, trips: int, is_counted: bool = False) -> bool: ...
    def prepare(self, operation: Operation, frame: Frame) -> Step: ...
    def run(self, work: Work) -> Any: ...
    def loop(self, loop: Loop) -> Work: ...
    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work: ...
    def block(self, block: Block, frame: Frame) -> Work: ...
    def call(
        self, caller: Operation, function: Operation, data: Sequence[Datum], of: Instance | None
    ) -> Work: ...
