// LLVM's attributes, apart from debug information.
irdl.dialect @llvm attributes {irdlvm.extends} {
  irdl.attribute @alias_scope attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "isa(id, '#builtin.string', '#builtin.distinct')"
        {message = "id of an alias scope must be a StringAttr or a DistrinctAttr"}
  }

  irdl.attribute @constant_range attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.formats = {ConstantRangeAttr = [
        "($lower, $upper) `<` type($lower) `,` let($wide? = call<if_wide>(type($lower)))(",
        "  set($wide, call<if_wide>(type($lower)))",
        "  (ref($wide)^ untyped($lower, type($lower)) `,` untyped($upper, type($lower))) :",
        "  (wrapping($lower, type($lower)) `,` wrapping($upper, type($lower)))?) `>`"]}} {
    irdlvm.rule "lower.type.width == upper.type.width"
        {message = "expected lower and upper to have matching bitwidths but got {lower.type.width} vs. {upper.type.width}"}
  }

  irdl.attribute @mlir.module_flag attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "if key == 'CG Profile':",
      "    are_entries = isa(value, '#builtin.array') and all(isa(x, '#llvm.cgprofile_entry') for x in value)",
      "    assert are_entries, \"'CG Profile' key expects an array of '#llvm.cgprofile_entry'\"",
      "elif key == 'ProfileSummary':",
      "    assert isa(value, '#llvm.profile_summary'), \"'ProfileSummary' key expects a '#llvm.profile_summary' attribute\"",
      "else:",
      "    is_plain = isa(value, '#builtin.integer', '#builtin.string')",
      "    assert is_plain, f\"only integer and string values are currently supported for unknown key '\\\"{key}\\\"'\""]
  }

  irdl.attribute @target_features attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for feature in features:",
      "    assert feature, 'target features can not be null or empty'",
      "    assert feature[:1] in ['+', '-'], \"target features must start with '+' or '-'\"",
      "    assert ',' not in feature, \"target features can not contain ','\""]
  }

  irdl.attribute @tbaa_type_desc attributes {
      irdlvm.formats = {LLVM_TBAAMemberAttrArray = "($members) ` ` `{` `` list<some>($members) `` `}`"}}

  irdlvm.constraint @isa_TBAANodeAttr attributes {irdlvm.summary = "a TBAA root or type descriptor"} {
    %root = irdl.base @llvm::@tbaa_root
    %descriptor = irdl.base @llvm::@tbaa_type_desc
    %node = irdl.any_of(%root, %descriptor)
    irdlvm.yield %node
  }

  irdlvm.define [
    "def if_wide(t):",
    "    return t if isa(t, '!builtin.integer') and t.width > 64 else None"]

  // On a function's arguments and results.
  irdlvm.define [
    "def verify_argument_attribute(function, name, value, number):",
    "    signature = function.attributes['function_type']",
    "    inputs = signature.params if isa(signature, '!llvm.func') else signature.inputs",
    "    return number >= len(inputs) or check_parameter(name, value, inputs[number])",

    "def verify_result_attribute(function, name, value, number):",
    "    signature = function.attributes['function_type']",
    "    results = returned(signature) if isa(signature, '!llvm.func') else signature.results",
    "    if number >= len(results):",
    "        return True",
    "    assert not isa(results[number], '!llvm.void'), 'cannot attach result attributes to functions with a void return'",
    "    assert name not in [",
    "        'llvm.allocalign', 'llvm.allocptr', 'llvm.byval', 'llvm.byref', 'llvm.inalloca', 'llvm.nest',",
    "        'llvm.nocapture', 'llvm.nofree', 'llvm.preallocated', 'llvm.readnone', 'llvm.readonly',",
    "        'llvm.returned', 'llvm.alignstack', 'llvm.sret', 'llvm.writeonly'",
    "    ], f'\"{name}\" is not a valid result attribute'",
    "    return check_parameter(name, value, results[number])",

    // A type that is yet to be lowered may become anything, so it is not checked.
    "def check_parameter(name, value, t):",
    "    if name in ['llvm.noundef', 'llvm.inreg', 'llvm.returned']:",
    "        return check_unit(name, value)",
    "    if name in ['llvm.signext', 'llvm.zeroext']:",
    "        check_unit(name, value)",
    "        assert isa(t, '!builtin.integer') or not is_type(t), f'\"{name}\" attribute attached to non-integer LLVM type'",
    "        return True",
    "    if name in ['llvm.noalias', 'llvm.readonly', 'llvm.readnone', 'llvm.writeonly', 'llvm.nest',",
    "                'llvm.nocapture', 'llvm.nofree', 'llvm.nonnull']:",
    "        check_unit(name, value)",
    "    elif name in ['llvm.align', 'llvm.dereferenceable', 'llvm.dereferenceable_or_null', 'llvm.alignstack']:",
    "        assert isa(value, '#builtin.integer'), f'\"{name}\" should be an integer attribute'",
    "        if name == 'llvm.alignstack':",
    "            return True",
    "    elif name in ['llvm.sret', 'llvm.byval', 'llvm.byref', 'llvm.elementtype', 'llvm.inalloca', 'llvm.preallocated']:",
    "        assert isa(value, 'type'), f'\"{name}\" should be a type attribute'",
    "    else:",
    "        return True",
    "    assert isa(t, '!llvm.ptr') or not is_type(t), f'\"{name}\" attribute attached to non-pointer LLVM type'",

    "def check_unit(name, value):",
    "    assert isa(value, '#builtin.unit'), f'\"{name}\" should be a unit attribute'"]
}
