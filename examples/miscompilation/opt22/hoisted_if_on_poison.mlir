// passes: loop-invariant-code-motion
// A branch leaves a loop that may have no trips, although its condition may be poison.
func.func @f(%n: index, %pick: i1, %x: i8, %y: i8) -> i8 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %r = scf.for %i = %zero to %n step %one iter_args(%last = %x) -> i8 {
    %next = scf.if %pick -> i8 {
      scf.yield %x : i8
    } else {
      scf.yield %y : i8
    }
    scf.yield %next : i8
  }
  return %r : i8
}
