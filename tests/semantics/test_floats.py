"""The float operations at every format, bit for bit against LLVM's code and APFloat."""

import math
import random
import re
from fractions import Fraction
from functools import cache
from itertools import product
from typing import NamedTuple

import pytest
from support.functions import RUNNER_FLAGS, example, function, run
from support.mlir import UNREGISTERED, mlir_output, mlir_run, needs_mlir, needs_runner

from irdlvm.prove.accuracy import settle
from irdlvm.prove.following import follow
from irdlvm.prove.query import behaviour
from irdlvm.prove.samples import random_value, special_values
from irdlvm.semantics.layout import POISON, Layout
from irdlvm.semantics.machine import Machine
from irdlvm.semantics.values import FLOAT_SORTS
from irdlvm.terms.language import FALSE, TRUE, Rewriter, equal
from irdlvm.terms.primitives import Sort

NATIVE = ("f16", "bf16", "f32", "f64", "f80", "f128")
ARITHMETIC = "addf subf mulf divf remf maximumf minimumf maxnumf minnumf"
ROUNDINGS = "floor ceil trunc round roundeven"
INTRINSICS = "acos asin atan cos cosh exp exp2 log log10 log2 sin sinh tan tanh rsqrt"
LIBM = "acosh asinh atanh cbrt erf erfc expm1 log1p"
# APFloat rounds to a whole number by adding one that these formats cannot hold, so the floor of 1
# comes out as 0 or NaN. It also widens the NaN of f8E8M0FNU to an infinity.
MISFOLDED = {
    "f6E2M3FN": {"math.floor", "math.ceil", "math.roundeven"},
    "f8E3M4": {"math.floor", "math.ceil", "math.roundeven"},
    "f8E8M0FNU": {"math.roundeven", "arith.extf"},
}


class Form(NamedTuple):
    """An operation on %a, %b and %c."""

    text: str
    operands: tuple[str, ...]
    result: str


def sort_of(name):
    return FLOAT_SORTS.get(name) or Sort(int(name[1:]))


def uniform(name, count, t):
    return Form(f"{name} {', '.join(['%a', '%b', '%c'][:count])} : {t}", (t,) * count, t)


def cast(name, old, new):
    return Form(f"arith.{name} %a : {old} to {new}", (old,), new)


def exact_forms(t, others):
    yield from (uniform(f"arith.{name}", 2, t) for name in ARITHMETIC.split())
    yield from (uniform(f"math.{name}", 1, t) for name in (*ROUNDINGS.split(), "absf"))
    yield from (uniform("arith.negf", 1, t), uniform("math.copysign", 2, t))
    yield from (Form(f"arith.cmpf {p}, %a, %b : {t}", (t, t), "i1") for p in ("olt", "ueq"))
    yield Form(f"arith.select %c, %a, %b : {t}", (t, t, "i1"), t)
    for integer in ("i8", "i64"):
        yield from (cast(name, integer, t) for name in ("sitofp", "uitofp"))
        yield from (cast(name, t, integer) for name in ("fptosi", "fptoui"))
    for other in others:
        if sort_of(other).width > sort_of(t).width:
            yield from (cast("extf", t, other), cast("truncf", other, t))


def rows(form, count):
    sorts, rng = [sort_of(t) for t in form.operands], random.Random(form.text)
    found = [(value,) for value in special_values(sorts[0])] if len(sorts) == 1 else []
    draws = (lambda sort: rng.choice(special_values(sort)), lambda sort: random_value(sort, rng))
    found += [tuple(rng.choice(draws)(sort) for sort in sorts) for _ in range(count)]
    if sum(sort.width for sort in sorts) <= 8:
        found = list(product(*(range(sort.mask + 1) for sort in sorts)))
    if "numf" in form.text:  # We read a signalling NaN as a quiet one, and LLVM may not.
        found = [row for row in found if not any(map(is_signalling, sorts, row))]
    # On the encodings of f80 that are not canonical, the processor and APFloat do not agree.
    return [row for row in found if all(map(is_usual, sorts, row))]


def is_signalling(sort, bits):
    form = sort.format
    return form.has_infinity and form.is_nan(bits) and not bits & form.least_normal >> 1


def is_usual(sort, bits):
    form = sort.float_format
    if form is None or not form.stores_leading_one:
        return True
    return bool(bits & form.least_normal) == (bits & ~form.sign >= 2 * form.least_normal)


@cache
def meaning(form):
    arguments = ", ".join(f"%{name}: {t}" for name, t in zip("abc", form.operands, strict=False))
    text = function("f", f"({arguments}) -> {form.result}", f"%r = {form.text}")
    operation, layout = next(example().context.parse(text).checked().children()), Layout(example())
    inputs = operation.regions[0].blocks[0].arguments
    data = [layout.new_input("", value.type, may_be_poison=False) for value in inputs]
    return [datum[0].value for datum in data], behaviour(Machine(layout), operation, data)


def allows(form, row, bits):
    """Whether the meaning, with its choices and its accuracy, admits this result."""
    inputs, seen = meaning(form)
    ((value, poison),) = seen.results
    given = {variable: variable.like(b) for variable, b in zip(inputs, row, strict=True)}
    chosen = follow([(value, value.like(bits))], {choice.variable for choice in seen.choices})
    fixed = Rewriter(given | chosen)(poison | equal(value, bits))
    return fixed is TRUE or settle(fixed) is not FALSE


def disagreements(cases, results):
    wrong = {}
    for (form, row), bits in zip(cases, results, strict=True):
        if bits is not None and not allows(form, row, bits & sort_of(form.result).mask):
            wrong.setdefault(form.text, []).append((*map(hex, row), hex(bits)))
    return {text: (len(found), found[0]) for text, found in wrong.items()}


def as_integer(value, name, t):
    """The line that gives `value` the name `%name` and an integer type, and that type."""
    bits = f"i{sort_of(t).width}"
    return f"%{name} = arith.bitcast {value} : {t} to {bits}", bits


@needs_mlir
@pytest.mark.parametrize("t", [t for t in FLOAT_SORTS if t != "f8E5M3FNU"])  # MLIR 22 lacks it.
def test_constant_folding_agrees(t):
    forms = exact_forms(t, ("f8E4M3FN", "f16", "f32", "f128"))
    cases = [(form, row) for form in forms for row in rows(form, 40)]
    # What is poison here has no encoding in APFloat.
    cases = [(form, row) for form, row in cases if not is_poison(form, row)]
    lines = []
    for i, (form, row) in enumerate(cases):
        for name, own, bits in zip("abc", form.operands, row, strict=False):
            lines.append(f"%{name}{i} = arith.constant 0x{bits:X} : {own}")
        line, integer = as_integer(f"%r{i}", f"i{i}", form.result)
        text = re.sub(r"%\w", rf"\g<0>{i}", form.text)
        lines += [f"%r{i} = {text}", line, f'"t.use"(%i{i}) : ({integer}) -> ()']
    program = "\n".join(["func.func @f() {", *lines, "return }"])
    folded = mlir_output(program, UNREGISTERED, "--canonicalize")
    constants = re.findall(r"(%\S+) = arith.constant (true|false|-?\d+ : i)", folded)
    known = {name: {"true": 1, "false": 0}.get(n) or to_int(n) for name, n in constants}
    results = [known.get(name) for name in re.findall(r'"t.use"\((\S+)\)', folded)]
    assert sum(result is not None for result in results) > len(cases) // 2
    wrong = disagreements(cases, results)
    assert {text.split()[0] for text in wrong} <= MISFOLDED.get(t, set()), wrong


def to_int(text):
    return 0 if text == "false" else int(text.split()[0])


def is_poison(form, row):
    inputs, seen = meaning(form)
    given = {variable: variable.like(bits) for variable, bits in zip(inputs, row, strict=True)}
    return Rewriter(given)(seen.results[0].poison) is TRUE


def driver(name, form):
    """A function that takes the bits of the operands, and prints those of the result in halves."""
    names = "abc"[: len(form.operands)]
    arguments = [f"%in_{n}: i{sort_of(t).width}" for n, t in zip(names, form.operands, strict=True)]
    line, integer = as_integer("%r", "bits", form.result)
    lines = [
        f"func.func @{name}({', '.join(arguments)}) {{",
        *(
            f"%{n} = arith.bitcast %in_{n} : i{sort_of(t).width} to {t}"
            for n, t in zip(names, form.operands, strict=True)
        ),
        f"%r = {form.text}",
        line,
        f"%wide = arith.extui %bits : {integer} to i256",
        "func.call @show(%wide) : (i256) -> ()",
    ]
    return "\n".join([*lines, "return }"])


PRELUDE = """
func.func private @printU64(i64)
func.func private @printNewline()
func.func @show(%bits: i256) {
  %half = arith.constant 64 : i256
  %upper = arith.shrui %bits, %half : i256
  %high = arith.trunci %upper : i256 to i64
  %low = arith.trunci %bits : i256 to i64
  func.call @printU64(%high) : (i64) -> ()
  func.call @printNewline() : () -> ()
  func.call @printU64(%low) : (i64) -> ()
  func.call @printNewline() : () -> ()
  return
}"""


@needs_runner
@pytest.mark.parametrize("t", NATIVE)
def test_mlir_runner_agrees(t):
    forms = [*exact_forms(t, NATIVE), uniform("math.sqrt", 1, t), uniform("math.fma", 3, t)]
    if t in ("f80", "f128"):  # LLVM crashes on these.
        forms = [form for form in forms if "imumf" not in form.text]
    if t == "bf16":  # The runner's libraries have no routine for these.
        forms = [form for form in forms if form.operands[0] not in ("f80", "f128")]
    forms += [uniform(f"math.{name}", 1, t) for name in INTRINSICS.split()]
    forms += [uniform(f"math.{name}", 2, t) for name in ("powf", "atan2")]
    assert run_natively(forms, "--convert-math-to-llvm") == {}


@needs_runner
def test_the_c_library_agrees():
    forms = [uniform(f"math.{name}", 1, t) for name in LIBM.split() for t in ("f32", "f64")]
    assert run_natively(forms, "--convert-math-to-libm") == {}


def run_natively(forms, lowering):
    """Where mlir-runner disagrees."""
    cases = [(form, row) for form in forms for row in rows(form, 50 * len(form.operands) - 40)]
    calls = []
    for i, (form, row) in enumerate(cases):
        types = [f"i{sort_of(own).width}" for own in form.operands]
        values = [f"%v{i}_{place}" for place in range(len(row))]
        calls += map("{} = arith.constant {} : {}".format, values, row, types)
        call = f"func.call @f{forms.index(form)}({', '.join(values)})"
        calls.append(f"{call} : ({', '.join(types)}) -> ()")
    drivers = [driver(f"f{i}", form) for i, form in enumerate(forms)]
    program = "\n".join([PRELUDE, *drivers, "func.func @main() {", *calls, "return }"])
    passes = [lowering, "--convert-to-llvm", "--reconcile-unrealized-casts"]
    halves = [*map(int, mlir_run(program, passes, *RUNNER_FLAGS).split())]
    results = [high << 64 | low for high, low in zip(halves[::2], halves[1::2], strict=True)]
    return disagreements(cases, results)


def test_the_comparison_sees_a_payload_and_an_error_beyond_accuracy():
    negate, sine = uniform("arith.negf", 1, "f32"), uniform("math.sin", 1, "f32")
    assert allows(negate, (0x7FC00001,), 0xFFC00001)
    assert not allows(negate, (0x7FC00001,), 0xFFC00000)
    errors = [e for e in range(-9, 10) if allows(sine, (0x3F800000,), 0x3F576AA4 + e)]
    assert errors == list(range(-4, 5))


@pytest.mark.parametrize("t", FLOAT_SORTS)
def test_text_reads_back_as_the_same_bits(t):
    sort, rng = FLOAT_SORTS[t], random.Random(0)
    for bits in (*special_values(sort), *(rng.getrandbits(sort.width) for _ in range(100))):
        assert sort.format.parse(sort.format.text(bits)) == bits


@pytest.mark.parametrize(
    ("form", "arguments", "expected"),
    [
        (uniform("arith.divf", 2, "f128"), ("1", "3"), "0." + "3" * 34),
        (uniform("math.sqrt", 1, "f80"), ("1e4000",), "1e+2000"),
        (uniform("math.exp", 1, "f128"), ("1e4000",), "inf"),
        (uniform("arith.maximumnumf", 2, "f32"), ("nan", "-0.0"), "-0.0"),
        (uniform("arith.minimumnumf", 2, "f32"), ("0.0", "-0.0"), "-0.0"),
        (uniform("arith.flush_denormals", 1, "f32"), ("-1e-40",), "-0.0"),
        (uniform("arith.addf", 2, "f8E5M3FNU"), ("1.125", "0.125"), "1.2"),
        (uniform("arith.subf", 2, "f8E5M3FNU"), ("1", "2"), "poison"),
        (uniform("arith.subf", 2, "f8E5M3FNU"), ("1", "1"), "0.0"),
        (uniform("arith.addf", 2, "f8E5M3FNU"), ("0xFE", "0xFE"), "nan"),
        (cast("extf", "f8E5M3FNU", "f32"), ("0xFE",), "114688.0"),
        (cast("convertf", "bf16", "f16"), ("1e6",), "inf"),
        (Form("arith.addf %a, %b upward : f32", ("f32",) * 2, "f32"), ("1", "1e-45"), "1.0000001"),
        (Form("arith.subf %a, %b downward : f64", ("f64",) * 2, "f64"), ("1", "1"), "-0.0"),
        (Form("arith.addf %a, %b downward : f16", ("f16",) * 2, "f16"), ("0", "0"), "0.0"),
        (Form("arith.divf %a, %b toward_zero : f32", ("f32",) * 2, "f32"), ("1", "3"), "0.3333333"),
        (Form("arith.mulf %a, %b toward_zero : f16", ("f16",) * 2, "f16"), ("6e4", "2"), "65504.0"),
        (uniform("math.powf", 2, "f128"), ("0.5", "1e4000"), "0.0"),
        (uniform("math.exp", 1, "f8E4M3FN"), ("7",), "nan"),
        (uniform("math.exp", 1, "f4E2M1FN"), ("6",), "6.0"),
        (uniform("math.log", 1, "f4E2M1FN"), ("0",), "poison"),
        (uniform("math.log2", 1, "f8E8M0FNU"), ("0.5",), "poison"),
        (uniform("arith.negf", 1, "f32"), ("nan:0x7FA00001",), "nan:0xFFA00001"),
        (uniform("arith.negf", 1, "f32"), ("nan",), "-nan"),
        (Form("math.fpowi %a, %b : f32, i8", ("f32", "i8"), "f32"), ("-0.0", "-3"), "-inf"),
        (Form("math.fpowi %a, %b : f32, i8", ("f32", "i8"), "f32"), ("nan", "0"), "1.0"),
        (Form("math.fpowi %a, %b : f32, i8", ("f32", "i8"), "f32"), ("-2", "-3"), "-0.125"),
        (Form("arith.scaling_extf %a, %b : f4E2M1FN, f32 to f16", ("f4E2M1FN", "f32"), "f16"),
         ("1.5", "7"), "12.0"),
        (Form("arith.scaling_truncf %a, %b downward : f32, f8E8M0FNU to f4E2M1FN",
              ("f32", "f8E8M0FNU"), "f4E2M1FN"), ("23", "4"), "4.0"),
    ],
)  # fmt: skip
def test_known_results(form, arguments, expected):
    inputs = ", ".join(f"%{name}: {t}" for name, t in zip("abc", form.operands, strict=False))
    assert run(f"({inputs}) -> {form.result}", f"%r = {form.text}", *arguments).texts == (expected,)


def test_python_values_are_exact_and_must_exist_in_the_format():
    third = run("(%x: f128) -> f128", "return %x : f128", Fraction(1, 3)).values[0]
    assert 0 < abs(third - Fraction(1, 3)) < 2**-114
    clamp = "%r = math.clampf %x to [%low, %high] : f32"
    assert run("(%x: f32, %low: f32, %high: f32) -> f32", clamp, 1, 3, 2).values == (POISON,)
    for t, value in (("f4E2M1FN", math.inf), ("f8E8M0FNU", -1), ("f32", "nan:0x1"), ("f16", "1e")):
        with pytest.raises(ValueError, match="is not a value of type"):
            run(f"(%x: {t}) -> {t}", f"return %x : {t}", value)
