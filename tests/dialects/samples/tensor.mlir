func.func @making(%x: f32, %i: index) {
  %0 = tensor.empty(%i) : tensor<?x2xf32>
  %1 = tensor.splat %x[%i] : tensor<?xf32>
  %2 = tensor.from_elements %x, %x : tensor<2x1xf32>
  %3 = tensor.generate %i {
  ^bb0(%j: index):
    tensor.yield %x : f32
  } : tensor<?xf32>
  %4 = tensor.pad %2 nofold low[1, %i] high[0, 2] {
  ^bb0(%j: index, %k: index):
    tensor.yield %x : f32
  } : tensor<2x1xf32> to tensor<3x?xf32>
  %5 = tensor.concat dim(0) %1, %3 : (tensor<?xf32>, tensor<?xf32>) -> tensor<8xf32>
  return
}

// -----
func.func @parts(%t: tensor<4x6xf32>, %places: tensor<3x1xi32>, %i: index) {
  %0 = tensor.extract %t[%i, %i] : tensor<4x6xf32>
  %1 = tensor.insert %0 into %t[%i, %i] : tensor<4x6xf32>
  %2 = tensor.extract_slice %t[%i, 0] [1, 3] [1, 2] : tensor<4x6xf32> to tensor<3xf32>
  %3 = tensor.insert_slice %2 into %t[0, %i] [3, 1] [1, %i] : tensor<3xf32> into tensor<4x6xf32>
  %4 = tensor.gather %t[%places] gather_dims([0]) : (tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<3x6xf32>
  %5 = tensor.scatter %4 into %t[%places] scatter_dims([0]) unique : (tensor<3x6xf32>, tensor<4x6xf32>, tensor<3x1xi32>) -> tensor<4x6xf32>
  %6 = scf.forall (%j) in (4) shared_outs(%out = %t) -> (tensor<4x6xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %2 into %out[%j, 0] [1, 3] [1, 1] : tensor<3xf32> into tensor<4x6xf32>
    }
  }
  return
}

// -----
func.func @shapes(%t: tensor<?x6xf32>, %shape: tensor<?xindex>, %i: index) {
  %0 = tensor.cast %t : tensor<?x6xf32> to tensor<*xf32>
  %1 = tensor.bitcast %t : tensor<?x6xf32> to tensor<4x?xui32>
  %2 = tensor.rank %0 : tensor<*xf32>
  %3 = tensor.dim %t, %i : tensor<?x6xf32>
  %4 = tensor.collapse_shape %t [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %5 = tensor.expand_shape %4 [[0, 1]] output_shape [2, %i] : tensor<?xf32> into tensor<2x?xf32>
  %6 = tensor.reshape %t(%shape) : (tensor<?x6xf32>, tensor<?xindex>) -> tensor<*xf32>
  return
}
