import pytest
from support import run_cli
from support.mlir import mlir_output, needs_mlir
from support.patterns import (
    BITS,
    CMATH,
    binary,
    example,
    flags_for,
    names,
    patterns,
    pdl,
    semantics_of,
)

from irdlvm.diagnostics import DiagnosticError
from irdlvm.rewrite.lowering import Proofs, lower

XY = "%t = type; %x = operand; %y = operand; "


def function(*lines, type_="i8"):
    body = "\n".join(lines)
    return f"func.func @f(%a: {type_}, %b: {type_}) -> {type_} {{\n{body}\nreturn %r : {type_}\n}}"


def lowered(rules, program, checked=True, semantics=None):
    semantics = semantics or example(CMATH)
    module = semantics.context.parse(program, name="program.mlir")
    return lower(Proofs(semantics, checked), module, patterns(semantics, rules))


def refused(*arguments, **options):
    with pytest.raises(DiagnosticError) as failure:
        lowered(*arguments, **options)
    return failure.value


ADD = function("%r = arith.addi %a, %b : i8")


def test_a_product_is_lowered_and_its_parts_folded():
    program = """func.func @f(%x: f32, %y: f32) -> f32 {
      %z = "cmath.make"(%x, %y) : (f32, f32) -> !cmath.complex<f32>
      %p = "cmath.mul"(%z, %z) : (!cmath.complex<f32>, !cmath.complex<f32>) -> !cmath.complex<f32>
      %n = "cmath.norm"(%p) : (!cmath.complex<f32>) -> f32
      return %n : f32
    }"""
    result = lowered((CMATH / "lower.pdl.mlir").read_text(), program)
    assert "cmath" not in result.text
    assert result.applied == {
        "@lower_norm": 1,
        "@lower_mul_f32": 1,
        "@re_of_make": 3,
        "@im_of_make": 3,
    }
    assert all(outcome.proved for outcome in result.outcomes)


@pytest.mark.parametrize(
    ("benefits", "winner"), [((1, 2), "xori"), ((2, 1), "ori"), ((1, 1), "ori")]
)
def test_the_higher_benefit_wins_and_then_the_earlier_pattern(benefits, winner):
    rules = binary("arith.addi", "arith.ori", "a", benefits[0])
    rules += binary("arith.addi", "arith.xori", "b", benefits[1])
    assert names(lowered(rules, ADD, checked=False)) == [f"arith.{winner}"]


def test_benefit_counts_across_operations():
    rules = binary("arith.muli", "arith.andi", "inner", 5) + pdl(
        XY + "%m = arith.muli(%x, %y) -> %t; %root = arith.addi(%m, %x) -> %t", "%x", "outer", 1
    )
    program = function("%m = arith.muli %a, %b : i8", "%r = arith.addi %m, %a : i8")
    assert names(lowered(rules, program, checked=False)) == ["arith.andi", "arith.addi"]
    assert names(lowered(rules.replace("(1)", "(9)"), program, checked=False)) == []


def test_only_the_instances_that_are_applied_need_a_proof():
    rules = binary("arith.addi", "arith.xori")
    assert names(lowered(rules, ADD.replace("i8", "i1"))) == ["arith.xori"]
    failure = refused(rules, ADD)
    assert failure.exit_status == 1
    assert "@p at i8 is refuted" in str(failure)
    assert "program.mlir:2:6: note: it would rewrite this 'arith.addi'" in str(failure)
    assert failure.outcomes[0].counterexample


def test_an_instance_is_proved_with_its_actual_attributes():
    match = (
        '%t = type; %x = operand; %v = attribute; %c = arith.constant() {"value" = %v} -> %t;'
        "%root = arith.addi(%x, %c) -> %t"
    )

    def program(constant):
        return function(f"%c = arith.constant {constant} : i8", "%r = arith.addi %a, %c : i8")

    assert names(lowered(pdl(match, "%x"), program(0))) == []
    assert refused(pdl(match, "%x"), program(1)).exit_status == 1


def test_equal_instances_are_proved_once():
    lines = [f"%v{n + 1} = arith.addi %v{n}, %b : i1" for n in range(3000)]
    program = function(
        "%v0 = arith.andi %a, %b : i1", *lines, "%r = arith.ori %v3000, %a : i1", type_="i1"
    )
    result = lowered(binary("arith.addi", "arith.xori"), program)
    assert (result.applied["@p"], len(result.outcomes)) == (3000, 1)


def test_an_attribute_without_semantics_is_refused():
    program = function("%r = arith.addi %a, %b {saturate} : i1", type_="i1")
    failure = refused(binary("arith.addi", "arith.xori"), program)
    assert failure.exit_status == 3
    assert "'saturate'" in str(failure)


def test_a_dialect_without_semantics_needs_unchecked():
    semantics = semantics_of((BITS / "bits.irdl.mlir").read_text())
    rules, program = binary("bits.rotl", "arith.shli"), function("%r = bits.rotl %a, %b : i8")
    assert refused(rules, program, semantics=semantics).exit_status == 3
    assert names(lowered(rules, program, False, semantics)) == ["arith.shli"]


def test_unchecked_still_refuses_invalid_ir_at_the_pattern():
    failure = refused(binary("arith.addi", "arith.addf"), ADD, checked=False)
    assert failure.diagnostics[0].location.file == "patterns.mlir"
    assert "builds invalid IR" in str(failure)


def test_the_result_is_verified():
    match = XY + "%inner = arith.muli(%x, %y) -> %t; %root = arith.addi(%inner, %y) -> %t"
    rules = pdl(match, "%n = arith.ori(%x, %y); replace %inner_op with (%n : !pdl.value)")
    program = function(
        "%m = arith.muli %a, %b : i8",
        "%early = arith.xori %m, %a : i8",
        "%s = arith.addi %m, %b : i8",
        "%r = arith.subi %s, %early : i8",
    )
    assert "the lowered program does not verify" in str(refused(rules, program, checked=False))


@pytest.mark.parametrize(
    ("rules", "cycle"),
    [
        (binary("arith.addi", "arith.addi", "swap", operands="%y, %x"), "@swap -> @swap"),
        (
            binary("arith.addi", "arith.ori", "entry")
            + binary("arith.ori", "arith.xori", "there")
            + binary("arith.xori", "arith.ori", "back"),
            "@there -> @back -> @there",
        ),
        (
            pdl(
                XY + "%root = arith.addi(%x, %y) -> %t",
                "%l = arith.addi(%x, %x); %n = arith.addi(%l, %y); %n",
                "grow",
            ),
            "@grow -> @grow",
        ),
        (
            pdl(XY + "%root = arith.addi(%x, %y) -> %t", "%n = arith.ori(%x, %y)", "idle"),
            "@idle -> @idle",
        ),
    ],
)
def test_patterns_that_never_stop_are_named(rules, cycle):
    assert f"the cycle {cycle} goes on" in str(refused(rules, ADD, checked=False))


def test_a_long_chain_that_ends_is_no_cycle():
    match = XY + "%inner = arith.ori(%x, %y) -> %t; %root = arith.ori(%inner, %y) -> %t"
    lines = [f"%v{n + 1} = arith.ori %v{n}, %b : i8" for n in range(1500)]
    program = function("%v0 = arith.ori %a, %b : i8", *lines, "%r = arith.ori %v1500, %b : i8")
    assert names(lowered(pdl(match, "%n = arith.ori(%x, %y); %n"), program)) == ["arith.ori"]


def test_dead_operations_go_only_if_they_are_pure():
    program = """func.func private @effect() -> i8
    func.func @f(%x: f32, %c: i1) {
      %called = call @effect() : () -> i8
      %sum = arith.addf %x, %x : f32
      %z = "cmath.make"(%sum, %x) : (f32, f32) -> !cmath.complex<f32>
      scf.if %c { %y = arith.negf %x : f32 }
      scf.if %c { cf.assert %c, "stays" }
      return
    }"""
    assert names(lowered("", program)) == ["func.call", "scf.if", "cf.assert", "scf.yield"]
    bare = semantics_of((CMATH / "cmath.irdl.mlir").read_text())
    assert "cmath.make" in names(lowered("", program, False, bare))


def test_a_matched_operation_with_another_use_stays():
    rules = pdl(XY + "%s = arith.addi(%x, %y) -> %t; %root = arith.subi(%s, %y) -> %t", "%x")
    program = function(
        "%s = arith.addi %a, %b : i8", "%d = arith.subi %s, %b : i8", "%r = arith.muli %d, %s : i8"
    )
    assert names(lowered(rules, program)) == ["arith.addi", "arith.muli"]
    erasing = rules.replace("replace", "erase %s_op\nreplace")
    assert "erases 'arith.addi', whose result is still used" in str(refused(erasing, program))


@pytest.mark.parametrize("flags", ["none", "nsz", "fast"])
def test_flags_on_an_operation_that_stays_do_not_block_a_right_pattern(flags):
    match = XY + "%s = arith.negf(%x) -> %t; %root = arith.subf(%y, %s) -> %t"
    program = function(
        f"%s = arith.negf %a fastmath<{flags}> : f32",
        f"%d = arith.subf %b, %s fastmath<{flags}> : f32",
        "%r = arith.mulf %d, %s : f32",
        type_="f32",
    )
    result = lowered(pdl(match, "%n = arith.addf(%y, %x); %n"), program)
    assert names(result) == ["arith.negf", "arith.addf", "arith.mulf"]


def test_an_assertion_that_stays_does_not_block_a_right_pattern():
    semantics = semantics_of(
        "irdl.dialect @d { irdl.operation @checked {"
        "%t = irdl.is i1 irdl.operands(x: %t) irdl.results(y: %t) } }",
        """func.func @checked(%x: i1) -> i1 attributes {irdlvm.defines = "d.checked"} {
          cf.assert %x, "false"
          return %x : i1
        }""",
    )
    match = "%t = type; %x = operand; %c = d.checked(%x) -> %t; %root = arith.andi(%c, %c) -> %t"
    body = '%c = "d.checked"(%a) : (i1) -> i1', "%r = arith.andi %c, %c : i1"
    result = lowered(pdl(match, "%x"), function(*body, type_="i1"), semantics=semantics)
    assert names(result) == ["d.checked"]


def test_a_pattern_may_match_the_users_of_a_value():
    match = XY + "%root = arith.muli(%x, %y) -> %t; %wide = arith.mului_extended(%x, %y) -> %t, %t"
    program = function(
        "%low, %high = arith.mului_extended %a, %b : i8",
        "%m = arith.muli %a, %b : i8",
        "%r = arith.xori %m, %high : i8",
    )
    assert names(lowered(pdl(match, "%wide"), program)) == ["arith.mului_extended", "arith.xori"]


def test_native_code_stops_a_lowering_only_where_it_would_be_called():
    match = XY + '%root = arith.addi(%x, %y) -> %t; apply_native_constraint "Zero"(%y : !pdl.value)'
    assert refused(pdl(match, "%x"), ADD, checked=False).exit_status == 3
    assert names(lowered(pdl(match, "%x"), ADD.replace("addi", "muli"))) == ["arith.muli"]


@needs_mlir
def test_mlir_opt_applies_the_patterns_to_the_same_effect():
    rules = (CMATH / "lower.pdl.mlir").read_text()
    # mlir-opt creates operations only of dialects that the input has loaded.
    program = (CMATH / "conorm.mlir").read_text() + function("%r = math.sqrt %a : f32", type_="f32")
    theirs = mlir_output(
        f"module @patterns {{ {rules} }} module @ir {{ {program} }}",
        f"--irdl-file={CMATH / 'cmath.irdl.mlir'}",
        "-test-pdl-bytecode-pass",
    )
    ours = lowered(rules, f"module {{ module @ir {{ {program} }} }}").text
    assert ours.split() == theirs.split()


def test_an_unregistered_operation_keeps_its_aliases():
    semantics = semantics_of(allow_unregistered=True)
    program = '#a = 5 : i8\n"other.op"() {k = #other.wrap<#a>} : () -> ()\n' + ADD
    assert "#a = 5 : i8" in lowered("", program, semantics=semantics).text


def test_the_command_prints_the_lowered_program():
    files = ["--patterns", CMATH / "lower.pdl.mlir", CMATH / "conorm.mlir"]
    done = run_cli("lower", *flags_for(CMATH), *files)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("math.sqrt") == 2


def test_a_refusal_shows_the_counterexample_and_keeps_the_output_file(tmp_path):
    rules, output = tmp_path / "wrong.mlir", tmp_path / "out.mlir"
    rules.write_text(binary("arith.addi", "arith.xori"))
    output.write_text("earlier")
    done = run_cli("lower", "--patterns", rules, "-o", output, "-", stdin=ADD)
    assert (done.returncode, done.stdout, output.read_text()) == (1, "", "earlier")
    assert "inputs:" in done.stderr


@pytest.mark.parametrize("flags", [[], ["--patterns", CMATH / "conorm.mlir"]])
def test_the_command_needs_something_to_do(flags):
    assert run_cli("lower", *flags_for(CMATH), *flags, "-", stdin=ADD).returncode == 2


@pytest.mark.parametrize("name", ["fence", "outer"])
def test_an_unused_operation_is_not_dropped_by_a_definition_that_does_not_fit(name):
    irdl = """irdl.dialect @d {
      irdl.operation @fence { %t = irdl.any irdl.operands(x: %t) }
      irdl.operation @outer { %t = irdl.any irdl.operands(x: %t) }
    }"""
    definitions = """func.func @fence(%x: i8) attributes {irdlvm.defines = "d.fence"} { return }
    func.func @outer(%x: i8) attributes {irdlvm.defines = "d.outer", irdlvm.generic = [i8]} {
      "d.fence"(%x) : (i8) -> ()
      return
    }"""
    semantics = semantics_of(irdl, definitions)
    for type_, left in (("i8", []), ("i32", [f"d.{name}"])):
        program = f'func.func @f(%x: {type_}) {{ "d.{name}"(%x) : ({type_}) -> ()\nreturn }}'
        assert names(lower(semantics, semantics.context.parse(program))) == left
