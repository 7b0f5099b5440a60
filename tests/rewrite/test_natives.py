"""Native constraints and rewrites that a semantics file gives a meaning."""

import pytest
from support import EXAMPLES
from support.functions import function
from support.patterns import names, patterns, pdl, prove, semantics_of

from irdlvm.diagnostics import DiagnosticError
from irdlvm.rewrite.lowering import NotLowered, lower

MORE = """
func.func @non_negative(%x: i32) -> i1
    attributes {irdlvm.native = "NonNegative", irdlvm.generic = [i32]} {
  %zero = arith.constant 0 : i32
  %r = arith.cmpi sge, %x, %zero : i32
  return %r : i1
}
func.func @is_wide(%type: i32) -> i1 attributes {irdlvm.native = "IsWide", irdlvm.generic = [i32]} {
  %ones = arith.constant -1 : i32
  %width = math.ctpop %ones : i32
  %one = arith.constant 1 : i32
  %r = arith.cmpi ugt, %width, %one : i32
  return %r : i1
}
func.func @exponent(%x: i8) -> (i1, i8) attributes {irdlvm.native = "Exponent"} {
  %bits = math.ctpop %x : i8
  %one = arith.constant 1 : i8
  %holds = arith.cmpi eq, %bits, %one : i8
  %k = math.cttz %x : i8
  return %holds, %k : i1, i8
}
func.func @inverse(%x: i8) -> i8 attributes {irdlvm.native = "Inverse"} {
  %one = arith.constant 1 : i8
  %r = arith.divui %one, %x : i8
  return %r : i8
}
func.func @twice(%x: i32) -> i32 attributes {irdlvm.native = "Twice", irdlvm.generic = [i32]} {
  %r = arith.addi %x, %x : i32
  return %r : i32
}
func.func @both(%a: i32, %b: i32) -> (i32 {irdlvm.as = #arith.overflow<none>})
    attributes {irdlvm.native = "BothFlags"} {
  %r = arith.andi %a, %b : i32
  return %r : i32
}"""


@pytest.fixture(scope="module")
def semantics():
    return semantics_of("", (EXAMPLES / "natives" / "everyday.semantics.mlir").read_text() + MORE)


def constraint(name, *arguments, kind="attribute", negated=False):
    types = ", ".join([f"!pdl.{kind}"] * len(arguments))
    text = f'; apply_native_constraint "{name}"({", ".join(arguments)} : {types})'
    return text + " {isNegated = true}" * negated


def with_constant(name, type_=": i8"):
    return (
        f"%t = type {type_}; %x = operand; %c = attribute;"
        '%k = arith.constant() {"value" = %c} -> %t;'
        f"%root = {name}(%x, %k) -> %t"
    )


def by_computed(native, name):
    return (
        f'%n = apply_native_rewrite "{native}"(%c : !pdl.attribute) : !pdl.attribute;'
        f'%m = arith.constant() {{"value" = %n}} -> %t; %new = {name}(%x, %m) -> %t; %new'
    )


def lowered(semantics, pattern, body, type_="i8"):
    text = function("f", f"(%a: {type_}) -> {type_}", body.replace("T", type_))
    return lower(semantics, semantics.context.parse(text), patterns(semantics, pattern))


def on_constant(name, value):
    return f"%k = arith.constant {value} : T; %r = {name} %a, %k : T"


SHIFT = pdl(
    with_constant("arith.muli", "") + constraint("IsPow2", "%c"), by_computed("Log2", "arith.shli")
)


@pytest.mark.parametrize(
    ("type_", "factor", "amount"),
    [
        ("i8", "8", "constant 3 "),
        ("i8", "6", None),
        ("i100", str(1 << 90), "constant 90 "),
        ("vector<2xi8>", "dense<[2, 16]>", "dense<[1, 4]>"),
        ("vector<2xi8>", "dense<[2, 3]>", None),
        ("index", "16", "constant 4 "),
        ("index", str(1 << 40), None),  # It is zero where index has 32 bits.
    ],
)
def test_a_side_condition_and_a_computed_constant(semantics, type_, factor, amount):
    found = lowered(semantics, SHIFT, on_constant("arith.muli", factor), type_)
    assert bool(found.applied) == bool(amount)
    assert (amount or "arith.muli") in found.text


@pytest.mark.parametrize(
    ("condition", "verdict"),
    [
        (constraint("IsPow2", "%c"), "proved"),
        (constraint("IsPow2", "%c", negated=True), "refuted"),
        (constraint("NonNegative", "%c"), "refuted"),
        ("", "refuted"),
    ],
)
def test_a_proof_assumes_the_side_condition(semantics, condition, verdict):
    pattern = pdl(with_constant("arith.muli") + condition, by_computed("Log2", "arith.shli"))
    assert prove(pattern, semantics).verdict == verdict


def test_a_wrong_native_is_caught_when_it_is_applied(semantics):
    wrong = SHIFT.replace("Log2", "Dec")
    with pytest.raises(NotLowered, match="is refuted"):
        lowered(semantics, wrong, on_constant("arith.muli", 8))


def test_a_negated_constraint(semantics):
    match = with_constant("arith.ori") + constraint("NonNegative", "%c", negated=True)
    pattern = pdl(match.replace("%root", "%or") + "; %root = arith.minsi(%or, %k) -> %t", "%k")
    assert prove(pattern, semantics).verdict == "proved"
    assert prove(pattern.replace("{isNegated = true}", ""), semantics).verdict == "refuted"
    body = "%k = arith.constant {} : T; %o = arith.ori %a, %k : T; %r = arith.minsi %o, %k : T"
    assert lowered(semantics, pattern, body.format(-3)).applied
    assert not lowered(semantics, pattern, body.format(3)).applied


@pytest.mark.parametrize("type_", ["i1", "i37", "index", "tensor<2x2xi5>"])
def test_a_literal_at_any_type(semantics, type_):
    zero = '%z = apply_native_rewrite "Zero"(%t : !pdl.type) : !pdl.attribute'
    pattern = pdl(
        "%t = type; %x = operand; %root = arith.subi(%x, %x) -> %t",
        zero + '; %new = arith.constant() {"value" = %z} -> %t; %new',
    )
    assert names(lowered(semantics, pattern, "%r = arith.subi %a, %a : T", type_)) == [
        "arith.constant"
    ]


def test_a_constraint_on_a_type_or_on_the_type_of_a_value(semantics):
    for condition in (
        constraint("IsWide", "%t", kind="type"),
        constraint("IsWide", "%x", kind="value"),
    ):
        pattern = pdl("%t = type; %x = operand; %root = arith.ori(%x, %x) -> %t" + condition, "%x")
        assert lowered(semantics, pattern, "%r = arith.ori %a, %a : T", "i2").applied
        assert not lowered(semantics, pattern, "%r = arith.ori %a, %a : T", "i1").applied


def test_a_constraint_on_a_value_applies_only_where_it_is_known(semantics):
    match = "%t = type : i8; %x = operand; %y = operand; %root = arith.andi(%x, %y) -> %t"
    pattern = pdl(match + constraint("IsNegOne", "%y", kind="value"), "%x")
    assert prove(pattern, semantics).verdict == "proved"
    assert lowered(semantics, pattern, on_constant("arith.andi", -1)).applied
    assert not lowered(semantics, pattern, on_constant("arith.andi", 1)).applied
    assert not lowered(semantics, pattern, "%r = arith.andi %a, %a : T").applied


def test_that_a_fact_about_a_value_is_not_known_proves_nothing(semantics):
    match = "%t = type : i1; %x = operand; %y = operand; %root = arith.andi(%x, %y) -> %t"
    pattern = pdl(match + constraint("IsZero", "%y", kind="value", negated=True), "%x")
    assert prove(pattern, semantics).verdict == "refuted"


def test_a_constraint_may_have_results(semantics):
    exponent = '; %n = apply_native_constraint "Exponent"(%c : !pdl.attribute) : !pdl.attribute'
    shift = '%m = arith.constant() {"value" = %n} -> %t; %new = arith.shli(%x, %m) -> %t; %new'
    pattern = pdl(with_constant("arith.muli") + exponent, shift)
    assert prove(pattern, semantics).verdict == "proved"
    assert "constant 5 " in lowered(semantics, pattern, on_constant("arith.muli", 32)).text


def test_a_native_that_does_not_return_gives_no_constant(semantics):
    pattern = pdl(with_constant("arith.muli"), by_computed("Inverse", "arith.muli"))
    with pytest.raises(DiagnosticError, match="'Inverse', but its function gives poison"):
        lowered(semantics, pattern, on_constant("arith.muli", 0))


def test_a_rewrite_may_create_values(semantics):
    match = with_constant("arith.muli").replace("%c = attribute", "%c = attribute = 2 : i8")
    inner = pdl(match, '%new = apply_native_rewrite "Twice"(%x : !pdl.value) : !pdl.value; %new')
    whole = (
        inner[: inner.index("rewrite %root_op")]
        + 'rewrite %root_op with "Twice"(%x : !pdl.value) }'
    )
    for pattern in (inner, whole):
        assert prove(pattern, semantics).verdict == "proved"
        assert names(lowered(semantics, pattern, on_constant("arith.muli", 2))) == ["arith.addi"]
        assert prove(pattern.replace("2 : i8", "3 : i8"), semantics).verdict == "refuted"


def test_flags_go_in_and_out_as_their_numbers(semantics):
    pattern = pdl(
        "%t = type : i8; %x = operand; %f = attribute; %g = attribute;"
        '%s = arith.addi(%x, %x) {"overflowFlags" = %f} -> %t;'
        '%root = arith.addi(%x, %s) {"overflowFlags" = %g} -> %t',
        '%h = apply_native_rewrite "BothFlags"(%f, %g : !pdl.attribute, !pdl.attribute)'
        ' : !pdl.attribute; %new = arith.addi(%s, %x) {"overflowFlags" = %h} -> %t; %new',
    )
    assert prove(pattern, semantics).verdict == "proved"
    body = "%s = arith.addi %a, %a overflow<nuw> : T; %r = arith.addi %a, %s overflow<nsw, nuw> : T"
    assert "%0, %arg0 overflow<nuw>" in lowered(semantics, pattern, body).text


DOUBLED = (
    "%t = type : i8; %x = operand; %s = arith.addi(%x, %x) -> %t; %root = arith.subi(%s, %x) -> %t"
)


@pytest.mark.parametrize("negated", [False, True])
def test_has_one_use(semantics, negated):
    pattern = pdl(DOUBLED + constraint("HasOneUse", "%s", kind="value", negated=negated), "%x")
    once = "%s = arith.addi %a, %a : T; %r = arith.subi %s, %a : T"
    twice = "%s = arith.addi %a, %a : T; %d = arith.subi %s, %a : T; %r = arith.xori %s, %d : T"
    assert bool(lowered(semantics, pattern, once).applied) is not negated
    assert bool(lowered(semantics, pattern, twice).applied) is negated


def test_what_has_one_use_may_be_erased_with_its_user(semantics):
    rewrite = "replace %root_op with (%x : !pdl.value); erase %s_op"
    assert prove(pdl(DOUBLED, rewrite), semantics).verdict == "invalid"
    alone = pdl(DOUBLED + constraint("HasOneUse", "%s_op", kind="operation"), rewrite)
    assert prove(alone, semantics).verdict == "proved"


def test_a_native_that_fits_no_type_is_undecided(semantics):
    pattern = pdl(with_constant("arith.addf", ": f32") + constraint("IsZero", "%c"), "%x")
    assert prove(pattern, semantics).verdict == "undecided"
    with pytest.raises(DiagnosticError, match="'IsZero', but the definition") as refusal:
        lowered(semantics, pattern, on_constant("arith.addf", "0.0"), "f32")
    assert refusal.value.exit_status == 3


def test_the_lowering_modulo_q_is_proved_for_every_q():
    folder = EXAMPLES / "modular"
    modular = semantics_of(*((folder / f"zn.{k}.mlir").read_text() for k in ("irdl", "semantics")))
    add, sub = (folder / "lower.pdl.mlir").read_text().split("pdl.pattern @lower_sub")
    for pattern in (add, "pdl.pattern @lower_sub" + sub):
        result = prove(pattern, modular)
        assert (result.verdict, result.every) == ("proved", ("shape", "parameter"))
    assert prove(add.replace("minui", "minsi"), modular).verdict == "refuted"
