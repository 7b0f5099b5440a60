import subprocess
from xml.etree import ElementTree

import pytest
from support import needs_tool, run_cli
from support.texts import CMATH, write

import irdlvm
from irdlvm.analysis.graphs import constraint_graph, dependency_graph, to_dot, to_mermaid
from irdlvm.analysis.reference import library_reference
from irdlvm.analysis.signature import Signature
from irdlvm.ir import StringAttr
from irdlvm.irdl.model import Library

TRICKY = '1. <b>"x"</b> *y* [z](u) `a` ``` \\N &amp; | %% #35;'


def tricky():
    d = irdlvm.DialectBuilder("d", summary=TRICKY)
    operation = d.operation("o", attributes={TRICKY: StringAttr.get(TRICKY)}, verifier=TRICKY)
    return d.build(), operation


def test_the_reference_of_a_file():
    text = run_cli("show", CMATH).stdout
    assert text.startswith("# The `cmath` dialect\n\n## Types\n\n### `!cmath.complex`\n")
    assert "!cmath.complex<elem: any_of(f32, f64)>" in text
    assert "cmath.mul(lhs: %c, rhs: %c) -> (product: %c)\n  where %c: !cmath.complex<any>" in text


def test_every_stock_definition_has_an_entry_and_a_picture():
    context = irdlvm.Context()
    for dialect in map(context.dialect, context.dialect_names):
        text = library_reference(Library((dialect,)), context.spell)
        for name, definition in dialect.definitions.items():
            assert f"### `{name}`" in text
            assert name in to_dot(constraint_graph(definition, context.spell))


def test_a_signature_is_linear_in_its_definition():
    d = irdlvm.DialectBuilder("d")
    top = d.any()
    for _ in range(2000):
        top = d.any_of(d.all_of(top), d.all_of(top))
    assert len(str(Signature(d.operation("o", operands={"x": top})))) < 2000 * 80


def test_users_text_stays_text_in_markdown():
    tokens = pytest.importorskip("markdown_it").MarkdownIt().parse(library_reference(tricky()[0]))
    inline = [child for token in tokens for child in token.children or ()]
    assert {child.type for child in inline} == {"text", "code_inline"}
    assert [child.type for child in inline if child.content == TRICKY] == ["text", "code_inline"]
    assert [TRICKY in token.content for token in tokens if token.type == "fence"] == [True]


@needs_tool("dot")
def test_users_text_stays_text_in_dot():
    text = to_dot(constraint_graph(tricky()[1]))
    picture = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=text.encode()))
    assert f"attribute '{TRICKY}'" in [element.text for element in picture.iter()]


def test_users_text_stays_text_in_mermaid():
    for line in to_mermaid(constraint_graph(tricky()[1])).splitlines()[1:4]:
        assert line.count('"') == 2 and not any(s in line for s in ("<", "`", "%%", "|", "&"))


def test_a_shared_value_is_one_node():
    done = run_cli("show", CMATH, "cmath.norm", "--format=mermaid")
    assert done.stdout.splitlines() == [
        "flowchart LR",
        '  n0["cmath.norm"]',
        "  n1[\"operand 'value'\"]",
        '  n2("%c = irdl.parametric !cmath.complex#60;%t#62;")',
        "  n3[\"result 'norm'\"]",
        '  n4("%t = irdl.any")',
        *(f"  n{tail} --> n{head}" for tail, head in ("01", "03", "12", "24", "34")),
    ]


def test_dependencies_are_followed(tmp_path):
    body = "%c = irdl.base @cmath::@complex irdl.results(r: %c)"
    head = 'attributes {irdlvm.parents = ["func.func"]}'
    write(tmp_path, {"top.mlir": f"irdl.dialect @top {{ irdl.operation @o {head} {{ {body} }} }}"})
    context = irdlvm.Context()
    top = context.load(CMATH, tmp_path / "top.mlir").dialects[-1]
    edges = set(dependency_graph([top], context.dialect).edges(data="label"))
    assert {("top", "cmath", "!cmath.complex"), ("top", "func", "func.func")} <= edges
    assert ("cmath", "builtin", "!builtin.f32, !builtin.f64") in edges
    done = run_cli("show", "--format=dot", "--irdl-file", CMATH, tmp_path / "top.mlir")
    assert 'n0 -> n1 [label="!cmath.complex"];' in done.stdout


def test_a_misspelt_name():
    done = run_cli("show", "arith.adi")
    assert (done.returncode, "did you mean 'arith.a" in done.stderr) == (2, True)
