// passes: convert-math-to-funcs
// A power of poison is poison, but the function that computes it branches on the exponent.
func.func @f(%x: f32, %n: i8) -> f32 {
  %r = math.fpowi %x, %n : f32, i8
  return %r : f32
}
