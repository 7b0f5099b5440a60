// For `irdlvm generate`. The search lends each example to the operations that are like it.
#same = affine_map<(i) -> (i)>

func.func @elements(%x: f32, %v: tensor<4xf32>, %m: memref<4xf32>, %c: tensor<4xi1>,
                    %a: tensor<2x4xf32>, %b: tensor<4x2xf32>) {
  %0 = linalg.abs ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.add ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  linalg.add ins(%m, %m : memref<4xf32>, memref<4xf32>) outs(%m : memref<4xf32>)
  %2 = linalg.select ins(%c, %v, %v : tensor<4xi1>, tensor<4xf32>, tensor<4xf32>)
      outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %3 = linalg.fill ins(%x : f32) outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %4 = linalg.elementwise kind=#linalg.elementwise_kind<exp> ins(%v : tensor<4xf32>)
      outs(%v : tensor<4xf32>) -> tensor<4xf32>
  %5 = linalg.transpose ins(%a : tensor<2x4xf32>) outs(%b : tensor<4x2xf32>) permutation = [1, 0]
  %6 = linalg.broadcast ins(%v : tensor<4xf32>) outs(%a : tensor<2x4xf32>) dimensions = [0]
  %7 = linalg.map { arith.addf } ins(%v, %v : tensor<4xf32>, tensor<4xf32>) outs(%v : tensor<4xf32>)
  %8 = linalg.reduce { arith.addf } ins(%a : tensor<2x4xf32>) outs(%v : tensor<4xf32>)
      dimensions = [0]
  %9 = linalg.generic {indexing_maps = [#same, #same], iterator_types = ["parallel"]}
      ins(%v : tensor<4xf32>) outs(%v : tensor<4xf32>) {
  ^bb0(%in: f32, %out: f32):
    %at = linalg.index 0 : index
    linalg.yield %x : f32
  } -> tensor<4xf32>
  return
}

// Dynamic sizes fit any loops, so only the ranks tell these apart.
!r0 = tensor<f32>
!r1 = tensor<?xf32>
!r2 = tensor<?x?xf32>
!r3 = tensor<?x?x?xf32>
!r4 = tensor<?x?x?x?xf32>
!r5 = tensor<?x?x?x?x?xf32>

func.func @products(%r0: !r0, %r1: !r1, %r2: !r2, %r3: !r3, %r4: !r4, %r5: !r5) {
  %0 = linalg.dot ins(%r1, %r1 : !r1, !r1) outs(%r0 : !r0) -> !r0
  %1 = linalg.matvec ins(%r2, %r1 : !r2, !r1) outs(%r1 : !r1) -> !r1
  %2 = linalg.vecmat ins(%r1, %r2 : !r1, !r2) outs(%r1 : !r1) -> !r1
  %3 = linalg.matmul ins(%r2, %r2 : !r2, !r2) outs(%r2 : !r2) -> !r2
  %4 = linalg.batch_matmul ins(%r3, %r3 : !r3, !r3) outs(%r3 : !r3) -> !r3
  %5 = linalg.batch_matvec ins(%r3, %r2 : !r3, !r2) outs(%r2 : !r2) -> !r2
  %6 = linalg.batch_vecmat ins(%r2, %r3 : !r2, !r3) outs(%r2 : !r2) -> !r2
  %7 = linalg.batch_reduce_matmul ins(%r3, %r3 : !r3, !r3) outs(%r2 : !r2) -> !r2
  %8 = linalg.mmt4d ins(%r4, %r4 : !r4, !r4) outs(%r4 : !r4) -> !r4
  %9 = linalg.batch_mmt4d ins(%r5, %r5 : !r5, !r5) outs(%r5 : !r5) -> !r5
  %10 = linalg.conv_1d ins(%r1, %r1 : !r1, !r1) outs(%r1 : !r1) -> !r1
  %11 = linalg.conv_2d ins(%r2, %r2 : !r2, !r2) outs(%r2 : !r2) -> !r2
  %12 = linalg.conv_3d ins(%r3, %r3 : !r3, !r3) outs(%r3 : !r3) -> !r3
  %13 = linalg.depthwise_conv_1d_nwc_wc ins(%r3, %r2 : !r3, !r2) outs(%r3 : !r3) -> !r3
  %14 = linalg.depthwise_conv_1d_nwc_wcm ins(%r3, %r3 : !r3, !r3) outs(%r4 : !r4) -> !r4
  %15 = linalg.depthwise_conv_2d_nhwc_hwc ins(%r4, %r3 : !r4, !r3) outs(%r4 : !r4) -> !r4
  %16 = linalg.depthwise_conv_2d_nhwc_hwcm ins(%r4, %r4 : !r4, !r4) outs(%r5 : !r5) -> !r5
  %17 = linalg.depthwise_conv_3d_ndhwc_dhwc ins(%r5, %r4 : !r5, !r4) outs(%r5 : !r5) -> !r5
  %18 = linalg.pooling_nwc_sum ins(%r3, %r1 : !r3, !r1) outs(%r3 : !r3) -> !r3
  %19 = linalg.pooling_nhwc_sum ins(%r4, %r2 : !r4, !r2) outs(%r4 : !r4) -> !r4
  %20 = linalg.pooling_ndhwc_sum ins(%r5, %r3 : !r5, !r3) outs(%r5 : !r5) -> !r5
  return
}
