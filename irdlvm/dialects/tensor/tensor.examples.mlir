// For `irdlvm generate`.
func.func @slices(%i: index, %t: tensor<4x8xf32>, %s: tensor<2x3xf32>, %d: tensor<?xf32>) {
  %0 = tensor.extract_slice %t[0, 1] [2, 3] [1, 2] : tensor<4x8xf32> to tensor<2x3xf32>
  %1 = tensor.extract_slice %t[%i, 0] [1, %i] [1, 1] : tensor<4x8xf32> to tensor<?xf32>
  %2 = tensor.insert_slice %s into %t[1, 0] [2, 3] [1, 2] : tensor<2x3xf32> into tensor<4x8xf32>
  %3 = tensor.insert_slice %d into %t[%i, 0] [1, %i] [1, 1] : tensor<?xf32> into tensor<4x8xf32>
  %4 = scf.forall (%k) in (2) shared_outs(%out = %t) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %s into %out[%k, 0] [2, 3] [1, 1]
          : tensor<2x3xf32> into tensor<4x8xf32>
    }
  }
  return
}

func.func @regroupings(%i: index, %t: tensor<2x4xf32>, %flat: tensor<8xf32>, %d: tensor<?xf32>,
                       %deep: tensor<3x?x2xf32>, %shape: tensor<2xindex>) {
  %0 = tensor.collapse_shape %t [[0, 1]] : tensor<2x4xf32> into tensor<8xf32>
  %1 = tensor.collapse_shape %deep [[0], [1, 2]] : tensor<3x?x2xf32> into tensor<3x?xf32>
  %2 = tensor.expand_shape %flat [[0, 1]] output_shape [2, 4] : tensor<8xf32> into tensor<2x4xf32>
  %3 = tensor.expand_shape %d [[0, 1]] output_shape [%i, 4] : tensor<?xf32> into tensor<?x4xf32>
  %4 = tensor.reshape %flat(%shape) : (tensor<8xf32>, tensor<2xindex>) -> tensor<2x4xf32>
  %5 = tensor.concat dim(0) %t, %t : (tensor<2x4xf32>, tensor<2x4xf32>) -> tensor<4x4xf32>
  %6 = tensor.concat dim(0) %d, %flat : (tensor<?xf32>, tensor<8xf32>) -> tensor<?xf32>
  return
}

func.func @gathering(%t: tensor<4x2xf32>, %at: tensor<3x1xindex>, %rows: tensor<3x1x2xf32>) {
  %0 = tensor.gather %t[%at] gather_dims([0])
      : (tensor<4x2xf32>, tensor<3x1xindex>) -> tensor<3x1x2xf32>
  %1 = tensor.scatter %rows into %t[%at] scatter_dims([0]) unique
      : (tensor<3x1x2xf32>, tensor<4x2xf32>, tensor<3x1xindex>) -> tensor<4x2xf32>
  return
}

func.func @bodies(%i: index, %x: f32, %t: tensor<2x4xf32>, %d: tensor<?xf32>) {
  %0 = tensor.generate %i {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<?x4xf32>
  %1 = tensor.pad %t low[1, 0] high[0, 4] {
  ^bb0(%row: index, %column: index):
    tensor.yield %x : f32
  } : tensor<2x4xf32> to tensor<3x8xf32>
  %2 = tensor.pad %d low[%i] high[1] {
  ^bb0(%at: index):
    tensor.yield %x : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}
