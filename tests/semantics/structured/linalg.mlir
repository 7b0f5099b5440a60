// wrong: (i, j, k) -> (j, k) => (i, j, k) -> (k, j)
// wrong: linalg.index 2 => linalg.index 1
func.func @generic(%a: tensor<?x?xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>, %x: i32) -> (tensor<?x?xi32>, tensor<?x?xi32>) {
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> ()>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (j, i)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b, %x : tensor<?x?xi32>, tensor<?x?xi32>, i32) outs(%c, %a : tensor<?x?xi32>, tensor<?x?xi32>) {
  ^bb0(%p: i32, %q: i32, %y: i32, %s: i32, %t: i32):
    %k = linalg.index 2 : index
    %n = arith.index_cast %k : index to i32
    %m = arith.muli %s, %p : i32
    %u = arith.addi %m, %n : i32
    %v = arith.subi %q, %t : i32
    %w = arith.xori %v, %y : i32
    linalg.yield %u, %w : i32, i32
  } -> (tensor<?x?xi32>, tensor<?x?xi32>)
  return %r#0, %r#1 : tensor<?x?xi32>, tensor<?x?xi32>
}

// wrong: (i, j) -> (i + j) => (i, j) -> (i)
// wrong: (i) -> (1, i) => (i) -> (0, i)
func.func @other_maps(%a: tensor<2x2xi32>, %b: tensor<?xi32>, %c: tensor<?x2xi32>, %d: tensor<2xi32>) -> (tensor<?xi32>, tensor<?x2xi32>) {
  %r = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ((i + j * 3) mod 2)>, affine_map<(i, j) -> (i + j)>], iterator_types = ["reduction", "reduction"]}
      ins(%a, %d : tensor<2x2xi32>, tensor<2xi32>) outs(%b : tensor<?xi32>) {
  ^bb0(%p: i32, %q: i32, %s: i32):
    %m = arith.muli %s, %p : i32
    %u = arith.addi %m, %q : i32
    linalg.yield %u : i32
  } -> tensor<?xi32>
  %s = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (1, i)>], iterator_types = ["parallel"]}
      ins(%d : tensor<2xi32>) outs(%c : tensor<?x2xi32>) {
  ^bb0(%p: i32, %s: i32):
    %u = arith.subi %p, %s : i32
    linalg.yield %u : i32
  } -> tensor<?x2xi32>
  return %r, %s : tensor<?xi32>, tensor<?x2xi32>
}

// wrong: linalg.sub => linalg.add
func.func @on_buffers(%a: memref<?x?xi32>, %x: memref<?xi32>, %y: memref<?xi32>) {
  linalg.matvec ins(%a, %x : memref<?x?xi32>, memref<?xi32>) outs(%y : memref<?xi32>)
  linalg.sub ins(%x, %y : memref<?xi32>, memref<?xi32>) outs(%x : memref<?xi32>)
  return
}

// wrong: [1, 0] => [0, 1]
func.func @large_buffers(%x: i32, %v: memref<17xi32>) -> (i32, i32) {
  %c3 = arith.constant 3 : index
  %c5 = arith.constant 5 : index
  %a = memref.alloc() : memref<17x17xi32>
  %b = memref.alloc() : memref<17x17xi32>
  linalg.broadcast ins(%v : memref<17xi32>) outs(%a : memref<17x17xi32>) dimensions = [1]
  linalg.transpose ins(%a : memref<17x17xi32>) outs(%b : memref<17x17xi32>) permutation = [1, 0]
  linalg.fill ins(%x : i32) outs(%a : memref<17x17xi32>)
  %p = memref.load %a[%c3, %c5] : memref<17x17xi32>
  %q = memref.load %b[%c3, %c5] : memref<17x17xi32>
  return %p, %q : i32, i32
}

// wrong: #linalg.type_fn<cast_unsigned> => #linalg.type_fn<cast_signed>
// wrong: dimensions = [0] => dimensions = [1]
// wrong: elementwise_kind<max_signed> => elementwise_kind<min_signed>
func.func @named(%a: tensor<2x2xi8>, %c: tensor<2x2xi32>, %v: tensor<2xi32>) -> (tensor<2x2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>) {
  %m = linalg.matmul {cast = #linalg.type_fn<cast_unsigned>} ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  %r = linalg.reduce { arith.subi } ins(%c : tensor<2x2xi32>) outs(%v : tensor<2xi32>) dimensions = [0]
  %p = linalg.map { arith.subi } ins(%c, %m : tensor<2x2xi32>, tensor<2x2xi32>) outs(%c : tensor<2x2xi32>)
  %e = linalg.elementwise kind=#linalg.elementwise_kind<max_signed> indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>] ins(%c, %v : tensor<2x2xi32>, tensor<2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  %k = linalg.contract indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (j, i)>] ins(%a, %c : tensor<2x2xi8>, tensor<2x2xi32>) outs(%c : tensor<2x2xi32>) -> tensor<2x2xi32>
  return %m, %r, %p, %e, %k : tensor<2x2xi32>, tensor<2xi32>, tensor<2x2xi32>, tensor<2x2xi32>, tensor<2x2xi32>
}

// wrong: dilations = dense<2> => dilations = dense<1>
// wrong: pooling_nwc_max => pooling_nwc_min
func.func @windows(%a: tensor<1x6x2xf32>, %w: tensor<2x2x1xf32>, %o: tensor<1x?x1xf32>, %k: tensor<2xf32>, %p: tensor<1x2x2xf32>) -> (tensor<1x?x1xf32>, tensor<1x2x2xf32>) {
  %c = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%a, %w : tensor<1x6x2xf32>, tensor<2x2x1xf32>) outs(%o : tensor<1x?x1xf32>) -> tensor<1x?x1xf32>
  %m = linalg.pooling_nwc_max {dilations = dense<1> : tensor<1xi64>, strides = dense<2> : tensor<1xi64>} ins(%a, %k : tensor<1x6x2xf32>, tensor<2xf32>) outs(%p : tensor<1x2x2xf32>) -> tensor<1x2x2xf32>
  return %c, %m : tensor<1x?x1xf32>, tensor<1x2x2xf32>
}

// wrong: pack %a padding_value(%x : i32) outer_dims_perm = [1, 0] => pack %a padding_value(%x : i32)
// wrong: %b inner_dims_pos = [1, 0] => %b inner_dims_pos = [0, 1]
func.func @packing(%a: tensor<3x4xi32>, %b: tensor<2x2x2x2xi32>, %x: i32) -> (tensor<2x2x2x2xi32>, tensor<3x4xi32>) {
  %p = linalg.pack %a padding_value(%x : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %b : tensor<3x4xi32> -> tensor<2x2x2x2xi32>
  %u = linalg.unpack %b inner_dims_pos = [1, 0] inner_tiles = [2, 2] into %a : tensor<2x2x2x2xi32> -> tensor<3x4xi32>
  return %p, %u : tensor<2x2x2x2xi32>, tensor<3x4xi32>
}

// wrong: dimension(1) => dimension(0)
func.func @approximate_softmax(%a: tensor<?x2xf32>) -> tensor<?x2xf32> {
  %r = linalg.softmax dimension(1) ins(%a : tensor<?x2xf32>) outs(%a : tensor<?x2xf32>) -> tensor<?x2xf32>
  return %r : tensor<?x2xf32>
}
