// passes: canonicalize
// The inner condition may be poison where the outer one is false, and their `andi` then is too.
func.func @f(%outer: i1, %inner: i1, %x: i8, %m: memref<i8>) {
  scf.if %outer {
    scf.if %inner {
      memref.store %x, %m[] : memref<i8>
    }
  }
  return
}
