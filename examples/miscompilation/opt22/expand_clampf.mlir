// passes: math-expand-ops
// The bounds are swapped, so the result is always the upper one.
func.func @f(%x: f32, %low: f32, %high: f32) -> f32 {
  %r = math.clampf %x to [%low, %high] : f32
  return %r : f32
}
