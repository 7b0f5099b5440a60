func.func @magnitude(%z: !cmath.complex<f32>) -> f64 {
  %n = "cmath.norm"(%z) : (!cmath.complex<f32>) -> f64
  return %n : f64
}
