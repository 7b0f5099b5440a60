func.func @src(%x: f32) -> f32 {
  %zero = arith.constant 0.0 : f32
  %sum = arith.addf %x, %zero : f32
  return %sum : f32
}

func.func @tgt(%x: f32) -> f32 {
  return %x : f32
}
