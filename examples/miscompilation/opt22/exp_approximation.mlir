// passes: test-math-polynomial-approximation
// A NaN is converted to an integer, which gives poison.
func.func @f(%x: f32) -> f32 {
  %r = math.exp %x : f32
  return %r : f32
}
