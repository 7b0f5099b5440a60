// passes: math-expand-ops
// exp(y * log(x)) is NaN for a negative x, and for 0 to the power of 0.
func.func @f(%x: f32) -> f32 {
  %r = math.powf %x, %x : f32
  return %r : f32
}
