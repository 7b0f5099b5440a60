func.func @buffers(%i: index, %owned: i1) {
  %0 = bufferization.alloc_tensor(%i) {memory_space = 1} : tensor<?xf32>
  %1 = bufferization.alloc_tensor() copy(%0) size_hint=%i : tensor<?xf32>
  %2 = bufferization.to_buffer %1 read_only : tensor<?xf32> to memref<?xf32>
  %3 = bufferization.clone %2 : memref<?xf32> to memref<?xf32>
  %4 = bufferization.to_tensor %3 restrict writable : memref<?xf32> to tensor<?xf32>
  %5 = bufferization.materialize_in_destination %4 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %5 in restrict writable %3 : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.dealloc_tensor %5 : tensor<?xf32>
  bufferization.dealloc (%3 : memref<?xf32>) if (%owned)
  %6:2 = bufferization.dealloc retain (%2, %3 : memref<?xf32>, memref<?xf32>)
  return
}
