// The rules that tensor leaves to C++. Those that memrefs have too are functions of that dialect.
irdl.dialect @tensor attributes {irdlvm.extends} {
  irdl.operation @cast attributes {
      irdlvm.supplies = ["interface CastOpInterface"], irdlvm.result_names = ["cast"]} {
    irdlvm.rule "memref.check_cast(source.element == dest.element and compatible(source, dest), source, dest)"
  }

  irdl.operation @bitcast attributes {irdlvm.supplies = ["interface CastOpInterface"]} {
    irdlvm.rule "memref.check_cast(source.element.width == dest.element.width and compatible(source, dest), source, dest)"
  }

  irdl.operation @dim attributes {
      irdlvm.supplies = ["interface ShapedDimOpInterface"], irdlvm.result_names = ["dim"]}

  irdl.operation @rank attributes {irdlvm.result_names = ["rank"]}

  // Making tensors
  irdl.operation @empty attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "memref.check_dynamic_sizes(result, len(dynamicSizes))"
  }

  irdl.operation @splat attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["splat"]} {
    irdlvm.rule "memref.check_dynamic_sizes(aggregate, len(dynamicSizes))"
  }

  irdl.operation @from_elements attributes {irdlvm.result_names = ["from_elements"]}

  irdl.operation @generate attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["generated"]} {
    irdlvm.rule "memref.check_dynamic_sizes(result, len(dynamicExtents))"
    irdlvm.rule [
      "block = body.blocks[0]",
      "assert all(x.type == T('index') for x in block.arguments), 'all body arguments must be index'",
      "assert len(block.arguments) == result.rank, f'must have one body argument per input dimension: expected {result.rank}, but got {len(block.arguments)}'",
      "assert types(block.terminator.operands) == [result.element], f\"body must be terminated with a `yield` operation of the tensor element type, '{result.element}'\""]
  }

  irdl.operation @pad attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["padded"]} {
    irdlvm.rule [
      "assert len(static_low) == len(static_high) == source.rank, f\"failed to infer expectedType from sourceType '{source}', specified resultType is '{result}': the paddings need {source.rank} entries each\"",
      "for static, dynamic in [[static_low, low], [static_high, high]]:",
      "    gaps = sum(1 for amount in static if amount == DYNAMIC_STRIDE)",
      "    assert gaps == len(dynamic), f'expected {gaps} dynamic paddings, but got {len(dynamic)}'",
      "padded = [ods.plus(memref.as_stride(size), ods.plus(a, b)) for size, a, b in zip(source.shape, static_low, static_high)]",
      "for n in padded:",
      "    assert n >= 0 or n == DYNAMIC_STRIDE, f\"specified type '{result}' does not match the inferred type, which would have the size {n}\"",
      "fits = result.rank == source.rank and all(n == size or n == DYNAMIC_STRIDE for n, size in zip(padded, result.shape))",
      "assert fits, f\"specified type '{result}' does not match the inferred type '{tensor(memref.as_shape(padded), source.element)}'\""]
    irdlvm.rule [
      "block = region.blocks[0]",
      "assert len(block.arguments) == result.rank, f'expected the block to have {result.rank} arguments'",
      "for argument in block.arguments:",
      "    assert argument.type == T('index'), f'expected block argument {argument.number + 1} to be an index'",
      "assert types(block.terminator.operands) == [result.element], f\"expected yield type to match shape element type, '{result.element}'\""]
  }

  irdlvm.define [
    "def concatenated_size(inputs, at, dim):",
    "    known = [t.shape[at] for t in inputs if t.shape[at] != DYNAMIC]",
    "    if at == dim:",
    "        return sum(known) if len(known) == len(inputs) else DYNAMIC",
    "    assert all(size == known[0] for size in known), f'static concatenation size mismatch along non-concatenated dimension {at}'",
    "    return known[0] if known else DYNAMIC"]

  irdl.operation @concat attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["concat"]} {
    irdlvm.rule [
      "assert inputs, 'requires at least one input'",
      "assert all(t.rank == result.rank for t in inputs), f'rank of concatenated inputs must match result rank, which is {result.rank}'",
      "assert all(t.element == result.element for t in inputs), 'inputs and result element type must match'",
      "assert 0 <= dim < result.rank, f'concatenation dim must be less than the tensor rank, and not negative, but got {int(dim)}'",
      "expected = tensor([concatenated_size(inputs, at, dim) for at in range(result.rank)], result.element)",
      "assert compatible(expected, result), f\"result type '{result}'does not match inferred shape '{expected}' static sizes\""]
  }

  // Elements
  irdl.operation @extract attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["extracted"]} {
    irdlvm.rule "len(indices) == own('tensor').rank"
        {message = "incorrect number of indices for extract_element: expected {own('tensor').rank}, but got {len(indices)}"}
  }

  irdl.operation @insert attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"],
      irdlvm.result_names = ["inserted"]} {
    irdlvm.rule "len(indices) == dest.rank"
        {message = "incorrect number of indices: expected {dest.rank}, but got {len(indices)}"}
  }

  irdlvm.define [
    "def check_dims(verb, dims, indices, role, rank):",
    "    assert dims, f'{verb}_dims must be non-empty'",
    "    assert len(dims) <= rank, f'{verb}_dims overflow {role} rank'",
    "    assert indices.shape[-1:] == [len(dims)], f'{verb}_dims length must match the size of last dimension of indices'",
    "    for dim in dims:",
    "        assert dim >= 0, f'{verb}_dims value must be non-negative, but got {int(dim)}'",
    "        assert dim < rank, f'{verb}_dims value must be smaller than {role} rank, but got {int(dim)}'",
    "    assert all(a < b for a, b in zip(dims, dims[1:])), f'{verb}_dims values must be strictly increasing'",

    "def check_gathered(role, found, whole, indices, dims):",
    "    full = tensor(indices.shape[:-1] + [1 if i in dims else n for i, n in enumerate(whole.shape)], whole.element, whole.encoding)",
    "    reduced = tensor(indices.shape[:-1] + [n for i, n in enumerate(whole.shape) if i not in dims], whole.element, whole.encoding)",
    "    assert found == full or found == reduced, f\"{role} type mismatch: expected '{full}' or its rank-reduced variant '{reduced}' (got: '{found}')\""]

  irdl.operation @gather attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["gather"]} {
    irdlvm.rule [
      "check_dims('gather', gather_dims, indices, 'source', source.rank)",
      "check_gathered('result', result, source, indices, gather_dims)"]
  }

  irdl.operation @scatter attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["scatter"]} {
    irdlvm.rule [
      "check_dims('scatter', scatter_dims, indices, 'dest', dest.rank)",
      "assert unique != None, \"requires 'unique' attribute to be set\"",
      "check_gathered('source', source, dest, indices, scatter_dims)"]
  }

  // Slices
  irdlvm.define [
    "def check_part(part, whole, offsets, lengths, strides):",
    "    assert part.rank <= whole.rank, f\"expected rank to be smaller or equal to the other rank. The slice is '{part}', of '{whole}'\"",
    "    assert memref.reduces_to(lengths, part.shape), f\"expected type to be '{tensor(memref.as_shape(lengths), whole.element, whole.encoding)}' or a rank-reduced version. (size mismatch) The slice is '{part}'\"",
    "    assert part.element == whole.element, f\"expected element type to be '{whole.element}', but got '{part.element}'\"",
    "    memref.check_bounds(whole.shape, offsets, lengths, strides)"]

  irdl.operation @extract_slice attributes {
      irdlvm.supplies = ["verifier", "interface OffsetSizeAndStrideOpInterface"],
      irdlvm.result_names = ["extracted_slice"]} {
    irdlvm.rule [
      "ods.offsets_sizes_strides(source.rank, static_offsets, len(offsets), static_sizes, len(own('sizes')), static_strides, len(strides))",
      "check_part(result, source, static_offsets, static_sizes, static_strides)"]
  }

  irdl.operation @insertions attributes {
      irdlvm.amends = ["insert_slice", "parallel_insert_slice"],
      irdlvm.supplies = ["interface OffsetSizeAndStrideOpInterface", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "ods.offsets_sizes_strides(dest.rank, static_offsets, len(offsets), static_sizes, len(own('sizes')), static_strides, len(strides))",
      "check_part(source, dest, static_offsets, static_sizes, static_strides)"]
  }

  irdl.operation @insert_slice attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["inserted_slice"]}

  irdl.operation @parallel_insert_slice attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "self.parent != None and has_trait(self.parent, 'InParallelOpInterface')"
        {message = "expected InParallelOpInterface parent, got: another operation than 'scf.forall.in_parallel' or the like"}
  }

  // Reshapes
  irdlvm.define [
    "def check_reassociation(expanded, collapsed, groups):",
    "    assert expanded.rank >= collapsed.rank, f\"expected the expanded type, '{expanded}' to have a higher (or same) rank than the collapsed type, '{collapsed}'.\"",
    "    assert collapsed.rank == len(groups), f'expected collapsed rank ({collapsed.rank}) to equal the number of reassociation maps ({len(groups)}).'",
    "    if groups:",
    "        span = max([0] + [dim for group in groups for dim in group]) + 1",
    "        assert span == expanded.rank, f'expected reassociation map #0 to have size equal to the expanded rank ({expanded.rank}), but it is  {span}.'",
    "    count = 0",
    "    for i, group in enumerate(groups):",
    "        assert list(group) == list(range(count, count + len(group))), f'expected reassociation map #{i} to be valid and contiguous.'",
    "        count += len(group)",
    "    assert not groups or count == expanded.rank, f'expected reassociation map #{len(groups) - 1} to be valid and contiguous.'",
    "    for i, group in enumerate(groups):",
    "        parts = [expanded.shape[dim] for dim in group]",
    "        if DYNAMIC in parts:",
    "            assert collapsed.shape[i] == DYNAMIC, f'expected dimension {i} of collapsed type to be dynamic since one or more of the corresponding dimensions in the expanded type is dynamic'",
    "        else:",
    "            assert collapsed.shape[i] == prod(parts), f'expected dimension {i} of collapsed type to be static value of {prod(parts)}'",
    "    assert collapsed.element == expanded.element, f\"expected collapsed type to be '{tensor(collapsed.shape, expanded.element)}', but got '{collapsed}'\""]

  irdl.operation @regroupings attributes {irdlvm.amends = ["expand_shape", "collapse_shape"]} {
    irdlvm.rule "isa(src, 'ranked') and isa(result, 'ranked')"
        {message = "expected ranked tensors, but got '{src}' and '{result}'"}
  }

  irdl.operation @expand_shape attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["expanded"]} {
    irdlvm.rule [
      "memref.check_output_shape('dims', result.rank, static_output_shape, len(output_shape))",
      "check_reassociation(result, src, reassociation)"]
  }

  irdl.operation @collapse_shape attributes {
      irdlvm.supplies = ["verifier"], irdlvm.result_names = ["collapsed"]} {
    irdlvm.rule [
      "assert all(len(group) > 0 for group in reassociation), 'reassociation indices must not be empty'",
      "check_reassociation(src, result, reassociation)"]
  }

  irdl.operation @reshape attributes {irdlvm.supplies = ["verifier"], irdlvm.result_names = ["reshape"]} {
    irdlvm.rule [
      "assert source.element == result.element, f\"element types of source and destination tensor types should be the same, but got '{source.element}' and '{result.element}'\"",
      "if isa(result, 'ranked'):",
      "    if isa(source, 'static_shape') and isa(result, 'static_shape'):",
      "        assert prod(source.shape) == prod(result.shape), f'source and destination tensor should have the same number of elements, but got {prod(source.shape)} and {prod(result.shape)}'",
      "    memref.check_shape_operand('tensor', shape, result)"]
  }
}
