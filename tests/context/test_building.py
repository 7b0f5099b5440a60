"""IR and attributes that Python gives to the core."""

import random
from pathlib import Path

import pytest
from support import run_cli

from irdlvm import Context, OpBuilder
from irdlvm.diagnostics import DiagnosticError
from irdlvm.interp import BUILTIN_KINDS
from irdlvm.ir import I32, NONE, UNIT, ArrayAttr, Attribute, IntegerAttr, StringAttr
from irdlvm.ir.attributes import encode
from irdlvm.ir.editable import EditableBlock, EditableOperation, clone
from irdlvm.ir.insertion import InsertionPoint
from irdlvm.ir.symbols import SymbolTables

CONFORMANCE = Path(__file__).parent.parent / "conformance"
CONTEXT = Context(allow_unregistered=True)
PROGRAM = """func.func private @g(i32) -> i32
func.func @f(%x: i32, %c: i1) -> i32 {
  %a = arith.addi %x, %x : i32
  cf.cond_br %c, ^yes, ^no
^yes:
  %b = func.call @g(%a) : (i32) -> i32
  return %b : i32
^no:
  %d = arith.muli %a, %a : i32
  return %d : i32
}"""


def edited():
    root = clone(CONTEXT.parse(PROGRAM, name="p.mlir").checked())
    return root, {op.name: op for op in root.walk()}


def errors(operation):
    return [(str(x.location), x.message) for x in CONTEXT.verify(operation).diagnostics]


@pytest.mark.parametrize(
    "cases", sorted(CONFORMANCE.glob("*/dialect.irdl.mlir")), ids=lambda x: x.parent.name
)
def test_operations_get_the_report_of_their_text(cases):
    context = Context(allow_unregistered=True)
    context.load(cases)
    for chunk in cases.with_name("cases.mlir").read_bytes().split(b"// -----"):
        module = context.parse(chunk)
        if module.is_whole and not context.parse(chunk, verify=False).report.diagnostics:
            for root in (module.root, clone(module.root)):
                assert str(context.verify(root)) == str(module.report), chunk


def test_an_error_points_at_the_origin():
    root, ops = edited()
    ops["arith.muli"].set_operand(1, ops["func.call"].result)
    [(place, message)] = errors(root)
    assert place == "p.mlir:9:8"
    assert "operand #1 does not dominate" in message


def test_a_nested_operation_is_verified_where_it_stands():
    _, ops = edited()
    assert all(CONTEXT.verify(op).ok for op in ops.values())
    ops["arith.muli"].set_operand(1, ops["func.call"].result)
    assert not errors(ops["func.call"])
    assert len(errors(ops["arith.muli"])) == len(errors(ops["func.func"])) == 1
    ops["func.call"].attributes["callee"] = "@h"
    assert len(errors(ops["func.call"])) == 1


def test_an_erased_value_and_a_foreign_block_are_errors():
    root, ops = edited()
    ops["func.call"].erase(even_if_used=True)
    assert [place for place, message in errors(root) if "defined nowhere" in message] == [
        "p.mlir:7:3"
    ]
    root, ops = edited()
    ops["cf.cond_br"].set_successors([EditableBlock(), ops["arith.muli"].parent])
    assert "not in this region" in errors(root)[0][1]
    with pytest.raises(DiagnosticError):
        CONTEXT.parse(root).checked()


def test_parse_keeps_names_and_origins():
    root, ops = edited()
    again = {op.name: op for op in CONTEXT.parse(root).checked().walk()}
    assert again["arith.muli"].result.name == "%d"
    assert again["arith.muli"].origin == ops["arith.muli"].origin
    assert again["builtin.module"].parent is None


def test_deep_regions_and_attributes_meet_the_limit():
    operation, attribute = EditableOperation("a.b"), UNIT
    for _ in range(3000):
        block = EditableBlock()
        block.append(operation)
        operation, attribute = EditableOperation("a.b", regions=[block]), ArrayAttr.get([attribute])
    assert CONTEXT.verify(operation).verdict == "undecided"
    assert CONTEXT.check_attribute(attribute).verdict == "undecided"


SAMPLES = """i1; si0; ui70; index; f16; f80; none; complex<f32>; (i1) -> i8; tuple<i1, f32>; unit
vector<2x[3]xi4>; tensor<?x2xf32, "e">; tensor<*xi8>; memref<2xf32, strided<[2]>, 1>; memref<*xi1>
memref<2xi8, affine_map<(i)[n] -> (i floordiv n + 1)>>; affine_set<(i) : (i * 2 == 4, i >= 1)>
true; -3 : i8; 36893488147419103232 : ui70; 1.5 : f16; "s"; "t" : i8; @a::@b; [1, []]; {a, b = 1}
array<i1: true>; array<f32: 1.0>; distinct[0]<1>; dense<[1, 2]> : tensor<2xi4>; !pdl.range<type>
dense<(1, 2)> : tensor<2xcomplex<i8>>; dense<["a", "b"]> : tensor<2x!x.s>; !x.y<"a", [1]>; #x.y : i1
sparse<[[0, 1]], [5]> : tensor<2x2xi8>; dense_resource<r> : tensor<2xi8>; #arith.overflow<nsw>
loc("f":1:2); loc("n"("f":1:2)); loc(callsite("a" at "b")); loc(fused<1>["a", "b"]); loc(unknown)"""


def has_one_text(part):
    """Fusing is left to the parser, distinct numbers may clash, and MLIR misprints `x<y<>z<>>`."""
    if part.kind.endswith(".opaque"):
        return part.data.count(b"<") < 2
    return part.kind not in ("#builtin.fused_loc", "#builtin.distinct")


def test_an_attribute_made_by_hand_is_valid_only_if_its_text_means_it(count=6000):
    generator = random.Random(0)
    samples = [CONTEXT.parse_attribute(x) for x in SAMPLES.replace("\n", ";").split(";")]
    assert all(CONTEXT.check_attribute(sample).ok for sample in samples)
    parts = list(dict.fromkeys(part for sample in samples for part in sample.walk()))
    valid = 0
    for _ in range(count):
        old = generator.choice(parts)
        kind, children, data = old.kind, list(old.parameters), bytearray(old.data)
        change = generator.randrange(5)
        if change == 0:
            kind = generator.choice(BUILTIN_KINDS)
        elif change == 1 and data:
            data[generator.randrange(len(data))] = generator.choice(b'\0\1\2\x7f\x80\xff<"')
        elif change == 2:
            data = generator.choice([data[:-1], data[:-8], data * 2, generator.choice(parts).data])
        else:
            start = generator.randint(0, len(children))
            new = generator.sample(parts, generator.choice((0, 1, 1, 1)))
            children[start : start + generator.randrange(2)] = new
        made = Attribute(kind, tuple(children), bytes(data))
        if CONTEXT.check_attribute(made).ok:
            valid += 1
            if all(map(has_one_text, made.walk())):
                assert CONTEXT.parse_attribute(encode(CONTEXT.spell(made))) is made
    assert count // 10 < valid < count // 2


@pytest.mark.parametrize(
    ("attribute", "message"),
    [
        (Attribute("#builtin.integer", (I32,), b"\1"), "a malformed #builtin.integer"),
        (Attribute("#builtin.integer", (I32,), IntegerAttr.get(2**40).data), "out of range"),
        (Attribute("!builtin.complex", (NONE,)), "invalid element type for complex"),
        (Attribute("!pdl.range", (I32,)), "'!pdl.range'"),
        (Attribute("!builtin.opaque", (), b"pdl.type"), "its dialect is loaded"),
        (Attribute("!builtin.opaque", (), b"x.y>, <"), "is not the text of"),
    ],
    ids=range(6),
)
def test_a_bad_attribute_is_invalid_wherever_it_is(attribute, message):
    nested = {"a": ArrayAttr.get([attribute])}
    for report in (
        CONTEXT.check_attribute(attribute),
        CONTEXT.check_operation("a.b", attributes=nested),
        CONTEXT.verify(EditableOperation("a.b", attributes=nested)),
    ):
        assert report.verdict == "invalid"
        assert message in str(report)


REFUSED = [
    (ValueError, "did you mean 'arith.addi'", lambda b, x, c: b.create("arith.addii", [x, x])),
    (ValueError, "exactly 2 operands", lambda b, x, c: b.create("arith.addi", [x])),
    (ValueError, "'i32' but got 'i1'", lambda b, x, c: b.create("arith.addi", [x, c])),
    (ValueError, "pass results=", lambda b, x, c: b.create("arith.extsi", [x])),
    (ValueError, "not a valid type", lambda b, x, c: b.create("arith.extsi", [x], ["i64x"])),
    (ValueError, "did you mean 'lhs'", lambda b, x, c: b.create("arith.addi", {"lsh": x})),
    (ValueError, "'rhs' of", lambda b, x, c: b.create("arith.addi", {"lhs": x})),
    (ValueError, "2 successors", lambda b, x, c: b.create("cf.cond_br", [c, [], []])),
    (TypeError, "list of types", lambda b, x, c: b.create("arith.extsi", [x], "i64")),
    (TypeError, "expected a type", lambda b, x, c: b.create("arith.extsi", [x], ["1"])),
    (TypeError, "EditableValue", lambda b, x, c: b.create("arith.addi", [x, 1])),
    (TypeError, "its text", lambda b, x, c: b.create("arith.constant", attributes={"value": 1})),
    (TypeError, "a location", lambda b, x, c: b.create("arith.addi", [x, x], loc="i32")),
    (TypeError, "EditableBlock", lambda b, x, c: b.create("cf.br", successors=[x])),
]


@pytest.mark.parametrize(("error", "message", "action"), REFUSED)
def test_the_builder_refuses_and_changes_nothing(error, message, action):
    block = EditableBlock(["i32", "i1"])
    with pytest.raises(error, match=message):
        action(OpBuilder(Context(), block), *block.arguments)
    assert not block.operations
    assert not any(argument.uses for argument in block.arguments)


def test_what_is_inserted_at_a_point_keeps_its_order():
    _, ops = edited()
    builder = OpBuilder(CONTEXT, InsertionPoint.after(ops["arith.addi"]))
    first = builder.create("arith.constant", attributes={"value": "1 : i32"})
    second = builder.clone(first)
    assert list(first.parent.operations) == [ops["arith.addi"], first, second, ops["cf.cond_br"]]


def test_symbols_resolve_as_in_the_verifier():
    root = CONTEXT.parse(
        'module @m { "t.s"() {sym_name = "s"} : () -> () '
        '"t.maybe"() ({ "t.s"() {sym_name = "inner"} : () -> () }) {sym_name = "u"} : () -> () }'
        'func.func @f() { "t.use"() : () -> () return }'
    ).checked()
    tables, found = SymbolTables(CONTEXT), 0
    for path in ("@m", "@s", "@f", "@inner", "@m::@s", "@m::@u::@inner", "@f::@s", "@none"):
        reference = CONTEXT.parse_attribute(path)
        for user in root.walk():
            assert tables.lookup(user, reference) is user.resolve(reference)
            found += user.resolve(reference) is not None
    assert found > 20


def test_resources_are_kept_as_records():
    text = '{-# external_resources: {"a b": {on: true, s: "x"}} #-}\n'
    text += '{-# dialect_resources: {builtin: {k: "0x04000000ab"}} #-}'
    module = CONTEXT.parse(text)
    values = [x.value for x in module.session.resources()]
    assert values == [IntegerAttr.get(1, "i1"), StringAttr.get("x"), b"\4\0\0\0\xab"]
    assert CONTEXT.parse(f"{{-#{module.resources}#-}}").resources == module.resources


def test_a_dialect_is_found_in_a_plain_file_that_defines_it(tmp_path):
    (tmp_path / "one.mlir").write_text("irdl.dialect @one { irdl.operation @nop }")
    (tmp_path / "arith.mlir").write_text("// A test of irdl.dialect @arith\nnot IRDL")
    context = Context(search_paths=[tmp_path])
    assert context.verify('"one.nop"() : () -> ()\n%c = arith.constant 1 : i8').ok


def test_lint_finds_neighbours_in_plain_files(tmp_path):
    for name, other in (("a", "b"), ("b", "c"), ("c", "c"), ("unused", "a")):
        text = f'irdl.dialect @{name} {{ irdl.type @t {{ %t = irdl.base "!{other}.t" }} }}'
        (tmp_path / f"{name}.mlir").write_text(text)
    (tmp_path / "c.mlir").write_text("irdl.dialect @c { irdl.type @other }")
    assert "no registered type with name !c.t" in run_cli("lint", tmp_path / "a.mlir").stderr
