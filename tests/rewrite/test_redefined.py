"""Semantics files that give a stock operation another meaning."""

import pytest
from rewrite_support import semantics_of

from irdlvm.diagnostics import DiagnosticError
from irdlvm.rewrite.lowering import lower


def test_an_expansion_does_not_use_a_redefined_operation_for_its_stock_meaning():
    semantics = semantics_of(
        definitions="""func.func @doubled(%v: i8 {irdlvm.attribute = "value"}) -> i8
          attributes {irdlvm.defines = "arith.constant"} {
          %r = arith.addi %v, %v : i8
          return %r : i8
        }"""
    )
    program = "func.func @f() -> i8 { %c = arith.constant 3 : i8\nreturn %c : i8 }"
    with pytest.raises(DiagnosticError, match="needs the built-in") as failure:
        lower(semantics, semantics.context.parse(program), expand=True)
    assert failure.value.exit_status == 3
