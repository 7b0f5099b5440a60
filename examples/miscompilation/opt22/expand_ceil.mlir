// passes: math-expand-ops
// The expansion ends by adding +0.0, which loses the sign of a zero result.
func.func @f(%x: f32) -> f32 {
  %0 = math.ceil %x : f32
  return %0 : f32
}
