// passes: test-math-algebraic-simplification
// The cube of the base may wrap to zero, and one is then divided by it.
func.func @f(%x: i32) -> i32 {
  %power = arith.constant -3 : i32
  %r = math.ipowi %x, %power : i32
  return %r : i32
}
