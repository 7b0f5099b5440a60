"""Which instances a pattern has, and which patterns are ill-typed."""

from itertools import product

import pytest
from rewrite_support import CMATH, binary, example, patterns, pdl, prove, semantics_of

from irdlvm.rewrite import samples
from irdlvm.rewrite.instances import Enumeration
from irdlvm.rewrite.proving import check_pattern

XY = "%t = type; %x = operand; %y = operand; "
NORM = "%t = type; %z = operand; %root = cmath.norm(%z) -> %t"


@pytest.mark.parametrize(
    ("match", "rewrite", "message"),
    [
        (NORM, "%n = math.sqrt(%z) -> %t; %n", "builds invalid IR: 'math.sqrt' op"),
        (NORM, "%u = type : i32; %n = cmath.re(%z) -> %u; %n", "builds invalid IR: 'cmath.re' op"),
        (NORM, "%r = cmath.re(%z); %n = arith.mulf(%r) -> %t; %n", "'arith.mulf' op"),
        (NORM, "%n = cmath.nrom(%z) -> %t; %n", "did you mean 'cmath.norm'?"),
        (NORM, "%n = nowhere.op(%z) -> %t; %n", "no dialect 'nowhere' is loaded"),
        (NORM, "%n = math.sqrt(%z); %m = math.sqrt(%n); %m", "none follow from the operand types"),
        (NORM, "%z", "which gives 'f32', by '!cmath.complex<f32>'"),
        (NORM, "%r = cmath.re(%z); %n = result 1 of %r_op; %n", "takes result 1 of 'cmath.re'"),
        (NORM, "%n = math.absf(%root); %n", "by a value that depends on it"),
        (NORM, "erase %root_op", "when the result of 'cmath.norm' is still used"),
        (
            XY + "%twin = arith.andi(%x, %y) -> %t; %root = arith.andi(%y, %x) -> %t",
            "%twin",
            "has a use before its replacement is defined",
        ),
        (
            XY + "%twin = arith.andi(%x, %y) -> %t; %root = arith.andi(%y, %x) -> %t",
            "%n = arith.ori(%twin, %twin); %n",
            "is not defined before the root",
        ),
        (NORM, "%n = scf.execute_region() -> %t; %n", "without the regions or successors"),
        (XY + "%root = cmath.norm(%x, %y) -> %t", "%x", "'cmath.norm' has 1 operand and 1 result"),
        (XY + "%root = cmath.mull(%x, %y) -> %t", "%x", "matches 'cmath.mull'"),
        (NORM.replace("type", "type : i32"), "%z", "can never match"),
        (NORM.replace("operand", "operand : %t"), "%z", "can never match"),
        (XY + "%f = arith.addf(%x, %y) -> %t; %root = math.absi(%f) -> %t", "%x", "never match"),
        (
            XY + '%p = attribute = 99; %root = arith.cmpi(%x, %y) {"predicate" = %p} -> %t',
            "%x",
            "can never match",
        ),
        (
            "%t = type; %x = operand : %t; %root = arith.extsi(%x) -> %t",
            "%x",
            "can never match at any listed type",
        ),
    ],
)
def test_an_ill_typed_pattern_is_an_error_at_its_own_lines(match, rewrite, message):
    result = prove(pdl(match, rewrite))
    assert (result.verdict, result.exit_status) == ("invalid", 1)
    assert message in result.diagnostics[0].message
    assert result.diagnostics[0].location.file == "patterns.mlir"


def test_one_invalid_instance_is_enough_and_is_named():
    rewrite = '%0 = attribute = 0.0 : f32; %n = arith.constant() {"value" = %0} -> %t; %n'
    context = example(CMATH).context
    (pattern,) = patterns(example(CMATH), pdl(NORM, rewrite))
    assert "when it matches at (!cmath.complex<f64>, f64)" in str(check_pattern(context, pattern))


def operation(name, constraints, attributes=""):
    declared = f"irdl.attributes {{{attributes}}}" if attributes else ""
    return f"""irdl.operation @{name} {{
        {constraints}
        irdl.operands(x: %t)
        irdl.results(y: %t)
        {declared}
    }}"""


def dialect(*definitions):
    return "irdl.dialect @d {" + "\n".join(definitions) + "}"


UNARY = "%t = type; %x = operand; %root = d.op(%x) -> %t"
BOX = """irdl.type @box {
    %a = irdl.is i8  %b = irdl.is f32  %e = irdl.any_of(%a, %b)
    %r = irdlvm.range from 2 to 3  %i = irdl.is i64  %o = irdlvm.type_of(%i)
    %n = irdl.all_of(%r, %o)
    irdl.parameters(element: %e, size: %n)
}"""


@pytest.mark.parametrize(
    ("constraints", "types", "complete"),
    [
        ("%a = irdl.is i3 %b = irdl.is i128 %t = irdl.any_of(%a, %b)", "i3; i128", True),
        (
            "%r = irdlvm.range from 3 to 5 %w = irdlvm.width(%r) "
            '%s = irdlvm.class "signless_integer"'
            "%t = irdl.all_of(%s, %w)",
            "i3; i4; i5",
            True,
        ),
        (
            "%a = irdl.is f16 %b = irdl.is f64 %e = irdl.any_of(%a, %b) "
            '%t = irdl.parametric "builtin.complex"<%e>',
            "complex<f16>; complex<f64>",
            True,
        ),
        (
            "%t = irdl.base @d::@box",
            "!d.box<i8, 2>; !d.box<i8, 3>; !d.box<f32, 2>; !d.box<f32, 3>",
            True,
        ),
        ('%t = irdlvm.class "float"', "f32; f64; f16; bf16", False),
        ('%t = irdlvm.class "unsigned_integer"', "ui8; ui32", False),
        (
            '%a = irdl.is i8 %b = irdl.base "!builtin.tensor" %t = irdl.any_of(%a, %b)',
            "i8; tensor<2xi32>; tensor<2xf32>",
            False,
        ),
        (
            '%s = irdl.any %e = irdl.is f16 %t = irdl.parametric "builtin.tensor"<%s, %e>',
            "tensor<2xf16>",
            False,
        ),
    ],
)
def test_the_types_that_constraints_allow(constraints, types, complete):
    semantics = semantics_of(dialect(BOX, operation("op", constraints)))
    (pattern,) = patterns(semantics, pdl(UNARY, "%x"))
    found = Enumeration(semantics.context, pattern)
    spelled = [semantics.context.spell(instance.types[0]) for instance in found.instances]
    assert "; ".join(spelled).replace(" : i64", "") == types
    assert found.unbounded_types is not complete


@pytest.mark.parametrize(
    "name",
    [
        "arith.extsi",
        "arith.trunci",
        "arith.bitcast",
        "arith.index_cast",
        "arith.sitofp",
        "math.ctlz",
    ],
)
def test_no_pair_of_listed_types_is_missed(name):
    semantics = example(CMATH)
    context = semantics.context
    (pattern,) = patterns(semantics, pdl(UNARY.replace("d.op", name), "%x"))
    found = {(i.types[0], i.types[-1]) for i in Enumeration(context, pattern).instances}
    pairs = product(samples.TYPES, repeat=2)
    assert found >= {(a, b) for a, b in pairs if context.check_operation(name, [a], [b]).ok}
    assert all(context.check_operation(name, [a], [b]).ok for a, b in found)


def test_shared_branches_are_not_searched_again():
    chain = "".join(f"%c{n + 1} = irdl.any_of(%c{n}, %c{n})\n" for n in range(60))
    text = dialect(operation("op", f"%c0 = irdl.is i8\n{chain}%t = irdl.any_of(%c60)"))
    semantics = semantics_of(text)
    (pattern,) = patterns(semantics, pdl(UNARY, "%x"))
    assert len(Enumeration(semantics.context, pattern).instances) == 1


I32 = "%t = irdl.is i32\n%int = irdlvm.type_of(%t)\n"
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


def test_a_copied_attribute_must_fit_the_new_operation_at_every_value():
    wide, narrow = (
        operation(
            name, f"{I32}%r = irdlvm.range from 0 to {top} %n = irdl.all_of(%int, %r)", '"n" = %n'
        )
        for name, top in (("op", 1000), ("narrow", 999))
    )
    match = '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t'
    text = pdl(match, '%new = d.narrow(%x) {"n" = %n} -> %t; %new')
    result = prove(text, semantics_of(dialect(wide, narrow)))
    assert result.verdict == "invalid"
    assert "with %n = 1000 : i32" in str(result.diagnostics[0])


def cases(*functions):
    return "\n".join(
        f"""func.func @f{index}(%x: i32) -> i32 attributes {{irdlvm.defines = "d.op"{extra}}} {{
            %y = arith.{name} %x, %x : i32
            return %y : i32
        }}"""
        for index, (extra, name) in enumerate(functions)
    )


KEEP, DOUBLE = ("", "andi"), (', irdlvm.where = {mode = "double"}', "addi")


@pytest.mark.parametrize(
    ("constraint", "functions", "verdict"),
    [
        ('irdlvm.enum ["double"]', [KEEP, DOUBLE], "refuted"),
        ('irdl.base "#builtin.string"', [KEEP, DOUBLE], "undecided"),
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
    assert result.verdict == "undecided"
    assert "%root_op.mode may have values that cannot be listed" in result.diagnostics[0].message


@pytest.mark.parametrize("matched", ["d.op", "d.outer"])
def test_a_type_with_a_definition_of_its_own_is_checked(matched):
    text = dialect(*(operation(name, "%t = irdl.any") for name in ("op", "outer")))
    meaning = """
    func.func @all(%x: i8) -> i8 attributes {irdlvm.defines = "d.op", irdlvm.generic = [i8]} {
      return %x : i8
    }
    func.func @outer(%x: i8) -> i8 attributes {irdlvm.defines = "d.outer", irdlvm.generic = [i8]} {
      %y = "d.op"(%x) : (i8) -> i8
      return %y : i8
    }
    """ + cases(("", "addi")).replace("i32", "i13")
    result = prove(pdl(UNARY.replace("d.op", matched), "%x"), semantics_of(text, meaning))
    assert "at i13: refuted" in result.summary()


@pytest.mark.parametrize("presence", ["optional", ""])
def test_an_attribute_that_no_listed_value_fits_is_not_passed_over(presence):
    constraints = '%t = irdl.is i32 %s = irdl.base "#builtin.string" %six = irdl.is 6 '
    constraints += "%long = irdlvm.length(%six) %m = irdl.all_of(%s, %long)"
    text = dialect(operation("op", constraints, f'"mode" = {presence} %m'))
    result = prove(pdl(UNARY, "%x"), semantics_of(text))
    assert result.verdict == "undecided"
    assert "no value was found that %root_op.mode may have" in result.diagnostics[0].message


def test_a_range_of_operands_takes_several_lengths():
    text = dialect(
        "irdl.operation @op { %t = irdl.is i8 "
        "irdl.operands(x: %t, rest: variadic %t) irdl.results(y: %t) }"
    )
    semantics = semantics_of(text)
    match = (
        '%t = type; %x = operand; %rest = operands; %root_op = operation "d.op"'
        "(%x, %rest : !pdl.value, !pdl.range<value>) -> (%t : !pdl.type)"
    )
    (pattern,) = patterns(semantics, pdl(match, "%x"))
    found = Enumeration(semantics.context, pattern)
    assert [i.sketch.operations[0].operand_sizes for i in found.instances] == [
        (1, n) for n in range(4)
    ]
    assert found.unbounded_groups


def test_an_unregistered_operation_is_undecided_when_those_are_allowed():
    semantics = semantics_of(allow_unregistered=True)
    assert prove(binary("other.add", "arith.addi"), semantics).verdict == "undecided"


IGNORING = (', irdlvm.ignores = ["mode"]', "andi")


@pytest.mark.parametrize(
    ("constraint", "special", "verdict"),
    [
        ('irdl.base "#builtin.string"', '"double"', "undecided"),
        ("irdl.any", '"double"', "undecided"),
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
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "undecided"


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
    assert result.verdict == "undecided"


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
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "undecided"


def test_a_definition_for_what_is_no_number_is_checked():
    text = dialect(operation("op", "%t = irdl.is i32 %m = irdl.any", '"mode" = %m'))
    meaning = """func.func @number(%x: i32, %n: i8 {irdlvm.attribute = "mode"}) -> i32
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [i8]} {
      return %x : i32
    }"""
    meaning += cases((IGNORING[0] + ", irdlvm.generic = [i32]", "addi"))
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict != "proved"


@pytest.mark.parametrize(
    ("widths", "summary"),
    [
        ("from 1 to 2", "@p: proved at i1, i2"),
        ("to 2", "@p: proved at i1, i2\n  it matches at other types too"),
        ("to 0", "@p: undecided\n  @p at i0"),
    ],
)
def test_a_width_of_zero_is_not_passed_over(widths, summary):
    constraints = f"%r = irdlvm.range {widths} %w = irdlvm.width(%r) "
    constraints += '%s = irdlvm.class "signless_integer" %t = irdl.all_of(%s, %w)'
    meaning = cases((", irdlvm.generic = [i32]", "andi"))
    result = prove(pdl(UNARY, "%x"), semantics_of(dialect(operation("op", constraints)), meaning))
    assert result.summary().startswith(summary)
    assert bool(result.scope) == ("other types" in summary)


@pytest.mark.parametrize(
    ("constraint", "count"),
    [
        ('irdlvm.enum ["a", "b", "c"] : i64', 3),
        ('irdlvm.flags ["a", "b"] : i64', 4),
        ("irdlvm.range from 9223372036854775806", 2),
    ],
)
def test_every_value_of_a_parameter_with_few_is_listed(constraint, count):
    type_ = "i64" if "range" in constraint else "i32"
    box = f"""irdl.type @box {{
        %i = irdl.is {type_} %o = irdlvm.type_of(%i) %c = {constraint} %v = irdlvm.value(%c)
        %n = irdl.all_of(%o, %v) irdl.parameters(n: %n)
    }}"""
    semantics = semantics_of(dialect(box, operation("op", "%t = irdl.base @d::@box")))
    (pattern,) = patterns(semantics, pdl(UNARY, "%x"))
    assert len(Enumeration(semantics.context, pattern).instances) == count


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
    semantics = semantics_of(dialect(operation("op", constraints, attributes)))
    semantics.context.register_predicate("long", lambda text: len(text.data) > 4)
    (pattern,) = patterns(semantics, pdl(UNARY, "%x"))
    report = check_pattern(semantics.context, pattern)
    assert report.verdict == "undecided"
    assert "no value was found that %root_op.mode may have" in str(report)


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
    assert prove(pdl(UNARY, "%x"), semantics_of(text, meaning)).verdict == "undecided"


STRING, ARRAY = (f'%m = irdl.base "#builtin.{kind}"' for kind in ("string", "array"))
SHORT = (
    '%s = irdl.base "#builtin.string" %r = irdlvm.range to {} %l = irdlvm.length(%r) '
    "%m = irdl.all_of(%s, %l)"
).format
NUMBER, ALLOWED = "%m = irdl.all_of(%int)", '%p = irdl.c_pred "p" %m = irdl.all_of(%int, %p)'
FLOAT = "%f = irdl.is f32 %o = irdlvm.type_of(%f) "


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (STRING, STRING, "proved"),
        (STRING, "%m = irdl.any", "proved"),
        (STRING, SHORT(8), "undecided"),
        (SHORT(8), SHORT(9), "proved"),
        (SHORT(9), SHORT(8), "undecided"),
        (ARRAY, "%m = irdlvm.each(%int)", "undecided"),
        ("%m = irdlvm.each(%int)", ARRAY, "proved"),
        (NUMBER, ALLOWED, "undecided"),
        (ALLOWED, ALLOWED, "proved"),
        ("%m = irdl.any", "%a = irdl.any %m = irdlvm.type_of(%a)", "undecided"),
        (
            FLOAT + "%m = irdl.all_of(%o)",
            FLOAT + "%k = irdl.is 2.0 : f32 %n = irdlvm.not(%k) %m = irdl.all_of(%o, %n)",
            "invalid",
        ),
    ],
)
def test_a_sample_does_not_show_that_a_copied_attribute_fits(old, new, verdict):
    text = dialect(*(operation(n, I32 + k, '"mode" = %m') for n, k in (("op", old), ("new", new))))
    meaning = cases(IGNORING) + cases(IGNORING).replace("d.op", "d.new").replace("@f0", "@new")
    semantics = semantics_of(text, meaning)
    semantics.context.register_predicate("p", lambda number: number.value != 77)
    match = '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"mode" = %n} -> %t'
    result = prove(pdl(match, '%new = d.new(%x) {"mode" = %n} -> %t; %new'), semantics)
    assert result.verdict == verdict


def test_two_copied_strings_are_not_equal_because_their_samples_are():
    strings = '%t = irdl.is i32 %a = irdl.base "#builtin.string" %b = irdl.base "#builtin.string"'
    text = dialect(
        operation("op", strings, '"a" = %a, "b" = %b'),
        operation("new", strings, '"a" = %a, "b" = %a'),
    )
    given = '(%x) {"a" = %a, "b" = %b} -> %t'
    match = f"%t = type; %x = operand; %a = attribute; %b = attribute; %root = d.op{given}"
    semantics = semantics_of(text)
    (pattern,) = patterns(semantics, pdl(match, f"%new = d.new{given}; %new"))
    assert check_pattern(semantics.context, pattern).verdict == "undecided"


def test_a_copied_number_is_tried_at_the_width_of_a_type():
    other = "%i = irdl.is i32 %n = irdl.any %w = irdlvm.width(%n) %t = irdl.all_of(%i, %w) "
    other += "%o = irdlvm.type_of(%i) %c = irdlvm.compare ne %n %m = irdl.all_of(%o, %c)"
    text = dialect(operation("op", I32, '"n" = %int'), operation("new", other, '"n" = %m'))
    match = '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t'
    result = prove(pdl(match, '%new = d.new(%x) {"n" = %n} -> %t; %new'), semantics_of(text))
    assert result.verdict == "invalid"


@pytest.mark.parametrize(
    ("constraints", "verdict"),
    [
        ('%m = irdl.parametric "#builtin.dense_array"<%t>', "refuted"),
        ('%e = irdl.is i8 %m = irdl.parametric "#builtin.dense_array"<%e>', "undecided"),
        ('%s = irdl.base "#builtin.string" %m = irdl.all_of(%s, %int)', "undecided"),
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
