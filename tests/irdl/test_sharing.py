"""Named constraints, messages, overlays, and what is left to C++."""

import pytest
from support import run_cli
from support.texts import write

import irdlvm
from irdlvm.context.image import Image, pack_image

BASE = """irdl.dialect @d attributes {irdlvm.native_checks = ["attribute verifier"]} {
  irdlvm.constraint @integer attributes {irdlvm.summary = "an integer or index"} {
    %signless = irdlvm.class "signless_integer"
    %index = irdl.is index
    %t = irdl.any_of(%signless, %index)
    irdlvm.yield %t
  }
  irdlvm.constraint @vector_of {
    %shape = irdl.any
    %element = irdl.any
    %t = irdl.parametric "builtin.vector"<%shape, %element>
    irdl.parameters(element: %element)
    irdlvm.yield %t
  }
  irdl.operation @two {
    %a = irdlvm.use @integer
    %b = irdlvm.use @d::@integer
    irdl.operands(a: %a, b: %b)
  }
  irdl.operation @splat {
    %e = irdlvm.use @integer
    %v = irdlvm.use @vector_of(%e) {irdlvm.message = "must fill a vector"}
    irdl.operands(x: %e)
    irdl.results(v: %v)
  }
  irdl.operation @mode {
    %m = irdlvm.enum ["off", "2D"] : i32 {values = [-1, 5], irdlvm.message = "bad mode"}
    %f = irdlvm.flags ["a", "b"] {values = [4, 2147483648], none = "None"}
    irdl.attributes {"m" = %m, "f" = optional %f}
  }
  irdl.operation @native attributes {irdlvm.native_checks = ["verifier", "trait Odd"]} {
    %t = irdl.any
    irdl.results(r: %t)
  }
  irdl.operation @guessed {
    %t = irdl.c_pred "isSmall($_self)"
    irdl.results(r: %t)
  }
  irdl.operation @foreign {
    %t = irdl.base "!other.handle"
    %u = irdl.parametric "!other.handle"<%t>
    irdl.results(r: %t, more: optional %u)
  }
}"""
NATIVE = '%0 = "d.native"() : () -> i8\n'


def overlay(body, dialect="d"):
    return f"irdl.dialect @{dialect} attributes {{irdlvm.extends}} {{\n{body}\n}}"


def loaded(*texts, **options):
    context = irdlvm.Context(**options)
    context.load_sources((text, f"{i}.mlir") for i, text in enumerate(texts))
    return context


@pytest.fixture(scope="module", params=["read", "written"])
def context(request):
    text = BASE if request.param == "read" else irdlvm.write_irdl(irdlvm.Context().load_text(BASE))
    assert text.count("irdlvm.use") == 4
    return loaded(text, allow_unregistered=True)


@pytest.mark.parametrize(
    ("name", "operands", "results", "attributes", "message"),
    [
        ("two", ["i8", "index"], [], {}, None),
        ("two", ["i8", "f32"], [], {}, "operand 'b': must be an integer or index, but got 'f32'"),
        ("splat", ["i8"], ["vector<2xi8>"], {}, None),
        ("splat", ["i8"], ["vector<2xi4>"], {}, "must fill a vector: parameter 'element' of"),
        ("mode", [], [], {"m": "5 : i32", "f": "-2147483644 : i32"}, None),
        ("mode", [], [], {"m": "1 : i32"}, "bad mode: attribute 'm'"),
        ("mode", [], [], {"m": "-1 : i32", "f": "1 : i32"}, "attribute 'f'"),
        ("foreign", [], ["!other.handle<3>"], {}, None),
        ("foreign", [], ["!other.handles"], {}, "expected any !other.handle but got"),
        ("foreign", [], ["!other.handle", "!other.handle<i8>"], {}, "undecided"),
    ],
)
def test_verdict(context, name, operands, results, attributes, message):
    report = context.check_operation(f"d.{name}", operands, results, attributes)
    assert report.ok == (message is None)
    assert (message or "") in str(report)


def test_a_finding_names_its_position(context):
    [found] = context.check_operation("d.two", ["i8", "f32"]).diagnostics
    assert found.position == ("operand", "b")


def doubling(levels):
    first = "irdlvm.constraint @c0 { %t = irdl.any\n irdlvm.yield %t }\n"
    step = """irdlvm.constraint @c{0} {{ %a = irdlvm.use @c{1}\n %b = irdlvm.use @c{1}
      %t = irdl.all_of(%a, %b)\n irdlvm.yield %t }}\n"""
    return first + "".join(step.format(i + 1, i) for i in range(levels))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("irdl.operation @o { %t = irdlvm.use @intger }", "did you mean 'd.integer'"),
        ("irdl.operation @o { %t = irdlvm.use @vector_of }", "takes 1 arguments, but is given 0"),
        ("irdlvm.constraint @c { %t = irdlvm.use @c\n irdlvm.yield %t }", "in terms of itself"),
        ("irdlvm.constraint @c { %t = irdl.any }", "needs an 'irdlvm.yield'"),
        ("irdlvm.constraint @integer { %t = irdl.any\n irdlvm.yield %t }", "already defined"),
        (doubling(40), "expand past the limit"),
        ("irdl.operation @o { %t = irdl.any_of() }", "has no branches"),
        ("irdl.operation @o { %t = irdl.all_of() }", "has no branches"),
        ('irdl.operation @o { %t = irdl.any {irdlvm.mesage = ""} }', "mean 'irdlvm.message'"),
        ("irdl.operation @two { %t = irdl.any\n irdl.operands(c: %t) }", "has no operand 'c'"),
        ('irdl.operation @native attributes {irdlvm.supplies = ["verifer"]}', "mean 'verifier'"),
    ],
    ids=lambda text: text[-30:],
)
def test_refusals(body, message):
    with pytest.raises(irdlvm.LoadError, match=message):
        loaded(BASE, overlay(body))


def test_an_image_keeps_what_its_release_accepted():
    text = b"irdl.dialect @d { irdl.operation @o { %t = irdl.all_of() {irdlvm.note} } }"
    assert loaded(pack_image(Image([("d.mlir", text)], {}))).check_operation("d.o").ok


def test_native_checks_are_undecided_once_with_a_count():
    program = NATIVE.replace("%0 = ", "") * 3 + '"d.guessed"() {d.x} : () -> i8\n' * 2
    report = loaded(BASE).verify(program)
    assert report.verdict == "undecided"
    native, attribute, predicate = (found.message for found in report.diagnostics)
    assert "(and 2 more like it): verifier, trait Odd" in native
    assert "attribute 'd.x' has checks that only C++ makes (and 1 more" in attribute
    assert "isSmall($_self)" in predicate and "(and 1 more like it)" in predicate
    assert loaded(BASE, skip_native_checks=True).verify(program).ok
    assert loaded(BASE, allow_unregistered=True).verify(program).verdict == "undecided"


def test_a_plugin_supplies_each_native_check():
    context = loaded(BASE)
    context.register_verifier("d.native", lambda op: None)
    assert ": trait Odd;" in str(context.verify(NATIVE))
    context.register_verifier("trait Odd", lambda op: op.results[0].type.width % 2 == 1)
    assert context.verify(NATIVE).verdict == "invalid"
    assert context.verify(NATIVE.replace("i8", "i7")).ok


SUPPLIES = overlay("""
  irdlvm.constraint @"isSmall($_self)" { %t = irdl.is i1\n irdlvm.yield %t }
  irdl.operation @native attributes {
      irdlvm.supplies = ["verifier", "trait Odd"], irdlvm.format = "attr-dict `:` type($r)"} {
    %t = irdlvm.use @integer
    irdl.results(r: %t)
    irdlvm.rule "r.width % 2"
  }
  irdl.operation @mode attributes {irdlvm.replaces}
  irdl.operation @new""")


@pytest.mark.parametrize("texts", [(BASE, SUPPLIES), (SUPPLIES, BASE)])
def test_an_overlay_amends_and_adds(texts):
    verdicts = {
        "%0 = d.native : i7": "valid",
        "%0 = d.native : i8": "invalid",
        "%0 = d.native : si7": "invalid",
        '%0 = "d.guessed"() : () -> i1': "valid",
        '%0 = "d.guessed"() : () -> i8': "invalid",
        '"d.mode"() : () -> ()\n"d.new"() : () -> ()': "valid",
    }
    context = loaded(*texts)
    assert {text: context.verify(text).verdict for text in verdicts} == verdicts


def test_an_overlay_adds_to_a_stock_dialect_in_its_context_alone():
    body = """irdl.operation @flagged {
      %f = irdl.base @arith::@fastmath
      irdl.attributes {"f" = %f} }
    irdl.operation @addi { irdlvm.rule "result.width < 64" }"""
    wide = "%0 = arith.constant 0\n%1 = arith.addi %0, %0 : i64"
    context = loaded(overlay(body, "arith"))
    assert context.verify('"arith.flagged"() {f = #arith.fastmath<nsz>} : () -> ()').ok
    assert not context.verify(wide).ok
    assert irdlvm.Context().verify(wide).ok


def test_an_overlay_needs_its_dialect():
    with pytest.raises(irdlvm.LoadError, match="no dialect 'd' to extend"):
        loaded(SUPPLIES)


@pytest.mark.parametrize("overlay", ["d.overlay.mlir", "d.rules.overlay.mlir"])
def test_the_command_finds_an_overlay_beside_a_dialect(tmp_path, overlay):
    write(tmp_path, {"d.irdl.mlir": BASE, "p.mlir": NATIVE})
    flags = ["verify", "-I", tmp_path, tmp_path / "p.mlir"]
    assert [run_cli(*flags, *more).returncode for more in ([], ["--skip-native-checks"])] == [3, 0]
    write(tmp_path, {overlay: SUPPLIES})
    assert run_cli(*flags).returncode == 1


FAMILY = """irdl.dialect @d {
  irdl.operation @add attributes {irdlvm.native_checks = ["trait Even"]} {
    %t = irdl.any
    irdl.results(r: %t)
  }
  irdl.operation @conv_1 { %t = irdl.any  irdl.results(r: %t) }
  irdl.operation @other { %t = irdl.any  irdl.results(r: %t) }
}"""
SHARED = """irdl.dialect @d attributes {irdlvm.extends} {
  irdl.operation @even attributes {
      irdlvm.amends = [PATTERNS], irdlvm.supplies = ["trait Even"],
      irdlvm.format = "attr-dict `:` type($r)"} {
    irdlvm.rule "r.width % 2 == 0" {message = "is odd"}
  }
  irdl.operation @conv_1 attributes {irdlvm.format = "attr-dict `->` type($r)"} {}
}"""


def test_one_amendment_serves_many_operations():
    context = loaded(FAMILY, SHARED.replace("PATTERNS", '"trait Even", "conv_*"'))
    programs = ["d.add : i2", "d.add : i3", "d.conv_1 -> i2", "d.conv_1 -> i3"]
    assert [context.verify(x).verdict for x in programs] == ["valid", "invalid"] * 2
    assert context.verify('"d.other"() : () -> i3').ok
    assert context.definition("d.even") is None


def test_an_amendment_of_nothing_is_refused():
    with pytest.raises(irdlvm.LoadError, match="interface or native check 'pool_\\*'"):
        loaded(FAMILY, SHARED.replace("PATTERNS", '"add", "pool_*"'))


def test_types_that_only_cpp_defines_are_text_and_undecided():
    dialect = """irdl.dialect @d attributes {irdlvm.native_checks = ["type parser"]} {
      irdl.operation @op { %t = irdl.base "!d.ref"  irdl.results(r: %t) } }"""
    programs = [
        f'"d.op"() {x}'
        for x in (": () -> !d.ref<a b>", ": () -> !d.other", "{a = #d.a} : () -> !d.ref")
    ]
    verdicts = [loaded(dialect).verify(x).verdict for x in programs]
    assert verdicts == ["undecided", "invalid", "invalid"]
    assert "'!d.ref' is not defined here" in str(loaded(dialect).verify(programs[0]))
    assert loaded(dialect).verify("func.func @f(%a: !d.ref>) {}").verdict == "invalid"
    skipping = irdlvm.Context(skip_native_checks=True)
    skipping.load_text(dialect)
    assert skipping.verify(programs[0]).ok
    overlay = 'irdl.dialect @d attributes {irdlvm.extends, irdlvm.supplies = ["type parser"]} {}'
    closed = loaded(dialect.replace('irdl.base "!d.ref"', "irdl.any"), overlay)
    assert closed.verify("func.func private @f(!d.x)").verdict == "invalid"


def test_a_tie_has_a_message_of_its_own():
    context = loaded("""irdl.dialect @d { irdl.operation @op {
      %t = irdlvm.class "float" {irdlvm.tie_message = "needs one type"}
      irdl.results(a: %t, b: %t) } }""")
    assert "tie_message" in irdlvm.write_irdl(context.dialect("d"), context)
    assert "needs one type" in str(context.check_operation("d.op", results=["f32", "f64"]))
    assert "needs one type" not in str(context.check_operation("d.op", results=["i1", "i1"]))
