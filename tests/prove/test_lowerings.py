"""The pairs in lowerings/. Their verdicts come from SMT solvers, over a model-written semantics."""

import re
from pathlib import Path

import pytest
from support.functions import PATIENT, example

from irdlvm.prove import prove_pair

CASES = sorted((Path(__file__).parent / "lowerings").glob("*.mlir"))
TRUE_OVER_THE_REALS = {
    "addf_reassociated",
    "norm_product_rule_f32",
    "norm_scaled_vs_textbook_f32",
    "opt22_expand_fma",
}
FALSE_OVER_THE_REALS = {"norm_sub_for_add_f32", "divf_by_three_to_mulf", "divsi_to_shrsi"}


def outcome_of(path, **options):
    semantics = example()
    return prove_pair(semantics, semantics.context.parse_file(path), PATIENT._replace(**options))


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_verdict(path):
    outcome = outcome_of(path)
    assert outcome.verdict == re.match(r"// expect: (\w+)", path.read_text())[1], outcome
    assert (outcome.counterexample is not None) == (outcome.verdict == "refuted")


@pytest.mark.parametrize("name", sorted(TRUE_OVER_THE_REALS | FALSE_OVER_THE_REALS))
def test_reals_separate_rounding_from_wrong_formulas(name):
    outcome = outcome_of(CASES[0].with_stem(name), reals=True)
    assert outcome.holds_over_reals == (name in TRUE_OVER_THE_REALS)
    assert outcome.verdict == ("proved" if name in TRUE_OVER_THE_REALS else "refuted")
