"""Small changes of a function: an index, a bound, an operand, or a dropped store."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from irdlvm.ir import (
    INDEX,
    AffineMap,
    ArrayAttr,
    DenseArrayAttr,
    IntegerAttr,
    IntegerType,
)
from irdlvm.ir.builtin_types import I64
from irdlvm.ir.editable import EditableOperation
from irdlvm.semantics.values import is_buffer

LOOPS = ("scf.for", "scf.parallel", "scf.forall", "affine.for", "affine.parallel")
MAX_STAND_INS = 2  # For one operand.


class Mutation(NamedTuple):
    kind: str
    operation: EditableOperation
    what: str
    apply: Callable[[], None]

    def __str__(self):
        return f"{self.what} of '{self.operation.name}' at {self.operation.origin.location}"


def _moved(attribute):
    """The attribute with one of its indices off by one, or with two of them swapped."""
    if isinstance(attribute, IntegerAttr) and attribute.type in (INDEX, I64):
        yield from (IntegerAttr.get(attribute.value + step, attribute.type) for step in (1, -1))
    elif isinstance(attribute, DenseArrayAttr) and attribute.element is I64:
        for values in _changed(list(attribute.values), lambda n: [n + 1, n - 1] * (n >= 0)):
            yield DenseArrayAttr.get(I64, values)
    elif isinstance(attribute, AffineMap):
        for results in _changed(list(attribute.results), lambda e: [e + 1, e - 1]):
            yield AffineMap.get(attribute.dimension_count, attribute.symbol_count, results)
    elif isinstance(attribute, ArrayAttr):
        yield from map(ArrayAttr.get, _changed(list(attribute.elements), _moved))


def _changed(items, neighbours):
    for i, item in enumerate(items):
        yield from ([*items[:i], other, *items[i + 1 :]] for other in neighbours(item))
        if i and items[i - 1] != item:
            yield [*items[: i - 1], item, items[i - 1], *items[i + 1 :]]


def _add(operation, number, step):
    value = operation.operands[number]
    attributes = {"value": IntegerAttr.get(step, value.type)}
    constant = EditableOperation("arith.constant", (), [value.type], attributes)
    total = EditableOperation("arith.addi", [value, constant.result], [value.type])
    constant.move_before(operation)
    total.move_before(operation)
    operation.set_operand(number, total.result)


def _swap(operation, number):
    operands = list(operation.operands)
    operands[number - 1 : number + 1] = operands[number], operands[number - 1]
    operation.set_operands(operands)


def _visible(operation, function):
    """The values that it could use, the nearest first."""
    while operation is not function:
        earlier = operation.previous
        while earlier:
            yield from earlier.results
            earlier = earlier.previous
        yield from operation.parent.arguments
        operation = operation.parent_operation


def _of_operands(operation, function):
    for number, value in enumerate(operation.operands):
        is_bound = operation.name in LOOPS and number < 3
        if value.type is INDEX or (is_bound and isinstance(value.type, IntegerType)):
            for step in (1, -1):
                change = partial(_add, operation, number, step)
                yield "bound" if is_bound else "index", f"{step:+} in operand {number}", change
        others = [v for v in _visible(operation, function) if v.type is value.type and v != value]
        for other in others[:MAX_STAND_INS]:
            change = partial(operation.set_operand, number, other)
            yield "operand", f"{other.name} as operand {number}", change
        before = operation.operands[number - 1]
        if before is not value and before.type is value.type and number:
            yield "operand", f"operand {number} swapped", partial(_swap, operation, number)


def mutations(function):
    """All of an editable function, in a fixed order. Some leave it invalid."""
    found = []
    for operation in list(function.walk())[1:]:
        own = list(_of_operands(operation, function))
        for key, attribute in operation.attributes.items():
            for other in _moved(attribute) if key != "predicate" else ():
                change = partial(operation.attributes.update, {key: other})
                own.append(
                    ("bound" if operation.name in LOOPS else "index", f"{key} = {other}", change)
                )
        uses_memory = any(
            is_buffer(v.type) or v.type.kind == "!llvm.ptr" for v in operation.operands
        )
        if uses_memory and operation.next and not operation.results:
            own.append(("store", "the loss", operation.erase))
        found += [Mutation(kind, operation, what, change) for kind, what, change in own]
    return found
