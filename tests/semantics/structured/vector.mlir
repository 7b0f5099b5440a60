// wrong: [2, 0, 1] => [2, 1, 0]
// wrong: [3, 0, 2] => [3, 0, 1]
// wrong: vector.interleave %a, %b => vector.interleave %b, %a
func.func @shapes(%a: vector<2x3xi32>, %b: vector<2x3xi32>) -> (vector<12xi32>, vector<3x3xi32>, vector<2x6xi32>, vector<2x3xi32>, vector<6xi32>) {
  %c = vector.shape_cast %a : vector<2x3xi32> to vector<2x1x3xi32>
  %w = vector.broadcast %c : vector<2x1x3xi32> to vector<2x2x3xi32>
  %t = vector.transpose %w, [2, 0, 1] : vector<2x2x3xi32> to vector<3x2x2xi32>
  %f = vector.shape_cast %t : vector<3x2x2xi32> to vector<12xi32>
  %s = vector.shuffle %a, %b [3, 0, 2] : vector<2x3xi32>, vector<2x3xi32>
  %i = vector.interleave %a, %b : vector<2x3xi32> -> vector<2x6xi32>
  %l = vector.shape_cast %b : vector<2x3xi32> to vector<6xi32>
  %e, %o = vector.deinterleave %l : vector<6xi32> -> vector<3xi32>
  %x:3 = vector.to_elements %e : vector<3xi32>
  %y:3 = vector.to_elements %o : vector<3xi32>
  %g = vector.from_elements %x#2, %y#0, %x#0, %y#1, %y#2, %x#1 : vector<2x3xi32>
  %n = vector.step : vector<6xindex>
  %k = arith.index_cast %n : vector<6xindex> to vector<6xi32>
  return %f, %s, %i, %g, %k : vector<12xi32>, vector<3x3xi32>, vector<2x6xi32>, vector<2x3xi32>, vector<6xi32>
}

// wrong: %a[1, %i] => %a[0, %i]
// wrong: offsets = [0, 1], sizes => offsets = [0, 0], sizes
// wrong: offsets = [1, 1], strides => offsets = [1, 0], strides
func.func @parts(%a: vector<2x3xi32>, %i: index, %j: index) -> (vector<2x3xi32>, vector<2x3xi32>) {
  %x = vector.extract %a[1, %i] : i32 from vector<2x3xi32>
  %b = vector.insert %x, %a[0, %j] : i32 into vector<2x3xi32>
  %s = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [2, 2], strides = [1, 1]} : vector<2x3xi32> to vector<2x2xi32>
  %r = vector.extract %s[0] : vector<2xi32> from vector<2x2xi32>
  %c = vector.insert_strided_slice %r, %a {offsets = [1, 1], strides = [1]} : vector<2xi32> into vector<2x3xi32>
  return %b, %c : vector<2x3xi32>, vector<2x3xi32>
}

// wrong: vector.bitcast %a => vector.bitcast %b
func.func @bits(%a: vector<2x3xi16>, %b: vector<2x3xi16>, %f: vector<2xf32>) -> (vector<2x6xi8>, vector<2x2xi24>, vector<1xi64>) {
  %x = vector.bitcast %a : vector<2x3xi16> to vector<2x6xi8>
  %y = vector.bitcast %b : vector<2x3xi16> to vector<2x2xi24>
  %z = vector.bitcast %f : vector<2xf32> to vector<1xi64>
  return %x, %y, %z : vector<2x6xi8>, vector<2x2xi24>, vector<1xi64>
}

// wrong: %i, %k : => %k, %i :
// wrong: [1, 2] => [2, 2]
func.func @masks(%i: index, %j: index) -> (vector<2x3xi1>, vector<2x3xi1>) {
  %k = affine.apply affine_map<(d0) -> (d0 * 2 - 1)>(%j)
  %a = vector.create_mask %i, %k : vector<2x3xi1>
  %b = vector.constant_mask [1, 2] : vector<2x3xi1>
  return %a, %b : vector<2x3xi1>, vector<2x3xi1>
}

// wrong: <minsi> => <minui>
// wrong: <xor> => <or>
// wrong: %a, %v [0] => %a, %v [1]
// wrong: inclusive = false => inclusive = true
func.func @reductions(%a: vector<3x3xi32>, %v: vector<3xi32>, %x: i32, %n: index) -> (i32, i32, i32, vector<3xi32>, vector<3xi32>, vector<3x3xi32>, vector<3xi32>, vector<3x3xi32>) {
  %m = vector.create_mask %n : vector<3xi1>
  %p = vector.reduction <minsi>, %v : vector<3xi32> into i32
  %q = vector.reduction <xor>, %v, %x : vector<3xi32> into i32
  %r = vector.mask %m { vector.reduction <maxui>, %v : vector<3xi32> into i32 } : vector<3xi1> -> i32
  %s = vector.multi_reduction <mul>, %a, %v [0] : vector<3x3xi32> to vector<3xi32>
  %k = vector.create_mask %n, %n : vector<3x3xi1>
  %t = vector.mask %k { vector.multi_reduction <add>, %a, %v [1] : vector<3x3xi32> to vector<3xi32> } : vector<3x3xi1> -> vector<3xi32>
  %u:2 = vector.scan <add>, %a, %v {inclusive = false, reduction_dim = 1} : vector<3x3xi32>, vector<3xi32>
  %w:2 = vector.scan <maxsi>, %a, %v {inclusive = true, reduction_dim = 0} : vector<3x3xi32>, vector<3xi32>
  return %p, %q, %r, %s, %t, %u#0, %u#1, %w#0 : i32, i32, i32, vector<3xi32>, vector<3xi32>, vector<3x3xi32>, vector<3xi32>, vector<3x3xi32>
}

// wrong: <maximumf> => <maxnumf>
// wrong: vector.fma %a, %b, %a => vector.fma %a, %a, %b
func.func @floats(%a: vector<3xf32>, %b: vector<3xf32>, %c: vector<3x3xf32>, %x: f32) -> (f32, f32, f32, f32, vector<3xf32>, vector<3x3xf32>, vector<3xf32>) {
  %s = vector.reduction <add>, %a : vector<3xf32> into f32
  %p = vector.reduction <mul>, %a, %x : vector<3xf32> into f32
  %m = vector.reduction <maximumf>, %a : vector<3xf32> into f32
  %n = vector.reduction <minimumf>, %b, %x : vector<3xf32> into f32
  %f = vector.fma %a, %b, %a : vector<3xf32>
  %o = vector.outerproduct %a, %b, %c : vector<3xf32>, vector<3xf32>
  %y = vector.outerproduct %a, %x : vector<3xf32>, f32
  return %s, %p, %m, %n, %f, %o, %y : f32, f32, f32, f32, vector<3xf32>, vector<3x3xf32>, vector<3xf32>
}

// wrong: (j, k)> => (k, j)>
// wrong: #vector.kind<maxsi> => #vector.kind<add>
func.func @contractions(%a: vector<2x2xi32>, %b: vector<2x2xi32>, %c: vector<2x2xi32>, %n: index) -> (vector<2x2xi32>, vector<2x2xi32>, i32) {
  %r = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (k, i)>, affine_map<(i, j, k) -> (j, k)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<2x2xi32>, vector<2x2xi32> into vector<2x2xi32>
  %u = vector.extract %c[0] : vector<2xi32> from vector<2x2xi32>
  %v = vector.extract %r[1] : vector<2xi32> from vector<2x2xi32>
  %x = vector.extract %c[1, 1] : i32 from vector<2x2xi32>
  %m = vector.create_mask %n, %n : vector<2x2xi1>
  %o = vector.mask %m { vector.outerproduct %u, %v, %c {kind = #vector.kind<maxsi>} : vector<2xi32>, vector<2xi32> } : vector<2x2xi1> -> vector<2x2xi32>
  %k = vector.create_mask %n : vector<2xi1>
  %d = vector.mask %k { vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]} %u, %v, %x : vector<2xi32>, vector<2xi32> into i32 } : vector<2xi1> -> i32
  return %r, %o, %d : vector<2x2xi32>, vector<2x2xi32>, i32
}

// wrong: (i, k) -> (k, i) => (i, k) -> (i, k)
func.func @float_contraction(%a: tensor<?x?xf32>, %p: f32) -> vector<2xf32> {
  %c0 = arith.constant 0 : index
  %one = arith.constant 1.0 : f32
  %m = vector.transfer_read %a[%c0, %c0], %one : tensor<?x?xf32>, vector<2x2xf32>
  %v = vector.extract %m[0] : vector<2xf32> from vector<2x2xf32>
  %r = vector.contract {indexing_maps = [affine_map<(i, k) -> (k, i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %m, %v, %v : vector<2x2xf32>, vector<2xf32> into vector<2xf32>
  return %r : vector<2xf32>
}

// wrong: (d1, 0, d0) => (d0, 0, d1)
// wrong: %m[%j, %i] { => %m[%j, %i] {in_bounds = [true, true],
// wrong: %t[%j, %i], %k => %t[%j, %i]
func.func @transfers(%m: memref<?x?xi32>, %t: tensor<?x?xi32>, %i: index, %j: index) -> (vector<2x2x2xi32>, vector<3x2xi32>, tensor<?x?xi32>) {
  %pad = arith.constant -7 : i32
  %c2 = arith.constant 2 : index
  %v = vector.transfer_read %m[%i, %j], %pad {in_bounds = [false, true, false], permutation_map = affine_map<(d0, d1) -> (d1, 0, d0)>} : memref<?x?xi32>, vector<2x2x2xi32>
  %k = vector.create_mask %c2, %i : vector<2x3xi1>
  %w = vector.transfer_read %t[%j, %i], %pad, %k {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : tensor<?x?xi32>, vector<3x2xi32>
  vector.transfer_write %w, %m[%j, %i] {permutation_map = affine_map<(d0, d1) -> (d1, d0)>} : vector<3x2xi32>, memref<?x?xi32>
  %s = vector.shape_cast %w : vector<3x2xi32> to vector<2x3xi32>
  %u = vector.transfer_write %s, %t[%j, %i], %k : vector<2x3xi32>, tensor<?x?xi32>
  return %v, %w, %u : vector<2x2x2xi32>, vector<3x2xi32>, tensor<?x?xi32>
}

// wrong: create_mask %n => create_mask %i
func.func @masked_transfers(%m: memref<?xi32>, %i: index, %n: index) -> (vector<3xi32>, vector<3xi32>) {
  %pad = arith.constant -7 : i32
  %c0 = arith.constant 0 : index
  %k = vector.create_mask %n : vector<3xi1>
  %v = vector.mask %k { vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xi32>, vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  %w = arith.muli %v, %v : vector<3xi32>
  vector.mask %k { vector.transfer_write %w, %m[%c0] : vector<3xi32>, memref<?xi32> } : vector<3xi1>
  %s = vector.mask %k, %w { vector.yield %v : vector<3xi32> } : vector<3xi1> -> vector<3xi32>
  return %v, %s : vector<3xi32>, vector<3xi32>
}

// wrong: vector.expandload => vector.maskedload
// wrong: vector.compressstore => vector.maskedstore
func.func @accesses(%m: memref<4x6xi32>, %i: index, %j: index) -> (vector<2xi32>, vector<3xi32>, vector<3xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %others = arith.constant dense<[-1, -2, -3]> : vector<3xi32>
  %flip = arith.constant dense<[true, false, true]> : vector<3xi1>
  %first = vector.create_mask %j : vector<3xi1>
  %k = arith.xori %first, %flip : vector<3xi1>
  %v = vector.load %m[%c1, %j] : memref<4x6xi32>, vector<2xi32>
  %a = vector.maskedload %m[%i, %j], %k, %others : memref<4x6xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  %e = vector.expandload %m[%j, %i], %k, %others : memref<4x6xi32>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.store %v, %m[%i, %c0] : memref<4x6xi32>, vector<2xi32>
  vector.maskedstore %m[%c0, %i], %k, %e : memref<4x6xi32>, vector<3xi1>, vector<3xi32>
  vector.compressstore %m[%j, %c1], %k, %a : memref<4x6xi32>, vector<3xi1>, vector<3xi32>
  return %v, %a, %e : vector<2xi32>, vector<3xi32>, vector<3xi32>
}

// wrong: [2, -1, 0] => [2, 1, 0]
func.func @gathering(%m: memref<3x5xi32>, %i: index, %n: index) -> vector<3xi32> {
  %c1 = arith.constant 1 : index
  %others = arith.constant dense<[-1, -2, -3]> : vector<3xi32>
  %offsets = arith.constant dense<[2, -1, 0]> : vector<3xi8>
  %k = vector.create_mask %n : vector<3xi1>
  %v = vector.gather %m[%c1, %i][%offsets], %k, %others : memref<3x5xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32> into vector<3xi32>
  vector.scatter %m[%i, %c1][%offsets], %k, %v : memref<3x5xi32>, vector<3xi8>, vector<3xi1>, vector<3xi32>
  return %v : vector<3xi32>
}

// wrong: %rows[%c1] => %rows[%i]
func.func @type_casts(%v: vector<2x3xi32>, %i: index) -> (vector<2x3xi32>, vector<1x3xi32>) {
  %c1 = arith.constant 1 : index
  %pad = arith.constant dense<9> : vector<3xi32>
  %m = memref.alloca() : memref<vector<2x3xi32>>
  memref.store %v, %m[] : memref<vector<2x3xi32>>
  %rows = vector.type_cast %m : memref<vector<2x3xi32>> to memref<2xvector<3xi32>>
  %row = vector.load %rows[%i] : memref<2xvector<3xi32>>, vector<3xi32>
  %twice = arith.addi %row, %row : vector<3xi32>
  memref.store %twice, %rows[%c1] : memref<2xvector<3xi32>>
  %r = memref.load %m[] : memref<vector<2x3xi32>>
  %s = vector.shape_cast %row : vector<3xi32> to vector<1x3xi32>
  return %r, %s : vector<2x3xi32>, vector<1x3xi32>
}

// wrong: %w[2] => %w[0]
// wrong: constant_mask [4] => constant_mask [0]
func.func @unlowered_scalable(%m: memref<?xi32>, %v: vector<2xi32>) -> (index, vector<2xi32>, i32) {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 1 : i32
  %s = vector.vscale
  %k = vector.constant_mask [4] : vector<[4]xi1>
  %r = vector.transfer_read %m[%c0], %pad, %k : memref<?xi32>, vector<[4]xi32>
  %w = vector.scalable.insert %v, %r[0] : vector<2xi32> into vector<[4]xi32>
  %e = vector.scalable.extract %w[2] : vector<2xi32> from vector<[4]xi32>
  vector.transfer_write %w, %m[%c0] : vector<[4]xi32>, memref<?xi32>
  %x = vector.extract %w[3] : i32 from vector<[4]xi32>
  return %s, %e, %x : index, vector<2xi32>, i32
}
