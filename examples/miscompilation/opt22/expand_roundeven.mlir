// passes: math-expand-ops
// The expansion goes through that of math.round, which takes the largest float below one half to o.
func.func @f(%x: f32) -> f32 {
  %0 = math.roundeven %x : f32
  return %0 : f32
}
