// expect: valid
func.func @f(%m: memref<?x?xf32>, %i: index, %t: vector<[4]x[4]xf32>, %p: vector<[4]xi1>, %v: vector<[4]xf32>) {
  %0 = arm_sme.load_tile_slice %m[%i, %i], %p, %t, %i layout<vertical> : memref<?x?xf32>, vector<[4]xi1>, vector<[4]x[4]xf32>
  %1 = arm_sme.extract_tile_slice %0[%i] : vector<[4]xf32> from vector<[4]x[4]xf32>
  %2 = arm_sme.outerproduct %1, %v kind<sub> acc(%t) masks(%p, %p) {tile_id = 0 : i32} : vector<[4]xf32>, vector<[4]xf32>
  return
}

// -----
// expect: valid
func.func @f(%t: vector<[4]x[4]xf32>, %q: vector<[8]xi1>, %h: vector<[8]xf16>, %b: vector<[16]xi8>) {
  %0 = arm_sme.fmopa_2way %h, %h acc(%t) masks(%q, %q) : vector<[8]xf16>, vector<[8]xf16> into vector<[4]x[4]xf32>
  %1 = arm_sme.smopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[4]x[4]xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sme.zero' op tile ID should be a 32-bit signless integer
func.func @f() {
  %0 = arm_sme.zero {tile_id = 0} : vector<[4]x[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sme.smopa_4way' op failed to verify that tile element size equals input element size * 4
func.func @f(%b: vector<[16]xi8>) {
  %0 = arm_sme.smopa_4way %b, %b : vector<[16]xi8>, vector<[16]xi8> into vector<[2]x[2]xi64>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sme.load_tile_slice' op failed to verify that `mask` has i1 element type and the shape is a slice of `result`
func.func @f(%m: memref<?x?xf32>, %i: index, %t: vector<[4]x[4]xf32>, %q: vector<[8]xi1>) {
  %0 = arm_sme.load_tile_slice %m[%i, %i], %q, %t, %i : memref<?x?xf32>, vector<[8]xi1>, vector<[4]x[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sme.store_tile_slice' op failed to verify that `mask` has i1 element type and the shape is a slice of `tile`
func.func @f(%m: memref<?x?xf32>, %i: index, %t: vector<[4]x[4]xf32>, %q: vector<[8]xi1>) {
  arm_sme.store_tile_slice %t, %i, %q, %m[%i, %i] : memref<?x?xf32>, vector<[8]xi1>, vector<[4]x[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'arm_sme.extract_tile_slice' op failed to verify that type of 'result' matches type of 'tile' slice
func.func @f(%i: index, %t: vector<[4]x[4]xf32>) {
  %0 = arm_sme.extract_tile_slice %t[%i] : vector<[2]xf64> from vector<[4]x[4]xf32>
  return
}
