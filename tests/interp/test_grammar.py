"""Corners of MLIR's grammar beyond the conformance cases. The verdicts are mlir-opt 22's."""

import pytest
from support.mlir import UNREGISTERED, mlir_opt, needs_mlir

from irdlvm import Context

CONTEXT = Context(allow_unregistered=True)
LOOP = "%c = arith.constant 0 : index scf.for %i = %c to %c step %c "
PROGRAMS = {
    LOOP + '{ "a.b"() : () -> () }': True,
    "#a = array<i1: true, false>": True,
    "#a = array<i1: 1>": False,
    "#a = !a.b-c": True,
    "#a = !a-b.c": False,
    "#a = loc(#a.b)": False,
    '#a = dense<"0x05"> : tensor<3xi1>': True,
    '#a = dense<"0x050"> : tensor<2xi8>': False,
    '#a = dense<"0x05g0"> : tensor<2xi8>': False,
    "#a = dense<[[], []]> : tensor<2x0xi8>": True,
    "#a = dense<[[], 1]> : tensor<2x0xi8>": False,
    "#a = sparse<[[2]], [1]> : tensor<2xi8>": False,
    '!f = (i1) -> () %0 = "a.b"() : () -> i1 "a.c"(%0) : !f': True,
    '%0 = "a.b"() : () -> i1 "a.c"(%0) : (i16) -> ()': False,
    '%0 = "a.b"() : () -> !a.t "a.c"(%0) : (!a.t<1>) -> ()': False,
    '"a.b"() <1> {a = 1} : () -> ()': True,
    '"a.b"() <{a = 1}> {a = 2} : () -> ()': True,
    '"a.b"() {' + ", ".join(f"k{i % 20}" for i in range(21)) + "} : () -> ()": False,
}
EQUAL = [
    ("memref<2xf32, affine_map<(a)[s] -> (a)>>", "memref<2xf32>"),
    ('dense<"0x05"> : tensor<3xi1>', "dense<[true, false, true]> : tensor<3xi1>"),
    ("-1 : i100", "0xFFFFFFFFFFFFFFFFFFFFFFFFF : i100"),
    ("5.0e-324", "0x1 : f64"),
    ("1.0e400 : f80", "0x7FFF8000000000000000 : f80"),
    ("500.0 : f8E4M3FN", "0x7F : f8E4M3FN"),
    ("100.0 : f4E2M1FN", "6.0 : f4E2M1FN"),
    ("-0.0 : f8E5M2FNUZ", "0.0 : f8E5M2FNUZ"),
    ("2.0 : f8E8M0FNU", "0x80 : f8E8M0FNU"),
    ('loc(fused[fused["a", "b"], unknown, "a"])', 'loc(fused["a", "b"])'),
]


def theirs(program):
    return mlir_opt(program, UNREGISTERED, "--mlir-print-local-scope")


@pytest.mark.parametrize("program", PROGRAMS)
def test_verdict(program):
    assert CONTEXT.verify(program).ok == PROGRAMS[program]


@pytest.mark.parametrize(("left", "right"), EQUAL)
def test_equal_by_value(left, right):
    assert CONTEXT.parse_attribute(left) is CONTEXT.parse_attribute(right)


def test_booleans_with_a_byte_each():
    """Later versions of MLIR write these, and MLIR 22 refuses them."""
    packed = CONTEXT.parse_attribute('dense<"0x0501"> : tensor<9xi1>')
    assert CONTEXT.parse_attribute('dense<"0x010001000000000001"> : tensor<9xi1>') is packed


@needs_mlir
def test_mlir_opt_agrees():
    assert {program: theirs(program).returncode == 0 for program in PROGRAMS} == PROGRAMS
    for pair in EQUAL:
        left, right = (theirs(f'"a.b"() {{a = {text}}} : () -> ()').stdout for text in pair)
        assert left == right != ""
