"""What MLIR after version 22 writes is read, and printed as it came."""

import pytest
from syntax.dialects import check, definition, first_error, loaded, reprinted

import irdlvm
from irdlvm.ir.editable import clone
from irdlvm.printer import is_newer, print_ir

DECLARED = 'irdl.attributes {"n" = optional %long, "on" = optional %unit, "w" = optional %way}'
GENERIC = '"d.x"() {n = 4 : i64, on, w = 1 : i64, z} : () -> ()'


@pytest.fixture(scope="module")
def context():
    return loaded(definition("attr-dict", DECLARED), definition("attr-dict", DECLARED, name="y"))


def test_properties_stand_before_the_dictionary(context):
    newer = "d.x <n = 4, on, w = down> {z}"
    assert reprinted(context, newer) == newer
    assert reprinted(context, newer, generic=True) == GENERIC
    assert reprinted(context, "d.x <{n = 4}>") == "d.x <n = 4>"
    check(context, "d.x {n = 4 : i64, on, w = 1 : i64, z}", GENERIC)


def test_an_unknown_property_is_refused(context):
    assert "unknown property in properties dictionary: z" in first_error(context, "d.x <z>")


def test_an_operation_whose_newer_syntax_is_not_known_keeps_its_form(context):
    text = 'd.x <on> "d.y"() {on} : () -> () d.y {on}'
    assert reprinted(context, text) == text


def test_an_edited_program_is_printed_for_its_mlir(context):
    module = context.parse("d.x <on>")
    assert not is_newer(context.parse("d.x {on}"))
    assert '"d.x"() {on}' in print_ir(clone(module.root), context, newer=is_newer(module))


@pytest.mark.parametrize(
    "elements",
    ['"0x' + "55" * 13 + '"', '"0x' + "0100" * 52 + '"', str([True, False] * 52).lower()],
)
def test_booleans_keep_their_form(elements):
    context = irdlvm.Context(allow_unregistered=True)
    constant = f"dense<{elements}> : tensor<104xi1>"
    assert constant in reprinted(context, f'"u.v"() {{a = {constant}}} : () -> ()')
    assert '"0x5555' in str(context.parse_attribute(constant))


def test_token_is_a_type_that_nothing_holds():
    context = irdlvm.Context(allow_unregistered=True)
    module = context.parse("func.func private @f(token, tuple<token>)")
    assert "@f(token, tuple<token>)" in print_ir(module.checked(), context)
    assert is_newer(module)
    assert "invalid tensor element type" in first_error(
        context, "func.func private @f(tensor<2xtoken>)"
    )


def test_an_external_dialect_is_printed_as_it_was_read():
    context = irdlvm.Context(allow_unregistered=True)
    own = definition("attr-dict", 'irdl.attributes {"a" = %any, "b" = %three}')
    context.load_text(
        f"irdl.dialect @d attributes {{irdlvm.properties, irdlvm.external}} {{{own}}}"
    )
    for attributes in ("<{a}> {z}", "{a, b = 3 : i32}"):
        text = f'"d.x"() {attributes} : () -> ()'
        assert reprinted(context, text) == reprinted(context, text, generic=True) == text
    assert reprinted(context, "d.x {a}") == "d.x {a}"


def test_the_float_type_without_a_sign():
    context = irdlvm.Context(allow_unregistered=True)
    written = "dense<[0.0, 1.5, 4.0e-6, 0xFE, 1.0e9]> : tensor<5xf8E5M3FNU>"
    printed = "[0.000000e+00, 1.500000e+00, 7.629390e-06, 1.146880e+05, 0xFF]"
    assert printed in str(context.parse_attribute(written))
    assert "no negative values" in first_error(context, "arith.constant -1.0 : f8E5M3FNU")


def test_an_external_attribute_keeps_its_text():
    context = irdlvm.Context(allow_unregistered=True)
    own = definition("`<` struct(params) `>`", "irdl.parameters(a: %long, b: %three)", "attribute")
    context.load_text(f"irdl.dialect @d attributes {{irdlvm.external}} {{{own}}}")
    text = '"u.v"() {a = #d.x<b = 3,  a=1>} : () -> ()'
    assert reprinted(context, text) == text
