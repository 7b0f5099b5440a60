// --skip-native-checks
// expect: valid
shard.grid @grid(shape = 2x?)
%0 = shard.sharding @grid split_axes = [[0, 1], []] : !shard.sharding
%1 = shard.sharding @grid split_axes = [[0]] halo_sizes = [1, 2] : !shard.sharding

// -----
// expect: invalid
%0 = shard.sharding @grid split_axes = [0] : !shard.sharding

// -----
// expect: invalid
// mlir-opt: 'shard.grid' op rank of grid is expected to be a positive integer
shard.grid @grid(shape = [])

// -----
// expect: invalid
// mlir-opt: 'shard.grid' op dimension size of a grid is expected to be non-negative or dynamic
"shard.grid"() <{sym_name = "grid", shape = array<i64: -1>}> : () -> ()

// -----
// expect: invalid
// mlir-opt: grid axis is expected to be non-negative
shard.grid @grid(shape = 2x2)
%0 = shard.sharding @grid split_axes = [[-1]] : !shard.sharding

// -----
// expect: invalid
// mlir-opt: grid axis duplicated
shard.grid @grid(shape = 2x2)
%0 = shard.sharding @grid split_axes = [[0], [0]] : !shard.sharding

// -----
// expect: invalid
// mlir-opt: 'shard.sharding' op halo sizes and shard offsets are mutually exclusive
shard.grid @grid(shape = 2x2)
%0 = shard.sharding @grid split_axes = [[0]] halo_sizes = [1, 1] sharded_dims_offsets = [0, 1, 2] : !shard.sharding

// -----
// expect: invalid
// mlir-opt: halo sizes must be specified for all split axes.
shard.grid @grid(shape = 2x2)
%0 = shard.sharding @grid split_axes = [[0], [], [1]] halo_sizes = [1, 1] : !shard.sharding

// -----
// expect: valid
shard.grid @grid(shape = 2x2)
%0 = shard.sharding @grid split_axes = [[0], [], [1]] halo_sizes = [1, 1, 2, 2] : !shard.sharding

// -----
// expect: valid
shard.grid @grid(shape = 2x2)
func.func @f(%t: tensor<4xf32>, %i: index) {
  %0 = shard.all_gather %t on @grid grid_axes = [0] gather_axis = 0 : tensor<4xf32> -> tensor<8xf32>
  %1 = shard.all_reduce %t on @grid grid_axes = [0, 1] reduction = max : tensor<4xf32> -> tensor<4xf32>
  %2 = shard.broadcast %t on @grid grid_axes = [0] root = [%i] : (tensor<4xf32>, index) -> tensor<4xf32>
  %3 = shard.recv %t on @grid grid_axes = [0] source = [1] : (tensor<4xf32>) -> tensor<4xf32>
  %4 = shard.recv %t on @grid : (tensor<4xf32>) -> tensor<4xf32>
  %5 = shard.shift %t on @grid grid_axes = [1] shift_axis = 1 offset = -2 rotate : tensor<4xf32> -> tensor<4xf32>
  %6 = shard.reduce_scatter %t on @grid grid_axes = [0] reduction = min scatter_axis = 0 : tensor<4xf32> -> tensor<2xf32>
  %7 = shard.update_halo %t on @grid split_axes = [[0]] halo_sizes = [1, 1] : tensor<4xf32>
  %8:2 = shard.grid_shape @grid : index, index
  %9 = shard.process_multi_index on @grid axes = [0] : index
  %10 = shard.get_sharding %t : tensor<4xf32> -> !shard.sharding
  %11 = shard.shard %t to %10 annotate_for_users : tensor<4xf32>
  %12 = shard.shard_shape dims = [8] sharding = %10 device = [%i] : index
  %13:2 = shard.neighbors_linear_indices on @grid[%i, %i] split_axes = [1] : index, index
  return
}
