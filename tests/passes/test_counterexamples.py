"""Counterexamples are small, and mlir-runner sees in them what the interpreter saw."""

import pickle
import subprocess

import pytest
from support.functions import PATIENT, check, example, function, pair_text
from support.mlir import needs_runner

from irdlvm.passes.harness import NotRunnable
from irdlvm.passes.reproducer import write_reproducer
from irdlvm.prove import Cause, prove_pair
from irdlvm.prove.outcome import Given, Sample
from irdlvm.prove.pairing import find_pairs
from irdlvm.terms.primitives import Sort

ZERO = "%z = arith.constant 0 : index;"
STRIDED = "memref<?x?xi16, strided<[?, 1], offset: ?>>"
LOAD, STORE = "%r = memref.load %a[%z] : memref<?xf32>;", "memref.store %x, %b[%z] : memref<?xf32>;"
EXTRA = """func.func private @g(i8) -> i8  func.func private @take(tensor<?xi8>)
  memref.global @h : memref<2xi8> = dense<0>"""
# The signature, the source, what the target has in the place of a part of it, and what is printed.
CASES = {
    "float": (
        "(%x: f64) -> f64",
        "%r = arith.negf %x : f64",
        "arith.negf",
        "math.absf",
        "source -1; target 1",
    ),
    "wide": (
        "(%x: i100, %y: i100) -> i100",
        "%r = arith.addi %x, %y : i100",
        "addi",
        "subi",
        "result 0: source 0x",
    ),
    "complex": (
        "(%x: complex<f32>) -> complex<f32>",
        "%r = complex.conj %x : complex<f32>",
        "conj",
        "neg",
        "result 0: ",
    ),
    "vector": (
        "(%x: vector<2x3xi8>) -> vector<2x3xi8>",
        "%r = arith.addi %x, %x : vector<2x3xi8>",
        "addi",
        "subi",
        "result 0 at [",
    ),
    "tensor": (
        "(%x: tensor<?x?xf32>) -> tensor<?x?xf32>",
        "%r = arith.addf %x, %x : tensor<?x?xf32>",
        "addf",
        "subf",
        "result 0 at [0, 0]",
    ),
    "sizes": (
        "(%x: index, %y: index) -> tensor<?xi8>",
        "%r = tensor.empty(%x) : tensor<?xi8>",
        "(%x)",
        "(%y)",
        "sizes of result 0",
    ),
    "sizes of poison": (
        "() -> tensor<?xi8>",
        "%n = arith.constant 3 : index; %r = tensor.empty(%n) : tensor<?xi8>",
        "constant 3",
        "constant 4",
        "sizes of result 0: source 3; target 4",
    ),
    "call with a tensor": (
        "(%x: tensor<?xi8>, %y: tensor<?xi8>) -> ()",
        "func.call @take(%x) : (tensor<?xi8>) -> (); return",
        "(%x)",
        "(%y)",
        "the calls above differ",
    ),
    "received": (
        "(%x: i8) -> i1",
        "%y = func.call @g(%x) : (i8) -> i8; %c = arith.constant 77 : i8;"
        "%r = arith.cmpi ugt, %y, %c : i8",
        "ugt",
        "uge",
        "result 0: source 0; target 1",
    ),
    "strides": (
        f"(%m: {STRIDED}, %x: i16) -> ()",
        f"{ZERO} %o = arith.constant 1 : index; memref.store %x, %m[%z, %o] : {STRIDED}; return",
        "%z, %o",
        "%o, %z",
        "argument 0 at [0, 1]",
    ),
    "overlap": (
        "(%a: memref<?xf32>, %b: memref<?xf32>, %x: f32) -> f32",
        ZERO + LOAD + STORE,
        LOAD + STORE,
        STORE + LOAD,
        "result 0: ",
    ),
    "global": (
        "(%x: i8) -> ()",
        f"{ZERO} %m = memref.get_global @h : memref<2xi8>;"
        "memref.store %x, %m[%z] : memref<2xi8>; return",
        "constant 0",
        "constant 1",
        "@h at [",
    ),
    "call": (
        "(%x: i8) -> i8",
        "%y = func.call @g(%x) : (i8) -> i8; %r = func.call @g(%y) : (i8) -> i8",
        "@g(%y)",
        "@g(%x)",
        "the calls above differ",
    ),
}


def refuted(signature, source, old, new):
    text = pair_text(signature, source, source.replace(old, new)) + EXTRA
    module = example().context.parse(text)
    outcome = pickle.loads(pickle.dumps(prove_pair(example(), module, PATIENT)))
    assert outcome.verdict == "refuted", str(outcome)
    return find_pairs(module.root)[0], outcome.counterexample.sample


@needs_runner
@pytest.mark.parametrize("name", CASES)
def test_mlir_runner_prints_what_differs(name):
    *case, printed = CASES[name]
    report = write_reproducer(example(), *refuted(*case)).run()
    assert report.differences, report.output
    assert printed in report.output


@needs_runner
def test_the_command_in_the_file_runs_it_and_poison_is_not_compared(tmp_path):
    source = "%e = tensor.empty() : tensor<3xi8>; %r = tensor.insert %x into %e[%z] : tensor<3xi8>"
    pair, sample = refuted("(%x: i8, %y: i8) -> tensor<3xi8>", ZERO + source, "%x", "%y")
    filled = source.replace("tensor.empty()", "arith.constant dense<77>")
    right = example().context.parse(
        pair_text("(%x: i8, %y: i8) -> tensor<3xi8>", ZERO + source, ZERO + filled)
    )
    for own, number in ((pair, 1), (find_pairs(right.root)[0], 0)):
        text = write_reproducer(example(), own, sample).text
        (tmp_path / "p.mlir").write_text(text)
        command = text.partition("// RUN: ")[2].partition("\n")[0].replace("%s", "p.mlir")
        done = subprocess.run(["sh", "-c", command], cwd=tmp_path, capture_output=True, check=True)
        assert done.stdout.endswith(b"differences: %d\n" % number)


@needs_runner
@pytest.mark.parametrize(
    "target",
    [
        "llvm.func @tgt(%x: i64) -> i64 { llvm.return %x : i64 }",
        "func.func @tgt(%x: vector<2xi32>) -> vector<2xi32> { return %x : vector<2xi32> }",
    ],
)
def test_a_target_may_have_a_converted_signature(target):
    source = function("src", "(%x: i64) -> i64", "%r = arith.addi %x, %x : i64")
    module = example().context.parse(source + target)
    sample = prove_pair(example(), module, PATIENT).counterexample.sample
    assert write_reproducer(example(), find_pairs(module.root)[0], sample).run().differences == 1


@needs_runner
def test_a_target_may_be_bufferized():
    tensor, buffer = "tensor<2xi8>", "memref<2xi8>"
    source = function("src", f"(%x: {tensor}) -> {tensor}", f"%r = arith.addi %x, %x : {tensor}")
    target = function("tgt", f"(%x: {buffer}) -> {buffer}", f"return %x : {buffer}")
    module = example().context.parse(source + target)
    sample = prove_pair(example(), module, PATIENT).counterexample.sample
    assert write_reproducer(example(), find_pairs(module.root)[0], sample).run().differences


@needs_runner
def test_a_source_that_is_miscompiled_too_is_held_against_the_interpreter():
    source = function(
        "src",
        "(%x: i64) -> i64",
        """%i = arith.index_cast %x : i64 to index;
      %two = index.constant 2; %h = index.ceildivs %i, %two;
      %r = arith.index_cast %h : index to i64""",
    )
    module = example().context.parse(
        source + "llvm.func @tgt(%x: i64) -> i64 { llvm.return %x : i64 }"
    )
    least = Sample(values=(Given("input0_0", Sort(64), 1 << 63),))
    output = write_reproducer(example(), find_pairs(module.root)[0], least).run().output
    assert f"gives {1 << 62}, but irdlvm expects {-1 << 62}" in output


def test_a_program_is_not_written_for_a_narrow_index():
    source = "%c = arith.index_cast %x : i64 to index; %r = arith.index_cast %c : index to i64"
    with pytest.raises(NotRunnable, match="index of 32 bits"):
        write_reproducer(example(), *refuted("(%x: i64) -> i64", source, source, "return %x : i64"))


def test_sizes_and_values_are_small():
    type_ = "tensor<?x?x?xi32>"
    source = f"%r = arith.addi %x, %x : {type_}"
    outcome = check(f"(%x: {type_}) -> {type_}", source, source.replace("addi", "subi"))
    sizes, elements = outcome.counterexample.inputs[0].value.split(": ")
    assert (sizes, len(elements)) == ("1x1x1", 3)


def test_only_the_values_that_matter_are_shown():
    source = """%a = arith.muli %x, %x : i8; %b = arith.addi %a, %x : i8;
      %c = arith.ori %x, %x : i8; %d = arith.subi %c, %x : i8; return %b, %d : i8, i8"""
    outcome = check("(%x: i8) -> (i8, i8)", source, source.replace("subi", "addi"))
    assert [step.name for step in outcome.counterexample.target.steps] == ["%c", "%d"]


@pytest.mark.parametrize(
    ("target", "cause"),
    [
        ("%r = arith.subi %x, %x : i8", Cause.VALUE),
        ("%r = arith.addi %x, %x overflow<nsw> : i8", Cause.POISON),
        ("%q = arith.divui %x, %x : i8; %r = arith.addi %x, %x : i8", Cause.UNDEFINED),
        ("%r = func.call @g(%x) : (i8) -> i8", Cause.EFFECT),
        ("memref.store %x, %m[] : memref<i8>; %r = arith.addi %x, %x : i8", Cause.MEMORY),
    ],
)
def test_a_refutation_has_a_cause(target, cause):
    signature = "(%x: i8, %m: memref<i8>) -> i8"
    assert check(signature, "%r = arith.addi %x, %x : i8", target, extra=EXTRA).cause is cause


def test_a_trace_shows_what_is_left_in_buffers():
    source = "memref.store %x, %m[] : memref<i8>; return"
    evidence = check("(%x: i8, %m: memref<i8>) -> ()", source, "return").counterexample
    assert [(left.name, left.value) for left in evidence.source.memory] == [("%m", "[0]")]
    assert not evidence.target.memory
