// passes: affine-super-vectorize{virtual-vector-size=4}
// The last vector is cut at the end of the buffer, and not at the end of the loop.
func.func @f(%m: memref<4xf32>, %x: f32) {
  affine.for %i = 0 to 3 {
    affine.store %x, %m[%i] : memref<4xf32>
  }
  return
}
