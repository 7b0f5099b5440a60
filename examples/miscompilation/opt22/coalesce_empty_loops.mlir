// passes: affine-loop-coalescing
// Two loops without trips have negative counts, whose product is positive.
func.func @f(%m: memref<i8>, %x: i8, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %n step %one {
    scf.for %j = %zero to %n step %one {
      memref.store %x, %m[] : memref<i8>
    }
  }
  return
}
