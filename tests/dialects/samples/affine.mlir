func.func @maps(%i: index, %n: index) -> index {
  %0 = affine.apply affine_map<(d0)[s0] -> (d0 * 2 + s0 floordiv 4)>(%i)[%n]
  %1 = affine.min affine_map<(d0) -> (d0, 16)>(%0) {note}
  %2 = affine.max affine_map<()[s0] -> (s0 - 1, 0)>()[%n]
  %3:3 = affine.delinearize_index %1 into (%n, 4) : index, index, index
  %4 = affine.linearize_index disjoint [%3#0, %3#1] by (8, %n) : index
  %5 = affine.linearize_index [%4, %2] by (4) : index
  return %5 : index
}

// -----
func.func @loops(%m: memref<?x16xf32>, %n: index, %zero: f32) -> f32 {
  affine.for %i = -2 to %n step 2 {
    affine.for %j = max affine_map<(d0) -> (d0, 0)>(%i) to min affine_map<(d0)[s0] -> (d0 + 4, s0)>(%i)[%n] {
      %0 = affine.load %m[%i + symbol(%n), %j mod 16] : memref<?x16xf32>
      affine.store %0, %m[%i, 3] : memref<?x16xf32>
    } {unrolled}
  }
  %sum = affine.for %i = affine_map<(d0) -> (d0)>(%n) to 16 iter_args(%a = %zero) -> (f32) {
    %0 = affine.load %m[0, %i] : memref<?x16xf32>
    %1 = arith.addf %a, %0 : f32
    affine.yield %1 : f32
  }
  return %sum : f32
}

// -----
func.func @conditions(%i: index, %n: index, %a: f32, %b: f32) -> f32 {
  affine.if affine_set<(d0)[s0] : (s0 - d0 - 1 >= 0)>(%i)[%n] {
  }
  %0 = affine.if affine_set<(d0) : (d0 == 0)>(%i) -> f32 {
    affine.yield %a : f32
  } else {
    affine.yield %b : f32
  }
  return %0 : f32
}

// -----
func.func @parallel(%m: memref<8x8xf32>, %n: index) -> f32 {
  affine.parallel (%i, %j) = (0, max(%n, 1)) to (min(%n + 1, symbol(%n) * 2), 8) step (2, 1) {
  }
  %0 = affine.parallel (%i) = (0) to (8) reduce ("addf") -> (f32) {
    %1 = affine.load %m[%i, %i] : memref<8x8xf32>
    affine.yield %1 : f32
  }
  return %0 : f32
}

// -----
func.func @memory(%m: memref<64xf32>, %near: memref<8xf32, 1>, %tag: memref<1xi32>, %i: index, %n: index) {
  %0 = affine.vector_load %m[%i * 4] : memref<64xf32>, vector<4xf32>
  affine.vector_store %0, %m[%i * 4 + 4] : memref<64xf32>, vector<4xf32>
  affine.prefetch %m[%i + 8], read, locality<3>, data : memref<64xf32>
  affine.prefetch %m[0], write, locality<0>, instr : memref<64xf32>
  affine.dma_start %m[%i + %n], %near[0], %tag[%i], %n : memref<64xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_start %near[%i], %m[symbol(%n)], %tag[0], %n, %i, %n : memref<8xf32, 1>, memref<64xf32>, memref<1xi32>
  affine.dma_wait %tag[%i], %n : memref<1xi32>
  return
}
