// passes: math-expand-ops
// A separate multiply and add round twice where fma rounds once.
func.func @f(%x: f32, %y: f32, %z: f32) -> f32 {
  %0 = math.fma %x, %y, %z : f32
  return %0 : f32
}
