// --skip-native-checks
// expect: valid
func.func @f(%a0: index, %i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %a0, %sz = %i) {
    gpu.printf "%d %d %d %d", %by, %gx, %tz, %sy : index, index, index, index
    gpu.terminator
  }
  return
}

// -----
// expect: valid
func.func @f(%a0: index, %i: index, %n: i32) {
  %0 = gpu.wait async
  %1 = gpu.launch async [%0] clusters(%cx, %cy, %cz) in (%nx = %i, %ny = %i, %nz = %a0) blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) dynamic_shared_memory_size %n module(@m) function(@k) workgroup(%w : memref<4xf32, 3>) private(%p : memref<1xf32, 5>, %q : memref<2xi8, 5>) {
    %2 = memref.load %w[%cy] : memref<4xf32, 3>
    memref.store %2, %p[%nz] : memref<1xf32, 5>
    gpu.terminator
  } {note}
  gpu.wait [%0, %1]
  return
}

// -----
// expect: valid
func.func @f(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) workgroup() private(%p : memref<1xf32, 5>) {
    gpu.terminator
  }
  return
}

// -----
// expect: invalid
func.func @f(%i: index) {
  gpu.launch blocks(%bx, %by) in (%gx = %i, %gy = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
    gpu.terminator
  }
  return
}

// -----
// expect: valid
module attributes {gpu.container_module} {
  gpu.module @m {
    gpu.func @k(%a: f32 {a.b}) workgroup(%w : memref<4xf32, 3> {llvm.align = 16}, %v : memref<4xf32, 3>) private(%p : memref<1xf32, 5>) kernel attributes {known_block_size = array<i32: 1, 2, 3>} {
      gpu.return
    }
    gpu.func @g() -> i32 {
      %0 = arith.constant 1 : i32
      gpu.return %0 : i32
    }
  }
  func.func @f(%i: index, %n: i32, %x: f32) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%x : f32)
    %0 = gpu.launch_func async @m::@k clusters in (%n, %n, %n) blocks in (%n, %n, %n) threads in (%n, %n, %n) : i32 dynamic_shared_memory_size %n args(%x : f32)
    return
  }
}

// -----
// expect: invalid
gpu.module @m {
  gpu.func @k(f32) kernel {
    gpu.return
  }
}

// -----
// expect: valid
gpu.binary @plain [#gpu.object<#nvvm.target, "">]
gpu.binary @chosen <#gpu.select_object<1>> [#gpu.object<#nvvm.target, assembly = "text">, #gpu.object<#rocdl.target, properties = {O = 3}, kernels = #gpu.kernel_table<[#gpu.kernel_metadata<"k", () -> ()>]>, bin = "\7FELF">]

// -----
// expect: invalid
gpu.binary @b [#gpu.object<#nvvm.target, source = "">]

// -----
// expect: valid
func.func @f(%f: f32, %n: i32) {
  %0 = gpu.all_reduce add %f uniform {} : (f32) -> f32
  %1 = gpu.all_reduce %f {
  ^bb0(%x: f32, %y: f32):
    gpu.yield %x : f32
  } : (f32) -> f32
  %2 = gpu.subgroup_reduce xor %n cluster(size = 4, stride = 2) : (i32) -> i32
  return
}

// -----
// expect: invalid
func.func @f(%f: f32) {
  gpu.all_reduce average %f {} : (f32) -> f32
  return
}

// -----
// expect: valid
func.func @f(%i: index) {
  %0, %1 = gpu.alloc async host_shared (%i) : memref<?xf32>
  gpu.dealloc [%1] %0 : memref<?xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<32x32xf16>, %i: index, %f: f32) {
  %0 = gpu.subgroup_mma_constant_matrix %f : !gpu.mma_matrix<16x8xf32, "COp">
  %1 = gpu.subgroup_mma_load_matrix %a0[%i, %i] {leadDimension = 32 : index} : memref<32x32xf16> -> !gpu.mma_matrix<16x16xf16, "AOp">
  return
}

// -----
// expect: invalid
func.func private @f(!gpu.mma_matrix<16x16xf32, "DOp">)

// -----
// expect: invalid
func.func private @f(!gpu.mma_matrix<16xf32, "AOp">)

// -----
// expect: invalid
func.func private @f(!gpu.mma_matrix<16x?xf32, "AOp">)

// -----
// expect: invalid
func.func private @f(!gpu.mma_matrix<16x16xi8, "AOp">)

// -----
// expect: valid
func.func private @f(!gpu.mma_matrix<16x16xf64, "AOp">)

// -----
// expect: valid
func.func @f(%a0: vector<1xf32>, %i: index) {
  gpu.warp_execute_on_lane_0(%i)[32] {
  }
  %0 = gpu.warp_execute_on_lane_0(%i)[32] args(%a0 : vector<1xf32>) -> (vector<1xf32>) {
  ^bb0(%x: vector<32xf32>):
    gpu.yield %x : vector<32xf32>
  } {note}
  return
}

// -----
// expect: invalid
func.func private @f() attributes {gpu.known_block_size = array<i32: 1, 2>}

// -----
// expect: invalid
func.func private @f() attributes {gpu.known_grid_size = [1, 2, 3]}

// -----
// expect: invalid
func.func private @f() attributes {gpu.container_module}

// -----
// expect: valid
func.func private @f() attributes {gpu.kernel, gpu.known_cluster_size = array<i32: 1, 2, 3>}

// -----
// expect: invalid
// mlir-opt: 'gpu.func' op expected void return type for kernel function
gpu.module @m {
  gpu.func @k() -> i32 kernel {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.return' op expected 1 result operands
gpu.module @m {
  gpu.func @k() -> i32 {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.return' op unexpected type `'i8'' for operand #0
gpu.module @m {
  gpu.func @k(%x: i8) -> i32 {
    gpu.return %x : i8
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.func' op expected memref type in attribution
gpu.module @m {
  gpu.func @k() workgroup(%w : f32) {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.func' op expected memory space workgroup in attribution
gpu.module @m {
  gpu.func @k() workgroup(%w : memref<f32, #gpu.address_space<private>>) {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.func' op expected memory space private in attribution
gpu.module @m {
  gpu.func @k() private(%w : memref<f32, #gpu.address_space<global>>) {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.func' op arguments may only have dialect attributes
gpu.module @m {
  gpu.func @k(%x: i8 {plain}) {
    gpu.return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op kernel container 'm' is undefined
module attributes {gpu.container_module} {
  func.func private @other()
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op kernel module 'm' is undefined
module attributes {gpu.container_module} {
  func.func private @m()
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op kernel function '@m::@k' is undefined
module attributes {gpu.container_module} {
  gpu.module @m {}
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op referenced kernel '@m::@k' is not a function
module attributes {gpu.container_module} {
  gpu.module @m { memref.global @k : memref<f32> }
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op kernel function is missing the 'gpu.kernel' attribute
module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: index) { gpu.return } }
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op got 1 kernel operands but expected 0
module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k() kernel { gpu.return } }
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op type of function argument 0 does not match
module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @k(%x: i8) kernel { gpu.return } }
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op kernel module 'm' is undefined
module attributes {gpu.container_module} {
  module @m { func.func private @k() attributes {gpu.kernel} }
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: valid
module attributes {gpu.container_module} {
  gpu.binary @m [#gpu.object<#nvvm.target, "">]
  func.func @f(%i: index) {
    gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i) args(%i : index)
    return
  }
}

// -----
// expect: invalid
// mlir-opt: expected 'gpu.terminator' or a terminator with successors
func.func @f(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) {
    gpu.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch' op expected memref type in attribution
func.func @f(%i: index) {
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %i, %gy = %i, %gz = %i) threads(%tx, %ty, %tz) in (%sx = %i, %sy = %i, %sz = %i) workgroup(%w : f32) {
    gpu.terminator
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch' op unexpected number of region arguments
func.func @f(%i: index) {
  "gpu.launch"(%i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0>}> ({
    gpu.terminator
  }) : (index, index, index, index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch' op cluster size must be all present
func.func @f(%i: index) {
  "gpu.launch"(%i, %i, %i, %i, %i, %i, %i) <{operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}> ({
    gpu.terminator
  }) : (index, index, index, index, index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.launch_func' op expected the closest surrounding module to have the 'gpu.container_module' attribute
func.func @f(%i: index) {
  gpu.launch_func @m::@k blocks in (%i, %i, %i) threads in (%i, %i, %i)
  return
}

// -----
// expect: invalid
// mlir-opt: expected integer attribute in the data layout entry for 'index'
gpu.module @m attributes {dlti.dl_spec = #dlti.dl_spec<index = "wide">} {}

// -----
// expect: invalid
// mlir-opt: 'gpu.alloc' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f() {
  gpu.alloc () : memref<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.alloc' op symbol operand count does not equal memref symbol count
func.func @f() {
  gpu.alloc () : memref<2xf32, strided<[?]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.memcpy' op arguments have incompatible element type
func.func @f(%a0: memref<2xf32>, %a1: memref<2xi32>) {
  gpu.memcpy %a0, %a1 : memref<2xf32>, memref<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.memcpy' op arguments have incompatible shape
func.func @f(%a0: memref<2xf32>, %a1: memref<3xf32>) {
  gpu.memcpy %a0, %a1 : memref<2xf32>, memref<3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.dynamic_shared_memory' op address space must be address_space<workgroup>
func.func @f() {
  gpu.dynamic_shared_memory : memref<?xi8, 3>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.dynamic_shared_memory' op result memref type must be memref<?xi8, #gpu.address_space<workgroup>>
func.func @f() {
  gpu.dynamic_shared_memory : memref<4xi8, #gpu.address_space<workgroup>>
  return
}

// -----
// expect: invalid
// mlir-opt: expected either an op attribute or a non-empty body
func.func @f(%f: f32) {
  gpu.all_reduce %f {} : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: `xor` reduction operation is not compatible with type 'f32'
func.func @f(%f: f32) {
  gpu.all_reduce xor %f {} : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: `maximumf` reduction operation is not compatible with type 'i32'
func.func @f(%n: i32) {
  gpu.all_reduce maximumf %n {} : (i32) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.terminator' op expects parent op 'gpu.launch'
func.func @f(%f: f32) {
  gpu.all_reduce %f {
    gpu.terminator
  } : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: incorrect region argument type
func.func @f(%f: f32) {
  gpu.all_reduce %f {
  ^bb0(%x: f32, %y: i8):
    gpu.yield %x : f32
  } : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: expected one gpu.yield operand
func.func @f(%f: f32) {
  gpu.all_reduce %f {
  ^bb0(%x: f32, %y: f32):
    gpu.yield
  } : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: incorrect gpu.yield type
func.func @f(%f: f32) {
  gpu.all_reduce %f {
  ^bb0(%x: f32, %y: f32):
    %0 = arith.constant true
    gpu.yield %0 : i1
  } : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.terminator' op expects parent op 'gpu.launch'
func.func @f(%f: f32) {
  gpu.all_reduce %f {
  ^bb0(%x: f32, %y: f32):
    gpu.terminator
  } : (f32) -> f32
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<[4]xf32>) {
  gpu.subgroup_reduce add %a0 : (vector<[4]xf32>) -> vector<[4]xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: `and` reduction operation is not compatible with type 'vector<4xf32>'
func.func @f(%a0: vector<4xf32>) {
  gpu.subgroup_reduce and %a0 : (vector<4xf32>) -> vector<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.subgroup_reduce' op cluster size 3 is not a power of two
func.func @f(%f: f32) {
  gpu.subgroup_reduce add %f cluster(size = 3) : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.subgroup_reduce' op cluster stride 3 is not a power of two
func.func @f(%f: f32) {
  gpu.subgroup_reduce add %f cluster(size = 4, stride = 3) : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.subgroup_reduce' op cluster stride can only be specified if cluster size is specified
func.func @f(%f: f32) {
  "gpu.subgroup_reduce"(%f) <{op = #gpu<all_reduce_op add>, cluster_stride = 2 : i32}> : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.subgroup_broadcast' op lane must be specified for `specific_lane` broadcast
func.func @f(%f: f32) {
  gpu.subgroup_broadcast %f, specific_lane : f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.subgroup_broadcast' op lane can only be specified for `specific_lane` broadcast
func.func @f(%f: f32, %n: i32) {
  gpu.subgroup_broadcast %f, first_active_lane %n : f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.rotate' op offset must be in the range [0, 8)
func.func @f(%f: f32) {
  gpu.rotate %f, 8, 8 : f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op expected same number op arguments and block arguments.
func.func @f(%i: index, %f: f32) {
  gpu.warp_execute_on_lane_0(%i)[32] args(%f : f32) {
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op expected same number of yield operands and return values.
func.func @f(%i: index) {
  gpu.warp_execute_on_lane_0(%i)[32] -> (f32) {
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op expected vector type for distributed operands.
func.func @f(%i: index, %n: i32) {
  gpu.warp_execute_on_lane_0(%i)[32] -> (f32) {
    gpu.yield %n : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op expected distributed vectors to have same rank and element type.
func.func @f(%a0: vector<32xf32>, %i: index) {
  gpu.warp_execute_on_lane_0(%i)[32] -> (vector<1xi8>) {
    gpu.yield %a0 : vector<32xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op expected expanded vector dimension #0 (32) to be a multipler of the distributed vector dimension (5)
func.func @f(%a0: vector<32xf32>, %i: index) {
  gpu.warp_execute_on_lane_0(%i)[32] -> (vector<5xf32>) {
    gpu.yield %a0 : vector<32xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'gpu.warp_execute_on_lane_0' op incompatible distribution dimensions from 'vector<32xf32>' to 'vector<2xf32>' with warp size = 32
func.func @f(%a0: vector<32xf32>, %i: index) {
  gpu.warp_execute_on_lane_0(%i)[32] -> (vector<2xf32>) {
    gpu.yield %a0 : vector<32xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: expected source memref most minor dim must have unit stride
func.func @f(%a0: memref<32xf16, strided<[2]>>, %i: index) {
  gpu.subgroup_mma_load_matrix %a0[%i] {leadDimension = 32 : index} : memref<32xf16, strided<[2]>> -> !gpu.mma_matrix<16x16xf16, "AOp">
  return
}

// -----
// expect: invalid
// mlir-opt: expected the operand matrix being stored to have 'COp' operand type
func.func @f(%a0: !gpu.mma_matrix<16x16xf16, "AOp">, %a1: memref<32xf16>, %i: index) {
  gpu.subgroup_mma_store_matrix %a0, %a1[%i] {leadDimension = 32 : index} : !gpu.mma_matrix<16x16xf16, "AOp">, memref<32xf16>
  return
}

// -----
// expect: invalid
// mlir-opt: operands must be in the order AOp, BOp, COp
func.func @f(%a0: !gpu.mma_matrix<16x16xf16, "COp">) {
  gpu.subgroup_mma_compute %a0, %a0, %a0 : !gpu.mma_matrix<16x16xf16, "COp">, !gpu.mma_matrix<16x16xf16, "COp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
// expect: invalid
// mlir-opt: operand shapes do not satisfy matmul constraints
func.func @f(%a0: !gpu.mma_matrix<16x8xf16, "AOp">, %a1: !gpu.mma_matrix<16x16xf16, "BOp">, %a2: !gpu.mma_matrix<16x16xf16, "COp">) {
  gpu.subgroup_mma_compute %a0, %a1, %a2 : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !gpu.mma_matrix<16x16xf16, "COp">
  return
}

// -----
// expect: invalid
// mlir-opt: 'func.func' op gpu.known_block_size must be a dense i32 array
func.func private @f() attributes {gpu.known_block_size = array<i64: 1, 2, 3>}

// -----
// expect: valid
func.func @f(%i: index) {
  scf.parallel (%j) = (%i) to (%i) step (%i) {
  } {mapping = [#gpu.loop_dim_map<processor = block_x, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>]}
  return
}
