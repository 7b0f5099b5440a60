"""What limits an attribute besides its own constraint: requirements, verifiers and counts."""

import pytest
from support.instances import UNARY, dialect
from support.patterns import patterns, pdl, prove, semantics_of

from irdlvm.rewrite.proving import check_pattern

COPY = pdl(
    '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t',
    '%new = d.new(%x) {"n" = %n} -> %t; %new',
)
NUMBER = "%m = irdlvm.type_of(%t) "
STRING = '%m = irdl.base "#builtin.string" '
REQUIRE = 'irdlvm.require "self.attributes.n"(%r)'
PREDICATE = '%r = irdl.c_pred "p" '
SHORT = "%k = irdlvm.range to 8 %r = irdlvm.length(%k) "


def operation(name, constraints, slot="%m", type_="irdl.is i32", settings=""):
    return f"""irdl.operation @{name} {settings} {{
        %t = {type_} {constraints}
        irdl.operands(x: %t) irdl.results(y: %t) irdl.attributes {{"n" = {slot}}}
    }}"""


def meaning(step, argument="", ignores=False, name="f"):
    argument = f', %n: {argument} {{irdlvm.attribute = "n"}}' if argument else ""
    extra = ', irdlvm.ignores = ["n"]' if ignores else ""
    return f"""func.func @{name}(%x: i32{argument}) -> i32
        attributes {{irdlvm.defines = "d.op"{extra}}} {{
      %y = arith.{step} %x, %x : i32
      return %y : i32
    }}"""


def checked(semantics, text):
    (pattern,) = patterns(semantics, text)
    return check_pattern(semantics.context, pattern).verdict


@pytest.mark.parametrize(
    ("constraint", "attribute", "verdict"),
    [
        (NUMBER, "", "refuted"),
        (NUMBER, "%n = attribute : %t;", "refuted"),
        ("%m = irdl.any", "%n = attribute : %t;", "refuted"),
        ('%o = irdlvm.type_of(%t) %i = irdl.base "#builtin.integer" %m = irdl.all_of(%o, %i)',
         "", "proved"),
    ],
)  # fmt: skip
def test_a_typed_string_reaches_the_definition_for_what_is_no_number(
    constraint, attribute, verdict
):
    definitions = meaning("andi", "i32") + meaning("addi", ignores=True, name="g")
    semantics = semantics_of(dialect(operation("op", constraint)), definitions)
    named = '{"n" = %n}' if attribute else ""
    match = f"%t = type; %x = operand; {attribute} %root = d.op(%x) {named} -> %t"
    assert prove(pdl(match, "%x"), semantics).verdict == verdict


@pytest.mark.parametrize(("step", "verdict"), [("addi", "refuted"), ("ori", "proved")])
def test_a_dense_complex_attribute_is_an_unknown(step, verdict):
    dense = "tensor<2xcomplex<f32>>"
    constraints = f"%c = irdl.is {dense} %e = irdl.any_of(%t, %c) %m = irdlvm.type_of(%e)"
    definitions = meaning("andi", "i32") + meaning(step, dense, name="g")
    semantics = semantics_of(dialect(operation("op", constraints)), definitions)
    assert prove(pdl(UNARY, "%x"), semantics).verdict == verdict


def test_a_type_without_numbers_is_not_passed_over():
    types = "irdl.any_of(%a, %b)"
    text = dialect(operation("op", NUMBER, type_=types)).replace(
        "%t =", "%a = irdl.is i32 %b = irdl.is complex<f32> %t ="
    )
    definitions = meaning("andi", ignores=True)
    definitions += """func.func @g(%x: complex<f32>) -> complex<f32>
        attributes {irdlvm.defines = "d.op", irdlvm.ignores = ["n"]} {
      %y = complex.neg %x : complex<f32>
      return %y : complex<f32>
    }"""
    assert prove(pdl(UNARY, "%x"), semantics_of(text, definitions)).verdict == "refuted"


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (NUMBER, NUMBER + PREDICATE + REQUIRE, "undecided"),
        (STRING, STRING + SHORT + REQUIRE, "invalid"),
        (STRING + SHORT + REQUIRE, STRING + SHORT + REQUIRE, "valid"),
        (NUMBER + PREDICATE + REQUIRE, NUMBER + PREDICATE + REQUIRE, "valid"),
    ],
)
def test_a_copied_attribute_must_meet_the_requirements(old, new, verdict):
    semantics = semantics_of(dialect(operation("op", old), operation("new", new)))
    semantics.context.register_predicate("p", lambda n: getattr(n, "value", 0) != 77)
    assert checked(semantics, COPY) == verdict


def test_a_copied_attribute_must_meet_a_verifier_that_the_irdl_does_not_name():
    semantics = semantics_of(dialect(operation("op", NUMBER), operation("new", NUMBER)))
    semantics.context.register_verifier(
        "d.new", lambda op: "is 77" if getattr(op.attributes["n"], "value", 0) == 77 else None
    )
    assert checked(semantics, COPY) == "undecided"


@pytest.mark.parametrize("judge", ["verifier", "requirement"])
def test_an_instance_at_which_python_refuses_every_example_is_not_passed_over(judge):
    constraints = "%w = irdl.is i64 %e = irdl.any_of(%t, %w) %m = irdlvm.type_of(%e) "
    constraints += PREDICATE + REQUIRE if judge == "requirement" else ""
    semantics = semantics_of(
        dialect(operation("op", constraints)),
        meaning("andi", "i32") + meaning("addi", "i64", name="g"),
    )

    def allows(number):
        return number.type.width == 32 or number.value == 77

    semantics.context.register_predicate("p", allows)
    if judge == "verifier":
        semantics.context.register_verifier(
            "d.op", lambda op: None if allows(op.attributes["n"]) else "is refused"
        )
    assert prove(pdl(UNARY, "%x"), semantics).verdict == "undecided"


@pytest.mark.parametrize(
    ("constraints", "settings"),
    [
        ("", 'attributes {irdlvm.parents = ["scf.for"]}'),
        ('%r = irdlvm.named "scf.for" irdlvm.require "parent"(%r)', ""),
    ],
)
def test_a_created_operation_may_not_be_allowed_where_the_root_is(constraints, settings):
    new = operation("new", NUMBER + constraints, settings=settings)
    assert checked(semantics_of(dialect(operation("op", NUMBER), new)), COPY) == "undecided"
    old = new.replace("@new", "@op")
    assert checked(semantics_of(dialect(old, new)), COPY) == "valid"


COUNTED = """irdl.operation @op {
    %t = irdl.is i32 %n = irdl.any %e = irdlvm.each(%t) %l = irdlvm.length(%n)
    %xs = irdl.all_of(%e, %l) %o = irdlvm.type_of(%t) %v = irdlvm.value(%n)
    %m = irdl.all_of(%o, %v)
    irdl.operands(x: %t, rest: variadic %xs) irdl.results(y: %t) irdl.attributes {"n" = %m}
}"""


def test_a_number_may_be_the_length_of_a_group():
    definitions = "".join(
        meaning("addi" if count == 2 else "andi", ignores=True, name=f"f{count}").replace(
            "%x: i32", "%x: i32" + "".join(f", %r{i}: i32" for i in range(count))
        )
        for count in range(4)
    )
    match = '%t = type; %x = operand; %rest = operands; %root_op = operation "d.op"'
    match += "(%x, %rest : !pdl.value, !pdl.range<value>) -> (%t : !pdl.type)"
    result = prove(pdl(match, "%x"), semantics_of(dialect(COUNTED), definitions))
    assert result.verdict == "refuted"


def test_a_copied_number_is_tried_at_the_length_of_a_new_group():
    new = COUNTED.replace("@op", "@new").replace("irdlvm.value(%n)", "irdlvm.compare ne %n")
    semantics = semantics_of(dialect(operation("op", NUMBER), new))
    text = COPY.replace(
        '"d.new"(%x : !pdl.value', '"d.new"(%x, %x, %x, %x, %x : !pdl.value' + ", !pdl.value" * 4
    )
    assert checked(semantics, text) == "invalid"


def test_a_copied_number_is_tried_at_the_width_of_a_new_type():
    new = """irdl.operation @new {
        %t = irdl.is i32 %n = irdl.any %w = irdlvm.width(%n) %o = irdlvm.type_of(%t)
        %c = irdlvm.compare ne %n %m = irdl.all_of(%o, %c)
        irdl.operands(x: %t) irdl.results(y: %w) irdl.attributes {"n" = %m}
    }"""
    match = '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t'
    rewrite = '%u = type : i17; %new = d.new(%x) {"n" = %n} -> %u; %e = arith.extui(%new) -> %t; %e'
    semantics = semantics_of(dialect(operation("op", NUMBER), new))
    assert checked(semantics, pdl(match, rewrite)) == "invalid"


def test_a_verifier_that_a_pattern_cannot_run_is_not_taken_to_agree():
    constraints = NUMBER + '%r = irdlvm.each(%t) irdlvm.require "self.results"(%r)'
    new = operation("new", constraints, settings='attributes {irdlvm.verifier = "never"}')
    semantics = semantics_of(dialect(operation("op", NUMBER), new))
    semantics.context.register_verifier("never", lambda op: "is refused")
    assert checked(semantics, COPY.replace("%n = attribute", "%n = attribute = 1 : i32")) != "valid"


@pytest.mark.parametrize(
    ("parameter", "is_complete"),
    [("irdlvm.type_of(%i)", False), ('irdl.parametric "#builtin.integer"<%v, %i>', True)],
)
def test_a_parameter_that_may_be_a_typed_string_is_not_listed_in_full(parameter, is_complete):
    box = f"""irdl.type @box {{
        %i = irdl.is i2 %v = irdl.any %p = {parameter} irdl.parameters(p: %p)
    }}"""
    op = "irdl.operation @op { %t = irdl.base @d::@box irdl.operands(x: %t) irdl.results(y: %t) }"
    result = prove(pdl(UNARY, "%x"), semantics_of(dialect(box, op)))
    assert (len(result.types) == 4 and not result.every) == is_complete


def test_a_range_is_long_enough_for_the_result_that_is_taken():
    op = "irdl.operation @op { %t = irdl.is i32 irdl.results(y: variadic %t) }"
    match = '%t = type; %ts = types; %many = operation "d.op" -> (%ts : !pdl.range<type>);'
    match += "%v = result 4 of %many; %root = arith.andi(%v, %v) -> %t"
    semantics = semantics_of(dialect(op))
    (pattern,) = patterns(semantics, pdl(match, "%v"))
    assert "may be of any length" in str(check_pattern(semantics.context, pattern))


@pytest.mark.parametrize(("rank", "verdict"), [("%other", "invalid"), ("%k", "valid")])
def test_a_copied_list_does_not_fit_a_type_because_its_sample_does(rank, verdict):
    def ranked(name, rank):
        return f"""irdl.operation @{name} {{
            %k = irdlvm.range to 4 %other = irdl.any %v = irdl.is vector<2xi8>
            %r = irdlvm.rank({rank}) %t = irdl.all_of(%v, %r)
            %a = irdl.base "#builtin.dense_array" %l = irdlvm.length(%k) %m = irdl.all_of(%a, %l)
            irdl.operands(x: %t) irdl.results(y: %t) irdl.attributes {{"n" = %m}}
        }}"""

    assert checked(semantics_of(dialect(ranked("op", rank), ranked("new", "%k"))), COPY) == verdict
