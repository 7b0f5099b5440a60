"""Runs a long loop as Python code, which is made from the terms of one trip.

The body is executed once on variables, so the code has the same meanings as everything else. It
stops before any trip that is undefined or gives poison, and leaves the rest to the interpreter.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Loop
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.state import State
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.terms import library
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, Term, any_of, in_order, variable
from irdlvm.terms.primitives import primitive

MIN_TRIPS = 100  # Fewer do not repay the compiling.
MAX_BODY_STEPS = 2000
_BATCH = 1 << 12  # Trips between two looks at the clock.
# The commonest primitives need no call. The tests hold these to the primitives.
INLINE = {
    Kind.NOT: "not {0}",
    Kind.AND: "{0} and {1}",
    Kind.OR: "{0} or {1}",
    Kind.ITE: "{1} if {0} else {2}",
    Kind.EQ: "{0} == {1}",
    Kind.ADD: "({0} + {1}) & {mask}",
    Kind.SUB: "({0} - {1}) & {mask}",
    Kind.MUL: "({0} * {1}) & {mask}",
    Kind.BITAND: "{0} & {1}",
    Kind.BITOR: "{0} | {1}",
    Kind.BITXOR: "{0} ^ {1}",
    Kind.ULT: "{0} < {1}",
    Kind.SLT: "{0} ^ {sign} < {1} ^ {sign}",
    Kind.ZEXT: "{0}",
    Kind.SEXT: "(({0} ^ {sign}) - {sign}) & {mask}",
    Kind.TRUNC: "{0} & {mask}",
}

# From the counter of each trip and the carried bits, to the number of trips done and the new bits.
Code = Callable[[Sequence[int], Sequence[int]], tuple[int, Sequence[int]]]


class _Trip(NamedTuple):
    inputs: list[Term]  # The counter, and then the carried scalars.
    outputs: list[Term]
    is_unusual: Term
    steps: int  # Those of all its branches together.


def fast_forward(machine: Machine, loop: Loop) -> Loop:
    """What is left of the loop after all the trips but the last, or as many as can be compiled."""
    sort, bounds = loop.lower.sort, [term.value for term in (loop.lower, loop.upper, loop.step)]
    scalars = [leaf for datum in loop.carried for leaf in datum]
    is_usual = all(isinstance(s, Scalar) and s.poison is FALSE for s in scalars)
    if None in bounds or not bounds[2] or not is_usual or machine.depth:
        return loop
    lower, upper, step = (sort.signed(n or 0) if loop.is_signed else n or 0 for n in bounds)
    trips = (upper - lower - 1) // step
    trip = _trace(machine, loop) if trips >= MIN_TRIPS else None
    if trip is None:
        return loop
    code, done = compile_trip(trip.inputs, trip.outputs, trip.is_unusual), 0
    bits: Sequence[int] = [scalar.value.value for scalar in scalars]
    trips = min(trips, (machine.max_steps - machine.steps) // trip.steps)
    while done < trips:
        machine.check_time()
        counters = range(lower + done * step, lower + min(done + _BATCH, trips) * step, step)
        count, bits = code(counters if lower >= 0 else [n & sort.mask for n in counters], bits)
        done += count
        if count < len(counters):
            break
    machine.steps += done * trip.steps
    values = (term.like(value) for term, value in zip(trip.inputs[1:], bits, strict=True))
    carried = [tuple(Scalar(next(values)) for _ in datum) for datum in loop.carried]
    return loop._replace(lower=loop.lower.like(lower + done * step), carried=carried)


def _trace(machine: Machine, loop: Loop) -> _Trip | None:
    """None if the body has an effect, uses memory or depends too much on the counter."""
    inputs = [variable(loop.lower.sort, "counter")]
    carried: list[Datum] = []
    for datum in loop.carried:
        own = [variable(s.value.sort, f"carried{len(inputs) + i}") for i, s in enumerate(datum)]
        inputs += own
        carried.append(tuple(map(Scalar, own)))
    before, steps, limit, calls = (
        machine.state,
        machine.steps,
        machine.max_steps,
        len(machine.calls),
    )
    accesses, machine.accesses = machine.accesses, []  # At a depth, any access is then refused.
    machine.state, machine.max_steps = State(memory=before.memory), steps + MAX_BODY_STEPS
    machine.depth += 1
    try:
        results, after = machine.run(loop.body(inputs[0], carried)), machine.state
    except Undecided:
        return None
    finally:
        taken = machine.steps - steps
        machine.state, machine.steps, machine.max_steps = before, steps, limit
        machine.depth, machine.accesses = machine.depth - 1, accesses
        del machine.calls[calls:]
    if results is None or after.memory is not before.memory:
        return None
    scalars = [scalar for datum in results for scalar in datum]
    is_unusual = any_of([after.undefined, after.aborted, *(s.poison for s in scalars)])
    outputs = [scalar.value for scalar in scalars]
    terms = in_order([is_unusual, *outputs])
    if any(t.kind is Kind.READ or (t.kind is Kind.VARIABLE and t not in inputs) for t in terms):
        return None
    return _Trip(inputs, outputs, is_unusual, max(taken, 1))


def compile_trip(inputs: Sequence[Term], outputs: Sequence[Term], stops: Term) -> Code:
    """The source has only names and numbers that are made here."""
    names = {term: f"t{i}" for i, term in enumerate(inputs)}
    scope: dict[str, Any] = {}
    lines = []
    for term in in_order([stops, *outputs], names):
        name = names[term] = f"t{len(names)}"
        if term.value is not None:
            names[term] = hex(term.value)
            continue
        operands, first = [names[operand] for operand in term.operands], term.operands[0].sort
        if term.kind in INLINE:
            sign = hex(1 << max(first.width - 1, 0))
            text = INLINE[term.kind].format(*operands, mask=hex(term.sort.mask), sign=sign)
        else:
            scope[f"{name}_of"] = (
                partial(library.value_of, term)
                if term.function
                else primitive(term.kind, term.sort, first, term.mode)
            )
            text = f"{name}_of({', '.join(operands)})"
        lines.append(f"{name} = {text}")
    carried, following = (
        f"[{', '.join(map(names.__getitem__, own))}]" for own in (inputs[1:], outputs)
    )
    lines += [f"if {names[stops]}: return done, {carried}", f"{carried} = {following}"]
    body = "".join(f"        {line}\n" for line in lines)
    source = f"def run(counters, bits):\n    {carried} = bits\n"
    source += f"    for done, t0 in enumerate(counters):\n{body}    return len(counters), {carried}"
    exec(source, scope)
    code: Code = scope["run"]
    return code
