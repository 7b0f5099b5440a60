"""A quick, generous reading of constraints, to steer the search for a pattern's instances.

It never refuses what the verifier would accept. The verifier has the last word on the rest.
"""

from __future__ import annotations

import operator
from collections.abc import Iterable
from itertools import islice, product
from math import prod

from irdlvm.ir import (
    I1,
    INDEX,
    Attribute,
    ComplexType,
    DenseElementsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    ShapedType,
)
from irdlvm.ir.attributes import bit_width
from irdlvm.irdl import constraints as c
from irdlvm.irdl import parts
from irdlvm.semantics.values import MAX_ELEMENTS, SYMBOLIC

Bound = dict[c.Constraint, Attribute]


def is_symbolic(value: Attribute) -> bool:
    return value.kind == SYMBOLIC


def _may_equal(bound: Attribute, value: Attribute) -> bool:
    """A named symbolic attribute may turn out to be any number of its type."""
    if bound is value or not (is_symbolic(bound) and bound.data):
        return bound is value
    is_number = isinstance(value, IntegerAttr | FloatAttr | DenseElementsAttr)
    is_named = is_symbolic(value) and bool(value.data)
    return (is_number or is_named) and value.parameters[0] is bound.parameters[0]


def is_integer(type_: Attribute) -> bool:
    return type_ is INDEX or isinstance(type_, IntegerType)


def extremes(type_: Attribute) -> tuple[int, int]:
    """The least and greatest that `IntegerAttr.value` can be for the type."""
    count = 1 << bit_width(type_)
    if type_ is I1 or (isinstance(type_, IntegerType) and type_.signedness == "unsigned"):
        return 0, count - 1
    return -(count // 2), (count - 1) // 2


def number(type_: Attribute, value: int) -> Attribute | None:
    """A constant of the type, a float by its bits; None if the type has no constants."""
    if is_integer(type_):
        return IntegerAttr.get(value, type_)
    if isinstance(type_, FloatType):
        return FloatAttr.from_bits(value, type_)
    if isinstance(type_, ShapedType) and "memref" not in type_.kind:
        if "tensor" in type_.kind and (type_.shape is None or -1 in type_.shape):
            return None
        if isinstance(type_.element, ComplexType):
            part = number(type_.with_element(type_.element.element), value)
            return part and Attribute(part.kind, (type_,), part.data * 2)
        return number(type_.element, value) and DenseElementsAttr.get(type_, [value])
    return None


def distinct_numbers(type_: Attribute, count: int) -> list[Attribute]:
    """So many different constants of the type, or else all that it has."""
    if not isinstance(type_, ShapedType):
        return [
            n for bits in range(min(count, 1 << bit_width(type_))) if (n := number(type_, bits))
        ]
    base, size = 1 << bit_width(type_.element), prod(map(abs, type_.shape or ()))
    if count <= base or size > MAX_ELEMENTS:
        return [n for bits in range(min(count, base)) if (n := number(type_, bits))]
    rows = islice(product(range(base), repeat=size), count)  # There are too few splats.
    return [DenseElementsAttr.get(type_, row) for row in rows]


def named_numbers(roots: Iterable[c.Constraint], type_: Attribute) -> list[Attribute]:
    """The floats and dense constants of the type that the constraints spell out."""
    named = (k.value for k in c.reachable(roots) if isinstance(k, c.Is))
    return [v for v in named if isinstance(v, FloatAttr | DenseElementsAttr) and v.type is type_]


def landmarks(roots: Iterable[c.Constraint], bound: Bound) -> set[int]:
    """The integers at which the constraints may change their verdict."""
    found = set()
    for constraint in c.reachable(roots):
        if isinstance(constraint, c.Range):
            found |= {constraint.low, constraint.high}
        elif isinstance(constraint, c.Enum) and constraint.type:
            found |= {0, len(constraint.keywords) - 1}
        elif isinstance(constraint, c.Flags):
            found |= {0, (1 << len(constraint.keywords)) - 1}
        named = constraint.other if isinstance(constraint, c.Compare) else constraint
        value = named.value if isinstance(named, c.Is) else bound.get(named)
        if isinstance(value, IntegerAttr):
            found.add(value.value)
    return found


def ties(root: c.Constraint) -> set[c.Constraint]:
    """The constraints through which a number may depend on another position, whatever its type."""
    found: set[c.Constraint] = set()
    pending = [root]
    while pending:
        constraint = pending.pop()
        if constraint in found or isinstance(constraint, c.Is):
            continue
        found.add(constraint)
        if isinstance(constraint, c.Compare):
            pending.append(constraint.other)
        elif isinstance(constraint, c.Parametric) and constraint.kind.startswith("#builtin."):
            pending += constraint.inputs[:-1]
        elif not (isinstance(constraint, c.Projection) and constraint.function == "type_of"):
            pending += constraint.inputs
    return found


def integers_in(value: Attribute) -> set[int]:
    """All that a constraint can take from a type or an attribute, to compare a number with."""
    functions = ("value", "width", "rank", "length")
    found = (parts.project(function, part) for part in value.walk() for function in functions)
    return {integer.value for integer in found if isinstance(integer, IntegerAttr)}


def intervals(low: int, high: int, marks: Iterable[int]) -> list[tuple[int, int]]:
    """From `low` to `high`, in pieces: each mark alone, and the stretches between them."""
    pieces = []
    for mark in sorted(mark for mark in marks if low <= mark <= high):
        pieces += [(low, mark - 1), (mark, mark)]
        low = mark + 1
    return [(first, last) for first, last in (*pieces, (low, high)) if first <= last]


def _branches(
    constraint: c.Constraint, value: Attribute
) -> list[tuple[c.Constraint, Attribute]] | None:
    """The parts of `value` that the inputs of a projection or a parametric must meet."""
    if is_symbolic(value):
        takes_type = (
            isinstance(constraint, c.Projection) and constraint.function == "type_of"
        ) or (isinstance(constraint, c.Parametric) and admits_kind(constraint.kind, value))
        if takes_type:
            return [(constraint.inputs[-1], value.parameters[0])]
        is_value = isinstance(constraint, c.Projection) and constraint.function == "value"
        return [] if is_value and is_integer(value.parameters[0]) else None
    if isinstance(constraint, c.Projection):
        part = parts.project(constraint.function, value)
        return None if part is None else [(constraint.inner, part)]
    assert isinstance(constraint, c.Parametric)
    if value.kind != constraint.kind:
        return None
    return list(zip(constraint.inputs, parts.parameters_of(value) or (), strict=False))


def _example(value: Attribute) -> Attribute:
    return (is_symbolic(value) and number(value.parameters[0], 0)) or value


def admits_kind(kind: str, value: Attribute) -> bool:
    return value.is_type if kind == "#builtin.type" else _example(value).kind == kind


class Admission:
    """Answers under one set of bindings. It remembers them, since constraints may be shared."""

    def __init__(self, bound: Bound) -> None:
        self.bound = bound
        self._known: dict[tuple[c.Constraint, Attribute], bool] = {}

    def admits(self, constraint: c.Constraint, value: Attribute) -> bool:
        key = (constraint, value)
        if key not in self._known:
            self._known[key] = self._admits(constraint, value)
        return self._known[key]

    def _admits(self, constraint: c.Constraint, value: Attribute) -> bool:
        if constraint in self.bound:
            return _may_equal(self.bound[constraint], value)
        match constraint:
            case c.Is():
                return value is constraint.value
            case c.Base():
                return admits_kind(constraint.kind, value)
            case c.Class():
                return parts.in_class(constraint.class_name, _example(value))
            case c.AllOf():
                return all(self.admits(part, value) for part in constraint.inputs)
            case c.AnyOf():
                return any(self.admits(part, value) for part in constraint.inputs)
            case c.Enum():
                return value in constraint.cases.values()
            case c.Flags():
                return isinstance(value, IntegerAttr) and value.type is constraint.type
            case c.Range() | c.Compare():
                if isinstance(value, IntegerAttr):
                    return self._admits_integer(constraint, value.value)
                return isinstance(_example(value), IntegerAttr)
            case c.Projection() | c.Parametric():
                branches = _branches(constraint, value)
                return branches is not None and all(self.admits(*branch) for branch in branches)
            case c.Each() | c.Sequence():
                return value.kind == "#builtin.array"
            case c.Not(inner=c.Is() | c.Base() | c.Class()) if not is_symbolic(value):
                return not Admission({}).admits(constraint.inner, value)
        return True

    def _admits_integer(self, constraint: c.Range | c.Compare, value: int) -> bool:
        if isinstance(constraint, c.Range):
            above = value >= constraint.low or constraint.low == c.Range.LOWEST
            return above and (value <= constraint.high or constraint.high == c.Range.HIGHEST)
        other = constraint.other
        limit = other.value if isinstance(other, c.Is) else self.bound.get(other)
        if not isinstance(limit, IntegerAttr):
            return True
        return bool(getattr(operator, constraint.relation)(value, limit.value))

    def bind(self, constraint: c.Constraint, value: Attribute) -> Bound | None:
        """The bindings with all that follows from `constraint` being `value`, if it can be."""
        if not self.admits(constraint, value):
            return None
        bound = dict(self.bound)
        pending = [(constraint, value)]
        while pending:
            constraint, value = pending.pop()
            if constraint in bound:
                if not _may_equal(bound[constraint], value):
                    return None
                continue
            bound[constraint] = value
            if isinstance(constraint, c.AllOf | c.AnyOf):
                taken = [part for part in constraint.inputs if self.admits(part, value)]
                if isinstance(constraint, c.AllOf) or len(taken) == 1:
                    pending += [(part, value) for part in taken]
            elif isinstance(constraint, c.Projection | c.Parametric):
                pending += _branches(constraint, value) or ()
        return bound
