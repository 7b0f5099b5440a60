import re
from pathlib import Path

import pytest
from support import PUBLIC, needs_public
from support.mlir import (
    UNREGISTERED,
    mlir_chunks,
    mlir_opt,
    needs_mlir,
)

import irdlvm
from irdlvm.interp import MAX_NESTING
from irdlvm.printer import print_ir

STOCK = Path(__file__).with_name("stock.mlir").read_text()


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context(allow_unregistered=True)


def reprint(context, text, **options):
    module = context.parse(text, "<stdin>")
    return print_ir(module.checked(), context, resources=module.resources, **options)


def evenly_spaced(text):
    """mlir-opt leaves a space at the end of some lines or after a bracket, and doubles a few."""
    text = text.replace("[ ", "[")
    return [re.sub(r"(?<=\S) +", " ", line).rstrip() for line in text.strip().splitlines()]


@needs_mlir
@pytest.mark.parametrize("generic", [False, True])
def test_the_layout_is_that_of_mlir(context, generic):
    expected = mlir_opt(STOCK, UNREGISTERED, *["--mlir-print-op-generic"] * generic).stdout
    assert evenly_spaced(reprint(context, STOCK, generic=generic)) == evenly_spaced(expected)


LOCATED = """
func.func @f(%x: i32, %y: i32 loc("y")) {
  %0 = "a.b"() ({
  ^bb0(%z: i1 loc(callsite("z" at "f":1:1))):
    "a.c"() {at = loc("f":2:2)} : () -> () loc("f":2:2)
  }) : () -> i32 loc(fused<"m">["f":1:1, "g":3:3])
  return loc(unknown)
}
"""


@needs_mlir
@pytest.mark.parametrize("local_scope", [False, True])
def test_locations_print_as_in_mlir(context, local_scope):
    flags = ["--mlir-print-debuginfo", *["--mlir-print-local-scope"] * local_scope]
    ours = reprint(context, LOCATED, debug_info=True, local_scope=local_scope)
    assert ours.strip() == mlir_opt(LOCATED, UNREGISTERED, *flags).stdout.strip()


@pytest.mark.parametrize("generic", [False, True])
@pytest.mark.parametrize("debug_info", [False, True])
def test_printing_keeps_the_program(context, generic, debug_info):
    printed = reprint(context, STOCK, generic=generic, debug_info=debug_info)
    assert reprint(context, printed, generic=True) == reprint(context, STOCK, generic=True)


@needs_mlir
@needs_public
def test_mlir_reads_the_printed_public_files_as_the_same_programs(context):
    paths = sorted((PUBLIC / "xdsl-generic").glob("*.mlir"))
    texts = [path.read_text() for path in paths]
    printed = []
    for text in texts:
        module = context.parse(text)
        is_valid = module.report.ok
        printed.append(
            print_ir(module.root, context, resources=module.resources) if is_valid else "?"
        )
    expected = mlir_chunks(texts, UNREGISTERED, "--mlir-print-op-generic")
    found = mlir_chunks(printed, UNREGISTERED, "--mlir-print-op-generic")
    differing = [p.name for p, a, b in zip(paths, expected, found, strict=True) if a != b]
    assert len(paths) > 400
    assert differing == [
        # We refuse an operation that has a property and an attribute of one name.
        "dialects__llvm__arith_vector_types.0.mlir",
        "dialects__llvm__arithmetic.0.mlir",
        "dialects__scf__parallel_bounds.0.mlir",  # We refuse its too few steps.
    ]


def test_the_deepest_regions_print(context):
    depth = MAX_NESTING - 2
    for opening, closing in (('"a.b"() ({', "}) : () -> ()"), ("builtin.module {", "}")):
        printed = reprint(context, opening * depth + closing * depth)
        assert printed.count("{") >= depth
        assert reprint(context, printed) == printed


def test_types_that_double_get_aliases(context):
    aliases = "".join(f"!t{i + 1} = tuple<!t{i}, !t{i}>\n" for i in range(60))
    text = f'!t0 = i32\n{aliases}"a.b"() : () -> !t60'
    printed = reprint(context, text)
    assert len(printed) < 5 * len(text)
    types = [next(context.parse(t).root.children()).results[0].type for t in (text, printed)]
    assert types[0] is types[1]


@pytest.mark.parametrize(
    "use",
    [
        '"a.b"() {s = #long} : () -> ()',
        '"cf.assert"(%c) <{msg = #long}> : (i1) -> ()',
        '"func.func"() <{sym_name = "fN", sym_visibility = "private", function_type = !long}>'
        " ({}) : () -> ()",
    ],
)
def test_a_long_attribute_is_not_repeated_without_bound(context, use):
    text = (
        f'#long = "{"x" * 50_000}"\n!long = ({"i1, " * 5_000}i1) -> ()\n%c = "a.c"() : () -> i1\n'
    )
    text += "\n".join(use.replace("N", str(number)) for number in range(1000))
    assert len(reprint(context, text)) < 6_000_000


def test_a_fragment_names_the_values_from_outside(context):
    root = context.parse("func.func @f(%x: i32) { %y = arith.addi %x, %x : i32 \n return }").root
    addition = next(each for each in root.walk() if each.name == "arith.addi")
    assert print_ir(addition, context) == "%0 = arith.addi %outer0, %outer0 : i32\n"


def test_names_stay_text(context):
    text = r'"a.b\22\0A"() {"k\22" = @"s\0A"} : () -> ()'
    assert text in reprint(context, text)


def test_aliases_in_opaque_text_keep_their_meaning(context):
    kept = "#map = affine_map<(d0) -> (d0 + 1)>\n!t = !a.t<#map>\n#self = #a.a<#self, !t>\n"
    use = '"a.b"() {m = affine_map<(d0) -> (d0)>, s = #self} : () -> ()'
    printed = reprint(context, f"#unused = 1\n{kept}{use}")
    assert printed.startswith(kept + "#map1 = affine_map<(d0) -> (d0)>\nmodule {")


def test_an_implicit_terminator_with_attributes_is_kept(context):
    text = '%c = "a.c"() : () -> i1 scf.if %c { scf.yield {a.b} }'
    assert "scf.yield {a.b}" in reprint(context, text)
