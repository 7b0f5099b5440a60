// passes: int-range-optimizations
// Range inference takes ceildivsi(-128, 7) to be 18 and not -18.
func.func @f(%x: i8) -> i8 {
  %cm128_i8 = arith.constant -128 : i8
  %c7_i8 = arith.constant 7 : i8
  %0 = arith.minsi %x, %cm128_i8 : i8
  %1 = arith.ceildivsi %0, %c7_i8 : i8
  return %1 : i8
}
