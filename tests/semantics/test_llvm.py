"""Every meaning of the llvm dialect: a run against the solver's encoding, and against LLVM."""

import math
import re
from functools import cache
from itertools import islice

import pytest
from support.functions import RUNNER_FLAGS, example, run
from support.mlir import mlir_run, needs_runner

from irdlvm.ir import ShapedType
from irdlvm.prove.behaviour import behaviour
from irdlvm.prove.samples import Evaluator, sample_inputs
from irdlvm.prove.smt.exact import Encoding
from irdlvm.prove.smt.running import solve
from irdlvm.semantics import POISON, AssertionFailed, Undecided, UndefinedBehaviour
from irdlvm.semantics.definitions import signature_of
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.operations import MEANINGS
from irdlvm.terms.language import TRUE, Rewriter, all_of, equal, in_order, to_bits, variable

V, W, F, MASK = "vector<4xi8>", "vector<2xi8>", "vector<4xf32>", "vector<4xi1>"
NESTED = "!llvm.struct<(i8, array<2 x vector<2xi8>>, f32)>"
PREDICATES = "eq ne slt sle sgt sge ult ule ugt uge"
FLOAT_PREDICATES = "_false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno _true"


def program(inputs, result, body):
    """The arguments are %a, %b and %c. The body has its lines between semicolons, and sets %r."""
    arguments = ", ".join(f"%{name}: {type_}" for name, type_ in zip("abc", inputs, strict=False))
    lines = [*map(str.strip, body.split(";")), f"llvm.return %r : {result}"]
    return f"llvm.func @f({arguments}) -> {result} {{\n" + "\n".join(lines) + "\n}"


def one(name, inputs, result, properties=""):
    operands = ", ".join(f"%{name}" for name in "abc"[: len(inputs)])
    properties = properties and f"<{{{properties}}}>"
    call = f'"llvm.{name}"({operands}) {properties} : ({", ".join(inputs)}) -> {result}'
    return program(inputs, result, f"%r = {call}")


def alike(names, arity, types, *properties):
    for name in names.split():
        yield from (one(name, [type_] * arity, type_) for type_ in types if not properties)
        yield from (one(name, [t] * arity, t, p) for t in types for p in properties)


def integers():
    types, flags = ("i8", "i64", W), [f"overflowFlags = {n} : i32" for n in (1, 2)]
    yield from alike("add sub mul shl sdiv udiv srem urem and or xor lshr ashr", 2, types)
    yield from alike("add sub mul shl", 2, ["i8"], *flags)
    yield from alike("sdiv udiv lshr ashr", 2, ["i8"], "isExact")
    yield from alike("or", 2, ["i8"], "isDisjoint")
    yield from alike("intr.smin intr.smax intr.umin intr.umax intr.expect", 2, ["i32"])
    yield from alike("intr.expect.with.probability", 2, ["i32"], "prob = 0.5 : f64")
    yield from alike("intr.fshl intr.fshr", 3, ("i8", "i24", W))
    yield from alike("intr.ctpop intr.bitreverse freeze", 1, ("i7", "i32", W))
    yield from alike("intr.bswap", 1, ("i16", "i48"))
    for truth in ("false", "true"):
        yield from alike("intr.abs", 1, ["i8"], f"is_int_min_poison = {truth}")
        yield from alike("intr.ctlz intr.cttz", 1, ["i16"], f"is_zero_poison = {truth}")
    for sign in "su":
        yield one(f"intr.{sign}cmp", ["i8", "i8"], "i2")
        for name in ("add", "sub", "shl"):
            yield from alike(f"intr.{sign}{name}.sat", 2, ("i8", "i64"))
        for name in ("add", "sub", "mul"):
            for type_, flag in (("i32", "i1"), (V, MASK)):
                pair = f"!llvm.struct<({type_}, {flag})>"
                yield one(f"intr.{sign}{name}.with.overflow", [type_] * 2, pair)
    for predicate in PREDICATES.split():
        yield program(["i8"] * 2, "i1", f'%r = llvm.icmp "{predicate}" %a, %b : i8')
    yield from (one("trunc", ["i16"], "i8", flag) for flag in ("", *flags))
    yield from (one("zext", ["i8"], "i32", flag) for flag in ("", "nonNeg"))
    yield one("sext", ["i1"], "i32")
    yield from (one("select", [condition, V, V], V) for condition in ("i1", MASK))


def floats():
    exact = "sqrt fabs floor ceil trunc round roundeven rint nearbyint"
    inexact = "acos asin atan cos cosh exp exp2 log log10 log2 sin sinh tan tanh"
    binary = "maximum minimum maxnum minnum copysign pow atan2"
    yield from alike("fadd fsub fmul fdiv", 2, ("f16", "f64"))
    yield from alike("frem", 2, ["f16"])
    yield from alike("fadd", 2, ["f32"], "fastmathFlags = #llvm.fastmath<nnan, ninf, nsz>")
    yield from alike("fneg", 1, ["f32"])
    for names, arity in ((exact, 1), (inexact, 1), (binary, 2), ("fma fmuladd", 3)):
        yield from alike(" ".join(f"intr.{name}" for name in names.split()), arity, ["f32"])
    yield one("intr.powi", ["vector<2xf32>", "i32"], "vector<2xf32>")
    yield one("intr.sincos", ["f32"], "!llvm.struct<(f32, f32)>")
    yield one("select", ["i1", "f32", "f32"], "f32", "fastmathFlags = #llvm.fastmath<nnan>")
    for predicate in FLOAT_PREDICATES.split():
        yield program(["f32"] * 2, "i1", f'%r = llvm.fcmp "{predicate}" %a, %b : f32')
    for mask in (*(1 << bit for bit in range(10)), 3, 504, 0b1010110110):
        yield one("intr.is.fpclass", ["f32"], "i1", f"bit = {mask} : i32")
    for type_ in ("f32", "f64"):
        yield one("intr.ldexp", [type_, "i32"], type_)
        yield one("intr.frexp", [type_], f"!llvm.struct<({type_}, i32)>")
    yield from (one(f"intr.{n}", ["f32"], "i64") for n in ("lround", "llround", "lrint", "llrint"))
    yield from (one(name, ["f32"], "i16") for name in ("fptosi", "fptoui"))
    yield from (one(name, ["i32"], "f32") for name in ("sitofp", "uitofp"))
    yield one("uitofp", ["i32"], "f32", "nonNeg")
    yield one("fpext", ["f32"], "f64")
    yield one("fptrunc", ["f64"], "f32")
    cast = "%r = llvm.intr.experimental.constrained.fp"
    yield program(["f64"], "f32", f"{cast}trunc %a tonearest ignore : f64 to f32")
    yield program(["f32"], "f64", f"{cast}ext %a ignore : f32 to f64")


def vectors():
    for old, new in (("i32", V), (V, "f32"), (MASK, "i4"), ("vector<3xi16>", "vector<2xi24>")):
        yield one("bitcast", [old], new)
    yield one("extractelement", [V, "i3"], "i8")
    yield one("insertelement", [V, "i8", "i3"], V)
    yield one("shufflevector", [W, W], V, "mask = array<i32: 3, -1, 0, 2>")
    yield one("shufflevector", [W, W], V, "mask = array<i32: 0, 0, 0, 0>")
    for name in ["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]:
        yield one(f"intr.vector.reduce.{name}", [V], "i8")
    for name in ("fmin", "fmax", "fminimum", "fmaximum"):
        yield one(f"intr.vector.reduce.{name}", [F], "f32")
    for name in ("fadd", "fmul"):
        yield one(f"intr.vector.reduce.{name}", ["f32", "vector<2xf32>"], "f32")
    yield one("intr.vector.extract", [V], W, "pos = 2 : i64")
    yield one("intr.vector.insert", [V, W], V, "pos = 2 : i64")
    yield one("intr.vector.interleave2", [W, W], V)
    yield one("intr.vector.deinterleave2", [V], f"!llvm.struct<({W}, {W})>")
    yield one("intr.get.active.lane.mask", ["i8", "i8"], MASK)
    yield one("intr.stepvector", [], V)


def others():
    yield one("extractvalue", [NESTED], W, "position = array<i64: 1, 1>")
    yield one("insertvalue", [NESTED, W], NESTED, "position = array<i64: 1, 0>")
    yield one("mlir.zero", [], NESTED)
    for value, type_ in (
        ("-3 : i8", "i32"),
        ("true", "i8"),
        ("4294967298 : index", "i32"),
        ("0.1 : f32", "f32"),
        ("1.5 : f8E4M3FN", "i8"),
        ('"ab"', "!llvm.array<2 x i8>"),
        ("[1 : i8, 2.0 : f32]", "!llvm.struct<(i8, f32)>"),
        ("dense<[[1, 2], [3, -4]]> : vector<2x2xi8>", f"!llvm.array<2 x {W}>"),
        ("dense<-7> : vector<2xindex>", "vector<2xi64>"),
    ):
        yield one("mlir.constant", [], type_, f"value = {value}")
    for start in ("undef", "poison"):
        yield program(["i8"], W, f"""%u = llvm.mlir.{start} : {W};
            %zero = llvm.mlir.constant(0 : i32) : i32;
            %v = llvm.insertelement %a, %u[%zero : i32] : {W};
            %r = llvm.shufflevector %v, %u [0, 0] : {W}""")  # fmt: skip
    yield program(["i2", "i8", "i1"], "i8", """%one = llvm.mlir.constant(1 : i8) : i8;
        llvm.switch %a : i2, ^other [0: ^end(%b : i8), -1: ^end(%one : i8)];
        ^other: llvm.cond_br %c, ^double, ^never;
        ^never: llvm.unreachable;
        ^double: llvm.intr.assume %c : i1; %d = llvm.add %b, %b : i8; llvm.br ^end(%d : i8);
        ^end(%r: i8):""")  # fmt: skip


GROUPS = {group.__name__: group for group in (integers, floats, vectors, others)}


class Case:
    def __init__(self, text):
        self.text, self.layout = text, Layout(example())
        self.function = next(example().context.parse(text).checked().children())
        self.signature = signature_of(self.function)
        arguments = [self.layout.new_input("", type_) for type_ in self.signature.inputs]
        self.formula = behaviour(Machine(self.layout), self.function, arguments)
        scalars = [scalar for datum in arguments for scalar in datum]
        self.inputs, self.poison = [s.value for s in scalars], [s.poison for s in scalars]
        self.choices = [choice.variable for choice in self.formula.choices]
        self.calls = [term for term in in_order(self.formula.terms) if term.function]

    def samples(self, count):
        variables = [*self.inputs, *self.choices]
        endless = sample_inputs(variables, self.poison, [], len(self.text))
        for values in islice(endless, 10, 10 + 7 * count if self.inputs else 11, 7):
            yield {v: values.get(v, 0) for v in (*variables, *self.poison)}

    def interpret(self, values):
        """The scalars of the results, or None for undefined behaviour."""
        fixed = self.layout.fixed({v: v.like(value) for v, value in values.items()})
        interpreter = Interpreter(fixed, [choice.like(values[choice]) for choice in self.choices])
        try:
            return behaviour(interpreter, self.function, [i.datum for i in fixed.inputs]).results
        except UndefinedBehaviour:
            return None


@cache
def cases(group):
    return [*map(Case, GROUPS[group]())]


def test_every_meaning_is_tried():
    tried = {op.name for group in GROUPS for case in cases(group) for op in case.function.walk()}
    untried = {name for name in MEANINGS if name.startswith("llvm.")} - tried
    # LLVM compiles some of these for no machine here. The tests of proofs have them.
    elsewhere = (
        "call intr.trap intr.vscale intr.ssa.copy intr.dbg.value intr.dbg.declare intr.dbg.label"
    )
    assert untried == {f"llvm.{name}" for name in elsewhere.split()}


@pytest.mark.parametrize("group", GROUPS)
def test_solver_agrees_with_the_interpreter(group):
    for chunk in range(0, len(cases(group)), 30):
        given, agreed = [], []
        for case in cases(group)[chunk : chunk + 30]:
            samples = list(case.samples(2))
            for values in (*samples, *({**samples[0], flag: 1} for flag in case.poison[-1:])):
                # Each sample gets variables of its own, so that one query holds them all.
                copy = Rewriter({v: variable(v.sort, f"{v.name}_{len(agreed)}") for v in values})
                given += [equal(to_bits(copy(v)), value) for v, value in values.items()]
                given += map(equal, map(copy, case.calls), Evaluator(case.calls)(values))
                results, undefined = case.interpret(values), copy(case.formula.undefined)
                claim = undefined if results is None else ~undefined
                for seen, formula in zip(results or (), case.formula.results, strict=False):
                    claim &= equal(copy(formula.poison), seen.poison)
                    claim &= seen.poison | equal(copy(formula.value), seen.value)
                agreed.append(claim)
        assert solve(Encoding().script(all_of(given) & all_of(agreed)), 200).status == "sat"
        assert solve(Encoding().script(all_of(given) & ~all_of(agreed)), 200).status == "unsat"


class Driver:
    """A function that takes and prints each scalar as the bits in an i64."""

    def __init__(self, name, case):
        self.layout, self.lines, self.count = case.layout, [], 0
        operands = ", ".join([self.build(type_) for type_ in case.signature.inputs])
        inputs = ", ".join(map(str, case.signature.inputs))
        (result,) = case.signature.results
        self.print(self.value(f"llvm.call @{name}({operands}) : ({inputs}) -> {result}"), result)
        arguments = ", ".join(f"%a{i}: i64" for i in range(self.count))
        head = f"llvm.func @try_{name}({arguments}) {{"
        self.text = "\n".join([case.text.replace("@f", f"@{name}"), head, *self.lines])
        self.text += "\nllvm.return\n}"

    def value(self, text):
        self.lines.append(f"%v{len(self.lines)} = {text}")
        return f"%v{len(self.lines) - 1}"

    def cast(self, name, operand, old, new):
        is_same = str(old) == str(new)
        return operand if is_same else self.value(f"llvm.{name} {operand} : {old} to {new}")

    def members(self, type_):
        """The kind of its parts, and the position and the type of each."""
        if isinstance(type_, ShapedType):
            lanes = (
                self.value(f"llvm.mlir.constant({i} : i32) : i32") for i in range(*type_.shape)
            )
            return "element", [(f"{lane} : i32", type_.element) for lane in lanes]
        return "value", [*enumerate(self.layout.parts(type_) or ())]

    def build(self, type_):
        kind, members = self.members(type_)
        if not members:
            self.count += 1
            bits = self.cast("trunc", f"%a{self.count - 1}", "i64", f"i{type_.width}")
            return self.cast("bitcast", bits, f"i{type_.width}", type_)
        whole = self.value(f"llvm.mlir.poison : {type_}")
        for place, member in members:
            whole = self.value(
                f"llvm.insert{kind} {self.build(member)}, {whole}[{place}] : {type_}"
            )
        return whole

    def print(self, whole, type_):
        kind, members = self.members(type_)
        for place, member in members:
            self.print(self.value(f"llvm.extract{kind} {whole}[{place}] : {type_}"), member)
        if not members:
            bits = self.cast("bitcast", whole, type_, f"i{type_.width}")
            bits = self.cast("zext", bits, f"i{type_.width}", "i64")
            self.lines.append(f"llvm.call @printU64({bits}) : (i64) -> ()")
            self.lines.append("llvm.call @printNewline() : () -> ()")


def is_comparable(case, values):
    """Libraries differ at the edges of the inexact functions, and promise no accuracy there."""
    return not case.calls or all(
        0.05 < abs(v.sort.format.decode(values[v])) < 10 if v.sort.is_float else values[v] < 9
        for v in case.inputs
    )


def is_allowed(ours, theirs, is_inexact):
    if ours.poison is TRUE or ours.value.value == theirs:
        return True
    if not ours.value.sort.is_float:
        return False
    a, b = map(ours.value.sort.format.decode, (ours.value.value, theirs))
    return (math.isnan(a) and math.isnan(b)) or (is_inexact and math.isclose(a, b, rel_tol=1e-5))


@needs_runner
@pytest.mark.parametrize("group", GROUPS)
def test_mlir_runner_agrees_with_the_interpreter(group):
    functions, calls, expected = [], [], []
    for number, case in enumerate(cases(group)):
        functions.append(Driver(f"f{number}", case).text)
        samples = (v for v in case.samples(3000) if is_comparable(case, v))
        before = len(expected)
        for values in islice(samples, 2 if case.calls else 20):
            values |= dict.fromkeys(case.poison, 0)
            # LLVM may choose as it likes, so only what no choice changes is compared.
            runs = [
                case.interpret(values | {c: c.sort.mask * n for c in case.choices}) for n in (0, 1)
            ]
            if runs[0] is None:
                continue
            names = [f"%c{len(calls)}_{i}" for i in range(len(case.inputs))]
            lines = [
                f"{name} = llvm.mlir.constant({values[v]} : i64) : i64"
                for name, v in zip(names, case.inputs, strict=True)
            ]
            types = ", ".join(["i64"] * len(names))
            lines.append(f"llvm.call @try_f{number}({', '.join(names)}) : ({types}) -> ()")
            calls.append("\n".join(lines))
            inputs = [hex(values[v]) for v in case.inputs]
            for first, second in zip(*runs, strict=True):
                is_open = not is_allowed(first, second.value.value, is_inexact=False)
                expected.append((case, inputs, first.spoiled(TRUE) if is_open else first))
        is_compared = any(ours.poison is not TRUE for _, _, ours in expected[before:])
        assert is_compared, case.text
    prelude = "llvm.func @printU64(i64)\nllvm.func @printNewline()"
    text = "\n".join([prelude, *functions, "llvm.func @main() {", *calls, "llvm.return\n}"])
    printed = map(int, mlir_run(text, (), *RUNNER_FLAGS).split())
    wrong = {
        case.text: (inputs, hex(ours.value.value), hex(theirs))
        for (case, inputs, ours), theirs in zip(expected, printed, strict=True)
        if not is_allowed(ours, theirs, bool(case.calls))
    }
    assert wrong == {}


@pytest.mark.parametrize(
    ("operation", "x", "expected"),
    [
        ("llvm.or disjoint %x, %x : i8", 1, POISON),
        ("llvm.or disjoint %x, %x : i8", 0, 0),
        ("llvm.add %x, %x overflow<nsw> : i8", 64, POISON),
        ("llvm.add %x, %x overflow<nuw> : i8", 64, -128),
        ('"llvm.intr.abs"(%x) <{is_int_min_poison = true}> : (i8) -> i8', -128, POISON),
        ('"llvm.intr.cttz"(%x) <{is_zero_poison = true}> : (i8) -> i8', 0, POISON),
        ("llvm.intr.ushl.sat(%x, %x) : (i8, i8) -> i8", 8, POISON),
        ("llvm.freeze %x : i8", POISON, 0),
        ("llvm.intr.ssa.copy %x : i8", 5, 5),
        ('"llvm.intr.vscale"() : () -> i8', 0, 1),
        ("llvm.mlir.undef : i8", 0, 0),
    ],
)
def test_where_poison_arises(operation, x, expected):
    assert run("(%x: i8) -> i8", f"%r = {operation}", x).values == (expected,)


def test_a_trap_is_a_defined_way_to_stop():
    with pytest.raises(AssertionFailed, match="trap"):
        run("()", "llvm.intr.trap; return")


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ("%r = llvm.intr.bswap(%x) : (i8) -> i8", "even number of bytes"),
        ("%r = llvm.xor %x, %x {isDisjoint} : i8", "isDisjoint"),
        ("llvm.br ^b(%x : i8) {loop_annotation = #llvm.loop_annotation<>}; ^b(%r: i8):", "loop_a"),
        (
            "%f = llvm.sitofp %x : i8 to f32; %r = llvm.freeze %x : i8;"
            "%h = llvm.intr.experimental.constrained.fptrunc %f upward ignore : f32 to f16",
            "to nearest",
        ),
        (
            "%f = llvm.sitofp %x : i8 to f32; %r = llvm.freeze %x : i8;"
            "%h = llvm.intr.experimental.constrained.fptrunc %f upward strict : f32 to f16",
            "exceptions",
        ),
    ],
)
def test_what_has_no_meaning_is_named(body, named):
    with pytest.raises(Undecided, match=re.escape(named)):
        run("(%x: i8) -> i8", body, 1)
