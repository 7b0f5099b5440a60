"""The standard conversions of types, as they act on values.

They are those of MLIR's lowering to the llvm dialect, and that of `--arith-emulate-wide-int`.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import partial
from itertools import islice

from irdlvm.ir import INDEX, Attribute, ComplexType, FloatType, IntegerType, ShapedType
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.representations import MAX_PARTS
from irdlvm.semantics.shaped import from_tensor, shape_of, to_tensor
from irdlvm.semantics.tensors import Index, Tensor, every_index
from irdlvm.semantics.values import Datum, Scalar, element_of, is_buffer, merge
from irdlvm.terms.language import any_of, constant, equal, from_bits, resize, to_bits
from irdlvm.terms.primitives import Sort

_VECTOR = "!builtin.vector"


def reinterpreted(scalars: Datum, sorts: Sequence[Sort]) -> Datum:
    """The same bits in other groups, the low ones first. Poison spoils each group that it is in."""
    old, width = scalars[0].value.sort.width, sorts[0].width
    if old == width:
        pairs = zip(scalars, sorts, strict=True)
        return tuple(Scalar(from_bits(sort, to_bits(s.value)), s.poison) for s, sort in pairs)
    results = []
    for number, sort in enumerate(sorts):
        start, bits = number * width, constant(Sort(width), 0)
        places = range(start // old, (start + width - 1) // old + 1)
        for place in places:
            piece, ahead = to_bits(scalars[place].value), place * old - start
            piece = resize(piece >> -ahead if ahead < 0 else piece, width)
            piece = piece << ahead if ahead > 0 else piece
            bits = piece if place == places[0] else bits | piece
        results.append(Scalar(from_bits(sort, bits), any_of(scalars[p].poison for p in places)))
    return tuple(results)


def _shape(type_: Attribute) -> tuple[int, ...]:
    return type_.shape or () if isinstance(type_, ShapedType) else ()


def _rows(type_: Attribute) -> Sequence[Attribute]:
    """The parts in which the llvm dialect holds a value. Its vectors have one dimension."""
    if isinstance(type_, ComplexType):
        return [type_.element] * 2
    if type_.kind != _VECTOR:
        return [type_]
    *outer, last = _shape(type_) or (1,)
    if min(outer, default=1) < 0 or math.prod(outer) > MAX_PARTS:
        return [type_]
    return [ShapedType.vector([last], element_of(type_))] * math.prod(outer)


def is_halved(old: Attribute, new: Attribute) -> bool:
    """Whether each integer has become its two halves, along a new last dimension."""
    wide, half = element_of(old), element_of(new)
    return (
        new.kind == _VECTOR
        and (old is wide or old.kind == _VECTOR)
        and _shape(new) == (*_shape(old), 2)
        and isinstance(wide, IntegerType)
        and isinstance(half, IntegerType)
        and wide.width == 2 * half.width
    )


def paired_parts(
    layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute], by_rows: bool
) -> list[tuple[Attribute, Attribute]] | None:
    """The parts of the two lists of types, side by side. None if their numbers differ."""
    before, after = (
        [row for part in layout.flatten(types) for row in (_rows(part) if by_rows else [part])]
        for types in (old, new)
    )
    return list(zip(before, after, strict=True)) if len(before) == len(after) else None


class TypeConversion:
    """From values of some types to values of others. `between` finds one."""

    def __init__(
        self, layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute], by_rows: bool
    ) -> None:
        self._layout, self._old, self._new, self._by_rows = layout, old, new, by_rows
        self._pairs = paired_parts(layout, old, new, by_rows)

    @classmethod
    def between(
        cls, layout: Layout, old: Sequence[Attribute], new: Sequence[Attribute]
    ) -> TypeConversion | None:
        """If the new types are the old ones, or what a standard conversion makes of them."""
        for by_rows in (False, True):
            found = cls(layout, old, new, by_rows)
            if found._pairs is not None and all(found._is_lowered(*p) for p in found._pairs):
                return found
        return None

    def reversed(self) -> TypeConversion:
        return TypeConversion(self._layout, self._new, self._old, self._by_rows)

    def _is_lowered(self, old: Attribute, new: Attribute) -> bool:
        if old is new or is_halved(old, new):
            return True
        element = element_of(old)
        if element is INDEX:
            self._layout.uses_index, width = True, self._layout.index_width
        elif isinstance(element, IntegerType):
            width = element.width  # LLVM has no signedness.
        elif isinstance(element, FloatType) and element.width <= 8:
            width = element.width  # It holds the floats that it lacks as their bits.
        else:
            return False
        lowered = IntegerType.get(width)
        if isinstance(old, ShapedType):
            return not is_buffer(old) and old.with_element(lowered) is new
        return lowered is new

    def __call__(self, leaves: Datum) -> Datum:
        layout, pairs = self._layout, self._pairs or ()
        if self._by_rows:
            leaves = self._in_rows(leaves)
        data = layout.regroup([leaves], [old for old, _ in pairs])
        parts = (self._part(*pair, datum) for pair, datum in zip(pairs, data, strict=True))
        leaves = tuple(leaf for part in parts for leaf in part)
        return self._from_rows(leaves) if self._by_rows else leaves

    def _part(self, old: Attribute, new: Attribute, datum: Datum) -> Datum:
        layout = self._layout
        if old is new:
            return datum
        if layout.is_flat(old) and layout.is_flat(new):
            return reinterpreted(datum, layout.sorts(new))
        tensor, sorts = to_tensor(layout, old, datum), layout.sorts(element_of(new))
        zero, one = layout.number(0), layout.number(1)

        def half(index: Index) -> Datum:
            low, high = reinterpreted(tensor.at(index[:-1]), sorts * 2)
            return merge(equal(index[-1], 0), (low,), (high,))

        def joined(index: Index) -> Datum:
            return reinterpreted(tensor.at((*index, zero)) + tensor.at((*index, one)), sorts)

        if is_halved(old, new) or is_halved(new, old):
            result = Tensor(shape_of(layout, new), half if is_halved(old, new) else joined)
        else:
            result = tensor.map(lambda element: reinterpreted(element, sorts))
        return from_tensor(layout, new, result)

    def _in_rows(self, leaves: Datum) -> Datum:
        """A flat value has the leaves of its rows already."""
        layout, parts, rows = self._layout, self._layout.flatten(self._old), list[Datum]()
        for part, datum in zip(parts, layout.regroup([leaves], parts), strict=True):
            row = _rows(part)[0]
            if layout.is_flat(part) or row is part:
                rows.append(datum)
                continue
            tensor = to_tensor(layout, part, datum)
            for outer in every_index(tensor.shape[:-1]):
                own = Tensor(tensor.shape[-1:], partial(_within, tensor, outer))
                rows.append(from_tensor(layout, row, own))
        return tuple(leaf for datum in rows for leaf in datum)

    def _from_rows(self, leaves: Datum) -> Datum:
        layout, rest, data = self._layout, iter(leaves), list[Datum]()
        for part in layout.flatten(self._new):
            types = _rows(part)
            rows = [tuple(islice(rest, layout.leaf_count(type_))) for type_ in types]
            if layout.is_flat(part) or types[0] is part:
                data += rows
            else:
                shape = shape_of(layout, part)
                tensors = [(to_tensor(layout, types[0], row),) for row in rows]
                data.append((Tensor(shape, partial(_in_row, Tensor.listed(shape[:-1], tensors))),))
        return tuple(leaf for datum in data for leaf in datum)


def _within(tensor: Tensor, outer: Index, index: Index) -> Datum:
    return tensor.at((*outer, *index))


def _in_row(rows: Tensor, index: Index) -> Datum:
    row: Tensor = rows.at(index[:-1])[0]
    return row.at(index[-1:])
