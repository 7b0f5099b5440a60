"""The rules of `scf` that IRDL cannot state."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from irdlvm.diagnostics import Diagnostic
from irdlvm.dialects.common import blame, mismatch, numbers, operand_groups, quoted, types_of
from irdlvm.ir.attributes import DYNAMIC_STRIDE, INDEX, Attribute, IntegerAttr, Opaque
from irdlvm.ir.structure import Operation, Value

CONSTANTS = ("arith.constant", "index.constant")
BOUNDS = {
    "staticLowerBound": "lower bound",
    "staticUpperBound": "upper bound",
    "staticStep": "step",
}

# MLIR asks for interfaces here. These are all that implement them in MLIR 22.
PARALLEL_WRITE = "tensor.parallel_insert_slice"
DEVICE_MASK = "gpu.mask"
DEVICE_MAPPINGS = tuple(
    f"gpu.{name}" for name in ("block", "warpgroup", "warp", "thread", "lane", "memory_space")
)


def execute_region(operation: Operation) -> Iterator[str | Diagnostic]:
    blocks = operation.regions[0].blocks
    if not blocks:
        yield "region needs to have at least one block"
    expected = types_of(operation.results)
    for block in blocks:
        if block.operations and (last := block.operations[-1]).name == "scf.yield":
            found = types_of(last.operands)
            if found != expected:
                yield f"must yield its results: {mismatch(expected, found)}"


def index_switch(operation: Operation) -> Iterator[str]:
    cases, regions = numbers(operation, "cases"), len(operation.regions) - 1
    if len(cases) != regions:
        yield f"has {regions} case regions but {len(cases)} case values"
    for value, count in Counter(cases).items():
        if count > 1:
            yield f"has duplicate case value: {value}"


def parallel(operation: Operation) -> Iterator[str]:
    steps = operand_groups(operation)[2]
    if not steps:
        yield "needs at least one tuple element for lowerBound, upperBound and step"
    for step in steps:
        value = _constant(step)
        if value is not None and value <= 0:
            yield f"constant step operand must be positive, but got {value}"


def _constant(value: Value) -> int | None:
    if isinstance(value.owner, Operation) and value.owner.name in CONSTANTS:
        attribute = value.owner.attributes.get("value")
        if isinstance(attribute, IntegerAttr):
            return attribute.value
    return None


def reduce(operation: Operation) -> Iterator[str | Diagnostic]:
    """Each operand has a region that makes one value of its type from two."""
    if len(operation.regions) != len(operation.operands):
        yield (
            f"expects one region for each of its {len(operation.operands)} operands, "
            f"but got {len(operation.regions)}"
        )
        return
    for number, region in enumerate(operation.regions):
        type_, block = operation.operands[number].type, region.blocks[0]
        found = types_of(block.arguments)
        if found != [type_, type_]:
            yield f"arguments of reduction #{number}: {mismatch([type_, type_], found)}"
        elif block.operations and (found := types_of(block.operations[-1].operands)) != [type_]:
            message = f"must have the type of the reduction inputs: {mismatch([type_], found)}"
            yield blame(block.operations[-1], message)


def forall(operation: Operation) -> Iterator[str]:
    *dynamic_bounds, outputs = operand_groups(operation)
    rank = len(numbers(operation, "staticLowerBound"))
    for (name, label), operands in zip(BOUNDS.items(), dynamic_bounds, strict=True):
        static = numbers(operation, name)
        gaps = static.count(DYNAMIC_STRIDE)
        if len(static) != rank:
            yield f"expected {rank} {label} values, got {len(static)}"
        elif gaps != len(operands):
            yield f"expected {gaps} dynamic {label} values, got {len(operands)}"

    expected = [INDEX] * rank + types_of(outputs)
    found = types_of(operation.regions[0].blocks[0].arguments)
    if found != expected:
        yield f"region takes an index for each loop, then the outputs: {mismatch(expected, found)}"

    mapping = operation.attributes.get("mapping")
    if mapping is not None and mapping.parameters:
        yield from _check_mapping(mapping.parameters, rank)


def _check_mapping(entries: tuple[Attribute, ...], rank: int) -> Iterator[str]:
    names = [_attribute_name(entry) for entry in entries]
    for entry, name in zip(entries, names, strict=True):
        if name != DEVICE_MASK and name not in DEVICE_MAPPINGS:
            yield f"attribute 'mapping': expected a device mapping but got {quoted(entry)}"
    masks = names.count(DEVICE_MASK)
    if masks > 1:
        yield "supports at most one device masking attribute"
    if len(names) - masks != rank:
        yield f"mapping attribute size must match op rank {rank}, but got {len(names) - masks}"


def _attribute_name(attribute: Attribute) -> str:
    """The same name whether or not the attribute's dialect is loaded."""
    if isinstance(attribute, Opaque):
        return f"{attribute.namespace}.{attribute.body.partition('<')[0]}"
    return attribute.kind[1:]


def in_parallel(operation: Operation) -> Iterator[Diagnostic]:
    """It holds only writes, and their destinations are the loop's shared tensors."""
    loop, body = operation.parent_operation, operation.parent
    if loop is None or body is None:
        return
    rank = len(numbers(loop, "staticLowerBound"))
    for write in operation.children():
        if write.name != PARALLEL_WRITE:
            yield blame(write, f"cannot stand in '{operation.name}'; only '{PARALLEL_WRITE}' can")
            continue
        target = write.operands[1] if len(write.operands) > 1 else None
        if target is None or target.owner is not body or target.index < rank:
            yield blame(write, "may only insert into an output block argument")


VERIFIERS = {
    "scf.execute_region": execute_region,
    "scf.index_switch": index_switch,
    "scf.parallel": parallel,
    "scf.reduce": reduce,
    "scf.forall": forall,
    "scf.forall.in_parallel": in_parallel,
}
