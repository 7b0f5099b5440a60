"""Rules in a dialect: what they see of an operation, and how they are reported."""

from pathlib import Path

import pytest

import irdlvm
from irdlvm.context.image import write_image

DIALECT = Path(__file__).with_name("shapes.irdl.mlir")
VALUES = """%a = arith.constant 1 : i8
%b = arith.constant 1 : i4
%w = builtin.unrealized_conversion_cast to !s.word<16>
%huge = builtin.unrealized_conversion_cast to !s.word<128>
func.func private @f()
"""


def scope(body):
    return f'"s.scope"() ({{\n{body}\n}}) : () -> ()'


def groups(operands, sizes, more=""):
    types = ", ".join({"%a": "i8", "%b": "i4"}[name] for name in operands.split(", "))
    segments = f"operandSegmentSizes = array<i32: {sizes}>"
    return f'"s.groups"({operands}) {{{segments}{more}}} : ({types}) -> ()'


CASES = [
    ('%r = "s.concat"(%a, %b) : (i8, i4) -> i12', None),
    ('%r = "s.concat"(%a, %b) : (i8, i4) -> i8', "expected 'i12' but got 'i8'"),
    ('%r:2 = "s.split"(%w) : (!s.word<16>) -> (!s.word<8>, !s.word<8>)', None),
    ('%r = "s.split"(%w) : (!s.word<16>) -> !s.word<8>', "failed to verify that own('in').bits"),
    ('%r = "s.split"(%huge) : (!s.word<128>) -> !s.word<128>', "makes 'self.bits <= 64' true"),
    ('%r = "s.split"(%a) : (i8) -> !s.word<8>', "operand 'in'"),
    ("func.func private @g(!s.word<3>)", "has 3 bits, which is no power of two"),
    (groups("%a, %a, %b, %b", "2, 1, 1"), None),
    (groups("%a, %b", "1, 1, 0", ", count = 1"), None),
    (groups("%a, %b", "1, 1, 0"), "failed to verify"),
    (groups("%a, %a, %b, %a", "2, 1, 1"), "failed to verify"),
    ('"s.pairs"(%a, %b, %b, %a) : (i8, i4, i4, i8) -> ()', None),
    ('"s.pairs"(%a, %b, %a, %b) : (i8, i4, i8, i4) -> ()', "failed to verify"),
    ('"s.pairs"(%a, %a, %a) : (i8, i8, i8) -> ()', "to have one size"),
    (scope('"s.use"(%a) {of = @f} : (i8) -> ()'), None),
    (scope('"s.use"(%a) {of = @g} : (i8) -> ()'), "needs a function"),
    (scope('"s.use"(%w) : (!s.word<16>) -> ()'), "needs a constant"),
    ('"s.use"(%a) : (i8) -> ()', "needs a scope"),
    (scope("%c = arith.addi %a, %a : i8"), "7:6: error: 'arith.addi' op cannot stand in a scope"),
    ("%c = arith.addi %a, %a {s.mark, other.x} : i8", None),
    ("%c = arith.addi %a, %a {s.mrak} : i8", "'arith.addi' op has the unknown attribute s.mrak"),
    ("func.func private @g(i8 {s.n = 0}, i8 {s.n = 1})", None),
    ("func.func private @g(i8, i8 {s.n = 0})", "argument 1 is marked 0"),
]


@pytest.fixture(scope="module", params=["text", "written", "image"])
def context(request):
    context, first = irdlvm.Context(), irdlvm.Context()
    if request.param == "text":
        context.load(DIALECT)
    elif request.param == "written":
        context.load_text(irdlvm.write_irdl(first.load(DIALECT), first))
    else:
        context.load_text(write_image(first, [DIALECT]))
    return context


@pytest.mark.parametrize(("program", "message"), CASES)
def test_verdict(context, program, message):
    for _ in range(2):  # The second request finds the programs linked.
        report = context.verify(VALUES + program)
        assert report.verdict == ("invalid" if message else "valid"), report
        assert (message or "") in str(report)


def test_a_note_points_at_the_rule():
    context = irdlvm.Context()
    context.load(DIALECT)
    [found] = context.verify(VALUES + "%c = arith.addi %a, %a {s.x} : i8").diagnostics
    assert found.notes[0].message.startswith("in line 4: assert name ==")
    assert found.notes[0].location.line == 2


def test_one_operation_is_checked_without_the_rules_that_need_a_program(context):
    assert context.check_operation("s.use", ["i8"]).ok
    assert not context.check_operation("s.concat", ["i8"], ["i9"]).ok


def test_a_limit_under_a_negation_is_undecided():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d { irdl.operation @op {
      %big = irdlvm.holds "self * self > 0"
      %small = irdlvm.not(%big)
      irdl.attributes {"n" = %small} } }""")
    verdicts = [
        context.check_operation("d.op", attributes={"n": n}) for n in ("0", "1", str(2**40))
    ]
    assert [report.verdict for report in verdicts] == ["valid", "invalid", "undecided"]


def test_endless_recursion_is_undecided():
    context = irdlvm.Context()
    context.load_text("""irdl.dialect @d {
      irdlvm.define ["def f(): return f()"]
      irdl.operation @op { irdlvm.rule "f()" } }""")
    assert "calls nest too deeply" in str(context.check_operation("d.op"))


def test_result_types_are_inferred(context):
    assert [str(x) for x in context.infer_result_types("s.concat", ["i8", "i4"])] == ["i12"]
    assert context.infer_result_types("s.concat", ["f32"]) is None
    assert context.infer_result_types("s.split", ["!s.word<2>"]) is None


def test_a_plugin_infers_result_types():
    context = irdlvm.Context()
    context.load(DIALECT)
    context.register_inference("s.split", lambda types, _: [["!s.word<1>"] * 2])
    assert len(context.infer_result_types("s.split", ["!s.word<2>"])) == 2
    assert context.infer_result_types("s.split", ["!s.word<4>"]) is None
