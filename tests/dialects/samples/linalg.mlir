func.func @pointwise(%t4: tensor<4xf32>, %t4_i8: tensor<4xi8>, %t4_i1: tensor<4xi1>) {
  linalg.copy ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.exp ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.log ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.abs ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.ceil ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.floor ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.negf ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.reciprocal ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.round ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.sqrt ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.rsqrt ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.square ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.tanh ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.erf ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.add ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.sub ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.mul ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.div ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.div_unsigned ins(%t4_i8, %t4_i8 : tensor<4xi8>, tensor<4xi8>) outs(%t4_i8 : tensor<4xi8>) -> tensor<4xi8>
  linalg.max ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.min ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.powf ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.select ins(%t4_i1, %t4, %t4 : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  return
}
// -----
func.func @products(%m2x4_i8: memref<2x4xi8>, %m4x3_i8: memref<4x3xi8>, %i32: i32, %m2x3_i32: memref<2x3xi32>,
    %m2x4x5x7: memref<2x4x5x7xf32>, %m3x4x6x7: memref<3x4x6x7xf32>, %m2x3x5x6: memref<2x3x5x6xf32>,
    %m2x3x5x6x8: memref<2x3x5x6x8xf32>, %m2x4x5x7x8: memref<2x4x5x7x8xf32>, %m2x3x4x6x7: memref<2x3x4x6x7xf32>,
    %m2x3x5_i8: memref<2x3x5xi8>, %m2x5x4_i8: memref<2x5x4xi8>, %m2x3x4_i32: memref<2x3x4xi32>,
    %m2x3: memref<2x3xf32>, %m3: memref<3xf32>, %m2: memref<2xf32>, %m3x2: memref<3x2xf32>,
    %m2x3x4: memref<2x3x4xf32>, %m2x4: memref<2x4xf32>, %m2x4x3: memref<2x4x3xf32>, %m: memref<f32>) {
  linalg.quantized_matmul ins(%m2x4_i8, %m4x3_i8, %i32, %i32 : memref<2x4xi8>, memref<4x3xi8>, i32, i32) outs(%m2x3_i32 : memref<2x3xi32>)
  linalg.mmt4d ins(%m2x4x5x7, %m3x4x6x7 : memref<2x4x5x7xf32>, memref<3x4x6x7xf32>) outs(%m2x3x5x6 : memref<2x3x5x6xf32>)
  linalg.batch_mmt4d ins(%m2x3x5x6x8, %m2x4x5x7x8 : memref<2x3x5x6x8xf32>, memref<2x4x5x7x8xf32>) outs(%m2x3x4x6x7 : memref<2x3x4x6x7xf32>)
  linalg.quantized_batch_matmul ins(%m2x3x5_i8, %m2x5x4_i8, %i32, %i32 : memref<2x3x5xi8>, memref<2x5x4xi8>, i32, i32) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  linalg.matvec ins(%m2x3, %m3 : memref<2x3xf32>, memref<3xf32>) outs(%m2 : memref<2xf32>)
  linalg.vecmat ins(%m3, %m3x2 : memref<3xf32>, memref<3x2xf32>) outs(%m2 : memref<2xf32>)
  linalg.batch_matvec ins(%m2x3x4, %m2x4 : memref<2x3x4xf32>, memref<2x4xf32>) outs(%m2x3 : memref<2x3xf32>)
  linalg.batch_vecmat ins(%m2x4, %m2x4x3 : memref<2x4xf32>, memref<2x4x3xf32>) outs(%m2x3 : memref<2x3xf32>)
  linalg.dot ins(%m2, %m2 : memref<2xf32>, memref<2xf32>) outs(%m : memref<f32>)
  return
}
// -----
func.func @conv_1d(%m4: memref<4xf32>, %m3: memref<3xf32>, %m2: memref<2xf32>, %m2x17x6: memref<2x17x6xf32>,
    %m5x6x4: memref<5x6x4xf32>, %m2x3x4: memref<2x3x4xf32>, %m2x5x22: memref<2x5x22xf32>, %m3x5x6: memref<3x5x6xf32>)
    {
  linalg.conv_1d ins(%m4, %m3 : memref<4xf32>, memref<3xf32>) outs(%m2 : memref<2xf32>)
  linalg.conv_1d_nwc_wcf {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x6, %m5x6x4 : memref<2x17x6xf32>, memref<5x6x4xf32>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.conv_1d_ncw_fcw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x5x22, %m3x5x6 : memref<2x5x22xf32>, memref<3x5x6xf32>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}
// -----
func.func @conv_2d(%m5x7: memref<5x7xf32>, %m4x5: memref<4x5xf32>, %m2x3: memref<2x3xf32>,
    %m2x20x22x8: memref<2x20x22x8xf32>, %m6x7x8x5: memref<6x7x8x5xf32>, %m2x3x4x5: memref<2x3x4x5xf32>,
    %m5x6x7x8: memref<5x6x7x8xf32>, %m2x20x22x8_i8: memref<2x20x22x8xi8>, %m6x7x8x5_i8: memref<6x7x8x5xi8>, %i32: i32,
    %m2x3x4x5_i32: memref<2x3x4x5xi32>, %m5x6x7x8_i8: memref<5x6x7x8xi8>, %m2x6x25x27_i8: memref<2x6x25x27xi8>,
    %m3x6x7x8_i8: memref<3x6x7x8xi8>, %m2x6x25x27: memref<2x6x25x27xf32>, %m3x6x7x8: memref<3x6x7x8xf32>,
    %m2x3x7x30x32: memref<2x3x7x30x32xf32>, %m4x3x7x8x9: memref<4x3x7x8x9xf32>, %m2x3x4x5x6: memref<2x3x4x5x6xf32>,
    %m3x4x7x8x9: memref<3x4x7x8x9xf32>, %m2x23x24x5x9: memref<2x23x24x5x9xf32>, %m5x6x7x8x9: memref<5x6x7x8x9xf32>,
    %m2x23x24x5x9_i8: memref<2x23x24x5x9xi8>, %m5x6x7x8x9_i8: memref<5x6x7x8x9xi8>,
    %m2x3x4x5x6_i32: memref<2x3x4x5x6xi32>, %m2x3x7x30x32_i8: memref<2x3x7x30x32xi8>,
    %m3x4x7x8x9_i8: memref<3x4x7x8x9xi8>) {
  linalg.conv_2d ins(%m5x7, %m4x5 : memref<5x7xf32>, memref<4x5xf32>) outs(%m2x3 : memref<2x3xf32>)
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x8, %m6x7x8x5 : memref<2x20x22x8xf32>, memref<6x7x8x5xf32>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x8, %m5x6x7x8 : memref<2x20x22x8xf32>, memref<5x6x7x8xf32>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x8_i8, %m6x7x8x5_i8, %i32, %i32 : memref<2x20x22x8xi8>, memref<6x7x8x5xi8>, i32, i32) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x8_i8, %m5x6x7x8_i8, %i32, %i32 : memref<2x20x22x8xi8>, memref<5x6x7x8xi8>, i32, i32) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x6x25x27_i8, %m3x6x7x8_i8, %i32, %i32 : memref<2x6x25x27xi8>, memref<3x6x7x8xi8>, i32, i32) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.conv_2d_nchw_fchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x6x25x27, %m3x6x7x8 : memref<2x6x25x27xf32>, memref<3x6x7x8xf32>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x3x7x30x32, %m4x3x7x8x9 : memref<2x3x7x30x32xf32>, memref<4x3x7x8x9xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x3x7x30x32, %m3x4x7x8x9 : memref<2x3x7x30x32xf32>, memref<3x4x7x8x9xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x23x24x5x9, %m5x6x7x8x9 : memref<2x23x24x5x9xf32>, memref<5x6x7x8x9xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x23x24x5x9_i8, %m5x6x7x8x9_i8, %i32, %i32 : memref<2x23x24x5x9xi8>, memref<5x6x7x8x9xi8>, i32, i32) outs(%m2x3x4x5x6_i32 : memref<2x3x4x5x6xi32>)
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x3x7x30x32_i8, %m3x4x7x8x9_i8, %i32, %i32 : memref<2x3x7x30x32xi8>, memref<3x4x7x8x9xi8>, i32, i32) outs(%m2x3x4x5x6_i32 : memref<2x3x4x5x6xi32>)
  return
}
// -----
func.func @conv_3d(%m6x8x10: memref<6x8x10xf32>, %m5x6x7: memref<5x6x7xf32>, %m2x3x4: memref<2x3x4xf32>,
    %m2x23x24x25x10: memref<2x23x24x25x10xf32>, %m7x8x9x10x6: memref<7x8x9x10x6xf32>,
    %m2x3x4x5x6: memref<2x3x4x5x6xf32>, %m2x23x24x25x10_i8: memref<2x23x24x25x10xi8>,
    %m7x8x9x10x6_i8: memref<7x8x9x10x6xi8>, %i32: i32, %m2x3x4x5x6_i32: memref<2x3x4x5x6xi32>,
    %m2x7x28x29x30: memref<2x7x28x29x30xf32>, %m3x7x8x9x10: memref<3x7x8x9x10xf32>) {
  linalg.conv_3d ins(%m6x8x10, %m5x6x7 : memref<6x8x10xf32>, memref<5x6x7xf32>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x10, %m7x8x9x10x6 : memref<2x23x24x25x10xf32>, memref<7x8x9x10x6xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x10_i8, %m7x8x9x10x6_i8, %i32, %i32 : memref<2x23x24x25x10xi8>, memref<7x8x9x10x6xi8>, i32, i32) outs(%m2x3x4x5x6_i32 : memref<2x3x4x5x6xi32>)
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x7x28x29x30, %m3x7x8x9x10 : memref<2x7x28x29x30xf32>, memref<3x7x8x9x10xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @depthwise_conv_1d(%m2x17x4: memref<2x17x4xf32>, %m5x4: memref<5x4xf32>, %m2x3x4: memref<2x3x4xf32>,
    %m2x4x17: memref<2x4x17xf32>, %m4x5: memref<4x5xf32>, %m2x4x3: memref<2x4x3xf32>, %m2x20x4: memref<2x20x4xf32>,
    %m6x4x5: memref<6x4x5xf32>, %m2x3x4x5: memref<2x3x4x5xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4, %m5x4 : memref<2x17x4xf32>, memref<5x4xf32>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x4x17, %m4x5 : memref<2x4x17xf32>, memref<4x5xf32>) outs(%m2x4x3 : memref<2x4x3xf32>)
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x20x4, %m6x4x5 : memref<2x20x4xf32>, memref<6x4x5xf32>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  return
}
// -----
func.func @depthwise_conv_2d(%m2x20x22x5: memref<2x20x22x5xf32>, %m6x7x5: memref<6x7x5xf32>,
    %m2x3x4x5: memref<2x3x4x5xf32>, %m2x5x20x22: memref<2x5x20x22xf32>, %m5x6x7: memref<5x6x7xf32>,
    %m2x5x3x4: memref<2x5x3x4xf32>, %m2x20x22x5_i8: memref<2x20x22x5xi8>, %m6x7x5_i8: memref<6x7x5xi8>, %i32: i32,
    %m2x3x4x5_i32: memref<2x3x4x5xi32>, %m2x23x24x5: memref<2x23x24x5xf32>, %m7x8x5x6: memref<7x8x5x6xf32>,
    %m2x3x4x5x6: memref<2x3x4x5x6xf32>, %m2x23x24x5_i8: memref<2x23x24x5xi8>, %m7x8x5x6_i8: memref<7x8x5x6xi8>,
    %m2x3x4x5x6_i32: memref<2x3x4x5x6xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5, %m6x7x5 : memref<2x20x22x5xf32>, memref<6x7x5xf32>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x5x20x22, %m5x6x7 : memref<2x5x20x22xf32>, memref<5x6x7xf32>) outs(%m2x5x3x4 : memref<2x5x3x4xf32>)
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_i8, %m6x7x5_i8, %i32, %i32 : memref<2x20x22x5xi8>, memref<6x7x5xi8>, i32, i32) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x23x24x5, %m7x8x5x6 : memref<2x23x24x5xf32>, memref<7x8x5x6xf32>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x23x24x5_i8, %m7x8x5x6_i8, %i32, %i32 : memref<2x23x24x5xi8>, memref<7x8x5x6xi8>, i32, i32) outs(%m2x3x4x5x6_i32 : memref<2x3x4x5x6xi32>)
  return
}
// -----
func.func @depthwise_conv_3d(%m2x20x22x24x9: memref<2x20x22x24x9xf32>, %m6x7x8x9: memref<6x7x8x9xf32>,
    %m2x3x4x5x9: memref<2x3x4x5x9xf32>, %m2x9x20x22x24: memref<2x9x20x22x24xf32>, %m9x6x7x8: memref<9x6x7x8xf32>,
    %m2x9x3x4x5: memref<2x9x3x4x5xf32>, %m2x23x24x25x10: memref<2x23x24x25x10xf32>,
    %m7x8x9x10x6: memref<7x8x9x10x6xf32>, %m2x3x4x5x10x6: memref<2x3x4x5x10x6xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x20x22x24x9, %m6x7x8x9 : memref<2x20x22x24x9xf32>, memref<6x7x8x9xf32>) outs(%m2x3x4x5x9 : memref<2x3x4x5x9xf32>)
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x9x20x22x24, %m9x6x7x8 : memref<2x9x20x22x24xf32>, memref<9x6x7x8xf32>) outs(%m2x9x3x4x5 : memref<2x9x3x4x5xf32>)
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x10, %m7x8x9x10x6 : memref<2x23x24x25x10xf32>, memref<7x8x9x10x6xf32>) outs(%m2x3x4x5x10x6 : memref<2x3x4x5x10x6xf32>)
  return
}
// -----
func.func @pooling(%m2x20x22x5_f16: memref<2x20x22x5xf16>, %m6x7_f16: memref<6x7xf16>, %m2x3x4x5: memref<2x3x4x5xf32>,
    %m2x3x22x25_f16: memref<2x3x22x25xf16>, %m2x20x22x5_i8: memref<2x20x22x5xi8>, %m6x7_i8: memref<6x7xi8>,
    %m2x3x4x5_i32: memref<2x3x4x5xi32>, %m2x17x4_f16: memref<2x17x4xf16>, %m5_f16: memref<5xf16>,
    %m2x3x4: memref<2x3x4xf32>, %m2x3x19_f16: memref<2x3x19xf16>, %m2x17x4_i8: memref<2x17x4xi8>,
    %m5_i8: memref<5xi8>, %m2x3x4_i32: memref<2x3x4xi32>, %m2x23x24x25x6_f16: memref<2x23x24x25x6xf16>,
    %m7x8x9_f16: memref<7x8x9xf16>, %m2x3x4x5x6: memref<2x3x4x5x6xf32>) {
  linalg.pooling_nhwc_sum {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_f16, %m6x7_f16 : memref<2x20x22x5xf16>, memref<6x7xf16>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.pooling_nchw_sum {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x3x22x25_f16, %m6x7_f16 : memref<2x3x22x25xf16>, memref<6x7xf16>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.pooling_nhwc_max {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_f16, %m6x7_f16 : memref<2x20x22x5xf16>, memref<6x7xf16>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_i8, %m6x7_i8 : memref<2x20x22x5xi8>, memref<6x7xi8>) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.pooling_nchw_max {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x3x22x25_f16, %m6x7_f16 : memref<2x3x22x25xf16>, memref<6x7xf16>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.pooling_nhwc_min {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_f16, %m6x7_f16 : memref<2x20x22x5xf16>, memref<6x7xf16>) outs(%m2x3x4x5 : memref<2x3x4x5xf32>)
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[3, 2]> : tensor<2xi64>, strides = dense<[2, 3]> : tensor<2xi64>}
      ins(%m2x20x22x5_i8, %m6x7_i8 : memref<2x20x22x5xi8>, memref<6x7xi8>) outs(%m2x3x4x5_i32 : memref<2x3x4x5xi32>)
  linalg.pooling_nwc_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4_f16, %m5_f16 : memref<2x17x4xf16>, memref<5xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.pooling_ncw_sum {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x3x19_f16, %m5_f16 : memref<2x3x19xf16>, memref<5xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.pooling_nwc_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4_f16, %m5_f16 : memref<2x17x4xf16>, memref<5xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.pooling_nwc_max_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4_i8, %m5_i8 : memref<2x17x4xi8>, memref<5xi8>) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  linalg.pooling_ncw_max {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x3x19_f16, %m5_f16 : memref<2x3x19xf16>, memref<5xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.pooling_nwc_min {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4_f16, %m5_f16 : memref<2x17x4xf16>, memref<5xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  linalg.pooling_nwc_min_unsigned {dilations = dense<[3]> : tensor<1xi64>, strides = dense<[2]> : tensor<1xi64>}
      ins(%m2x17x4_i8, %m5_i8 : memref<2x17x4xi8>, memref<5xi8>) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  linalg.pooling_ndhwc_sum {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x6_f16, %m7x8x9_f16 : memref<2x23x24x25x6xf16>, memref<7x8x9xf16>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.pooling_ndhwc_max {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x6_f16, %m7x8x9_f16 : memref<2x23x24x25x6xf16>, memref<7x8x9xf16>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  linalg.pooling_ndhwc_min {dilations = dense<[3, 2, 1]> : tensor<3xi64>, strides = dense<[2, 3, 4]> : tensor<3xi64>}
      ins(%m2x23x24x25x6_f16, %m7x8x9_f16 : memref<2x23x24x25x6xf16>, memref<7x8x9xf16>) outs(%m2x3x4x5x6 : memref<2x3x4x5x6xf32>)
  return
}
// -----
func.func @fills(%f32: f32, %t4: tensor<4xf32>, %f64: f64, %i32: i32, %m2x3: memref<2x3xf32>) {
  linalg.fill ins(%f32 : f32) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.fill_rng_2d ins(%f64, %f64, %i32 : f64, f64, i32) outs(%m2x3 : memref<2x3xf32>)
  return
}
// -----
func.func @matmuls(%t2x3: tensor<2x3xf32>, %t3x4: tensor<3x4xf32>, %t2x4: tensor<2x4xf32>, %m3x2_i8: memref<3x2xi8>,
    %m3_i8: memref<3xi8>, %m2x4_i32: memref<2x4xi32>, %t5x2x3: tensor<5x2x3xf32>, %t5x3x4: tensor<5x3x4xf32>,
    %t5x2x4: tensor<5x2x4xf32>, %m5x2x3_c32: memref<5x2x3xcomplex<f32>>, %m5x3x4_c32: memref<5x3x4xcomplex<f32>>,
    %m2x4_c32: memref<2x4xcomplex<f32>>, %t2x3_i1: tensor<2x3xi1>, %t3_i1: tensor<3xi1>, %t2_i1: tensor<2xi1>) {
  linalg.matmul ins(%t2x3, %t3x4 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%t2x4 : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.matmul indexing_maps = [affine_map<(a, b, c) -> (c, a)>, affine_map<(a, b, c) -> (c)>, affine_map<(a, b, c) -> (a, b)>]
      {cast = #linalg.type_fn<cast_unsigned>} ins(%m3x2_i8, %m3_i8 : memref<3x2xi8>, memref<3xi8>) outs(%m2x4_i32 : memref<2x4xi32>)
  linalg.batch_matmul ins(%t5x2x3, %t5x3x4 : tensor<5x2x3xf32>, tensor<5x3x4xf32>) outs(%t5x2x4 : tensor<5x2x4xf32>) -> tensor<5x2x4xf32>
  linalg.batch_reduce_matmul ins(%m5x2x3_c32, %m5x3x4_c32 : memref<5x2x3xcomplex<f32>>, memref<5x3x4xcomplex<f32>>) outs(%m2x4_c32 : memref<2x4xcomplex<f32>>)
  linalg.contract indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>]
      ins(%t2x3_i1, %t3_i1 : tensor<2x3xi1>, tensor<3xi1>) outs(%t2_i1 : tensor<2xi1>) -> tensor<2xi1>
  return
}
// -----
func.func @casts(%m4: memref<4xf32>, %m4_c64: memref<4xcomplex<f64>>, %m4_c32: memref<4xcomplex<f32>>,
    %m4_i8: memref<4xi8>, %m4_index: memref<4xindex>, %m4_i32: memref<4xi32>, %m4_f64: memref<4xf64>,
    %m4_bf16: memref<4xbf16>, %i8: i8) {
  linalg.copy ins(%m4 : memref<4xf32>) outs(%m4_c64 : memref<4xcomplex<f64>>)
  linalg.copy ins(%m4_c64 : memref<4xcomplex<f64>>) outs(%m4_c32 : memref<4xcomplex<f32>>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m4_i8 : memref<4xi8>) outs(%m4_c32 : memref<4xcomplex<f32>>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m4 : memref<4xf32>) outs(%m4_i8 : memref<4xi8>)
  linalg.copy ins(%m4_index : memref<4xindex>) outs(%m4_i8 : memref<4xi8>)
  linalg.copy ins(%m4_i32 : memref<4xi32>) outs(%m4_i8 : memref<4xi8>)
  linalg.copy ins(%m4_f64 : memref<4xf64>) outs(%m4_i8 : memref<4xi8>)
  linalg.copy ins(%m4_f64 : memref<4xf64>) outs(%m4_bf16 : memref<4xbf16>)
  linalg.copy ins(%i8 : i8) outs(%m4_f64 : memref<4xf64>)
  return
}
// -----
func.func @general(%m4_f16: memref<4xf16>, %t4_i8: tensor<4xi8>, %t2x4_i8: tensor<2x4xi8>,
    %t2x4_index: tensor<2x4xindex>, %t2_index: tensor<2xindex>, %t4: tensor<4xf32>, %m4: memref<4xf32>, %f32: f32,
    %t2x4: tensor<2x4xf32>, %m2x4: memref<2x4xf32>, %m2x4_i8: memref<2x4xi8>, %m: memref<f32>, %m_i8: memref<i8>,
    %t2x3x4: tensor<2x3x4xf32>, %t3x4x2: tensor<3x4x2xf32>, %m2x4x3: memref<2x4x3xf32>) {
  linalg.elementwise kind=#linalg.elementwise_kind<reciprocal> ins(%m4_f16 : memref<4xf16>) outs(%m4_f16 : memref<4xf16>)
  linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned>
      indexing_maps = [affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>]
      ins(%t4_i8, %t2x4_i8 : tensor<4xi8>, tensor<2x4xi8>) outs(%t2x4_i8 : tensor<2x4xi8>) -> tensor<2x4xi8>
  linalg.generic {doc = "sum", indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a)>],
      iterator_types = ["parallel", "reduction"]} ins(%t2x4_index : tensor<2x4xindex>) outs(%t2_index : tensor<2xindex>) attrs = {tag} {
  ^bb0(%in: index, %out: index):
    %at = linalg.index 1 : index
    %sum = arith.addi %at, %out : index
    linalg.yield %sum : index
  } -> tensor<2xindex>
  linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>)
  linalg.map ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {tag} (%in: f32, %init: f32) {
    linalg.yield %f32 : f32
  }
  linalg.reduce { arith.mulf } ins(%t2x4 : tensor<2x4xf32>) outs(%t4 : tensor<4xf32>) dimensions = [0]
  linalg.reduce ins(%m2x4, %m2x4_i8 : memref<2x4xf32>, memref<2x4xi8>) outs(%m, %m_i8 : memref<f32>, memref<i8>) dimensions = [0, 1] (%a: f32, %b: i8, %c: f32, %d: i8) {
    linalg.yield %a, %d : f32, i8
  }
  linalg.transpose ins(%t2x3x4 : tensor<2x3x4xf32>) outs(%t3x4x2 : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  linalg.broadcast ins(%m4 : memref<4xf32>) outs(%m2x4x3 : memref<2x4x3xf32>) dimensions = [0, 2] {tag}
  return
}
// -----
func.func @without_bodies(%t7x8: tensor<7x8xf32>, %f32: f32, %idx: index, %tqx4x2xq: tensor<?x4x2x?xf32>,
    %t4x8x2: tensor<4x8x2xf32>, %t2x3x3x5: tensor<2x3x3x5xf32>, %t6x6x5x2: tensor<6x6x5x2xf32>,
    %t2x10x10x5: tensor<2x10x10x5xf32>, %t6x6x2x2x2x5: tensor<6x6x2x2x2x5xf32>, %t2x8x8x5: tensor<2x8x8x5xf32>) {
  linalg.pack %t7x8 padding_value(%f32 : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1]
      inner_tiles = [2, %idx] into %tqx4x2xq : tensor<7x8xf32> -> tensor<?x4x2x?xf32>
  linalg.unpack %t4x8x2 inner_dims_pos = [0] inner_tiles = [2] into %t7x8 : tensor<4x8x2xf32> -> tensor<7x8xf32>
  linalg.softmax dimension(1) ins(%t7x8 : tensor<7x8xf32>) outs(%t7x8 : tensor<7x8xf32>) -> tensor<7x8xf32>
  linalg.winograd_filter_transform fmr(F_4_3) ins(%t2x3x3x5 : tensor<2x3x3x5xf32>) outs(%t6x6x5x2 : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  linalg.winograd_input_transform fmr(F_4_3) ins(%t2x10x10x5 : tensor<2x10x10x5xf32>) outs(%t6x6x2x2x2x5 : tensor<6x6x2x2x2x5xf32>) -> tensor<6x6x2x2x2x5xf32>
  linalg.winograd_output_transform fmr(F_4_3) ins(%t6x6x2x2x2x5 : tensor<6x6x2x2x2x5xf32>) outs(%t2x8x8x5 : tensor<2x8x8x5xf32>) -> tensor<2x8x8x5xf32>
  return
}
