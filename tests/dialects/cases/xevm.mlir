// --skip-native-checks
// expect: valid
llvm.func @f(%i: i32, %q: !llvm.ptr<1>, %vf: vector<4xf32>) {
  xevm.memfence <{addrspace = #xevm.addr_space<global>, scope = #xevm.mem_scope<workgroup>}>
  %0 = xevm.blockload2d %q, %i, %i, %i, %i, %i <{elem_size_in_bits = 16 : i32, tile_width = 16 : i32, tile_height = 8 : i32, v_blocks = 1 : i32, transpose = false, pack_register = false, cache_control = #xevm.load_cache_control<L1uc_L2uc_L3uc>}> : (!llvm.ptr<1>, i32, i32, i32, i32, i32) -> vector<8xi16>
  xevm.prefetch %q <{cache_control = #xevm.load_cache_control<L1uc_L2uc_L3uc>}> : (!llvm.ptr<1>)
  %1 = xevm.mma %0, %0, %vf {shape = <m = 8, n = 16, k = 16>, types = <d = f32, a = f16, b = f16, c = f32>} : (vector<8xi16>, vector<8xi16>, vector<4xf32>) -> vector<4xf32>
  %2 = xevm.local_id.x range <i32, 0, 16> : i32
  llvm.return
}
// -----
// expect: invalid
llvm.func @f(%p: !llvm.ptr) {
  xevm.prefetch %p : (!llvm.ptr)
  llvm.return
}
