// What MLIR's common traits and predicates check, for the rules of imported dialects to call.
irdl.dialect @ods attributes {irdlvm.summary = "Functions that imported dialects share"} {
  irdlvm.define [
    "def scalar(t):",
    "    while isa(t, '!builtin.vector', '!builtin.tensor', '!builtin.unranked_tensor'):",
    "        t = t.element",
    "    return t",

    "def flattened(t):",
    "    found, pending = [], [t]",
    "    while pending:",
    "        first, pending = pending[0], pending[1:]",
    "        if isa(first, '!builtin.tuple'):",
    "            pending = first.members + pending",
    "        else:",
    "            found += [first]",
    "    return found",

    "def is_power_of_two(n):",
    "    return n > 0 and n & (n - 1) == 0",

    "def ceil_log2(n):",
    "    bits = 0",
    "    while 1 << bits < n:",
    "        bits += 1",
    "    return bits",

    "def are_segments(sizes, count):",
    "    return all(size >= 0 for size in sizes) and sum(sizes) == count",

    "def is_ranked(t):",
    "    return isa(t, '!builtin.vector', '!builtin.tensor', '!builtin.memref')"]

  // Shapes. A `?` fits any size, and an unranked type any rank.
  irdlvm.define [
    "def fit(a, b):",
    "    return a == b or a == DYNAMIC or b == DYNAMIC",

    "def fit_shapes(a, b):",
    "    if not is_ranked(a) or not is_ranked(b):",
    "        return isa(a, 'shaped') == isa(b, 'shaped')",
    "    return a.rank == b.rank and all(fit(x, y) for x, y in zip(a.shape, b.shape))",

    "def same_element(items):",
    "    return all(t.element == items[0].element for t in items)",

    // Each type is compared with the first alone, and only an encoding of the first counts.
    "def same_type(items):",
    "    first = items[0]",
    "    encoding = first.encoding if isa(first, '!builtin.tensor') else None",
    "    for t in items:",
    "        if t != first:",
    "            if t.element != first.element or not fit_shapes(first, t):",
    "                return False",
    "            if encoding != None and not (isa(t, '!builtin.tensor') and t.encoding == encoding):",
    "                return False",
    "    return True",

    "def same_shape(items):",
    "    if all(t == items[0] for t in items):",
    "        return True",
    "    scalable = [t for t in items if isa(t, '!builtin.vector') and any(t.scalable)]",
    "    if 0 < len(scalable) < len(items):",
    "        return False",
    "    return all(fit_shapes(a, b) for a in items for b in items)",

    "def same_rank(items):",
    "    ranks = [t.rank for t in items if is_ranked(t)]",
    "    return all(rank == ranks[0] for rank in ranks)",

    "def containers(items):",
    "    return [t for t in items if scalar(t) != t]",

    "def elementwise(operands, results):",
    "    inputs, outputs = containers(operands), containers(results)",
    "    if inputs or outputs:",
    "        assert inputs, 'if a result is non-scalar, then at least one operand must be non-scalar'",
    "        assert outputs, 'if an operand is non-scalar, then there must be at least one non-scalar result'",
    "        assert len(outputs) == len(results), 'if an operand is non-scalar, then all results must be non-scalar'",
    "        is_one_kind = all(t.kind == inputs[0].kind for t in inputs + outputs)",
    "        assert is_one_kind and same_shape(inputs + outputs), 'all non-scalar operands/results must have the same shape and base type'",

    "def broadcast(a, b):",
    "    longer = max(len(a), len(b))",
    "    sizes = []",
    "    for x, y in zip([1] * (longer - len(a)) + a, [1] * (longer - len(b)) + b):",
    "        assert x == 1 or y == 1 or fit(x, y), \"operands don't have broadcast-compatible shapes\"",
    "        sizes += [y if x == 1 or (x == DYNAMIC and y > 1) else DYNAMIC if y == DYNAMIC and x == 0 else x]",
    "    return sizes",

    "def broadcastable(operands, results):",
    "    shaped = containers(operands + results)",
    "    vectors = [t for t in shaped if isa(t, '!builtin.vector')]",
    "    assert len(vectors) in [0, len(shaped)], 'cannot broadcast vector with tensor'",
    "    ranked = [t for t in operands if isa(t, '!builtin.tensor')]",
    "    sizes = []",
    "    for t in ranked:",
    "        sizes = broadcast(sizes, t.shape)",
    "    for t in results:",
    "        if isa(t, '!builtin.tensor'):",
    "            fits = t.rank >= len(sizes) and all(fit(x, y) for x, y in zip(reversed(sizes), reversed(t.shape)))",
    "            assert fits, f\"result type '{t}' is not broadcast compatible with broadcasted operands's shapes\""]

  // FunctionOpInterface
  irdlvm.define [
    "def has_dialect_names(dictionaries):",
    "    return all('.' in key for each in dictionaries for key in each.keys)",

    "def function(op, signature, arg_attrs, res_attrs):",
    "    return function_of(op, signature.inputs, signature.results, arg_attrs, res_attrs)",

    "def function_of(op, inputs, results, arg_attrs, res_attrs):",
    "    if arg_attrs != None:",
    "        assert len(arg_attrs) == len(inputs), f'expects argument attribute array to have the same number of elements as the number of function arguments, got {len(arg_attrs)}, but expected {len(inputs)}'",
    "        assert has_dialect_names(arg_attrs), 'arguments may only have dialect attributes'",
    "    if res_attrs != None:",
    "        assert len(res_attrs) == len(results), f'expects result attribute array to have the same number of elements as the number of function results, got {len(res_attrs)}, but expected {len(results)}'",
    "        assert has_dialect_names(res_attrs), 'results may only have dialect attributes'",
    "    assert len(op.regions) == 1, 'expects one region'",
    "    for entry in op.regions[0].blocks[:1]:",
    "        if types(entry.arguments) == inputs:",
    "            break",
    "        assert len(entry.arguments) == len(inputs), f'entry block must have {len(inputs)} arguments to match function signature'",
    "        for i, wanted in enumerate(inputs):",
    "            found = entry.arguments[i].type",
    "            assert found == wanted, f\"type of entry block argument #{i}('{found}') must match the type of the corresponding argument in function signature('{wanted}')\""]

  // What other interfaces check. Only C++ knows which operands they are about, so an overlay
  // calls these.
  irdlvm.define [
    "def mixed_list(what, count, static, dynamic_count):",
    "    assert len(static) == count, f'expected {count} {what} values, got {len(static)}'",
    "    wanted = sum(x == DYNAMIC_STRIDE for x in static)",
    "    assert dynamic_count == wanted, f'expected {wanted} dynamic {what} values, got {dynamic_count}'",

    "def dynamic_entries(what, static, count):",
    "    wanted = sum(x == DYNAMIC_STRIDE for x in static)",
    "    assert count == wanted, f\"expected the number of '{what}' to match the number of dynamic entries in 'static_{what}' ({count} vs {wanted})\"",

    // OffsetSizeAndStrideOpInterface
    "def offsets_sizes_strides(rank, offsets, offset_count, sizes, size_count, strides, stride_count):",
    "    dynamic_entries('sizes', sizes, size_count)",
    "    dynamic_entries('strides', strides, stride_count)",
    "    dynamic_entries('offsets', offsets, offset_count)",
    "    assert len(offsets) == len(sizes) or len(offsets) == rank == 1, f'expected mixed offsets rank to match mixed sizes rank ({len(offsets)} vs {len(sizes)}) so the rank of the result type is well-formed.'",
    "    assert len(sizes) == len(strides), f'expected mixed sizes rank to match mixed strides rank ({len(sizes)} vs {len(strides)}) so the rank of the result type is well-formed.'",
    "    assert len(offsets) == rank, f'expected {rank} offset values, got {len(offsets)}'",
    "    assert len(sizes) == rank, f'expected {rank} size values, got {len(sizes)}'",
    "    non_negative('offsets', offsets)",
    "    non_negative('sizes', sizes)",

    "def non_negative(what, static):",
    "    for x in static:",
    "        assert x >= 0 or x == DYNAMIC_STRIDE, f'expected {what} to be non-negative, but got {x}'",

    // DestinationStyleOpInterface. `inits` are types, and `first` is the first one's operand number.
    "def destination_style_at(op, inits, first):",
    "    tensors = 0",
    "    for i, t in enumerate(inits):",
    "        assert isa(t, 'tensor', 'memref'), f\"expected that operand #{first + i} is a tensor or a memref, but got '{t}'\"",
    "        tensors += isa(t, 'tensor')",
    "    results = sum(isa(x.type, 'tensor') for x in op.results)",
    "    assert results == tensors, f'expected the number of tensor results ({results}) to be equal to the number of output tensors ({tensors})'",
    "    for i, t in enumerate(inits):",
    "        if isa(t, 'tensor'):",
    "            assert op.results[i].type == t, f\"expected type of operand #{first + i} ('{t}') to match type of corresponding result ('{op.results[i].type}')\"",

    "def destination_style(op, inits):",
    "    return destination_style_at(op, inits, len(op.operands) - len(inits))",

    // BranchOpInterface
    "def passes(number, passed, block):",
    "    if passed == types(block.arguments):",
    "        return",
    "    assert len(passed) == len(block.arguments), f'branch has {len(passed)} operands for successor #{number}, but target block has {len(block.arguments)}'",
    "    for i, t in enumerate(passed):",
    "        assert t == block.arguments[i].type, f\"type mismatch for bb argument #{i} of successor #{number}: expected '{block.arguments[i].type}', but got '{t}'\"",

    // One edge of RegionBranchOpInterface.
    "def flows(source, target, passed, wanted):",
    "    if passed == wanted:",
    "        return",
    "    assert len(passed) == len(wanted), f'along control flow edge from {source} to {target}: region branch point has {len(passed)} operands, but region successor needs {len(wanted)} inputs'",
    "    for i, t in enumerate(passed):",
    "        assert t == wanted[i], f\"along control flow edge from {source} to {target}: successor operand type #{i} '{t}' should match successor input type #{i} '{wanted[i]}'\"",

    // LoopLikeOpInterface. A loop that yields nothing is left to `flows`.
    "def loop_like(inits, carried, yielded):",
    "    assert len(inits) == len(carried), f'different number of inits and region iter_args: {len(inits)} != {len(carried)}'",
    "    assert len(yielded) in [0, len(carried)], f'different number of region iter_args and yielded values: {len(carried)} != {len(yielded)}'",
    "    for i in range(len(yielded)):",
    "        assert inits[i] == carried[i], f\"{i}-th init and {i}-th region iter_arg have different type: '{inits[i]}' != '{carried[i]}'\"",
    "        assert carried[i] == yielded[i], f\"{i}-th region iter_arg and {i}-th yielded value have different type: '{carried[i]}' != '{yielded[i]}'\"",

    // The integer that a value is known to be, or None.
    "def constant_integer(value):",
    "    owner = value.owner",
    "    if owner != None and has_trait(owner, 'constant_like'):",
    "        number = owner.attributes['value']",
    "        if number != None and isa(number, '#builtin.integer'):",
    "            return number",
    "    return None",

    // ShapedDimOpInterface
    "def shaped_dim(op):",
    "    assert len(op.results) == 1, 'expected single op result'",
    "    assert isa(op.results[0].type, '!builtin.index'), 'expect index result type'"]

  irdlvm.define [
    "def is_emitc_type(t):",
    "    if isa(t, '!builtin.integer'):",
    "        return t.width in [1, 8, 16, 32, 64]",
    "    if isa(t, '!emitc.ptr'):",
    "        return is_emitc_type(t.parameters[0])",
    "    if isa(t, '!emitc.array'):",
    "        return is_emitc_element(t.parameters[1])",
    "    if isa(t, '!builtin.tensor'):",
    "        return isa(t, 'static_shape') and is_emitc_element(t.element)",
    "    if isa(t, '!builtin.tuple'):",
    "        return all(is_emitc_element(member) for member in t.members)",
    "    return isa(t, '!builtin.index', '!builtin.bf16', '!builtin.f16', '!builtin.f32', '!builtin.f64',",
    "               '!emitc.opaque', '!emitc.size_t', '!emitc.ssize_t', '!emitc.ptrdiff_t')",

    "def is_emitc_element(t):",
    "    return not isa(t, '!emitc.array') and is_emitc_type(t)"]
}
