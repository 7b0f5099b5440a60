"""The shapes that the tensor and memref dialects work out alike."""

from __future__ import annotations

from irdlvm.semantics.tensors import Index, every_index, same_indices, volume
from irdlvm.semantics.visits import Result, Visit
from irdlvm.terms.indices import below, same_index
from irdlvm.terms.language import ite, resize


def dimension_of(op: Visit) -> list[Result]:
    shape, number = op.shape("source"), op.integer("index")
    op.undefined_if(~below(number, op.number(len(shape))), "there is no such dimension")
    size = shape[-1] if shape else op.number(0)
    for dimension, other in enumerate(shape[:-1]):
        size = ite(same_index(number, op.number(dimension)), other, size)
    return [size]


def collapsed_shape(op: Visit, shape: Index) -> Index:
    groups = op.lists("reassociation")
    if not groups:
        op.undefined_if(~same_indices(shape, [op.number(1)] * len(shape)), "a size is not one")
    return tuple(volume([shape[d] for d in group], op.number(1)) for group in groups)


def expanded_shape(op: Visit, old: Index) -> Index:
    shape = op.sizes(op.mixed("output_shape", "static_output_shape"))
    op.undefined_if(~same_indices(collapsed_shape(op, shape), old), "the sizes do not multiply up")
    return shape


def listed_shape(op: Visit, old: Index) -> Index:
    """The shape that the operand `shape` holds. It must have as many elements as the old one."""
    sizes, shape = op.tensor("shape"), []
    if sizes.shape[0].value is None:
        raise op.unsupported("where the rank depends on an input")
    for index in every_index(sizes.shape):
        ((value, poison),) = sizes.at(index)
        op.undefined_if(poison, "a size is poison")
        shape.append(resize(value, op.layout.index_width, signed=True))
    is_same = same_index(volume(shape, op.number(1)), volume(old, op.number(1)))
    op.undefined_if(~is_same, "the number of elements changes")
    return op.sizes(tuple(shape))
