// For `irdlvm generate`.
memref.global "private" constant @table : memref<4xi32> = dense<[1, 2, 3, 4]>
memref.global @state : memref<2x4xf32> = uninitialized

func.func @views(%i: index, %m: memref<4x8xf32>, %bytes: memref<256xi8>) {
  %0 = memref.get_global @table : memref<4xi32>
  %1 = memref.get_global @state : memref<2x4xf32>
  %2 = memref.subview %m[1, 0] [2, 3] [1, 2]
      : memref<4x8xf32> to memref<2x3xf32, strided<[8, 2], offset: 8>>
  %3 = memref.subview %m[%i, 0] [1, %i] [1, 1]
      : memref<4x8xf32> to memref<?xf32, strided<[1], offset: ?>>
  %4 = memref.reinterpret_cast %m to offset: [0], sizes: [2, 4], strides: [4, 1]
      : memref<4x8xf32> to memref<2x4xf32>
  %5 = memref.reinterpret_cast %m to offset: [%i], sizes: [%i], strides: [%i]
      : memref<4x8xf32> to memref<?xf32, strided<[?], offset: ?>>
  %6 = memref.transpose %m (a, b) -> (b, a) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %7 = memref.view %bytes[%i][%i] : memref<256xi8> to memref<?x4xf32>
  %8:6 = memref.extract_strided_metadata %m
      : memref<4x8xf32> -> memref<f32>, index, index, index, index, index
  return
}

func.func @regroupings(%i: index, %m: memref<2x4xf32>, %flat: memref<8xf32>, %d: memref<?xf32>,
                       %deep: memref<3x?x2xf32>, %shape: memref<2xindex>) {
  %0 = memref.collapse_shape %m [[0, 1]] : memref<2x4xf32> into memref<8xf32>
  %1 = memref.collapse_shape %deep [[0], [1, 2]] : memref<3x?x2xf32> into memref<3x?xf32>
  %2 = memref.expand_shape %flat [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<2x4xf32>
  %3 = memref.expand_shape %d [[0, 1]] output_shape [%i, 4] : memref<?xf32> into memref<?x4xf32>
  %4 = memref.reshape %flat(%shape) : (memref<8xf32>, memref<2xindex>) -> memref<2x4xf32>
  return
}

func.func @transfers(%i: index, %x: f32, %m: memref<8xf32>, %far: memref<8xf32, 1>,
                     %tag: memref<1xi32>) {
  memref.dma_start %m[%i], %far[%i], %i, %tag[%i] : memref<8xf32>, memref<8xf32, 1>, memref<1xi32>
  %0 = memref.generic_atomic_rmw %m[%i] : memref<8xf32> {
  ^bb0(%old: f32):
    memref.atomic_yield %x : f32
  }
  return
}
