func.func @product(%p: !cmath.complex<f32>, %q: !cmath.complex<f32>) -> (!cmath.complex<f32>, f32) {
  %z = "cmath.mul"(%p, %q) : (!cmath.complex<f32>, !cmath.complex<f32>) -> !cmath.complex<f32>
  %norm = "cmath.norm"(%z) : (!cmath.complex<f32>) -> f32
  return %z, %norm : !cmath.complex<f32>, f32
}
