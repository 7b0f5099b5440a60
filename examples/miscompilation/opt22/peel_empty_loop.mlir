// passes: scf-for-loop-peeling
// If the upper bound is below the lower, the peeled loop runs although the original does not.
func.func @f(%n: index) -> index {
  %zero = arith.constant 0 : index
  %step = arith.constant 8 : index
  %r = scf.for %i = %zero to %n step %step iter_args(%sum = %zero) -> index {
    %next = arith.addi %sum, %step : index
    scf.yield %next : index
  }
  return %r : index
}
