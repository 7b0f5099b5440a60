// The rules of the vector operations on memrefs and tensors.
irdl.dialect @vector attributes {irdlvm.extends} {
  irdlvm.define [
    "def check_indices(base, indices):",
    "    assert len(indices) == base.rank, f'requires {base.rank} indices, but got {len(indices)}'",

    "def check_base(base, indices, value, name):",
    "    assert isa(base, 'ranked'), f\"requires base to be a memref or ranked tensor type, but got '{base}'\"",
    "    assert base.element == value.element, f\"base and {name} element type should match, but got '{base.element}' and '{value.element}'\"",
    "    check_indices(base, indices)",

    "def check_pass_thru(pass_thru, result):",
    "    assert pass_thru == result, f\"expected pass_thru of same type as result type '{result}', but got '{pass_thru}'\"",

    "def check_contiguous(base, value):",
    "    if base.layout != None and (any(value.scalable) or prod(value.shape) != 1):",
    "        layout = ods.strides_of(base)",
    "        assert layout != None and layout[0][-1:] in [[], [1]], 'most minor memref dim must have unit stride'",

    "def check_element(base, value, name, plural):",
    "    if is_vector(base.element):",
    "        assert base.element == value, f\"base memref and {name} vector types should match, but got '{base.element}' and '{value}'\"",
    "    else:",
    "        assert base.element == value.element, f\"base and {name} element type{plural} should match, but got '{base.element}' and '{value.element}'\""]

  irdl.operation @load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_contiguous(base, result)",
      "assert base.rank >= result.rank, f'destination memref has lower rank than the result vector: {base.rank} and {result.rank}'",
      "check_element(base, result, 'result', 's')",
      "check_indices(base, indices)"]
  }

  irdl.operation @store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_contiguous(base, valueToStore)",
      "assert base.rank >= valueToStore.rank, f'source memref has lower rank than the vector to store: {base.rank} and {valueToStore.rank}'",
      "check_element(base, valueToStore, 'valueToStore', '')",
      "check_indices(base, indices)"]
  }

  irdl.operation @maskedload attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, indices, result, 'result')",
      "assert result.shape == mask.shape, f\"expected result shape to match mask shape, but got '{result}' and '{mask}'\"",
      "check_pass_thru(pass_thru, result)"]
  }

  irdl.operation @maskedstore attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, indices, valueToStore, 'valueToStore')",
      "assert valueToStore.shape == mask.shape, f\"expected valueToStore shape to match mask shape, but got '{valueToStore}' and '{mask}'\""]
  }

  irdl.operation @expandload attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, indices, result, 'result')",
      "assert result.shape[0] == mask.shape[0], f\"expected result dim to match mask dim, but got '{result}' and '{mask}'\"",
      "check_pass_thru(pass_thru, result)"]
  }

  irdl.operation @compressstore attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, indices, valueToStore, 'valueToStore')",
      "assert valueToStore.shape[0] == mask.shape[0], f\"expected valueToStore dim to match mask dim, but got '{valueToStore}' and '{mask}'\""]
  }

  irdlvm.define [
    "def check_lanes(value, name, indices, mask):",
    "    assert value.shape == indices.shape, f\"expected {name} dim to match indices dim, but got '{value}' and '{indices}'\"",
    "    assert value.shape == mask.shape, f\"expected {name} dim to match mask dim, but got '{value}' and '{mask}'\""]

  irdl.operation @gather attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, offsets, result, 'result')",
      "check_lanes(result, 'result', indices, mask)",
      "check_pass_thru(pass_thru, result)"]
  }

  irdl.operation @scatter attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "check_base(base, offsets, valueToStore, 'valueToStore')",
      "check_lanes(valueToStore, 'valueToStore', indices, mask)"]
  }

  irdlvm.define [
    "def is_dense(t):",
    "    return t.layout == None or ods.strides_of(t) == [ods.contiguous_strides(t.shape), 0]",

    "def joined_shape(t):",
    "    return t.shape + t.element.shape if is_vector(t.element) else t.shape"]

  irdl.operation @type_cast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert is_dense(memref), f\"expects operand to be a memref with identity layout, but got '{memref}'\"",
      "assert result.layout == None, f\"expects result to be a memref with identity layout, but got '{result}'\"",
      "assert result.memory_space == memref.memory_space, 'expects result in same memory space'",
      "assert result.element.element == memref.element.element, f\"expects result and operand with same underlying scalar type: '{result}'\"",
      "assert joined_shape(result) == joined_shape(memref), f\"expects concatenated result and operand shapes to be equal: '{result}'\""]
  }

  // Transfers. A result of the permutation map is a dimension of the base, or 0 for a broadcast.

  irdlvm.define [
    "def element_rank(base):",
    "    return base.element.rank if is_vector(base.element) else 0",

    // The mask has the transferred dimensions in the base's order.
    "def transfer_mask(value, map):",
    "    assert len(map.results) == value.rank, 'expected the same rank for the vector and the results of the permutation map'",
    "    followed = [result.position if isa(result, '#builtin.affine_dim') else -1 for result in map.results]",
    "    places = [index(followed, dimension) for dimension in sorted(followed) if dimension >= 0]",
    "    return vector([value.shape[i] for i in places] or [1], T('i1'), [value.scalable[i] for i in places])",

    "def check_widths(op, element, value):",
    "    whole = bits(op, value.element) * last_size(value)",
    "    part = bits(op, element.element) * last_size(element) if is_vector(element) else bits(op, element)",
    "    what = 'minor 1-D vector of the source' if is_vector(element) else 'source element type'",
    "    assert whole % part == 0, f'requires the bitwidth of the minor 1-D vector to be an integral multiple of the bitwidth of the {what}, but got {whole} and {part}'",

    "def check_transfer(base, value, mask, map, in_bounds):",
    "    assert not is_vector(base), f\"requires source to be a memref or ranked tensor type, but got '{base}'\"",
    "    assert element_rank(base) <= value.rank, 'requires source vector element and vector result ranks to match.'",
    "    rank = value.rank - element_rank(base)",
    "    assert len(map.results) == rank, f'requires a permutation_map with result dims of the same rank as the vector type: expected {rank}, but got {len(map.results)}'",
    "    assert mask == None or not is_vector(base.element), 'does not support masks with vector element type'",
    "    assert map.symbols == 0, 'requires permutation_map without symbols'",
    "    assert map.dimensions == base.rank, f'requires a permutation_map with input dims of the same rank as the source type: expected {base.rank}, but got {int(map.dimensions)}'",
    "    if mask != None:",
    "        check_permutation(map)",
    "        assert mask == transfer_mask(value, map), f\"inferred mask type ('{transfer_mask(value, map)}') and mask operand type ('{mask}') don't match\"",
    "    assert len(in_bounds) == rank, f'expects the in_bounds attr of same rank as permutation_map results: {map} vs inBounds of size: {len(in_bounds)}'",

    "def is_broadcast(result):",
    "    return isa(result, '#builtin.affine_constant') and result.value == 0",

    "def check_permutation(map):",
    "    results = map.results",
    "    for i in range(len(results)):",
    "        if isa(results[i], '#builtin.affine_dim'):",
    "            assert index(results, results[i]) == i, 'requires a permutation_map that is a permutation (found one dim used more than once)'",
    "        else:",
    "            assert is_broadcast(results[i]), 'requires a projected permutation_map (at most one dim or the zero constant can appear in each result)'"]

  irdl.operation @transfer attributes {
      irdlvm.amends = ["transfer_read", "transfer_write"],
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface"]} {
    irdlvm.rule [
      "assert isa(base, 'ranked'), f\"requires source to be a memref or ranked tensor type, but got '{base}'\"",
      "check_indices(base, indices)"]
    irdlvm.rule "self.attributes['masked'] == None"
        {message = "masked attribute has been removed. Use in_bounds instead."}
  }

  irdl.operation @transfer_read {
    irdlvm.rule "base.element == vector.element or check_widths(self, base.element, vector)"
    irdlvm.rule [
      "check_transfer(base, vector, mask, permutation_map, in_bounds)",
      "if is_vector(base.element):",
      "    assert padding == base.element, f\"requires source element type and padding type to match. Got '{base.element}' and '{padding}'\"",
      "else:",
      "    is_element = isa(padding, 'float', '!builtin.integer', '!builtin.index') or has_trait(padding, 'vector_element')",
      "    assert is_element, f\"requires valid padding vector elemental type, but got '{padding}'\"",
      "    assert padding == base.element, f\"requires formal padding and source of the same elemental type, but got '{padding}' and '{base.element}'\"",
      "check_permutation(permutation_map)"]
  }

  irdl.operation @transfer_write {
    irdlvm.rule "not any(is_broadcast(each) for each in permutation_map.results)"
        {message = "should not have broadcast dimensions"}
    irdlvm.rule "base.element == valueToStore.element or check_widths(self, base.element, valueToStore)"
    irdlvm.rule [
      "check_transfer(base, valueToStore, mask, permutation_map, in_bounds)",
      "check_permutation(permutation_map)"]
    irdlvm.rule "result == (base if isa(base, '!builtin.tensor') else None) or ods.destination_style_at(self, [base], 1)"
  }
}
