// passes: canonicalize
// Turning shrsi into shrui changes the dropped bits that nsw looks at.
func.func @f(%x: i16) -> i8 {
  %c8_i16 = arith.constant 8 : i16
  %0 = arith.shrsi %x, %c8_i16 : i16
  %1 = arith.trunci %0 overflow<nsw> : i16 to i8
  return %1 : i8
}
