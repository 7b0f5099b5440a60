// expect: valid
func.func @f(%m: memref<4xf32>, %k: i32) {
  %0 = mpi.init : !mpi.retval
  %c = mpi.comm_world : !mpi.comm
  %1, %rank = mpi.comm_rank(%c) : !mpi.retval, i32
  %size = mpi.comm_size(%c) : i32
  %2 = mpi.comm_split(%c, %k, %k) : !mpi.comm
  mpi.send(%m, %k, %rank, %c) : memref<4xf32>, i32, i32
  %3 = mpi.recv(%m, %k, %rank, %c) : memref<4xf32>, i32, i32 -> !mpi.retval
  %4 = mpi.isend(%m, %k, %rank, %c) : memref<4xf32>, i32, i32 -> !mpi.request
  mpi.wait(%4) : !mpi.request
  mpi.allreduce(%m, %m, MPI_SUM, %c) : memref<4xf32>, memref<4xf32>
  mpi.barrier(%c)
  %5 = mpi.retval_check %0 = <MPI_SUCCESS> : i1
  %6 = mpi.error_class %0 : !mpi.retval
  mpi.finalize
  return
}
