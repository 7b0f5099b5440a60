"""The readings of docs/structured.md."""

import pytest
from support.functions import check, run

from irdlvm.semantics import POISON, Undecided, UndefinedBehaviour

INDICES = "(%a: index, %b: index) -> index"
SUM = "(%v: vector<3xf32>, %x: f32) -> f32"
ROW = "(%m: memref<2xi8>, %i: index) -> vector<2xi8>"
REVERSED = "%w = vector.shuffle %v, %v [2, 1, 0] : vector<3xf32>, vector<3xf32>;"
DOT = (
    "vector.contract {{indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, "
    'affine_map<(i) -> ()>], iterator_types = ["reduction"]}} {0}, {0}, {1}'
    " : vector<3x{2}>, vector<3x{2}> into {3}"
).format


def applied(text, name="%r"):
    return f"{name} = affine.apply affine_map<()[s0, s1] -> ({text})>()[%a, %b];"


def reduced(vector, flags=""):
    return f"%r = vector.reduction <add>, {vector}, %x {flags} : vector<3xf32> into f32"


def transfer(in_bounds):
    read = f"vector.transfer_read %m[%i], %p {{in_bounds = [{in_bounds}]}}"
    return f"%p = arith.constant 7 : i8; %r = {read} : memref<2xi8>, vector<2xi8>"


LOAD = "%r = vector.load %m[%i] : memref<2xi8>, vector<2xi8>"


@pytest.mark.parametrize(
    ("signature", "source", "target", "verdict"),
    [
        (INDICES, applied("s0 + s1"), "%r = arith.addi %a, %b overflow<nsw> : index", "proved"),
        (INDICES, applied("s0 mod s1"), "%r = arith.remsi %a, %b : index", "refuted"),
        # A target is exact where a step of it would overflow.
        (INDICES, "return %a : index", applied("(s0 * 3 + s0 mod 3) floordiv 3"), "proved"),
        (INDICES, applied("s0 + s1 floordiv 4"), applied("(s0 * 8 + s1 * 2) floordiv 8"), "proved"),
        # So a quotient can be hoisted, but its divisor is not assumed to be positive.
        (INDICES, "return %a : index", applied("s0 mod s1", "%x") + "return %a : index", "proved"),
        (INDICES, "return %a : index", applied("(s0 * s1 + s1 - 1) floordiv s1"), "refuted"),
        (
            INDICES,
            "%r = affine.linearize_index [%a, %b] by (4) : index",
            "%r = affine.linearize_index disjoint [%a, %b] by (4) : index",
            "refuted",
        ),
        (SUM, reduced("%v"), REVERSED + reduced("%w"), "refuted"),
        (SUM, reduced("%v", "fastmath<reassoc>"), reduced("%v"), "proved"),
        (SUM, reduced("%v", "fastmath<reassoc>"), REVERSED + reduced("%w"), "undecided"),
        (
            SUM,
            "%r = " + DOT("%v", "%x", "f32", "f32"),
            REVERSED + "%r = " + DOT("%w", "%x", "f32", "f32"),
            "undecided",
        ),
        (
            "(%v: vector<3xi8>, %x: i32) -> i32",
            "%r = " + DOT("%v", "%x", "i8", "i32"),
            "%w = arith.extsi %v : vector<3xi8> to vector<3xi32>; %r = "
            + DOT("%w", "%x", "i32", "i32"),
            "proved",
        ),
        (ROW, transfer("true"), LOAD, "proved"),
        (ROW, transfer("false"), transfer("true"), "refuted"),
        (ROW, LOAD, transfer("true"), "undecided"),
    ],
)
def test_verdict(signature, source, target, verdict):
    assert check(signature, source, target, timeout=20).verdict == verdict


def test_a_float_sum_may_be_reordered_over_the_reals():
    assert check(SUM, reduced("%v"), REVERSED + reduced("%w"), reals=True).holds_over_reals


def product(a, b, c, type_):
    result = f" -> {type_}" if "tensor" in type_ else ""
    return f"linalg.matmul ins({a}, {b} : {type_}, {type_}) outs({c} : {type_}){result};"


@pytest.mark.parametrize(
    ("signature", "body", "arguments", "reason"),
    [
        (INDICES, applied("s0 * s1"), (1 << 62, 2), "an affine computation overflows"),
        (INDICES, applied("s0 floordiv s1"), (1, -1), "a divisor is not positive"),
        (INDICES, applied("s0 ceildiv 3"), (-1 << 63, 0), "an affine computation overflows"),
        (ROW, transfer("false"), ([1, 2], -1), "out of bounds"),
        (
            "(%a: tensor<?xi8>, %b: tensor<?xi8>) -> tensor<?xi8>",
            "%r = tosa.add %a, %b : (tensor<?xi8>, tensor<?xi8>) -> tensor<?xi8>",
            ([1], []),
            "cannot be broadcast",
        ),
        (
            "(%a: tensor<?x?xi8>) -> tensor<?x?xi8>",
            "%r = " + product("%a", "%a", "%a", "tensor<?x?xi8>"),
            ("[[1, 2]]",),
            "the sizes of its operands differ",
        ),
        (
            "(%a: memref<1x1xi8>)",
            product("%a", "%a", "%a", "memref<1x1xi8>") + "return",
            ("[[1]]",),
            "the buffers overlap",
        ),
    ],
)
def test_undefined(signature, body, arguments, reason):
    with pytest.raises(UndefinedBehaviour, match=reason):
        run(signature, body, *arguments)


def test_lanes_out_of_bounds():
    assert run(ROW, LOAD, [1, 2], 1).values == ([2, POISON],)
    assert run(ROW, transfer("false"), [1, 2], 1).values == ([2, 7],)
    extract = "%r = vector.extract %v[%i] : i8 from vector<2xi8>"
    assert run("(%v: vector<2xi8>, %i: index) -> i8", extract, [1, 2], 2).values == (POISON,)


def test_scalable_vectors():
    fill = (
        "%k = vector.create_mask %n : vector<[4]xi1>; %c = arith.constant 4 : index;"
        "%s = vector.vscale; %all = arith.muli %s, %c : index;"
    )
    signature, full = (
        "(%n: index) -> vector<[4]xi1>",
        "%r = vector.constant_mask [4] : vector<[4]xi1>",
    )
    assert check(signature, fill + "%r = vector.create_mask %all : vector<[4]xi1>", full).proved
    assert (
        check(signature, fill + "%r = vector.create_mask %c : vector<[4]xi1>", full).verdict
        == "refuted"
    )


def test_maps_that_were_memoized_wrongly_are_undecided():
    maps = ", ".join(["affine_map<(d0) -> (d0)>"] * 2 + ["affine_map<(d0) -> (0)>"])
    body = (
        f"%r = linalg.add {{linalg.memoized_indexing_maps = [{maps}]}}"
        " ins(%a, %a : tensor<2xi8>, tensor<2xi8>) outs(%a : tensor<2xi8>) -> tensor<2xi8>"
    )
    with pytest.raises(Undecided, match="memoized"):
        run("(%a: tensor<2xi8>) -> tensor<2xi8>", body, [1, 2])
