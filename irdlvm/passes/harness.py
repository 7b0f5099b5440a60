"""Writes MLIR that makes values, prints them, and compares two of them element by element."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import count
from math import prod
from typing import NamedTuple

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
    StringAttr,
    SymbolRefAttr,
)
from irdlvm.ir.builtin_types import I64, bit_width, byte_width

MAX_LINES = 20  # Of differences that a program prints.
TOTAL = "differences: "  # The last line that it prints is this and their number.
EXPECTED = "irdlvm expects"
_DIGITS = {"f16": 5, "bf16": 4, "f32": 9, "f64": 17}  # That tell any two values apart.
_VECTOR, _TENSOR, _MEMREF = "!builtin.vector", "!builtin.tensor", "!builtin.memref"

Element = Sequence[int]  # The bits of a number, or of the two parts of a complex one.


class NotRunnable(Exception):
    """The text says why there is no such program."""


class Named(NamedTuple):
    """A value in the text that is being written."""

    name: str
    type: Attribute

    def __str__(self) -> str:
        return self.name


class Shown(NamedTuple):
    format: str  # Of printf.
    words: list[Named]


def scalar_of(type_: Attribute) -> Attribute:
    """The type of the numbers in it. Raises `NotRunnable` unless its values can be made."""
    element = type_.element if isinstance(type_, ShapedType) else type_
    number = element.element if isinstance(element, ComplexType) else element
    is_integer = isinstance(number, IntegerType) and number.signedness == "signless"
    is_float = isinstance(number, FloatType) and number.name in (*_DIGITS, "f80", "f128")
    is_fixed = not isinstance(type_, ShapedType) or (
        type_.shape is not None and (type_.kind != _VECTOR or min(type_.shape, default=1) > 0)
    )
    if not (is_fixed and (is_integer or is_float or number is INDEX)):
        raise NotRunnable(f"values of type '{type_}' cannot be made or printed")
    return number


def size_in_bytes(element: Attribute) -> int:
    """From one element of a buffer to the next."""
    size = 1 << (byte_width(scalar_of(element)) - 1).bit_length()
    return size * 2 if isinstance(element, ComplexType) else size


def _lanes(type_: Attribute) -> int:
    if isinstance(type_, ShapedType) and type_.kind == _VECTOR:
        return prod(type_.shape or ())
    if type_ is not scalar_of(type_):
        raise NotRunnable(f"an argument or a result of type '{type_}' has changed its type")
    return 1


def dense(type_: ShapedType, elements: Sequence[Element]) -> Attribute:
    one = ShapedType.tensor([1], scalar_of(type_))
    stored = elements[:1] if len({*map(tuple, elements)}) == 1 else elements
    data = b"".join(DenseElementsAttr.get(one, [bits]).data for own in stored for bits in own)
    return Attribute(DenseElementsAttr.KINDS[0], (type_,), data)


class Harness:
    """The text of some functions, with the globals that they need."""

    def __init__(self) -> None:
        self._globals = ["llvm.func @printf(!llvm.ptr, ...) -> i32"]
        self._lines: list[str] = []
        self._depth = 0
        self._numbers = count()
        self._known: dict[object, str] = {}

    @property
    def text(self) -> str:
        return "\n".join([*self._globals, "", *self._lines, ""])

    def line(self, text: str) -> None:
        self._lines.append("  " * self._depth + text)

    def fresh(self, type_: Attribute) -> Named:
        return Named(f"%{next(self._numbers)}", type_)

    def define(self, type_: Attribute, operation: str) -> Named:
        value = self.fresh(type_)
        self.line(f"{value} = {operation}")
        return value

    @contextmanager
    def inside(self, head: str) -> Iterator[None]:
        self.line(head + " {")
        self._depth += 1
        yield
        self._depth -= 1
        self.line("}")

    def cast(self, operation: str, value: Named, type_: Attribute) -> Named:
        if value.type is type_:
            return value
        return self.define(type_, f"{operation} {value} : {value.type} to {type_}")

    def converted(self, value: Named, type_: Attribute) -> Named:
        """Between a type and what a pass has made of it: a memref, an llvm type, or halves."""
        types = (value.type, type_)
        if (value.type.kind, type_.kind) == (_TENSOR, _MEMREF):
            return self.cast("bufferization.to_buffer", value, type_)
        if (value.type.kind, type_.kind) == (_MEMREF, _TENSOR):
            text = f"bufferization.to_tensor {value} restrict : {value.type} to {type_}"
            return self.define(type_, text)
        is_llvm = any(own.dialect == "llvm" for own in types)
        if value.type is type_ or is_llvm or INDEX in map(scalar_of, types):
            return self.cast("builtin.unrealized_conversion_cast", value, type_)
        old, new = (ShapedType.vector([_lanes(t)], scalar_of(t)) for t in types)
        if len({_lanes(t) * bit_width(scalar_of(t)) for t in types}) > 1:
            raise NotRunnable(f"'{value.type}' has become '{type_}'")
        into = "vector.shape_cast" if isinstance(value.type, ShapedType) else "vector.broadcast"
        value = self.cast("vector.bitcast", self.cast(into, value, old), new)
        if isinstance(type_, ShapedType):
            return self.cast("vector.shape_cast", value, type_)
        return self.define(type_, f"vector.extract {value}[0] : {type_} from {new}")

    def binary(self, operation: str, a: Named, b: Named) -> Named:
        return self.define(a.type, f"{operation} {a}, {b} : {a.type}")

    def test(self, comparison: str, a: Named, b: Named) -> Named:
        return self.define(I1, f"arith.{comparison}, {a}, {b} : {a.type}")

    # Making values.

    def number(self, bits: int, type_: Attribute = INDEX) -> Named:
        is_float = isinstance(type_, FloatType)
        value = FloatAttr.from_bits(bits, type_) if is_float else IntegerAttr.get(bits, type_)
        return self.define(type_, f"arith.constant {value}")

    def constant(
        self, type_: Attribute, shape: Sequence[int], elements: Sequence[Element]
    ) -> Named:
        """Of any type but a memref."""
        number = scalar_of(type_)
        if isinstance(type_, ComplexType):
            real, imaginary = (self.number(bits, number) for bits in elements[0])
            return self.define(type_, f"complex.create {real}, {imaginary} : {type_}")
        if not isinstance(type_, ShapedType):
            return self.number(elements[0][0], type_)
        exact = type_ if type_.kind == _VECTOR else ShapedType.tensor(shape, type_.element)
        made = (
            f"arith.constant {dense(exact, elements)}" if elements else f"tensor.empty() : {exact}"
        )
        return self.cast("tensor.cast", self.define(exact, made), type_)

    def table(self, element: Attribute, elements: Sequence[Element]) -> Named:
        """A buffer that cannot be written."""
        contents = dense(ShapedType.tensor([len(elements)], element), elements)
        type_ = ShapedType.memref([len(elements)], element)
        if contents not in self._known:
            name = self._known[contents] = f"@table{len(self._known)}"
            properties = f'sym_name = "{name[1:]}", type = {type_}, initial_value = {contents}'
            self._globals.append(f'"memref.global"() <{{constant, {properties}}}> : () -> ()')
        return self.define(type_, f"memref.get_global {self._known[contents]} : {type_}")

    def identity(self, type_: Attribute) -> Attribute:
        """A function that returns its argument, through which nothing is folded."""
        if type_ not in self._known:
            name = self._known[type_] = f"unfolded{len(self._known)}"
            signature = f"(%x: {type_}) -> {type_}"
            self._globals.append(f"func.func private @{name}{signature} {{ return %x : {type_} }}")
        return SymbolRefAttr.get(self._known[type_])

    def counter(self, name: str) -> Named:
        """A global `i64` that starts as zero."""
        type_ = ShapedType.memref([], I64)
        if name not in self._known:
            self._known[name] = name
            self._globals.append(f"memref.global @{name} : {type_} = dense<0>")
        return self.define(type_, f"memref.get_global @{name} : {type_}")

    def load(self, counter: Named) -> Named:
        return self.define(I64, f"memref.load {counter}[] : {counter.type}")

    def store(self, value: Named, counter: Named) -> None:
        self.line(f"memref.store {value}, {counter}[] : {counter.type}")

    def increment(self, name: str) -> Named:
        """Returns what it was."""
        counter = self.counter(name)
        old = self.load(counter)
        self.store(self.binary("arith.addi", old, self.number(1, I64)), counter)
        return old

    # Reading values.

    def sizes(self, value: Named) -> list[Named]:
        type_ = value.type
        if not isinstance(type_, ShapedType):
            return []
        if type_.kind == _VECTOR:
            return [self.number(prod(type_.shape))] if type_.shape else []
        dialect = "tensor" if type_.kind == _TENSOR else "memref"
        return [
            self.number(size)
            if size >= 0
            else self.define(INDEX, f"{dialect}.dim {value}, {self.number(d)} : {type_}")
            for d, size in enumerate(type_.shape or ())
        ]

    @contextmanager
    def each_index(self, sizes: Sequence[Named]) -> Iterator[list[Named]]:
        index = [self.fresh(INDEX) for _ in sizes]
        zero, one = (self.number(0), self.number(1)) if sizes else (None, None)
        with ExitStack() as loops:
            for i, size in zip(index, sizes, strict=True):
                loops.enter_context(self.inside(f"scf.for {i} = {zero} to {size} step {one}"))
            yield index

    def numbers_at(self, value: Named, index: Sequence[Named]) -> list[Named]:
        """A vector is read as if it had one dimension."""
        type_, number = value.type, scalar_of(value.type)
        if isinstance(type_, ShapedType):
            if type_.kind == _VECTOR and type_.shape:
                flat = ShapedType.vector([prod(type_.shape)], type_.element)
                value = self.cast("vector.shape_cast", value, flat)
            reader = {_VECTOR: "vector.extract", _TENSOR: "tensor.extract", _MEMREF: "memref.load"}
            types = f"{type_.element} from {value.type}" if type_.kind == _VECTOR else type_
            text = f"{reader[type_.kind]} {value}[{', '.join(map(str, index))}] : {types}"
            value = self.define(type_.element, text)
        if not isinstance(value.type, ComplexType):
            return [value]
        return [self.define(number, f"complex.{p} {value} : {value.type}") for p in ("re", "im")]

    def bits(self, number: Named) -> Named:
        """As an integer. All NaNs are alike, since arithmetic may give any."""
        if number.type is INDEX:
            return self.cast("arith.index_cast", number, I64)
        if not isinstance(number.type, FloatType):
            return number
        integer = IntegerType.get(number.type.width)
        own, ones = self.cast("arith.bitcast", number, integer), self.number(-1, integer)
        is_nan = self.test("cmpf uno", number, number)
        return self.define(integer, f"arith.select {is_nan}, {ones}, {own} : {integer}")

    def words(self, number: Named) -> list[Named]:
        """Its bits in `i64`s, from the highest down."""
        bits = self.bits(number)
        width = bit_width(bits.type)
        if width <= I64.width:
            return [self.cast("arith.extui" if width == 1 else "arith.extsi", bits, I64)]
        shifts = (self.number(shift, bits.type) for shift in reversed(range(0, width, I64.width)))
        return [self.cast("arith.trunci", self.binary("arith.shrui", bits, s), I64) for s in shifts]

    # Printing and comparing.

    def shown(self, numbers: Sequence[Named]) -> Shown:
        formats, words = [], []
        for number in numbers:
            if isinstance(number.type, FloatType) and number.type.name in _DIGITS:
                formats.append(f"%.{_DIGITS[number.type.name]}g")
                words.append(self.cast("arith.extf", number, FloatType.get("f64")))
            else:
                own = self.words(number)
                formats.append("%lld" if len(own) == 1 else "0x" + "%016llx" * len(own))
                words += own
        return Shown(", ".join(formats), words)

    def print(self, *pieces: str | Shown) -> None:
        form = "".join(p.replace("%", "%%") if isinstance(p, str) else p.format for p in pieces)
        if form not in self._known:
            name = self._known[form] = f"@text{len(self._known)}"
            text = StringAttr.get(form + "\0")
            self._globals.append(f"llvm.mlir.global internal constant {name}({text})")
        address = self.fresh(I64)
        self.line(f"{address} = llvm.mlir.addressof {self._known[form]} : !llvm.ptr")
        words = [word for piece in pieces if isinstance(piece, Shown) for word in piece.words]
        values = ", ".join(map(str, (address, *words)))
        types = ", ".join(("!llvm.ptr", *(str(word.type) for word in words)))
        callee = "vararg(!llvm.func<i32 (ptr, ...)>)"
        self.define(I64, f"llvm.call @printf({values}) {callee} : ({types}) -> i32")

    def _any_differs(self, old: Sequence[Named], new: Sequence[Named]) -> Named:
        tests = [self.test("cmpi ne", *map(self.bits, pair)) for pair in zip(old, new, strict=True)]
        found = tests[0]
        for test in tests[1:]:
            found = self.binary("arith.ori", found, test)
        return found

    def report(self, differs: Named, *pieces: str | Sequence[Named]) -> None:
        with self.inside(f"scf.if {differs}"):
            is_early = self.test("cmpi slt", self.increment("total"), self.number(MAX_LINES, I64))
            with self.inside(f"scf.if {is_early}"):
                self.print(*(p if isinstance(p, str) else self.shown(p) for p in pieces), "\n")

    def compare(self, subject: str, old: Named, new: Named, counts: Sequence[bool]) -> None:
        """`counts` tells for each element, in row-major order, whether to compare it."""
        self.line(f"// {subject!a}")
        sizes, others = self.sizes(old), self.sizes(new)
        with ExitStack() as blocks:
            if isinstance(old.type, ShapedType) and min(old.type.shape or (0,)) < 0:
                differs = self._any_differs(sizes, others)
                self.report(differs, f"sizes of {subject}: source ", sizes, "; target ", others)
                agree = self.binary("arith.xori", differs, self.number(1, I1))
                blocks.enter_context(self.inside(f"scf.if {agree}"))
            index = blocks.enter_context(self.each_index(sizes))
            numbers = self.numbers_at(old, index), self.numbers_at(new, index)
            differs = self._any_differs(*numbers)
            if not all(counts):
                place = self.number(0)
                for i, size in zip(index, sizes, strict=True):
                    place = self.binary("arith.addi", self.binary("arith.muli", place, size), i)
                (mask,) = self.numbers_at(self.table(I1, [[int(c)] for c in counts]), [place])
                # Unlike `andi`, this stops poison.
                differs = self.define(I1, f"arith.select {mask}, {differs}, {mask} : i1")
            where: list[str | Sequence[Named]] = [" at [", index, "]"] if index else []
            self.report(differs, subject, *where, ": source ", numbers[0], "; target ", numbers[1])

    def expect(self, subject: str, number: Named, bits: int) -> None:
        """It is not counted as a difference, since it rests on our reading of the source."""
        wanted = self.number(bits, number.type)
        with self.inside(f"scf.if {self._any_differs([number], [wanted])}"):
            pieces = (self.shown([number]), f", but {EXPECTED} ", self.shown([wanted]))
            self.print(f"{subject}: the compiled source gives ", *pieces, "\n")

    def print_total(self) -> None:
        self.print(TOTAL, self.shown([self.load(self.counter("total"))]), "\n")
