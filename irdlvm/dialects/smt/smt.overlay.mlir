// The syntax and the rules of the smt dialect that ODS leaves to C++. Its integers have any
// number of bits, so rules.py reads them.
irdl.dialect @smt attributes {irdlvm.extends, irdlvm.formats = {
    BitVectorAttr = [
      "($value) let($number = $value, $type = rule('bit_vector($value.type.width)'))(",
      "  `<` custom<smt.Integer>($number) `>` self-type($type)",
      "  custom<smt.Bits>(ref($number), ref($type), $value))"]}} {
  irdlvm.define [
    "def bit_vector(width):",
    "    return build('!smt.bv', width)",

    "def is_value(t):",
    "    return isa(t, '!smt.bool', '!smt.int', '!smt.bv', '!smt.array', '!smt.sort', '!smt.func')",

    "def is_first_order(t):",
    "    return is_value(t) and not isa(t, '!smt.func')",

    "def yielded(region):",
    "    return types(region.blocks[0].terminator.operands)"]

  irdl.type @bv attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "width > 0" {message = "bit-vector must have at least a width of one"}
  }

  irdl.attribute @"#bv" attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "value.type.width > 0" {message = "bit-width must be at least 1"}
  }

  irdl.type @array attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "is_value(domainType)" {message = "domain must be any SMT value type"}
    irdlvm.rule "is_value(rangeType)" {message = "range must be any SMT value type"}
  }

  irdl.type @func attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert domainTypes, 'domain must not be empty'",
      "assert all(is_first_order(t) for t in domainTypes), 'domain types must be any non-function SMT type'",
      "assert is_first_order(rangeType), 'range type must be any non-function SMT type'"]
  }

  irdl.type @sort attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule "all(is_first_order(t) for t in sortParams)"
        {message = "sort parameter types must be any non-function SMT type"}
  }

  irdl.operation @int.constant attributes {irdlvm.format = "custom<smt.Integer>($value) attr-dict"} {}

  irdl.operation @bv.constant attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "result" = "bit_vector(value.value.type.width)"
  }

  irdl.operation @bv.concat attributes {irdlvm.supplies = ["type inference"]} {
    irdlvm.infer "result" = "bit_vector(lhs.parameters[0] + rhs.parameters[0])"
  }

  irdl.operation @bv.extract attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "start, length, width = lowBit % (1 << 32), int(result.parameters[0]), int(input.parameters[0])",
      "assert start + length <= width, f'range to be extracted is too big, expected range starting at index {start} of length {length} requires input width of at least {start + length}, but the input width is only {width}'"]
  }

  irdlvm.define [
    "def repeated(input, count):",
    "    assert isa(count, '#builtin.integer') and count > 0, 'integer must be positive'",
    "    assert isa(input, '!smt.bv'), 'input must have bit-vector type'",
    "    return bit_vector(count * input.parameters[0])"]

  irdl.operation @bv.repeat attributes {
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "custom<Repetition>()",
      irdlvm.formats = {Repetition = [
        "() let($count = rule('type($result).parameters[0] // type($input).parameters[0]'))(",
        "  untyped($count, 'i64') `times` $input attr-dict `:` type($input)",
        "  set(type($result), call<repeated>(type($input), $count)))"]}} {
    irdlvm.rule "result.parameters[0] % input.parameters[0] == 0"
        {message = "result bit-vector width must be a multiple of the input bit-vector width"}
  }

  irdl.operation @comparison attributes {
      irdlvm.amends = ["eq", "distinct"],
      irdlvm.supplies = ["verifier"],
      irdlvm.format = "$inputs attr-dict `:` custom<SharedType>()",
      irdlvm.formats = {SharedType = [
        "() let($type = type($inputs))(as-type($type) set(type($inputs), rule('[$type] * count($inputs)')))"]}} {
    irdlvm.rule "len(inputs) >= 2" {message = "'inputs' must have at least size 2, but got {len(inputs)}"}
  }

  irdl.operation @solver attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert yielded(bodyRegion) == results, 'types of yielded values must match return values'",
      "assert types(bodyRegion.blocks[0].arguments) == inputs, \"block argument types must match the types of the 'inputs'\""]
  }

  irdl.operation @check attributes {irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "for name, region in zip(['sat', 'unknown', 'unsat'], self.regions):",
      "    assert yielded(region) == results, f\"types of yielded values in '{name}' region must match return values\""]
  }

  irdl.operation @constant attributes {irdlvm.result_names = ["{value:bool}"]} {}

  irdl.operation @quantifier attributes {irdlvm.amends = ["forall", "exists"], irdlvm.supplies = ["verifier"]} {
    irdlvm.rule [
      "assert not patterns or noPattern == None, 'patterns and the no_pattern attribute must not be specified at the same time'",
      "variables = types(body.blocks[0].arguments)",
      "assert boundVarNames == None or len(boundVarNames) == len(variables), 'number of bound variable names must match number of block arguments'",
      "assert all(is_first_order(t) for t in variables), 'bound variables must by any non-function SMT value'",
      "assert len(yielded(body)) == 1, 'must have exactly one yielded value'",
      "assert isa(yielded(body)[0], '!smt.bool'), \"yielded value must be of '!smt.bool' type\"",
      "for i, pattern in enumerate(patterns):",
      "    assert types(pattern.blocks[0].arguments) == variables, f\"block argument number and types of the 'body' and 'patterns' region #{i} must match\"",
      "    assert yielded(pattern), f\"'patterns' region #{i} must have at least one yielded value\"",
      "    check_pattern(self, i, pattern)"]
  }

  irdlvm.define [
    "def check_pattern(quantifier, number, region):",
    "    for op in [op for block in region.blocks for op in block.operations]:",
    "        assert starts_with(op.name, 'smt.'), (quantifier, f\"the 'patterns' region #{number} may only contain SMT dialect operations\", op, 'first non-SMT operation here')",
    "        assert not isa(op, 'smt.forall', 'smt.exists'), (quantifier, f\"the 'patterns' region #{number} must not contain any variable binding operations\", op, 'first violating operation here')",
    "        for inner in op.regions:",
    "            check_pattern(quantifier, number, inner)"]
}
