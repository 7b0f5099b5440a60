func.func @scale(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %ten = arith.constant 10 : i32
  %a = arith.muli %x, %eight : i32
  %b = arith.muli %a, %ten : i32
  return %b : i32
}
