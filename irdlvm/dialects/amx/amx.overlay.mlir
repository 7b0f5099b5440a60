// The syntax and the rules of the amx dialect that ODS leaves to C++.
irdl.dialect @amx attributes {irdlvm.extends, irdlvm.formats = {
    TileType = "($shape, $element) `<` dimensions<trailing>($shape) `` as-type($element) `>`"}} {
  irdl.type @tile {
    irdlvm.rule "all(size >= 0 for size in shape)" {message = "expected static shape"}
  }

  // A tile has up to 16 rows of up to 64 bytes, in words of 4.
  irdlvm.define [
    "def check_tile(tile):",
    "    shape, element = tile.parameters",
    "    assert len(shape) == 2, f\"expected a tile of two dimensions, but got '{tile}'\"",
    "    assert shape[0] <= 16, f'bad row height: {int(shape[0])}'",
    "    bits = shape[1] * element.width",
    "    assert bits <= 512 and bits % 32 == 0, f'bad column width: {bits // 8}'",

    "def check_access(tile, base, indices, stride):",
    "    check_tile(tile)",
    "    assert len(indices) == base.rank, f'requires {base.rank} indices'",
    "    if stride == None:",
    "        assert base.rank >= 2, 'requires at least 2D memref'",
    "        layout = ods.strides_of(base)",
    "        assert layout != None and layout[0][-1] == 1, 'requires memref with unit innermost stride'",

    // A word of an operand holds `packed` elements.
    "def check_product(lhs, rhs, result, packed):",
    "    for tile in [lhs, rhs, result]:",
    "        check_tile(tile)",
    "    a, b, c = lhs.parameters[0], rhs.parameters[0], result.parameters[0]",
    "    fits = c[0] == a[0] and c[1] == b[1] // packed and a[1] // packed == b[0]",
    "    assert fits, f'bad mult shape: {int(c[0])} x {int(c[1])} x {a[1] // packed}'"]

  irdl.operation @tile_zero attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_tile(res)"
  }

  irdl.operation @tile_load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_access(res, base, indices, stride)"
  }

  irdl.operation @tile_store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_access(val, base, indices, stride)"
  }

  irdl.operation @tile_mulf attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_product(lhs, rhs, res, 2)"
    irdlvm.rule "lhs.parameters[1] == rhs.parameters[1] and lhs.parameters[1] in [T('bf16'), T('f16')] and res.parameters[1] == T('f32')"
        {message = "unsupported type combination"}
  }

  irdl.operation @tile_muli attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_product(lhs, rhs, res, 4)"
    irdlvm.rule "lhs.parameters[1] == rhs.parameters[1] == T('i8') and res.parameters[1] == T('i32')"
        {message = "unsupported type combination"}
  }
}
