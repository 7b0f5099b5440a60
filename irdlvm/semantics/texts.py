"""Concrete values of any type, as text and as Python values."""

from __future__ import annotations

from itertools import islice

from irdlvm.ir import Attribute, ShapedType
from irdlvm.semantics.accesses import contents
from irdlvm.semantics.buffers import Buffer, Owner
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.layout import POISON, Layout
from irdlvm.semantics.memory import Memory
from irdlvm.semantics.shaped import to_tensor
from irdlvm.semantics.tensors import Tensor, count, every_index
from irdlvm.semantics.values import Datum, is_buffer
from irdlvm.terms.language import TRUE

MAX_SHOWN_ELEMENTS = 32
MAX_RESULT_ELEMENTS = 1 << 22


def scalars_text(scalars: Datum) -> str:
    """Without a type to say otherwise, an integer is signed."""
    texts = []
    for term, poison in scalars:
        sort, bits = term.sort, term.value
        if poison is TRUE or bits is None:
            texts.append("poison")
        elif sort.is_float:
            texts.append(sort.format.text(bits))
        else:
            texts.append(str(sort.signed(bits)) if sort.width > 1 else ("false", "true")[bits])
    return texts[0] if len(texts) == 1 else f"({', '.join(texts)})"


def as_tensor(layout: Layout, memory: Memory, type_: Attribute, datum: Datum) -> Tensor | None:
    """None for a buffer that cannot be read."""
    if not (is_buffer(type_) and isinstance(type_, ShapedType)):
        return to_tensor(layout, type_, datum)
    buffer: Buffer = datum[0]
    if buffer.poison is TRUE or buffer.holds(lambda v: memory.is_freed(v.allocation)) is TRUE:
        return None
    return contents(layout, memory, buffer, layout.sorts(type_.element))


def value_text(
    layout: Layout, memory: Memory, type_: Attribute, datum: Datum, limit: int = MAX_SHOWN_ELEMENTS
) -> str:
    """A value that is not flat is its sizes and its elements, as in `2x1: [7, 8]`."""
    if layout.is_flat(type_):
        return layout.to_text(type_, datum)
    if not isinstance(type_, ShapedType):
        parts = layout.flatten([type_])
        pairs = zip(parts, layout.regroup([datum], parts), strict=True)
        return f"({', '.join(value_text(layout, memory, *pair, limit) for pair in pairs)})"
    tensor = as_tensor(layout, memory, type_, datum)
    if tensor is None:
        return "poison" if datum[0].poison is TRUE else "freed"
    indices = islice(every_index(tensor.shape), limit)
    texts = [layout.to_text(type_.element, tensor.at(index)) for index in indices]
    texts += ["..."] if (count(tensor.shape) or 0) > limit else []
    sizes = "x".join(str(size.value) for size in tensor.shape)
    text = f"{sizes}: [{', '.join(texts)}]" if len(tensor.shape) > 1 else f"[{', '.join(texts)}]"
    return text + (_whereabouts(layout, datum[0]) if is_buffer(type_) else "")


def _whereabouts(layout: Layout, buffer: Buffer) -> str:
    view = buffer.cases[0].view
    own = view.allocation
    if own.owner is not Owner.ARGUMENT or view.grid != own.grid:
        return ""
    first = next(a for a in layout.shared if a.same_as(own) is TRUE)
    if first == own:
        return ""
    start, other = (a.grid.pointer + a.grid.offset for a in (own, first))
    distance = start.sort.signed((start - other).value or 0)
    return f", {distance} elements from the start of {first.label}"


def to_python(layout: Layout, memory: Memory, type_: Attribute, datum: Datum) -> object:
    """A tensor or a buffer is a list of its elements in row-major order."""
    if layout.is_flat(type_):
        return layout.to_python(type_, datum)
    if not isinstance(type_, ShapedType):
        parts = layout.flatten([type_])
        pairs = zip(parts, layout.regroup([datum], parts), strict=True)
        return tuple(to_python(layout, memory, *pair) for pair in pairs)
    tensor = as_tensor(layout, memory, type_, datum)
    if tensor is None:
        return POISON
    if (count(tensor.shape) or 0) > MAX_RESULT_ELEMENTS:
        raise Undecided.because(f"a result has more than {MAX_RESULT_ELEMENTS} elements")
    return [layout.to_python(type_.element, tensor.at(i)) for i in every_index(tensor.shape)]
