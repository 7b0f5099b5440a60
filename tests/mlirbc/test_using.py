"""Bytecode in the commands and the Python API. These need no MLIR."""

import pickle

import pytest
from support import run_cli
from support.damage import PROGRAMS, PROPERTIES

import irdlvm
from irdlvm import Context, DiagnosticError, LoadError
from irdlvm.ir.editable import clone
from irdlvm.printer import emit_bytecode, print_ir

FUNCTION = """func.func @f(%a: i32) -> i32 {
  %0 = arith.addi %a, %a : i32
  return %0 : i32
}
"""
DIALECT = """irdl.dialect @d attributes {irdlvm.properties} {
  irdl.operation @op attributes {irdlvm.bytecode = [%s]} {
    %%a = irdl.any
    %%b = irdl.any
    irdl.attributes {"a" = %%a, "b" = optional %%b}
  }
  irdl.type @t attributes {irdlvm.bytecode = [%s]} {
    %%any = irdl.any
    %%other = irdl.any
    %%second = irdlvm.default(%%other) unit
    irdl.parameters(first: %%any, second: %%second)
  }
}"""


@pytest.fixture(scope="module")
def context():
    return Context(allow_unregistered=True)


def bytecode(context, text, **options):
    return emit_bytecode(context.parse(text, "p.mlir", verify=False).root, context, **options)


def whole_text(context, module):
    return print_ir(module.root, context, debug_info=True, resources=module.resources)


def with_dialect(properties="", parameters=""):
    context = Context()
    context.load_text(DIALECT % (properties, parameters))
    return context


@pytest.mark.parametrize("version", range(7))
def test_we_read_what_we_write(context, version):
    for text in PROGRAMS + PROPERTIES * (version >= 5):
        module = context.parse(text)
        again = context.parse(emit_bytecode(module.checked(), context, version=version))
        assert again.report.ok, again.report
        assert whole_text(context, again).replace("DW_ATE_signed)", "5)") == (
            whole_text(context, module).replace("DW_ATE_signed)", "5)")
        )


def test_every_resource_is_kept(context):
    text = """{-# dialect_resources: {builtin: {unused: "0x0800000001"}, t: {flag: true}},
      external_resources: {tool: {line: "a b", on: false}} #-}"""
    assert context.parse(bytecode(context, text)).resources == context.parse(text).resources


def test_edited_operations_are_written_with_the_resources_given(context):
    module = context.parse(PROGRAMS[5])
    again = context.parse(emit_bytecode(clone(module.root), context, module.resources))
    assert again.resources == module.resources
    assert print_ir(again.root, context) == print_ir(module.root, context)


def test_errors_are_those_of_the_text_at_the_recorded_places(context):
    text = FUNCTION.replace("%a, %a", "%a, %0") + '"func.return"() : () -> () loc("x.py":7:1)'
    ours, theirs = (context.verify(x, "p.mlir") for x in (bytecode(context, text), text))
    assert [x.message for x in ours.diagnostics] == [x.message for x in theirs.diagnostics]
    assert [str(x.location) for x in ours.diagnostics] == ["p.mlir:2:8", "x.py:7:1"]
    assert str(ours.diagnostics[0].notes[0].location) == "p.mlir:2:8"


def test_an_operation_without_a_place_is_reported_in_the_file(context):
    data = bytecode(context, '"func.return"() : () -> () loc(unknown)')
    assert str(context.verify(data, "p.mlirbc")).startswith("p.mlirbc: error: 'func.return' op")


def test_an_invalid_type_is_reported_at_its_operation(context):
    data = bytecode(context, '\n%0 = "t.a"() : () -> !t.b')
    assert [str(x.location) for x in Context().verify(data).diagnostics] == ["p.mlir:2:6"] * 2


def test_places_outlive_the_module_and_can_be_pickled(context):
    [function] = context.parse(bytecode(context, FUNCTION)).root.children()
    assert str(pickle.loads(pickle.dumps(function.origin)).location) == "p.mlir:1:1"
    assert str(function.regions[0].blocks[0].arguments[0].loc) == 'loc("p.mlir":1:14)'


def test_what_a_version_cannot_hold_is_refused(context):
    with pytest.raises(
        DiagnosticError, match=r"p.mlir:4:10: .* 'overflowFlags' needs bytecode version 5"
    ):
        bytecode(context, PROPERTIES[1], version=4)
    with pytest.raises(DiagnosticError, match=r"the properties of 't.a' need bytecode version 5"):
        bytecode(context, PROPERTIES[0], version=4)
    with pytest.raises(ValueError, match="a version is from 0 to 6"):
        bytecode(context, FUNCTION, version=7)


def test_a_part_that_depends_on_its_surroundings_is_refused(context):
    [function] = context.parse(FUNCTION).root.children()
    assert context.verify(emit_bytecode(function, context)).ok
    addition, ending = function.children()
    with pytest.raises(DiagnosticError, match="can have no results"):
        emit_bytecode(addition, context)
    with pytest.raises(DiagnosticError, match="operand #0 is defined outside"):
        emit_bytecode(ending, context)


def test_a_dialect_describes_its_encodings():
    context = with_dialect('"a: list signed i16"', '"code 7", "first: string"')
    text = '"d.op"() <{a = [1 : i16, -2 : i16], b = [!d.t<"x", unit>, !d.t<"x", 1>]}> : () -> ()'
    data = bytecode(context, text)
    assert data.count(b"!d.t") == 1  # The other one has no field for its second parameter.
    [operation] = context.parse(data).checked().children()
    assert str(operation.attributes["a"]) == "[1 : i16, -2 : i16]"
    assert operation.attributes["b"] == context.attribute('[!d.t<"x", unit>, !d.t<"x", 1>]')


@pytest.mark.parametrize(
    ("reader", "message"),
    [
        (Context(allow_unregistered=True), "the properties of 'd.op' are in a bytecode encoding"),
        (with_dialect('"b: native"'), "the property 'b' is in a bytecode encoding"),
        (with_dialect('"b: discardable"'), "other properties for 'd.op' than its definition"),
    ],
)
def test_properties_that_cannot_be_read_are_undecided(reader, message):
    report = reader.verify(bytecode(with_dialect(), '"d.op"() <{a = 1}> : () -> ()'))
    assert report.verdict == "undecided"
    assert message in str(report)
    assert str(report).startswith("p.mlir:1:1")


@pytest.mark.parametrize(
    ("properties", "parameters", "message"),
    [
        ('"c: bool"', "", "cannot name 'c' as an attribute"),
        ('"a: bool", "a: bool"', "", "cannot name 'a' twice"),
        ('"a: varint i65"', "", "has no valid encoding in 'a: varint i65'"),
        ("", '"first"', "must start with 'code' and a number"),
        ("", '"code 1", "second"', "has no field for 'first' in code 1"),
        ("", '"code 1", "first", "code 1", "first"', "already has the bytecode code 1"),
        ("", '"code 1", "first = f(x)"', "has no earlier field 'x'"),
        ("", '"code 1", "x: bool", "first = missing(x)"', "missing"),
    ],
)
def test_a_bad_description_does_not_load(properties, parameters, message):
    with pytest.raises(LoadError, match=message) as failure:
        with_dialect(properties, parameters)
    assert failure.value.diagnostics[0].location.line in (2, 7)


def test_descriptions_are_written_back():
    context = with_dialect('"a: bool"', '"code 1", "first"')
    assert '["code 1", "first"]' in irdlvm.write_irdl(context.dialect("d"), context)


def test_the_commands_write_and_read_it(tmp_path):
    path = tmp_path / "f.mlirbc"
    assert run_cli("opt", "--emit-bytecode", "-o", path, stdin=FUNCTION).returncode == 0
    assert path.read_bytes().startswith(b"ML\xefR\x0d")
    assert run_cli("verify", path).returncode == 0
    assert run_cli("opt", path).stdout == run_cli("opt", stdin=FUNCTION).stdout
    assert run_cli("run", path, "--entry", "f", "21").stdout.split()[0] == "42"
    assert run_cli("prove", path, path).returncode == 0


def test_chunks_are_split_only_before_the_magic(tmp_path):
    text = '"t.a"() {a = "\\2F/ -----\\0A"} : () -> ()\n// -----\n' + FUNCTION
    flags = "opt", "--split-input-file", "--allow-unregistered-dialect"
    both = tmp_path / "both.mlirbc"
    run_cli(*flags, "--emit-bytecode", "-o", both, stdin=text)
    assert run_cli(*flags, both).stdout == run_cli(*flags, stdin=text).stdout


def test_a_large_file_is_read_in_place(context, tmp_path):
    digits = bytes(range(256)).hex() * 5000
    text = f'"t.a"() {{a = dense<"0x{digits}"> : tensor<1280000xi8>}} : () -> ()'
    path = tmp_path / "large.mlirbc"
    path.write_bytes(bytecode(context, text + '\n"func.return"() : () -> ()'))
    done = run_cli("verify", "--allow-unregistered-dialect", path)
    assert done.stderr.startswith("p.mlir:2:1: error: 'func.return' op")
