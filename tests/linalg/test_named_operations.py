"""The loops and the bodies of linalg's named operations are those that MLIR gives them."""

import itertools

import pytest
from support.mlir import mlir_chunks, mlir_generic, needs_mlir
from support.samples import SAMPLES, outline

import irdlvm
from irdlvm.dialects.linalg.loops import loops_of
from irdlvm.printer import print_ir

ELEMENTS = ["i1", "i8", "ui8", "i32", "index", "f16", "bf16", "f32", "complex<f32>", "complex<f64>"]


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context()


def all_loops(text, context):
    found = (loops_of(op, context) for op in context.parse(text).checked().walk())
    return [loops for loops in found if loops]


def test_the_loops_of_a_convolution_have_its_stride_and_dilation(context):
    [loops] = all_loops(
        """func.func @f(%x: memref<1x9x2xf32>, %k: memref<2x2xf32>, %y: memref<1x4x2xf32>) {
          linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>}
              ins(%x, %k : memref<1x9x2xf32>, memref<2x2xf32>) outs(%y : memref<1x4x2xf32>)
          return
        }""",
        context,
    )
    assert [[str(e) for e in each.results] for each in loops.indexing_maps] == [
        ["d0", "d1 * 2 + d3", "d2"],
        ["d3", "d2"],
        ["d0", "d1", "d2"],
    ]
    assert loops.iterator_types == ("parallel", "parallel", "parallel", "reduction")


@needs_mlir
def test_loops_are_those_of_the_generic_operation_that_mlir_makes(context):
    texts = [x for name, x in SAMPLES.items() if "linalg" in name and "linalg.pack" not in x]
    texts = mlir_chunks(texts, "--one-shot-bufferize")  # The pass would drop unused tensors.
    generalized = mlir_chunks(texts, "--linalg-generalize-named-ops")
    ours = [loops for text in texts for loops in all_loops(text, context)]
    assert len(ours) > 90
    assert ours == [loops for text in generalized for loops in all_loops(text, context)]


def named(name, inputs, output, attributes="", shapes=("4x4",) * 4):
    types = [f"memref<{a}x{b}>" for a, b in zip(shapes, (*inputs, output), strict=False)]
    names = [f"%a{i}" for i in range(len(types))]
    return f"""func.func @f({", ".join(map(": ".join, zip(names, types, strict=True)))}) {{
      linalg.{name} {attributes} ins({", ".join(names[:-1])} : {", ".join(types[:-1])})
          outs({names[-1]} : {types[-1]})
      return
    }}"""


@needs_mlir
def test_bodies_are_those_of_mlir_for_all_element_types(context):
    unsigned = "{cast = #linalg.type_fn<cast_unsigned>}"
    texts = [
        named("copy", [source], target, cast)
        for source, target, cast in itertools.product(ELEMENTS, ELEMENTS, ["", unsigned])
    ]
    for element in ELEMENTS:
        texts += [named(name, [element], element) for name in ("abs", "reciprocal", "square")]
        names = ("add", "sub", "mul", "div", "div_unsigned", "max", "min", "powf", "matmul")
        texts += [named(name, [element] * 2, element) for name in names]
        for kind in ("sum", "max", "min", "max_unsigned", "min_unsigned"):
            shapes = "1x4x1", "1", "1x4x1"
            texts.append(named(f"pooling_nwc_{kind}", ["i8", "i8"], element, shapes=shapes))
        texts.append(named("select", ["i1", element, element], element))
    for text, theirs in zip(texts, mlir_generic(texts), strict=True):
        ours = context.parse(text)
        assert ours.report.ok == bool(theirs), text
        if theirs:
            assert outline(ours.root) == outline(context.parse(theirs).checked()), text


def test_a_named_operation_with_another_body_is_printed_in_generic_form(context):
    module = context.parse(named("add", ["f32", "f32"], "f32")).checked()
    text = print_ir(module, context, generic=True).replace("arith.addf", "arith.subf")
    assert "linalg.add ins(" in print_ir(module, context)
    assert '"linalg.add"(' in print_ir(context.parse(text).checked(), context)
