// passes: --test-loop-unrolling=unroll-factor=2
// A loop that makes no trips gets some when its upper bound is below its lower one.
func.func @count(%end: index) -> index {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %four = arith.constant 4 : index
  %trips = scf.for %i = %zero to %end step %four iter_args(%n = %zero) -> index {
    %more = arith.addi %n, %one : index
    scf.yield %more : index
  }
  return %trips : index
}
