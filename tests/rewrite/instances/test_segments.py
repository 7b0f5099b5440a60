"""Patterns that name the segment sizes of an operation."""

from support.patterns import pdl, prove, semantics_of

IRDL = """irdl.dialect @d {
  irdl.operation @clamp {
    %t = irdl.is i8
    irdl.operands(x: %t, low: optional %t, high: optional %t)
    irdl.results(r: %t)
  }
}"""
DEFINITIONS = "".join(
    f"""func.func @{name}(%x: i8, %y: i8) -> i8 attributes {{
      irdlvm.defines = "d.clamp", irdlvm.where = {{operandSegmentSizes = array<i32: {split}>}}}} {{
      %r = arith.{name} %x, %y : i8
      return %r : i8
    }}
    """
    for name, split in (("maxsi", "1, 1, 0"), ("minsi", "1, 0, 1"))
)
SIZES = '{"operandSegmentSizes" = %sizes}'


def verdict(sizes, new):
    match = f"""%t = type : i8; %x = operand; %y = operand; %sizes = attribute {sizes};
      %root = d.clamp(%x, %y) {SIZES} -> %t"""
    return prove(pdl(match, f"%new = {new} -> %t; %new"), semantics_of(IRDL, DEFINITIONS)).verdict


def test_only_the_named_split_is_matched():
    assert verdict("= array<i32: 1, 1, 0>", "arith.maxsi(%x, %y)") == "proved"
    assert verdict("= array<i32: 1, 0, 1>", "arith.maxsi(%x, %y)") == "refuted"
    assert verdict("", "arith.maxsi(%x, %y)") == "refuted"


def test_copied_sizes_are_those_of_the_match():
    assert verdict("", f"d.clamp(%y, %x) {SIZES}") == "proved"
