import pytest
from support import run_cli
from support.patterns import (
    BITS,
    CMATH,
    binary,
    example,
    flags_for,
    fresh,
    names,
    patterns,
    pdl,
    semantics_of,
)

from irdlvm.rewrite.lowering import NotLowered, Proofs
from irdlvm.rewrite.reading import load_patterns
from irdlvm.targets import Target, load_target, load_target_text
from irdlvm.targets.lowering import lower_to
from irdlvm.targets.routes import Router


def machine(semantics, costs, facts=""):
    rules = "\n".join(
        f'irdl.operation @{name} attributes {{target.legal = ["arith.{name}"], '
        f"target.cost = {cost}}} {{}}"
        for name, cost in costs.items()
    )
    text = f"irdl.dialect @m attributes {{target.facts = {{{facts}}}}} {{ {rules} }}"
    return load_target_text(semantics.context, text)


def lowered(costs, rules, body="%r = arith.addi %a, %b : i1", type_="i1", checked=True, facts=""):
    semantics = semantics_of()
    text = f"func.func @f(%a: {type_}, %b: {type_}) -> {type_} {{\n{body}\nreturn %r : {type_} }}"
    program = semantics.context.parse(text, name="program.mlir")
    target = machine(semantics, costs, facts)
    return lower_to(target, Proofs(semantics, checked), program, patterns(semantics, rules))


def step(old, new, benefit=1):
    return binary(f"arith.{old}", f"arith.{new}", f"{old}_to_{new}", benefit)


# On i1, addi, subi and xori are one operation.
RING = step("addi", "subi", 9) + step("subi", "addi") + step("subi", "xori") + step("xori", "addi")


@pytest.mark.parametrize(
    ("costs", "result"),
    [
        ({"subi": 1, "xori": 1}, "subi"),
        ({"xori": 0}, "xori"),
        ({"addi": 50, "subi": 1}, "addi"),
    ],
)
def test_a_route_ends_at_the_first_legal_operation(costs, result):
    assert names(lowered(costs, RING)) == [f"arith.{result}"]


@pytest.mark.parametrize(("cost", "result"), [(1, "subi"), (3, "xori")])
def test_cost_decides_and_benefit_does_not(cost, result):
    rules = step("addi", "subi", 9) + step("addi", "xori")
    assert names(lowered({"subi": cost, "xori": 2}, rules)) == [f"arith.{result}"]


def test_a_pattern_costs_all_that_it_creates():
    twice = pdl(
        "%t = type; %x = operand; %y = operand; %root = arith.addi(%x, %y) -> %t",
        "%a = arith.xori(%x, %y); %b = arith.xori(%a, %y); %c = arith.xori(%b, %y); %c",
    )
    rules = twice + step("addi", "subi")
    assert names(lowered({"xori": 2, "subi": 5}, rules)) == ["arith.subi"]
    assert names(lowered({"xori": 2, "subi": 7}, rules)) == ["arith.xori"] * 3


def test_a_cheaper_route_that_is_wrong_is_not_taken():
    rules = step("addi", "muli") + step("muli", "andi") + step("addi", "xori")
    result = lowered({"andi": 1, "xori": 5}, rules)
    assert names(result) == ["arith.xori"]
    assert "@addi_to_muli at i1 is refuted" in result.warnings[0].message


def test_a_group_is_priced_by_what_it_saves():
    fused = pdl(
        "%t = type; %x = operand; %y = operand; %m = arith.muli(%x, %y) -> %t;"
        "%root = arith.addi(%m, %x) -> %t",
        "%n = arith.ori(%x, %y); %n",
    )
    rules = fused + step("addi", "xori") + step("muli", "andi")
    body = "%m = arith.muli %a, %b : i1\n%r = arith.addi %m, %a : i1"
    assert names(lowered({"xori": 2, "andi": 2, "ori": 3}, rules, body, checked=False)) == [
        "arith.ori"
    ]
    assert len(names(lowered({"xori": 2, "andi": 2, "ori": 5}, rules, body, checked=False))) == 2


@pytest.mark.parametrize(
    ("rules", "reason"),
    [
        ("", "it is not legal, and no pattern lowers it"),
        (
            step("addi", "subi") + step("subi", "xori"),
            "@addi_to_subi -> @subi_to_xori gives 'arith.xori(i1, i1) -> i1', which is not legal",
        ),
        (RING, "no pattern leads out of the cycle @addi_to_subi -> @subi_to_addi -> @addi_to_subi"),
        (step("addi", "ori"), "@addi_to_ori at i1 is refuted"),
    ],
)
def test_the_error_names_the_operation_and_the_missing_step(rules, reason):
    with pytest.raises(NotLowered) as failure:
        lowered({"ori": 1}, rules)
    headline = "program.mlir:2:6: error: cannot lower 'arith.addi(i1, i1) -> i1' for target 'm': "
    assert str(failure.value).startswith(headline + reason)


def test_proofs_use_the_index_width_of_the_target():
    through_i32 = pdl(
        "%t = type : index; %x = operand; %y = operand; %root = arith.addi(%x, %y) -> %t",
        "%w = type : i32; %a = arith.index_cast(%x) -> %w; %b = arith.index_cast(%y) -> %w;"
        "%z = arith.subi(%b, %b); %n = arith.subi(%z, %b); %s = arith.subi(%a, %n);"
        "%r = arith.index_cast(%s) -> %t; %r",
    )
    arguments = (
        {"index_cast": 0, "subi": 1},
        through_i32,
        "%r = arith.addi %a, %b : index",
        "index",
    )
    assert "arith.addi" not in names(lowered(*arguments, facts="index_width = 32"))
    with pytest.raises(NotLowered, match="refuted"):
        lowered(*arguments, facts="index_width = 64")


FLOATS = ["arith.mulf", "arith.addf", "arith.subf", "math.sqrt"]


def lower_cmath(program, legal, **options):
    semantics = example(CMATH)
    context = semantics.context
    rules = load_patterns(context, CMATH / "lower.pdl.mlir")
    return lower_to(
        Target.of_names(context, legal), semantics, context.parse(program), rules, **options
    )


def test_operations_that_only_fold_away_do_not_block_a_route():
    program = """func.func @f(%x: f32, %y: f32) -> f32 {
      %z = "cmath.make"(%x, %y) : (f32, f32) -> !cmath.complex<f32>
      %p = "cmath.mul"(%z, %z) : (!cmath.complex<f32>, !cmath.complex<f32>) -> !cmath.complex<f32>
      %n = "cmath.norm"(%p) : (!cmath.complex<f32>) -> f32
      return %n : f32
    }"""
    assert set(names(lower_cmath(program, FLOATS))) == set(FLOATS)


def test_expansion_takes_what_no_route_does():
    conorm = (CMATH / "conorm.mlir").read_text()
    with pytest.raises(NotLowered, match=r"cannot lower 'cmath\.re"):
        lower_cmath(conorm, FLOATS)
    assert "cmath" not in lower_cmath(conorm, FLOATS, expand=True).text
    assert "cmath.norm" in lower_cmath(conorm, [*FLOATS, "cmath.norm"], expand=True).text


def test_a_query_from_python():
    semantics = fresh(BITS)
    context = semantics.context
    target = load_target(context, BITS / "arith.target.mlir")
    router = Router(semantics, load_patterns(context, BITS / "lower.pdl.mlir"), target)
    route = router.route("bits.rotl", ["i32", "i32"])
    assert (route.cost, route.patterns) == (6, ["@rotl_to_shifts_i32"])
    assert router.route("arith.addi", ["i8", "i8"])[1:3] == (1, None)
    with pytest.raises(NotLowered):
        router.route("arith.addi", ["i16", "i16"])


def expected_values():
    def fshl(high, low, amount, width=32):
        return ((high << width | low) << amount % width) >> width & (1 << width) - 1

    def mix(state, word, amount):
        total = (state + word) % 2**32
        return fshl(fshl(total, total, amount) ^ fshl(word, word, -state), state, amount)

    first = mix(0x12345678, 0x0BADCAFE, 45)
    values = [(first, 32), (mix(first, 0x0BADCAFE, 0), 32), (fshl(0x35, 0x35, -3, 8), 8)]
    return [value - (value >> (width - 1) << width) for value, width in values]


@pytest.mark.parametrize(
    ("target", "left"), [("rotate", {"bits.rotl"}), ("funnel", {"bits.fshl"}), ("arith", set())]
)
def test_one_program_lowers_three_ways_to_the_same_values(target, left):
    files = ["--patterns", BITS / "lower.pdl.mlir", "--target", BITS / f"{target}.target.mlir"]
    done = run_cli("lower", *flags_for(BITS), *files, BITS / "program.mlir")
    assert (done.returncode, done.stderr) == (0, "")
    assert {word for word in done.stdout.split() if word.startswith("bits.")} == left
    lines = run_cli("run", *flags_for(BITS), "-", stdin=done.stdout).stdout.splitlines()
    assert [int(line.split()[0]) for line in lines] == expected_values()


def test_expanding_splits_types_though_every_operation_is_legal():
    semantics = example(CMATH)
    z = "!cmath.complex<f32>"
    program = semantics.context.parse(f"func.func @f(%z: {z}) -> {z} {{ return %z : {z} }}")
    target = Target.of_names(semantics.context, ["arith.addf"])
    assert "-> (f32, f32)" in lower_to(target, semantics, program, expand=True).text


def test_expanding_keeps_the_type_of_a_legal_operation_without_a_definition():
    semantics = semantics_of(
        (CMATH / "cmath.irdl.mlir").read_text(),
        "func.func private @z(!cmath.complex<f32>) -> (f32, f32) attributes {irdlvm.represents}",
    )
    program = semantics.context.parse_file(CMATH / "conorm.mlir")
    target = Target.of_names(semantics.context, ["cmath.*", "arith.*"])
    assert "cmath.norm" in names(lower_to(target, semantics, program, expand=True))
