// --skip-native-checks
// expect: valid
func.func private @f(!quant.uniform<i8:f32, 0.5>, !quant.uniform<u8<1:254>:f16, 2.5e-1:-3>, !quant.uniform<ui16:bf16, 1.0:0>)
// -----
// expect: valid
func.func private @f(!quant.uniform<i8<-127:127>:f32:1, {0.5:1, 0.25}>)
// -----
// expect: valid
func.func private @f(!quant.uniform<u4:f32:{0:1, 1:2}, {{0.5:1, 0.25}, {1.0, 2.0:3}}>, !quant.uniform<i8:f32:{}, {{{2.0}}}>)
// -----
// expect: valid
func.func private @f(!quant.any<i8>, !quant.any<u4<0:7>:f32>, !quant.calibrated<f32<-0.5:1.25>>)
// -----
// expect: invalid
// mlir-opt: illegal storage type size: 33
func.func private @f(!quant.uniform<i33:f32, 1.0>)
// -----
// expect: invalid
// mlir-opt: expected storage type width
func.func private @f(!quant.uniform<u:f32, 1.0>)
// -----
// expect: invalid
// mlir-opt: illegal storage type minimum: -129
func.func private @f(!quant.uniform<i8<-129:1>:f32, 1.0>)
// -----
// expect: invalid
// mlir-opt: illegal storage type maximum: 256
func.func private @f(!quant.uniform<u8<0:256>:f32, 1.0>)
// -----
// expect: invalid
// mlir-opt: illegal storage min and storage max: (2:1)
func.func private @f(!quant.uniform<i8<2:1>:f32, 1.0>)
// -----
// expect: invalid
// mlir-opt: illegal quantized dimension: -1
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)
// -----
// expect: invalid
// mlir-opt: illegal block size: 0
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)
// -----
// expect: invalid
// mlir-opt: illegal quantized dimension: -1
func.func private @f(!quant.uniform<i8:f32:{-1:1}, {1.0}>)
// -----
// expect: invalid
// mlir-opt: tensor literal is invalid; ranks are not consistent between elements
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>)
// -----
// expect: valid
func.func private @f(!quant.uniform<i8:f16, 65504.0>)
// -----
// expect: invalid
// mlir-opt: scale 6.550500e+04 out of expressed type range [5.960464e-08, 6.550400e+04]
func.func private @f(!quant.uniform<i8:f16, 65505.0>)
// -----
// expect: invalid
// mlir-opt: scale 0.000000e+00 out of expressed type range [1.401298e-45, 3.402823e+38]
func.func private @f(!quant.uniform<i8:f32:0, {1.0, 0.0}>)
// -----
// expect: invalid
// mlir-opt: illegal min and max: (1.000000e+00:1.000000e+00)
func.func private @f(!quant.calibrated<f32<1.0:1.0>>)
// -----
// expect: invalid
func.func private @f(!quant.uniform<i8:i32, 1.0>)
// -----
// expect: valid
func.func @f(%t4: tensor<4xf32>) {
  %q = quant.qcast %t4 : tensor<4xf32> to tensor<4x!quant.uniform<i8:f32, 0.5>>
  %s = quant.scast %q : tensor<4x!quant.uniform<i8:f32, 0.5>> to tensor<4xi8>
  %d = quant.dcast %q : tensor<4x!quant.uniform<i8:f32, 0.5>> to tensor<4xf32>
  return
}
