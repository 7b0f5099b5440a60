func.func @allocation(%i: index) {
  %0 = memref.alloc(%i)[%i] {alignment = 16} : memref<?x4xf32, strided<[4, 1], offset: ?>>
  %1 = memref.alloca() : memref<8xi8, 3>
  %2 = memref.realloc %1(%i) : memref<8xi8, 3> to memref<?xi8, 3>
  %3 = memref.assume_alignment %2, 8 : memref<?xi8, 3>
  %4:2 = memref.distinct_objects %1, %3 : memref<8xi8, 3>, memref<?xi8, 3>
  memref.copy %1, %2 : memref<8xi8, 3> to memref<?xi8, 3>
  memref.dealloc %2 : memref<?xi8, 3>
  memref.alloca_scope {
  }
  %5 = memref.alloca_scope -> (index) {
    memref.alloca_scope.return %i : index
  } {note}
  return
}

// -----
memref.global @outside : memref<2xf32>
memref.global "private" @blank : memref<2xf32> = uninitialized {alignment = 8}
memref.global "private" constant @table : memref<2x1xi8, 1> = dense<[[1], [2]]>
memref.global @mostly_zero : memref<4xi8> = sparse<[[1]], [7]>
func.func @globals() {
  %0 = memref.get_global @table : memref<2x1xi8, 1>
  return
}

// -----
func.func @access(%m: memref<4x?xf32>, %tag: memref<1xi32>, %i: index) {
  %0 = memref.load %m[%i, %i] {nontemporal = true} : memref<4x?xf32>
  memref.store %0, %m[%i, %i] : memref<4x?xf32>
  memref.prefetch %m[%i, %i], read, locality<3>, data : memref<4x?xf32>
  memref.prefetch %m[%i, %i], write, locality<0>, instr : memref<4x?xf32>
  %1 = memref.atomic_rmw addf %0, %m[%i, %i] : (f32, memref<4x?xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<4x?xf32> {
  ^bb0(%old: f32):
    %new = arith.mulf %old, %1 : f32
    memref.atomic_yield %new : f32
  }
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i] : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<4x?xf32>, memref<4x?xf32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  return
}

// -----
func.func @views(%m: memref<4x6xf32>, %bytes: memref<96xi8>, %shape: memref<1xindex>, %i: index) {
  %0 = memref.cast %m : memref<4x6xf32> to memref<*xf32>
  %1 = memref.rank %0 : memref<*xf32>
  %2 = memref.dim %m, %i : memref<4x6xf32>
  %3 = memref.memory_space_cast %m : memref<4x6xf32> to memref<4x6xf32, 1>
  %4 = memref.reinterpret_cast %0 to offset: [%i], sizes: [2, %i], strides: [8, 1] : memref<*xf32> to memref<2x?xf32, strided<[8, 1], offset: ?>>
  %5 = memref.subview %m[1, %i] [1, 3] [1, 2] : memref<4x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  %6 = memref.collapse_shape %m [[0, 1]] : memref<4x6xf32> into memref<24xf32>
  %7 = memref.expand_shape %5 [[0, 1]] output_shape [3, 1] : memref<3xf32, strided<[2], offset: ?>> into memref<3x1xf32, strided<[2, 2], offset: ?>>
  %8 = memref.reshape %m(%shape) : (memref<4x6xf32>, memref<1xindex>) -> memref<?xf32>
  %9 = memref.transpose %m (i, j) -> (j, i) : memref<4x6xf32> to memref<6x4xf32, strided<[1, 6]>>
  %10 = memref.view %bytes[%i][%i] : memref<96xi8> to memref<?x2xf32>
  %11 = memref.extract_aligned_pointer_as_index %m : memref<4x6xf32> -> index
  %12:4 = memref.extract_strided_metadata %6 : memref<24xf32> -> memref<f32>, index, index, index
  return
}
