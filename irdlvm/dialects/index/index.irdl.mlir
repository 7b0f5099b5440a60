#binary = "$lhs `,` $rhs attr-dict"
#cast = "$input attr-dict `:` type($input) `to` type($output)"

irdl.dialect @index attributes {
    irdlvm.properties, irdlvm.summary = "Arithmetic on integers as wide as the target's addresses"} {
  irdl.attribute @cmp_predicate attributes {
      irdlvm.summary = "How two indices are compared", irdlvm.format = "$value"} {
    %predicate = irdlvm.enum ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"]
    irdl.parameters(value: %predicate)
  }

  irdl.operation @constant attributes {
      irdlvm.summary = "An index constant",
      irdlvm.result_names = ["idx{value:integer}"],
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "attr-dict $value"} {
    %index = irdl.is index
    %number = irdl.any
    %value = irdl.parametric "#builtin.integer"<%number, %index>
    irdl.results(result: %index)
    irdl.attributes {"value" = %value}
  }

  irdl.operation @bool.constant attributes {
      irdlvm.summary = "`true` or `false`",
      irdlvm.result_names = ["{value:bool}"],
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "attr-dict $value"} {
    %i1 = irdl.is i1
    %bit = irdl.any
    %value = irdl.parametric "#builtin.integer"<%bit, %i1>
    irdl.results(result: %i1)
    irdl.attributes {"value" = %value}
  }

  irdl.operation @sizeof attributes {
      irdlvm.summary = "The width of an index on the target, in bits",
      irdlvm.traits = ["pure"],
      irdlvm.format = "attr-dict"} {
    %index = irdl.is index
    irdl.results(result: %index)
  }

  irdl.operation @cmp attributes {
      irdlvm.summary = "Compares indices",
      irdlvm.traits = ["pure"],
      irdlvm.format = "`` $pred `(` $lhs `,` $rhs `)` attr-dict"} {
    %index = irdl.is index
    %i1 = irdl.is i1
    %predicate = irdl.base "#index.cmp_predicate"
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %i1)
    irdl.attributes {"pred" = %predicate}
  }

  irdl.operation @casts attributes {
      irdlvm.summary = "Converts between `index` and an integer, widening with the sign bit",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %index = irdl.is index
    %from_integer = irdl.base "!builtin.integer"
    %to_integer = irdl.base "!builtin.integer"
    %from = irdl.any_of(%from_integer, %index)
    %either = irdl.any_of(%to_integer, %index)
    %different = irdlvm.not(%from)
    %to = irdl.all_of(%either, %different)
    irdl.operands(input: %from)
    irdl.results(output: %to)

    // An integer operand binds %from_integer. The result differs from it, so must be `index`.
    %other = irdl.any_of(%from_integer, %index)
    %results = irdlvm.each(%other)
    irdlvm.require "self.results"(%results) {message = "needs `index` on one side"}
  }

  irdl.operation @castu attributes {
      irdlvm.summary = "Converts between `index` and an integer, widening with zeros",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %index = irdl.is index
    %from_integer = irdl.base "!builtin.integer"
    %to_integer = irdl.base "!builtin.integer"
    %from = irdl.any_of(%from_integer, %index)
    %either = irdl.any_of(%to_integer, %index)
    %different = irdlvm.not(%from)
    %to = irdl.all_of(%either, %different)
    irdl.operands(input: %from)
    irdl.results(output: %to)

    // An integer operand binds %from_integer. The result differs from it, so must be `index`.
    %other = irdl.any_of(%from_integer, %index)
    %results = irdlvm.each(%other)
    irdlvm.require "self.results"(%results) {message = "needs `index` on one side"}
  }

  irdl.operation @add attributes {
      irdlvm.summary = "Sum",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @sub attributes {
      irdlvm.summary = "Difference",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @mul attributes {
      irdlvm.summary = "Product",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @divs attributes {
      irdlvm.summary = "Signed quotient, rounded toward zero",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @divu attributes {
      irdlvm.summary = "Unsigned quotient, rounded down",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @ceildivs attributes {
      irdlvm.summary = "Signed quotient, rounded up",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @ceildivu attributes {
      irdlvm.summary = "Unsigned quotient, rounded up",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @floordivs attributes {
      irdlvm.summary = "Signed quotient, rounded down",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @rems attributes {
      irdlvm.summary = "Signed remainder, with the sign of the dividend",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @remu attributes {
      irdlvm.summary = "Unsigned remainder",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @maxs attributes {
      irdlvm.summary = "The greater, as signed",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @maxu attributes {
      irdlvm.summary = "The greater, as unsigned",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @mins attributes {
      irdlvm.summary = "The lesser, as signed",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @minu attributes {
      irdlvm.summary = "The lesser, as unsigned",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @shl attributes {
      irdlvm.summary = "Shift left",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @shrs attributes {
      irdlvm.summary = "Shift right, copying the sign bit",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @shru attributes {
      irdlvm.summary = "Shift right, filling with zeros",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @and attributes {
      irdlvm.summary = "Bitwise and",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @or attributes {
      irdlvm.summary = "Bitwise or",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }

  irdl.operation @xor attributes {
      irdlvm.summary = "Bitwise exclusive or",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %index = irdl.is index
    irdl.operands(lhs: %index, rhs: %index)
    irdl.results(result: %index)
  }
}
