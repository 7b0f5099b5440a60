import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import count, product
from types import SimpleNamespace

import pytest
from support.functions import PATIENT, check, example, function, pair_text

from irdlvm.diagnostics import LoadError
from irdlvm.ir import IntegerType
from irdlvm.ir.editable import clone
from irdlvm.prove import Options, check_refinement, prove_modules
from irdlvm.prove.smt.exact import Encoding, Inexpressible
from irdlvm.semantics import POISON, UndefinedBehaviour, run_function, symbolic_attribute
from irdlvm.terms.language import all_of, equal, read, variable
from irdlvm.terms.primitives import Sort

F = "(%x: f32) -> f32"
FF = "(%x: f32, %y: f32) -> f32"
I = "(%x: i8) -> i8"  # noqa: E741
II = "(%x: i8, %y: i8) -> i8"
SAME_F, SAME_I = "return %x : f32", "return %x : i8"
ZERO, ONE = "%z = arith.constant 0.0 : f32;", "%o = arith.constant 1.0 : f32;"
BITS = "%b = arith.bitcast %x : f32 to i32;"
COMPLEX = "(%x: complex<f32>, %y: complex<f32>) -> f32"

# In each, the second may replace the first, and not the other way round.
STRICT = {
    "poison": (I, "%r = ub.poison : i8", SAME_I),
    "nsw": (II, "%r = arith.addi %x, %y overflow<nsw> : i8", "%r = arith.addi %x, %y : i8"),
    "exact": (II, "%r = arith.shrsi %x, %y exact : i8", "%r = arith.shrsi %x, %y : i8"),
    "exact division": (II, "%r = arith.divui %x, %y exact : i8", "%r = arith.divui %x, %y : i8"),
    "dead division": (II, f"%q = arith.divui %x, %y : i8; {SAME_I}", SAME_I),
    "dead remainder of the least by -1": (
        I, f"%m = arith.constant -1 : i8; %q = arith.remsi %x, %m : i8; {SAME_I}", SAME_I,
    ),
    "nsz": (F, ZERO + "%r = arith.addf %x, %z fastmath<nsz> : f32", SAME_F),
    "nsz times zero": (
        F, ZERO + "%r = arith.mulf %x, %z fastmath<nnan,nsz> : f32", ZERO + "return %z : f32",
    ),
    "nsz negation": (
        FF,
        "%d = arith.subf %x, %y fastmath<nsz> : f32; %r = arith.negf %d : f32",
        "%r = arith.subf %y, %x : f32",
    ),
    "nsz operand": (
        FF,
        "%n = arith.negf %x fastmath<nsz> : f32; %r = arith.subf %y, %n fastmath<nsz> : f32",
        "%r = arith.addf %y, %x : f32",
    ),
    "nsz divisor": (
        FF, "%r = arith.divf %x, %y fastmath<nsz> : f32", "%r = arith.divf %x, %y : f32",
    ),
    "either zero": (
        FF,
        "%r = arith.maxnumf %x, %y : f32",
        "%c = arith.cmpf olt, %x, %y : f32; %n = math.isnan %x : f32; %d = arith.ori %c, %n : i1;"
        "%r = arith.select %d, %y, %x : f32",
    ),
    "NaN payload": (
        "(%x: i32) -> i32",
        "%f = arith.bitcast %x : i32 to f32; %g = arith.maximumf %f, %f : f32;"
        "%r = arith.bitcast %g : f32 to i32",
        "return %x : i32",
    ),
    "one payload for two": (
        "(%x: f32) -> i32",
        "%f = arith.addf %x, %x : f32; %g = arith.addf %x, %x : f32;"
        "%b = arith.bitcast %f : f32 to i32; %c = arith.bitcast %g : f32 to i32;"
        "%r = arith.xori %b, %c : i32",
        BITS + "%r = arith.xori %b, %b : i32",
    ),
    "sign of NaN": (
        F,
        ONE + "%n = arith.constant 0x7FC00000 : f32; %m = arith.addf %n, %x : f32;"
        "%r = math.copysign %o, %m : f32",
        "%r = arith.constant -1.0 : f32",
    ),
    "branch on poison": (
        "(%c: i1, %x: i8, %y: i8) -> i8",
        "%r = scf.if %c -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }",
        "%r = arith.select %c, %x, %y : i8",
    ),
    "nsz by lane": (
        "(%x: vector<16xf32>) -> vector<16xf32>",
        "%z = arith.constant dense<0.0> : vector<16xf32>;"
        "%r = arith.addf %x, %z fastmath<nsz> : vector<16xf32>",
        "return %x : vector<16xf32>",
    ),
    "poison by lane": (
        "(%x: vector<2xi8>) -> vector<2xi8>",
        "%n = arith.constant dense<[0, 8]> : vector<2xi8>; %r = arith.shli %x, %n : vector<2xi8>",
        "%n = arith.constant dense<[0, 1]> : vector<2xi8>; %r = arith.shli %x, %n : vector<2xi8>",
    ),
}  # fmt: skip

EQUIVALENT = {
    "maxnumf commutes": (FF, "%r = arith.maxnumf %x, %y : f32", "%r = arith.maxnumf %y, %x : f32"),
    "fast commutes": (
        FF,
        "%r = arith.mulf %x, %y fastmath<fast> : f32",
        "%r = arith.mulf %y, %x fastmath<fast> : f32",
    ),
    "same function": (
        FF,
        "%s = arith.addf %x, %y : f32; %r = math.sin %s : f32",
        "%s = arith.addf %y, %x : f32; %r, %c = math.sincos %s : f32",
    ),
    "negation by bits": (
        "(%x: f32) -> i32",
        "%n = arith.negf %x : f32; %r = arith.bitcast %n : f32 to i32",
        BITS + "%s = arith.constant 0x80000000 : i32; %r = arith.xori %b, %s : i32",
    ),
    "poison by part": (
        COMPLEX,
        "%s = complex.add %x, %y : complex<f32>; %r = complex.re %s : complex<f32>",
        "%a = complex.re %x : complex<f32>; %b = complex.re %y : complex<f32>;"
        "%r = arith.addf %a, %b : f32",
    ),
    "switch": (
        II,
        "cf.switch %x : i8, [default: ^e(%y : i8), 3: ^e(%x : i8), -1: ^e(%x : i8)];"
        "^e(%r: i8):; return %r : i8",
        "%a = arith.constant 3 : i8; %b = arith.constant -1 : i8; %p = arith.cmpi eq, %x, %a : i8;"
        "%q = arith.cmpi eq, %x, %b : i8; %c = arith.ori %p, %q : i1;"
        "%r = scf.if %c -> i8 { scf.yield %x : i8 } else { scf.yield %y : i8 }",
    ),
    "loop with an early exit": (
        I,
        "%0 = arith.constant 0 : i8; %1 = arith.constant 1 : i8; %8 = arith.constant 8 : i8;"
        "cf.br ^head(%0 : i8); ^head(%i: i8):; %end = arith.cmpi eq, %i, %8 : i8;"
        "cf.cond_br %end, ^out, ^body; ^body:; %s = arith.shrui %x, %i : i8;"
        "%bit = arith.trunci %s : i8 to i1; %next = arith.addi %i, %1 : i8;"
        "cf.cond_br %bit, ^out, ^head(%next : i8); ^out:; return %i : i8",
        "%c = arith.trunci %x : i8 to i1; scf.if %c {}; %r = math.cttz %x : i8",
    ),
    "division by a reciprocal": (
        "(%x: i32) -> i32",
        "%c = arith.constant 10 : i32; %r = arith.divui %x, %c : i32",
        "%m = arith.constant 3435973837 : i32; %s = arith.constant 3 : i32;"
        "%l, %h = arith.mului_extended %x, %m : i32; %r = arith.shrui %h, %s : i32",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", STRICT)
def test_refinement_goes_one_way(name):
    signature, loose, strict = STRICT[name]
    assert check(signature, loose, strict).verdict == "proved"
    assert check(signature, strict, loose).verdict == "refuted"


@pytest.mark.parametrize("name", EQUIVALENT)
def test_equivalent_functions_refine_each_other(name):
    signature, a, b = EQUIVALENT[name]
    assert [check(signature, *pair).verdict for pair in ((a, b), (b, a))] == ["proved"] * 2


def test_loose_flags_neither_prove_nor_refute():
    signature = "(%x: f32, %y: f32, %z: f32) -> f32"
    left = "%s = arith.addf %x, %y {0} : f32; %r = arith.addf %s, %z {0} : f32".format
    right = "%s = arith.addf %y, %z {0} : f32; %r = arith.addf %x, %s {0} : f32".format
    loose = "fastmath<reassoc>"
    assert check(signature, left(loose), left("")).proved
    for source, target in ((left(loose), right(loose)), (left(""), left(loose))):
        outcome = check(signature, source, target)
        assert outcome.verdict == "undecided"
        assert "fastmath<reassoc>" in outcome.reason
    assert check(signature, left(loose), right(loose), reals=True).holds_over_reals
    assert check(signature, left(""), right(loose)).verdict == "refuted"
    assert check(signature, left(loose), "%r = ub.poison : f32").verdict == "refuted"


def test_uninterpreted_functions_are_named_when_they_matter():
    through_doubles = (
        "%w = arith.extf %x : f32 to f64; %s = math.sin %w : f64; %r = arith.truncf %s : f64 to f32"
    )
    outcome = check(F, "%r = math.sin %x : f32", through_doubles)
    assert (outcome.verdict, "math.sin" in outcome.reason) == ("undecided", True)
    around = "%e = math.exp %x : f32; %r = arith.{} %e, %y : f32".format
    assert check(FF, around("addf"), around("subf")).verdict == "refuted"


def test_complex_magnitude_is_compared_over_the_reals():
    textbook = (
        "%a = complex.re %x : complex<f32>; %b = complex.im %x : complex<f32>;"
        "%p = arith.mulf %a, %a : f32; %q = arith.mulf %b, %b : f32; %s = arith.addf %p, %q : f32;"
        "%r = math.sqrt %s : f32"
    )
    assert check(COMPLEX, "%r = complex.abs %x : complex<f32>", textbook).verdict == "undecided"
    assert check(COMPLEX, "%r = complex.abs %x : complex<f32>", textbook, reals=True).proved


@pytest.mark.parametrize(
    ("steps", "rounded", "exact"),
    [
        ("%s = arith.addf %b, %o : f32; %k = arith.subf %s, %b : f32", "0.0", "1.0"),
        ("%s = arith.addf %b, %o : f32; %c = arith.cmpf ogt, %s, %b : f32;"
         f"{ZERO} %k = arith.select %c, %o, %z : f32", "0.0", "1.0"),
        ("%t = arith.constant 2.0 : f32; %s = math.sqrt %t : f32; %q = arith.mulf %s, %s : f32;"
         "%k = arith.subf %q, %o : f32", "0x3F7FFFFE", "1.0"),
    ],
)  # fmt: skip
def test_constants_are_not_rounded_over_the_reals(steps, rounded, exact):
    # The sums are in another order, so IEEE 754 cannot prove either pair.
    total = "%u = arith.addf %x, %k : f32; %v = arith.addf %u, %y : f32;"
    total += "%r = arith.addf %v, %x : f32"
    source = f"{ONE} %b = arith.constant 1.0e10 : f32; {steps}; {total}"
    target = (
        "%k = arith.constant {} : f32; %u = arith.addf %x, %x : f32;"
        "%v = arith.addf %u, %y : f32; %r = arith.addf %v, %k : f32"
    ).format
    assert check(FF, source, target(rounded), reals=True).verdict == "refuted"
    assert check(FF, source, target(exact), reals=True).verdict == "proved"


def test_a_loose_operation_may_have_more_than_two_results():
    sums = "".join(f"%{n} = arith.addf %x, %y fastmath<reassoc> : f32;" for n in "abc")
    tests = "".join(f"%{p}{q} = arith.cmpf ueq, %{p}, %{q} : f32;" for p, q in ("ab", "bc", "ac"))
    two_agree = sums + tests + "%s = arith.ori %ab, %bc : i1; %r = arith.ori %s, %ac : i1"
    signature = "(%x: f32, %y: f32) -> i1"
    assert check(signature, "%r = arith.cmpf true, %x, %y : f32", two_agree).verdict == "undecided"
    assert check(signature, two_agree, two_agree).proved


def test_index_is_checked_at_both_widths():
    trip = "%i = arith.index_cast %x : i64 to index; %r = arith.index_cast %i : index to i64"
    outcome = check("(%x: i64) -> i64", trip, "return %x : i64")
    assert (outcome.verdict, outcome.index_widths) == ("refuted", (32,))
    assert check("(%x: i64) -> i64", trip, "return %x : i64", index_widths=(64,)).proved
    assert check("(%x: i64) -> i64", trip, trip).index_widths == (64, 32)


def test_an_assertion_must_be_kept():
    signature, body = "(%c: i1, %x: i8) -> i8", f'cf.assert %c, "no"; {SAME_I}'
    assert check(signature, body, body).proved
    assert "fails an assertion" in check(signature, body, SAME_I).reason


def test_assertions_are_told_apart_by_their_messages():
    signature = "(%a: i1, %b: i1, %x: i8) -> i8"
    a, b = 'cf.assert %a, "a";', 'cf.assert %b, "b";'
    assert "different assertions" in check(signature, a + b + SAME_I, b + a + SAME_I).reason
    assert check(signature, a + SAME_I, a.replace('"a"', '"c"') + SAME_I).verdict == "refuted"
    assert check(signature, a + b + a + SAME_I, a + b + SAME_I).proved


@pytest.mark.parametrize(
    "source",
    [
        "%z = arith.constant 0 : i8; %r = arith.divui %x, %z : i8",
        "%n = arith.subi %x, %x : i8; %r = arith.remsi %x, %n : i8",
        "%p = ub.poison : i1; scf.if %p {};" + SAME_I,
    ],
)
def test_a_source_that_is_never_defined_proves_nothing(source):
    outcome = check(I, source, SAME_I)
    assert (outcome.verdict, outcome.is_vacuous) == ("undecided", True)
    assert "undefined for every input" in outcome.reason


def test_one_defined_input_is_enough():
    source = (
        "%k = arith.constant 1234567 : i32; %m = arith.muli %x, %k : i32;"
        "%c = arith.constant 7654321 : i32; %e = arith.cmpi eq, %m, %c : i32;"
        "%d = arith.extui %e : i1 to i32; %r = arith.divui %x, %d : i32"
    )
    assert check("(%x: i32) -> i32", source, "return %x : i32").proved


UNKNOWN = {
    "attribute 'foo.saturate' of 'arith.addi'": "%r = arith.addi %x, %x {foo.saturate} : i8",
    "attribute 'isExact' of 'arith.remui'": "%r = arith.remui %x, %x {isExact} : i8",
    "the encoding of 'tensor<2xi8": f'%v = ub.poison : tensor<2xi8, "packed">; {SAME_I}',
    "'@src' is recursive": "%r = func.call @src(%x) : (i8) -> i8",
    "'builtin.unrealized_conversion_cast'": (
        f"%f = builtin.unrealized_conversion_cast %x : i8 to i16; {SAME_I}"
    ),
    # MLIR's verifiers accept all of these.
    "a region takes 1 arguments, but gets 0": (
        "%i = arith.constant 0 : index;"
        "%r = scf.index_switch %i -> i8 default { ^b(%y: i8): scf.yield %y : i8 }"
    ),
    "an affine map has more or fewer inputs": (
        '"affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, step = 1 : index,'
        "upperBoundMap = affine_map<()[n] -> (4)>, operandSegmentSizes = array<i32: 0, 0, 0>}>"
        f"({{ ^b(%i: index): affine.yield }}) : () -> (); {SAME_I}"
    ),
    "with these arguments of its region": (
        '"affine.parallel"() <{lowerBoundsMap = affine_map<() -> (0)>, steps = [1],'
        "upperBoundsMap = affine_map<() -> (2)>, lowerBoundsGroups = dense<1> : tensor<1xi32>,"
        "upperBoundsGroups = dense<1> : tensor<1xi32>, reductions = []}>"
        f"({{ ^b(%i: f16): %j = arith.addf %i, %i : f16; affine.yield }}) : () -> (); {SAME_I}"
    ),
    "the number of indices": (
        "%m = memref.alloca() : memref<2xi8>;"
        "%r = memref.generic_atomic_rmw %m[] : memref<2xi8>"
        "{ ^b(%y: i8): memref.atomic_yield %y : i8 }"
    ),
}  # fmt: skip


@pytest.mark.parametrize("named", UNKNOWN)
def test_the_unknown_is_undecided_and_named(named):
    outcome = check(I, UNKNOWN[named], UNKNOWN[named])
    assert (outcome.verdict, outcome.exit_status) == ("undecided", 3)
    assert named in outcome.reason
    assert outcome.location.line > 1


def test_an_argument_attribute_is_not_ignored():
    assert "llvm.returned" in check("(%x: i8 {llvm.returned}) -> i8", SAME_I, SAME_I).reason


def test_running_out_of_time_is_undecided():
    source = "%p = arith.mulf %x, %y : f64; %r = arith.remf %p, %y : f64; %a = math.absf %r : f64;"
    source += "%b = math.absf %y : f64; %c = arith.cmpf ogt, %a, %b : f64; return %c : i1"
    outcome = check("(%x: f64, %y: f64) -> i1", source, "%r = arith.constant false", timeout=0.05)
    assert outcome.verdict == "undecided"


def test_a_counterexample_shows_both_sides_and_pickles():
    outcome = check(
        II,
        "%d = arith.subi %x, %y : i8; %r = arith.addi %d, %y : i8",
        "%q = arith.divsi %x, %y : i8; %r = arith.muli %q, %y : i8",
    )
    assert pickle.loads(pickle.dumps(outcome)) == outcome
    x, y = (int(entry.value) for entry in outcome.counterexample.inputs)
    assert [step.value for step in outcome.counterexample.source.steps] == [str(x - y), str(x)]
    assert f"%d = arith.subi %x, %y  -> {x - y}" in str(outcome)
    assert outcome.to_json()["counterexample"]["source"]["results"] == [str(x)]


def test_a_symbolic_attribute_is_an_input_within_its_bounds():
    source = (
        "%k = arith.constant 0 : i8; %c = arith.constant 8 : i8; %r = arith.cmpi slt, %k, %c : i8"
    )
    text = pair_text("() -> i1", source, "%r = arith.constant true")
    old, new = clone(example().context.parse(text).checked()).children()
    constant = next(old.children())
    constant.attributes["value"] = symbolic_attribute("k", IntegerType.get(8), high=7)
    assert check_refinement(example(), old, new, PATIENT).proved
    constant.attributes["value"] = symbolic_attribute("k", IntegerType.get(8), -5, 8)
    (entry,) = check_refinement(example(), old, new, PATIENT).counterexample.inputs
    assert (entry.name, entry.value) == ("k", "8")


def test_files_are_compared_function_by_function():
    twice = function("f", I, "%r = func.call @g(%x) : (i8) -> i8")
    before = twice + function("g", I, SAME_I) + function("gone", I, SAME_I)
    after = twice + function("g", I, "%r = arith.addi %x, %x : i8") + function("new", I, SAME_I)
    before += f"module @m {{ {function('h', I, SAME_I)} {function('k', I, SAME_I)} }}"
    after += f"module @m {{ {function('h', I, SAME_I)} {function('k', II, SAME_I)} }}"
    parse = example().context.parse
    outcomes = prove_modules(example(), parse(before), parse(after), PATIENT)
    assert {outcome.name: outcome.verdict for outcome in outcomes} == {
        "@f": "refuted",
        "@g": "refuted",
        "@gone": "undecided",
        "@new": "undecided",
        "@m::@h": "proved",
        "@m::@k": "undecided",
    }
    with pytest.raises(LoadError, match="no function"):
        prove_modules(example(), parse(""), parse(""))


def test_threads_may_prove_at_once():
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(lambda case: check(*case).proved, list(STRICT.values())[:8]))


RANDOM_OPERATIONS = (
    "addi {} overflow<nsw>", "addi {}", "subi {} overflow<nuw>", "muli {}", "muli {} overflow<nsw>",
    "divsi {}", "divui {}", "remsi {}", "ceildivsi {}", "andi {}", "xori {}", "shli {}",
    "shrsi {} exact", "minsi {}",
)  # fmt: skip


def _behaviours(function_):
    for arguments in product([*range(4), POISON], repeat=2):
        try:
            yield run_function(example(), function_, arguments).values[0]
        except UndefinedBehaviour:
            yield None


def test_verdicts_on_random_functions_match_exhaustion(monkeypatch):
    # Without samples, every verdict is the solver's.
    monkeypatch.setattr("irdlvm.prove.stages.FIRST_SAMPLES", 0)
    rng, verdicts = random.Random(3), []

    def line(i):
        operands = ", ".join(rng.choices(["%x", "%y", "%k", *(f"%v{j}" for j in range(i))], k=2))
        return f"%v{i} = arith.{rng.choice(RANDOM_OPERATIONS).format(operands)} : i2"

    for _ in range(60):
        source = [
            f"%k = arith.constant {rng.randrange(4)} : i2",
            *map(line, range(3)),
            "return %v2 : i2",
        ]
        changed = rng.randrange(3)
        target = [line(changed) if i == changed + 1 else text for i, text in enumerate(source)]
        text = pair_text("(%x: i2, %y: i2) -> i2", ";".join(source), ";".join(target))
        old, new = example().context.parse(text).checked().children()
        holds = all(
            a is None or (b is not None and a in (POISON, b))
            for a, b in zip(_behaviours(old), _behaviours(new), strict=True)
        )
        verdicts.append(check_refinement(example(), old, new, PATIENT).verdict)
        if all(seen is None for seen in _behaviours(old)):
            assert verdicts[-1] == "undecided", text
        else:
            assert verdicts[-1] == ("proved" if holds else "refuted"), text
    assert min(map(verdicts.count, ("proved", "refuted"))) > 10


def test_time_can_run_out_between_the_elements_of_one_operation(monkeypatch):
    vector = "vector<256xi8>"
    body = f"%r = math.ctpop %x : {vector}"
    text = pair_text(f"(%x: {vector}) -> {vector}", body, body)
    old, new = example().context.parse(text).checked().children()
    # A second passes whenever the clock is read.
    monkeypatch.setattr(
        "irdlvm.semantics.machine.time", SimpleNamespace(monotonic=count().__next__)
    )
    monkeypatch.setattr("irdlvm.prove.refinement.time", SimpleNamespace(monotonic=lambda: 0))
    assert "time ran out" in check_refinement(example(), old, new, Options(timeout=100)).reason


@pytest.mark.parametrize("module", ["exact", "arrays"])
def test_time_can_run_out_while_a_formula_is_encoded(monkeypatch, module):
    byte = Sort(8)
    cells = [read("cells", byte, [variable(byte, f"i{n}")]) for n in range(20)]
    formula = all_of(equal(cell, 0) for cell in cells)
    for name in ("exact", "arrays"):
        clock = count().__next__ if name == module else int
        monkeypatch.setattr(f"irdlvm.prove.smt.{name}.time", SimpleNamespace(monotonic=clock))
    with pytest.raises(Inexpressible):
        Encoding().script(formula, deadline=10)


def test_a_name_that_looks_like_a_path_hides_no_function():
    nested = f"module @a {{ {function('b', I, SAME_I)} }}"
    before, after = (
        example().context.parse(function('"a::@b"', I, body) + nested)
        for body in (SAME_I, "%r = arith.addi %x, %x : i8")
    )
    verdicts = {o.name: o.verdict for o in prove_modules(example(), before, after, PATIENT)}
    assert verdicts == {'@"a::@b"': "refuted", "@a::@b": "proved"}


def exported(visibility="", attributes="", module="public"):
    return example().context.parse(f"""
    module @m attributes {{sym_visibility = "{module}"}} {{
      func.func {visibility} @f() attributes {{{attributes}}} {{ return }}
    }}
    module @other {{}}""")


@pytest.mark.parametrize(
    ("wider", "narrower"),
    [
        ({}, {"visibility": "private"}),
        ({"visibility": "public"}, {"visibility": "nested"}),
        ({"visibility": "nested"}, {"visibility": "private"}),
        ({}, {"module": "private"}),
        ({"attributes": "llvm.emit_c_interface"}, {}),
    ],
)
def test_a_function_must_stay_within_reach_of_its_callers(wider, narrower):
    for before, after, verdict in ((wider, narrower, "undecided"), (narrower, wider, "proved")):
        (outcome,) = prove_modules(example(), exported(**before), exported(**after))
        assert outcome.verdict == verdict


def test_a_plain_tensor_is_decided():
    tensor = "tensor<2xi8>"
    twice = f"%r = arith.andi %x, %x : {tensor}"
    assert check(f"(%x: {tensor}) -> {tensor}", twice, f"return %x : {tensor}").proved


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        (ONE + "%s = math.sqrt %x : f32; %r = arith.divf %o, %s : f32",
         "%r = math.rsqrt %x : f32", "undecided"),
        ("%r = math.sqrt %x : f32", "%r = math.rsqrt %x : f32", "refuted"),
        (SAME_F, "%s = math.sin %x : f32; %r = math.exp %s : f32", "refuted"),
    ],
)  # fmt: skip
def test_no_refutation_rests_on_the_last_bits_of_the_host(source, target, verdict):
    assert check(F, source, target).verdict == verdict


def test_no_refutation_rests_on_an_overflow_in_the_host():
    sign_is_nan = (
        "%m = arith.constant 1.7e308 : f64; %z = complex.create %m, %m : complex<f64>;"
        "%s = complex.sign %z : complex<f64>; %a = complex.re %s : complex<f64>;"
        "%r = math.isnan %a : f64"
    )
    assert check("() -> i1", "%r = arith.constant false", sign_is_nan).verdict == "undecided"
