// --skip-native-checks
// expect: valid
func.func @f(%a0: vector<32xf32>, %f: f32) {
  amdgpu.mfma 32x32x1 %f * %f + %a0 {blocks = 2 : i32} blgp = bcast_second_32 : f32, f32, vector<32xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: vector<16xf16>, %a1: vector<8xf32>) {
  amdgpu.wmma 16x16x16 %a0 * %a0 + %a1 : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<16xf16>, %a1: vector<8xf32>) {
  amdgpu.wmma 16x16 %a0 * %a0 + %a1 : vector<16xf16>, vector<16xf16>, vector<8xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: !amdgpu.tdm_base<i32>, %a1: vector<16xi1>, %i: index) {
  amdgpu.make_dma_descriptor %a0 globalSize [64, %i] globalStride [64, 1] sharedSize [64, 64] workgroupMask %a1 : !amdgpu.tdm_base<i32> -> !amdgpu.tdm_descriptor
  return
}
