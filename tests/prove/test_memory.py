"""Verdicts on tensors, buffers, effects and bounds."""

import re
from functools import cache

import pytest
from support.functions import function, loaded, run

import irdlvm
from irdlvm.prove import Options, prove_pair
from irdlvm.semantics import Semantics

TYPES = {
    "M": "memref<?xi8>",
    "T": "tensor<?xi8>",
    "W": "tensor<1000x1000xi8>",
    "G": "memref<?x?xi8>",
}
PRELUDE = """%c0 = arith.constant 0 : index; %c1 = arith.constant 1 : index;
    %one = arith.constant 1 : i8; %two = arith.constant 2 : i8;"""
OTHERS = """func.func private @see(memref<?xi8>)
func.func private @get() -> memref<?xi8>
func.func private @say(i8) -> i8
memref.global @g : memref<2xi8> = dense<3>"""


@cache
def open_minded():
    return Semantics(irdlvm.Context(allow_unregistered=True))


def decide(signature, source, target, semantics=None, **options):
    """Letters stand for the types above, and a body without a result needs no return."""
    ending = "" if "->" in signature else "; return"
    sides = (("src", source), ("tgt", target))
    text = "".join(function(name, signature, PRELUDE + body + ending) for name, body in sides)
    text = re.sub(r"\b[MTWG]\b", lambda letter: TYPES[letter[0]], text) + OTHERS
    semantics = semantics or open_minded()
    settings = Options(timeout=200, index_widths=(64,), **options)
    return prove_pair(semantics, semantics.context.parse(text), settings)


def store(value, buffer, index="%c0"):
    return f"memref.store %{value}, %{buffer}[{index}] : M;"


def load(name, buffer, index="%c0"):
    return f"%{name} = memref.load %{buffer}[{index}] : M;"


def alloc(name, kind="alloc"):
    return f"%{name} = memref.{kind}(%c1) : M;"


SEE_A, SEE_L = (f"func.call @see(%{name}) : (M) -> ();" for name in "al")
ONE, TWO = "(%a: M) -> i8", "(%a: M, %b: M) -> i8"
GIVE_ONE = "return %one : i8"
DIVIDE = "%r = arith.divui %t, %u : {}"
SAY = "%{} = func.call @say(%{}) : (i8) -> i8;"
FILL_SLICE = """%s = tensor.extract_slice %t[0] [2] [{}] : tensor<2xi8> to tensor<2xi8>;
    %r = linalg.fill ins(%one : i8) outs(%s : tensor<2xi8>) -> tensor<2xi8>"""
PAIRS = {
    "a stored value is forwarded": (
        "proved", ONE, store("one", "a") + load("r", "a"), store("one", "a") + GIVE_ONE,
    ),
    "but not past a store to another argument": (
        "refuted", TWO,
        store("one", "a") + store("two", "b") + load("r", "a"),
        store("one", "a") + store("two", "b") + GIVE_ONE,
    ),
    "unless that overlaps no other": (
        "proved", "(%a: M, %b: M {llvm.noalias}) -> i8",
        store("one", "a") + store("two", "b") + load("r", "a"),
        store("two", "b") + store("one", "a") + GIVE_ONE,
    ),
    "arguments may overlap in part": (
        "refuted", "(%a: M, %b: M)",
        store("one", "a", "%c1") + store("two", "b"), store("two", "b") + store("one", "a", "%c1"),
    ),
    "an argument may be a global": (
        "refuted", "(%a: M)",
        "%g = memref.get_global @g : memref<2xi8>; memref.store %two, %g[%c0] : memref<2xi8>;"
        + store("one", "a"),
        "%g = memref.get_global @g : memref<2xi8>;" + store("one", "a")
        + "memref.store %two, %g[%c0] : memref<2xi8>",
    ),
    "a global need not hold what it started with": (
        "refuted", "() -> i8",
        "%g = memref.get_global @g : memref<2xi8>; %r = memref.load %g[%c0] : memref<2xi8>",
        "%r = arith.constant 3 : i8",
    ),
    "a store to an argument is kept": ("refuted", "(%a: M)", store("one", "a"), ""),
    "and none is added": ("refuted", ONE, load("r", "a"), load("r", "a") + store("one", "a")),
    "one that is overwritten may go": (
        "proved", "(%a: M, %i: index)",
        store("one", "a", "%i") + store("two", "a", "%i"), store("two", "a", "%i"),
    ),
    "one to a local buffer may go": ("proved", "(%a: M)", alloc("l") + store("one", "l"), ""),
    "a load that may be out of bounds is not added": ("refuted", "(%a: M)", "", load("x", "a")),
    "what was never written may be anything": (
        "proved", "() -> i8", alloc("l") + load("r", "l"), GIVE_ONE,
    ),
    "but is no substitute": ("refuted", "() -> i8", GIVE_ONE, alloc("l") + load("r", "l")),
    "an argument is not freed": ("refuted", "(%a: M)", "", "memref.dealloc %a : M"),
    "freeing one argument may free another": (
        "refuted", TWO,
        load("r", "b") + "memref.dealloc %a : M", "memref.dealloc %a : M;" + load("r", "b"),
    ),
    "a result is not on the stack": ("refuted", "() -> M", alloc("r"), alloc("r", "alloca")),
    "the contents of a result count": (
        "refuted", "() -> M", alloc("r") + store("one", "r"), alloc("r") + store("two", "r"),
    ),
    "other allocations do not": (
        "proved", "() -> M",
        alloc("l") + alloc("r") + store("one", "r"), alloc("r") + store("one", "r"),
    ),
    "two results are not one": (
        "refuted", "() -> (M, M)",
        alloc("l") + alloc("r") + "return %l, %r : M, M", alloc("l") + "return %l, %l : M, M",
    ),
    "a view of a view": (
        "proved", "(%a: G, %i: index, %j: index, %n: index) -> i8",
        "%v = memref.subview %a[%i, %j] [1, %n] [1, 2] : G to"
        " memref<?xi8, strided<[2], offset: ?>>;"
        "%r = memref.load %v[%c1] : memref<?xi8, strided<[2], offset: ?>>",
        "%c2 = arith.constant 2 : index; %k = arith.addi %j, %c2 : index;"
        "%r = memref.load %a[%i, %k] : G",
    ),
    "a cast does not reach outside an argument": (
        "refuted", "(%a: memref<2xi8>)", "",
        "%v = memref.reinterpret_cast %a to offset: [0], sizes: [3], strides: [1] :"
        " memref<2xi8> to memref<3xi8>; %c2 = arith.constant 2 : index;"
        "%x = memref.load %v[%c2] : memref<3xi8>",
    ),
    "a copy of any size is read through": (
        "proved", "(%a: M, %i: index) -> i8",
        "%n = memref.dim %a, %c0 : M; %l = memref.alloc(%n) : M; memref.copy %a, %l : M to M;"
        + load("r", "l", "%i"),
        load("r", "a", "%i"),
    ),
    "a call may change what it is given": (
        "refuted", "() -> i8",
        alloc("l") + store("one", "l") + SEE_L + load("r", "l"),
        alloc("l") + store("one", "l") + SEE_L + GIVE_ONE,
    ),
    "and may keep it for later": (
        "refuted", "() -> i8",
        alloc("l") + SEE_L + store("one", "l") + SAY.format("x", "one") + load("r", "l"),
        alloc("l") + SEE_L + store("one", "l") + SAY.format("x", "one") + GIVE_ONE,
    ),
    "or give it back": (
        "refuted", "() -> i8",
        alloc("l") + SEE_L + "%b = func.call @get() : () -> M;"
        + store("one", "l") + store("two", "b") + load("r", "l"),
        alloc("l") + SEE_L + "%b = func.call @get() : () -> M;"
        + store("two", "b") + store("one", "l") + GIVE_ONE,
    ),
    "but cannot reach what it is not given": (
        "proved", ONE, alloc("l") + store("one", "l") + SEE_A + load("r", "l"), SEE_A + GIVE_ONE,
    ),
    "it sees the stores before it": (
        "refuted", "(%a: M)", store("one", "a") + SEE_A + store("two", "a"), SEE_A + store("two",
        "a"),
    ),
    "two calls are not one": (
        "refuted", "() -> i8", SAY.format("x", "one") + SAY.format("r", "one"), SAY.format("r",
        "one"),
    ),
    "a division does not move before a call": (
        "refuted", "(%d: i8) -> i8",
        SAY.format("x", "one") + "%r = arith.divui %one, %d : i8",
        "%r = arith.divui %one, %d : i8;" + SAY.format("x", "one"),
    ),
    "unknown operations keep their order": (
        "refuted", "()", '"a.b"() : () -> (); "a.c"() : () -> ()',
        '"a.c"() : () -> (); "a.b"() : () -> ()',
    ),
    "and their attributes": (
        "refuted", "()", '"a.b"() {n = 1} : () -> ()', '"a.b"() {n = 2} : () -> ()',
    ),
    "their operands may be computed in another way": (
        "proved", "(%x: i8)",
        '%y = arith.addi %x, %x : i8; "a.b"(%y) : (i8) -> ()',
        '%y = arith.muli %x, %two : i8; "a.b"(%y) : (i8) -> ()',
    ),
    "in their regions too": (
        "proved", "()",
        '"a.r"() ({ ^b(%x: i8): %y = arith.addi %x, %x : i8 "a.y"(%y) : (i8) -> () }) : () -> ()',
        '"a.r"() ({ ^b(%x: i8): %y = arith.muli %x, %two : i8 "a.y"(%y) : (i8) -> () }) : () -> ()',
    ),
    "a region may run twice": (
        "undecided", "()",
        alloc("l") + store("one", "l") + '"a.r"() ({' + load("x", "l") + store("two", "l")
        + '"a.y"(%x) : (i8) -> () }) : () -> ()',
        alloc("l") + store("one", "l") + '"a.r"() ({' + store("two", "l")
        + '"a.y"(%one) : (i8) -> () }) : () -> ()',
    ),
    "a pure operation is a function": (
        "proved", "(%x: index) -> index",
        "%p = shape.add %x, %x : index, index -> index;"
        " %q = shape.add %x, %x : index, index -> index;"
        "%r = arith.addi %p, %q : index",
        "%p = shape.add %x, %x : index, index -> index; %r = arith.addi %p, %p : index",
    ),
    "of which nothing else is known": (
        "undecided", "(%x: index) -> index",
        "%r = shape.add %x, %x : index, index -> index", "%r = arith.addi %x, %x : index",
    ),
    "tensors of any size": (
        "proved", "(%t: T, %u: T) -> T", "%r = arith.addi %t, %u : T", "%r = arith.addi %u, %t : T",
    ),
    "whose sizes may differ": (
        "refuted", "(%t: T, %u: T) -> T", "return %t : T", "%r = arith.ori %t, %u : T",
    ),
    "one element in a million": (
        "refuted", "(%t: W) -> W", "return %t : W",
        "%i = arith.constant 617 : index; %r = tensor.insert %one into %t[%i, %i] : W",
    ),
    "a division that may be undefined is kept": (
        "proved", "(%t: W, %u: W) -> W", DIVIDE.format("W"), DIVIDE.format("W"),
    ),
    "and is not added": (
        "refuted", "(%t: T, %u: T) -> T",
        "%r = arith.addi %t, %u : T", "%q = arith.divui %t, %u : T; %r = arith.addi %t, %u : T",
    ),
    "a slice that is hoisted may not fit, which MLIR allows": (
        "undecided", "(%t: T) -> i8", GIVE_ONE,
        "%s = tensor.extract_slice %t[0] [2] [1] : T to tensor<2xi8>;" + GIVE_ONE,
    ),
    "but not if it is used": (
        "refuted", "(%t: T) -> i8", "%r = tensor.extract %t[%c0] : T",
        "%s = tensor.extract_slice %t[0] [2] [1] : T to tensor<2xi8>;"
        "%r = tensor.extract %s[%c0] : tensor<2xi8>",
    ),
    "a parallel loop may become a sequential one": (
        "proved", "(%a: M)",
        "%n = arith.constant 3 : index; scf.parallel (%i) = (%c0) to (%n) step (%c1) {"
        + store("one", "a", "%i") + "}",
        "%n = arith.constant 3 : index; scf.for %i = %c0 to %n step %c1 {" + store("one", "a",
        "%i") + "}",
    ),
    "but one whose trips race does not become parallel": (
        "refuted", "(%a: M)",
        "%n = arith.constant 3 : index; scf.for %i = %c0 to %n step %c1 {" + store("one",
        "a") + "}",
        "%n = arith.constant 3 : index; scf.parallel (%i) = (%c0) to (%n) step (%c1) {"
        + store("one", "a") + "}",
    ),
    "a slice may not get a stride of zero, even if its elements are all overwritten": (
        "undecided", "(%t: tensor<2xi8>) -> tensor<2xi8>", FILL_SLICE.format(1),
        FILL_SLICE.format(0),
    ),
    "but it may lose one": (
        "proved", "(%t: tensor<2xi8>) -> tensor<2xi8>", FILL_SLICE.format(0), FILL_SLICE.format(1),
    ),
    "a stride of zero does not excuse everything": (
        "undecided", "(%t: tensor<2xi8>) -> tensor<2xi8>", FILL_SLICE.format(0),
        "return %t : tensor<2xi8>",
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", PAIRS)
def test_verdict(name):
    verdict, *pair = PAIRS[name]
    outcome = decide(*pair)
    assert outcome.verdict == verdict, str(outcome)
    assert (outcome.counterexample is not None) == (verdict == "refuted")


def test_a_counterexample_says_that_buffers_overlap():
    outcome = decide(*PAIRS["arguments may overlap in part"][1:])
    assert "it holds for buffers that do not overlap" in outcome.notes
    assert "from the start of %a" in str(outcome)


COUNTING = (
    "%r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {{; {};"
    " scf.yield %t : index; }}"
)
STEP = "%t = arith.addi %s, %c1 : index"
LATE = (
    "%k = arith.constant 1000000 : index; %is = arith.cmpi eq, %i, %k : index;"
    "%d = arith.select %is, %c0, %c1 : index; %t = arith.addi %s, %d : index"
)


def test_a_bound_claims_just_that():
    pair = "(%n: index) -> index", COUNTING.format(STEP), COUNTING.format(LATE)
    outcome = decide(*pair)
    assert outcome.verdict == "undecided"
    assert "--max-size 4 claims just that" in str(outcome)
    bounded = decide(*pair, max_size=6)
    assert bounded.proved
    assert "up to 6" in str(bounded)


def test_a_bound_on_sizes_leaves_out_a_larger_counterexample():
    small = (
        "%n = tensor.dim %t, %c0 : T; %k = arith.constant 5 : index;"
        " %r = arith.cmpi ult, %n, %k : index"
    )
    pair = "(%t: T) -> i1", small, "%r = arith.constant true"
    assert [decide(*pair, max_size=n).verdict for n in (4, 5, None)] == [
        "proved",
        "refuted",
        "refuted",
    ]


def test_the_target_may_not_hide_behind_the_bound():
    forever = "%r = scf.while (%s = %n) : (index) -> index { %is = arith.cmpi ne, %s, %c0 : index; scf.condition(%is) %s : index } do { ^b(%s: index): scf.yield %s : index }"  # noqa: E501
    assert not decide("(%n: index) -> index", "return %c0 : index", forever, max_size=4).proved


STACK = """irdl.dialect @d {
  irdl.type @stack
  irdl.operation @push {
    %s = irdl.base @d::@stack
    %x = irdl.is i8
    irdl.operands(s: %s, x: %x)
    irdl.results(r: %s)
  }
  irdl.operation @top {
    %s = irdl.base @d::@stack
    %x = irdl.is i8
    irdl.operands(s: %s)
    irdl.results(x: %x)
  }
  irdl.operation @clear {
    %m = irdl.is memref<?xi8>
    irdl.operands(m: %m)
  }
}"""
MEANINGS = """
func.func private @stack(!d.stack) -> tensor<?xi8> attributes {irdlvm.represents}
func.func @push(%s: tensor<?xi8>, %x: i8) -> tensor<?xi8> attributes {irdlvm.defines = "d.push"} {
  %r = tensor.pad %s low[1] high[0] { ^b(%i: index): tensor.yield %x : i8 } : tensor<?xi8> to tensor<?xi8>
  return %r : tensor<?xi8>
}
func.func @top(%s: tensor<?xi8>) -> i8 attributes {irdlvm.defines = "d.top"} {
  %c0 = arith.constant 0 : index
  %x = tensor.extract %s[%c0] : tensor<?xi8>
  return %x : i8
}
func.func @clear(%m: memref<?xi8>) attributes {irdlvm.defines = "d.clear"} {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i8
  memref.store %zero, %m[%c0] : memref<?xi8>
  return
}"""  # noqa: E501


def test_a_semantics_file_may_use_tensors_and_buffers():
    semantics, signature = loaded(STACK, MEANINGS), "(%s: !d.stack, %x: i8) -> i8"
    top = '%p = "d.push"(%s, %x) : (!d.stack, i8) -> !d.stack; %r = "d.top"(%p) : (!d.stack) -> i8'
    assert decide(signature, top, "return %x : i8", semantics).proved
    assert (
        decide(signature, top, '%r = "d.top"(%s) : (!d.stack) -> i8', semantics).verdict
        == "refuted"
    )
    assert run(signature, top, [1, 2], 7, semantics=semantics).values == (7,)
    clear = '"d.clear"(%a) : (M) -> ();'
    assert decide(
        ONE, clear + load("r", "a"), clear + "%r = arith.constant 0 : i8", semantics
    ).proved
    assert decide("(%a: M)", clear, "", semantics).verdict == "refuted"


@pytest.mark.parametrize(
    ("alignment", "verdict"), [("", "undecided"), ("16", "undecided"), ("128", "proved")]
)
def test_a_buffer_that_is_handed_out_stays_aligned(alignment, verdict):
    def returned(alignment):
        attribute = f"{{alignment = {alignment}}}" if alignment else ""
        return f"%m = memref.alloc(%c1) {attribute} : M; return %m : M"

    assert decide("() -> M", returned("64"), returned(alignment)).verdict == verdict
