// The operations that give another view of a memref's data.
irdl.dialect @memref attributes {irdlvm.extends} {
  irdlvm.define [
    "def are_cast_compatible(a, b):",
    "    if a.element != b.element or a.memory_space != b.memory_space:",
    "        return False",
    "    if not isa(a, 'ranked') or not isa(b, 'ranked'):",
    "        return a.kind != b.kind",
    "    if a.layout == b.layout:",
    "        return True",
    "    first, second = ods.strides_of(a), ods.strides_of(b)",
    "    if first == None or second == None:",
    "        return False",
    "    return may_be_equal(first[1], second[1]) and all(may_be_equal(x, y) for x, y in zip(first[0], second[0]))",

    "def check_cast(is_compatible, source, dest):",
    "    assert is_compatible, f\"operand type '{source}' and result type '{dest}' are cast incompatible\""]

  irdl.operation @cast attributes {
      irdlvm.supplies = ["interface CastOpInterface"], irdlvm.result_names = ["cast"]} {
    irdlvm.rule "check_cast(are_cast_compatible(source, dest), source, dest)"
  }

  irdl.operation @memory_space_cast attributes {
      irdlvm.supplies = ["interface CastOpInterface", "interface MemorySpaceCastOpInterface"],
      irdlvm.result_names = ["memspacecast"]} {
    irdlvm.rule [
      "is_compatible = source.kind == dest.kind",
      "if is_compatible and isa(source, 'ranked'):",
      "    is_compatible = source.layout == dest.layout and source.shape == dest.shape",
      "check_cast(is_compatible, source, dest)"]
  }

  irdlvm.define [
    "def check_same_space(role, source, other_role, other):",
    "    assert source.memory_space == other.memory_space, f\"different memory spaces specified for {role} type '{source}' and {other_role} memref type '{other}'\"",

    "def check_stated(what, found, stated, dimension):",
    "    if found != DYNAMIC_STRIDE and found != stated:",
    "        shown = 'dynamic' if stated == DYNAMIC_STRIDE else int(stated)",
    "        assert dimension != None, f'expected result type with {what} = {shown} instead of {found}'",
    "        assert False, f'expected result type with {what} = {shown} instead of {found} in dim = {dimension}'"]

  irdl.operation @reinterpret_cast attributes {
      irdlvm.supplies = ["verifier", "interface OffsetSizeAndStrideOpInterface"],
      irdlvm.result_names = ["reinterpret_cast"]} {
    irdlvm.rule [
      "ods.dynamic_entries('sizes', static_sizes, len(own('sizes')))",
      "ods.mixed_list('offset', 1, static_offsets, len(offsets))",
      "ods.non_negative('offsets', static_offsets)",
      "ods.mixed_list('size', result.rank, static_sizes, len(own('sizes')))",
      "ods.offsets_sizes_strides(result.rank, [0] * result.rank, 0, static_sizes, len(own('sizes')), static_strides, len(strides))",
      "check_same_space('source', source, 'result', result)",
      "assert source.element == result.element, f\"different element types specified for source type '{source}' and result memref type '{result}'\"",
      "for i in range(result.rank):",
      "    check_stated('size', as_stride(result.shape[i]), static_sizes[i], i)",
      "steps, offset = ods.strides_of(result)",
      "check_stated('offset', offset, static_offsets[0], None)",
      "for i in range(result.rank):",
      "    check_stated('stride', steps[i], static_strides[i], i)"]
  }

  irdl.operation @extract_strided_metadata attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "base_buffer" = "memref([], source.element, None, source.memory_space)"
    irdlvm.infer "sizes" = "[T('index')] * source.rank"
    irdlvm.infer "strides" = "[T('index')] * source.rank"
  }

  // Slices, of tensors too.
  irdlvm.define [
    // Whether leaving out some sizes of 1 gives the shape.
    "def reduces_to(lengths, shape):",
    "    kept = 0",
    "    for n in lengths:",
    "        if kept < len(shape) and n == as_stride(shape[kept]):",
    "            kept += 1",
    "        elif n != 1:",
    "            return False",
    "    return kept == len(shape)",

    "def check_bounds(shape, offsets, lengths, strides):",
    "    for i in range(len(shape)):",
    "        size, offset = shape[i], offsets[i]",
    "        if size != DYNAMIC and offset != DYNAMIC_STRIDE:",
    "            assert offset < size, f'offset {i} is out-of-bounds: {int(offset)} >= {size}'",
    "            if lengths[i] != DYNAMIC_STRIDE and strides[i] != DYNAMIC_STRIDE:",
    "                last = offset + (lengths[i] - 1) * strides[i]",
    "                assert last < size, f'slice along dimension {i} runs out-of-bounds: {last} >= {size}'",

    // Where only some sizes of 1 are left out, the strides tell which.
    "def kept_strides(lengths, strides, wanted):",
    "    if len(strides) == len(wanted):",
    "        return strides",
    "    kept = [stride for n, stride in zip(lengths, strides) if n != 1]",
    "    if len(kept) == len(wanted):",
    "        return kept",
    "    kept = []",
    "    for i, stride in enumerate(strides):",
    "        if lengths[i] != 1 or sum(x == stride for x in kept + strides[i:]) <= sum(x == stride for x in wanted):",
    "            kept += [stride]",
    "    return kept",

    "def check_subview(source, result, offsets, lengths, strides):",
    "    check_same_space('base memref', source, 'subview', result)",
    "    base = ods.strides_of(source)",
    "    assert base != None, f\"base type '{source}' is not strided\"",
    "    steps, offset = base",
    "    for start, step in zip(offsets, steps):",
    "        offset = ods.plus(offset, ods.times(start, step))",
    "    steps = [ods.times(a, b) for a, b in zip(steps, strides)]",
    "    assert result.rank <= source.rank, f\"expected result rank to be smaller or equal to the source rank, but got '{result}'\"",
    "    assert reduces_to(lengths, result.shape), f\"expected result type to be '{strided_like(source, as_shape(lengths), steps, offset)}' or a rank-reduced version. (mismatch of result sizes), but got '{result}'\"",
    "    assert result.element == source.element, f\"expected result element type to be '{source.element}', but got '{result}'\"",
    "    found = ods.strides_of(result)",
    "    fits = found != None and found[1] == offset and kept_strides(lengths, steps, found[0]) == found[0]",
    "    assert fits, f\"expected result type to be '{strided_like(source, as_shape(lengths), steps, offset)}' or a rank-reduced version. (mismatch of result layout), but got '{result}'\"",
    "    check_bounds(source.shape, offsets, lengths, strides)"]

  irdl.operation @subview attributes {
      irdlvm.supplies = ["verifier", "interface OffsetSizeAndStrideOpInterface"],
      irdlvm.result_names = ["subview"]} {
    irdlvm.rule [
      "ods.offsets_sizes_strides(source.rank, static_offsets, len(offsets), static_sizes, len(own('sizes')), static_strides, len(strides))",
      "check_subview(source, result, static_offsets, static_sizes, static_strides)"]
  }

  // Reassociations
  irdlvm.define [
    "def check_groups(collapsed, expanded, groups):",
    "    assert len(groups) == len(collapsed), f'invalid number of reassociation groups: found {len(groups)}, expected {len(collapsed)}'",
    "    count = 0",
    "    for i, group in enumerate(groups):",
    "        for dimension in group:",
    "            assert dimension == count, f'reassociation indices must be contiguous: expected {count}, but got {int(dimension)}'",
    "            assert count < len(expanded), f'reassociation index {count} is out of bounds'",
    "            count += 1",
    "        parts = expanded[count - len(group):count]",
    "        assert (collapsed[i] == DYNAMIC) == (DYNAMIC in parts), f'collapsed dim ({i}) must be dynamic if and only if reassociation group is dynamic'",
    "        if collapsed[i] != DYNAMIC:",
    "            assert collapsed[i] == prod(parts), f'collapsed dim size ({collapsed[i]}) must equal reassociation group size ({prod(parts)})'",
    "    if collapsed:",
    "        assert count == len(expanded), f'expanded rank ({len(expanded)}) inconsistent with number of reassociation indices ({count})'",
    "    else:",
    "        assert all(size == 1 for size in expanded), 'rank 0 memrefs can only be extended/collapsed with/from ones'",

    "def expanded_type(source, shape, groups):",
    "    if ods.has_identity_layout(source):",
    "        return memref(shape, source.element, None, source.memory_space)",
    "    steps, offset = ods.strides_of(source)",
    "    strides = []",
    "    for group, stride in reversed(zip(groups, steps)):",
    "        for dimension in reversed(group):",
    "            strides = [stride] + strides",
    "            stride = ods.times(stride, as_stride(shape[dimension]))",
    "    return strided_like(source, shape, strides if groups else [1] * len(shape), offset)",

    // A dimension of size 1 may have any stride, and one of unknown size may be such a dimension.
    "def collapsed_stride(shape, strides, group):",
    "    assert group, 'reassociation indices must not be empty'",
    "    first, last = group[0], group[-1]",
    "    while last > first and shape[last] == 1:",
    "        last -= 1",
    "    result = strides[last] if shape[last] != DYNAMIC or last == first else DYNAMIC_STRIDE",
    "    stride = result",
    "    for dimension in reversed(group[1:]):",
    "        stride = ods.times(stride, as_stride(shape[dimension]))",
    "        is_contiguous = shape[dimension - 1] == 1 or may_be_equal(stride, strides[dimension - 1])",
    "        assert is_contiguous, f'invalid source layout map or collapsing non-contiguous dims: dimension {dimension - 1} has the stride {strides[dimension - 1]}, not {stride}'",
    "    return result",

    "def collapsed_type(source, shape, groups):",
    "    if ods.has_identity_layout(source):",
    "        return memref(shape, source.element, None, source.memory_space)",
    "    steps, offset = ods.strides_of(source)",
    "    return strided_like(source, shape, [collapsed_stride(source.shape, steps, group) for group in groups], offset)",

    "def check_output_shape(noun, rank, numbers, given):",
    "    assert len(numbers) == rank, f'expected number of static shape {noun} to be equal to the output rank ({rank}) but found {len(numbers)} inputs instead'",
    "    unknown = sum(n == DYNAMIC_STRIDE for n in numbers)",
    "    assert given == unknown, f'mismatch in dynamic dims in output_shape and static_output_shape: static_output_shape has {unknown} dynamic dims while output_shape has {given} values'"]

  irdl.operation @expand_shape attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["expand_shape"]} {
    irdlvm.rule [
      "assert src.rank <= result.rank, f'has source rank {src.rank} and result rank {result.rank}. This is not an expansion ({src.rank} > {result.rank}).'",
      "check_groups(src.shape, result.shape, reassociation)",
      "expected = expanded_type(src, result.shape, reassociation)",
      "assert result == expected, f\"expected expanded type to be '{expected}' but found '{result}'\"",
      "check_output_shape('bounds', result.rank, static_output_shape, len(output_shape))",
      "for i, size in enumerate(result.shape):",
      "    assert size == DYNAMIC or size == static_output_shape[i], f'invalid output shape provided at pos {i}: expected {size}'"]
  }

  irdl.operation @collapse_shape attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["collapse_shape"]} {
    irdlvm.rule [
      "assert src.rank >= result.rank, f'has source rank {src.rank} and result rank {result.rank}. This is not a collapse ({src.rank} < {result.rank}).'",
      "check_groups(result.shape, src.shape, reassociation)",
      "expected = collapsed_type(src, result.shape, reassociation)",
      "assert result == expected, f\"expected collapsed type to be '{expected}' but found '{result}'\""]
  }

  irdlvm.define [
    "def check_shape_operand(noun, shape, result):",
    "    length = shape.shape[0]",
    "    assert length != DYNAMIC, f'cannot use shape operand with dynamic length to reshape to statically-ranked {noun} type'",
    "    assert length == result.rank, f\"length of shape operand differs from the result's {noun} rank: {length} and {result.rank}\""]

  irdl.operation @reshape attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["reshape"]} {
    irdlvm.rule [
      "assert source.element == result.element, f\"element types of source and destination memref types should be the same, but got '{source.element}' and '{result.element}'\"",
      "if isa(source, 'ranked'):",
      "    assert ods.has_identity_layout(source), f\"source memref type should have identity affine map, but got '{source}'\"",
      "if isa(result, 'ranked'):",
      "    assert ods.has_identity_layout(result), f\"result memref type should have identity affine map, but got '{result}'\"",
      "    check_shape_operand('memref', shape, result)"]
  }

  irdl.operation @transpose attributes {
      irdlvm.format = "$in ` ` bare-map($permutation) attr-dict `:` type($in) `to` type($result)",
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["transpose"]} {
    irdlvm.rule [
      "source = own('in')",
      "order = [e.position for e in permutation.results if isa(e, '#builtin.affine_dim')]",
      "assert len(order) == len(permutation.results) == permutation.dimensions and distinct(order) and permutation.symbols == 0, f'expected a permutation map, but got {permutation}'",
      "assert len(order) == source.rank, f'expected a permutation map of same rank as the input, which is {source.rank}'",
      "steps, offset = ods.strides_of(source)",
      "expected = strided_like(source, [source.shape[i] for i in order], [steps[i] for i in order], offset)",
      "assert result == expected or are_equivalent(result, expected), f\"result type '{result}' is not equivalent to the canonical transposed input type '{canonical(expected)}'\""]
  }

  irdl.operation @view attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["view"]} {
    irdlvm.rule [
      "assert ods.has_identity_layout(source), f\"unsupported map for base memref type '{source}'\"",
      "assert ods.has_identity_layout(result), f\"unsupported map for result memref type '{result}'\"",
      "check_same_space('base memref', source, 'view', result)",
      "check_dynamic_sizes(result, len(own('sizes')))"]
  }
}
