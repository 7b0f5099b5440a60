// The rules that emitc's operations leave to C++, but for those of `expression` and `do`.
irdl.dialect @emitc attributes {irdlvm.extends} {
  irdlvm.define [
    "def is_integer_like(t):",
    "    is_integer = isa(t, '!builtin.integer') and ods.is_emitc_type(t)",
    "    return is_integer or is_pointer_wide(t) or isa(t, '!builtin.index', '!emitc.opaque')",

    "def is_pointer_wide(t):",
    "    return isa(t, '!emitc.size_t', '!emitc.ssize_t', '!emitc.ptrdiff_t')",

    "def is_castable(t):",
    "    return is_integer_like(t) or isa(t, 'float', '!emitc.ptr')",

    "def check_initializer(value, t):",
    "    assert not isa(value, '#builtin.string'), 'string attributes are not supported, use #emitc.opaque instead'",
    "    if not isa(value, '#emitc.opaque'):",
    "        fits = value.type == t or (is_pointer_wide(t) and value.type == T('index'))",
    "        assert fits, f\"requires attribute to either be an #emitc.opaque attribute or it's type ('{value.type}') to match the op's result type ('{t}')\"",

    "def named(op, reference, kind):",
    "    found = lookup(op, reference)",
    "    return found.attributes if found != None and found.name == kind else None"]

  // Values
  irdl.operation @constant attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_initializer(value, result)"
    irdlvm.rule "value != T('#emitc.opaque<\"\">')" {message = "value must not be empty"}
  }

  irdl.operation @variable attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "check_initializer(value, result.valueType if isa(result, '!emitc.lvalue') else result)"
  }

  irdl.operation @literal attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "len(value) > 0" {message = "value must not be empty"}
  }

  irdl.operation @assign attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "values(var).owner != None" {message = "cannot assign to block argument"}
    irdlvm.rule "value == var.valueType"
        {message = "requires value's type ('{value}') to match variable's type ('{var.valueType}')"}
  }

  // Their constraints say all that the verifiers do.
  irdl.operation @pointers attributes {
      irdlvm.amends = ["address_of", "dereference"], irdlvm.supplies = ["verifier"]}

  irdl.operation @apply attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert applicableOperator, 'applicable operator must not be empty'",
      "assert applicableOperator in ['&', '*'], 'applicable operator is illegal'",
      "if applicableOperator == '&':",
      "    assert isa(operand, '!emitc.lvalue'), 'operand type must be an lvalue when applying `&`'",
      "    assert isa(result, '!emitc.ptr'), 'result type must be a pointer when applying `&`'",
      "else:",
      "    assert isa(operand, '!emitc.ptr'), 'operand type must be a pointer when applying `*`'"]
  }

  irdl.operation @add attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "others = [t for t in [lhs, rhs] if not isa(t, '!emitc.ptr')]",
      "assert others, 'requires that at most one operand is a pointer'",
      "assert len(others) == 2 or isa(others[0], '!builtin.integer', '!emitc.opaque'), 'requires that one operand is an integer or of opaque type if the other is a pointer'"]
  }

  irdl.operation @sub attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if isa(rhs, '!emitc.ptr'):",
      "    assert isa(lhs, '!emitc.ptr'), 'rhs can only be a pointer if lhs is a pointer'",
      "    assert isa(result, '!builtin.integer', '!emitc.ptrdiff_t', '!emitc.opaque'), 'requires that the result is an integer, ptrdiff_t or of opaque type if lhs and rhs are pointers'",
      "elif isa(lhs, '!emitc.ptr'):",
      "    assert isa(rhs, '!builtin.integer', '!emitc.opaque'), 'requires that rhs is an integer, pointer or of opaque type if lhs is a pointer'"]
  }

  irdl.operation @cast attributes {irdlvm.supplies = ["interface CastOpInterface"]} {
    irdlvm.rule [
      "if isa(source, '!emitc.array'):",
      "    lengths = source.parameters[0]",
      "    fits = isa(dest, '!emitc.ptr') and dest.pointee == source.elementType and len(lengths) == 1 and lengths[0] > 0",
      "else:",
      "    fits = is_castable(source) and is_castable(dest)",
      "memref.check_cast(fits, source, dest)"]
  }

  irdl.operation @subscript attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if isa(value, '!emitc.array'):",
      "    rank = len(value.parameters[0])",
      "    assert len(indices) == rank, f'on array operand requires number of indices ({len(indices)}) to match the rank of the array type ({rank})'",
      "    for i, t in enumerate(indices):",
      "        assert is_integer_like(t), f\"on array operand requires index operand {i} to be integer-like, but got '{t}'\"",
      "    assert value.elementType == result.valueType, f\"on array operand requires element type ('{value.elementType}') and result type ('{result.valueType}') to match\"",
      "elif isa(value, '!emitc.ptr'):",
      "    assert len(indices) == 1, f'on pointer operand requires one index operand, but got {len(indices)}'",
      "    assert is_integer_like(indices[0]), f\"on pointer operand requires index operand to be integer-like, but got '{indices[0]}'\"",
      "    assert value.pointee == result.valueType, f\"on pointer operand requires pointee type ('{value.pointee}') and result type ('{result.valueType}') to match\""]
  }

  // With operands, `{}` is a place for one, and `{{` a brace.
  irdl.operation @verbatim attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "at, places = 0, 0",
      "while fmtArgs and at < len(value):",
      "    pair = value[at:at + 2]",
      "    if pair[:1] == '{':",
      "        assert pair in ['{{', '{}'], \"expected '}' after unescaped '{'\"",
      "        places += pair == '{}'",
      "        at += 1",
      "    at += 1",
      "assert places == len(fmtArgs), 'requires operands for each placeholder in the format string'"]
  }

  // Functions
  irdl.operation @func attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert not any(isa(t, '!emitc.lvalue') for t in function_type.inputs), 'cannot have lvalue type as argument'",
      "assert len(function_type.results) <= 1, f'requires zero or exactly one result, but has {len(function_type.results)}'",
      "assert not any(isa(t, '!emitc.array') for t in function_type.results), 'cannot return array type'"]
  }

  irdl.operation @return attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "name, wanted = self.parent.attributes['sym_name'], self.parent.attributes['function_type'].results",
      "assert len(self.operands) == len(wanted), f'has {len(self.operands)} operands, but enclosing function (@{name}) returns {len(wanted)}'",
      "assert not wanted or operand == wanted[0], f\"type of the return operand ('{operand}') doesn't match function result type ('{wanted[0]}') in function @{name}\""]
  }

  irdl.operation @call attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "function = named(self, callee, 'emitc.func')",
      "assert function != None, f\"'{callee.path[0]}' does not reference a valid function\"",
      "func.check_call(operands, result, function['function_type'])"]
  }

  irdl.operation @declare_func attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule "named(self, sym_name, 'emitc.func') != None"
        {message = "'{sym_name.path[0]}' does not reference a valid function"}
  }

  irdl.operation @call_opaque attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert callee, 'callee must not be empty'",
      "for x in args or []:",
      "    if isa(x, '#builtin.integer') and x.type == T('index'):",
      "        assert 0 <= x < len(operands), 'index argument is out of range'",
      "    assert not isa(x, '#builtin.array'), 'array argument has no type'",
      "for x in template_args or []:",
      "    assert isa(x, 'type', '#builtin.integer', '#builtin.float', '#emitc.opaque'), 'template argument has invalid type'",
      "assert not any(isa(t, '!emitc.array') for t in result), 'cannot return array type'"]
  }

  // Globals and fields
  irdl.operation @global attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "t = own('type')",
      "assert ods.is_emitc_type(t), 'expected valid emitc type'",
      "if initial_value != None and not isa(initial_value, '#emitc.opaque'):",
      "    check_initial_value(initial_value)",
      "    is_elements = isa(initial_value, 'elements')",
      "    assert not is_elements or isa(t, '!emitc.array'), f\"expected array type, but got '{t}'\"",
      "    assert initial_value.type == (initial_type(t) if is_elements else t), f\"initial value expected to be of type '{t}', but was of type '{initial_value.type}'\"",
      "assert static_specifier == None or extern_specifier == None, 'cannot have both static and extern specifiers'"]
  }

  irdl.operation @get_global attributes {irdlvm.supplies = ["interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "found = named(self, name, 'emitc.global')",
      "assert found != None, f\"'{name.path[0]}' does not reference a valid emitc.global\"",
      "t = found['type']",
      "if isa(t, '!emitc.array'):",
      "    assert result == t, f\"on array type expects result type '{result}' to match type '{t}' of the global {name}\"",
      "else:",
      "    assert isa(result, '!emitc.lvalue'), f'on non-array type expects result type to be an lvalue type for the global {name}'",
      "    assert result.valueType == t, f\"on non-array type expects result inner type '{result.valueType}' to match type '{t}' of the global {name}\""]
  }

  irdl.operation @field attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert ods.is_emitc_type(own('type')), 'expected valid emitc type'",
      "assert self.parent != None and isa(self.parent, 'emitc.class'), 'field must be nested within an emitc.class operation'",
      "assert sym_name, 'field must have a non-empty symbol name'"]
  }

  irdl.operation @get_field attributes {irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"]} {
    irdlvm.rule [
      "outer = self.parent",
      "while outer != None and not isa(outer, 'emitc.class'):",
      "    outer = outer.parent",
      "assert outer != None, ' must be nested within an emitc.class operation'",
      "found = named(self, field_name, 'emitc.field')",
      "assert found != None, f\"field '{field_name}' not found in the class\"",
      "assert result == found['type'], f\"result type '{result}' does not match field '{field_name}' type '{found['type']}'\""]
  }

  // Control flow. A yield hands nothing on, so RegionBranchOpInterface has nothing to check.
  irdl.operation @if attributes {irdlvm.supplies = ["interface RegionBranchOpInterface"]}

  irdl.operation @for attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "arguments = region.blocks[0].arguments",
      "assert len(arguments) == 1, 'expected body to have a single block argument for the induction variable'",
      "assert arguments[0].type == lowerBound, 'expected induction variable to be same type as bounds and step'"]
  }

  irdl.operation @switch attributes {irdlvm.supplies = ["verifier", "interface RegionBranchOpInterface"]} {
    irdlvm.rule [
      "assert len(cases) == len(caseRegions), f'has {len(caseRegions)} case regions but {len(cases)} case values'",
      "if not distinct(cases):",
      "    for i, n in enumerate(cases):",
      "        assert index(cases, n) == i, f'has duplicate case value: {int(n)}'"]
  }

  irdl.operation @yield attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if result == None:",
      "    assert not self.parent.results, 'does not yield a value to be returned by parent'",
      "else:",
      "    assert self.parent.results or isa(self.parent, 'emitc.do'), 'yields a value not returned by parent'"]
  }
}
