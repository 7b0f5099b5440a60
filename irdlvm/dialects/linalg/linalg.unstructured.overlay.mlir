// The rules of the operations without a body: pack, unpack, softmax and the Winograd transforms.

irdl.dialect @linalg attributes {irdlvm.extends} {
  irdlvm.define [
    "def shape_of(t):",
    "    return t.shape if isa(t, 'ranked') else []",

    "def fits(shape, expected):",
    "    return len(shape) == len(expected) and all(ods.fit(x, y) for x, y in zip(shape, expected))",

    "def known_integer(value):",
    "    op = value.owner",
    "    found = op.attributes['value'] if op and has_trait(op, 'constant_like') else None",
    "    return found if isa(found, '#builtin.integer') else None",

    // The size of each tile, or None where only the running program knows it.
    "def known_tiles(static, dynamic):",
    "    tiles, used = [], 0",
    "    for size in static:",
    "        if size == DYNAMIC_STRIDE:",
    "            assert used < len(dynamic), f'expected an operand for each dynamic inner tile, but got {len(dynamic)}'",
    "            size = known_integer(dynamic[used])",
    "            used += 1",
    "        tiles += [size]",
    "    return tiles",

    "def are_dimensions(chosen, rank):",
    "    return all(0 <= i < rank for i in chosen) and distinct(chosen)",

    "def relayout(unpacked, packed, outer, inner, static, dynamic):",
    "    rank = unpacked.rank",
    "    assert 0 not in known_tiles(static, dynamic), 'invalid zero tile factor'",
    "    assert are_dimensions(inner, rank), f'invalid inner_dims_pos vector: expected distinct dimensions below {rank}, but got {list(inner)}'",
    "    assert are_dimensions(outer, rank), f'invalid outer_dims_perm vector: expected distinct dimensions below {rank}, but got {list(outer)}'",
    "    assert not outer or len(outer) == rank, 'outer_dims_perm must be a permutation or empty'",
    "    assert len(static) <= rank, 'tiling factors must be less than or equal to the input rank for pack or output rank for unpack'",
    "    assert len(static) == len(inner), f'tiling factors must equal the number of dimensions to tile, but got {len(static)} and {len(inner)}'",
    "    assert packed.rank == rank + len(static), f'packed rank != (unpacked rank + num tiling factors), got {packed.rank} != {rank + len(static)}'",
    "    tiles = packed.shape[rank:]",
    "    assert [DYNAMIC_STRIDE if size == DYNAMIC else size for size in tiles] == static, 'mismatch in inner tile sizes specified and shaped of tiled dimension in the packed type'",
    "    counts = [tile_count(size, tiles[index(inner, i)] if i in inner else 1) for i, size in enumerate(unpacked.shape)]",
    "    expected = ([counts[i] for i in outer] or counts) + tiles",
    "    assert fits(packed.shape, expected), f\"expected '{tensor(expected, unpacked.element)}' for the packed domain value, got '{packed}'\"",

    "def tile_count(size, tile):",
    "    return DYNAMIC if size == DYNAMIC or tile == DYNAMIC else -(-size // tile)",

    // The m and r of F(m, r): the sizes of an output tile and of the filter.
    "def winograd_sizes(fmr):",
    "    return [(2, 3), (4, 3), (2, 5)][fmr]",

    "def has_winograd_shape(output, expected):",
    "    assert fits(output.shape, expected), f\"the output shape is not expected: expected '{tensor(expected, output.element)}', but got '{output}'\"",

    // The size and the number of the tiles along one side of the image.
    "def winograd_tiles(size, is_transformed, fmr):",
    "    m, r = winograd_sizes(fmr)",
    "    if size == DYNAMIC:",
    "        return m + r - 1, DYNAMIC",
    "    if not is_transformed:",
    "        return 1, size",
    "    assert size - (r - 1) > -m, f'the output shape is not expected: a side of {size} is too short for the filter'",
    "    return m + r - 1, max(size - (r - 1), 0) // m",

    "def winograd_side(alpha, tiles, fmr, side):",
    "    m, r = winograd_sizes(fmr)",
    "    if alpha == DYNAMIC or tiles == DYNAMIC:",
    "        return DYNAMIC",
    "    assert alpha in (1, m + r - 1), f'expect input {side} equals to input tile size {m + r - 1}, but got {alpha}'",
    "    return tiles if alpha == 1 else m * tiles"]

  irdl.operation @pack attributes {irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "relayout(source, dest, outer_dims_perm, inner_dims_pos, static_inner_tiles, values(inner_tiles))",
      "if padding_value is not None:",
      "    assert padding_value == source.element, f\"expected padding_value has '{source.element}' but got: '{padding_value}'\"",
      "else:",
      "    for i, tile in zip(inner_dims_pos, known_tiles(static_inner_tiles, values(inner_tiles))):",
      "        size, count = source.shape[i], dest.shape[index(outer_dims_perm, i) if outer_dims_perm else i]",
      "        divisor = tile or (1 if count == DYNAMIC else count)",
      "        assert size <= 0 or (divisor and size % divisor == 0), 'invalid tile factor or output size provided. Only full tiles are supported when padding_value is not set'"]
  }

  // The result has the type of the destination already, which is all that the interface asks.
  irdl.operation @unpack attributes {irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule "relayout(dest, source, outer_dims_perm, inner_dims_pos, static_inner_tiles, values(inner_tiles))"
  }

  irdl.operation @softmax attributes {irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "assert fits(shape_of(input), shape_of(output)), f\"incompatible output shape: '{output}' for '{input}'\"",
      "assert 0 <= dimension < len(shape_of(input)), f\"incorrect dimension specified: '{input}' has no dimension {int(dimension)}\"",
      "ods.destination_style(self, [output])"]
  }

  irdl.operation @winograd_filter_transform attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "m, r = winograd_sizes(fmr)",
      "f, h, w, c = filter.shape",
      "assert h in (r, 1), f'expect filter height either equals to r or 1, but got {h} with r = {r}'",
      "assert w in (r, 1), f'expect filter width either equals to r or 1, but got {w} with r = {r}'",
      "assert r in (h, w), 'expect either filter height or width equals to r'",
      "has_winograd_shape(output, [m + r - 1 if size == r else 1 for size in (h, w)] + [c, f])",
      "ods.destination_style(self, [output])"]
  }

  irdl.operation @winograd_input_transform attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "n, h, w, c = input.shape",
      "alpha_h, tiles_h = winograd_tiles(h, output.shape[0] != 1, fmr)",
      "alpha_w, tiles_w = winograd_tiles(w, output.shape[1] != 1, fmr)",
      "has_winograd_shape(output, [alpha_h, alpha_w, tiles_h, tiles_w, n, c])",
      "ods.destination_style(self, [output])"]
  }

  irdl.operation @winograd_output_transform attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "alpha_h, alpha_w, tiles_h, tiles_w, n, f = value.shape",
      "h, w = winograd_side(alpha_h, tiles_h, fmr, 'height'), winograd_side(alpha_w, tiles_w, fmr, 'width')",
      "has_winograd_shape(output, [n, h, w, f])",
      "ods.destination_style(self, [output])"]
  }
}
