// For `irdlvm generate`.
func.func @loops(%i: index, %x: f32) {
  affine.for %k = 0 to 4 {
  }
  %0 = affine.for %k = 1 to %i step 2 iter_args(%a = %x) -> f32 {
    affine.yield %x : f32
  }
  affine.parallel (%k, %l) = (0, 0) to (4, symbol(%i)) {
  }
  %1 = affine.parallel (%k) = (0) to (8) reduce ("addf") -> f32 {
    affine.yield %x : f32
  }
  %2 = affine.if affine_set<(a) : (a - 2 >= 0)>(%i) -> f32 {
    affine.yield %x : f32
  } else {
    affine.yield %x : f32
  }
  return
}

func.func @indices(%i: index, %x: f32, %m: memref<4x8xf32>, %v: vector<2xf32>) {
  %0 = affine.apply affine_map<(a)[b] -> (a * 2 + b)>(%i)[%i]
  %1 = affine.apply affine_map<(a) -> (a floordiv 4 + a mod 3)>(%i)
  %2 = affine.min affine_map<(a)[b] -> (4, b - a)>(%i)[%i]
  %3 = affine.max affine_map<(a) -> (0, a - 1)>(%i)
  %4:2 = affine.delinearize_index %i into (4, 8) : index, index
  %5 = affine.linearize_index [%i, %i] by (4, 8) : index
  %6 = affine.load %m[%i, %i + 1] : memref<4x8xf32>
  affine.store %x, %m[%i, 0] : memref<4x8xf32>
  %7 = affine.vector_load %m[%i, 0] : memref<4x8xf32>, vector<2xf32>
  affine.vector_store %v, %m[%i, 0] : memref<4x8xf32>, vector<2xf32>
  affine.prefetch %m[%i, 0], read, locality<3>, data : memref<4x8xf32>
  return
}

func.func @transfers(%i: index, %m: memref<8xf32>, %far: memref<8xf32, 1>, %tag: memref<1xi32>) {
  affine.dma_start %m[%i], %far[%i], %tag[%i], %i : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  affine.dma_wait %tag[%i], %i : memref<1xi32>
  return
}
