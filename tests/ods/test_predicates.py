"""C++ predicates mean what they do in MLIR, in `irdl.c_pred` as `tblgen-to-irdl` writes it."""

import pytest

import irdlvm
from irdlvm.cpp import constraint_for
from irdlvm.cpp.parsing import Untranslatable, parse
from irdlvm.irdl.writer import quote

SHAPED = "::llvm::cast<::mlir::ShapedType>($_self)"
VECTOR = "::llvm::cast<::mlir::VectorType>($_self)"
IS_VECTOR = "::llvm::isa<::mlir::VectorType>($_self)"
INTEGER = "::llvm::cast<::mlir::IntegerAttr>($_self)"

# A predicate, what meets it, and what does not.
CASES = [
    ("($_self.isSignlessInteger(32))", ["i32"], ["si32", "i64", "f32"]),
    ("$_self.isInteger(8)", ["i8", "ui8"], ["i16", "f8E5M2"]),
    ("$_self.isSignlessIntOrIndex() || $_self.isBF16()", ["i3", "index", "bf16"], ["ui3", "f16"]),
    ("!::llvm::isa<::mlir::FloatType, IndexType>($_self)", ["i1"], ["f80", "index"]),
    ("isa<::mlir::Float8E4M3FNType>($_self)", ["f8E4M3FN"], ["f8E4M3"]),
    ("isa<FixedVectorType>($_self)", ["vector<2xf32>"], ["vector<[2]xf32>", "tensor<2xf32>"]),
    ("$_self.hasTrait<::mlir::ValueSemantics>()", ["tensor<*xi1>"], ["memref<2xi1>", "i1"]),
    (f"{SHAPED}.hasStaticShape()", ["vector<[2]xi1>", "tensor<2xi1>"], ["tensor<?xi1>"]),
    (f"{SHAPED}.hasRank() && {SHAPED}.getRank() > 1", ["memref<?x2xi1>"], ["memref<*xi1>"]),
    (f"{IS_VECTOR} && {VECTOR}.getNumElements() == 4", ["vector<2x2xi1>"], ["vector<2xi1>", "i1"]),
    (f"{VECTOR}.allDimsScalable()", ["vector<[2]x[2]xi1>"], ["vector<2x[2]xi1>"]),
    (
        f"isa<FixedVectorType>($_self) && {SHAPED}.getShape() == ArrayRef<int64_t>({{2, 3}})",
        ["vector<2x3xf32>"],
        ["vector<3x2xf32>", "vector<2x[3]xf32>", "tensor<2x3xf32>"],
    ),
    (
        f"[](::mlir::Type e) {{ return (e.isF32()); }}({SHAPED}.getElementType())",
        ["tensor<2xf32>"],
        ["tensor<2xf64>"],
    ),
    (
        "isa<ComplexType>($_self) && cast<ComplexType>($_self).getElementType().isF32()",
        ["complex<f32>"],
        ["complex<f64>", "f32"],
    ),
    (
        f"llvm::all_of({SHAPED}.getShape(), [](auto v) {{ return v != 0; }})",
        ["tensor<?xi1>"],
        ["tensor<1x0xi1>"],
    ),
    (f"!{INTEGER}.getValue().isNegative()", ["0", "5 : i8"], ["-1", "255 : i8"]),
    (f"{INTEGER}.getValue().isPowerOf2()", ["1", "64"], ["0", "6"]),
    (f"::llvm::is_contained({{1, 0x10}}, {INTEGER}.getInt())", ["16 : i32"], ["10 : i32"]),
    ("::llvm::isa<::mlir::BoolAttr>($_self)", ["true"], ["1 : i8", "i1"]),
    ("::llvm::isa<::mlir::DenseI32ArrayAttr>($_self)", ["array<i32: 1>"], ["array<i64: 1>", "[1]"]),
    (
        "isa<DenseIntElementsAttr>($_self)",
        ["dense<1> : tensor<2xindex>"],
        ["dense<1.0> : tensor<f32>"],
    ),
    (
        "::llvm::all_of(::llvm::cast<::mlir::ArrayAttr>($_self), [&](::mlir::Attribute attr) "
        "{ return attr && (::llvm::isa<::mlir::StringAttr>(attr)); })",
        ["[]", '["a", "b"]'],
        ['["a", 1]'],
    ),
    (
        "all_of(cast<DenseI64ArrayAttr>($_self).asArrayRef(), [&](auto v) { return v > 0; })",
        ["array<i64: 1, 2>"],
        ["array<i64: 1, 0>"],
    ),
    (
        "is_sorted(cast<DenseI64ArrayAttr>($_self).asArrayRef())",
        ["array<i64: 1, 1>"],
        ["array<i64: 2, 1>"],
    ),
    (
        "all_of(getFlattenedTypes(cast<TupleType>($_self)), [](Type t) { return t && t.isF32(); })",
        ["tuple<f32, tuple<f32>>"],
        ["tuple<f32, tuple<i1>>"],
    ),
    (
        "[&]() -> bool { auto v = cast<VectorType>($_self); int64_t n = v.getDimSize(0); "
        "/* even */ return n % 2 == 0; }()",
        ["vector<4xi1>"],
        ["vector<3xi1>"],
    ),
    (
        "::mlir::LLVM::isCompatibleVectorType($_self)",
        ["vector<2xf80>"],
        ["vector<2x2xi1>", "vector<2xsi8>"],
    ),
]


def verdicts(predicate, attributes):
    context = irdlvm.Context()
    body = f'%c = irdl.c_pred {quote(predicate)} irdl.attributes {{"a" = %c}}'
    context.load_text(f"irdl.dialect @d {{ irdl.operation @op {{ {body} }} }}")
    return [context.verify(f'"d.op"() {{a = {each}}} : () -> ()').verdict for each in attributes]


@pytest.mark.parametrize(("predicate", "good", "bad"), CASES, ids=[case[0][:60] for case in CASES])
def test_meaning(predicate, good, bad):
    assert verdicts(predicate, good + bad) == ["valid"] * len(good) + ["invalid"] * len(bad)


def test_a_predicate_may_be_decided_in_part():
    types = ["i32", "index", "!llvm.struct<(i32)>"]
    assert verdicts("LLVM::isLoadableType($_self)", types) == ["valid", "invalid", "undecided"]


def test_an_affine_layout_may_be_strided():
    layouts = [f"memref<2xi1, affine_map<(i) -> ({x})>>" for x in ("i * 2 + 1", "i mod 2")]
    assert verdicts("cast<MemRefType>($_self).isStrided()", layouts) == ["valid", "invalid"]


@pytest.mark.parametrize(
    "predicate",
    [
        "isSecret($_self)",
        "isa<acme::IntegerType>($_self)",
        "cast<acme::Word>($_self).getWidth() == 8",
        "$_self.isInteger(kWidth)",
        "$_self.isF32() ^ $_self.isF64()",
        "cast<IntegerType>($_self).getWidth()",
        "[](Type t) { if (t.isF32()) return false; return true; }($_self)",
        "$_self.isF32() $_self",
        "(" * 5000 + "$_self",
    ],
    ids=lambda predicate: predicate[:40],
)
def test_what_is_not_understood_is_undecided(predicate):
    assert constraint_for(predicate, "d") is None
    assert verdicts(predicate, ["i8"]) == ["undecided"]


def test_no_part_of_a_predicate_crashes_the_parser():
    refused = 0
    for predicate, _, _ in CASES:
        for end in range(len(predicate)):
            try:
                parse(predicate[:end])
            except Untranslatable:
                refused += 1
            constraint_for(predicate[end:], "d")
    assert refused > 1000


def test_a_registered_predicate_comes_first():
    context = irdlvm.Context()
    context.register_predicate("$_self.isF32()", lambda _: False)
    body = '%c = irdl.c_pred "$_self.isF32()" irdl.results(r: %c)'
    context.load_text(f"irdl.dialect @d {{ irdl.operation @op {{ {body} }} }}")
    assert context.verify('"d.op"() : () -> f32').verdict == "invalid"
