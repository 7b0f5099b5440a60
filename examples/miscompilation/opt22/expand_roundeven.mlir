// passes: math-expand-ops
// It goes through the expansion of math.round, which takes the largest float below 0.5 to 1.
func.func @f(%x: f32) -> f32 {
  %0 = math.roundeven %x : f32
  return %0 : f32
}
