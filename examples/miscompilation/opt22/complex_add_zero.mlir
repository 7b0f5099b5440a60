// passes: canonicalize
// Adding positive zero turns a negative zero part positive.
func.func @f(%z: complex<f32>) -> complex<f32> {
  %0 = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %1 = complex.add %z, %0 : complex<f32>
  return %1 : complex<f32>
}
