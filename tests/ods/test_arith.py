"""What arith and math take beyond the samples: MLIR 24's additions, and sizes that meet a `?`."""

import pytest
from support.mlir import mlir_chunks, needs_mlir

import irdlvm
from irdlvm.printer import print_ir

# As MLIR 24 prints them.
NEWER = [
    "arith.addf %f, %f downward fastmath<nnan> : f32",
    "arith.subf %f, %f upward : f32",
    "arith.mulf %f, %f toward_zero : f32",
    "arith.divf %f, %f to_nearest_away : f32",
    "arith.convertf %h downward fastmath<nnan> : f16 to bf16",
    "arith.flush_denormals %f fastmath<nnan> : f32",
    "arith.subui_extended %i, %i : i32, i1",
    "arith.maximumnumf %f, %f fastmath<nsz> : f32",
    "arith.minimumnumf %f, %f : f32",
    "arith.extui %i nneg : i32 to i64",
    "arith.index_castui %i nneg : i32 to index",
    "arith.uitofp %i nneg : i32 to f32",
    "math.fma %f, %f, %f downward : f32",
]
REFUSED_BY_NEWER = [
    "arith.convertf %f : f32 to f32",
    "arith.convertf %f : f32 to tf32",
    "arith.remf %f, %f downward : f32",
    "arith.subui_extended %i, %i : i32, i32",
]
# In each, A and B stand for containers.
SHAPED = [
    ("A(f32), B(i32)", '"math.fpowi"(%0, %1) : (A(f32), B(i32)) -> A(f32)'),
    ("A(i8)", '"arith.addui_extended"(%0, %0) : (A(i8), A(i8)) -> (A(i8), B(i1))'),
    ("A(f16), B(f32)", '"arith.scaling_extf"(%0, %1) : (A(f16), B(f32)) -> A(f32)'),
    ("A(i32)", '"arith.bitcast"(%0) : (A(i32)) -> B(f32)'),
    ("A(i32)", '"arith.index_cast"(%0) : (A(i32)) -> B(index)'),
]
CONTAINERS = [
    "_", "vector<2x_>", "vector<[2]x_>", "tensor<2x_>", "tensor<3x_>", "tensor<?x_>", "tensor<*x_>",
    'tensor<2x_, "e">', "tensor<2x2x_>", "memref<2x_>", "memref<3x_>", "memref<?x_, 1>",
]  # fmt: skip


def in_function(line):
    return f"func.func @f(%f: f32, %h: f16, %i: i32) {{\n{line}\nreturn }}"


def reprinted(line):
    context = irdlvm.Context()
    return print_ir(context.parse(in_function(line)).checked(), context)


@pytest.mark.parametrize("line", NEWER)
def test_newer_syntax_prints_as_it_was_written(line):
    assert line.replace("%f", "%arg0").replace("%h", "%arg1").replace("%i", "%arg2") in reprinted(
        line
    )


@pytest.mark.parametrize("line", REFUSED_BY_NEWER)
def test_what_newer_mlir_refuses(line):
    assert irdlvm.Context().verify(in_function(line)).verdict == "invalid"


@pytest.mark.parametrize("flags", ["fastmath<nnan>", "{fastmath = #arith.fastmath<nnan>}"])
def test_flags_whose_spelling_changed_print_in_the_form_that_every_mlir_reads(flags):
    generic = '"math.isnan"(%arg0) <{fastmath = #arith.fastmath<nnan>}>'
    assert generic in reprinted(f"math.isnan %f {flags} : f32")


@needs_mlir
def test_shapes_fit_as_in_mlir_opt():
    programs = []
    for types, line in SHAPED:
        arguments = ", ".join(f"%{i}: {x}" for i, x in enumerate(types.split(", ")))
        for a in CONTAINERS:
            for b in CONTAINERS:
                text = f"func.func @f({arguments}) {{ {line}\n return }}"
                for element in ("f16", "f32", "i1", "i8", "i32", "index"):
                    text = text.replace(f"A({element})", a.replace("_", element))
                    text = text.replace(f"B({element})", b.replace("_", element))
                programs.append(text)
    context = irdlvm.Context()
    pairs = zip(programs, mlir_chunks(programs), strict=True)
    assert [x for x, out in pairs if out is not None and context.verify(x).ok != bool(out)] == []
