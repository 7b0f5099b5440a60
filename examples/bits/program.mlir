// One round of a toy hash.
func.func @mix(%state: i32, %word: i32, %amount: i32) -> i32 {
  %sum = arith.addi %state, %word : i32
  %left = bits.rotl %sum, %amount : i32
  %right = bits.rotr %word, %state : i32
  %mixed = arith.xori %left, %right : i32
  %result = bits.fshl %mixed, %state, %amount : i32
  return %result : i32
}

func.func @main() -> (i32, i32, i8) {
  %state = arith.constant 0x12345678 : i32
  %word = arith.constant 0x0badcafe : i32
  %zero = arith.constant 0 : i32
  %many = arith.constant 45 : i32
  %first = call @mix(%state, %word, %many) : (i32, i32, i32) -> i32
  %second = call @mix(%first, %word, %zero) : (i32, i32, i32) -> i32
  %byte = arith.constant 0x35 : i8
  %three = arith.constant 3 : i8
  %third = bits.rotr %byte, %three : i8
  return %first, %second, %third : i32, i32, i8
}
