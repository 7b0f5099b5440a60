"""The forms of an operation that synthesis starts from, and may use."""

import pytest
from support.patterns import semantics_of

from irdlvm.ir import I32
from irdlvm.synth.components import Forms
from irdlvm.synth.patterns import instances

SINGLE = "irdl.operands(a: %t, b: %t)"
TAG = 'irdl.attributes {{"tag" = {}}} ' + SINGLE
STRING = '%s = irdl.base "#builtin.string" ' + TAG.format("%s")
UNIT = '%u = irdl.base "#builtin.unit" '


def semantics_with(body, more=""):
    irdl = f"""irdl.dialect @d {{ irdl.operation @f {{
      %t = irdl.base "#builtin.type" {body} irdl.results(r: %t) }} }}"""
    meaning = f"""func.func @f(%x: i32, %y: i32) -> i32
        attributes {{irdlvm.defines = "d.f"{more}}} {{
      %r = arith.subi %x, %y : i32
      return %r : i32
    }}"""
    return semantics_of(irdl, meaning)


def spelled(forms):
    return [", ".join(f"{key} = {value}" for key, value in form.attributes) for form in forms]


@pytest.mark.parametrize(
    ("body", "more", "expected"),
    [
        (SINGLE, "", [""]),
        (UNIT + TAG.format("%u"), ', irdlvm.ignores = ["tag"]', ["tag = unit"]),
        (UNIT + TAG.format("optional %u"), ", irdlvm.where = {tag}", ["tag = unit"]),
        (STRING, ', irdlvm.where = {tag = "minus"}', ['tag = "minus"']),
        (STRING, ', irdlvm.ignores = ["tag"]', [""]),
        (
            "irdl.operands(a: variadic %t, b: variadic %t)",
            ", irdlvm.where = {operandSegmentSizes = array<i32: 1, 1>}",
            ["operandSegmentSizes = array<i32: 1, 1>"],
        ),
    ],
)
def test_an_operation_has_forms(body, more, expected):
    assert spelled(instances(semantics_with(body, more), "d.f", [I32])) == expected


def test_a_created_operation_gets_every_attribute_that_it_needs():
    semantics = semantics_with(STRING, ', irdlvm.ignores = ["tag"]')
    forms = Forms(semantics, semantics.context.definition("d.f"), is_created=True)
    assert spelled(forms.at([I32])) == ['tag = "text"']
