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
