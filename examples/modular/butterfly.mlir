// One step of a number-theoretic transform, two at a time.
!pair = tensor<2x!zn.int<3329>>

func.func @butterfly(%a: !pair, %b: !pair, %twiddle: !pair) -> (!pair, !pair) {
  %t = zn.mul %b, %twiddle : !pair
  %upper = zn.add %a, %t : !pair
  %lower = zn.sub %a, %t : !pair
  return %upper, %lower : !pair, !pair
}
