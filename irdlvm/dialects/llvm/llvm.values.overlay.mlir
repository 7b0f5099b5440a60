// Constants, comparisons, casts, and the operations on aggregates and vectors.
irdl.dialect @llvm attributes {
    irdlvm.extends,
    irdlvm.formats = {
      // Generic form may give these flags as a number or as an attribute, so their constraint has no keywords.
      NamedKeywords = [
        "($keyword, $value) $keyword `` `<` let($wrapped = build<#llvm.overflow>($value))(",
        "  parts<#llvm.overflow>($wrapped, $flags)($flags set($value, $flags))) `>`"],
      InsertExtractValueElementType = "($member, $container, $position) set($member, call<member_at>($container, $position))",
      ShuffleType = "($input, $result, $mask) set($result, call<shuffled>($input, $mask))"}} {
  irdl.operation @comparisons attributes {
      irdlvm.amends = ["icmp", "fcmp"],
      irdlvm.format = "quoted($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"}

  irdl.operation @extensions attributes {irdlvm.amends = ["sext", "zext"], irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if isa(arg, '!builtin.vector'):",
      "    assert isa(res, '!builtin.vector'), 'input type is a vector but output type is an integer'",
      "    assert with_element(arg, res.element) == res, 'input and output vectors are of incompatible shape'",
      "else:",
      "    assert not isa(res, '!builtin.vector'), 'input type is an integer but output type is a vector'",
      "assert res.element.width > arg.element.width, 'integer width of the output type is smaller or equal to the integer width of the input type'"]
  }

  irdl.operation @bitcast attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert isa(arg.element, '!llvm.ptr') == isa(res.element, '!llvm.ptr'), 'can only cast pointers from and to pointers'",
      "if isa(arg.element, '!llvm.ptr'):",
      "    assert isa(arg, '!builtin.vector') or not isa(res, '!builtin.vector'), 'cannot cast pointer to vector of pointers'",
      "    assert isa(res, '!builtin.vector') or not isa(arg, '!builtin.vector'), 'cannot cast vector of pointers to pointer'",
      "    assert arg.element == res.element, \"cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead\""]
  }

  irdl.operation @extractvalue attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "res == member_at(container, position)"
        {message = "Type mismatch: extracting from '{container}' should produce '{member_at(container, position)}' but this op returns '{res}'"}
  }

  irdl.operation @insertvalue attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "value == member_at(container, position)"
        {message = "Type mismatch: cannot insert '{value}' into '{container}', which has '{member_at(container, position)}' there"}
  }

  irdl.operation @shufflevector attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "not v1.scalable[0] or not any(mask)" {message = "expected a splat operation for scalable vectors"}
  }

  irdl.operation @intr.sincos attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "isa(res, '!llvm.struct') and res.body == [val, val]"
        {message = "expected result type to be an homogeneous struct with two elements matching the operand type, but got '{res}'"}
  }

  irdl.operation @intr.vector.extract attributes {
      irdlvm.supplies = ["predicate getSrcVectorBitWidth_131072_getResVectorBitWidth_c9a60744"]} {
    irdlvm.rule "check_vector_sizes([srcvec, res])"
  }

  irdl.operation @intr.vector.insert attributes {
      irdlvm.supplies = ["predicate getSrcVectorBitWidth_131072_getDstVectorBitWidth_23a8dfb9"]} {
    irdlvm.rule "check_vector_sizes([srcvec, dstvec])"
  }

  irdl.operation @mlir.zero attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "not isa(res, '!llvm.target') or is_spirv(res)"
        {message = "target extension type does not support zero-initializer"}
  }

  irdl.operation @mlir.constant attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "(isa(value, '#builtin.integer') and isa(res, '!builtin.integer')) or check_constant(value, res)"
  }

  irdlvm.define [
    "@cache",
    "def member_at(container, position):",
    "    assert is_type(container), f\"expected LLVM IR Dialect type, got '{container}'\"",
    "    t = container",
    "    for i in position:",
    "        if isa(t, '!llvm.struct'):",
    "            assert 0 <= i < len(t.body), f'position out of bounds: {int(i)}'",
    "            t = resolved(t.body[i])",
    "        else:",
    "            assert isa(t, '!llvm.array'), f\"expected LLVM IR structure/array type, got: '{t}'\"",
    "            assert 0 <= i < t.numElements, f'position out of bounds: {int(i)}'",
    "            t = resolved(t.elementType)",
    "    return t",

    "def shuffled(t, mask):",
    "    assert is_vector(t), f\"expected an LLVM compatible vector type, not '{t}'\"",
    "    assert mask, 'expected a mask of at least one element'",
    "    return vector([len(mask)], t.element, t.scalable)",

    "def check_vector_sizes(vectors):",
    "    for t in vectors:",
    "        width = t.element.width if isa(t.element, '!builtin.integer', 'float') else 0",
    "        assert t.shape[0] * width <= 1 << 17, 'failed to verify that vectors are not bigger than 2^17 bits.'"]

  // Constants
  irdlvm.define [
    "def check_constant(value, t):",
    "    if isa(value, '#builtin.string'):",
    "        assert holds_string(t, value), f'expected array type of {len(value)} i8 elements for the string constant'",
    "    elif isa(t, '!llvm.struct'):",
    "        check_struct_constant(value, t.body)",
    "    else:",
    "        assert not isa(t, '!llvm.target'), 'does not support target extension type.'",
    "        assert not isa(value, '#builtin.integer'), f\"expected integer type, not '{t}'\"",
    "        if isa(value, '#builtin.float'):",
    "            return check_float_constant(value.type, t)",
    "        if isa(value, 'elements'):",
    "            return check_elements_constant(value, t)",
    "        assert isa(value, '#builtin.array'), 'only supports integer, float, string or elements attributes'",
    "        assert isa(t, '!llvm.array'), f\"expected array or struct type for array attribute, not '{t}'\"",
    "        check_array_constant(value, t, 0)",

    "def float_width(t):",
    "    return 128 if isa(t, '!llvm.ppc_fp128') else t.width",

    // An integer may hold the bits of a float that LLVM has no type for.
    "def check_float_constant(own, t):",
    "    if isa(t, 'float', '!llvm.ppc_fp128'):",
    "        assert own == t, f\"attribute and type have different float semantics: '{own}' and '{t}'\"",
    "    elif isa(t, '!builtin.integer'):",
    "        assert t.width == float_width(own), f'expected integer type of width {float_width(own)}'",

    "def check_struct_constant(value, members):",
    "    assert isa(value, '#builtin.array'), 'expected array attribute for struct type'",
    "    assert len(value) == len(members), f'expected array attribute of size {len(members)}'",
    "    for i, t in enumerate(members):",
    "        is_scalar = isa(t, 'signless_integer', '!builtin.index', 'float', '!llvm.ppc_fp128')",
    "        assert is_scalar, 'expected struct element types to be floating point type or integer type'",
    "        assert isa(value[i], '#builtin.integer', '#builtin.float'), 'expected element of array attribute to be floating point or integer'",
    "        assert value[i].type == t, f\"struct element at index {i} is of wrong type: expected '{t}'\"",

    "def check_elements_constant(value, t):",
    "    inner, count = t, 1",
    "    while isa(inner, '!llvm.array'):",
    "        inner, count = inner.elementType, count * inner.numElements",
    "    if isa(inner, '!builtin.vector'):",
    "        if any(inner.scalable):",
    "            is_splat = isa(value, '#builtin.dense_int_or_fp_elements') and value.is_splat",
    "            assert is_splat, 'scalable vector type requires a splat attribute'",
    "            return True",
    "        count *= prod(inner.shape)",
    "    assert isa(t, '!builtin.vector', '!llvm.array'), f\"expected vector or array type, not '{t}'\"",
    "    given = prod(value.type.shape)",
    "    assert count == given, f'type and attribute have a different number of elements: {count} vs. {given}'",
    "    own, element = value.type.element, ods.scalar(inner)",
    "    if isa(own, 'float'):",
    "        return check_float_constant(own, element)",
    "    if isa(own, '!builtin.integer'):",
    "        assert isa(element, '!builtin.integer'), 'expected integer element type for integer elements attribute'",

    "def check_array_constant(value, t, dimension):",
    "    assert len(value) == t.numElements, f'array attribute size does not match array type size in dimension {dimension}: {len(value)} vs. {int(t.numElements)}'",
    "    element = t.elementType",
    "    assert isa(element, '!llvm.array', '!llvm.struct'), 'for array with an array attribute must have a struct element type'",
    "    for i in range(len(value)):",
    "        item = value[i]",
    "        if isa(item, '#llvm.zero', '#llvm.undef'):",
    "            continue",
    "        if isa(element, '!llvm.array'):",
    "            assert isa(item, '#builtin.array'), f'nested attribute for sub-array in dimension {dimension} at index {i} must be a zero, or undef, or array attribute'",
    "            check_array_constant(item, element, dimension + 1)",
    "        else:",
    "            assert isa(item, '#builtin.array'), f'nested attribute for struct element at index {i} must be a zero, or undef, or array attribute'",
    "            assert len(item) == len(element.body), f'nested array attribute size for struct element at index {i} must match struct size: {len(item)} vs. {len(element.body)}'"]
}
