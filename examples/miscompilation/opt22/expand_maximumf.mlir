// passes: arith-expand
// The compare-and-select expansion does not order -0.0 below +0.0.
func.func @f(%x: f32, %y: f32) -> f32 {
  %0 = arith.maximumf %x, %y : f32
  return %0 : f32
}
