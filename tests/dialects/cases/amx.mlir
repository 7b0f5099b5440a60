// --skip-native-checks
// expect: valid
func.func @f() {
  %0 = amx.tile_zero : !amx.tile<16x32xbf16>
  return
}

// -----
// expect: invalid
// mlir-opt: expected static shape
func.func @f() {
  %0 = amx.tile_zero : !amx.tile<?x32xbf16>
  return
}
