import subprocess
import sys
from pathlib import Path

import pytest
from support.texts import CMATH, INVALID, VALID

import irdlvm


@pytest.fixture(scope="module")
def context():
    context = irdlvm.Context()
    context.load(CMATH)
    return context


def generic(body, result):
    return f"""
    "func.func"() <{{sym_name = "f", function_type = (!cmath.complex<f32>) -> ()}}> ({{
    ^bb0(%p: !cmath.complex<f32>):
      %n = "cmath.{body}"(%p) : (!cmath.complex<f32>) -> {result}
      "func.return"() : () -> ()
    }}) : () -> ()
    """


@pytest.mark.parametrize("other", [3, None, Path("a.mlir"), ["module {}"], str])
def test_other_objects_are_refused(context, other):
    with pytest.raises(TypeError, match="expected text"):
        context.verify(other)


def test_neither_is_imported():
    script = (
        "import sys, irdlvm.context.foreign; print({'xdsl', 'jaxlib', 'mlir'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_modules_and_operations_of_the_bindings(context):
    ir = pytest.importorskip("jaxlib.mlir.ir")
    with pytest.importorskip("jax.interpreters.mlir").make_ir_context() as bindings:
        bindings.allow_unregistered_dialects = True
        good, bad = (ir.Module.parse(generic("norm", result)) for result in ("f32", "f64"))
    for module, verdict in ((good, "valid"), (bad, "invalid")):
        forms = (module, module.operation, module.body.operations[0])
        assert [context.verify(form).verdict for form in forms] == [verdict] * 3


@pytest.mark.parametrize(("text", "verdict"), [(VALID, "valid"), (INVALID, "invalid")])
def test_modules_and_operations_of_xdsl(context, text, verdict):
    theirs = pytest.importorskip("xdsl.context").Context(allow_unregistered=True)
    from xdsl.dialects import arith, builtin, func
    from xdsl.parser import Parser

    for dialect in (arith.Arith, builtin.Builtin, func.Func):
        theirs.load_dialect(dialect)
    module = Parser(theirs, text).parse_module()
    assert context.verify(module).verdict == context.verify(module.ops.first).verdict == verdict


def models():
    jax = pytest.importorskip("jax")
    import numpy

    jnp, lax = jax.numpy, jax.lax
    vector, matrix = numpy.ones(4, "float32"), numpy.ones((4, 4), "float32")
    image, kernel = numpy.ones((1, 2, 8, 8), "float32"), numpy.ones((3, 2, 3, 3), "float32")
    mask = numpy.arange(300) % 3 == 0  # Long enough for the hex form.
    table = numpy.linspace(0, 1, 200).astype("float32")

    def attention(q):
        return (jax.nn.softmax(q @ q.T / 2) @ jax.nn.gelu(q)).sum()

    def convolution(x, k):
        y = lax.conv(x, k, (1, 1), "SAME")
        return lax.reduce_window(y, -jnp.inf, lax.max, (1, 1, 2, 2), (1, 1, 2, 2), "VALID")

    def recurrent(h, xs):
        return lax.scan(lambda c, x: (jnp.tanh(c + x), c), h, xs)

    return {
        "scan": (recurrent, vector, matrix),
        "while": (lambda x: lax.while_loop(lambda v: v.sum() < 9, lambda v: v * 2, x), vector),
        "cond": (lambda x: lax.cond(x[0] > 0, jnp.sin, jnp.cos, x), vector),
        "conv": (convolution, image, kernel),
        "random": (lambda seed: jax.random.normal(jax.random.key(seed), (4,)), 0),
        "bools": (lambda x: (jnp.where(mask, x[0], 0), mask[:4] & (x > 0), table * x[1]), vector),
        "gradient": (jax.grad(attention), matrix),
        "numbers": (lambda x: (jnp.fft.fft(x) * 1j, x.astype(jnp.bfloat16) + 1.5), vector),
        "indexing": (lambda x: x.at[jnp.argsort(x)].add(x[::-1]), vector),
    }


@pytest.mark.parametrize("dialect", ["stablehlo", "chlo", "sdy"])
def test_a_name_of_a_later_release_counts_as_unregistered(context, dialect):
    text = f'"{dialect}.later"() {{mode = #{dialect}.later<1>}} : () -> ()'
    assert context.verify(text, allow_unregistered=True).ok
    assert "if it is newer than irdlvm" in str(context.verify(text, allow_unregistered=False))


@pytest.mark.parametrize("operation", ["fma %a, %a, %a", "exp2 %a", "log2 %a"])
def test_the_operations_of_a_recent_jax_are_checked(context, operation):
    text = f"func.func @f(%a: tensor<2xf32>) {{ stablehlo.{operation} : tensor<2xf32> return }}"
    assert context.verify(text, allow_unregistered=True).ok
    report = context.verify(text.replace("f32", "i32"), allow_unregistered=True)
    assert report.verdict == "invalid"


@pytest.mark.parametrize(
    "name", ["scan", "while", "cond", "conv", "random", "bools", "gradient", "numbers", "indexing"]
)
def test_what_jax_prints_is_accepted(context, name):
    function, *arguments = models()[name]
    module = sys.modules["jax"].jit(function).lower(*arguments).compiler_ir()
    text = module.operation.get_asm(print_generic_op_form=True, enable_debug_info=True)
    assert "stablehlo." in text and "#loc" in text
    assert str(context.verify(text, allow_unregistered=True)) == ""
    assert context.verify(module, allow_unregistered=True).ok
    assert not context.verify(text.replace("(%arg0", "(%none", 1), allow_unregistered=True).ok
