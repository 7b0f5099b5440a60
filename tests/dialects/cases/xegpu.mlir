// --skip-native-checks
// expect: valid
func.func @f(%a0: memref<24x32xf32>, %a1: ui64, %i: index) {
  %0 = xegpu.create_nd_tdesc %a0[0, %i] : memref<24x32xf32> -> !xegpu.tensor_desc<8x16xf32>
  %1 = xegpu.create_nd_tdesc %a1, shape : [%i, 32], strides : [32, 1] : ui64 -> !xegpu.tensor_desc<8x16xf32>
  %2 = xegpu.load_nd %1[%i, 0] <{l1_hint = #xegpu.cache_hint<cached>}> : !xegpu.tensor_desc<8x16xf32> -> vector<8x16xf32>
  xegpu.store_nd %2, %0 : vector<8x16xf32>, !xegpu.tensor_desc<8x16xf32>
  xegpu.prefetch_nd %0 : !xegpu.tensor_desc<8x16xf32>
  return
}

// -----
// expect: valid
func.func private @f(!xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 2, boundary_check = false>, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>, !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<memory_space = slm, chunk_size = 2>>, !xegpu.tensor_desc<16xf32, #xegpu.layout<lane_layout = [16], lane_data = [1]>>, !xegpu.tensor_desc<?x16xf32>)

// -----
// expect: valid
func.func @f(%a: !xegpu.tensor_desc<16xf32, #xegpu.block_tdesc_attr<>>) -> !xegpu.tensor_desc<16xf32> {
  return %a : !xegpu.tensor_desc<16xf32>
}

// -----
// expect: valid
func.func private @f(!xegpu.tensor_desc<16xf32, #xegpu.layout<lane_layout = [16], lane_data = [1]>, #xegpu.scatter_tdesc_attr<>>)

// -----
// expect: invalid
func.func private @f(!xegpu.tensor_desc<16xf32, 3>)

// -----
// expect: valid
func.func private @f(!xegpu.mem_desc<16x64xf16>, !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [8, 8]>>)

// -----
// expect: invalid
func.func private @f(!xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], stride = [8, 8]>>)

// -----
// expect: invalid
func.func private @f(!xegpu.mem_desc<?x64xf16>)
