// The syntax of the shard dialect that MLIR has in C++, and the verifiers of its operations.
irdl.dialect @shard attributes {irdlvm.extends, irdlvm.formats = {
    ArrayRef_GridAxesAttr = "($axes) list($axes)"}} {
  irdl.attribute @axisarray {
    %i16 = irdl.is i16
    %array = irdl.parametric "#builtin.dense_array"<%i16>
    %axes = irdlvm.each(%array)
    irdl.parameters(axes: %axes)
  }

  irdl.operation @grid attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert shape, 'rank of grid is expected to be a positive integer'",
      "assert all(size >= 0 or size == DYNAMIC_STRIDE for size in shape), 'dimension size of a grid is expected to be non-negative or dynamic'"]
  }

  irdl.operation @sharding attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["sharding"]} {
    irdlvm.rule [
      "axes = [axis for group in split_axes.parameters[0] for axis in group]",
      "assert all(axis >= 0 for axis in axes), 'grid axis is expected to be non-negative'",
      "assert distinct(axes), 'grid axis duplicated'",
      "assert not (static_halo_sizes and static_sharded_dims_offsets), 'halo sizes and shard offsets are mutually exclusive'",
      "if static_halo_sizes:",
      "    split = sum(1 for group in split_axes.parameters[0] if group)",
      "    assert len(static_halo_sizes) == 2 * split, 'halo sizes must be specified for all split axes.'"]
  }
}
