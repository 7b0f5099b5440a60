"""Stand-in types and parameters, and constants that convert by value when those are replaced."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from fractions import Fraction

from irdlvm.ir import (
    I1,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    ShapedType,
)
from irdlvm.ir.builtin_types import bit_width
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.values import SYMBOLIC, element_of, scalar_type, sort_of

Bindings = dict[Attribute, Attribute]


def unify(
    patterns: Sequence[Attribute], actuals: Sequence[Attribute], stand_ins: Collection[Attribute]
) -> Bindings | None:
    """What each stand-in must be for the patterns to become the actual types."""
    if len(patterns) != len(actuals):
        return None
    bindings: Bindings = {}
    pending = list(zip(patterns, actuals, strict=True))
    seen = set()
    while pending:
        pattern, actual = pair = pending.pop()
        if pair in seen:
            continue
        seen.add(pair)
        if pattern in stand_ins:
            if bindings.setdefault(pattern, actual) is not actual:
                return None
            if isinstance(pattern, IntegerAttr):  # It stands for any number of its type.
                if not (isinstance(actual, IntegerAttr) or actual.kind == SYMBOLIC):
                    return None
                pending.append((pattern.type, actual.parameters[0]))
        elif _outline(pattern) == _outline(actual):
            pending += zip(pattern.parameters, actual.parameters, strict=True)
        else:
            return None
    return bindings


def _outline(attribute: Attribute) -> tuple[str, bytes, int]:
    return attribute.kind, attribute.data, len(attribute.parameters)


def convert(constant: Attribute, type_: Attribute) -> Attribute:
    """The constant with the same value at another type. A scalar fills a vector."""
    if isinstance(constant, ArrayAttr) and isinstance(type_, ComplexType):
        return ArrayAttr.get(convert(part, type_.element) for part in constant.elements)
    if not isinstance(constant, IntegerAttr | FloatAttr | DenseElementsAttr):
        return constant
    if constant.type is type_:
        return constant
    if isinstance(constant, DenseElementsAttr):
        values = constant.stored_values
    else:
        values = (constant.bits if isinstance(constant, FloatAttr) else constant.value,)
    old, new = scalar_type(constant.type), scalar_type(type_)
    converted = [_convert_number(value, old, new) for value in values]
    if isinstance(type_, ShapedType) and element_of(type_) is new:
        is_dynamic = type_.kind != "!builtin.vector" and min(type_.shape or (0,)) < 0
        if type_.shape is None or is_dynamic or "memref" in type_.kind:
            raise Undecided.because(f"no constant has the type '{type_}'")
        return DenseElementsAttr.get(type_, converted)
    if type_ is not new or len(converted) != 1:
        raise Undecided.because(f"the constant '{constant}' does not convert to '{type_}'")
    if isinstance(new, FloatType):
        return FloatAttr.from_bits(converted[0], new)
    return IntegerAttr.get(converted[0], new)


def _convert_number(value: int, old: Attribute, new: Attribute) -> int:
    source, target = sort_of(old, 64), sort_of(new, 64)
    if target.is_float:
        number = source.format.decode(value) if source.is_float else Fraction(value)
        if target.format.admits(number):
            return target.format.encode(number)
    width = bit_width(new)
    if source.is_float or target.is_float or not -(1 << (width - 1)) <= value < 1 << width:
        text = source.format.text(value) if source.is_float else value
        raise Undecided.because(f"the constant {text} does not fit '{new}'")
    return value


def lift_truth_values(bindings: Bindings, signature: Sequence[Attribute]) -> Bindings:
    """A scalar body that is used on vectors compares them into vectors of i1."""
    shapes = {
        actual.with_element(I1)
        for stand_in, actual in bindings.items()
        if isinstance(actual, ShapedType) and not isinstance(stand_in, ShapedType)
    }
    if len(shapes) == 1 and not any(I1 in type_.walk() for type_ in signature):
        return {**bindings, I1: shapes.pop()}
    return bindings


def fixed_parts(types: Iterable[Attribute], stand_ins: Collection[Attribute]) -> int:
    """How much of the types is spelled out. Filling in a stand-in never makes it less."""
    total = 0
    for type_ in types:
        sizes: dict[Attribute, int] = {}
        for part in type_.walk():
            sizes[part] = 0 if part in stand_ins else 1 + sum(sizes[p] for p in part.parameters)
        total += sizes[type_]
    return total
