// The syntax of the amx dialect that MLIR has in C++.
irdl.dialect @amx attributes {irdlvm.extends, irdlvm.formats = {
    TileType = "($shape, $element) `<` dimensions<trailing>($shape) `` as-type($element) `>`"}} {
  irdl.type @tile {
    irdlvm.rule "all(size >= 0 for size in shape)" {message = "expected static shape"}
  }
}
