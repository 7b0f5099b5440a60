// passes: test-scf-uplift-while-to-for
// The loop returns the last counter that passed its test, not the one that failed it.
func.func @f(%x: i8) -> i8 {
  %mask = arith.constant 63 : i8
  %n = arith.andi %x, %mask : i8
  %zero = arith.constant 0 : i8
  %step = arith.constant 16 : i8
  %r = scf.while (%i = %zero) : (i8) -> i8 {
    %go = arith.cmpi slt, %i, %n : i8
    scf.condition(%go) %i : i8
  } do {
  ^bb0(%i: i8):
    %next = arith.addi %i, %step : i8
    scf.yield %next : i8
  }
  return %r : i8
}
