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

  irdlvm.define [
    "def in_rewrite(op):",
    "    return isa(op.parent, 'pdl.rewrite')",

    // Taking a result is a use only if the result is used.
    "def is_bound(op):",
    "    return any(not isa(user, 'pdl.result', 'pdl.results') or is_bound(user) for user in op.results[0].users)",

    "def check_bound(op):",
    "    assert not isa(op.parent, 'pdl.pattern') or is_bound(op), 'expected a bindable user when defined in the matcher body of a `pdl.pattern`'",

    "def check_dialect(pattern, block):",
    "    for op in block.operations:",
    "        assert starts_with(op.name, 'pdl.'), (pattern, 'expected only `pdl` operations within the pattern body', op, 'see non-`pdl` operation defined here')",
    "        for region in op.regions:",
    "            for inner in region.blocks:",
    "                check_dialect(pattern, inner)",

    "def is_needed(op):",
    "    if not isa(op, 'pdl.operand', 'pdl.operands', 'pdl.operation', 'pdl.result', 'pdl.results'):",
    "        return False",
    "    return any(isa(user, 'pdl.rewrite') or isa(user.parent, 'pdl.rewrite') for user in op.results[0].users)",

    // A match walks from an operation to its operands, but not to its types or attributes.
    "def neighbours(op):",
    "    sources = segment(op, 0) if isa(op, 'pdl.operation') else op.operands if isa(op, 'pdl.result', 'pdl.results') else []",
    "    return [value.owner for value in sources if value.owner != None] + [user for value in op.results for user in value.users]",

    // All that the rewrite needs must be reached from the first such thing. `first` remembers
    // the number of the visit that reached an operation.
    "def check_connected(pattern, needed):",
    "    pending, visits = needed[:1], 0",
    "    while pending:",
    "        inside = [op for op in pending if op.parent == pattern and not isa(op, 'pdl.rewrite')]",
    "        fresh = [op for i, op in enumerate(inside) if first(['pdl visit', op.order], visits + i) == visits + i]",
    "        visits += len(inside)",
    "        pending = [other for op in fresh for other in neighbours(op)]",
    "    for op in needed:",
    "        assert first(['pdl visit', op.order], -1) >= 0, (pattern, 'the operations must form a connected component', op, 'see a disconnected value / operation here')"]

  irdl.operation @pattern attributes {
      irdlvm.summary = "What to match, ending in how to rewrite it",
      irdlvm.traits = ["symbol", "isolated_from_above", "single_block"],
      irdlvm.default_dialect = "pdl",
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
    irdlvm.rule [
      "check_dialect(self, bodyRegion.blocks[0])",
      "matcher = bodyRegion.blocks[0].operations",
      "assert any(isa(op, 'pdl.operation') for op in matcher), 'the pattern must contain at least one `pdl.operation`'",
      "needed = [op for op in matcher if is_needed(op)]",
      "if len(needed) > 1:",
      "    check_connected(self, needed)"]
  }

  // A rule counts its blocks, because `single_block` would read `{}` as one empty block.
  irdl.operation @rewrite attributes {
      irdlvm.summary = "Ends a pattern with its rewrite: a region, or the name of a native one",
      irdlvm.traits = ["terminator", "no_terminator"],
      irdlvm.parents = ["pdl.pattern"],
      irdlvm.default_dialect = "pdl",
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
    irdlvm.rule [
      "assert len(bodyRegion.blocks) <= 1, f'expects region #0 to have 0 or 1 blocks, but got {len(bodyRegion.blocks)}'",
      "if name != None:",
      "    assert not bodyRegion.blocks, 'expected rewrite region to be empty when rewrite is external'",
      "else:",
      "    assert bodyRegion.blocks, 'expected rewrite region to be non-empty if external name is not specified'",
      "    assert not externalArgs, 'expected no external arguments when the rewrite is specified inline'"]
  }

  // These match when they stand in a pattern, and create when they stand in its rewrite.

  irdl.operation @type attributes {
      irdlvm.summary = "A type: any, or the one given",
      irdlvm.format = "attr-dict (`:` $constantType^)?"} {
    %type = irdl.is !pdl.type
    %constant = irdlvm.class "type"
    irdl.results(result: %type)
    irdl.attributes {"constantType" = optional %constant}
    irdlvm.rule "constantType != None or check_bound(self)"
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
    irdlvm.rule "constantTypes != None or check_bound(self)"
  }

  irdl.operation @attribute attributes {
      irdlvm.summary = "An attribute: any, one of a type, or the one given",
      irdlvm.format = "(`:` $valueType^)? (`=` $value^)? attr-dict-with-keyword"} {
    %type = irdl.is !pdl.type
    %attribute = irdl.is !pdl.attribute
    %constant = irdl.any
    irdl.operands(valueType: optional %type)
    irdl.results(attr: %attribute)
    irdl.attributes {"value" = optional %constant}
    irdlvm.rule "value == None or valueType == None"
        {message = "expected only one of [`type`, `value`] to be set"}
    irdlvm.rule [
      "if value == None:",
      "    assert not in_rewrite(self), 'expected constant value when specified within a `pdl.rewrite`'",
      "    check_bound(self)"]
  }

  irdl.operation @operation attributes {
      irdlvm.summary = "An operation with these operands, attributes and result types",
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
    irdlvm.rule "opName != None or not in_rewrite(self)"
        {message = "must have an operation name when nested within a `pdl.rewrite`"}
    irdlvm.rule "len(attributeValueNames) == len(attributeValues)"
        {message = "expected the same number of attribute values and attribute names, got {len(attributeValueNames)} names and {len(attributeValues)} values"}
    irdlvm.rule "check_bound(self)"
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
    irdlvm.rule "index != None or isa(val, '!pdl.range')"
        {message = "expected `pdl.range<value>` result type when no index is specified, but got: '{val}'"}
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
    irdlvm.rule "check_bound(self)"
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
    irdlvm.rule "check_bound(self)"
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
    %name = irdl.base "#builtin.string"
    %i1 = irdl.is i1
    %bit = irdl.any
    %boolean = irdl.parametric "#builtin.integer"<%bit, %i1>
    %negated = irdlvm.default(%boolean) false
    irdl.operands(args: variadic %arguments)
    irdl.results(results: variadic %arguments)
    irdl.attributes {"name" = %name, "isNegated" = %negated}
    irdlvm.rule [
      "assert args, 'expected at least one argument'",
      "assert T('!pdl.operation') not in results, 'returning an operation from a constraint is not supported'"]
  }

  // These only rewrite.

  irdl.operation @apply_native_rewrite attributes {
      irdlvm.summary = "Calls a named function of the host",
      irdlvm.parents = ["pdl.rewrite"],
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
    irdlvm.rule "args or results"
        {message = "expected at least one argument or result"}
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
      irdlvm.format = "$opValue `with` (`(` $replValues^ `:` type($replValues) `)`)? ($replOperation^)? attr-dict"} {
    %operation = irdl.is !pdl.operation
    %value = irdl.is !pdl.value
    %values = irdl.parametric @pdl::@"!range"<%value>
    %replacement = irdl.any_of(%value, %values)
    %replacements = irdlvm.each(%replacement)
    irdl.operands(opValue: %operation, replOperation: optional %operation,
                  replValues: variadic %replacements)
    irdlvm.rule "replOperation == None or not replValues"
        {message = "expected no replacement values to be provided when the replacement operation is present"}
  }

  irdl.operation @erase attributes {
      irdlvm.summary = "Removes an operation",
      irdlvm.parents = ["pdl.rewrite"],
      irdlvm.format = "$opValue attr-dict"} {
    %operation = irdl.is !pdl.operation
    irdl.operands(opValue: %operation)
  }
}
