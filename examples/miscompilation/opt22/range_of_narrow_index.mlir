// passes: int-range-optimizations
// The ranges of arith take an index to have 64 bits. With 32, the product wraps to zero.
func.func @f(%pick: i1) -> i1 {
  %zero = arith.constant 0 : index
  %a = arith.constant 65536 : index
  %b = arith.constant 131072 : index
  %x = arith.select %pick, %a, %b : index
  %square = arith.muli %x, %x : index
  %size = arith.minui %square, %a : index
  %r = arith.cmpi eq, %size, %zero : index
  return %r : i1
}
