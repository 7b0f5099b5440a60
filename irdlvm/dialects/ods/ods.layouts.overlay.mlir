// The strides and offset of a memref, whatever form its layout has.
irdl.dialect @ods attributes {irdlvm.extends} {
  // Arithmetic in which DYNAMIC_STRIDE stands for an unknown number.
  irdlvm.define [
    "def plus(a, b):",
    "    return DYNAMIC_STRIDE if a == DYNAMIC_STRIDE or b == DYNAMIC_STRIDE else a + b",

    "def times(a, b):",
    "    if a == 0 or b == 0:",
    "        return 0",
    "    return DYNAMIC_STRIDE if a == DYNAMIC_STRIDE or b == DYNAMIC_STRIDE else a * b"]

  // An affine expression as a sum of terms, so that what cancels is gone. A term is a list of its
  // variables, a list of its quotients, and a coefficient. Symbol number n is the variable -1 - n.
  irdlvm.define [
    "def collected(terms):",
    "    products, coefficients = [], []",
    "    for variables, quotients, coefficient in terms:",
    "        at = index(products, [variables, quotients])",
    "        if at < 0:",
    "            products += [[variables, quotients]]",
    "            coefficients += [coefficient]",
    "        else:",
    "            coefficients = coefficients[:at] + [coefficients[at] + coefficient] + coefficients[at + 1:]",
    "    return [product + [n] for product, n in zip(products, coefficients) if n != 0]",

    "def scaled(terms, factor):",
    "    return [[variables, quotients, n * factor] for variables, quotients, n in terms]",

    "def quotient(terms, divisor):",
    "    if all(n % divisor == 0 for variables, quotients, n in terms):",
    "        return [[variables, quotients, n // divisor] for variables, quotients, n in terms]",
    "    return [[[], [[terms, divisor]], 1]]",

    "def has_dimension(q):",
    "    if is_list(q):",
    "        return any(any(v >= 0 for v in variables) or any(has_dimension(x) for x in inner) for variables, inner, n in q[0])",
    "    if isa(q, '#builtin.affine_dim', '#builtin.affine_symbol', '#builtin.affine_constant'):",
    "        return isa(q, '#builtin.affine_dim')",
    "    return has_dimension(q.left) or has_dimension(q.right)",

    "def terms_of(e):",
    "    if isa(e, '#builtin.affine_constant'):",
    "        return [[[], [], e.value]] if e.value else []",
    "    if isa(e, '#builtin.affine_dim', '#builtin.affine_symbol'):",
    "        return [[[-1 - e.position if isa(e, '#builtin.affine_symbol') else e.position], [], 1]]",
    "    left = terms_of(e.left)",
    "    if isa(e, '#builtin.affine_add'):",
    "        return collected(left + terms_of(e.right))",
    "    if isa(e, '#builtin.affine_mul'):",
    "        right = terms_of(e.right)",
    "        return collected([[sorted(a + b), p + q, m * n] for a, p, m in left for b, q, n in right])",
    "    if not isa(e.right, '#builtin.affine_constant') or e.right.value <= 0:",
    "        return [[[], [e], 1]]",
    "    divisor = e.right.value",
    "    if isa(e, '#builtin.affine_mod'):",
    "        return collected(left + scaled(quotient(left, divisor), -divisor))",
    "    if isa(e, '#builtin.affine_ceildiv'):",
    "        return scaled(quotient(scaled(left, -1), divisor), -1)",
    "    return quotient(left, divisor)"]

  irdlvm.define [
    "def has_identity_layout(t):",
    "    layout = t.layout",
    "    if layout == None:",
    "        return True",
    "    if isa(layout, '#builtin.strided_layout'):",
    "        return layout.offset == 0 and t.rank == 1 and layout.strides[0] == 1",
    "    if len(layout.results) != t.rank:",
    "        return False",
    "    return all(isa(e, '#builtin.affine_dim') and e.position == i for i, e in enumerate(layout.results))",

    // MLIR takes the strides before an empty dimension to be unknown.
    "def contiguous_strides(shape):",
    "    strides, stride = [], 1",
    "    for size in reversed(shape):",
    "        strides = [stride] + strides",
    "        if len(strides) < len(shape):",
    "            stride = times(stride, size if size > 0 else DYNAMIC_STRIDE)",
    "    return strides",

    // The list of its strides and its offset, or None if it has none.
    "@cache",
    "def strides_of(t):",
    "    if isa(t.layout, '#builtin.strided_layout'):",
    "        return [t.layout.strides, t.layout.offset]",
    "    if has_identity_layout(t):",
    "        return [contiguous_strides(t.shape), 0]",
    "    if len(t.layout.results) != 1:",
    "        return None",
    "    steps = [0] * (t.rank + 1)",
    "    for variables, quotients, n in terms_of(t.layout.results[0]):",
    "        at = variables[-1] if variables and variables[-1] >= 0 else t.rank",
    "        if any(has_dimension(q) for q in quotients):",
    "            return None",
    "        is_constant = not quotients and len(variables) == (0 if at == t.rank else 1)",
    "        steps = steps[:at] + [plus(steps[at], n if is_constant else DYNAMIC_STRIDE)] + steps[at + 1:]",
    "    return [steps[:-1], steps[-1]]",

    "def is_strided(t):",
    "    return not isa(t.layout, '#builtin.affine_map') or strides_of(t) != None"]
}
