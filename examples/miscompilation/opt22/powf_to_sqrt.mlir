// passes: test-math-algebraic-simplification
// The root of -0.0 is -0.0 and that of -infinity is NaN, but their powers are 0.0 and infinity.
func.func @f(%x: f32) -> f32 {
  %half = arith.constant 0.5 : f32
  %r = math.powf %x, %half : f32
  return %r : f32
}
