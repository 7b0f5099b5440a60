"""The aliases of a dialect's types and attributes."""

import pytest
from syntax.dialects import definition, loaded

import irdlvm
from irdlvm.printer import print_ir


def reprint(context, text, **options):
    printed = print_ir(context.parse(text).checked(), context, **options)
    assert print_ir(context.parse(printed).checked(), context, **options) == printed
    return printed


def named(alias):
    own = f', irdlvm.alias = "{alias}"'
    return definition("`<` $a `>`", "irdl.parameters(a: %any)", "attribute", "file", own)


def test_a_definition_names_its_aliases():
    use = definition("$a attr-dict", '%k = irdl.base @d::@file irdl.attributes {"a" = %k}')
    context = loaded(named("file"), use)
    assert reprint(context, "d.x <#d.file<unit>>").startswith(
        "#file = #d.file<unit>\n#file1 = #d.file<#file>\nmodule {\n  d.x #file1\n"
    )
    assert "d.x <#d.file<unit>>" in reprint(context, "d.x <#d.file<unit>>", local_scope=True)


@pytest.mark.parametrize("alias", ["map", "f1", "a b", ""])
def test_an_alias_that_could_clash_is_refused(alias):
    with pytest.raises(irdlvm.LoadError, match=r"irdlvm\.alias"):
        loaded(named(alias))


DOUBLING = "!t0 = i1\n" + "".join(f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(40))


def test_custom_syntax_takes_the_alias_of_a_huge_type():
    context = loaded(definition("as-type($a) attr-dict", 'irdl.attributes {"a" = %any}'))
    assert "d.x !type" in reprint(context, DOUBLING + "d.x !t39 d.x !t39")


def test_a_reference_to_an_enclosing_type_gets_no_alias():
    format_ = """`<` string($a) either(`,` enclosing($a, "twice")(as-type($b)) |
        enclosed($a, "no body") set($b, 'unit')) `>`"""
    context = loaded(definition(format_, "irdl.parameters(a: %string, b: %any)", "type"))
    name = '"' + "s" * 300 + '"'
    recursive = f"!d.x<{name}, tuple<!d.x<{name}>, !d.x<{name}>>>"
    assert recursive in reprint(context, f'{DOUBLING}"u.v"() : () -> (!t40, {recursive})')
