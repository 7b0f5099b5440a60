module {
  func.func @gap(%arg0: i8, %arg1: i8) -> i8 {
    %0 = arith.maxsi %arg0, %arg1 : i8
    %1 = arith.minsi %arg0, %arg1 : i8
    %2 = arith.subi %0, %1 : i8
    return %2 : i8
  }
  func.func @main() -> i8 {
    %c-3_i8 = arith.constant -3 : i8
    %c4_i8 = arith.constant 4 : i8
    %0 = call @gap(%c-3_i8, %c4_i8) : (i8, i8) -> i8
    return %0 : i8
  }
}
