func.func @gap(%a: i8, %b: i8) -> i8 {
  %p = starter.pack %a, %b : !starter.pair<i8>
  %d = starter.distance <signed> %p : !starter.pair<i8>
  return %d : i8
}

func.func @main() -> i8 {
  %a = arith.constant -3 : i8
  %b = arith.constant 4 : i8
  %d = call @gap(%a, %b) : (i8, i8) -> i8
  return %d : i8
}
