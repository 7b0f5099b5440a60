"""What modular, polynomial and hardware dialects need of a semantics file."""

import pytest
from support import EXAMPLES
from support.functions import check, function, loaded, run

from irdlvm.diagnostics import LoadError
from irdlvm.prove import prove_modules
from irdlvm.rewrite.lowering import lower
from irdlvm.semantics import Undecided, UndefinedBehaviour
from irdlvm.semantics.errors import InvariantBroken

ZN_IRDL = (EXAMPLES / "modular" / "zn.irdl.mlir").read_text()
ZN = (EXAMPLES / "modular" / "zn.semantics.mlir").read_text()

HARDWARE_IRDL = """
irdl.dialect @hw {
  irdl.type @word { %n = irdl.any  irdl.parameters(width: %n) }
  irdl.operation @add attributes {irdlvm.traits = ["pure"]} {
    %t = irdl.any
    irdl.operands(inputs: variadic %t)  irdl.results(result: %t)
  }
  irdl.operation @concat attributes {irdlvm.traits = ["pure"]} {
    %any = irdl.any  %inputs = irdlvm.each(%any)  %t = irdl.any
    irdl.operands(inputs: variadic %inputs)  irdl.results(result: %t)
  }
  irdl.operation @pick attributes {irdlvm.traits = ["pure"]} {
    %s = irdl.is i8  %t = irdl.any
    irdl.operands(selector: %s, inputs: variadic %t)  irdl.results(result: %t)
  }
}"""
HARDWARE = """
func.func private @word(!hw.word<8>) -> i8 attributes {irdlvm.represents, irdlvm.generic = [8]}
func.func @add(%sum: i8 {irdlvm.carried}, %x: i8 {irdlvm.each}) -> i8
    attributes {irdlvm.defines = "hw.add", irdlvm.generic = [i8]} {
  %r = arith.addi %sum, %x : i8
  return %r : i8
}
func.func @concat(%high: i32 {irdlvm.carried = 0 : i32}, %x: i8 {irdlvm.each}) -> i32
    attributes {irdlvm.defines = "hw.concat", irdlvm.generic = [i8, i32]} {
  %ones = arith.constant -1 : i8
  %width = math.ctpop %ones : i8
  %by = arith.extui %width : i8 to i32
  %moved = arith.shli %high, %by : i32
  %low = arith.extui %x : i8 to i32
  %r = arith.ori %moved, %low : i32
  return %r : i32
}
func.func @concat_one(%x: i8) -> i8
    attributes {irdlvm.defines = "hw.concat", irdlvm.generic = [i8]} {
  return %x : i8
}
func.func @pick(%s: i8, %found: i32 {irdlvm.carried}, %x: i32 {irdlvm.each},
                %i: i8 {irdlvm.position}) -> i32
    attributes {irdlvm.defines = "hw.pick", irdlvm.generic = [i32]} {
  %here = arith.cmpi eq, %s, %i : i8
  %r = arith.select %here, %x, %found : i32
  return %r : i32
}"""

POLY_IRDL = """
irdl.dialect @poly {
  irdl.attribute @ring { %q = irdl.any  %n = irdl.any  irdl.parameters(modulus: %q, degree: %n) }
  irdl.type @poly { %r = irdl.base @poly::@ring  irdl.parameters(ring: %r) }
  irdl.type @pair attributes {irdlvm.traits = ["vector_element"]} { irdl.parameters() }
  irdl.operation @add attributes {irdlvm.traits = ["pure"]} {
    %p = irdl.base @poly::@poly  %t = irdlvm.elementwise(%p)
    irdl.operands(lhs: %t, rhs: %t)  irdl.results(result: %t)
  }
  irdl.operation @switch attributes {irdlvm.traits = ["pure"]} {
    %a = irdl.base @poly::@poly  %b = irdl.base @poly::@poly
    irdl.operands(input: %a)  irdl.results(result: %b)
  }
  irdl.operation @horner attributes {irdlvm.traits = ["pure"]} {
    %t = irdl.is i32
    irdl.operands(coefficients: variadic %t, point: %t)  irdl.results(result: %t)
  }
  irdl.operation @sort attributes {irdlvm.traits = ["pure"]} {
    %p = irdl.base @poly::@pair  %t = irdlvm.elementwise(%p)
    irdl.operands(input: %t)  irdl.results(result: %t)
  }
}"""
POLY = """
func.func private @poly(!poly.poly<#poly.ring<17, 4>>) -> tensor<4xi32>
    attributes {irdlvm.represents, irdlvm.generic = [17, 4]}
func.func private @pair(!poly.pair) -> (i8, i8) attributes {irdlvm.represents}
func.func @reduced(%c: i32, %q: i32 {irdlvm.parameter = "modulus"}) -> i1
    attributes {irdlvm.invariant = "!poly.poly"} {
  %r = arith.cmpi ult, %c, %q : i32
  return %r : i1
}
func.func @add(%a: i32, %b: i32, %q: i32 {irdlvm.parameter = "modulus"}) -> i32
    attributes {irdlvm.defines = "poly.add", irdlvm.generic = [i32]} {
  %s = arith.addi %a, %b : i32
  %r = arith.remui %s, %q : i32
  return %r : i32
}
func.func @switch(%a: i32, %q: i32 {irdlvm.parameter = "result.modulus"}) -> i32
    attributes {irdlvm.defines = "poly.switch", irdlvm.generic = [i32]} {
  %r = arith.remui %a, %q : i32
  return %r : i32
}
func.func @horner(%sum: i32 {irdlvm.carried = 0 : i32}, %c: i32 {irdlvm.each}, %x: i32) -> i32
    attributes {irdlvm.defines = "poly.horner"} {
  %m = arith.muli %sum, %x : i32
  %r = arith.addi %m, %c : i32
  return %r : i32
}
func.func @sort(%a: i8, %b: i8) -> (i8, i8) attributes {irdlvm.defines = "poly.sort"} {
  %less = arith.cmpi slt, %a, %b : i8
  %low = arith.select %less, %a, %b : i8
  %high = arith.select %less, %b, %a : i8
  return %low, %high : i8, i8
}"""


@pytest.fixture(scope="module")
def zn():
    return loaded(ZN_IRDL, ZN)


@pytest.fixture(scope="module")
def hardware():
    return loaded(HARDWARE_IRDL, HARDWARE)


@pytest.fixture(scope="module")
def poly():
    return loaded(POLY_IRDL, POLY)


def generic(name, operands, result):
    """The signature and the body of a function that is just that operation."""
    arguments = ", ".join(f"%a{i}: {type_}" for i, type_ in enumerate(operands))
    names = ", ".join(f"%a{i}" for i in range(len(operands)))
    body = f'%r = "{name}"({names}) : ({", ".join(operands)}) -> {result}'
    return f"({arguments}) -> {result}", body


def value_of(semantics, name, operands, result, *arguments):
    return run(*generic(name, operands, result), *arguments, semantics=semantics).values[0]


def assert_expands(semantics, signature, body):
    program = semantics.context.parse(function("f", signature, body))
    text = lower(semantics, program, expand=True).text
    assert "!" not in text
    (outcome,) = prove_modules(semantics, program, semantics.context.parse(text))
    assert outcome.verdict == "proved", outcome


@pytest.mark.parametrize("q", [2, 17, 3329, 32768])
def test_a_definition_reads_the_modulus(zn, q):
    t, x, y = f"!zn.int<{q}>", q - 1, q // 2
    found = [value_of(zn, f"zn.{name}", [t, t], t, x, y) for name in ("add", "sub", "mul")]
    assert found == [(x + y) % q, (x - y) % q, x * y % q]


def test_an_argument_must_keep_the_invariant(zn):
    with pytest.raises(ValueError, match=r"breaks the invariant of '!zn\.int<17>'"):
        value_of(zn, "zn.add", ["!zn.int<17>"] * 2, "!zn.int<17>", 17, 0)


CAST_IN = "%x = builtin.unrealized_conversion_cast %a : !zn.int<17> to i16;"
CAST_OUT = ";%r = builtin.unrealized_conversion_cast %y : i16 to !zn.int<17>"


@pytest.mark.parametrize(("limit", "verdict"), [(16, "proved"), (15, "refuted")])
def test_the_invariant_is_assumed_of_inputs(zn, limit, verdict):
    clamp = f"%k = arith.constant {limit} : i16; %r = arith.minui %x, %k : i16"
    outcome = check("(%a: !zn.int<17>) -> i16", CAST_IN + "return %x : i16", CAST_IN + clamp, zn)
    assert outcome.verdict == verdict


def test_the_invariant_is_proved_of_results(zn):
    signature, unreduced = "(%a: !zn.int<17>) -> !zn.int<17>", "%y = arith.addi %x, %x : i16"
    outcome = check(
        signature, "%r = zn.add %a, %a : !zn.int<17>", CAST_IN + unreduced + CAST_OUT, zn
    )
    assert outcome.verdict == "refuted"
    with pytest.raises(UndefinedBehaviour, match="breaks the invariant"):
        run(signature, CAST_IN + unreduced + CAST_OUT, 9, semantics=zn)


def test_a_definition_that_breaks_the_invariant_excuses_nothing():
    wrong = loaded(ZN_IRDL, ZN.replace("arith.remui %sum, %q", "arith.minui %sum, %q"))
    signature, add = "(%a: !zn.int<17>) -> !zn.int<17>", "%r = zn.add %a, %a : !zn.int<17>"
    with pytest.raises(InvariantBroken, match=r"the definition of 'zn\.add' is wrong"):
        run(signature, add, 9, semantics=wrong)
    outcome = check(signature, add, CAST_IN + "%y = arith.addi %x, %x : i16" + CAST_OUT, wrong)
    assert outcome.verdict == "refuted"
    assert "invariant" in str(outcome)


@pytest.mark.parametrize("shape", ["tensor<3x", "vector<3x"])
def test_a_definition_on_scalars_applies_to_each_element(zn, shape):
    t = f"{shape}!zn.int<17>>"
    assert value_of(zn, "zn.add", [t, t], t, [1, 9, 16], [1, 9, 16]) == [2, 1, 15]
    with pytest.raises(ValueError, match="invariant"):
        value_of(zn, "zn.add", [t, t], t, [1, 9, 17], [1, 9, 16])
    assert_expands(zn, *generic("zn.sub", [t, t], t))


def test_elements_with_several_parts_keep_their_places(poly):
    t, pairs = "tensor<3x!poly.pair>", [(2, 1), (3, 4), (6, 5)]
    assert value_of(poly, "poly.sort", [t], t, pairs) == [(1, 2), (3, 4), (5, 6)]
    assert_expands(poly, *generic("poly.sort", [t], t))
    signature = f"(%c: tensor<3xi1>, %a: {t}, %b: {t}) -> {t}"
    select = f"%r = arith.select %c, %a, %b : tensor<3xi1>, {t}"
    found = run(signature, select, [1, 0, 1], pairs, [(0, 0)] * 3, semantics=poly)
    assert found.values == ([(2, 1), (0, 0), (6, 5)],)
    assert_expands(poly, signature, select)


def test_a_body_that_branches_runs_on_elements_but_is_not_expanded():
    branching = ZN.replace(
        "%r = arith.remui %sum, %q : i16",
        """%small = arith.cmpi ult, %sum, %q : i16
        %r = scf.if %small -> i16 { scf.yield %sum : i16 } else {
          %less = arith.subi %sum, %q : i16
          scf.yield %less : i16
        }""",
    )
    semantics, t = loaded(ZN_IRDL, branching), "tensor<2x!zn.int<17>>"
    assert value_of(semantics, "zn.add", [t, t], t, [1, 9], [1, 9]) == [2, 1]
    with pytest.raises(Undecided, match=r"not valid with .*scf\.if"):
        assert_expands(semantics, *generic("zn.add", [t, t], t))


@pytest.mark.parametrize("count", [1, 2, 3, 9])
@pytest.mark.parametrize("type_", ["i5", "!hw.word<5>"])
def test_one_definition_serves_every_arity(hardware, count, type_):
    found = value_of(hardware, "hw.add", [type_] * count, type_, *range(1, count + 1))
    assert found % 32 == count * (count + 1) // 2 % 32
    assert_expands(hardware, *generic("hw.add", [type_] * count, type_))


def test_a_reduction_without_a_start_needs_an_operand(hardware):
    with pytest.raises(Undecided, match=r"no definition of 'hw\.add' fits \(\)"):
        value_of(hardware, "hw.add", [], "i8")


def test_each_turn_has_its_own_types(hardware):
    assert value_of(hardware, "hw.concat", ["i3", "i1", "!hw.word<4>"], "i8", 2, 1, 6) == 0b01010110
    assert value_of(hardware, "hw.concat", ["i8"], "i8", 5) == 5
    assert_expands(hardware, *generic("hw.concat", ["i3", "i1", "i4"], "i8"))


def test_a_reduction_may_have_other_operands_and_know_the_position(hardware, poly):
    picks = [value_of(hardware, "hw.pick", ["i8", *["i7"] * 3], "i7", s, 5, 6, 7) for s in range(3)]
    assert picks == [5, 6, 7]
    assert value_of(poly, "poly.horner", ["i32"] * 4, "i32", 1, 2, 3, 10) == 123
    assert value_of(poly, "poly.horner", ["i32"], "i32", 10) == 0
    assert_expands(poly, *generic("poly.horner", ["i32"], "i32"))


def ring(modulus, degree):
    return f"!poly.poly<#poly.ring<{modulus}, {degree}>>"


def test_a_parameter_sets_a_size_and_may_lie_inside_another(poly):
    t = ring(7, 3)
    assert value_of(poly, "poly.add", [t, t], t, [1, 5, 6], [1, 5, 6]) == [2, 3, 5]
    with pytest.raises(ValueError, match="invariant"):
        value_of(poly, "poly.add", [t, t], t, [1, 5, 7], [1, 5, 6])
    assert_expands(poly, *generic("poly.add", [t, t], t))
    many, rows = f"tensor<2x{t}>", [[1, 5, 6], [0, 1, 4]]
    assert value_of(poly, "poly.add", [many, many], many, rows, rows) == [[2, 3, 5], [0, 2, 1]]
    assert_expands(poly, *generic("poly.add", [many, many], many))


def test_a_parameter_that_differs_between_types_must_be_named(poly):
    assert value_of(poly, "poly.switch", [ring(17, 2)], ring(5, 2), [16, 7]) == [1, 2]
    vague = loaded(POLY_IRDL, POLY.replace("result.modulus", "modulus"))
    with pytest.raises(Undecided, match=r"name one, as in 'input\.modulus'"):
        value_of(vague, "poly.switch", [ring(17, 2)], ring(5, 2), [16, 7])


def test_a_parameter_that_does_not_fit_its_argument_is_undecided(poly):
    t = ring(1 << 40, 2)
    with pytest.raises(Undecided, match="does not fit 'i32'"):
        value_of(poly, "poly.add", [t, t], t, [0, 0], [0, 0])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"result.modulus"', '"output.modulus"', "has no operand or result 'output'"),
        ('"result.modulus"', '"modulos"', "no loaded type has.*'modulus'"),
        ('"!poly.poly"', '"!poly.pol"', "no represented type"),
        ("[17, 4]", "[17, 5]", "which is no parameter"),
        (" {irdlvm.each}", "", "needs one run of 'irdlvm.each'"),
        ("irdlvm.each", "irdlvm.each = 1", "takes none"),
        (
            'invariant = "!poly.poly"',
            'invariant = "!poly.poly", irdlvm.uses = 1',
            "cannot have both",
        ),
    ],
)
def test_a_mistake_is_refused_at_load(old, new, message):
    with pytest.raises(LoadError, match=message):
        loaded(POLY_IRDL, POLY.replace(old, new))
