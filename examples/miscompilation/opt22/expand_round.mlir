// passes: math-expand-ops
// It adds one half, and for the largest float below one half that sum rounds up to one.
func.func @f(%x: f32) -> f32 {
  %0 = math.round %x : f32
  return %0 : f32
}
