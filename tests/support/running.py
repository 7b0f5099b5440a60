"""Checking a function's meaning: its formula against runs, and runs against mlir-runner."""

import math
from itertools import islice, product
from typing import NamedTuple

from irdlvm.ir import INDEX, FloatType, ShapedType
from irdlvm.prove.behaviour import Side, new_arguments
from irdlvm.prove.samples import Evaluator, small_inputs
from irdlvm.prove.smt.exact import Encoding
from irdlvm.prove.smt.running import solve
from irdlvm.semantics import UndefinedBehaviour
from irdlvm.semantics.accesses import contents
from irdlvm.semantics.definitions import signature_of, symbol_name
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout, Setting
from irdlvm.semantics.shaped import to_tensor
from irdlvm.semantics.tensors import every_index, numbers
from irdlvm.semantics.values import element_of, is_buffer
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, Rewriter, all_of, equal, in_order, same, variables_of
from support.functions import RUNNER_FLAGS
from support.mlir import mlir_run

BOUND = 3


class Observed(NamedTuple):
    """Each value is a tensor. A scalar has rank zero."""

    arguments: list
    outputs: list  # The results, and then the arguments that are buffers.


class Run(NamedTuple):
    values: dict
    observed: Observed | None  # None if it is undefined.
    is_in_doubt: bool


def observe(machine, function):
    layout, signature = machine.layout, signature_of(function)

    def tensor(type_, datum):
        if is_buffer(type_):
            return contents(layout, machine.state.memory, datum[0], layout.sorts(type_.element))
        return to_tensor(layout, type_, datum)

    arguments = [*zip(signature.inputs, new_arguments(layout, function), strict=True)]
    if layout.assumption is FALSE:
        return None
    before = [tensor(*pair) for pair in arguments]
    results = machine.execute(function, [datum for _, datum in arguments])
    shown = [
        *zip(signature.results, results, strict=True),
        *(a for a in arguments if is_buffer(a[0])),
    ]
    return Observed(before, [tensor(*pair) for pair in shown])


class Formula:
    """That of a function, for small sizes."""

    def __init__(self, semantics, function, may_overlap=False):
        self.semantics, self.function = semantics, function
        self.setting = Setting(True, False, max_size=BOUND, may_overlap=may_overlap)
        self.layout = Layout(self.semantics, 64, self.setting)
        self.machine = Side(self.layout)
        self.outputs = observe(self.machine, function).outputs
        self.stops = [self.machine.undefined, self.machine.beyond]
        self.witnesses = [v for v in variables_of(self.stops) if v.name.startswith("witness")]
        self._stops = Evaluator(self.stops)

    def runs(self, count):
        for values in islice(small_inputs(self.layout, (), 0), count):
            indices = (
                v for v in values if v.sort == self.layout.index and v.name.startswith("input")
            )
            values |= {index: values[index] % 4 for index in indices}
            fixed = Layout(self.semantics, 64, self.setting._replace(values=values))
            try:
                observed = observe(Interpreter(fixed), self.function)
            except UndefinedBehaviour:
                observed = None
            for unknown, known in zip(self.layout.shared, fixed.shared, strict=True):
                # A run replaces strides under which elements would overlap.
                values |= dict(zip(unknown.grid.strides, numbers(known.grid.strides), strict=True))
            if fixed.assumption is TRUE:
                yield Run(values, observed, bool(fixed.doubts))

    def stops_at(self, values):
        """Whether it is undefined, and whether it goes past the bound, for some witness."""
        places = product(range(2 * BOUND + 1), repeat=len(self.witnesses))
        rows = [self._stops(values | dict(zip(self.witnesses, p, strict=True))) for p in places]
        return [any(column) for column in zip(*rows, strict=True)]

    def agreement(self, outputs):
        """That it has the shapes and the elements of a run, if it chooses as a run does."""
        claims = []
        for ours, theirs in zip(self.outputs, outputs, strict=True):
            claims += map(equal, ours.shape, theirs.shape)
            for index in every_index(theirs.shape):
                for a, b in zip(ours.at(index), theirs.at(index), strict=True):
                    claims.append(equal(a.poison, b.poison) & (b.poison | same(a.value, b.value)))
        plainly = Rewriter()
        for choice in self.machine.choices:
            plainly.done[choice.variable] = plainly(choice.default)
        return plainly(all_of(claims))

    def check(self, count, enough):
        """It agrees with runs, both when it is evaluated and when it is solved."""
        claims = []
        for values, observed, _ in self.runs(count):
            is_undefined, is_beyond = self.stops_at(values)
            assert is_beyond or is_undefined == (observed is None), values
            if not is_beyond and observed is not None:
                claims.append((values, self.agreement(observed.outputs)))
                assert Evaluator([claims[-1][1]])(values) == [1], values
            if len(claims) == enough:
                break
        assert len(claims) >= 3
        values, claim = max(claims, key=lambda pair: len(in_order([pair[1]])))
        terms = in_order([claim])
        inputs = [
            term for term in terms if term.kind in (Kind.VARIABLE, Kind.READ) or term.function
        ]
        given = all_of(map(equal, inputs, Evaluator(inputs)(values)))
        assert solve(Encoding().script(given & claim), 60).status == "sat"
        assert solve(Encoding().script(given & ~claim), 60).status == "unsat"


class Driver:
    """A `main` that repeats runs under mlir-runner, and prints every size and element."""

    def __init__(self):
        self._lines, self._expected = [], []

    def _emit(self, text):
        self._lines.append(f"%v{len(self._lines)} = {text}")
        return f"%v{len(self._lines) - 1}"

    def _constant(self, term, type_):
        text = f"{term.value:#x}" if term.sort.is_float else term.sort.signed(term.value)
        return self._emit(f"arith.constant {text} : {type_}")

    def _subscripts(self, index):
        return ", ".join(self._constant(i, INDEX) for i in index)

    def _argument(self, type_, tensor):
        places = [*every_index(tensor.shape)]
        elements = [self._constant(tensor.at(i)[0].value, element_of(type_)) for i in places]
        if not isinstance(type_, ShapedType):
            return elements[0]
        if type_.kind == "!builtin.vector":
            return self._emit(f"vector.from_elements {', '.join(elements)} : {type_}")
        own = ShapedType.memref(numbers(tensor.shape), type_.element)
        buffer = self._emit(f"memref.alloc() : {own}")
        for place, element in zip(places, elements, strict=True):
            self._lines.append(
                f"memref.store {element}, {buffer}[{self._subscripts(place)}] : {own}"
            )
        if is_buffer(type_):
            return self._emit(f"memref.cast {buffer} : {own} to {type_}")
        fixed = ShapedType.tensor(own.shape, type_.element)
        made = self._emit(f"bufferization.to_tensor {buffer} restrict : {own} to {fixed}")
        return self._emit(f"tensor.cast {made} : {fixed} to {type_}")

    def _print(self, value, type_, label, term):
        if isinstance(type_, FloatType):
            value = self._emit(f"arith.bitcast {value} : {type_} to i{type_.width}")
        if type_ is INDEX:
            value = self._emit(f"arith.index_cast {value} : index to i64")
        elif type_.width < 64:
            value = self._emit(f"arith.extui {value} : i{type_.width} to i64")
        self._lines.append(f"func.call @show({value}) : (i64) -> ()")
        self._expected.append((label, term))

    def _show(self, value, type_, tensor, label):
        dialect = type_.kind.removeprefix("!builtin.")
        for d, size in enumerate(tensor.shape if dialect != "vector" else ()):
            dimension = self._constant(size.like(d), INDEX)
            self._print(
                self._emit(f"{dialect}.dim {value}, {dimension} : {type_}"), INDEX, label, size
            )
        for index in every_index(tensor.shape):
            ((term, poison),), own = tensor.at(index), value
            if dialect == "vector":
                own = self._emit(
                    f"vector.extract {value}{numbers(index)} : {type_.element} from {type_}"
                )
            elif isinstance(type_, ShapedType):
                read = "memref.load" if is_buffer(type_) else "tensor.extract"
                own = self._emit(f"{read} {value}[{self._subscripts(index)}] : {type_}")
            if poison is FALSE:
                self._print(own, element_of(type_), f"{label} at {numbers(index)}", term)

    def add(self, function, observed):
        name, signature = symbol_name(function), signature_of(function)
        values = [*map(self._argument, signature.inputs, observed.arguments)]
        call = f"func.call @{name}({', '.join(values)}) : {signature}"
        results = [f"%r{len(self._lines)}_{i}" for i in range(len(signature.results))]
        self._lines.append(f"{', '.join(results)} = {call}" if results else call)
        shown = [*zip(results, signature.results, strict=True)]
        shown += [pair for pair in zip(values, signature.inputs, strict=True) if is_buffer(pair[1])]
        for number, (pair, tensor) in enumerate(zip(shown, observed.outputs, strict=True)):
            self._show(*pair, tensor, f"output {number} of @{name}")

    def differences(self, functions, passes):
        """A function with "approximate" in its name may be off in its last bits."""
        program = "\n".join([functions, _SHOW, "func.func @main() {", *self._lines, "return }"])
        printed = map(int, mlir_run(program, passes, *RUNNER_FLAGS).split())
        return [
            (label, hex(term.value), hex(bits))
            for (label, term), bits in zip(self._expected, printed, strict=True)
            if not _agrees(term, bits, "approximate" in label)
        ]


_SHOW = """
func.func private @printU64(i64)
func.func private @printNewline()
func.func @show(%x: i64) {
  func.call @printU64(%x) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}"""


def _agrees(term, bits, is_approximate):
    if same(term, term.like(bits)) is TRUE:
        return True
    is_loose = is_approximate and term.sort.is_float
    return is_loose and math.isclose(
        *map(term.sort.format.decode, (term.value, bits)), rel_tol=1e-5
    )
