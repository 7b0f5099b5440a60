"""Every case of tests/conformance gets its verdict, and every error is located and explained."""

import re
from functools import cache

import pytest
from support import ROOT

from irdlvm import Context, LoadError

FAMILIES = ROOT / "tests" / "conformance"


def cases():
    for path in sorted(FAMILIES.glob("*/cases.mlir")):
        for chunk in re.split(r"(?m)^// -----$", path.read_text()):
            name = re.search(r"// case: (\S+)", chunk)[1]
            verdict = re.search(r"// expect: (\S+)", chunk)[1]
            yield pytest.param(path.parent.name, chunk, verdict, id=f"{path.parent.name}/{name}")


@cache
def context_of(family):
    context = Context()
    context.load(FAMILIES / family / "dialect.irdl.mlir")
    return context


def load_errors(text):
    try:
        Context().load_text(text)
    except LoadError as failure:
        return failure.diagnostics
    return ()


@pytest.mark.parametrize(("family", "text", "verdict"), list(cases()))
def test_case(family, text, verdict):
    if family == "bad-dialects":
        diagnostics = load_errors(text)
        assert ("invalid" if diagnostics else "valid") == verdict, diagnostics
    else:
        report = context_of(family).verify(text)
        diagnostics = report.diagnostics
        assert report.verdict == verdict, str(report)
    for diagnostic in diagnostics:
        assert 1 <= diagnostic.location.line <= text.count("\n") + 1
        assert "under any choice of branches" not in diagnostic.message


@pytest.mark.parametrize("family", sorted(p.parent.name for p in FAMILIES.glob("*/dialect.*")))
def test_a_file_saved_on_windows_reads_the_same(family):
    text = (FAMILIES / family / "cases.mlir").read_bytes()
    saved = b"\xef\xbb\xbf" + text.replace(b"// case:", b"// \xe9\xff case:").replace(
        b"\n", b"\r\n"
    )
    context = Context()
    dialect = (FAMILIES / family / "dialect.irdl.mlir").read_bytes()
    context.load_text(b"\xef\xbb\xbf" + dialect.replace(b"\n", b"\r\n"))

    def found(report):
        return [(x.location.line, x.location.column, x.message) for x in report.diagnostics]

    clean = context_of(family).verify(text, split="// -----")
    assert found(context.verify(saved, split="// -----")) == found(clean)
