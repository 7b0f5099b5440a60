"""An operation for each type: what it allows, what it means, and the patterns to it."""

import pytest
from support import EXAMPLES, run_cli

import irdlvm
from irdlvm.generate import Generator
from irdlvm.semantics import Semantics
from irdlvm.specialize import specialize

CMATH = EXAMPLES / "cmath"
FLOAT = '%t = irdlvm.class "float"\n'
UNARY = f"{FLOAT}irdl.operands(x: %t)\nirdl.results(y: %t)"


def specialized(body, types, meaning="", more="", attributes=""):
    """The result, and a new context that has its dialect."""
    context = irdlvm.Context()
    head = f"irdl.operation @op attributes {{{attributes}}}"
    context.load_text(f"irdl.dialect @d {{\n{more}\n{head} {{\n{body}\n}}\n}}")
    semantics = Semantics(context)
    semantics.load_text(meaning)
    made = specialize(semantics, "d", types)
    after = irdlvm.Context()
    after.load_text(made.dialect)
    return made, after


def accepts(context, name, operands, results, **attributes):
    groups = ([*map(context.attribute, types)] for types in (operands, results))
    values = {key: context.attribute(text) for key, text in attributes.items()}
    return context.check_operation(name, *groups, values).ok


def messages(made):
    return [each.message for each in made.left]


def test_cmath_is_converted_and_computes_the_same(tmp_path):
    types = ["--type", "f32", "--type", "f64"]
    done = run_cli("specialize", CMATH / "cmath.irdl.mlir", *types, "-o", tmp_path, "-j1")
    assert done.returncode == 0
    assert done.stderr == "cmath: 10 new operations; 10 of 10 patterns proved.\n"
    files = ["--irdl-file", "cmath.irdl.mlir", "--semantics", "cmath.semantics.mlir"]
    proved = run_cli("prove", *files, "cmath.pdl.mlir", "-j1", cwd=tmp_path)
    assert proved.returncode == 0 and proved.stdout.count(": proved") == 10
    lowering = ["--patterns", "cmath.pdl.mlir", CMATH / "conorm.mlir", "-j1"]
    lowered = run_cli("lower", *files, *lowering, cwd=tmp_path).stdout
    assert "cmath.norm_f32" in lowered and '"cmath.norm"' not in lowered
    running = ["--entry", "conorm", "-", "(3, 4)", "(5, 12)"]
    assert run_cli("run", *files, *running, stdin=lowered, cwd=tmp_path).stdout == "65.0\n"


def test_without_a_folder_the_dialect_is_printed():
    done = run_cli("specialize", CMATH / "cmath.irdl.mlir", "--type", "f64")
    assert done.returncode == 0 and "@norm_f64" in done.stdout and "_f32" not in done.stdout


def test_the_inputs_are_not_overwritten(tmp_path):
    (path := tmp_path / "cmath.irdl.mlir").write_text(text := (CMATH / path.name).read_text())
    for output in (tmp_path, path):
        assert run_cli("specialize", path, "--type", "f32", "-o", output, "-j1").returncode == 2
    assert path.read_text() == text and [*tmp_path.iterdir()] == [path]


@pytest.mark.parametrize(
    ("type_", "message"),
    [("f3", "error"), ("3", "is not a type"), ("i8", "can be specialised for i8")],
)
def test_a_useless_type_is_an_error(type_, message):
    done = run_cli("specialize", CMATH / "cmath.irdl.mlir", "--type", type_)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_a_copy_allows_only_its_type():
    made, context = specialized(UNARY, ["f32", "i8", "f16"])
    assert made.operations == {"d.op": ["d.op_f32", "d.op_f16"]}
    assert accepts(context, "d.op_f16", ["f16"], ["f16"])
    assert not accepts(context, "d.op_f16", ["f32"], ["f32"])
    assert messages(made)[0] == "no operation of 'd' can be specialised for i8"


def test_without_semantics_no_pattern_is_called_proved():
    made, _ = specialized(UNARY, ["f32"])
    assert not made.patterns and "@to_op_f32" in made.unproved
    assert made.left[0].notes[0].message == "'d.op' has no semantics"


def test_independent_types_are_combined_as_far_as_rules_allow():
    body = f'{FLOAT}%u = irdlvm.class "float"\nirdl.operands(x: %t)\nirdl.results(y: %u)\n'
    made, _ = specialized(f'{body}irdlvm.rule "x.width < y.width"', ["f16", "f32", "f64"])
    assert made.operations["d.op"] == ["d.op_f16_f32", "d.op_f16_f64", "d.op_f32_f64"]


def test_a_scalar_does_not_stand_for_its_vectors():
    body = f"{FLOAT}%v = irdlvm.elementwise(%t)\nirdl.operands(x: %v)"
    made, context = specialized(body, ["f32", "vector<4xf32>"])
    assert made.operations["d.op"] == ["d.op_f32", "d.op_vector_4xf32"]
    assert not accepts(context, "d.op_f32", ["vector<4xf32>"], [])


def test_a_shape_stays_open_and_has_no_pattern():
    body = f'{FLOAT}%s = irdl.any\n%v = irdl.parametric "builtin.tensor"<%s, %t>\n'
    made, context = specialized(f"{body}irdl.operands(x: %v)", ["f32"])
    assert accepts(context, "d.op_f32", ["tensor<?x3xf32>"], [])
    assert not accepts(context, "d.op_f32", ["tensor<3xf64>"], [])
    assert "only partly fixed" in messages(made)[0]


def test_a_group_that_takes_none_of_the_types_stays_as_it_was():
    body = f"{FLOAT}%a = irdl.is i8\n%b = irdl.is index\n%n = irdl.any_of(%a, %b)\n"
    meaning = """func.func @f(%x: f32, %n: i8) -> f32
        attributes {irdlvm.defines = "d.op", irdlvm.generic = [f32, i8]} { return %x : f32 }"""
    made, context = specialized(
        f"{body}irdl.operands(x: %t, n: %n)\nirdl.results(y: %t)", ["f64"], meaning
    )
    assert [accepts(context, "d.op_f64", ["f64", n], ["f64"]) for n in ("i8", "index", "i1")] == [
        *(True, True, False)
    ]
    assert made.left == [] and "@to_op_f64" in made.patterns


def test_attributes_are_copied_and_stay_tied_to_the_type():
    body = f"""{UNARY}
        %by = irdl.parametric "#builtin.float"<%t>
        %unit = irdl.is unit
        irdl.attributes {{"by" = %by, "hint" = optional %unit}}"""
    meaning = """func.func @f(%x: f32, %by: f32 {irdlvm.attribute = "by"}) -> f32 attributes {
        irdlvm.defines = "d.op", irdlvm.generic = [f32], irdlvm.ignores = ["hint"]} {
      %y = arith.mulf %x, %by : f32
      return %y : f32
    }"""
    made, context = specialized(body, ["f64"], meaning)
    assert [(x.name, x.verdict) for x in made.results] == [
        ("@to_op_f64", "proved"),
        ("@to_op_f64_with_hint", "proved"),
    ]
    assert accepts(context, "d.op_f64", ["f64"], ["f64"], by="2.0 : f64")
    assert not accepts(context, "d.op_f64", ["f64"], ["f64"], by="2.0 : f32")


def test_each_copy_gets_the_definition_for_its_type():
    meaning = "".join(
        f"""func.func @{type_}(%x: {type_}) -> {type_} attributes {{irdlvm.defines = "d.op"}} {{
          %y = {operation} %x : {type_}
          return %y : {type_}
        }}"""
        for type_, operation in (("f32", "arith.negf"), ("f64", "math.absf"))
    )
    made, _ = specialized(UNARY, ["f32", "f64", "f16"], meaning)
    assert [x.verdict for x in made.results] == ["proved", "proved", "undecided"]
    assert made.semantics.count("d.op_f32") == made.semantics.count("d.op_f64") == 1


def test_a_built_in_meaning_is_passed_on():
    made = specialize(irdlvm.Context(), "index", ["i8"])
    assert made.operations["index.casts"] == ["index.casts_i8_any", "index.casts_any_i8"]
    assert made.left == [] and len(made.results) == 4


def test_a_copy_has_the_interfaces_of_its_original_and_a_free_name():
    more = 'irdlvm.interface @cheap {}\nirdlvm.attach @d::@cheap to "d.op"\nirdl.operation @op_f32'
    _, context = specialized(UNARY, ["f32"], more=more)
    assert context.implementers("d.cheap") == ["d.op", "d.op_f32_2"]


def test_what_cannot_be_copied_is_named():
    context = irdlvm.Context()
    context.load(EXAMPLES / "tiny/tiny.irdl.mlir")
    made = specialize(context, "tiny", ["i32", "i64"], with_patterns=False)
    named = [message.split("'")[1] for message in messages(made)]
    assert named == ["tiny.return", "tiny.repeat", "tiny.next", "tiny.goto", "tiny.if"]
    assert made.operations["tiny.write"] == ["tiny.write_i32", "tiny.write_i64"]


def test_a_copy_allows_nothing_that_its_original_does_not():
    context = irdlvm.Context()
    context.load(EXAMPLES.parent / "tests/export/hard.irdl.mlir")
    made = specialize(context, "class", ["f32", "i32"], with_patterns=False)
    originals = {new: old for old, names in made.operations.items() for new in names}
    generator = Generator(context, ["class"], operations=originals)
    assert len(generator.operations) == len(originals) > 10
    text = generator.program(ops=200).generic
    for new, old in originals.items():
        text = text.replace(f'"{new}"', f'"{old}"')
    assert context.verify(text).ok
