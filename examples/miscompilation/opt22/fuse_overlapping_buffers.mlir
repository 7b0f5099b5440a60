// passes: affine-loop-fusion
// Two arguments are taken not to overlap.
func.func @f(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8) {
  affine.for %i = 0 to 2 {
    affine.store %x, %a[%i] : memref<2xi8>
  }
  affine.for %i = 0 to 2 {
    %v = affine.load %a[%i] : memref<2xi8>
    %w = arith.addi %v, %v : i8
    affine.store %w, %b[%i] : memref<2xi8>
  }
  return
}
