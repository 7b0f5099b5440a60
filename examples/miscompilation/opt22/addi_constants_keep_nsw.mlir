// passes: canonicalize
// The merged constant wraps, so keeping nsw makes a defined sum poison.
func.func @f(%x: i8) -> i8 {
  %c100_i8 = arith.constant 100 : i8
  %0 = arith.addi %x, %c100_i8 overflow<nsw> : i8
  %1 = arith.addi %0, %c100_i8 overflow<nsw> : i8
  return %1 : i8
}
