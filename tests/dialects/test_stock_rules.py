"""Each rule of the stock dialects refuses what mlir-opt refuses, and says why."""

from pathlib import Path

import pytest
from support.mlir import (
    mlir_chunks,
    needs_mlir,
)
from support.mutants import run_trials

import irdlvm
from irdlvm.printer import print_ir


def read_cases(name):
    """Paragraphs of one comment line and a program."""
    text = (Path(__file__).parent / name).read_text(encoding="utf-8")
    return [case.removeprefix("// ").split("\n", 1) for case in text.split("\n\n")[1:]]


INVALID = read_cases("invalid.mlir")
VALID = read_cases("valid.mlir")
STRICTER = read_cases("stricter.mlir")
LAXER = read_cases("laxer.mlir")


def each_case(cases):
    return pytest.mark.parametrize(("comment", "text"), cases, ids=[case[0] for case in cases])


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context(allow_unregistered=True)


@each_case(INVALID + STRICTER)
def test_refused_with_its_reason(context, comment, text):
    report = context.verify(text)
    assert report.verdict == "invalid"
    assert any(comment in diagnostic.message for diagnostic in report.diagnostics), str(report)
    assert all(diagnostic.location.line for diagnostic in report.diagnostics)


@each_case(VALID + LAXER)
def test_accepted(context, comment, text):
    report = context.verify(text)
    assert report.ok, f"{comment}\n{report}"


@needs_mlir
@pytest.mark.parametrize(
    ("cases", "accepted"),
    [(INVALID, False), (VALID, True), (STRICTER, True), (LAXER, False)],
    ids=["invalid", "valid", "stricter", "laxer"],
)
def test_the_verdicts_of_mlir_opt(cases, accepted):
    outputs = mlir_chunks([text for _, text in cases], "--allow-unregistered-dialect")
    pairs = zip(cases, outputs, strict=True)
    assert [text for (_, text), out in pairs if out is None or bool(out) != accepted] == []


@needs_mlir
def test_mutants_get_the_verdict_of_mlir_opt():
    trials = [trial for trial in run_trials(600, seed=0) if trial.theirs != "crash"]
    disagreements = [trial for trial in trials if trial.disagrees]
    assert 0.1 < sum(trial.theirs == "valid" for trial in trials) / len(trials) < 0.9
    assert len(disagreements) <= len(trials) // 100, disagreements
    assert [trial.text for trial in disagreements if trial.ours.ok] == []


def test_a_marker_of_a_dynamic_padding_needs_its_value():
    """MLIR's verifier lets it pass, and its printer then crashes."""
    report = irdlvm.Context().verify("""func.func @f(%t: tensor<?xf32>, %x: f32) {
      tensor.pad %t low[-9223372036854775808] high[1] { ^bb0(%i: index): tensor.yield %x : f32 }
        : tensor<?xf32> to tensor<?xf32>
      return }""")
    assert "expected 1 dynamic paddings, but got 0" in str(report)


def test_a_literal_that_its_plugin_cannot_print_is_generic():
    context = irdlvm.Context()
    module = context.parse('"smt.int.constant"() <{value = 1 : index}> : () -> !smt.int')
    assert '"smt.int.constant"()' in print_ir(module.checked(), context)


def test_a_stock_parser_survives_an_invalid_type():
    report = irdlvm.Context().verify("smt.bv.constant #smt.bv<200> : !smt.bv {note}")
    assert report.verdict == "invalid"
