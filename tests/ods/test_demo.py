"""An imported dialect accepts, refuses and leaves undecided what its ODS says."""

from pathlib import Path

import pytest
from support import needs_tool

import irdlvm
from irdlvm.irdl.model import Effect
from irdlvm.ods import import_dialect, read_records
from irdlvm.printer import print_ir

pytestmark = needs_tool("llvm-tblgen-22", "mlir-opt-22")
DEMO = str(Path(__file__).with_name("Demo.td"))


@pytest.fixture(scope="module")
def imported():
    return import_dialect([read_records(DEMO)])


@pytest.fixture(scope="module")
def context(imported):
    context = irdlvm.Context()
    context.load_text(imported.text)
    return context


def generic(name, operands="", results="", properties=""):
    """A function that gives the operation arguments of those types, which `;` separates."""
    types = [each for each in operands.split(";") if each]
    arguments = ", ".join(f"%a{i}: {each}" for i, each in enumerate(types))
    uses = ", ".join(f"%a{i}" for i in range(len(types)))
    signature = f"({', '.join(types)}) -> ({results.replace(';', ',')})"
    operation = f'"demo.{name}"({uses}) <{{{properties}}}> : {signature}'
    return f"func.func @f({arguments}) {{ {operation}\n return }}"


def function(type_, body, more=""):
    attributes = f'sym_name = "f", function_type = {type_}{more}'
    return f'"demo.func"() <{{{attributes}}}> ({{ {body} }}) : () -> ()'


VALID = [
    generic("add", "i8;i8", "i8"),
    generic("add", "tensor<?xi8>;tensor<2xi8>", "tensor<?xi8>"),
    generic("less", "vector<2xf32>;vector<2xf32>", "vector<2xi1>"),
    generic("open", "!demo.box<f32>;!demo.token;!demo.token", "f32"),
    generic("mask", "vector<2x2xf32>", "i4"),
    generic("set", properties="mode = 3 : i32, alignment = 16, tries = 127 : ui8, types = [f16]"),
    generic("props", properties="count = 2, limit = [1 : i32]"),
    generic("groups", "i1;i2;i3", properties="sizes = array<i32: 2, 0, 1>"),
    generic("zip", "i32;i32;f32;f32"),
    generic("pass", "i1;f32", "i1;f32"),
    generic("join", "tensor<1xi1>;tensor<2xi1>", "tensor<3xi1>"),
    generic("spread", "tensor<2x1xi1>;tensor<3xi1>", "tensor<2x3xi1>"),
    generic("spread", "tensor<?xi1>;tensor<*xi1>", "tensor<5x7xi1>"),
    generic("map", "tensor<?xi1>", "tensor<2xf32>"),
    generic("close", "!demo.box<i1, 4>"),
    generic("hide", "i32"),
    "demo.scope {}",
    function("(i1) -> ()", "^b(%x: i1): demo.end", ", arg_attrs = [{a.b}]"),
    function("(i1) -> ()", ""),
    "func.func @f() { demo.jump ^a, ^a ^a: return }",
]  # fmt: skip
INVALID = [
    generic("add", "i8;i16", "i8"),
    generic("add", "f32;f32", "f32"),
    generic("add", "tensor<3xi8>;tensor<2xi8>", "tensor<3xi8>"),
    generic("add", "tensor<2xi8>;tensor<2xi8>", "tensor<?xi8>"),
    generic("less", "vector<2xf32>;vector<2xf32>", "i1"),
    generic("less", "f32;f64", "i1"),
    generic("open", "!demo.box<f32>", "f64"),
    generic("open", "!demo.box<f32>;i1", "f32"),
    generic("mask", "vector<4xf32>", "i8"),
    generic("mask", "vector<2xf32>", "i2"),
    generic("mask", "vector<[4]xf32>", "i4"),
    generic("set", properties="mode = 0 : i32"),
    generic("set", properties="alignment = 12"),
    generic("set", properties="tries = 128 : ui8"),
    generic("set", properties="types = [i1]"),
    generic("props", properties="count = 2, limit = [1 : i32, 2 : i32]"),
    generic("groups", "i1;i2", properties="sizes = array<i32: 2, 1>"),
    generic("groups", "i1;i2", properties="sizes = array<i32: 3, -1>"),
    generic("zip", "i32;f32;f32"),
    generic("pass", "i1;f32", "f32;i1"),
    generic("join", "tensor<1xi1>;tensor<2xi8>", "tensor<3xi1>"),
    generic("join", "", "tensor<3xi1>"),
    generic("spread", "tensor<2xi1>;tensor<3xi1>", "tensor<3xi1>"),
    generic("spread", "tensor<2x1xi1>;tensor<3xi1>", "tensor<3xi1>"),
    generic("map", "tensor<2xi1>", "vector<2xi1>"),
    generic("map", "i1", "vector<2xi1>"),
    generic("close", "!demo.token"),
    generic("hide", "i64"),
    generic("end"),
    '"demo.scope"() ({ ^b(%x: i1): demo.end }) : () -> ()',
    '"demo.scope"() ({ demo.jump }) : () -> ()',
    function("(i1) -> ()", "^b(%x: i8): demo.end"),
    function("(i1) -> ()", "", ", arg_attrs = [{plain}]"),
    function("() -> ()", "demo.jump ^a ^a: demo.end"),
]
UNDECIDED = [
    generic("verified"),
    generic("odd"),
    generic("cast", "i1", "i8"),
    generic("guess", "i1", "i8"),
    generic("hide", "tensor<2xf32>"),
    generic("related", "i1;i1"),
    "func.func private @f(!demo.checked<1>)",
    "func.func private @f(!demo.blob<any (text)>)",
    "func.func private @f() attributes {demo.mark}",
]


@pytest.mark.parametrize("text", VALID)
def test_valid(context, text):
    report = context.verify(text)
    assert report.ok, str(report)


@pytest.mark.parametrize("text", INVALID)
def test_invalid(context, text):
    assert context.verify(text).verdict == "invalid"


@pytest.mark.parametrize("text", UNDECIDED)
def test_what_stays_cpp_is_undecided_unless_skipped(context, imported, text):
    assert context.verify(text).verdict == "undecided"
    lenient = irdlvm.Context(skip_native_checks=True)
    lenient.load_text(imported.text)
    assert lenient.verify(text).ok


@pytest.mark.parametrize(
    "line",
    [
        "%0 = demo.add %t, %t : tensor<?xi8>",
        "%0 = demo.less %v, %v : vector<4xf32>",
        "%0 = demo.open %box : <f32, 2>",
        "%0 = demo.mask %v : vector<4xf32>",
        "demo.set mode slow now",
        "demo.set {access = #demo.access<Read>, x.y = #demo.measure<3> : i8}",
        'demo.props 3 eager limit 4 mode<"2d">',
        "demo.groups (%i, %i), (), (%i) : (i8, i8), (), (i8)",
        'demo.set {x.y = [!demo.grid<[1, 2], label = "a">, !demo.grid<[3]>, !demo.box<i1>]}',
    ],
)
def test_syntax_reads_and_prints(context, line):
    arguments = "%t: tensor<?xi8>, %v: vector<4xf32>, %box: !demo.box<f32, 2>, %i: i8"
    module = context.parse(f"func.func @f({arguments}) {{\n{line}\nreturn }}")
    printed = print_ir(module.checked(), context)
    assert line.split()[-1] in printed and '"demo.' not in printed
    assert print_ir(context.parse(printed).checked(), context) == printed


def test_an_unknown_directive_leaves_the_generic_form(context):
    assert context.verify('"demo.fancy"() <{level = 1 : i32}> : () -> ()').ok
    assert "Stars" in str(context.verify("demo.fancy ***"))


def test_what_ods_declares_is_kept(context):
    add, opening = context.definition("demo.add"), context.definition("demo.open")
    assert (add.summary, add.traits) == ("A sum", {"pure", "commutative"})
    assert opening.effects == (Effect("read", "box"),)
    assert context.definition("demo.end").parents == ("demo.scope", "demo.func")
    assert "CastOpInterface" in context.definition("demo.cast").interfaces
    defaults = {
        x.name: context.spell(x.default)
        for x in context.definition("demo.set").attributes
        if x.default
    }
    assert defaults == {
        "mode": "7 : i32",
        "access": "#demo.access<Read|Write>",
        "steps": "array<i64: 1, 2>",
    }


def test_the_summary_names_all_that_is_left(imported):
    leftovers = imported.leftovers
    assert leftovers.predicates == {"isSecret": ["demo.hide"]}
    assert leftovers.checks["verifier"] == ["!demo.checked", "demo.verified"]
    assert leftovers.checks["trait IsOdd"] == ["demo.odd"]
    assert leftovers.checks["type inference"] == ["demo.guess"]
    assert leftovers.syntax == {
        "custom<Stars>": ["demo.fancy"],
        "parser of a type or attribute": ["!demo.blob"],
        "parser of an operation": ["demo.func"],
    }
    assert leftovers.refused == []
    assert imported.text.rstrip().endswith(list(leftovers.lines(is_full=True))[-1])


def test_facts_only_has_no_words_of_the_source(imported):
    facts = import_dialect([read_records(DEMO)], facts_only=True).text
    for words in ("A sum", "A box of values", "everything", "$_self", "areKin("):
        assert words in imported.text and words not in facts
    assert facts.startswith("// Generated by")


def test_the_order_of_the_source_does_not_matter(imported, tmp_path):
    head, mark, rest = Path(DEMO).read_text().partition("def Demo_AddOp")
    paragraphs = (mark + rest).split("\n\n")
    (tmp_path / "Demo.td").write_text(head + "\n\n".join(reversed(paragraphs)))
    assert import_dialect([read_records(str(tmp_path / "Demo.td"))]).text == imported.text


def test_an_overlay_supplies_the_rest(imported):
    context = irdlvm.Context()
    context.load_text(imported.text)
    context.load_text("""
    irdl.dialect @demo attributes {irdlvm.extends} {
      irdlvm.constraint @isSecret { %t = irdl.is f32  irdlvm.yield %t }
      irdl.operation @guess attributes {irdlvm.supplies = ["type inference"]} {
        irdlvm.infer "out" = "tensor([1], own('in'))"
      }
      irdl.type @blob attributes {irdlvm.format = "`<` $size `bytes` `>`"}
    }""")
    assert context.verify(generic("hide", "tensor<2xf32>")).ok
    assert context.verify(generic("hide", "tensor<2xf64>")).verdict == "invalid"
    assert context.verify("func.func private @f(!demo.blob<4 bytes>)").ok
    guess = (
        "func.func @f(%x: i1) -> tensor<1xi1> { %0 = demo.guess %x : i1 return %0 : tensor<1xi1> }"
    )
    assert context.verify(guess).ok
