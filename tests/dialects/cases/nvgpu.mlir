// --skip-native-checks
// expect: valid
func.func @f(%a0: vector<4x2xf16>, %a1: vector<2x2xf16>, %a2: vector<2xi16>) {
  nvgpu.mma.sp.sync(%a0, %a0, %a1) metadata(%a2) {mmaShape = [16, 8, 32]} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
  return
}

// -----
// expect: valid
func.func @f(%i: index) {
  %0 = nvgpu.mbarrier.create -> !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  nvgpu.mbarrier.init %0[%i], %i : !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 2>
  return
}

// -----
// expect: valid
func.func private @f(!nvgpu.tensormap.descriptor<tensor = memref<32x32xf32, 3>, swizzle = swizzle_128b, l2promo = none, oob = zero, interleave = none>, !nvgpu.warpgroup.accumulator<fragmented = vector<64x128xf32>>)
