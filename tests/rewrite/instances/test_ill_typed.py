"""Which patterns are ill-typed, and what is said of them."""

import pytest
from support.patterns import CMATH, binary, example, patterns, pdl, prove, semantics_of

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
            "can never match: 'arith.extsi' accepts none",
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


def test_an_unregistered_operation_is_undecided_when_those_are_allowed():
    semantics = semantics_of(allow_unregistered=True)
    assert prove(binary("other.add", "arith.addi"), semantics).verdict == "undecided"
