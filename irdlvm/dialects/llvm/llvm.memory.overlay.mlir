// Operations on memory and on addresses.
irdl.dialect @llvm attributes {irdlvm.extends} {
  // The constraints on the attributes already say all that these interfaces check.
  irdl.operation @annotated attributes {
      irdlvm.amends = ["interface LLVM::AliasAnalysisOpInterface"],
      irdlvm.supplies = ["interface LLVM::AccessGroupOpInterface", "interface LLVM::AliasAnalysisOpInterface"]}

  irdl.operation @giving_pointers attributes {
      irdlvm.amends = ["interface LLVM::DereferenceableOpInterface"],
      irdlvm.supplies = ["interface LLVM::DereferenceableOpInterface"]} {
    irdlvm.rule "dereferenceable == None or isa(res, '!llvm.ptr')"
        {message = "expected op to return a single LLVM pointer type, not '{res}'"}
  }

  irdl.operation @alloca attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "(`inalloca` $inalloca^)? $arraySize `x` as-type($elem_type) attr-dict `:` functional-type($arraySize, $res)"} {
    irdlvm.rule "supports_memory(elem_type)" {message = "this target extension type cannot be used in alloca"}
  }

  // The least i32 stands among the constants wherever an index is a value.
  irdl.operation @getelementptr attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.formats = {GEPIndices = "($values, $constants) list<some>(either($values set($constants, '-2147483648') | $constants))"}} {
    irdlvm.rule [
      "count = 0",
      "for i in rawConstantIndices:",
      "    count += i == -2147483648",
      "assert count == len(dynamicIndices), \"expected as many dynamic indices as specified in 'rawConstantIndices'\"",
      "assert noWrapFlags != 1, \"'inbounds_flag' cannot be used directly.\"",
      "t = elem_type",
      "for place in range(1, len(rawConstantIndices)):",
      "    if isa(t, '!llvm.struct'):",
      "        t = resolved(t)",
      "        i = rawConstantIndices[place]",
      "        assert i != -2147483648, f'expected index {place} indexing a struct to be constant'",
      "        assert 0 <= i < len(t.body), f\"index {place} indexing a struct is out of bounds: '{t}' has {len(t.body)} members\"",
      "        t = t.body[i]",
      "    else:",
      "        assert isa(t, '!llvm.array', '!builtin.vector'), f\"type '{t}' cannot be indexed (index #{place})\"",
      "        t = t.elementType if isa(t, '!llvm.array') else t.element"]
  }

  irdl.operation @load attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "(not ordering and syncscope == None) or check_atomic_access(self, res, ordering, 'release')"
  }

  irdl.operation @store attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "(not ordering and syncscope == None) or check_atomic_access(self, value, ordering, 'acquire')"
  }

  // The numbers are those of xchg; of fadd, fsub, fmax and fmin; and of fmaximum and fminimum.
  irdl.operation @atomicrmw attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if bin_op == 0:",
      "    assert is_atomic_type(self, val), f\"unexpected LLVM IR type for 'xchg' bin_op: '{val}'\"",
      "elif not (11 <= bin_op <= 14 or bin_op >= 19):",
      "    assert isa(val, '!builtin.integer') and val.width in [8, 16, 32, 64], f\"expected LLVM IR integer type of 8, 16, 32 or 64 bits, not '{val}'\"",
      "elif is_vector(val):",
      "    assert not val.scalable[0], 'expected LLVM IR fixed vector type'",
      "    assert is_float(val.element), f\"expected LLVM IR floating point type for vector element, not '{val.element}'\"",
      "else:",
      "    assert is_float(val), f\"expected LLVM IR floating point type, not '{val}'\"",
      "assert is_monotonic(ordering), \"expected at least 'monotonic' ordering\""]
  }

  irdl.operation @cmpxchg attributes {
      irdlvm.supplies = ["verifier", "predicate equal_to_getValAndBoolStructType_val_res_c1b55532"]} {
    irdlvm.infer "res" = "with_flag(val)" {unchecked}
    irdlvm.rule [
      "assert res == with_flag(val), f\"failed to verify that result #0 has an LLVM struct type consisting of the type of operand #2 and a bool: expected '{with_flag(val)}'\"",
      "assert is_atomic_type(self, val), f\"unexpected LLVM IR type '{val}'\"",
      "assert is_monotonic(success_ordering) and is_monotonic(failure_ordering), \"ordering must be at least 'monotonic'\"",
      "assert ordering_name(failure_ordering) not in ['release', 'acq_rel'], \"failure ordering cannot be 'release' or 'acq_rel'\""]
  }

  irdl.operation @fence attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "ordering_name(ordering) in ['acquire', 'release', 'acq_rel', 'seq_cst']"
        {message = "can be given only acquire, release, acq_rel, and seq_cst orderings"}
  }

  irdl.operation @intr.masked.gather attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "ptrs == with_element(res, ptrs.element)"
        {message = "expected operand #1 type to be '{with_element(res, ptrs.element)}'"}
  }

  irdl.operation @intr.masked.scatter attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "ptrs == with_element(value, ptrs.element)"
        {message = "expected operand #2 type to be '{with_element(value, ptrs.element)}'"}
  }

  irdlvm.define [
    "def with_flag(t):",
    "    return literal_struct([t, T('i1')])",

    "def ordering_name(ordering):",
    "    return ['not_atomic', 'unordered', 'monotonic', None, 'acquire', 'release', 'acq_rel', 'seq_cst'][ordering]",

    "def is_monotonic(ordering):",
    "    return ordering_name(ordering) not in ['not_atomic', 'unordered']",

    "def is_atomic_type(operation, t):",
    "    if isa(t, '!llvm.ptr'):",
    "        width = pointer_width(operation, t)",
    "    else:",
    "        width = float_width(t) if is_float(t) else t.width if isa(t, '!builtin.integer') else 0",
    "    return width >= 8 and ods.is_power_of_two(width)",

    "def check_atomic_access(operation, t, ordering, unsupported):",
    "    assert ordering, 'expected syncscope to be null for non-atomic access'",
    "    assert is_atomic_type(operation, t), f\"unsupported type '{t}' for atomic access\"",
    "    name = ordering_name(ordering)",
    "    assert name not in [unsupported, 'acq_rel'], f\"unsupported ordering '{name}'\"",
    "    assert operation.attributes['alignment'] != None, 'expected alignment for atomic access'"]
}
