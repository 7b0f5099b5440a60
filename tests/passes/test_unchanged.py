"""A function that a pass has left alone is proved, unless what it relies on has changed."""

from functools import cache

import pytest
from support.functions import PATIENT

import irdlvm
from irdlvm.prove import Cause, prove_modules
from irdlvm.semantics import Semantics

# Nothing but its text can prove @f.
ODD = "func.func @f(%x: i8) -> i8 attributes {odd.mode} {\nBODY\nreturn %x : i8 }\n"


@cache
def semantics():
    return Semantics(irdlvm.Context(allow_unregistered=True, skip_native_checks=True))


def compare(before, after):
    modules = map(semantics().context.parse, (before, after))
    return {outcome.name: outcome for outcome in prove_modules(semantics(), *modules, PATIENT)}


def odd(body, rest=""):
    return ODD.replace("BODY", body) + rest


def callee(name, body):
    return f"func.func @{name}(%x: i8) -> i8 {{ {body} : i8  return %r : i8 }}\n"


CALL = "%y = func.call @g(%x) : (i8) -> i8"
BLOB = '{-# dialect_resources: {builtin: {blob: "0x0100000007"}} #-}'
RELIED_ON = {
    "callee": (odd(CALL, callee("g", "%r = arith.addi %x, %x")), "addi", "muli"),
    "callee's callee": (
        odd(CALL, callee("h", "%r = arith.addi %x, %x"))
        + "func.func private @g(%x: i8) -> i8 { %r = call @h(%x) : (i8) -> i8  return %r : i8 }",
        "addi",
        "muli",
    ),
    "declaration": (odd(CALL, "func.func private @g(i8) -> i8 attributes {a.one}"), "a.one", "a.b"),
    "constant": (
        odd("%m = memref.get_global @g : memref<i8>")
        + 'memref.global "private" constant @g : memref<i8> = dense<7>',
        "<7>",
        "<8>",
    ),
    "unknown symbol": (
        odd('"a.b"() {to = @g} : () -> ()', '"a.g"() {sym_name = "g", n = 7} : () -> ()'),
        "7",
        "9",
    ),
    "string": (
        odd('"a.b"() {to = "g"} : () -> ()', callee("g", "%r = arith.addi %x, %x")),
        "addi",
        "muli",
    ),
    "opaque text": (
        odd('"a.b"() {to = #a.c<@g>} : () -> ()', callee("g", "%r = arith.addi %x, %x")),
        "addi",
        "muli",
    ),
    "nested symbol": (
        odd(
            '"a.b"() {to = @m::@g} : () -> ()',
            f"module @m {{ {callee('g', '%r = arith.addi %x, %x')} }}",
        ),
        "addi",
        "muli",
    ),
    "module": (
        odd(
            '"a.b"() {to = @m} : () -> ()',
            f"module @m {{ {callee('g', '%r = arith.addi %x, %x')} }}",
        ),
        "addi",
        "muli",
    ),
    "resource": (odd("%c = arith.constant dense_resource<blob> : tensor<1xi8>", BLOB), "07", "08"),
    "alias": ("#n = 7 : i8\n" + odd('"a.b"() {to = #a.c<#n>} : () -> ()'), "7", "9"),
    "module's attribute": (f"module attributes {{a.mode = 7}} {{ {odd('')} }}", "7", "9"),
    "operand": (odd('%a:2 = "a.two"() : () -> (i8, i8)  "a.b"(%a#0) : (i8) -> ()'), "#0", "#1"),
    "type": (odd('%a = "a.b"() : () -> i7'), "i7", "i9"),
    "properties": (odd('"a.b"() <{n = 7}> : () -> ()'), "7", "9"),
    "successor": (
        odd('"a.br"()[^a, ^b] : () -> () ^a: "a.stop"() : () -> () ^b:'),
        "^a, ^b",
        "^b, ^a",
    ),
    "nesting": (
        odd('"a.b"() ({ "a.c"() : () -> () }, { }) : () -> ()'),
        '{ "a.c"() : () -> () }, { }',
        '{ }, { "a.c"() : () -> () }',
    ),
}


@pytest.mark.parametrize(("text", "old", "new"), RELIED_ON.values(), ids=RELIED_ON)
def test_all_that_it_relies_on_must_be_the_same(text, old, new):
    renamed = text.replace("%x", "%other").replace(
        "return %other : i8", "return %other : i8 loc(unknown)"
    )
    same = compare(text, renamed)
    assert same["@f"].cause is Cause.UNCHANGED
    assert all(same.values())
    assert not compare(text, text.replace(old, new))["@f"].proved


def test_a_callee_may_change_if_it_is_proved():
    before = odd(CALL, callee("g", "%r = arith.andi %x, %x"))
    outcome = compare(before, before.replace("andi", "ori"))["@f"]
    assert (outcome.verdict, outcome.stage) == ("proved", "callees")


def test_a_change_beside_it_does_not_count():
    before = odd("", callee("g", "%r = arith.addi %x, %x"))
    found = compare(before, before.replace("addi", "muli"))
    assert (found["@f"].verdict, found["@g"].verdict) == ("proved", "refuted")


@pytest.mark.parametrize(
    "outside",
    [
        '%a = "a.b"() {n = 7} : () -> i8  "a.c"(%a) {to = @g} : (i8) -> ()',
        '"a.g"() {sym_name = "h", n = 7} : () -> ()',
        "memref.global @h : memref<i8> = dense<7>",
        'memref.global "private" constant @h : memref<i8> = dense<7>  "a.b"() {to = @h} : () -> ()',
    ],
)
def test_what_is_outside_functions_counts_only_if_it_changes(outside):
    before = callee("g", "%r = arith.andi %x, %x") + outside
    assert all(compare(before, before.replace("andi", "ori")).values())
    causes = {outcome.cause for outcome in compare(before, before.replace("7", "9")).values()}
    assert causes == {Cause.UNCHANGED, Cause.OUTSIDE}


def test_a_function_of_any_dialect_is_compared_in_any_module():
    before = """gpu.module @m {
      emitc.func @f(%x: i8) -> i8 { %r = arith.andi %x, %x : i8  emitc.return %r : i8 } }"""
    verdicts = [
        compare(before, before.replace("andi", n))["@m::@f"].verdict for n in ("ori", "xori")
    ]
    assert verdicts == ["proved", "refuted"]
