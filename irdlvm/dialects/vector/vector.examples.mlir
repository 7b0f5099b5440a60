// For `irdlvm generate`.
func.func @reductions(%x: f32, %a: vector<2x3xf32>, %b: vector<3x4xf32>, %c: vector<2x4xf32>,
                      %row: vector<4xf32>, %column: vector<2xf32>, %mask: vector<4xi1>) {
  %0 = vector.contract {
      indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>,
                       affine_map<(i, j, k) -> (i, j)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<2x3xf32>, vector<3x4xf32> into vector<2x4xf32>
  %1 = vector.contract {
      indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>],
      iterator_types = ["reduction"]}
      %row, %row, %x : vector<4xf32>, vector<4xf32> into f32
  %2 = vector.multi_reduction <add>, %c, %row [0] : vector<2x4xf32> to vector<4xf32>
  %3 = vector.multi_reduction <mul>, %c, %x [0, 1] : vector<2x4xf32> to f32
  %4:2 = vector.scan <add>, %c, %column {inclusive = true, reduction_dim = 1}
      : vector<2x4xf32>, vector<2xf32>
  %5 = vector.outerproduct %column, %row, %c : vector<2xf32>, vector<4xf32>
  %6 = vector.outerproduct %row, %x : vector<4xf32>, f32
  %7 = vector.mask %mask { vector.reduction <add>, %row : vector<4xf32> into f32 }
      : vector<4xi1> -> f32
  return
}

func.func @parts(%v: vector<4x8xf32>, %part: vector<2x3xf32>, %row: vector<4xf32>,
                 %scalable: vector<[8]xf32>, %m: memref<2x4xf32>) {
  %0 = vector.extract_strided_slice %v {offsets = [1, 0], sizes = [2, 3], strides = [1, 1]}
      : vector<4x8xf32> to vector<2x3xf32>
  %1 = vector.insert_strided_slice %part, %v {offsets = [0, 1], strides = [1, 1]}
      : vector<2x3xf32> into vector<4x8xf32>
  %2 = vector.transpose %v, [1, 0] : vector<4x8xf32> to vector<8x4xf32>
  %3 = vector.shuffle %row, %row [0, 7, 2] : vector<4xf32>, vector<4xf32>
  %4:2 = vector.deinterleave %row : vector<4xf32> -> vector<2xf32>
  %5 = vector.scalable.extract %scalable[0] : vector<4xf32> from vector<[8]xf32>
  %6 = vector.scalable.insert %row, %scalable[0] : vector<4xf32> into vector<[8]xf32>
  %7 = vector.type_cast %m : memref<2x4xf32> to memref<vector<2x4xf32>>
  return
}

func.func @transfers(%i: index, %x: f32, %m: memref<?x8xf32>, %t: tensor<8xf32>,
                     %row: vector<4xf32>, %v: vector<2x4xf32>, %mask: vector<4xi1>,
                     %at: vector<4xi32>) {
  %0 = vector.transfer_read %t[%i], %x, %mask : tensor<8xf32>, vector<4xf32>
  %1 = vector.transfer_read %m[%i, %i], %x {permutation_map = affine_map<(a, b) -> (b, a)>}
      : memref<?x8xf32>, vector<2x4xf32>
  %2 = vector.transfer_write %row, %t[%i], %mask : vector<4xf32>, tensor<8xf32>
  vector.transfer_write %v, %m[%i, %i] {in_bounds = [false, true]} : vector<2x4xf32>, memref<?x8xf32>
  %3 = vector.gather %t[%i][%at], %mask, %row
      : tensor<8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.scatter %m[%i, %i][%at], %mask, %row
      : memref<?x8xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  %4 = vector.maskedload %m[%i, %i], %mask, %row
      : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.maskedstore %m[%i, %i], %mask, %row : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  %5 = vector.expandload %m[%i, %i], %mask, %row
      : memref<?x8xf32>, vector<4xi1>, vector<4xf32> into vector<4xf32>
  vector.compressstore %m[%i, %i], %mask, %row : memref<?x8xf32>, vector<4xi1>, vector<4xf32>
  return
}
