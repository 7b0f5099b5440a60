"""Run-time values. A value is a tuple of leaves: scalars, tensors and buffers.

A value is flat if it has only scalars, as a number, an aggregate of numbers and a small tensor do.
"""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

from irdlvm.ir import INDEX, Attribute, ComplexType, FloatType, IntegerAttr, IntegerType, ShapedType
from irdlvm.ir.attributes import encode
from irdlvm.ir.float_formats import FLOAT_FORMATS
from irdlvm.semantics.errors import Undecided
from irdlvm.terms.floats import float_format
from irdlvm.terms.language import FALSE, TRUE, Term, constant, ite
from irdlvm.terms.primitives import Sort

MAX_ELEMENTS = 256
MAX_INTEGER_WIDTH = 1024
FLOAT_SORTS = {name: Sort.of(float_format(form)) for name, form in FLOAT_FORMATS.items()}
SYMBOLIC = "#irdlvm.unknown"


class Scalar(NamedTuple):
    value: Term
    poison: Term = FALSE

    def merged(self, condition: Term, other: Scalar) -> Scalar:
        return Scalar(
            ite(condition, self.value, other.value), ite(condition, self.poison, other.poison)
        )

    def spoiled(self, condition: Term) -> Scalar:
        return Scalar(self.value, condition | self.poison)


# Of `Scalar`, `Tensor` and `Buffer`. The type of the value says which each leaf is.
Datum = tuple[Any, ...]


def merge(condition: Term, a: Datum, b: Datum) -> Datum:
    if condition is TRUE or condition is FALSE:
        return a if condition is TRUE else b
    return tuple(x if x is y else x.merged(condition, y) for x, y in zip(a, b, strict=True))


def spoil(datum: Datum, condition: Term) -> Datum:
    """The same value, but poison where the condition holds."""
    return datum if condition is FALSE else tuple(leaf.spoiled(condition) for leaf in datum)


def all_poison(sorts: Iterable[Sort]) -> Datum:
    return tuple(Scalar(constant(sort, 0), TRUE) for sort in sorts)


def is_buffer(type_: Attribute) -> bool:
    return type_.kind in ("!builtin.memref", "!builtin.unranked_memref")


def lanes_of(type_: ShapedType) -> int:
    """For a buffer of vectors of a fixed shape, the number of lanes in each. For any other, 0."""
    element = type_.element
    is_vector = is_buffer(type_) and element.kind == "!builtin.vector"
    shape = element.shape or () if isinstance(element, ShapedType) else ()
    return math.prod(shape) if is_vector and min(shape, default=1) > 0 else 0


def is_listed(type_: ShapedType) -> bool:
    """Whether a value of the type is held as its elements, one by one."""
    shape = type_.shape
    is_fixed = shape is not None and all(size > 0 for size in shape)
    return is_fixed and not is_buffer(type_) and math.prod(shape or ()) <= MAX_ELEMENTS


def element_count(type_: ShapedType) -> int:
    shape = type_.shape
    if "memref" in type_.kind or shape is None or any(size < 0 for size in shape):
        raise Undecided.because(f"type '{type_}' has no semantics: only fixed shapes of values do")
    if len(type_.parameters) > 1:
        raise Undecided.because(f"the encoding of '{type_}' has no semantics")
    if math.prod(max(size, 1) for size in shape) > MAX_ELEMENTS:
        raise Undecided.because(f"type '{type_}' has more than {MAX_ELEMENTS} elements")
    return math.prod(shape)


def element_of(type_: Attribute) -> Attribute:
    return type_.element if isinstance(type_, ShapedType) else type_


def scalar_type(type_: Attribute) -> Attribute:
    element = element_of(type_)
    return element.element if isinstance(element, ComplexType) else element


def sort_of(type_: Attribute, index_width: int) -> Sort:
    if type_ is INDEX:
        return Sort(index_width)
    if isinstance(type_, IntegerType):
        if not 0 < type_.width <= MAX_INTEGER_WIDTH:
            raise Undecided.because(f"type '{type_}' is not 1 to {MAX_INTEGER_WIDTH} bits wide")
        return Sort(type_.width)
    if isinstance(type_, FloatType):
        return FLOAT_SORTS[type_.name]
    raise Undecided.because(f"type '{type_}' has no semantics")


def symbolic_attribute(
    name: str, type_: Attribute, low: int | None = None, high: int | None = None
) -> Attribute:
    """An attribute that stands for every constant of the type, or those from `low` to `high`."""
    if low is None and high is None:
        return Attribute(SYMBOLIC, (type_,), encode(name))
    wide, far = IntegerType.get(MAX_INTEGER_WIDTH + 2), 1 << MAX_INTEGER_WIDTH
    bounds = (-far if low is None else low, far if high is None else high)
    return Attribute(SYMBOLIC, (type_, *(IntegerAttr.get(b, wide) for b in bounds)), encode(name))
