irdl.dialect @pdl attributes {
    irdlvm.properties,
    irdlvm.summary = "Rewrite patterns as IR",
    irdlvm.formats = {
      RangeType = [
        "($operands, $result)",
        "(ref($operands)^ set($result, or(only<!pdl.range>($operands), build<!pdl.range>($operands))))",
        ": (`:` $result)?"],
      ResultsType = [
        "($index, $result)",
        "(ref($index)^ either(`->` $result | set($result, '!pdl.range<value>')))",
        ": (custom<TypeOr>('->', $result, '!pdl.range<value>'))?"]}} {
  irdl.type @"!attribute" attributes {irdlvm.summary = "Stands for an attribute"} {
  }

  irdl.type @"!operation" attributes {irdlvm.summary = "Stands for an operation"} {
  }

  irdl.type @"!type" attributes {irdlvm.summary = "Stands for a type"} {
  }

  irdl.type @"!value" attributes {irdlvm.summary = "Stands for a value"} {
  }

  irdl.type @"!range" attributes {
      irdlvm.summary = "Stands for any number of attributes, operations, types or values",
      irdlvm.format = "`<` custom<OwnType>($elementType) `>`"} {
    %attribute = irdl.is !pdl.attribute
    %operation = irdl.is !pdl.operation
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    %element = irdl.any_of(%attribute, %operation, %type, %value)
    irdl.parameters(elementType: %element)
  }

  // The verifier follows the uses of what the pattern matches: all must be bound and connected.
  irdl.operation @pattern attributes {
      irdlvm.summary = "What to match, ending in how to rewrite it",
      irdlvm.traits = ["symbol", "isolated_from_above", "single_block"],
      irdlvm.default_dialect = "pdl",
      irdlvm.verifier = "pdl.pattern",
      irdlvm.format = "($sym_name^)? `:` `benefit` `(` $benefit `)` attr-dict-with-keyword $bodyRegion"} {
    %natural = irdlvm.range from 0
    %i16 = irdl.is i16
    %benefit = irdl.parametric "#builtin.integer"<%natural, %i16>
    %name = irdl.base "#builtin.string"
    %rewrite = irdlvm.named "pdl.rewrite"
    %body = irdl.region with size 1
    irdl.attributes {"benefit" = %benefit, "sym_name" = optional %name}
    irdl.regions(bodyRegion: %body)
    irdlvm.require "terminator.bodyRegion"(%rewrite)
        {message = "expected body to terminate with `pdl.rewrite`"}
  }

  // The verifier counts its blocks, because `single_block` would read `{}` as one empty block.
  irdl.operation @rewrite attributes {
      irdlvm.summary = "Ends a pattern with its rewrite: a region, or the name of a native one",
      irdlvm.traits = ["terminator", "no_terminator"],
      irdlvm.parents = ["pdl.pattern"],
      irdlvm.default_dialect = "pdl",
      irdlvm.verifier = "pdl.rewrite",
      irdlvm.format = "($root^)? (`with` $name^ (`(` $externalArgs^ `:` type($externalArgs) `)`)?)? ($bodyRegion^)? attr-dict-with-keyword"} {
    %attribute = irdl.is !pdl.attribute
    %operation = irdl.is !pdl.operation
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    %range = irdl.base "!pdl.range"
    %handle = irdl.any_of(%attribute, %operation, %type, %value, %range)
    %handles = irdlvm.each(%handle)
    %name = irdl.base "#builtin.string"
    %body = irdl.region()
    irdl.operands(root: optional %operation, externalArgs: variadic %handles)
    irdl.attributes {"name" = optional %name}
    irdl.regions(bodyRegion: %body)
  }

  // These match when they stand in a pattern, and create when they stand in its rewrite.

  irdl.operation @type attributes {
      irdlvm.summary = "A type: any, or the one given",
      irdlvm.format = "attr-dict (`:` $constantType^)?"} {
    %type = irdl.is !pdl.type
    %constant = irdlvm.class "type"
    irdl.results(result: %type)
    irdl.attributes {"constantType" = optional %constant}
  }

  irdl.operation @types attributes {
      irdlvm.summary = "A range of types: any, or those given",
      irdlvm.format = "attr-dict (`:` $constantTypes^)?"} {
    %type = irdl.is !pdl.type
    %types = irdl.parametric @pdl::@"!range"<%type>
    %constant = irdlvm.class "type"
    %constants = irdlvm.each(%constant)
    irdl.results(result: %types)
    irdl.attributes {"constantTypes" = optional %constants}
  }

  irdl.operation @attribute attributes {
      irdlvm.summary = "An attribute: any, one of a type, or the one given",
      irdlvm.verifier = "pdl.attribute",
      irdlvm.format = "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword"} {
    %type = irdl.is !pdl.type
    %attribute = irdl.is !pdl.attribute
    %constant = irdl.any
    irdl.operands(valueType: optional %type)
    irdl.results(attr: %attribute)
    irdl.attributes {"value" = optional %constant}
  }

  irdl.operation @operation attributes {
      irdlvm.summary = "An operation with these operands, attributes and result types",
      irdlvm.verifier = "pdl.operation",
      irdlvm.format = "($opName^)? (`(` $operandValues^ `:` type($operandValues) `)`)? custom<NamedOperands>($attributeValues, $attributeValueNames) (`->` `(` $typeValues^ `:` type($typeValues) `)`)? attr-dict"} {
    %value = irdl.is !pdl.value
    %values = irdl.parametric @pdl::@"!range"<%value>
    %operand = irdl.any_of(%value, %values)
    %operands = irdlvm.each(%operand)
    %type = irdl.is !pdl.type
    %types = irdl.parametric @pdl::@"!range"<%type>
    %result = irdl.any_of(%type, %types)
    %results = irdlvm.each(%result)
    %attribute = irdl.is !pdl.attribute
    %operation = irdl.is !pdl.operation
    %name = irdl.base "#builtin.string"
    %key = irdl.base "#builtin.string"
    %keys = irdlvm.each(%key)
    irdl.operands(operandValues: variadic %operands, attributeValues: variadic %attribute,
                  typeValues: variadic %results)
    irdl.results(op: %operation)
    irdl.attributes {"opName" = optional %name, "attributeValueNames" = %keys}
  }

  irdl.operation @result attributes {
      irdlvm.summary = "One result of an operation",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$index `of` $parent attr-dict"} {
    %operation = irdl.is !pdl.operation
    %value = irdl.is !pdl.value
    %number = irdl.any
    %i32 = irdl.is i32
    %index = irdl.parametric "#builtin.integer"<%number, %i32>
    irdl.operands(parent: %operation)
    irdl.results(val: %value)
    irdl.attributes {"index" = %index}
  }

  irdl.operation @results attributes {
      irdlvm.summary = "All the results of an operation, or one group of them",
      irdlvm.traits = ["pure"],
      irdlvm.verifier = "pdl.results",
      irdlvm.format = "($index^)? `of` $parent custom<ResultsType>(ref($index), type($val)) attr-dict"} {
    %operation = irdl.is !pdl.operation
    %value = irdl.is !pdl.value
    %values = irdl.parametric @pdl::@"!range"<%value>
    %group = irdl.any_of(%value, %values)
    %number = irdl.any
    %i32 = irdl.is i32
    %index = irdl.parametric "#builtin.integer"<%number, %i32>
    irdl.operands(parent: %operation)
    irdl.results(val: %group)
    irdl.attributes {"index" = optional %index}
  }

  // These only match.

  irdl.operation @operand attributes {
      irdlvm.summary = "A value from outside the pattern",
      irdlvm.parents = ["pdl.pattern"],
      irdlvm.format = "(`:` $valueType^)? attr-dict"} {
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    irdl.operands(valueType: optional %type)
    irdl.results(value: %value)
  }

  irdl.operation @operands attributes {
      irdlvm.summary = "A range of values from outside the pattern",
      irdlvm.parents = ["pdl.pattern"],
      irdlvm.format = "(`:` $valueType^)? attr-dict"} {
    %type = irdl.is !pdl.type
    %types = irdl.parametric @pdl::@"!range"<%type>
    %value = irdl.is !pdl.value
    %values = irdl.parametric @pdl::@"!range"<%value>
    irdl.operands(valueType: optional %types)
    irdl.results(value: %values)
  }

  irdl.operation @apply_native_constraint attributes {
      irdlvm.summary = "Asks a named function of the host whether the match may go on",
      irdlvm.parents = ["pdl.pattern"],
      irdlvm.format = "$name `(` $args `:` type($args) `)` (`:` type($results)^)? attr-dict"} {
    %attribute = irdl.is !pdl.attribute
    %operation = irdl.is !pdl.operation
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    %range = irdl.base "!pdl.range"
    %argument = irdl.any_of(%attribute, %operation, %type, %value, %range)
    %arguments = irdlvm.each(%argument)
    %result = irdl.any_of(%attribute, %type, %value, %range)
    %results = irdlvm.each(%result)
    %positive = irdlvm.range from 1
    %some = irdlvm.length(%positive)
    %name = irdl.base "#builtin.string"
    %i1 = irdl.is i1
    %bit = irdl.any
    %boolean = irdl.parametric "#builtin.integer"<%bit, %i1>
    %negated = irdlvm.default(%boolean) false
    irdl.operands(args: variadic %arguments)
    irdl.results(results: variadic %results)
    irdl.attributes {"name" = %name, "isNegated" = %negated}
    irdlvm.require "self.operands"(%some) {message = "expected at least one argument"}
  }

  // These only rewrite.

  irdl.operation @apply_native_rewrite attributes {
      irdlvm.summary = "Calls a named function of the host",
      irdlvm.parents = ["pdl.rewrite"],
      irdlvm.verifier = "pdl.apply_native_rewrite",
      irdlvm.format = "$name (`(` $args^ `:` type($args) `)`)? (`:` type($results)^)? attr-dict"} {
    %attribute = irdl.is !pdl.attribute
    %operation = irdl.is !pdl.operation
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    %range = irdl.base "!pdl.range"
    %handle = irdl.any_of(%attribute, %operation, %type, %value, %range)
    %handles = irdlvm.each(%handle)
    %name = irdl.base "#builtin.string"
    irdl.operands(args: variadic %handles)
    irdl.results(results: variadic %handles)
    irdl.attributes {"name" = %name}
  }

  irdl.operation @range attributes {
      irdlvm.summary = "Joins types, or values, and ranges of them into one range",
      irdlvm.traits = ["pure"],
      irdlvm.parents = ["pdl.rewrite"],
      irdlvm.format = "($arguments^ `:` type($arguments))? custom<RangeType>(ref(type($arguments)), type($result)) attr-dict"} {
    %type = irdl.is !pdl.type
    %value = irdl.is !pdl.value
    %element = irdl.any_of(%type, %value)
    %range = irdl.parametric @pdl::@"!range"<%element>
    %part = irdl.any_of(%element, %range)
    %parts = irdlvm.each(%part)
    irdl.operands(arguments: variadic %parts)
    irdl.results(result: %range)
  }

  irdl.operation @replace attributes {
      irdlvm.summary = "Replaces an operation with values, or with another's results",
      irdlvm.parents = ["pdl.rewrite"],
      irdlvm.verifier = "pdl.replace",
      irdlvm.format = "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict"} {
    %operation = irdl.is !pdl.operation
    %value = irdl.is !pdl.value
    %values = irdl.parametric @pdl::@"!range"<%value>
    %replacement = irdl.any_of(%value, %values)
    %replacements = irdlvm.each(%replacement)
    irdl.operands(opValue: %operation, replOperation: optional %operation,
                  replValues: variadic %replacements)
  }

  irdl.operation @erase attributes {
      irdlvm.summary = "Removes an operation",
      irdlvm.parents = ["pdl.rewrite"],
      irdlvm.format = "$opValue attr-dict"} {
    %operation = irdl.is !pdl.operation
    irdl.operands(opValue: %operation)
  }
}
