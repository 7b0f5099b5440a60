import json
import pickle

import pytest
from support import ROOT, run_cli
from support.docs import code_blocks
from support.patterns import BITS, flags_for, fresh, semantics_of

import irdlvm
from irdlvm.diagnostics import LoadError
from irdlvm.ir import IntegerAttr
from irdlvm.targets import Target, load_target, load_target_text

MACHINE = """
irdl.dialect @hw {
  irdlvm.interface @timed { %n = irdl.base "#builtin.integer" irdl.attributes {"latency" = %n} }
}
irdl.dialect @m attributes {target.facts = {index_width = 32, vendor = "nobody"}} {
  irdl.operation @slow attributes {target.legal = ["arith.muli"], target.cost = 9} {}
  irdl.operation @fast attributes {target.legal = ["arith.muli", "arith.addi"], target.cost = 2} {
    %r = irdlvm.range to 16
    %narrow = irdlvm.width(%r)
    irdl.operands(lhs: %narrow, rhs: %narrow)
  }
  irdl.operation @equal attributes {target.legal = ["arith.cmpi"]} {
    %eq = irdl.is 0
    irdl.attributes {"predicate" = %eq}
  }
}
irdlvm.attach @hw::@timed to "arith.muli" values {latency = 3}
"""


@pytest.fixture(scope="module")
def machine():
    return load_target_text(semantics_of().context, MACHINE)


@pytest.mark.parametrize(
    ("name", "type_", "cost"),
    [
        ("arith.muli", "i8", 2),
        ("arith.muli", "i32", 9),
        ("arith.addi", "i16", 2),
        ("arith.addi", "i32", None),
        ("arith.addi", "f16", None),
        ("arith.subi", "i8", None),
    ],
)
def test_the_cheapest_rule_that_fits_gives_the_cost(machine, name, type_, cost):
    assert machine.cost(name, [type_, type_]) == cost
    assert machine.is_legal(name, [type_, type_], [type_]) is (cost is not None)


def test_a_rule_may_constrain_attributes(machine):
    costs = [
        machine.cost("arith.cmpi", ["i8"] * 2, None, {"predicate": IntegerAttr.get(n)})
        for n in (0, 1)
    ]
    assert costs == [1, None]


def test_constants_are_free_unless_listed(machine):
    value = {"value": IntegerAttr.get(1)}
    assert machine.cost("arith.constant", attributes=value) == 0
    assert (
        Target.of_names(machine.context, ["arith.*"]).cost("arith.constant", attributes=value) == 1
    )


def test_facts_and_attached_interfaces(machine):
    assert (machine.index_width, machine.facts["vendor"].value) == (32, "nobody")
    assert machine.context.interface_values("arith.muli", "hw.timed")["latency"].value == 3


def test_a_target_travels_to_another_context(machine):
    arrived = pickle.loads(pickle.dumps(machine))
    for context in (semantics_of().context, machine.context):
        assert arrived.bind(context).cost("arith.muli", ["i8", "i8"]) == 2


def test_three_targets_share_a_context():
    context = fresh(BITS).context
    targets = [
        load_target(context, BITS / f"{n}.target.mlir") for n in ("rotate", "funnel", "arith")
    ]
    assert [target.cost("bits.rotl", ["i8", "i8"]) for target in targets] == [1, None, None]


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('["arith.cmpi"]', '["arith.cmpii"]', "did you mean 'arith.cmpi'"),
        ('["arith.cmpi"]', "[3]", "names of operations in quotes"),
        ("target.cost = 9", "target.cost = -1", "0 or more"),
        ("target.cost = 9", "target.costs = 9", "did you mean 'target.cost'"),
        ("index_width = 32", "index_width = 0", "'index_width' must be"),
        ("@m ", "@math ", "needs another name"),
        ("target.", "other.", "is no target"),
        ("%eq = irdl.is 0", "%eq = irdl.is", "error"),
    ],
)
def test_a_malformed_target_is_refused_and_not_loaded(right, wrong, message):
    context = semantics_of().context
    with pytest.raises(LoadError, match=message):
        load_target_text(context, MACHINE.replace(right, wrong))
    assert context.dialect("hw") is None


def ask(*arguments, target="funnel"):
    files = ["--patterns", BITS / "lower.pdl.mlir", "--target", BITS / f"{target}.target.mlir"]
    return run_cli("target", *flags_for(BITS), *files, *arguments)


def test_the_command_shows_the_route():
    assert ask("bits.rotr", "i8").stdout.splitlines() == [
        "bits.rotr(i8, i8) -> i8: by @rotr_to_rotl_i8, cost 3",
        "  arith.constant() {value = 0 : i8} -> i8: legal, cost 0",
        "  arith.subi(i8, i8) -> i8: legal, cost 1",
        "  bits.rotl(i8, i8) -> i8: by @rotl_to_fshl, cost 2",
        "    bits.fshl(i8, i8, i8) -> i8: legal, cost 2",
    ]


def test_the_command_answers_in_json():
    answer = json.loads(
        ask("--format=json", "bits.rotl", "(i32, i32) -> i32", target="rotate").stdout
    )
    assert (answer["legal"], answer["cost"], answer["patterns"]) == (True, 1, [])
    refusal = ask("--format=json", "arith.muli", "i32")
    assert (refusal.returncode, json.loads(refusal.stdout)["cost"]) == (1, None)


@pytest.mark.parametrize(
    ("type_", "status", "message"),
    [("i16", 1, "no result types that follow"), ("1", 2, "expected types"), ("i8<", 2, "error")],
)
def test_the_command_refuses_types_that_do_not_fit(type_, status, message):
    done = ask("bits.rotl", type_)
    assert (done.returncode, message in done.stderr) == (status, True)


def test_the_command_lists_a_target():
    assert run_cli("target", "--legal", "arith.addi,arith.ori").stdout.splitlines()[1:] == [
        "  arith.addi: cost 1",
        "  arith.ori: cost 1",
    ]


def test_the_target_file_in_the_docs():
    (text,) = (x for language, _, x in code_blocks(ROOT / "docs/targets.md") if language == "mlir")
    target = load_target_text(irdlvm.Context(), text)
    assert [target.cost("arith.muli", [type_] * 2) for type_ in ("i32", "i64")] == [1, 20]
