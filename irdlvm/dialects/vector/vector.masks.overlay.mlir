// The rules of the vector operations that make and apply masks.
irdl.dialect @vector attributes {irdlvm.extends} {
  irdl.operation @create_mask attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert result.rank or len(operands) == 1, f'must specify exactly one operand for 0-D create_mask, but got {len(operands)}'",
      "assert len(operands) == max(result.rank, 1), f'must specify an operand for each result vector dimension: expected {result.rank}, but got {len(operands)}'"]
  }

  irdl.operation @constant_mask attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if result.rank == 0:",
      "    assert len(mask_dim_sizes) == 1, 'array attr must have length 1 for 0-D vectors'",
      "    assert mask_dim_sizes[0] in [0, 1], 'mask dim size must be either 0 or 1 for 0-D vectors'",
      "else:",
      "    assert len(mask_dim_sizes) == result.rank, f'must specify array attr of size equal vector result rank {result.rank}, but got {len(mask_dim_sizes)}'",
      "    for i in range(result.rank):",
      "        size, whole = int(mask_dim_sizes[i]), result.shape[i]",
      "        assert 0 <= size <= whole, f'array attr of size out of bounds of vector result dimension size: {size} is not in [0, {whole}]'",
      "        assert size == 0 or size == whole or not result.scalable[i], \"only supports 'none set' or 'all set' scalable dimensions\"",
      "    assert all(mask_dim_sizes) or not any(mask_dim_sizes), 'expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim'"]
  }

  irdlvm.define [
    "def contraction_mask(op):",
    "    maps = op.attributes['indexing_maps']",
    "    shape, scalable = [], []",
    "    for loop in range(maps[0].dimensions):",
    "        for side in [1, 0]:",
    "            place = index([result.position for result in maps[side].results], loop)",
    "            if place >= 0:",
    "                shape += [op.operands[side].type.shape[place]]",
    "                scalable += [op.operands[side].type.scalable[place]]",
    "                break",
    "    return vector(shape, T('i1'), scalable)",

    "def expected_mask(op):",
    "    if isa(op, 'vector.transfer_read', 'vector.transfer_write'):",
    "        moved = op.results[0] if isa(op, 'vector.transfer_read') else op.operands[0]",
    "        return transfer_mask(moved.type, op.attributes['permutation_map'])",
    "    if isa(op, 'vector.contract'):",
    "        return contraction_mask(op)",
    "    if isa(op, 'vector.gather'):",
    "        return with_element(op.operands[-3].type, T('i1'))",
    "    if isa(op, 'vector.outerproduct'):",
    "        return with_element(op.results[0].type, T('i1'))",
    "    return with_element(op.operands[0].type, T('i1'))",

    "def check_masked(op, mask, passthru):",
    "    assert mask == expected_mask(op), f\"expects a '{expected_mask(op)}' mask for the maskable operation, but got '{mask}'\"",
    "    if passthru != None:",
    "        assert isa(op, 'vector.transfer_read'), \"doesn't expect a passthru argument for this maskable operation\"",
    "        assert passthru == op.results[0].type, f\"expects passthru type to match result type '{op.results[0].type}', but got '{passthru}'\""]

  irdl.operation @mask attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "body = maskRegion.blocks[0].operations",
      "assert body, 'expects a terminator within the mask region'",
      "assert len(body) <= 2, f'expects only one operation to mask, but got {len(body) - 1}'",
      "yielded = body[-1].operands",
      "assert len(yielded) == len(results), f'expects number of results to match mask region yielded values: {len(yielded)}, but got {len(results)}'",
      "if len(body) == 2:",
      "    masked = body[0]",
      "    assert has_trait(masked, 'vector::MaskableOpInterface'), f\"expects a MaskableOpInterface within the mask region, but got '{masked.name}'\"",
      "    assert len(masked.results) == len(results), f'expects number of results to match maskable operation number of results: {len(masked.results)}, but got {len(results)}'",
      "    assert masked.results == yielded, 'expects all the results from the MaskableOpInterface to match all the values returned by the terminator'",
      "    assert types(yielded) == results, f'expects result type to match maskable operation result type: {types(yielded)}, but got {results}'",
      "    assert sum(is_vector(t) for t in results) <= 1, 'multiple vector results not supported'",
      "    if starts_with(masked.name, 'vector.'):",
      "        check_masked(masked, mask, passthru)",
      "    else:",
      "        undecided('only C++ knows the mask that an operation of another dialect takes')"]
  }
}
