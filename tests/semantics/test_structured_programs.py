"""The programs in structured/: formulas against runs, runs against mlir-runner, wrong variants."""

import re
from functools import cache
from itertools import islice
from pathlib import Path

import pytest
from support.mlir import needs_runner
from support.running import Driver, Formula

import irdlvm
from irdlvm.prove import Options, prove_modules
from irdlvm.semantics import Semantics
from irdlvm.semantics.dialects.linalg.names import STRUCTURED
from irdlvm.semantics.tensors import every_index
from irdlvm.terms.language import FALSE

DIALECTS = ("affine", "vector", "linalg", "tosa")
PROGRAMS = {
    (dialect, found[1]): text
    for dialect in DIALECTS
    for text in (Path(__file__).parent / f"structured/{dialect}.mlir")
    .read_text("utf-8")
    .split("\n\n")
    if (found := re.search(r"func.func @(\w+)", text))
}
VARIANTS = [
    (*key, *variant)
    for key, text in PROGRAMS.items()
    for variant in re.findall(r"(?m)^// wrong: (.*) => (.*)", text)
]
# These stay effects or unknown functions.
WITHOUT_MEANING = {
    "affine": "dma_start dma_wait",
    "vector": "print",
    "linalg": "winograd_filter_transform winograd_input_transform winograd_output_transform",
}
TRANSFORM = """
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %p = transform.structured.match ops{["linalg.pack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.pack">
    %a:3 = transform.structured.lower_pack %p : (!transform.op<"linalg.pack">)
      -> (!transform.op<"tensor.pad">, !transform.op<"tensor.expand_shape">,
          !transform.op<"linalg.transpose">)
    %u = transform.structured.match ops{["linalg.unpack"]} in %root
      : (!transform.any_op) -> !transform.op<"linalg.unpack">
    %b:4 = transform.structured.lower_unpack %u : (!transform.op<"linalg.unpack">)
      -> (!transform.op<"tensor.empty">, !transform.op<"linalg.transpose">,
          !transform.op<"tensor.collapse_shape">, !transform.op<"tensor.extract_slice">)
    %s = transform.structured.match ops{["linalg.softmax"]} in %root
      : (!transform.any_op) -> !transform.any_op
    %c = transform.structured.decompose_interface %s : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}"""
FIRST_PASSES = {
    "affine": "affine-expand-index-ops",
    "vector": "func.func(test-vector-scan-lowering,lower-vector-multi-reduction,lower-vector-mask)",
    "linalg": "transform-interpreter, test-transform-dialect-erase-schedule",
    "tosa": "func.func(tosa-to-scf, tosa-to-linalg-named, tosa-to-linalg, tosa-to-tensor, "
    "tosa-to-arith{include-apply-rescale}, cse)",
}
LATER_PASSES = (
    "one-shot-bufferize{bufferize-function-boundaries "
    "function-boundary-type-conversion=identity-layout-map}, convert-linalg-to-loops, "
    "convert-vector-to-scf{full-unroll}, expand-strided-metadata, lower-affine, convert-scf-to-cf, "
    "convert-vector-to-llvm, convert-math-to-llvm, convert-math-to-libm, "
    "convert-to-llvm, reconcile-unrealized-casts"
)


@cache
def semantics():
    return Semantics(irdlvm.Context(skip_native_checks=True))  # For tosa.


def parsed(text):
    return semantics().context.parse(text)


@cache
def formula(dialect, name):
    return Formula(semantics(), next(parsed(PROGRAMS[dialect, name]).checked().children()))


@pytest.mark.parametrize("dialect", DIALECTS)
def test_every_operation_with_a_meaning_is_tried(dialect):
    names = {operation.name for operation in semantics().context.dialect(dialect).operations}
    known = set(filter(semantics().has_meaning, names))
    if dialect in WITHOUT_MEANING:
        assert names - known == {f"{dialect}.{name}" for name in WITHOUT_MEANING[dialect].split()}
    texts = (text for (own, _), text in PROGRAMS.items() if own == dialect)
    tried = {operation.name for text in texts for operation in parsed(text).checked().walk()}
    assert known - tried <= {f"linalg.{name}" for name in STRUCTURED.split()}


@pytest.mark.parametrize(("dialect", "name"), PROGRAMS)
def test_the_formula_agrees_with_a_run(dialect, name):
    formula(dialect, name).check(60, enough=6)


def test_the_formula_agrees_where_buffers_may_overlap():
    Formula(semantics(), formula("linalg", "on_buffers").function, may_overlap=True).check(200, 30)


def can_be_repeated(run):
    if run.observed is None or run.is_in_doubt:
        return False
    elements = (t.at(index) for t in run.observed.arguments for index in every_index(t.shape))
    return all(element[0].poison is FALSE for element in elements)


@needs_runner
@pytest.mark.parametrize("dialect", DIALECTS)
def test_mlir_runner_agrees(dialect):
    driver = Driver()
    keys = [key for key in PROGRAMS if key[0] == dialect and "unlowered" not in key[1]]
    for key in keys:
        runs = [*islice(filter(can_be_repeated, formula(*key).runs(300)), 0, 8, 2)]
        assert len(runs) >= 3, key
        for run in runs:
            driver.add(formula(*key).function, run.observed)
    text = "\n".join(map(PROGRAMS.get, keys)) + (TRANSFORM if dialect == "linalg" else "")
    pipeline = f"--pass-pipeline=builtin.module({FIRST_PASSES[dialect]}, {LATER_PASSES})"
    assert driver.differences(text, [pipeline]) == []


@pytest.mark.parametrize(("dialect", "name", "old", "new"), VARIANTS)
def test_a_wrong_variant_is_refuted(dialect, name, old, new):
    text = re.sub("//.*", "", PROGRAMS[dialect, name])
    assert text.count(old) == 1
    pair = map(parsed, (text, text.replace(old, new)))
    (outcome,) = prove_modules(semantics(), *pair, Options(timeout=4, max_size=3))
    assert outcome.verdict == "refuted", outcome
