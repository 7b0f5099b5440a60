// expect: invalid
// mlir-opt: 'memref.alloc' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f() {
  memref.alloc() : memref<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.alloc' op symbol operand count does not equal memref symbol count: expected 2, got 0
func.func @f() {
  memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----
// expect: valid
func.func @f(%i: index) {
  memref.alloc()[%i, %i] : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----
// expect: valid
func.func @f() {
  memref.alloc() : memref<4xf32, affine_map<(d0)[s0] -> (d0)>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.alloca' op incorrect number of dynamic sizes, has 1, expected 0
func.func @f(%i: index) {
  memref.alloca(%i) : memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.alloca' op requires an ancestor op with AutomaticAllocationScope trait
%0 = memref.alloca() : memref<4xf32>

// -----
// expect: invalid
func.func @f(%f: f32) {
  memref.alloca_scope -> (i32) {
    memref.alloca_scope.return %f : f32
  }
  return
}

// -----
// expect: invalid
func.func @f() {
  memref.alloca_scope -> (i32) {
  }
  return
}

// -----
// expect: invalid
// mlir-opt: unsupported layout for source memref type 'memref<4xf32, strided<[2]>>'
func.func @f(%a0: memref<4xf32, strided<[2]>>) {
  memref.realloc %a0 : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<4xf32, strided<[1]>>) {
  memref.realloc %a0 : memref<4xf32, strided<[1]>> to memref<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: unsupported layout for result memref type 'memref<8xf32, strided<[2]>>'
func.func @f(%a0: memref<4xf32>) {
  memref.realloc %a0 : memref<4xf32> to memref<8xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: different memory spaces specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xf32, 1>'
func.func @f(%a0: memref<4xf32>) {
  memref.realloc %a0 : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: different element types specified for source memref type 'memref<4xf32>' and result memref type 'memref<8xi8>'
func.func @f(%a0: memref<4xf32>) {
  memref.realloc %a0 : memref<4xf32> to memref<8xi8>
  return
}

// -----
// expect: invalid
// mlir-opt: missing dimension operand for result type 'memref<?xf32>'
func.func @f(%a0: memref<4xf32>) {
  memref.realloc %a0 : memref<4xf32> to memref<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: unnecessary dimension operand for result type 'memref<8xf32>'
func.func @f(%a0: memref<4xf32>, %i: index) {
  memref.realloc %a0(%i) : memref<4xf32> to memref<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.assume_alignment' op alignment must be power of 2
func.func @f(%a0: memref<4xf32>) {
  memref.assume_alignment %a0, 12 : memref<4xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<4xf32>) {
  %0 = "memref.distinct_objects"(%a0) : (memref<4xf32>) -> memref<5xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.distinct_objects' op expected at least one operand
func.func @f() {
  "memref.distinct_objects"() : () -> ()
  return
}

// -----
// expect: invalid
memref.global @g : memref<?xf32>

// -----
// expect: invalid
// mlir-opt: 'memref.global' op type should be static shaped memref, but got 'memref<?xf32>'
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----
// expect: invalid
// mlir-opt: 'memref.global' op initial value should be a unit or elements attribute, but got []
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = []}> : () -> ()

// -----
// expect: invalid
// mlir-opt: 'memref.global' op initial value element expected to be of type 'f32', but was of type 'i8'
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi8>}> : () -> ()

// -----
// expect: invalid
"memref.global"() <{sym_name = "g", type = memref<2xi8>, initial_value = dense<1> : tensor<3xi8>}> : () -> ()

// -----
// expect: invalid
memref.global @g : memref<2xi8> = dense<[1, 2, 3]>

// -----
// expect: invalid
memref.global @g : memref<2xi8> = "text"

// -----
// expect: invalid
// mlir-opt: 'memref.get_global' op 'f' does not reference a valid global memref
func.func @f() {
  memref.get_global @f : memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.get_global' op result type 'memref<3xf32>' does not match type 'memref<2xf32>' of the global memref @g
memref.global @g : memref<2xf32>
%0 = memref.get_global @g : memref<3xf32>

// -----
// expect: invalid
// mlir-opt: 'memref.load' op incorrect number of indices for load, expected 2 but got 1
func.func @f(%a0: memref<2x2xf32>, %i: index) {
  memref.load %a0[%i] : memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.store' op store index operand count not equal to memref rank
func.func @f(%a0: memref<f32>, %i: index, %f: f32) {
  memref.store %f, %a0[%i] : memref<f32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.prefetch' op too few indices
func.func @f(%a0: memref<2x2xf32>, %i: index) {
  memref.prefetch %a0[%i], read, locality<1>, data : memref<2x2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<2xf32>, %i: index) {
  memref.prefetch %a0[%i], modify, locality<1>, data : memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.atomic_rmw' op expects the number of subscripts to be equal to memref rank
func.func @f(%a0: memref<2xf32>, %f: f32) {
  memref.atomic_rmw addf %f, %a0[] : (f32, memref<2xf32>) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.atomic_rmw' op with kind 'mulf' expects a floating-point type
func.func @f(%a0: memref<i32>, %n: i32) {
  memref.atomic_rmw mulf %n, %a0[] : (i32, memref<i32>) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.atomic_rmw' op with kind 'xori' expects an integer type
func.func @f(%a0: memref<f32>, %f: f32) {
  memref.atomic_rmw xori %f, %a0[] : (f32, memref<f32>) -> f32
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<i32>, %n: i32) {
  memref.atomic_rmw maxnumf %n, %a0[] : (i32, memref<i32>) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.generic_atomic_rmw' op expected single number of entry block arguments
func.func @f(%a0: memref<f32>, %f: f32) {
  memref.generic_atomic_rmw %a0[] : memref<f32> {
    memref.atomic_yield %f : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.generic_atomic_rmw' op expected block argument of the same type result type
func.func @f(%a0: memref<f32>, %f: f32) {
  memref.generic_atomic_rmw %a0[] : memref<f32> {
  ^bb0(%x: i8):
    memref.atomic_yield %f : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.atomic_yield' op types mismatch between yield op: 'i32' and its parent: 'f32'
func.func @f(%a0: memref<f32>, %n: i32) {
  memref.generic_atomic_rmw %a0[] : memref<f32> {
  ^bb0(%x: f32):
    memref.atomic_yield %n : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: body of 'memref.generic_atomic_rmw' should contain only operations with no side effects
func.func @f(%a0: memref<f32>, %b: i1) {
  memref.generic_atomic_rmw %a0[] : memref<f32> {
  ^bb0(%x: f32):
    scf.if %b {
      memref.store %x, %a0[] : memref<f32>
    }
    memref.atomic_yield %x : f32
  }
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<f32>, %b: i1) {
  memref.generic_atomic_rmw %a0[] : memref<f32> {
  ^bb0(%x: f32):
    scf.if %b {
    }
    memref.atomic_yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected at least 4 operands
func.func @f(%i: index) {
  "memref.dma_start"(%i) : (index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected source to be of memref type
func.func @f(%i: index) {
  "memref.dma_start"(%i, %i, %i, %i) : (index, index, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected at least 5 operands
func.func @f(%a0: memref<2xf32>, %i: index) {
  "memref.dma_start"(%a0, %i, %a0, %i) : (memref<2xf32>, index, memref<2xf32>, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected source indices to be of index type
func.func @f(%a0: memref<2xf32>, %i: index, %f: f32) {
  "memref.dma_start"(%a0, %f, %a0, %i, %i) : (memref<2xf32>, f32, memref<2xf32>, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected destination to be of memref type
func.func @f(%a0: memref<f32>, %i: index) {
  "memref.dma_start"(%a0, %i, %i, %a0) : (memref<f32>, index, index, memref<f32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected num elements to be of index type
func.func @f(%a0: memref<f32>, %f: f32) {
  "memref.dma_start"(%a0, %a0, %f, %a0) : (memref<f32>, memref<f32>, f32, memref<f32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected tag to be of memref type
func.func @f(%a0: memref<f32>, %i: index) {
  "memref.dma_start"(%a0, %a0, %i, %i) : (memref<f32>, memref<f32>, index, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op incorrect number of operands
func.func @f(%a0: memref<f32>, %i: index) {
  "memref.dma_start"(%a0, %a0, %i, %a0, %i) : (memref<f32>, memref<f32>, index, memref<f32>, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_start' op expected stride and num elements per stride to be of type index
func.func @f(%a0: memref<f32>, %i: index, %f: f32) {
  "memref.dma_start"(%a0, %a0, %i, %a0, %i, %f) : (memref<f32>, memref<f32>, index, memref<f32>, index, f32) -> ()
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<f32>, %i: index) {
  memref.dma_start %a0[], %a0[], %i, %a0[], %i : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<f32>, %i: index) {
  memref.dma_start %a0[], %a0[], %i, %a0[] : memref<f32>, memref<f32>, memref<i32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.dma_wait' op expected tagIndices to have the same number of elements as the tagMemRef rank, expected 1, but got 0
func.func @f(%a0: memref<2xi32>, %i: index) {
  memref.dma_wait %a0[], %i : memref<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<*xf32>' and result type 'memref<*xf32>' are cast incompatible
func.func @f(%a0: memref<*xf32>) {
  memref.cast %a0 : memref<*xf32> to memref<*xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, 1>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.cast %a0 : memref<4xf32> to memref<4xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xi32>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.cast %a0 : memref<4xf32> to memref<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, strided<[2]>>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.cast %a0 : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, affine_map<(d0) -> (d0 + 1)>>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.cast %a0 : memref<4xf32> to memref<4xf32, affine_map<(d0) -> (d0 + 1)>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.cast' op operand type 'memref<4xf32>' and result type 'memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.cast %a0 : memref<4xf32> to memref<4xf32, affine_map<(d0) -> (d0 mod 2)>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<4x3xf32>) {
  memref.cast %a0 : memref<4x3xf32> to memref<?x3xf32, affine_map<(d0, d1)[s0, s1] -> (d1 + (d0 * s1 + s0) * 2)>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<8xf32>) {
  memref.cast %a0 : memref<8xf32> to memref<8xf32, affine_map<(d0) -> (d0 mod 4 + (d0 floordiv 4) * 4)>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<2x0x3xf32>) {
  memref.cast %a0 : memref<2x0x3xf32> to memref<2x0x3xf32, strided<[7, 3, 1]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.memory_space_cast' op operand type 'memref<4xf32>' and result type 'memref<?xf32, 1>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.memory_space_cast %a0 : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.memory_space_cast' op operand type 'memref<4xf32>' and result type 'memref<*xf32, 1>' are cast incompatible
func.func @f(%a0: memref<4xf32>) {
  memref.memory_space_cast %a0 : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: expected 1 offset values, got 2
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0, 0], sizes: [2, 2], strides: [2, 1] : memref<*xf32> to memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected 2 size values, got 1
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected offsets to be non-negative, but got -1
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [-1], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: different memory spaces specified for source type 'memref<*xf32>' and result memref type 'memref<2xf32, 1>'
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: different element types specified for source type 'memref<*xf32>' and result memref type 'memref<2xi32>'
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type with size = dynamic instead of 2 in dim = 0
func.func @f(%a0: memref<*xf32>, %i: index) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [%i], strides: [1] : memref<*xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type with offset = 3 instead of 0
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [3], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type with stride = 4 instead of 1 in dim = 0
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [2], strides: [4] : memref<*xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<*xf32>) {
  memref.reinterpret_cast %a0 to offset: [0], sizes: [2], strides: [1] : memref<*xf32> to memref<2xf32, affine_map<(d0) -> (d0 floordiv 2)>>
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<4xf32, 1>) {
  %0:4 = memref.extract_strided_metadata %a0 : memref<4xf32, 1> -> memref<f32>, index, index, index
  return
}

// -----
// expect: invalid
func.func @f(%a0: memref<4xf32>) {
  %0:2 = memref.extract_strided_metadata %a0 : memref<4xf32> -> memref<f32>, index
  return
}

// -----
// expect: invalid
// mlir-opt: expected 2 offset values, got 1
func.func @f(%a0: memref<4x4xf32>) {
  memref.subview %a0[0] [2] [1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected sizes to be non-negative, but got -2
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [-2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: different memory spaces specified for base memref type 'memref<4xf32>' and subview memref type 'memref<2xf32, 1>'
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [2] [1] : memref<4xf32> to memref<2xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: base type 'memref<4xf32, affine_map<(d0) -> (d0, d0)>>' is not strided
func.func @f(%a0: memref<4xf32, affine_map<(d0) -> (d0, d0)>>) {
  memref.subview %a0[0] [2] [1] : memref<4xf32, affine_map<(d0) -> (d0, d0)>> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result rank to be smaller or equal to the source rank, but got 'memref<1x2xf32>'
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [2] [1] : memref<4xf32> to memref<1x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type to be 'memref<2xf32, strided<[1]>>' or a rank-reduced version. (mismatch of result sizes), but got 'memref<?xf32>'
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [2] [1] : memref<4xf32> to memref<?xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result element type to be 'f32', but got 'memref<2xi32>'
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [2] [1] : memref<4xf32> to memref<2xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type to be 'memref<2xf32, strided<[1], offset: 1>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[1] [2] [1] : memref<4xf32> to memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type to be 'memref<2x1xf32, strided<[4, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<2xf32>'
func.func @f(%a0: memref<4x4xf32>) {
  memref.subview %a0[0, 0] [2, 1] [1, 1] : memref<4x4xf32> to memref<2xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<4x4xf32>) {
  memref.subview %a0[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<1xf32, strided<[4]>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<4x4xf32>) {
  memref.subview %a0[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<1xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: expected result type to be 'memref<1x1xf32, strided<[4, 1]>>' or a rank-reduced version. (mismatch of result layout), but got 'memref<1xf32, strided<[2]>>'
func.func @f(%a0: memref<4x4xf32>) {
  memref.subview %a0[0, 0] [1, 1] [1, 1] : memref<4x4xf32> to memref<1xf32, strided<[2]>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<?x?xf32>) {
  memref.subview %a0[0, 2] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, affine_map<(d0, d1)[s0] -> (d0 * s0 + d1 + 2)>>
  return
}

// -----
// expect: invalid
// mlir-opt: offset 0 is out-of-bounds: 4 >= 4
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[4] [0] [1] : memref<4xf32> to memref<0xf32, strided<[1], offset: 4>>
  return
}

// -----
// expect: invalid
// mlir-opt: slice along dimension 0 runs out-of-bounds: 4 >= 4
func.func @f(%a0: memref<4xf32>) {
  memref.subview %a0[0] [3] [2] : memref<4xf32> to memref<3xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op has source rank 2 and result rank 1. This is not an expansion (2 > 1).
func.func @f(%a0: memref<2x2xf32>) {
  memref.expand_shape %a0 [[0]] output_shape [4] : memref<2x2xf32> into memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op invalid number of reassociation groups: found 2, expected 1
func.func @f(%a0: memref<4xf32>) {
  memref.expand_shape %a0 [[0], [1]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op reassociation indices must be contiguous
func.func @f(%a0: memref<4xf32>) {
  memref.expand_shape %a0 [[1, 0]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op reassociation index 2 is out of bounds
func.func @f(%a0: memref<4xf32>) {
  memref.expand_shape %a0 [[0, 1, 2]] output_shape [2, 2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op collapsed dim (0) must be dynamic if and only if reassociation group is dynamic
func.func @f(%a0: memref<?xf32>) {
  memref.expand_shape %a0 [[0, 1]] output_shape [2, 2] : memref<?xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op collapsed dim size (5) must equal reassociation group size (4)
func.func @f(%a0: memref<5xf32>) {
  memref.expand_shape %a0 [[0, 1]] output_shape [2, 2] : memref<5xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op expanded rank (2) inconsistent with number of reassociation indices (1)
func.func @f(%a0: memref<2xf32>) {
  memref.expand_shape %a0 [[0]] output_shape [2, 2] : memref<2xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op rank 0 memrefs can only be extended/collapsed with/from ones
func.func @f(%a0: memref<f32>) {
  memref.expand_shape %a0 [] output_shape [2] : memref<f32> into memref<2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op expected expanded type to be 'memref<2x2xf32, strided<[6, 3]>>' but found 'memref<2x2xf32>'
func.func @f(%a0: memref<4xf32, strided<[3]>>) {
  memref.expand_shape %a0 [[0, 1]] output_shape [2, 2] : memref<4xf32, strided<[3]>> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op expected number of static shape bounds to be equal to the output rank (2) but found 1 inputs instead
func.func @f(%a0: memref<4xf32>) {
  memref.expand_shape %a0 [[0, 1]] output_shape [2] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op invalid output shape provided at pos 1
func.func @f(%a0: memref<4xf32>) {
  memref.expand_shape %a0 [[0, 1]] output_shape [2, 3] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.expand_shape' op mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has 0 dynamic dims while output_shape has 1 values
func.func @f(%a0: memref<4xf32>, %i: index) {
  "memref.expand_shape"(%a0, %i) <{reassociation = [[0]], static_output_shape = array<i64: 4>}> : (memref<4xf32>, index) -> memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.collapse_shape' op has source rank 1 and result rank 2. This is not a collapse (1 < 2).
func.func @f(%a0: memref<4xf32>) {
  memref.collapse_shape %a0 [[0], [1]] : memref<4xf32> into memref<2x2xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.collapse_shape' op invalid source layout map or collapsing non-contiguous dims
func.func @f(%a0: memref<2x2xf32, strided<[4, 1]>>) {
  memref.collapse_shape %a0 [[0, 1]] : memref<2x2xf32, strided<[4, 1]>> into memref<4xf32, strided<[1]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.collapse_shape' op expected collapsed type to be 'memref<4xf32, strided<[1]>>' but found 'memref<4xf32>'
func.func @f(%a0: memref<2x2xf32, strided<[2, 1]>>) {
  memref.collapse_shape %a0 [[0, 1]] : memref<2x2xf32, strided<[2, 1]>> into memref<4xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<1x2x1xf32, strided<[9, 3, 5]>>) {
  memref.collapse_shape %a0 [[0, 1, 2]] : memref<1x2x1xf32, strided<[9, 3, 5]>> into memref<2xf32, strided<[3]>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<2x?xf32, strided<[9, 1]>>) {
  memref.collapse_shape %a0 [[0, 1]] : memref<2x?xf32, strided<[9, 1]>> into memref<?xf32, strided<[?]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.reshape' op element types of source and destination memref types should be the same
func.func @f(%a0: memref<4xf32>, %a1: memref<1xi32>) {
  memref.reshape %a0(%a1) : (memref<4xf32>, memref<1xi32>) -> memref<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.reshape' op source memref type should have identity affine map
func.func @f(%a0: memref<4xf32, strided<[2]>>, %a1: memref<1xi32>) {
  memref.reshape %a0(%a1) : (memref<4xf32, strided<[2]>>, memref<1xi32>) -> memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.reshape' op result memref type should have identity affine map
func.func @f(%a0: memref<4xf32>, %a1: memref<1xi32>) {
  memref.reshape %a0(%a1) : (memref<4xf32>, memref<1xi32>) -> memref<4xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.reshape' op cannot use shape operand with dynamic length to reshape to statically-ranked memref type
func.func @f(%a0: memref<4xf32>, %a1: memref<?xi32>) {
  memref.reshape %a0(%a1) : (memref<4xf32>, memref<?xi32>) -> memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.reshape' op length of shape operand differs from the result's memref rank
func.func @f(%a0: memref<4xf32>, %a1: memref<2xi32>) {
  memref.reshape %a0(%a1) : (memref<4xf32>, memref<2xi32>) -> memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.transpose' op expected a permutation map
func.func @f(%a0: memref<2x3xf32>) {
  memref.transpose %a0 (i, j) -> (i, i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.transpose' op expected a permutation map of same rank as the input
func.func @f(%a0: memref<2x3xf32>) {
  memref.transpose %a0 (i) -> (i) : memref<2x3xf32> to memref<2x3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.transpose' op result type 'memref<3x2xf32>' is not equivalent to the canonical transposed input type 'memref<3x2xf32, affine_map<(d0, d1) -> (d0 + d1 * 3)>>'
func.func @f(%a0: memref<2x3xf32>) {
  memref.transpose %a0 (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<2x3xf32>) {
  memref.transpose %a0 (i, j) -> (j, i) : memref<2x3xf32> to memref<3x2xf32, affine_map<(d0, d1) -> (d1 * 3 + d0)>>
  return
}

// -----
// expect: valid
func.func @f(%a0: memref<3x2xf32, strided<[1, 3]>>) {
  memref.transpose %a0 (i, j) -> (j, i) : memref<3x2xf32, strided<[1, 3]>> to memref<2x3xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: unsupported map for base memref type 'memref<64xi8, strided<[2]>>'
func.func @f(%a0: memref<64xi8, strided<[2]>>, %i: index) {
  memref.view %a0[%i][] : memref<64xi8, strided<[2]>> to memref<4xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: unsupported map for result memref type 'memref<4xf32, strided<[2]>>'
func.func @f(%a0: memref<64xi8>, %i: index) {
  memref.view %a0[%i][] : memref<64xi8> to memref<4xf32, strided<[2]>>
  return
}

// -----
// expect: invalid
// mlir-opt: different memory spaces specified for base memref type 'memref<64xi8>' and view memref type 'memref<4xf32, 1>'
func.func @f(%a0: memref<64xi8>, %i: index) {
  memref.view %a0[%i][] : memref<64xi8> to memref<4xf32, 1>
  return
}

// -----
// expect: invalid
// mlir-opt: 'memref.view' op incorrect number of dynamic sizes, has 0, expected 1
func.func @f(%a0: memref<64xi8>, %i: index) {
  memref.view %a0[%i][] : memref<64xi8> to memref<?xf32>
  return
}
