// expect: invalid
// mlir-opt: 'affine.apply' op operand count and affine map dimension and symbol count must match
func.func @f(%n: index) {
  %0 = "affine.apply"(%n) <{map = affine_map<(d0)[s0] -> (d0 + s0)>}> : (index) -> index
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.apply' op mapping must produce one value
func.func @f(%n: index) {
  %0 = "affine.apply"(%n) <{map = affine_map<(d0) -> (d0, d0)>}> : (index) -> index
  return
}

// -----
// expect: invalid
// mlir-opt: dimensional operand cannot be used as a symbol
func.func @f() {
  affine.for %i = 0 to 4 {
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    %0 = affine.apply affine_map<()[s0] -> (s0)>()[%i]
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.min' op operand count and affine map dimension and symbol count must match
func.func @f(%n: index) {
  %0 = "affine.min"(%n, %n) <{map = affine_map<(d0) -> (d0, 4)>}> : (index, index) -> index
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.max' op affine map expect at least one result
func.func @f(%n: index) {
  %0 = affine.max affine_map<(d0) -> ()>(%n)
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.yield' op only terminates affine.if/for/parallel regions
func.func @f() {
  scf.execute_region {
    affine.yield
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.yield' op parent of yield must have same number of results as the yield operands
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.yield %i : index
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.yield' op types mismatch between yield op and its parent
func.func @f(%x: f32) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %x) -> f32 {
    affine.yield %i : index
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op expected body to have a single index argument for the induction variable
func.func @f() {
  "affine.for"() <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 0>}> ({
  ^body(%i: i32):
    affine.yield
  }) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op different number of inits and region iter_args: 1 != 0
func.func @f(%x: f32) {
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op along control flow edge from Operation affine.yield to Region #0: region branch point has 0 operands, but region successor needs 1 inputs
func.func @f(%x: f32) {
  "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index, %a: f32):
    affine.yield
  }) : (f32) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op 0-th init and 0-th region iter_arg have different type: 'i32' != 'f32'
func.func @f(%k: i32) {
  %0 = "affine.for"(%k) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<() -> (4)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index, %a: f32):
    affine.yield %a : f32
  }) : (i32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op mismatch between the number of loop-carried values and results
func.func @f(%x: f32) {
  %0 = "affine.for"(%x) <{lowerBoundMap = affine_map<() -> (0)>, upperBoundMap = affine_map<()[s0] -> (s0)>, step = 1 : index, operandSegmentSizes = array<i32: 0, 0, 1>}> ({
  ^body(%i: index, %a: f32):
    affine.yield %a : f32
  }) : (f32) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op expected lower bound map to have at least one result
func.func @f() {
  affine.for %i = affine_map<() -> ()>() to 4 {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op expected upper bound map to have at least one result
func.func @f() {
  affine.for %i = 0 to min affine_map<() -> ()>() {}
  return
}

// -----
// expect: invalid
// mlir-opt: lower loop bound affine map with multiple results requires 'max' prefix
func.func @f() {
  affine.for %i = affine_map<() -> (0, 1)>() to 4 {}
  return
}

// -----
// expect: invalid
// mlir-opt: upper loop bound affine map with multiple results requires 'min' prefix
func.func @f() {
  affine.for %i = 0 to affine_map<() -> (4, 5)>() {}
  return
}

// -----
// expect: invalid
// mlir-opt: expected step to be representable as a positive signed integer
func.func @f() {
  affine.for %i = 0 to 4 step -1 {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to %i {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a dimension id
func.func @f(%n: index) {
  scf.for %i = %n to %n step %n {
    affine.for %j = affine_map<(d0) -> (d0)>(%i) to 4 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = arith.muli %n, %n : index
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = arith.divui %n, %n : index
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %two = arith.constant 2 : index
    %0 = arith.divsi %n, %two : index
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = arith.remsi %n, %n : index
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = index.divs %n, %n
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f(%k: i32) {
  affine.for %i = 0 to 4 {
    %0 = arith.index_cast %k : i32 to index
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = affine.for %j = 0 to 4 iter_args(%a = %n) -> index {
      affine.yield %j : index
    }
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = affine.for %j = 0 to 4 step 2 iter_args(%a = %n) -> index {
      affine.yield %j : index
    }
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%d: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %0 = memref.dim %d, %i : memref<?xf32>
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %b = memref.alloc(%n) : memref<?xf32>
    %0 = memref.dim %b, %zero : memref<?xf32>
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.for' op operand cannot be used as a symbol
func.func @f() {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %b = memref.alloc(%i) : memref<?xf32>
    %0 = memref.dim %b, %zero : memref<?xf32>
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f(%d: memref<?xf32>) {
  affine.for %i = 0 to 4 {
    %zero = arith.constant 0 : index
    %b = memref.subview %d[%i] [4] [1] : memref<?xf32> to memref<4xf32, strided<[1], offset: ?>>
    %e = memref.cast %b : memref<4xf32, strided<[1], offset: ?>> to memref<?xf32, strided<[1], offset: ?>>
    %0 = memref.dim %e, %zero : memref<?xf32, strided<[1], offset: ?>>
    affine.for %j = 0 to %0 {}
  }
  return
}

// -----
// expect: valid
func.func @f() {
  affine.for %i = 0 to 4 {
    builtin.module {
      %0 = index.sizeof
      affine.for %j = 0 to %0 {}
    }
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.load' op operand cannot be used as a dimension id
func.func @f(%n: index, %m: memref<8xf32>) {
  %0 = affine.for %i = 0 to 4 iter_args(%a = %n) -> index {
    %1 = affine.load %m[%a] : memref<8xf32>
    affine.yield %a : index
  }
  return
}

// -----
// expect: valid
func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %0:2 = affine.delinearize_index %i into (2, 2) : index, index
    %1 = affine.load %m[%0#1] : memref<8xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.store' op operand cannot be used as a dimension id
func.func @f(%x: f32, %m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %0 = arith.addi %i, %i : index
    affine.store %x, %m[%0] : memref<8xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.load' op operand cannot be used as a symbol
func.func @f(%m: memref<8xf32>) {
  affine.for %i = 0 to 4 {
    %0 = affine.load %m[symbol(%i)] : memref<8xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.if' op operand count and condition integer set dimension and symbol count must match
func.func @f() {
  "affine.if"() <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
    affine.yield
  }, {}) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.if' op operand cannot be used as a symbol
func.func @f() {
  affine.for %i = 0 to 4 {
    affine.if affine_set<()[s0] : (s0 >= 0)>()[%i] {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.if' op along control flow edge from parent to parent: region branch point has 0 operands, but region successor needs 1 inputs
func.func @f(%n: index, %x: f32) {
  %0 = affine.if affine_set<(d0) : (d0 >= 0)>(%n) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: dim operand count and integer set dim count must match
func.func @f(%n: index) {
  affine.if affine_set<(d0)[s0] : (d0 >= s0)>(%n, %n) {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op the number of region arguments (2) and the number of map groups for lower (2) and upper bound (1), and the number of steps (2) must all match
func.func @f() {
  affine.parallel (%i, %j) = (0, 0) to (4) {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op the number of region arguments (1) and the number of map groups for lower (1) and upper bound (1), and the number of steps (2) must all match
func.func @f() {
  affine.parallel (%i) = (0) to (4) step (1, 1) {}
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op expected upper bounds map to have 2 results
func.func @f() {
  "affine.parallel"() <{lowerBoundsGroups = dense<1> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> (0)>, reductions = [], steps = [1], upperBoundsGroups = dense<2> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op expected lower bound map to have at least one result
func.func @f() {
  "affine.parallel"() <{lowerBoundsGroups = dense<0> : tensor<1xi32>, lowerBoundsMap = affine_map<() -> ()>, reductions = [], steps = [1], upperBoundsGroups = dense<1> : tensor<1xi32>, upperBoundsMap = affine_map<() -> (4)>}> ({
  ^body(%i: index):
    affine.yield
  }) : () -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op a reduction must be specified for each output
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op result type cannot match reduction attribute
func.func @f(%x: f32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("addi") -> f32 {
    affine.yield %x : f32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op result type cannot match reduction attribute
func.func @f(%k: i32) {
  %0 = affine.parallel (%i) = (0) to (4) reduce ("maxs") -> i32 {
    affine.yield %k : i32
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.parallel' op operand cannot be used as a dimension id
func.func @f(%n: index) {
  scf.for %j = %n to %n step %n {
    affine.parallel (%i) = (0) to (%j) {}
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.load' op result type must match element type of memref
func.func @f(%n: index, %m: memref<8xf32>) {
  %0 = "affine.load"(%m, %n) <{map = affine_map<(d0) -> (d0)>}> : (memref<8xf32>, index) -> i32
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.store' op value to store must have the same type as memref element type
func.func @f(%n: index, %k: i32, %m: memref<8xf32>) {
  "affine.store"(%k, %m, %n) <{map = affine_map<(d0) -> (d0)>}> : (i32, memref<8xf32>, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.load' op affine map num results must equal memref rank
func.func @f(%n: index, %m: memref<8xf32>) {
  %0 = affine.load %m[%n, %n] : memref<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.load' op expects as many subscripts as affine map inputs
func.func @f(%m: memref<8xf32>) {
  %0 = "affine.load"(%m) <{map = affine_map<(d0) -> (d0)>}> : (memref<8xf32>) -> f32
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.vector_load' op requires memref and vector types of the same elemental type
func.func @f(%m: memref<8xf32>) {
  %0 = affine.vector_load %m[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.vector_store' op requires memref and vector types of the same elemental type
func.func @f(%m: memref<8xf32>, %v: vector<4xi32>) {
  affine.vector_store %v, %m[0] : memref<8xf32>, vector<4xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.prefetch' op affine.prefetch affine map num results must equal memref rank
func.func @f(%m: memref<8xf32>) {
  affine.prefetch %m[], read, locality<1>, data : memref<8xf32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.prefetch' op too few operands
func.func @f(%m: memref<8xf32>) {
  "affine.prefetch"(%m) <{map = affine_map<(d0) -> (d0)>, isWrite = true, isDataCache = true, localityHint = 0 : i32}> : (memref<8xf32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.prefetch' op index must be a valid dimension or symbol identifier
func.func @f(%n: index, %m: memref<8xf32>) {
  scf.for %i = %n to %n step %n {
    affine.prefetch %m[%i], read, locality<1>, data : memref<8xf32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_start' op expected DMA source to be of memref type
func.func @f(%n: index, %x: f32, %d: memref<?xf32>, %t: memref<1xi32>) {
  affine.dma_start %x[0], %d[0], %t[0], %n : f32, memref<?xf32>, memref<1xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_start' op expected DMA destination to be of memref type
func.func @f(%n: index, %x: f32, %m: memref<8xf32>, %t: memref<1xi32>) {
  affine.dma_start %m[%n], %x[0], %t[0], %n : memref<8xf32>, f32, memref<1xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_start' op expected DMA tag to be of memref type
func.func @f(%n: index, %k: i32, %m: memref<8xf32>, %d: memref<?xf32>) {
  affine.dma_start %m[%n], %d[%n], %k[0], %n : memref<8xf32>, memref<?xf32>, i32
  return
}

// -----
// expect: invalid
// mlir-opt: expected two stride related operands
func.func @f(%n: index, %m: memref<8xf32>, %d: memref<?xf32>, %t: memref<1xi32>) {
  affine.dma_start %m[%n], %d[%n], %t[0], %n, %n : memref<8xf32>, memref<?xf32>, memref<1xi32>
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_start' op incorrect number of operands
func.func @f(%m: memref<8xf32>, %d: memref<?xf32>, %t: memref<1xi32>) {
  "affine.dma_start"(%m, %d, %t) {src_map = affine_map<() -> (0)>, dst_map = affine_map<() -> (0)>, tag_map = affine_map<() -> (0)>} : (memref<8xf32>, memref<?xf32>, memref<1xi32>) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_start' op dst index must be a valid dimension or symbol identifier
func.func @f(%n: index, %m: memref<8xf32>, %d: memref<?xf32>, %t: memref<1xi32>) {
  scf.for %i = %n to %n step %n {
    affine.dma_start %m[0], %d[%i], %t[0], %n : memref<8xf32>, memref<?xf32>, memref<1xi32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_wait' op index to dma_wait must have 'index' type
func.func @f(%n: index, %k: i32, %t: memref<1xi32>) {
  "affine.dma_wait"(%t, %k, %n) {tag_map = affine_map<(d0) -> (d0)>} : (memref<1xi32>, i32, index) -> ()
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.dma_wait' op index must be a valid dimension or symbol identifier
func.func @f(%n: index, %t: memref<1xi32>) {
  scf.for %i = %n to %n step %n {
    affine.dma_wait %t[%i], %n : memref<1xi32>
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.delinearize_index' op should return an index for each basis element and up to one extra index
func.func @f(%n: index) {
  %0 = affine.delinearize_index %n into (2, 2) : index
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.delinearize_index' op no basis element may be statically non-positive
func.func @f(%n: index) {
  %0:2 = affine.delinearize_index %n into (2, 0) : index, index
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.delinearize_index' op mismatch between dynamic and static basis (kDynamic marker but no corresponding dynamic basis entry) -- this can only happen due to an incorrect fold/rewrite
func.func @f(%n: index) {
  %0 = "affine.delinearize_index"(%n, %n) <{static_basis = array<i64: 2>}> : (index, index) -> index
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.linearize_index' op should be passed a basis element for each index except possibly the first
func.func @f(%n: index) {
  %0 = affine.linearize_index [%n] by (2, 2) : index
  return
}

// -----
// expect: valid
func.func @f(%n: index) {
  affine.for %i = 0 to 4 {
    %0 = arith.addi %i, %i : index
    gpu.launch blocks(%a, %b, %e) in (%p = %n, %q = %n, %r = %n) threads(%f, %g, %h) in (%s = %n, %u = %n, %w = %n) {
      affine.for %j = %a to %0 {}
      gpu.terminator
    }
  }
  return
}

// -----
// expect: invalid
// mlir-opt: 'affine.if' op operand cannot be used as a dimension id
func.func @f(%n: index, %k: i32) {
  affine.if affine_set<(d0) : (d0 >= 0)>(%n) {
    "affine.if"(%k) <{condition = affine_set<(d0) : (d0 >= 0)>}> ({
      affine.yield
    }, {}) : (i32) -> ()
  }
  return
}
