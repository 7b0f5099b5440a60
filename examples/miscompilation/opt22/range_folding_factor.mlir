// passes: scf-for-loop-range-folding
// The factor moves into the bounds and the step, although it may be negative, zero or too large.
func.func @f(%k: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %two = arith.constant 2 : index
  %r = scf.for %i = %zero to %two step %one iter_args(%last = %one) -> index {
    %scaled = arith.muli %i, %k : index
    scf.yield %scaled : index
  }
  return %r : index
}
