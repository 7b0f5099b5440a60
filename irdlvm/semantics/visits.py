"""How a meaning on tensors, buffers or regions is written: as a function of a `Visit`."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from types import GeneratorType
from typing import Any, TypeVar

from irdlvm.ir import (
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseElementsAttr,
    IntegerAttr,
    Operation,
    Region,
    ShapedType,
)
from irdlvm.ir.builtin_types import DYNAMIC_STRIDE
from irdlvm.semantics import accesses
from irdlvm.semantics.buffers import Buffer
from irdlvm.semantics.doubts import doubt_if, expect_doubts
from irdlvm.semantics.elements import tabulate
from irdlvm.semantics.errors import Undecided
from irdlvm.semantics.executor import Executor
from irdlvm.semantics.frames import Frame, Step, Work, captured_by
from irdlvm.semantics.loops import only_if
from irdlvm.semantics.operations.site import MEANINGS, Meaning, Site
from irdlvm.semantics.shaped import from_tensor, poison_value, shape_of, stated_shape, to_tensor
from irdlvm.semantics.slices import Slice
from irdlvm.semantics.tensors import Element, Index, Tensor, same_indices
from irdlvm.semantics.values import Datum, Scalar, element_of, is_buffer
from irdlvm.terms.indices import less, normal
from irdlvm.terms.language import FALSE, TRUE, Term, any_of
from irdlvm.terms.primitives import BOOL, Sort

Operand = str | int  # The name of a group of one operand, or a position among all.
Result = Datum | Tensor | Buffer | Term  # A term is a scalar that is not poison.
_Function = TypeVar("_Function", bound=Callable[["Visit"], Any])


class _Speculated(Exception):
    """The operation in hand gives poison."""


class Visit:
    """One execution of an operation. Operands go by the names in its definition."""

    def __init__(self, machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> None:
        self.machine, self.step, self.frame, self.operands = machine, step, frame, operands
        self.layout = machine.layout
        self.operation = step.operation
        self.attributes = step.attributes
        self.may_end_early = False  # Whether `_Speculated` would be caught.

    def undefined_if(self, condition: Term, reason: str) -> None:
        """MLIR lets a pass hoist some operations to where their operands may be invalid.

        No proof rests on that. But in the check of a counterexample such an operation of the target
        gives poison, so it refutes only if its result matters.
        """
        if condition is FALSE:
            return
        name, layout = self.operation.name, self.layout
        if self.machine.may_speculate and layout.semantics.is_speculatable(name):
            expect_doubts(layout)
            if layout.is_concrete and condition is TRUE and self.may_end_early:
                raise _Speculated
            if not layout.is_concrete:
                layout.hints[f"the target may have moved a '{name}' to where {reason}"] = None
        self.machine.operation = self.operation
        self.machine.undefined_if(condition, reason)

    def unsupported(self, what: str) -> Undecided:
        message = f"'{self.operation.name}' has no semantics {what}"
        return Undecided.because(message, self.operation.origin)

    def number(self, value: int) -> Term:
        """A constant of type `index`."""
        return self.layout.number(value)

    # Operands.

    def positions(self, group: str) -> range:
        return self.step.groups[group]

    def _position(self, operand: Operand) -> int:
        return operand if isinstance(operand, int) else self.step.groups[operand][0]

    def type(self, operand: Operand) -> Attribute:
        return self.step.operand_types[self._position(operand)]

    def datum(self, operand: Operand) -> Datum:
        return self.operands[self._position(operand)]

    def data(self, group: str) -> list[Datum]:
        return [self.operands[position] for position in self.positions(group)]

    def integer(self, operand: Operand) -> Term:
        """An index, a size or a condition. The operation is undefined if it is poison."""
        value: Term
        ((value, poison),) = self.datum(operand)
        self.undefined_if(poison, "an index, a size or a condition is poison")
        return normal(value)

    def integers(self, group: str) -> Index:
        return tuple(map(self.integer, self.positions(group)))

    def mixed(self, group: str, attribute: str) -> Index:
        """The numbers of the attribute, with the operands of the group for its dynamic entries."""
        dynamic = iter(self.integers(group))
        stated = self.numbers(attribute)
        return tuple(next(dynamic) if n == DYNAMIC_STRIDE else self.number(n) for n in stated)

    def sorts(self, operand: Operand) -> tuple[Sort, ...]:
        """Those of one of its elements."""
        return self.layout.sorts(element_of(self.type(operand)))

    def buffer(self, operand: Operand) -> Buffer:
        buffer: Buffer = self.datum(operand)[0]
        self.undefined_if(buffer.poison, "the buffer is poison")
        return buffer

    def shape(self, operand: Operand) -> Index:
        """Of a tensor, a vector or a buffer."""
        return (self.buffer if is_buffer(self.type(operand)) else self.tensor)(operand).shape

    def tensor(self, operand: Operand) -> Tensor:
        """A tensor or vector; a scalar, with rank zero; or all of a buffer, which is read now."""
        if is_buffer(self.type(operand)):
            return accesses.read_all(self.machine, self.buffer(operand), self.sorts(operand))
        return to_tensor(self.layout, self.type(operand), self.datum(operand))

    # Attributes.

    def numbers(self, name: str) -> Sequence[int]:
        """Those of an integer or a list of integers. An absent attribute has none."""
        return _numbers(self.attributes[name]) if name in self.attributes else ()

    def lists(self, name: str) -> list[Sequence[int]]:
        return [_numbers(entry) for entry in self.attributes[name].parameters]

    def undefined_or_not(self, condition: Term, name: str, reason: str) -> None:
        """MLIR leaves open whether it is, so a proof covers both readings. A run goes on."""
        doubt_if(self.layout, condition, f"MLIR leaves open what happens if {reason}")
        if condition is not FALSE and not self.layout.setting.is_run:
            self.undefined_if(self.layout.unknown(f"{name}_traps", BOOL) & condition, reason)

    def slice(self, whole: Sequence[Term], type_: Attribute) -> Slice:
        """From `offsets`, `sizes` and `strides`. It must fit, and has the rank of the type."""
        names = ("offsets", "sizes", "strides")
        part = Slice.of(*(self.mixed(name, f"static_{name}") for name in names))
        self.undefined_if(~part.fits(whole), "the slice is out of bounds")
        if not is_buffer(type_):
            self.undefined_or_not(part.repeats(), "zero_stride", "a slice has a stride of zero")
        kept, wanted = list[int](), list(stated_shape(type_))
        for dimension, size in enumerate(self.numbers("static_sizes")):
            if wanted and max(size, -1) == wanted[0]:
                kept.append(dimension)
                wanted.pop(0)
            elif size != 1:
                raise self.unsupported(f"where its sizes are not those of '{type_}'")
        return part.keeping(kept)

    # Results.

    @property
    def result_type(self) -> ShapedType:
        """That of the first result, which must be shaped."""
        type_ = self.step.result_types[0]
        assert isinstance(type_, ShapedType)
        return type_

    @property
    def result_sorts(self) -> tuple[Sort, ...]:
        """Those of an element of the first result."""
        return self.layout.sorts(element_of(self.step.result_types[0]))

    def result_shape(self, dynamic: Iterable[Term] = ()) -> Index:
        """That of the first result, given its dynamic sizes. A negative one is undefined."""
        sizes = iter(dynamic)
        return self.sizes(shape_of(self.layout, self.result_type, lambda _: next(sizes)))

    def sizes(self, shape: Index) -> Index:
        self.undefined_if(any_of(less(s, s.like(0)) for s in shape), "a size is negative")
        return shape

    def check_shape(self, shape: Sequence[Term], type_: Attribute) -> None:
        """The operation is undefined unless the shape is one that the type allows."""
        if isinstance(type_, ShapedType) and type_.shape is not None:
            if len(shape) != len(type_.shape):
                self.undefined_if(TRUE, f"the rank is not that of '{type_}'")
                raise self.unsupported("where it changes a rank")
            stated = shape_of(self.layout, type_, shape.__getitem__)
            self.undefined_if(~same_indices(shape, stated), f"the shape is not that of '{type_}'")

    def tabulate(self, shape: Sequence[Term], element: Element) -> Tensor:
        self.machine.operation = self.operation
        return tabulate(self.machine, shape, element)

    def compute(self, name: str, type_: Attribute, *operands: Datum, **flags: Attribute) -> Datum:
        """What a built-in operation, such as "arith.addf", gives for flat operands."""
        site = Site(self.machine, name, flags, [type_], [self.layout.sorts(type_)])
        result: Datum = MEANINGS[name].evaluate(site, *operands)[0]
        return result

    # Regions.

    def region(self, number: int, arguments: Sequence[Result]) -> Work:
        """Yield it to run the region. The answer is what that yields, or None if nothing does."""
        region = self.operation.regions[number]
        return self.machine.region(region, self._arguments(region, arguments), self.frame)

    def closure(self, number: int) -> Callable[[Sequence[Result]], list[Datum]]:
        """The region as a function, which can be called later, as in `tabulate`."""
        region, machine = self.operation.regions[number], self.machine
        values = {value: self.frame.values[value] for value in captured_by(region)}

        def call(arguments: Sequence[Result]) -> list[Datum]:
            frame = Frame(self.frame.instance)
            frame.values.update(values)
            results = machine.run(machine.region(region, self._arguments(region, arguments), frame))
            if results is None:
                yielded = region.blocks[-1].operations[-1].operands
                return [poison_value(self.layout, frame.type(v), self.number(0)) for v in yielded]
            return list(results)

        return call

    def where(self, condition: Term, compute: Callable[[], Datum], otherwise: Datum) -> Datum:
        """What `compute` gives where the condition holds. Only there can it be undefined."""

        def work() -> Work:
            yield from ()
            return [compute()]

        result: Datum = self.machine.run(only_if(self.machine, condition, work, [otherwise]))[0]
        return result

    def other(self, operation: Operation) -> Visit:
        """A visit of an operation in its regions, whose operands have their values."""
        operands = [self.frame.values[value] for value in operation.operands]
        return Visit(
            self.machine, self.machine.prepare(operation, self.frame), self.frame, operands
        )

    def _arguments(self, region: Region, arguments: Sequence[Result]) -> list[Datum]:
        types = [self.frame.type(value) for value in region.blocks[0].arguments]
        if len(types) != len(arguments) or any(
            isinstance(given, Term) and self.layout.sorts(type_) != (given.sort,)
            for given, type_ in zip(arguments, types, strict=True)
        ):
            raise self.unsupported("with these arguments of its region")
        return self.held(arguments, types)

    def held(self, results: Iterable[Result], types: Iterable[Attribute]) -> list[Datum]:
        """The values as the machine holds those types."""
        data = []
        for result, type_ in zip(results, types, strict=True):
            if isinstance(result, Tensor):
                self.check_shape(result.shape, type_)
                data.append(from_tensor(self.layout, type_, result))
            elif isinstance(result, Term):
                data.append((Scalar(result),))
            else:
                data.append((result,) if isinstance(result, Buffer | Scalar) else result)
        return data


def _numbers(attribute: Attribute) -> Sequence[int]:
    if isinstance(attribute, DenseArrayAttr):
        return attribute.values
    if isinstance(attribute, DenseElementsAttr):
        values = attribute.stored_values
        return values * stated_shape(attribute.type)[0] if attribute.is_splat else values
    if isinstance(attribute, IntegerAttr):
        return (attribute.value,)
    if isinstance(attribute, ArrayAttr) or len(attribute.parameters) == 1:
        return [number for part in attribute.parameters for number in _numbers(part)]
    raise Undecided.because(f"the attribute '{attribute}' has no semantics")


def meaning(names: str, *attributes: str) -> Callable[[_Function], _Function]:
    """Define operations, with all the attributes that their meaning takes into account.

    The function returns a list of `Result`. It may be a generator that yields work, and then may
    return None if no path gets through.
    """

    def register(function: _Function) -> _Function:
        def finish(visit: Visit, work: Work) -> Work:
            results = yield work
            return None if results is None else visit.held(results, visit.step.result_types)

        def evaluate(machine: Executor, step: Step, frame: Frame, operands: list[Datum]) -> Any:
            visit = Visit(machine, step, frame, operands)
            visit.may_end_early = not step.operation.regions
            try:
                results = function(visit)
                if isinstance(results, GeneratorType):
                    return finish(visit, results)
                return visit.held(results, step.result_types)
            except _Speculated:
                return [poison_value(visit.layout, t, visit.number(0)) for t in step.result_types]
            finally:
                visit.may_end_early = False

        entry = Meaning(evaluate, frozenset(attributes), is_general=True)
        MEANINGS.update(dict.fromkeys(names.split(), entry))
        return function

    return register
