// expect: invalid
// mlir-opt: 'tensor.cast' op operand type 'tensor<2xf32>' and result type 'tensor<2xi32>' are cast incompatible
func.func @f(%a0: tensor<2xf32>) {
  tensor.cast %a0 : tensor<2xf32> to tensor<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.cast' op operand type 'tensor<2xf32>' and result type 'tensor<?x?xf32>' are cast incompatible
func.func @f(%a0: tensor<2xf32>) {
  tensor.cast %a0 : tensor<2xf32> to tensor<?x?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.bitcast' op operand type 'tensor<2xf32>' and result type 'tensor<2xi8>' are cast incompatible
func.func @f(%a0: tensor<2xf32>) {
  tensor.bitcast %a0 : tensor<2xf32> to tensor<2xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.bitcast' op operand type 'tensor<2xf32>' and result type 'tensor<3xi32>' are cast incompatible
func.func @f(%a0: tensor<2xf32>) {
  tensor.bitcast %a0 : tensor<2xf32> to tensor<3xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.empty' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f() {
  tensor.empty() : tensor<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.splat' op incorrect number of dynamic sizes, has 1, expected 0
func.func @f(%i: index, %f: f32) {
  tensor.splat %f[%i] : tensor<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%f: f32) {
  tensor.from_elements %f : tensor<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%f: f32) {
  tensor.from_elements %f : tensor<1xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.generate' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f(%f: f32) {
  tensor.generate {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: all body arguments must be index
func.func @f(%f: f32) {
  tensor.generate {
  ^bb0(%x: i32):
    tensor.yield %f : f32
  } : tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: must have one body argument per input dimension
func.func @f(%f: f32) {
  tensor.generate {
    tensor.yield %f : f32
  } : tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.generate' op body must be terminated with a `yield` operation of the tensor element type
func.func @f(%f: f32) {
  tensor.generate {
    tensor.yield %f : f32
  } : tensor<i32>
  return
}

// -----
// expect: invalid
// mlir-opt: failed to infer expectedType from sourceType 'tensor<2xf32>', specified resultType is 'tensor<4xf32>'
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.pad %a0 low[1, 1] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: specified type 'tensor<?xf32>' does not match the inferred type 'tensor<4xf32>'
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.pad %a0 low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.pad %a0 low[-3] high[0] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<?xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: tensor<2xf32>, %i: index, %f: f32) {
  tensor.pad %a0 low[%i] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<9xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected the block to have 1 arguments
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.pad %a0 low[1] high[1] {
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.pad' op expected block argument 1 to be an index
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.pad %a0 low[1] high[1] {
  ^bb0(%x: i8):
    tensor.yield %f : f32
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.pad' op expected yield type to match shape element type
func.func @f(%a0: tensor<2xf32>) {
  tensor.pad %a0 low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %x : index
  } : tensor<2xf32> to tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op requires at least one input
func.func @f() {
  tensor.concat dim(0) : () -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op rank of concatenated inputs must match result rank
func.func @f(%a0: tensor<2x1xf32>) {
  tensor.concat dim(0) %a0 : (tensor<2x1xf32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op inputs and result element type must match
func.func @f(%a0: tensor<2xi32>) {
  tensor.concat dim(0) %a0 : (tensor<2xi32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op concatenation dim must be less than the tensor rank
func.func @f(%a0: tensor<2xf32>) {
  tensor.concat dim(1) %a0 : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op static concatenation size mismatch along non-concatenated dimension 1
func.func @f(%a0: tensor<2x3xf32>, %a1: tensor<2x4xf32>) {
  tensor.concat dim(0) %a0, %a1 : (tensor<2x3xf32>, tensor<2x4xf32>) -> tensor<?x?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.concat' op result type 'tensor<4x5xf32>'does not match inferred shape 'tensor<4x4xf32>' static sizes
func.func @f(%a0: tensor<2x?xf32>, %a1: tensor<2x4xf32>) {
  tensor.concat dim(0) %a0, %a1 : (tensor<2x?xf32>, tensor<2x4xf32>) -> tensor<4x5xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.extract' op incorrect number of indices for extract_element
func.func @f(%a0: tensor<2xf32>) {
  tensor.extract %a0[] : tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.insert' op incorrect number of indices
func.func @f(%a0: tensor<2xf32>, %f: f32) {
  tensor.insert %f into %a0[] : tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims must be non-empty
func.func @f(%a0: tensor<4x4xf32>, %a1: tensor<1xindex>) {
  tensor.gather %a0[%a1] gather_dims([]) : (tensor<4x4xf32>, tensor<1xindex>) -> tensor<4x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims overflow source rank
func.func @f(%a0: tensor<4xf32>, %a1: tensor<2xindex>) {
  tensor.gather %a0[%a1] gather_dims([0, 1]) : (tensor<4xf32>, tensor<2xindex>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims length must match the size of last dimension of indices
func.func @f(%a0: tensor<4xf32>, %a1: tensor<index>) {
  tensor.gather %a0[%a1] gather_dims([0]) : (tensor<4xf32>, tensor<index>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims value must be non-negative
func.func @f(%a0: tensor<4xf32>, %a1: tensor<1xindex>) {
  tensor.gather %a0[%a1] gather_dims([-1]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims value must be smaller than source rank
func.func @f(%a0: tensor<4xf32>, %a1: tensor<1xindex>) {
  tensor.gather %a0[%a1] gather_dims([1]) : (tensor<4xf32>, tensor<1xindex>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op gather_dims values must be strictly increasing
func.func @f(%a0: tensor<4x4xf32>, %a1: tensor<2xindex>) {
  tensor.gather %a0[%a1] gather_dims([1, 0]) : (tensor<4x4xf32>, tensor<2xindex>) -> tensor<4x4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.gather' op result type mismatch: expected 'tensor<3x1x5xf32>' or its rank-reduced variant 'tensor<3x5xf32>' (got: 'tensor<4x5xf32>')
func.func @f(%a0: tensor<4x5xf32>, %a1: tensor<3x1xindex>) {
  tensor.gather %a0[%a1] gather_dims([0]) : (tensor<4x5xf32>, tensor<3x1xindex>) -> tensor<4x5xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.scatter' op requires 'unique' attribute to be set
func.func @f(%a0: tensor<3xf32>, %a1: tensor<4xf32>, %a2: tensor<3x1xindex>) {
  tensor.scatter %a0 into %a1[%a2] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.scatter' op source type mismatch: expected 'tensor<3x1xf32>' or its rank-reduced variant 'tensor<3xf32>' (got: 'tensor<2xf32>')
func.func @f(%a0: tensor<2xf32>, %a1: tensor<4xf32>, %a2: tensor<3x1xindex>) {
  tensor.scatter %a0 into %a1[%a2] scatter_dims([0]) unique : (tensor<2xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected 1 offset values, got 2
func.func @f(%a0: tensor<4xf32>) {
  tensor.extract_slice %a0[0, 0] [1, 1] [1, 1] : tensor<4xf32> to tensor<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected rank to be smaller or equal to the other rank.
func.func @f(%a0: tensor<4xf32>) {
  tensor.extract_slice %a0[0] [2] [1] : tensor<4xf32> to tensor<1x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected type to be 'tensor<?xf32>' or a rank-reduced version. (size mismatch)
func.func @f(%a0: tensor<4xf32>, %i: index) {
  tensor.extract_slice %a0[0] [%i] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected element type to be 'f32'
func.func @f(%a0: tensor<4xf32>) {
  tensor.extract_slice %a0[0] [2] [1] : tensor<4xf32> to tensor<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: slice along dimension 0 runs out-of-bounds: 4 >= 4
func.func @f(%a0: tensor<4xf32>) {
  tensor.extract_slice %a0[3] [2] [1] : tensor<4xf32> to tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: offset 0 is out-of-bounds: 4 >= 4
func.func @f(%a0: tensor<2xf32>, %a1: tensor<4xf32>) {
  tensor.insert_slice %a0 into %a1[4] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected type to be 'tensor<2x2xf32>' or a rank-reduced version. (size mismatch)
func.func @f(%a0: tensor<2xf32>, %a1: tensor<4x4xf32>) {
  tensor.insert_slice %a0 into %a1[0, 0] [2, 2] [1, 1] : tensor<2xf32> into tensor<4x4xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: tensor<2xf32>) {
  tensor.parallel_insert_slice %a0 into %a0[0] [2] [1] : tensor<2xf32> into tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected the expanded type, 'tensor<4xf32>' to have a higher (or same) rank than the collapsed type, 'tensor<2x2xf32>'.
func.func @f(%a0: tensor<4xf32>) {
  tensor.collapse_shape %a0 [[0], [1]] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected collapsed rank (1) to equal the number of reassociation maps (2).
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[0], [1]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected reassociation map #0 to have size equal to the expanded rank (2), but it is  1.
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[0]] : tensor<2x2xf32> into tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected reassociation map #0 to be valid and contiguous.
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[1, 0]] : tensor<2x2xf32> into tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op reassociation indices must not be empty
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[0, 1], []] : tensor<2x2xf32> into tensor<4x1xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected dimension 0 of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic
func.func @f(%a0: tensor<2x?xf32>) {
  tensor.collapse_shape %a0 [[0, 1]] : tensor<2x?xf32> into tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected dimension 0 of collapsed type to be static value of 4
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[0, 1]] : tensor<2x2xf32> into tensor<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.collapse_shape' op expected collapsed type to be 'tensor<4xf32>', but got 'tensor<4xi32>'
func.func @f(%a0: tensor<2x2xf32>) {
  tensor.collapse_shape %a0 [[0, 1]] : tensor<2x2xf32> into tensor<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.expand_shape' op expected number of static shape dims to be equal to the output rank (2) but found 1 inputs instead
func.func @f(%a0: tensor<4xf32>) {
  tensor.expand_shape %a0 [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.expand_shape' op expected dimension 0 of collapsed type to be static value of 6
func.func @f(%a0: tensor<4xf32>) {
  tensor.expand_shape %a0 [[0, 1]] output_shape [2, 3] : tensor<4xf32> into tensor<2x3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.reshape' op element types of source and destination tensor types should be the same
func.func @f(%a0: tensor<4xf32>, %a1: tensor<1xi32>) {
  tensor.reshape %a0(%a1) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.reshape' op source and destination tensor should have the same number of elements
func.func @f(%a0: tensor<4xf32>, %a1: tensor<1xi32>) {
  tensor.reshape %a0(%a1) : (tensor<4xf32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked tensor type
func.func @f(%a0: tensor<4xf32>, %a1: tensor<?xi32>) {
  tensor.reshape %a0(%a1) : (tensor<4xf32>, tensor<?xi32>) -> tensor<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'tensor.reshape' op length of shape operand differs from the result's tensor rank
func.func @f(%a0: tensor<4xf32>, %a1: tensor<2xi32>) {
  tensor.reshape %a0(%a1) : (tensor<4xf32>, tensor<2xi32>) -> tensor<4xf32>
  return
}
