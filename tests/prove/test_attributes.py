"""Attributes of functions, arguments and calls: which change nothing, and what the others mean."""

import pytest
from support.functions import PATIENT, check, example, function, loaded
from support.patterns import semantics_of

from irdlvm.prove import prove_modules, prove_pair

SEMANTICS = semantics_of(allow_unregistered=True)
DIGIT = "llvm.range = #llvm.constant_range<i8, 0, 10>"
WRAPPED = "llvm.range = #llvm.constant_range<i8, -3, 10>"
SIGNED, UNSIGNED = "llvm.signext", "llvm.zeroext"
NO_MEMORY = """memory_effects = #llvm.memory_effects<other = none, argMem = none,
    inaccessibleMem = none, errnoMem = none, targetMem0 = none, targetMem1 = none>"""


def llvm(name, body, argument="", result="", own="", type_="i8", linkage=""):
    lines = "\n".join([*body.split(";"), f"llvm.return %r : {type_}"])
    head = f"llvm.func {linkage} @{name}(%x: {type_} {{{argument}}}) -> ({type_} {{{result}}})"
    return f"{head} attributes {{{own}}} {{\n{lines}\n}}\n"


def pair(text):
    return prove_pair(SEMANTICS, SEMANTICS.context.parse(text), PATIENT)


def files(before, after, semantics=SEMANTICS):
    outcomes = prove_modules(semantics, *map(semantics.context.parse, (before, after)), PATIENT)
    return {outcome.name: outcome.verdict for outcome in outcomes}


SAME, FROZEN = "%r = llvm.and %x, %x : i8", "%r = llvm.freeze %x : i8"
MASKED = "%m = llvm.mlir.constant(15 : i8) : i8; %r = llvm.and %x, %m : i8"
CALL = "%r = llvm.call @g(%x) : (i8) -> i8"
EXTERNAL = "llvm.func @g(i8) -> i8\n"


@pytest.mark.parametrize(
    ("source", "target", "verdict"),
    [
        ({"body": FROZEN, "argument": "llvm.noundef"}, {"body": SAME}, "proved"),
        ({"body": FROZEN}, {"body": SAME}, "refuted"),
        ({"body": SAME}, {"body": SAME, "argument": "llvm.noundef"}, "refuted"),
        ({"body": SAME}, {"body": SAME, "result": "llvm.noundef"}, "refuted"),
        ({"body": FROZEN}, {"body": FROZEN, "result": "llvm.noundef"}, "proved"),
        ({"body": MASKED, "argument": DIGIT}, {"body": SAME}, "proved"),
        ({"body": MASKED, "argument": WRAPPED}, {"body": SAME}, "refuted"),
        ({"body": SAME, "result": DIGIT}, {"body": SAME, "result": WRAPPED}, "proved"),
        ({"body": SAME, "result": WRAPPED}, {"body": SAME, "result": DIGIT}, "refuted"),
        ({"body": MASKED}, {"body": MASKED, "result": DIGIT}, "refuted"),
        ({"body": SAME}, {"body": SAME, "own": "no_inline, alignment = 16"}, "proved"),
        ({"body": SAME, "result": SIGNED}, {"body": SAME, "result": SIGNED}, "proved"),
        ({"body": SAME, "result": SIGNED}, {"body": SAME, "result": UNSIGNED}, "undecided"),
        ({"body": SAME}, {"body": SAME, "linkage": "fastcc"}, "undecided"),
        ({"body": SAME}, {"body": SAME, "own": "will_return"}, "undecided"),
        ({"body": SAME, "own": NO_MEMORY}, {"body": FROZEN, "own": NO_MEMORY}, "proved"),
        ({"body": SAME, "own": NO_MEMORY}, {"body": MASKED, "own": NO_MEMORY}, "refuted"),
        ({"body": CALL, "own": NO_MEMORY}, {"body": SAME, "own": NO_MEMORY}, "undecided"),
    ],
)  # fmt: skip
def test_attributes_of_a_function(source, target, verdict):
    assert pair(EXTERNAL + llvm("src", **source) + llvm("tgt", **target)).verdict == verdict


@pytest.mark.parametrize(("mask", "verdict"), [(3 + 60, "proved"), (3 + 28, "refuted")])
def test_a_float_of_an_excluded_class_is_poison(mask, verdict):
    magnitude, promise = "%r = llvm.intr.fabs(%x) : (f32) -> f32", f"llvm.nofpclass = {mask}"
    same = "%r = llvm.bitcast %x : f32 to f32"
    text = llvm("src", magnitude, promise, type_="f32") + llvm("tgt", same, type_="f32")
    assert pair(text).verdict == verdict


@pytest.mark.parametrize(
    "own",
    [
        'denormal_fp_math = "preserve-sign"',
        "no_nans_fp_math = true",
        'passthrough = ["strictfp"]',
        "flush_to_zero",
        "convergent",
    ],
)
def test_what_may_change_the_meaning_is_undecided_though_both_have_it(own):
    outcome = pair(llvm("src", SAME, own=own) + llvm("tgt", FROZEN, own=own))
    assert f"attribute '{own.split()[0]}'" in outcome.reason


@pytest.mark.parametrize(
    ("callee", "call", "verdict"),
    [
        (llvm("g", SAME), CALL, "proved"),
        (llvm("g", SAME, linkage="linkonce_odr"), CALL, "proved"),
        (llvm("g", SAME, result=DIGIT), CALL, "refuted"),
        (llvm("g", SAME), CALL.replace("(i8)", "(i8 {llvm.noundef})"), "refuted"),
        (llvm("g", SAME), CALL.replace("-> i8", f"-> (i8 {{{DIGIT}}})"), "refuted"),
        (llvm("g", SAME), CALL.replace("call", "call tail"), "proved"),
        (llvm("g", SAME, linkage="weak"), CALL, "refuted"),
        (llvm("g", SAME, linkage="fastcc"), CALL, "undecided"),
        (llvm("g", SAME, linkage="fastcc"), CALL.replace("call", "call fastcc"), "proved"),
        (llvm("g", SAME), CALL.replace(" : ", " {will_return} : "), "undecided"),
        (llvm("g", SAME), CALL.replace("(i8)", "(i8 {llvm.returned})"), "undecided"),
    ],
)
def test_a_call_keeps_its_own_promises_and_those_of_its_callee(callee, call, verdict):
    assert pair(callee + llvm("src", SAME) + llvm("tgt", call)).verdict == verdict


def test_a_promise_about_a_pointer_is_not_ignored_in_a_callee():
    same, call = "%r = llvm.freeze %x : !llvm.ptr", CALL.replace("i8", "!llvm.ptr")
    pointer = {"type_": "!llvm.ptr"}
    callee = llvm("g", same, "llvm.nonnull", **pointer)
    outcome = pair(callee + llvm("src", same, **pointer) + llvm("tgt", call, **pointer))
    assert "llvm.nonnull" in outcome.reason


def test_an_external_function_without_effects_may_be_dropped_but_is_not_proved_so():
    dropped = llvm("src", CALL.replace("%r", "%unused") + ";" + SAME) + llvm("tgt", SAME)
    assert pair(EXTERNAL + dropped).verdict == "refuted"
    promises = f"attributes {{will_return, no_unwind, {NO_MEMORY}}}\n"
    assert pair(EXTERNAL + promises + dropped).verdict == "undecided"


def test_an_external_function_may_not_gain_a_promise():
    before = EXTERNAL + llvm("f", CALL)
    for declaration, verdict in (
        (EXTERNAL + "attributes {will_return}\n", "undecided"),
        (EXTERNAL.replace("(i8)", "(i8 {llvm.noundef})"), "refuted"),
    ):
        assert files(before, declaration + llvm("f", CALL))["@f"] == verdict


def test_an_internal_function_is_judged_by_its_callers():
    caller = llvm("f", MASKED.replace("%r", "%y") + ";" + CALL.replace("%x", "%y"))
    for linkage, verdict in (("internal", "proved"), ("", "refuted")):
        before, after = (caller + llvm("g", body, linkage=linkage) for body in (MASKED, SAME))
        assert files(before, after) == {"@f": "proved", "@g": verdict}


TOY = """irdl.dialect @toy {
  irdl.operation @call attributes {irdlvm.traits = ["call_like"]} {
    %any = irdl.any
    %symbol = irdl.base "#builtin.symbol_ref"
    %other = irdl.any
    irdl.operands(argument: %any)
    irdl.results(result: %other)
    irdl.attributes {"callee" = %symbol}
  }
}"""


@pytest.mark.parametrize(
    ("result", "expected"),
    [("i8", {"@f": "proved", "@g": "proved"}), ("i16", {"@f": "proved", "@g": "refuted"})],
)
def test_any_operation_that_only_calls_is_a_call(result, expected):
    call = f'%r = "toy.call"(%y) {{callee = @g}} : (i8) -> {result}'
    caller = function("f", f"(%x: i8) -> {result}", MASKED.replace("%r", "%y") + ";" + call)
    before, after = (
        caller + function("g", "(%x: i8) -> i8", body).replace("@g", "private @g")
        for body in (MASKED, SAME)
    )
    assert files(before, after, loaded(TOY, "")) == expected


REGION = "%r = scf.execute_region -> i8 {{ scf.yield %x : i8 }} {{{}}}"


@pytest.mark.parametrize(
    ("target", "verdict"),
    [
        ("%r = arith.andi %x, %x {__stage__ = 1} : i8", "proved"),
        ("%r = arith.andi %x, %x {saturating} : i8", "undecided"),
        (REGION.format("my_note"), "proved"),
        (REGION.format("some.mode"), "undecided"),
        (REGION.format("loop_annotation"), "undecided"),
    ],
)
def test_attributes_that_an_operation_does_not_declare(target, verdict):
    assert check("(%x: i8) -> i8", "return %x : i8", target, example()).verdict == verdict


@pytest.mark.parametrize(
    ("attribute", "verdict"),
    [
        ('llvm.target_triple = "x86_64-unknown-linux-gnu"', "proved"),
        ('llvm.target_triple = "s390x-unknown-linux-gnu"', "undecided"),
        ('llvm.data_layout = "e-m:e-i64:64"', "proved"),
        ('llvm.data_layout = "E-m:e-i64:64"', "undecided"),
        ('dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "little">', "proved"),
        ('dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">', "undecided"),
    ],
)
def test_only_a_little_endian_machine_has_semantics(attribute, verdict):
    text = f"module attributes {{{attribute}}} {{ {llvm('src', SAME)} {llvm('tgt', FROZEN)} }}"
    assert pair(text).verdict == verdict


@pytest.mark.parametrize(
    ("before", "after", "verdict"),
    [
        ("kernel", "kernel", "proved"),
        ("kernel", "", "undecided"),
        ("private(%b: memref<1xi8>)", "private(%b: memref<1xi8>)", "undecided"),
    ],
)
def test_a_gpu_function(before, after, verdict):
    text = """module attributes {{gpu.container_module}} {{ gpu.module @m {{
      gpu.func @f(%x: i8, %m: memref<i8>) {} {{
        {}
        memref.store %r, %m[] : memref<i8>
        gpu.return
      }}
    }} }}"""
    assert [*files(text.format(before, SAME), text.format(after, FROZEN)).values()] == [verdict]


def test_a_private_callee_may_not_gain_noalias():
    text = """func.func private @g(%a: memref<i8> {{{}}}, %b: memref<i8>) {{
      memref.copy %a, %b : memref<i8> to memref<i8>
      return
    }}
    func.func @f(%a: memref<i8>) {{
      call @g(%a, %a) : (memref<i8>, memref<i8>) -> ()
      return
    }}"""
    assert set(files(text.format(""), text.format("llvm.noalias")).values()) == {"undecided"}
