"""Patterns that are wrong where one example would not show it, and right ones of every width."""

import pytest
from support import EXAMPLES
from support.instances import UNARY, cases, dialect, operation
from support.patterns import patterns, pdl, prove, semantics_of

from irdlvm.prove import Options
from irdlvm.rewrite.lowering import NotLowered, lower
from irdlvm.rewrite.proving import prove_patterns

NATIVES = (EXAMPLES / "natives" / "everyday.semantics.mlir").read_text()
DROPPED = pdl(UNARY, "%x")


def generic(step, name="d.op"):
    return f"""func.func @{name}(%x: i32) -> i32
        attributes {{irdlvm.defines = "{name}", irdlvm.generic = [i32]}} {{
      %y = arith.{step} %x, %x : i32
      return %y : i32
    }}"""


def arithmetic(match, rewrite):
    """All of the operations give the type %t, unless they say otherwise."""

    def typed(text):
        steps = text.split(";")
        return ";".join(s + " -> %t" * ("= arith." in s and "->" not in s) for s in steps)

    operands = "".join(f"%{name} = operand;" for name in "xyz" if f"%{name}" in match)
    return pdl(f"%t = type; {operands} {typed(match)}", typed(rewrite))


def in_function(operation):
    return operation.parent_operation is not None and operation.parent_operation.name == "func.func"


def on_constant(operation):
    return getattr(operation.operands[0].owner, "name", "") == "arith.constant"


TWO_WIDTHS = "%a = irdl.is i8 %b = irdl.is i32 %t = irdl.any_of(%a, %b)"


@pytest.mark.parametrize("allows", [in_function, on_constant])
@pytest.mark.parametrize(("step", "verdict"), [("addi", "undecided"), ("ori", "proved")])
def test_a_verifier_that_looks_around_narrows_nothing(allows, step, verdict):
    narrow = cases(("", step)).replace("i32", "i8")
    semantics = semantics_of(dialect(operation("op", TWO_WIDTHS)), generic("andi") + narrow)
    semantics.context.register_verifier(
        "d.op", lambda op: op.results[0].type.width == 32 or allows(op)
    )
    assert prove(DROPPED, semantics).verdict == verdict


@pytest.mark.parametrize("refuses", [in_function, on_constant])
def test_a_verifier_that_looks_around_may_refuse_what_is_created(refuses):
    text = dialect(operation("op", TWO_WIDTHS), operation("new", TWO_WIDTHS))
    semantics = semantics_of(text, generic("andi") + generic("andi", "d.new"))
    pattern = pdl(UNARY, "%new = d.new(%x) -> %t; %new")
    assert prove(pattern, semantics).verdict == "proved"
    semantics.context.register_verifier("d.new", lambda op: not refuses(op))
    assert prove(pattern, semantics).verdict == "undecided"


@pytest.mark.parametrize(("refused", "verdict"), [(7777, "proved"), (7778, "refuted")])
def test_a_verifier_may_exclude_one_of_many_values(refused, verdict):
    number = '%t = irdl.is i32 %v = irdl.any %n = irdl.parametric "#builtin.integer"<%v, %t>'
    meaning = """func.func @f(%x: i32, %n: i32 {irdlvm.attribute = "n"}) -> i32
        attributes {irdlvm.defines = "d.op"} {
      %k = arith.constant 7777 : i32
      %is = arith.cmpi eq, %n, %k : i32
      %y = arith.select %is, %n, %x : i32
      return %y : i32
    }"""
    semantics = semantics_of(dialect(operation("op", number, '"n" = %n')), meaning)
    semantics.context.register_verifier("d.op", lambda op: op.attributes["n"].value != refused)
    assert prove(DROPPED, semantics).verdict == verdict


SIZED = """irdl.type @int {
    %i = irdl.is i32 %v = irdlvm.range from 1 to 60
    %w = irdl.parametric "#builtin.integer"<%v, %i> irdl.parameters(w: %w)
}"""


def test_a_native_that_is_false_of_the_example_may_hold_at_another_width():
    meaning = """func.func private @int(!d.int<7 : i32>) -> i7
        attributes {irdlvm.represents, irdlvm.generic = [7 : i32]}
    func.func @is_odd_one(%type: i32, %w: i16 {irdlvm.parameter = "w"}) -> i1
        attributes {irdlvm.native = "Is37", irdlvm.generic = [i32]} {
      %k = arith.constant 37 : i16
      %is = arith.cmpi eq, %w, %k : i16
      return %is : i1
    }"""
    text = dialect(SIZED, operation("op", "%t = irdl.base @d::@int"))
    pattern = pdl(UNARY + '; apply_native_constraint "Is37"(%t : !pdl.type)', "%x")
    result = prove(pattern, semantics_of(text, meaning + generic("addi")))
    assert "at !d.int<37 : i32>: refuted" in result.summary()


@pytest.mark.parametrize(("step", "verdict"), [("addi", "refuted"), ("subi", "proved")])
def test_a_literal_is_made_at_every_rank(step, verdict):
    matrices = """%i = irdl.is i8 %k = irdl.base "!builtin.tensor" %e = irdlvm.element(%i)
        %n = irdlvm.range from 2 %r = irdlvm.rank(%n) %s = irdl.all_of(%k, %e, %r)
        %j = irdl.is i1 %t = irdl.any_of(%j, %s)"""
    zero = '%z = apply_native_rewrite "Zero"(%t : !pdl.type) : !pdl.attribute;'
    pattern = pdl(UNARY, zero + '%new = arith.constant() {"value" = %z} -> %t; %new')
    on_bits = cases(("", "subi")).replace("i32", "i1")
    semantics = semantics_of(dialect(operation("op", matrices)), NATIVES + generic(step) + on_bits)
    assert prove(pattern, semantics).verdict == verdict


def test_a_definition_for_two_equal_parameters_is_not_passed_over():
    text = dialect("""
        irdl.type @tag { %p = irdl.any irdl.parameters(p: %p) }
        irdl.operation @op {
            %t = irdl.base @d::@tag %u = irdl.base @d::@tag
            irdl.operands(x: %t, z: %u) irdl.results(y: %t)
        }""")
    meaning = """func.func private @tag(!d.tag<i16>) -> i8
        attributes {irdlvm.represents, irdlvm.generic = [i16]}
    func.func @same(%x: !d.tag<i16>, %z: !d.tag<i16>) -> !d.tag<i16>
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [i16]} { return %z : !d.tag<i16> }
    func.func @two(%x: !d.tag<i16>, %z: !d.tag<i32>) -> !d.tag<i16>
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [i16, i32]} {
      return %x : !d.tag<i16>
    }"""
    pattern = pdl("%t = type; %x = operand; %z = operand; %root = d.op(%x, %z) -> %t", "%x")
    result = prove(pattern, semantics_of(text, meaning), options=Options(max_width=2))
    assert result.verdict in ("refuted", "undecided")


@pytest.mark.parametrize(("top", "verdict"), [(2**31 - 1, "proved"), (1000, "undecided")])
def test_a_computed_attribute_must_fit_whatever_it_is(top, verdict):
    def with_number(name, high):
        number = f"""%t = irdl.is i32 %v = irdlvm.range to {high}
            %n = irdl.parametric "#builtin.integer"<%v, %t>"""
        return operation(name, number, '"n" = %n')

    ignoring = cases((', irdlvm.ignores = ["n"]', "andi"))
    meaning = NATIVES + ignoring + ignoring.replace("d.op", "d.new").replace("@f0", "@new")
    pattern = pdl(
        '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t',
        '%m = apply_native_rewrite "Add"(%n, %n : !pdl.attribute, !pdl.attribute) : !pdl.attribute;'
        '%new = d.new(%x) {"n" = %m} -> %t; %new',
    )
    text = dialect(with_number("op", 1000), with_number("new", top))
    result = prove(pattern, semantics_of(text, meaning), options=Options(timeout=1))
    assert result.verdict == verdict


def product(flag, division):
    match = f"%f = attribute = #arith.overflow<{flag}>;"
    match += '%p = arith.muli(%x, %y) {"overflowFlags" = %f}'
    return arithmetic(f"{match}; %root = arith.{division}(%p, %y)", "%x")


def distributed(shift, bitwise):
    return arithmetic(
        f"%a = arith.{shift}(%x, %z); %b = arith.{shift}(%y, %z); %root = arith.{bitwise}(%a, %b)",
        f"%c = arith.{bitwise}(%x, %y); %new = arith.{shift}(%c, %z); %new",
    )


def converted(extension, conversion):
    match = f"%u = type; %e = arith.{extension}(%x) -> %u; %root = arith.{conversion}(%e)"
    pattern = arithmetic(match, f"%new = arith.{conversion}(%x); %new")
    return pattern.replace("%t = type", "%t = type : f32")


def by_power_of_two(division, shift):
    return arithmetic(
        f'%c = attribute; %k = arith.constant() {{"value" = %c}}; %root = arith.{division}(%x, %k);'
        'apply_native_constraint "IsPow2"(%c : !pdl.attribute)',
        '%n = apply_native_rewrite "Log2"(%c : !pdl.attribute) : !pdl.attribute;'
        f'%m = arith.constant() {{"value" = %n}}; %new = arith.{shift}(%x, %m); %new',
    )


@pytest.fixture(scope="module")
def everyday():
    return semantics_of("", NATIVES)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        (product("nuw", "divui"), product("nsw", "divui")),
        (product("nsw", "divsi"), product("nuw", "divsi")),
        (distributed("shrui", "andi"), distributed("shrui", "addi")),
        (distributed("shrsi", "xori"), distributed("shrsi", "subi")),
        (converted("extsi", "sitofp"), converted("extui", "sitofp")),
        (converted("extui", "uitofp"), converted("extsi", "uitofp")),
        (by_power_of_two("divui", "shrui"), by_power_of_two("divsi", "shrsi")),
        (
            arithmetic("%a = arith.remsi(%x, %y); %root = arith.remsi(%a, %y)", "%a"),
            arithmetic("%a = arith.remui(%x, %y); %root = arith.remsi(%a, %y)", "%a"),
        ),
    ],
    ids=["nuw", "nsw", "shrui", "shrsi", "sitofp", "uitofp", "power", "remsi"],
)
def test_everyday_rewrites_need_no_bound(everyday, right, wrong):
    result = prove(right, everyday)
    assert (result.verdict, result.every[0]) == ("proved", "width")
    assert prove(wrong, everyday).verdict == "refuted"


def lowered(semantics, pattern, type_):
    text = """func.func @f(%a: T, %b: T) -> T {
      %s = arith.addi %a, %b : T
      %r = arith.subi %s, %b : T
      return %r : T
    }""".replace("T", type_)
    return lower(semantics, semantics.context.parse(text), patterns(semantics, pattern))


@pytest.mark.parametrize(
    "type_",
    ["tensor<?xi8>", "tensor<*xi8>", "vector<[4]xi8>", "tensor<999x999xi32>"],
)
def test_a_pattern_is_applied_at_any_shape(everyday, type_):
    match = "%s = arith.addi(%x, %y); %root = arith.subi(%s, %y)"
    assert lowered(everyday, arithmetic(match, "%x"), type_).applied
    with pytest.raises(NotLowered, match=r"is refuted|does not hold for one element"):
        lowered(everyday, arithmetic(match, "%y"), type_)


@pytest.mark.parametrize("type_", ["tensor<300xi8>", "vector<2xi8>"])
def test_one_element_does_not_stand_for_a_shape_with_a_definition_of_its_own(type_):
    text = dialect(operation("op", "%i = irdl.is i8 %t = irdlvm.elementwise(%i)"))
    semantics = semantics_of(text, generic("andi") + cases(("", "addi")).replace("i32", type_))
    program = 'func.func @f(%a: T) -> T { %r = "d.op"(%a) : (T) -> T return %r : T }'
    program = semantics.context.parse(program.replace("T", type_))
    with pytest.raises(NotLowered):
        lower(semantics, program, patterns(semantics, DROPPED))


def test_one_element_does_not_stand_for_a_list_of_them(everyday):
    match = '%c = attribute; %k = arith.constant() {"value" = %c}; %root = arith.addi(%x, %k)'
    pattern = patterns(everyday, arithmetic(match, "%x"))
    text = """func.func @f(%a: vector<2xi8>) -> vector<2xi8> {
      %k = arith.constant dense<[0, N]> : vector<2xi8>
      %r = arith.addi %a, %k : vector<2xi8>
      return %r : vector<2xi8>
    }"""
    assert lower(everyday, everyday.context.parse(text.replace("N", "0")), pattern).applied
    with pytest.raises(NotLowered, match="is refuted"):
        lower(everyday, everyday.context.parse(text.replace("N", "1")), pattern)


def test_an_attribute_of_a_newer_mlir_is_left_out_and_that_is_said():
    swapped = arithmetic("%root = arith.addf(%x, %y)", "%new = arith.addf(%y, %x); %new")
    result = prove(swapped, options=Options(types=("f32",)))
    assert result.verdict == "proved"
    assert "not with the attribute 'roundingmode'" in result.summary()


def test_the_everyday_rewrites_of_integers_are_decided(everyday):
    text = (EXAMPLES.parent / "bench" / "everyday.pdl.mlir").read_text()
    wanted = [
        pattern
        for pattern in patterns(everyday, text)
        if not any(node.name.endswith(("f", "bitcast")) for node in pattern.matched)
    ]
    verdicts = {result.name: result.verdict for result in prove_patterns(everyday, wanted)}
    wrong = ("@WRONG_min_min_gt", "@IndexCastOfIndexCast", "@IndexCastUIOfIndexCastUI")
    assert verdicts == dict.fromkeys(verdicts, "proved") | dict.fromkeys(wrong, "refuted")
    assert len(verdicts) >= 40
