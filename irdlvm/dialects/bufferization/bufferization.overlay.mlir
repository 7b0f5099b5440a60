// The syntax and the rules that bufferization leaves to C++.
irdl.dialect @bufferization attributes {irdlvm.extends} {
  irdlvm.define [
    "def verify_attribute(op, name, value):",
    "    assert name == 'bufferization.manual_deallocation', f\"attribute '\\\"{name}\\\"' not supported as an op attribute by the bufferization dialect\"",
    "    known = effects(op) or []",
    "    assert 'allocate' in known or 'free' in known, f\"attribute '{name}' can be used only on ops that have an allocation and/or free side effect\"",

    "def verify_argument_attribute(op, name, value, number):",
    "    if name == 'bufferization.writable':",
    "        assert isa(value, '#builtin.integer') and value.type == T('i1'), f\"'{name}' is expected to be a boolean attribute, but got {value}\"",
    "        assert op.regions[0].blocks, f\"'{name}' is invalid on external functions\"",
    "    elif name == 'bufferization.access':",
    "        assert isa(value, '#builtin.string'), f\"'{name}' is expected to be a string attribute, but got {value}\"",
    "        assert value in ['none', 'read', 'write', 'read-write'], f\"invalid value for '{name}': expected none, read, write or read-write\"",
    "    else:",
    "        assert name == 'bufferization.buffer_layout', f\"attribute '{name}' not supported as a region arg attribute by the bufferization dialect\"",
    "        assert isa(value, '#builtin.affine_map', '#builtin.strided_layout'), f\"'{name}' is expected to be a memref layout attribute, but got {value}\""]

  irdl.operation @alloc_tensor attributes {
      irdlvm.format = "`(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
      irdlvm.supplies = ["verifier"]} {
    %type = irdl.any {irdlvm.message = "expected that `copy` and return type match"}
    irdl.operands(copy: optional %type)
    irdl.results(result: %type)
    irdlvm.rule [
      "if copy != None:",
      "    assert not dynamic_sizes, 'dynamic sizes not needed when copying a tensor'",
      "elif isa(result, 'ranked'):",
      "    memref.check_dynamic_sizes(result, len(dynamic_sizes))",
      "else:",
      "    assert not dynamic_sizes, f'incorrect number of dynamic sizes, has {len(dynamic_sizes)}, expected 0'"]
  }

  irdl.operation @clone attributes {
      irdlvm.effects = {read = ["input"], write = ["output"], allocate = ["output"]}}

  irdl.operation @dealloc attributes {irdlvm.supplies = ["verifier", "type inference"]} {
    irdlvm.rule "len(conditions) == len(memrefs)"
        {message = "must have the same number of conditions as memrefs to deallocate, but got {len(conditions)} and {len(memrefs)}"}
    irdlvm.rule "len(updatedConditions) == len(retained)"
        {message = "must have the same number of updated conditions (results) as retained operands, but got {len(updatedConditions)} and {len(retained)}"}
    irdlvm.infer "updatedConditions" = "[T('i1')] * len(retained)" {unchecked}
  }

  irdl.operation @materialize_in_destination attributes {
      irdlvm.supplies = ["verifier", "interface DestinationStyleOpInterface", "interface SubsetOpInterface"]} {
    irdlvm.rule [
      "is_memref = isa(dest, 'memref')",
      "if is_memref:",
      "    assert result == None, \"memref 'dest' implies zero results\"",
      "else:",
      "    assert isa(dest, 'tensor'), f\"'dest' must be a tensor or a memref, but got '{dest}'\"",
      "    assert result != None, \"tensor 'dest' implies exactly one tensor result\"",
      "    assert result == dest, f\"result and 'dest' types must match, but got '{result}' and '{dest}'\"",
      "assert is_memref or restrict == None, \"'restrict' is valid only for memref destinations\"",
      "assert is_memref == (writable != None), \"'writable' must be specified if and only if the destination is of memref type\"",
      "if isa(source, 'ranked') and isa(dest, 'ranked'):",
      "    assert source.rank == dest.rank, f\"rank mismatch between source and destination shape: '{source}' and '{dest}'\"",
      "assert isa(source, 'ranked') == isa(dest, 'ranked') and compatible(source, dest), f\"source/destination shapes are incompatible: '{source}' and '{dest}'\""]
  }

  // MLIR takes an unranked type to have no dimensions here.
  irdlvm.define [
    "def check_buffer(t, buffer):",
    "    shapes = [x.shape if isa(x, 'ranked') else [] for x in [t, buffer]]",
    "    assert shapes[0] == shapes[1], f\"failed to verify that specified tensor and buffer types match: the shapes do not match in '{t}' and '{buffer}'\""]

  irdl.operation @to_buffer attributes {
      irdlvm.supplies = ["predicate typesMatchAfterBufferization_op_tensor_buffer_e76b64ed"]} {
    irdlvm.rule "check_buffer(own('tensor'), buffer)"
  }

  irdl.operation @to_tensor attributes {
      irdlvm.supplies = ["predicate typesMatchAfterBufferization_op_result_buffer_5a7c8650"]} {
    irdlvm.rule "check_buffer(result, buffer)"
  }
}
