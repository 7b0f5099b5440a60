// The syntax of the shard dialect that MLIR has in C++.
irdl.dialect @shard attributes {irdlvm.extends, irdlvm.formats = {
    ArrayRef_GridAxesAttr = "($axes) list($axes)"}} {
  irdl.attribute @axisarray {
    %i16 = irdl.is i16
    %array = irdl.parametric "#builtin.dense_array"<%i16>
    %axes = irdlvm.each(%array)
    irdl.parameters(axes: %axes)
  }
}
