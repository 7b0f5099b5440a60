import math

import pytest
from support import EXAMPLES, run_cli
from support.functions import example_flags, function, run

from irdlvm.semantics import POISON, AssertionFailed, Undecided, UndefinedBehaviour

II = "(%x: i8, %y: i8) -> i8"
SUM = (
    "%z = arith.constant 0 : i8;"
    "%r = scf.for {} %i = %x to %y step %s iter_args(%a = %z) -> i8 : i8 {{;"
    "%n = arith.addi %a, %i : i8; scf.yield %n : i8 }}"
).format
LOOP = "(%x: i8, %y: i8, %s: i8) -> i8"


@pytest.mark.parametrize(
    ("operation", "x", "y", "expected"),
    [
        ("addi %x, %y overflow<nsw>", 127, 1, POISON),
        ("addi %x, %y overflow<nuw>", 127, 1, -128),
        ("subi %x, %y overflow<nuw>", 0, 1, POISON),
        ("muli %x, %y overflow<nsw>", -128, -1, POISON),
        ("muli %x, %y overflow<nsw>", -64, 2, -128),
        ("muli %x, %y overflow<nuw>", 16, 16, POISON),
        ("shli %x, %y overflow<nsw>", 1, 7, POISON),
        ("shli %x, %y overflow<nsw>", -1, 7, -128),
        ("shli %x, %y", 1, 8, POISON),
        ("shrui %x, %y exact", 5, 1, POISON),
        ("divsi %x, %y exact", -6, 3, -2),
        ("divsi %x, %y exact", -7, 3, POISON),
        ("divui %x, %y", POISON, 3, POISON),
        ("ceildivsi %x, %y", -128, 7, -18),
    ],
)
def test_flags_and_poison(operation, x, y, expected):
    assert run(II, f"%r = arith.{operation} : i8", x, y).values == (expected,)


@pytest.mark.parametrize(
    ("x", "y", "reason"),
    [(1, 0, "by zero"), (-128, -1, "overflows"), (1, POISON, "poison"), (POISON, -1, "poison")],
)
def test_undefined_division(x, y, reason):
    with pytest.raises(UndefinedBehaviour, match=f"2:.*undefined behaviour.*arith.remsi.*{reason}"):
        run(II, "%r = arith.remsi %x, %y : i8", x, y)


@pytest.mark.parametrize(
    ("cast", "x", "expected"),
    [
        ("fptosi", -128.9, -128), ("fptosi", -129.0, POISON), ("fptosi", 127.9, 127),
        ("fptosi", 128.0, POISON), ("fptosi", math.nan, POISON), ("fptoui", -0.9, 0),
        ("fptoui", -1.0, POISON), ("fptoui", 255.5, -1), ("fptoui", 256.0, POISON),
    ],
)  # fmt: skip
def test_conversion_out_of_range_is_poison(cast, x, expected):
    assert run("(%x: f32) -> i8", f"%r = arith.{cast} %x : f32 to i8", x).values == (expected,)


def test_classification():
    body = "%a = math.isinf %x : f32; %b = math.isnormal %x : f32; return %a, %b : i1, i1"
    found = [run("(%x: f32) -> (i1, i1)", body, x).values for x in ("-inf", "nan", 1e-37, 1e-38, 0)]
    assert found == [(True, False), (False, False), (False, True), (False, False), (False, False)]


def test_the_real_part_is_the_low_half():
    there = run(
        "(%x: complex<f32>) -> i64", "%r = complex.bitcast %x : complex<f32> to i64", 1 + 2j
    )
    assert there.values == (0x40000000_3F800000,)
    back = "%r = complex.bitcast %x : i64 to complex<f32>"
    assert run("(%x: i64) -> complex<f32>", back, *there.values).values == ((1, 2),)


def test_clamp():
    body = "%r = math.clampf %x to [%l, %h] : f32"
    signature = "(%x: f32, %l: f32, %h: f32) -> f32"
    assert [run(signature, body, x, 1, 3).values[0] for x in (0, 2, 4)] == [1, 2, 3]


def test_loops():
    assert run(LOOP, SUM(""), -3, 6, 2).values == (5,)
    assert run(LOOP, SUM("unsigned"), 127, 130, 1).values == (-128,)
    for bounds, reason in (
        ((0, 1, 0), "step"),
        ((0, 127, 2), "overflows"),
        ((POISON, 1, 1), "poison"),
    ):
        with pytest.raises(UndefinedBehaviour, match=reason):
            run(LOOP, SUM(""), *bounds)
    euclid = (
        "%z = arith.constant 0 : i8; %g:2 = scf.while (%a = %x, %b = %y) : (i8, i8) -> (i8, i8) {;"
        "%c = arith.cmpi ne, %b, %z : i8; scf.condition(%c) %a, %b : i8, i8; } do {;"
        "^b(%a: i8, %b: i8):; %m = arith.remui %a, %b : i8; scf.yield %b, %m : i8, i8 };"
        "return %g#0 : i8"
    )
    assert run(II, euclid, 84, 36).values == (12,)
    with pytest.raises(Undecided, match="more than 1000 steps"):
        run("() -> i8", "cf.br ^a; ^a:; cf.br ^a; ^b(%r: i8):", max_steps=1000)


def test_index_switch():
    body = (
        "%r = scf.index_switch %i -> i8; case 2 { scf.yield %x : i8 };"
        "default { %n = arith.addi %x, %x : i8; scf.yield %n : i8 }"
    )
    assert [run("(%i: index, %x: i8) -> i8", body, i, 5).values for i in (2, 3)] == [(5,), (10,)]


def test_recursion_goes_deep_and_then_is_refused():
    body = (
        "%z = arith.constant 0 : i32; %o = arith.constant 1 : i32;"
        "%c = arith.cmpi eq, %n, %z : i32;"
        "%r = scf.if %c -> i32 { scf.yield %z : i32 } else {; %m = arith.subi %n, %o : i32;"
        "%s = func.call @main(%m) : (i32) -> i32;"
        "%t = arith.addi %s, %n : i32; scf.yield %t : i32 }"
    )
    assert run("(%n: i32) -> i32", body, 1000).values == (500500,)
    with pytest.raises(Undecided, match="calls nest"):
        run("() -> i8", "%r = func.call @main() : () -> i8")


def test_a_failed_assertion_stops_the_run():
    with pytest.raises(AssertionFailed, match="too big"):
        run("(%r: i1) -> i1", 'cf.assert %r, "too big"', False)


@pytest.mark.parametrize(
    ("type_", "given", "text"),
    [
        ("f32", "0.1", "0.1"), ("f16", "65504", "65504.0"), ("bf16", "3.14159", "3.14"),
        ("f64", "-inf", "-inf"), ("f32", "0x80000000", "-0.0"), ("i8", "255", "-1"),
        ("f32", "1.00000005960464477539062500000001", "1.0000001"), ("ui8", "255", "255"),
        ("i1", "true", "true"), ("complex<f32>", "(1, poison)", "(1.0, poison)"),
        ("vector<2xi8>", "[1, -2]", "[1, -2]"),
    ],
)  # fmt: skip
def test_values_are_read_and_shown(type_, given, text):
    assert run(f"(%r: {type_}) -> {type_}", "", given).texts == (text,)


@pytest.mark.parametrize("arguments", [(), ("256",), ("1.5",), ("x",), ("1, 2",), (1, 2)])
def test_bad_arguments_are_refused(arguments):
    with pytest.raises(ValueError, match="i8"):
        run("(%r: i8) -> i8", "", *arguments)


def test_the_command_runs_a_dialect():
    program = EXAMPLES / "cmath" / "conorm.mlir"
    done = run_cli("run", *example_flags("cmath"), "--entry=conorm", program, "(3, 4)", "-5e0,12")
    assert (done.returncode, done.stdout, done.stderr) == (0, "65.0\n", "")
    missing = run_cli("run", *example_flags("cmath"), program)
    assert (missing.returncode, "no function '@main'" in missing.stderr) == (2, True)


def test_the_command_reports_poison_and_undefined_behaviour():
    text = function("main", II, "%s = arith.shli %x, %x : i8; %r = arith.divui %s, %y : i8")
    poison = run_cli("run", "-", "9", "1", stdin=text)
    assert (poison.returncode, poison.stdout) == (0, "poison\n")
    assert ":2:6: note: this 'arith.shli' gives poison" in poison.stderr
    undefined = run_cli("run", "-", "--arg=1", "--arg=0", stdin=text)
    assert (undefined.returncode, undefined.stdout) == (1, "")
    assert ":3:6: error: undefined behaviour in 'arith.divui': division by zero" in undefined.stderr


@pytest.mark.parametrize(
    ("power", "expected"), [(3, -1), (2**53, 1), (2**53 + 1, -1), (1 - 2**63, -1)]
)
def test_a_large_power_keeps_its_parity(power, expected):
    body = "%r = math.fpowi %x, %n : f64, i64"
    assert run("(%x: f64, %n: i64) -> f64", body, -1.0, power).values == (expected,)
