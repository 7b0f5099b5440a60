import pytest
from support import run_cli
from support.mlir import mlir_run, needs_runner
from support.patterns import CMATH, example, flags_for, names, semantics_of

from irdlvm.diagnostics import DiagnosticError
from irdlvm.prove import Options, prove_modules
from irdlvm.rewrite.lowering import lower

ALIAS = "!c = !cmath.complex<f32> "


def parse(semantics, program):
    return semantics.context.parse(ALIAS + program if "!c" in program else program)


def expanded(program, semantics=None):
    semantics = semantics or example(CMATH)
    return lower(semantics, parse(semantics, program), expand=True)


def assert_same_meaning(program, semantics=None):
    semantics = semantics or example(CMATH)
    result = expanded(program, semantics)
    before, after = parse(semantics, program), parse(semantics, result.text)
    known = {op.attributes["sym_name"].value for op in before.root.children()}
    outcomes = prove_modules(semantics, before, after, Options())
    verdicts = {o.name.lstrip("@"): o.verdict for o in outcomes}
    assert {name: verdicts[name] for name in known} == dict.fromkeys(known, "proved")
    return result


def test_signatures_and_calls_are_expanded():
    result = assert_same_meaning("""
    func.func @square(%z: !c) -> !c {
      %p = "cmath.mul"(%z, %z) : (!c, !c) -> !c
      return %p : !c
    }
    func.func @f(%z: !c, %w: !cmath.complex<f64>) -> (f32, f64) {
      %p = call @square(%z) : (!c) -> !c
      %n = "cmath.im"(%p) : (!c) -> f32
      %m = "cmath.norm"(%w) : (!cmath.complex<f64>) -> f64
      return %n, %m : f32, f64
    }""")
    assert "cmath" not in result.text
    assert "(%arg0: f32, %arg1: f32, %arg2: f64, %arg3: f64) -> (f32, f64)" in result.text


def test_values_are_split_through_control_flow():
    result = assert_same_meaning("""
    func.func @f(%p: !c, %q: !c, %c: i1, %k: i32) -> !c {
      %0 = arith.constant 0 : index
      %1 = arith.constant 1 : index
      %2 = arith.constant 2 : index
      %chosen = arith.select %c, %p, %q : !c
      %a, %b = scf.for %i = %0 to %2 step %1 iter_args(%x = %chosen, %y = %q) -> (!c, !c) {
        scf.yield %y, %x : !c, !c
      }
      %poison = ub.poison : !c
      %either = scf.if %c -> !c { scf.yield %a : !c } else { scf.yield %poison : !c }
      cf.cond_br %c, ^middle(%k, %either : i32, !c), ^end(%b : !c)
    ^end(%r: !c):
      return %r : !c
    ^middle(%flag: i32, %m: !c):
      cf.switch %flag : i32, [default: ^end(%m : !c), 1: ^end(%p : !c), 2: ^end(%q : !c)]
    }""")
    assert "cmath" not in result.text


def test_function_values_and_argument_attributes_follow():
    text = expanded("""
    func.func private @g(!c {x.mark}, i8) -> (i8, !c {x.mark})
    func.func @f(%z: !c, %n: i8) -> i8 {
      %g = func.constant @g : (!c, i8) -> (i8, !c)
      %r:2 = func.call_indirect %g(%z, %n) : (!c, i8) -> (i8, !c)
      return %r#0 : i8
    }""").text
    assert "@g(f32 {x.mark}, f32 {x.mark}, i8) -> (i8, f32 {x.mark}, f32 {x.mark})" in text
    assert "cmath" not in text


DIALECT = """irdl.dialect @d {
  irdl.operation @scale {
    %t = irdl.base "!builtin.integer"  %n = irdlvm.type_of(%t)
    irdl.operands(x: %t)  irdl.results(y: %t)  irdl.attributes {"by" = %n}
  }
  irdl.operation @clip {
    %t = irdl.base "!builtin.integer"  irdl.operands(x: %t)  irdl.results(y: %t)
  }
  irdl.operation @sink { %t = irdl.any irdl.operands(x: %t) }
}"""
DEFINITIONS = """
func.func @helper(%x: i32) -> i32 {
  %minus_three = arith.constant -3 : i32
  %y = arith.addi %x, %minus_three : i32
  return %y : i32
}
func.func @scale(%x: i32, %by: i32 {irdlvm.attribute = "by"}) -> i32
    attributes {irdlvm.defines = "d.scale", irdlvm.generic = [i32]} {
  %clipped = "d.clip"(%x) : (i32) -> i32
  %shifted = call @helper(%clipped) : (i32) -> i32
  %y = arith.muli %shifted, %by : i32
  return %y : i32
}
func.func @clip(%x: i32) -> i32 attributes {irdlvm.defines = "d.clip", irdlvm.generic = [i32]} {
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^low, ^high
^low:
  return %zero : i32
^high:
  return %x : i32
}"""


def test_attributes_helpers_and_branching_definitions():
    program = """func.func @helper(%x: i8, %y: i16) -> (i8, i8, i16) {
      %a = "d.scale"(%x) {by = 5 : i8} : (i8) -> i8
      %b = "d.scale"(%a) {by = -7 : i8} : (i8) -> i8
      %c = "d.scale"(%y) {by = 300 : i16} : (i16) -> i16
      return %a, %b, %c : i8, i8, i16
    }"""
    result = assert_same_meaning(program, semantics_of(DIALECT, DEFINITIONS))
    assert result.text.count("func.func private") == 4  # Two functions at two types.
    assert not any(name.startswith("d.") for name in names(result))


@pytest.mark.parametrize(
    ("program", "message"),
    [
        ("func.func private @f(tuple<!c>)", "cannot expand the type inside 'tuple<"),
        ('func.func @f(%z: !c) { "d.sink"(%z) : (!c) -> () return }', "'d.sink' uses it"),
        (
            'func.func @f(%z: i8) { "d.sink"(%z) : (i8) -> () return }',
            "'d.sink': it has no semantics",
        ),
    ],
)
def test_what_cannot_be_expanded_is_named(program, message):
    irdl, meaning = ((CMATH / f"cmath.{kind}.mlir").read_text() for kind in ("irdl", "semantics"))
    with pytest.raises(DiagnosticError, match=message) as failure:
        expanded(program, semantics_of(irdl + DIALECT, meaning))
    assert failure.value.exit_status == 3
    assert failure.value.diagnostics[0].location.line == 1


MAIN = """
func.func @bits() -> i32 {
  %a = arith.constant 0.1 : f32
  %b = arith.constant -2.7 : f32
  %c = arith.constant 31.9 : f32
  %p = "cmath.make"(%a, %b) : (f32, f32) -> !cmath.complex<f32>
  %q = "cmath.make"(%c, %a) : (f32, f32) -> !cmath.complex<f32>
  %n = call @conorm(%p, %q) : (!cmath.complex<f32>, !cmath.complex<f32>) -> f32
  %bits = arith.bitcast %n : f32 to i32
  return %bits : i32
}
"""


@needs_runner
@pytest.mark.parametrize("patterns", [[], ["--patterns", CMATH / "lower.pdl.mlir"]])
def test_the_expanded_conorm_gives_the_same_bits_under_mlir_runner(patterns):
    program = (CMATH / "conorm.mlir").read_text() + MAIN
    interpreted = run_cli("run", *flags_for(CMATH), "--entry", "bits", "-", stdin=program)
    text = run_cli("lower", *flags_for(CMATH), *patterns, "--expand", "-", stdin=program).stdout
    text = mlir_run(text, ["--convert-to-llvm"], "-e", "bits", "--entry-point-result=i32")
    assert text.split()[0] == interpreted.stdout.split()[0]
    assert 0x42AC0000 < int(text) < 0x42AD0000  # About 86.19.
