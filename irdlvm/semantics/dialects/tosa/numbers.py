"""Computing with the elements of tosa's tensors, by the operations of arith and math."""

from __future__ import annotations

from irdlvm.ir import I1, Attribute, FloatType, IntegerAttr, IntegerType
from irdlvm.semantics.tensors import Tensor
from irdlvm.semantics.values import Datum, Scalar, element_of
from irdlvm.semantics.visits import Operand, Visit
from irdlvm.terms.language import constant, equal, is_zero, number, resize

_IGNORE_NAN = 2


def number_type(op: Visit, shaped: Attribute) -> IntegerType | FloatType:
    element = element_of(shaped)
    if not isinstance(element, IntegerType | FloatType):
        raise op.unsupported(f"on elements of type '{element}'")
    return element


def is_unsigned(type_: Attribute) -> bool:
    return type_ is I1 or (isinstance(type_, IntegerType) and type_.signedness == "unsigned")


def literal(op: Visit, type_: Attribute, value: float) -> Datum:
    (sort,) = op.layout.sorts(type_)
    return (Scalar(number(sort, value) if sort.is_float else constant(sort, int(value))),)


def compare(op: Visit, predicate: int, a: Datum, b: Datum) -> Datum:
    """By the number of a predicate of `cmpi` or `cmpf`."""
    name = "arith.cmpf" if a[0].value.sort.is_float else "arith.cmpi"
    return op.compute(name, I1, a, b, predicate=IntegerAttr.get(predicate))


def arithmetic(stem: str, type_: Attribute) -> str:
    """The operation of arith for "add", "sub" or "mul"."""
    return f"arith.{stem}{'f' if isinstance(type_, FloatType) else 'i'}"


def extreme(op: Visit, stem: str, type_: Attribute) -> str:
    """The same for "min" or "max", under the operation's `nan_mode`."""
    if isinstance(type_, FloatType):
        return f"arith.{stem}{'numf' if _IGNORE_NAN in op.numbers('nan_mode') else 'imumf'}"
    return f"arith.{stem}{'ui' if is_unsigned(type_) else 'si'}"


def widened(op: Visit, value: Datum, old: Attribute, new: Attribute) -> Datum:
    """Between two integer types or two float types. It may narrow too."""
    if old is new:
        return value
    if isinstance(old, FloatType) != isinstance(new, FloatType):
        raise op.unsupported("between integers and floats")
    if isinstance(new, IntegerType):
        return (Scalar(resize(value[0].value, new.width, not is_unsigned(old)), value[0].poison),)
    return op.compute("arith.truncf", new, value)


def saturated(op: Visit, value: Datum, wide: IntegerType, type_: IntegerType) -> Datum:
    """From a wider signed type."""
    least = 0 if is_unsigned(type_) else -(1 << type_.width - 1)
    value = op.compute("arith.maxsi", wide, value, literal(op, wide, least))
    value = op.compute(
        "arith.minsi", wide, value, literal(op, wide, least + (1 << type_.width) - 1)
    )
    return widened(op, value, wide, type_)


def moved(op: Visit, operand: Operand) -> Tensor:
    """One whose elements must have the type of the result's. No verifier may have seen to that."""
    if element_of(op.type(operand)) is not op.result_type.element:
        raise op.unsupported("where it changes the type of the elements")
    return op.tensor(operand)


def only_element(tensor: Tensor) -> Datum:
    """Of a tensor such as a zero point."""
    return tensor.at([size.like(0) for size in tensor.shape])


def require_zero(op: Visit, operand: Operand) -> None:
    """For a shift or a zero point, where the specification allows no other."""
    ((value, poison),) = only_element(op.tensor(operand))
    is_plain = is_zero(value) if value.sort.is_float else equal(value, 0)
    op.undefined_if(poison | ~is_plain, "a shift or a zero point is not zero")
