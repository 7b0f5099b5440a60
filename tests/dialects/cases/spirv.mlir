// --skip-native-checks
// expect: valid
func.func private @f(!spirv.array<4 x f32>, !spirv.array<2xvector<4xbf16>, stride = 8>, !spirv.rtarray<i32, stride=4>, !spirv.ptr<!spirv.rtarray<f32>, Uniform>, !spirv.matrix<3 x vector<2xf32>>, !spirv.coopmatrix<8x16xi32, Subgroup, MatrixA>, !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, !spirv.arm.tensor<2x3xi8>, !spirv.arm.tensor<?x?xf32>, !spirv.arm.tensor<*xi1>)

// -----
// expect: valid
func.func private @f(!spirv.struct<()>, !spirv.struct<(f32, i32)>, !spirv.struct<(f32 [0], i32 [4, NonReadable, MatrixStride=16])>, !spirv.struct<(f32 [NonWritable], i32)>, !spirv.struct<(f32 [0]), Block>, !spirv.struct<(f32), Block, Location=1>, !spirv.struct<empty, ()>, !spirv.struct<(f32 [])>, !spirv.struct<(index)>)

// -----
// expect: valid
func.func private @f(!spirv.struct<node, (i32 [0], !spirv.ptr<!spirv.struct<node>, StorageBuffer> [8])>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x vector<8xf32>>)

// -----
// expect: valid
func.func private @f(!spirv.array<2 x f80>)

// -----
// expect: valid
func.func private @f(!spirv.array<2 x vector<4xi7>>)

// -----
// expect: valid
func.func private @f(!spirv.array<2 x vector<1xi8>>)

// -----
// expect: valid
func.func private @f(!spirv.coopmatrix<0x16xi32, Subgroup, MatrixA>)

// -----
// expect: invalid
func.func private @f(!spirv.array<0 x f32>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x 2 x f32>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x index>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x i7>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x vector<2x2xf32>>)

// -----
// expect: invalid
func.func private @f(!spirv.array<2 x f32, stride = 0>)

// -----
// expect: invalid
func.func private @f(!spirv.ptr<f32, Nowhere>)

// -----
// expect: invalid
func.func private @f(!spirv.matrix<5 x vector<2xf32>>)

// -----
// expect: invalid
func.func private @f(!spirv.matrix<2 x vector<2xi32>>)

// -----
// expect: invalid
func.func private @f(!spirv.coopmatrix<8xi32, Subgroup, MatrixA>)

// -----
// expect: invalid
func.func private @f(!spirv.sampled_image<f32>)

// -----
// expect: invalid
func.func private @f(!spirv.sampled_image<!spirv.image<f32, Buffer, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>)

// -----
// expect: invalid
func.func private @f(!spirv.arm.tensor<2x?xi8>)

// -----
// expect: invalid
func.func private @f(!spirv.arm.tensor<0xi8>)

// -----
// expect: invalid
func.func private @f(!spirv.arm.tensor<i8>)

// -----
// expect: invalid
func.func private @f(!spirv.struct<(f32 [0], i32)>)

// -----
// expect: invalid
func.func private @f(!spirv.struct<node>)

// -----
// expect: invalid
func.func private @f(!spirv.struct<node, (!spirv.ptr<!spirv.struct<node, (f32)>, Uniform>)>)

// -----
// expect: invalid
func.func private @f(!spirv.struct<pair, (f32)>, !spirv.struct<pair, (i32)>)

// -----
// expect: valid
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader, Int8], [SPV_KHR_8bit_storage]>, api=Vulkan, AMD:DiscreteGPU:7, #spirv.resource_limits<subgroup_size = 64, max_compute_workgroup_size = [8, 8, 8]>>, a.b = #spirv.target_env<#spirv.vce<v1.0, [], []>, #spirv.resource_limits<>>, a.c = #spirv.target_env<#spirv.vce<v1.0, [], []>, NVIDIA, #spirv.resource_limits<>>, a.d = #spirv.target_env<#spirv.vce<v1.0, [], []>, Unknown:CPU, #spirv.resource_limits<>>} {
  func.func @f(%a: f32 {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}, %b: memref<f32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 2)>}) attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [8, 1, 1]>} {
    return
  }
}

// -----
// expect: invalid
module attributes {a.b = #spirv.vce<v9.0, [], []>} {}

// -----
// expect: invalid
module attributes {a.b = #spirv.vce<v1.0, [Flying], []>} {}

// -----
// expect: invalid
module attributes {spirv.target_env = 1} {}

// -----
// expect: invalid
module attributes {spirv.other} {}

// -----
// expect: invalid
func.func @f(%a: memref<f32> {spirv.interface_var_abi = #spirv.interface_var_abi<(0, 1), Uniform>}) {
  return
}

// -----
// expect: valid
spirv.module @m Logical GLSL450 requires #spirv.vce<v1.0, [Shader], []> attributes {a.b} {
  spirv.SpecConstant @one = 1 : i32
  spirv.SpecConstant @flag spec_id(5) = true
  spirv.SpecConstantComposite @pair (@one, @one) : vector<2xi32>
  spirv.EXT.SpecConstantCompositeReplicate @many (@one) : !spirv.array<3 x i32>
  spirv.GlobalVariable @id built_in("GlobalInvocationId") : !spirv.ptr<vector<3xi32>, Input>
  spirv.GlobalVariable @data bind(0, 1) {aliased} : !spirv.ptr<f32, Uniform>
  spirv.GlobalVariable @half {binding = 2 : i32} : !spirv.ptr<f32, Uniform>
  spirv.GlobalVariable @set initializer(@one) : !spirv.ptr<i32, Private>
  spirv.func @main() "Inline|Pure" attributes {note} {
    %0 = spirv.mlir.addressof @id : !spirv.ptr<vector<3xi32>, Input>
    spirv.Return
  }
  spirv.func @outside(f32) -> f32 "None" attributes {linkage_attributes = #spirv.linkage_attributes<linkage_name = "outside", linkage_type = <Import>>}
  spirv.EntryPoint "GLCompute" @main, @id, @data
  spirv.EntryPoint "Vertex" @main
  spirv.ExecutionMode @main "LocalSize", 8, 1, 1
  spirv.ExecutionMode @main "ContractionOff"
}
spirv.module Physical64 OpenCL {
}

// -----
// expect: valid
spirv.module Logical Vulkan {
  spirv.ARM.Graph @g(%t: !spirv.arm.tensor<2xi8>) -> !spirv.arm.tensor<2xi8> attributes {entry_point = true} {
    spirv.ARM.GraphOutputs %t : !spirv.arm.tensor<2xi8>
  }
  spirv.GlobalVariable @in : !spirv.ptr<!spirv.arm.tensor<2xi8>, UniformConstant>
  spirv.ARM.GraphEntryPoint @g, @in, @in
}

// -----
// expect: valid
func.func @f(%a0: !spirv.ptr<i32, StorageBuffer>, %a1: vector<3xi32>) {
  %c = spirv.Constant 1.0 : f32
  %0 = spirv.Variable init(%c) : !spirv.ptr<f32, Function>
  %1 = spirv.Variable {note} : !spirv.ptr<f32, Function>
  %2 = spirv.Load "Function" %0 : f32
  %3 = spirv.Load "Function" %0 ["Volatile|Aligned", 4] {note} : f32
  spirv.Store "Function" %1, %2 ["Volatile"] : f32
  spirv.CopyMemory "Function" %0, "Function" %1 : f32
  spirv.CopyMemory "Function" %0, "Function" %1 ["Aligned", 4], ["Aligned", 8] : f32
  spirv.INTEL.SubgroupBlockWrite "StorageBuffer" %a0, %a1 : vector<3xi32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: !spirv.ptr<f32, Function>) {
  spirv.Load "Uniform" %a0 : f32
  return
}

// -----
// expect: invalid
func.func @f(%a0: !spirv.ptr<f32, Function>) {
  spirv.Load "Function" %a0 ["Aligned"] : f32
  return
}

// -----
// expect: invalid
func.func @f(%a0: !spirv.ptr<f32, Function>) {
  spirv.Load "Function" %a0 ["Volatile", 4] : f32
  return
}

// -----
// expect: invalid
func.func @f() {
  spirv.Variable : f32
  return
}

// -----
// expect: valid
func.func @f() {
  %0 = spirv.Constant true
  %1 = spirv.Constant 1.5 : f32
  %2 = spirv.Constant dense<[1, 2]> : vector<2xi32>
  %3 = spirv.Constant [1 : i32, 2 : i32] : !spirv.array<2 x i32>
  %4 = spirv.Constant dense<1> : tensor<2x2xi32> : !spirv.array<2 x !spirv.array<2 x i32>>
  %5 = spirv.CompositeExtract %4[1 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<2 x i32>>
  %6 = spirv.CompositeInsert %5, %2[0 : i32] : i32 into vector<2xi32>
  %7 = spirv.IAddCarry %5, %5 : !spirv.struct<(i32, i32)>
  %8 = spirv.CompositeExtract %7[1 : i32] : !spirv.struct<(i32, i32)>
  %9 = spirv.GL.FClamp %1, %1, %1 : f32
  %10 = spirv.GL.SClamp %5, %8, %5 : i32
  return
}

// -----
// expect: valid
// differs: a dense constant needs a builtin type
func.func @f() {
  %0 = spirv.Constant dense<1> : !spirv.arm.tensor<2xi32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<2xf32>) {
  spirv.CompositeExtract %a0[2 : i32] : vector<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<2xf32>) {
  spirv.CompositeExtract %a0[0 : i32, 0 : i32] : vector<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: vector<2xf32>) {
  spirv.CompositeExtract %a0[] : vector<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%n: i32) {
  spirv.IAddCarry %n, %n : i32
  return
}

// -----
// expect: valid
func.func @f(%b: i1, %n: i32) {
  spirv.mlir.selection control(Flatten) {
    spirv.BranchConditional %b [5, 10], ^then, ^merge
  ^then:
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  %0 = spirv.mlir.loop -> i32 {
    spirv.Branch ^head(%n : i32)
  ^head(%x: i32):
    spirv.BranchConditional %b, ^next(%x : i32), ^merge
  ^next(%y: i32):
    spirv.Branch ^head(%y : i32)
  ^merge:
    spirv.mlir.merge %x : i32
  }
  spirv.mlir.loop control(Unroll) {
  }
  return
}

// -----
// expect: valid
func.func @f(%f: f32, %n: i32) {
  spirv.mlir.selection {
    spirv.Switch %n : i32, [default: ^merge, 0: ^one(%f : f32), 1: ^merge]
  ^one(%x: f32):
    spirv.Branch ^merge
  ^merge:
    spirv.mlir.merge
  }
  return
}

// -----
// expect: valid
func.func @f() {
  %0 = spirv.Constant 1 : i32
  %1 = spirv.SpecConstantOperation wraps "spirv.IAdd"(%0, %0) : (i32, i32) -> i32
  return
}

// -----
// expect: valid
func.func @f(%a0: !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, %f: f32) {
  spirv.ImageSampleImplicitLod %a0, %f ["Bias"], %f : !spirv.sampled_image<!spirv.image<f32, Dim1D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Rgba8>>, f32, f32 -> vector<4xf32>
  return
}
