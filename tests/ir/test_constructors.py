import math

import pytest

from irdlvm import Context
from irdlvm.ir import (
    I32,
    UNIT,
    ArrayAttr,
    Attribute,
    ComplexType,
    DenseArrayAttr,
    DenseElementsAttr,
    DictionaryAttr,
    FloatAttr,
    FloatType,
    FunctionType,
    IntegerAttr,
    IntegerType,
    ShapedType,
    StringAttr,
    SymbolRefAttr,
)

MADE = {
    "ui7": lambda: IntegerType.get(7, "unsigned"),
    "complex<f16>": lambda: ComplexType.get("f16"),
    "(i32) -> index": lambda: FunctionType.get([I32], ["index"]),
    "vector<2x[4]xi1>": lambda: ShapedType.vector([2, -4], "i1"),
    "memref<?x3xf32>": lambda: ShapedType.memref([-1, 3], "f32"),
    "-1 : i8": lambda: IntegerAttr.get(255, "i8"),
    "0.1 : f16": lambda: FloatAttr.get(0.1, "f16"),
    "0xFF800000 : f32": lambda: FloatAttr.get(-math.inf, "f32"),
    "{a = [1, i32], b}": lambda: DictionaryAttr.get({"b": UNIT, "a": ArrayAttr.get(["1", I32])}),
    "dense<3> : tensor<2xi8>": lambda: DenseElementsAttr.get("tensor<2xi8>", [3, 3]),
}


@pytest.mark.parametrize("text", MADE)
def test_a_constructor_makes_what_the_parser_does(text):
    assert MADE[text]() is Context().parse_attribute(text)


@pytest.mark.parametrize(
    ("error", "make", "arguments"),
    [
        (ValueError, IntegerType.get, [-1]),
        (ValueError, IntegerType.get, [2**24]),
        (TypeError, IntegerType.get, ["32"]),
        (TypeError, IntegerType.get, [32.0]),
        (ValueError, IntegerType.get, [32, "sined"]),
        (ValueError, FloatType.get, ["f33"]),
        (TypeError, FloatType.get, [32]),
        (ValueError, ComplexType.get, ["index"]),
        (TypeError, ComplexType.get, [UNIT]),
        (ValueError, ComplexType.get, ["!some.type"]),
        (TypeError, FunctionType.get, ["i32", []]),
        (TypeError, FunctionType.get, [[], [None]]),
        (ValueError, ShapedType.vector, [[0], I32]),
        (ValueError, ShapedType.vector, [[2], "tensor<i1>"]),
        (ValueError, ShapedType.tensor, [[-2], I32]),
        (ValueError, ShapedType.tensor, [[2**63], I32]),
        (TypeError, ShapedType.tensor, [[None], I32]),
        (TypeError, IntegerAttr.get, [1.5]),
        (ValueError, IntegerAttr.get, [1, "f32"]),
        (TypeError, FloatAttr.get, ["1.0"]),
        (ValueError, FloatAttr.get, [math.nan]),
        (ValueError, FloatAttr.get, [1.0, I32]),
        (ValueError, FloatAttr.from_bits, [2**16, "f16"]),
        (TypeError, StringAttr.get, [b"bytes"]),
        (ValueError, SymbolRefAttr.get, []),
        (TypeError, ArrayAttr.get, [[1]]),
        (TypeError, DictionaryAttr.get, [{1: UNIT}]),
        (ValueError, DictionaryAttr.get, [{"": UNIT}]),
        (ValueError, DenseArrayAttr.get, ["i7", [1]]),
        (TypeError, DenseArrayAttr.get, ["f32", [1.0]]),
        (ValueError, DenseElementsAttr.get, ["tensor<3xi8>", [1, 2]]),
        (ValueError, DenseElementsAttr.get, ["tensor<?xi8>", [1]]),
        (ValueError, Attribute, ["d.type"]),
        (TypeError, Attribute, ["!d.type", ("i32",)]),
    ],
)
def test_a_bad_argument_is_refused(error, make, arguments):
    with pytest.raises(error):
        make(*arguments)
