// Calls, branches and exceptions.
irdl.dialect @llvm attributes {
    irdlvm.extends,
    irdlvm.formats = {
      Callee = [
        "() either($callee `` `(` list($callee_operands) `)` | one($callee_operands) `` `(` list($callee_operands) `)`)"],
      VarArg = "() (`vararg` `(` as-type($var_callee_type)^ `)`)?",
      Bundles = [
        "() (` ` `[` list(string($op_bundle_tags) `` `(`",
        "  segment($op_bundle_sizes, $op_bundle_operands, ($op_bundle_operands^ `:` type($op_bundle_operands))?)",
        "`)`)^ `]`)?"],
      CalleeType = [
        "() `:` (ref($callee)^) : (one(type($callee_operands)) `,`)?",
        "custom<CallType>(type($callee_operands), type($result))"],
      CallType = [
        "($inputs, $result) filler($arg_attrs, '{}') filler($res_attrs, '{}')",
        "` ` `(` list($inputs custom<AttributesOrNone>($arg_attrs)) `)`",
        "`->` either(one($result) | `(` list($result custom<AttributesOrNone>($res_attrs)) `)`)",
        "check<check_call_result>(or($result, 'unit'))"]}} {
  irdl.operation @call attributes {
      irdlvm.supplies = ["verifier", "interface SymbolUserOpInterface"],
      irdlvm.format = "custom<Convention>($CConv) custom<Tail>() custom<Callee>() custom<VarArg>() custom<Bundles>() attr-dict custom<CalleeType>()",
      irdlvm.formats = {Tail = "() parts<#llvm.tailcallkind>($TailCallKind, $kind)(custom<Keyword>($kind))"}} {
    irdlvm.rule [
      "if op_bundle_sizes or op_bundle_tags:",
      "    check_bundles(op_bundle_sizes, op_bundle_tags)",
      "if var_callee_type != None:",
      "    check_variadic_type(var_callee_type, callee_operands[callee == None :], result)",
      "if callee == None:",
      "    given = callee_operands + op_bundle_operands",
      "    assert given, 'must have either a `callee` attribute or at least an operand'",
      "    assert isa(given[0], '!llvm.ptr'), f\"indirect call expects a pointer as callee: '{given[0]}'\"",
      "else:",
      "    target = lookup(self, callee)",
      "    if isa(target, 'llvm.func'):",
      "        signature = target.attributes['function_type']",
      "        if isa(self.location, '#builtin.unknown_loc'):",
      "            check_debug_location(self, target)",
      "    else:",
      "        assert target != None, f\"'{callee.path[0]}' does not reference a symbol in the current scope\"",
      "        assert isa(target, 'llvm.mlir.ifunc'), f\"'{callee.path[0]}' does not reference a valid LLVM function or IFunc\"",
      "        signature = target.attributes['i_func_type']",
      "    assert isa(signature, '!llvm.func'), f\"callee does not have a functional type: '{signature}'\"",
      "    assert not signature.varArg or var_callee_type != None, 'missing var_callee_type attribute for vararg call'",
      "    if callee_operands != signature.params:",
      "        check_arguments(signature, callee_operands)",
      "    expected = signature.returnType",
      "    if isa(expected, '!llvm.void'):",
      "        assert result == None, 'calling function with void result must not produce values'",
      "    else:",
      "        assert result != None, f\"expected function call to produce a value, of type '{expected}'\"",
      "        assert result == expected, f\"result type mismatch: '{result}' != '{expected}'\""]
  }

  irdl.operation @call_intrinsic attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "$intrin `` `(` $args `)` custom<Bundles>() attr-dict `:` custom<CallType>(type($args), type($results))"} {
    irdlvm.rule "starts_with(intrin, 'llvm.')" {message = "intrinsic name must start with 'llvm.'"}
    irdlvm.rule "check_bundles(op_bundle_sizes, op_bundle_tags)"
  }

  irdl.operation @intr.assume attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "$cond custom<Bundles>() `:` type($cond) attr-dict"} {
    irdlvm.rule "check_bundles(op_bundle_sizes, op_bundle_tags)"
  }

  irdl.operation @inline_asm attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "tail_call_kind != T('#llvm.tailcallkind<musttail>')"
        {message = "tail call kind 'musttail' is not supported by this operation"}
  }

  // MLIR does not look at the callee of an invoke. Its weights may leave out that of unwinding.
  irdl.operation @invoke attributes {
      irdlvm.supplies = ["verifier", "interface BranchOpInterface", "interface WeightedBranchOpInterface"],
      irdlvm.format = "custom<Convention>($CConv) custom<Callee>() custom<Destinations>() custom<VarArg>() custom<Bundles>() attr-dict custom<CalleeType>()",
      irdlvm.formats = {Destinations = [
        "() `to` $normalDest custom<PassedValues>($normalDestOperands)",
        "`unwind` $unwindDest custom<PassedValues>($unwindDestOperands)"]}} {
    irdlvm.rule [
      "ods.passes(0, normalDestOperands, normalDest)",
      "ods.passes(1, unwindDestOperands, unwindDest)",
      "check_weights(branch_weights, 2)",
      "if var_callee_type != None:",
      "    check_variadic_type(var_callee_type, callee_operands[callee == None :], result)",
      "check_handler(unwindDest)",
      "check_bundles(op_bundle_sizes, op_bundle_tags)"]
  }

  // A clause is a filter if its type is an array, whichever keyword it has.
  irdl.operation @landingpad attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "(`cleanup` $cleanup^)? custom<Clauses>() no-attr-dict `:` type($res)",
      irdlvm.formats = {Clauses = [
        "() list(` ` `(` let($word = call<clause_word>(one(type($operand1))))(keyword($word, `catch`, `filter`))",
        "  $operand1 `:` type($operand1) `)`, ``)"]}} {
    irdlvm.rule [
      "function = function_around(self)",
      "if function != None:",
      "    assert is_exception_type(function, res), (function, \"'llvm.landingpad' should have a consistent result type inside a function\")",
      "    assert function.attributes['personality'] != None, 'llvm.landingpad needs to be in a function with a personality'",
      "assert cleanup != None or operand1, 'landingpad instruction expects at least one clause or cleanup attribute'",
      "for i, clause in enumerate(values(operand1)):",
      "    if isa(clause.type, '!llvm.array'):",
      "        continue",
      "    if isa(clause.owner, 'llvm.bitcast'):",
      "        assert isa(clause.owner.operands[0].owner, 'llvm.mlir.addressof'), (",
      "            None, 'constant clauses expected', clause.owner, 'global addresses expected as operand to bitcast used in clauses for landingpad')",
      "    else:",
      "        assert isa(clause.owner, 'llvm.mlir.zero', 'llvm.mlir.addressof'), f'clause #{i} is not a known constant - null, addressof, bitcast'"]
  }

  irdl.operation @resume {
    irdlvm.rule [
      "function = function_around(self)",
      "if function != None:",
      "    assert is_exception_type(function, value), (function, \"'llvm.resume' should have a consistent input type inside a function\")"]
  }

  irdl.operation @br attributes {irdlvm.supplies = ["interface BranchOpInterface"]} {
    irdlvm.rule "ods.passes(0, destOperands, dest)"
  }

  irdl.operation @cond_br attributes {
      irdlvm.supplies = ["interface BranchOpInterface", "interface WeightedBranchOpInterface"]} {
    irdlvm.rule [
      "ods.passes(0, trueDestOperands, trueDest)",
      "ods.passes(1, falseDestOperands, falseDest)",
      "if branch_weights:",
      "    check_weights(branch_weights, 2)"]
  }

  irdl.operation @switch attributes {
      irdlvm.supplies = ["verifier", "interface BranchOpInterface", "interface WeightedBranchOpInterface"],
      irdlvm.formats = {SwitchOpCases = [
        "($flag, $values, $cases, $operands, $types) `[` list(",
        "  `\\n` ` ` ` ` wrapping($values, $flag) `` `:` $cases",
        "  segment($case_operand_segments, $operands, custom<PassedValues>($operands))) `\\n` `]`"]}} {
    irdlvm.rule [
      "ods.passes(0, defaultOperands, defaultDestination)",
      "passes_segments(1, case_operand_segments, caseOperands, caseDestinations)",
      "check_weights(branch_weights, 1 + len(caseDestinations))",
      "count = 0 if case_values == None else len(case_values)",
      "assert count == len(caseDestinations), 'expects number of case values to match number of case destinations'",
      "assert case_values == None or case_values.type.element == value, 'expects case value type to match condition value type'"]
  }

  irdl.operation @indirectbr attributes {
      irdlvm.supplies = ["interface BranchOpInterface"],
      irdlvm.formats = {IndirectBrOpSucessors = [
        "($address, $blocks, $operands, $types) `[` list(",
        "  `\\n` $blocks segment($indbr_operand_segments, $operands, custom<PassedValues>($operands))) `\\n` `]`"]}} {
    irdlvm.rule "passes_segments(0, indbr_operand_segments, succOperands, successors)"
  }

  irdlvm.define [
    "def check_call_result(result):",
    "    assert not isa(result, '!llvm.void'), 'expected a non-void result type'",

    "def check_arguments(signature, given):",
    "    count = len(signature.params)",
    "    if signature.varArg:",
    "        assert len(given) >= count, f'incorrect number of operands ({len(given)}) for varargs callee (expecting at least: {count})'",
    "    else:",
    "        assert len(given) == count, f'incorrect number of operands ({len(given)}) for callee (expecting: {count})'",
    "    for i, expected in enumerate(signature.params):",
    "        assert given[i] == expected, f\"operand type mismatch for operand {i}: '{given[i]}' != '{expected}'\"",

    "def check_variadic_type(signature, given, result):",
    "    assert signature.varArg, 'expected var_callee_type to be a variadic function type'",
    "    assert len(signature.params) <= len(given), f'expected var_callee_type to have at most {len(given)} parameters'",
    "    for expected, found in zip(signature.params, given):",
    "        assert expected == found, f\"var_callee_type parameter type mismatch: '{expected}' != '{found}'\"",
    "    if result == None:",
    "        assert isa(signature.returnType, '!llvm.void'), 'expected var_callee_type to return void'",
    "    else:",
    "        assert result == signature.returnType, f\"var_callee_type return type mismatch: '{signature.returnType}' != '{result}'\"",

    "def check_bundles(lengths, tags):",
    "    tags = tags or []",
    "    assert all(isa(tag, '#builtin.string') for tag in tags), 'operand bundle tag must be a StringAttr'",
    "    assert len(lengths) == len(tags), f'expected {len(lengths)} operand bundle tags, but actually got {len(tags)}'",

    "def has_subprogram(location):",
    "    if isa(location, '#builtin.fused_loc') and isa(location.metadata, '#llvm.di_subprogram'):",
    "        return True",
    "    return location != None and any(has_subprogram(inner) for inner in location.locations)",

    "def check_debug_location(call, callee):",
    "    caller = call.parent",
    "    while caller != None and not has_trait(caller, 'function_like'):",
    "        caller = caller.parent",
    "    if caller != None and is_defined(callee) and has_subprogram(caller.location):",
    "        assert not has_subprogram(callee.location), 'inlinable function call in a function with a DISubprogram location must have a debug location'",

    "@cache",
    "def check_handler(block):",
    "    inside = block.operations",
    "    assert inside, 'must have at least one operation in unwind destination'",
    "    assert isa(inside[0], 'llvm.landingpad'), 'first operation in unwind destination should be a llvm.landingpad operation'",

    "def clause_word(t):",
    "    return 'filter' if isa(t, '!llvm.array') else 'catch'",

    "def is_exception_type(function, t):",
    "    return first(['llvm.landingpad', function.order], t) == t",

    "def check_weights(weights, count):",
    "    if weights:",
    "        assert len(weights) == count, f'expects number of branch weights to match number of successors: {len(weights)} vs {count}'",
    "        assert any(weights), 'branch weights cannot all be zero'",

    "def passes_segments(first_number, lengths, given, blocks):",
    "    assert len(lengths) >= len(blocks), f'has {len(blocks)} destinations, but operands for {len(lengths)}'",
    "    start = 0",
    "    for i, block in enumerate(blocks):",
    "        ods.passes(first_number + i, given[start : start + lengths[i]], block)",
    "        start += lengths[i]"]
}
