irdl.dialect @func attributes {irdlvm.properties, irdlvm.summary = "Functions and calls"} {
  irdl.operation @func attributes {
      irdlvm.summary = "A named function; without a body, a declaration",
      irdlvm.traits = ["symbol", "isolated_from_above", "function_like"],
      irdlvm.default_dialect = "func",
      irdlvm.format = "custom<Visibility>($sym_visibility) $sym_name `` custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword ($body^)?"} {
    %name = irdl.base "#builtin.string"
    %visibility = irdl.base "#builtin.string"
    %unit = irdl.is unit

    %input_count = irdl.any
    %output_count = irdl.any
    %type = irdl.any
    %input_types = irdlvm.sequence(%type)
    %counted_inputs = irdlvm.length(%input_count)
    %inputs = irdl.all_of(%input_types, %counted_inputs)
    %outputs = irdlvm.length(%output_count)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>

    %dictionary = irdl.base "#builtin.dictionary"
    %prefixed = irdl.c_pred "func.only_dialect_attributes"
    %entry = irdl.all_of(%dictionary, %prefixed)
    %entries = irdlvm.each(%entry)
    %one_per_input = irdlvm.length(%input_count)
    %one_per_output = irdlvm.length(%output_count)
    %arg_attrs = irdl.all_of(%entries, %one_per_input)
    %res_attrs = irdl.all_of(%entries, %one_per_output)

    %body = irdl.region
    irdl.attributes {
      "sym_name" = %name, "function_type" = %signature, "sym_visibility" = optional %visibility,
      "arg_attrs" = optional %arg_attrs, "res_attrs" = optional %res_attrs,
      "no_inline" = optional %unit}
    irdl.regions(body: %body)
    irdlvm.require "self.arguments.0"(%inputs)
        {message = "entry block arguments must match the function signature"}
  }

  irdl.operation @return attributes {
      irdlvm.summary = "Leaves the function with its results",
      irdlvm.traits = ["terminator", "pure", "return_like"],
      irdlvm.parents = ["func.func"],
      irdlvm.format = "attr-dict ($operands^ `:` type($operands))?"} {
    %type = irdl.any
    %inputs = irdl.any
    %outputs = irdlvm.sequence(%type)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    irdl.operands(operands: variadic %outputs)
    irdlvm.require "parent.attributes.function_type"(%signature)
        {message = "must return the results of the enclosing function"}
  }

  irdl.operation @call attributes {
      irdlvm.summary = "Calls a function by name",
      irdlvm.traits = ["call_like"],
      irdlvm.format = "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)"} {
    %callee = irdlvm.class "flat_symbol_ref"
    %function = irdlvm.named "func.func"
    %type = irdl.any
    %inputs = irdlvm.sequence(%type)
    %outputs = irdlvm.sequence(%type)
    %signature = irdl.parametric "builtin.function"<%inputs, %outputs>
    %dictionary = irdl.base "#builtin.dictionary"
    %dictionaries = irdlvm.each(%dictionary)
    %unit = irdl.is unit
    irdl.operands(operands: variadic %inputs)
    irdl.results(results: variadic %outputs)
    irdl.attributes {
      "callee" = %callee, "arg_attrs" = optional %dictionaries,
      "res_attrs" = optional %dictionaries, "no_inline" = optional %unit}
    irdlvm.require "symbol.callee"(%function) {message = "does not reference a valid function"}
    irdlvm.require "symbol.callee.attributes.function_type"(%signature)
        {message = "must match the signature of the callee"}
  }

  irdl.operation @call_indirect attributes {
      irdlvm.summary = "Calls a function value",
      irdlvm.traits = ["call_like"],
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
