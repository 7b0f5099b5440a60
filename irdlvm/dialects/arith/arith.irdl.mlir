#binary = "$lhs `,` $rhs attr-dict `:` type($result)"
#wrapping = "$lhs `,` $rhs (`overflow` `` $overflowFlags^)? attr-dict `:` type($result)"
#exact = "$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)"
#extended = "$lhs `,` $rhs attr-dict `:` type($lhs)"
#float_binary = "$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
#rounded = "$lhs `,` $rhs ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"
#cast = "$in attr-dict `:` type($in) `to` type($out)"
#unsigned_cast = "$in (`nneg` $nonNeg^)? attr-dict `:` type($in) `to` type($out)"
#same_shape = "requires the same shape for all operands and results"

// Beyond MLIR 22, this has what MLIR 24 adds: `convertf`, `flush_denormals`, `maximumnumf`,
// `minimumnumf`, `subui_extended`, `nneg`, and rounding modes on arithmetic.
irdl.dialect @arith attributes {
    irdlvm.properties,
    irdlvm.summary = "Arithmetic on integers and floats, and on vectors and tensors of them"} {
  irdlvm.constraint @integers {
    %signless = irdlvm.class "signless_integer"
    %index = irdl.is index
    %integer = irdl.any_of(%signless, %index)
    %t = irdlvm.elementwise(%integer)
    irdlvm.yield %t
  }

  irdlvm.constraint @floats {
    %float = irdlvm.class "float"
    %t = irdlvm.elementwise(%float)
    irdlvm.yield %t
  }

  irdlvm.constraint @has_rank {
    %unranked_tensor = irdl.base "!builtin.unranked_tensor"
    %unranked_memref = irdl.base "!builtin.unranked_memref"
    %unranked = irdl.any_of(%unranked_tensor, %unranked_memref)
    %shape = irdlvm.not(%unranked)
    irdlvm.yield %shape
  }

  irdlvm.constraint @shaped_as {
    %element = irdl.any
    %shape = irdl.any
    %elements = irdlvm.elementwise(%element)
    %shaped = irdlvm.shape(%shape)
    %t = irdl.all_of(%elements, %shaped)
    irdl.parameters(element: %element, shape: %shape)
    irdlvm.yield %t
  }

  irdlvm.constraint @mask {
    %shape = irdl.any
    %i1 = irdl.is i1
    %mask = irdlvm.use @shaped_as(%i1, %shape)
    irdl.parameters(shape: %shape)
    irdlvm.yield %mask
  }

  // The shape of a tensor is left to a rule, in which a `?` fits any size.
  irdlvm.constraint @shaped_as_or_tensor {
    %element = irdl.any
    %shape = irdl.any
    %elements = irdlvm.elementwise(%element)
    %shaped = irdlvm.shape(%shape)
    %ranked = irdl.base "!builtin.tensor"
    %unranked = irdl.base "!builtin.unranked_tensor"
    %container = irdl.any_of(%shaped, %ranked, %unranked)
    %t = irdl.all_of(%elements, %container)
    irdl.parameters(element: %element, shape: %shape)
    irdlvm.yield %t
  }

  // For a memref, %shape may be just the rank. Its sizes are left to a rule.
  irdlvm.constraint @shaped_as_or_memref {
    %element = irdl.any
    %shape = irdl.any
    %elements = irdlvm.element(%element)
    %shaped = irdlvm.shape(%shape)
    %memref = irdl.base "!builtin.memref"
    %rank = irdlvm.rank(%shape)
    %ranked = irdl.all_of(%memref, %rank)
    %container = irdl.any_of(%shaped, %ranked)
    %t = irdl.all_of(%elements, %container)
    irdl.parameters(element: %element, shape: %shape)
    irdlvm.yield %t
  }

  irdlvm.constraint @rounding_mode {
    %mode = irdlvm.enum [
      "to_nearest_even", "downward", "upward", "toward_zero", "to_nearest_away"] : i32
    irdlvm.yield %mode
  }

  irdl.attribute @fastmath attributes {
      irdlvm.summary = "The liberties that a float operation may take"} {
    %flags = irdlvm.flags ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"] {
      groups = {fast = ["reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"]},
      separator = ","}
    irdl.parameters(value: %flags)
  }

  irdl.attribute @overflow attributes {
      irdlvm.summary = "The kinds of wrapping that make a result poison"} {
    %flags = irdlvm.flags ["nsw", "nuw"]
    irdl.parameters(value: %flags)
  }

  irdl.operation @constant attributes {
      irdlvm.summary = "An integer, float or elements constant",
      irdlvm.result_names = ["{value:bool}|c{value:index}|c{value:integer}_{value:type}|cst"],
      irdlvm.traits = ["pure", "constant_like"],
      irdlvm.format = "attr-dict $value"} {
    %signed = irdlvm.class "signed_integer"
    %unsigned = irdlvm.class "unsigned_integer"
    %with_sign = irdl.any_of(%signed, %unsigned)
    %t = irdlvm.not(%with_sign)
    %typed = irdlvm.type_of(%t)

    %integer = irdl.base "#builtin.integer"
    %float = irdl.base "#builtin.float"
    %elements = irdlvm.class "elements"
    %literal = irdl.any_of(%integer, %float, %elements)
    %value = irdl.all_of(%literal, %typed)

    %static = irdlvm.class "static_shape"
    %fixed_size = irdlvm.type_of(%static)
    %splat = irdlvm.holds "not isa(self.type, '!builtin.vector') or (isa(self, '#builtin.dense_int_or_fp_elements', '#builtin.dense_string_elements') and self.is_splat)"
    %complete = irdl.any_of(%integer, %float, %fixed_size, %splat)
    irdl.results(result: %t)
    irdl.attributes {"value" = %value}
    irdlvm.require "self.attributes.value"(%complete)
        {message = "needs a splat for a scalable vector"}
  }

  // Integer arithmetic

  irdl.operation @addi attributes {
      irdlvm.summary = "Integer sum",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #wrapping} {
    %t = irdlvm.use @integers
    %flags = irdl.base "#arith.overflow"
    %overflow = irdlvm.default(%flags) #arith.overflow<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"overflowFlags" = %overflow}
  }

  irdl.operation @subi attributes {
      irdlvm.summary = "Integer difference",
      irdlvm.traits = ["pure"], irdlvm.format = #wrapping} {
    %t = irdlvm.use @integers
    %flags = irdl.base "#arith.overflow"
    %overflow = irdlvm.default(%flags) #arith.overflow<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"overflowFlags" = %overflow}
  }

  irdl.operation @muli attributes {
      irdlvm.summary = "Integer product",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #wrapping} {
    %t = irdlvm.use @integers
    %flags = irdl.base "#arith.overflow"
    %overflow = irdlvm.default(%flags) #arith.overflow<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"overflowFlags" = %overflow}
  }

  irdl.operation @shli attributes {
      irdlvm.summary = "Shift left",
      irdlvm.traits = ["pure"], irdlvm.format = #wrapping} {
    %t = irdlvm.use @integers
    %flags = irdl.base "#arith.overflow"
    %overflow = irdlvm.default(%flags) #arith.overflow<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"overflowFlags" = %overflow}
  }

  irdl.operation @shrsi attributes {
      irdlvm.summary = "Shift right, copying the sign bit",
      irdlvm.traits = ["pure"], irdlvm.format = #exact} {
    %t = irdlvm.use @integers
    %unit = irdl.is unit
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"isExact" = optional %unit}
  }

  irdl.operation @shrui attributes {
      irdlvm.summary = "Shift right, filling with zeros",
      irdlvm.traits = ["pure"], irdlvm.format = #exact} {
    %t = irdlvm.use @integers
    %unit = irdl.is unit
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"isExact" = optional %unit}
  }

  irdl.operation @divsi attributes {
      irdlvm.summary = "Signed quotient, rounded toward zero",
      irdlvm.traits = ["pure"], irdlvm.format = #exact} {
    %t = irdlvm.use @integers
    %unit = irdl.is unit
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"isExact" = optional %unit}
  }

  irdl.operation @divui attributes {
      irdlvm.summary = "Unsigned quotient, rounded down",
      irdlvm.traits = ["pure"], irdlvm.format = #exact} {
    %t = irdlvm.use @integers
    %unit = irdl.is unit
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"isExact" = optional %unit}
  }

  irdl.operation @ceildivsi attributes {
      irdlvm.summary = "Signed quotient, rounded up",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @ceildivui attributes {
      irdlvm.summary = "Unsigned quotient, rounded up",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @floordivsi attributes {
      irdlvm.summary = "Signed quotient, rounded down",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @remsi attributes {
      irdlvm.summary = "Signed remainder, with the sign of the dividend",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @remui attributes {
      irdlvm.summary = "Unsigned remainder",
      irdlvm.traits = ["pure"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @andi attributes {
      irdlvm.summary = "Bitwise and",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @ori attributes {
      irdlvm.summary = "Bitwise or",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @xori attributes {
      irdlvm.summary = "Bitwise exclusive or",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @maxsi attributes {
      irdlvm.summary = "The greater of two signed integers",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @maxui attributes {
      irdlvm.summary = "The greater of two unsigned integers",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @minsi attributes {
      irdlvm.summary = "The lesser of two signed integers",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @minui attributes {
      irdlvm.summary = "The lesser of two unsigned integers",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #binary} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
  }

  irdl.operation @addui_extended attributes {
      irdlvm.summary = "Unsigned sum and its carry",
      irdlvm.result_names = ["sum", "overflow"],
      irdlvm.traits = ["pure", "commutative"],
      irdlvm.format = "$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"} {
    %values = irdlvm.use @integers
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %i1 = irdl.is i1
    %mask = irdlvm.use @shaped_as_or_tensor(%i1, %shape)
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(sum: %t, overflow: %mask)
    irdlvm.rule "not isa(overflow, 'tensor') or ods.elementwise([lhs], [lhs, overflow])"
    irdlvm.infer "overflow" = "with_element(lhs, integer(1))" {unchecked}
  }

  irdl.operation @subui_extended attributes {
      irdlvm.summary = "Unsigned difference and its borrow",
      irdlvm.result_names = ["diff", "borrow"],
      irdlvm.traits = ["pure"],
      irdlvm.format = "$lhs `,` $rhs attr-dict `:` type($diff) `,` type($borrow)"} {
    %values = irdlvm.use @integers
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %i1 = irdl.is i1
    %mask = irdlvm.use @shaped_as_or_tensor(%i1, %shape)
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(diff: %t, borrow: %mask)
    irdlvm.rule "not isa(borrow, 'tensor') or ods.elementwise([lhs], [lhs, borrow])"
    irdlvm.infer "borrow" = "with_element(lhs, integer(1))" {unchecked}
  }

  irdl.operation @mulsi_extended attributes {
      irdlvm.summary = "Both halves of the full signed product",
      irdlvm.result_names = ["low", "high"],
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #extended} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(low: %t, high: %t)
  }

  irdl.operation @mului_extended attributes {
      irdlvm.summary = "Both halves of the full unsigned product",
      irdlvm.result_names = ["low", "high"],
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #extended} {
    %t = irdlvm.use @integers
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(low: %t, high: %t)
  }

  // Float arithmetic

  irdl.operation @negf attributes {
      irdlvm.summary = "A float with its sign flipped",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @flush_denormals attributes {
      irdlvm.summary = "A float, or a zero of its sign if it is subnormal",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(operand: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @addf attributes {
      irdlvm.bytecode = ["roundingmode: discardable"],
      irdlvm.summary = "Float sum",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #rounded} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    %rounding = irdlvm.use @rounding_mode
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath, "roundingmode" = optional %rounding}
  }

  irdl.operation @subf attributes {
      irdlvm.bytecode = ["roundingmode: discardable"],
      irdlvm.summary = "Float difference",
      irdlvm.traits = ["pure"], irdlvm.format = #rounded} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    %rounding = irdlvm.use @rounding_mode
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath, "roundingmode" = optional %rounding}
  }

  irdl.operation @mulf attributes {
      irdlvm.bytecode = ["roundingmode: discardable"],
      irdlvm.summary = "Float product",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #rounded} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    %rounding = irdlvm.use @rounding_mode
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath, "roundingmode" = optional %rounding}
  }

  irdl.operation @divf attributes {
      irdlvm.bytecode = ["roundingmode: discardable"],
      irdlvm.summary = "Float quotient",
      irdlvm.traits = ["pure"], irdlvm.format = #rounded} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    %rounding = irdlvm.use @rounding_mode
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath, "roundingmode" = optional %rounding}
  }

  irdl.operation @remf attributes {
      irdlvm.summary = "Float remainder, with the sign of the dividend",
      irdlvm.traits = ["pure"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @maximumf attributes {
      irdlvm.summary = "The greater float; NaN if either is",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @minimumf attributes {
      irdlvm.summary = "The lesser float; NaN if either is",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @maxnumf attributes {
      irdlvm.summary = "The greater float; NaN only if both are",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @minnumf attributes {
      irdlvm.summary = "The lesser float; NaN only if both are",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @maximumnumf attributes {
      irdlvm.summary = "The greater float, with +0 above -0; NaN only if both are",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  irdl.operation @minimumnumf attributes {
      irdlvm.summary = "The lesser float, with -0 below +0; NaN only if both are",
      irdlvm.traits = ["pure", "commutative"], irdlvm.format = #float_binary} {
    %t = irdlvm.use @floats
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %t)
    irdl.attributes {"fastmath" = %fastmath}
  }

  // Comparing and choosing

  irdl.operation @cmpi attributes {
      irdlvm.summary = "Compares integers",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"} {
    %values = irdlvm.use @integers
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @mask(%shape)
    %predicate = irdlvm.enum [
      "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] : i64
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %mask)
    irdl.attributes {"predicate" = %predicate}
  }

  irdl.operation @cmpf attributes {
      irdlvm.summary = "Compares floats; with a NaN, the `o` predicates fail and the `u` ones hold",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"} {
    %values = irdlvm.use @floats
    %shape = irdl.any
    %t_shape = irdlvm.shape(%shape)
    %t = irdl.all_of(%values, %t_shape)
    %mask = irdlvm.use @mask(%shape)
    %predicate = irdlvm.enum [
      "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord",
      "ueq", "ugt", "uge", "ult", "ule", "une", "uno", "true"] : i64
    %flags = irdl.base "#arith.fastmath"
    %fastmath = irdlvm.default(%flags) #arith.fastmath<none>
    irdl.operands(lhs: %t, rhs: %t)
    irdl.results(result: %mask)
    irdl.attributes {"predicate" = %predicate, "fastmath" = %fastmath}
  }

  irdl.operation @select attributes {
      irdlvm.summary = "One of two values, chosen as a whole or element by element",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$condition `,` $true_value `,` $false_value attr-dict `:` custom<SelectType>(type($condition), type($result))"} {
    %shape = irdl.any
    %t = irdlvm.shape(%shape)
    %mask = irdlvm.use @mask(%shape)
    %i1 = irdl.is i1
    %condition = irdl.any_of(%i1, %mask)
    irdl.operands(condition: %condition, true_value: %t, false_value: %t)
    irdl.results(result: %t)
  }

  // Casts. Each takes elements %from to elements %to, and keeps a %shape that has a rank.

  irdl.operation @extsi attributes {
      irdlvm.summary = "Widens an integer, copying the sign bit",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %width = irdl.any
    %wider = irdlvm.compare gt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%wider)
    %from_class = irdlvm.class "signless_integer"
    %to_class = irdlvm.class "signless_integer"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
  }

  irdl.operation @extui attributes {
      irdlvm.bytecode = ["nonNeg: discardable"],
      irdlvm.summary = "Widens an integer with zeros",
      irdlvm.traits = ["pure"], irdlvm.format = #unsigned_cast} {
    %width = irdl.any
    %wider = irdlvm.compare gt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%wider)
    %from_class = irdlvm.class "signless_integer"
    %to_class = irdlvm.class "signless_integer"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %unit = irdl.is unit
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"nonNeg" = optional %unit}
  }

  irdl.operation @trunci attributes {
      irdlvm.summary = "Keeps the low bits of an integer",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in (`overflow` `` $overflowFlags^)? attr-dict `:` type($in) `to` type($out)"} {
    %width = irdl.any
    %narrower = irdlvm.compare lt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%narrower)
    %from_class = irdlvm.class "signless_integer"
    %to_class = irdlvm.class "signless_integer"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %flags = irdl.base "#arith.overflow"
    %overflow = irdlvm.default(%flags) #arith.overflow<none>
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"overflowFlags" = %overflow}
  }

  irdl.operation @extf attributes {
      irdlvm.summary = "Converts to a wider float",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"} {
    %width = irdl.any
    %wider = irdlvm.compare gt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%wider)
    %from_class = irdlvm.class "float"
    %to_class = irdlvm.class "float"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"fastmath" = optional %fastmath}
  }

  irdl.operation @truncf attributes {
      irdlvm.summary = "Rounds to a narrower float",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"} {
    %width = irdl.any
    %narrower = irdlvm.compare lt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%narrower)
    %from_class = irdlvm.class "float"
    %to_class = irdlvm.class "float"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %rounding = irdlvm.use @rounding_mode
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"roundingmode" = optional %rounding, "fastmath" = optional %fastmath}
  }

  irdl.operation @convertf attributes {
      irdlvm.summary = "Rounds to another float of the same width",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `to` type($out)"} {
    %width = irdl.any
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%width)
    %from_class = irdlvm.class "float"
    %to_class = irdlvm.class "float"
    %from = irdl.all_of(%from_class, %from_width)
    %different = irdlvm.not(%from)
    %to = irdl.all_of(%to_class, %to_width, %different)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %rounding = irdlvm.use @rounding_mode
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"roundingmode" = optional %rounding, "fastmath" = optional %fastmath}
  }

  irdl.operation @scaling_extf attributes {
      irdlvm.summary = "Converts to a wider float and multiplies by a scale",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in `,` $scale (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"} {
    %width = irdl.any
    %wider = irdlvm.compare gt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%wider)
    %from_class = irdlvm.class "float"
    %to_class = irdlvm.class "float"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %scale = irdlvm.use @floats
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(in: %in, scale: %scale)
    irdl.results(out: %out)
    irdl.attributes {"fastmath" = optional %fastmath}
    irdlvm.rule "ods.elementwise([own('in'), scale], [out])"
  }

  irdl.operation @scaling_truncf attributes {
      irdlvm.summary = "Divides by a scale and rounds to a narrower float",
      irdlvm.traits = ["pure"],
      irdlvm.format = "$in `,` $scale ($roundingmode^)? (`fastmath` `` $fastmath^)? attr-dict `:` type($in) `,` type($scale) `to` type($out)"} {
    %width = irdl.any
    %narrower = irdlvm.compare lt %width
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%narrower)
    %from_class = irdlvm.class "float"
    %to_class = irdlvm.class "float"
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %scale = irdlvm.use @floats
    %rounding = irdlvm.use @rounding_mode
    %fastmath = irdl.base "#arith.fastmath"
    irdl.operands(in: %in, scale: %scale)
    irdl.results(out: %out)
    irdl.attributes {"roundingmode" = optional %rounding, "fastmath" = optional %fastmath}
    irdlvm.rule "ods.elementwise([own('in'), scale], [out])"
  }

  irdl.operation @sitofp attributes {
      irdlvm.summary = "The float nearest to a signed integer",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %from = irdlvm.class "signless_integer"
    %to = irdlvm.class "float"
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
  }

  irdl.operation @uitofp attributes {
      irdlvm.bytecode = ["nonNeg: discardable"],
      irdlvm.summary = "The float nearest to an unsigned integer",
      irdlvm.traits = ["pure"], irdlvm.format = #unsigned_cast} {
    %from = irdlvm.class "signless_integer"
    %to = irdlvm.class "float"
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    %unit = irdl.is unit
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"nonNeg" = optional %unit}
  }

  irdl.operation @fptosi attributes {
      irdlvm.summary = "A float as a signed integer, rounded toward zero",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %from = irdlvm.class "float"
    %to = irdlvm.class "signless_integer"
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
  }

  irdl.operation @fptoui attributes {
      irdlvm.summary = "A float as an unsigned integer, rounded toward zero",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %from = irdlvm.class "float"
    %to = irdlvm.class "signless_integer"
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as(%from, %shape)
    %out = irdlvm.use @shaped_as(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
  }

  // These casts also take memrefs, whose layouts may differ, and in which a `?` fits any size.

  irdl.operation @index_cast attributes {
      irdlvm.summary = "Converts between `index` and a signed integer",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %index = irdl.is index
    %from_integer = irdlvm.class "signless_integer"
    %to_integer = irdlvm.class "signless_integer"
    %from = irdl.any_of(%from_integer, %index)
    %either = irdl.any_of(%to_integer, %index)
    %different = irdlvm.not(%from)
    %to = irdl.all_of(%either, %different)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as_or_memref(%from, %shape)
    %out = irdlvm.use @shaped_as_or_memref(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdlvm.rule "compatible(own('in'), out)" {message = #same_shape}

    // An integer operand binds %from_integer. The result differs from it, so must be `index`.
    %other = irdl.any_of(%from_integer, %index)
    %of_other = irdlvm.element(%other)
    %results = irdlvm.each(%of_other)
    irdlvm.require "self.results"(%results) {message = "needs `index` on one side"}
  }

  irdl.operation @index_castui attributes {
      irdlvm.bytecode = ["nonNeg: discardable"],
      irdlvm.summary = "Converts between `index` and an unsigned integer",
      irdlvm.traits = ["pure"], irdlvm.format = #unsigned_cast} {
    %index = irdl.is index
    %from_integer = irdlvm.class "signless_integer"
    %to_integer = irdlvm.class "signless_integer"
    %from = irdl.any_of(%from_integer, %index)
    %either = irdl.any_of(%to_integer, %index)
    %different = irdlvm.not(%from)
    %to = irdl.all_of(%either, %different)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as_or_memref(%from, %shape)
    %out = irdlvm.use @shaped_as_or_memref(%to, %shape)
    %unit = irdl.is unit
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdl.attributes {"nonNeg" = optional %unit}
    irdlvm.rule "compatible(own('in'), out)" {message = #same_shape}

    // An integer operand binds %from_integer. The result differs from it, so must be `index`.
    %other = irdl.any_of(%from_integer, %index)
    %of_other = irdlvm.element(%other)
    %results = irdlvm.each(%of_other)
    irdlvm.require "self.results"(%results) {message = "needs `index` on one side"}
  }

  irdl.operation @bitcast attributes {
      irdlvm.summary = "The same bits as another type of that width",
      irdlvm.traits = ["pure"], irdlvm.format = #cast} {
    %width = irdl.any
    %from_width = irdlvm.width(%width)
    %to_width = irdlvm.width(%width)
    %from_integer = irdlvm.class "signless_integer"
    %from_float = irdlvm.class "float"
    %from_class = irdl.any_of(%from_integer, %from_float)
    %to_integer = irdlvm.class "signless_integer"
    %to_float = irdlvm.class "float"
    %to_class = irdl.any_of(%to_integer, %to_float)
    %from = irdl.all_of(%from_class, %from_width)
    %to = irdl.all_of(%to_class, %to_width)
    %shape = irdlvm.use @has_rank
    %in = irdlvm.use @shaped_as_or_memref(%from, %shape)
    %out = irdlvm.use @shaped_as_or_memref(%to, %shape)
    irdl.operands(in: %in)
    irdl.results(out: %out)
    irdlvm.rule "compatible(own('in'), out)" {message = #same_shape}
  }
}
