"""The bufferization dialect.

Where it leaves open whether a result is a copy or an alias, one of the two is taken. So a
difference may not be real, and refutes nothing.
"""

from __future__ import annotations

from irdlvm.ir import Operation
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Buffer
from irdlvm.semantics.tensors import Tensor, same_indices
from irdlvm.semantics.values import Scalar, all_poison, is_buffer
from irdlvm.semantics.views import as_type, has_layout, new_buffer
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.language import FALSE, TRUE, Term, any_of, equal, to_bit

meaning("bufferization.dealloc_tensor")(lambda op: [])


@meaning("bufferization.alloc_tensor", "memory_space")
def allocate(op: Visit) -> list[Result]:
    if op.positions("copy"):
        return [op.datum("copy")]
    shape = op.result_shape(op.integers("dynamic_sizes"))
    return [Tensor.splat(shape, all_poison(op.result_sorts))]


def _copy(op: Visit) -> Buffer:
    contents = op.tensor(0)
    op.check_shape(contents.shape, op.result_type)
    return new_buffer(op, op.result_type, contents.shape, contents=contents)


def _doubt(op: Visit) -> None:
    op.layout.doubts[f"'{op.operation.name}' may give a copy or an alias"] = None


@meaning("bufferization.to_tensor", "restrict", "writable")
def to_tensor(op: Visit) -> list[Result]:
    if "writable" in op.attributes:
        _doubt(op)
    return [op.tensor(0)]


@meaning("bufferization.clone")
def clone(op: Visit) -> list[Result]:
    _doubt(op)
    return [_copy(op)]


@meaning("bufferization.to_buffer", "read_only")
def to_buffer(op: Visit) -> list[Result]:
    """It undoes a `to_tensor`, as MLIR's folder takes it to, wherever the layout allows."""
    _doubt(op)
    maker, type_ = op.operation.operands[0].owner, op.result_type
    if isinstance(maker, Operation) and maker.name == "bufferization.to_tensor":
        held = op.frame.values.get(maker.operands[0])
        if held and held[0].holds(lambda view: has_layout(op, view, type_)) is TRUE:
            return [as_type(op, held[0], type_)]
    return [_copy(op)]


@meaning("bufferization.materialize_in_destination", "restrict", "writable")
def materialize(op: Visit) -> list[Result]:
    source = op.tensor("source")
    op.undefined_if(~same_indices(source.shape, op.shape("dest")), "the shapes differ")
    if not is_buffer(op.type("dest")):
        return [source]
    accesses.write_all(op.machine, op.buffer("dest"), source)
    return []


@meaning("bufferization.dealloc")
def deallocate(op: Visit) -> list[Result]:
    """Each allocation is freed once, if a condition asks for it and it is not retained."""
    buffers, retained = ([*map(op.buffer, op.positions(name))] for name in ("memrefs", "retained"))
    wanted = [equal(condition, 1) for condition in op.integers("conditions")]

    def is_same(a: Buffer, b: Buffer) -> Term:
        return accesses.same_allocation(op.machine, a, b)

    for number, buffer in enumerate(buffers):
        is_done = any_of(wanted[i] & is_same(buffers[i], buffer) for i in range(number))
        is_kept = any_of(is_same(buffer, other) for other in retained)
        if (frees := wanted[number] & ~is_done & ~is_kept) is not FALSE:
            accesses.free(op.machine, buffer, frees)
    pairs = list(zip(wanted, buffers, strict=True))
    return [Scalar(to_bit(any_of(w & is_same(b, kept) for w, b in pairs))) for kept in retained]
