// What irdlvm adds to IRDL. docs/irdl.md gives the meaning of each operation.
#container = "$sym_name attr-dict-with-keyword custom<OptionalBlock>($body)"
#definitions = ["irdl.type", "irdl.attribute", "irdl.operation", "irdlvm.interface", "irdlvm.constraint"]
#unary = "`(` $inner `)` attr-dict"

irdl.dialect @irdlvm attributes {irdlvm.summary = "Constraints and declarations beyond IRDL"} {
  irdl.operation @each attributes {
      irdlvm.summary = "A list whose elements each meet the constraint afresh",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @sequence attributes {
      irdlvm.summary = "Such a list, as one value",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @not attributes {
      irdlvm.summary = "What cannot meet the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @element attributes {
      irdlvm.summary = "A type whose element type meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @elementwise attributes {
      irdlvm.summary = "A scalar, vector or tensor of what meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @shape attributes {
      irdlvm.summary = "A type whose shape meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @rank attributes {
      irdlvm.summary = "A type whose rank meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @width attributes {
      irdlvm.summary = "A type whose width meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @length attributes {
      irdlvm.summary = "A list whose length meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @type_of attributes {
      irdlvm.summary = "An attribute whose type meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @value attributes {
      irdlvm.summary = "An integer whose value meets the constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = #unary} {
    %value = irdl.is !irdl.attribute
    irdl.operands(inner: %value)
    irdl.results(output: %value)
  }

  irdl.operation @class attributes {
      irdlvm.summary = "A member of a class of types or attributes",
      irdlvm.parents = #definitions,
      irdlvm.format = "$name attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    irdl.attributes {"name" = %name}
    irdl.results(output: %value)
  }

  irdl.operation @named attributes {
      irdlvm.summary = "A related operation of that name",
      irdlvm.parents = #definitions,
      irdlvm.format = "$name attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    irdl.attributes {"name" = %name}
    irdl.results(output: %value)
  }

  irdl.operation @implements attributes {
      irdlvm.summary = "What has an interface",
      irdlvm.parents = #definitions,
      irdlvm.format = "$interface attr-dict"} {
    %value = irdl.is !irdl.attribute
    %interface = irdl.base "#builtin.symbol_ref"
    irdl.attributes {"interface" = %interface}
    irdl.results(output: %value)
  }

  irdl.operation @range attributes {
      irdlvm.summary = "An integer within bounds",
      irdlvm.parents = #definitions,
      irdlvm.format = "(`from` $low^)? (`to` $high^)? attr-dict"} {
    %value = irdl.is !irdl.attribute
    %i64 = irdl.is i64
    %low_integer = irdl.base "#builtin.integer"
    %low_type = irdlvm.type_of(%i64)
    %low = irdl.all_of(%low_integer, %low_type)
    %high_integer = irdl.base "#builtin.integer"
    %high_type = irdlvm.type_of(%i64)
    %high = irdl.all_of(%high_integer, %high_type)
    irdl.attributes {"low" = optional %low, "high" = optional %high}
    irdl.results(output: %value)
  }

  irdl.operation @compare attributes {
      irdlvm.summary = "An integer in a relation to another value",
      irdlvm.parents = #definitions,
      irdlvm.format = "$relation $other attr-dict"} {
    %value = irdl.is !irdl.attribute
    %relation = irdlvm.enum ["eq", "ne", "lt", "le", "gt", "ge"]
    irdl.operands(other: %value)
    irdl.attributes {"relation" = %relation}
    irdl.results(output: %value)
  }

  irdl.operation @enum attributes {
      irdlvm.summary = "One of the keywords",
      irdlvm.parents = #definitions,
      irdlvm.format = "$keywords (`:` $type^)? attr-dict"} {
    %value = irdl.is !irdl.attribute
    %keyword = irdl.base "#builtin.string"
    %keywords = irdlvm.each(%keyword)
    %type = irdlvm.class "type"
    %number = irdl.base "#builtin.integer"
    %values = irdlvm.each(%number)
    irdl.attributes {"keywords" = %keywords, "type" = optional %type, "values" = optional %values}
    irdl.results(output: %value)
  }

  irdl.operation @flags attributes {
      irdlvm.summary = "A set of the keywords",
      irdlvm.parents = #definitions,
      irdlvm.format = "$keywords (`:` $type^)? attr-dict"} {
    %value = irdl.is !irdl.attribute
    %keyword = irdl.base "#builtin.string"
    %keywords = irdlvm.each(%keyword)
    %type = irdlvm.class "type"
    %groups = irdl.base "#builtin.dictionary"
    %separator = irdl.base "#builtin.string"
    %none = irdl.base "#builtin.string"
    %number = irdl.base "#builtin.integer"
    %values = irdlvm.each(%number)
    irdl.attributes {
      "keywords" = %keywords, "type" = optional %type, "groups" = optional %groups,
      "separator" = optional %separator, "none" = optional %none, "values" = optional %values}
    irdl.results(output: %value)
  }

  irdl.operation @default attributes {
      irdlvm.summary = "An attribute's constraint, with the value that it has when absent",
      irdlvm.parents = #definitions,
      irdlvm.format = "`(` $inner `)` $value attr-dict"} {
    %value = irdl.is !irdl.attribute
    %default = irdl.any
    irdl.operands(inner: %value)
    irdl.attributes {"value" = %default}
    irdl.results(output: %value)
  }

  irdl.operation @successors attributes {
      irdlvm.summary = "The successors of an operation",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "`` custom<NamedValues>($args, $names, $variadicity) attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.string"
    %names = irdlvm.each(%name)
    %marks = irdl.base "#irdl.variadicity_array"
    irdl.operands(args: variadic %value)
    irdl.attributes {"names" = %names, "variadicity" = optional %marks}
  }

  irdl.operation @require attributes {
      irdlvm.summary = "A constraint on a part of a related operation",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "$path `(` $inner `)` attr-dict"} {
    %value = irdl.is !irdl.attribute
    %path = irdl.base "#builtin.string"
    %message = irdl.base "#builtin.string"
    irdl.operands(inner: %value)
    irdl.attributes {"path" = %path, "message" = optional %message}
  }

  irdl.operation @rule attributes {
      irdlvm.summary = "An expression that must be true, or statements whose assertions must hold",
      irdlvm.parents = ["irdl.type", "irdl.attribute", "irdl.operation"],
      irdlvm.format = "$text attr-dict"} {
    %expression = irdl.base "#builtin.string"
    %line = irdl.base "#builtin.string"
    %lines = irdlvm.each(%line)
    %text = irdl.any_of(%expression, %lines)
    %message = irdl.base "#builtin.string"
    irdl.attributes {"text" = %text, "message" = optional %message}
  }

  irdl.operation @infer attributes {
      irdlvm.summary = "The type of a group, as an expression",
      irdlvm.parents = ["irdl.operation"],
      irdlvm.format = "$name `=` $text attr-dict"} {
    %name = irdl.base "#builtin.string"
    %text = irdl.base "#builtin.string"
    %message = irdl.base "#builtin.string"
    %unit = irdl.is unit
    irdl.attributes {
      "name" = %name, "text" = %text, "message" = optional %message, "unchecked" = optional %unit}
  }

  irdl.operation @holds attributes {
      irdlvm.summary = "What makes the expression true, as its `self`",
      irdlvm.parents = #definitions,
      irdlvm.format = "$text attr-dict"} {
    %value = irdl.is !irdl.attribute
    %text = irdl.base "#builtin.string"
    irdl.attributes {"text" = %text}
    irdl.results(output: %value)
  }

  irdl.operation @define attributes {
      irdlvm.summary = "Functions for rules",
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = "$text attr-dict"} {
    %line = irdl.base "#builtin.string"
    %text = irdlvm.each(%line)
    irdl.attributes {"text" = %text}
  }

  irdl.operation @constraint attributes {
      irdlvm.summary = "A named constraint, which definitions share",
      irdlvm.traits = ["symbol", "no_terminator"],
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @yield attributes {
      irdlvm.summary = "What a named constraint stands for",
      irdlvm.parents = ["irdlvm.constraint"],
      irdlvm.format = "$result attr-dict"} {
    %value = irdl.is !irdl.attribute
    irdl.operands(result: %value)
  }

  irdl.operation @use attributes {
      irdlvm.summary = "A fresh copy of a named constraint",
      irdlvm.parents = #definitions,
      irdlvm.format = "$name (`` `(` $arguments^ `)`)? attr-dict"} {
    %value = irdl.is !irdl.attribute
    %name = irdl.base "#builtin.symbol_ref"
    irdl.operands(arguments: variadic %value)
    irdl.attributes {"name" = %name}
    irdl.results(output: %value)
  }

  irdl.operation @interface attributes {
      irdlvm.summary = "Declares an interface",
      irdlvm.traits = ["symbol", "no_terminator"],
      irdlvm.parents = ["irdl.dialect"],
      irdlvm.format = #container} {
    %name = irdl.base "#builtin.string"
    %body = irdl.region() with size 1
    irdl.attributes {"sym_name" = %name}
    irdl.regions(body: %body)
  }

  irdl.operation @attach attributes {
      irdlvm.summary = "Gives an interface to an operation, a type or an attribute",
      irdlvm.parents = ["builtin.module", "irdl.dialect"],
      irdlvm.format = "$interface `to` $target (`values` $values^)? attr-dict"} {
    %interface = irdl.base "#builtin.symbol_ref"
    %target = irdl.any
    %values = irdl.base "#builtin.dictionary"
    irdl.attributes {"interface" = %interface, "target" = %target, "values" = optional %values}
  }
}
