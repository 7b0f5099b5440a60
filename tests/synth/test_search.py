import runpy
from itertools import product

import numpy as np
import pytest
from support import EXAMPLES, ROOT, run_cli
from support.functions import PATIENT, example, example_flags, function, loaded
from support.instances import cases, dialect, operation
from support.mlir import (
    mlir_opt,
    needs_mlir,
)
from support.patterns import semantics_of
from support.terms import TINY_FLOAT, float_terms, ieee, integer_terms

from irdlvm.ir import IntegerType
from irdlvm.prove import Options
from irdlvm.prove.samples import Evaluator, special_values
from irdlvm.rewrite.proving import prove_patterns
from irdlvm.synth import find_lowering, improve
from irdlvm.synth.arrays import Formula, storage
from irdlvm.synth.programs import operations_of
from irdlvm.targets import Target, load_target_text
from irdlvm.terms.language import variable
from irdlvm.terms.primitives import Sort

BENCH = runpy.run_path(ROOT / "bench" / "synthesis.py")
TASKS = {name: rest for name, *rest in BENCH["TASKS"]}
BITS = example_flags("bits")
I8 = IntegerType.get(8)


def names(program):
    return sorted(kind.name for _, kind in operations_of(program) if kind.operands)


def lower(semantics, legal, name, types=(), **options):
    """The lowering, once its printed patterns have been proved."""
    context = semantics.context
    target = Target.of_names(context, legal.split()) if isinstance(legal, str) else legal
    types = [context.parse_attribute(text) for text in types]
    found = find_lowering(semantics, target, name, types, options=PATIENT._replace(**options))
    if found.patterns:
        proofs = prove_patterns(semantics, context.parse(found.patterns).checked(), PATIENT)
        assert {proof.verdict for proof in proofs} == {"proved"}, found.patterns
    return found


@pytest.mark.parametrize(
    "sort", [*map(Sort, (1, 5, 8, 32, 63, 64, 128)), TINY_FLOAT, ieee(16, 11), ieee(64, 53)]
)
def test_arrays_agree_with_the_interpreter(sort):
    variables = variable(sort, "a"), variable(sort, "b")
    rows = list(product(special_values(sort)[:: 1 + sort.is_float], repeat=2))
    columns = [np.array(column, storage(sort)) for column in zip(*rows, strict=True)]
    for term in (float_terms if sort.is_float else integer_terms)(*variables):
        evaluate = Evaluator([term])
        for row, value in zip(rows, Formula([term], variables)(*columns)[0].tolist(), strict=True):
            expected = evaluate(dict(zip(variables, row, strict=True)))[0]
            assert int(value) == expected, (term, row)


@pytest.mark.parametrize(
    ("task", "width"),
    [
        ("rotl_from_fshl", 32), ("rotl_from_rotr", 32), ("abs", 32), ("average_down", 8),
        ("times_ten", 32), ("add_a_constant_by_subtracting", 32),
        ("shift_or_zero", 8), ("saturating_subtract", 8),
    ],
)  # fmt: skip
def test_the_smallest_known_program_is_found(task, width):
    legal, best, formula = TASKS[task]
    found, _ = BENCH["attempt"](legal, formula, width, 600)
    assert len(names(found.attempts[0].result.program)) == best


def test_a_rotate_is_found_in_shifts(monkeypatch):
    # With little effort, the round that looks for a cheaper program is short.
    monkeypatch.setattr("irdlvm.synth.search.FIRST_EFFORT", 3e7)
    monkeypatch.setattr("irdlvm.synth.search.EFFORT_GROWTH", 1.01)
    legal = "arith.subi arith.andi arith.ori arith.shli arith.shrui"
    found = lower(example("bits"), legal, "bits.rotl", ["i8"])
    assert len(names(found.attempts[0].result.program)) == 6


def test_a_counterexample_from_the_solver_guides_the_search():
    # No sample hits the one input whose product is 77, so the identity passes every test.
    formula = "select(eq(muli(x, 40503), 77), 0, x)"
    found, _ = BENCH["attempt"]("muli cmpi select", formula, 32, 600)
    assert found.ok
    assert found.attempts[0].result.counterexamples >= 1


def test_poison_that_select_stops_is_not_let_through():
    found = lower(example(), "arith.andi arith.ori arith.xori", "arith.select", ["i1"], timeout=20)
    assert not found.ok
    assert "it tried every expression up to cost" in str(found.attempts[0])


def test_a_result_that_no_operation_gives_ends_the_search():
    found = lower(example(), "arith.addi arith.xori", "math.isnan", ["f32"])
    assert "the search has ended" in str(found.attempts[0])


def test_costs_decide():
    semantics = loaded(
        *((EXAMPLES / "bits" / f"bits.{k}.mlir").read_text() for k in ("irdl", "semantics"))
    )
    rules = """irdl.dialect @m{0} {{
      irdl.operation @a attributes {{target.legal = ["bits.fshl"], target.cost = {0}}} {{}}
      irdl.operation @b attributes {{
        target.legal = ["bits.rotr", "arith.subi"], target.cost = 10}} {{}}
    }}""".format
    for cost, expected in ((19, ["bits.fshl"]), (21, ["arith.subi", "bits.rotr"])):
        found = lower(
            semantics, load_target_text(semantics.context, rules(cost)), "bits.rotl", ["i8"]
        )
        assert names(found.attempts[0].result.program) == expected


def test_one_pattern_serves_the_types_that_agree():
    assert lower(example("bits"), "bits.fshl", "bits.rotl").patterns.count("pdl.pattern") == 1
    assert (
        lower(example("bits"), "bits.rotr arith.subi", "bits.rotl").patterns.count("pdl.pattern")
        == 2
    )


@pytest.mark.parametrize(
    ("name", "legal", "types"),
    [
        ("cmath.norm", "cmath.re cmath.im arith.mulf arith.addf math.sqrt", ["f32"]),
        ("cmath.mul", "cmath.re cmath.im cmath.make arith.mulf arith.addf arith.subf", ["f64"]),
        ("arith.addui_extended", "arith.addi arith.cmpi", ["i16"]),
        ("arith.subf", "arith.negf arith.addf", ["f32"]),
        ("arith.negf", "arith.bitcast arith.xori", ["f32"]),
        ("arith.maxsi", "arith.cmpi arith.select", ["i64"]),
        ("index.sub", "index.add index.xor", ["index"]),
    ],
)
def test_floats_compound_types_and_several_results(name, legal, types):
    assert lower(example("cmath"), legal, name, types).ok


def test_an_operation_on_any_type_is_searched_where_it_has_a_meaning():
    semantics = loaded(
        """irdl.dialect @d { irdl.operation @twice {
          %t = irdl.any irdl.operands(x: %t) irdl.results(r: %t) } }""",
        """func.func @twice(%x: i32) -> i32
            attributes {irdlvm.defines = "d.twice", irdlvm.generic = [i32]} {
          %r = arith.addi %x, %x : i32
          return %r : i32
        }""",
    )
    found = lower(semantics, "arith.shli arith.addf", "d.twice")
    assert found.ok
    assert [str(a.instance.results[0]) for a in found.attempts] == ["i8", "i16", "i32", "i64"]


def test_an_attribute_may_stay_open():
    semantics = loaded(
        """irdl.dialect @d { irdl.operation @less {
          %t = irdl.is i8
          %n = irdl.parametric "#builtin.integer"<%any, %t>
          irdl.operands(x: %t) irdl.results(r: %t) irdl.attributes {"by" = %n}
        } }""".replace("%t = ", "%any = irdl.any\n%t = ", 1),
        """func.func @less(%x: i8, %n: i8 {irdlvm.attribute = "by"}) -> i8
            attributes {irdlvm.defines = "d.less"} {
          %r = arith.subi %x, %n : i8
          return %r : i8
        }""",
    )
    assert "attribute : %0" in lower(semantics, "arith.addi arith.xori", "d.less").patterns


@needs_mlir
def test_prove_lower_and_mlir_opt_read_what_the_command_prints(tmp_path):
    patterns = tmp_path / "found.mlir"
    done = run_cli("synth", *BITS, "--legal", "bits.rotr,arith.subi", "-o", patterns, "bits.rotl")
    assert (done.returncode, done.stderr) == (0, "")
    assert run_cli("prove", *BITS, patterns).returncode == 0
    program = function("f", "(%x: i32, %y: i32, %n: i32) -> i32", "%r = bits.rotl %x, %n : i32")
    assert "bits.rotr" in run_cli("lower", *BITS, "--patterns", patterns, "-", stdin=program).stdout
    assert mlir_opt("", patterns).returncode == 0


def test_the_command_says_how_far_it_got(tmp_path):
    output = tmp_path / "kept.mlir"
    output.write_text("kept")
    legal = "--legal=arith.addi,arith.shli,arith.xori"
    done = run_cli("synth", legal, "--type=i32", "--timeout=1", "-o", output, "arith.divui")
    assert (done.returncode, output.read_text()) == (3, "kept")
    assert "timeout after 1 s: it tried every expression up to cost" in done.stderr


@pytest.mark.parametrize(("flagged", "is_found"), [("addi", False), ("ori", True)])
def test_a_pattern_must_hold_with_the_attributes_that_it_leaves_out(flagged, is_found):
    semantics = loaded(
        """irdl.dialect @d { irdl.operation @op {
          %t = irdl.is i8 %u = irdl.is unit
          irdl.operands(x: %t) irdl.results(r: %t) irdl.attributes {"twice" = optional %u}
        } }""",
        f"""func.func @plain(%x: i8) -> i8 attributes {{irdlvm.defines = "d.op"}} {{
          return %x : i8
        }}
        func.func @flagged(%x: i8) -> i8
            attributes {{irdlvm.defines = "d.op", irdlvm.where = {{twice}}}} {{
          %r = arith.{flagged} %x, %x : i8
          return %r : i8
        }}""",
    )
    found = lower(semantics, "arith.addi", "d.op")
    assert found.ok == bool(found.patterns) == is_found
    assert ("without 'twice'" in str(found.attempts[0])) != is_found


def test_forms_with_the_same_types_get_patterns_of_different_names():
    semantics = semantics_of(
        """irdl.dialect @d { irdl.operation @less {
          %t = irdl.is i8
          irdl.operands(x: %t, y: optional %t)
          irdl.results(r: %t)
        } }""",
        """func.func @one(%x: i8) -> i8 attributes {irdlvm.defines = "d.less"} { return %x : i8 }
        func.func @two(%x: i8, %y: i8) -> i8 attributes {irdlvm.defines = "d.less"} {
          %r = arith.subi %x, %y : i8
          return %r : i8
        }""",
    )
    found = find_lowering(semantics, Target.of_names(semantics.context, ["arith.subi"]), "d.less")
    results = prove_patterns(semantics, semantics.context.parse(found.patterns).checked())
    assert [result.verdict for result in results] == ["proved", "proved"]


@pytest.mark.parametrize(("body", "is_found"), [("", True), ('cf.assert %c, "no"', False)])
def test_an_operation_without_results_is_erased_only_if_it_does_nothing(body, is_found):
    semantics = semantics_of(
        "irdl.dialect @d { irdl.operation @check { %t = irdl.is i1 irdl.operands(c: %t) } }",
        f"""func.func @check(%c: i1) attributes {{irdlvm.defines = "d.check"}} {{
          {body}
          return
        }}""",
    )
    found = find_lowering(semantics, Target.of_names(semantics.context, ["arith.xori"]), "d.check")
    assert found.ok == (" erase %" in found.patterns) == is_found


def test_an_attribute_whose_range_leaves_out_one_stays_open():
    semantics = semantics_of(
        """irdl.dialect @d { irdl.operation @shift {
          %t = irdl.is i8
          %typed = irdlvm.type_of(%t)
          %range = irdlvm.range from 2 to 7
          %by = irdl.all_of(%typed, %range)
          irdl.operands(x: %t)
          irdl.results(r: %t)
          irdl.attributes {"by" = %by}
        } }""",
        """func.func @shift(%x: i8, %by: i8 {irdlvm.attribute = "by"}) -> i8
            attributes {irdlvm.defines = "d.shift"} {
          %r = arith.shli %x, %by : i8
          return %r : i8
        }""",
    )
    found = find_lowering(semantics, Target.of_names(semantics.context, ["arith.shli"]), "d.shift")
    (result,) = prove_patterns(semantics, semantics.context.parse(found.patterns).checked())
    assert (result.verdict, result.scope) == ("proved", ("for every value of %2",))


def twice_with_a_bound_sum(parents):
    return semantics_of(
        f"""irdl.dialect @d {{
          irdl.operation @twice attributes {{{parents}}} {{
            %t = irdl.is i8 irdl.operands(x: %t) irdl.results(r: %t)
          }}
          irdl.operation @sum attributes {{irdlvm.parents = ["scf.if"]}} {{
            %t = irdl.is i8 irdl.operands(x: %t, y: %t) irdl.results(r: %t)
          }}
        }}""",
        """func.func @twice(%x: i8) -> i8 attributes {irdlvm.defines = "d.twice"} {
          %r = arith.addi %x, %x : i8
          return %r : i8
        }
        func.func @sum(%x: i8, %y: i8) -> i8 attributes {irdlvm.defines = "d.sum"} {
          %r = arith.addi %x, %y : i8
          return %r : i8
        }""",
    )


@pytest.mark.parametrize(
    ("parents", "used"), [("", "arith.subi"), ('irdlvm.parents = ["scf.if"]', "d.sum")]
)
def test_an_operation_that_needs_a_parent_is_used_only_where_it_has_it(parents, used):
    semantics = twice_with_a_bound_sum(parents)
    target = Target.of_names(semantics.context, ["d.sum", "arith.subi"])
    found = find_lowering(semantics, target, "d.twice")
    (proof,) = prove_patterns(semantics, semantics.context.parse(found.patterns).checked())
    assert (proof.verdict, f'"{used}"' in found.patterns) == ("proved", True)


def test_a_function_is_not_improved_with_an_operation_that_needs_a_parent():
    semantics = twice_with_a_bound_sum("")
    text = function("f", "(%x: i8) -> i8", "%r = arith.addi %x, %x : i8")
    target = Target.of_names(semantics.context, ["d.sum"])
    assert not improve(semantics, target, semantics.context.parse(text).checked()).remarks


def test_no_pattern_is_printed_with_an_operation_whose_verifier_looks_around():
    semantics = semantics_of(
        dialect(*(operation(name, "%t = irdl.is i32") for name in ("op", "new"))),
        cases(("", "addi")) + cases(("", "addi")).replace("d.op", "d.new").replace("@f0", "@new"),
    )
    target = Target.of_names(semantics.context, ["d.new"])
    assert find_lowering(semantics, target, "d.op").ok
    semantics.context.register_verifier("d.new", lambda op: op.parent_operation is None)
    found = find_lowering(semantics, target, "d.op", options=Options(timeout=2))
    assert not found.patterns
