// passes: test-math-polynomial-approximation
// A subnormal number is taken for the least normal one.
func.func @f(%x: f32) -> f32 {
  %r = math.log %x : f32
  return %r : f32
}
