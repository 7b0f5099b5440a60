// expect: invalid
// mlir-opt: 'bufferization.alloc_tensor' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f() {
  bufferization.alloc_tensor() : tensor<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: dynamic sizes not needed when copying a tensor
func.func @f(%a0: tensor<?xf32>, %i: index) {
  bufferization.alloc_tensor(%i) copy(%a0) : tensor<?xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: tensor<?xf32>) {
  "bufferization.alloc_tensor"(%a0) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (tensor<?xf32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.dealloc' op must have the same number of conditions as memrefs to deallocate
func.func @f(%a0: memref<2xf32>, %b: i1) {
  bufferization.dealloc (%a0 : memref<2xf32>) if (%b, %b)
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<2xf32>) {
  "bufferization.dealloc"(%a0) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (memref<2xf32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op 'dest' must be a tensor or a memref
func.func @f(%a0: tensor<2xf32>, %a1: vector<2xf32>) {
  bufferization.materialize_in_destination %a0 in %a1 : (tensor<2xf32>, vector<2xf32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op tensor 'dest' implies exactly one tensor result
func.func @f(%a0: tensor<2xf32>) {
  bufferization.materialize_in_destination %a0 in %a0 : (tensor<2xf32>, tensor<2xf32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op result and 'dest' types must match
func.func @f(%a0: tensor<2xf32>) {
  bufferization.materialize_in_destination %a0 in %a0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op memref 'dest' implies zero results
func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  bufferization.materialize_in_destination %a0 in writable %a1 : (tensor<2xf32>, memref<2xf32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op 'restrict' is valid only for memref destinations
func.func @f(%a0: tensor<2xf32>) {
  bufferization.materialize_in_destination %a0 in restrict %a0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op 'writable' must be specified if and only if the destination is of memref type
func.func @f(%a0: tensor<2xf32>, %a1: memref<2xf32>) {
  bufferization.materialize_in_destination %a0 in %a1 : (tensor<2xf32>, memref<2xf32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op source/destination shapes are incompatible
func.func @f(%a0: tensor<2xf32>, %a1: tensor<*xf32>) {
  bufferization.materialize_in_destination %a0 in %a1 : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op rank mismatch between source and destination shape
func.func @f(%a0: tensor<2xf32>, %a1: tensor<2x1xf32>) {
  bufferization.materialize_in_destination %a0 in %a1 : (tensor<2xf32>, tensor<2x1xf32>) -> tensor<2x1xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.materialize_in_destination' op source/destination shapes are incompatible
func.func @f(%a0: tensor<2xf32>, %a1: tensor<3xf32>) {
  bufferization.materialize_in_destination %a0 in %a1 : (tensor<2xf32>, tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: shapes do not match
func.func @f(%a0: tensor<2xf32>) {
  bufferization.to_buffer %a0 : tensor<2xf32> to memref<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: shapes do not match
func.func @f(%a0: memref<*xf32>) {
  bufferization.to_tensor %a0 : memref<*xf32> to tensor<2xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<*xf32>) {
  bufferization.to_tensor %a0 : memref<*xf32> to tensor<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: attribute '"bufferization.other"' not supported as an op attribute by the bufferization dialect
func.func @f() {
  memref.alloc() {bufferization.other} : memref<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.load' op attribute 'bufferization.manual_deallocation' can be used only on ops that have an allocation and/or free side effect
func.func @f(%a0: memref<f32>) {
  memref.load %a0[] {bufferization.manual_deallocation} : memref<f32>
  return
}

// -----
// expect: valid
func.func @f() {
  %0 = memref.alloca() {bufferization.manual_deallocation} : memref<f32>
  %1 = bufferization.clone %0 {bufferization.manual_deallocation} : memref<f32> to memref<f32>
  memref.dealloc %1 {bufferization.manual_deallocation} : memref<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'bufferization.writable' is expected to be a boolean attribute
func.func private @f(tensor<f32> {bufferization.writable = 1})

// -----
// expect: invalid
// mlir-opt: 'bufferization.writable' is invalid on external functions
func.func private @f(tensor<f32> {bufferization.writable = true})

// -----
// expect: invalid
// mlir-opt: 'bufferization.access' is expected to be a string attribute
func.func private @f(tensor<f32> {bufferization.access = 1})

// -----
// expect: invalid
// mlir-opt: invalid value for 'bufferization.access'
func.func private @f(tensor<f32> {bufferization.access = "all"})

// -----
// expect: invalid
// mlir-opt: 'bufferization.buffer_layout' is expected to be a memref layout attribute
func.func private @f(tensor<f32> {bufferization.buffer_layout = "dense"})

// -----
// expect: invalid
func.func private @f(tensor<f32> {bufferization.other})

// -----
// expect: valid
func.func private @f(tensor<2xf32> {bufferization.access = "read-write", bufferization.buffer_layout = strided<[2]>}) -> (i8 {bufferization.other})
