"""Signatures that change by a standard conversion, and the casts between such types."""

import pytest
from support import EXAMPLES
from support.functions import PATIENT, check, example, function, run
from support.mlir import mlir_output, needs_mlir

from irdlvm.prove import prove_modules, prove_pair

CAST = "builtin.unrealized_conversion_cast"
COMPLEX = "!llvm.struct<(f32, f32)>"


def compare(old, source, new, target, extra="", **options):
    text = function("src", old, source) + function("tgt", new, target) + extra
    return prove_pair(example(), example().context.parse(text), PATIENT._replace(**options))


def files(before, after, semantics=None):
    semantics = semantics or example()
    return prove_modules(semantics, *map(semantics.context.parse, (before, after)), PATIENT)


def identity(type_):
    return f"(%x: {type_}) -> {type_}", f"return %x : {type_}"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("index", "i64"),
        ("vector<2xindex>", "vector<2xi32>"),
        ("tensor<?xindex>", "tensor<?xi64>"),
        ("si8", "i8"),
        ("f8E5M2", "i8"),
        ("complex<f32>", COMPLEX),
        ("vector<f32>", "vector<1xf32>"),
        ("vector<2x1x3xi8>", "!llvm.array<2 x array<1 x vector<3xi8>>>"),
        ("vector<2x[4]xi8>", "!llvm.array<2 x vector<[4]xi8>>"),
        ("vector<2x129xi1>", "!llvm.array<2 x vector<129xi1>>"),
        ("i64", "vector<2xi32>"),
        ("vector<200xi16>", "vector<200x2xi8>"),
    ],
)
def test_a_value_survives_a_conversion_and_a_cast(old, new):
    assert compare(*identity(old), *identity(new)).proved
    there_and_back = f"%y = {CAST} %x : {old} to {new}; %r = {CAST} %y : {new} to {old}"
    assert check(*identity(old), there_and_back).proved
    lost = compare(*identity(old), identity(new)[0], f"%r = ub.poison : {new}")
    assert lost.verdict == ("undecided" if "?" in old else "refuted")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("i64", "index"),
        ("index", "i8"),
        ("f32", "i32"),
        ("si8", "ui8"),
        ("f8E5M2", "f8E4M3"),
        ("complex<f32>", "vector<2xf32>"),
        ("vector<2x3xi8>", "!llvm.array<3 x vector<2xi8>>"),
        ("vector<2xi32>", "i64"),
        ("memref<2xindex>", "memref<2xi64>"),
    ],
)
def test_any_other_change_is_undecided(old, new):
    assert "the signatures differ" in compare(*identity(old), *identity(new)).reason


def test_a_cast_that_is_no_conversion_is_undecided():
    assert "'f32' to 'i32'" in check(
        "(%x: f32) -> i32", "%r = arith.bitcast %x : f32 to i32", f"%r = {CAST} %x : f32 to i32"
    ).reason  # fmt: skip


@pytest.mark.parametrize(
    ("old", "source", "new", "target"),
    [
        (
            "(%z: complex<f32>) -> f32",
            "%r = complex.im %z : complex<f32>",
            f"(%z: {COMPLEX}) -> f32",
            f"%r = llvm.extractvalue %z[PLACE] : {COMPLEX}",
        ),
        (
            "(%x: i16) -> i8",
            "%n = arith.constant 8 : i16; %h = arith.shrui %x, %n : i16;"
            "%r = arith.trunci %h : i16 to i8",
            "(%x: vector<2xi8>) -> i8",
            "%i = arith.constant PLACE : i8; %r = llvm.extractelement %x[%i : i8] : vector<2xi8>",
        ),
        (
            "(%x: vector<2x[4]xi8>) -> vector<[4]xi8>",
            f"%a = {CAST} %x : vector<2x[4]xi8> to !llvm.array<2 x vector<[4]xi8>>;"
            "%r = llvm.extractvalue %a[1] : !llvm.array<2 x vector<[4]xi8>>",
            "(%x0: vector<[4]xi8>, %x1: vector<[4]xi8>) -> vector<[4]xi8>",
            "return %xPLACE : vector<[4]xi8>",
        ),
    ],
)
def test_the_parts_keep_their_order(old, source, new, target):
    assert compare(old, source, new, target.replace("PLACE", "1")).proved
    assert compare(old, source, new, target.replace("PLACE", "0")).verdict == "refuted"


def test_a_run_converts_too():
    assert run(
        "(%x: i16) -> vector<2xi8>", f"%r = {CAST} %x : i16 to vector<2xi8>", 0x0102
    ).values == ([2, 1],)


def test_a_long_function_is_merged_through_its_conversion():
    squares = "".join(f"%v{i + 1} = arith.muli %v{i}, %v{i} : i16;" for i in range(20))
    source = f"%v0 = arith.addi %x, %x : i16; {squares} return %v20 : i16"
    target = f"""%w = llvm.bitcast %x : vector<2xi8> to i16; %n = arith.constant 1 : i16;
        %v0 = arith.shli %w, %n : i16; {squares} %r = llvm.bitcast %v20 : i16 to vector<2xi8>"""
    assert compare("(%x: i16) -> i16", source, "(%x: vector<2xi8>) -> vector<2xi8>", target).proved


class TestTheWidthOfIndex:
    SOURCE = "(%x: index) -> i64", "%r = arith.index_cast %x : index to i64"

    def test_is_the_one_that_the_signature_shows(self):
        assert compare(*self.SOURCE, *identity("i64")).index_widths == (64,)
        narrow = compare(*self.SOURCE, "(%x: i32) -> i64", "%r = llvm.sext %x : i32 to i64")
        assert (narrow.verdict, narrow.index_widths) == ("proved", (32,))

    def test_is_the_users_in_any_case(self):
        outcome = compare(*self.SOURCE, *identity("i64"), index_widths=(32,))
        assert outcome.verdict == "undecided"

    def test_is_the_default_of_the_passes_if_nothing_shows_it(self):
        source = "%i = index.sizeof; %r = arith.index_cast %i : index to i8"
        outcome = check("() -> i8", source, "%r = llvm.mlir.constant(64 : i8) : i8")
        assert (outcome.verdict, outcome.index_widths) == ("proved", (64,))
        assert check("() -> i8", source, "%r = arith.constant 64 : i8").verdict == "refuted"

    def test_fits_a_machine_that_splits_wide_integers(self):
        source = "%r = arith.index_cast %x : i64 to index"
        low = "%l = vector.extract %x[0] : i32 from vector<2xi32>;"
        target = low + "%r = arith.index_cast %l : i32 to index"
        outcome = compare("(%x: i64) -> index", source, "(%x: vector<2xi32>) -> index", target)
        assert (outcome.verdict, outcome.index_widths) == ("proved", (32,))

    def test_cannot_be_two(self):
        casts = f"%a = {CAST} %x : index to i32; %r = {CAST} %x : index to i64"
        assert check(*self.SOURCE, casts).verdict == "undecided"

    def test_of_a_callee_is_that_of_its_caller(self):
        caller = """func.func @f(%x: index) -> i64 {
          %r = call @g(%x) : (index) -> i64
          return %r : i64
        }"""
        before, after = (
            caller + function("g", self.SOURCE[0], body)
            for body in (self.SOURCE[1], f"%r = {CAST} %x : index to i64")
        )
        assert [(o.verdict, o.index_widths) for o in files(before, after)] == [
            ("proved", (64,))
        ] * 2


PROGRAM = """
func.func private @ask(index, complex<f32>) -> (i8, vector<2x2xi8>)
func.func private @twice(%x: index) -> (index, index) {
  %r = arith.addi %x, %x : index
  return %r, %x : index, index
}
func.func @f(%x: index, %z: complex<f32>, %v: vector<2x2xi8>)
    -> (i8, vector<2x2xi8>, complex<f32>) {
  %a, %b = call @twice(%x) : (index) -> (index, index)
  %less = arith.cmpi slt, %a, %b : index
  %i = scf.if %less -> index { scf.yield %a : index } else { scf.yield %b : index }
  %n, %w = call @ask(%i, %z) : (index, complex<f32>) -> (i8, vector<2x2xi8>)
  %u = arith.subi %v, %w : vector<2x2xi8>
  %s = complex.add %z, %z : complex<f32>
  return %n, %u, %s : i8, vector<2x2xi8>, complex<f32>
}"""
TO_LLVM = ("--convert-scf-to-cf", "--convert-to-llvm", "--reconcile-unrealized-casts")


@needs_mlir
@pytest.mark.parametrize(
    ("right", "wrong", "verdict"),
    [("", "", "proved"), ('"slt"', '"ult"', "refuted"), ("llvm.sub", "llvm.add", "refuted")],
)
def test_a_whole_lowering_by_mlir_opt(right, wrong, verdict):
    after = mlir_output(PROGRAM, *TO_LLVM).replace(right, wrong)
    assert {o.name: o.verdict for o in files(PROGRAM, after)} == {"@twice": "proved", "@f": verdict}


@pytest.mark.parametrize(("mask", "verdict"), [("[0, 3]", "proved"), ("[2, 1]", "refuted")])
def test_cmath_in_the_llvm_dialect(mask, verdict):
    before, after = ((EXAMPLES / "cmath" / f"product{s}.mlir").read_text() for s in ("", ".llvm"))
    (outcome,) = files(before, after.replace("[0, 3]", mask), example("cmath"))
    assert outcome.verdict == verdict


def test_an_external_function_must_keep_its_leaves():
    text = (
        "func.func private @g({0})\nfunc.func @f(%x: {0}) {{\ncall @g(%x) : ({0}) -> ()\nreturn\n}}"
    )
    (outcome,) = files(text.format("i64"), text.format("vector<2xi32>"))
    assert "the external '@g' has changed" in outcome.reason


ANY = "memref<2xi8, strided<[?], offset: ?>>"
PACKED = "memref<2xi8, strided<[1], offset: ?>>"
SET_FIRST = """func.func @f(%t: tensor<2xi8> {{{}}}, %x: i8) -> tensor<2xi8> {{
  %first = arith.constant 0 : index
  %r = tensor.insert %x into %t[%first] : tensor<2xi8>
  return %r : tensor<2xi8>
}}"""
STORE = f"memref.store %x, %m[%first] : {ANY}"


def outcome_of(before, after):
    (outcome,) = files(before, after)
    return outcome


@pytest.mark.parametrize(
    ("attribute", "body", "verdict"),
    [
        ("", STORE, "proved"),
        ("", "", "refuted"),
        ("bufferization.writable = false", STORE, "refuted"),
        ("", f"{STORE}\nmemref.dealloc %m : {ANY}", "refuted"),
        ("", f"{STORE}\n%p = memref.cast %m : {ANY} to {PACKED}", "undecided"),
    ],
)
def test_what_a_target_may_do_with_its_buffer(attribute, body, verdict):
    after = f"""func.func @f(%m: {ANY}, %x: i8) -> {ANY} {{
      %first = arith.constant 0 : index
      {body}
      return %m : {ANY}
    }}"""
    assert outcome_of(SET_FIRST.format(attribute), after).verdict == verdict


BOTH = """func.func @f(%t: tensor<?xi8>, %i: index, %x: i8) -> (tensor<?xi8>, i8, tensor<?xi8>) {
  %r = tensor.insert %x into %t[%i] : tensor<?xi8>
  %old = tensor.extract %t[%i] : tensor<?xi8>
  return %r, %old, %t : tensor<?xi8>, i8, tensor<?xi8>
}"""
LOOP = """func.func @f(%t: tensor<?xi8>, %n: index, %x: i8) -> tensor<?xi8> {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %n step %one iter_args(%u = %t) -> tensor<?xi8> {
    %v = tensor.insert %x into %u[%i] : tensor<?xi8>
    scf.yield %v : tensor<?xi8>
  }
  return %r : tensor<?xi8>
}"""
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"


@needs_mlir
def test_mlir_opts_bufferization_needs_its_copy():
    after = mlir_output(BOTH, BUFFERIZE)
    assert outcome_of(BOTH, after).proved
    without = "\n".join(line for line in after.splitlines() if "memref.copy" not in line)
    assert outcome_of(BOTH, without).verdict == "refuted"


@needs_mlir
def test_a_bufferized_loop_is_proved_up_to_a_size():
    texts = (LOOP, mlir_output(LOOP, BUFFERIZE))
    modules = map(example().context.parse, texts)
    (outcome,) = prove_modules(example(), *modules, PATIENT._replace(max_size=2))
    assert outcome.proved
