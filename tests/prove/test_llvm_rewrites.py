"""Right and wrong rewrites in the llvm dialect, and from other dialects to it."""

import pytest
from support.functions import check

BYTES, BYTE = "(%x: i8, %y: i8) -> i8", "(%x: i8) -> i8"
FLOATS = "(%x: f16, %y: f16, %z: f16) -> f16"
V = "vector<2xi8>"
VECTOR = f"(%v: {V}, %i: i8) -> i8"
ZERO = "%zero = llvm.mlir.constant(0 : i8) : i8;"
UNDEF, FROZEN = "%u = llvm.mlir.undef : i8;", "%f = llvm.freeze %x : i8;"
FMA = "%r = llvm.intr.{}(%x, %y, %z) : (f16, f16, f16) -> f16"
UNFUSED = "%p = llvm.fmul %x, %y : f16; %r = llvm.fadd %p, %z : f16"
SCALABLE = "vector<[4]xi8>"


def flagged(flags):
    return f"%r = llvm.fadd %x, %y {{fastmathFlags = #llvm.fastmath<{flags}>}} : f16"


# The second refines the first, and the first does not refine the second.
STRICTLY_BETTER = {
    "nsw": (BYTES, "%r = llvm.add %x, %y overflow<nsw> : i8", "%r = arith.addi %x, %y : i8"),
    "nuw": (BYTES, "%r = llvm.shl %x, %y overflow<nuw> : i8", "%r = arith.shli %x, %y : i8"),
    "exact": (BYTES, "%r = llvm.udiv exact %x, %y : i8", "%r = arith.divui %x, %y : i8"),
    "disjoint": (BYTES, "%r = llvm.or disjoint %x, %y : i8", "%r = llvm.add %x, %y : i8"),
    "nneg": (
        "(%x: i8) -> i16",
        "%r = llvm.zext nneg %x : i8 to i16",
        "%r = llvm.sext %x : i8 to i16",
    ),
    "nnan": (FLOATS, flagged("nnan, nsz"), "%r = arith.addf %x, %y fastmath<nsz> : f16"),
    "ninf": (FLOATS, "%r = arith.addf %x, %y fastmath<nnan, ninf> : f16", flagged("nnan")),
    "nsz": (FLOATS, flagged("nsz"), "%r = arith.addf %x, %y : f16"),
    "abs": (
        BYTE,
        '%r = "llvm.intr.abs"(%x) <{is_int_min_poison = true}> : (i8) -> i8',
        "%r = math.absi %x : i8",
    ),
    "ctlz": (
        BYTE,
        '%r = "llvm.intr.ctlz"(%x) <{is_zero_poison = true}> : (i8) -> i8',
        "%r = math.ctlz %x : i8",
    ),
    "freeze": (BYTE, "return %x : i8", "%r = llvm.freeze %x : i8"),
    "one frozen value": (
        BYTE,
        FROZEN + "%g = llvm.freeze %x : i8; %r = llvm.sub %f, %g : i8",
        FROZEN + "%r = llvm.sub %f, %f : i8",
    ),
    "frozen poison": (
        BYTE,
        "%p = llvm.mlir.poison : i8; %r = llvm.freeze %p : i8",
        "%r = llvm.mlir.constant(7 : i8) : i8",
    ),
    "fused": (FLOATS, FMA.format("fmuladd"), FMA.format("fma")),
    "not fused": (FLOATS, FMA.format("fmuladd"), UNFUSED),
    "select hides poison": (
        "(%x: i1, %y: i1) -> i1",
        "%r = llvm.and %x, %y : i1",
        "%r = llvm.select %x, %y, %x : i1, i1",
    ),
    "a lane out of bounds": (
        VECTOR,
        f"%r = llvm.extractelement %v[%i : i8] : {V}",
        f"%j = llvm.trunc %i : i8 to i1; %r = llvm.extractelement %v[%j : i1] : {V}",
    ),
    "a bitcast spreads poison": (
        VECTOR,
        f"%w = llvm.bitcast %v : {V} to i16; %r = llvm.trunc %w : i16 to i8",
        ZERO + f"%r = llvm.extractelement %v[%zero : i8] : {V}",
    ),
    "assume": (
        BYTES,
        '%c = llvm.icmp "eq" %x, %y : i8; llvm.intr.assume %c : i1; return %x : i8',
        "return %y : i8",
    ),
    "a scalable vector has four lanes": (
        f"(%v: {SCALABLE}, %x: i8, %i: i2) -> i8",
        f"%w = llvm.insertelement %x, %v[%i : i2] : {SCALABLE};"
        f"%r = llvm.extractelement %w[%i : i2] : {SCALABLE}",
        "return %x : i8",
    ),
}


@pytest.mark.parametrize("name", STRICTLY_BETTER)
def test_a_refinement_holds_one_way(name):
    signature, worse, better = STRICTLY_BETTER[name]
    assert check(signature, worse, better).verdict == "proved"
    assert check(signature, better, worse).verdict == "refuted"


ROTATED = """%seven = arith.constant 7 : i8; %zero = arith.constant 0 : i8;
    %n = arith.andi %y, %seven : i8; %m = arith.subi %zero, %y : i8;
    %k = arith.andi %m, %seven : i8;
    %a = arith.shli %x, %n : i8; %b = arith.shrui %x, %k : i8; %r = arith.ori %a, %b : i8"""
CLAMPED = """%a = arith.extsi %x : i8 to i9; %b = arith.extsi %y : i8 to i9;
    %s = arith.subi %a, %b : i9;
    %low = arith.constant -128 : i9; %high = arith.constant 127 : i9;
    %t = arith.maxsi %s, %low : i9; %u = arith.minsi %t, %high : i9;
    %r = arith.trunci %u : i9 to i8"""
PAIR = "!llvm.struct<(i8, i1)>"
# A source, a right target, and a word in that with another that makes it wrong.
VARIANTS = [
    (BYTES, ROTATED, "%r = llvm.intr.fshl(%x, %x, %y) : (i8, i8, i8) -> i8", "fshl", "fshr"),
    (BYTES, CLAMPED, "%r = llvm.intr.ssub.sat(%x, %y) : (i8, i8) -> i8", "ssub", "usub"),
    (
        "(%x: i8, %y: i8) -> i1",
        "%s, %r = arith.addui_extended %x, %y : i8, i1",
        f'%p = "llvm.intr.uadd.with.overflow"(%x, %y) : (i8, i8) -> {PAIR};'
        f"%r = llvm.extractvalue %p[1] : {PAIR}",
        "uadd",
        "sadd",
    ),
    (
        "(%x: f32) -> i1",
        "%r = math.isfinite %x : f32",
        '%r = "llvm.intr.is.fpclass"(%x) <{bit = 504 : i32}> : (f32) -> i1',
        "504",
        "488",
    ),
    (
        FLOATS,
        "%r = arith.maximumf %x, %y : f16",
        "%r = llvm.intr.maximum(%x, %y) : (f16, f16) -> f16",
        "maximum",
        "maxnum",
    ),
    (
        "(%x: f32) -> f32",
        "%r = math.exp %x fastmath<fast> : f32",
        "%r = llvm.intr.exp(%x) {fastmathFlags = #llvm.fastmath<fast>} : (f32) -> f32",
        "%r =",
        "llvm.intr.trap; %r =",
    ),
    (
        "(%x: f32) -> f16",
        "%r = arith.truncf %x : f32 to f16",
        "%y = llvm.freeze %x : f32;"
        "%r = llvm.intr.experimental.constrained.fptrunc %y tonearest ignore : f32 to f16",
        "freeze",
        "fneg",
    ),
    (
        f"(%v: {V}) -> {V}",
        f"%w = llvm.bitcast %v : {V} to i16; %s = llvm.intr.bswap(%w) : (i16) -> i16;"
        f"%r = llvm.bitcast %s : i16 to {V}",
        f"%r = llvm.shufflevector %v, %v [1, 2] : {V}",
        "[1, 2]",
        "[1, -1]",
    ),
    (
        BYTES,
        "cf.switch %x : i8, [default: ^end(%x : i8), -1: ^end(%y : i8)]; ^end(%r: i8):",
        "llvm.switch %x : i8, ^end(%x : i8) [-1: ^end(%y : i8)]; ^end(%r: i8):",
        "[-1",
        "[1",
    ),
    (
        BYTE,
        "return %x : i8",
        f"%u = llvm.mlir.undef : {V}; {ZERO} %v = llvm.insertelement %x, %u[%zero : i8] : {V};"
        f"%w = llvm.shufflevector %v, %u [0, 0] : {V};"
        f'%r = "llvm.intr.vector.reduce.and"(%w) : ({V}) -> i8',
        "reduce.and",
        "reduce.xor",
    ),
]


@pytest.mark.parametrize(("signature", "source", "target", "right", "wrong"), VARIANTS)
def test_a_lowering_is_proved_and_its_variant_refuted(signature, source, target, right, wrong):
    assert check(signature, source, target).verdict == "proved"
    assert check(signature, source, target.replace(right, wrong)).verdict == "refuted"


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        (UNDEF + "return %u : i8", ZERO + "return %zero : i8", "proved"),
        (UNDEF + ZERO + "%r = llvm.and %u, %zero : i8", ZERO + "return %zero : i8", "proved"),
        # These are wrong: undef is not poison, and each use of it may differ.
        (UNDEF + "return %u : i8", "%r = llvm.mlir.poison : i8", "undecided"),
        (ZERO + "return %zero : i8", UNDEF + "%r = llvm.sub %u, %u : i8", "undecided"),
        (UNDEF + "%r = llvm.freeze %u : i8", UNDEF + "return %u : i8", "undecided"),
        # These are right.
        (ZERO + "return %zero : i8", UNDEF + ZERO + "%r = llvm.and %u, %zero : i8", "undecided"),
        (
            UNDEF + "%r = llvm.sub %u, %u : i8",
            "%r = llvm.mlir.constant(1 : i8) : i8",
            "undecided",
        ),
    ],
)
def test_undef_that_is_used_gives_no_wrong_verdict(source, target, verdict):
    outcome = check(BYTE, source, target)
    assert outcome.verdict == verdict
    assert outcome.proved or "undef" in outcome.reason


def test_reordering_a_reduction_needs_reassoc():
    signature = "(%s: f16, %v: vector<2xf16>) -> f16"
    reduce = '%r = "llvm.intr.vector.reduce.fadd"(%s, {}) {} : (f16, vector<2xf16>) -> f16'
    swap = "%w = llvm.shufflevector %v, %v [1, 0] : vector<2xf16>;"
    flag = "<{fastmathFlags = #llvm.fastmath<reassoc>}>"
    ordered, loose, swapped = (reduce.format(*a) for a in (("%v", ""), ("%v", flag), ("%w", "")))
    assert check(signature, ordered, swap + swapped).verdict == "refuted"
    assert check(signature, loose, ordered).verdict == "proved"
    assert check(signature, loose, swap + swapped, timeout=1).verdict == "undecided"
    assert check(signature, ordered, loose, timeout=1).verdict == "undecided"


def test_memory_is_an_effect_that_refutes_nothing():
    signature, load = "(%p: !llvm.ptr) -> i8", "%{} = llvm.load %p : !llvm.ptr -> i8;"
    doubled = load.format("a") + "%r = llvm.add %a, %a : i8"
    shifted = load.format("a") + "%one = arith.constant 1 : i8; %r = llvm.shl %a, %one : i8"
    twice = load.format("a") + load.format("b") + "%r = llvm.add %a, %b : i8"
    assert check(signature, doubled, shifted).verdict == "proved"
    assert check(signature, twice, doubled).verdict == "undecided"


def test_a_constrained_cast_does_not_set_the_rounding_mode():
    cast = "%r = llvm.intr.experimental.constrained.fptrunc %x upward ignore : f32 to f16"
    outcome = check("(%x: f32) -> f16", "%r = arith.truncf %x upward : f32 to f16", cast)
    assert outcome.verdict == "undecided"


def test_pointers_that_compare_equal_are_not_the_same():
    signature = "(%p: !llvm.ptr, %q: !llvm.ptr) -> !llvm.ptr"
    pick = '%c = llvm.icmp "{}" %p, %q : !llvm.ptr; %r = llvm.select %c, {} : i1, !llvm.ptr'
    source = pick.format("eq", "%p, %q")
    assert check(signature, source, pick.format("ne", "%q, %p")).verdict == "proved"
    assert check(signature, source, "return %q : !llvm.ptr").verdict == "undecided"


def test_a_float_that_has_no_format_here_is_not_computed_with():
    signature = "(%x: !llvm.ppc_fp128) -> !llvm.ppc_fp128"
    negated = "%n = llvm.fneg %x : !llvm.ppc_fp128; %r = llvm.fneg %n : !llvm.ppc_fp128"
    assert "ppc_fp128" in check(signature, negated, "return %x : !llvm.ppc_fp128").reason
