"""The operations of tosa on each element, which broadcast dimensions of size one."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial

from irdlvm.ir import I1, Attribute, FloatAttr, FloatType, IntegerAttr, IntegerType
from irdlvm.semantics.dialects.tosa.numbers import (
    arithmetic,
    compare,
    extreme,
    is_unsigned,
    literal,
    moved,
    number_type,
    only_element,
    require_zero,
    saturated,
    widened,
)
from irdlvm.semantics.reductions import select
from irdlvm.semantics.tensors import Index, Tensor
from irdlvm.semantics.values import Datum, Scalar
from irdlvm.semantics.visits import Result, Visit, meaning
from irdlvm.terms.indices import below, same_index
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import (
    equal,
    is_nan,
    ite,
    negative,
    resize,
    same_sort,
)

_OnElements = Callable[..., Datum]  # Of a visit, the type of the result's elements, and operands.


def _broadcast(op: Visit, tensors: Sequence[Tensor]) -> Index:
    if len({len(tensor.shape) for tensor in tensors}) > 1:
        raise op.unsupported("where the ranks of its operands differ")
    one, shape = op.number(1), []
    for sizes in zip(*(tensor.shape for tensor in tensors), strict=True):
        size = next((n for n in sizes if n.value not in (None, 1)), one)
        for other in sizes:
            size = other if size is one else ite(same_index(size, one), other, size)
        for other in sizes:
            fits = same_index(other, size) | (same_index(other, one) & below(op.number(0), size))
            op.undefined_if(~fits, "the shapes of its operands cannot be broadcast")
        shape.append(size)
    return tuple(shape)


def stretched(tensor: Tensor, shape: Index, index: Index) -> Datum:
    rows = zip(index, tensor.shape, shape, strict=True)
    return tensor.at([i if n is full else ite(equal(n, 1), i.like(0), i) for i, n, full in rows])


def on_elements(
    name: str, *attributes: str, arity: int = 0
) -> Callable[[_OnElements], _OnElements]:
    """With an arity, only the first so many operands are taken element by element."""

    def register(function: _OnElements) -> _OnElements:
        @meaning(f"tosa.{name}", *attributes)
        def evaluate(op: Visit) -> list[Result]:
            *_, type_ = (number_type(op, t) for t in (*op.step.operand_types, op.result_type))
            tensors = [*map(op.tensor, range(arity or len(op.operands)))]
            shape = _broadcast(op, tensors)

            def element(index: Index) -> Datum:
                return function(op, type_, *(stretched(t, shape, index) for t in tensors))

            return [op.tabulate(shape, element)]

        return function

    return register


def _like(name: str, op: Visit, type_: Attribute, *operands: Datum) -> Datum:
    """It is that operation, which is either for floats or for integers."""
    takes_floats = name.removeprefix("math.") in _FLOAT_FUNCTIONS.values()
    is_usual = isinstance(type_, FloatType) == takes_floats and not (
        name == "arith.divsi" and is_unsigned(type_)
    )
    if not is_usual:
        raise op.unsupported(f"at '{type_}'")
    return op.compute(name, type_, *_alike(op, operands))


def _alike(op: Visit, operands: Sequence[Datum]) -> Sequence[Datum]:
    if any(operand[0].value.sort != op.result_sorts[0] for operand in operands):
        raise op.unsupported("where it changes the type of the elements")
    return operands


_FLOAT_FUNCTIONS = {
    **{
        name: name for name in ("ceil", "floor", "exp", "log", "rsqrt", "sin", "cos", "tanh", "erf")
    },
    "pow": "powf",
}
_ON_INTEGERS = {
    "bitwise_and": "arith.andi", "bitwise_or": "arith.ori", "bitwise_xor": "arith.xori",
    "logical_and": "arith.andi", "logical_or": "arith.ori", "logical_xor": "arith.xori",
    "logical_left_shift": "arith.shli", "logical_right_shift": "arith.shrui",
    "intdiv": "arith.divsi", "clz": "math.ctlz",
}  # fmt: skip
for _name, _other in (
    *_ON_INTEGERS.items(),
    *((a, f"math.{b}") for a, b in _FLOAT_FUNCTIONS.items()),
):
    on_elements(_name)(partial(_like, _other))


def _arithmetic(stem: str, op: Visit, type_: Attribute, *operands: Datum) -> Datum:
    name = extreme(op, stem, type_) if stem in ("min", "max") else arithmetic(stem, type_)
    return op.compute(name, type_, *_alike(op, operands))


on_elements("add")(partial(_arithmetic, "add"))
on_elements("sub")(partial(_arithmetic, "sub"))
on_elements("minimum", "nan_mode")(partial(_arithmetic, "min"))
on_elements("maximum", "nan_mode")(partial(_arithmetic, "max"))
on_elements("select")(lambda op, _, condition, *arms: select(condition[0], *_alike(op, arms)))
for _name in ("bitwise_not", "logical_not"):
    on_elements(_name)(lambda op, t, a: _like("arith.xori", op, t, a, literal(op, t, -1)))


def _operand_type(op: Visit) -> IntegerType | FloatType:
    if op.sorts(0) != op.sorts(1):
        raise op.unsupported("on elements of two types")
    return number_type(op, op.type(0))


def _compare(predicates: Sequence[int], op: Visit, _: Attribute, a: Datum, b: Datum) -> Datum:
    """The predicates are for floats, for signed integers and for unsigned ones."""
    type_ = _operand_type(op)
    return compare(
        op, predicates[0 if isinstance(type_, FloatType) else 1 + is_unsigned(type_)], a, b
    )


on_elements("equal")(partial(_compare, (1, 0, 0)))
on_elements("greater")(partial(_compare, (2, 4, 8)))
on_elements("greater_equal")(partial(_compare, (3, 5, 9)))


@on_elements("abs")
def absolute(op: Visit, type_: Attribute, a: Datum) -> Datum:
    name = "math.absf" if isinstance(type_, FloatType) else "math.absi"
    return a if is_unsigned(type_) else op.compute(name, type_, *_alike(op, [a]))


@on_elements("reciprocal")
def reciprocal(op: Visit, type_: Attribute, a: Datum) -> Datum:
    if not isinstance(type_, FloatType):
        raise op.unsupported(f"at '{type_}'")
    return op.compute("arith.divf", type_, literal(op, type_, 1), *_alike(op, [a]))


@on_elements("sigmoid")
def sigmoid(op: Visit, type_: Attribute, a: Datum) -> Datum:
    power = _like("math.exp", op, type_, (Scalar(-a[0].value, a[0].poison),))
    return reciprocal(op, type_, op.compute("arith.addf", type_, power, literal(op, type_, 1)))


@on_elements("clamp", "min_val", "max_val", "nan_mode")
def clamp(op: Visit, type_: Attribute, a: Datum) -> Datum:
    """Where NaN is ignored, it becomes the lower bound."""
    bounds = [op.attributes[name] for name in ("min_val", "max_val")]
    if any(
        not isinstance(b, IntegerAttr | FloatAttr) or op.layout.sorts(b.type) != op.result_sorts
        for b in bounds
    ):
        raise op.unsupported("where its bounds have another type than its elements")
    low, high = (op.layout.literal(bound, type_) for bound in bounds)
    names = [extreme(op, stem, type_).replace("numf", "imumf") for stem in ("min", "max")]
    clamped = op.compute(names[1], type_, op.compute(names[0], type_, *_alike(op, [a]), high), low)
    if extreme(op, "min", type_) == names[0]:
        return clamped
    return select(op.compute("math.isnan", I1, a)[0], low, clamped)


@on_elements("arithmetic_right_shift", "round")
def shift_right(op: Visit, type_: Attribute, a: Datum, b: Datum) -> Datum:
    ((value, poison),) = _like("arith.shrsi", op, type_, a, b)
    if op.numbers("round")[0]:
        amount = b[0].value
        value += ite(equal(amount, 0), amount, a[0].value >> amount - 1 & 1)
    return (Scalar(value, poison),)


@on_elements("mul", arity=2)
def multiply(op: Visit, type_: IntegerType | FloatType, a: Datum, b: Datum) -> Datum:
    """Only a product of 32-bit integers can be shifted, which rounds halves up."""
    old = _operand_type(op)
    ((shift, is_poison),) = only_element(op.tensor("shift"))
    if FloatType in (type(old), type(type_)) or old.width != 32 or shift.value == 0:
        require_zero(op, "shift")
        return _arithmetic("mul", op, type_, *(widened(op, x, old, type_) for x in (a, b)))
    amount = resize(shift, 64)
    product = resize(a[0].value, 64, True) * resize(b[0].value, 64, True)
    rounded = same_sort(Kind.ASHR, product + (amount.like(1) << amount >> 1), amount)
    is_poison |= a[0].poison | b[0].poison | ~below(amount, amount.like(64))
    return (Scalar(resize(rounded, type_.width), is_poison),)


@on_elements("negate", arity=1)
def negate(op: Visit, type_: IntegerType | FloatType, a: Datum) -> Datum:
    """An integer is mirrored between the two zero points, and saturates."""
    _alike(op, [a])
    if isinstance(type_, FloatType):
        require_zero(op, "input1_zp")
        require_zero(op, "output_zp")
        return op.compute("arith.negf", type_, a)
    wide = IntegerType.get(type_.width + 3)
    points = (only_element(moved(op, name)) for name in ("input1_zp", "output_zp"))
    *ends, value = (widened(op, x, type_, wide) for x in (*points, a))
    mirrored = op.compute("arith.subi", wide, op.compute("arith.addi", wide, *ends), value)
    return saturated(op, mirrored, wide, type_)


@on_elements("cast")
def cast(op: Visit, new: IntegerType | FloatType, a: Datum) -> Datum:
    old = number_type(op, op.type(0))
    if new is I1 and old is not I1:
        return compare(op, 13 if isinstance(old, FloatType) else 1, a, literal(op, old, 0))
    if isinstance(old, FloatType) == isinstance(new, FloatType):
        return widened(op, a, old, new)
    if isinstance(new, FloatType):
        return op.compute("arith.uitofp" if is_unsigned(old) else "arith.sitofp", new, a)
    # It rounds to even and saturates. NaN has no stated result.
    rounded, least = (
        op.compute("math.roundeven", old, a),
        0 if is_unsigned(new) else -(1 << new.width - 1),
    )
    ((value, is_outside),) = op.compute(
        "arith.fptoui" if is_unsigned(new) else "arith.fptosi", new, rounded
    )
    end = value.like(least), value.like(least - 1)
    source = a[0].value
    return (
        Scalar(ite(is_outside, ite(negative(source), *end), value), a[0].poison | is_nan(source)),
    )
