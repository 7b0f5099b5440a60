"""Run-time values. Whatever its type, a value is a flat tuple of scalars."""

from __future__ import annotations

import math
from typing import NamedTuple

from irdlvm.ir import INDEX, Attribute, ComplexType, FloatType, IntegerAttr, IntegerType, ShapedType
from irdlvm.ir.attributes import encode
from irdlvm.ir.float_formats import FLOAT_FORMATS
from irdlvm.semantics.errors import Undecided
from irdlvm.terms.floats import float_format
from irdlvm.terms.language import FALSE, Term, ite
from irdlvm.terms.primitives import Sort

MAX_ELEMENTS = 256
MAX_INTEGER_WIDTH = 1024
FLOAT_SORTS = {name: Sort.of(float_format(form)) for name, form in FLOAT_FORMATS.items()}
SYMBOLIC = "#irdlvm.unknown"


class Scalar(NamedTuple):
    value: Term
    poison: Term = FALSE


Datum = tuple[Scalar, ...]


def merge(condition: Term, a: Datum, b: Datum) -> Datum:
    return tuple(
        Scalar(ite(condition, x.value, y.value), ite(condition, x.poison, y.poison))
        for x, y in zip(a, b, strict=True)
    )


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
