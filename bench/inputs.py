"""Benchmark inputs other than the four workloads."""

from __future__ import annotations

import random
from pathlib import Path


def large_dialect(path: Path, count: int) -> None:
    """`count` types, and `count` operations that each refer to one."""
    lines = ["irdl.dialect @big {"]
    for i in range(count):
        lines += [
            f"  irdl.type @t{i} {{",
            "    %element = irdl.any",
            "    irdl.parameters(element: %element)",
            "  }",
            f"  irdl.operation @op{i} {{",
            "    %element = irdl.any",
            f"    %whole = irdl.parametric @big::@t{i}<%element>",
            "    irdl.operands(whole: %whole)",
            "    irdl.results(element: %element)",
            "  }",
        ]
    path.write_text("\n".join([*lines, "}\n"]))


def linalg_program(path: Path, operations: int) -> None:
    """A function that fills a matrix, and then adds products to it."""
    matrix = "tensor<4x4xf32>"
    lines = [
        f"func.func @f(%a: {matrix}) -> {matrix} {{",
        "  %zero = arith.constant 0.0 : f32",
        f"  %empty = tensor.empty() : {matrix}",
        f"  %m5 = linalg.fill ins(%zero : f32) outs(%empty : {matrix}) -> {matrix}",
    ]
    for i in range(5, operations):
        name, inputs = ("add", "matmul")[i % 2], f"%a, %m{i} : {matrix}, {matrix}"
        lines.append(
            f"  %m{i + 1} = linalg.{name} ins({inputs}) outs(%m{i} : {matrix}) -> {matrix}"
        )
    path.write_text("\n".join([*lines, f"  return %m{operations} : {matrix}", "}\n"]))


def dense_constant(path: Path, megabytes: int) -> None:
    """One constant whose hex text has that size."""
    data = random.Random(0).randbytes(megabytes * 500_000)
    path.write_text(f'%0 = arith.constant dense<"0x{data.hex()}"> : tensor<{len(data) // 4}xf32>\n')


def stablehlo(path: Path, layers: int) -> None:
    """The gradient of a transformer, as JAX prints it in generic form with debug locations."""
    import jax
    import jax.numpy as jnp

    def normalise(x):
        return (x - x.mean(-1, keepdims=True)) / jnp.sqrt(x.var(-1, keepdims=True) + 1e-5)

    def loss(weights, x):
        for q, k, v, up, down in weights:
            h = normalise(x)
            x = x + jax.nn.softmax((h @ q) @ (h @ k).T / 8.0) @ (h @ v)
            x = x + jax.nn.gelu(normalise(x) @ up) @ down
        return jnp.mean(x**2)

    square = jax.ShapeDtypeStruct((64, 64), jnp.float32)
    lowered = jax.jit(jax.grad(loss)).lower([[square] * 5] * layers, square)
    module = lowered.compiler_ir("stablehlo").operation
    path.write_text(module.get_asm(print_generic_op_form=True, enable_debug_info=True))
