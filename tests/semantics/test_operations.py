"""Every built-in operation: the interpreter against the solver's encoding, and against LLVM."""

import math
from functools import cache
from itertools import islice

import pytest
from support.functions import RUNNER_FLAGS, example
from support.mlir import (
    mlir_run,
    needs_runner,
)

from irdlvm.ir import INDEX, UNIT, ComplexType, FloatType, IntegerAttr, StringAttr
from irdlvm.printer import print_ir
from irdlvm.prove.query import behaviour
from irdlvm.prove.samples import Evaluator, sample_inputs
from irdlvm.prove.smt.exact import Encoding
from irdlvm.prove.smt.running import solve
from irdlvm.semantics import UndefinedBehaviour
from irdlvm.semantics.interpreter import Interpreter
from irdlvm.semantics.layout import Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.operations import MEANINGS
from irdlvm.synth.components import Forms
from irdlvm.synth.programs import Kind, function_of
from irdlvm.terms.language import TRUE, Rewriter, all_of, equal, in_order, to_bits, variable

PLAIN = {
    name for name, meaning in MEANINGS.items() if not (meaning.is_control or meaning.is_general)
}
PLAIN = {
    name for name in PLAIN if name.partition(".")[0] in ("arith", "math", "index", "complex", "ub")
}
TYPES = "i1 i8 i32 i64 index f16 bf16 f32 f64 complex<f32> complex<f64>"
CONSTANTS = {
    "arith.constant": [("-3 : i8", "i8"), ("0.1 : f32", "f32"), ("-7 : index", "index")],
    "index.constant": [("-5 : index", "index")],
    "index.bool.constant": [("true", "i1")],
    "complex.constant": [("[0.5 : f32, -2.0 : f32]", "complex<f32>")],
}
FLAGS = {
    "overflowFlags": ["#arith.overflow<nsw>", "#arith.overflow<nuw>"],
    "fastmath": ["#arith.fastmath<nnan, ninf>", "#arith.fastmath<nsz, reassoc>"],
}


@cache
def forms(name):
    """The operation at every valid combination of the test types, with every predicate."""
    semantics = example()
    context, parse = semantics.context, semantics.context.parse_attribute
    if name in CONSTANTS:
        return [Kind(name, (), (parse(t),), (("value", parse(v)),)) for v, t in CONSTANTS[name]]
    return list(Forms(semantics, context.definition(name)).at([*map(parse, TYPES.split())]))


def flagged(kind):
    known = MEANINGS[kind.name].attributes & example().attribute_slots(kind.name).keys()
    parse = example().context.parse_attribute
    extras = [(key, parse(text)) for key in FLAGS.keys() & known for text in FLAGS[key]]
    extras += [(key, UNIT) for key in ("isExact", "nonNeg") if key in known]
    if "roundingmode" in known:
        extras += [("roundingmode", IntegerAttr.get(mode, parse("i32"))) for mode in range(5)]
    return [
        kind._replace(attributes=(*kind.attributes, extra)) for extra in sorted(extras, key=str)
    ]


class Case:
    def __init__(self, kind):
        self.kind, self.function, self.layout = kind, function_of(kind), Layout(example())
        arguments = [self.layout.new_input("", type_) for type_ in kind.operands]
        self.formula = behaviour(Machine(self.layout), self.function, arguments)
        scalars = [scalar for datum in arguments for scalar in datum]
        self.inputs, self.poison = [s.value for s in scalars], [s.poison for s in scalars]
        self.choices = [choice.variable for choice in self.formula.choices]
        self.variables = [*self.inputs, *self.poison, *self.choices]

    def samples(self, count, seed):
        endless = sample_inputs([*self.inputs, *self.choices], self.poison, [], seed)
        for values in islice(endless, 10, 10 + 7 * count if self.inputs else 11, 7):
            yield {v: values.get(v, 0) for v in self.variables}

    def poisoned(self, values):
        return [{**values, flag: 1} for flag in self.poison[-1:]]

    def interpret(self, values):
        """The scalars of the results, or None for undefined behaviour."""
        fixed = self.layout.fixed({v: v.like(value) for v, value in values.items()})
        interpreter = Interpreter(fixed, [choice.like(values[choice]) for choice in self.choices])
        try:
            return behaviour(interpreter, self.function, [i.datum for i in fixed.inputs]).results
        except UndefinedBehaviour:
            return None


def test_the_stock_dialects_are_covered():
    context = example().context
    dialects = map(context.dialect, ("arith", "math", "index", "complex", "ub", "cf"))
    missing = {o.name for d in dialects for o in d.operations if not example().has_meaning(o.name)}
    assert missing == set()


@pytest.mark.parametrize("name", sorted(PLAIN))
def test_solver_agrees_with_the_interpreter(name):
    plain = forms(name)
    kinds = [*plain[:: len(plain) // 12 + 1], *flagged(plain[len(plain) // 2])]
    count = 20 // len(kinds) + 1
    if name == "arith.scaling_truncf":  # Z3 builds a whole divider for each sample.
        kinds, count = [next(kind for kind in plain if str(kind.operands[0]) == "f32")], 1
    given, agreed = _claims(kinds, count)
    assert solve(Encoding().script(given & agreed), 200).status == "sat"
    assert solve(Encoding().script(given & ~agreed), 200).status == "unsat"


def _claims(kinds, count):
    """That the inputs have sample values, and that the formulas give what the interpreter does."""
    given, agreed = [], []
    for seed, kind in enumerate(kinds):
        case = Case(kind)
        calls = [term for term in in_order(case.formula.terms) if term.function]
        samples = list(case.samples(count, seed))
        for values in (*samples, *case.poisoned(samples[0])):
            if any(values[c.variable] for c in case.formula.choices if c.purpose == "fast-math"):
                continue
            # Each sample gets variables of its own, so that one query holds them all.
            copy = Rewriter({v: variable(v.sort, f"{v.name}_{len(agreed)}") for v in values})
            given += [equal(to_bits(copy(v)), value) for v, value in values.items()]
            given += map(equal, map(copy, calls), Evaluator(calls)(values))
            results, undefined = case.interpret(values), copy(case.formula.undefined)
            claim = undefined if results is None else ~undefined
            for seen, formula in zip(results or (), case.formula.results, strict=False):
                claim &= equal(copy(formula.poison), seen.poison)
                claim &= seen.poison | equal(copy(formula.value), seen.value)
            agreed.append(claim)
    assert agreed
    return all_of(given), all_of(agreed)


PASSES = (
    "--math-expand-ops=ops=clampf",
    "--convert-complex-to-standard", "--convert-math-to-funcs", "--convert-scf-to-cf",
    "--convert-math-to-llvm", "--convert-math-to-libm", "--convert-arith-to-llvm",
    "--convert-to-llvm", "--reconcile-unrealized-casts",
)  # fmt: skip
# mlir-opt 22 does not lower these to a value.
NOT_LOWERED = {
    "arith.scaling_extf",
    "arith.scaling_truncf",
    "ub.poison",
    "math.isinf",
    "math.isnormal",
    "complex.bitcast",
    "arith.convertf",
    "arith.flush_denormals",
    "arith.maximumnumf",
    "arith.minimumnumf",
    "arith.subui_extended",
}
# Its expansion in mlir-opt 22 swaps the bounds, so that 1 clamped to [1, 3] is 3.
LOWERED_DIFFERENTLY = {"math.clampf"}


def _scalars(type_):
    return [type_.element] * 2 if isinstance(type_, ComplexType) else [type_]


def _driver(name, case):
    """A function that takes and prints each scalar as the bits in an i64."""
    lines, operands, count = [], [], 0

    def value(text):
        lines.append(f"%v{len(lines)} = {text}")
        return f"%v{len(lines) - 1}"

    def width(type_):
        return case.layout.sorts(type_)[0].width

    def reinterpret(operand, old, new):
        cast = "index_cast" if "index" in (old, new) else "bitcast"
        return value(f"arith.{cast} {operand} : {old} to {new}") if old != new else operand

    for type_ in case.kind.operands:
        parts = []
        for part in _scalars(type_):
            bits, count = f"%a{count}", count + 1
            if width(part) < 64:
                bits = value(f"arith.trunci {bits} : i64 to i{width(part)}")
            parts.append(reinterpret(bits, f"i{width(part)}", str(part)))
        operands.append(
            value(f"complex.create {', '.join(parts)} : {type_}") if parts[1:] else parts[0]
        )
    signature, results = case.function.attributes["function_type"], case.kind.results
    lines.append(f"%r:{len(results)} = func.call @{name}({', '.join(operands)}) : {signature}")
    for i, type_ in enumerate(results):
        for part, getter in zip(_scalars(type_), ("re", "im"), strict=False):
            bits = f"%r#{i}" if part is type_ else value(f"complex.{getter} %r#{i} : {type_}")
            bits = reinterpret(bits, str(part), f"i{width(part)}")
            if width(part) < 64:
                bits = value(f"arith.extui {bits} : i{width(part)} to i64")
            lines += [
                f"func.call @printU64({bits}) : (i64) -> ()",
                "func.call @printNewline() : () -> ()",
            ]
    case.function.attributes["sym_name"] = StringAttr.get(name)
    arguments = ", ".join(f"%a{i}: i64" for i in range(count))
    driver = "\n".join([f"func.func @try_{name}({arguments}) {{", *lines, "return\n}"])
    return print_ir(case.function, example().context) + driver


def _native_cases(name):
    """Up to three forms, in the types that every machine has, and one in a narrow float."""
    narrow = {FloatType.get("f16"), FloatType.get("bf16")}
    all_forms = forms(name)
    usual = [k for k in all_forms if narrow.isdisjoint((*k.operands, *k.results))]
    if any(kind.attributes for kind in usual):
        return [kind for kind in usual if kind.operands == usual[-1].operands]
    usual = [k for k in usual if name != "math.fpowi" or str(k.operands[1]) == "i32"]
    usual = [k for k in usual if "index" in name or INDEX not in k.operands]
    is_exact = name.startswith("arith.") and name != "arith.remf"
    halves = [k for k in all_forms if narrow & {*k.operands, *k.results}] if is_exact else []
    return list(dict.fromkeys([*usual[1 :: max(len(usual) // 2, 1)], usual[-1], *halves[:2]]))


def _is_comparable(case, values, is_inexact):
    sizes = [v.sort.format.decode(values[v]) for v in case.inputs if v.sort.is_float]
    is_moderate = all(0.05 < abs(size) < 10 for size in sizes)
    if is_inexact:  # Libraries differ at the edges, and promise no accuracy there.
        return is_moderate and all(values[v] < 9 for v in case.inputs if not v.sort.is_float)
    return not any(values[flag] for flag in case.poison)


@needs_runner
def test_mlir_runner_agrees_with_the_interpreter():
    functions, calls, expected = [], [], []
    for name in sorted(PLAIN - NOT_LOWERED):
        before = len(expected)
        for kind in _native_cases(name):
            case, label = Case(kind), f"f{len(functions)}"
            functions.append(_driver(label, case))
            is_inexact = any(term.function for term in in_order(case.formula.terms))
            samples = (v for v in case.samples(400, 0) if _is_comparable(case, v, is_inexact))
            for values in islice(samples, 3 if is_inexact else 10):
                results = case.interpret(
                    {**values, **dict.fromkeys([*case.choices, *case.poison], 0)}
                )
                others = case.interpret({**values, **{c: c.sort.mask for c in case.choices}})
                if (
                    results is None
                    or any(s.poison is TRUE for s in results)
                    or (case.choices and others != results)
                ):
                    continue
                numbers = [f"%c{len(calls)}_{i}" for i in range(len(case.inputs))]
                lines = [
                    f"{n} = arith.constant {values[v]} : i64"
                    for n, v in zip(numbers, case.inputs, strict=True)
                ]
                types = ", ".join(["i64"] * len(numbers))
                calls.append(
                    "\n".join(
                        [*lines, f"func.call @try_{label}({', '.join(numbers)}) : ({types}) -> ()"]
                    )
                )
                expected += [
                    (kind, [values[v] for v in case.inputs], s.value, is_inexact) for s in results
                ]
        assert len(expected) > before, name
    prelude = "func.func private @printU64(i64)\nfunc.func private @printNewline()"
    text = "\n".join([prelude, *functions, "func.func @main() {", *calls, "return\n}"])
    text = mlir_run(text, PASSES, *RUNNER_FLAGS)
    wrong = {}
    for (kind, inputs, ours, is_inexact), line in zip(expected, text.split(), strict=True):
        theirs = int(line)
        agree = ours.value == theirs
        if ours.sort.is_float and not agree:
            a, b = map(ours.sort.format.decode, (ours.value, theirs))
            is_close = is_inexact and math.isclose(a, b, rel_tol=1e-4, abs_tol=1e-5)
            agree = is_close or (math.isnan(a) and math.isnan(b))
        if not agree:
            wrong[kind.name] = (
                *map(str, kind.operands),
                [*map(hex, inputs)],
                hex(ours.value),
                hex(theirs),
            )
    assert wrong.keys() <= LOWERED_DIFFERENTLY, wrong
