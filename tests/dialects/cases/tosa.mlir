// --skip-native-checks
// expect: valid
func.func @f(%t2x3: tensor<2x3xf32>, %t4: tensor<4xf32>) {
  %r = tosa.argmax %t2x3 {axis = 1 : i32, nan_mode = IGNORE} : (tensor<2x3xf32>) -> tensor<2xi32>
  %s = tosa.maximum %t4, %t4 : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %u = tosa.minimum %t4, %t4 {nan_mode = #tosa.nan_mode<IGNORE>, tag = 1} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// expect: valid
func.func @f(%t4: tensor<4xf32>) {
  %r = tosa.clamp %t4 {min_val = 0.0 : f32, nan_mode = PROPAGATE, max_val = 1.0 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  %s = tosa.reduce_max %t4 {axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  %u = tosa.reduce_min %t4 {nan_mode = IGNORE, axis = 0 : i32} : (tensor<4xf32>) -> tensor<1xf32>
  return
}
// -----
// expect: valid
func.func @f(%t1x4x4x1: tensor<1x4x4x1xf32>) {
  %r = tosa.max_pool2d %t1x4x4x1 {kernel = array<i64: 2, 2>, nan_mode = IGNORE, pad = array<i64: 0, 0, 0, 0>,
      stride = array<i64: 2, 2>} : (tensor<1x4x4x1xf32>) -> tensor<1x2x2x1xf32>
  return
}
// -----
// expect: invalid
func.func @f(%t4: tensor<4xf32>) {
  %r = tosa.maximum %t4, %t4 {nan_mode = SOMETIMES} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
// expect: valid
func.func @f(%i32: i32, %i8: i8) {
  %r = tosa.apply_scale %i32, %i32, %i8 {rounding_mode = DOUBLE_ROUND} : (i32, i32, i8) -> i32
  return
}
// -----
// expect: invalid
func.func @f(%i32: i32, %i8: i8) {
  %r = tosa.apply_scale %i32, %i32, %i8 {} : (i32, i32, i8) -> i32
  return
}
// -----
// expect: valid
func.func @f(%t4_i8: tensor<4xi8>, %t1_i32: tensor<1xi32>, %t1_i8: tensor<1xi8>) {
  %r = tosa.rescale %t4_i8, %t1_i32, %t1_i8, %t1_i8, %t1_i8 {input_unsigned = false, output_unsigned = false,
      per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true}
      : (tensor<4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<4xi8>
  return
}
// -----
// expect: valid
func.func @f(%t1x2x2x1: tensor<1x2x2x1xf32>) {
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %r = tosa.resize %t1x2x2x1, %scale, %none, %none {mode = BILINEAR}
      : (tensor<1x2x2x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x3x3x1xf32>
  return
}
// -----
// expect: valid
func.func @f(%t4x32: tensor<4x32xf32>) {
  %r:2 = tosa.cast_to_block_scaled %t4x32 {block_size = BLOCK_SIZE_32}
      : (tensor<4x32xf32>) -> (tensor<4x32xf8E5M2>, tensor<4x1xf8E8M0FNU>)
  %s = tosa.cast_from_block_scaled %r#0, %r#1 {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (tensor<4x32xf8E5M2>, tensor<4x1xf8E8M0FNU>) -> tensor<4x32xf32>
  return
}
// -----
// expect: valid
func.func @f(%t1x4x32_f8E5M2: tensor<1x4x32xf8E5M2>, %t1x4x1_f8E8M0FNU: tensor<1x4x1xf8E8M0FNU>) {
  %r = tosa.matmul_t_block_scaled %t1x4x32_f8E5M2, %t1x4x1_f8E8M0FNU, %t1x4x32_f8E5M2, %t1x4x1_f8E8M0FNU
      {block_size = BLOCK_SIZE_32}
      : (tensor<1x4x32xf8E5M2>, tensor<1x4x1xf8E8M0FNU>, tensor<1x4x32xf8E5M2>, tensor<1x4x1xf8E8M0FNU>)
      -> tensor<1x4x4xf32>
  return
}
// -----
// expect: valid
func.func @f(%t_i1: tensor<i1>, %t4: tensor<4xf32>) {
  %r = tosa.cond_if %t_i1 : tensor<i1> -> tensor<4xf32> {
    tosa.yield %t4 : tensor<4xf32>
  } else {
    tosa.yield %t4 : tensor<4xf32>
  } {tag}
  return
}
// -----
// expect: valid
func.func @f(%t_i1: tensor<i1>, %t4: tensor<4xf32>) {
  %r = tosa.cond_if %t_i1 (%any = %t4) : tensor<i1> (tensor<4xf32>) -> tensor<4xf32> {
  ^bb0(%a: tensor<4xf32>):
    tosa.yield %a : tensor<4xf32>
  } else {
  ^bb0(%b: tensor<4xf32>):
    tosa.yield %b : tensor<4xf32>
  }
  return
}
// -----
// expect: valid
func.func @f(%t_i1: tensor<i1>) {
  tosa.cond_if %t_i1 : tensor<i1> {
    "tosa.yield"() : () -> ()
  } else {
    "tosa.yield"() : () -> ()
  }
  return
}
// -----
// expect: valid
func.func @f(%t_i1: tensor<i1>) {
  %r = tosa.while_loop (%a = %t_i1) : (tensor<i1>) -> tensor<i1> {
    tosa.yield %a : tensor<i1>
  } do {
  ^bb0(%b: tensor<i1>):
    tosa.yield %b : tensor<i1>
  } attributes {tag}
  return
}
// -----
// expect: valid
tosa.variable @given = dense<1.0> : tensor<2x3xf32>
tosa.variable @open {tag} : tensor<?x3xi32>
tosa.variable @scalar : tensor<f32>
func.func @f() {
  %r = tosa.variable_read @given : tensor<2x3xf32>
  tosa.variable_write @given, %r : tensor<2x3xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: expected ranked type
tosa.variable @unranked : tensor<*xf32>
// -----
// expect: invalid
// mlir-opt: expected shaped type
tosa.variable @scalar : f32
// -----
// expect: invalid
// mlir-opt: invalid rank (must be >= 0): -1
func.func private @f(!tosa.shape<-1>)
// -----
// expect: valid
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k",
    profiles = [pro_int, pro_fp], extensions = [int4]>} {
}
// -----
// expect: invalid
func.func @f(%t: tensor<2xi32>, %s: !tosa.shape<1>) {
  %r = tosa.reshape %t, %s : (tensor<2xi32>, !tosa.shape<1>) -> tensor<2xi32>
  return
}
// -----
// expect: valid
func.func @f(%t: tensor<1xi32>) {
  %s = tosa.const_shape {values = dense<1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %r = tosa.reshape %t, %s : (tensor<1xi32>, !tosa.shape<1>) -> tensor<1xi32>
  %q = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2x!quant.uniform<i8:f32, 1.0>>
  return
}
// -----
// expect: invalid
%r = "tosa.const"() <{values = dense<1> : tensor<2xi8>}> : () -> tensor<2xi32>
// -----
// expect: invalid
%r = "tosa.const"() <{values = dense<1> : vector<2xi8>}> : () -> tensor<2xi8>
// -----
// expect: invalid
%r = tosa.const_shape {values = dense<1> : tensor<3xindex>} : () -> !tosa.shape<2>
// -----
// expect: invalid
%r = tosa.const_shape {values = dense<1> : tensor<1x2xindex>} : () -> !tosa.shape<2>
