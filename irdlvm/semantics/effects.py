"""External calls and operations without a meaning.

An effect may never return. Which one does not is an input, so comparing how two runs end compares
each effect in turn: its name, its operands and all the memory that it can reach. Effects that have
agreed so far get the same answers, which are inputs too.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from hashlib import blake2b

from irdlvm.ir import Attribute, Region
from irdlvm.irdl.model import OperationDefinition
from irdlvm.semantics.accesses import publish
from irdlvm.semantics.buffers import Buffer
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Effect, Executor
from irdlvm.semantics.frames import Frame, Step, Work, captured_by
from irdlvm.semantics.inputs import unknown_values
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.loops import only_if
from irdlvm.semantics.memory import COUNT
from irdlvm.semantics.operations.site import Meaning
from irdlvm.semantics.regions import Edge
from irdlvm.semantics.values import Datum
from irdlvm.terms.language import TRUE, Term, any_of, equal, ite, to_bit, to_bits
from irdlvm.terms.primitives import BOOL

LAST_EFFECT = "last_effect"


def effect(
    machine: Executor, label: str, operands: Sequence[Datum], result_types: Sequence[Attribute]
) -> list[Datum]:
    """Something that both sides must do at the same point. `label` says all but the operands."""
    layout = machine.layout
    if machine.depth:
        raise Undecided.because("computing an element of a large or dynamic tensor has an effect")
    if layout.semantics.invariants and any(layout.parts(t) is not None for t in result_types):
        raise Undecided.because(f"the results of {label} may break an invariant")
    layout.is_plain = False
    leaves = sum(operands, ())
    publish(machine, leaves)
    state, is_unordered = machine.state, machine.accesses is not None
    position = state.memory.epoch
    is_last = equal(position, layout.unknown(LAST_EFFECT, COUNT))
    ends_here = state.is_running & is_last
    machine.effects.append(Effect(ends_here, position, label, leaves, state.memory, is_unordered))
    if is_unordered:
        layout.doubts[f"{label} is in a parallel loop, where it has no order"] = None
    machine.abort_if(is_last, label)
    machine.state = machine.state._replace(memory=state.memory.after_effect())
    return received(layout, result_types, position)


def received(layout: Layout, types: Sequence[Attribute], position: Term) -> list[Datum]:
    """What the effect at this position gives."""
    return unknown_values(layout, "received", types, position)


def _label(machine: Executor, step: Step) -> str:
    spell, operation = machine.layout.semantics.context.spell, step.operation
    attributes = {**step.attributes, **({"": operation.properties} if operation.properties else {})}
    if any("resource" in part.kind for value in attributes.values() for part in value.walk()):
        raise Undecided.because(f"'{operation.name}' has no semantics, and refers to a resource")
    entries = ", ".join(f"{key!r} = {spell(value)}" for key, value in attributes.items())
    operands, results = (", ".join(map(spell, t)) for t in (step.operand_types, step.result_types))
    label = f"'{operation.name}'" + (f" {{{entries}}}" if entries else "")
    label += f" with {len(operation.successors)} successors" if operation.successors else ""
    for region in operation.regions:
        types = [spell(a.type) for block in region.blocks[:1] for a in block.arguments]
        label += f" {{^({', '.join(types)})}}" if region.blocks else " {}"
    return f"{label} : ({operands}) -> ({results})"


def _run_unknown(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Work:
    layout, operation, label = machine.layout, step.operation, _label(machine, step)
    declared = layout.semantics.context.definition(operation.name)
    if declared is not None or operation.regions or step.is_terminator:
        # It does some particular thing, which may well be what the other side does.
        layout.doubts[f"'{operation.name}' has no semantics"] = None
    is_pure = isinstance(declared, OperationDefinition) and "pure" in declared.traits
    if is_pure and step.is_flat and not operation.regions and not step.is_terminator:
        return _apply(
            machine, step, label, operands, layout.semantics.is_speculatable(operation.name)
        )
    if step.is_terminator:
        return _leave(machine, step, label, operands)
    if not operation.regions:
        return effect(machine, label, operands, step.result_types)
    # All that the regions can change must be what an effect may change.
    captured = (
        frame.values[value] for region in operation.regions for value in captured_by(region)
    )
    buffers = tuple(leaf for datum in captured for leaf in datum if isinstance(leaf, Buffer))
    effect(machine, label, [*operands, buffers], ())
    for region in (region for region in operation.regions if region.blocks):
        is_entered = layout.unknown("enters", BOOL, [machine.state.memory.epoch])
        yield only_if(machine, is_entered, partial(_enter, machine, region, frame))
        machine.operation = operation
        effect(machine, f"what follows a region of {label}", (), ())
    return effect(machine, f"the end of {label}", (), step.result_types)


def _enter(machine: Executor, region: Region, frame: Frame) -> Work:
    """One run from any arguments and any memory stands for all that the operation may make."""
    outer, machine.scope = machine.scope, machine.state.memory.epoch + 1
    types = [frame.type(argument) for argument in region.blocks[0].arguments]
    results = yield machine.region(
        region, effect(machine, "the start of a region", (), types), frame
    )
    effect(machine, "the end of a region", results or (), ())
    machine.scope = outer
    return ()


def _leave(machine: Executor, step: Step, label: str, operands: list[Datum]) -> list[Edge]:
    """A terminator may go to any of its successors, with any arguments."""
    layout, successors = machine.layout, step.operation.successors
    parent = step.operation.parent_operation
    if not successors and parent and layout.semantics.has_meaning(parent.name):
        raise Undecided.because(f"'{step.operation.name}' has no semantics")
    position = machine.state.memory.epoch
    effect(machine, label, operands, ())
    if not successors:
        if parent and layout.semantics.has_trait(parent.name, "function_like"):
            machine.abort_if(TRUE, f"what follows {label}")
            return []
        return [Edge(TRUE, None, ())]
    picked = layout.unknown("successor", COUNT, [position])
    others = [equal(picked, number) for number in range(1, len(successors))]
    return [
        Edge(taken, block, received(layout, [a.type for a in block.arguments], position))
        for taken, block in zip([~any_of(others), *others], successors, strict=True)
    ]


def _apply(
    machine: Executor, step: Step, label: str, operands: list[Datum], is_total: bool
) -> list[Datum]:
    """A pure operation is some function of its operands, and so is whether it is undefined."""
    layout = machine.layout
    stem = f"pure{blake2b(ascii(label).encode(), digest_size=16).hexdigest()}"
    key = [
        term
        for value, poison in sum(operands, ())
        for term in (to_bits(ite(poison, value.like(0), value)), to_bit(poison))
    ]
    key = key or [machine.scope]  # One without operands may ask about the region that it is in.
    if not is_total:
        machine.undefined_if(layout.unknown(f"{stem}_undefined", BOOL, key), "it may be undefined")
    return [layout.unknown_scalars(f"{stem}_{i}", sorts, key) for i, sorts in enumerate(step.sorts)]


UNKNOWN = Meaning(_run_unknown, frozenset(), is_general=True)
