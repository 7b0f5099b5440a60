"""At which types and lengths a pattern has instances."""

from itertools import product

import pytest
from support.instances import UNARY, cases, dialect, operation
from support.patterns import CMATH, example, patterns, pdl, prove, semantics_of

from irdlvm.rewrite.instances import samples
from irdlvm.rewrite.instances.listing import Enumeration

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
