// --skip-native-checks
// expect: valid
shard.grid @grid(shape = 2x?)
%0 = shard.sharding @grid split_axes = [[0, 1], []] : !shard.sharding
%1 = shard.sharding @grid split_axes = [[0]] halo_sizes = [1, 2] : !shard.sharding

// -----
// expect: invalid
%0 = shard.sharding @grid split_axes = [0] : !shard.sharding
