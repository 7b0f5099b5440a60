"""Constants, poison and freeze."""

from __future__ import annotations

from irdlvm.ir import (
    INDEX,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.builtin_types import bit_width
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.operations.site import Purpose, Site, whole
from irdlvm.semantics.shaped import SPARSE, constant_tensor, poison_value, shape_of
from irdlvm.semantics.tensors import Tensor, count, every_index
from irdlvm.semantics.values import Datum, Scalar, element_of
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.language import constant, ite


@meaning("llvm.mlir.constant", "value")
def literal(op: Visit) -> list[Result]:
    return [_literal(op, op.attributes["value"], op.step.result_types[0])]


def _literal(op: Visit, value: Attribute, type_: Attribute) -> Datum:
    layout, members = op.layout, op.layout.parts(type_)
    if value.kind == "#llvm.zero":
        return zero_value(layout, type_)
    if value.kind == "#llvm.poison":
        return poison_value(layout, type_)
    if isinstance(value, ArrayAttr) and members and len(members) == len(value.elements):
        return sum((_literal(op, *pair) for pair in zip(value.elements, members, strict=True)), ())
    if isinstance(value, StringAttr) and [*map(str, members or ())] == ["i8"] * len(value.data):
        return tuple(map(Scalar, map(constant, layout.sorts(type_), value.data)))
    if isinstance(value, DenseElementsAttr) or value.kind == SPARSE:
        return _elements(op, value, type_)
    if isinstance(value, IntegerAttr) and isinstance(type_, IntegerType):
        return layout.literal(value, type_)  # It is extended or truncated.
    is_number = isinstance(value, IntegerAttr | FloatAttr)
    if members is not None or (is_number and not _has_same_bits(value.parameters[0], type_)):
        raise op.unsupported(f"for '{layout.semantics.context.spell(value, 60)}' as '{type_}'")
    return op.machine.literal(value, type_)


def _has_same_bits(stated: Attribute, wanted: Attribute) -> bool:
    """Whether a number of the one type is one of the other with its bits, or its low ones."""
    if not isinstance(wanted, IntegerType) or not isinstance(stated, IntegerType | FloatType):
        is_narrowed = stated is INDEX and isinstance(wanted, IntegerType) and wanted.width <= 64
        return stated is wanted or is_narrowed
    return bit_width(stated) == wanted.width


def _elements(op: Visit, value: Attribute, type_: Attribute) -> Datum:
    """Arrays of vectors take their elements in row-major order."""
    layout, stated = op.layout, value.parameters[0]
    assert isinstance(stated, ShapedType)
    parts = layout.flatten([type_])
    if not all(_has_same_bits(stated.element, element_of(part)) for part in parts):
        raise op.unsupported(f"for elements of '{stated}' in '{type_}'")
    tensor = constant_tensor(layout, value, stated.with_element(element_of(parts[0])))
    if isinstance(value, DenseElementsAttr) and value.is_splat:
        return _splat(layout, type_, tensor.at([layout.number(0)] * len(tensor.shape)))
    if layout.is_flat(type_) and count(tensor.shape) == layout.leaf_count(type_):
        return tuple(tensor.at(index)[0] for index in every_index(tensor.shape))
    if len(parts) > 1 or shape_of(layout, parts[0]) != tensor.shape:
        raise op.unsupported(f"for '{stated}' as '{type_}'")
    return (tensor,)


def _splat(layout: Layout, type_: Attribute, element: Datum) -> Datum:
    return tuple(
        leaf
        for part in layout.flatten([type_])
        for leaf in (
            element * layout.leaf_count(part)
            if layout.is_flat(part)
            else [Tensor.splat(shape_of(layout, part), element)]
        )
    )


def zero_value(layout: Layout, type_: Attribute) -> Datum:
    """A pointer is a token, so the null pointer is the token of zero bits."""
    leaves = []
    for part in layout.flatten([type_]):
        zeros = tuple(Scalar(constant(sort, 0)) for sort in layout.sorts(element_of(part)))
        leaves.append(_splat(layout, part, zeros))
    return sum(leaves, ())


meaning("llvm.mlir.zero")(lambda op: [zero_value(op.layout, op.step.result_types[0])])
meaning("llvm.mlir.poison")(lambda op: [poison_value(op.layout, op.step.result_types[0])])


@whole("llvm.freeze", is_elementwise=True)
def freeze(site: Site, datum: Datum) -> list[Datum]:
    def frozen(scalar: Scalar) -> Scalar:
        value, poison = scalar
        anything = site.world.choose(Purpose.FROZEN, value.like(0), [value.number])
        return Scalar(ite(poison, anything, value))

    return [tuple(map(frozen, datum))]
