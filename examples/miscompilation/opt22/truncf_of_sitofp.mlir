// passes: canonicalize
// Rounding to f64 and then to f32 differs from rounding straight to f32.
func.func @f(%x: i64) -> f32 {
  %0 = arith.sitofp %x : i64 to f64
  %1 = arith.truncf %0 : f64 to f32
  return %1 : f32
}
