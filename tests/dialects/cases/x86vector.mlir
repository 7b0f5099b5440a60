// expect: valid
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>, %b: vector<16xi32>) {
  %0 = x86vector.avx512.mask.compress %k, %a, %a : vector<16xf32>, vector<16xf32>
  %1:2 = x86vector.avx512.vp2intersect %b, %b : vector<16xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: cannot use both src and constant_src
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>) {
  %0 = x86vector.avx512.mask.compress %k, %a, %a {constant_src = dense<0.0> : vector<16xf32>} : vector<16xf32>, vector<16xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: failed to verify that src and dst have same type
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>, %b: vector<16xi32>) {
  %0 = x86vector.avx512.mask.compress %k, %a, %b : vector<16xf32>, vector<16xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: failed to verify that constant_src and dst have same type
func.func @f(%k: vector<16xi1>, %a: vector<16xf32>) {
  %0 = x86vector.avx512.mask.compress %k, %a {constant_src = dense<0> : vector<16xi32>} : vector<16xf32>
  return
}
