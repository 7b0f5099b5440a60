"""Tensors whose elements may be undefined or have choices, and are computed on demand.

Such an operation is undefined if it is so for some element. That is tested at a witness, an index
of variables that both sides of a proof share: a solver may choose any for the target, and what the
source does at the same index is true of it. A run must know, so it goes through all the elements.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.state import State
from irdlvm.semantics.tensors import Element, Index, Tensor, count, every_index, in_bounds
from irdlvm.semantics.values import MAX_ELEMENTS, Datum
from irdlvm.terms.language import FALSE, Term

MAX_CONCRETE_ELEMENTS = 4096  # A run lists so many, even if none can be undefined.


def is_listable(machine: Executor, shape: Sequence[Term]) -> bool:
    total = count(shape)
    limit = MAX_CONCRETE_ELEMENTS if machine.layout.is_concrete else MAX_ELEMENTS
    return total is not None and total <= limit


def tabulate(machine: Executor, shape: Sequence[Term], element: Element) -> Tensor:
    """`element` may be undefined, choose, loop and read memory, which it sees as it is now."""
    lazy = _OnDemand(machine, shape, element)
    tensor = Tensor(shape, lazy.at)
    if count(shape) == 0:
        return tensor
    if not is_listable(machine, shape):
        machine.layout.require_setting("a tensor is large or dynamic")
        witness = machine.layout.witness(machine.depth, len(shape))
        datum, state = lazy.compute(witness)
        is_safe = state.undefined is FALSE and state.beyond is FALSE
        if is_safe or not machine.layout.is_concrete or count(shape) is None:
            machine.state = _adding(machine.state, state)
            return Tensor(shape, lambda index: datum if index == witness else tensor.at(index))
    elements = []
    for index in every_index(shape):
        machine.check_time()
        elements.append(element(index))
    return Tensor.listed(shape, elements)


def undefined_if_any(
    machine: Executor, shape: Sequence[Term], condition: Callable[[Index], Term], reason: str
) -> None:
    """The operation is undefined if the condition holds at some index of the shape."""

    def check(index: Index) -> Datum:
        machine.undefined_if(condition(index), reason)
        return ()

    tabulate(machine, shape, check)


def _adding(state: State, other: State) -> State:
    return state._replace(
        undefined=state.undefined | other.undefined, beyond=state.beyond | other.beyond
    )


class _OnDemand:
    def __init__(self, machine: Executor, shape: Sequence[Term], element: Element) -> None:
        self._machine, self._shape, self._element = machine, shape, element
        self._before, self._operation, self._depth = machine.state, machine.operation, machine.depth
        self._accesses = machine.accesses

    def compute(self, index: Index) -> tuple[Datum, State]:
        """The element, and when computing it is undefined or goes past a bound."""
        machine, before = self._machine, self._before
        outer = machine.state, machine.operation, machine.depth, machine.accesses
        # A guard of its own keeps the terms free of the place where the element is asked for.
        machine.state, machine.operation = State(memory=before.memory), self._operation
        machine.depth, machine.accesses = max(machine.depth, self._depth) + 1, self._accesses
        try:
            datum, after = self._element(index), machine.state
        finally:
            machine.state, machine.operation, machine.depth, machine.accesses = outer
        if after.memory is not before.memory or after.aborted is not FALSE:
            reason = "computing an element of a large or dynamic tensor has an effect"
            raise Undecided.because(reason, self._operation.origin if self._operation else None)
        if after.undefined is FALSE and after.beyond is FALSE:
            return datum, after
        counts = before.is_running & in_bounds(index, self._shape)
        return datum, State(undefined=counts & after.undefined, beyond=counts & after.beyond)

    def at(self, index: Index) -> Datum:
        datum, state = self.compute(index)
        if not self._depth and not self._machine.layout.is_concrete:
            self._machine.late = _adding(self._machine.late, state)
        return datum
