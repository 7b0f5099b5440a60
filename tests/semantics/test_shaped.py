"""Tensors, buffers and scf: a run against mlir-runner, and the formula against a run."""

from functools import cache
from itertools import islice, product
from pathlib import Path
from random import Random

import pytest
from support.functions import RUNNER_FLAGS, example
from support.mlir import mlir_run, needs_runner

from irdlvm.ir import INDEX, ShapedType
from irdlvm.prove.behaviour import Side, new_arguments
from irdlvm.prove.samples import Evaluator, small_inputs
from irdlvm.prove.smt.exact import Encoding
from irdlvm.prove.smt.running import solve
from irdlvm.semantics import POISON, UndefinedBehaviour, run_function
from irdlvm.semantics.accesses import contents
from irdlvm.semantics.definitions import functions_by_path, signature_of
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout, Setting
from irdlvm.semantics.shaped import to_tensor
from irdlvm.semantics.tensors import every_index, numbers
from irdlvm.semantics.values import is_buffer
from irdlvm.terms.kinds import Kind
from irdlvm.terms.language import FALSE, TRUE, all_of, equal, in_order, variables_of

TEXT = Path(__file__).with_name("shaped_programs.mlir").read_text(encoding="utf-8")
NAMES = [line.split()[1].partition("(")[0] for line in TEXT.splitlines() if line[:9] == "func.func"]
BOUND = 3
# These are effects: a transfer runs beside the program, and an address is not modelled.
EFFECTS = {"dma_start", "dma_wait", "extract_aligned_pointer_as_index"}


@cache
def functions():
    return functions_by_path(example().context.parse(TEXT).checked())[0]


def test_every_operation_has_a_meaning_and_is_tried():
    semantics, dialects = example(), ("tensor", "memref", "bufferization", "scf")
    known = {o.name for name in dialects for o in semantics.context.dialect(name).operations}
    known -= {f"memref.{name}" for name in (*EFFECTS, "global")}
    assert {name for name in known if not semantics.has_meaning(name)} == set()
    assert known - {o.name for function in functions().values() for o in function.walk()} == set()


def execute(machine, function):
    """The results and the buffers that are arguments, each as a tensor. A scalar has rank zero."""
    layout, signature = machine.layout, signature_of(function)
    arguments = new_arguments(layout, function)
    if layout.assumption is FALSE:
        return None
    results = machine.execute(function, arguments)
    tensors = [to_tensor(layout, *pair) for pair in zip(signature.results, results, strict=True)]
    return tensors + [
        contents(layout, machine.state.memory, datum[0], layout.sorts(type_.element))
        for type_, datum in zip(signature.inputs, arguments, strict=True)
        if is_buffer(type_)
    ]


class Formula:
    def __init__(self, name, may_overlap):
        self.function = functions()[name]
        self.setting = Setting(True, False, max_size=BOUND, may_overlap=may_overlap)
        self.layout = Layout(example(), 64, self.setting)
        self.machine = Side(self.layout)
        self.tensors = execute(self.machine, self.function)
        self.stops = [self.machine.undefined, self.machine.beyond]
        self.witnesses = [v for v in variables_of(self.stops) if v.name.startswith("witness")]
        self._stops = Evaluator(self.stops)

    def runs(self, count):
        """Small inputs, with the tensors that a run gives, or None if it is undefined."""
        for values in islice(small_inputs(self.layout, (), 0), count):
            indices = (v for v in values if v.sort.width == 64 and v.name.startswith("input"))
            values |= {index: values[index] % 4 for index in indices}
            fixed = Layout(example(), 64, self.setting._replace(values=values))
            try:
                tensors = execute(Interpreter(fixed), self.function)
            except UndefinedBehaviour:
                tensors = None
            for unknown, known in zip(self.layout.shared, fixed.shared, strict=True):
                # A run replaces strides under which elements would overlap.
                values |= dict(zip(unknown.grid.strides, numbers(known.grid.strides), strict=True))
            if fixed.assumption is TRUE:
                yield values, tensors

    def stops_at(self, values):
        """Whether it is undefined, and whether it goes past the bound, for some witness."""
        places = product(range(2 * BOUND + 1), repeat=len(self.witnesses))
        rows = [self._stops(values | dict(zip(self.witnesses, p, strict=True))) for p in places]
        return [any(column) for column in zip(*rows, strict=True)]

    def agreement(self, tensors):
        """That it has the shapes and the elements of those of a run."""
        claims = []
        for ours, theirs in zip(self.tensors, tensors, strict=True):
            claims += map(equal, ours.shape, theirs.shape)
            for index in every_index(theirs.shape):
                for a, b in zip(ours.at(index), theirs.at(index), strict=True):
                    claims.append(equal(a.poison, b.poison) & (b.poison | equal(a.value, b.value)))
        return all_of(claims)


@pytest.mark.parametrize("name", NAMES)
def test_the_formula_agrees_with_a_run(name):
    has_buffers = sum(map(is_buffer, signature_of(functions()[name]).inputs)) > 1
    formula, defined = Formula(name, may_overlap=has_buffers), []
    for values, tensors in formula.runs(150):
        is_undefined, is_beyond = formula.stops_at(values)
        if not is_beyond:
            assert is_undefined == (tensors is None), values
        if not is_beyond and tensors is not None and len(defined) < 25:
            defined.append((values, formula.agreement(tensors)))
            assert Evaluator([defined[-1][1]])(values) == [1], values
    assert len(defined) >= 3
    values, claim = max(defined, key=lambda pair: len(in_order([pair[1]])))
    inputs = [term for term in in_order([claim]) if term.kind in (Kind.VARIABLE, Kind.READ)]
    given = all_of(map(equal, inputs, Evaluator(inputs)(values)))
    assert solve(Encoding().script(given & claim), 60).status == "sat"
    assert solve(Encoding().script(given & ~claim), 60).status == "unsat"


PASSES = (
    "--convert-elementwise-to-linalg",
    "--one-shot-bufferize=bufferize-function-boundaries",
    "--convert-bufferization-to-memref", "--expand-realloc", "--memref-expand",
    "--convert-linalg-to-loops",
    "--scf-forall-to-for", "--expand-strided-metadata", "--lower-affine", "--convert-scf-to-cf",
    "--convert-to-llvm", "--reconcile-unrealized-casts",
)  # fmt: skip


class Driver:
    """A `main` that calls the functions on constants, and prints every size and element."""

    def __init__(self):
        self.lines = []

    def emit(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def index(self, value):
        return self.emit(f"arith.constant {value} : index")

    def argument(self, type_, given):
        if type_ is INDEX:
            return self.index(given)
        shape, elements = given
        own = ShapedType.memref(shape, type_.element)
        buffer = self.emit(f"memref.alloc() : {own}")
        for place, element in zip(product(*map(range, shape)), elements, strict=True):
            value, indices = self.emit(f"arith.constant {element} : i32"), map(self.index, place)
            self.lines.append(f"memref.store {value}, {buffer}[{', '.join(indices)}] : {own}")
        if is_buffer(type_):
            return self.emit(f"memref.cast {buffer} : {own} to {type_}")
        fixed = ShapedType.tensor(shape, type_.element)
        tensor = self.emit(f"bufferization.to_tensor {buffer} restrict : {own} to {fixed}")
        return self.emit(f"tensor.cast {tensor} : {fixed} to {type_}")

    def show(self, value, cast):
        wide = self.emit(f"arith.{cast} {value} : {'i32' if cast == 'extsi' else 'index'} to i64")
        self.lines += [
            f"func.call @printI64({wide}) : (i64) -> ()",
            "func.call @printNewline() : () -> ()",
        ]

    def show_all(self, value, type_, text):
        """Returns what should be printed, with None for poison."""
        sizes, _, rest = text.rpartition(":")
        elements = [
            None if e == "poison" else int(e) for e in rest.strip(" []").replace(",", "").split()
        ]
        if not isinstance(type_, ShapedType):
            self.show(value, "extsi")
            return elements
        shape = [*map(int, sizes.split("x"))] if sizes else list(type_.shape)
        shape = [len(elements)] if shape == [-1] else shape
        dialect, read = ("memref", "load") if is_buffer(type_) else ("tensor", "extract")
        for d in range(len(shape)):
            self.show(self.emit(f"{dialect}.dim {value}, {self.index(d)} : {type_}"), "index_cast")
        for place in product(*map(range, shape)):
            indices = ", ".join(map(self.index, place))
            self.show(self.emit(f"{dialect}.{read} {value}[{indices}] : {type_}"), "extsi")
        return shape + elements


def random_arguments(types, random):
    common = random.randint(2, 3)
    for type_ in types:
        if type_ is INDEX:
            yield random.choice((0, 1, 1, 2))
            continue
        shape = [n if n >= 0 else random.choice((common, common, 1, 4)) for n in type_.shape]
        yield shape, [random.randint(-99999, 99999) for _ in product(*map(range, shape))]


def as_text(argument):
    if isinstance(argument, int):
        return argument
    return f"{'x'.join(map(str, argument[0]))}: {argument[1]}"


@needs_runner
def test_mlir_runner_agrees():
    driver, expected, random = Driver(), [], Random(0)
    lowered = [name for name in NAMES if "unlowered" not in name]
    for name in lowered:
        function, runs = functions()[name], 0
        signature = signature_of(function)
        for _ in range(200):
            arguments = [*random_arguments(signature.inputs, random)]
            try:
                execution = run_function(example(), function, [*map(as_text, arguments)])
            except UndefinedBehaviour:
                continue
            values = [*map(driver.argument, signature.inputs, arguments)]
            call, count = (
                f"func.call {name}({', '.join(values)}) : {signature}",
                len(signature.results),
            )
            results = [f"%r{len(driver.lines)}_{i}" for i in range(count)]
            driver.lines.append(f"{', '.join(results)} = {call}" if results else call)
            shown = [*zip(results, signature.results, execution.texts, strict=True)]
            buffers = (
                pair for pair in zip(values, signature.inputs, strict=True) if is_buffer(pair[1])
            )
            shown += [(*pair, b.text) for pair, b in zip(buffers, execution.buffers, strict=True)]
            expected += [(name, arguments, n) for row in shown for n in driver.show_all(*row)]
            runs += 1
            if runs == 3:
                break
        assert runs == 3, name
    kept = [part for part in TEXT.split("\n\n") if "@unlowered" not in part]
    prelude = "func.func private @printI64(i64)\nfunc.func private @printNewline()"
    program = "\n".join([*kept, prelude, "func.func @main() {", *driver.lines, "return }"])
    printed = map(int, mlir_run(program, PASSES, *RUNNER_FLAGS).split())
    rows = zip(expected, printed, strict=True)
    assert [(*row, theirs) for row, theirs in rows if row[-1] not in (None, theirs)][:1] == []


@pytest.mark.parametrize(
    ("name", "arguments", "results"),
    [
        ("@unlowered_bits", ["[1, -1]"], ("[-2147483647, 2147483647]",)),
        (
            "@unlowered_gathering",
            ["[[1, 2], [3, 4], [5, 6]]", 2, 0],
            ("2x2: [5, 6, 1, 2]", "3x2: [5, 6, 3, 4, 1, 2]"),
        ),
        ("@unlowered_owning", ["[7]", 0, 0], ("7", "1")),
        ("@unlowered_owning", ["[7]", 1, 1], ("7", "0")),
    ],
)
def test_what_mlir_opt_does_not_lower(name, arguments, results):
    assert run_function(example(), functions()[name], arguments).texts == results


@pytest.mark.parametrize(
    ("name", "arguments", "reason"),
    [
        ("@slices", ["[[1, 2], [3, 4]]", 0, 2, 2], "the slice is out of bounds"),
        ("@generating", ["[1, 2]", 2], "the index is out of bounds"),
        ("@generating", ["[1, 0]", 1], "division by zero"),
        ("@unlowered_casts", ["[[1]]"], "the shape is not that of"),
        ("@tiles", ["[[1, 2], [3, 4]]", 0], "two trips insert one element"),
        ("@unlowered_gathering", ["[[1], [2]]", 1, 1], "the coordinates repeat"),
        ("@bytes", ["[1, 2, 3, 4]", 0], "outside the allocation"),
        ("@lifetimes", ["[1]", 1, 1], "the buffer has been freed"),
        ("@unlowered_owning", ["[7]", 0, 1], "the buffer has been freed"),
        ("@in_parallel", ["[1, 2]", "[0, 0]", 0], "two of its trips race"),
    ],
)
def test_undefined_behaviour_is_named(name, arguments, reason):
    with pytest.raises(UndefinedBehaviour, match=reason):
        run_function(example(), functions()[name], arguments)


def test_memory_that_was_never_written_is_poison():
    execution = run_function(example(), functions()["@bytes"], [[5], 0])
    assert execution.values == (POISON, 5)
    assert [(buffer.name, buffer.value) for buffer in execution.buffers] == [("%m", [5])]


@pytest.mark.parametrize("given", ["[1, 2]", "[[1], [2, 3]]", "2x2: [1]", "[[x]]", "1x1x1: [1]"])
def test_an_argument_must_have_a_shape_of_its_type(given):
    with pytest.raises(ValueError, match=r"tensor<|'i32'"):
        run_function(example(), functions()["@unlowered_casts"], [given])
