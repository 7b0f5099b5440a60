"""A proof covers every value that the attributes of a matched operation may have."""

import pytest
from support.instances import I32, IGNORING, SHORT, UNARY, cases, dialect, operation
from support.patterns import pdl, prove, semantics_of

SHIFT = """
func.func @op(%x: i32, %n: i32 {irdlvm.attribute = "n"}) -> i32
    attributes {irdlvm.defines = "d.op"} {
  %limit = arith.constant 1000 : i32
  %small = arith.cmpi ule, %n, %limit : i32
  %y = arith.select %small, %x, %n : i32
  return %y : i32
}"""


@pytest.mark.parametrize(
    ("constraint", "verdict"),
    [
        ("%r = irdlvm.range from 0 to 7", "proved"),
        ("%r = irdlvm.range from 0 to 1000", "proved"),
        ("%r = irdlvm.range from 0 to 1001", "refuted"),
        ("%r = irdlvm.range from -1 to 1000", "refuted"),
        ("%r = irdl.any", "refuted"),
        (
            "%o = irdlvm.range from 1001 %u = irdlvm.range to -1 "
            "%b = irdl.any_of(%o, %u) %r = irdlvm.not(%b)",
            "proved",
        ),
        ('%r = irdl.c_pred "unknown"', "undecided"),
    ],
)
def test_an_integer_attribute_takes_just_the_values_that_irdl_allows(constraint, verdict):
    text = dialect(operation("op", f"{I32}{constraint}\n%n = irdl.all_of(%int, %r)", '"n" = %n'))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, SHIFT)).verdict == verdict


@pytest.mark.parametrize(("allowed", "verdict"), [(range(1001), "undecided"), ([777], "undecided")])
def test_a_counterexample_that_a_predicate_refuses_refutes_nothing(allowed, verdict):
    constraints = I32 + '%r = irdl.c_pred "allowed"\n%n = irdl.all_of(%int, %r)'
    semantics = semantics_of(dialect(operation("op", constraints, '"n" = %n')), SHIFT)
    semantics.context.register_predicate("allowed", lambda attribute: attribute.value in allowed)
    assert prove(pdl(UNARY, "%x"), semantics).verdict == verdict


KEEP, DOUBLE = ("", "andi"), (', irdlvm.where = {mode = "double"}', "addi")


@pytest.mark.parametrize(
    ("constraint", "functions", "verdict"),
    [
        ('irdlvm.enum ["double"]', [KEEP, DOUBLE], "refuted"),
        ('irdl.base "#builtin.string"', [KEEP, DOUBLE], "refuted"),
        ('irdl.base "#builtin.string"', [KEEP], "undecided"),
        ('irdl.base "#builtin.string"', [(', irdlvm.ignores = ["mode"]', "andi")], "proved"),
    ],
)
def test_an_optional_attribute_matches_though_the_pattern_is_silent(constraint, functions, verdict):
    text = dialect(operation("op", f"%t = irdl.is i32\n%m = {constraint}", '"mode" = optional %m'))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, cases(*functions))).verdict == verdict


def test_a_named_value_does_not_stand_for_a_kind_that_cannot_be_listed():
    constraints = '%t = irdl.is i32 %a = irdl.is "keep" %map = irdl.base "#builtin.affine_map" '
    text = dialect(operation("op", constraints + "%m = irdl.any_of(%a, %map)", '"mode" = %m'))
    meaning = cases(
        (', irdlvm.where = {mode = "keep"}', "andi"), (', irdlvm.ignores = ["mode"]', "addi")
    )
    result = prove(pdl(UNARY, "%x"), semantics_of(text, meaning))
    assert result.verdict == "refuted"


@pytest.mark.parametrize("presence", ["optional", ""])
def test_a_string_of_one_length_is_found(presence):
    constraints = '%t = irdl.is i32 %s = irdl.base "#builtin.string" %six = irdl.is 6 '
    constraints += "%long = irdlvm.length(%six) %m = irdl.all_of(%s, %long)"
    text = dialect(operation("op", constraints, f'"mode" = {presence} %m'))
    meaning = cases(KEEP, (IGNORING[0] + ", irdlvm.generic = [i32]", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "refuted"


@pytest.mark.parametrize(
    ("constraint", "special", "verdict"),
    [
        ('irdl.base "#builtin.string"', '"double"', "refuted"),
        ("irdl.any", '"double"', "refuted"),
        ("irdlvm.type_of(%t)", "77 : i32", "refuted"),
        ('irdl.base "#arith.fastmath"', "#arith.fastmath<contract>", "refuted"),
    ],
)
def test_a_general_definition_does_not_stand_for_a_special_case(constraint, special, verdict):
    text = dialect(operation("op", f"%t = irdl.is i32\n%m = {constraint}", '"mode" = %m'))
    meaning = cases(IGNORING, (f", irdlvm.where = {{mode = {special}}}", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == verdict


def test_a_special_case_that_agrees_is_proved():
    text = dialect(operation("op", I32, '"mode" = %int'))
    meaning = cases(IGNORING, (", irdlvm.where = {mode = 77 : i32}", "ori"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "proved"


def test_a_general_definition_does_not_stand_for_one_that_needs_the_default():
    text = dialect(operation("op", I32 + "%m = irdlvm.default(%int) 77 : i32", '"mode" = %m'))
    general = cases((IGNORING[0] + ", irdlvm.generic = [i32]", "andi")).replace("@f0", "@all")
    meaning = general + cases(("", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "refuted"


def test_flags_that_a_definition_gives_another_meaning_take_every_value():
    meaning = """
    func.func @plain(%x: i8, %y: i8) -> i8 attributes {irdlvm.defines = "arith.shli"} {
      return %x : i8
    }
    func.func @flagged(%x: i8, %y: i8) -> i8 attributes {irdlvm.defines = "arith.shli",
        irdlvm.where = {overflowFlags = #arith.overflow<nsw>}} {
      return %y : i8
    }"""
    match = "%t = type : i8; %x = operand; %y = operand; %root = arith.shli(%x, %y) -> %t"
    assert prove(pdl(match, "%x"), semantics_of("", meaning)).verdict == "refuted"


def taking(names, wrong_if):
    """A definition of `d.op` that gives its operand, unless the attributes meet `wrong_if`."""
    arguments = "".join(f', %{n}: i32 {{irdlvm.attribute = "{n}"}}' for n in names)
    lines = ["%w0 = arith.constant true"]
    for i, (name, predicate, limit) in enumerate(wrong_if):
        lines += [
            f"%k{i} = arith.constant {limit} : i32",
            f"%c{i} = arith.cmpi {predicate}, %{name}, %k{i} : i32",
            f"%w{i + 1} = arith.andi %w{i}, %c{i} : i1",
        ]
    return f"""func.func @op(%x: i32{arguments}) -> i32
        attributes {{irdlvm.defines = "d.op"}} {{
      {" ".join(lines)}
      %twice = arith.addi %x, %x : i32
      %y = arith.select %w{len(wrong_if)}, %twice, %x : i32
      return %y : i32
    }}"""


def test_a_named_value_does_not_stand_for_those_whose_sample_is_refused():
    constraints = '%t = irdl.is i32 %a = irdl.is "keep" %s = irdl.base "#builtin.string" '
    constraints += '%p = irdl.c_pred "long" %b = irdl.all_of(%s, %p) %m = irdl.any_of(%a, %b)'
    text = dialect(operation("op", constraints, '"mode" = %m'))
    meaning = cases((', irdlvm.where = {mode = "keep"}', "andi"), (IGNORING[0], "addi"))
    semantics = semantics_of(text, meaning)
    semantics.context.register_predicate("long", lambda text: len(text.data) > 4)
    assert prove(pdl(UNARY, "%x"), semantics).verdict == "undecided"


def numbers(**constraints):
    """`d.op`, with an i32 attribute for each keyword that meets all of its constraints."""
    lines = ["%t = irdl.is i32"]
    for name, own in constraints.items():
        own = ["irdlvm.type_of(%t)", *own]
        lines += [f"%{name}{i} = {constraint}" for i, constraint in enumerate(own)]
        lines += [f"%{name} = irdl.all_of({', '.join(f'%{name}{i}' for i in range(len(own)))})"]
    return "\n".join(lines)


WITHIN = "irdlvm.range from 0 to 1000"


@pytest.mark.parametrize(
    ("constraints", "wrong_if"),
    [
        (
            numbers(
                a=[WITHIN],
                b=[WITHIN, "irdlvm.compare gt %a"],
                c=[WITHIN, "irdlvm.compare gt %b"],
            ),
            [("a", "sgt", 0), ("c", "slt", 1000)],
        ),
        (
            numbers(
                b=["irdlvm.range from 0 to 40"], a=["irdlvm.compare eq %b"], c=["irdl.is 0:i32"]
            ),
            [("b", "eq", 17)],
        ),
    ],
    ids=["chain", "equal"],
)
def test_attributes_that_constrain_each_other_take_every_value(constraints, wrong_if):
    text = dialect(operation("op", constraints, '"a" = %a, "b" = %b, "c" = %c'))
    result = prove(pdl(UNARY, "%x"), semantics_of(text, taking("abc", wrong_if)))
    assert result.verdict in ("refuted", "undecided")
    right = taking("abc", [("a", "ult", 0)])
    assert prove(pdl(UNARY, "%x"), semantics_of(text, right)).verdict == "proved"


@pytest.mark.parametrize("otherwise", ["%one", "%long"])
def test_an_attribute_may_fix_the_value_of_an_earlier_one(otherwise):
    constraints = I32 + "%k = irdl.is 1 : i32 %one = irdl.all_of(%int, %k) %w = irdl.is i64 "
    constraints += f"%long = irdlvm.type_of(%w) %b = irdl.any_of(%one, {otherwise})"
    text = dialect(operation("op", constraints, '"a" = %int, "b" = optional %b'))
    meaning = taking("ab", [("b", "eq", 1)]) + cases((', irdlvm.ignores = ["a", "b"]', "andi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict in ("refuted", "undecided")


def test_two_predicates_may_agree_on_a_number_that_was_not_tried():
    either = '%r = irdl.c_pred "{}" %u = irdl.all_of(%int, %r) %k = irdl.is 5 : i32 '
    either += "%n = irdl.any_of(%k, %u)"
    text = dialect(*(operation(n, I32 + either.format(n), '"n" = %n') for n in ("op", "other")))
    meaning = taking("n", [("n", "eq", 77)])
    meaning += cases((', irdlvm.ignores = ["n"]', "andi")).replace("d.op", "d.other")
    semantics = semantics_of(text, meaning)
    semantics.context.register_predicate("op", lambda n: n.value in (0, 6, 77))
    semantics.context.register_predicate("other", lambda n: n.value % 2 == 1)
    match = '%t = type; %x = operand; %n = attribute; %y = d.other(%x) {"n" = %n} -> %t;'
    result = prove(pdl(match + '%root = d.op(%y) {"n" = %n} -> %t', "%x"), semantics)
    assert "%n = 77 : i32" in result.summary()


def test_a_string_may_be_fixed_by_a_later_attribute():
    constraints = '%t = irdl.is i32 %s = irdl.base "#builtin.string" %k = irdl.is "twice" '
    constraints += "%b = irdl.all_of(%s, %k)"
    text = dialect(operation("op", constraints, '"a" = %s, "b" = optional %b'))
    meaning = cases(
        (', irdlvm.ignores = ["a"]', "andi"),
        (', irdlvm.where = {a = "twice", b = "twice"}', "addi"),
    )
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "refuted"


@pytest.mark.parametrize("beside", ["irdl.is i8", "irdlvm.type_of(%b)"])
def test_numbers_and_types_do_not_stand_for_a_kind_that_cannot_be_listed(beside):
    constraints = f"%t = irdl.is i32 %b = irdl.is i1 %a = {beside} "
    constraints += '%map = irdl.base "#builtin.affine_map" '
    text = dialect(operation("op", constraints + "%m = irdl.any_of(%a, %map)", '"mode" = %m'))
    meaning = cases(IGNORING, (", irdlvm.where = {mode = affine_map<(d0) -> (d0)>}", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "refuted"


def test_a_definition_for_what_is_no_number_is_checked():
    text = dialect(operation("op", "%t = irdl.is i32 %m = irdl.any", '"mode" = %m'))
    meaning = """func.func @number(%x: i32, %n: i8 {irdlvm.attribute = "mode"}) -> i32
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [i8]} {
      return %x : i32
    }"""
    meaning += cases((IGNORING[0] + ", irdlvm.generic = [i32]", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict != "proved"


@pytest.mark.parametrize(
    ("type_", "constraints"),
    [
        ("f32", "%k = irdl.is 2.0 : f32 %e = irdlvm.not(%k)"),
        *(
            (
                vector,
                f"%z = irdl.is dense<0> : {vector} %k = irdl.is dense<1> : {vector} "
                "%e = irdl.any_of(%z, %k)",
            )
            for vector in ("vector<2xi8>", "vector<2xi1>")
        ),
    ],
)
def test_a_float_or_dense_attribute_is_found_where_the_examples_are_refused(type_, constraints):
    constraints += f" %t = irdl.is i32 %f = irdl.is {type_} %o = irdlvm.type_of(%f) "
    constraints += "%n = irdlvm.not(%e) %m = irdl.all_of(%o, %n)"
    text = dialect(operation("op", constraints, '"mode" = optional %m'))
    meaning = cases(KEEP, (IGNORING[0] + ", irdlvm.generic = [i32]", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "refuted"


@pytest.mark.parametrize(
    ("constraints", "attributes"),
    [
        (
            '%t = irdl.is i32 %e = irdlvm.enum ["a", "b"] : i64 '
            '%s = irdl.base "#builtin.array" %l = irdlvm.length(%e) %m = irdl.all_of(%s, %l)',
            '"mode" = %m, "size" = %e',
        ),
        (
            "%a = irdl.is i4 %b = irdl.is i32 %ab = irdl.any_of(%a, %b) %n = irdl.any "
            '%w = irdlvm.width(%n) %t = irdl.all_of(%ab, %w) %s = irdl.base "#builtin.string" '
            "%l = irdlvm.length(%n) %m = irdl.all_of(%s, %l)",
            '"mode" = %m',
        ),
        (
            I32 + '%s = irdl.base "#builtin.string" %p = irdl.c_pred "long" '
            "%b = irdl.all_of(%s, %p) %m = irdl.any_of(%int, %b)",
            '"mode" = %m',
        ),
    ],
    ids=["another attribute", "a type", "a predicate"],
)
def test_an_instance_that_no_sample_fits_is_not_passed_over(constraints, attributes):
    ignored = ', irdlvm.ignores = ["mode", "size"]' if "size" in attributes else IGNORING[0]
    meaning = cases((ignored + ", irdlvm.generic = [i32]", "addi"))
    semantics = semantics_of(dialect(operation("op", constraints, attributes)), meaning)
    semantics.context.register_predicate("long", lambda text: len(text.data) > 4)
    assert prove(pdl(UNARY, "%x"), semantics).verdict in ("refuted", "undecided")


@pytest.mark.parametrize("size", ["%n", "%b"])
def test_the_length_of_a_sample_does_not_fix_another_attribute(size):
    constraints = '%t = irdl.is i32 %n = irdl.any %s = irdl.base "#builtin.array" '
    constraints += "%l = irdlvm.length(%n) %a = irdl.all_of(%s, %l) %v = irdlvm.value(%n) "
    constraints += "%w = irdl.is i64 %o = irdlvm.type_of(%w) %b = irdl.all_of(%o, %v)"
    text = dialect(operation("op", constraints, f'"a" = %a, "b" = {size}'))
    meaning = """func.func @op(%x: i32, %b: i64 {irdlvm.attribute = "b"}) -> i32
        attributes {irdlvm.defines = "d.op", irdlvm.ignores = ["a"]} {
      %n = arith.trunci %b : i64 to i32
      %y = arith.addi %x, %n : i32
      return %y : i32
    }"""
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict in ("refuted", "undecided")


@pytest.mark.parametrize(
    ("constraints", "verdict"),
    [
        ('%m = irdl.parametric "#builtin.dense_array"<%t>', "refuted"),
        ('%e = irdl.is i8 %m = irdl.parametric "#builtin.dense_array"<%e>', "refuted"),
        ('%s = irdl.base "#builtin.string" %m = irdl.all_of(%s, %int)', "refuted"),
    ],
)
def test_an_attribute_that_cannot_be_built_from_its_type_is_not_passed_over(constraints, verdict):
    text = dialect(operation("op", I32 + constraints, '"mode" = optional %m'))
    meaning = cases(KEEP, (IGNORING[0] + ", irdlvm.generic = [i32]", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == verdict


def test_a_sample_is_not_blamed_for_a_number_out_of_range():
    constraints = numbers(n=[WITHIN]) + SHORT(8)
    text = dialect(operation("op", constraints, '"mode" = %m, "n" = %n'))
    meaning = cases((', irdlvm.ignores = ["mode", "n"]', "andi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "proved"
