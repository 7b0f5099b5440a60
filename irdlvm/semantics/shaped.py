"""Between a value of a tensor or vector type, however it is held, and a `Tensor`."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from hashlib import blake2b

from irdlvm.ir import Attribute, DenseElementsAttr, ShapedType
from irdlvm.semantics.buffers import Buffer
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.tensors import Index, Listed, Tensor, every_index, linearise, numbers
from irdlvm.semantics.values import MAX_ELEMENTS, Datum, Scalar, all_poison, is_buffer
from irdlvm.terms.language import TRUE, Term, constant, read, resize

SPARSE = "#builtin.sparse_elements"


def shape_of(
    layout: Layout, type_: Attribute, dynamic: Callable[[int], Term] | None = None
) -> Index:
    """The sizes that the type states. `dynamic` gives that of each `?`, by its dimension."""

    def size(dimension: int, stated: int) -> Term:
        if stated >= 0:
            return layout.number(stated)
        if type_.kind == "!builtin.vector":
            return layout.vscale * -stated
        if dynamic is None:
            raise Undecided.because(f"the sizes of a value of type '{type_}' are not known")
        return dynamic(dimension)

    stated = stated_shape(type_)
    if math.prod(size for size in stated if size > 0) > layout.index.mask >> 1:
        raise Undecided.because(f"'{type_}' is too large for an index of {layout.index_width} bits")
    return tuple(size(*entry) for entry in enumerate(stated))


def stated_shape(type_: Attribute) -> tuple[int, ...]:
    if not isinstance(type_, ShapedType) or type_.shape is None:
        raise Undecided.because(f"the rank of a value of type '{type_}' is not known")
    return type_.shape


def to_tensor(layout: Layout, type_: Attribute, datum: Datum) -> Tensor:
    """Its elements are flat values of the element type. A scalar is a tensor of rank zero."""
    if not isinstance(type_, ShapedType):
        return Tensor.splat((), datum)
    if layout.is_flat(type_):
        return Tensor.listed(shape_of(layout, type_), layout.elements(type_, datum))
    if len(datum) == 1 and layout.parts(type_) is None:
        tensor: Tensor = datum[0]
        return tensor
    parts = _parts(layout, type_)
    tensors = [
        to_tensor(layout, *pair) for pair in zip(parts, layout.regroup([datum], parts), strict=True)
    ]
    return Tensor(tensors[0].shape, lambda i: sum((tensor.at(i) for tensor in tensors), ()))


def from_tensor(layout: Layout, type_: Attribute, tensor: Tensor) -> Datum:
    """The tensor must have the sizes that the type states, wherever the program is defined."""
    if not isinstance(type_, ShapedType):
        return tensor.at(())
    if layout.is_flat(type_):
        shape = shape_of(layout, type_)
        is_ready = isinstance(tensor, Listed) and tensor.shape == shape
        elements = tensor.elements if isinstance(tensor, Listed) and is_ready else None
        return layout.from_elements(type_, elements or [*map(tensor.at, every_index(shape))])
    if type_.shape is not None:
        known = tensor.shape
        shape = shape_of(layout, type_, known.__getitem__)
        tensor = tensor if shape == known else Tensor(shape, tensor.at)
    if layout.parts(type_) is None:
        return (tensor,)
    parts = _parts(layout, type_)
    pieces = split(tensor, [len(layout.sorts(part.element)) for part in parts])
    return sum((from_tensor(layout, *pair) for pair in zip(parts, pieces, strict=True)), ())


def split(tensor: Tensor, lengths: Sequence[int]) -> list[Tensor]:
    """A tensor for each run of so many scalars in the elements."""

    def piece(start: int, length: int) -> Tensor:
        return tensor.map(lambda element: element[start : start + length])

    if len(lengths) == 1:
        return [tensor]
    return [piece(sum(lengths[:i]), length) for i, length in enumerate(lengths)]


def _parts(layout: Layout, type_: ShapedType) -> list[ShapedType]:
    parts = [part for part in layout.flatten([type_]) if isinstance(part, ShapedType)]
    if any(part.shape != type_.shape for part in parts):
        raise Undecided.because(
            f"'{type_}' is large or dynamic, and its elements have shaped parts"
        )
    return parts


def poison_value(layout: Layout, type_: Attribute, size: Term | None = None) -> Datum:
    """`size` is that of each dynamic dimension."""
    leaves: Datum = ()
    for part in layout.flatten([type_]):
        if layout.is_flat(part):
            leaves += all_poison(layout.sorts(part))
            continue
        assert isinstance(part, ShapedType)
        if is_buffer(part):
            leaves += (Buffer((), shape_of(layout, part, lambda _: layout.number(0)), TRUE),)
        else:
            shape = shape_of(layout, part, None if size is None else lambda _: size)
            leaves += (Tensor.splat(shape, all_poison(layout.sorts(part.element))),)
    return leaves


def constant_tensor(layout: Layout, attribute: Attribute, type_: ShapedType) -> Tensor:
    """The value of a dense or sparse attribute, of any size."""
    shape, sorts = shape_of(layout, type_), layout.sorts(type_.element)
    listed, places = attribute, None
    if attribute.kind == SPARSE:
        _, places, listed = attribute.parameters
    if not isinstance(listed, DenseElementsAttr):
        text = layout.semantics.context.spell(attribute, 60)
        raise Undecided.because(f"the constant '{text}' has no semantics")
    values = listed.stored_values

    def element(number: int) -> Datum:
        start = number * len(sorts) % len(values)
        return tuple(Scalar(constant(s, values[start + i])) for i, s in enumerate(sorts))

    zero = tuple(Scalar(constant(sort, 0)) for sort in sorts)
    if isinstance(places, DenseElementsAttr):
        tensor, coordinates, rank = Tensor.splat(shape, zero), places.stored_values, len(shape)
        for row in reversed(range(stated_shape(places.type)[0])):  # The first for an index counts.
            place = (coordinates[(row * rank + d) % len(coordinates)] for d in range(rank))
            tensor = tensor.with_element([*map(layout.number, place)], element(row))
        return tensor
    total = len(values) // len(sorts)
    if total <= 1:
        return Tensor.splat(shape, element(0) if values else zero)
    if total <= MAX_ELEMENTS:
        return Tensor.listed(shape, [*map(element, range(total))])
    name = f"table{blake2b(listed.data, digest_size=16).hexdigest()}"

    def look_up(index: Index) -> Datum:
        """At an unknown index the solver knows only that equal tables give equal elements."""
        place = linearise(index, shape)
        if numbers(index) is not None:
            return element(place.value or 0)
        return tuple(
            Scalar(read(f"{name}_{i}", s, [resize(place, 64)])) for i, s in enumerate(sorts)
        )

    return Tensor(shape, look_up)
