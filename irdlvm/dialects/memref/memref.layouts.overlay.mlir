// Comparing layouts. The dialect ods gives their strides and offsets.
irdl.dialect @memref attributes {irdlvm.extends} {
  // DYNAMIC_STRIDE stands for an unknown number.
  irdlvm.define [
    "def may_be_equal(a, b):",
    "    return a == b or a == DYNAMIC_STRIDE or b == DYNAMIC_STRIDE",

    "def as_stride(size):",
    "    return DYNAMIC_STRIDE if size == DYNAMIC else size",

    "def as_shape(numbers):",
    "    return [DYNAMIC if n == DYNAMIC_STRIDE else int(n) for n in numbers]"]

  irdlvm.define [
    "def symbol_count(t):",
    "    if ods.has_identity_layout(t):",
    "        return 0",
    "    if isa(t.layout, '#builtin.affine_map'):",
    "        return t.layout.symbols",
    "    return sum(n == DYNAMIC_STRIDE for n in t.layout.strides) + (t.layout.offset == DYNAMIC_STRIDE)",

    "def strided_like(t, shape, strides, offset):",
    "    return memref(shape, t.element, strided(strides, offset), t.memory_space)"]

  // MLIR tells two layouts apart by their affine maps, in which each `?` is a symbol of its own.
  irdlvm.define [
    "def strided_terms(strides, offset):",
    "    terms, symbol = [], -1",
    "    for at, step in enumerate([offset] + list(strides)):",
    "        variables = [at - 1] if at else []",
    "        if step == DYNAMIC_STRIDE:",
    "            terms += [[[symbol] + variables, [], 1]]",
    "            symbol -= 1",
    "        elif step != 0:",
    "            terms += [[variables, [], step]]",
    "    return terms",

    "def layout_terms(t):",
    "    if isa(t.layout, '#builtin.affine_map'):",
    "        return ods.terms_of(t.layout.results[0])",
    "    return strided_terms(t.layout.strides, t.layout.offset)",

    "def are_same_terms(a, b):",
    "    return len(a) == len(b) and all(term in b for term in a)",

    // The type in canonical form, or None where that has an affine map.
    "def without_map(t):",
    "    if ods.has_identity_layout(t):",
    "        return t",
    "    strides = ods.contiguous_strides(t.shape)",
    "    is_contiguous = DYNAMIC_STRIDE not in strides and are_same_terms(layout_terms(t), strided_terms(strides, 0))",
    "    if is_contiguous and (t.rank > 0 or symbol_count(t) == 0):",
    "        return memref(t.shape, t.element, None, t.memory_space)",
    "    return t if t.rank == 0 else None",

    "def are_equivalent(a, b):",
    "    if without_map(a) != None or without_map(b) != None:",
    "        return without_map(a) == without_map(b)",
    "    if a.shape != b.shape or a.element != b.element or a.memory_space != b.memory_space:",
    "        return False",
    "    return symbol_count(a) == symbol_count(b) and are_same_terms(layout_terms(a), layout_terms(b))",

    "def canonical(t):",
    "    if without_map(t) != None:",
    "        return without_map(t)",
    "    steps, offset = ods.strides_of(t)",
    "    symbols = int(offset == DYNAMIC_STRIDE)",
    "    start, parts = affine_symbol(0) if symbols else affine_constant(offset), []",
    "    for i, step in enumerate(steps):",
    "        parts += [affine_dim(i) * (affine_symbol(symbols) if step == DYNAMIC_STRIDE else step)]",
    "        symbols += step == DYNAMIC_STRIDE",
    "    at = 1 if DYNAMIC_STRIDE in steps else t.rank",
    "    total = affine_constant(0)",
    "    for part in parts[:at] + [start] + parts[at:]:",
    "        total += part",
    "    return memref(t.shape, t.element, affine_map(t.rank, symbols, [total]), t.memory_space)"]
}
