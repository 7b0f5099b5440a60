// passes: canonicalize
// arith folds an index at 64 bits. With 32, the sum wraps to a negative number.
func.func @f() -> i1 {
  %zero = arith.constant 0 : index
  %half = arith.constant 1073741824 : index
  %sum = arith.addi %half, %half : index
  %r = arith.cmpi sgt, %sum, %zero : index
  return %r : i1
}
