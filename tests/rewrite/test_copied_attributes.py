"""An attribute that a pattern copies must fit the new operation at every value."""

import pytest
from support.instances import I32, IGNORING, SHORT, cases, dialect, operation
from support.patterns import patterns, pdl, prove, semantics_of

from irdlvm.rewrite.proving import check_pattern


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


STRING, ARRAY = (f'%m = irdl.base "#builtin.{kind}"' for kind in ("string", "array"))
NUMBER, ALLOWED = "%m = irdl.all_of(%int)", '%p = irdl.c_pred "p" %m = irdl.all_of(%int, %p)'
FLOAT = "%f = irdl.is f32 %o = irdlvm.type_of(%f) "


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        (STRING, STRING, "proved"),
        (STRING, "%m = irdl.any", "proved"),
        (STRING, SHORT(8), "invalid"),
        (SHORT(8), SHORT(9), "proved"),
        (SHORT(9), SHORT(8), "invalid"),
        (ARRAY, "%m = irdlvm.each(%int)", "invalid"),
        ("%m = irdlvm.each(%int)", ARRAY, "proved"),
        (NUMBER, ALLOWED, "undecided"),
        (ALLOWED, ALLOWED, "proved"),
        ("%m = irdl.any", "%a = irdl.any %m = irdlvm.type_of(%a)", "invalid"),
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
    semantics.context.register_predicate("p", lambda n: getattr(n, "value", 0) != 77)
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
    assert check_pattern(semantics.context, pattern).verdict == "invalid"


def test_a_copied_number_is_tried_at_the_width_of_a_type():
    other = "%i = irdl.is i32 %n = irdl.any %w = irdlvm.width(%n) %t = irdl.all_of(%i, %w) "
    other += "%o = irdlvm.type_of(%i) %c = irdlvm.compare ne %n %m = irdl.all_of(%o, %c)"
    text = dialect(operation("op", I32, '"n" = %int'), operation("new", other, '"n" = %m'))
    match = '%t = type; %x = operand; %n = attribute; %root = d.op(%x) {"n" = %n} -> %t'
    result = prove(pdl(match, '%new = d.new(%x) {"n" = %n} -> %t; %new'), semantics_of(text))
    assert result.verdict == "invalid"
