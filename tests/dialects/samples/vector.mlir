func.func @shapes(%x: f32, %v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.bitcast %v : vector<4xf32> to vector<8xi16>
  %1 = vector.broadcast %x : f32 to vector<2x[4]xf32>
  %2 = vector.shape_cast %q : vector<2x4xf32> to vector<8xf32>
  %3 = vector.transpose %q, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %4 = vector.shuffle %v, %2 [0, 11, -1] : vector<4xf32>, vector<8xf32>
  %5 = vector.interleave %v, %v : vector<4xf32> -> vector<8xf32>
  %6, %7 = vector.deinterleave %5 : vector<8xf32> -> vector<4xf32>
  %8:4 = vector.to_elements %v : vector<4xf32>
  %9 = vector.from_elements %8#1, %x : vector<2xf32>
  %10 = vector.step : vector<[4]xindex>
  %11 = vector.vscale
  return
}

// -----
func.func @positions(%x: f32, %i: index, %q: vector<2x4xf32>, %s: vector<[8]xf32>) {
  %0 = vector.extract %q[1] : vector<4xf32> from vector<2x4xf32>
  %1 = vector.extract %q[%i, 3] : f32 from vector<2x4xf32>
  %2 = vector.insert %x, %q [0, %i] : f32 into vector<2x4xf32>
  %3 = vector.extract_strided_slice %q {offsets = [1, 2], sizes = [1, 2], strides = [1, 1]} : vector<2x4xf32> to vector<1x2xf32>
  %4 = vector.insert_strided_slice %0, %q {offsets = [1, 0], strides = [1]} : vector<4xf32> into vector<2x4xf32>
  %5 = vector.scalable.extract %s[4] : vector<4xf32> from vector<[8]xf32>
  %6 = vector.scalable.insert %5, %s[0] : vector<4xf32> into vector<[8]xf32>
  vector.print %0 : vector<4xf32> punctuation <comma>
  vector.print str "done"
  return
}

// -----
#product = {
  indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>],
  iterator_types = ["parallel", "reduction"]
}
func.func @reductions(%x: f32, %u: vector<2xf32>, %v: vector<4xf32>, %q: vector<2x4xf32>) {
  %0 = vector.fma %v, %v, %v : vector<4xf32>
  %1 = vector.reduction <add>, %v, %x fastmath<reassoc> : vector<4xf32> into f32
  %2 = vector.multi_reduction <maximumf>, %q, %v [0] : vector<2x4xf32> to vector<4xf32>
  %3:2 = vector.scan <mul>, %q, %u {inclusive = true, reduction_dim = 1} : vector<2x4xf32>, vector<2xf32>
  %4 = vector.outerproduct %u, %v, %q {kind = #vector.kind<minnumf>} : vector<2xf32>, vector<4xf32>
  %5 = vector.outerproduct %v, %x : vector<4xf32>, f32
  %6 = vector.contract #product %q, %v, %u {note} : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----
func.func @memory(%m: memref<8xf32>, %i: index, %at: vector<4xi32>, %mask: vector<4xi1>) {
  %0 = vector.load %m[%i] {alignment = 16} : memref<8xf32>, vector<4xf32>
  vector.store %0, %m[%i] {nontemporal = true} : memref<8xf32>, vector<4xf32>
  %1 = vector.maskedload %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i], %mask, %1 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %2 = vector.expandload %m[%i], %mask, %0 : memref<8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i], %mask, %2 : memref<8xf32>, vector<4xi1>, vector<4xf32>
  %3 = vector.gather %m[%i] [%at], %mask, %0 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i] [%at], %mask, %3 : memref<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.type_cast %m : memref<8xf32> to memref<vector<8xf32>>
  return
}

// -----
func.func @transfers(%m: memref<?x?xf32>, %t: tensor<?xf32>, %one: memref<f32>, %i: index, %x: f32, %mask: vector<4x2xi1>) {
  %0 = vector.transfer_read %m[%i, %i], %x : memref<?x?xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i, %i], %x, %mask {in_bounds = [true, false], permutation_map = affine_map<(i, j) -> (j, i)>} : memref<?x?xf32>, vector<2x4xf32>
  %2 = vector.transfer_read %t[%i], %x {permutation_map = affine_map<(i) -> (0, i)>} : tensor<?xf32>, vector<2x4xf32>
  %3 = vector.transfer_read %one[], %x : memref<f32>, vector<f32>
  vector.transfer_write %1, %m[%i, %i] : vector<2x4xf32>, memref<?x?xf32>
  %4 = vector.transfer_write %0, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<?xf32>
  return
}

// -----
func.func @masks(%m: memref<?xf32>, %i: index, %x: f32, %v: vector<4xf32>, %u: vector<2xf32>, %q: vector<4x2xf32>) {
  %0 = vector.create_mask %i : vector<4xi1>
  %1 = vector.constant_mask [2, 3] : vector<2x4xi1>
  %2 = vector.mask %0, %v { vector.transfer_read %m[%i], %x : memref<?xf32>, vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  vector.mask %0 { vector.transfer_write %2, %m[%i] : vector<4xf32>, memref<?xf32> } : vector<4xi1>
  %3 = vector.mask %1 { vector.contract {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"]} %q, %v, %u : vector<4x2xf32>, vector<4xf32> into vector<2xf32> } : vector<2x4xi1> -> vector<2xf32>
  %4 = vector.mask %0 { vector.yield %v : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}
