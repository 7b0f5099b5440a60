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

// -----
// expect: valid
func.func @f(%m: memref<?x?xi8>, %r: memref<?xi8>, %i: index, %b: !amx.tile<16x64xi8>, %w: !amx.tile<16x16xi32>, %h: !amx.tile<16x32xf16>, %x: !amx.tile<16x16xf32>) {
  %0 = amx.tile_load %m[%i, %i] : memref<?x?xi8> into !amx.tile<16x64xi8>
  %1 = amx.tile_muli %0 zext, %b, %w : !amx.tile<16x64xi8>, !amx.tile<16x64xi8>, !amx.tile<16x16xi32>
  amx.tile_store %r[%i], %0, %i : memref<?xi8>, !amx.tile<16x64xi8>
  %2 = amx.tile_mulf %h, %h, %x : !amx.tile<16x32xf16>, !amx.tile<16x32xf16>, !amx.tile<16x16xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_zero' op bad row height: 17
func.func @f() {
  %0 = amx.tile_zero : !amx.tile<17x32xbf16>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_zero' op bad column width: 5
func.func @f() {
  %0 = amx.tile_zero : !amx.tile<16x5xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_load' op requires 2 indices
func.func @f(%m: memref<?x?xi8>, %i: index) {
  %0 = amx.tile_load %m[%i] : memref<?x?xi8> into !amx.tile<16x64xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_load' op requires at least 2D memref
func.func @f(%r: memref<?xi8>, %i: index) {
  %0 = amx.tile_load %r[%i] : memref<?xi8> into !amx.tile<16x64xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_store' op requires memref with unit innermost stride
func.func @f(%s: memref<?x?xi8, strided<[?, 2]>>, %i: index, %b: !amx.tile<16x64xi8>) {
  amx.tile_store %s[%i, %i], %b : memref<?x?xi8, strided<[?, 2]>>, !amx.tile<16x64xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_muli' op bad mult shape: 16 x 16 x 16
func.func @f(%b: !amx.tile<16x64xi8>, %w: !amx.tile<16x16xi32>, %n: !amx.tile<8x64xi8>) {
  %0 = amx.tile_muli %b, %n, %w : !amx.tile<16x64xi8>, !amx.tile<8x64xi8>, !amx.tile<16x16xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'amx.tile_mulf' op unsupported type combination
func.func @f(%h: !amx.tile<16x32xf16>, %g: !amx.tile<16x32xbf16>, %x: !amx.tile<16x16xf32>) {
  %0 = amx.tile_mulf %h, %g, %x : !amx.tile<16x32xf16>, !amx.tile<16x32xbf16>, !amx.tile<16x16xf32>
  return
}
