// The syntax and the rules that dlti leaves to C++.
irdl.dialect @dlti attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Key = "($key) either(string($key) | as-type($key))",
      DataLayoutEntryAttr = "($key, $value) `<` custom<Key>($key) `,` $value `>`",
      Entries = [
        "($entries) `<` list(either(",
        "  parts<#dlti.dl_entry>($entries, $key, $value)(custom<Key>($key) `=` $value) |",
        "  qualified($entries))) `>`"],
      DataLayoutSpecAttr = "($entries) custom<Entries>($entries)",
      MapAttr = "($entries) custom<Entries>($entries)",
      TargetDeviceSpecAttr = "($entries) custom<Entries>($entries)",
      TargetSystemSpecAttr = "($entries) custom<Entries>($entries)"}} {
  irdlvm.define [
    "def check_keys(entries):",
    "    keys = [entry.key for entry in entries]",
    "    assert '' not in keys, 'empty string as DLTI key is not allowed'",
    "    if not distinct(keys):",
    "        for i, key in enumerate(keys):",
    "            quote = '' if isa(key, 'type') else '\"'",
    "            assert index(keys, key) == i, f'repeated DLTI key: {quote}{key}{quote}'"]

  irdl.attribute @dl_entry attributes {irdlvm.supplies = ["interface DataLayoutEntryInterface"]}

  irdl.attribute @dl_spec attributes {irdlvm.supplies = ["verifier", "interface DataLayoutSpecInterface"]} {
    irdlvm.rule "check_keys(entries)"
  }

  irdl.attribute @map attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_keys(entries)"
  }

  irdl.attribute @target_device_spec attributes {
      irdlvm.supplies = ["verifier", "interface TargetDeviceSpecInterface"]} {
    irdlvm.rule [
      "assert entries, 'no DLTI entries provided'",
      "assert not any(isa(entry.key, 'type') for entry in entries), 'type as DLTI key is not allowed'",
      "check_keys(entries)"]
  }

  irdl.attribute @target_system_spec attributes {
      irdlvm.supplies = ["verifier", "interface TargetSystemSpecInterface"]} {
    irdlvm.rule [
      "assert entries, 'no DLTI entries provided'",
      "keys = [entry.key for entry in entries]",
      "for i, entry in enumerate(entries):",
      "    assert not isa(entry.key, 'type'), f'non-string key of DLTI system spec: {entry.key}'",
      "    assert has_trait(entry.parameters[1], 'TargetDeviceSpecInterface'), f'value associated with key \"{entry.key}\" is not a DLTI device spec'",
      "    assert index(keys, entry.key) == i, f'repeated device ID in dlti.target_system_spec: \"{entry.key}\"'"]
  }

  // What an entry may say about its key
  irdlvm.define [
    "def check_alignments(entry, value):",
    "    assert isa(value, '#builtin.dense_int_or_fp_elements') and value.type.element == T('i64'), f'expected a dense i64 elements attribute in the data layout entry {entry}'",
    "    assert prod(value.type.shape) in [1, 2], f'expected 1 or 2 elements in the data layout entry {entry}'",
    "    abi, preferred = value[0], value[-1]",
    "    is_ordered = abi <= preferred if (abi < 0) == (preferred < 0) else preferred < 0",
    "    assert is_ordered, f'preferred alignment is expected to be greater than or equal to the abi alignment in data layout entry {entry}'",

    "def check_type_entry(entry, key, value):",
    "    if isa(key, '!builtin.index'):",
    "        assert isa(value, '#builtin.integer'), f\"expected integer attribute in the data layout entry for '{key}'\"",
    "    elif isa(key, '!builtin.integer', 'float'):",
    "        check_alignments(entry, value)",
    "    else:",
    "        assert not starts_with(key.kind, '!builtin.'), f\"unexpected data layout for a built-in type: '{key}'\"",
    "        assert has_trait(key, 'DataLayoutTypeInterface'), f\"data layout specified for a type that does not support it: '{key}'\"",
    "        if isa(key, '!ptr.ptr'):",
    "            assert isa(value, '#ptr.spec'), f\"expected layout attribute for '{key}' to be a #ptr.spec attribute\"",
    "        elif starts_with(key.kind, '!llvm.'):",
    "            llvm.verify_layout_entry(key, value)",
    "        else:",
    "            undecided('the data layout entries of a type')",

    "def check_named_entry(key, value):",
    "    assert not starts_with(key, 'builtin.'), \"the 'builtin' dialect does not support identifier data layout entries\"",
    "    if key == 'dlti.endianness':",
    "        assert value in ['big', 'little'], f\"'{key}' data layout entry is expected to be either 'big' or 'little'\"",
    "    elif starts_with(key, 'dlti.'):",
    "        assert key in ['dlti.default_memory_space', 'dlti.alloca_memory_space', 'dlti.program_memory_space',",
    "                       'dlti.global_memory_space', 'dlti.stack_alignment', 'dlti.function_pointer_alignment',",
    "                       'dlti.legal_int_widths', 'dlti.mangling_mode'], f'unknown data layout entry name: {key}'"]

  // The data layout of an operation, and how it goes with those of the operations around it
  irdlvm.define [
    "def may_have_layout(op):",
    "    return isa(op, 'builtin.module') or has_trait(op, 'DataLayoutOpInterface')",

    "def layout_entries(op):",
    "    if may_have_layout(op):",
    "        for name in op.attributes.keys:",
    "            if isa(op.attributes[name], '#dlti.dl_spec'):",
    "                return list(op.attributes[name].entries)",
    "    return []",

    "def of_kind(entries, kind):",
    "    return [entry for entry in entries if entry.key.kind == kind]",

    "def combined(outer, inner):",
    "    message = 'data layout does not combine with layouts of enclosing ops'",
    "    for entry in inner:",
    "        if not isa(entry.key, 'type'):",
    "            for old in outer:",
    "                assert old.key != entry.key or old == entry, f'{message}: {entry} differs from {old}'",
    // MLIR 22 combines no two layouts of !ptr.ptr, not even equal ones.
    "    assert not (of_kind(outer, '!ptr.ptr') and of_kind(inner, '!ptr.ptr')), f'{message}: both have an entry for !ptr.ptr'",
    "    for kind in ['!llvm.ptr', '!llvm.struct']:",
    "        old, new = of_kind(outer, kind), of_kind(inner, kind)",
    "        assert not (old and new) or llvm.are_compatible_layouts(old, new), f'{message}: they differ on {kind}'",
    "    keys = [entry.key for entry in inner]",
    "    return [old for old in outer if old.key not in keys] + inner",

    "def check_data_layout(op):",
    "    entries = layout_entries(op)",
    "    for entry in entries:",
    "        if isa(entry.key, 'type'):",
    "            check_type_entry(entry, entry.key, entry.parameters[1])",
    "    for entry in entries:",
    "        if not isa(entry.key, 'type'):",
    "            check_named_entry(entry.key, entry.parameters[1])",
    "    nested = []",
    "    while op != None:",
    "        nested, op = [layout_entries(op)] + nested, op.parent",
    "    outer = []",
    "    for inner in nested:",
    "        outer = combined(outer, inner)",

    "def verify_attribute(op, name, value):",
    "    if name == 'dlti.dl_spec':",
    "        assert isa(value, '#dlti.dl_spec'), \"'dlti.dl_spec' is expected to be a #dlti.dl_spec attribute\"",
    "        if may_have_layout(op):",
    "            check_data_layout(op)",
    "    elif name == 'dlti.target_system_spec':",
    "        assert isa(value, '#dlti.target_system_spec'), \"'dlti.target_system_spec' is expected to be a #dlti.target_system_spec attribute\"",
    "    else:",
    "        assert name == 'dlti.map', f\"attribute '{name}' not supported by dialect\"",
    "        assert isa(value, '#dlti.map'), \"'dlti.map' is expected to be a #dlti.map attribute\""]
}
