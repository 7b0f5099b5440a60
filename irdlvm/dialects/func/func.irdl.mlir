irdl.dialect @func attributes {irdlvm.properties, irdlvm.summary = "Functions and calls"} {
  irdl.operation @func attributes {
      irdlvm.summary = "A named function; without a body, a declaration",
      irdlvm.traits = ["symbol", "isolated_from_above", "function_like"],
      irdlvm.interfaces = ["AffineScope", "AutomaticAllocationScope", "CallableOpInterface", "FunctionOpInterface"],
      irdlvm.default_dialect = "func",
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"} {
    %name = irdl.base "#builtin.string"
    %visibility = irdl.base "#builtin.string"
    %unit = irdl.is unit
    %signature = irdl.base "!builtin.function"
    %dictionary = irdl.base "#builtin.dictionary"
    %arg_attrs = irdlvm.each(%dictionary)
    %res_attrs = irdlvm.each(%dictionary)
    %body = irdl.region
    irdl.attributes {
      "sym_name" = %name, "function_type" = %signature, "sym_visibility" = optional %visibility,
      "arg_attrs" = optional %arg_attrs, "res_attrs" = optional %res_attrs,
      "no_inline" = optional %unit}
    irdl.regions(body: %body)
    // Most functions pass without the call.
    irdlvm.rule [
      "blocks = body.blocks",
      "if arg_attrs != None or res_attrs != None or blocks and types(blocks[0].arguments) != function_type.inputs:",
      "    ods.function(self, function_type, arg_attrs, res_attrs)"]
  }

  irdl.operation @return attributes {
      irdlvm.summary = "Leaves the function with its results",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.interfaces = ["MemRefsNormalizable", "RegionBranchTerminatorOpInterface"],
      irdlvm.parents = ["func.func"],
      irdlvm.format = "attr-dict ($operands^ `:` type($operands))?"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    irdl.operands(operands: variadic %types)
    irdlvm.rule [
      "function = self.parent.attributes",
      "wanted = function['function_type'].results",
      "if operands != wanted:",
      "    assert len(operands) == len(wanted), f\"has {len(operands)} operands, but enclosing function (@{function['sym_name']}) returns {len(wanted)}\"",
      "    for i in range(len(wanted)):",
      "        assert operands[i] == wanted[i], f\"type of return operand {i} ('{operands[i]}') doesn't match function result type ('{wanted[i]}') in function @{function['sym_name']}\""]
  }

  irdl.operation @call attributes {
      irdlvm.summary = "Calls a function by name",
      irdlvm.traits = ["call_like"],
      irdlvm.interfaces = ["CallOpInterface", "MemRefsNormalizable"],
      irdlvm.format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"} {
    %callee = irdlvm.class "flat_symbol_ref"
    %function = irdlvm.named "func.func"
    %type = irdl.any
    %inputs = irdlvm.each(%type)
    %outputs = irdlvm.each(%type)
    %dictionary = irdl.base "#builtin.dictionary"
    %dictionaries = irdlvm.each(%dictionary)
    %unit = irdl.is unit
    irdl.operands(operands: variadic %inputs)
    irdl.results(results: variadic %outputs)
    irdl.attributes {
      "callee" = %callee, "arg_attrs" = optional %dictionaries,
      "res_attrs" = optional %dictionaries, "no_inline" = optional %unit}
    irdlvm.require "symbol.callee"(%function) {message = "does not reference a valid function"}
    irdlvm.rule [
      "signature = lookup(self, callee).attributes['function_type']",
      "if operands != signature.inputs or results != signature.results:",
      "    check_call(operands, results, signature)"]
  }

  irdlvm.define [
    "def check_call(operands, results, signature):",
    "    assert len(operands) == len(signature.inputs), f'incorrect number of operands for callee: expected {len(signature.inputs)}, but got {len(operands)}'",
    "    for i, wanted in enumerate(signature.inputs):",
    "        assert operands[i] == wanted, f\"operand type mismatch: expected operand type '{wanted}', but provided '{operands[i]}' for operand number {i}\"",
    "    assert len(results) == len(signature.results), f'incorrect number of results for callee: expected {len(signature.results)}, but got {len(results)}'",
    "    for i, wanted in enumerate(signature.results):",
    "        assert results[i] == wanted, f\"result type mismatch at index {i}: expected '{wanted}', but got '{results[i]}'\""]

  irdl.operation @call_indirect attributes {
      irdlvm.summary = "Calls a function value",
      irdlvm.traits = ["call_like"],
      irdlvm.interfaces = ["CallOpInterface"],
      irdlvm.format = "$callee `(` $callee_operands `)` attr-dict `:` type($callee)"} {
    %type = irdl.any
    %inputs = irdlvm.sequence(%type)
    %outputs = irdlvm.sequence(%type)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    %dictionary = irdl.base "#builtin.dictionary"
    %dictionaries = irdlvm.each(%dictionary)
    irdl.operands(callee: %signature, callee_operands: variadic %inputs)
    irdl.results(results: variadic %outputs)
    irdl.attributes {"arg_attrs" = optional %dictionaries, "res_attrs" = optional %dictionaries}
  }

  irdl.operation @constant attributes {
      irdlvm.summary = "A named function as a value",
      irdlvm.result_names = ["f"],
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "attr-dict $value `:` type(results)"} {
    %name = irdlvm.class "flat_symbol_ref"
    %function = irdlvm.named "func.func"
    %signature = irdl.any
    irdl.results(result: %signature)
    irdl.attributes {"value" = %name}
    irdlvm.require "symbol.value"(%function) {message = "reference to undefined function"}
    irdlvm.require "symbol.value.attributes.function_type"(%signature)
        {message = "reference to function with mismatched type"}
  }
}
