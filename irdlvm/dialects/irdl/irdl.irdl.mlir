// IRDL itself. irdl/seed.py has the little syntax that reading this file takes. The rules that span
// operations are the loader's, which the verifier named "irdl.dialect" runs.
#container = "$sym_name attr-dict-with-keyword custom<OptionalBlock>($body)"
#definitions = ["irdl.type", "irdl.attribute", "irdl.operation", "irdlvm.interface", "irdlvm.constraint"]

irdl.dialect @irdl attributes {irdlvm.properties, irdlvm.summary = "Definitions of dialects"} {
  irdl.type @"!attribute" attributes {irdlvm.summary = "A constraint on a type or an attribute"}
  irdl.type @"!region" attributes {irdlvm.summary = "A constraint on a region"}

  irdl.attribute @variadicity attributes {
      irdlvm.summary = "How many values a group has",
      irdlvm.format = "$value"} {
    %value = irdlvm.enum ["single", "optional", "variadic"]
    irdl.parameters(value: %value)
  }

  irdl.attribute @variadicity_array attributes {
      irdlvm.summary = "How many values each group has",
      irdlvm.format = "`[` custom<Keywords>($value) `]`"} {
    %mark = irdlvm.enum ["single", "optional", "variadic"]
    %marks = irdlvm.each(%mark)
    irdl.parameters(value: %marks)
  }

  irdl.operation @dialect attributes {
      irdlvm.summary = "Defines a dialect",
      irdlvm.traits = ["symbol", "symbol_table", "isolated_from_above", "no_terminator"],
      irdlvm.verifier = "irdl.dialect",
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @type attributes {
      irdlvm.summary = "Defines a type",
      irdlvm.traits = ["symbol", "no_terminator"],
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @attribute attributes {
      irdlvm.summary = "Defines an attribute",
      irdlvm.traits = ["symbol", "no_terminator"],
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @operation attributes {
      irdlvm.summary = "Defines an operation",
      irdlvm.traits = ["symbol", "no_terminator"],
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @parameters attributes {
      irdlvm.summary = "The parameters of a type or an attribute",
      irdlvm.parents = ["irdl.type", "irdl.attribute", "irdlvm.constraint"],
      irdlvm.format = "`` custom<NamedValues>($args, $names) attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    irdl.operands(args: variadic %value)
    irdl.attributes {"names" = %names}
  }

  irdl.operation @operands attributes {
      irdlvm.summary = "The operands of an operation",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "`` custom<NamedValues>($args, $names, $variadicity) attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(args: variadic %value)
    irdl.attributes {"names" = %names, "variadicity" = %marks}
  }

  irdl.operation @results attributes {
      irdlvm.summary = "The results of an operation",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "`` custom<NamedValues>($args, $names, $variadicity) attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(args: variadic %value)
    irdl.attributes {"names" = %names, "variadicity" = %marks}
  }

  irdl.operation @regions attributes {
      irdlvm.bytecode = ["variadicity: discardable"],
      irdlvm.summary = "The regions of an operation",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "`` custom<NamedValues>($args, $names, $variadicity) attr-dict"} {
    %value = irdl.is !irdl.region
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(args: variadic %value)
    irdl.attributes {"names" = %names, "variadicity" = optional %marks}
  }

  irdl.operation @attributes attributes {
      irdlvm.bytecode = ["variadicity: discardable"],
      irdlvm.summary = "The attributes of an operation",
      irdlvm.parents = ["irdl.operation", "irdlvm.interface"],
      irdlvm.format = "custom<NamedOperands>($attributeValues, $attributeValueNames, $variadicity) attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(attributeValues: variadic %value)
    irdl.attributes {"attributeValueNames" = %names, "variadicity" = optional %marks}
  }

  irdl.operation @region attributes {
      irdlvm.bytecode = ["variadicity: discardable"],
      irdlvm.summary = "A constraint on a region's arguments and blocks",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "``(`(` custom<MarkedValues>($entryBlockArgs, $variadicity) $constrainedArguments^ `)`)? ``(` ` `with` `size` $numberOfBlocks^)? attr-dict"} {
    %value = irdl.is !irdl.attribute
    %region = irdl.is !irdl.region
    %unit = irdl.is unit
    %i32 = irdl.is i32
    %integer = irdl.base "#builtin.integer"
    %of_i32 = irdlvm.type_of(%i32)
    %size = irdl.all_of(%integer, %of_i32)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(entryBlockArgs: variadic %value)
    irdl.attributes {
      "numberOfBlocks" = optional %size, "constrainedArguments" = optional %unit,
      "variadicity" = optional %marks}
    irdl.results(output: %region)
  }

  irdl.operation @is attributes {
      irdlvm.summary = "One type or attribute",
      irdlvm.traits = ["pure"],
      irdlvm.parents = #definitions,
      irdlvm.format = "$expected ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    %expected = irdl.any
    irdl.attributes {"expected" = %expected}
    irdl.results(output: %value)
  }

  irdl.operation @base attributes {
      irdlvm.summary = "Any type or attribute of one kind",
      irdlvm.parents = #definitions,
      irdlvm.format = "($base_ref^)? ($base_name^)? ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    %base_ref = irdl.base "#builtin.symbol_ref"
    %base_name = irdl.base "#builtin.string"
    irdl.attributes {"base_ref" = optional %base_ref, "base_name" = optional %base_name}
    irdl.results(output: %value)
  }

  irdl.operation @parametric attributes {
      irdlvm.summary = "A kind of type or attribute, with constraints on its parameters",
      irdlvm.traits = ["pure"],
      irdlvm.parents = #definitions,
      irdlvm.format = "$base_type `<` $args `>` ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    %reference = irdl.base "#builtin.symbol_ref"
    %name = irdl.base "#builtin.string"
    %base_type = irdl.any_of(%reference, %name)
    irdl.operands(args: variadic %value)
    irdl.attributes {"base_type" = %base_type}
    irdl.results(output: %value)
  }

  irdl.operation @any attributes {
      irdlvm.summary = "Anything",
      irdlvm.parents = #definitions,
      irdlvm.format = "attr-dict"} {
    %value = irdl.is !irdl.attribute
    irdl.results(output: %value)
  }

  irdl.operation @any_of attributes {
      irdlvm.summary = "What meets one of the constraints",
      irdlvm.parents = #definitions,
      irdlvm.format = "`(` $args `)` ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    irdl.operands(args: variadic %value)
    irdl.results(output: %value)
  }

  irdl.operation @all_of attributes {
      irdlvm.summary = "What meets all of the constraints",
      irdlvm.parents = #definitions,
      irdlvm.format = "`(` $args `)` ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    irdl.operands(args: variadic %value)
    irdl.results(output: %value)
  }

  irdl.operation @c_pred attributes {
      irdlvm.summary = "What a registered predicate holds for",
      irdlvm.format = "$pred ` ` attr-dict"} {
    %value = irdl.is !irdl.attribute
    %pred = irdl.base "#builtin.string"
    irdl.attributes {"pred" = %pred}
    irdl.results(output: %value)
  }
}
