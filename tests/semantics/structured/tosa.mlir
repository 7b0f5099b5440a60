// wrong: tosa.sub => tosa.add
func.func @broadcasting(%a: tensor<?x?xi32>, %b: tensor<?x2xi32>) -> (tensor<?x2xi32>) {
  %r0 = tosa.sub %a, %b : (tensor<?x?xi32>, tensor<?x2xi32>) -> tensor<?x2xi32>
  return %r0 : tensor<?x2xi32>
}

// wrong: round = true => round = false
// wrong: dense<3> => dense<0>
// wrong: -3 : i32 => -2 : i32
func.func @integers(%a: tensor<2xi32>, %b: tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) {
  %k = "tosa.const"() <{values = dense<[0, 5]> : tensor<2xi32>}> : () -> tensor<2xi32>
  %s = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.add %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r1 = tosa.bitwise_and %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r2 = tosa.bitwise_or %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r3 = tosa.bitwise_xor %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r4 = tosa.minimum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r5 = tosa.maximum %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r6 = tosa.intdiv %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r7 = tosa.abs %a : (tensor<2xi32>) -> tensor<2xi32>
  %r8 = tosa.bitwise_not %a : (tensor<2xi32>) -> tensor<2xi32>
  %r9 = tosa.clz %a : (tensor<2xi32>) -> tensor<2xi32>
  %r10 = tosa.identity %a : (tensor<2xi32>) -> tensor<2xi32>
  %r11 = tosa.logical_left_shift %a, %k : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r12 = tosa.logical_right_shift %a, %k : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r13 = tosa.arithmetic_right_shift %a, %k {round = true} : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r14 = tosa.mul %a, %b, %s : (tensor<2xi32>, tensor<2xi32>, tensor<1xi8>) -> tensor<2xi32>
  %r15 = tosa.clamp %a {min_val = -3 : i32, max_val = 5 : i32} : (tensor<2xi32>) -> tensor<2xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12, %r13, %r14, %r15 : tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>
}

// wrong: %a, %p, %z => %a, %z, %z
func.func @narrow(%a: tensor<2xi8>, %b: tensor<2xi8>) -> (tensor<2xi32>, tensor<2xi8>) {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %p = "tosa.const"() <{values = dense<100> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.mul %a, %b, %z : (tensor<2xi8>, tensor<2xi8>, tensor<1xi8>) -> tensor<2xi32>
  %r1 = tosa.negate %a, %p, %z : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %r0, %r1 : tensor<2xi32>, tensor<2xi8>
}

// wrong: greater_equal %x => greater %x
// wrong: reduce_all => reduce_any
func.func @truths(%a: tensor<2xi32>, %b: tensor<2xi32>, %x: tensor<2xf32>, %y: tensor<2xf32>) -> (tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>, tensor<1xi1>, tensor<1xi1>) {
  %r0 = tosa.equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %r1 = tosa.greater %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %r2 = tosa.greater_equal %a, %b : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
  %r3 = tosa.equal %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %r4 = tosa.greater %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %r5 = tosa.greater_equal %x, %y : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xi1>
  %r6 = tosa.logical_and %r1, %r4 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r7 = tosa.logical_or %r1, %r4 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r8 = tosa.logical_xor %r1, %r4 : (tensor<2xi1>, tensor<2xi1>) -> tensor<2xi1>
  %r9 = tosa.logical_not %r2 : (tensor<2xi1>) -> tensor<2xi1>
  %r10 = tosa.select %r4, %a, %b : (tensor<2xi1>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  %r11 = tosa.reduce_all %r1 {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  %r12 = tosa.reduce_any %r1 {axis = 0 : i32} : (tensor<2xi1>) -> tensor<1xi1>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11, %r12 : tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi1>, tensor<2xi32>, tensor<1xi1>, tensor<1xi1>
}

// wrong: {nan_mode = IGNORE} => {nan_mode = PROPAGATE}
// wrong: tosa.ceil => tosa.floor
func.func @floats(%a: tensor<2xf32>, %b: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %o = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %r0 = tosa.add %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r1 = tosa.sub %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r2 = tosa.minimum %a, %b : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r3 = tosa.maximum %a, %b {nan_mode = IGNORE} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %r4 = tosa.abs %a : (tensor<2xf32>) -> tensor<2xf32>
  %r5 = tosa.ceil %a : (tensor<2xf32>) -> tensor<2xf32>
  %r6 = tosa.floor %a : (tensor<2xf32>) -> tensor<2xf32>
  %r7 = tosa.reciprocal %a : (tensor<2xf32>) -> tensor<2xf32>
  %r8 = tosa.mul %a, %b, %z : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  %r9 = tosa.negate %a, %o, %o : (tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2xf32>
  %r10 = tosa.clamp %b {min_val = -1.0 : f32, max_val = 2.5 : f32, nan_mode = IGNORE} : (tensor<2xf32>) -> tensor<2xf32>
  %r11 = tosa.clamp %b {min_val = -1.0 : f32, max_val = 2.5 : f32, nan_mode = PROPAGATE} : (tensor<2xf32>) -> tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10, %r11 : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// wrong: tosa.sigmoid => tosa.tanh
func.func @approximate_functions(%a: tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>) {
  %r0 = tosa.exp %a : (tensor<?xf32>) -> tensor<?xf32>
  %r1 = tosa.log %a : (tensor<?xf32>) -> tensor<?xf32>
  %r2 = tosa.rsqrt %a : (tensor<?xf32>) -> tensor<?xf32>
  %r3 = tosa.sin %a : (tensor<?xf32>) -> tensor<?xf32>
  %r4 = tosa.cos %a : (tensor<?xf32>) -> tensor<?xf32>
  %r5 = tosa.tanh %a : (tensor<?xf32>) -> tensor<?xf32>
  %r6 = tosa.erf %a : (tensor<?xf32>) -> tensor<?xf32>
  %r7 = tosa.sigmoid %a : (tensor<?xf32>) -> tensor<?xf32>
  %r8 = tosa.pow %a, %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8 : tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>, tensor<?xf32>
}

// wrong: %r0 : (tensor<2xi1>) -> tensor<2xi32> => %r1 : (tensor<2xi8>) -> tensor<2xi32>
func.func @casts(%a: tensor<2xi32>, %x: tensor<2xf32>) -> (tensor<2xi1>, tensor<2xi8>, tensor<2xf32>, tensor<2xi1>, tensor<2xi8>, tensor<2xi32>, tensor<2xf16>, tensor<2xi32>, tensor<2xf32>, tensor<2xi32>, tensor<2xf32>) {
  %r0 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi1>
  %r1 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xi8>
  %r2 = tosa.cast %a : (tensor<2xi32>) -> tensor<2xf32>
  %r3 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi1>
  %r4 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi8>
  %r5 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xi32>
  %r6 = tosa.cast %x : (tensor<2xf32>) -> tensor<2xf16>
  %r7 = tosa.cast %r0 : (tensor<2xi1>) -> tensor<2xi32>
  %r8 = tosa.cast %r0 : (tensor<2xi1>) -> tensor<2xf32>
  %r9 = tosa.cast %r1 : (tensor<2xi8>) -> tensor<2xi32>
  %r10 = tosa.cast %r6 : (tensor<2xf16>) -> tensor<2xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6, %r7, %r8, %r9, %r10 : tensor<2xi1>, tensor<2xi8>, tensor<2xf32>, tensor<2xi1>, tensor<2xi8>, tensor<2xi32>, tensor<2xf16>, tensor<2xi32>, tensor<2xf32>, tensor<2xi32>, tensor<2xf32>
}

// wrong: [0, 1] => [0, 0]
// wrong: [1, 0, 0, 2] => [0, 1, 0, 2]
// wrong: reverse %a {axis = 1 => reverse %a {axis = 0
func.func @movement(%a: tensor<2x3xi32>, %p: tensor<1xi32>) -> (tensor<3x2xi32>, tensor<2x3xi32>, tensor<3x2xi32>, tensor<2x6xi32>, tensor<2x2xi32>, tensor<4x6xi32>, tensor<3x5xi32>) {
  %s = tosa.const_shape {values = dense<[3, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %o = tosa.const_shape {values = dense<[0, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %n = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %d = tosa.const_shape {values = dense<[1, 0, 0, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %r0 = tosa.reshape %a, %s : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<3x2xi32>
  %r1 = tosa.reverse %a {axis = 1 : i32} : (tensor<2x3xi32>) -> tensor<2x3xi32>
  %r2 = tosa.transpose %a {perms = array<i32: 1, 0>} : (tensor<2x3xi32>) -> tensor<3x2xi32>
  %r3 = tosa.concat %a, %r1 {axis = 1 : i32} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x6xi32>
  %r4 = tosa.slice %a, %o, %n : (tensor<2x3xi32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<2x2xi32>
  %r5 = tosa.tile %a, %n : (tensor<2x3xi32>, !tosa.shape<2>) -> tensor<4x6xi32>
  %r6 = tosa.pad %a, %d, %p : (tensor<2x3xi32>, !tosa.shape<4>, tensor<1xi32>) -> tensor<3x5xi32>
  return %r0, %r1, %r2, %r3, %r4, %r5, %r6 : tensor<3x2xi32>, tensor<2x3xi32>, tensor<3x2xi32>, tensor<2x6xi32>, tensor<2x2xi32>, tensor<4x6xi32>, tensor<3x5xi32>
}

// wrong: [[1, 0]] => [[2, 0]]
// wrong: %x, %y => %y, %x
func.func @gathering(%a: tensor<1x3x2xi32>, %i: index, %j: index) -> (tensor<1x2x2xi32>, tensor<1x3x2xi32>) {
  %x = arith.index_cast %i : index to i32
  %y = arith.index_cast %j : index to i32
  %k = tensor.from_elements %x, %y : tensor<1x2xi32>
  %l = "tosa.const"() <{values = dense<[[1, 0]]> : tensor<1x2xi32>}> : () -> tensor<1x2xi32>
  %r0 = tosa.gather %a, %l : (tensor<1x3x2xi32>, tensor<1x2xi32>) -> tensor<1x2x2xi32>
  %r1 = tosa.scatter %a, %k, %r0 : (tensor<1x3x2xi32>, tensor<1x2xi32>, tensor<1x2x2xi32>) -> tensor<1x3x2xi32>
  return %r0, %r1 : tensor<1x2x2xi32>, tensor<1x3x2xi32>
}

// wrong: reduce_max => reduce_min
// wrong: reduce_sum %x => reduce_product %x
func.func @reductions(%a: tensor<?x2xi32>, %x: tensor<2x?xf32>) -> (tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x?xf32>, tensor<1x?xf32>) {
  %r0 = tosa.reduce_sum %a {axis = 0 : i32} : (tensor<?x2xi32>) -> tensor<1x2xi32>
  %r1 = tosa.reduce_product %a {axis = 0 : i32} : (tensor<?x2xi32>) -> tensor<1x2xi32>
  %r2 = tosa.reduce_min %a {axis = 0 : i32} : (tensor<?x2xi32>) -> tensor<1x2xi32>
  %r3 = tosa.reduce_max %a {axis = 0 : i32} : (tensor<?x2xi32>) -> tensor<1x2xi32>
  %r4 = tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x?xf32>) -> tensor<1x?xf32>
  %r5 = tosa.reduce_min %x {axis = 0 : i32} : (tensor<2x?xf32>) -> tensor<1x?xf32>
  return %r0, %r1, %r2, %r3, %r4, %r5 : tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x2xi32>, tensor<1x?xf32>, tensor<1x?xf32>
}

// wrong: dense<3> => dense<4>
// wrong: 2, 2>, pad = array<i64: 1, 0, => 2, 2>, pad = array<i64: 0, 1,
func.func @windows(%a: tensor<1x4x3x2xi8>, %w: tensor<2x2x2x2xi8>, %b: tensor<2xi32>, %c: tensor<1xi32>, %m: tensor<1x2x2xi8>) -> (tensor<1x2x2x2xi32>, tensor<1x2x2x4xi32>, tensor<1x2x2x2xi8>, tensor<1x2x2xi32>) {
  %p = "tosa.const"() <{values = dense<3> : tensor<1xi8>}> : () -> tensor<1xi8>
  %q = "tosa.const"() <{values = dense<-2> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv2d %a, %w, %b, %p, %q {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 3, 1>} : (tensor<1x4x3x2xi8>, tensor<2x2x2x2xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x2xi32>
  %r1 = tosa.depthwise_conv2d %a, %w, %c, %q, %p {acc_type = i32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 3, 1>} : (tensor<1x4x3x2xi8>, tensor<2x2x2x2xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2x4xi32>
  %r2 = tosa.max_pool2d %a {kernel = array<i64: 2, 2>, pad = array<i64: 1, 0, 0, 1>, stride = array<i64: 3, 2>} : (tensor<1x4x3x2xi8>) -> tensor<1x2x2x2xi8>
  %r3 = tosa.matmul %m, %m, %p, %q : (tensor<1x2x2xi8>, tensor<1x2x2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x2x2xi32>
  return %r0, %r1, %r2, %r3 : tensor<1x2x2x2xi32>, tensor<1x2x2x4xi32>, tensor<1x2x2x2xi8>, tensor<1x2x2xi32>
}

// wrong: 0, 1, 0> => 0, 0, 1>
func.func @volume(%a: tensor<1x2x1x2x1xi8>, %w: tensor<2x2x1x1x1xi8>, %b: tensor<2xi32>) -> (tensor<1x1x1x3x2xi32>) {
  %z = "tosa.const"() <{values = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
  %r0 = tosa.conv3d %a, %w, %b, %z, %z {acc_type = i32, dilation = array<i64: 1, 1, 1>, pad = array<i64: 0, 0, 0, 0, 1, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x2x1x2x1xi8>, tensor<2x2x1x1x1xi8>, tensor<2xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x1x1x3x2xi32>
  return %r0 : tensor<1x1x1x3x2xi32>
}
