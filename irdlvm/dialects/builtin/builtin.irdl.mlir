// The builtin types and attributes are part of the parser.
irdl.dialect @builtin attributes {irdlvm.properties, irdlvm.summary = "Modules and casts"} {
  irdl.operation @module attributes {
      irdlvm.bytecode = ["dlti: discardable"],
      irdlvm.summary = "A top-level container of operations",
      irdlvm.traits = ["symbol", "symbol_table", "isolated_from_above", "graph_region",
                       "single_block", "no_terminator", "prefixed_attributes"],
      irdlvm.interfaces = ["AffineScope", "DataLayoutOpInterface"],
      irdlvm.default_dialect = "builtin",
      irdlvm.format = "($sym_name^)? attr-dict-with-keyword $bodyRegion"} {
    %name = irdl.base "#builtin.string"
    %visibility = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    %map = irdl.base "#dlti.map"
    %spec = irdl.base "#dlti.dl_spec"
    %system = irdl.base "#dlti.target_system_spec"
    %device = irdl.base "#dlti.target_device_spec"
    %layout = irdl.any_of(%map, %spec, %system, %device)
    irdl.attributes {
      "sym_name" = optional %name, "sym_visibility" = optional %visibility,
      "dlti" = optional %layout
    }
    irdl.regions(bodyRegion: %body)
  }

  irdl.operation @unrealized_conversion_cast attributes {
      irdlvm.summary = "A cast between type systems that a later step must remove",
      irdlvm.traits = ["pure"],
      irdlvm.format = "($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict"} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %zero = irdl.is 0
    %some = "irdlvm.compare"(%zero) {relation = "gt"} : (!irdl.attribute) -> !irdl.attribute
    %not_empty = "irdlvm.length"(%some) : (!irdl.attribute) -> !irdl.attribute
    %outputs = irdl.all_of(%types, %not_empty)
    irdl.operands(inputs: variadic %types)
    irdl.results(outputs: variadic %outputs)
  }
}
