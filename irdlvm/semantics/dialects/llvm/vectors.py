"""The operations that move or combine the elements of vectors, and `bitcast`."""

from __future__ import annotations

from irdlvm.ir import Attribute, ShapedType
from irdlvm.semantics.dialects.llvm.sharing import FLAGS, as_in_arith, scalar_meaning
from irdlvm.semantics.operations.site import Site, whole
from irdlvm.semantics.shaped import from_tensor, shape_of
from irdlvm.semantics.tensors import Index, Tensor, either
from irdlvm.semantics.type_conversion import reinterpreted
from irdlvm.semantics.values import Datum, Scalar, all_poison, element_of, spoil
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import Term, equal, holds, resize, to_bit

_REDUCTIONS = {
    "add": "addi", "mul": "muli", "and": "andi", "or": "ori", "xor": "xori",
    "smin": "minsi", "smax": "maxsi", "umin": "minui", "umax": "maxui",
    "fadd": "addf", "fmul": "mulf", "fmin": "minnumf", "fmax": "maxnumf",
    "fminimum": "minimumf", "fmaximum": "maximumf",
}  # fmt: skip


def _lane(op: Visit, size: Term) -> Scalar:
    """The position as an index. It is unsigned, and poison if it is out of bounds."""
    ((position, poison),) = op.datum("position")
    width = max(position.sort.width, size.sort.width)
    is_inside = holds(Kind.ULT, resize(position, width), resize(size, width))
    return Scalar(resize(position, size.sort.width), poison | ~is_inside)


@meaning("llvm.extractelement")
def extract_element(op: Visit) -> list[Result]:
    vector = op.tensor("vector")
    lane = _lane(op, vector.shape[0])
    return [spoil(vector.at([lane.value]), lane.poison)]


@meaning("llvm.insertelement")
def insert_element(op: Visit) -> list[Result]:
    vector = op.tensor("vector")
    lane = _lane(op, vector.shape[0])
    return [vector.with_element([lane.value], op.datum("value")).spoiled(lane.poison)]


@meaning("llvm.shufflevector", "mask")
def shuffle(op: Visit) -> list[Result]:
    """Lane -1 is poison."""
    first, second, mask = op.tensor("v1"), op.tensor("v2"), op.numbers("mask")
    shape, size = shape_of(op.layout, op.result_type), first.shape[0].value
    if set(mask) == {0}:
        return [Tensor.splat(shape, first.at([op.number(0)]))]
    if size is None or op.result_type.shape != (len(mask),):
        raise op.unsupported("on a scalable vector, unless it repeats the first element")
    if not all(-1 <= lane < 2 * size for lane in mask):
        raise op.unsupported("for a lane that is out of bounds")
    lanes = [
        (first, second)[lane // size].at([op.number(lane % size)])
        if lane >= 0
        else all_poison(op.result_sorts)
        for lane in mask
    ]
    return [Tensor.listed(shape, lanes)]


@meaning("llvm.bitcast")
def bitcast(op: Visit) -> list[Result]:
    layout, old, new = op.layout, op.type("arg"), op.step.result_types[0]
    if old is new:
        return [op.datum("arg")]
    if any(element_of(type_).dialect != "builtin" for type_ in (old, new)):
        raise op.unsupported(f"from '{old}' to '{new}'")
    before, after = op.sorts("arg")[0], op.result_sorts[0]
    if before.width == after.width and isinstance(old, ShapedType) and isinstance(new, ShapedType):
        return [op.tensor("arg").map(lambda element: reinterpreted(element, [after]))]
    if not (layout.is_flat(old) and layout.is_flat(new)):
        raise op.unsupported("where it regroups the bits of a large or scalable vector")
    return [reinterpreted(op.datum("arg"), layout.sorts(new))]


@whole(" ".join(f"llvm.intr.vector.reduce.{name}" for name in _REDUCTIONS), FLAGS)
def reduce(site: Site, *operands: Datum) -> list[Datum]:
    """From the start value if there is one, and from left to right.

    Under `reassoc` each step may give any result, as it does in a chain of such operations.
    """
    name = f"arith.{_REDUCTIONS[site.name.rpartition('.')[2]]}"
    step, combine = as_in_arith(site, name), scalar_meaning(name)
    total, *others = sum(operands, ())
    for element in others or [total][: total.value.sort.is_float]:  # Flags apply to one alone too.
        (total,) = step.lift(combine, total, element)
    return [(total,)]


@meaning("llvm.intr.vscale")
def vscale(op: Visit) -> list[Result]:
    """It is poison if it does not fit."""
    value, width = op.layout.vscale, op.result_sorts[0].width
    narrow = resize(value, width)
    return [(Scalar(narrow, ~equal(resize(narrow, value.sort.width), value)),)]


@meaning("llvm.intr.stepvector")
def steps(op: Visit) -> list[Result]:
    width = op.result_sorts[0].width
    return [Tensor(op.result_shape(), lambda index: (Scalar(resize(index[0], width)),))]


@meaning("llvm.intr.get.active.lane.mask")
def active_lanes(op: Visit) -> list[Result]:
    """The sum of the base and the lane does not wrap."""
    (base,), (limit,) = op.datum("base"), op.datum("n")
    width = max(base.value.sort.width, op.layout.index_width) + 1

    def element(index: Index) -> Datum:
        lane = resize(base.value, width) + resize(index[0], width)
        is_active = holds(Kind.ULT, lane, resize(limit.value, width))
        return (Scalar(to_bit(is_active), base.poison | limit.poison),)

    return [Tensor(op.result_shape(), element)]


def _start_of_part(op: Visit, whole_type: Attribute, part: Attribute) -> Term:
    """The position is in units of vscale if the part is scalable. The part must be inside."""
    assert isinstance(whole_type, ShapedType) and isinstance(part, ShapedType)
    (start,), (size,), (room,) = op.numbers("pos"), part.shape or (), whole_type.shape or ()
    if start < 0 or start % abs(size) or start + abs(size) > abs(room) or size < 0 < room:
        raise op.unsupported("for a part that is not aligned, or may be out of bounds")
    return op.layout.vscale * start if size < 0 else op.number(start)


@meaning("llvm.intr.vector.extract", "pos")
def extract_part(op: Visit) -> list[Result]:
    vector, start = op.tensor("srcvec"), _start_of_part(op, op.type("srcvec"), op.result_type)
    return [Tensor(op.result_shape(), lambda index: vector.at([index[0] + start]))]


@meaning("llvm.intr.vector.insert", "pos")
def insert_part(op: Visit) -> list[Result]:
    vector, part = op.tensor("dstvec"), op.tensor("srcvec")
    start = _start_of_part(op, op.result_type, op.type("srcvec"))

    def element(index: Index) -> Datum:
        lane = index[0] - start
        return either(holds(Kind.ULT, lane, part.shape[0]), lambda: part.at([lane]), vector, index)

    return [Tensor(vector.shape, element)]


@meaning("llvm.intr.vector.interleave2")
def interleave(op: Visit) -> list[Result]:
    even, odd = op.tensor("vec1"), op.tensor("vec2")

    def element(index: Index) -> Datum:
        half = (index[0] >> 1,)
        return either(equal(index[0] & 1, 0), lambda: even.at(half), odd, half)

    return [Tensor(op.result_shape(), element)]


@meaning("llvm.intr.vector.deinterleave2")
def deinterleave(op: Visit) -> list[Result]:
    layout, vector = op.layout, op.tensor("vec")

    def half(first: int, type_: Attribute) -> Datum:
        lanes = Tensor(shape_of(layout, type_), lambda index: vector.at([index[0] * 2 + first]))
        return from_tensor(layout, type_, lanes)

    return [sum((half(*pair) for pair in enumerate(layout.flatten(op.step.result_types))), ())]
