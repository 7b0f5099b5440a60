"""The meaning of branches and loops: cf, scf and the terminators."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from irdlvm.ir import Block, DenseArrayAttr, DenseElementsAttr, Operation, Region, StringAttr, Value
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.frames import Frame, Step, Work
from irdlvm.semantics.values import Datum, Scalar, merge
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, equal

MAX_UNKNOWN_TRIPS = 128  # Of a loop that may also leave on a condition that depends on inputs.
EXITS = ("func.return", "scf.yield", "scf.condition")
TERMINATORS = frozenset((*EXITS, "cf.br", "cf.cond_br", "cf.switch", "ub.unreachable"))


class Executor(Protocol):
    """What branches and loops need of the machine."""

    guard: Term
    max_steps: int
    operation: Operation | None

    def undefined_if(self, condition: Term, reason: str) -> None: ...
    def abort_if(self, condition: Term, message: str) -> None: ...
    def region(self, region: Region, arguments: Sequence[Datum], frame: Frame) -> Work: ...
    def block(self, block: Block, frame: Frame) -> Work: ...


class Graph:
    """A region's blocks in reverse postorder."""

    def __init__(self, region: Region) -> None:
        entry = region.blocks[0]
        order, seen = [], {entry}
        stack = [(entry, iter(_successors(entry)))]
        while stack:
            following = next((block for block in stack[-1][1] if block not in seen), None)
            if following is None:
                order.append(stack.pop()[0])
            else:
                seen.add(following)
                stack.append((following, iter(_successors(following))))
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


class Path(NamedTuple):
    guard: Term
    data: Sequence[Datum]
    carried: dict[Value, Datum]


def _join(first: Path | None, second: Path) -> Path:
    if first is None:
        return second
    data = [merge(first.guard, a, b) for a, b in zip(first.data, second.data, strict=True)]
    carried = {
        value: merge(first.guard, datum, second.carried[value])
        for value, datum in first.carried.items()
        if value in second.carried
    }
    return Path(first.guard | second.guard, data, carried)


def run_region(machine: Executor, graph: Graph, arguments: Sequence[Datum], frame: Frame) -> Work:
    """The answer is the operands of the exit that is taken, or None if none can be."""
    outer = machine.guard
    waiting = {0: Path(outer, arguments, {})}
    leaving: Path | None = None
    guards: dict[int, Term] = {}
    trips: Counter[int] = Counter()
    while waiting:
        rank = min(waiting)
        path, block = waiting.pop(rank), graph.blocks[rank]
        if guards.get(rank) is not path.guard:
            guards[rank] = path.guard
            trips[rank] += 1
            if trips[rank] > MAX_UNKNOWN_TRIPS:
                raise _not_unrolled(block.operations[-1], "whether it ends depends on an input")
        machine.guard = path.guard
        frame.values.update(path.carried)
        frame.bind(block.arguments, path.data)
        terminator, step, operands = yield from machine.block(block, frame)
        if terminator.name in EXITS:
            leaving = _join(leaving, Path(path.guard, operands, {}))
            continue
        carried = {value: frame.values[value] for value in graph.carried if value in frame.values}
        rest = operands if terminator.name == "cf.br" else operands[1:]
        conditions = _conditions(machine, terminator, step, operands)
        for successor, condition in zip(terminator.successors, conditions, strict=True):
            count, place = len(successor.arguments), graph.rank[successor]
            guard = path.guard & condition
            if guard is not FALSE:
                waiting[place] = _join(waiting.get(place), Path(guard, rest[:count], carried))
            rest = rest[count:]
    machine.guard = outer
    return list(leaving.data) if leaving else None


def _not_unrolled(operation: Operation, why: str) -> Undecided:
    message = f"the loop at '{operation.name}' cannot be fully unrolled: {why}"
    return Undecided.because(message, operation.origin)


def _control_value(machine: Executor, datum: Datum, what: str) -> Term:
    if len(datum) != 1 or datum[0].value.sort.is_float:
        raise Undecided.because(f"{what} is not one integer")
    machine.undefined_if(datum[0].poison, f"{what} is poison")
    return datum[0].value


def _condition(machine: Executor, datum: Datum) -> Term:
    return equal(_control_value(machine, datum, "the condition"), 1)


def _cases(machine: Executor, datum: Datum, values: Sequence[int]) -> list[Term]:
    """The condition of the default, then that of each case. The first match wins."""
    selector = _control_value(machine, datum, "the selector")
    seen: set[Term] = set()
    cases = []
    for value in map(selector.like, values):
        cases.append(FALSE if value in seen else equal(selector, value))
        seen.add(value)
    return [~any_of(cases), *cases]


def _conditions(
    machine: Executor, terminator: Operation, step: Step, operands: list[Datum]
) -> list[Term]:
    if terminator.name == "cf.br":
        return [TRUE]
    if terminator.name == "cf.cond_br":
        condition = _condition(machine, operands[0])
        return [condition, ~condition]
    if terminator.name == "ub.unreachable":
        machine.undefined_if(TRUE, "it is reached")
        return []
    count, cases = len(terminator.successors) - 1, step.attributes.get("case_values")
    if count and not isinstance(cases, DenseElementsAttr):
        raise Undecided.because("'case_values' of 'cf.switch' are not dense integers")
    values = cases.stored_values if isinstance(cases, DenseElementsAttr) else ()
    return _cases(machine, operands[0], [values[i % len(values)] for i in range(count)])


def _branch(machine: Executor, operation: Operation, conditions: list[Term], frame: Frame) -> Work:
    outer = machine.guard
    joined: Path | None = None
    for region, condition in zip(operation.regions, conditions, strict=True):
        machine.guard = outer & condition
        if machine.guard is not FALSE:
            results = (yield machine.region(region, (), frame)) if region.blocks else []
            if results is not None:
                joined = _join(joined, Path(condition, results, {}))
    machine.guard = outer
    return joined.data if joined else None


def _if(machine: Executor, op: Operation, step: Step, operands: list[Datum], frame: Frame) -> Work:
    condition = _condition(machine, operands[0])
    return _branch(machine, op, [condition, ~condition], frame)


def _switch(machine: Executor, op: Operation, step: Step, data: list[Datum], frame: Frame) -> Work:
    cases = step.attributes["cases"]
    assert isinstance(cases, DenseArrayAttr)
    return _branch(machine, op, _cases(machine, data[0], cases.values), frame)


def _for(machine: Executor, op: Operation, step: Step, operands: list[Datum], frame: Frame) -> Work:
    bounds = [_control_value(machine, datum, "a bound") for datum in operands[:3]]
    known = [bound.value for bound in bounds if bound.value is not None]
    if len(known) < 3:
        raise _not_unrolled(op, "its bounds are not constant")
    sort, signed = bounds[0].sort, "unsignedCmp" not in step.attributes
    lower, upper, stride = map(sort.signed, known) if signed else known
    carried = operands[3:]
    if stride <= 0:
        machine.undefined_if(TRUE, "the step is not positive")
        return None
    if (upper - lower) // stride > machine.max_steps:
        raise _not_unrolled(op, f"it takes more than {machine.max_steps} steps")
    for index in range(lower, upper, stride):
        arguments = [(Scalar(bounds[0].like(index)),), *carried]
        carried = yield machine.region(op.regions[0], arguments, frame)
        if carried is None:
            break
        if index + stride >= 1 << (sort.width - signed):
            machine.operation = op
            machine.undefined_if(TRUE, "the induction variable overflows")
    return carried


def _while(
    machine: Executor, op: Operation, step: Step, carried: list[Datum], frame: Frame
) -> Work:
    outer, trips = machine.guard, 0
    leaving: Path | None = None
    while carried is not None:
        passed = yield machine.region(op.regions[0], carried, frame)
        if passed is None:
            break
        goes_on = _condition(machine, passed[0])
        if goes_on is not TRUE:
            leaving = _join(leaving, Path(machine.guard & ~goes_on, passed[1:], {}))
            trips += 1
            if trips > MAX_UNKNOWN_TRIPS:
                raise _not_unrolled(op, "whether it ends depends on an input")
        machine.guard &= goes_on
        if machine.guard is FALSE:
            break
        carried = yield machine.region(op.regions[1], passed[1:], frame)
    machine.guard = outer
    return leaving.data if leaving else None


def _assert(machine: Executor, op: Operation, step: Step, data: list[Datum], frame: Frame) -> Work:
    message = step.attributes["msg"]
    assert isinstance(message, StringAttr)
    machine.abort_if(~_condition(machine, data[0]), message.value)
    yield from ()
    return []


STRUCTURED: dict[str, Callable[[Executor, Operation, Step, list[Datum], Frame], Work]] = {
    "scf.if": _if,
    "scf.index_switch": _switch,
    "scf.for": _for,
    "scf.while": _while,
    "scf.execute_region": lambda machine, op, _, data, frame: machine.region(
        op.regions[0], data, frame
    ),
    "cf.assert": _assert,
}
