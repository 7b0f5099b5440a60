"""Bytecode between irdlvm and mlir-opt, in both directions."""

import re
from pathlib import Path

import pytest
from support.damage import PROGRAMS, PROPERTIES
from support.exchange import batched_faults, mlir_bytecode, mlir_reading
from support.mlir import UNREGISTERED, needs_mlir
from support.real import by_flags, read_programs
from support.samples import outline

import irdlvm
from irdlvm.mlirbc.fields import OPTIONAL, REQUIRED, property_fields
from irdlvm.ods.upstream import INCLUDE
from irdlvm.printer import emit_bytecode

HERE = Path(__file__).parent

pytestmark = needs_mlir


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context(allow_unregistered=True)


@pytest.mark.parametrize("version", range(7))
def test_every_part_of_the_format_gets_through(version):
    texts = PROGRAMS + PROPERTIES * (version >= 5)
    found = batched_faults(texts, UNREGISTERED, version=version)
    assert found == [{}] * len(texts)


def test_bytecode_gives_the_nodes_that_text_does(context):
    texts = [x for x in PROGRAMS if "distinct" not in x] + PROPERTIES
    for text, bytecode in zip(texts, mlir_bytecode(texts, UNREGISTERED), strict=True):
        assert outline(context.parse(bytecode).checked()) == outline(context.parse(text).checked())


def test_uses_in_another_order_are_skipped(context):
    """A pass leaves them so, for the arguments of a block and for one result or several."""
    text = """func.func @f(%a: i32, %b: i32) -> (i32, i32, i32) {
      %x:2 = arith.mului_extended %a, %b : i32
      %u = arith.addi %x#0, %x#1 : i32
      %c = arith.constant 0 : i32
      %a2 = arith.addi %a, %c : i32
      %x2 = arith.addi %x#1, %c : i32
      %u2 = arith.addi %u, %c : i32
      %early = arith.subi %a2, %x2 : i32
      %middle = arith.xori %u2, %early : i32
      %late = arith.muli %a, %x#1 : i32
      return %middle, %late, %u : i32, i32, i32
    }"""
    [ordered], [plain] = (mlir_bytecode([text], "--canonicalize", version=x) for x in (3, 2))
    assert len(ordered) > len(plain) + 8
    assert outline(context.parse(ordered).checked()) == outline(context.parse(plain).checked())


def test_each_text_has_its_own_distinct_attributes(context):
    groups = ", ".join(f"#llvm.access_group<id = distinct[{i}]<>>" for i in range(2))
    [bytecode] = mlir_bytecode([f'"t.a"() {{a = [{groups}]}} : () -> ()'], UNREGISTERED)
    assert bytecode.count(b"distinct[0]") == 2
    [operation] = context.parse(bytecode).checked().children()
    assert len(set(operation.attributes["a"].elements)) == 2


def test_an_error_is_where_mlir_recorded_the_operation(context):
    text = (
        '%0 = "arith.addi"() : () -> i32 loc(callsite("f"(fused[unknown, "a.c":3:4]) at "b.c":1:1))'
    )
    unverified = "--mlir-very-unsafe-disable-verifier-on-parsing", "--verify-each=0"
    [found] = context.verify(mlir_bytecode([text], *unverified)[0]).diagnostics
    assert (str(found.location), found.message) == (
        "a.c:3:4",
        context.verify(text).diagnostics[0].message,
    )


def test_an_encoding_without_a_description_is_undecided(context):
    text = "func.func private @f(tensor<2x2x!quant.uniform<i8:f32:{0:1}, {{1.0}, {2.0}}>>)"
    report = context.verify(mlir_bytecode([text])[0])
    assert report.verdict == "undecided"
    assert "a type of dialect 'quant' is in a bytecode encoding, number 6" in str(report)
    ours = emit_bytecode(context.parse(text).root, context)
    assert context.verify(ours).ok
    assert b"{0:1}" in mlir_reading(ours)


def test_a_dialect_loads_from_bytecode():
    dialect = """irdl.dialect @d {
      irdl.operation @op {
        %0 = irdl.is i32
        irdl.operands(x: variadic %0)
        irdl.attributes {"a" = %0}
      }
    }"""
    context = irdlvm.Context()
    context.load_text(mlir_bytecode([dialect])[0])
    assert context.verify('"d.op"() {a = i32} : () -> ()').ok
    assert not context.verify('"d.op"() {a = i64} : () -> ()').ok


def test_the_samples_of_the_stock_dialects_get_through():
    programs = [x for x in read_programs(HERE.parent / "dialects" / "cases") if x.is_valid]
    for group, flags in by_flags(x for x in programs[::12] if not x.comment("differs")):
        faults = batched_faults([x.text for x in group], *flags)
        assert {x.name: found for x, found in zip(group, faults, strict=True) if found} == {}


def _generated_layouts():
    """Each operation's name, with the properties in the order that its C++ reads them."""
    reads = re.compile(r"read(Optional)?Attribute\(prop\.(\w+)\)|propStorage = prop\.(\w+);")
    named = re.compile(
        r'\nclass (\w+) : public ::mlir::Op<.*?getOperationName\(\) \{\s*return [\w:]+\("([^"]*)"',
        re.DOTALL,
    )
    for path in (INCLUDE / "mlir").rglob("*.cpp.inc"):
        text = path.read_text()
        if "::verifyInvariantsImpl" in text:
            bodies = dict(re.findall(r"Result (\w+)::readProperties\((.*?)\n}\n", text, re.DOTALL))
            header = path.with_name(path.name.replace(".cpp.", ".h.")).read_text()
            for cpp_name, name in named.findall(header):
                found = reads.findall(bodies.get(cpp_name, ""))
                yield (
                    name,
                    [(x or y, x and (OPTIONAL if maybe else REQUIRED)) for maybe, x, y in found],
                )


@pytest.mark.skipif(not (INCLUDE / "mlir" / "IR").is_dir(), reason="MLIR's headers are missing")
def test_properties_are_laid_out_as_mlir_tblgen_does(context):
    theirs = dict(_generated_layouts())
    ours = {
        name: [
            (x.name, x.wires if x.wires in (OPTIONAL, REQUIRED) else "")
            for x in property_fields(context.definition(name))
        ]
        for name in theirs
    }
    assert len(theirs) > 2000
    assert ours == theirs
