irdl.dialect @s {
  irdlvm.define [
    "def is_power_of_two(n): return n > 0 and n & (n - 1) == 0",
    "def depth(op): return 0 if op.parent is None else 1 + depth(op.parent)",
    "def verify_attribute(op, name, value):",
    "  assert name == 's.mark', f'has the unknown attribute {name}'",
    "def verify_argument_attribute(op, name, value, index):",
    "  assert index == value, f'argument {index} is marked {value}'"]

  irdl.type @word {
    %bits = irdlvm.range from 1
    irdl.parameters(bits: %bits)
    irdlvm.rule "is_power_of_two(bits)" {message = "has {bits} bits, which is no power of two"}
  }

  irdl.operation @split {
    %word = irdl.base @s::@word
    %words = irdlvm.each(%word)
    %whole = irdlvm.holds "self.bits <= 64"
    irdl.operands(in: %whole)
    irdl.results(parts: variadic %words)
    irdlvm.rule "own('in').bits == sum(part.bits for part in parts)"
  }

  irdl.operation @concat {
    %int = irdlvm.class "signless_integer"
    %parts = irdlvm.each(%int)
    %whole = irdl.any
    irdl.operands(inputs: variadic %parts)
    irdl.results(result: %whole)
    irdlvm.infer "result" = "integer(sum(t.width for t in inputs))"
  }

  irdl.operation @groups {
    %type = irdl.any
    %types = irdlvm.each(%type)
    %one = irdl.any
    %extra = irdl.any
    %number = irdl.base "#builtin.integer"
    %count = irdlvm.default(%number) 2
    irdl.operands(first: variadic %types, middle: %one, last: optional %extra)
    irdl.attributes {"count" = %count}
    irdlvm.rule "len(first) == count and (last is None or last == middle)"
  }

  irdl.operation @pairs attributes {irdlvm.traits = ["same_variadic_operand_size"]} {
    %type = irdl.any
    %types = irdlvm.each(%type)
    irdl.operands(left: variadic %types, right: variadic %types)
    irdlvm.rule "left == reversed(right)"
  }

  irdl.operation @scope attributes {
      irdlvm.traits = ["no_terminator", "single_block"], irdlvm.interfaces = ["Scope"]} {
    %body = irdl.region
    irdl.regions(body: %body)
    irdlvm.rule [
      "for block in body.blocks:",
      "  for op in block.operations:",
      "    assert not isa(op, 'arith.addi'), (op, 'cannot stand in a scope')"]
  }

  irdl.operation @use {
    %type = irdl.any
    %symbol = irdl.base "#builtin.symbol_ref"
    irdl.operands(x: %type)
    irdl.attributes {"of" = optional %symbol}
    irdlvm.rule "has_trait(self.parent, 'Scope') and depth(self) == 2" {message = "needs a scope"}
    irdlvm.rule "values(x).owner and has_trait(values(x).owner, 'constant_like')"
        {message = "needs a constant"}
    irdlvm.rule "of is None or isa(lookup(self, of), 'func.func')" {message = "needs a function"}
  }
}
