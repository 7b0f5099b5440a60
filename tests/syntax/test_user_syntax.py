from pathlib import Path

import pytest

import irdlvm
from irdlvm.ir.editable import clone
from irdlvm.printer import print_ir

DIALECT = """
irdl.dialect @d {
  irdl.type @box {
    %any = irdl.any
    irdl.parameters(content: %any)
  }
  irdl.attribute @way attributes {irdlvm.format = "$value"} {
    %way = irdlvm.enum ["up", "down"]
    irdl.parameters(value: %way)
  }
  irdl.attribute @bits {
    %bits = irdlvm.flags ["a", "b", "c"] {groups = {ab = ["a", "b"]}}
    irdl.parameters(value: %bits)
  }
  irdl.operation @clauses attributes {
      irdlvm.format =
        "oilist(`level` $level | `way` $way | `bits` $bits | `with` `(` $x `)`) attr-dict"} {
    %i32 = irdl.is i32
    %any = irdl.any
    %integer = irdl.parametric "#builtin.integer"<%any, %i32>
    %level = irdlvm.default(%integer) 3 : i32
    %way = irdlvm.enum ["up", "down"] : i64
    %bits = irdl.base @d::@bits
    irdl.operands(x: optional %i32)
    irdl.attributes {"level" = %level, "way" = optional %way, "bits" = optional %bits}
  }
  irdl.operation @either attributes {
      irdlvm.format = "(`on` $flag^) : (`off`)? prop-dict attr-dict-with-keyword"} {
    %unit = irdl.is unit
    %any = irdl.any
    irdl.attributes {"flag" = optional %unit, "other" = optional %any}
  }
  irdl.operation @open attributes {irdlvm.format = "attr-dict $values"} {
    %i32 = irdl.is i32
    irdl.operands(values: variadic %i32)
  }
  irdl.operation @lossy attributes {irdlvm.format = "(`(` $x^ `,` $y `)`)? attr-dict"} {
    %i32 = irdl.is i32
    irdl.operands(x: optional %i32, y: optional %i32)
  }
}
"""
VALUE = '%0 = "u.value"() : () -> i32'


@pytest.fixture(scope="module")
def context():
    context = irdlvm.Context(allow_unregistered=True)
    context.load_text(DIALECT)
    return context


def reprint(context, *lines, **options):
    printed = print_ir(context.parse("\n".join(lines)).checked(), context, **options)
    return [line.strip() for line in printed.splitlines()[1:-1]]


@pytest.mark.parametrize(
    "text",
    [
        "!d.box<1 : i32>",
        "!d.box<!d.box<#d<way up>>>",
        "#d.bits<none>",
        "#d.bits<ab, c>",
        "#d.bits<b>",
        "!pdl.range<value>",
        "#complex.number<:f32 1.000000e+00, 2.500000e+00> : complex<f32>",
        "#arith.fastmath<nnan,ninf>",
        "#irdl<variadicity_array[single, optional]>",
    ],
)
def test_attributes_have_the_syntax_of_their_dialect(context, text):
    assert context.spell(context.parse_attribute(text)) == text


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("d.clauses with(%0) way down level 4", "d.clauses level 4 way down with(%0)"),
        ("d.clauses level 3 bits <a> {z}", "d.clauses bits <a> {z}"),
        (
            '"d.either"() {flag, other = 1, z} : () -> ()',
            "d.either on <{other = 1 : i64}> attributes {z}",
        ),
        ('"d.either"() : () -> ()', "d.either off"),
    ],
)
def test_a_format_drives_the_printer(context, written, printed):
    assert reprint(context, VALUE, written) == [VALUE, printed]


def test_the_generic_form_adds_no_default(context):
    assert reprint(context, "d.clauses", generic=True) == ['"d.clauses"() : () -> ()']


def test_syntax_that_would_lose_an_operand_is_not_used(context):
    lossy = '"d.lossy"(%0) {operandSegmentSizes = array<i32: 0, 1>} : (i32) -> ()'
    lines = [VALUE, lossy, "d.lossy(%0, %0)"]
    assert reprint(context, *lines) == lines


@pytest.mark.parametrize("count", [1, 20])
def test_syntax_that_would_swallow_the_next_line_is_not_used(context, count):
    lines = []
    for number in range(count):
        lines += '"d.open"() : () -> ()', VALUE.replace("0", str(number))
    assert reprint(context, *lines, "d.either off") == [*lines, "d.either off"]


@pytest.mark.parametrize(
    "line",
    [
        '%1 = "arith.cmpi"(%0, %0) <{predicate = 0 : i64}> : (i32, i32) -> i64',
        '%1 = "arith.addi"(%0) <{overflowFlags = #arith.overflow<none>}> : (i32) -> i32',
        '%1 = "arith.cmpi"(%0, %0) <{predicate = 99 : i64}> : (i32, i32) -> i1',
        '"cf.switch"() <{operandSegmentSizes = array<i32: 0, 0, 0>}> : () -> ()',
        '"scf.for"(%0, %0, %0) : (i32, i32, i32) -> ()',
        '"func.func"() : () -> ()',
    ],
)
def test_an_invalid_operation_prints_in_generic_form(context, line):
    root = context.parse(f"{VALUE}\n{line}").root
    assert line in print_ir(root, context)


def test_edited_ir_prints_like_parsed_ir(context):
    lossy = '"d.lossy"(%0) {operandSegmentSizes = array<i32: 0, 1>} : (i32) -> ()'
    stock = (Path(__file__).parents[1] / "printer" / "stock.mlir").read_text()
    for text in (stock, f"{VALUE}\n{lossy}\nd.lossy(%0, %0)"):
        root = context.parse(text).checked()
        assert print_ir(clone(root), context) == print_ir(root, context)
