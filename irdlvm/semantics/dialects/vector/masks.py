"""Masks, and the operations that `vector.mask` can apply one to."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from irdlvm.semantics.control import control, leave
from irdlvm.semantics.reductions import select
from irdlvm.semantics.shaped import stated_shape, to_tensor
from irdlvm.semantics.tensors import Index, Tensor
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import less
from irdlvm.terms.language import FALSE, Term, all_of, any_of, to_bit

Masked = Callable[[Visit, Tensor | None], list[Result]]
_MASKABLE: dict[str, Masked] = {}

control("vector.yield")(leave)


def maskable(name: str, *attributes: str) -> Callable[[Masked], Masked]:
    """As `meaning`. The function also gets the mask of a `vector.mask` around it, or None."""

    def register(function: Masked) -> Masked:
        _MASKABLE[name] = function
        meaning(name, *attributes)(lambda op: function(op, None))
        return function

    return register


def _corner(op: Visit, limits: Sequence[Term], poison: Term = FALSE) -> list[Result]:
    def element(index: Index) -> Datum:
        return (Scalar(to_bit(all_of(map(less, index or [op.number(0)], limits))), poison),)

    return [Tensor(op.result_shape(), element)]


@meaning("vector.create_mask")
def create_mask(op: Visit) -> list[Result]:
    limits = [datum[0] for datum in op.operands]
    return _corner(op, [limit.value for limit in limits], any_of(limit.poison for limit in limits))


@meaning("vector.constant_mask", "mask_dim_sizes")
def constant_mask(op: Visit) -> list[Result]:
    """A scalable dimension is all set or all clear."""
    sizes = zip(op.numbers("mask_dim_sizes"), stated_shape(op.result_type) or [1], strict=True)
    return _corner(op, [op.layout.vscale * n if size < 0 else op.number(n) for n, size in sizes])


@meaning("vector.mask")
def mask(op: Visit) -> list[Result]:
    bits, (*masked, terminator) = op.tensor("mask"), op.operation.regions[0].blocks[0].operations
    for operation in masked:
        if operation.name not in _MASKABLE or op.layout.semantics.defines(operation.name):
            raise op.unsupported(f"around '{operation.name}'")
        inner = op.other(operation)
        computed = _MASKABLE[operation.name](inner, bits)
        op.frame.bind(operation.results, inner.held(computed, inner.step.result_types))
    results = op.other(terminator).operands
    if not op.positions("passthru"):
        return [*results]
    value, others = to_tensor(op.layout, op.result_type, results[0]), op.tensor("passthru")
    if bits.shape != value.shape:
        raise op.unsupported("where the mask has another shape than the pass-through value")
    return [Tensor(value.shape, lambda i: select(bits.at(i)[0], value.at(i), others.at(i)))]
