// The custom syntax that MLIR writes in C++.

irdl.dialect @tosa attributes {
    irdlvm.extends,
    irdlvm.formats = {
      VariableOpTypeOrInitialValue = [
        "($shape, $element, $value) let($whole = call<variable_type>($shape, $element, $value))(",
        "  either(`=` $value set($whole, type_of($value)) | `:` as-type($whole))",
        "  set($shape, call<variable_shape>($whole)) set($element, element($whole)))"]}} {
  irdlvm.define [
    "def variable_type(shape, element, value):",
    "    return tensor(shape, element) if value is None else value.type",

    "def variable_shape(t):",
    "    assert isa(t, 'shaped'), f\"expected shaped type, but got '{t}'\"",
    "    assert isa(t, 'ranked'), f\"expected ranked type, but got '{t}'\"",
    "    return dense(t.shape, tensor([t.rank], T('index')))"]

  irdl.type @shape attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "rank >= 0" {message = "invalid rank (must be >= 0): {int(rank)}"}
  }

  irdl.operation @with_nan_mode attributes {
      irdlvm.amends = ["argmax", "clamp", "max_pool2d", "maximum", "minimum", "reduce_max", "reduce_min"],
      irdlvm.formats = {"$nan_mode" = "either(parts<#tosa.nan_mode>($nan_mode, $word)($word) | qualified($nan_mode))"},
      irdlvm.format = "operands ` ` (`{` struct(attr-dict, $nan_mode)^ `}`)? `:` functional-type(operands, results)"}

  irdl.operation @with_rounding_mode attributes {
      irdlvm.amends = ["apply_scale", "rescale"],
      irdlvm.formats = {"$rounding_mode" = "either(parts<#tosa.rounding_mode>($rounding_mode, $word)($word) | qualified($rounding_mode))"},
      irdlvm.format = "operands ` ` `{` struct(attr-dict, $rounding_mode) `}` `:` functional-type(operands, results)"}

  irdl.operation @with_block_size attributes {
      irdlvm.amends = ["*_block_scaled"],
      irdlvm.formats = {"$block_size" = "either(parts<#tosa.block_size>($block_size, $word)($word) | qualified($block_size))"},
      irdlvm.format = "operands ` ` `{` struct($block_size, attr-dict) `}` `:` functional-type(operands, results)"}

  irdl.operation @resize attributes {
      irdlvm.formats = {"$mode" = "either(parts<#tosa.resize_mode>($mode, $word)($word) | qualified($mode))"},
      irdlvm.format = "operands ` ` `{` struct(attr-dict, $mode) `}` `:` functional-type(operands, results)"}

  // The names before the `=` mean nothing, for each region names its own arguments.
  irdl.operation @cond_if attributes {
      irdlvm.format = "custom<If>()",
      irdlvm.formats = {
        If = [
          "() $condition either(",
          "  `:` type($condition) custom<ArrowTypes>(type($output_list)) |",
          "  ` ` `(` list(argument(one(type($input_list))) `=` $input_list) `)`",
          "  `:` type($condition) functional-type($input_list, $output_list))",
          "region<labelled>($then_graph) (`else` region<explicit>($else_graph)^)? attr-dict"]}}

  // MLIR cannot read its own print of one without operands, so that one stays in generic form.
  irdl.operation @yield attributes {irdlvm.format = "list<some>($inputs) attr-dict `:` type($inputs)"}

  irdl.operation @while_loop attributes {
      irdlvm.format = "custom<Assignments>($input_list, ref(type($input_list))) `:` functional-type($input_list, $output_list) region<explicit>($cond_graph) `do` region<explicit>($body_graph) attr-dict-with-keyword"}
}
