"""What an error says."""

import pytest
from support import EXAMPLES, run_cli

from irdlvm import Context


@pytest.fixture(scope="module")
def context():
    context = Context()
    context.load(EXAMPLES / "cmath" / "cmath.irdl.mlir")
    return context


def test_a_conflict_names_both_positions_and_the_line_that_ties_them(context):
    [found] = context.verify(
        "func.func @f(%q: !cmath.complex<f32>) {\n"
        '\t%n = "cmath.norm"(%q) : (!cmath.complex<f32>) -> f64\n  return\n}',
        "p.mlir",
    ).diagnostics
    *lines, note = str(found).split("\n")
    assert lines == [
        "p.mlir:2:7: error: 'cmath.norm' op result 'norm': expected 'f32' but got 'f64'",
        '\t%n = "cmath.norm"(%q) : (!cmath.complex<f32>) -> f64',
        "\t     ^",
    ]
    assert note.endswith(
        "irdl.mlir:29:10: note: '%t' was bound to 'f32' by parameter 'elem' of operand 'value'"
    )


def test_every_invalid_operation_is_reported(context):
    report = context.verify("""func.func @f(%x: f32) {
        %a = "cmath.norm"(%x) : (f32) -> f32
        %b = "cmath.nrom"(%x) : (f32) -> f32
        %c = arith.addi %x, %x : f32
        %d = arith.addf %x, %nothing : f32
        return %x : f32
    }""")
    assert [found.location.line for found in report.diagnostics] == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("program", "message"),
    [
        (
            "!a = !cmath.complex<i8>",
            "'i8' does not satisfy the constraint: expected 'f32' or 'f64'",
        ),
        ("!a = !cmath.compex<f32>", "did you mean '!cmath.complex'?"),
        ('"cmath.nrom"() : () -> ()', "did you mean 'cmath.norm'?"),
        ('"cmat.norm"() : () -> ()', "did you mean 'cmath.norm'?"),
        ('"other.thing"() : () -> ()', "--allow-unregistered-dialect"),
        ("#a = #arith.fastmath<nnan, nifn>", "did you mean 'ninf'?"),
        ("%0 = arith.constnt 1", "did you mean 'arith.constant'?"),
        ("%0 = hal.alloc() : memref<f32>", "mlir-opt --mlir-print-op-generic p.mlir"),
        (b"ML\xefR\x0dMLIR22\x00", "a section is missing; was the file cut short?"),
        ("%0 = cmath.norm %1", "has no custom assembly form"),
        (b"\x89IRDLBC\n\x01", "an image of dialects, not a program; load it with --irdl-file"),
        ("module {}".encode("utf-16"), "save it as UTF-8"),
        ("module { \u201ca\u201d }", "but found '\u201c'"),
        ('"cmath.norm"() : () -> f32', "op expects exactly 1 operands, but got 0"),
        ("func.func @f() {", "but found the end of the input"),
        ("func.func @good() { call @god() : () -> () return }", "did you mean '@good'?"),
    ],
)
def test_message(context, program, message):
    [found] = context.verify(program, "p.mlir").diagnostics
    assert message in found.message
    assert found.severity == "error"


def test_a_front_ends_location_becomes_a_note(context):
    [found] = context.verify('"cmath.re"() : () -> () loc("re"("model.py":7:3))').diagnostics
    assert str(found.notes[-1].location) == "model.py:7:3"


def test_control_characters_do_not_reach_the_terminal(context):
    text = str(context.verify('"cmath.\\1b[2J"() : () -> () // \x1b]0;x\x07'))
    assert "cmath.\\x1b[2J" in text
    assert "\x1b" not in text


def test_every_truncation_gets_a_located_error(context):
    text = """#m = affine_map<(d0) -> (d0)> func.func @f(%a: memref<2xf32, #m>) attributes {
        a.b = dense<[[1.0e3], [0x7FC00000]]> : tensor<2x1xf32>, a.c = "\\41", a.d = @x::@y} {
        "cf.br"()[^b] : () -> () loc(fused["a":1:2]) ^b: return }"""
    assert context.verify(text).ok
    for end in range(text.index(" attributes"), len(text)):
        [*_, found] = context.verify(text[:end]).diagnostics
        assert 1 <= found.location.line <= 3


def test_a_plugin_that_raises_gives_no_verdict(tmp_path):
    plugin = tmp_path / "plugin.py"
    plugin.write_text("def register(c): c.register_verifier('arith.constant', lambda op: 1 / 0)")
    result = run_cli("verify", "--plugin", plugin, "-", stdin="%0 = arith.constant 1")
    assert result.returncode == 2
    assert result.stderr.endswith("plugin.py:1 raised ZeroDivisionError: division by zero\n")


def test_an_open_end_of_a_range_is_not_blamed():
    context = Context()
    context.load_text("""irdl.dialect @d { irdl.operation @op {
      %n = irdlvm.range from 0  %t = irdl.is f32
      irdl.attributes {"n" = %n}  irdl.results(r: %t) } }""")
    assert "result 'r'" in str(context.verify(f'"d.op"() {{n = {2**70} : i128}} : () -> f64'))
