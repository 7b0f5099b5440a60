// expect: valid
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (-a + 3)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: valid
func.func @f(%m2x2x2: memref<2x2x2xf32>, %m4x4: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a, b) -> (a floordiv 2, b ceildiv 3, a mod 2)>, affine_map<(a, b) -> (a, b)>], iterator_types = ["parallel", "parallel"]}
      ins(%m2x2x2 : memref<2x2x2xf32>) outs(%m4x4 : memref<4x4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: valid
func.func @f(%f32: f32, %t0: tensor<0xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> ()>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%f32 : f32) outs(%t0 : tensor<0xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<0xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected to have pure tensor or buffer semantics
func.func @f(%t4: tensor<4xf32>, %m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%t4 : tensor<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected the number of indexing_map (1) to be equal to the number of input/output operands (2)
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op unexpected symbols in indexing_map #0
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a)[s] -> (a)>], iterator_types = ["parallel"]}
      outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected operand #0 rank (1) to match the result rank of indexing_map (0)
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> ()>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op invalid indexing maps are non-invertible: ((d0, d1) -> (d0 + d1, d0 + d1))
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a, b) -> (a + b)>, affine_map<(a, b) -> (a + b)>], iterator_types = ["parallel", "parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op unexpected result less than 0 at expression #0 in (d0) -> (-d0 + 2)
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (-a + 2)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op inferred input/output operand #1 has shape's dimension #0 to be 4, but found 3
func.func @f(%m4: memref<4xf32>, %m3: memref<3xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m3 : memref<3xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op inferred input/output operand #0 has shape's dimension #0 to be greater than or equal to 7, but found 6
func.func @f(%m6: memref<6xf32>, %m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a * 2)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m6 : memref<6xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected indexing_map #0 to have 2 dim(s) to match the number of loops
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel", "parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: unexpected iterator_type (window)
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["window"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected as many non-induction variable region arguments as the number of input/output operands
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected type of bb argument #0 ('f32') to match element or self type of the corresponding operand ('i8')
func.func @f(%m4_i8: memref<4xi8>, %m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4_i8 : memref<4xi8>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.yield' op expected number of yield values (0) to match the number of inits / outs operands of the enclosing LinalgOp (1)
func.func @f(%m4: memref<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield 
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.yield' op type of yield operand 1 ('f32') doesn't match the element type of the enclosing linalg.generic op ('i8')
func.func @f(%m4: memref<4xf32>, %m4_i8: memref<4xi8>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%m4 : memref<4xf32>) outs(%m4_i8 : memref<4xi8>) {
  ^bb0(%x: f32, %y: i8):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected the number of tensor results (0) to be equal to the number of output tensors (1)
func.func @f(%t4: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expected type of operand #1 ('tensor<4xf32>') to match type of corresponding result ('tensor<?xf32>')
func.func @f(%t4: tensor<4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a) -> (a)>], iterator_types = ["parallel"]}
      ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  } -> tensor<?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.generic' op expects to have 1 region with 1 block
func.func @f() {
  linalg.generic {indexing_maps = [], iterator_types = []} {} {}
  return
}
// -----
// expect: invalid
// mlir-opt: expected "iterator_types" array attribute
func.func @f() {
  linalg.generic {indexing_maps = []} {}
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.index' op expected parent op with LinalgOp interface
func.func @f() {
  linalg.index 0 : index
  return
}
// -----
// expect: valid
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %at = linalg.index 1 : index
    linalg.yield %x : f32
  }) : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.index' op expected dim (2) to be lower than the number of loops (2) of the enclosing LinalgOp
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %at = linalg.index 2 : index
    linalg.yield %x : f32
  }) : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.yield' op expected parent op with LinalgOp interface
func.func @f() {
  scf.execute_region {
    linalg.yield
  }
  return
}
// -----
// expect: invalid
// mlir-opt: attribute '"linalg.tag"' not supported by the linalg dialect
func.func @f(%f32: f32, %m4: memref<4xf32>) {
  linalg.fill {linalg.tag} ins(%f32 : f32) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.fill' op expected fill value type ('f64') to match output element type ('f32')
func.func @f(%f64: f64, %m4: memref<4xf32>) {
  linalg.fill ins(%f64 : f64) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: expected op with scalar input
func.func @f(%m: memref<f32>, %m4: memref<4xf32>) {
  linalg.fill ins(%m : memref<f32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: expected op with 1 input and 1 output
func.func @f(%f32: f32, %m4: memref<4xf32>) {
  "linalg.fill"(%f32, %f32, %m4) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) : (f32, f32, memref<4xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: [parseNamedStructuredOpRegion] ods-gen generated region expects 3 args, got 2
func.func @f(%m4: memref<4xf32>) {
  linalg.add ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: Cannot build binary Linalg operation: expects allComplex, allFloatingPoint, or allInteger, got 'f32' and 'i8'
func.func @f(%m4: memref<4xf32>, %m4_i8: memref<4xi8>) {
  linalg.add ins(%m4, %m4_i8 : memref<4xf32>, memref<4xi8>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.add' op expected operand #1 rank (2) to match the result rank of indexing_map (1)
func.func @f(%m4: memref<4xf32>, %m4x4: memref<4x4xf32>) {
  linalg.add ins(%m4, %m4x4 : memref<4xf32>, memref<4x4xf32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: valid
func.func @f(%m4: memref<4xf32>, %f32: f32) {
  linalg.add ins(%m4, %f32 : memref<4xf32>, f32) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: unsupported operation: sub with bools
func.func @f(%m4_i1: memref<4xi1>) {
  linalg.sub ins(%m4_i1, %m4_i1 : memref<4xi1>, memref<4xi1>) outs(%m4_i1 : memref<4xi1>)
  return
}
// -----
// expect: invalid
// mlir-opt: unsupported operation: unsigned div not on uint
func.func @f(%m4: memref<4xf32>) {
  linalg.div_unsigned ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: unsupported non numeric type
func.func @f(%m4_i8: memref<4xi8>) {
  linalg.exp ins(%m4_i8 : memref<4xi8>) outs(%m4_i8 : memref<4xi8>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.yield' op type of yield operand 1 ('f16') doesn't match the element type of the enclosing linalg.generic op ('bf16')
func.func @f(%m4_f16: memref<4xf16>, %m4_bf16: memref<4xbf16>) {
  linalg.copy ins(%m4_f16 : memref<4xf16>) outs(%m4_bf16 : memref<4xbf16>)
  return
}
// -----
// expect: invalid
// mlir-opt: unsupported operation: unsigned max not on uint
func.func @f(%m1x4x1: memref<1x4x1xf32>, %m1: memref<1xf32>) {
  linalg.pooling_nwc_max_unsigned ins(%m1x4x1, %m1 : memref<1x4x1xf32>, memref<1xf32>) outs(%m1x4x1 : memref<1x4x1xf32>)
  return
}
// -----
// expect: invalid
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.matmul {indexing_maps = [affine_map<(a, b, c) -> (a, c)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, b)>]}
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
func.func @f(%m4: memref<4xf32>) {
  linalg.map { "math.absf" } ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: valid
func.func @f(%m1x7x2: memref<1x7x2xf32>, %m3: memref<3xf32>, %m1x3x2: memref<1x3x2xf32>) {
  linalg.pooling_nwc_sum <{strides = dense<2> : vector<1xi64>}> ins(%m1x7x2, %m3 : memref<1x7x2xf32>, memref<3xf32>) outs(%m1x3x2 : memref<1x3x2xf32>) {tag}
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.pooling_nwc_sum' op inferred input/output operand #0 has shape's dimension #1 to be greater than or equal to 9, but found 7
func.func @f(%m1x7x2: memref<1x7x2xf32>, %m3: memref<3xf32>, %m1x3x2: memref<1x3x2xf32>) {
  linalg.pooling_nwc_sum {strides = dense<3> : vector<1xi64>} ins(%m1x7x2, %m3 : memref<1x7x2xf32>, memref<3xf32>) outs(%m1x3x2 : memref<1x3x2xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: unexpected loop dimension for convolution op
func.func @f(%m1x7x2: memref<1x7x2xf32>, %m3: memref<3xf32>, %m1x3x2: memref<1x3x2xf32>) {
  linalg.pooling_nwc_sum {strides = dense<0> : vector<1xi64>} ins(%m1x7x2, %m3 : memref<1x7x2xf32>, memref<3xf32>) outs(%m1x3x2 : memref<1x3x2xf32>)
  return
}
// -----
// expect: invalid
func.func @f(%m1x7x2: memref<1x7x2xf32>, %m3: memref<3xf32>, %m1x3x2: memref<1x3x2xf32>) {
  linalg.pooling_nwc_sum {strides = dense<2.0> : vector<1xf32>} ins(%m1x7x2, %m3 : memref<1x7x2xf32>, memref<3xf32>) outs(%m1x3x2 : memref<1x3x2xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: expected op with 2 inputs and 1 output
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }) : (memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: unexpected input index map for convolutions
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a * 2)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: expected output/filter indexing maps to be projected permutations
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a + b)>, affine_map<(a, b) -> (b + 1)>, affine_map<(a, b) -> (a)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: expected all iterators used to access outputs to be parallel
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a + b)>, affine_map<(a, b) -> (a)>, affine_map<(a, b) -> (b)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: unexpected loop dimension for convolution op
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a + b)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> ()>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: unexpected loop dimension for convolution op
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a + b)>, affine_map<(a, b) -> ()>, affine_map<(a, b) -> (a)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: expected convolved dim to be non-empty
func.func @f(%mq: memref<?xf32>) {
  "linalg.conv_1d"(%mq, %mq, %mq) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    linalg.yield %x : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: expected add/mul op in the body
func.func @f(%m4: memref<4xf32>, %m: memref<f32>) {
  "linalg.dot"(%m4, %m4, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %sum = arith.addf %x, %y : f32
    linalg.yield %sum : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
// -----
// expect: valid
func.func @f(%m4: memref<4xf32>, %m: memref<f32>) {
  "linalg.dot"(%m4, %m4, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %minus = arith.negf %x : f32
    %p = arith.mulf %y, %minus : f32
    %sum = arith.addf %p, %z : f32
    linalg.yield %sum : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: expected add/mul op in the body
func.func @f(%m4: memref<4xf32>, %m: memref<f32>) {
  "linalg.dot"(%m4, %m4, %m) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %z: f32):
    %p = arith.subf %y, %x : f32
    %sum = arith.addf %p, %z : f32
    linalg.yield %sum : f32
  }) : (memref<4xf32>, memref<4xf32>, memref<f32>) -> ()
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.matmul' op Unexpected dim expression in map result.
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a, b, c) -> (a, b)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.matmul' op Invalid broadcast requested, should be (d2).
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a, b, c) -> (a)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: expected indexing maps to be projected permutations
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.matmul indexing_maps = [affine_map<(a, b, c) -> (a, c)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, a)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op Indexing_map attribute must have 3 affine maps.
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (d)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op Unexpected result dim expression (outside the set of default result dims).
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (a, c, d)>, affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (a, b, c)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op no. of result dim expressions exceeds 3.
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (a, b, d, d)>, affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (a, b, c)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op Invalid broadcast requested.
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (d, b)>, affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (a, b, c)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op Invalid batch dimension expression.
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (d, a, c)>, affine_map<(a, b, c, d) -> (a, b, c)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_matmul' op expects 3 dims, but got (2).
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_matmul indexing_maps = [affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (a, b)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.batch_reduce_matmul' op Invalid output map result dimension.
func.func @f(%mqxqxq: memref<?x?x?xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (d)>, affine_map<(a, b, c, d) -> (c, b)>]
      ins(%mqxqxq, %mqxqxq : memref<?x?x?xf32>, memref<?x?x?xf32>) outs(%mqxqxq : memref<?x?x?xf32>)
  return
}
// -----
// expect: valid
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.batch_reduce_matmul indexing_maps = [affine_map<(a, b, c, d) -> (a, d)>, affine_map<(a, b, c, d) -> (d, c)>, affine_map<(a, b, c, d) -> (b, c)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: provided affine_map is not a projected permutation
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b, c) -> (a, a)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: ranks of shaped operand and results of corresponding affine_map differ
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b, c) -> (a)>, affine_map<(a, b, c) -> (c, b)>, affine_map<(a, b, c) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: affine_map specifies shaped access while operand has non-shaped type
func.func @f(%f32: f32, %mq: memref<?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b) -> (a)>, affine_map<(a, b) -> (b)>, affine_map<(a, b) -> (a)>]
      ins(%f32, %mq : f32, memref<?xf32>) outs(%mq : memref<?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: iteration spaces of provided affine_maps differ
func.func @f(%mq: memref<?xf32>, %m: memref<f32>) {
  linalg.contract indexing_maps = [affine_map<(a) -> (a)>, affine_map<(a, b) -> (a)>, affine_map<(a) -> ()>]
      ins(%mq, %mq : memref<?xf32>, memref<?xf32>) outs(%m : memref<f32>)
  return
}
// -----
// expect: invalid
// mlir-opt: iteration space dim at index 3 not used to access any operand
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b, c, d) -> (a, c)>, affine_map<(a, b, c, d) -> (c, b)>, affine_map<(a, b, c, d) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: iteration space dim at index 2 is neither a contracting dim nor of parallel iteration type
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b, c, d) -> (a, c)>, affine_map<(a, b, c, d) -> (d, b)>, affine_map<(a, b, c, d) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'indexing_maps' do not specify a contracting dimension
func.func @f(%mqxq: memref<?x?xf32>) {
  linalg.contract indexing_maps = [affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>, affine_map<(a, b) -> (a, b)>]
      ins(%mqxq, %mqxq : memref<?x?xf32>, memref<?x?xf32>) outs(%mqxq : memref<?x?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.map' op expects number of operands to match the arity of mapper, but got: 2 and 1
func.func @f(%m4: memref<4xf32>) {
  linalg.map ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) (%x: f32) {
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.map' op expected element type of input 'i8' to match bbArg type 'f32'
func.func @f(%m4_i8: memref<4xi8>, %m4: memref<4xf32>) {
  linalg.map ins(%m4_i8 : memref<4xi8>) outs(%m4 : memref<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.map' op expected shape of input (4, 2) to match shape of output (4, 3)
func.func @f(%m4x2: memref<4x2xf32>, %m4x3: memref<4x3xf32>) {
  linalg.map { math.absf } ins(%m4x2 : memref<4x2xf32>) outs(%m4x3 : memref<4x3xf32>)
  return
}
// -----
// expect: invalid
func.func @f(%m4: memref<4xf32>) {
  linalg.map { arith.addi } ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}
// -----
// expect: valid
func.func @f(%t4: tensor<4xf32>) {
  linalg.map { arith.constant {value = 1.0 : f32} } outs(%t4 : tensor<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op expects all inputs to have the same shapes. Shape at input-index 1 is not equal to the shape at input-index 0.
func.func @f(%m4: memref<4xf32>, %m3: memref<3xf32>, %m: memref<f32>) {
  linalg.reduce ins(%m4, %m3 : memref<4xf32>, memref<3xf32>) outs(%m, %m : memref<f32>, memref<f32>) dimensions = [0] (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %y : f32, f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op expects all outputs to have the same shapes. Shape at output-index 1 is not equal to the shape at output-index 0.
func.func @f(%m4: memref<4xf32>, %m: memref<f32>, %m1: memref<1xf32>) {
  linalg.reduce ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m, %m1 : memref<f32>, memref<1xf32>) dimensions = [0] (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %y : f32, f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op mismatching number of operands and block arguments
func.func @f(%m4: memref<4xf32>, %m: memref<f32>) {
  linalg.reduce ins(%m4 : memref<4xf32>) outs(%m : memref<f32>) dimensions = [0] (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x : f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op input element type 'i8' does not match corresponding block argument type 'f32'
func.func @f(%m4_i8: memref<4xi8>, %m4: memref<4xf32>, %m: memref<f32>) {
  linalg.reduce ins(%m4_i8, %m4 : memref<4xi8>, memref<4xf32>) outs(%m, %m : memref<f32>, memref<f32>) dimensions = [0] (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %y : f32, f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op output element type 'i8' does not match corresponding block argument type 'f32'
func.func @f(%m4: memref<4xf32>, %m: memref<f32>, %m_i8: memref<i8>) {
  linalg.reduce ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m, %m_i8 : memref<f32>, memref<i8>) dimensions = [0] (%x: f32, %y: f32, %z: f32, %w: f32) {
    linalg.yield %x, %y : f32, f32
  }
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op dimensions for reduction should be in the range [0, 1].
func.func @f(%m4x3: memref<4x3xf32>, %m4: memref<4xf32>) {
  linalg.reduce { arith.addf } ins(%m4x3 : memref<4x3xf32>) outs(%m4 : memref<4xf32>) dimensions = [2]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op number of dimensions after reduction 1 doesn't match the init rank 0
func.func @f(%m4x3: memref<4x3xf32>, %m: memref<f32>) {
  linalg.reduce { arith.addf } ins(%m4x3 : memref<4x3xf32>) outs(%m : memref<f32>) dimensions = [0]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.reduce' op init dimensions [4] doesn't match input dimensions after reduction [3]
func.func @f(%m4x3: memref<4x3xf32>, %m4: memref<4xf32>) {
  linalg.reduce { arith.addf } ins(%m4x3 : memref<4x3xf32>) outs(%m4 : memref<4xf32>) dimensions = [0]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.transpose' op permutation is not valid
func.func @f(%m4x3: memref<4x3xf32>, %m3x4: memref<3x4xf32>) {
  linalg.transpose ins(%m4x3 : memref<4x3xf32>) outs(%m3x4 : memref<3x4xf32>) permutation = [1, 1]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.transpose' op input rank 2 does not match init rank 1
func.func @f(%m4x3: memref<4x3xf32>, %m3: memref<3xf32>) {
  linalg.transpose ins(%m4x3 : memref<4x3xf32>) outs(%m3 : memref<3xf32>) permutation = [1, 0]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.transpose' op size of permutation 1 does not match the argument rank 2
func.func @f(%m4x3: memref<4x3xf32>, %m3x4: memref<3x4xf32>) {
  linalg.transpose ins(%m4x3 : memref<4x3xf32>) outs(%m3x4 : memref<3x4xf32>) permutation = [0]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.transpose' op dim(result, 0) = 4 doesn't match dim(input, permutation[0]) = 3
func.func @f(%m4x3: memref<4x3xf32>) {
  linalg.transpose ins(%m4x3 : memref<4x3xf32>) outs(%m4x3 : memref<4x3xf32>) permutation = [1, 0]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.broadcast' op input rank plus added dimensions does not match init rank. input rank: 1, dimensions size: 0, init rank: 2
func.func @f(%m4: memref<4xf32>, %m4x3: memref<4x3xf32>) {
  linalg.broadcast ins(%m4 : memref<4xf32>) outs(%m4x3 : memref<4x3xf32>) dimensions = []
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.broadcast' op dimension 0 is out of range. expected range: [0, 1], got: 2
func.func @f(%m4: memref<4xf32>, %m4x3: memref<4x3xf32>) {
  linalg.broadcast ins(%m4 : memref<4xf32>) outs(%m4x3 : memref<4x3xf32>) dimensions = [2]
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.broadcast' op input dim 0 should match init dim 1. input: 4, init: 3
func.func @f(%m4: memref<4xf32>, %m4x3: memref<4x3xf32>) {
  linalg.broadcast ins(%m4 : memref<4xf32>) outs(%m4x3 : memref<4x3xf32>) dimensions = [0]
  return
}
// -----
// expect: invalid
// mlir-opt: invalid zero tile factor
func.func @f(%t8: tensor<8xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [0] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: invalid zero tile factor
func.func @f(%t8: tensor<8xf32>, %tqxq: tensor<?x?xf32>) {
  %zero = arith.constant 0 : index
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [%zero] into %tqxq : tensor<8xf32> -> tensor<?x?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set
func.func @f(%t8: tensor<8xf32>, %tqxq: tensor<?x?xf32>) {
  %three = arith.constant 3 : index
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [%three] into %tqxq : tensor<8xf32> -> tensor<?x?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: invalid inner_dims_pos vector
func.func @f(%t8: tensor<8xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [1] inner_tiles = [2] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: invalid outer_dims_perm vector
func.func @f(%t8: tensor<8xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: outer_dims_perm must be a permutation or empty
func.func @f(%t8x1: tensor<8x1xf32>, %t4x1x2: tensor<4x1x2xf32>) {
  linalg.pack %t8x1 outer_dims_perm = [1] inner_dims_pos = [0] inner_tiles = [2] into %t4x1x2 : tensor<8x1xf32> -> tensor<4x1x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: tiling factors must be less than or equal to the input rank for pack or output rank for unpack
func.func @f(%t8: tensor<8xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [2, 2] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: tiling factors must equal the number of dimensions to tile
func.func @f(%t8: tensor<8xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [] inner_tiles = [2] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: packed rank != (unpacked rank + num tiling factors), got 1 != 2
func.func @f(%t8: tensor<8xf32>, %t4: tensor<4xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [2] into %t4 : tensor<8xf32> -> tensor<4xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type
func.func @f(%t8: tensor<8xf32>, %idx: index, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [%idx] into %t4x2 : tensor<8xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type
func.func @f(%t8: tensor<8xf32>, %t4xq: tensor<4x?xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [2] into %t4xq : tensor<8xf32> -> tensor<4x?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type
func.func @f(%t8: tensor<8xf32>, %t4xq: tensor<4x?xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [-1] into %t4xq : tensor<8xf32> -> tensor<4x?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: expected 'tensor<4x2xf32>' for the packed domain value, got 'tensor<5x2xf32>'
func.func @f(%t8: tensor<8xf32>, %t5x2: tensor<5x2xf32>) {
  linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [2] into %t5x2 : tensor<8xf32> -> tensor<5x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set
func.func @f(%t7: tensor<7xf32>, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t7 inner_dims_pos = [0] inner_tiles = [2] into %t4x2 : tensor<7xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.pack' op invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set
func.func @f(%t7: tensor<7xf32>, %idx: index, %t4xq: tensor<4x?xf32>) {
  linalg.pack %t7 inner_dims_pos = [0] inner_tiles = [%idx] into %t4xq : tensor<7xf32> -> tensor<4x?xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.pack' op expected padding_value has 'f32' but got: 'f64'
func.func @f(%t7: tensor<7xf32>, %f64: f64, %t4x2: tensor<4x2xf32>) {
  linalg.pack %t7 padding_value(%f64 : f64) inner_dims_pos = [0] inner_tiles = [2] into %t4x2 : tensor<7xf32> -> tensor<4x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: expected 'tensor<4x2xf32>' for the packed domain value, got 'tensor<5x2xf32>'
func.func @f(%t5x2: tensor<5x2xf32>, %t7: tensor<7xf32>) {
  linalg.unpack %t5x2 inner_dims_pos = [0] inner_tiles = [2] into %t7 : tensor<5x2xf32> -> tensor<7xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.softmax' op incompatible output shape
func.func @f(%m4: memref<4xf32>, %m3: memref<3xf32>) {
  linalg.softmax dimension(0) ins(%m4 : memref<4xf32>) outs(%m3 : memref<3xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.softmax' op incorrect dimension specified
func.func @f(%m4: memref<4xf32>, %mq: memref<?xf32>) {
  linalg.softmax dimension(1) ins(%m4 : memref<4xf32>) outs(%mq : memref<?xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.softmax' op expected the number of tensor results (0) to be equal to the number of output tensors (1)
func.func @f(%t4: tensor<4xf32>) {
  linalg.softmax dimension(0) ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>)
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_filter_transform' op expect filter height either equals to r or 1
func.func @f(%t2x2x3x5: tensor<2x2x3x5xf32>, %t4x4x5x2: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_2_3) ins(%t2x2x3x5 : tensor<2x2x3x5xf32>) outs(%t4x4x5x2 : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_filter_transform' op expect filter width either equals to r or 1
func.func @f(%t2x3x2x5: tensor<2x3x2x5xf32>, %t4x4x5x2: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_2_3) ins(%t2x3x2x5 : tensor<2x3x2x5xf32>) outs(%t4x4x5x2 : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_filter_transform' op expect either filter height or width equals to r
func.func @f(%t2x1x1x5: tensor<2x1x1x5xf32>, %t4x4x5x2: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_2_3) ins(%t2x1x1x5 : tensor<2x1x1x5xf32>) outs(%t4x4x5x2 : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_filter_transform' op the output shape is not expected
func.func @f(%t2x1x3x5: tensor<2x1x3x5xf32>, %t4x4x5x2: tensor<4x4x5x2xf32>) {
  linalg.winograd_filter_transform fmr(F_2_3) ins(%t2x1x3x5 : tensor<2x1x3x5xf32>) outs(%t4x4x5x2 : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
  return
}
// -----
// expect: valid
func.func @f(%t2x8x3x5: tensor<2x8x3x5xf32>, %t6x1x2x3x2x5: tensor<6x1x2x3x2x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_5) ins(%t2x8x3x5 : tensor<2x8x3x5xf32>) outs(%t6x1x2x3x2x5 : tensor<6x1x2x3x2x5xf32>) -> tensor<6x1x2x3x2x5xf32>
  return
}
// -----
// expect: valid
func.func @f(%t2xqx3x5: tensor<2x?x3x5xf32>, %t6x1x2x3x2x5: tensor<6x1x2x3x2x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_5) ins(%t2xqx3x5 : tensor<2x?x3x5xf32>) outs(%t6x1x2x3x2x5 : tensor<6x1x2x3x2x5xf32>) -> tensor<6x1x2x3x2x5xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_input_transform' op the output shape is not expected
func.func @f(%t2x10x3x5: tensor<2x10x3x5xf32>, %t6x1x2x3x2x5: tensor<6x1x2x3x2x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_5) ins(%t2x10x3x5 : tensor<2x10x3x5xf32>) outs(%t6x1x2x3x2x5 : tensor<6x1x2x3x2x5xf32>) -> tensor<6x1x2x3x2x5xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_input_transform' op the output shape is not expected
func.func @f(%t2x1x3x5: tensor<2x1x3x5xf32>, %t6x1x2x3x2x5: tensor<6x1x2x3x2x5xf32>) {
  linalg.winograd_input_transform fmr(F_2_5) ins(%t2x1x3x5 : tensor<2x1x3x5xf32>) outs(%t6x1x2x3x2x5 : tensor<6x1x2x3x2x5xf32>) -> tensor<6x1x2x3x2x5xf32>
  return
}
// -----
// expect: valid
func.func @f(%t6x1x2x3x2x5: tensor<6x1x2x3x2x5xf32>, %t2x8x3x5: tensor<2x8x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_4_3) ins(%t6x1x2x3x2x5 : tensor<6x1x2x3x2x5xf32>) outs(%t2x8x3x5 : tensor<2x8x3x5xf32>) -> tensor<2x8x3x5xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_output_transform' op expect input height equals to input tile size
func.func @f(%t5x1x2x3x2x5: tensor<5x1x2x3x2x5xf32>, %t2x8x3x5: tensor<2x8x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_4_3) ins(%t5x1x2x3x2x5 : tensor<5x1x2x3x2x5xf32>) outs(%t2x8x3x5 : tensor<2x8x3x5xf32>) -> tensor<2x8x3x5xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_output_transform' op expect input width equals to input tile size
func.func @f(%t6x2x2x3x2x5: tensor<6x2x2x3x2x5xf32>, %t2x8x3x5: tensor<2x8x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_4_3) ins(%t6x2x2x3x2x5 : tensor<6x2x2x3x2x5xf32>) outs(%t2x8x3x5 : tensor<2x8x3x5xf32>) -> tensor<2x8x3x5xf32>
  return
}
// -----
// expect: invalid
// mlir-opt: 'linalg.winograd_output_transform' op the output shape is not expected
func.func @f(%t6x1x3x3x2x5: tensor<6x1x3x3x2x5xf32>, %t2x8x3x5: tensor<2x8x3x5xf32>) {
  linalg.winograd_output_transform fmr(F_4_3) ins(%t6x1x3x3x2x5 : tensor<6x1x3x3x2x5xf32>) outs(%t2x8x3x5 : tensor<2x8x3x5xf32>) -> tensor<2x8x3x5xf32>
  return
}
