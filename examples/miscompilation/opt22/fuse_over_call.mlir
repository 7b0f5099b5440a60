// passes: --affine-loop-fusion
// Fusion changes the order of calls.
func.func private @next() -> i32
func.func private @emit(i32)
func.func @relay() {
  %m = memref.alloc() : memref<2xi32>
  affine.for %i = 0 to 2 {
    %v = func.call @next() : () -> i32
    affine.store %v, %m[%i] : memref<2xi32>
  }
  affine.for %i = 0 to 2 {
    %v = affine.load %m[%i] : memref<2xi32>
    func.call @emit(%v) : (i32) -> ()
  }
  return
}
