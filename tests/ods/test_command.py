"""`irdlvm import`, on good and bad input."""

import json
import os
import subprocess

import pytest
from support import needs_tool, run_cli

needs_tblgen = needs_tool("llvm-tblgen-22", "mlir-opt-22")
INCLUDE = "/usr/lib/llvm-22/include"
TWO_DIALECTS = """include "mlir/IR/OpBase.td"
def A : Dialect { let name = "a"; }
def B : Dialect { let name = "b"; let summary = "caf\u00e9 \\"b\\""; }
def A_One : Op<A, "one">;
def B_Two : Op<B, "two">;
"""


def test_without_tblgen_it_says_what_to_install(tmp_path):
    (tmp_path / "a.td").write_text("")
    done = run_cli("import", tmp_path / "a.td", env={**os.environ, "PATH": str(tmp_path)})
    assert done.returncode == 2 and "apt install llvm-22 libmlir-22-dev" in done.stderr


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ('{"a": ', "in.json:1:7: error: malformed JSON"),
        ("{}", "not the output of 'llvm-tblgen --dump-json'"),
        ('{"!instanceof": {}}', "no dialect is defined here"),
        ('{"!instanceof": {"Dialect": ["D"]}}', "not as MLIR's ODS defines them"),
        ('{"!instanceof": {"Dialect": ["D"]}, "D": 1}', "not as MLIR's ODS defines them"),
        ('{"a":' * 100_000, "malformed JSON"),
    ],
    ids=range(6),
)
def test_a_bad_dump_is_refused_and_the_output_kept(tmp_path, text, says):
    (tmp_path / "in.json").write_text(text)
    (tmp_path / "out.mlir").write_text("kept")
    done = run_cli("import", "in.json", "-o", "out.mlir", cwd=tmp_path)
    assert done.returncode == 2 and says in done.stderr
    assert (tmp_path / "out.mlir").read_text() == "kept"


@needs_tblgen
def test_tablegens_errors_keep_their_place(tmp_path):
    (tmp_path / "a.td").write_text('\ninclude "Missing.td"\n')
    done = run_cli("import", "a.td", cwd=tmp_path)
    assert done.returncode == 2 and "a.td:2:9: error: " in done.stderr and "-I" in done.stderr


@needs_tblgen
def test_one_of_several_dialects_must_be_chosen(tmp_path):
    (tmp_path / "ab.td").write_text(TWO_DIALECTS, encoding="utf-8", newline="\r\n")
    assert "--dialect: a, b" in run_cli("import", "ab.td", cwd=tmp_path).stderr
    assert (
        "there is no dialect 'c'" in run_cli("import", "ab.td", "--dialect=c", cwd=tmp_path).stderr
    )
    done = run_cli("import", "ab.td", "--dialect=b", cwd=tmp_path)
    assert "irdl.operation @two" in done.stdout and "@one" not in done.stdout
    assert done.stderr == "b: 1 operation, 0 types, 0 attributes.\nNothing is left to C++.\n"
    assert "overwrite an input" in run_cli("import", "ab.td", "-o", "ab.td", cwd=tmp_path).stderr


@needs_tblgen
def test_a_byte_order_mark_is_read_or_named(tmp_path):
    (tmp_path / "ab.td").write_text(TWO_DIALECTS, encoding="utf-8-sig")
    done = run_cli("import", "ab.td", "--dialect=a", cwd=tmp_path)
    assert done.returncode == 2 and "byte-order mark" in done.stderr


@needs_tblgen
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_dump_gives_the_same_dialect(tmp_path, encoding):
    (tmp_path / "ab.td").write_text(TWO_DIALECTS, encoding="utf-8")
    command = ["llvm-tblgen-22", "--dump-json", "-I", INCLUDE, "ab.td"]
    dump = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True, check=True).stdout)
    (tmp_path / "ab.json").write_text(json.dumps(dump, indent=1), encoding=encoding)
    outputs = [
        run_cli("import", x, "--dialect=b", cwd=tmp_path).stdout for x in ("ab.td", "ab.json")
    ]
    assert "@two" in outputs[0] and outputs[0] == outputs[1].replace("ab.json", "ab.td")


@needs_tblgen
def test_new_operations_of_a_stock_dialect_extend_it(tmp_path):
    (tmp_path / "More.td").write_text("""include "mlir/Dialect/Transform/IR/TransformDialect.td"
include "mlir/Dialect/Transform/IR/TransformTypes.td"
def MoreOp : Op<Transform_Dialect, "acme.more"> {
  let arguments = (ins TransformHandleTypeInterface:$target, I64Attr:$count);
  let assemblyFormat = "$target `,` $count attr-dict `:` type($target)";
}""")
    (tmp_path / "a.mlir").write_text("""transform.sequence failures(propagate) {
^b(%op: !transform.any_op): transform.acme.more %op, 2 : !transform.any_op }""")
    assert run_cli("import", "More.td", "-o", "more.mlir", cwd=tmp_path).returncode == 0
    flags = ("--irdl-file", "more.mlir", "--skip-native-checks")
    done = run_cli("verify", *flags, "a.mlir", cwd=tmp_path)
    assert (done.returncode, done.stderr) == (0, "")
