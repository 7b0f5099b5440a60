"""The programs in cases/, a file for each imported dialect, get MLIR's verdict and wording."""

from pathlib import Path

import pytest
from support.mlir import MARKER, mlir_chunks, mlir_opt, needs_mlir
from support.real import by_flags, disagreement, printing_faults, read_programs

FILES = sorted((Path(__file__).parent / "cases").glob("*.mlir"))
each_file = pytest.mark.parametrize("path", FILES, ids=[path.stem for path in FILES])


def skips_native_checks(path):
    """For a dialect whose verifiers are left to C++."""
    return path.read_text(encoding="utf-8").startswith("// --skip-native-checks")


@each_file
def test_we_agree(path):
    found = [(x.name, disagreement(x, skips_native_checks(path))) for x in read_programs(path)]
    assert [f"{name}: {fault[0]}: {fault[1]}" for name, fault in found if fault] == []


@needs_mlir
@each_file
def test_the_verdicts_and_wordings_are_those_of_mlir_opt(path):
    for programs, flags in by_flags(read_programs(path)):
        texts = [program.text for program in programs]
        pairs = zip(programs, mlir_chunks(texts, *flags), strict=True)
        assert [x.name for x, out in pairs if out is None or bool(out) != x.is_valid] == []
        errors = mlir_opt(f"\n{MARKER}\n".join(texts), "--split-input-file", *flags).stderr
        assert [x.name for x in programs if (x.comment("mlir-opt") or "") not in errors] == []


@needs_mlir
@each_file
def test_each_tool_reads_the_print_of_the_other(path):
    faults = printing_faults(read_programs(path))
    assert [f"{program.name}: {kind}\n{detail}" for program, kind, detail in faults] == []
