// passes: scf-parallel-loop-tiling{parallel-loop-tile-sizes=4 no-min-max-bounds}
// The guard of a partial tile is unsigned, so it drops the trips with a negative counter.
func.func @f(%m: memref<5xi8>, %x: i8) {
  %low = arith.constant -2 : index
  %high = arith.constant 3 : index
  %one = arith.constant 1 : index
  scf.parallel (%i) = (%low) to (%high) step (%one) {
    %place = arith.subi %i, %low : index
    memref.store %x, %m[%place] : memref<5xi8>
  }
  return
}
