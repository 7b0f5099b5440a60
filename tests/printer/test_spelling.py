import pytest
from support.mlir import mlir_spellings, needs_mlir

import irdlvm
from irdlvm.ir import (
    I32,
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    IntegerAttr,
    IntegerType,
    ShapedType,
    StringAttr,
)
from irdlvm.ir.attributes import SPELLER

spell = SPELLER.spell


def counting(count, template="{}"):
    return ", ".join(template.format(number) for number in range(count))


ATTRIBUTES = r"""
    i0; si7; ui64; index; none; bf16; tf32; f8E4M3B11FNUZ; complex<f80>; tuple<>; tuple<i1, tuple<>>
    () -> (); (i1) -> (i1); (i1, f32) -> (i1, i1); () -> (() -> i1); (() -> ()) -> i1; vector<f32>
    vector<2x[4]xi8>; tensor<f32>; tensor<?x0x3xi1>; tensor<*xindex>; tensor<2xi1, 5>
    tensor<2xi1, "e">; tensor<2xi1, unit>; memref<*xf32, 3>; memref<2xf32, 0>
    memref<2xf32, 1 : i32>; memref<2xf32, affine_map<(i) -> (i)>>
    memref<2xf32, affine_map<(i) -> (i + 1)>, "gpu">; memref<?x?xf32, strided<[?, 1], offset: ?>>
    strided<[]>; strided<[-1], offset: 3>; !a.b; !a<b>; !a.b<c, "d">; !a<"b">; !a<b c>; !a<_b>
    #a.b<1> : i32; #a<b> : none; #a<>; 1; -1 : i8; 255 : i8; 255 : ui8; true; 0 : i1; 1 : ui1
    -1 : si1; 0 : i0; 7 : index; 340282366920938463463374607431768211455 : ui128; 1.5; -0.0 : f16
    0x7FC00000 : f32; 0.1 : f128; "a\n\"\\\00\FFé"; "s" : i32; @a; @"a b"::@c$.d; []
    [1, 1 : i32, 1.0, 1.0 : f32, true, unit]; [0x7FF0000000000000 : f64]; {}
    {b, a = 1, "c d" = [i1], "é" = {x = unit}}; array<i32>; array<i1: true, false>
    array<i8: -1, 255>; array<f32: 1.5, 0xFF800000>; array<ui8: 255>; dense<1> : tensor<2x3xi8>
    dense<[[1, 2], [3, -4]]> : tensor<2x2xi7>; dense<> : tensor<0x2xf32>
    dense<[[[1], [2]], [[3], [4]]]> : tensor<2x2x1xindex>; dense<[true, false]> : vector<2xi1>
    dense<[1, 0]> : tensor<2xui1>; dense<[200, 1]> : tensor<2xui8>; dense<1.5> : vector<[2]xf16>
    dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>; dense<[(1, 2), (3, -4)]> : tensor<2xcomplex<i8>>
    dense<"0x01000200"> : tensor<2xi16>; dense<"a"> : tensor<2x!a.s>
    dense<[["a", "b"]]> : tensor<1x2x!a.s>; sparse<[[0, 1], [1, 0]], [1.0, 2.0]> : tensor<2x2xf32>
    sparse<> : tensor<2xi8>; sparse<[[0, 0]], [5]> : tensor<2x2xi8>
    sparse<[[0], [1]], ["a", "b"]> : tensor<2x!a.s>; dense_resource<blob> : tensor<2xi8>
    affine_set<(i)[n] : (i <= n)>; [distinct[0]<>, distinct[1]<1>]; loc(unknown); loc("f":1:2)
    loc("f":1); loc("f":1:2 to :5); loc("f":1:2 to 3:4); loc("n"); loc("n"("f":1:2))
    loc(callsite("a" at callsite("b" at unknown))); loc(fused["a", "b"]); loc(fused<1>["a"])
"""
CASES = [case.strip() for line in ATTRIBUTES.strip().splitlines() for case in line.split(";")] + [
    f"dense<[{counting(100)}]> : tensor<100xi8>",
    *(f"dense<[{counting(101)}]> : tensor<101x{t}>" for t in ("i8", "i9", "i24", "index", "i65")),
    *(f"dense<[{counting(101, '{}.5')}]> : tensor<101x{t}>" for t in ("bf16", "tf32", "f80")),
    f"dense<[{counting(101, '(-{}.5, 1.0)')}]> : tensor<101xcomplex<f32>>",
    f"dense<[{'true, false, false, ' * 35}true]> : tensor<106xi1>",
    f"dense<[{'-1, ' * 100}-2]> : tensor<101xi5>",
    f"tuple<{counting(20, 'i{}')}>",
    f"{'9' * 5000} : i20000",
]


@needs_mlir
def test_builtins_are_spelled_as_mlir_spells_them():
    context = irdlvm.Context(allow_unregistered=True)
    for case, expected in zip(CASES, mlir_spellings(CASES), strict=True):
        assert spell(context.parse_attribute(case)) == expected


def test_spellings_read_back():
    context = irdlvm.Context(allow_unregistered=True)
    for case in [*CASES, f"-0x{'A' * 20000} : i100000", '@""']:
        attribute = context.parse_attribute(case)
        assert context.parse_attribute(spell(attribute)) is attribute, case[:100]


def test_a_limit_cuts_every_spelling_to_a_prefix():
    context = irdlvm.Context(allow_unregistered=True)
    for attribute in map(context.parse_attribute, CASES):
        whole = spell(attribute)
        for limit in (3, 12, 30, 100):
            cut = whole if len(whole) <= limit else whole[: limit - 3] + "..."
            assert spell(attribute, limit) == cut


def test_a_limit_bounds_the_work():
    doubled = I32
    for _ in range(60):
        doubled = Attribute("!builtin.tuple", (doubled, doubled))
    assert spell(doubled, 15) == "tuple<tuple<..."
    size = 10**7
    dense = Attribute(
        DenseElementsAttr.KINDS[0], (ShapedType.tensor([size], I32),), b"\1" * 4 * size
    )
    assert spell(dense, 16) == 'dense<"0x0101...'
    assert spell(IntegerAttr.get(2**4_000_000, IntegerType.get(5_000_000)), 10) == "0x10000..."
    assert spell(StringAttr.get("é" * size), 10) == '"\\C3\\A9...'


def nested(depth):
    attribute = I32
    for _ in range(depth):
        attribute = ArrayAttr.get([attribute])
    return attribute


def test_depth_is_limited_as_in_the_parser():
    assert str(nested(1000)) == "[" * 1000 + "i32" + "]" * 1000
    with pytest.raises(ValueError, match="limit"):
        str(nested(2000))
    assert repr(nested(2000)) == "<ArrayAttr #builtin.array>"
