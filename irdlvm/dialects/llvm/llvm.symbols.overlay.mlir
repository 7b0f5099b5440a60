// Functions, globals, and whatever else stands in a module or refers to a symbol.
irdl.dialect @llvm attributes {
    irdlvm.extends,
    irdlvm.formats = {
      // The first keyword of each of these enums may be left out.
      Keyword = "($kind) either(set($kind, '0') | $kind)",
      LLVMLinkage = "($linkage) parts<#llvm.linkage>($linkage, $kind)(either($kind | set($kind, '0')))",
      Convention = "($convention) parts<#llvm.cconv>($convention, $kind)(custom<Keyword>($kind))",
      GlobalVisibility = "($kind) either(set($kind, '0') | `hidden` set($kind, '1') | `protected` set($kind, '2'))",
      UnnamedAddr = [
        "($kind) either(",
        "  set($kind, '0') | `local_unnamed_addr` set($kind, '1') | `unnamed_addr` set($kind, '2'))"],
      GlobalKeywords = [
        "() custom<LLVMLinkage>($linkage) custom<GlobalVisibility>($visibility_)",
        "(`thread_local` $thread_local_^)? custom<UnnamedAddr>($unnamed_addr)"],
      Comdat = "($comdat) (`comdat` `(` $comdat^ `)`)?"}} {
  irdl.operation @func attributes {
      irdlvm.supplies = ["verifier", "interface FunctionOpInterface"],
      irdlvm.traits = ["function_like"],
      irdlvm.format = "custom<Keywords>() $sym_name `` custom<Signature>() custom<Clauses>() attr-dict-with-keyword ($body^)?",
      irdlvm.formats = {
        Keywords = [
          "() parts<#llvm.linkage>($linkage, $kind)(custom<Keyword>($kind))",
          "custom<GlobalVisibility>($visibility_) custom<UnnamedAddr>($unnamed_addr) custom<Convention>($CConv)"],
        Signature = [
          "() needs-body filler($arg_attrs, '{}') filler($res_attrs, '{}')",
          "parts<!llvm.func>($function_type, $result, $inputs, $is_variadic)(",
          "  `(` either(",
          "    list(argument(one($inputs)) `` `:` custom<Input>($inputs, $arg_attrs)) |",
          "    list(custom<Input>($inputs, $arg_attrs)))",
          "  custom<Ellipsis>($inputs, $is_variadic) `)`",
          "  either(set($result, '!llvm.void') | `->` either(",
          "    as-type($result) |",
          "    `(` either(set($result, '!llvm.void') | as-type($result) one(custom<AttributesOrNone>($res_attrs))) `)`)))",
          "check<check_signature>($function_type)"],
        Clauses = [
          "() (`vscale_range` `(` parts<#llvm.vscale_range>($vscale_range, $least, $most)(",
          "  wrapping($least, 'i32') `,` wrapping($most, 'i32'))^ `)`)? custom<Comdat>($comdat)"]}} {
    irdlvm.rule [
      "ods.function_of(self, function_type.params, returned(function_type), arg_attrs, res_attrs)",
      "kind = linkage_of(self)",
      "assert kind != 'common', \"functions cannot have 'common' linkage\"",
      "check_comdat(self, comdat)",
      "if not body.blocks:",
      "    assert kind in ['external', 'extern_weak'], f\"external functions must have 'external' or 'extern_weak' linkage, not '{kind}'\"",
      "else:",
      "    assert no_inline == None or always_inline == None, 'no_inline and always_inline attributes are incompatible'",
      "    assert optimize_none == None or no_inline != None, 'with optimize_none must also be no_inline'",
      "    check_parameter_types(function_type)"]
  }

  irdl.operation @return attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "function = function_around(self)",
      "signature = function.attributes['function_type'] if function != None else None",
      "if isa(signature, '!llvm.func'):",
      "    expected = signature.returnType",
      "    if isa(expected, '!llvm.void'):",
      "        assert arg == None, (None, 'expected no operands', function, 'when returning from function')",
      "    elif arg != expected:",
      "        assert arg != None, (None, f\"expected 1 operand, of type '{expected}'\", function, 'when returning from function')",
      "        assert False, (None, f\"mismatching result types: expected '{expected}', but got '{arg}'\", function, 'when returning from function')"]
  }

  irdl.operation @mlir.global attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "custom<GlobalKeywords>() (`constant` $constant^)? $sym_name `` `(` ($value^)? `)` custom<Comdat>($comdat) attr-dict custom<Type>()",
      irdlvm.formats = {Type = [
        "() either(",
        "  set($global_type, call<string_type>(or($value, 'unit'))) |",
        "  `:` as-type($global_type) (region<shown>($initializer)^)?)"]}} {
    irdlvm.rule [
      "assert may_be_global(global_type), f\"expects type to be a valid element type for an LLVM global, not '{global_type}'\"",
      "check_in_module(self)",
      "if isa(value, '#builtin.string'):",
      "    assert holds_string(global_type, value), f'requires an i8 array type of the length equal to that of the string attribute, which is {len(value)}'",
      "if isa(global_type, '!llvm.target'):",
      "    is_allowed = is_spirv(global_type) or global_type.extTypeName == 'amdgcn.named.barrier'",
      "    assert is_allowed, 'this target extension type cannot be used in a global'",
      "    assert value == None, 'global with target extension type can only be initialized with zero-initializer'",
      "kind = linkage_of(self)",
      "assert kind != 'common' or value == None or is_all_zero(value), \"expected zero value for 'common' linkage\"",
      "assert kind != 'appending' or isa(global_type, '!llvm.array'), \"expected array type for 'appending' linkage\"",
      "check_comdat(self, comdat)",
      "is_aligned = alignment == None or alignment == DYNAMIC_STRIDE or ods.is_power_of_two(alignment)",
      "assert is_aligned, 'alignment attribute is not a power of 2'",
      "for block in initializer.blocks:",
      "    given = types(block.terminator.operands)",
      "    assert given, 'initializer region cannot return void'",
      "    assert given[0] == global_type, f\"initializer region type '{given[0]}' does not match global type '{global_type}'\"",
      "    for op in block.operations:",
      "        assert has_no_effect(op), (op, 'ops with side effects not allowed in global initializers')",
      "    assert value == None, 'cannot have both initializer value and region'"]
  }

  irdl.operation @mlir.alias attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "custom<GlobalKeywords>() $sym_name attr-dict `:` as-type($alias_type) region<shown>($initializer)"} {
    irdlvm.rule [
      "assert may_be_global(alias_type), f\"expects type to be a valid element type for an LLVM global alias, not '{alias_type}'\"",
      "kind = linkage_of(self)",
      "assert kind not in ['appending', 'extern_weak', 'common'], f\"'{kind}' linkage not supported in aliases, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, external or available_externally\"",
      "assert aliasee(self) != None, 'initializer region must always return a pointer'",
      "for op in initializer.blocks[0].operations:",
      "    assert has_no_effect(op), (op, 'ops with side effects are not allowed in alias initializers')"]
  }

  irdl.operation @mlir.ifunc attributes {
      irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"],
      irdlvm.format = "custom<LLVMLinkage>($linkage) custom<GlobalVisibility>($visibility_) custom<UnnamedAddr>($unnamed_addr) $sym_name `:` $i_func_type `,` $resolver_type $resolver attr-dict"} {
    irdlvm.rule [
      "kind = linkage_of(self)",
      "assert kind not in ['available_externally', 'appending', 'extern_weak', 'common'], f\"'{kind}' linkage not supported in ifuncs, available options: private, internal, linkonce, weak, linkonce_odr, weak_odr, or external linkage\"",
      "check_resolver(self, lookup(self, resolver), resolver_type, address_space)"]
  }

  irdl.operation @mlir.addressof attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "symbol = lookup(self, global_name)",
      "is_global = isa(symbol, 'llvm.mlir.global', 'llvm.func', 'llvm.mlir.alias', 'llvm.mlir.ifunc')",
      "assert is_global, \"must reference a global defined by 'llvm.mlir.global', 'llvm.mlir.alias' or 'llvm.func' or 'llvm.mlir.ifunc'\"",
      "space = int(res.addressSpace)",
      "if isa(symbol, 'llvm.mlir.global'):",
      "    space = int(symbol.attributes['addr_space'] or 0)",
      "elif isa(symbol, 'llvm.mlir.alias') and aliasee(symbol) != None:",
      "    space = int(aliasee(symbol).type.addressSpace)",
      "assert space == res.addressSpace, f'pointer address space must match address space of the referenced global or alias, which is {space}'"]
  }

  irdl.operation @dso_local_equivalent attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "symbol = lookup(self, function_name)",
      "assert isa(symbol, 'llvm.func', 'llvm.mlir.alias'), \"must reference a global defined by 'llvm.func' or 'llvm.mlir.alias'\"",
      "for op in operations_in(symbol) if isa(symbol, 'llvm.mlir.alias') else []:",
      "    if isa(op, 'llvm.mlir.addressof'):",
      "        assert not isa(lookup(self, op.attributes['global_name']), 'llvm.mlir.global'), 'must reference an alias to a function'",
      "assert linkage_of(symbol) != 'extern_weak', \"target function with 'extern_weak' linkage not allowed\""]
  }

  irdl.operation @blockaddress attributes {irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "function = lookup(self, block_addr.function)",
      "is_there = isa(function, 'llvm.func') and block_addr.tag in block_tags(function)",
      "assert is_there, 'expects an existing block label target in the referenced function'"]
  }

  irdl.operation @blocktag {
    irdlvm.rule [
      "function = function_around(self)",
      "is_first = function == None or first(['llvm.blocktag', function.order, tag], self.order) == self.order",
      "assert is_first, f\"duplicate block tag '{int(tag.id)}' in the same function: \""]
  }

  irdl.operation @comdat attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for op in body.blocks[0].operations:",
      "    assert isa(op, 'llvm.comdat_selector'), (op, 'only comdat selector symbols can appear in a comdat region')"]
  }

  irdl.operation @mlir.global_ctors attributes {irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"]} {
    irdlvm.rule "check_structors(self, 'ctors', ctors, priorities, data)"
  }

  irdl.operation @mlir.global_dtors attributes {irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"]} {
    irdlvm.rule "check_structors(self, 'dtors', dtors, priorities, data)"
  }

  irdl.operation @linker_options attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_in_module(self)"
  }

  irdl.operation @module_flags attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_in_module(self)"
    irdlvm.rule "all(isa(flag, '#llvm.mlir.module_flag') for flag in flags)" {message = "expected a module flag attribute"}
  }

  irdlvm.define [
    "def returned(signature):",
    "    return [] if isa(signature.returnType, '!llvm.void') else [signature.returnType]",

    "def check_signature(signature):",
    "    for t in signature.params:",
    "        assert is_type(t), f\"failed to construct function type: expected LLVM type for function arguments, not '{t}'\"",
    "    assert is_type(signature.returnType), f\"failed to construct function type: expected LLVM type for function results'{signature.returnType}'\"",

    "def function_around(operation):",
    "    function = operation.parent",
    "    while function != None and not isa(function, 'llvm.func'):",
    "        function = function.parent",
    "    return function",

    "def operations_in(operation):",
    "    own = [op for region in operation.regions for block in region.blocks for op in block.operations]",
    "    return own + [inner for op in own if op.regions for inner in operations_in(op)]",

    "@cache",
    "def block_tags(function):",
    "    return [op.attributes['tag'] for op in operations_in(function) if isa(op, 'llvm.blocktag')]",

    "def is_defined(function):",
    "    return any(region.blocks for region in function.regions)",

    "@cache",
    "def check_parameter_types(signature):",
    "    for i, t in enumerate(signature.params):",
    "        assert is_type(t), f\"entry block argument #{i} is not of LLVM type, but '{t}'\"",

    "def linkage_of(symbol): return linkage_name(symbol.attributes['linkage'])",

    "@cache",
    "def linkage_name(linkage):",
    "    return [",
    "        'external', 'available_externally', 'linkonce', 'linkonce_odr', 'weak', 'weak_odr', 'appending',",
    "        'internal', 'private', 'extern_weak', 'common'][linkage.linkage if isa(linkage, '#llvm.linkage') else 0]",

    // The pointer that an alias gives. Without one it is None, and the alias has its own error.
    "def aliasee(alias):",
    "    ends = [block.terminator for region in alias.regions for block in region.blocks]",
    "    given = ends[0].operands if ends and ends[0] != None else []",
    "    return given[0] if given and isa(given[0].type, '!llvm.ptr') else None",

    // It is followed through aliases for as long as each gives a plain address.
    "def check_resolver(operation, function, t, space):",
    "    seen = []",
    "    while isa(function, 'llvm.mlir.alias') and function not in seen:",
    "        seen += [function]",
    "        address = aliasee(function)",
    "        if address == None or not isa(address.owner, 'llvm.mlir.addressof'):",
    "            return True",
    "        function = lookup(operation, address.owner.attributes['global_name'])",
    "    assert isa(function, 'llvm.func'), 'must have a function resolver'",
    "    assert is_defined(function) and linkage_of(function) != 'available_externally', 'resolver must be a definition'",
    "    assert isa(function.attributes['function_type'].returnType, '!llvm.ptr'), 'resolver must return a pointer'",
    "    assert isa(t, '!llvm.ptr') and t.addressSpace == int(space), 'resolver has incorrect type'",

    "def check_in_module(operation):",
    "    parent = operation.parent",
    "    is_module = parent == None or (has_trait(parent, 'symbol_table') and has_trait(parent, 'isolated_from_above'))",
    "    assert is_module, 'must appear at the module level'",

    "def check_comdat(operation, comdat):",
    "    assert comdat == None or isa(lookup(operation, comdat), 'llvm.comdat_selector'), f'expected comdat symbol, which {comdat} is not'",

    "def has_no_effect(op):",
    "    return effects(op) == [] or (isa(op, 'llvm.inline_asm') and op.attributes['has_side_effects'] == None)",

    "def is_all_zero(value):",
    "    return all(is_all_zero(x) for x in value) if isa(value, '#builtin.array') else is_zero(value)",

    "def string_type(value):",
    "    assert isa(value, '#builtin.string'), 'type can only be omitted for string globals'",
    "    return build('!llvm.array', T('i8'), build('#builtin.integer', len(value), T('ui64')))",

    "def holds_string(t, text):",
    "    if not isa(t, '!llvm.array') or not isa(t.elementType, '!builtin.integer'):",
    "        return False",
    "    return t.elementType.width == 8 and t.numElements == len(text)",

    "def check_structors(operation, title, functions, priorities, data):",
    "    assert all(isa(x, 'flat_symbol_ref', '#llvm.zero') for x in data), 'data element must be symbol or #llvm.zero'",
    "    assert len(functions) == len(priorities) == len(data), f'{title}, priorities, and data must have the same number of elements'",
    "    for name in functions:",
    "        function = lookup(operation, name)",
    "        assert isa(function, 'llvm.func'), f\"'{name.path[0]}' does not reference a valid LLVM function\"",
    "        assert is_defined(function), f\"'{name.path[0]}' does not have a definition\""]
}
