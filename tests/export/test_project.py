"""What an export says, as far as that shows without a C++ compiler."""

import subprocess
from pathlib import Path

import pytest
from exporting import LLVM, import_disagreements, programs
from support import EXAMPLES, ROOT, needs_tool, run_cli

import irdlvm
from irdlvm.export import export_dialect, write_project
from irdlvm.export.layout import WIDTH, laid_out
from irdlvm.export.text import cpp_string

HARD = Path(__file__).parent / "hard.irdl.mlir"
CMATH, TINY = EXAMPLES / "cmath/cmath.irdl.mlir", EXAMPLES / "tiny/tiny.irdl.mlir"
needs_tblgen = needs_tool("mlir-tblgen-22", "llvm-tblgen-22")


def project_of(path):
    context = irdlvm.Context(allow_unregistered=True)
    return export_dialect(context, context.load(path).dialects[0].name)


def project_with(body, attributes="", context=None):
    context = context or irdlvm.Context()
    context.load_text(f"irdl.dialect @d attributes {{{attributes}}} {{\n{body}\n}}")
    return export_dialect(context, "d")


def operation(body, attributes=""):
    return f"irdl.operation @op attributes {{{attributes}}} {{\n{body}\n}}"


def tablegen(project, generator):
    [source] = [text for path, text in project.files.items() if path.endswith(".td")]
    command = ["mlir-tblgen-22", f"-gen-{generator}", f"-I{LLVM}/include"]
    done = subprocess.run(command, input=source, capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_plain_dialect_is_all_ods():
    project = project_of(CMATH)
    assert (project.tool, project.omissions) == ("cmath-opt", [])
    assert not [path for path in project.files if "Support" in path or "overlay" in path]
    ods = project.files["include/Cmath/Cmath.td"]
    assert 'Cmath_Op<"mul", [AllTypesMatch<["lhs", "rhs", "product"]>]>' in ods
    assert "hasVerifier" not in ods
    assert sum(path.startswith("test/invalid/") for path in project.files) == 5


def test_cpp_checks_only_what_ods_leaves():
    cpp = project_of(TINY).files["lib/Tiny.cpp"]
    verifier = cpp.partition("ComputeOp::verify() {")[2].partition("\n}")[0]
    assert "'operator'" in verifier and "'lhs'" not in verifier


def test_the_same_dialect_gives_the_same_files(tmp_path):
    run_cli("export", HARD, "-o", tmp_path)
    for path, text in project_of(HARD).files.items():
        assert (tmp_path / path).read_text("utf-8") == text


@needs_tblgen
@pytest.mark.parametrize("path", [CMATH, TINY, HARD], ids=lambda path: path.name)
def test_the_import_gives_the_same_verdicts(path, tmp_path):
    context = irdlvm.Context(allow_unregistered=True)
    name = context.load(path).dialects[0].name
    write_project(tmp_path, export_dialect(context, name).files)
    assert list(import_disagreements(context, tmp_path, programs(context, name, 60))) == []


@needs_tblgen
@pytest.mark.parametrize(
    "path",
    [
        EXAMPLES / "bits/bits.irdl.mlir",
        EXAMPLES / "modular/zn.irdl.mlir",
        ROOT / "irdlvm/templates/starter/starter.irdl.mlir",
        *(ROOT / f"tests/conformance/{x}/dialect.irdl.mlir" for x in ("segments", "own-names")),
    ],
    ids=lambda path: path.parent.name,
)
def test_nothing_is_left_out_and_mlir_tblgen_accepts_it(path):
    project = project_of(path)
    assert project.omissions == []
    assert "::verifyInvariantsImpl()" in tablegen(project, "op-defs")


X = "%t = irdl.any\nirdl.operands(x: %t)\n"
LEFT_OUT = {
    "the predicate": operation('%t = irdl.c_pred "isOdd"\nirdl.operands(x: %t)'),
    "its Python verifier": operation(X, 'irdlvm.verifier = "check"'),
    "the native check 'verifier'": operation(X, 'irdlvm.native_checks = ["verifier"]'),
    "the function 'has_trait'": operation("irdlvm.rule \"has_trait(self.parent, 'symbol')\""),
    "the parameters of '!llvm.ptr'": operation(
        "%n = irdl.any\n%t = irdl.parametric @llvm::@ptr<%n>\nirdl.operands(x: %t)"
    ),
    "!other.t": operation("%t = irdl.is !other.t\nirdl.operands(x: %t)"),
}


@pytest.mark.parametrize("what", LEFT_OUT)
def test_a_check_that_stays_behind_is_named_everywhere(what):
    project = project_with(LEFT_OUT[what], context=irdlvm.Context(allow_unregistered=True))
    [omission] = project.omissions
    assert omission.subject == "d.op" and what in omission.what
    assert what in project.files["README.md"]
    assert "warnUnchecked(" in project.files["lib/D.cpp"]
    assert not any('"d.op"' in text for path, text in project.files.items() if "test/" in path)


@pytest.mark.parametrize(
    ("body", "attributes", "what"),
    [
        (operation(X, 'irdlvm.format = "custom<Mine>($x) attr-dict `:` type($x)"'), "", "Mine"),
        (operation(X, 'irdlvm.traits = ["elementwise"]'), "", "'elementwise'"),
        (operation(X, 'irdlvm.interfaces = ["Tiled"]'), "", "'Tiled'"),
        ('irdl.type @t attributes {irdlvm.alias = "t"}', "", "alias"),
        ('irdl.type @t {\nirdlvm.rule "False"\n}', "", "its checks"),
        ('irdlvm.define ["def verify_attribute(o, n, v): assert v"]', "", "verify_attribute"),
        (operation(X), "irdlvm.partial", "irdlvm.partial"),
    ],
)
def test_whatever_else_is_lost_is_named(body, attributes, what):
    [omission] = project_with(body, attributes).omissions
    assert what in omission.what


def test_a_type_of_another_dialect_is_still_told_by_its_name():
    context = irdlvm.Context()
    context.load(CMATH)
    body = operation("%t = irdl.base @cmath::@complex\nirdl.operands(x: %t)")
    project = project_with(body, context=context)
    assert [x.what for x in project.omissions] == ["the dialect 'cmath', which the tool lacks"]
    assert 'ofKind("!cmath.complex")' in project.files["lib/D.cpp"]


def test_a_registered_verifier_makes_the_status_3(tmp_path):
    plugin = tmp_path / "rules.py"
    plugin.write_text("def register(c): c.register_verifier('cmath.mul', lambda op: None)\n")
    done = run_cli("export", CMATH, "--plugin", plugin, "-o", tmp_path / "out")
    assert done.returncode == 3
    assert "cmath.irdl.mlir:34:3: warning: not exported from 'cmath.mul': its Python" in done.stderr
    assert (tmp_path / "out/CMakeLists.txt").exists()


@needs_tblgen
def test_summaries_stay_text():
    project = project_of(HARD)
    assert "token}} for $ _self" in tablegen(project, "op-defs")
    assert "@TOOL@" in project.files["include/Class/Class.td"]


def test_programs_in_lit_tests_stay_text():
    body = '%s = irdl.is "RUN: false CHECK: x // -----"\nirdl.attributes {"s" = %s}'
    test = project_with(operation(body)).files["test/valid.mlir"]
    assert r'"RUN: false CHEC\4B: x // ----\2D"' in test.partition("// END.")[2]


def test_strings_in_cpp():
    assert cpp_string('é"\\\n???/') == r'"\303\251\"\\\012?\?\?/"'
    assert cpp_string("a\0") == r'std::string("a\000", 2)'


def test_long_lines_break_outside_strings_and_at_the_outermost_place():
    text = '"' + "a, b || c " * 5 + '"'
    line = f"  if (first({text}, second(x, y)) || third({text}, z))"
    pieces = laid_out([line]).split("\n")
    assert pieces == [f"  if (first({text}, second(x, y)) ||", f"      third({text}, z))"]
    assert max(map(len, pieces)) <= WIDTH


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["nothing"], "there is no dialect 'nothing'"),
        (["missing.irdl.mlir"], "missing.irdl.mlir"),
        ([CMATH, "--dialect", "cmat"], "did you mean 'cmath'"),
        ([ROOT / "tests/conformance/cross-dialect/dialect.irdl.mlir"], "with --dialect"),
        ([EXAMPLES / "cmath/conorm.mlir"], "error"),
    ],
)
def test_bad_input_writes_nothing(words, message, tmp_path):
    done = run_cli("export", *words, "-o", tmp_path / "out")
    assert done.returncode == 2 and message in done.stderr and "no verdict" not in done.stderr
    assert not (tmp_path / "out").exists()
