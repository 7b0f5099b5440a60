"""Small seeded runs of bench/passes.py and bench/mutation.py, on programs of our own."""

import subprocess
import sys
from itertools import count

import pytest
from mutation import Settings, try_case
from passes import Case
from support import ROOT
from support.mlir import needs_runner

from irdlvm.prove import Outcome

BEFORE = """
func.func @f(%a: memref<8xi32>, %b: memref<8xi32>, %x: i32) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = arith.constant 3 : index
  scf.for %i = %zero to %end step %one {
    %v = memref.load %a[%i] : memref<8xi32>
    %w = arith.addi %v, %x : i32
    memref.store %w, %b[%i] : memref<8xi32>
  }
  return
}
"""
AFTER = BEFORE.replace("%v, %x", "%x, %v")
CASE = Case("own", 0, BEFORE, AFTER)
PATIENT = Settings(timeout=200)


def test_no_mutant_that_differs_is_proved():
    mutants = []
    for turn in count():
        if not (more := try_case(PATIENT, turn, CASE)):
            break
        mutants += more
    assert {m.kind for m in mutants if m.difference} == {"index", "bound", "operand", "store"}
    assert not [mutant for mutant in mutants if mutant.is_wrongly_proved]


@pytest.mark.parametrize("oracle", ["interpreter", pytest.param("runner", marks=needs_runner)])
def test_a_prover_that_accepts_everything_is_caught(monkeypatch, oracle):
    monkeypatch.setattr("mutation.check_refinement", lambda *_: Outcome("", "proved"))
    monkeypatch.setattr("mutation.EACH_ROUND", 4)
    if oracle == "runner":
        monkeypatch.setattr("mutation.in_the_interpreter", lambda *_: "")
    mutants = try_case(PATIENT._replace(uses_runner=oracle == "runner"), 0, CASE)
    assert next(mutant for mutant in mutants if mutant.kind == "store").is_wrongly_proved


def bench(name, *words):
    command = [sys.executable, ROOT / "bench" / name, "--timeout=200", *words]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.fixture
def folder(tmp_path):
    label = "// expect: proved\n"
    (tmp_path / "own.before.mlir").write_text(f"{label}{BEFORE}// -----\n{label}{BEFORE}")
    (tmp_path / "own.after.mlir").write_text(f"{AFTER}// -----\n{AFTER.replace('addi', 'subi')}")
    return tmp_path


@needs_runner
def test_refutations_are_counted_and_confirmed(folder):
    report = bench("passes.py", folder, "--confirm")
    assert "mlir-runner confirms 1 of 1 refutations" in report
    assert "as expected: 1 of 2; opposite: [1]" in report


def test_mutation_goes_on_from_its_log(folder):
    log = folder / "log"
    bench("mutation.py", folder, "--log", log, "--mutants=1")
    first = log.read_text()
    log.write_text(first + '{"cut sho')
    assert "12 mutants of 1 proved pairs" in bench(
        "mutation.py", folder, "--log", log, "--mutants=7"
    )
    assert log.read_text().startswith(first)
