"""What JAX prints reads, and JAX reads our print of it as the same program."""

import pytest

import irdlvm
from irdlvm.printer import print_ir

# One line for each piece of syntax that the overlays supply, as StableHLO and Shardy print it.
ARGUMENTS = (
    "%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<4x4xf32>, %arg3: tensor<i1>, "
    "%arg4: tensor<1x4x4x1xf32>, %arg5: tensor<i32>"
)
PRODUCT = "(tensor<4x4xf32>, tensor<4x4xf32>) -> "
LINES = [
    "stablehlo.add %arg0, %arg0 : tensor<4xf32>",
    "stablehlo.convert %arg0 : (tensor<4xf32>) -> tensor<4xi8>",
    "stablehlo.complex %arg0, %arg0 : tensor<4xcomplex<f32>>",
    "stablehlo.select %arg3, %arg0, %arg0 : tensor<i1>, tensor<4xf32>",
    "stablehlo.tuple %arg0, %arg1 : tuple<tensor<4xf32>, tensor<f32>>",
    "stablehlo.optimization_barrier %arg0, %arg1 : tensor<4xf32>, tensor<f32>",
    "stablehlo.after_all : !stablehlo.token",
    "stablehlo.concatenate %arg0, %arg0, dim = 0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<8xf32>",
    "stablehlo.slice %arg2 [0:4:2, 1:2] : (tensor<4x4xf32>) -> tensor<2x1xf32>",
    "stablehlo.reduce_precision %arg0, format = e5m10 : tensor<4xf32>",
    "stablehlo.custom_call @f(%arg0) : (tensor<4xf32>) -> tensor<?xf32, #stablehlo.bounds<4>>",
    "stablehlo.constant dense<1> : tensor<2xi8>",
    f"stablehlo.dot %arg2, %arg2, precision = [HIGH, DEFAULT] : {PRODUCT}tensor<4x4xf32>",
    "stablehlo.dot_general %arg2, %arg2, batching_dims = [0] x [1], contracting_dims = [1] x [0] : "
    f"{PRODUCT}tensor<4xf32>",
    "stablehlo.dot_general %arg2, %arg2, contracting_dims = [1] x [0], algorithm = "
    "<lhs_precision_type = f32, rhs_precision_type = f32, accumulation_type = f32, "
    "lhs_component_count = 1, rhs_component_count = 1, num_primitive_operations = 1, "
    f"allow_imprecise_accumulation = false> : {PRODUCT}tensor<4x4xf32>",
    "stablehlo.convolution(%arg4, %arg4) dim_numbers = [b, 0, 1, f]x[i, 1, 0, o]->[b, f, 0, 1], "
    "window = {stride = [1, 1], pad = [[0, 1], [2, 0]], reverse = [false, true]} "
    "{batch_group_count = 1 : i64, feature_group_count = 1 : i64} : "
    "(tensor<1x4x4x1xf32>, tensor<1x4x4x1xf32>) -> tensor<1x1x2x3xf32>",
    "stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [0] : "
    "(tensor<4xf32>, tensor<f32>) -> tensor<f32>",
    'sdy.sharding_constraint %arg2 <@mesh, [{"x", ?}p12, {}], unreduced=max{"y"}> : '
    "tensor<4x4xf32>",
]
MALFORMED = {
    "stablehlo.complex %arg0, %arg0 : tensor<4xf32>": "expected tensor with complex element type",
    "stablehlo.tuple %arg0 : tensor<4xf32>": "expected tuple type",
    "stablehlo.reduce_precision %arg0, format = e5 : tensor<4xf32>": "in format e#m#",
    "stablehlo.convolution(%arg4, %arg4) dim_numbers = [b, 0, 2, f]x": "spatial dimensions 1",
    "stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.divide across dimensions = [0] : "
    "(tensor<4xf32>, tensor<f32>) -> tensor<f32>": "commutative binary-op",
    "stablehlo.add %arg0, %arg2 : (tensor<4xf32>, tensor<4x4xf32>) -> tensor<4xf32>": "same shape",
}


@pytest.fixture(scope="module")
def context():
    return irdlvm.Context(skip_native_checks=True)


def program(line):
    mesh = 'sdy.mesh @mesh = <["x"=2, "y"=2]>'
    return f"{mesh}\nfunc.func @f({ARGUMENTS}) {{\n{line}\nreturn }}"


@pytest.mark.parametrize("line", LINES, ids=lambda line: line.split()[0])
def test_a_line_prints_as_it_was_written(context, line):
    assert line in print_ir(context.parse(program(line)).checked(), context)


@pytest.mark.parametrize(("line", "says"), MALFORMED.items(), ids=MALFORMED.values())
def test_a_malformed_line_is_refused(context, line, says):
    assert says in str(context.verify(program(line)))


def test_what_stays_cpp_is_undecided():
    assert irdlvm.Context().verify(program(LINES[0])).verdict == "undecided"


def models(jax):
    """Each takes a 4x4 matrix."""
    jnp, lax = jax.numpy, jax.lax
    mesh = jax.sharding.Mesh(jax.devices("cpu")[:1], ("d",))
    by_rows = jax.sharding.NamedSharding(mesh, jax.sharding.PartitionSpec("d"))

    def pooled(x):
        image = lax.conv(x[None, None], x[None, None, :2, :2], (1, 1), "SAME")
        return lax.reduce_window(image, -jnp.inf, lax.max, (1, 1, 2, 2), (1,) * 4, "VALID").sum()

    return [
        jax.grad(lambda x: (jax.nn.softmax(x @ x.T) @ jax.nn.gelu(x)).mean()),
        jax.grad(pooled),
        jax.grad(lambda x: x[jnp.arange(2)].at[jnp.arange(2), 1].add(2.0).sum()),
        lambda x: lax.scan(lambda total, row: (total + row, jnp.arcsin(total)), x[0], x),
        lambda x: (jnp.argsort(x), jnp.argmax(x, 1), lax.top_k(x, 2), jnp.linalg.cholesky(x)),
        lambda x: lax.with_sharding_constraint(x, by_rows),
    ]


def test_the_output_of_jax(context):
    jax = pytest.importorskip("jax")
    from jax.extend.mlir import ir
    from jax.interpreters.mlir import make_ir_context

    def in_generic_form(text):
        with make_ir_context():
            return ir.Module.parse(text).operation.get_asm(print_generic_op_form=True)

    for model in models(jax):
        lowered = jax.jit(model).lower(jax.ShapeDtypeStruct((4, 4), "float32"))
        module = context.parse(lowered.as_text(debug_info=True)).checked()
        theirs = in_generic_form(lowered.as_text())
        assert in_generic_form(print_ir(module, context)) == theirs
        assert in_generic_form(print_ir(module, context, generic=True)) == theirs
